// Three lines for a position: from Stockfish in a worker, or from the server's where that cannot run.
import { bestLines } from "./server.js";
import { readInfo } from "./uci.js";

const SEARCH = "go depth 20 movetime 6000";
const SERVER_PAUSE_MILLISECONDS = 350;

/** @typedef {(lines: EngineLine[], depth: number | null) => void} Listener The server's lines have no depth. */

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  #address;
  #onLines;
  #onFailure;
  /** @type {string | null} */
  #wanted = null;
  #searching = false;
  /** The search under way is for a position that is no longer wanted. */
  #stopped = false;
  /** @type {EngineLine[]} */
  #lines = [];
  #timer = 0;

  /**
   * @param {string} address of the worker's script; empty if the site has none
   * @param {Listener} onLines
   * @param {(error: unknown) => void} onFailure
   */
  constructor(address, onLines, onFailure) {
    this.#address = typeof WebAssembly === "object" ? address : "";
    this.#onLines = onLines;
    this.#onFailure = onFailure;
  }

  /** @param {string | null} fen Null stops it. */
  analyse(fen) {
    this.#wanted = fen;
    clearTimeout(this.#timer);
    this.#stopped = this.#searching;
    if (this.#searching) this.#worker?.postMessage("stop");
    else if (fen && this.#address) this.#search(fen);
    // Someone who steps through a game should not send a search for every move.
    else if (fen) this.#timer = setTimeout(() => this.#askServer(fen), SERVER_PAUSE_MILLISECONDS);
  }

  /** @param {string} fen */
  #search(fen) {
    this.#worker ??= this.#startWorker();
    this.#searching = true;
    this.#lines = [];
    this.#worker.postMessage(`position fen ${fen}`);
    this.#worker.postMessage(SEARCH);
  }

  #startWorker() {
    const worker = new Worker(this.#address);
    worker.addEventListener("message", ({ data }) => this.#hear(String(data)));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      worker.terminate();
      [this.#worker, this.#searching, this.#address] = [null, false, ""];
      this.analyse(this.#wanted);
    });
    worker.postMessage("uci");
    worker.postMessage("setoption name MultiPV value 3");
    return worker;
  }

  /** @param {string} output */
  #hear(output) {
    const info = readInfo(output);
    if (info && !this.#stopped) {
      this.#lines[info.rank - 1] = info;
      this.#onLines(this.#lines.filter(Boolean), info.depth);
    } else if (output.startsWith("bestmove")) {
      const again = this.#stopped;
      [this.#searching, this.#stopped] = [false, false];
      if (again) this.analyse(this.#wanted);
    }
  }

  /** @param {string} fen */
  async #askServer(fen) {
    try {
      const lines = await bestLines(fen);
      if (fen === this.#wanted) this.#onLines(lines, null);
    } catch (error) {
      if (fen === this.#wanted) this.#onFailure(error);
    }
  }
}
