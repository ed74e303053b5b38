//! Decides which successors become nodes of A*: the duplicate check, by dominance.

use multiversion::multiversion;

use crate::automata::Automata;
use crate::space::{Space, State};
use crate::steps::Slide;
use crate::store::Store;
use crate::successors::Arrival;
use crate::union::{is_covered, merged};

/// Adds to `store` those of `arrivals` that have a board which it does not have as cheaply. `rivals` is room to work in.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(crate) fn admit<const W: usize, const N: usize>(
    rivals: &mut Vec<State<W, N>>,
    arrivals: &[Arrival<W, N>],
    store: &mut Store<W, N, Slide>,
    space: &Space<W, N>,
    automata: &mut Automata,
) {
    store.prefetch_rivals(space, arrivals.iter().map(|(state, _)| state));
    'arrivals: for (state, slide) in arrivals {
        let mut has_rivals = false;
        for (_, node) in store.rivals(space, state) {
            if node.state.centre == state.centre {
                if space.dominates(&node.state, state, automata) {
                    continue 'arrivals;
                }
                has_rivals = true;
            }
        }
        if has_rivals {
            admit_among_rivals(rivals, (*state, *slide), store, space, automata);
        } else {
            store.push(space, *state, *slide);
        }
    }
}

/// Deals with an arrival that no single node dominates, though some have its centre.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn admit_among_rivals<const W: usize, const N: usize>(
    rivals: &mut Vec<State<W, N>>,
    arrival: Arrival<W, N>,
    store: &mut Store<W, N, Slide>,
    space: &Space<W, N>,
    automata: &mut Automata,
) {
    let (mut state, mut slide) = arrival;
    rivals.clear();
    rivals.extend(
        store.rivals(space, &state).map(|(_, node)| node.state).filter(|rival| rival.centre == state.centre),
    );
    if space.style.covers && is_covered(&state, rivals, automata) {
        return;
    }
    if rivals.iter().any(|rival| state.g <= rival.g) {
        if space.style.merges
            && let Some(joint) = merged(&state, rivals, space, automata)
        {
            // Its boards came by different moves, so none may sleep after it.
            (state, slide) = (joint, Slide::NONE);
        }
        store.retire_dominated(space, &state, automata);
    }
    store.push(space, state, slide);
}
