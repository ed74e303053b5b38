//! `safari`: solves, checks, makes and shows sliding-block puzzles.

mod making;
mod showing;
mod solving;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Finds shortest solutions of Safari Rush Hour and other sliding-block puzzles.
#[derive(Parser)]
#[command(name = "safari", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solving::SolveArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Making(making::Command),
    #[command(flatten)]
    Showing(showing::Command),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    safari_rush_cli::exit_status(match cli.command {
        None => cli.solve.run(),
        Some(Command::Solving(command)) => command.run(Cli::command()),
        Some(Command::Making(command)) => command.run(),
        Some(Command::Showing(command)) => command.run(),
    })
}
