// Changes to a board in the editor. Each gives a new board.

/** @import {Area, Board, Piece, Size} from "../api.js" */
import { cellsOf, contains, isSafari, itemsOf, overlap } from "../geometry.js";
import { freshName } from "./supplies.js";

/**
 * A board with nothing but its goal piece: Safari's, or else a square one for traffic.
 * @param {number} [side]
 * @returns {Board}
 */
export function emptyBoard(side) {
  const bare = { name: "", steps: false, walls: [] };
  if (!side) {
    const rover = { name: "x", row: 2, col: 0, height: 2, width: 2 };
    return { ...bare, height: 7, width: 7, pieces: [rover], goal: { piece: 0, row: 2, col: 7 } };
  }
  const car = { name: "A", row: Math.floor((side - 1) / 2), col: 0, height: 1, width: 2 };
  return {
    ...bare,
    height: side,
    width: side,
    pieces: [car],
    goal: { piece: 0, row: car.row, col: side - 2 },
  };
}

/**
 * The board with these pieces and walls. The target stays in the goal piece's lane.
 * @param {Board} board
 * @param {Piece[]} items
 * @returns {Board}
 */
export function withItems(board, items) {
  const pieces = items.filter((item) => item.name);
  const walls = items.filter((item) => !item.name).map(({ row, col }) => ({ row, col }));
  // The picture has its walls in reading order.
  walls.sort((a, b) => a.row - b.row || a.col - b.col);
  const before = board.pieces[board.goal.piece];
  const piece = pieces.findIndex(({ name }) => name === before.name);
  const changed = { ...board, pieces, walls, goal: { ...board.goal, piece } };
  if (isSafari(board)) return changed;
  return pieces[piece].width === before.width
    ? withTarget(changed, targetOf(changed))
    : withGoal(changed, piece);
}

/**
 * How far along its lane the goal car must get: a column, or a row if it stands upright.
 * @type {(board: Board) => number}
 */
export const targetOf = ({ pieces, goal }) => (pieces[goal.piece].height === 1 ? goal.col : goal.row);

/**
 * The far end of the goal car's lane.
 * @param {Board} board
 */
export function lastTarget(board) {
  const { height, width } = board.pieces[board.goal.piece];
  return height === 1 ? board.width - width : board.height - height;
}

/**
 * The board with the goal car's target at `target`, or as near to it as the lane allows.
 * @param {Board} board
 * @param {number} target
 * @returns {Board}
 */
export function withTarget(board, target) {
  const { row, col, height } = board.pieces[board.goal.piece];
  const along = Math.max(0, Math.min(target, lastTarget(board)));
  return {
    ...board,
    goal: { ...board.goal, row: height === 1 ? row : along, col: height === 1 ? along : col },
  };
}

/**
 * The board with another goal car, which heads for the far end of its lane.
 * @type {(board: Board, piece: number) => Board}
 */
export const withGoal = (board, piece) => withTarget({ ...board, goal: { ...board.goal, piece } }, Infinity);

/**
 * Whether `area` is on the board and empty, but for the item at `except`.
 * @param {Board} board
 * @param {Area} area
 * @param {number} [except]
 */
export function isFree(board, area, except) {
  return (
    contains(board, area) && itemsOf(board).every((item, index) => index === except || !overlap(item, area))
  );
}

/** @type {(board: Board, size: Size) => Area[]} */
const freeAreas = (board, { height, width }) =>
  cellsOf(board)
    .map((cell) => ({ ...cell, height, width }))
    .filter((area) => isFree(board, area));

/**
 * The first free area of a size, in reading order.
 * @param {Board} board
 * @param {Size} size
 */
export function firstFreeArea(board, size) {
  return freeAreas(board, size).at(0);
}

/**
 * The board with a new piece, or with a wall if the area is one cell.
 * @param {Board} board
 * @param {Area} area
 * @param {string} [name]
 */
export function withNew(board, area, name = area.height * area.width === 1 ? "" : freshName(board, area)) {
  return withItems(board, [...itemsOf(board), { ...area, name }]);
}

/**
 * A free area for an item after a quarter turn, with at least one cell where it was.
 * @param {Board} board
 * @param {number} index
 */
export function turnedArea(board, index) {
  const item = itemsOf(board)[index];
  const [height, width] = [item.width, item.height];
  const offsets = (/** @type {number} */ length) => Array.from({ length }, (_, offset) => offset);
  const length = Math.max(height, width);
  const areas = offsets(length).flatMap((back) =>
    offsets(length).map((along) => {
      const [down, right] = item.height === 1 ? [-back, along] : [along, -back];
      return { row: item.row + down, col: item.col + right, height, width };
    }),
  );
  return areas.find((area) => isFree(board, area, index));
}

/**
 * The board as a Safari board, or as one of cars with this side. Whatever fits stays where it is.
 * @param {Board} board
 * @param {number} [side]
 */
export function resized(board, side) {
  const empty = { ...emptyBoard(side), name: board.name, steps: board.steps };
  const isSameKind = isSafari(empty) === isSafari(board);
  if (isSameKind && board.height === empty.height && board.width === empty.width) return board;
  const staysCars = isSameKind && !isSafari(board);
  const old = board.pieces[board.goal.piece];
  const others = itemsOf(board)
    .toSpliced(board.goal.piece, 1)
    .filter((item) => contains(empty, item));
  const [height, width] = [Math.min(old.height, empty.height - 1), Math.min(old.width, empty.width - 1)];
  const wish = staysCars ? { ...old, height, width } : { ...empty.pieces[0], row: old.row, col: old.col };
  // The goal piece displaces others only if there is no room for it anywhere.
  const area = nearest({ ...empty, pieces: others }, wish) ?? nearest({ ...empty, pieces: [] }, wish);
  let fresh = { ...empty, pieces: [{ ...wish, ...area }] };
  const keepsTarget = staysCars && targetOf(board) !== lastTarget(board);
  if (!isSafari(fresh)) fresh = withTarget(fresh, keepsTarget ? targetOf(board) : Infinity);
  for (const { name, ...area } of others) {
    if (isFree(fresh, area)) fresh = withNew(fresh, area, isSameKind ? name : undefined);
  }
  return fresh;
}

/**
 * The free area that is nearest to `wish`, and of its size.
 * @param {Board} board
 * @param {Area} wish
 */
function nearest(board, wish) {
  const distance = (/** @type {Area} */ { row, col }) => Math.abs(row - wish.row) + Math.abs(col - wish.col);
  return freeAreas(board, wish)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}
