//! Pruning by several nodes together, where no single one dominates.

use crate::automata::{Automata, is_small};
use crate::packed::{self, Packed, Rest};
use crate::prices::Price;
use crate::space::{Space, State};

/// `state`, together with the boards of every stored node that differs from it in one leaf only, if that adds any.
///
/// Two such products of leaves make one product, whose odd leaf has the lower of the two prices for
/// each arrangement. It dominates both, so one expansion does the work of two.
#[inline]
pub(crate) fn merged<const W: usize, const N: usize>(
    own: &State<W, N>,
    rivals: &[State<W, N>],
    space: &Space<W, N>,
    automata: &mut Automata,
) -> Option<State<W, N>> {
    let mut state = *own;
    for rival in rivals {
        // A cheaper rival may be expanded already, and merging would have that done again.
        if rival.g < state.g || (0..N).filter(|&leaf| rival.leaves[leaf] != state.leaves[leaf]).count() != 1 {
            continue;
        }
        let leaf = (0..N).find(|&leaf| rival.leaves[leaf] != state.leaves[leaf]).expect("one leaf differs");
        let (kind, lead) = (space.board.lanes[leaf].kind, (rival.g - state.g) as Price);
        let mut joint = automata.leaf(kind, state.leaves[leaf]);
        for (ours, theirs) in joint
            .prices
            .as_flattened_mut()
            .iter_mut()
            .zip(automata.prices(kind, rival.leaves[leaf]).as_flattened())
        {
            *ours = theirs.saturating_add(lead).min(*ours);
        }
        state.leaves[leaf] = automata.intern(kind, &joint);
    }
    (state != *own).then_some(state)
}

/// Whether each board of `state` is in one of its `rivals` at no higher cost. It may miss a rare case.
///
/// A rival that fails to dominate only for some arrangements of one leaf accounts for all the boards
/// with that leaf's other arrangements. What is left is again a product of leaves, which the next
/// rival may dominate or shrink. This pays on small boards only.
#[inline(always)]
pub(crate) fn is_covered<const W: usize, const N: usize>(
    state: &State<W, N>,
    rivals: &[State<W, N>],
    automata: &Automata,
) -> bool {
    if !is_small(N) || !automata.packs_exactly() || rivals.len() < 2 {
        return false;
    }
    let mut left: [Packed; N] = state.leaves.map(|id| automata.packed()[usize::from(id)]);
    let mut without_gain = 0;
    for rival in rivals.iter().cycle() {
        let prices = |leaf: usize| &automata.packed()[usize::from(rival.leaves[leaf])];
        let rest = match state.g.checked_sub(rival.g) {
            Some(lead) => packed::subtract(&mut left, prices, lead),
            None => Rest::Same,
        };
        match rest {
            Rest::Nothing => return true,
            Rest::Less => without_gain = 1,
            Rest::Same => without_gain += 1,
        }
        if without_gain == rivals.len() {
            break;
        }
    }
    false
}
