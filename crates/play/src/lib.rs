//! The web page on which safari-rush puzzles are played, and its server.
//!
//! The page in `web/` draws nothing and knows no rule. It sends a board and the moves made so far,
//! and is told how the board looks, which slides are legal and how it is solved. So the server keeps
//! no state, and the page's address alone restores a game.

mod api;
mod assets;
mod guard;
mod pack;
mod refusal;
mod routes;
mod server;
mod text;
mod wire;

pub use pack::Pack;
pub use server::Server;
