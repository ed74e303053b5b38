//! Pictures of sliding-block puzzles: terminal, SVG, PNG and GIF.

mod steps;
mod terminal;

pub use terminal::storyboard;
