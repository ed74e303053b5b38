// The editor's supply of pieces, to drag onto the board.

/** @import {Area, Board, Size} from "./api.js" */
/** @import {BoardView} from "./board-view.js" */
import * as api from "./api.js";
import { CELL, spritesOf } from "./board-view.js";
import { byId, element, followPointer, parseSvg, shape } from "./dom.js";
import { emptyBoard, firstFreeArea, withNew } from "./draft.js";
import { isSafari } from "./geometry.js";

const TRAY_CELL_PIXELS = 32;
/** A pointer that strays less than this is a click. */
const CLICK_PIXELS = 6;

/**
 * @typedef {object} Destination
 * @property {BoardView} view
 * @property {(area: Area) => void} preview
 * @property {(size: Size, area?: Area) => void} add Without an area, anywhere will do.
 */

/**
 * @param {Element} sprite
 * @param {Size} size
 * @param {number} cellPixels
 */
function standalone(sprite, { height, width }, cellPixels) {
  const viewBox = `0 0 ${width * CELL} ${height * CELL}`;
  const svg = shape("svg", { viewBox, width: width * cellPixels, height: height * cellPixels });
  svg.append(...[...sprite.children].map((child) => child.cloneNode(true)));
  return svg;
}

/** @param {Size} size */
function describe({ height, width }) {
  if (height === width) return height === 1 ? "wall" : "mound";
  return `${height === 1 ? "flat" : "upright"} piece of ${height * width}`;
}

/**
 * @param {Element} sprite
 * @param {Size} size
 * @param {Destination} destination
 */
function supply(sprite, size, { view, preview, add }) {
  const source = element(
    "button",
    { ariaLabel: `Add: ${describe(size)}` },
    standalone(sprite, size, TRAY_CELL_PIXELS),
  );
  /** @type {Area | undefined} */
  let area;
  source.onclick = (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || !area) add(size);
  };
  source.onpointerdown = (start) => {
    area = undefined;
    const carried = standalone(sprite, size, view.cellPixels);
    carried.classList.add("carried");
    const carry = (/** @type {PointerEvent} */ event) => {
      if (!area && Math.hypot(event.x - start.x, event.y - start.y) < CLICK_PIXELS) return;
      const { row, col } = view.placeOf(event);
      area = { ...size, row: Math.round(row - size.height / 2), col: Math.round(col - size.width / 2) };
      carried.style.translate = `calc(${event.x}px - 50%) calc(${event.y}px - 50%)`;
      document.body.append(carried);
      preview(area);
    };
    followPointer(start, carry, (isDropped) => {
      carried.remove();
      view.unmark();
      if (isDropped && area) add(size, area);
    });
  };
  return source;
}

/**
 * Fills the tray for boards like `board`. Its art comes from the picture of a board with one of each piece.
 * @param {Board} board
 * @param {Destination} destination
 */
export async function fillTray(board, destination) {
  const last = isSafari(board) ? [2, 2] : [1, 1];
  const sizes = [[1, 2], [1, 3], [2, 1], [3, 1], last].map(([height, width]) => ({ height, width }));
  let sample = emptyBoard(isSafari(board) ? undefined : 7);
  for (const size of sizes) sample = withNew(sample, /** @type {Area} */ (firstFreeArea(sample, size)));
  const picture = parseSvg(await api.picture(sample));
  // The names belong to the sample, and a new piece gets its own.
  for (const label of picture.querySelectorAll("title, .badge")) label.remove();
  const [, ...sprites] = spritesOf(picture);
  byId("tray").replaceChildren(...sprites.map((sprite, index) => supply(sprite, sizes[index], destination)));
}
