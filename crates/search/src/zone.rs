//! Sets of the board's cells as one machine word.

use safari_rush_puzzle::Cell;

use crate::lane::Cells;

/// A byte for each row. A board over 8x8 wraps around, so a zone may seem to hold more cells than it does.
pub(crate) type Zone = u64;

#[inline]
pub(crate) fn of_cell(cell: Cell) -> Zone {
    1 << (cell.row % 8 * 8 + cell.col % 8)
}

#[inline]
pub(crate) fn in_row(row: u8, cells: Cells) -> Zone {
    Zone::from(wrapped(cells)) << (row % 8 * 8)
}

#[inline]
pub(crate) fn in_column(column: u8, cells: Cells) -> Zone {
    const UPRIGHT: [Zone; 256] = {
        let (mut zones, mut cells) = ([0; 256], 1);
        while cells < 256 {
            zones[cells] = zones[cells / 2] << 8 | cells as Zone & 1;
            cells += 1;
        }
        zones
    };
    UPRIGHT[usize::from(wrapped(cells))] << (column % 8)
}

#[inline]
fn wrapped(cells: Cells) -> u8 {
    (cells | cells >> 8) as u8
}

/// The cells up to the first of `zone`, in reading order.
#[inline]
pub(crate) fn up_to_first(zone: Zone) -> Zone {
    zone ^ zone.wrapping_sub(1)
}
