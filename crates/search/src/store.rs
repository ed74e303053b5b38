//! The states met so far, kept so that none dominates another.

use crate::automata::Automata;
use crate::budget::{Budget, Stop};
use crate::space::{Space, State};

/// The index of a node in its [`Store`].
pub(crate) type NodeId = u32;
pub(crate) const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<const W: usize, const N: usize> {
    pub state: State<W, N>,
    /// The next older node with the same hash, or [`Node::RETIRED`].
    chain: NodeId,
    /// The algorithm's own: A* links its open list through it, and IDA* notes the last visit.
    pub tag: u32,
}

// Two Safari nodes to a cache line. There is no parent: `plan` finds its way back without.
const _: () = assert!(size_of::<Node<1, 7>>() == 32);

impl<const W: usize, const N: usize> Node<W, N> {
    const RETIRED: NodeId = NO_NODE - 1;

    /// Whether better nodes have taken its place.
    pub fn is_retired(&self) -> bool {
        self.chain == Self::RETIRED
    }
}

/// Asks the processor to start loading `value`.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Working room for [`Store::sift`].
#[derive(Debug, Default)]
pub(crate) struct Sieve {
    /// A state's index, and the next node to hold it against.
    walks: Vec<(u32, NodeId)>,
    passed: Vec<u32>,
}

/// A hash table with chains. It keeps whole states, since a false match would void the proof of optimality.
#[derive(Debug)]
pub(crate) struct Store<const W: usize, const N: usize> {
    /// Pages of one size never need copying, and the allocator can reuse every one that is freed.
    pages: Vec<Vec<Node<W, N>>>,
    len: usize,
    heads: Vec<NodeId>,
    /// The heads in use.
    chains: usize,
    /// Takes a hash to its high bits, an index of `heads`.
    shift: u32,
}

const PAGE: usize = 1024;
const FIRST_HEADS: usize = 512;

