//! Weighs every lattice, floor, look and extent against each other, by branch and bound.

use crate::candidate::{Candidate, weight};
use crate::evidence::{Evidence, Ground, Look, Thing};
use crate::floor::{self, Floor};
use crate::lattice::Lattice;
use crate::projection::Point;
use crate::survey::{Spot, Survey, Table, spots};
use crate::tiling::{Window, tile};
use crate::view::View;

/// The sides that are tried if none are given.
const SIDES: std::ops::RangeInclusive<usize> = 4..=12;
/// The most extents that are tiled for one floor and look.
const MOST_WINDOWS: usize = 6;
/// A reading that is this far behind the best is no rival.
pub const CLEAR_LEAD: f32 = 2.0;

/// What the caller knows of the board.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub size: Option<Spot>,
    /// Roughly, the top left and the bottom right corner in the view. They may be those of a frame.
    pub bounds: Option<[Point; 2]>,
}

impl Known {
    /// The log-odds of `window` before the picture is looked at, if it is possible at all.
    fn prior(&self, lattice: &Lattice, window: Window) -> Option<f32> {
        let [columns, rows] = window.size;
        let shape = match self.size {
            Some(size) => (size == window.size).then_some(6.0)?,
            None if !SIDES.contains(&columns) || !SIDES.contains(&rows) || columns.abs_diff(rows) > 4 => {
                return None;
            }
            None if window.size == [6, 6] => 6.0,
            None if columns == rows => 3.0,
            None => 0.0,
        };
        let Some([start, end]) = self.bounds else { return Some(shape) };
        let misfit = |axis: usize| {
            let (ruling, first) = (lattice[axis], window.start[axis] as f32);
            let span = ruling.span(first, first + window.size[axis] as f32);
            [span.start - start[axis], end[axis] - span.end].map(|inset| inset / ruling.pitch)
        };
        let insets = [misfit(0), misfit(1)];
        let insets = insets.as_flattened();
        let is_near = insets.iter().all(|inset| (-0.45..1.3).contains(inset));
        is_near.then(|| shape - 3.0 * insets.iter().map(|inset| inset.abs()).sum::<f32>())
    }
}

/// The best readings of one view so far.
pub struct Search<'a> {
    view: &'a View,
    known: Known,
    /// Best first.
    pub candidates: Vec<Candidate>,
}

impl<'a> Search<'a> {
    pub fn new(view: &'a View, known: Known) -> Self {
        Self { view, known, candidates: Vec::new() }
    }

    /// The score that a reading needs in order to matter.
    fn bar(&self, lattice: &Lattice) -> f32 {
        self.candidates.first().map_or(f32::NEG_INFINITY, |best| {
            (best.score - CLEAR_LEAD) * weight(&best.lattice) / weight(lattice)
        })
    }

    pub fn try_lattice(&mut self, lattice: Lattice) {
        let size = lattice.map(|ruling| ruling.cells);
        let ends = |start: Spot| spots([0, 1].map(|axis| size[axis] - start[axis] + 1)).skip(1);
        let windows = spots(size).flat_map(|start| ends(start).map(move |size| Window { start, size }));
        let windows: Vec<(Window, f32)> =
            windows.filter_map(|window| Some((window, self.known.prior(&lattice, window)?))).collect();
        if windows.is_empty() {
            return;
        }
        let survey = Survey::new(self.view, lattice);
        for floor in floor::guesses(&survey) {
            for &grid_line in &floor.grid_lines {
                self.try_floor(&survey, &floor, &Ground::new(&survey, &floor, grid_line), &windows);
            }
        }
    }

    fn try_floor(&mut self, survey: &Survey, floor: &Floor, ground: &Ground, windows: &[(Window, f32)]) {
        let lattice = &survey.lattice;
        let looks = Look::ALL.map(|look| {
            let evidence = Evidence::new(survey, floor, ground, look);
            (hopes(&evidence), evidence)
        });
        let best_hope = |spot| looks.iter().map(|(hopes, _)| hopes[spot]).fold(f32::MIN, f32::max);
        let any_look = Sums::new(survey.patches.size, best_hope);
        let borders = ground.borders.each_ref().map(|costs| Sums::new(costs.size, |spot| costs[spot]));
        let bar = self.bar(lattice);
        // A window's setting is the part of its score that no tiling changes.
        let promising = |&(window, prior): &(Window, f32)| {
            let hope = prior + any_look.within(window);
            let cost = ground.cost
                + window.sides().iter().map(|&(axis, side)| borders[axis].within(side)).sum::<f32>();
            (hope - cost > bar).then_some((window, prior - cost))
        };
        let windows: Vec<(Window, f32)> = windows.iter().filter_map(promising).collect();
        for (hopes, evidence) in &looks {
            let hope = Sums::new(hopes.size, |spot| hopes[spot]);
            let bounded =
                |&(window, setting): &(Window, f32)| (setting + hope.within(window), window, setting);
            let mut open: Vec<_> = windows.iter().map(bounded).collect();
            for _ in 0..MOST_WINDOWS {
                let best = (0..open.len()).max_by(|&a, &b| open[a].0.total_cmp(&open[b].0));
                let Some(best) = best.filter(|&best| open[best].0 > self.bar(lattice)) else { break };
                let (_, window, setting) = open.swap_remove(best);
                let tiling = tile(evidence, window, |spot| hopes[spot]);
                if let Some(candidate) = Candidate::new(survey, ground, window, tiling, setting) {
                    self.keep(candidate);
                }
            }
        }
    }

    fn keep(&mut self, candidate: Candidate) {
        let rank = self.candidates.partition_point(|other| other.merit() >= candidate.merit());
        self.candidates.insert(rank, candidate);
        let best = self.candidates[0].lattice;
        let bar = self.bar(&best) * weight(&best);
        self.candidates.retain(|candidate| candidate.merit() > bar);
    }
}

/// For each spot, the best score for each cell of anything that covers it. No tiling scores more than their sum.
fn hopes(evidence: &Evidence) -> Table<f32> {
    let size = evidence.size();
    let mut best = vec![f32::NEG_INFINITY; size[0] * size[1]];
    for thing in Thing::all() {
        let (axis, length) = thing.extent();
        for first in spots(size).filter(|first| first[axis] + length <= size[axis]) {
            let share = evidence.score(thing, first) / length as f32;
            for [col, row] in thing.spots(first) {
                best[row * size[0] + col] = share.max(best[row * size[0] + col]);
            }
        }
    }
    Table::new(size, |[col, row]| best[row * size[0] + col])
}

/// The sums of all values above and to the left.
struct Sums {
    stride: usize,
    sums: Vec<f32>,
}

impl Sums {
    fn new(size: Spot, value: impl Fn(Spot) -> f32) -> Self {
        let stride = size[0] + 1;
        let mut sums = vec![0.0; stride * (size[1] + 1)];
        for spot in spots(size) {
            let at = spot[1] * stride + spot[0];
            sums[at + stride + 1] = value(spot) + sums[at + stride] + sums[at + 1] - sums[at];
        }
        Self { stride, sums }
    }

    fn within(&self, Window { start, size: [columns, rows] }: Window) -> f32 {
        let (top, sums) = (start[1] * self.stride + start[0], &self.sums);
        let bottom = top + rows * self.stride;
        sums[bottom + columns] - sums[bottom] - sums[top + columns] + sums[top]
    }
}
