// The kinds of piece that the editor offers, and the names that it gives them.

/** @import {Board, Size} from "../api.js" */
import { isSafari } from "../geometry.js";

/** @typedef {Size & {kind: string, letters?: string}} Supply The size is that of the piece when it lies flat. */

/** @type {Supply[]} What the box holds beside the rover. A piece's letter decides which animal it is. */
const BOX = [
  { kind: "lion", letters: "af", height: 1, width: 2 },
  { kind: "lioness", letters: "dgj", height: 1, width: 2 },
  { kind: "impala", letters: "bhik", height: 1, width: 2 },
  { kind: "zebra", letters: "ce", height: 1, width: 2 },
  { kind: "elephant", letters: "oqs", height: 1, width: 3 },
  { kind: "rhino", letters: "pr", height: 1, width: 3 },
  { kind: "mound", letters: "uv", height: 2, width: 2 },
];

/** @type {Supply[]} */
const TRAFFIC = [
  { kind: "car", height: 1, width: 2 },
  { kind: "lorry", height: 1, width: 3 },
  { kind: "wall", height: 1, width: 1 },
];

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const NOT_IN_BOX = [..."lmntwyz"];
const PAIRS = ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second));

/** @type {(board: Board) => Supply[]} */
export const suppliesFor = (board) => (isSafari(board) ? BOX : TRAFFIC);

/** @type {(board: Board, names: Iterable<string>) => string[]} */
export const unused = (board, names) =>
  [...names].filter((name) => board.pieces.every((piece) => piece.name.toLowerCase() !== name));

/**
 * A name for a new piece. On a Safari board, the letters that the box has for its size go first.
 * @param {Board} board
 * @param {Size} size
 */
export function freshName(board, { height, width }) {
  if (isSafari(board)) {
    const [short, long] = [Math.min(height, width), Math.max(height, width)];
    const alike = BOX.filter((supply) => supply.height === short && supply.width === long);
    const letters = alike.flatMap((supply) => [...(supply.letters ?? "")]).sort();
    return unused(board, [...letters, ...NOT_IN_BOX, ...ALPHABET, ...PAIRS])[0];
  }
  const [name] = unused(board, [...ALPHABET, ...PAIRS]);
  return /^[a-z]/.test(board.pieces[board.goal.piece].name) ? name : name.toUpperCase();
}
