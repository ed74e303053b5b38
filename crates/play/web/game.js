// The game in progress: its moves, its counters and its hints.

/** @import {Board, Move, Position, Solution} from "./api.js" */
import * as api from "./api.js";
import { BoardView } from "./board-view.js";
import { button, byId, isMode, queue, say, setMode, toast } from "./dom.js";
import { after } from "./geometry.js";
import { toLink } from "./link.js";
import { watch } from "./playback.js";
import { bestResult, recordResult, showStars } from "./records.js";
import { listenForSlides } from "./slide-input.js";
import { Solutions } from "./solutions.js";
import { gradeOf, lengthInWords, moveInWords, taskInWords } from "./words.js";

const HINT_LABELS = ["Hint", "Which piece?", "Which move?", "Make the move"];

const view = new BoardView(byId("board"));
const inTurn = queue();

/** @type {{board: Board, position: Position, solutions: Solutions, optimum?: number, hintsTaken: number}} */
let game;

/** The board as it was before the first move, and where its pieces are now. */
export const current = () => game;

/**
 * Starts a game, or fails and leaves the old one.
 * @param {Board} board
 * @param {Move[]} [moves]
 */
export function open(board, moves = []) {
  return inTurn(async () => {
    const [svg, position] = await Promise.all([api.picture(board), api.position(board, moves)]);
    game?.solutions.abandon();
    game = { board, position, solutions: new Solutions(board), hintsTaken: 0 };
    view.show(board, svg, { places: position.places });
    const name = /^\d*$/.test(board.name) ? `Puzzle ${board.name}` : board.name;
    document.title = `${name} · Safari Rush`;
    byId("name").textContent = name;
    byId("grade").textContent = gradeOf(board) ?? `${board.height} × ${board.width}`;
    byId("unit").textContent = board.steps ? "Steps" : "Moves";
    byId("optimum").textContent = "…";
    resume();
    findOptimum();
  });
}

/** Comes back to the game from the editor or the solution. */
export function resume() {
  setMode("play");
  showPosition();
}

async function findOptimum() {
  const { board, solutions } = game;
  const solution = await solutions.from({ moves: [], places: board.pieces });
  if (game.solutions !== solutions) return;
  const texts = {
    solved: `${solution.plan.length}`,
    unsolvable: "none",
    timeout: `≥ ${solution.lower_bound}`,
  };
  byId("optimum").textContent = texts[solution.outcome];
  if (solution.outcome === "solved") game.optimum = solution.plan.length;
  if (solution.outcome === "unsolvable") explainFailure(solution);
  showResult();
}

function showPosition() {
  const { board, position } = game;
  game.hintsTaken = 0;
  view.unmark();
  view.arrange(position.places, board);
  byId("count").textContent = `${position.count}`;
  byId("hint-label").textContent = HINT_LABELS[0];
  button("hint").disabled = position.solved;
  button("undo").disabled = button("restart").disabled = position.moves.length === 0;
  if (position.solved) say("advice", `Solved in ${lengthInWords(board, position.count)}.`, "good");
  else say("advice", taskInWords(board));
  showResult();
  history.replaceState(null, "", `#${toLink(board, position.moves)}`);
}

function showResult() {
  const { board, position, optimum } = game;
  byId("victory").hidden = !position.solved;
  if (position.solved) {
    const stars = recordResult(board, position.count, optimum);
    const remark =
      stars === 3 ? " There is no shorter way." : optimum ? ` It can be done in ${optimum}.` : "";
    showStars(byId("stars"), stars);
    byId("victory-title").textContent = stars === 3 ? "Perfect!" : "Solved!";
    byId("victory-text").textContent = `You took ${lengthInWords(board, position.count)}.${remark}`;
  }
  byId("best").textContent = `${bestResult(board)?.length ?? "–"}`;
}

/**
 * Changes the moves made so far, if `change` gives new ones.
 * @param {(moves: Move[]) => Move[] | undefined} change
 */
