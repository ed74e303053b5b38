// The player's best result on each board, kept in the browser.

/** @import {Board} from "./api.js" */
import { element } from "./dom.js";
import { identity } from "./link.js";

/** @typedef {{length: number, stars: number}} Result */

/** @type {(board: Board) => string} */
const keyOf = (board) => `safari-rush:${identity(board)}`;

/**
 * @param {Board} board
 * @returns {Result | null}
 */
export function bestResult(board) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(board)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Rates a finished game, and keeps the result unless there is a better one.
 * @param {Board} board
 * @param {number} length
 * @param {number} [optimum]
 * @returns {number} three stars for the optimum, two for up to half as much again, else one
 */
export function recordResult(board, length, optimum = 0) {
  const stars = 1 + Number(length <= 1.5 * optimum) + Number(length === optimum);
  const best = bestResult(board);
  if (best && (best.length < length || best.stars > stars)) return stars;
  try {
    localStorage.setItem(keyOf(board), JSON.stringify({ length, stars }));
  } catch {
    // Storage may be full or forbidden, and the game is as good without it.
  }
  return stars;
}

/**
 * @param {HTMLElement} box
 * @param {number} stars
 */
export function showStars(box, stars) {
  box.ariaLabel = `${stars} of 3 stars`;
  box.replaceChildren(...[1, 2, 3].map((star) => element("i", { className: star <= stars ? "earned" : "" })));
  return box;
}
