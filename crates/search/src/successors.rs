//! Generates the states that one move leads to.
//!
//! Whether a step is worth taking is a coin toss to the processor, and a wrong guess costs more than
//! the test. So each is written to the end of a queue, which grows only if it is: first every slide's
//! first step, then the next step of each that was taken.

use multiversion::multiversion;

use crate::automata::{Automata, SMALL_SIDE, is_small};
use crate::leaf::Event;
use crate::leaf_table::Transition;
use crate::sleep::Awake;
use crate::space::{Space, State};
use crate::steps::{Notice, Slide, Step};
use crate::zone::Zone;

/// A state, and the centre move that all its boards came by, if there is one.
pub(crate) type Arrival<const W: usize, const N: usize> = (State<W, N>, Slide);

/// A slide whose last step is still to be taken, and the index of the halt that this step starts from.
#[derive(Clone, Copy, Debug, Default)]
struct Try {
    slide: Slide,
    from: u32,
}

/// A state at the start of a slide or part of the way, with the move paid for.
#[derive(Clone, Copy, Debug)]
struct Halt<const W: usize, const N: usize> {
    state: State<W, N>,
    /// Cells that the slide cannot enter.
    shut: Zone,
    /// The cells that would wake it, or all once it is awake.
    awake: Zone,
}

/// Room for the successors of a few states at a time.
#[derive(Debug, Default)]
pub(crate) struct Successors<const W: usize, const N: usize> {
    queue: Vec<Try>,
    /// The parents, then the result of each try, blocked or not.
    halts: Vec<Halt<W, N>>,
    /// The indices in `queue` of the tries that gave a successor.
    kept: Vec<u32>,
    found: Vec<Arrival<W, N>>,
}

impl<const W: usize, const N: usize> Successors<W, N> {
    /// What one move in `space` leads to from any of `parents`, but for the moves that are asleep.
    pub fn of(
        &mut self,
        parents: &[Arrival<W, N>],
        space: &Space<W, N>,
        automata: &mut Automata,
    ) -> &[Arrival<W, N>] {
        self.centre_moves(parents, space, automata);
        if space.style.plain {
            parents.iter().for_each(|(parent, _)| self.leaf_moves(parent, space, automata));
        }
        &self.found
    }

    /// The boards that a move of the centre leads to from `board`, or if not `in_centre`, a move in a leaf.
    pub fn of_board(
        &mut self,
        board: &State<W, N>,
        in_centre: bool,
        space: &Space<W, N>,
        automata: &mut Automata,
    ) -> &[Arrival<W, N>] {
        if in_centre {
            self.centre_moves(&[(*board, Slide::NONE)], space, automata);
        } else {
            self.found.clear();
            self.leaf_moves(board, space, automata);
        }
        &self.found
    }

    fn centre_moves(&mut self, parents: &[Arrival<W, N>], space: &Space<W, N>, automata: &mut Automata) {
        let most = parents.len() * space.steps.most_moves + 1;
        if self.halts.len() < parents.len() + most {
            self.queue.resize(most, Try::default());
            self.kept.resize(most, 0);
            self.halts.resize(parents.len() + most, Halt { state: parents[0].0, shut: 0, awake: 0 });
        }
        let queued = first_steps(parents, &mut self.queue, &mut self.halts, space, automata);
        let mut progress = Progress { queued, taken: 0, kept: 0 };
        while let Err(Try { slide, from }) = take_steps(self, parents.len(), &mut progress, space, automata) {
            let step = &space.steps.all[slide.last() as usize];
            self.halts[from as usize].state.learn(step, space.has_row_leaves(), automata);
        }
        let (results, queue) = (&self.halts[parents.len()..], &self.queue[..]);
        self.found.clear();
        self.found.extend(
            self.kept[..progress.kept]
                .iter()
                .map(|&index| (results[index as usize].state, queue[index as usize].slide)),
        );
        if space.style.symmetric {
            sort_mounds(&mut self.found, space);
        }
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
                    self.found.push((next, Slide::NONE));
                }
            }
        }
    }
}

