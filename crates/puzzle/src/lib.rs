//! Boards, rules and replay for sliding-block puzzles, on the standard library alone.
//!
//! Safari Rush Hour, Rush Hour and Unblock are one game with different data: a size, walls, a
//! [`Goal`] and a [`Metric`]. The rules exist once, in [`Puzzle::play`], and every plan from every
//! engine goes through [`Puzzle::replay`] before anyone sees it.

mod drawing;
mod facts;
mod geometry;
mod puzzle;
mod rules;
pub mod text;

pub use drawing::{DrawingError, pieces_in_drawing};
pub use facts::asp_facts;
pub use geometry::{Cell, Direction, Shape};
pub use puzzle::{Goal, Layout, LayoutError, MAX_SIDE, Metric, Piece, Puzzle};
pub use rules::{IllegalMove, Move, ReplayError};
