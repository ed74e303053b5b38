//! Pictures of sliding-block puzzles: terminal, SVG, PNG and GIF.
