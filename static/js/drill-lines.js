// The lines under a drill's answer: buttons that show a move on the board, and what the drill teaches.
import { LinePlayer, arrowFor } from "./line-player.js";
import { add, all, filled, one } from "./page.js";
import { labelOf } from "./rules.js";

/** @type {import("./board.js").ChessBoard} */
const board = one("#drill chess-board");
const player = new LinePlayer();

export const stopPlaying = () => player.stop();

/** @param {HTMLElement | undefined} button the one whose move is on the board */
function markCurrent(button) {
  for (const other of all("#drill .line button")) other.ariaCurrent = other === button ? "step" : null;
}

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
      markCurrent(button);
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
  // A player who repeats the game's move has just been told why it fails.
  one("#why").hidden = one("#verdict").textContent.includes(why);
  one("#why").lastElementChild.textContent = why;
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
export function playWhy({ fen, line, is_missed_win }) {
  board.scrollIntoView({ block: "nearest" });
  player.play(line.length, (depth) => {
    markCurrent(all("#why-line button")[depth - 1]);
    board.show({ ...(line[depth - 1] ?? { fen }), arrows: arrowFor(line, depth, is_missed_win) }, { animate: depth > 0 });
  });
}
