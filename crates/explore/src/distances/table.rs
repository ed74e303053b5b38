//! Looks up the distances and the best moves of single boards.

use std::fmt;
use std::ops::ControlFlow;

use safari_rush_puzzle::{Board, Cell, Move};

use super::Distances;
use crate::cluster::Cluster;
use crate::error::Error;
use crate::poll::{Poll, throttled};
use crate::retrograde::Table;

/// The distance of every board that a puzzle leads to, for looking up in any order.
pub struct DistanceTable {
    pub(super) stream: Distances,
    cluster: Cluster,
    pub(super) table: Table,
}

impl DistanceTable {
    /// Analyses `board` as [`distances`](super::distances) does. The table adds about a byte for each board.
    pub fn new(board: &Board, memory: usize, poll: impl FnMut() -> ControlFlow<()>) -> Result<Self, Error> {
        Self::polled(board, memory, &mut throttled(poll))
    }

    pub(super) fn polled(board: &Board, memory: usize, poll: Poll) -> Result<Self, Error> {
        let (mut stream, mut table) = (Distances::new(board, memory, poll)?, Table::default());
        let mut layer = stream.distance;
        while layer.is_some() {
            poll()?;
            stream.analysis.tabulate_layer(&mut table, memory)?;
            layer = stream.analysis.next_layer();
        }
        stream.rewind();
        Ok(Self { stream, cluster: Cluster::of(board).0, table })
    }

    /// The stream of all its boards. Reading it changes nothing in the table.
    pub fn boards(&mut self) -> &mut Distances {
        &mut self.stream
    }

    /// The most memory that it holds.
    pub fn bytes(&self) -> usize {
        self.stream.analysis.bytes_with(&self.table)
    }

    /// The length of the shortest solution of a board that was played from the puzzle.
    ///
    /// It is `None` if the puzzle has no solution, or if no moves lead to this board.
    pub fn distance(&self, board: &Board) -> Option<u32> {
        self.distance_at(&self.positions(board)?)
    }

    /// The same for the top left cell of each of the puzzle's [pieces](Board::pieces).
    pub fn distance_at(&self, positions: &[Cell]) -> Option<u32> {
        if positions.len() != self.stream.indices.len() {
            return None;
        }
        let cells: Vec<Cell> = self.stream.indices.iter().map(|&index| positions[index]).collect();
        // A rover in the gate or beyond came from the last place before it, and one move takes it out.
        let (piece, last) = (self.cluster.goal.piece(), self.cluster.target());
        let is_leaving =
            self.cluster.goal.exit_row() == Some(cells[piece].row) && cells[piece].col > last.col;
        if is_leaving {
            return self.stream.distance.and(Some(u32::from(cells[piece].col < self.cluster.width)));
        }
        self.cluster.keeps_lanes(&cells).then(|| self.stream.analysis.look_up(&self.table, &cells))?
    }

    /// Every move that starts a shortest solution of `board`, in the order of [`Board::legal_moves`].
    pub fn best_moves(&self, board: &Board) -> Vec<Move> {
        let Some(mut positions) = self.positions(board) else { return Vec::new() };
        let Some(nearer) = self.distance_at(&positions).and_then(|distance| distance.checked_sub(1)) else {
            return Vec::new();
        };
        let mut moves = board.legal_moves();
        moves.retain(|&Move { piece, direction, distance, .. }| {
            let from = positions[piece];
            positions[piece] =
                (0..distance).fold(from, |at, _| at.neighbour(direction).expect("a legal move"));
            let is_best = self.distance_at(&positions) == Some(nearer);
            positions[piece] = from;
            is_best
        });
        moves
    }

    /// Where the pieces of `board` stand, unless it differs from the puzzle in more than that.
    fn positions(&self, board: &Board) -> Option<Vec<Cell>> {
        fn rules(board: &Board) -> impl PartialEq {
            (board.height(), board.width(), board.walls(), board.goal(), board.metric())
        }
        let puzzle = &self.stream.board;
        let has_same_shapes = board
            .pieces()
            .iter()
            .map(|piece| piece.shape)
            .eq(puzzle.pieces().iter().map(|piece| piece.shape));
        (has_same_shapes && rules(board) == rules(puzzle))
            .then(|| board.pieces().iter().map(|piece| piece.at).collect())
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable").field("reachable", &self.stream.reachable()).finish_non_exhaustive()
    }
}
