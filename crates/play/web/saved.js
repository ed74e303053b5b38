// Keeps the state in the browser's storage, and brings it back. Each board's game has a key of its own, and
// every tab follows what the others save. Boards are stored as links, whose form may never change.

/** @import {Board, Pack} from "./api.js" */
/** @import {Attempt} from "./attempts.js" */
/** @import {Changes, Draft, Game, Slot, Source, State} from "./state.js" */
import * as api from "./api.js";
import { currentOf, isBegun } from "./attempts.js";
import { toast } from "./dom.js";
import { emptyBoard } from "./editor/draft.js";
import { boardLink, fromLink, identity } from "./link.js";
import { Outage } from "./outage.js";
import { playing, state } from "./state.js";
import { askForPersistence, load, save } from "./storage.js";
import { keepTrail } from "./trails.js";

const LAST_PUZZLE = "safari-rush.last";
export const DRAFT = "safari-rush.draft";
export const PACKS = "safari-rush.packs";
export const GAME_PREFIX = "safari-rush.game:";

/** Whether another tab has saved something that this one has failed to take in. */
export let isBehind = false;

/** @type {(board: Board) => string} */
const gameKey = (board) => GAME_PREFIX + identity(board);

/** @type {(link: string) => Board} */
const boardOf = (link) => fromLink(link).board;

/** @type {(draft: Draft) => string[]} */
const storedDraft = ({ earlier, board }) => [...earlier, board].map(boardLink);

/** @typedef {{title: string, boards: string[]}[]} StoredPacks */

/** @type {(packs: Pack[]) => StoredPacks} */
export const storedPacks = (packs) =>
  packs.map(({ title, boards }) => ({ title, boards: boards.map(boardLink) }));

/** @type {(stored: StoredPacks) => Pack[]} */
export const packsOf = (stored) =>
  stored.map(({ title, boards }) => ({ title, boards: boards.map(boardOf) }));

/**
 * What `restore` gives, or else what `fallback` does: damaged storage must not keep the page from starting.
 * An outage is no sign of damage, and the fallback would soon be saved over what is stored.
 * @template T
 * @param {() => T | Promise<T>} restore
 * @param {() => T | Promise<T>} fallback
 */
async function restored(restore, fallback) {
  try {
    return await restore();
  } catch (failure) {
    if (failure instanceof Outage) throw failure;
    return fallback();
  }
}

/** @type {(board: Board) => boolean} */
export const hasSavedGame = (board) => load(gameKey(board)) !== null;

/** @type {(board: Board) => boolean} */
export const hasMoves = (board) => load(gameKey(board))?.at?.(-1)?.moves?.length > 0;

/**
 * @param {Board} board
 * @param {Attempt[]} attempts
 */
export async function replayed(board, attempts) {
  const position = await api.position(board, currentOf(attempts).moves);
  if (position.fault) throw new Error(position.fault);
  return { attempts, position };
}

/**
 * The saved attempts on a board, and the position that they lead to.
 * @param {Board} board
 */
export const savedPlay = (board) =>
  restored(
    () => replayed(board, load(gameKey(board))),
    () => replayed(board, [{ moves: [] }]),
  );

/**
 * The player's game on a board, as it was left.
 * @param {Board} board
 * @param {Slot} [slot]
 * @returns {Promise<Game>}
 */
export async function savedGame(board, slot) {
  const [picture, play] = await Promise.all([api.picture(board), savedPlay(board)]);
  return { board, slot, picture, ...play, isVisit: false };
}

/**
 * A visit with these attempts, beside the saved game.
 * @type {(own: Game, attempts: Attempt[]) => Promise<Game>}
 */
export const visitOf = async (own, attempts) => ({
  ...own,
  ...(await replayed(own.board, attempts)),
  isVisit: true,
});

/** @returns {Promise<Game | undefined>} */
export function lastGame() {
  const last = load(LAST_PUZZLE);
  return restored(
    async () => {
      const own = await savedGame(boardOf(last.board), last.slot);
      return last.visit ? visitOf(own, last.visit) : own;
    },
    () => /** @type {Game | undefined} */ (undefined),
  );
}

/** @returns {Promise<Draft>} */
export function savedDraft() {
  /** @type {(boards: Board[]) => Promise<Draft>} */
  const drafted = async (boards) => {
    const board = boards[boards.length - 1];
    return { board, picture: await api.picture(board), earlier: boards.slice(0, -1) };
  };
  return restored(
    () => drafted(load(DRAFT).map(boardOf)),
    () => drafted([emptyBoard()]),
  );
}

/** @returns {Promise<Pack[]>} */
export const savedPacks = () =>
  restored(
    () => packsOf(load(PACKS)),
    () => [],
  );

/**
 * @param {Game} game
 * @param {Game} [before]
 */
function saveGame(game, before) {
  // A game that was just opened has a picture of its own.
  const isOpened = game.picture !== before?.picture;
  const isPlayed = !isOpened && game.position !== before?.position;
  if (isOpened || isPlayed) {
    const visit = game.isVisit && isPlayed ? game.attempts : undefined;
    save(LAST_PUZZLE, { board: boardLink(game.board), slot: game.slot, visit });
  }
  if (game.attempts === before?.attempts || (isOpened && !isBegun(currentOf(game.attempts)))) return;
  if (!game.isVisit) save(gameKey(game.board), game.attempts);
  keepTrail(game);
  if (isPlayed) askForPersistence();
}

/**
 * Saves what has changed.
 * @param {Partial<State>} before
 * @param {Source} source
 */
export function saveChanges(before, source) {
  if (source === "storage") return;
  const { game, draft, pasted } = state;
  saveGame(game, before.game);
  if (draft && draft !== before.draft && (before.draft || draft.earlier.length > 0))
    save(DRAFT, storedDraft(draft));
  if (before.pasted && pasted !== before.pasted) save(PACKS, storedPacks(pasted));
}

/**
 * Whether the storage holds something else than `value` under `key`.
 * @param {string} key
 * @param {unknown} value
 */
function isOutdated(key, value) {
  const stored = load(key);
  return stored !== null && JSON.stringify(stored) !== JSON.stringify(value);
}

/**
 * The changes that put the saved game on the screen.
 * @param {Game} game
 * @returns {Promise<Partial<State>>}
 */
async function resuming(game) {
  const play = await savedPlay(game.board);
  if (state.screen === "play" && !state.layer) toast("This game has gone on in another tab.");
  const layer = state.layer === "solution" ? undefined : state.layer;
  return { ...playing({ ...game, ...play }), screen: state.screen, layer };
}

/**
 * The changes that take in what other tabs have saved, which this one would otherwise overwrite.
 * @returns {Promise<Changes>}
 */
export async function catchingUp() {
  const { game, draft, pasted } = state;
  if (!game) return undefined;
  isBehind = true;
  const changes = !game.isVisit && isOutdated(gameKey(game.board), game.attempts) ? await resuming(game) : {};
  if (draft && isOutdated(DRAFT, storedDraft(draft)))
    Object.assign(changes, { draft: await savedDraft(), chosen: undefined });
  if (isOutdated(PACKS, storedPacks(pasted))) changes.pasted = await savedPacks();
  isBehind = false;
  return changes;
}
