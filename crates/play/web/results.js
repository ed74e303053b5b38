// The player's best result on each board.

/** @import {Board, Finding, Pack} from "./api.js" */
import { element } from "./dom.js";
import { identity } from "./link.js";
import { load, save, savedKeys } from "./storage.js";

/** @typedef {{length: number, stars: number | null}} Result There are no stars until a search has settled them. */

/** Released pages have stored results under keys that start so. */
export const RESULT_PREFIX = "safari-rush:";

/** @type {(board: Board) => string} */
const resultKey = (board) => RESULT_PREFIX + identity(board);

/** @type {(board: Board) => string} */
const helpKey = (board) => `safari-rush.helped:${identity(board)}`;

/** @type {(board: Board) => Result | null} */
export const bestResult = (board) => load(resultKey(board));

/** @type {(keys: string[]) => number} */
const starsUnder = (keys) => keys.reduce((sum, key) => sum + (Number(load(key)?.stars) || 0), 0);

/** The stars of every board that the player has won. */
export const totalStars = () => starsUnder(savedKeys().filter((key) => key.startsWith(RESULT_PREFIX)));

/** @type {(pack: Pack) => number} */
export const starsIn = ({ boards }) => starsUnder(boards.map(resultKey));

/** @type {(board: Board) => boolean} */
export const wasSolvedWithHelp = (board) => load(helpKey(board)) === true;

/** @type {(board: Board) => void} */
export const recordHelp = (board) => save(helpKey(board), true);

/**
 * Keeps a result unless there is one as short.
 * @param {Board} board
 * @param {number} length
 */
export function recordResult(board, length) {
  if (length < (bestResult(board)?.length ?? Infinity)) save(resultKey(board), { length, stars: null });
}

/**
 * Three stars for the optimum, two for up to half as much again, else one; or `null` while the bounds leave it open.
 * @param {number} length
 * @param {Finding} finding from the start of the board
 */
export function starsFor(length, { lower_bound, best }) {
  const stars = (/** @type {number} */ optimum) =>
    1 + Number(length <= 1.5 * optimum) + Number(length === optimum);
  const most = stars(Math.min(length, best?.length ?? length));
  return stars(lower_bound) === most ? most : null;
}

/**
 * Gives the best result its stars, or corrects them, if the search has settled them.
 * @param {Board} board
 * @param {Finding} finding
 */
export function rateResult(board, finding) {
  const result = bestResult(board);
  const stars = result && starsFor(result.length, finding);
  if (stars && stars !== result.stars) save(resultKey(board), { ...result, stars });
}

/**
 * @param {HTMLElement} box
 * @param {number} stars
 */
export function showStars(box, stars) {
  const label = `${stars} of 3 stars`;
  if (box.getAttribute("aria-label") === label) return box;
  box.setAttribute("aria-label", label);
  box.replaceChildren(...[1, 2, 3].map((star) => element("i", { className: star <= stars ? "earned" : "" })));
  return box;
}
