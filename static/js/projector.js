// The projector's board: either side can be moved, and revealing the answer draws its arrows.
import "./board.js";
import { onAction, one } from "./page.js";
import { legalSteps, shownFrom } from "./rules.js";
import { starsAfter } from "./showing.js";

/** @type {import("./board.js").ChessBoard | null} */
const board = one(".projector chess-board");
const stars = board?.getAttribute("stars") ?? "";
const line = board ? [shownFrom(board.getAttribute("fen") ?? "")] : [];

/** @param {number} length of the line that stays */
function show(length) {
  line.length = Math.max(1, length);
  const position = line[line.length - 1];
  if (!board) return;
  const { answer, marks, asked, oneSide } = board.dataset;
  const pointers = one("#reveal").open ? { arrows: answer, marks } : { arrows: asked };
  board.show({ ...position, ...(line.length === 1 && pointers) });
  board.point({ stars: line.reduce(starsAfter, stars) });
  // In a walk the same side moves every time.
  const fen = oneSide === undefined ? position.fen : position.fen.replace(/ [wb] \S+ \S+/, ` ${line[0].fen.split(" ")[1]} - -`);
  board.offer(legalSteps(fen), (step) => show(line.push(step)));
}

if (board) {
  onAction({ back: () => show(line.length - 1), restart: () => show(1) });
  one("#reveal").addEventListener("toggle", () => show(1));
  show(1);
}
