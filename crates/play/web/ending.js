// The dialog after a pack's last level: the stars that were won, and where to go next.

/** @import {Pack} from "./api.js" */
/** @import {State} from "./state.js" */
import { byId, element, onPress, write } from "./dom.js";
import { opening } from "./game.js";
import { locate } from "./packs.js";
import { bestResult, starsIn, wasSolvedWithHelp } from "./results.js";
import { state, update } from "./state.js";
import { titleOf } from "./words.js";

const CONFETTI = 28;

function confetti() {
  return Array.from({ length: CONFETTI }, () => {
    const flake = element("i", {});
    flake.style.left = `${Math.random() * 100}%`;
    flake.style.animationDelay = `${Math.random() * 1.5}s`;
    return flake;
  });
}

/**
 * Has a button open a puzzle, or hides it if there is none.
 * @param {string} id
 * @param {Pack | undefined} pack
 * @param {number} index
 * @param {(pack: Pack) => string} label
 */
function offer(id, pack, index, label) {
  byId(id).hidden = !pack?.boards[index];
  if (!pack?.boards[index]) return;
  write(id, label(pack));
  onPress(id, () => update(() => opening(pack, index)));
}

/** @param {Partial<State>} before */
export function showEnding(before) {
  const pack = state.layer === "ending" && before.layer !== "ending" && locate(state.game)?.pack;
  if (!pack) return;
  const { boards } = pack;
  const [stars, most] = [starsIn(pack), 3 * boards.length];
  const unsolved = boards.filter((board) => !bestResult(board) && !wasSolvedWithHelp(board));
  const title = stars === most ? "Every star is yours!" : "You solved them all!";
  write("ending-title", unsolved.length > 0 ? "That was the last level!" : title);
  write("ending-stars", `${stars} of ${most}`);
  write(
    "ending-text",
    `${pack.title}: ${boards.length - unsolved.length} of ${boards.length} puzzles solved.`,
  );
  byId("confetti").replaceChildren(...confetti());

  const lacking = boards.indexOf(unsolved[0] ?? boards.find((board) => bestResult(board)?.stars !== 3));
  offer("ending-back", pack, lacking, () => `Win more stars: ${titleOf(boards[lacking])}`);
  const next = state.offered[state.offered.indexOf(pack) + 1];
  offer("ending-on", next, 0, ({ title }) => `Next: ${title}`);
}
