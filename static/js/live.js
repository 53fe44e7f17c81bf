// What both pages of a live lesson share: keeping up with its state, and drawing the answers.
import { Following } from "./following.js";
import { add, filled, one } from "./page.js";

/** @extends {Following<LiveState>} */
export class LiveFeed extends Following {
  /**
   * @param {(state: LiveState) => void} onState
   * @param {(message: string) => void} onTrouble called with no words once it is over
   */
  constructor(onState, onTrouble) {
    const { address = "", lost = "", pupil } = one("#live").dataset;
    const key = address.split("/").at(-2);
    super({ address, lost, topic: `${pupil === undefined ? "answers" : "lesson"}:${key}`, joins: true }, onState, onTrouble);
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
