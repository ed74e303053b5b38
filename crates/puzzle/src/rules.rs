//! The rules: which moves are legal, and when a puzzle is solved.

use std::fmt;
use std::ops::Range;

use crate::{Board, Cell, Direction, Goal, Metric, Piece};

/// One piece going some cells in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The piece's index in [`Board::pieces`].
    pub piece: usize,
    /// Where it goes.
    pub direction: Direction,
    /// How many cells it goes.
    pub distance: u8,
}

impl Move {
    /// The move of `piece` by `distance` cells in `direction`.
    pub const fn new(piece: usize, direction: Direction, distance: u8) -> Self {
        Self { piece, direction, distance }
    }

    /// The move of `piece` from one cell to another, if they differ and share a row or a column.
    pub fn between(piece: usize, from: Cell, to: Cell) -> Option<Self> {
        let offset = (to.row.cmp(&from.row) as i8, to.col.cmp(&from.col) as i8);
        let direction = Direction::ALL.into_iter().find(|direction| direction.offset() == offset)?;
        Some(Self::new(piece, direction, from.row.abs_diff(to.row) + from.col.abs_diff(to.col)))
    }

    /// The move that undoes this one.
    pub const fn reversed(self) -> Self {
        Self::new(self.piece, self.direction.opposite(), self.distance)
    }
}

/// Why a move is against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle has no such piece.
    NoSuchPiece,
    /// The distance is 0.
    NoDistance,
    /// The piece does not move in that direction.
    Sideways,
    /// The piece would leave the board.
    OffBoard,
    /// The piece would enter this wall.
    HitsWall(Cell),
    /// The piece would run into the piece of this name.
    HitsPiece(String),
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPiece => write!(f, "there is no such piece"),
            Self::NoDistance => write!(f, "a move must go at least one cell"),
            Self::Sideways => write!(f, "the piece moves only along its length"),
            Self::OffBoard => write!(f, "the piece would leave the board"),
            Self::HitsWall(_) => write!(f, "a wall is in the way"),
            Self::HitsPiece(name) => write!(f, "piece {name} is in the way"),
        }
    }
}

impl std::error::Error for IllegalMove {}

/// Why a list of moves is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// A move is against the rules.
    Illegal {
        /// Its index in the list, from 0.
        index: usize,
        /// What is wrong with it.
        cause: IllegalMove,
    },
    /// Every move is legal, but the puzzle is not solved after the last.
    Unfinished,
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal { index, cause } => write!(f, "move {} is illegal: {cause}", index + 1),
            Self::Unfinished => write!(f, "the moves do not solve the puzzle"),
        }
    }
}

impl std::error::Error for ReplayError {}

/// Puts the pieces' top left cells at `corners`, for an engine that has reached them by legal moves.
///
/// It checks nothing, so the public library does not offer it.
pub fn rearrange(board: &mut Board, corners: impl IntoIterator<Item = Cell>) {
    board.layout.pieces.iter_mut().zip(corners).for_each(|(piece, at)| piece.at = at);
}

impl Board {
    /// Whether the goal is reached.
    pub fn is_solved(&self) -> bool {
        self.pieces()[self.goal().piece()].at == self.target()
    }

    /// Where the goal piece's top left cell must be. For a rover, that is just outside the gate.
    pub fn target(&self) -> Cell {
        match self.goal() {
            Goal::Exit { row, .. } => Cell::new(row, self.width()),
            Goal::Reach { at, .. } => at,
        }
    }

    /// Whether the right wall is open in `row`.
    pub fn is_gate_row(&self, row: u8) -> bool {
        matches!(self.goal(), Goal::Exit { row: top, .. } if row == top || row == top + 1)
    }

    /// Makes a move of any distance, or leaves the board as it was.
    pub fn play(&mut self, slide: Move) -> Result<(), IllegalMove> {
        let piece = self.pieces().get(slide.piece).ok_or(IllegalMove::NoSuchPiece)?;
        if !piece.shape.directions().contains(&slide.direction) {
            return Err(IllegalMove::Sideways);
        }
        if slide.distance == 0 {
            return Err(IllegalMove::NoDistance);
        }
        let at = piece.at;
        let (room, obstacle) = self.room(slide.piece, slide.direction);
        if slide.distance > room {
            return Err(match obstacle {
                Obstacle::Edge => IllegalMove::OffBoard,
                Obstacle::Wall(wall) => IllegalMove::HitsWall(wall),
                Obstacle::Piece(other) => IllegalMove::HitsPiece(self.pieces()[other].name.clone()),
            });
        }
        let (down, right) = slide.direction.offset();
        let moved = |start: u8, way: i8| start.wrapping_add_signed(way * slide.distance as i8);
        self.layout.pieces[slide.piece].at = Cell::new(moved(at.row, down), moved(at.col, right));
        Ok(())
    }

