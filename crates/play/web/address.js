// Keeps the address and the browser's history in step with the state, in both directions.
//
// The address holds the game, so that it can be shared. What only this browser should know goes in the history
// entry. An address without an entry is therefore a link or a bookmark.

/** @import {Pack} from "./api.js" */
/** @import {Attempt} from "./attempts.js" */
/** @import {Game, Slot, Source, State} from "./state.js" */
import * as api from "./api.js";
import { reasonOf, toast } from "./dom.js";
import { goBack, onTravel, pushEntry, replaceEntry } from "./history.js";
import { boardLink, fieldsOf, fromLink, movesLink, toLink } from "./link.js";
import { Outage } from "./outage.js";
import { locate } from "./packs.js";
import { bestResult } from "./results.js";
import { hasSavedGame, lastGame, savedDraft, savedGame, savedPacks, visitOf } from "./saved.js";
import { playing, state, update } from "./state.js";
import { attemptFromLink } from "./trails.js";
import { sentence } from "./words.js";

/** @typedef {{slot?: Slot, layer?: State["layer"], isVisit: boolean, attempts?: Attempt[]}} Entry */

const SCREEN_FIELDS = { play: "", edit: "&screen=editor", scan: "&screen=picture" };

/** The address of the game, for others to open. */
export const gameAddress = () =>
  new URL(`#${toLink(state.game.board, state.game.position.moves)}`, location.href).href;

/**
 * What Back should return to. Moves do not count.
 * @type {(state: Partial<State>) => string}
 */
const pageOf = ({ screen, game }) => {
  const place = game && locate(game);
  return JSON.stringify([
    screen,
    game && boardLink(game.board),
    game?.isVisit,
    place?.pack.title,
    place?.index,
  ]);
};

/**
 * Another puzzle, screen or layer gets an entry in the history. A layer gives its entry up when it closes.
 * @param {Partial<State>} before
 * @param {Source} source
 */
export async function writeAddress(before, source) {
  const { game, screen, layer } = state;
  const isFromHistory = source === "history";
  if (!isFromHistory && game === before.game && screen === before.screen && layer === before.layer) return;
  const isSamePage = pageOf(before) === pageOf(state);
  if (!isFromHistory && isSamePage && before.layer && !layer) await goBack();
  const { slot, isVisit, attempts } = game;
  /** @type {Entry} */
  const entry = { slot, layer, isVisit, attempts: isVisit ? attempts : undefined };
  const isNewEntry = !isFromHistory && !before.layer && (layer || !isSamePage);
  (isNewEntry ? pushEntry : replaceEntry)(entry, gameAddress() + SCREEN_FIELDS[screen]);
}

/**
 * The game that an address stands for. A link to any position but that of the saved game is a visit.
 * @param {string} link
 * @param {Entry | null} entry
 * @returns {Promise<Game>}
 */
async function gameAt(link, entry) {
  const { board, moves, fault: slip } = fromLink(link);
  const own = await savedGame(board, entry?.slot);
  if (entry && !entry.isVisit && hasSavedGame(board)) return own;
  if (entry?.attempts) return visitOf(own, entry.attempts);
  const position = await api.position(board, moves);
  const fault = position.fault ?? slip;
  if (fault) toast(sentence(`the link’s moves stop early, since ${fault}`));
  if (movesLink(position.moves) === movesLink(own.position.moves)) return own;
  return { ...own, attempts: [attemptFromLink(own, position.moves)], position, isVisit: true };
}

/**
 * The game for an address without one: the last that was open, unless a file is offered that lacks it.
 * @param {Pack} pack the first that is offered
 */
async function usualGame(pack) {
  const last = await lastGame();
  if (last && (pack.generated || locate(last, [pack]))) return last;
  const unsolved = pack.boards.findIndex((board) => !bestResult(board));
  const index = Math.max(unsolved, 0);
  return savedGame(pack.boards[index], { pack: pack.title, index });
}

/**
 * The changes that make the state what an address and its entry say.
 * @param {string} link
 * @param {Entry | null} entry
 * @returns {Promise<Partial<State>>}
 */
async function arriving(link, entry) {
  const [offered, pasted] = [state.offered ?? (await api.packs()), state.pasted ?? (await savedPacks())];
  /** @type {Game | undefined} */
  let game;
  try {
    if (link) game = await gameAt(link, entry);
  } catch (failure) {
    if (failure instanceof Outage) throw failure;
    toast(sentence(`this link holds no game: ${reasonOf(failure)}`));
  }
  game ??= state.game ?? (await usualGame(offered[0]));
  const layer = entry?.layer === "solution" ? undefined : entry?.layer;
  const changes = { ...playing(game), offered, pasted, layer, failure: undefined };
  const { screen } = fieldsOf(link);
  if (screen === "editor") return { ...changes, screen: "edit", draft: state.draft ?? (await savedDraft()) };
  return screen === "picture" ? { ...changes, screen: "scan" } : changes;
}

/** Opens the address, or says why it cannot and leaves it as it is for another try. */
export function readAddress() {
  const [link, entry] = [location.hash.slice(1), history.state];
  const failing = (/** @type {unknown} */ cause) => ({
    failure: `the game could not be opened: ${reasonOf(cause)}`,
    layer: undefined,
  });
  return update(() => arriving(link, entry).catch(failing), "history");
}

onTravel(readAddress);
