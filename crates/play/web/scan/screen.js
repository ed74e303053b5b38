// The screen of a picture: the board that was read from it, the doubts, and the fields that settle them.

/** @import {State} from "../state.js" */
/** @import {Reading} from "./reading.js" */
import { byId, enable, onPress, option, say, typed, write } from "../dom.js";
import { lastTarget, targetOf, withGoal, withTarget } from "../editor/draft.js";
import { findingFor, fromStart } from "../findings.js";
import { state, update } from "../state.js";
import { Verdict } from "../verdict.js";
import { listenForCorrections } from "./input.js";
import { askAbout, correct, editBoard, read, undoCorrection } from "./reading.js";
import "./sources.js";
import { ScanView } from "./view.js";

const SIDES = [4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @type {Record<string, string | undefined>} */
const DOUBTS = {
  "no-board": "No board was found. Drag the four dots onto its corners.",
  size: "Check the grid. If it is off, drag its corners or set its size.",
  goal: "Check that the red piece is the one to free, or set the goal.",
};

const view = new ScanView(byId("scan"));
const verdict = new Verdict({ text: "scan-verdict", stop: "scan-stop", again: "scan-search" });
const [sizeField, goalField, exitField] = ["size", "goal", "exit"].map((name) =>
  typed(`scan-${name}`, HTMLSelectElement),
);

/** Whether all of the picture is shown, and not only the board. */
let isWhole = false;

/** @param {Reading} reading */
function warningOf({ board, doubt, doubtful }) {
  const cells = doubtful.length === 1 ? "the marked cell" : `the ${doubtful.length} marked cells`;
  const isUnsolvable = findingFor(fromStart(board)).outcome === "unsolvable";
  return (
    DOUBTS[doubt ?? ""] ??
    (doubtful.length > 0 ? `Check ${cells}. Tap a cell to change what is on it.` : undefined) ??
    (isUnsolvable ? "This board has no solution, so it may be misread. Tap a wrong piece." : undefined)
  );
}

/** @param {Reading} reading */
function showFields({ board }) {
  const size = `${board.height} × ${board.width}`;
  const sizes = SIDES.map((side) => option(side, `${side} × ${side}`));
  if (sizes.every(({ text }) => text !== size))
    sizes.push(Object.assign(option("", size), { disabled: true }));
  sizeField.replaceChildren(...sizes);
  sizeField.selectedIndex = sizes.findIndex(({ text }) => text === size);
  goalField.replaceChildren(...board.pieces.map(({ name }, index) => option(index, name)));
  goalField.value = `${board.goal.piece}`;
  const [far, near] = board.pieces[board.goal.piece].height === 1 ? ["Right", "Left"] : ["Bottom", "Top"];
  exitField.replaceChildren(option(lastTarget(board), far), option(0, near));
  exitField.value = `${targetOf(board)}`;
}

/** @param {Partial<State>} before */
export function showScan(before) {
  const { scan } = state;
  byId("scan-start").hidden = Boolean(scan);
  for (const id of ["scan", "scan-controls"]) byId(id).hidden = !scan;
  if (!scan) return;
  const { canvas, reading, isBusy } = scan;
  if (reading && !before.scan?.reading) isWhole = reading.doubt === "no-board";
  // While a corner that was let go is read, the grid stays where the hand left it.
  if (scan !== before.scan && (!isBusy || !reading)) {
    view.frame(canvas, isWhole ? undefined : reading?.corners);
    if (reading) view.draw(reading);
    if (reading) showFields(reading);
  }
  byId("scan").classList.toggle("unread", !reading);
  byId("scan").setAttribute("aria-busy", String(isBusy));
  write("scan-zoom-label", isWhole ? "Zoom in" : "Zoom out");
  for (const id of ["scan-hint", "scan-solution", "scan-edit", "scan-zoom"]) enable(id, Boolean(reading));
  enable("scan-undo", scan.earlier.length > 0);
  if (reading) verdict.show(reading.board, warningOf(reading));
  if (isBusy) say("scan-verdict", "Reading the picture…");
  else if (!reading) say("scan-verdict", "The picture could not be read. Please choose it again.", "bad");
}

/** Where the focus goes when what had it is gone. */
export const focusScan = () => byId(state.scan ? "scan-hint" : "scan-choose").focus({ preventScroll: true });

listenForCorrections(view);

sizeField.onchange = () => read({ side: Number(sizeField.value) });
goalField.onchange = () => {
  const piece = Number(goalField.value);
  correct(({ board }) => ({ board: withGoal(board, piece) }));
};
exitField.onchange = () => {
  const target = Number(exitField.value);
  correct(({ board }) => ({ board: withTarget(board, target) }));
};
onPress("scan-hint", () => askAbout("hint"));
onPress("scan-solution", () => askAbout("solution"));
onPress("scan-undo", undoCorrection);
onPress("scan-edit", editBoard);
onPress("scan-zoom", () => {
  isWhole = !isWhole;
  update(() => state.scan && { scan: { ...state.scan } });
});
