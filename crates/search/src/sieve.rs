//! Finds which of many states no stored node dominates. This is where the search spends most time.
//!
//! All their chains are walked in turn, a node at a time and without a branch on the outcome. The
//! processor then has no guess to get wrong, and waits for many nodes' memory at once.

use multiversion::multiversion;

use crate::automata::Automata;
use crate::space::{Space, State};
use crate::store::{NO_NODE, NodeId, Store};

/// A byte indexes these arrays without a bounds check.
const ROOM: usize = 256;

/// Ends a walk, where [`NO_NODE`] ends one that found nothing.
const DOMINATED: NodeId = NO_NODE - 1;

#[derive(Debug)]
pub(crate) struct Sieve {
    /// A state's index, and the next node to hold it against.
    walks: [(u32, NodeId); ROOM],
    passed: [u8; ROOM],
}

impl Sieve {
    /// The most states that one call takes.
    pub const CAPACITY: usize = ROOM - 1;

    pub fn new() -> Self {
        Self { walks: [(0, 0); ROOM], passed: [0; ROOM] }
    }

    /// The indices of those of `states` that no node in `store` dominates.
    #[inline]
    pub fn sift<const W: usize, const N: usize>(
        &mut self,
        states: &[State<W, N>],
        store: &Store<W, N>,
        space: &Space<W, N>,
        automata: &Automata,
    ) -> &[u8] {
        let passed = sift(self, states, store, space, automata);
        &self.passed[..passed.into()]
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn sift<const W: usize, const N: usize>(
    sieve: &mut Sieve,
    states: &[State<W, N>],
    store: &Store<W, N>,
    space: &Space<W, N>,
    automata: &Automata,
) -> u8 {
    let Sieve { walks, passed } = sieve;
    for ((state, walk), index) in states.iter().zip(&mut *walks).zip(0..) {
        *walk = (index, store.first_rival(space, state));
    }
    let (mut walking, mut passing) = (states.len() as u8, 0u8);
    while walking > 0 {
        for walk in 0..std::mem::take(&mut walking) {
            let (index, next) = walks[usize::from(walk)];
            (walks[usize::from(walking)], passed[usize::from(passing)]) = ((index, next), index as u8);
            walking += u8::from(next < DOMINATED);
            passing += u8::from(next == NO_NODE);
        }
        let walks = &mut walks[..walking.into()];
        walks.iter().for_each(|&(_, next)| prefetch(store.node(next)));
        for (index, next) in walks {
            let node = store.node(*next);
            let is_dominated = space.dominates(&node.state, &states[*index as usize], automata);
            // Arithmetic, because the compiler would turn a choice into a branch.
            *next = node.chain ^ (node.chain ^ DOMINATED) & NodeId::from(is_dominated).wrapping_neg();
        }
    }
    passing
}

/// Asks the processor to start loading `value`.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
