// Sends changes one request at a time. Those made meanwhile are merged, and one that fails is kept and tried again.

const RETRY_MILLISECONDS = 1500;
const REFUSALS = [400, 404, 409];

export class Outbox {
  /** @type {Record<string, unknown> | null} */
  #waiting = null;
  #sending = false;
  #deliver;
  #onError;
  #merge;

  /**
   * @param {(change: Record<string, unknown>) => Promise<unknown>} deliver
   * @param {(error: unknown) => void} onError
   * @param {(earlier: any, later: any) => Record<string, unknown>} merge
   */
  constructor(deliver, onError, merge = (earlier, later) => ({ ...earlier, ...later })) {
    this.#deliver = deliver;
    this.#onError = onError;
    this.#merge = merge;
  }

  get isEmpty() {
    return !this.#sending && !this.#waiting;
  }

  get hasMore() {
    return Boolean(this.#waiting);
  }

  /** @param {Record<string, unknown>} change */
  async send(change) {
    this.#waiting = this.#merge(this.#waiting ?? {}, change);
    if (this.#sending) return;
    this.#sending = true;
    while (this.#waiting) {
      const going = /** @type {Record<string, unknown>} */ (this.#waiting);
      this.#waiting = null;
      try {
        await this.#deliver(going);
      } catch (error) {
        this.#onError(error);
        if (REFUSALS.includes(Number(/** @type {Error} */ (error).cause))) continue;
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
        this.#waiting = this.#merge(going, this.#waiting ?? {});
      }
    }
    this.#sending = false;
  }
}
