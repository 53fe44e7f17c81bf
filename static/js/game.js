// The game page: the analysis board, with the review's moments, the clocks, the graph and saved variations.
import "./board.js";
import { Analysis } from "./analysis.js";
import { Draft } from "./drafts.js";
import { drawGraph } from "./graph.js";
import { LinePlayer, arrowFor } from "./line-player.js";
import { all, dataOf, onAction, one, say } from "./page.js";
import { labelOf, shownFrom, whiteToMove } from "./rules.js";
import { SavedLines } from "./saved-lines.js";
import { Place, openTree } from "./tree.js";

/** @type {GameData} */
const game = dataOf("game-data");
/** The game's own positions, by the plies played. */
const places = [new Place(shownFrom(game.start))];
for (const step of game.steps) places.push(Object.assign(places[places.length - 1].add(step), { played: true }));
const status = one("#copy-status");
/** One who may not save has no draft. */
const draft = one("[data-do=save]") && new Draft("lines", status);
const saved = new SavedLines(`/api/v1/games/${game.id}/variations/`, "PUT", draft?.resumed?.version ?? dataOf("saved-version"));
/** @type {PastedTree | null} */
const stored = dataOf("saved-variations");
const lines = draft?.resumed?.tree ?? stored?.tree;
if (lines) openTree(lines, places[0]);
status.textContent = stored?.left_out ?? "";

const analysis = new Analysis(places[0], game.headers);
const player = new LinePlayer();
const goTo = (/** @type {number} */ ply) => analysis.go(places[Math.max(0, Math.min(game.steps.length, ply))]);
const isOwnPly = (/** @type {number} */ ply) => ((ply % 2 === 1) === whiteToMove(game.start)) === game.white;
const momentAt = (/** @type {number} */ ply) => game.moments.find((moment) => moment.ply === ply + 1);
const markGraph = one(".graph") ? drawGraph(one(".graph"), game, isOwnPly, goTo) : () => {};
/** @type {(place: Place) => number} Where the line to a place leaves the game. */
const leftAt = (place) => (place.parent && !place.played ? leftAt(place.parent) : places.indexOf(place));

/**
 * @param {number} ply
 * @param {boolean} own
 */
function clockText(ply, own) {
  const left = game.clocks.findLast((seconds, index) => index < Math.max(ply, 2) && isOwnPly(index + 1) === own && seconds !== null);
  return typeof left === "number" ? `${Math.floor(left / 60)}:${String(Math.floor(left % 60)).padStart(2, "0")}` : "";
}

analysis.mistakes = new Set(game.moments.map(({ ply }) => places[ply]));
analysis.onArrive = (/** @type {Place} */ place) => {
  // Whoever moves the board takes it over from a line that is playing.
  player.stop();
  const ply = leftAt(place);
  const moment = place === places[ply] ? momentAt(ply) : undefined;
  for (const panel of all(".moment")) panel.toggleAttribute("data-current", Number(panel.dataset.before) === ply);
  one("#own-clock").textContent = clockText(ply, true);
  one("#other-clock").textContent = clockText(ply, false);
  markGraph(ply);
  const noteButton = one("#note-on-move");
  if (noteButton) {
    // With a mistake's arrow on the board, the move meant is the one that is about to be played.
    const meant = moment?.ply ?? ply;
    Object.assign(noteButton, { value: meant, hidden: !meant });
    if (meant) noteButton.firstElementChild.textContent = labelOf(places[meant].step, true);
  }
  const bestMove = place === places[ply] && game.best_moves[ply + 1];
  if (analysis.thinking) return {};
  return moment ? { arrows: moment.arrows, marks: moment.squares } : bestMove ? { arrows: `better:${bestMove}` } : {};
};
analysis.onVerdict = (/** @type {Place} */ place, /** @type {Verdict} */ verdict) => {
  const moment = place.parent && momentAt(places.indexOf(place.parent));
  // The review's figure knows the game so far and its clocks, and is on the page already.
  verdict.share = moment?.shares[place.step.uci] ?? verdict.share;
  if (analysis.thinking && verdict.good && moment) think(false);
};
analysis.onChange = () => {
  draft?.keep({ tree: analysis.tree, version: saved.version });
  draft?.announce();
  showSaved(false);
};

/** @param {boolean} isSaved */
function showSaved(isSaved) {
  const button = one("[data-do=save]");
  if (button) Object.assign(button, { disabled: isSaved, textContent: button.dataset[isSaved ? "saved" : "unsaved"] });
}

/** @param {boolean} on */
function think(on) {
  analysis.thinking = on;
  document.body.toggleAttribute("data-thinking", on);
  if (on) goTo(game.moments[0].ply - 1);
  else analysis.go(analysis.at);
}

/** @param {DOMStringMap} data */
function showMoment({ before }) {
  goTo(Number(before));
  analysis.board.scrollIntoView({ block: "nearest" });
}

/** @param {DOMStringMap} data */
function playLine({ before, line }) {
  const steps = momentAt(Number(before))?.[/** @type {"better" | "refutation"} */ (line)] ?? [];
  analysis.board.scrollIntoView({ block: "nearest" });
  player.play(steps.length, (depth) => {
    analysis.go(places[Number(before)].addLine(steps.slice(0, depth)));
    analysis.board.point({ arrows: arrowFor(steps, depth, line === "better"), marks: "" });
  });
}

async function save() {
  const { pgn } = analysis;
  try {
    await saved.save({ pgn });
    say(status, "");
    if (pgn !== analysis.pgn) return analysis.onChange();
    draft.forget();
    showSaved(true);
  } catch (error) {
    const onMerged = () => {
      analysis.go(analysis.at);
      save();
    };
    saved.explain(error, status, { start: analysis.start, onMerged, discard: () => draft.discard() });
  }
}

onAction({ show: showMoment, playLine, reveal: () => think(false), save });

for (const button of all("[data-ply]")) {
  const { ply, line, depth } = button.dataset;
  button.addEventListener("click", () => {
    const steps = line ? momentAt(Number(ply))?.[/** @type {"better" | "refutation"} */ (line)] : [];
    places[Number(ply)].addLine(steps ?? []);
    analysis.go(places[Number(ply)].addLine(steps?.slice(0, Number(depth)) ?? []));
    analysis.board.scrollIntoView({ block: "nearest" });
  });
}

const preference = one("#think-first");
preference?.addEventListener("change", () => {
  // A cookie, so that the server hides the answer before any script has run.
  document.cookie = `think_first=1; path=/; samesite=lax; max-age=${preference.checked ? 365 * 86400 : 0}`;
  think(preference.checked);
});
analysis.thinking = Boolean(preference?.checked);
document.body.toggleAttribute("data-thinking", analysis.thinking);
showSaved(!draft?.resumed);
const asked = Number(new URLSearchParams(location.search).get("ply") ?? NaN);
goTo(Number.isInteger(asked) ? asked : analysis.thinking ? game.moments[0].ply - 1 : game.open_at);
