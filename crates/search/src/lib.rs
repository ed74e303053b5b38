//! Optimal search for sliding-block puzzles.

mod options;
mod report;

use std::collections::HashSet;
use std::time::Instant;

pub use options::{Algorithm, Enhancement, Options};
pub use report::{Outcome, Report, Statistics};
use safari_rush_puzzle::{Cell, Move, Puzzle};

/// Solves puzzles one after another.
#[derive(Debug)]
pub struct Solver {
    options: Options,
}

impl Solver {
    /// A solver that keeps to `options`.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// Finds a shortest solution by breadth-first search, which ignores the algorithm and the memory limit.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Report {
        let start = Instant::now();
        let mut statistics = Statistics::default();
        let mut seen = HashSet::<Vec<Cell>>::new();
        let mut queue = std::collections::VecDeque::from([Vec::<Move>::new()]);
        let mut lower_bound = 0;
        let outcome = loop {
            let Some(path) = queue.pop_front() else { break Outcome::Unsolvable };
            let mut board = puzzle.clone();
            path.iter().for_each(|&slide| board.play(slide).expect("a legal move"));
            lower_bound = path.len() as u32;
            if board.is_solved() {
                break Outcome::Solved(path);
            }
            if self.options.time_limit.is_some_and(|limit| start.elapsed() >= limit)
                || self.options.node_limit.is_some_and(|limit| statistics.nodes >= limit)
            {
                break Outcome::Timeout;
            }
            statistics.nodes += 1;
            for slide in board.legal_moves() {
                statistics.generated += 1;
                board.play(slide).expect("a legal move");
                if seen.insert(board.pieces().iter().map(|piece| piece.at).collect()) {
                    queue.push_back([&path[..], &[slide]].concat());
                }
                board.play(slide.reversed()).expect("every move can be undone");
            }
        };
        statistics.time = start.elapsed();
        Report { outcome, lower_bound, statistics }
    }
}
