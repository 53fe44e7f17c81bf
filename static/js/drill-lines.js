// The lines under a drill's answer: buttons that show a move on the board, and what the drill teaches.
import { add, all, filled, one } from "./page.js";
import { labelOf } from "./rules.js";

const STEP_MILLISECONDS = 900;

/** @type {import("./board.js").ChessBoard} */
const board = one("#drill chess-board");
let playing = 0;

export const stopPlaying = () => clearTimeout(playing);

/**
 * @param {HTMLElement} holder
 * @param {Step[]} steps
 */
export function showLine(holder, steps) {
  for (const old of holder.querySelectorAll("button")) old.remove();
  holder.hidden = !steps.length;
  steps.forEach((step, depth) => {
    const button = add(holder, "button", { textContent: labelOf(step, !depth) });
    button.addEventListener("click", () => {
      stopPlaying();
      for (const other of all("#drill .line button")) other.ariaCurrent = other === button ? "step" : null;
      board.show(step, { animate: true });
    });
  });
}

/** @param {Takeaway | null} takeaway */
export function showTakeaway(takeaway) {
  one("#takeaway").hidden = !takeaway;
  if (!takeaway) return;
  const { why, line, pattern, unit } = takeaway;
  Object.assign(one("#pattern"), { textContent: pattern?.title, hidden: !pattern });
  Object.assign(one("#why"), { textContent: why, hidden: !why });
  one("#look-for").hidden = !pattern;
  one("#look-for").lastElementChild.textContent = pattern?.look_for;
  const learn = one("#learn");
  Object.assign(learn, { hidden: !unit, href: learn.dataset.units.replace("-", unit?.key), textContent: filled(learn.dataset.text, unit ?? {}) });
  showLine(one("#why-line"), line);
  one("[data-do=showWhy]").hidden = !line.length;
  one("#more")?.toggleAttribute("hidden", !takeaway.has_more);
  const form = one("#takeaway form");
  form.action = form.dataset.themes.replace("-", pattern?.key);
}

/** @param {Takeaway} takeaway */
export function playWhy({ fen, line }) {
  stopPlaying();
  board.scrollIntoView({ block: "nearest" });
  board.show({ fen, arrows: `played:${line[0].uci}` });
  const next = (/** @type {HTMLElement[]} */ [button, ...rest]) => {
    playing = setTimeout(() => {
      button.click();
      if (rest.length) next(rest);
    }, STEP_MILLISECONDS);
  };
  next(all("#why-line button"));
}
