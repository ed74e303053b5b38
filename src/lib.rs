//! Sliding-block puzzles: parse, solve, replay.
