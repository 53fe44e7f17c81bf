// Entering a game on the board. In a repair, the moves that could not be read wait in `unread`.
import { acceptTyping } from "./board.js";
import { ask, legalMoves } from "./server.js";

const byId = (id) => document.getElementById(id);
const board = document.querySelector("chess-board");
const fields = byId("entry").elements;
const { start, steps } = JSON.parse(byId("sheet-data").textContent);
let unread = fields.unread.value.split(" ").filter(Boolean);
let round = 0;

const position = () => steps.at(-1) ?? { fen: start };
const spans = (texts) => texts.map((textContent) => Object.assign(document.createElement("span"), { textContent }));

function say(message) {
  byId("fault").textContent = message;
  byId("fault").hidden = !message;
}

function render() {
  const played = byId("played");
  const labels = steps.map(({ number, san }, ply) => (ply && number.endsWith("...") ? san : `${number} ${san}`));
  played.replaceChildren(...spans(labels.length ? labels : [played.dataset.none]));
  played.scrollTop = played.scrollHeight;
  byId("unread").replaceChildren(...spans(unread));
  byId("sheet").hidden = !unread.length;
  fields.moves.value = steps.map((step) => step.uci).join(" ");
  fields.unread.value = unread.join(" ");
  board.show(position());
}

/** Draw the game as it stands and offer the next move. Answers to an earlier call are dropped. */
async function refresh({ follow = false } = {}) {
  const mine = ++round;
  say("");
  render();
  try {
    if (follow && unread.length) {
      const followed = await ask("/board/follow/", { fen: position().fen, written: unread });
      if (mine !== round) return;
      steps.push(...followed.steps);
      unread = unread.slice(followed.steps.length);
      say(followed.fault);
      render();
    }
    const legal = await legalMoves(position().fen);
    if (mine !== round) return;
    board.offer(legal, play);
    if (!legal.length) fields.result.value = finalResult(position());
  } catch (error) {
    if (mine === round) say(error.message);
  }
}

function finalResult({ fen, check }) {
  if (!check) return "1/2-1/2";
  return fen.includes(" w ") ? "0-1" : "1-0";
}

function play(step) {
  const inserted = byId("missing").checked;
  byId("missing").checked = false;
  const written = inserted ? null : unread.shift();
  steps.push({ ...step, written: written ?? null });
  refresh({ follow: true });
}

const actions = {
  takeBack() {
    const step = steps.pop();
    // A move that came from the sheet goes back onto it, as it was written there.
    if (step && step.written !== null && byId("entry").dataset.repair) unread.unshift(step.written ?? step.san);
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
};

document.addEventListener("click", (event) => actions[event.target.closest("[data-do]")?.dataset.do]?.());
fields.colour.addEventListener("change", () => {
  const asBlack = fields.colour.value === "black";
  if (asBlack !== board.hasAttribute("flipped")) board.flip();
  const [own, other] = asBlack ? [fields.black, fields.white] : [fields.white, fields.black];
  if (!own.value) [own.value, other.value] = [other.value, ""];
});
acceptTyping(byId("typed-move"), board);
refresh();
