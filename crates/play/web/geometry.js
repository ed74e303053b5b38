// Arithmetic on cells. Whether a move is legal is for the handler to say.

/** @import {Area, Board, Direction, Move, Place, Size} from "./api.js" */

/** @type {Record<Direction, Place>} */
export const OFFSETS = {
  l: { row: 0, col: -1 },
  r: { row: 0, col: 1 },
  u: { row: -1, col: 0 },
  d: { row: 1, col: 0 },
};

/** @type {Record<string, Direction | undefined>} */
export const ARROW_KEYS = { ArrowLeft: "l", ArrowRight: "r", ArrowUp: "u", ArrowDown: "d" };

/** @type {(from: Place, direction: Direction, distance: number) => Place} */
export const shifted = ({ row, col }, direction, distance) => ({
  row: row + OFFSETS[direction].row * distance,
  col: col + OFFSETS[direction].col * distance,
});

/** @type {(places: Place[], move: Move) => Place[]} */
export const after = (places, { piece, direction, distance }) =>
  places.with(piece, shifted(places[piece], direction, distance));

/** @type {Record<Direction, Direction>} */
const OPPOSITES = { l: "r", r: "l", u: "d", d: "u" };

/** @type {(move: Move) => Move} */
export const reversed = (move) => ({ ...move, direction: OPPOSITES[move.direction] });

/**
 * The same way in as few slides as it takes, or in as few steps.
 * @param {Move[]} moves
 * @param {boolean} inSteps
 */
export function joined(moves, inSteps) {
  /** @type {Move[]} */
  const slides = [];
  for (const move of moves) {
    const last = slides.at(-1);
    const isInLine =
      last?.piece === move.piece && [move, reversed(move)].some((way) => way.direction === last.direction);
    if (!isInLine) {
      slides.push(move);
      continue;
    }
    slides.pop();
    const distance = last.distance + (last.direction === move.direction ? move.distance : -move.distance);
    if (distance !== 0) slides.push({ ...(distance > 0 ? last : move), distance: Math.abs(distance) });
  }
  if (!inSteps) return slides;
  return slides.flatMap((slide) => Array.from({ length: slide.distance }, () => ({ ...slide, distance: 1 })));
}

/** @type {(a: Place, b: Place) => boolean} */
export const isSamePlace = (a, b) => a.row === b.row && a.col === b.col;

/** @type {(a: Area, b: Area) => boolean} */
export const overlap = (a, b) =>
  a.row < b.row + b.height && b.row < a.row + a.height && a.col < b.col + b.width && b.col < a.col + a.width;

/**
 * Every cell of an area or a board, in reading order.
 * @type {(area: Size & Partial<Place>) => Place[]}
 */
export const cellsOf = ({ row = 0, col = 0, height, width }) =>
  Array.from({ length: height * width }, (_, at) => ({
    row: row + Math.floor(at / width),
    col: col + (at % width),
  }));

/**
 * The least area that holds two cells.
 * @type {(a: Place, b: Place) => Area}
 */
export const spanOf = (a, b) => ({
  row: Math.min(a.row, b.row),
  col: Math.min(a.col, b.col),
  height: Math.abs(a.row - b.row) + 1,
  width: Math.abs(a.col - b.col) + 1,
});

/** @type {(board: Size, area: Area) => boolean} */
export const contains = (board, { row, col, height, width }) =>
  row >= 0 && col >= 0 && row + height <= board.height && col + width <= board.width;

/** @type {(board: Board) => boolean} */
export const isSafari = (board) => board.goal.col === board.width;

/**
 * Whether the goal piece heads for the right wall.
 * @param {Board} board
 */
export function hasExit({ pieces, goal, width }) {
  return pieces[goal.piece].width > 1 && goal.col + pieces[goal.piece].width >= width;
}

/**
 * What stands on the board: the pieces, then the walls, which have no name.
 * @param {Board} board
 */
export function itemsOf(board) {
  return [...board.pieces, ...board.walls.map((wall) => ({ ...wall, name: "", height: 1, width: 1 }))];
}
