//! Puzzles as text: what a player pastes, and what the editor hands back.

use safari_rush_formats::{Format, Item, ReadOptions, Reader};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Pack;
use crate::api::Game;
use crate::refusal::Refusal;

/// More messages than this would not be read.
const MAX_MESSAGES: usize = 20;

/// Text in any format, with what the command line would take as `--goal` and `--size`.
#[derive(Deserialize)]
pub(crate) struct Paste {
    text: String,
    goal: Option<String>,
    size: Option<String>,
}

/// The puzzles in the text, its faults, and what was skipped or guessed.
pub(crate) fn read(paste: &Paste) -> Result<Value, Refusal> {
    let mut options = ReadOptions::default();
    options.goal = paste.goal.as_deref().map(str::parse).transpose().map_err(Refusal::illegal)?;
    options.size = paste.size.as_deref().map(str::parse).transpose().map_err(Refusal::illegal)?;
    let (mut pack, mut faults, mut notes) = (Pack::new("Pasted puzzles"), Vec::new(), Vec::new());
    for item in Reader::of_text(&paste.text, options) {
        match item {
            Item::Problem(problem) => match problem.puzzle {
                Ok(puzzle) if pack.add(&problem.id, &puzzle) => {}
                Ok(_) => {
                    notes.insert(0, format!("only the first {} puzzles are offered", Pack::CAPACITY));
                    break;
                }
                Err(fault) if faults.len() < MAX_MESSAGES => faults.push(
                    json!({ "line": fault.line, "column": fault.column, "cause": fault.cause, "text": fault.text }),
                ),
                Err(_) => {}
            },
            Item::Notice(notice) => notes.extend((notes.len() < MAX_MESSAGES).then(|| notice.to_string())),
            Item::Unreadable(cause) => return Err(Refusal::illegal(cause)),
        }
    }
    Ok(json!({ "pack": pack, "faults": faults, "notes": notes }))
}

/// The board in the format that changes the least about it.
pub(crate) fn write(game: &Game) -> Result<Value, Refusal> {
    let puzzle = game.board.to_puzzle()?;
    let id = game.board.name.split_whitespace().collect::<Vec<_>>().join("-");
    let formats = [Format::Safari, Format::Grid, Format::Unblock, Format::Amsterdam];
    let texts = formats.into_iter().filter_map(|format| format.write(&id, &puzzle).ok());
    let best = texts.min_by_key(|written| written.caveats.len());
    let written =
        best.ok_or_else(|| Refusal::illegal("no text format can express this board; share its link"))?;
    Ok(json!({ "text": written.text, "notes": written.caveats }))
}
