// The server's routes, and the shapes that `src/wire.rs` gives boards and moves.

/**
 * @typedef {{row: number, col: number}} Place
 * @typedef {{height: number, width: number}} Size
 * @typedef {Place & Size} Area
 * @typedef {Area & {name: string}} Piece
 * @typedef {Size & {name: string, steps: boolean, pieces: Piece[], walls: Place[], goal: Place & {piece: number}}} Board
 * @typedef {"l" | "r" | "u" | "d"} Direction
 * @typedef {{piece: number, direction: Direction, distance: number}} Move
 * @typedef {{count: number, moves: Move[], places: Place[], solved: boolean, legal: Move[]}} Position
 * @typedef {{nodes: number, generated: number, heuristic_nodes: number, time: number, avg_h: number}} Statistics
 * @typedef {{outcome: "solved" | "unsolvable" | "timeout", plan: Move[], lower_bound: number, statistics: Statistics}} Solution
 * @typedef {{title: string, boards: Board[]}} Pack
 * @typedef {{line: number, column: number, cause: string, text: string}} Fault
 */

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function call(route, body, signal) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  };
  const response = await fetch(`api/${route}`, request).catch((cause) => {
    throw signal?.aborted ? cause : new Error("the server does not answer; is safari play still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @type {() => Promise<Pack[]>} */
export const packs = () => call("packs");

/** @type {(board: Board) => Promise<string>} */
export const picture = async (board) => (await call("picture", { board })).svg;

/** @type {(board: Board, moves: Move[]) => Promise<Position>} */
export const position = (board, moves) => call("position", { board, moves });

/** @type {(board: Board, moves: Move[], signal: AbortSignal) => Promise<Solution>} */
export const solve = (board, moves, signal) => call("solve", { board, moves }, signal);

/** @type {typeof solve} */
export const solveLonger = (board, moves, signal) => call("solve-longer", { board, moves }, signal);

/** @type {(paste: {text: string, goal?: string, size?: string}) => Promise<{pack: Pack, faults: Fault[], notes: string[]}>} */
export const read = (paste) => call("read", paste);

/** @type {(board: Board) => Promise<{text: string, notes: string[]}>} */
export const write = (board) => call("write", { board });
