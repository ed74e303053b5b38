//! What the leaves hear when a square takes a step.

use safari_rush_puzzle::{Cell, Direction};

use crate::automata::Kind;
use crate::board::Board;
use crate::leaf::Event;

/// An event for one leaf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notice {
    pub leaf: u8,
    pub kind: Kind,
    pub event: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SquareStep {
    pub to: u16,
    pub columns: [Notice; 2],
    /// Rows are leaves only in an abstraction.
    pub rows: [Option<Notice>; 2],
}

/// For each position, the step in each direction that stays on the board.
pub(crate) fn square_steps(board: &Board, priced: &[(usize, Kind)]) -> Vec<[Option<SquareStep>; 4]> {
    let step = |from: Cell, direction: Direction| {
        let to =
            from.neighbour(direction).filter(|to| to.row + 1 < board.height && to.col + 1 < board.width)?;
        let notices = |first_lane: u8, size: u8, from: (u8, u8), to: (u8, u8)| {
            events(from, to).map(|(lane, event, cell)| {
                let leaf = first_lane + lane;
                Notice { leaf, kind: board.lanes[usize::from(leaf)].kind, event: event.at(cell, size) }
            })
        };
        let columns = notices(0, board.height, (from.col, from.row), (to.col, to.row));
        let rows = notices(board.width, board.width, (from.row, from.col), (to.row, to.col));
        let rows = rows.map(|notice| priced.contains(&(notice.leaf.into(), notice.kind)).then_some(notice));
        Some(SquareStep { to: board.position(to), columns, rows })
    };
    (0..board.positions())
        .map(|from| Direction::ALL.map(|direction| step(board.corner(from), direction)))
        .collect()
}

/// What two of a set of parallel lanes see of a step. A square is given as its first lane and first cell.
fn events((lane, cell): (u8, u8), (to_lane, to_cell): (u8, u8)) -> [(u8, Event, u8); 2] {
    if to_lane > lane {
        [(lane + 2, Event::EnterTwo, cell), (lane, Event::LeaveTwo, cell)]
    } else if to_lane < lane {
        [(to_lane, Event::EnterTwo, cell), (lane + 1, Event::LeaveTwo, cell)]
    } else {
        let shift = if to_cell > cell { Event::ShiftForth } else { Event::ShiftBack };
        [lane, lane + 1].map(|lane| (lane, shift, cell.min(to_cell)))
    }
}
