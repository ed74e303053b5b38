//! Seeded random puzzles, solvable or not.

use rand::{RngExt, SeedableRng};
use safari_rush_puzzle::{Board, Cell, Goal, Layout, Piece, Shape};

/// The generator that the tests draw from.
pub type Rng = rand::rngs::ChaCha8Rng;

/// A generator that gives the same puzzles on every machine.
pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A Safari board with the rover `x` and up to `others` more pieces.
pub fn random_safari(rng: &mut Rng, others: usize) -> Board {
    let rover = Piece::new("x", Shape::Square, random_place(rng, Shape::Square, 7, 7));
    fill(rng, Layout::safari(vec![rover], 0), others, 0, 0.12)
}

/// A board of any size with a rover `x`, a gate in any rows, and up to `others` pieces and `walls` walls.
pub fn random_squares(rng: &mut Rng, height: u8, width: u8, others: usize, walls: usize) -> Board {
    let rover = Piece::new("x", Shape::Square, random_place(rng, Shape::Square, height, width));
    let goal = Goal::Exit { piece: 0, row: rng.random_range(0..height - 1) };
    fill(rng, Layout::new(height, width, vec![rover], goal), others, walls, 0.15)
}

/// A board without squares, whose flat or upright piece `x` must reach any place in its lane.
pub fn random_lanes(rng: &mut Rng, height: u8, width: u8, others: usize, walls: usize) -> Board {
    let shape = if rng.random_bool(0.5) { Shape::Flat(2) } else { Shape::Upright(2) };
    let [start, other] = [(); 2].map(|()| random_place(rng, shape, height, width));
    let at = match shape {
        Shape::Flat(_) => Cell::new(start.row, other.col),
        _ => Cell::new(other.row, start.col),
    };
    let layout =
        Layout::new(height, width, vec![Piece::new("x", shape, start)], Goal::Reach { piece: 0, at });
    fill(rng, layout, others, walls, 0.0)
}

fn random_place(rng: &mut Rng, shape: Shape, height: u8, width: u8) -> Cell {
    Cell::new(rng.random_range(0..=height - shape.height()), rng.random_range(0..=width - shape.width()))
}

/// Drops walls, then pieces, at random, and keeps those that land on free cells.
fn fill(rng: &mut Rng, mut layout: Layout, others: usize, walls: usize, square_share: f64) -> Board {
    let (height, width) = (layout.height, layout.width);
    for _ in 0..walls {
        let wall = Cell::new(rng.random_range(0..height), rng.random_range(0..width));
        if !layout.pieces[0].covers(wall) {
            layout.walls.push(wall);
        }
    }
    for _ in 0..others * 30 {
        if layout.pieces.len() > others {
            break;
        }
        let length = if rng.random_bool(0.3) { 3 } else { 2 };
        let shape = match (rng.random_bool(square_share), rng.random_bool(0.5)) {
            (true, _) => Shape::Square,
            (false, true) => Shape::Flat(length.min(width)),
            (false, false) => Shape::Upright(length.min(height)),
        };
        let at = random_place(rng, shape, height, width);
        let is_free =
            |cell| !layout.walls.contains(&cell) && !layout.pieces.iter().any(|piece| piece.covers(cell));
        if shape.cells(at).all(is_free) {
            layout.pieces.push(Piece::new(name(layout.pieces.len() - 1), shape, at));
        }
    }
    Board::new(layout).expect("pieces were only put on free cells")
}

/// The letters other than `x`, then pairs of them.
fn name(index: usize) -> String {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwyz";
    let last = char::from(LETTERS[index % LETTERS.len()]);
    match index / LETTERS.len() {
        0 => last.to_string(),
        round => format!("{}{last}", char::from(LETTERS[round - 1])),
    }
}
