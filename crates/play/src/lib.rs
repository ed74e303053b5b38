//! The web page on which safari-rush puzzles are played, and its server.
