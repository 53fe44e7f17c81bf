// The coach's board in a live lesson. What is done on it goes to everyone.
import { INITIAL_FEN } from "chessops/fen";
import "./board.js";
import { Analysis } from "./analysis.js";
import { draft, keepDraft } from "./drafts.js";
import { unsaved } from "./leaving.js";
import { mergeChanges } from "./live-change.js";
import { LiveFeed, drawVotes, showWords } from "./live.js";
import { Outbox } from "./outbox.js";
import { add, dataOf, filled, messageOf, onAction, one, say } from "./page.js";
import { labelOf, shownFrom, stepsOf } from "./rules.js";
import { SavedLines } from "./saved-lines.js";
import { ask, readText } from "./server.js";
import { Place, openTree, toPgn } from "./tree.js";

/** @type {{id: number, pgn: string, version: string}[]} */
const chapters = dataOf("chapters");
/** @type {Map<unknown, SavedLines>} */
const saved = new Map(chapters.map(({ id, version }) => [id, new SavedLines(`/api/v1/chapters/${id}/`, "PATCH", version)]));
const [chooser, hand, hide, saveButton] = ["#chapter", "#hand", "#hide-answers", "[data-do=save]"].map(one);
const analysis = new Analysis(new Place(shownFrom(INITIAL_FEN)), {});
/** @type {Map<number | null, {start: Place, headers: Record<string, string>}>} With the lines tried so far. */
const trees = new Map();
/** @type {number | null | undefined} */
let chapter;
let catchingUp = false;
let asking = false;

const trouble = (/** @type {string} */ message) => say(one("#trouble"), message, "wrong");
const feed = new LiveFeed(draw, trouble);
const outbox = new Outbox(
  async (change) => {
    const state = await ask(`${feed.address}lead/`, change);
    trouble("");
    // By then the outbox is empty, so the board can catch up with this state.
    setTimeout(() => feed.take(state.version < (feed.state?.version ?? 0) ? feed.state : state));
  },
  (error) => trouble(messageOf(error)),
  mergeChanges,
);
const sendShapes = () => outbox.send({ shapes: analysis.at.shapes });

/** @param {LiveState} state */
function draw(state) {
  // A reload would cut off the request that ended the lesson, and ask about unsaved lines a second time.
  if (state.mode === "ended") return one("#ending").dataset.sending || location.reload();
  if (outbox.isEmpty) catchUp(state);
  if (outbox.isEmpty) asking = state.mode === "asking";
  showWords(state);
  drawVotes(state);
  one("#notes").hidden = Boolean(state.board.comment);
  one("[data-do=ask]").hidden = state.mode === "asking";
  one("[data-do=showAnswers]").hidden = state.mode !== "asking";
  one("#joined").textContent = filled(one("#live").dataset.joined, { joined: state.joined });
  one("#pupils").replaceChildren();
  for (const { name, answer } of state.pupils) add(one("#pupils"), "li", { textContent: answer ? `${name}: ${answer}` : name });
  for (const { id, name } of state.pupils) if (!hand.querySelector(`[value="${id}"]`)) add(hand, "option", { value: String(id), textContent: name });
  if (outbox.isEmpty) hand.value = state.handed_to ?? "";
}

/**
 * Have the server read a chapter, and then catch up with the newest state.
 * @param {number | null} id
 * @param {string} start the position to show if the chapter has been deleted
 */
async function load(id, start) {
  try {
    const { tree } = await readText(chapters.find((each) => each.id === id)?.pgn ?? start);
    if (!trees.has(id)) trees.set(id, openTree(tree));
    if (feed.state) draw(feed.state);
  } catch (error) {
    trouble(messageOf(error));
  }
}

/** @param {LiveState} state After a reload, a new chapter, or a student's move. */
function catchUp({ chapter: current, board }) {
  if (current === chapter && String(board.moves) === String(analysis.at.moves)) return;
  if (!trees.has(current)) return void load(current, board.start);
  Object.assign(analysis, trees.get(current));
  [chapter, chooser.value] = [current, current];
  showSaved();
  one("[data-do=nextChapter]").disabled = chooser.selectedIndex === chapters.length - 1;
  if (board.flipped !== analysis.board.hasAttribute("flipped")) analysis.board.flip();
  const place = analysis.start.addLine(stepsOf(board.start, board.moves));
  if (board.shapes.length) place.shapes = board.shapes;
  catchingUp = true;
  analysis.go(place);
  catchingUp = false;
  if (place.shapes.length > board.shapes.length) sendShapes();
}

analysis.onArrive = (/** @type {Place} */ place) => {
  const [next] = place.children;
  const own = place.parent ? place.comment : "";
  one("#notes").textContent = own || (next ? `${labelOf(next.step, true)} ${next.comment}` : "");
  one("[data-do=reveal]").disabled = !own;
  if (!catchingUp && chapter !== undefined) outbox.send({ moves: place.moves, shapes: place.shapes });
  return {};
};
analysis.onChange = () => {
  if (saved.has(chapter)) unsaved.add(chapter);
  showSaved();
  sendShapes();
};
analysis.mayStep = () => {
  if (asking) say(one("#trouble"), one("#live").dataset.asking, "close");
  return !asking;
};
analysis.onFlip = () => void outbox.send({ flipped: analysis.board.hasAttribute("flipped") });

function showSaved() {
  Object.assign(saveButton, { disabled: !unsaved.has(chapter), textContent: saveButton.dataset[unsaved.has(chapter) ? "unsaved" : "saved"] });
}

/** @param {typeof chapter} id */
async function save(id) {
  const [lines, tree, status] = [saved.get(id), trees.get(id ?? null), one("#copy-status")];
  if (!lines || !tree) return;
  const pgn = toPgn(tree.start, tree.headers);
  try {
    await lines.save({ pgn });
    if (pgn === toPgn(tree.start, tree.headers)) unsaved.delete(id);
    say(status, "");
    showSaved();
  } catch (error) {
    const onMerged = () => {
      analysis.go(analysis.at);
      save(id);
    };
    const discard = () => {
      unsaved.delete(id);
      location.reload();
    };
    lines.explain(error, status, { start: tree.start, onMerged, discard });
  }
}

const openChosen = () => outbox.send({ chapter: Number(chooser.value) });
chooser.addEventListener("change", openChosen);
hand.addEventListener("change", () => outbox.send(hand.value ? { mode: "handed", student: Number(hand.value) } : { mode: "follow" }));
function hideAnswers() {
  analysis.thinking = document.body.toggleAttribute("data-thinking", hide.checked);
  keepDraft("hide", hide.checked);
}
hide.checked = Boolean(draft("hide"));
hide.addEventListener("change", hideAnswers);
onAction({
  nextChapter() {
    chooser.selectedIndex = Math.min(chooser.selectedIndex + 1, chapters.length - 1);
    openChosen();
  },
  ask() {
    asking = true;
    outbox.send({ mode: "asking" });
  },
  showAnswers() {
    asking = false;
    outbox.send({ mode: "shown" });
  },
  reveal: () => outbox.send({ revealed: true }),
  save: () => save(chapter),
});
saveButton.disabled = true;
hideAnswers();
feed.follow();
