// Keeping up with a numbered state on the server, such as a lesson's or a game's, whatever the network does.
import { messageOf } from "./page.js";
import { listen } from "./push.js";
import { ask } from "./server.js";

const PATIENCE_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 1000;

/** @template {{version: number}} State */
export class Following {
  /** @type {State | null} */
  state = null;
  #source;
  #onState;
  #onTrouble;
  #troubled = false;

  /**
   * @param {{address: string, topic: string, lost: string, joins?: boolean}} source with `joins`, the first request is a POST
   * @param {(state: State) => void} onState
   * @param {(message: string) => void} onTrouble called with no words once it is over
   */
  constructor(source, onState, onTrouble) {
    this.address = source.address;
    this.#source = source;
    this.#onState = onState;
    this.#onTrouble = onTrouble;
  }

  /** @param {State | null} state Replies can overtake each other, so an older one is dropped. */
  take(state) {
    if (!state || state.version < (this.state?.version ?? 0)) return;
    this.state = state;
    this.#onState(state);
  }

  async follow() {
    while (!(await this.#ask(this.#source.joins))) await pause();
    listen(this.#source.topic, {
      // Once the topic is closed, a plain request says why: the sign-in has ended, or the thing has gone.
      take: (state) => (state ? this.#heard(state) : pause().then(() => this.follow())),
      catchUp: () => this.#ask(),
    });
  }

  /** @param {State} state */
  #heard(state) {
    this.take(state);
    if (this.#troubled) this.#onTrouble("");
    this.#troubled = false;
  }

  /** Whether the server answered. */
  async #ask(joins = false) {
    try {
      this.#heard(await ask(this.address, joins ? {} : undefined, "POST", PATIENCE_MILLISECONDS));
      return true;
    } catch (error) {
      if (/** @type {Error} */ (error).cause === 404) location.reload();
      this.#troubled = true;
      this.#onTrouble(messageOf(error) === document.body.dataset.unreachable ? this.#source.lost : messageOf(error));
      return false;
    }
  }
}

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
