// Entering a game on the board. In a repair, the moves that could not be read wait in `unread`.
import "./site.js";
import { dataOf, messageOf, onAction, one } from "./page.js";
import { labelOf, legalSteps, stepsOf, whiteToMove } from "./rules.js";
import { ask } from "./server.js";
import { acceptTyping } from "./typed-move.js";

/** @type {import("./board.js").ChessBoard} */
const board = one("chess-board");
const form = one("#entry");
const fields = form.elements;
const { start } = dataOf("sheet-data");
const wordsOf = (/** @type {string} */ text) => text.split(" ").filter(Boolean);
/** @type {(Step & {written?: string | null})[]} `written` is the sheet's move that it replaced; null if none. */
const steps = stepsOf(start, wordsOf(fields.moves.value));
let unread = wordsOf(fields.unread.value);
let round = 0;

/** @returns {Shown} */
const position = () => steps.at(-1) ?? { fen: start };
const spans = (/** @type {string[]} */ texts) => texts.map((textContent) => Object.assign(document.createElement("span"), { textContent }));

/** @param {string} message */
function say(message) {
  Object.assign(one("#fault"), { textContent: message, hidden: !message });
}

function render() {
  const played = one("#played");
  const labels = steps.map((step, ply) => labelOf(step, !ply));
  played.replaceChildren(...spans(labels.length ? labels : [played.dataset.none]));
  played.scrollTop = played.scrollHeight;
  one("#unread").replaceChildren(...spans(unread));
  one("#sheet").hidden = !unread.length;
  fields.moves.value = steps.map((step) => step.uci).join(" ");
  fields.unread.value = unread.join(" ");
  const { fen, check } = position();
  const legal = legalSteps(fen);
  if (!legal.length) fields.result.value = !check ? "1/2-1/2" : whiteToMove(fen) ? "0-1" : "1-0";
  board.show(position());
  board.offer(legal, play);
}

/** Draw the game after a change, and perhaps follow the sheet on. Answers to an earlier call are dropped. */
async function refresh({ follow = false } = {}) {
  const mine = ++round;
  say("");
  render();
  try {
    if (follow && unread.length) {
      board.offer([]);
      const followed = await ask("/board/follow/", { fen: position().fen, written: unread });
      if (mine !== round) return;
      steps.push(...followed.steps);
      unread = unread.slice(followed.steps.length);
      say(followed.fault);
    }
  } catch (error) {
    if (mine === round) say(messageOf(error));
  }
  render();
  form.dispatchEvent(new Event("input"));
}

/** @param {Step} step */
function play(step) {
  const inserted = one("#missing").checked;
  one("#missing").checked = false;
  steps.push({ ...step, written: (inserted ? null : unread.shift()) ?? null });
  refresh({ follow: true });
}

function faceThePlayer() {
  if ((fields.colour.value === "black") !== board.hasAttribute("flipped")) board.flip();
}

onAction({
  takeBack() {
    const step = steps.pop();
    // A move that came from the sheet goes back onto it, as it was written there.
    if (step && step.written !== null && form.dataset.repair) unread.unshift(step.written ?? step.san);
    refresh();
  },
  flip: () => board.flip(),
  playOn: () => refresh({ follow: true }),
  dropOne() {
    unread.shift();
    refresh({ follow: true });
  },
  dropAll() {
    unread = [];
    refresh();
  },
});
fields.colour.addEventListener("change", () => {
  faceThePlayer();
  const [own, other] = fields.colour.value === "black" ? [fields.black, fields.white] : [fields.white, fields.black];
  if (!own.value) [own.value, other.value] = [other.value, ""];
  form.dispatchEvent(new Event("input"));
});
acceptTyping(one("#typed-move"), board);
faceThePlayer();
render();
