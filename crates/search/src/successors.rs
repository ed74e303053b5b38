//! Generates the states that one move leads to.
//!
//! No move is left out for undoing or repeating the last one: the leaves may have moved in between.
//!
//! Whether a step is blocked is a coin toss to the processor, and a wrong guess costs more than the
//! step. So steps are tried in rounds, without a branch on the outcome: first every slide's first
//! step, then the second step of those that were free, and so on.

use multiversion::multiversion;

use crate::automata::{Automata, SMALL_SIDE};
use crate::leaf::Event;
use crate::leaf_table::Transition;
use crate::space::{Space, State};
use crate::steps::{NO_STEP, Notice, Step, StepId};

/// A step, and the index of the state that it starts from.
type Try = (StepId, u32);

/// Room for the successors of a few states at a time.
#[derive(Debug, Default)]
pub(crate) struct Successors<const W: usize, const N: usize> {
    /// The parents with the move paid for, then the result of each try, blocked or not.
    tried: Vec<State<W, N>>,
    /// The tries of this round, and what the leaves asked for each.
    round: Vec<Try>,
    prices: Vec<u32>,
    /// The indices in `tried` of the steps that were free.
    free: Vec<u32>,
    states: Vec<State<W, N>>,
}

impl<const W: usize, const N: usize> Successors<W, N> {
    /// The states that one move in `space` leads to from any of `parents`.
    pub fn of(
        &mut self,
        parents: &[State<W, N>],
        space: &Space<W, N>,
        automata: &mut Automata,
    ) -> &[State<W, N>] {
        centre_moves(self, parents, space, automata);
        if space.style.plain {
            parents.iter().for_each(|parent| self.leaf_moves(parent, space, automata));
        }
        &self.states
    }

    /// The boards that a move of the centre leads to from `board`, or if not `in_centre`, a move in a leaf.
    pub fn of_board(
        &mut self,
        board: &State<W, N>,
        in_centre: bool,
        space: &Space<W, N>,
        automata: &mut Automata,
    ) -> &[State<W, N>] {
        if in_centre {
            centre_moves(self, &[*board], space, automata);
        } else {
            self.states.clear();
            self.leaf_moves(board, space, automata);
        }
        &self.states
    }

    /// Appends the moves in the leaves of `board`, which must be pinned.
    fn leaf_moves(&mut self, board: &State<W, N>, space: &Space<W, N>, automata: &mut Automata) {
        for &(leaf, kind) in &space.priced {
            let (size, ways) = (automata.lane(kind).size, automata.lane(kind).ways());
            for way in 0..ways as u8 {
                let mut next = State { g: board.g + 1, ..*board };
                for _ in 0..space.board.reach {
                    let transition =
                        automata.after::<N>(kind, next.leaves[leaf], Event::OwnStep.at(way, size));
                    if transition.price == Transition::BLOCKED {
                        break;
                    }
                    next.leaves[leaf] = transition.next;
                    self.states.push(next);
                }
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn centre_moves<const W: usize, const N: usize>(
    room: &mut Successors<W, N>,
    parents: &[State<W, N>],
    space: &Space<W, N>,
    automata: &mut Automata,
) {
    let Successors { tried, round, prices, free, states } = room;
    let (steps, rows_listen) = (&space.steps.all[..], space.has_row_leaves());
    let (mut start, mut count, mut kept) = (parents.len(), 0, 0);
    let first_round = at_least(round, parents.len() * space.steps.ways + 1, (0, 0));
    for ((parent, paid), index) in parents.iter().zip(at_least(tried, start, parents[0])).zip(0..) {
        *paid = State { g: parent.g + 1, ..*parent };
        for mover in &space.steps.movers {
            let first = mover.step(mover.field.get(&parent.centre), 0);
            for (step, id) in steps[first as usize..][..mover.ways as usize].iter().zip(first..) {
                first_round[count] = (id, index);
                count += usize::from(step.exists);
            }
        }
    }
    while count > 0 {
        let (earlier, results) = at_least(tried, start + count, parents[0]).split_at_mut(start);
        let (round, prices) = (&mut round[..count], at_least(prices, count, 0));
        let mut asked = 0;
        for ((&(step, from), result), price) in round.iter().zip(&mut *results).zip(&mut *prices) {
            *price = earlier[from as usize].step_into(result, &steps[step as usize], rows_listen, automata);
            asked = asked.max(*price);
        }
        if asked >= Transition::UNKNOWN.into() {
            round.iter().for_each(|&(step, from)| {
                earlier[from as usize].learn(&steps[step as usize], rows_listen, automata)
            });
            continue;
        }
        let free = at_least(free, kept + count, 0);
        count = 0;
        for (index, &price) in prices.iter().enumerate() {
            let (is_free, onward) =
                (price < Transition::BLOCKED.into(), steps[round[index].0 as usize].onward);
            (free[kept], round[count]) = ((start + index) as u32, (onward, (start + index) as u32));
            kept += usize::from(is_free);
            count += usize::from(is_free & (onward != NO_STEP));
        }
        start += prices.len();
    }
    states.clear();
    states.extend(free[..kept].iter().map(|&index| tried[index as usize]));
    if space.style.symmetric {
        sort_mounds(states, space);
    }
}

/// The first `len` items of a buffer that only grows.
#[inline(always)]
fn at_least<T: Copy>(buffer: &mut Vec<T>, len: usize, filler: T) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(2 * len, filler);
    }
    &mut buffer[..len]
}

impl<const W: usize, const N: usize> State<W, N> {
    /// Writes the state after a step, and returns what the leaves ask for making way.
    /// If that is no true price, `result` is garbage.
    #[inline(always)]
    pub fn step_into(&self, result: &mut Self, step: &Step, rows_listen: bool, automata: &Automata) -> u32 {
        *result = *self;
        let mut price = 0;
        let mut tell = |Notice { leaf, kind, event }: Notice| {
            let transition = automata.known::<N>(kind, self.leaves[usize::from(leaf)], event);
            result.leaves[usize::from(leaf)] = transition.next;
            price += u32::from(transition.price);
        };
        step.columns.into_iter().for_each(&mut tell);
        if N != SMALL_SIDE as usize && rows_listen {
            step.rows.into_iter().flatten().for_each(tell);
        }
        let word = if W == 1 { 0 } else { step.word.into() };
        result.centre[word] = self.centre[word] ^ step.flips;
        result.g = self.g.wrapping_add(price as u16);
        price
    }

    /// Works out the transitions that `step` needs.
    pub fn learn(&self, step: &Step, rows_listen: bool, automata: &mut Automata) {
        for notice in step.columns.iter().chain(step.rows.iter().flatten().filter(|_| rows_listen)) {
            automata.after::<N>(notice.kind, self.leaves[usize::from(notice.leaf)], notice.event);
        }
    }
}

/// Puts the mounds back in order after one has moved, so that swapping two makes no new centre.
#[inline(always)]
fn sort_mounds<const W: usize, const N: usize>(states: &mut [State<W, N>], space: &Space<W, N>) {
    let mounds = &space.board.squares[space.board.rovers()..space.scope.squares];
    // One pass each way carries the mound to its place.
    for pair in mounds.windows(2).chain(mounds.windows(2).rev().skip(1)) {
        let (first, second) = (pair[0], pair[1]);
        for state in states.iter_mut() {
            let (a, b) = (first.get(&state.centre), second.get(&state.centre));
            let swap = a.min(b) ^ a;
            first.flip(&mut state.centre, swap);
            second.flip(&mut state.centre, swap);
        }
    }
}