/// Starts a halt for each parent, and queues the first steps of its slides. Returns their number.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn first_steps<const W: usize, const N: usize>(
    parents: &[Arrival<W, N>],
    queue: &mut [Try],
    halts: &mut [Halt<W, N>],
    space: &Space<W, N>,
    automata: &Automata,
) -> usize {
    let (mut queued, openings) = (0, &space.steps.openings[..]);
    for (((parent, last), halt), from) in parents.iter().zip(halts).zip(0..) {
        let (shut, awake) = (parent.shut(automata), Awake::after(*last, parent, space, automata));
        *halt = Halt { state: State { g: parent.g + 1, ..*parent }, shut, awake: awake.zone };
        for mover in &space.steps.movers {
            let pair = mover.pair(&parent.centre);
            let awake = if pair == awake.resting { 0 } else { awake.zone };
            let [back, forth] = &openings[pair as usize];
            let slots: &mut [Try; 2] =
                queue[queued..].first_chunk_mut().expect("there is room for every move");
            let backs = usize::from((back.enters & shut == 0) & (back.run & awake != 0));
            slots[0] = Try { slide: Slide::of_one(2 * pair), from };
            slots[backs] = Try { slide: Slide::of_one(2 * pair + 1), from };
            queued += backs + usize::from((forth.enters & shut == 0) & (forth.run & awake != 0));
        }
    }
    queued
}

/// How many tries are in the queue, how many of them are taken, and how many of those are kept.
#[derive(Clone, Copy)]
struct Progress {
    queued: usize,
    taken: usize,
    kept: usize,
}

/// Works through the queue. Stops early at a try that needs a transition which is not worked out yet.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn take_steps<const W: usize, const N: usize>(
    room: &mut Successors<W, N>,
    parents: usize,
    progress: &mut Progress,
    space: &Space<W, N>,
    automata: &Automata,
) -> Result<(), Try> {
    let (steps, rows_listen) = (&space.steps.all[..], space.has_row_leaves());
    let (queue, halts, indices) = (&mut room.queue[..], &mut room.halts[..], &mut room.kept[..]);
    let Progress { mut queued, mut taken, mut kept } = *progress;
    let mut outcome = Ok(());
    while taken < queued {
        let Try { slide, from } = queue[taken];
        let (step, at) = (&steps[slide.last() as usize], parents + taken);
        let (earlier, result) = halts[..=at].split_at_mut(at);
        let (start, result) = (&earlier[from as usize], &mut result[0]);
        let price = start.state.step_into(&mut result.state, step, rows_listen, automata);
        if price >= Transition::UNKNOWN.into() {
            outcome = Err(Try { slide, from });
            break;
        }
        let (is_free, is_awake) = (price < Transition::BLOCKED.into(), step.enters & start.awake != 0);
        (result.shut, result.awake) = (start.shut, start.awake | Zone::from(is_awake).wrapping_neg());
        indices[kept] = taken as u32;
        kept += usize::from(is_free & is_awake);
        queue[queued] = Try { slide: slide.then(step.onward), from: at as u32 };
        queued += usize::from(is_free & (step.enters_next != 0) & (step.enters_next & start.shut == 0));
        taken += 1;
    }
    *progress = Progress { queued, taken, kept };
    outcome
}

impl<const W: usize, const N: usize> State<W, N> {
    /// Cells that no centre piece can enter. Only the leaves of small boards know them.
    #[inline(always)]
    fn shut(&self, automata: &Automata) -> Zone {
        // On a narrower board the last few are no columns, and add cells that are off the board.
        let columns = self.leaves.iter().take(if is_small(N) { SMALL_SIDE.into() } else { 0 });
        columns.zip(0..).fold(0, |shut, (&id, column)| shut | automata.digest(id).shut << column)
    }

    /// Writes the state after a step, and returns what the leaves ask for making way.
    /// If that is no true price, `result` is garbage.
    #[inline(always)]
    pub fn step_into(&self, result: &mut Self, step: &Step, rows_listen: bool, automata: &Automata) -> u32 {
        *result = *self;
        let mut price = 0;
        let mut tell = |notice: &Notice| {
            let leaf = usize::from(notice.leaf);
            let transition = automata.known::<N>(notice.kind, self.leaves[leaf], notice.event);
            result.leaves[leaf] = transition.next;
            price += u32::from(transition.price);
        };
        step.columns.iter().for_each(&mut tell);
        if N != SMALL_SIDE as usize && rows_listen {
            step.rows.iter().flatten().for_each(tell);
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
///
/// The slide may then be the other mound's. Its cells are still right; the mound only fails to rest.
#[inline(always)]
fn sort_mounds<const W: usize, const N: usize>(arrivals: &mut [Arrival<W, N>], space: &Space<W, N>) {
    let mounds = &space.board.squares[space.board.rovers()..space.scope.squares];
    // One pass each way carries the mound to its place.
    for pair in mounds.windows(2).chain(mounds.windows(2).rev().skip(1)) {
        let (first, second) = (pair[0], pair[1]);
        for (state, _) in arrivals.iter_mut() {
            let (a, b) = (first.get(&state.centre), second.get(&state.centre));
            let swap = a.min(b) ^ a;
            first.flip(&mut state.centre, swap);
            second.flip(&mut state.centre, swap);
        }
    }
}
