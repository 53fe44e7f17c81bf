// Playing on from a position against the engine, with a verdict on each move.
import { legalMoves, tryMoves } from "./server.js";

export class Sparring {
  #board;
  #report;
  #fen;
  #turns = [];
  #round = 0;

  /** `report(state, detail)` hears "yours", "waiting", "answered" with the answer, or "failed" with a message. */
  constructor(board, report) {
    this.#board = board;
    this.#report = report;
  }

  async start(position) {
    const round = ++this.#round;
    this.#fen = position.fen;
    this.#turns = [];
    this.#board.show(position);
    try {
      const legal = await legalMoves(position.fen);
      if (round !== this.#round) return;
      this.#turns = [{ position, legal, moves: [] }];
      this.#offer();
      this.#report("yours");
    } catch (error) {
      if (round === this.#round) this.#report("failed", error.message);
    }
  }

  /** Answers that are still on their way are dropped. */
  stop() {
    this.#round++;
  }

  takeBack() {
    if (!this.#turns.length) return;
    this.stop();
    if (this.#turns.length > 1) this.#turns.pop();
    this.#offer();
    this.#report("yours");
  }

  get moves() {
    return this.#turns.at(-1).moves;
  }

  #offer(options) {
    const { position, legal } = this.#turns.at(-1);
    this.#board.show(position, options);
    this.#board.offer(legal, (step) => this.#play(step));
  }

  async #play(step) {
    const round = ++this.#round;
    const moves = [...this.moves, step.uci];
    this.#report("waiting");
    try {
      const answer = await tryMoves(this.#fen, moves, Number(document.getElementById("opponent")?.value) || null);
      if (round !== this.#round) return;
      const { reply, legal } = answer;
      this.#turns.push({ position: reply ?? step, legal, moves: reply ? [...moves, reply.uci] : moves });
      this.#offer({ animate: Boolean(reply) });
      this.#report("answered", { ...answer, step });
    } catch (error) {
      if (round !== this.#round) return;
      this.#offer();
      this.#report("failed", error.message);
    }
  }
}
