//! The puzzle formats and move notations of safari-rush.
