// What the player can do in a game: move, undo, restart, and go to another puzzle.

/** @import {Move, Pack} from "./api.js" */
/** @import {Attempt, PlayedMove} from "./attempts.js" */
/** @import {Changes, Game, State} from "./state.js" */
import { creditFor, currentOf, isBegun, restarted, undone, withMoves } from "./attempts.js";
import { findingFor, fromStart } from "./findings.js";
import { locate } from "./packs.js";
import { rateResult, recordHelp, recordResult } from "./results.js";
import { catchingUp, isBehind, replayed, savedGame, savedPlay } from "./saved.js";
import { playing, state, update } from "./state.js";

/**
 * A visit that is played on becomes the saved game, unless one is under way on its board.
 * @param {Game} visit
 * @returns {Promise<Game>}
 */
async function adopted(visit) {
  const { attempts, position } = await savedPlay(visit.board);
  if (position.moves.length > 0 && !position.solved) return visit;
  return { ...visit, attempts: [...attempts.filter(isBegun), ...visit.attempts], isVisit: false };
}

/**
 * The changes that give the game these attempts.
 * @param {Attempt[]} attempts
 * @returns {Promise<Changes>}
 */
async function replaying(attempts) {
  if (isBehind) return catchingUp();
  const game = { ...state.game, ...(await replayed(state.game.board, attempts)) };
  const request = currentOf(attempts).isGuided && !game.position.solved ? "hint" : undefined;
  return { ...playing(game.isVisit ? await adopted(game) : game), request };
}

/** @type {(moves: Move[], by: PlayedMove["by"]) => Promise<Changes>} */
export const moving = (moves, by) => replaying(withMoves(state.game.attempts, moves, by));

/**
 * The changes that open a puzzle of a pack, with its game as it was left.
 * @type {(pack: Pack, index: number) => Promise<Partial<State>>}
 */
export const opening = async (pack, index) =>
  playing(await savedGame(pack.boards[index], { pack: pack.title, index }));

export const undo = () => update(() => replaying(undone(state.game.attempts)));

export const restart = () => update(() => replaying(restarted(state.game.attempts)));

export const leaveVisit = () =>
  update(async () => playing(await savedGame(state.game.board, state.game.slot)));

/**
 * Opens a neighbour of the current puzzle, or the list if it has none.
 * @param {number} step
 */
export function turnPage(step) {
  const { picture } = state.game;
  update(() => {
    // A second press that came before the next puzzle was in sight is not meant for that one.
    if (state.game.picture !== picture) return undefined;
    const { pack, index = 0 } = locate(state.game) ?? {};
    return pack?.boards[index + step] ? opening(pack, index + step) : { layer: "puzzles" };
  });
}

/**
 * Records a game that was just won, and gives the board's result its stars as soon as they are known.
 * @param {Partial<State>} before
 */
export function keepResults(before) {
  const { board, picture, position, attempts } = state.game;
  if (position.solved && position !== before.game?.position && picture === before.game?.picture) {
    const credit = creditFor(currentOf(attempts));
    if (credit === "own") recordResult(board, position.count);
    if (credit === "help") recordHelp(board);
  }
  rateResult(board, findingFor(fromStart(board)));
}
