//! What a search tells its caller.

use std::time::Duration;

use safari_rush_puzzle::Move;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A shortest solution. Counted in steps, each of its moves goes one cell.
    Solved(Vec<Move>),
    /// It is proven that no solution exists.
    Unsolvable,
    /// The time limit or the node limit came first. In extreme cases it also means that not even
    /// IDA*'s path fits the memory, or that only solutions of thousands of moves are left.
    Timeout,
}

/// The work that a search did, over all its iterations and restarts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// Search nodes expanded.
    pub nodes: u64,
    /// Successors generated.
    pub generated: u64,
    /// States expanded to build or evaluate heuristics.
    pub heuristic_nodes: u64,
    /// Wall time, preprocessing included.
    pub time: Duration,
    /// The mean of h over every evaluation.
    pub avg_h: f64,
    /// The least depth, in moves, at which the search was cut off.
    pub cutoff_min: u32,
    /// The mean depth at which the search was cut off.
    pub cutoff_avg: f64,
    /// The greatest depth at which the search was cut off.
    pub cutoff_max: u32,
}

/// The answer to one puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub outcome: Outcome,
    /// No solution is shorter than this. After a timeout, it tells how far the proof got.
    pub lower_bound: u32,
    /// The work done.
    pub statistics: Statistics,
}