    /// Every legal move that counts as one in the puzzle's metric.
    pub fn legal_moves(&self) -> Vec<Move> {
        let longest = match self.metric() {
            Metric::Slides => u8::MAX,
            Metric::Steps => 1,
        };
        let mut moves = Vec::new();
        for (index, piece) in self.pieces().iter().enumerate() {
            for &direction in piece.shape.directions() {
                let distances = 1..=self.room(index, direction).0.min(longest);
                moves.extend(distances.map(|distance| Move::new(index, direction, distance)));
            }
        }
        moves
    }

    /// Plays `moves` on a copy of the board. If they solve it, returns their [length](Self::length_of).
    pub fn replay(&self, moves: &[Move]) -> Result<usize, ReplayError> {
        let mut board = self.clone();
        for (index, &slide) in moves.iter().enumerate() {
            board.play(slide).map_err(|cause| ReplayError::Illegal { index, cause })?;
        }
        if board.is_solved() { Ok(self.length_of(moves)) } else { Err(ReplayError::Unfinished) }
    }

    /// A move as its piece's name, its direction's letter and its distance: `xr5`.
    ///
    /// # Panics
    ///
    /// If the board has no such piece.
    pub fn write_move(&self, slide: Move) -> String {
        let name = &self.pieces()[slide.piece].name;
        let mut text = String::with_capacity(name.len() + 3);
        text.push_str(name);
        text.push(slide.direction.letter());
        // Every move of a batch comes this way, and formatting a number is several times slower.
        match char::from_digit(slide.distance.into(), 10) {
            Some(digit) => text.push(digit),
            None => text.push_str(&slide.distance.to_string()),
        }
        text
    }

    /// How many moves `moves` count as in the puzzle's metric.
    pub fn length_of(&self, moves: &[Move]) -> usize {
        match self.metric() {
            Metric::Slides => moves.len(),
            Metric::Steps => moves.iter().map(|slide| usize::from(slide.distance)).sum(),
        }
    }

    /// How many cells a piece can go in `direction`, and what stops it there.
    fn room(&self, piece: usize, direction: Direction) -> (u8, Obstacle) {
        let is_flat = matches!(direction, Direction::Left | Direction::Right);
        let is_forward = matches!(direction, Direction::Right | Direction::Down);
        // The cells of a rectangle along the move, and across it.
        let spans = |at: Cell, height: u8, width: u8| {
            let (rows, cols) = (at.row..at.row + height, at.col..at.col + width);
            if is_flat { (cols, rows) } else { (rows, cols) }
        };
        let spans_of = |piece: &Piece| spans(piece.at, piece.shape.height(), piece.shape.width());
        let (mover, (along, across)) = (&self.pieces()[piece], spans_of(&self.pieces()[piece]));

        let is_at_gate = piece == self.goal().piece() && self.goal().exit_row() == Some(mover.at.row);
        let to_edge = match direction {
            Direction::Right if is_at_gate => self.width() - along.start,
            Direction::Right => self.width() - along.end,
            Direction::Left => along.start,
            // The gateposts hold a rover that is partly outside.
            _ if across.end > self.width() => 0,
            Direction::Up => along.start,
            Direction::Down => self.height() - along.end,
        };
        let mut nearest = (to_edge, 0, Obstacle::Edge);
        let mut meet = |(theirs, lanes): (Range<u8>, Range<u8>), obstacle| {
            // A gap is negative, and so wraps to a large number, unless the obstacle lies ahead.
            let gap = if is_forward {
                theirs.start.wrapping_sub(along.end)
            } else {
                along.start.wrapping_sub(theirs.end)
            };
            if (lanes.start < across.end) & (across.start < lanes.end)
                && (gap, lanes.start) < (nearest.0, nearest.1)
            {
                nearest = (gap, lanes.start, obstacle);
            }
        };
        self.walls().iter().for_each(|&wall| meet(spans(wall, 1, 1), Obstacle::Wall(wall)));
        self.pieces()
            .iter()
            .enumerate()
            .for_each(|(index, other)| meet(spans_of(other), Obstacle::Piece(index)));
        (nearest.0, nearest.2)
    }
}

#[derive(Clone, Copy)]
enum Obstacle {
    Edge,
    Wall(Cell),
    Piece(usize),
}
