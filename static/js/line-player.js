// Playing a line on a board by itself, one move at a time.

const STEP_MILLISECONDS = 900;

export class LinePlayer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * Call `show` with each depth from 0 to `length`, with a pause between them.
   * @param {number} length
   * @param {(depth: number) => void} show
   */
  play(length, show, depth = 0) {
    this.stop();
    show(depth);
    if (depth < length) this.#timer = setTimeout(() => this.play(length, show, depth + 1), STEP_MILLISECONDS);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/**
 * The arrow of the move that comes next in a line, as the board's `arrows` attribute takes it.
 * @param {{uci: string}[]} line It starts with a move of the player's.
 * @param {number} depth the moves that have been made
 * @param {boolean} isGood whether the player's side of the line is the one to copy
 */
export function arrowFor(line, depth, isGood) {
  const own = isGood ? "better" : "played";
  return depth < line.length ? `${depth % 2 ? "threat" : own}:${line[depth].uci}` : "";
}
