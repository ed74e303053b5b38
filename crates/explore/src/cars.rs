//! A classic board of up to 7x7 in four words, for what is done with a hundred million single boards.

use safari_rush_puzzle::{Cell, Shape};

use crate::cluster::Cluster;
use crate::retrograde::ones;

/// A set of cells, with a byte for each row. The eighth row and column are always off the board.
pub type CellSet = u64;

const SHAPES: [Shape; 4] = [Shape::Flat(2), Shape::Flat(3), Shape::Upright(2), Shape::Upright(3)];
/// From a cell to the next in its lane, for flat and for upright cars.
const STRIDES: [u32; 2] = [1, 8];

pub const FIRST_COLUMN: CellSet = 0x0101_0101_0101_0101;

fn cell_set(cell: Cell) -> CellSet {
    1 << (8 * cell.row + cell.col)
}

/// The cells of a board that are no walls.
pub fn floor(cluster: &Cluster) -> CellSet {
    let cells = (0..cluster.height).flat_map(|row| (0..cluster.width).map(move |col| Cell::new(row, col)));
    cells.filter(|cell| !cluster.walls.contains(cell)).map(cell_set).sum()
}

/// For each of the [`SHAPES`], the top left cells of its cars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cars([CellSet; 4]);

impl Cars {
    #[inline]
    pub fn insert(&mut self, shape: Shape, at: Cell) {
        let index = 2 * usize::from(shape.width() == 1) + usize::from(shape.height() * shape.width() == 3);
        self.0[index] |= cell_set(at);
    }

    /// The flat cars row by row, and then the upright ones column by column, as a cluster has them.
    pub fn to_vec(self) -> Vec<(Shape, Cell)> {
        let of_shape =
            |(shape, corners)| ones(corners).map(move |bit| (shape, Cell::new(bit as u8 / 8, bit as u8 % 8)));
        let mut cars: Vec<_> = SHAPES.into_iter().zip(self.0).flat_map(of_shape).collect();
        cars.sort_unstable_by_key(
            |&(shape, at)| if shape.width() == 1 { (1, at.col, at.row) } else { (0, at.row, at.col) },
        );
        cars
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The cars that stand in the same places in both.
    pub fn shared_with(self, other: Self) -> Self {
        Self(std::array::from_fn(|shape| self.0[shape] & other.0[shape]))
    }

    /// Without the flat cars in these `cells`.
    pub fn without_flat_in(self, cells: CellSet) -> Self {
        let [short, long, upright @ ..] = self.0;
        Self([short & !cells, long & !cells, upright[0], upright[1]])
    }

    /// The cells that the flat cars cover, and those that the upright ones do.
    ///
    /// Of the equally long boards of a component, the one for which this is least stands for all.
    #[inline]
    pub fn covered(self) -> [CellSet; 2] {
        [0, 1].map(|axis| {
            let (short, long, stride) = (self.0[2 * axis], self.0[2 * axis + 1], STRIDES[axis]);
            (short | long) | (short | long) << stride | long << (2 * stride)
        })
    }

    /// Takes each flat car a step if it can, and then each upright one, within the [`floor`].
    ///
    /// Cars go down or right in the lanes that `onward` covers, for each of the two axes, and else up or left.
    #[inline]
    pub fn push(&mut self, floor: CellSet, onward: [CellSet; 2]) {
        for (axis, stride) in STRIDES.into_iter().enumerate() {
            let [flat, upright] = self.covered();
            let empty = floor & !flat & !upright;
            for (corners, length) in self.0[2 * axis..].iter_mut().zip([2, 3]) {
                let forth = *corners & onward[axis] & empty >> (length * stride);
                let back = *corners & !onward[axis] & empty << stride;
                *corners = *corners & !forth & !back | forth << stride | back >> stride;
            }
        }
    }
}
