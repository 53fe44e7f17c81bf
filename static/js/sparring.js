// Playing on from a position against the engine or the human-like opponent.
import { messageOf } from "./page.js";
import { legalSteps } from "./rules.js";
import { tryMoves } from "./server.js";
import { playSound } from "./sound.js";

/** @typedef {{waiting: () => void, answered: (verdict: Verdict) => void, failed: (message: string) => void}} Listeners */

export class Sparring {
  /** @type {string[]} Of both sides, in UCI. */
  moves = [];
  #board;
  #start;
  #position;
  #on;
  #over = false;
  #round = 0;

  /**
   * @param {import("./board.js").ChessBoard} board
   * @param {Shown} start
   * @param {Listeners} listeners
   */
  constructor(board, start, listeners) {
    this.#board = board;
    this.#position = this.#start = start;
    this.#on = listeners;
  }

  get over() {
    return this.#over;
  }

  /** Answers that are still on their way are dropped. */
  stop() {
    this.#round++;
    this.#board.offer([]);
  }

  restart() {
    this.stop();
    [this.moves, this.#position, this.#over] = [[], this.#start, false];
    this.resume();
  }

  resume() {
    this.#board.show(this.#position);
    this.#board.offer(this.#over ? [] : legalSteps(this.#position.fen), (step) => this.#play(step));
  }

  /** @param {Step} step */
  async #play(step) {
    const round = ++this.#round;
    playSound(step);
    this.#on.waiting();
    try {
      const verdict = await tryMoves(this.#start.fen, [...this.moves, step.uci]);
      if (round !== this.#round) return;
      this.moves.push(step.uci, ...(verdict.reply ? [verdict.reply.uci] : []));
      [this.#position, this.#over] = [verdict.reply ?? step, Boolean(verdict.result)];
      this.#board.show(this.#position, { animate: true });
      this.#on.answered(verdict);
    } catch (error) {
      if (round !== this.#round) return;
      this.resume();
      this.#on.failed(messageOf(error));
    }
  }
}
