// The panel that plays a solution on the board. The player's own moves stay as they were.

/** @import {Finding} from "./api.js" */
/** @import {Answer, State} from "./state.js" */
import { byId, element, enable, onPress, write } from "./dom.js";
import { state, update } from "./state.js";
import { boundsInWords, moveInWords } from "./words.js";

const MOVE_MS = 750;

let timer = 0;

/**
 * @param {(playback: NonNullable<State["playback"]>) => [number, boolean]} choose how many moves to show, and whether to run on
 */
function seek(choose) {
  update(() => {
    const { playback } = state;
    if (!playback) return undefined;
    const [wanted, runsOn] = choose(playback);
    const shown = Math.max(0, Math.min(wanted, playback.plan.length));
    return { playback: { ...playback, shown, isRunning: runsOn && shown < playback.plan.length } };
  });
}

/** @param {Finding} finding */
function showStatistics({ statistics, nodes }) {
  const rows = statistics
    ? {
        "Nodes expanded": statistics.nodes.toLocaleString(),
        "Successors generated": statistics.generated.toLocaleString(),
        "Nodes for heuristics": statistics.heuristic_nodes.toLocaleString(),
        "Mean heuristic value": statistics.avg_h.toFixed(2),
        "Search time":
          statistics.time < 1
            ? `${(statistics.time * 1000).toFixed(1)} ms`
            : `${statistics.time.toFixed(2)} s`,
      }
    : { "Nodes until it was stopped": nodes.toLocaleString() };
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, value),
  ]);
  byId("statistics").replaceChildren(...cells);
}

/** @param {Answer} answer */
function showPlan({ plan, counts, finding }) {
  const { board } = state.game;
  const entries = plan.map((move, index) => {
    // A move that takes the last slide back adds nothing to the count, so it has no number.
    const number = counts[index + 1] < counts[index] ? "Undo:" : `${counts[index + 1]}.`;
    const onclick = () => seek(() => [index + 1, false]);
    return element("li", {}, element("button", { onclick }, `${number} ${moveInWords(board, move)}`));
  });
  byId("plan").replaceChildren(...entries);
  byId("unproven").hidden = finding.outcome === "solved";
  write("unproven", `This is the best way found so far. ${boundsInWords(board, finding)}`);
  showStatistics(finding);
}

/** @param {Partial<State>} before */
export function showPlayback(before) {
  const { playback, layer } = state;
  if (playback === before.playback && layer === before.layer) return;
  clearTimeout(timer);
  if (!playback || layer !== "solution") return;
  const { plan, shown, isRunning } = playback;
  if (before.layer !== "solution") showPlan(playback);
  const entries = [...byId("plan").querySelectorAll("button")];
  for (const [index, entry] of entries.entries())
    entry.setAttribute("aria-current", String(index + 1 === shown));
  byId("plan").scrollTop = (entries[shown - 1]?.offsetTop ?? 0) - byId("plan").clientHeight / 2;
  write("pause", isRunning ? "Pause" : shown < plan.length ? "Go on" : "Watch again");
  enable("step-back", shown > 0);
  enable("step-on", shown < plan.length);
  if (isRunning) timer = setTimeout(seek, MOVE_MS, () => [shown + 1, true]);
  if (before.layer !== "solution") byId("pause").focus({ preventScroll: true });
}

onPress("pause", () => seek(({ shown, plan, isRunning }) => [shown < plan.length ? shown : 0, !isRunning]));
onPress("step-back", () => seek(({ shown }) => [shown - 1, false]));
onPress("step-on", () => seek(({ shown }) => [shown + 1, false]));
