// Changes to a board in the editor. Each gives a new board.

/** @import {Area, Board, Piece, Size} from "./api.js" */
import { contains, isSafari, itemsOf, overlap } from "./geometry.js";

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];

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
  const piece = pieces.findIndex(({ name }) => name === board.pieces[board.goal.piece].name);
  const { row, col, height, width } = pieces[piece];
  const goal = { piece, row: height === 1 ? row : board.goal.row, col: width === 1 ? col : board.goal.col };
  return { ...board, pieces, walls, goal };
}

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

/**
 * The first free area of a size, in reading order.
 * @param {Board} board
 * @param {Size} size
 */
export function firstFreeArea(board, size) {
  const cells = Array.from({ length: board.height * board.width }, (_, cell) => cell);
  const areas = cells.map((cell) => ({
    ...size,
    row: Math.floor(cell / board.width),
    col: cell % board.width,
  }));
  return areas.find((area) => isFree(board, area));
}

/**
 * The board with a new piece, or with a wall if the area is one cell.
 * @param {Board} board
 * @param {Area} area
 */
export function withNew(board, area) {
  const cells = area.height * area.width;
  return withItems(board, [...itemsOf(board), { ...area, name: cells === 1 ? "" : freshName(board, area) }]);
}

/**
 * An unused name. On a Safari board, the letters that the box has for this size go first.
 * @param {Board} board
 * @param {Size} size
 */
function freshName(board, { height, width }) {
  const ofBox = height === width ? "uv" : height * width === 2 ? "abcdefghijk" : "opqrs";
  const pairs = ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second));
  const isLowerCase = /^[a-z]/.test(board.pieces[board.goal.piece].name);
  const names = [...(isSafari(board) ? `${ofBox}lmntwyz` : ""), ...ALPHABET, ...pairs];
  const fresh = names.find((name) => board.pieces.every((piece) => piece.name.toLowerCase() !== name)) ?? "";
  return isLowerCase ? fresh : fresh.toUpperCase();
}
