// The projector's board: either side can be moved, and revealing the answer draws its arrows.
import "./board.js";
import { onAction, one } from "./page.js";
import { legalSteps, shownFrom } from "./rules.js";

/** @type {import("./board.js").ChessBoard | null} */
const board = one(".projector chess-board");
const line = board ? [shownFrom(board.getAttribute("fen") ?? "")] : [];

/** @param {number} length of the line that stays */
function show(length) {
  line.length = Math.max(1, length);
  const position = line[line.length - 1];
  board?.show({ ...position, arrows: line.length === 1 && one("#reveal").open ? board.dataset.answer : "" });
  board?.offer(legalSteps(position.fen), (step) => show(line.push(step)));
}

if (board) {
  onAction({ back: () => show(line.length - 1), restart: () => show(1) });
  one("#reveal").addEventListener("toggle", () => show(1));
  show(1);
}
