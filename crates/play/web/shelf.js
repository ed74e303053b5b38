// The packs of puzzles, and the way from one puzzle to the next.

/** @import {Board, Pack} from "./api.js" */
import * as api from "./api.js";
import { byId, element, typed } from "./dom.js";
import * as game from "./game.js";
import { toLink } from "./link.js";
import { bestResult, showStars } from "./records.js";
import { gradeOf } from "./words.js";

const dialog = typed("shelf", HTMLDialogElement);

/** @type {Pack[]} */
const packs = [];

/**
 * Offers a pack, first in the list and in the place of any with its title.
 * @param {Pack} pack
 */
export function shelve(pack) {
  packs.splice(0, packs.length, pack, ...packs.filter(({ title }) => title !== pack.title));
}

/** @type {(board: Board) => boolean} */
const isCurrent = (board) => toLink(board, []) === toLink(game.current().board, []);

/**
 * Opens a neighbour of the current puzzle, or the list if it has none.
 * @param {number} step
 */
function turn(step) {
  const boards = packs.find(({ boards }) => boards.some(isCurrent))?.boards;
  const neighbour = boards?.[boards.findIndex(isCurrent) + step];
  return neighbour ? game.open(neighbour) : openShelf();
}

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();

// A pack may be long, so only the cards in sight are drawn.
const onSight = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    onSight.unobserve(target);
    painters.get(target)?.();
  }
});

/** @param {Board} board */
function card(board) {
  const image = element("img", { alt: "" });
  painters.set(
    image,
    async () => (image.src = `data:image/svg+xml,${encodeURIComponent(await api.picture(board))}`),
  );
  onSight.observe(image);
  const stars = showStars(
    element("span", { className: "stars", role: "img" }),
    bestResult(board)?.stars ?? 0,
  );
  const onclick = () => game.open(board).finally(() => dialog.close());
  return element(
    "button",
    { onclick, ariaCurrent: String(isCurrent(board)) },
    image,
    element("span", {}, board.name),
    stars,
  );
}

export function openShelf() {
  onSight.disconnect();
  const sections = packs.flatMap(({ title, boards }) => {
    /** @type {Map<string, Board[]>} */
    const groups = new Map();
    for (const board of boards) {
      const heading = [title, gradeOf(board)].filter(Boolean).join(" · ");
      groups.set(heading, [...(groups.get(heading) ?? []), board]);
    }
    return [...groups].flatMap(([heading, boards]) => [
      element("h3", {}, heading),
      element("div", { className: "cards" }, ...boards.map(card)),
    ]);
  });
  byId("packs").replaceChildren(...sections);
  dialog.showModal();
  dialog.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
}

byId("previous").onclick = () => turn(-1);
byId("next").onclick = byId("onward").onclick = () => turn(1);
