// Asks for solutions, and remembers them.

/** @import {Board, Move, Place, Solution} from "./api.js" */
import * as api from "./api.js";
import { after } from "./geometry.js";

/** @type {(places: Place[]) => string} */
const keyOf = (places) => places.map(({ row, col }) => `${row},${col}`).join(" ");

/** The solutions from the positions of one board. */
export class Solutions {
  /** @type {Map<string, Promise<Solution>>} */
  #known = new Map();
  #interest = new AbortController();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * A shortest way on from a position.
   * @param {{moves: Move[], places: Place[]}} position
   */
  from({ moves, places }) {
    const solution = this.#known.get(keyOf(places)) ?? this.#search(moves, places);
    this.#known.set(keyOf(places), solution);
    return solution;
  }

  /** Withdraws the searches that still wait for their turn. */
  abandon() {
    this.#interest.abort();
  }

  /**
   * @param {Move[]} moves
   * @param {Place[]} places
   */
  async #search(moves, places) {
    try {
      let solution = await api.solve(this.#board, moves, this.#interest.signal);
      if (solution.outcome === "timeout")
        solution = await api.solveLonger(this.#board, moves, this.#interest.signal);
      // Every tail of a shortest plan is shortest, so a player who follows the hints never waits again.
      for (const [index, move] of solution.plan.entries()) {
        places = after(places, move);
        this.#known.set(
          keyOf(places),
          Promise.resolve({ ...solution, plan: solution.plan.slice(index + 1) }),
        );
      }
      return solution;
    } catch (failure) {
      this.#known.delete(keyOf(places));
      throw failure;
    }
  }
}
