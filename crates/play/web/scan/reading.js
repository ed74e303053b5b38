// What the player can do with a picture: have it read, correct the reading, and ask for help on its board.

/** @import {Area, Board, Place, Point} from "../api.js" */
import * as api from "../api.js";
import { guided, restarted } from "../attempts.js";
import { hideToast, toast } from "../dom.js";
import { emptyBoard } from "../editor/draft.js";
import { loading } from "../editor/edits.js";
import { cellsOf, isSamePlace, itemsOf, overlap } from "../geometry.js";
import { replayed, savedGame } from "../saved.js";
import { playing, state, update } from "../state.js";
import { alternatives, withPieceOver } from "./corrections.js";

/**
 * @typedef {object} Reading
 * @property {Board} board
 * @property {Point[]} corners
 * @property {string | null} doubt
 * @property {Place[]} doubtful
 * @property {{corners?: Point[], side?: number}} given what the player has settled
 * @property {{cell: Place, boards: Board[]}} [taps] what further taps on the last cell go through
 *
 * @typedef {object} Scan A picture. It is never stored, and never leaves the device.
 * @property {HTMLCanvasElement} canvas
 * @property {ImageData} pixels
 * @property {Reading} [reading] none until it has been read
 * @property {Reading[]} earlier what Undo goes back to
 * @property {boolean} isBusy
 */

/** The reader gains nothing from more pixels along a side, and `src/server/routes.rs` takes no more. */
const MAX_SIDE = 1600;
const NAME = "Your picture";

/**
 * The pixels of a picture, turned as its EXIF data say.
 * @param {Blob} file
 */
async function decoded(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("this file is damaged, or is no picture that this browser can open; try a PNG or a JPEG");
  });
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no memory left for this picture");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { canvas, pixels: context.getImageData(0, 0, width, height) };
}

/**
 * The scan with another reading, from which Undo leads back.
 * @type {(scan: Scan, reading: Reading) => {scan: Scan}}
 */
const revised = (scan, reading) => ({
  scan: { ...scan, reading, earlier: [...scan.earlier, ...(scan.reading ? [scan.reading] : [])] },
});

/** @type {(isBusy: boolean) => Promise<void>} */
const setBusy = (isBusy) => update(() => state.scan && { scan: { ...state.scan, isBusy } });

/**
 * Reads the picture anew, with what the player has settled so far and `settled`.
 * @param {Reading["given"]} settled
 */
export async function read(settled) {
  setBusy(true);
  const reading = update(async () => {
    const { scan } = state;
    if (!scan) return undefined;
    const given = { ...scan.reading?.given, ...settled };
    const { board, size, corners, doubt, doubtful } = await api.scan(scan.pixels, given);
    const guess = { ...(board ?? emptyBoard(size.height)), name: NAME };
    return revised(scan, { board: guess, corners: given.corners ?? corners, doubt, doubtful, given });
  });
  await reading.finally(() => setBusy(false));
}

export const showPictures = () => update(() => ({ screen: "scan", layer: undefined, request: undefined }));

/** @param {Blob} file */
export async function openPicture(file) {
  await showPictures();
  const scan = { ...(await decoded(file)), earlier: [], isBusy: true };
  hideToast();
  update(() => ({ scan }));
  await read({});
}

/**
 * Makes a correction. The cells that it changes are no longer in doubt.
 * @param {(reading: Reading) => (Partial<Reading> & {board: Board}) | undefined} change
 */
export function correct(change) {
  update(() => {
    const { scan } = state;
    const changes = scan?.reading && change(scan.reading);
    if (!scan?.reading || !changes) return undefined;
    const before = scan.reading;
    const cover = (/** @type {Board} */ board, /** @type {Place} */ cell) => {
      const item = itemsOf(board).find((item) => overlap(item, { ...cell, height: 1, width: 1 }));
      return JSON.stringify(item && cellsOf(item));
    };
    const doubtful = before.doubtful.filter(
      (cell) => cover(before.board, cell) === cover(changes.board, cell),
    );
    return revised(scan, { ...before, taps: undefined, doubt: null, doubtful, ...changes });
  });
}

/** @param {Place} cell */
export function tap(cell) {
  correct(({ board, doubtful, taps }) => {
    const isAgain = taps && isSamePlace(taps.cell, cell);
    const [next, ...later] = isAgain ? taps.boards : alternatives(board, cell, doubtful);
    if (next !== board) return { board: next, taps: { cell, boards: [...later, next] } };
    toast("The red piece must stay. Choose another as the goal first.");
    return undefined;
  });
}

/** @type {(area: Area) => void} */
export const draw = (area) => correct(({ board }) => ({ board: withPieceOver(board, area) }));

export const undoCorrection = () =>
  update(() => {
    const { scan } = state;
    const reading = scan?.earlier.at(-1);
    return scan && reading && { scan: { ...scan, reading, earlier: scan.earlier.slice(0, -1) } };
  });

/**
 * Opens the board as a game, with its first move or its solution.
 * @param {"hint" | "solution"} request
 */
export const askAbout = (request) =>
  update(async () => {
    const board = state.scan?.reading?.board;
    if (!board) return undefined;
    const saved = await savedGame(board);
    const game = { ...saved, ...(await replayed(board, guided(restarted(saved.attempts)))) };
    return { ...playing(game), request: game.position.solved ? undefined : request };
  });

export const editBoard = () => update(() => state.scan?.reading && loading(state.scan.reading.board));
