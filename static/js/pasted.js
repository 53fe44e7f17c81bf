// The analysis board on a pasted position or game. It lasts as long as the tab.
import { INITIAL_FEN } from "chessops/fen";
import "./board.js";
import { Analysis } from "./analysis.js";
import { draft, keepDraft } from "./drafts.js";
import { filled, messageOf, one, say } from "./page.js";
import { shownFrom } from "./rules.js";
import { Place, readText } from "./tree.js";

const form = one("#paste");
const analysis = new Analysis(new Place(shownFrom(INITIAL_FEN)), {});
const keep = () => keepDraft("analysis", { pgn: analysis.pgn, moves: analysis.at.moves, query: location.search });

/**
 * @param {string} text
 * @param {string[]} moves to stand after
 */
function open(text, moves = []) {
  try {
    const { start, headers, games } = readText(text);
    Object.assign(analysis, { start, headers });
    analysis.go(start.follow(moves));
    say(one("#paste-status"), games > 1 ? filled(form.dataset.several, { games }) : "");
    return true;
  } catch (error) {
    const move = error instanceof Error && error.cause === "move";
    say(one("#paste-status"), filled(form.dataset[move ? "illegal" : "unreadable"], { move: messageOf(error) }), "wrong");
    return false;
  }
}

form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  if (open(form.elements.text.value)) form.reset();
});

const kept = draft("analysis");
const linked = new URLSearchParams(location.search).get("fen");
analysis.go(analysis.start);
if (kept?.query === location.search && /\[FEN|\d\./.test(kept.pgn)) open(kept.pgn, kept.moves);
else if (linked) open(linked);
analysis.onChange = keep;
analysis.onArrive = () => {
  keep();
  return {};
};
