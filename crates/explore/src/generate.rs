//! Packs of puzzles with lengths in a range.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rand::RngExt;

use crate::climb::Climb;
use crate::{Game, Rated, Resources};

/// The steps without a longer puzzle after which a climb that is still too short is given up.
const PATIENCE: u64 = 400;
/// The same for a climb that is long enough for the range, but not yet for its place in the pack.
const PATIENCE_IN_RANGE: u64 = 60;
/// A request cannot be met once this many climbs in a row fell short, or ten times as many found nothing new.
const MOST_FAILURES: u32 = 24;
/// The same while no climb has got three quarters of the way.
const MOST_FAR_FAILURES: u32 = 6;

/// What to [`generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Order {
    /// The kind of board.
    pub game: Game,
    /// The lengths wanted. If it ends at `u32::MAX`, any length from its start will do.
    pub moves: RangeInclusive<u32>,
    /// How many puzzles.
    pub count: usize,
    /// The same seed gives the same pack.
    pub seed: u64,
    /// When to give up. Without it, the generator gives up when it stops making progress.
    pub deadline: Option<Instant>,
}

/// What [`generate`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// Distinct puzzles, easiest first. They are fewer than ordered if the generator gave up.
    pub puzzles: Vec<Rated>,
    /// The greatest length that it came across.
    pub longest_seen: u32,
}

impl Order {
    /// An order without a deadline.
    pub fn new(game: Game, moves: RangeInclusive<u32>, count: usize, seed: u64) -> Self {
        Self { game, moves, count, seed, deadline: None }
    }

    /// One climb. Returns a puzzle in the range if it got that far, and the greatest length that it saw.
    fn attempt(&self, index: usize, memory_limit: usize, is_over: impl Fn() -> bool) -> (Option<Rated>, u32) {
        let mut rng = crate::stream(self.seed, index as u64);
        let (least, most) = (*self.moves.start(), *self.moves.end());
        // The first attempts spread evenly over the range. Those that replace failures fall anywhere.
        let target = match most {
            u32::MAX => least,
            _ if index < self.count && self.count > 1 => {
                least
                    + (u128::from(most - least + 1) * (2 * index as u128 + 1) / (2 * self.count as u128))
                        as u32
            }
            _ => rng.random_range(least..=most),
        };
        // Short puzzles get few pieces, and so little clutter.
        let crowding = (0.4 + 0.012 * f64::from(target)).min(0.72);
        let mut climb = Climb::new(self.game.clone(), rng, crowding, memory_limit);
        let length = |climb: &Climb| climb.best().map_or(0, |best| best.length);
        while length(&climb) < target
            && climb.steps_since_best() < if length(&climb) < least { PATIENCE } else { PATIENCE_IN_RANGE }
        {
            if is_over() {
                return (None, length(&climb));
            }
            climb.step();
        }
        let wanted = if most == u32::MAX { most } else { target };
        let puzzle = (length(&climb) >= least).then(|| climb.easier_relative(wanted)).flatten();
        (puzzle.filter(|puzzle| self.moves.contains(&puzzle.length)), length(&climb))
    }
}

/// Makes a pack, and calls `on_puzzle` for each puzzle that joins it. The number of threads does not change it.
pub fn generate(order: &Order, resources: Resources, mut on_puzzle: impl FnMut() + Send) -> Pack {
    let mut pack = Pack { puzzles: Vec::new(), longest_seen: 0 };
    if order.count == 0 || order.moves.is_empty() {
        return pack;
    }
    let is_done = AtomicBool::new(false);
    let is_late = || order.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let attempt =
        |index| order.attempt(index, resources.share(), || is_done.load(Ordering::Relaxed) || is_late());
    let (mut known, mut failures, mut repeats) = (HashSet::new(), 0, 0);
    resources.in_order(0.., attempt, |(puzzle, longest)| {
        pack.longest_seen = pack.longest_seen.max(longest);
        match puzzle {
            Some(rated) if known.insert(rated.puzzle.to_string()) => {
                pack.puzzles.push(rated);
                on_puzzle();
                (failures, repeats) = (0, 0);
            }
            Some(_) => repeats += 1,
            None => failures += 1,
        }
        let is_far = 4 * u64::from(pack.longest_seen) < 3 * u64::from(*order.moves.start());
        let most_failures = if is_far { MOST_FAR_FAILURES } else { MOST_FAILURES };
        let is_stuck =
            order.deadline.is_none() && (failures >= most_failures || repeats >= 10 * MOST_FAILURES);
        if pack.puzzles.len() < order.count && !is_stuck && !is_late() {
            return ControlFlow::Continue(());
        }
        is_done.store(true, Ordering::Relaxed);
        ControlFlow::Break(())
    });
    pack.puzzles.sort_by_key(|rated| rated.length);
    pack
}
