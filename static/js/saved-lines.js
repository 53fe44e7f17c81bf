// Lines that the server keeps: a game's variations, or a chapter. Each save names the version that it started from.
import { messageOf, offerChoices } from "./page.js";
import { ask, readText } from "./server.js";
import { openTree } from "./tree.js";

export class SavedLines {
  #address;
  #method;

  /**
   * @param {string} address
   * @param {string} method
   * @param {string} version
   */
  constructor(address, method, version) {
    this.#address = address;
    this.#method = method;
    this.version = version;
  }

  /** @param {object} change */
  async save(change) {
    this.version = (await ask(this.#address, { ...change, version: this.version }, this.#method)).version;
  }

  /**
   * Say why a save failed. If it was stale, the stored lines can be added to those on the board.
   * @param {unknown} error
   * @param {HTMLElement} notice
   * @param {{start: import("./tree.js").Place, onMerged: (stored: any) => unknown, discard: () => unknown}} board
   */
  explain(error, notice, board) {
    if (/** @type {Error} */ (error).cause !== 409) return void Object.assign(notice, { textContent: messageOf(error), className: "small down" });
    const keepBoth = async () => {
      try {
        const stored = await ask(this.#address);
        if (stored.pgn && !board.start.absorb(openTree((await readText(stored.pgn)).tree).start)) throw error;
        this.version = stored.version;
        board.onMerged(stored);
      } catch (failure) {
        offerChoices(notice, messageOf(failure), { keepBoth, discardMine: board.discard });
      }
    };
    offerChoices(notice, messageOf(error), { keepBoth, discardMine: board.discard });
  }
}
