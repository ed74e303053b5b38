//! `unblock`: shortest plans for Unblock puzzles, from clingo or the built-in search.

mod answer;
mod engine;
mod interrupt;
mod lookout;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use safari_rush_cli::{Problems, error, parse_seconds};
use safari_rush_formats::Format;

use answer::{Answer, Verdict};
use engine::{Choice, Engine};

const AFTER_HELP: &str = "\
A puzzle is n rows of n cells, then a goal. Here block b must get its first cell to column 4:

  ...a..
  ...a..
  bb.a..
  ......
  c.ddd.
  c..ee.
  b=4

Each puzzle gets one line: its plan, or unsolvable, timeout or invalid. In a plan, move(B,D,T) moves
block B by one cell at instant T; D is 1 for right or down, and -1 for left or up.

Exit status, the first that applies: 2 wrong call, 1 invalid input or a failure of clingo, 4 timeout,
3 unsolvable, 0 solved.";

/// Finds shortest plans for Unblock puzzles, with answer set programming.
#[derive(Parser)]
#[command(name = "unblock", version, after_help = AFTER_HELP)]
struct Cli {
    /// Puzzle files; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give up on a puzzle after this many seconds [default: no limit]
    #[arg(short = 't', long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// What finds the plans
    #[arg(long, value_enum, default_value_t = Choice::Auto)]
    engine: Choice,
    /// The clingo to run [default: $CLINGO, else the one from `make`, the PATH or Python]
    #[arg(long, value_name = "PATH")]
    clingo: Option<PathBuf>,
    /// Print one JSON object for each puzzle, with the engine, the length and statistics
    #[arg(long)]
    json: bool,
    /// Draw each plan, board by board
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print the ASP encoding, which goes with the facts from unblock-facts
    #[arg(long, exclusive = true)]
    encoding: bool,
}

fn main() -> ExitCode {
    safari_rush_cli::exit_status(Cli::parse().run())
}

impl Cli {
    fn run(self) -> anyhow::Result<ExitCode> {
        if self.encoding {
            io::stdout().write_all(safari_rush_asp::ENCODING.as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        let engine = Engine::choose(self.engine, self.clingo.as_deref())?;
        let mut problems = Problems::in_format(&self.files, Format::Unblock);
        let mut worst = Verdict::Solved;
        while let Some(problem) = problems.next() {
            let answer = match &problem.puzzle {
                Ok(puzzle) => Answer::Attempted(puzzle, engine.solve(puzzle, self.time_limit)),
                Err(fault) => Answer::Unreadable(fault),
            };
            if let Some(failure) = answer.failure() {
                error(format_args!("{}:{}: {failure}", problems.file(), problem.line));
            }
            worst = worst.max(answer.verdict());
            let line = if self.json { answer.json(&problem.id).to_string() } else { answer.line() };
            writeln!(io::stdout(), "{line}")?;
            if let (true, Answer::Attempted(puzzle, attempt)) = (self.show, &answer) {
                let storyboard = safari_rush_render::storyboard(puzzle, attempt.moves().unwrap_or_default());
                writeln!(anstream::stdout(), "\n{storyboard}")?;
            }
        }
        Ok(if problems.failed() { Verdict::Invalid } else { worst }.exit_code())
    }
}
