// The dialog in which puzzles are text.

/** @import {Board, Fault, Pack} from "./api.js" */
import * as api from "./api.js";
import { byId, element, reasonOf, toast, typed } from "./dom.js";
import * as game from "./game.js";
import { shelve } from "./shelf.js";
import { sentence } from "./words.js";

const dialog = typed("paste", HTMLDialogElement);
const textField = typed("paste-text", HTMLTextAreaElement);

/** @param {Node[]} messages */
function showMessages(messages) {
  byId("faults").replaceChildren(...messages);
  byId("paste-rest").hidden = true;
}

/** @type {(text: string) => HTMLElement} */
const complaint = (text) => element("div", { className: "fault" }, sentence(text));

/** @type {(text: string) => HTMLElement} */
const remark = (text) => element("p", { className: "help" }, sentence(text));

/**
 * The fault, with the line that has it and a mark on the very character.
 * @param {Fault} fault
 */
function explain({ line, column, cause, text }) {
  const characters = [...text];
  const culprit = element("mark", {}, characters[column - 1] ?? " ");
  const box = complaint(`line ${line}, column ${column}: ${cause}`);
  box.append(
    element("pre", {}, characters.slice(0, column - 1).join(""), culprit, characters.slice(column).join("")),
  );
  return box;
}

/** @param {Pack} pack */
async function play(pack) {
  shelve(pack);
  await game.open(pack.boards[0]);
  dialog.close();
}

async function read() {
  const [goal, size] = ["paste-goal", "paste-size"].map(
    (id) => typed(id, HTMLInputElement).value.trim() || undefined,
  );
  const { pack, faults, notes } = await api.read({ text: textField.value, goal, size });
  const count = pack.boards.length;
  if (faults.length === 0 && count > 0) {
    await play(pack);
    if (notes.length > 0) toast(notes.map(sentence).join(" "));
    return;
  }
  const errors = faults.length > 0 ? faults.map(explain) : [complaint("no puzzle was found in this text")];
  showMessages([...errors, ...notes.map(remark)]);
  const textContent = count === 1 ? "Play the good one" : `Play the ${count} good ones`;
  Object.assign(byId("paste-rest"), { hidden: count === 0, textContent, onclick: () => play(pack) });
}

export function openPaste() {
  showMessages([]);
  dialog.showModal();
  textField.select();
}

/** @param {Board} board */
export async function showAsText(board) {
  const { text, notes } = await api.write(board);
  textField.value = text;
  openPaste();
  showMessages(notes.map(remark));
}

textField.oninput = () => (byId("paste-rest").hidden = true);
byId("paste-read").onclick = () => read().catch((failure) => showMessages([complaint(reasonOf(failure))]));
