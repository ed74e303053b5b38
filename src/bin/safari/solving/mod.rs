//! The commands that solve puzzles and check solutions.

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _program: clap::Command) -> anyhow::Result<ExitCode> {
        match self {}
    }
}

#[derive(clap::Args)]
pub struct SolveArgs {}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        anyhow::bail!("this build has no puzzle reader")
    }
}
