// Starts the page, and joins its parts.

import * as api from "./api.js";
import { byId, reasonOf, toast } from "./dom.js";
import { openEditor } from "./editor.js";
import * as game from "./game.js";
import { fromLink } from "./link.js";
import { openPaste } from "./paste.js";
import { bestResult } from "./records.js";
import { openShelf, shelve } from "./shelf.js";
import { sentence } from "./words.js";

/** Opens the game in the page's address, and says whether there was one. */
async function followLink() {
  if (location.hash.length <= 1) return false;
  try {
    const { board, moves } = fromLink(location.hash.slice(1));
    await game.open(board, moves);
    return true;
  } catch (failure) {
    toast(sentence(`this link holds no game: ${reasonOf(failure)}`));
    return false;
  }
}

async function start() {
  const packs = await api.packs();
  for (const pack of packs.toReversed()) shelve(pack);
  const [{ boards }] = packs;
  if (!(await followLink())) await game.open(boards.find((board) => !bestResult(board)) ?? boards[0]);
}

// Whatever fails, in any part, the player is told. A search that was withdrawn is no failure.
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") toast(sentence(reasonOf(event.reason)));
});
window.addEventListener("hashchange", followLink);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
byId("to-play").onclick = game.resume;
byId("to-shelf").onclick = openShelf;
byId("to-editor").onclick = openEditor;
byId("to-paste").onclick = openPaste;

start();
