// The eval bar and the engine's three lines.
import { Engine } from "./engine.js";
import { add, filled, messageOf, one } from "./page.js";
import { labelOf, legalSteps, stepsOf, suitsEngine, whiteToMove } from "./rules.js";
import { scoreOf } from "./uci.js";

const SHOWN_PLIES = 8;

/**
 * Returns the function that gives it a position, or null for none.
 * @param {(steps: Step[]) => void} onPick called with a line up to the move that was clicked
 */
export function enginePanel(onPick) {
  const [panel, list, status, bar, toggle] = ["#engine", "#engine-lines", "#engine-status", "#eval-bar", "#engine-on"].map(one);
  /** @type {Shown | null} */
  let position = null;

  /** @type {import("./engine.js").Listener} */
  function draw(lines, depth) {
    const fen = position?.fen ?? "";
    list.replaceChildren();
    status.textContent = depth ? filled(panel.dataset.depth, { depth }) : panel.dataset.server;
    lines.forEach((line, rank) => {
      const { text, chance } = scoreOf(line, whiteToMove(fen));
      if (rank === 0) setBar(chance, text);
      const row = add(list, "li", { className: "line" });
      add(row, "strong", { textContent: text });
      stepsOf(fen, line.moves.slice(0, SHOWN_PLIES)).forEach((step, ply, steps) => {
        add(row, "button", { textContent: labelOf(step, !ply) }).addEventListener("click", () => onPick(steps.slice(0, ply + 1)));
      });
    });
  }

  function setBar(/** @type {number} */ chance, /** @type {string} */ text) {
    bar.style.setProperty("--white", `${chance}%`);
    Object.assign(bar, { ariaValueNow: String(Math.round(chance)), ariaValueText: text, title: text });
  }

  const engine = new Engine(panel.dataset.worker, draw, (error) => (status.textContent = messageOf(error)));

  function refresh() {
    const wanted = toggle.checked ? position : null;
    const shown = wanted && suitsEngine(wanted.fen) ? wanted : null;
    const over = shown && !legalSteps(shown.fen).length;
    list.replaceChildren();
    status.textContent = wanted && !shown ? panel.dataset.impossible : "";
    bar.classList.toggle("off", !shown);
    if (over) setBar(shown.check ? 100 * Number(!whiteToMove(shown.fen)) : 50, shown.check ? "#" : "½");
    engine.analyse(shown && !over ? shown.fen : null);
  }

  toggle.checked = localStorage.getItem("engine") !== "off";
  toggle.addEventListener("change", () => {
    localStorage.setItem("engine", toggle.checked ? "on" : "off");
    refresh();
  });
  return (/** @type {Shown | null} */ shown) => {
    position = shown;
    refresh();
  };
}
