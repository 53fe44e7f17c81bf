// <opening-line>: a board and its moves. Choosing a move shows the position after it.
import "./board.js";

document.addEventListener("click", (event) => {
  const move = /** @type {any} */ (event.target).closest("opening-line button");
  if (!move) return;
  const line = move.closest("opening-line");
  line.querySelector("[aria-current]")?.removeAttribute("aria-current");
  move.ariaCurrent = "true";
  line.querySelector("chess-board").show(move.dataset, { animate: true });
});
