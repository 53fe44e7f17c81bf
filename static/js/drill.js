// One practice position: name the threat or judge the move if asked, then play to the point or play it out, then see the answer.
import "./board.js";
import { playWhy, showLine, showTakeaway, stopPlaying } from "./drill-lines.js";
import { all, dataOf, filled, messageOf, onAction, one, say } from "./page.js";
import { legalSteps } from "./rules.js";
import { ask, tryMoves } from "./server.js";
import { playSound } from "./sound.js";
import { Sparring } from "./sparring.js";
import { acceptTyping } from "./typed-move.js";

const REPLY_MILLISECONDS = 350;
const DOUBLE_TAP_MILLISECONDS = 600;

const question = dataOf("question");
const page = one("#drill");
/** @type {import("./board.js").ChessBoard} */
const board = one("#drill chess-board");
/** @type {Shown} */
const start = { fen: question.fen, uci: question.last_move, check: question.check };

/** The moves of both sides so far, and the position that they lead to. */
let line = { played: /** @type {string[]} */ ([]), position: start };
let threatArrow = "";
let began = 0;
let ticking = 0;
let holding = 0;
/** A play-out that has been marked can go on, unmarked. */
let marked = false;
/** What to do when the player asks to send an answer again. */
let resend = () => {};
/** @type {Takeaway | null} */
let takeaway = null;

const seconds = () => (performance.now() - began) / 1000;
const tell = (/** @type {string} */ text, grade = "") => say(one("#verdict"), text, grade);
const send = (/** @type {string} */ route, body = {}) =>
  ask(`/api/v1/drills/${question.id}/${route}/`, { played: line.played, to_the_point: true, named_theme: "theme" in page.dataset, ...body });

/** @param {string} stage ready, threat, judge, refute, move, waiting, unsent, answered or onward */
function enter(stage) {
  page.dataset.stage = stage;
  for (const part of all("#drill [data-in]")) part.hidden = !part.dataset.in?.split(" ").includes(stage);
  const own = { threat: page.dataset.threat, refute: page.dataset.refute, onward: page.dataset.onward }[stage];
  one("#prompt").textContent = own ?? question.prompt;
}

const sparring = new Sparring(board, start, {
  waiting: () => tell(page.dataset.waiting),
  failed: (message) => tell(message, "close"),
  answered(verdict) {
    countMoves();
    if (!marked) return answer({ trial: verdict.key, seconds: seconds() });
    const ending = verdict.result ? `${page.dataset.over} ${verdict.result}` : page.dataset.yours;
    tell(verdict.mistake ? `${verdict.explanation} ${ending}` : ending, verdict.mistake ? "wrong" : "");
    sparring.resume();
  },
});

function countMoves() {
  const move = Math.ceil(sparring.moves.length / 2);
  one("#count").textContent = filled(page.dataset[marked ? "counted" : "count"], { move, moves: question.moves });
}

/** The server keeps the clock of a timed position, so that a reload does not start it again. */
async function startClock() {
  const used = question.seconds ? (await send("clock")).seconds : 0;
  began = performance.now() - used * 1000;
}

/** The second of two taps would take another hint, or land on a button that has taken the first one's place. */
function holdButtons() {
  const { style } = one("#choices");
  style.pointerEvents = "none";
  clearTimeout(holding);
  holding = setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MILLISECONDS);
}

async function begin() {
  tell("");
  stopPlaying();
  enter("waiting");
  try {
    await startClock();
  } catch (error) {
    tell(messageOf(error), "close");
    return enter("ready");
  }
  [line, threatArrow, marked] = [{ played: [], position: start }, "", false];
  holdButtons();
  if (question.kind === "playout") {
    enter("move");
    sparring.restart();
    countMoves();
  } else if (question.candidate) askIfSafe();
  else if (question.kind !== "threat") askMove();
  else if (question.named_threat) showThreat(question.named_threat);
  else askThreat();
  board.focus({ preventScroll: true });
}

function askIfSafe() {
  enter("judge");
  board.show({ ...start, arrows: `engine:${question.candidate.uci}` });
}

function askThreat() {
  enter("threat");
  board.show(start);
  board.offer(question.opponent_moves, (step) => nameThreat(step.uci));
}

/** @param {string | null} threat */
async function nameThreat(threat) {
  enter("waiting");
  try {
    showThreat(await send("threat", { threat }));
  } catch (error) {
    tell(messageOf(error), "close");
    askThreat();
  }
}

/** @param {{grade: string, text: string, threat: string | null}} mark */
function showThreat({ grade, text, threat }) {
  threatArrow = threat ? `threat:${threat}` : "";
  tell(text, grade);
  askMove();
}

