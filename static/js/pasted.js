// The analysis board on a pasted position or game. It lasts as long as the tab.
import { INITIAL_FEN } from "chessops/fen";
import "./board.js";
import { Analysis } from "./analysis.js";
import { draft, keepDraft } from "./drafts.js";
import { unsaved } from "./leaving.js";
import { dataOf, messageOf, one, say } from "./page.js";
import { shownFrom } from "./rules.js";
import { readText } from "./server.js";
import { Place, openTree } from "./tree.js";

const form = one("#paste");
const analysis = new Analysis(new Place(shownFrom(INITIAL_FEN)), {});
const keep = () => keepDraft("board", { tree: analysis.tree, moves: analysis.at.moves, query: location.search });

/**
 * @param {BoardTree} tree
 * @param {string[]} moves to stand after
 */
function show(tree, moves = []) {
  Object.assign(analysis, openTree(tree));
  analysis.go(analysis.start.follow(moves));
}

/** @param {string} text It stays in the form unless all of it was read. */
async function open(text) {
  try {
    const { tree, left_out: leftOut } = await readText(text);
    show(tree);
    say(one("#paste-status"), leftOut);
    if (!leftOut) form.reset();
  } catch (error) {
    say(one("#paste-status"), messageOf(error), "wrong");
  }
}

form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  open(form.elements.text.value);
});

const kept = draft("board");
const saved = dataOf("saved-variations");
const linked = new URLSearchParams(location.search).get("fen");
analysis.go(analysis.start);
if (kept?.query === location.search) show(kept.tree, kept.moves);
else if (saved) show(saved.tree);
else if (linked) open(linked);
analysis.onChange = () => {
  keep();
  unsaved.add("board");
};
analysis.onArrive = () => {
  keep();
  return {};
};
