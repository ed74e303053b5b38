// Turns drags and keys into the moves that the server has called legal.

/** @import {Board, Direction, Move, Place, Position} from "./api.js" */
/** @import {BoardView} from "./board-view.js" */
import { followPointer, isMode } from "./dom.js";
import { ARROW_KEYS, contains, OFFSETS, shifted } from "./geometry.js";

/**
 * The game that the input goes to.
 * @typedef {object} Player
 * @property {() => {board: Board, position: Position}} current
 * @property {(choose: () => Move | undefined) => void} move `choose` is called once earlier moves are made.
 */

/** A drag goes on to the next cell once it is this far into it. */
const SNAP = 0.35;

const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(OFFSETS));

/** @type {(position: Position, piece: number, direction: Direction) => number} */
const reach = ({ legal }, piece, direction) =>
  Math.max(
    0,
    ...legal
      .filter((move) => move.piece === piece && move.direction === direction)
      .map((move) => move.distance),
  );

/**
 * The legal move nearest to `wish`. A rover whose nose is through the gate drives on.
 * @param {Player} player
 * @param {Move} wish
 * @returns {Move | undefined}
 */
function nearestLegal(player, { piece, direction, distance }) {
  const { board, position } = player.current();
  const furthest = reach(position, piece, direction);
  distance = Math.min(distance, furthest);
  if (distance === 0) return undefined;
  const landing = { ...board.pieces[piece], ...shifted(position.places[piece], direction, distance) };
  return { piece, direction, distance: contains(board, landing) ? distance : furthest };
}

/**
 * The slide, in fractions of cells, that follows `pull` best.
 * @param {Position} position
 * @param {number} piece
 * @param {Place} pull
 * @returns {Move}
 */
function follow(position, piece, pull) {
  const slides = DIRECTIONS.map((direction) => {
    const along = pull.row * OFFSETS[direction].row + pull.col * OFFSETS[direction].col;
    const distance = Math.max(0, Math.min(along, reach(position, piece, direction)));
    const reached = shifted({ row: 0, col: 0 }, direction, distance);
    return { piece, direction, distance, miss: Math.hypot(pull.row - reached.row, pull.col - reached.col) };
  });
  return slides.reduce((best, slide) => (slide.miss < best.miss ? slide : best));
}

/**
 * @param {BoardView} view
 * @param {Player} player
 */
export function listenForSlides(view, player) {
  view.container.addEventListener("pointerdown", (start) => {
    const piece = view.indexOf(start);
    if (piece < 0 || !isMode("play")) return;
    const grip = view.placeOf(start);
    let pull = { row: 0, col: 0 };
    const drag = (/** @type {PointerEvent} */ event) => {
      const [{ row, col }, { position }] = [view.placeOf(event), player.current()];
      pull = { row: row - grip.row, col: col - grip.col };
      const { direction, distance } = follow(position, piece, pull);
      view.hold(piece, shifted(position.places[piece], direction, distance));
    };
    followPointer(start, drag, (isDropped) =>
      player.move(() => {
        const slide = follow(player.current().position, piece, pull);
        return isDropped
          ? nearestLegal(player, { ...slide, distance: Math.floor(slide.distance + 1 - SNAP) })
          : undefined;
      }),
    );
  });

  view.container.addEventListener("keydown", (event) => {
    const [piece, direction] = [view.indexOf(event), ARROW_KEYS[event.key]];
    if (piece < 0 || !direction || event.altKey || !isMode("play")) return;
    event.preventDefault();
    player.move(() => nearestLegal(player, { piece, direction, distance: event.shiftKey ? Infinity : 1 }));
  });
}
