// The game page: stepping through the game and its side lines, thinking first, and trying again.
import { acceptTyping } from "./board.js";
import { drawGraph } from "./graph.js";
import { Sparring } from "./sparring.js";

const game = JSON.parse(document.getElementById("game-data").textContent);
const page = document.getElementById("study");
const board = page.querySelector("chess-board");
const all = (selector) => [...page.querySelectorAll(selector)];
const one = (selector) => page.querySelector(selector);

const whiteStarts = game.start.split(" ")[1] === "w";
const isOwnPly = (ply) => ((ply % 2 === 1) === whiteStarts) === game.white;
const positionAt = (ply) => game.steps[ply - 1] ?? { fen: game.start };
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** `ply` moves of the game are on the board; then, in a side line, `depth` moves of that line. */
let at = { ply: 0 };
const markGraph = one(".graph") ? drawGraph(one(".graph"), game, isOwnPly, (ply) => go({ ply })) : () => {};

function clockText(ply, own) {
  const left = game.clocks.findLast((seconds, index) => index < Math.max(ply, 2) && isOwnPly(index + 1) === own && seconds !== null);
  return left === undefined ? "" : `${Math.floor(left / 60)}:${String(Math.floor(left % 60)).padStart(2, "0")}`;
}

const momentAt = (ply) => game.moments.find((moment) => moment.ply === ply + 1);
const shownPosition = () => (at.line ? momentAt(at.ply)[at.line][at.depth - 1] : positionAt(at.ply));

function go(place, options) {
  sparring.stop();
  delete page.dataset.trying;
  one("#trying").hidden = true;
  at = { ...place, ply: clamp(place.ply, 0, game.steps.length) };
  const moment = momentAt(at.ply);
  const hints = moment && !at.line && !("thinking" in page.dataset) ? { arrows: moment.arrows, marks: moment.squares } : {};
  board.show({ ...shownPosition(), ...hints }, options);

  for (const button of all("[data-ply]")) {
    const { ply, line, depth } = button.dataset;
    button.ariaCurrent = Number(ply) === at.ply && line === at.line && Number(depth ?? 0) === (at.depth ?? 0) ? "step" : null;
  }
  for (const panel of all(".moment")) panel.toggleAttribute("data-current", Number(panel.dataset.before) === at.ply);
  const current = one(".moves [aria-current]");
  if (current) one(".moves").scrollTop = current.offsetTop - one(".moves").clientHeight / 2;
  one("#own-clock").textContent = clockText(at.ply, true);
  one("#other-clock").textContent = clockText(at.ply, false);
  markGraph(at.ply);
  const noteButton = one("#note-on-move");
  if (noteButton) {
    // With a mistake's arrow on the board, the move meant is the one that is about to be played.
    const ply = moment ? moment.ply : at.ply;
    noteButton.value = ply;
    noteButton.hidden = ply === 0;
    if (ply) noteButton.firstElementChild.textContent = `${positionAt(ply).number} ${positionAt(ply).san}`;
  }
}

function step(by) {
  if (!at.line) return go({ ply: at.ply + by }, { animate: by > 0 && at.ply < game.steps.length });
  const depth = clamp(at.depth + by, 0, momentAt(at.ply)[at.line].length);
  go(depth ? { ...at, depth } : { ply: at.ply }, { animate: depth > at.depth });
}

const sparring = new Sparring(board, (state, detail) => {
  const { dataset: text } = one("#trying");
  const verdict = one("#verdict");
  verdict.className = "notice quiet";
  if (state === "answered") {
    const ending = detail.result ? `${text.over} ${detail.result}` : "";
    verdict.className = detail.good ? "notice" : detail.mistake ? "notice error" : "notice warning";
    verdict.textContent = `${detail.step.san}: ${detail.good ? text.good : detail.explanation} ${ending}`;
  } else {
    verdict.textContent = state === "failed" ? detail : text[state];
  }
});

function tryFrom(place) {
  go(place);
  page.dataset.trying = "";
  one("#trying").hidden = false;
  sparring.start(shownPosition());
  board.focus({ preventScroll: true });
  board.scrollIntoView({ block: "nearest" });
}

function think(on) {
  page.toggleAttribute("data-thinking", on);
  go(on && game.moments.length ? { ply: game.moments[0].ply - 1 } : at);
}

const actions = {
  first: () => go({ ply: 0 }),
  back: () => step(-1),
  forward: () => step(1),
  last: () => go({ ply: game.steps.length }),
  flip: () => {
    board.flip();
    const [top, bottom] = all(".seat");
    board.before(bottom);
    board.after(top);
  },
  // The player tries their own moves, so on the opponent's turn this starts one move back.
  try: ({ before }) => {
    const ply = Number(before ?? at.ply);
    const own = isOwnPly(ply + 1) ? ply : ply - 1;
    tryFrom({ ply: own < 0 ? 1 : own });
  },
  show: ({ before }) => {
    go({ ply: Number(before) });
    board.scrollIntoView({ block: "nearest" });
  },
  takeBack: () => sparring.takeBack(),
  leave: () => go(at),
  reveal: () => think(false),
};

page.addEventListener("click", (event) => {
  const { dataset } = event.target.closest("[data-do], [data-ply]") ?? {};
  if (dataset?.do) actions[dataset.do](dataset);
  else if (dataset?.line) {
    go({ ply: Number(dataset.ply), line: dataset.line, depth: Number(dataset.depth) }, { animate: true });
    board.scrollIntoView({ block: "nearest" });
  } else if (dataset) go({ ply: Number(dataset.ply) });
});

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", f: "flip", t: "try", Escape: "leave" };
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select, .promotion *");
  if (!action || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if ("trying" in page.dataset && action !== "leave" && action !== "flip") return;
  event.preventDefault();
  actions[action]({});
});

acceptTyping(one("#typed-move"), board);

const preference = document.getElementById("think-first");
if (preference) {
  preference.checked = localStorage.getItem("think-first") === "true";
  preference.addEventListener("change", () => {
    localStorage.setItem("think-first", preference.checked);
    think(preference.checked);
  });
}
page.toggleAttribute("data-thinking", Boolean(preference?.checked));
const asked = Number(new URLSearchParams(location.search).get("ply") ?? NaN);
go({ ply: Number.isInteger(asked) ? asked : Number(page.dataset.openAt) });
