//! The implementation of the `safari-rush` library, which re-exports all of it. Depend on that crate instead.
//!
//! It is a crate of its own so that the web page can use the library, and the `safari` executable the page.

mod grading;
#[cfg(feature = "making")]
pub mod heuristics;
pub mod images;
#[cfg(feature = "making")]
pub mod making;
pub mod pictures;
mod reading;

pub use grading::*;
pub use reading::*;
pub use safari_rush_puzzle::{
    Board, Cell, Direction, Goal, IllegalMove, Layout, LayoutError, MAX_SIDE, Metric, Move, Piece,
    ReplayError, Shape,
};
pub use safari_rush_solver::{
    Algorithm, Enhancement, Heuristic, Hint, Limit, Limits, Options, Outcome, Progress, Report, Solution,
    Solver, Statistics,
};
