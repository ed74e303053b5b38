// The editor: a board is built by hand, and searched after every change.

/** @import {Area, Board, Size} from "./api.js" */
import * as api from "./api.js";
import { BoardView } from "./board-view.js";
import { button, byId, element, followPointer, queue, say, setMode, toast, typed } from "./dom.js";
import { emptyBoard, firstFreeArea, isFree, withItems, withNew } from "./draft.js";
import * as game from "./game.js";
import { ARROW_KEYS, contains, isSafari, itemsOf, overlap, shifted } from "./geometry.js";
import { showAsText } from "./paste.js";
import { fillTray } from "./tray.js";
import { lengthInWords } from "./words.js";

const TRAFFIC_SIDES = Array.from({ length: 13 }, (_, index) => index + 4);

const view = new BoardView(byId("draft"));
const nameField = typed("draft-name", HTMLInputElement);
const kindField = typed("draft-kind", HTMLSelectElement);
const inTurn = queue();

let draft = emptyBoard();
/** @type {Board[]} */
const earlier = [];
let search = new AbortController();

export async function openEditor() {
  if (view.sprites.length === 0) await inTurn(() => show(draft));
  setMode("edit");
}

/** @param {Board} board */
async function show(board) {
  const svg = await api.picture(board);
  if (view.sprites.length === 0 || isSafari(board) !== isSafari(draft))
    await fillTray(board, { view, preview, add });
  draft = board;
  view.show(board, svg, { looseWalls: true });
  kindField.value = isSafari(board) ? "0" : board.height === board.width ? `${board.width}` : "";
  button("draft-undo").disabled = earlier.length === 0;
  judge(api.solve);
}

/** @param {typeof api.solve} solve */
async function judge(solve) {
  search.abort();
  search = new AbortController();
  say("verdict", "Searching…");
  byId("search-longer").hidden = true;
  const { outcome, plan, lower_bound } = await solve(draft, [], search.signal);
  if (outcome === "solved") say("verdict", `Solvable in ${lengthInWords(draft, plan.length)}.`, "good");
  else if (outcome === "unsolvable") say("verdict", "Not solvable: no moves lead to the goal.", "bad");
  else say("verdict", `Not known yet. It takes at least ${lengthInWords(draft, lower_bound)}.`);
  byId("search-longer").hidden = outcome !== "timeout" || solve === api.solveLonger;
}

/**
 * Makes a change that can be undone, if `change` gives one, and focuses what then stands in `area`.
 * @param {() => {board: Board, area?: Area} | undefined} change
 */
function edit(change) {
  return inTurn(async () => {
    const { board, area } = change() ?? {};
    if (!board) return view.arrange(itemsOf(draft), draft);
    earlier.push(draft);
    await show(board);
    if (area) view.focus(itemsOf(board).findIndex((item) => overlap(item, area)));
  });
}

/** @param {Area} area */
function preview(area) {
  if (isFree(draft, area)) view.outline(area);
  else view.unmark();
}

/**
 * @param {Size} size
 * @param {Area} [wanted]
 */
function add(size, wanted) {
  edit(() => {
    const area = wanted ?? firstFreeArea(draft, size);
    if (area && isFree(draft, area)) return { board: withNew(draft, area), area };
    if (!area || contains(draft, area)) toast("There is no room for that piece.");
    return undefined;
  });
}

/**
 * The change that puts an item in `area`, if that is free.
 * @param {number} index
 * @param {Area} area
 */
function moved(index, area) {
  const items = itemsOf(draft);
  if (!isFree(draft, area, index)) return undefined;
  return { board: withItems(draft, items.with(index, { ...items[index], ...area })), area };
}

/**
 * The change that takes an item away, unless the puzzle is about it.
 * @param {number} index
 */
function removed(index) {
  if (index === draft.goal.piece) return undefined;
  return {
    board: withItems(draft, itemsOf(draft).toSpliced(index, 1)),
    area: draft.pieces[draft.goal.piece],
  };
}

/**
 * @param {PointerEvent} start
 * @param {number} index
 */
