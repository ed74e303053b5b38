// The requests that the handler answers, and the shapes that `src/handler` gives boards and moves.

import * as transport from "./transport.js";

/**
 * @typedef {{row: number, col: number}} Place
 * @typedef {{height: number, width: number}} Size
 * @typedef {Place & Size} Area
 * @typedef {Area & {name: string}} Piece
 * @typedef {Size & {name: string, steps: boolean, pieces: Piece[], walls: Place[], goal: Place & {piece: number}}} Board
 * @typedef {"l" | "r" | "u" | "d"} Direction
 * @typedef {{piece: number, direction: Direction, distance: number}} Move
 * @typedef {{svg: string, kinds: string[]}} Picture `kinds` says what each piece is, such as a lion.
 * @typedef {Place & {moves: Move[]}} Destination A place that a piece can get to, and the moves that lead there.
 * @typedef {{nodes: number, generated: number, heuristic_nodes: number, time: number, avg_h: number}} Statistics
 * @typedef {{title: string, generated?: boolean, about?: string, boards: Board[]}} Pack
 * @typedef {{line: number, column: number, cause: string, text: string}} Fault
 * @typedef {{text: string, goal?: string, size?: string, format?: string}} Paste
 */

/**
 * @typedef {object} Position
 * @property {Move[]} moves as they are counted: those of one piece along one line are joined
 * @property {number} count
 * @property {Place[]} places
 * @property {boolean} solved
 * @property {Destination[][]} reach for each piece, starting with where it stands
 * @property {string | null} fault why the moves were cut short
 */

/**
 * What a search has found out so far. The outcome `stopped` is the page's own.
 * @typedef {object} Finding
 * @property {"searching" | "solved" | "unsolvable" | "timeout" | "stopped"} outcome
 * @property {Move[] | null} best the shortest plan known
 * @property {number} lower_bound
 * @property {number} nodes
 * @property {string | null} [reason] why there is no solution, if that is plain to see
 * @property {string} [failure] why it was stopped, unless the player did that
 * @property {Statistics} [statistics]
 */

/**
 * @typedef {[x: number, y: number]} Point In the pixels of a picture.
 *
 * @typedef {object} Guess The best guess at the board in a picture.
 * @property {Board | null} board none if no piece was seen
 * @property {Size} size
 * @property {Point[]} corners of the grid, clockwise from the top left
 * @property {string | null} doubt what is in doubt: `no-board`, `size`, `cells`, `goal` or `unsolvable`
 * @property {Place[]} doubtful
 */

/** @type {(route: string, body?: object) => Promise<any>} */
const call = (route, body = {}) => transport.call(route, JSON.stringify(body));

/** @type {() => Promise<Pack[]>} */
export const packs = () => call("packs");

/** @type {() => Promise<string[]>} */
export const formats = () => call("formats");

/** @type {(board: Board) => Promise<Picture>} */
export const picture = (board) => call("picture", { board });

/** @type {(board: Board, moves: Move[]) => Promise<Position>} */
export const position = (board, moves) => call("position", { board, moves, lenient: true });

/**
 * What the counter would show after each move of a plan.
 * @type {(board: Board, moves: Move[], plan: Move[]) => Promise<number[]>}
 */
export const counts = (board, moves, plan) => call("counts", { board, moves, plan });

/** @type {(paste: Paste) => Promise<{pack: Pack, faults: Fault[], notes: string[]}>} */
export const read = (paste) => call("read", paste);

/** @type {(board: Board) => Promise<{text: string}>} */
export const write = (board) => call("write", { board });

/**
 * Reads a board from pixels. The request is a line of JSON, and then the pixels as they are.
 * @param {ImageData} image
 * @param {{corners?: Point[], side?: number}} known
 * @returns {Promise<Guess>}
 */
export function scan({ width, height, data }, known) {
  const line = new TextEncoder().encode(`${JSON.stringify({ width, height, ...known })}\n`);
  const body = new Uint8Array(line.length + data.length);
  body.set(line);
  body.set(data, line.length);
  return transport.call("scan", body);
}

/** @type {(board: Board, moves: Move[], signal: AbortSignal, onProgress: (progress: Finding) => void) => Promise<Finding>} */
export const search = (board, moves, signal, onProgress) =>
  transport.search(JSON.stringify({ board, moves }), signal, onProgress);
