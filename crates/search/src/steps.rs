//! Every step that a centre piece can take, spelled out once for a puzzle as events for the leaves.
//!
//! A slide is a run of steps, and the leaves hear of it step by step. That lets them move in
//! mid-slide, which gains them nothing: what is ahead of the piece could as well move before the
//! slide, and what is behind it after.

use safari_rush_puzzle::{Cell, Direction};

use crate::automata::{Automata, Kind};
use crate::board::Board;
use crate::centre::Field;
use crate::leaf::{Event, EventCode};
use crate::space::Scope;

/// An event for one leaf.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Notice {
    pub leaf: u8,
    pub kind: Kind,
    pub event: EventCode,
}

/// The index of a step in [`Steps::all`].
pub(crate) type StepId = u32;
pub(crate) const NO_STEP: StepId = StepId::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    /// Whether the step stays within the board and the piece's lane.
    pub exists: bool,
    /// Two different columns.
    pub columns: [Notice; 2],
    /// Rows listen only in an abstraction, and only to squares.
    pub rows: [Option<Notice>; 2],
    /// The bits that flip, and in which word of the centre.
    pub flips: u64,
    pub word: u8,
    /// The next step of the same slide.
    pub onward: StepId,
}

/// A square or a row. Its steps from `position` are the `ways` from `first + position * ways` on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub field: Field,
    pub ways: StepId,
    first: StepId,
}

impl Mover {
    #[inline]
    pub fn step(self, position: u16, way: StepId) -> StepId {
        self.first + StepId::from(position) * self.ways + way
    }
}

#[derive(Debug)]
pub(crate) struct Steps {
    pub all: Vec<Step>,
    /// The squares, whose ways are the [`Direction`]s, then the rows.
    pub movers: Vec<Mover>,
    /// The ways of all movers together.
    pub ways: usize,
}

impl Steps {
    pub fn new(board: &Board, scope: Scope, rows: &[usize], automata: &Automata) -> Self {
        let mut steps = Self { all: Vec::with_capacity(128), movers: Vec::with_capacity(8), ways: 0 };
        let notice = |leaf: u8, event: Event, cell: u8| {
            let size = if leaf < board.width { board.height } else { board.width };
            Notice { leaf, kind: board.lanes[usize::from(leaf)].kind, event: event.at(cell, size) }
        };
        for square in &board.squares[..scope.squares] {
            steps.add(*square, board.positions(), 4, board.reach, |position, way| {
                let from = board.corner(position);
                let is_on_board = |to: &Cell| to.row + 1 < board.height && to.col + 1 < board.width;
                let to = from.neighbour(Direction::ALL[way]).filter(is_on_board)?;
                let columns = square_events((from.col, from.row), (to.col, to.row))
                    .map(|(column, event, cell)| notice(column, event, cell));
                let rows = square_events((from.row, from.col), (to.row, to.col)).map(|(row, event, cell)| {
                    let lane = usize::from(board.width + row);
                    let listens = !scope.has_row(lane) && automata.lane(board.lanes[lane].kind).ways() > 0;
                    listens.then(|| notice(board.width + row, event, cell))
                });
                Some((board.position(to), columns, rows))
            });
        }
        for &row in rows {
            let (lane, cell) = (automata.lane(board.lanes[row].kind), row as u8 - board.width);
            steps.add(
                board.lanes[row].field,
                lane.len() as u16,
                lane.ways(),
                board.reach,
                |arrangement, way| {
                    let step = lane.step(arrangement, way)?;
                    Some((
                        step.to,
                        [notice(step.enters, Event::Enter, cell), notice(step.leaves, Event::Leave, cell)],
                        [None; 2],
                    ))
                },
            );
        }
        steps
    }

    /// Adds a mover. `describe` gives, for a position and a way, the next position and the notices.
    fn add(
        &mut self,
        field: Field,
        positions: u16,
        ways: usize,
        reach: u8,
        describe: impl Fn(u16, usize) -> Option<(u16, [Notice; 2], [Option<Notice>; 2])>,
    ) {
        let mover = Mover { field, ways: ways as StepId, first: self.all.len() as StepId };
        for from in 0..positions {
            self.all.extend((0..ways).map(|way| {
                let Some((to, columns, rows)) = describe(from, way) else { return Step::default() };
                let (word, flips) = field.bits(from ^ to);
                Step { exists: true, columns, rows, flips, word, onward: mover.step(to, way as StepId) }
            }));
        }
        for index in mover.first as usize..self.all.len() {
            if reach == 1 || !self.all[self.all[index].onward as usize].exists {
                self.all[index].onward = NO_STEP;
            }
        }
        self.movers.push(mover);
        self.ways += ways;
    }
}

/// What two of a set of parallel lanes see of a square's step. The square is given as its first lane and first cell.
fn square_events((lane, cell): (u8, u8), (to_lane, to_cell): (u8, u8)) -> [(u8, Event, u8); 2] {
    if to_lane > lane {
        [(lane + 2, Event::EnterTwo, cell), (lane, Event::LeaveTwo, cell)]
    } else if to_lane < lane {
        [(to_lane, Event::EnterTwo, cell), (lane + 1, Event::LeaveTwo, cell)]
    } else {
        let shift = if to_cell > cell { Event::ShiftForth } else { Event::ShiftBack };
        [lane, lane + 1].map(|lane| (lane, shift, cell.min(to_cell)))
    }
}
