//! The ways in which centre pieces move, and the cells that each enters from each place.

use safari_rush_puzzle::{Cell, Direction, Shape};

use super::factoring::{Factoring, Place, place};

/// A way for a centre piece to move. They come in pairs: up or left at an even index, then the opposite.
pub struct CentreMove {
    pub piece: u8,
    /// What it adds to the piece's place.
    pub by: i8,
    /// For each place of the piece.
    entries: [Entry; 256],
}

/// The cells that a piece enters: one, two side by side, or one above another.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// The left and the right column, which may be the same.
    pub columns: [u8; 2],
    /// The index into a column's [`clear`](super::leaves::LeafState::clear).
    pub gap: u8,
    /// False at the edge of the board.
    pub is_inside: bool,
}

impl CentreMove {
    pub fn all(factoring: &Factoring) -> Vec<Self> {
        // A square's moves along the leaves come first. The order decides which of equal boards a seed gives.
        let moves = (0..).zip(&factoring.centre).flat_map(|(piece, member)| {
            member
                .shape
                .directions()
                .rchunks(2)
                .flatten()
                .map(move |&direction| Self::new(factoring, piece, member.shape, direction))
        });
        moves.collect()
    }

    fn new(factoring: &Factoring, piece: u8, shape: Shape, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        let ahead = |start: u8, offset: i8, length: u8, side: u8| {
            start
                .checked_add_signed(if offset > 0 { length as i8 } else { offset })
                .filter(|&line| line < side)
        };
        let is_tall = shape == Shape::Square && right != 0;
        let is_wide = shape == Shape::Square && down != 0;
        let mut entries = [Entry::default(); 256];
        for at in
            (0..factoring.width).flat_map(|col| (0..factoring.height).map(move |row| Cell::new(row, col)))
        {
            let col = ahead(at.col, right, shape.width(), factoring.width);
            if let Some((col, row)) = col.zip(ahead(at.row, down, shape.height(), factoring.height)) {
                let (columns, gap) = ([col, col + u8::from(is_wide)], super::leaves::gap(row, is_tall));
                entries[usize::from(place(at))] = Entry { columns, gap, is_inside: true };
            }
        }
        Self { piece, by: 16 * right + down, entries }
    }

    #[inline(always)]
    pub fn entry(&self, centre: &[Place]) -> Entry {
        self.entries[usize::from(centre[usize::from(self.piece)])]
    }
}
