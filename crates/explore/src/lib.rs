//! Retrograde analysis, generation and census of sliding-block puzzles.