function askMove(animate = false) {
  enter(question.candidate ? "refute" : "move");
  board.show({ ...line.position, arrows: line.played.length ? "" : threatArrow }, { animate });
  board.offer(legalSteps(line.position.fen), (step) => {
    playSound(step);
    answer({ move: step.uci, seconds: seconds() });
  });
  if (question.seconds && !line.played.length) ticking = setInterval(tick, 100);
}

function tick() {
  const quick = question.kind === "quick";
  one("#timer").value = quick ? question.seconds - seconds() : seconds();
  if (quick && seconds() >= question.seconds) answer({ seconds: seconds() }, true);
}

/**
 * @param {{move?: string, trial?: string, seconds: number}} body
 * @param {boolean} timeIsUp
 */
async function answer(body, timeIsUp = false) {
  clearInterval(ticking);
  sparring.stop();
  enter("waiting");
  try {
    let mark = await send("answer", body);
    if (mark.needs_trial) {
      const { key } = await tryMoves(start.fen, [...line.played, body.move ?? ""]);
      mark = await send("answer", { ...body, trial: key });
    }
    goOn(mark, body);
  } catch (error) {
    // Nothing is sent by itself, so a cut network never costs a miss. The move keeps the time that it took.
    tell(messageOf(error), "close");
    resend = () => answer(body);
    if (timeIsUp) board.show({ fen: "8/8/8/8/8/8/8/8" });
    enter(timeIsUp ? "ready" : "unsent");
  }
}

/**
 * @param {any} mark
 * @param {{move?: string, trial?: string}} body
 */
function goOn(mark, { move, trial }) {
  tell(mark.text ?? page.dataset.yours, mark.reply ? "good" : mark.grade);
  if (mark.solution) reveal(mark, Boolean(move || trial));
  else if (question.kind === "playout") {
    enter("move");
    sparring.resume();
  } else if (mark.reply) {
    line = { played: [...line.played, move, mark.reply.uci], position: mark.reply };
    setTimeout(() => askMove(true), REPLY_MILLISECONDS);
  } else {
    // A second try costs nothing: a quick decision gets its whole time again.
    if (question.kind === "quick") {
      began = performance.now();
      send("clock").catch(() => {});
    }
    askMove();
  }
}

/**
 * @param {{grade: string, line: Step[], solution: any}} mark
 * @param {boolean} moved
 */
function reveal({ grade, line: refutation, solution }, moved) {
  enter("answered");
  question.named_threat = null;
  const punished = grade === "wrong" && refutation.length > 1;
  // A harmless reply to a candidate is the line's second move, and what meets it the third.
  const own = question.candidate && line.played.length && refutation.length > 2 ? 1 : 0;
  if (punished) board.show({ ...refutation[own], arrows: `played:${refutation[own + 1].uci}` });
  else if (!moved) board.show({ ...start, arrows: solution.arrows });
  showLine(one("#answer-line"), punished ? refutation : []);
  showLine(one("#solution-line"), solution.line);
  one("#solution").textContent = solution.text;
  showTakeaway((takeaway = solution.takeaway));
  Object.assign(one("#source"), { hidden: !solution.game_url, href: solution.game_url ?? "" });
  one("[data-do=playOn]").hidden = question.kind !== "playout" || sparring.over;
  one("#next").focus({ preventScroll: true });
}

onAction({
  begin,
  noThreat: () => nameThreat(null),
  safe: () => answer({ move: question.candidate.uci, seconds: seconds() }),
  unsafe() {
    line = { played: [question.candidate.uci], position: question.candidate };
    tell("");
    askMove(true);
  },
  showWhy: () => takeaway && playWhy(takeaway),
  giveUp: () => answer({ seconds: Math.min(seconds(), (question.seconds ?? Infinity) - 0.1) }),
  resend: () => resend(),
  async hint() {
    if (sparring.moves.length) return tell(page.dataset.advice);
    try {
      const { text, arrows, marks } = await send("hint");
      if (page.dataset.stage === "move") board.point({ arrows, marks });
      if (["move", "judge"].includes(page.dataset.stage)) tell(text);
    } catch (error) {
      tell(messageOf(error), "close");
    }
  },
  playOn() {
    marked = true;
    enter("onward");
    tell(page.dataset.yours);
    one("#opponent").value ||= page.dataset.level;
    countMoves();
    sparring.resume();
  },
});
one("#choices").addEventListener("click", holdButtons);
acceptTyping(one("#typed-move"), board);
// A timed position stays hidden until the player is ready for it.
if (question.kind === "quick") enter("ready");
else begin();
