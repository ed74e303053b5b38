// The editor's supply of pieces, to drag onto the board.

/** @import {Area, Board, Size} from "../api.js" */
/** @import {BoardView} from "../board-view.js" */
/** @import {Supply} from "./supplies.js" */
import * as api from "../api.js";
import { CELL, spritesOf } from "../board-view.js";
import { byId, element, followPointer, onPress, parseSvg, shape, write } from "../dom.js";
import { isSafari } from "../geometry.js";
import { emptyBoard, withNew } from "./draft.js";
import { add } from "./edits.js";
import { preview } from "./input.js";
import { suppliesFor, unused } from "./supplies.js";

/** A pointer that strays less than this is a click. */
const CLICK_PIXELS = 6;

/** Whether new pieces stand upright. */
let isUpright = false;
/** @type {{supplies: Supply[], board: Board} | undefined} */
let shown;

/** @type {(supply: Supply, isTurned: boolean) => Size} */
const sizeOf = ({ height, width }, isTurned) =>
  isTurned ? { height: width, width: height } : { height, width };

/**
 * A sprite for each supply, from the picture of a board that has one of each.
 * @param {Board} like
 * @param {boolean} isTurned
 */
async function spritesFor(like, isTurned) {
  const side = 16;
  let sample = emptyBoard(side);
  if (isSafari(like))
    sample = { ...emptyBoard(), height: side, width: side, goal: { piece: 0, row: 2, col: side } };
  for (const [index, supply] of suppliesFor(like).entries()) {
    const place = isTurned ? { row: 12, col: 2 * index } : { row: 2 * index, col: 12 };
    sample = withNew(sample, { ...place, ...sizeOf(supply, isTurned) }, supply.letters?.[0]);
  }
  const picture = parseSvg((await api.picture(sample)).svg);
  // The names belong to the sample, and a new piece gets its own.
  for (const label of picture.querySelectorAll("title, .badge")) label.remove();
  return spritesOf(picture).slice(1);
}

/**
 * @param {Element} sprite
 * @param {Size} size how many of its cells to show
 */
function standalone(sprite, { height, width }) {
  const svg = shape("svg", { viewBox: `0 0 ${width * CELL} ${height * CELL}` });
  svg.append(...[...sprite.children].map((child) => child.cloneNode(true)));
  return svg;
}

/**
 * @param {Supply} supply
 * @param {Element[]} sprites flat and upright
 * @param {BoardView} view
 */
function source(supply, sprites, view) {
  const isAnimal = supply.letters && supply.height === 1;
  const icon = standalone(sprites[0], isAnimal ? { height: 1, width: 1 } : supply);
  icon.classList.toggle("face", Boolean(isAnimal));
  const button = element("button", {}, icon, element("span", {}, supply.kind), element("b", {}));
  button.setAttribute("aria-label", `Add: ${supply.kind}`);
  /** @type {Area | undefined} */
  let area;
  button.onclick = (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || !area) add(sizeOf(supply, isUpright), { supply });
  };
  button.onpointerdown = (start) => {
    area = undefined;
    const size = sizeOf(supply, isUpright);
    const carried = standalone(sprites[Number(isUpright)], size);
    carried.classList.add("carried");
    carried.setAttribute("width", `${size.width * view.cellPixels}`);
    const carry = (/** @type {PointerEvent} */ event) => {
      if (!area && Math.hypot(event.x - start.x, event.y - start.y) < CLICK_PIXELS) return;
      const { row, col } = view.placeOf(event);
      area = { ...size, row: Math.round(row - size.height / 2), col: Math.round(col - size.width / 2) };
      carried.style.translate = `calc(${event.x}px - 50%) calc(${event.y}px - 50%)`;
      document.body.append(carried);
      preview(view, area);
    };
    followPointer(start, carry, (isDropped) => {
      carried.remove();
      view.unmark();
      if (isDropped && area) add(size, { area, supply });
    });
  };
  return button;
}

/**
 * Offers the pieces that suit `board`, and says how many of each the box has left.
 * @param {Board} board
 * @param {BoardView} view
 */
export async function showTray(board, view) {
  const supplies = suppliesFor(board);
  const isNewKind = supplies !== shown?.supplies;
  shown = { supplies, board };
  if (isNewKind) {
    const [flat, upright] = await Promise.all([spritesFor(board, false), spritesFor(board, true)]);
    if (supplies !== shown.supplies) return;
    byId("supplies").replaceChildren(
      ...supplies.map((supply, at) => source(supply, [flat[at], upright[at]], view)),
    );
  }
  for (const [index, badge] of byId("supplies").querySelectorAll("b").entries()) {
    const letters = supplies[index]?.letters;
    badge.textContent = letters ? `${unused(shown.board, letters).length}` : "";
    badge.parentElement?.classList.toggle("spent", badge.textContent === "0");
  }
}

onPress("lie", () => {
  isUpright = !isUpright;
  byId("lie").classList.toggle("upright", isUpright);
  write("lie-label", isUpright ? "upright" : "flat");
});
