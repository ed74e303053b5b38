//! Lists every centre of a cluster that has room for the leaves, by backtracking.
//!
//! The order is lexicographic, with the squares last. They have the most places to try, and on a
//! crowded board the other pieces leave them few.

use std::ops::ControlFlow;

use safari_rush_puzzle::lane::span;
use safari_rush_puzzle::{Cell, Shape};

use super::bits::ones;
use super::factoring::{Place, cell, place};
use super::graph::Graph;
use super::leaves::{Occupancy, gap};
use crate::cluster::Member;

/// Calls `visit` with each centre and the room in its columns, until that breaks off.
pub fn for_each_centre<B>(
    graph: &mut Graph,
    visit: impl FnMut(&mut Graph, &[Place], &Occupancy) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let factoring = &graph.factoring;
    let squares = factoring.centre.iter().take_while(|member| member.shape == Shape::Square).count();
    let columns = Occupancy::new(&mut graph.leaf_states, &factoring.walls);
    let centre = vec![0; factoring.centre.len()];
    let order = (squares..centre.len()).chain(0..squares).collect();
    Backtracking { graph, visit, order, squares, centre, columns }.place_from(0)
}

struct Backtracking<'a, Visit> {
    graph: &'a mut Graph,
    visit: Visit,
    /// The pieces, in the order in which they are placed.
    order: Vec<usize>,
    squares: usize,
    centre: Vec<Place>,
    /// What the walls and the pieces placed so far leave of each column.
    columns: Occupancy,
}

impl<B, Visit: FnMut(&mut Graph, &[Place], &Occupancy) -> ControlFlow<B>> Backtracking<'_, Visit> {
    /// Whether there are as many free places for a square as there are squares.
    fn has_room_for_squares(&self) -> bool {
        let columns = &self.columns.room[..self.graph.factoring.width.into()];
        let places = columns.windows(2).map(|pair| ((pair[0] & pair[1]) >> gap(0, true)).count_ones());
        places.sum::<u32>() as usize >= self.squares
    }

    fn place_from(&mut self, depth: usize) -> ControlFlow<B> {
        let Some(&piece) = self.order.get(depth) else {
            return (self.visit)(self.graph, &self.centre, &self.columns);
        };
        let Member { shape, lane } = self.graph.factoring.centre[piece];
        if shape != Shape::Square && self.squares > 0 && !self.has_room_for_squares() {
            return ControlFlow::Continue(());
        }
        let lowest = cell(if self.graph.factoring.follows_last(piece) { self.centre[piece - 1] } else { 0 });
        let length = shape.width().max(shape.height());
        let starts = |room: u16| (1..length).fold(room, |starts, offset| starts & room >> offset);
        match shape {
            Shape::Flat(_) => {
                let columns = self.columns.room[..self.graph.factoring.width.into()].iter().rev();
                let room = columns.fold(0, |room, col| room << 1 | (col >> lane & 1) as u16);
                for col in ones((starts(room) & u16::MAX << lowest.col).into()) {
                    self.place(depth, shape, Cell::new(lane, col as u8))?;
                }
            }
            Shape::Upright(_) => {
                let room = self.columns.room[usize::from(lane)] as u16;
                for row in ones((starts(room) & u16::MAX << lowest.row).into()) {
                    self.place(depth, shape, Cell::new(row as u8, lane))?;
                }
            }
            _ => {
                for col in lowest.col..self.graph.factoring.width - 1 {
                    let [left, right] = [col, col + 1]
                        .map(|col| (self.columns.room[usize::from(col)] >> gap(0, true)) as u16);
                    let first_row = if col == lowest.col { lowest.row } else { 0 };
                    for row in ones((left & right & u16::MAX << first_row).into()) {
                        self.place(depth, shape, Cell::new(row as u8, col))?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn place(&mut self, depth: usize, shape: Shape, at: Cell) -> ControlFlow<B> {
        self.centre[self.order[depth]] = place(at);
        self.toggle(shape, at);
        if depth + 1 == self.centre.len() {
            (self.visit)(self.graph, &self.centre, &self.columns)?
        } else {
            self.place_from(depth + 1)?
        }
        self.toggle(shape, at);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn toggle(&mut self, shape: Shape, at: Cell) {
        for col in at.col..at.col + shape.width() {
            self.columns.toggle(&mut self.graph.leaf_states, col.into(), span(at.row, shape.height()));
        }
    }
}
