//! Pruning by several nodes together, where no single one dominates.

use crate::automata::Automata;
use crate::prices::{Block, Price, UNREACHABLE};
use crate::space::{Space, State};
use crate::store::{NodeId, Store};

/// `state`, together with the boards of every stored node that differs from it in one leaf only.
///
/// Two such products of leaves make one product, whose odd leaf has the lower of the two prices for
/// each arrangement. It dominates both, so one expansion does the work of two.
pub(crate) fn merged<const W: usize, const N: usize>(
    mut state: State<W, N>,
    store: &Store<W, N>,
    space: &Space<W, N>,
    automata: &mut Automata,
) -> State<W, N> {
    for (_, rival) in store.rivals(space, &state) {
        let rival = &rival.state;
        // A cheaper rival may be expanded already, and merging would have that done again.
        if rival.centre != state.centre || rival.g < state.g {
            continue;
        }
        let mut odd = space.priced.iter().filter(|&&(leaf, _)| rival.leaves[leaf] != state.leaves[leaf]);
        if let (Some(&(leaf, kind)), None) = (odd.next(), odd.next()) {
            let mut joint = automata.leaf(kind, state.leaves[leaf]);
            let lead = (rival.g - state.g) as Price;
            for (ours, theirs) in joint.prices.as_flattened_mut().iter_mut().zip(automata.prices(kind, rival.leaves[leaf]).as_flattened()) {
                *ours = theirs.saturating_add(lead).min(*ours);
            }
            state.leaves[leaf] = automata.intern(kind, &joint);
        }
    }
    state
}

/// Whether each board of a node is in some other node at no higher cost.
pub(crate) fn is_covered<const W: usize, const N: usize>(
    id: NodeId,
    store: &Store<W, N>,
    space: &Space<W, N>,
    automata: &Automata,
) -> bool {
    let state = &store.node(id).state;
    let rivals = || {
        store
            .rivals(space, state)
            .filter(|&(other, node)| other != id && node.state.centre == state.centre)
            .map(|(_, node)| &node.state)
    };
    if rivals().nth(1).is_none() {
        return false;
    }
    let mut left: Vec<Vec<Block>> =
        space.priced.iter().map(|&(leaf, kind)| automata.prices(kind, state.leaves[leaf]).to_vec()).collect();
    loop {
        let mut shrank = false;
        for rival in rivals() {
            let theirs =
                |index: usize| automata.prices(space.priced[index].1, rival.leaves[space.priced[index].0]);
            let gaps: Vec<i32> = (0..left.len())
                .map(|i| {
                    theirs(i)
                        .as_flattened()
                        .iter()
                        .zip(left[i].as_flattened())
                        .filter(|(_, o)| **o != UNREACHABLE)
                        .map(|(t, o)| i32::from(*t) - i32::from(*o))
                        .max()
                        .unwrap()
                })
                .collect();
            let slack = i32::from(state.g) - i32::from(rival.g) - gaps.iter().sum::<i32>();
            if slack >= 0 {
                return true;
            }
            for i in 0..left.len() {
                for (t, o) in theirs(i).as_flattened().iter().zip(left[i].as_flattened_mut()) {
                    if *o != UNREACHABLE && i32::from(*t) - i32::from(*o) <= slack + gaps[i] {
                        *o = UNREACHABLE;
                        shrank = true;
                    }
                }
            }
        }
        if !shrank {
            return false;
        }
    }
}