impl<const W: usize, const N: usize> Store<W, N> {
    pub fn new() -> Self {
        Self { pages: Vec::new(), len: 0,
 chains: 0, heads: vec![NO_NODE; FIRST_HEADS], shift: 64 - FIRST_HEADS.ilog2() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * (PAGE * size_of::<Node<W, N>>() + 64) + size_of_val(&self.heads[..])
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<W, N> {
        &self.pages[id as usize / PAGE][id as usize % PAGE]
    }

    #[inline]
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node<W, N> {
        &mut self.pages[id as usize / PAGE][id as usize % PAGE]
    }

    /// The nodes that are not retired.
    pub fn nodes(&self) -> impl Iterator<Item = &Node<W, N>> {
        self.pages.iter().flatten().filter(|node| !node.is_retired())
    }

    /// The states of each centre in turn, cheapest first.
    pub fn by_centre(&self) -> impl Iterator<Item = Vec<State<W, N>>> {
        self.heads.iter().filter(|&&head| head != NO_NODE).flat_map(|&head| {
            let mut states: Vec<_> = self.chain(head).map(|(_, node)| node.state).collect();
            states.sort_by_key(|state| (state.centre, state.g));
            states.chunk_by(|a, b| a.centre == b.centre).map(<[_]>::to_vec).collect::<Vec<_>>()
        })
    }

    #[inline]
    fn slot(&self, space: &Space<W, N>, state: &State<W, N>) -> usize {
        (space.hash(state) >> self.shift) as usize
    }

    /// The nodes that might dominate `state`, or be dominated by it, newest first.
    #[inline]
    pub fn rivals(
        &self,
        space: &Space<W, N>,
        state: &State<W, N>,
    ) -> impl Iterator<Item = (NodeId, &Node<W, N>)> + use<'_, W, N> {
        self.chain(self.heads[self.slot(space, state)])
    }

    #[inline]
    fn chain(&self, mut next: NodeId) -> impl Iterator<Item = (NodeId, &Node<W, N>)> {
        std::iter::from_fn(move || {
            let id = Some(next).filter(|&id| id != NO_NODE)?;
            let node = self.node(id);
            next = node.chain;
            Some((id, node))
        })
    }

    /// A node that dominates `state`.
    #[inline]
    pub fn dominator(&self, space: &Space<W, N>, state: &State<W, N>, automata: &Automata) -> Option<NodeId> {
        self.rivals(space, state)
            .find(|(_, node)| space.dominates(&node.state, state, automata))
            .map(|(id, _)| id)
    }

    /// The indices of those of `states` that no node dominates.
    ///
    /// It walks all their chains in turn, a node at a time and without a branch on the outcome. The
    /// processor then has no guess to get wrong, and waits for many nodes' memory at once.
    #[inline(never)]
    pub fn sift<'a>(&self, space: &Space<W, N>, states: &[State<W, N>], sieve: &'a mut Sieve, automata: &Automata) -> &'a [u32] {
        if sieve.passed.len() <= states.len() {
            *sieve = Sieve { walks: vec![(0, 0); 2 * states.len() + 1], passed: vec![0; 2 * states.len() + 1] };
        }
        let (walks, passed) = (&mut sieve.walks[..], &mut sieve.passed[..]);
        let (mut walking, mut passing) = (0, 0);
        for (state, index) in states.iter().zip(0..) {
            let head = self.heads[self.slot(space, state)];
            (walks[walking], passed[passing]) = ((index, head), index);
            walking += usize::from(head != NO_NODE);
            passing += usize::from(head == NO_NODE);
        }
        while walking > 0 {
            walks[..walking].iter().for_each(|&(_, id)| prefetch(self.node(id)));
            for walk in 0..std::mem::take(&mut walking) {
                let (index, id) = walks[walk];
                let node = self.node(id);
                let survives = !space.dominates(&node.state, &states[index as usize], automata);
                (walks[walking], passed[passing]) = ((index, node.chain), index);
                walking += usize::from(survives & (node.chain != NO_NODE));
                passing += usize::from(survives & (node.chain == NO_NODE));
            }
        }
        &passed[..passing]
    }

    /// Adds a state that no node dominates, and retires the nodes that it dominates.
    #[inline]
    pub fn insert(
        &mut self,
        space: &Space<W, N>,
        state: State<W, N>,
        tag: u32,
        automata: &Automata,
    ) -> NodeId {
        self.retire(space, &state, |_, node| state.g <= node.state.g && space.dominates(&state, &node.state, automata));
        self.push(self.slot(space, &state), state, tag)
    }

    #[inline]
    fn push(&mut self, slot: usize, state: State<W, N>, tag: u32) -> NodeId {
        if self.len.is_multiple_of(PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let id = self.len as NodeId;
        let chain = std::mem::replace(&mut self.heads[slot], id);
        self.pages[self.len / PAGE].push(Node { state, chain, tag });
        self.len += 1;
        self.chains += usize::from(chain == NO_NODE);
        id
    }

    /// Retires those of `state`'s rivals that are `unwanted`.
    #[inline]
    pub fn retire(
        &mut self,
        space: &Space<W, N>,
        state: &State<W, N>,
        unwanted: impl Fn(NodeId, &Node<W, N>) -> bool,
    ) {
        let slot = self.slot(space, state);
        let (mut previous, mut id) = (NO_NODE, self.heads[slot]);
        while id != NO_NODE {
            let node = self.node_mut(id);
            let next = node.chain;
            if unwanted(id, node) {
                node.chain = Node::<W, N>::RETIRED;
                *(if previous == NO_NODE {
                    &mut self.heads[slot]
                } else {
                    &mut self.node_mut(previous).chain
                }) = next;
            } else {
                previous = id;
            }
            id = next;
        }
    }

    /// Keeps the chains short, as far as `spare` bytes allow.
    #[inline]
    pub fn make_room(&mut self, space: &Space<W, N>, spare: usize, budget: &Budget) -> Result<(), Stop> {
        if self.len >= (NO_NODE / 2) as usize {
            return Err(Stop::Memory);
        }
        if self.chains * crate::LOAD > self.heads.len() && spare > 8 * size_of_val(&self.heads[..]) {
            self.rechain(space, 4 * self.heads.len(), budget)?;
        }
        Ok(())
    }

    /// Drops the nodes that are not `wanted`, and the retired ones. The rest get new ids.
    pub fn retain(
        &mut self,
        space: &Space<W, N>,
        budget: &Budget,
        mut wanted: impl FnMut(&mut Node<W, N>) -> bool,
    ) -> Result<(), Stop> {
        let mut kept = 0;
        for id in 0..self.len as NodeId {
            budget.check_clock(id.into())?;
            let mut node = *self.node(id);
            if !node.is_retired() && wanted(&mut node) {
                *self.node_mut(kept) = node;
                kept += 1;
            }
        }
        self.len = kept as usize;
        self.pages.truncate(self.len.div_ceil(PAGE));
        if let Some(last) = self.pages.last_mut() {
            last.truncate((self.len - 1) % PAGE + 1);
        }
        self.rechain(space, self.heads.len(), budget)
    }

    #[cold]
    fn rechain(&mut self, space: &Space<W, N>, heads: usize, budget: &Budget) -> Result<(), Stop> {
        self.heads.clear();
        self.heads.resize(heads, NO_NODE);
        (self.shift, self.chains) = (64 - heads.ilog2(), 0);
        for id in 0..self.len as NodeId {
            budget.check_clock(id.into())?;
            if !self.node(id).is_retired() {
                let slot = self.slot(space, &self.node(id).state);
                self.chains += usize::from(self.heads[slot] == NO_NODE);
                self.node_mut(id).chain = std::mem::replace(&mut self.heads[slot], id);
            }
        }
        Ok(())
    }
}
