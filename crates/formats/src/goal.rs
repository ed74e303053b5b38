//! The wall that a goal is at.

use safari_rush_puzzle::{Board, Direction, Goal};

/// The wall that a flat or upright goal piece must touch, if its goal is at one.
pub(crate) fn goal_wall(board: &Board) -> Option<Direction> {
    let Goal::Reach { piece, at } = board.goal() else { return None };
    let shape = board.pieces()[piece].shape;
    let touches = |side: &Direction| match side {
        Direction::Left => at.col == 0,
        Direction::Right => at.col + shape.width() == board.width(),
        Direction::Up => at.row == 0,
        Direction::Down => at.row + shape.height() == board.height(),
    };
    // A piece that fills its lane touches both, and more formats know the right and the bottom wall.
    shape.directions().iter().copied().rfind(touches)
}
