// A game on the site. The server holds the rules and the clocks; this page shows them, and sends the player's moves.
import "./board.js";
import { draft, keepDraft } from "./drafts.js";
import { Following } from "./following.js";
import { Outbox } from "./outbox.js";
import { add, all, filled, messageOf, onAction, one, say } from "./page.js";
import { clockText, secondsLeft, situations } from "./play-rules.js";
import { labelOf, legalSteps, shownFrom, stepsOf, whiteToMove } from "./rules.js";
import { ask } from "./server.js";
import { playSound, soundSwitch } from "./sound.js";
import { acceptTyping } from "./typed-move.js";

const PATIENCE_MILLISECONDS = 4000;
const SIDES = /** @type {const} */ (["white", "black"]);
const LOW_SECONDS = 20;

const words = one("#play").dataset;
/** @type {import("./board.js").ChessBoard} */
const board = one("#play chess-board");
const address = `/api/v1/play/${words.id}/`;

/** The state on show. The newest may be waiting out the computer's pause. */
let shown = { state: /** @type {GameState | null} */ (null), at: 0, turn: /** @type {"white" | "black"} */ ("white"), key: "" };
/** @type {{ply: number, move: string, clock: number | null} | null} A move that the server has yet to confirm. It outlives a reload. */
let unsent = draft("move") ?? null;
let trouble = "";
let pausing = 0;
let wantsRematch = false;

const sinceShown = () => (performance.now() - shown.at) / 1000;
/** @param {string} message */
function report(message) {
  trouble = message;
  if (shown.state) tell(shown.state);
}

/** @type {Following<GameState>} */
const feed = new Following({ address, topic: `game:${words.id}`, lost: words.lost }, arrive, report);
const outbox = new Outbox(
  async (move) => {
    const state = await ask(`${address}moves/`, move, "POST", PATIENCE_MILLISECONDS);
    report("");
    settle(move);
    feed.take(state);
  },
  (error) => {
    const status = Number(/** @type {Error} */ (error).cause);
    if (status === 404) return location.reload();
    if (![400, 409].includes(status)) return report(words.lost);
    settle(unsent);
    shown.key = "";
    feed.take(feed.state);
  },
);

/** @param {{ply?: unknown} | null} move */
function settle(move) {
  if (move?.ply === unsent?.ply) keepDraft("move", (unsent = null));
}

/** @param {GameState} state */
function arrive(state) {
  const at = performance.now();
  clearTimeout(pausing);
  const isComputers = state.computer && shown.state && state.moves.length > shown.state.moves.length && state.pause;
  if (isComputers && state.stage === "playing") pausing = setTimeout(() => draw(state, at), state.pause * 1000);
  else draw(state, at);
}

/**
 * @param {GameState} state
 * @param {number} at when it came
 */
function draw(state, at) {
  if (state.rematch?.stage === "offered" && state.rematch.yours) wantsRematch = true;
  if (wantsRematch && state.rematch?.stage === "playing") return location.assign(`${words.lobby}${state.rematch.id}/`);
  if (unsent && (state.moves.length >= unsent.ply || state.stage !== "playing")) settle(unsent);
  const steps = stepsOf(state.start, [...state.moves, ...(unsent ? [unsent.move] : [])]);
  const position = steps.at(-1) ?? shownFrom(state.start);
  const key = `${position.fen} ${state.stage} ${Boolean(state.slip)}`;
  const isNew = key !== shown.key;
  const theirs = isNew && shown.key && steps.at(-1);
  shown = { state, at, turn: whiteToMove(position.fen) ? "white" : "black", key };
  tell(state);
  if (!isNew) return;
  listMoves(steps, state);
  if (theirs && shown.turn === state.colour) playSound(theirs);
  showPosition(position, state);
}

/**
 * @param {Shown} position
 * @param {GameState} state
 */
