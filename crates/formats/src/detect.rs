//! Tells the formats apart by the first puzzle.

use std::io::Read;

use safari_rush_puzzle::text::{Dialect, Patience, Sketches, Source, ends_in_goal, starts_board};
use safari_rush_puzzle::{Cell, MAX_SIDE, Shape, pieces_in_drawing};

use crate::{Format, amsterdam, fogleman};

/// The lines that are held while it is open whether they are titles or the dense top rows of a board.
const MOST_HELD_LINES: usize = MAX_SIDE as usize + 1;
/// A word of this many cells is a 4x4 board, or a row of the widest grid.
const AMBIGUOUS_CELLS: usize = MAX_SIDE as usize;

/// The format of the first puzzle, if there is one.
pub(crate) fn format_of<R: Read>(sketches: &mut Sketches<R>) -> Option<Format> {
    one_line_format(sketches.source()).or_else(|| {
        Some(match sketches.detect()? {
            Dialect::Safari => Format::Safari,
            Dialect::Unblock => Format::Unblock,
            Dialect::Grid => Format::Grid,
        })
    })
}

/// The format, if the first line that is no title belongs to one that does not draw rows.
fn one_line_format<R: Read>(source: &mut Source<R>) -> Option<Format> {
    let mut index = 0;
    loop {
        let line = source.peek(index, Patience::ENDLESS)?;
        if amsterdam::is_header(line) {
            return Some(Format::Amsterdam);
        }
        if let Some(word) = fogleman::lone_board(line).filter(|_| !ends_in_goal(line)) {
            let is_ambiguous = word.len() == AMBIGUOUS_CELLS;
            let is_drawn =
                if is_ambiguous { is_wide_grid(source, index) } else { has_goal_at(source, index + 1) };
            return (!is_drawn).then_some(Format::Fogleman);
        }
        if starts_board(line) || ends_in_goal(line) {
            return None;
        }
        if index < MOST_HELD_LINES {
            index += 1;
        } else if let Some(title) = source.take().filter(|line| !line.is_comment()) {
            source.skip(title);
        }
    }
}

fn has_goal_at<R: Read>(source: &mut Source<R>, index: usize) -> bool {
    source.peek(index, Patience::NONE).is_some_and(ends_in_goal)
}

/// Whether the 16-cell words from line `start` on are the rows of one board, and not 4x4 boards.
fn is_wide_grid<R: Read>(source: &mut Source<R>, start: usize) -> bool {
    let mut letters = Vec::new();
    let (mut rows, mut first_line, mut spacing) = (0, 0, None);
    while rows <= MAX_SIDE {
        let patience = Patience::for_gap(spacing.unwrap_or(0));
        let Some(line) = source.peek(start + usize::from(rows), patience) else { break };
        let Some(word) = fogleman::lone_board(line).filter(|word| word.len() == AMBIGUOUS_CELLS) else {
            break;
        };
        if rows == 0 {
            first_line = line.number;
        } else if *spacing.get_or_insert(line.gap) != line.gap {
            break;
        }
        let cells = (0..).zip(word.chars()).map(|(col, letter)| (Cell::new(rows, col), letter));
        letters.extend(cells.filter(|(_, letter)| letter.is_ascii_alphabetic()));
        rows += 1;
    }
    if has_goal_at(source, start + usize::from(rows)) {
        return true;
    }
    let pieces = pieces_in_drawing(letters);
    let is_grid =
        rows > 1 && pieces.is_ok_and(|pieces| pieces.iter().all(|piece| piece.shape != Shape::Square));
    let (chosen, other) = if is_grid { ("a row of a grid", "fogleman") } else { ("a 4x4 board", "grid") };
    source.note(first_line, format!("read 16 cells as {chosen}; --format {other} reads them the other way"));
    is_grid
}
