// Corrections to a board that was read from a picture. Each gives a new board.

/** @import {Area, Board, Place} from "../api.js" */
import { withItems, withNew } from "../editor/draft.js";
import { cellsOf, contains, isSamePlace, itemsOf, overlap } from "../geometry.js";

/** The lengths of the pieces that a tap offers. A stroke draws any length. */
const LENGTHS = [3, 2];

/** @type {(area: Area, cell: Place) => boolean} */
const covers = (area, cell) => overlap(area, { ...cell, height: 1, width: 1 });

/** @type {(outer: Area, inner: Area) => boolean} */
const holds = (outer, inner) => cellsOf(inner).every((cell) => covers(outer, cell));

/**
 * The board with a piece in `area`, in place of all that it touches. If the goal piece is among them, it is the goal.
 * @param {Board} board
 * @param {Area} area
 */
export function withPieceOver(board, area) {
  const goal = board.pieces[board.goal.piece];
  const others = itemsOf(board).filter((item) => !overlap(item, area));
  if (overlap(goal, area)) return withItems(board, [{ ...area, name: goal.name }, ...others]);
  return withNew(withItems(board, others), area);
}

/**
 * The boards that taps on a cell go through, the likeliest first and the board itself last.
 *
 * A piece that is tapped goes away. Then come the pieces that could cover the cell, which may swallow others whole but
 * cut none: first those that explain the most doubtful cells, and swallow the least. Then comes a wall.
 * @param {Board} board
 * @param {Place} cell
 * @param {Place[]} doubtful
 */
export function alternatives(board, cell, doubtful) {
  const goal = board.pieces[board.goal.piece];
  const tapped = itemsOf(board).find((item) => covers(item, cell));
  const others = itemsOf(board).filter((item) => !covers(item, cell));
  const isGoal = tapped === goal;
  const lines = LENGTHS.flatMap((length) =>
    Array.from({ length }, (_, back) => [
      { row: cell.row, col: cell.col - back, height: 1, width: length },
      { row: cell.row - back, col: cell.col, height: length, width: 1 },
    ]).flat(),
  );
  const fitting = lines.filter(
    (area) =>
      contains(board, area) &&
      !(tapped && holds(area, tapped) && holds(tapped, area)) &&
      others.every((item) => !overlap(area, item) || holds(area, item)),
  );
  const merit = (/** @type {Area} */ area) =>
    cellsOf(area).reduce((sum, at) => sum + (doubtful.some((other) => isSamePlace(other, at)) ? 2 : -1), 0) -
    others.filter((item) => overlap(area, item)).length;
  const pieces = fitting.sort((a, b) => merit(b) - merit(a)).map((area) => withPieceOver(board, area));
  if (isGoal) return [...pieces, board];
  const emptied = tapped ? [withItems(board, others)] : [];
  const walled = tapped?.name === "" ? [] : [withPieceOver(board, { ...cell, height: 1, width: 1 })];
  return [...emptied, ...pieces, ...walled, board];
}
