// A tree of moves as text that can be clicked, with each variation indented under the move it replaces.
import { add } from "./page.js";
import { labelOf } from "./rules.js";

/** @typedef {import("./tree.js").Place} Place */

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/**
 * @param {HTMLElement} list
 * @param {Place} start
 * @param {{current: Place, mistakes: Set<Place>, onPick: (place: Place) => void}} options
 */
export function drawMoves(list, start, { current, mistakes, onPick }) {
  const hadFocus = list.contains(document.activeElement);

  const move = (/** @type {HTMLElement} */ holder, /** @type {Place} */ place, /** @type {boolean} */ first) => {
    const button = add(holder, "button", { textContent: labelOf(place.step, first) + place.glyphs.map((glyph) => GLYPHS[glyph] ?? "").join(""), type: "button" });
    button.classList.toggle("mistake", mistakes.has(place));
    button.ariaCurrent = place === current ? "step" : null;
    button.addEventListener("click", () => onPick(place));
    if (place.comment) add(holder, "span", { textContent: place.comment, className: "comment" });
  };
  const line = (/** @type {HTMLElement} */ holder, /** @type {Place} */ from, /** @type {boolean} */ first) => {
    for (let place = from; place.children.length; [place] = place.children) {
      const [main, ...others] = place.children;
      move(holder, main, first);
      for (const other of others) {
        const variation = add(holder, "div", { className: "variation" });
        move(variation, other, true);
        line(variation, other, false);
      }
      first = others.length > 0;
    }
  };

  list.replaceChildren();
  line(list, start, true);
  const marked = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  list.scrollTop = marked ? marked.offsetTop - list.clientHeight / 2 : 0;
  if (hadFocus) marked?.focus({ preventScroll: true });
}
