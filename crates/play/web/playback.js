// Plays a solution on the board, and leaves the player's own game as it was.

/** @import {Board, Place, Solution, Statistics} from "./api.js" */
/** @import {BoardView} from "./board-view.js" */
import { button, byId, element, isMode, setMode } from "./dom.js";
import { after } from "./geometry.js";
import { moveInWords } from "./words.js";

const MOVE_MS = 750;

let timer = 0;

/** @param {Statistics} statistics */
function showStatistics({ nodes, generated, heuristic_nodes, avg_h, time }) {
  const rows = {
    "Nodes expanded": nodes.toLocaleString(),
    "Successors generated": generated.toLocaleString(),
    "Nodes for heuristics": heuristic_nodes.toLocaleString(),
    "Mean heuristic value": avg_h.toFixed(2),
    "Search time": time < 1 ? `${(time * 1000).toFixed(1)} ms` : `${time.toFixed(2)} s`,
  };
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, value),
  ]);
  byId("statistics").replaceChildren(...cells);
}

/**
 * @param {BoardView} view
 * @param {Board} board
 * @param {{places: Place[], count: number}} start
 * @param {Solution} solution
 */
export function watch(view, board, start, { plan, statistics }) {
  let shown = 0;
  let isRunning = true;
  const entries = plan.map((move, index) =>
    element(
      "button",
      { onclick: () => show(index + 1, false) },
      `${start.count + index + 1}. ${moveInWords(board, move)}`,
    ),
  );

  /**
   * @param {number} count how many moves of the plan are made
   * @param {boolean} goOn
   */
  function show(count, goOn) {
    clearTimeout(timer);
    if (!isMode("watch")) return;
    [shown, isRunning] = [count, goOn && count < plan.length];
    view.arrange(plan.slice(0, count).reduce(after, start.places), board);
    for (const [index, entry] of entries.entries()) entry.ariaCurrent = String(index + 1 === count);
    byId("plan").scrollTop = (entries[count - 1]?.offsetTop ?? 0) - byId("plan").clientHeight / 2;
    byId("count").textContent = `${start.count + count}`;
    byId("pause").textContent = isRunning ? "Pause" : count < plan.length ? "Go on" : "Watch again";
    button("step-back").disabled = count === 0;
    button("step-on").disabled = count === plan.length;
    if (isRunning) timer = setTimeout(show, MOVE_MS, count + 1, true);
  }

  byId("plan").replaceChildren(...entries.map((entry) => element("li", {}, entry)));
  byId("pause").onclick = () => show(shown < plan.length ? shown : 0, !isRunning);
  byId("step-back").onclick = () => show(shown - 1, false);
  byId("step-on").onclick = () => show(shown + 1, false);
  showStatistics(statistics);
  view.unmark();
  setMode("watch");
  show(0, true);
  byId("pause").focus({ preventScroll: true });
}
