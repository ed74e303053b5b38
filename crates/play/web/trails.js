// The ways that the player has gone on each board, by which a bookmark is told from a stranger's link.

/** @import {Board, Move} from "./api.js" */
/** @import {Attempt} from "./attempts.js" */
/** @import {Game} from "./state.js" */
import { creditFor, currentOf, withMoves } from "./attempts.js";
import { identity, movesIn, movesLink } from "./link.js";
import { load, save } from "./storage.js";

/** @typedef {{moves: Move[], isHelped?: boolean}} Trail */

/** How many are kept for a board. */
const MAX_TRAILS = 20;

/** @type {(board: Board) => string} */
const trailsKey = (board) => `safari-rush.trails:${identity(board)}`;

/**
 * @param {Board} board
 * @returns {Trail[]}
 */
function savedTrails(board) {
  const stored = load(trailsKey(board));
  return Array.isArray(stored)
    ? stored.map((trail) => ({ ...trail, moves: movesIn(`${trail?.moves}`) }))
    : [];
}

/**
 * Whether a trail comes by the position after `moves`, if only in the middle of a slide.
 * @param {Trail} trail
 * @param {Move[]} moves
 */
const passes = (trail, moves) =>
  moves.every(({ piece, direction, distance }, index) => {
    const own = trail.moves[index];
    const isAsFar = index === moves.length - 1 ? own?.distance >= distance : own?.distance === distance;
    return isAsFar && own.piece === piece && own.direction === direction;
  });

/** @param {Game} game */
export function keepTrail({ board, attempts, position: { moves } }) {
  const credit = creditFor(currentOf(attempts));
  if (credit === "link" || moves.length === 0) return;
  const [trail, trails] = [{ moves, isHelped: credit === "help" || undefined }, savedTrails(board)];
  if (trails.some((other) => passes(other, moves) && other.isHelped === trail.isHelped)) return;
  const kept = [...trails.filter((other) => !passes(trail, other.moves)), trail].slice(-MAX_TRAILS);
  save(
    trailsKey(board),
    kept.map((other) => ({ ...other, moves: movesLink(other.moves) })),
  );
}

/**
 * The moves of a link as an attempt: the player's own if they have made them before, with any help since.
 * @param {Game} own the saved game on the link's board
 * @param {Move[]} moves
 * @returns {Attempt}
 */
export function attemptFromLink({ board, attempts, position }, moves) {
  if (moves.length === 0) return { moves: [] };
  const current = currentOf(attempts);
  const played = attempts.filter((attempt) => creditFor(attempt) !== "link");
  const counted = played.includes(current) ? [{ ...current, moves: position.moves }] : [];
  const trails = [...savedTrails(board), ...played, ...counted].filter((trail) => passes(trail, moves));
  if (trails.length === 0) return withMoves([{ moves: [] }], moves, "link")[0];
  const isHelped = current.isHelped || trails.every((trail) => trail.isHelped);
  return withMoves([{ moves: [], isHelped }], moves, "drag")[0];
}
