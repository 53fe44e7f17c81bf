// Editing a lesson's chapter on the analysis board. Every change is saved at once, and can be undone.
import "./board.js";
import { Analysis } from "./analysis.js";
import { openAfresh } from "./drafts.js";
import { unsaved } from "./leaving.js";
import { Outbox } from "./outbox.js";
import { dataOf, filled, onAction, one } from "./page.js";
import { labelOf, whiteToMove } from "./rules.js";
import { SavedLines } from "./saved-lines.js";
import { openTree } from "./tree.js";

/** @typedef {import("./tree.js").Place} Place */

const PRAISE = [1, 3];

const form = one("#chapter");
const status = one("#saving");
const opened = openTree(dataOf("chapter-tree"));
const analysis = new Analysis(opened.start, opened.headers);
/** The chapter after each change, the newest last. */
const history = [JSON.stringify(analysis.tree)];
const saved = new SavedLines(form.dataset.address, "PATCH", form.dataset.version);
/** @type {Record<string, unknown>} All that this tab has changed. Each save sends it, so one that was refused is not lost. */
const changes = {};
const outbox = new Outbox(
  async (change) => {
    await saved.save(change);
    if (outbox.hasMore) return;
    unsaved.delete("chapter");
    Object.assign(status, { textContent: form.dataset.saved, className: "small up" });
  },
  (error) => saved.explain(error, status, { start: analysis.start, onMerged, discard: openAfresh }),
);
const isStudents = (/** @type {Place} */ place) => whiteToMove(place.shown.fen) === (analysis.headers.Orientation === "white");

function faceTheStudent() {
  const side = (one("#side").value = analysis.headers.Orientation);
  if ((side === "black") !== analysis.board.hasAttribute("flipped")) analysis.flip();
}

/** @returns {Record<string, Place | undefined>} The place whose comment each field holds. */
function fieldPlaces() {
  const { start, at } = analysis;
  const question = isStudents(start) ? start : (start.children[0] ?? start);
  const [reason] = question.children;
  return { question, reason, comment: [question, reason].includes(at) ? undefined : at };
}

function showFields() {
  for (const [name, place] of Object.entries(fieldPlaces())) {
    const field = one(`#${name}`);
    field.parentElement.hidden = !place;
    field.value = place?.comment ?? "";
    if (name !== "question" && place) field.labels[0].textContent = filled(form.dataset[name], { move: place.parent ? labelOf(place.step, true) : "…" });
  }
  const { at } = analysis;
  one("#also").hidden = !at.parent || isStudents(at) || at.parent.children[0] === at;
  one("#also-right").checked = at.glyphs.some((glyph) => PRAISE.includes(glyph));
}

/** @param {Record<string, unknown>} change */
function save(change) {
  Object.assign(status, { textContent: form.dataset.saving, className: "small muted" });
  unsaved.add("chapter");
  outbox.send(Object.assign(changes, change));
}

function remember() {
  const now = JSON.stringify(analysis.tree);
  if (history.at(-1) !== now) history.push(now);
  one("[data-do=undo]").disabled = history.length < 2;
  save({ pgn: analysis.pgn });
}

/** @param {{title: string, play_out: boolean}} stored */
function onMerged(stored) {
  one("#title").value = changes.title ?? stored.title;
  one("#play-out").checked = changes.play_out ?? stored.play_out;
  // An undo past this point would take the other tab's work away.
  history.length = 0;
  analysis.go(analysis.at);
  remember();
}

analysis.onChange = remember;
analysis.onArrive = () => {
  showFields();
  return {};
};
form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  const place = fieldPlaces()[target.id];
  if (place) {
    place.comment = target.value;
    save({ pgn: analysis.pgn });
  } else if (target.id === "title" && target.value.trim()) save({ title: target.value });
  else if (target.id === "play-out") save({ play_out: target.checked });
  else if (target.id === "side") {
    analysis.headers.Orientation = target.value;
    faceTheStudent();
    analysis.go(fieldPlaces().question ?? analysis.start);
    remember();
  } else if (target.id === "also-right") {
    analysis.at.glyphs = target.checked ? PRAISE.slice(0, 1) : [];
    analysis.go(analysis.at);
    remember();
  }
});
form.addEventListener("change", (/** @type {{target: Element}} */ { target }) => target.matches("textarea") && remember());
onAction({
  undo() {
    history.pop();
    const { moves } = analysis.at;
    Object.assign(analysis, openTree(JSON.parse(history[history.length - 1])));
    faceTheStudent();
    analysis.go(analysis.start.follow(moves));
    remember();
  },
});
analysis.go(fieldPlaces().question ?? analysis.start);
// They start disabled, so that nothing is typed before it can be saved.
for (const field of form.querySelectorAll("input, select, textarea")) field.disabled = false;