function rewrite(change) {
  return inTurn(async () => {
    try {
      const moves = change(game.position.moves);
      if (!moves) return;
      game.position = await api.position(game.board, moves);
      showPosition();
      if (game.position.solved) byId("onward").focus({ preventScroll: true });
    } finally {
      view.arrange(game.position.places, game.board);
    }
  });
}

const undo = () => rewrite((moves) => moves.slice(0, -1));
const restart = () => rewrite(() => []);

/** @param {Solution} solution */
function explainFailure({ outcome, lower_bound }) {
  const timeout = `The search ran out of time. It takes at least ${lengthInWords(game.board, lower_bound)} from here.`;
  say("advice", outcome === "timeout" ? timeout : "This puzzle has no solution.", "bad");
}

/**
 * A solution from `start`, unless there is none or the player has gone on meanwhile.
 * @param {Pick<Position, "moves" | "places">} start
 */
async function solutionFrom(start) {
  const { position, hintsTaken } = game;
  say("advice", "Searching… You can go on playing.");
  const solution = await game.solutions.from(start);
  if (game.position !== position || game.hintsTaken !== hintsTaken || !isMode("play")) return undefined;
  if (solution.outcome === "solved") return solution;
  explainFailure(solution);
  return undefined;
}

/** Tells a little more each time: how far it is, which piece, which move, and then makes it. */
async function hint() {
  await inTurn(async () => {});
  const { board, position } = game;
  const plan = position.solved ? undefined : (await solutionFrom(position))?.plan;
  if (!plan) return;
  const [move] = plan;
  const piece = board.pieces[move.piece];
  const degree = ++game.hintsTaken;
  if (degree >= HINT_LABELS.length)
    return rewrite((moves) => (game.position === position ? [...moves, move] : undefined));
  const tips = ["", ` Move piece ${piece.name} next.`, ` Move ${moveInWords(board, move)}.`];
  say("advice", `${lengthInWords(board, plan.length)} to go.${tips[degree - 1]}`);
  if (degree >= 2) view.highlight(move.piece);
  if (degree === 3) {
    const { row, col } = after(position.places, move)[move.piece];
    // The rover's last place is out of sight, so it is shown in the gate.
    view.outline({ ...piece, row, col: Math.min(col, board.width - 1) }, move.direction);
  }
  byId("hint-label").textContent = HINT_LABELS[degree];
}

/** Plays the rest of the solution, or all of it once the game is won. */
async function showSolution() {
  const { board, position } = game;
  const start = position.solved ? { moves: [], places: board.pieces, count: 0 } : position;
  const solution = await solutionFrom(start);
  if (solution) watch(view, board, start, solution);
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link to this position is copied.");
  } catch {
    toast("Copy the link to this position from the address bar.");
  }
}

/**
 * Focuses the next piece whose name starts with `letter`.
 * @param {string} letter
 */
function pickByLetter(letter) {
  const named = view.sprites.filter(
    (_, index) => game.board.pieces[index].name[0]?.toLowerCase() === letter.toLowerCase(),
  );
  const now = named.findIndex((sprite) => sprite.matches(":focus"));
  named[(now + 1) % named.length]?.focus({ preventScroll: true });
}

listenForSlides(view, {
  current,
  move: (choose) =>
    rewrite((moves) => {
      const move = choose();
      return move && [...moves, move];
    }),
});

window.addEventListener("keydown", (event) => {
  if (!game || !isMode("play") || document.querySelector("dialog[open]")) return;
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Backspace" || (isCommand && event.key === "z")) undo();
  else if (event.key === "?") hint();
  else if (event.key.length === 1 && !isCommand) pickByLetter(event.key);
});

byId("undo").onclick = undo;
byId("restart").onclick = byId("again").onclick = restart;
byId("hint").onclick = hint;
byId("watch").onclick = showSolution;
byId("stop-watching").onclick = resume;
byId("share").onclick = share;
