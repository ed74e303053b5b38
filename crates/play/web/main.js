// Starts the page, and says what follows the state, in which order.

/** @import {Follower} from "./state.js" */
import { readAddress, writeAddress } from "./address.js";
import { report } from "./dom.js";
import { fromStart } from "./findings.js";
import { keepResults } from "./game.js";
import { answerRequest, requestedQuestion } from "./hints.js";
import { catchingUp, saveChanges } from "./saved.js";
import { showFailure, showScreen } from "./screens.js";
import { pursue } from "./searches.js";
import { shelfQuestions } from "./shelf.js";
import { follow, state, update } from "./state.js";

/** What the screen waits for, most urgent first. A search for anything else is abandoned. */
function openQuestions() {
  const { screen, layer, game, draft, scan, request } = state;
  const board = { play: game.board, edit: draft?.board, scan: scan?.reading?.board }[screen];
  return [
    ...(layer === "puzzles" ? shelfQuestions() : []),
    ...(request && screen === "play" ? [requestedQuestion()] : []),
    ...(board ? [fromStart(board)] : []),
  ];
}

/** @type {Follower[]} */
const FOLLOWERS = [
  saveChanges,
  keepResults,
  showScreen,
  writeAddress,
  answerRequest,
  () => pursue(openQuestions()),
];

follow(showFailure);
// While an address cannot be opened, nothing else may write over it.
for (const follower of FOLLOWERS)
  follow((before, source) => (state.game && !state.failure ? follower(before, source) : undefined));

// A page that the browser brings back from its history has missed the events in between.
for (const type of ["storage", "pageshow"])
  window.addEventListener(type, () => update(catchingUp, "storage"));

// Whatever fails, in any part, the player is told.
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});

/** Settles once the first address has been read. */
export const started = readAddress();
