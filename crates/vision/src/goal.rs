//! Tells which piece must get out, and by which side.

use std::ops::Range;

use crate::candidate::Candidate;
use crate::colour::{Colour, quantile};
use crate::evidence::Thing;
use crate::search::CLEAR_LEAD;
use crate::survey::Spot;
use crate::view::View;

/// A piece, and the end of its lane that it must reach.
#[derive(Clone, Copy, Debug)]
pub struct Escape {
    /// The piece's index among the pieces, in reading order.
    pub piece: usize,
    /// Whether it goes right or down.
    pub is_forward: bool,
    /// A bright cell at the end of the lane, which looks like a wall but marks the exit.
    pub marker: Option<Spot>,
    score: f32,
}

/// Every piece's two ways out, the likeliest first.
pub fn escapes(view: &View, board: &Candidate) -> Vec<Escape> {
    let size = board.size();
    let pieces: Vec<(Thing, Spot)> = board.tiling.pieces().collect();
    let paint = |&(thing, first): &(Thing, Spot)| {
        Colour::blend(thing.spots(first).map(|at| (board.colours[at], 1.0)))
    };
    let paints: Vec<Colour> = pieces.iter().map(paint).collect();
    let reddest = paints.iter().map(|paint| paint.redness()).fold(0.45, f32::max);
    let exits = [0, 1].map(|axis| [false, true].map(|is_forward| exit_signs(view, board, axis, is_forward)));
    let common = Colour::median(&paints);
    let is_odd = |paint: &Colour| paint.difference(common) > 35.0;
    let has_one_odd = paints.iter().filter(|paint| is_odd(paint)).count() == 1;

    let mut escapes = Vec::new();
    for (piece, &(thing, first)) in pieces.iter().enumerate() {
        let (axis, length) = thing.extent();
        let (lane, paint) = (first[1 - axis], paints[piece]);
        let looks = 12.0 * (paint.redness() / reddest).powi(2)
            + if has_one_odd && is_odd(&paint) { 4.0 } else { 0.0 };
        let is_usual_lane = axis == 0 && (lane == (size[1] - 1) / 2);
        let habit =
            [(axis == 0, 1.5), (length == 2, 1.5), (is_usual_lane, if size == [6, 6] { 3.0 } else { 2.0 })];
        let habit: f32 = habit.iter().filter(|(holds, _)| *holds).map(|(_, odds)| odds).sum();
        for is_forward in [false, true] {
            let end = end_of_lane(board, axis, lane, is_forward);
            let is_marked =
                board.tiling.things.contains(&(Thing::Wall, end)) && board.colours[end].chroma() > 40.0;
            let marker = is_marked.then_some(end);
            let is_in_the_way = |&(other, at): &(Thing, Spot)| {
                let stays_in_lane =
                    other == Thing::Wall || (other != Thing::Empty && other.extent().0 == axis);
                stays_in_lane
                    && Some(at) != marker
                    && at != first
                    && at[1 - axis] == lane
                    && (at[axis] > first[axis]) == is_forward
            };
            let is_there = if is_forward { first[axis] + length == size[axis] } else { first[axis] == 0 };
            let side = [
                (axis == 0 && is_forward, 4.0),
                (is_there, -6.5),
                (is_marked, 4.0),
                (board.tiling.things.iter().any(is_in_the_way), -2.0),
            ];
            let side: f32 = side.iter().filter(|(holds, _)| *holds).map(|(_, odds)| odds).sum();
            let score = looks + habit + side + exits[axis][usize::from(is_forward)][lane];
            escapes.push(Escape { piece, is_forward, marker, score });
        }
    }
    escapes.sort_by(|a, b| b.score.total_cmp(&a.score));
    escapes
}

/// Whether the first of `escapes` is well ahead. Unless the piece `is_given`, it must also be marked in some way,
/// or else be the flat car in the third row of a 6x6 board.
pub fn is_clear(escapes: &[Escape], is_given: bool) -> bool {
    const LEAST_SCORE: f32 = 9.9;
    let [best, next, ..] = escapes else { return false };
    best.score - next.score >= CLEAR_LEAD && (is_given || best.score > LEAST_SCORE)
}

/// For each lane, the log-odds of an exit at one end: there the border looks unlike the rest of that side.
fn exit_signs(view: &View, board: &Candidate, axis: usize, is_forward: bool) -> Vec<f32> {
    const STEP: f32 = 0.03;
    /// Depths beyond the border, with the most that each can tell. Far out, buttons and words mislead.
    const ZONES: [(Range<usize>, f32); 3] = [(0..4, 5.0), (4..14, 8.0), (14..28, 3.0)];
    let (along, across) = (board.lattice[axis], board.lattice[1 - axis]);
    let spill = |lane: usize| {
        let cell = end_of_lane(board, axis, lane, is_forward);
        (!board.tiling.things.contains(&(Thing::Empty, cell))).then(|| board.colours[cell])
    };
    let spills: Vec<Option<Colour>> = (0..across.cells).map(spill).collect();
    let mut signs = vec![0.0f32; across.cells];
    for (depths, most) in ZONES {
        let mut oddness = vec![0.0f32; across.cells];
        for depth in depths {
            let at =
                if is_forward { along.cells as f32 + depth as f32 * STEP } else { -(depth as f32) * STEP };
            if !(0.0..view.size[axis] as f32).contains(&along.at(at)) {
                break;
            }
            let sample = |lane: usize| {
                let middle = across.span(lane as f32 + 0.3, lane as f32 + 0.7);
                view.mean(axis, along.span(at - STEP / 2.0, at + STEP / 2.0), middle)
            };
            let samples: Vec<Colour> = (0..across.cells).map(sample).collect();
            let usual = Colour::median(&samples);
            for (lane, sample) in samples.iter().enumerate() {
                // A piece or its shadow may reach a little over the border, so there only a like lane is compared.
                let is_like =
                    |other: &usize| *other != lane && spills[*other].is_some() == spills[lane].is_some();
                let likes = (0..across.cells).filter(is_like).map(|other| samples[other]).chain(spills[lane]);
                let nearest = likes.map(|like| sample.contrast(like)).reduce(f32::min).unwrap_or(0.0);
                let odd = sample.contrast(usual).min(if depth < 4 { nearest } else { f32::INFINITY });
                oddness[lane] = oddness[lane].max(odd);
            }
        }
        for (lane, sign) in signs.iter_mut().enumerate() {
            let mut others = oddness.clone();
            others.swap_remove(lane);
            *sign =
                sign.max((5.0 * (oddness[lane] / (1.3 * quantile(&mut others, 0.8) + 8.0)).ln()).min(most));
        }
    }
    signs
}

fn end_of_lane(board: &Candidate, axis: usize, lane: usize, is_forward: bool) -> Spot {
    let mut cell = [lane; 2];
    cell[axis] = if is_forward { board.size()[axis] - 1 } else { 0 };
    cell
}
