//! The commands that show puzzles.

mod play;
mod render;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw a board, its solution or printable cards, as SVG, PNG, GIF or PDF
    Render(render::Args),
    /// Play in the browser, with hints and an editor
    Play(play::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Render(args) => args.run(),
            Self::Play(args) => args.run(),
        }
    }
}
