// How the page speaks of boards and moves.

/** @import {Board, Move} from "./api.js" */
import { isSafari } from "./geometry.js";

const DIRECTIONS = { l: "left", r: "right", u: "up", d: "down" };

/** @type {Record<string, string | undefined>} */
const GRADES = { J: "Junior", B: "Beginner", I: "Intermediate", A: "Advanced", E: "Expert" };

/** @type {(board: Board) => string | undefined} */
export const gradeOf = (board) => (/^[A-Z]\d+$/.test(board.name) ? GRADES[board.name[0]] : undefined);

/** @type {(board: Board, length: number) => string} */
export const lengthInWords = (board, length) =>
  `${length} ${board.steps ? "step" : "move"}${length === 1 ? "" : "s"}`;

/** @type {(board: Board, move: Move) => string} */
export const moveInWords = (board, move) =>
  `${board.pieces[move.piece].name} ${DIRECTIONS[move.direction]} ${move.distance}`;

/** @type {(text: string) => string} */
export const sentence = (text) =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;

/** @param {Board} board */
export function taskInWords(board) {
  if (isSafari(board)) return "Slide the animals aside, and drive the red rover out through the gate.";
  const { name, width } = board.pieces[board.goal.piece];
  const place = width > 1 && board.goal.col + width === board.width ? "the exit" : "the striped box";
  return `Slide the traffic aside, and drive the red car ${name} to ${place}.`;
}
