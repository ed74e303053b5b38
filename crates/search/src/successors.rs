//! Generates the states that one move leads to.
//!
//! No move is left out for undoing or repeating the last one: the leaves may have moved in between.
//!
//! Whether a step is blocked is a coin toss to the processor, and a wrong guess costs more than the
//! step. So the loop tries each step without a branch: it writes the result, and keeps it by moving
//! an index on.

use crate::automata::Automata;
use crate::leaf::Event;
use crate::leaf_table::Transition;
use crate::space::{Space, State};
use crate::steps::{NO_STEP, Notice, Step, StepId};

/// Room for the successors of one state at a time.
#[derive(Debug)]
pub(crate) struct Successors<const W: usize, const N: usize> {
    /// The parent with the move paid for, then its successors.
    states: Vec<State<W, N>>,
    /// The steps to try, each with the index of the state that it starts from.
    tries: Vec<(StepId, u32)>,
}

impl<const W: usize, const N: usize> Successors<W, N> {
    pub fn new(space: &Space<W, N>) -> Self {
        // At most one piece slides up to a given cell from each of its four sides.
        let most = 4 * usize::from(space.board.width) * usize::from(space.board.height) + 2;
        Self { states: vec![State { centre: [0; W], leaves: [0; N], g: 0 }; most], tries: vec![(0, 0); most] }
    }

    /// The states that one move in `space` leads to from `parent`.
    #[inline]
    pub fn of(&mut self, parent: &State<W, N>, space: &Space<W, N>, automata: &mut Automata) -> &[State<W, N>] {
        let mut end = self.centre_moves(parent, space, automata);
        if space.style.plain {
            end = self.leaf_moves(end, space, automata);
        }
        &self.states[1..end]
    }

    /// The boards that one move leads to from `board`, whose leaves are pinned.
    pub fn of_board(&mut self, board: &State<W, N>, space: &Space<W, N>, automata: &mut Automata) -> &[State<W, N>] {
        let end = self.centre_moves(board, space, automata);
        let end = self.leaf_moves(end, space, automata);
        &self.states[1..end]
    }

    #[inline]
    fn centre_moves(&mut self, parent: &State<W, N>, space: &Space<W, N>, automata: &mut Automata) -> usize {
        self.states[0] = State { g: parent.g + 1, ..*parent };
        let mut progress = Progress { kept: 1, queued: 0, tried: 0 };
        for mover in &space.steps.movers {
            let first = mover.step(mover.field.get(&parent.centre), 0);
            for (step, id) in space.steps.all[first as usize..][..mover.ways as usize].iter().zip(first..) {
                self.tries[progress.queued] = (id, 0);
                progress.queued += usize::from(step.exists);
            }
        }
        while !try_steps(&mut self.states, &mut self.tries, &mut progress, &space.steps.all, space.has_row_leaves(), automata) {
            let (step, from) = self.tries[progress.tried];
            self.states[from as usize].learn(&space.steps.all[step as usize], space.has_row_leaves(), automata);
        }
        if space.style.symmetric {
            sort_mounds(&mut self.states[1..progress.kept], space);
        }
        progress.kept
    }

    /// Appends the moves of pinned leaves at `end`, and returns the new end.
    fn leaf_moves(&mut self, mut end: usize, space: &Space<W, N>, automata: &mut Automata) -> usize {
        for &(leaf, kind) in &space.priced {
            let (size, ways) = (automata.lane(kind).size, automata.lane(kind).ways());
            for way in 0..ways as u8 {
                let mut id = self.states[0].leaves[leaf];
                for _ in 0..space.board.reach {
                    let transition = automata.after::<N>(kind, id, Event::OwnStep.at(way, size));
                    if transition.price == Transition::BLOCKED {
                        break;
                    }
                    id = transition.next;
                    self.states[end] = self.states[0];
                    self.states[end].leaves[leaf] = id;
                    end += 1;
                }
            }
        }
        end
    }
}

#[derive(Clone, Copy)]
struct Progress {
    kept: usize,
    queued: usize,
    tried: usize,
}

/// Works through the queue. Returns false if it had to stop at a transition that is not yet known.
#[inline(never)]
fn try_steps<const W: usize, const N: usize>(states: &mut [State<W, N>], tries: &mut [(StepId, u32)], progress: &mut Progress, steps: &[Step], rows_listen: bool, automata: &Automata) -> bool {
    let Progress { mut kept, mut queued, mut tried } = *progress;
    while let Some(&(step, from)) = tries[..queued].get(tried) {
        let step = &steps[step as usize];
        states[kept] = states[from as usize];
        let price = states[kept].take(step, rows_listen, automata);
        if price >= Transition::UNKNOWN.into() {
            break;
        }
        let is_free = price < Transition::BLOCKED.into();
        tries[queued] = (step.onward, kept as u32);
        queued += usize::from(is_free & (step.onward != NO_STEP));
        kept += usize::from(is_free);
        tried += 1;
    }
    *progress = Progress { kept, queued, tried };
    tried == queued
}

impl<const W: usize, const N: usize> State<W, N> {
    /// Takes a step, and returns what the leaves ask for making way. If that is no true price, the state is garbage.
    #[inline(always)]
    pub fn take(&mut self, step: &Step, rows_listen: bool, automata: &Automata) -> u32 {
        let mut tell = |notice: Notice| {
            let id = &mut self.leaves[usize::from(notice.leaf)];
            let transition = automata.known::<N>(notice.kind, *id, notice.event);
            *id = transition.next;
            u32::from(transition.price)
        };
        let mut price = tell(step.columns[0]) + tell(step.columns[1]);
        if rows_listen {
            price += step.rows.iter().flatten().copied().map(tell).sum::<u32>();
        }
        self.centre[if W == 1 { 0 } else { step.word.into() }] ^= step.flips;
        self.g = self.g.wrapping_add(price as u16);
        price
    }

    /// Works out the transitions that `step` needs.
    #[cold]
    pub fn learn(&self, step: &Step, rows_listen: bool, automata: &mut Automata) {
        for notice in step.columns.iter().chain(step.rows.iter().flatten().filter(|_| rows_listen)) {
            automata.after::<N>(notice.kind, self.leaves[usize::from(notice.leaf)], notice.event);
        }
    }
}

/// Puts the mounds back in order after one has moved, so that swapping two makes no new centre.
#[inline]
fn sort_mounds<const W: usize, const N: usize>(states: &mut [State<W, N>], space: &Space<W, N>) {
    let mounds = &space.board.squares[space.board.rovers()..space.scope.squares];
    // One pass each way carries the mound to its place.
    for pair in mounds.windows(2).chain(mounds.windows(2).rev().skip(1)) {
        let (first, second) = (pair[0].field, pair[1].field);
        for state in states.iter_mut() {
            let (a, b) = (first.get(&state.centre), second.get(&state.centre));
            first.set(&mut state.centre, a.min(b));
            second.set(&mut state.centre, a.max(b));
        }
    }
}
