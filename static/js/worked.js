// A unit's idea, and then its worked positions, one sentence at a time.
import "./board.js";
import { dataOf, onAction, one } from "./page.js";
import "./read-aloud.js";
import { showInTurn } from "./showing.js";

/** @type {{say: string, fen: string, moves: Step[], arrows: string, marks: string, stars: string, white: boolean}[]} */
const worked = dataOf("pictures");
const pictures = [{ ...worked[0], say: one("#say").textContent, moves: [], arrows: "", marks: "" }, ...worked];
/** @type {import("./board.js").ChessBoard} */
const board = one("#worked chess-board");
const forward = one("[data-do=forward]");
const labels = [forward.textContent, one("#next-label").content.textContent];
let place = 0;

/** @param {number} step */
function turn(step) {
  place = Math.max(0, Math.min(pictures.length - 1, place + step));
  const { say, fen, moves, arrows, marks, stars, white } = pictures[place];
  const made = moves.filter(({ uci }) => uci !== "0000");
  const isLast = place === pictures.length - 1;
  if (board.hasAttribute("flipped") === white) board.flip();
  board.point({ stars });
  if (step < 0 || !made.length) showInTurn(board, [made.at(-1) ?? { fen }], { arrows, marks }, false);
  else {
    board.show({ fen });
    showInTurn(board, made, { arrows, marks });
  }
  one("#say").textContent = say;
  one("[data-do=back]").hidden = !place;
  Object.assign(forward, { hidden: isLast, textContent: labels[Math.min(place, 1)] });
  one("#your-turn").hidden = !isLast;
  if (isLast) one("#your-turn").focus({ preventScroll: true });
}

onAction({ back: () => turn(-1), forward: () => turn(1) });
document.addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
  if (step) turn(step);
});
turn(0);