function showPosition(position, { colour, stage, slip, moves }) {
  const premove = board.premove;
  // A slip's line starts with the slip itself, or with the win that it missed.
  const arrows = slip ? (slip.line[0] === moves.at(-1) ? `played:${slip.line[1] ?? slip.line[0]}` : `better:${slip.line[0]}`) : "";
  board.show({ ...position, arrows }, { animate: true });
  if (stage !== "playing" || !colour || slip) return board.allowPremove(null);
  if (shown.turn !== colour) return board.allowPremove(colour);
  board.allowPremove(null);
  board.offer(legalSteps(position.fen), send);
  const step = premove && board.legal.find(({ uci }) => uci === premove || uci === `${premove}q`);
  if (step) board.play(step);
}

/** @param {Step} step */
function send(step) {
  const { state, turn, at } = shown;
  if (!state) return;
  const clock = state.clocks && secondsLeft(state, turn, turn, sinceShown());
  keepDraft("move", (unsent = { ply: state.moves.length + 1, move: step.uci, clock }));
  playSound(step);
  outbox.send(unsent);
  // Until the server answers, the player's own clock stands where it stopped.
  draw({ ...state, running: false, clocks: state.clocks && { ...state.clocks, [turn]: clock } }, at);
}

/** @param {GameState} state */
function tell(state) {
  const holding = situations(state, shown.turn, "paired" in words);
  for (const part of all("#play [data-when]")) part.hidden = !holding.includes(part.dataset.when ?? "");
  one("#walk").href = state.walk_url ?? "";
  const said = holding.map((name) => words[name]).find(Boolean) ?? (state.stage === "playing" ? words[shown.turn] : "");
  if (trouble) say(one("#verdict"), trouble, "close");
  else if (state.slip) say(one("#verdict"), `${state.slip.title}. ${state.slip.why}`, "wrong");
  else say(one("#verdict"), `${state.outcome} ${said}`.trim(), holding.includes("yourTurn") || holding.includes("invited") ? "good" : "");
}

/**
 * Any earlier position can be looked at. The last move leads back to the game.
 * @param {Step[]} steps
 * @param {GameState} state
 */
function listMoves(steps, state) {
  const list = Object.assign(one("#moves"), { hidden: !steps.length });
  list.replaceChildren();
  steps.forEach((step, depth) => {
    const look = () => (depth === steps.length - 1 ? showPosition(step, state) : board.show(step));
    add(list, "button", { textContent: labelOf(step, !depth) }).addEventListener("click", look);
  });
  list.scrollTop = list.scrollHeight;
}

function drawClocks() {
  const { state, turn } = shown;
  for (const side of state?.clocks ? SIDES : []) {
    const [clock, left] = [one(`#${side}-clock`), secondsLeft(/** @type {GameState} */ (state), side, turn, sinceShown())];
    clock.textContent = clockText(left);
    clock.toggleAttribute("data-running", Boolean(state?.running) && side === turn);
    clock.toggleAttribute("data-low", left < LOW_SECONDS);
  }
}

/**
 * @param {string | undefined} route
 * @param {object} body
 */
async function act(route, body = {}) {
  try {
    const state = await ask(`${address}${route}/`, body);
    report("");
    if (state.id === Number(words.id)) feed.take(state);
    else if (state.stage !== "offered") location.assign(`${words.lobby}${state.id}/`);
  } catch (error) {
    say(one("#verdict"), messageOf(error), "close");
  }
}

onAction({
  act: ({ route }) => act(route),
  resign: () => confirm(words.reallyResign) && act("resign"),
  decide: ({ result = "" }) => confirm(filled(words.reallyDecide, { result })) && act("adjudicate", { result }),
  rematch() {
    wantsRematch = true;
    act("rematch");
  },
});
if (one("#typed-move")) acceptTyping(one("#typed-move"), board);
if (one("#sound")) soundSwitch(one("#sound"));
setInterval(drawClocks, 100);
if (unsent) outbox.send(unsent);
feed.follow();
