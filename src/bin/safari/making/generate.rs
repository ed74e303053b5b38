//! `safari generate`: a graded pack of puzzles.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use safari_rush_cli::{error, note, parse_seconds, write_file};
use safari_rush_explore::{Order, Pack, generate};
use safari_rush_formats::Format;
use serde_json::json;

use super::boards::{BoardArgs, counted, wrong_call};
use super::work::{WorkArgs, print, progress};

/// The most bytes that a cell of a board takes while its puzzle waits for the rest of the pack.
const BYTES_PER_CELL: usize = 50;

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The optimal lengths wanted: A..B with both ends, A.. for at least A, or N for exactly N
    #[arg(long, value_name = "A..B", value_parser = parse_moves)]
    moves: RangeInclusive<u32>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value = "10")]
    count: NonZero<usize>,
    /// The same seed gives the same pack
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write the pack to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    work: WorkArgs,
    /// Keep trying for this long [default: until there is no more progress]
    #[arg(short, long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Limits")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    boards: BoardArgs,
}

impl GenerateArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (game, format) = self.boards.game();
        let count = self.count.get();
        let (height, width) = self.boards.size.unwrap_or((7, 7));
        let pack_bytes = count.saturating_mul(BYTES_PER_CELL * usize::from(height) * usize::from(width));
        if pack_bytes > self.work.memory() / 2 {
            wrong_call(format!("a pack of {count} does not fit in the memory limit; raise it with --memory"));
        }
        let mut order = Order::new(game, self.moves.clone(), count, self.seed);
        order.deadline = self.time_limit.map(|limit| Instant::now() + limit);
        let progress = progress("puzzles", Some(count as u64));
        let pack = generate(&order, self.work.resources(pack_bytes), || progress.inc(1));
        progress.finish_and_clear();

        let text = self.text(&pack, format)?;
        match &self.output {
            Some(path) if !pack.puzzles.is_empty() => write_file(path, text)?,
            _ => print(&progress, &text)?,
        }
        if pack.puzzles.len() == count {
            return Ok(ExitCode::SUCCESS);
        }
        error(format_args!(
            "found only {} of {count} distinct puzzles in that range, and the longest seen takes {}; \
             widen --moves, or give it longer with -t",
            pack.puzzles.len(),
            counted(pack.longest_seen, format.metric())
        ));
        Ok(ExitCode::FAILURE)
    }

    fn text(&self, pack: &Pack, format: Format) -> anyhow::Result<String> {
        let (mut texts, mut reading_advice) = (Vec::new(), BTreeSet::new());
        for (rated, number) in pack.puzzles.iter().zip(1..) {
            let id = format!("{}{number}", if format == Format::Safari { grade(rated.length) } else { "" });
            let written = format.write(&id, &rated.puzzle)?;
            // New pieces have no names to lose, so only the flags that a reader will need are worth a note.
            reading_advice.extend(written.caveats.into_iter().filter(|caveat| caveat.contains(" --")));
            texts.push(if self.work.json {
                format!("{}\n", json!({ "id": id, "length": rated.length, "board": written.text }))
            } else {
                written.text
            });
        }
        reading_advice.iter().for_each(note);
        Ok(texts.join(if self.work.json { "" } else { format.separator() }))
    }
}

/// The initial of Junior, Beginner, Intermediate, Advanced or Expert.
fn grade(length: u32) -> &'static str {
    match length {
        ..=10 => "J",
        11..=17 => "B",
        18..=22 => "I",
        23..=29 => "A",
        _ => "E",
    }
}

fn parse_moves(text: &str) -> Result<RangeInclusive<u32>, String> {
    let ends = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    let end = |number: &str, open| if number.is_empty() { Some(open) } else { number.parse().ok() };
    match (end(ends.0, 1), end(ends.1, u32::MAX)) {
        (Some(0), _) => Err("a puzzle takes at least 1 move".into()),
        (Some(least), Some(most)) if least > most => {
            Err(format!("the range is empty; write {most}..{least}"))
        }
        (Some(least), Some(most)) if !text.is_empty() && !text.starts_with('-') => Ok(least..=most),
        _ => Err("expected a range of whole numbers, such as 11..17, 30.. or 25".into()),
    }
}