function dragItem(start, index) {
  const [item, grip] = [itemsOf(draft)[index], view.placeOf(start)];
  let area = item;
  let isOff = false;
  const drag = (/** @type {PointerEvent} */ event) => {
    const pointer = view.placeOf(event);
    const [row, col] = [item.row + pointer.row - grip.row, item.col + pointer.col - grip.col];
    area = { ...item, row: Math.round(row), col: Math.round(col) };
    isOff = !contains(draft, { ...pointer, height: 0, width: 0 }) && !contains(draft, area);
    view.hold(index, { row, col });
    view.sprites[index].classList.toggle("doomed", isOff && index !== draft.goal.piece);
  };
  followPointer(start, drag, (isDropped) =>
    edit(() => {
      if (!isDropped || (area.row === item.row && area.col === item.col)) return undefined;
      return isOff ? removed(index) : moved(index, area);
    }),
  );
}

/**
 * Draws a piece from the cell where the pointer went down to the one where it comes up.
 * @param {PointerEvent} start
 */
function drawPiece(start) {
  const cellOf = (/** @type {PointerEvent} */ event) => {
    const { row, col } = view.placeOf(event);
    return [Math.floor(row), Math.floor(col)];
  };
  const [firstRow, firstCol] = cellOf(start);
  /** @type {Area | undefined} */
  let area;
  const stretch = (/** @type {PointerEvent} */ event) => {
    const [row, col] = cellOf(event);
    const [height, width] = [Math.abs(row - firstRow) + 1, Math.abs(col - firstCol) + 1];
    const isLine = (height === 1) !== (width === 1);
    const isMound = height === 2 && width === 2 && isSafari(draft);
    area =
      isLine || isMound
        ? { row: Math.min(row, firstRow), col: Math.min(col, firstCol), height, width }
        : undefined;
    if (area) preview(area);
    else view.unmark();
  };
  followPointer(start, stretch, (isDropped) => {
    view.unmark();
    if (isDropped && area) add(area, area);
  });
}

/**
 * The change that a key makes to an item. An arrow takes it to the next free place, past others if need be.
 * @param {string} key
 * @param {number} index
 */
function keyed(key, index) {
  const [item, direction] = [itemsOf(draft)[index], ARROW_KEYS[key]];
  if (!item) return undefined;
  if (key === " ") {
    return index === draft.goal.piece
      ? undefined
      : moved(index, { ...item, height: item.width, width: item.height });
  }
  if (!direction) return removed(index);
  for (let distance = 1; distance < Math.max(draft.height, draft.width); distance++) {
    const change = moved(index, { ...item, ...shifted(item, direction, distance) });
    if (change) return change;
  }
  return undefined;
}

const named = () => ({ ...draft, name: nameField.value.trim() || "Custom" });

/** The board of the game, with its pieces where they stand unless it is over. */
function boardOfGame() {
  const { board, position } = game.current();
  const pieces = board.pieces.map((piece, index) => ({ ...piece, ...position.places[index] }));
  return !position.solved && pieces.every((piece) => contains(board, piece)) ? { ...board, pieces } : board;
}

view.container.addEventListener("pointerdown", (start) => {
  const index = view.indexOf(start);
  if (index < 0) drawPiece(start);
  else dragItem(start, index);
});

view.container.addEventListener("keydown", (event) => {
  if (!ARROW_KEYS[event.key] && ![" ", "Delete", "Backspace"].includes(event.key)) return;
  event.preventDefault();
  edit(() => keyed(event.key, view.focused));
});

kindField.append(
  element("option", { value: "0" }, "Safari 7 × 7"),
  ...TRAFFIC_SIDES.map((side) => element("option", { value: `${side}` }, `Cars ${side} × ${side}`)),
);
kindField.onchange = () => edit(() => ({ board: emptyBoard(Number(kindField.value)) }));
byId("draft-clear").onclick = () =>
  edit(() => ({ board: withItems(draft, [draft.pieces[draft.goal.piece]]) }));
byId("draft-undo").onclick = () => inTurn(() => show(earlier.pop() ?? draft));
byId("draft-import").onclick = () => edit(() => ({ board: boardOfGame() }));
byId("draft-export").onclick = () => inTurn(() => showAsText(named()));
byId("play-draft").onclick = () => inTurn(() => game.open(named()));
byId("search-longer").onclick = () => judge(api.solveLonger);
