// What both pages of a live lesson share: keeping up with its state, and drawing the answers.
import { add, filled, messageOf, one } from "./page.js";
import { ask } from "./server.js";

const LOOK_MILLISECONDS = 450;
const PATIENCE_MILLISECONDS = 5000;

export class LiveFeed {
  address = one("#live").dataset.address;
  /** @type {LiveState | null} */
  state = null;
  /** Sixty students who each fetched every other's answer would hold the whole site up. */
  #boardOnly = "pupil" in one("#live").dataset;
  #onState;
  #onTrouble;

  /**
   * @param {(state: LiveState) => void} onState
   * @param {(message: string) => void} onTrouble called with no words once it is over
   */
  constructor(onState, onTrouble) {
    this.#onState = onState;
    this.#onTrouble = onTrouble;
  }

  /** @param {LiveState | null} state Replies can overtake each other, so an older one is dropped. */
  take(state) {
    if (!state || state.version < (this.state?.version ?? 0)) return;
    this.state = state;
    this.#onState(state);
  }

  /** Joins, and keeps looking until the lesson ends, whatever the network does. */
  async follow() {
    let troubled = false;
    while (this.state?.mode !== "ended") {
      try {
        const look = () => ask(`${this.address}?version=${this.state?.version}&board_only=${this.#boardOnly}`, undefined, "GET", PATIENCE_MILLISECONDS);
        this.take(await (this.state ? look() : ask(this.address, {})));
        if (troubled) this.#onTrouble("");
        troubled = false;
      } catch (error) {
        const gone = /** @type {Error} */ (error).cause === 404;
        if (gone) return location.reload();
        troubled = true;
        this.#onTrouble(messageOf(error) === document.body.dataset.unreachable ? one("#live").dataset.lost : messageOf(error));
      }
      await new Promise((resume) => setTimeout(resume, LOOK_MILLISECONDS));
    }
  }
}

/** @param {LiveState} state */
export function drawVotes({ mode, votes, answered, joined }) {
  const [count, list] = one("#votes").children;
  one("#votes").hidden = !["asking", "shown"].includes(mode);
  count.textContent = filled(one("#live").dataset.count, { answered, joined });
  list.replaceChildren();
  for (const { san, count: chosen } of votes) {
    const row = add(list, "li");
    add(row, "span", { textContent: san });
    add(row, "progress", { max: answered, value: chosen, ariaLabel: san });
    add(row, "span", { textContent: String(chosen) });
  }
}

/** @param {LiveState} state */
export function showWords({ board }) {
  one("#prompt").textContent = board.question;
  Object.assign(one("#comment"), { textContent: board.comment, hidden: !board.comment });
}
