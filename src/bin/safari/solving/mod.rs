//! The commands that solve puzzles and check solutions.

mod answer;
mod search;
mod solve;

use std::process::ExitCode;

pub use solve::SolveArgs;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _program: clap::Command) -> anyhow::Result<ExitCode> {
        match self {}
    }
}
