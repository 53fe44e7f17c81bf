// One exercise of the course. A miss is shown and can be tried again, and the answer waits until it is asked for.
import "./board.js";
import { add, all, dataOf, filled, messageOf, onAction, one, say } from "./page.js";
import "./read-aloud.js";
import { ask } from "./server.js";
import { showInTurn, starsAfter, stopShowing } from "./showing.js";
import { playSound } from "./sound.js";
import { acceptTyping } from "./typed-move.js";

const REPLY_MILLISECONDS = 400;
const DOUBLE_TAP_MILLISECONDS = 450;

const question = dataOf("question");
const page = one("#task");
/** @type {import("./board.js").ChessBoard} */
const board = one("#task chess-board");
const start = { fen: question.fen, uci: question.last_move, check: question.check, legal: question.legal, stars: question.stars };
const began = performance.now();

/** The moves so far, how many of them are the pupil's, and the position that they lead to. */
let at = { played: /** @type {string[]} */ ([]), own: 0, position: start };
let hinted = false;
let holding = 0;
/** @type {{text: string, line: Step[], arrows: string, marks: string} | null} */
let solution = null;

const tell = (/** @type {string} */ text, grade = "") => say(one("#verdict"), text, grade);
const send = (/** @type {string} */ route, body = {}) =>
  ask(`/api/v1/drills/${question.id}/${route}/`, { played: at.played, seconds: (performance.now() - began) / 1000, ...body });

/** @param {string} stage asking, waiting, missed, solved or shown */
function enter(stage) {
  page.dataset.stage = stage;
  const stages = stage === "asking" && hinted ? [stage, "hinted"] : [stage];
  // While an answer is on its way the buttons stay, so that nothing flickers between two moves.
  if (stage !== "waiting") for (const part of all("#task [data-in]")) part.hidden = !stages.some((each) => part.dataset.in?.split(" ").includes(each));
  if (squares) squares.hidden = stage !== "asking";
}

/** The second of two taps would take another hint, or land on a button that has taken the first one's place. */
function holdButtons() {
  const { style } = one("#task .answer");
  style.pointerEvents = "none";
  clearTimeout(holding);
  holding = setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MILLISECONDS);
}

/** A button over each square, for a question that is answered by pointing. */
function squareButtons() {
  const grid = add(board, "div", { className: "squares" });
  const names = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
  for (const name of question.white ? names : names.reverse()) {
    Object.assign(add(grid, "button", { type: "button", ariaLabel: name }).dataset, { do: "choose", choice: name });
  }
  return grid;
}

function begin() {
  stopShowing();
  tell("");
  at = { played: [], own: 0, position: start };
  askOn();
}

function askOn(animate = false) {
  const { position, own } = at;
  const asked = question.candidate?.uci ?? question.last_move;
  board.show({ ...position, arrows: asked ? `engine:${asked}` : "" }, { animate });
  board.point({ stars: position.stars });
  board.offer(position.legal, (step) => {
    playSound(step);
    board.point({ stars: starsAfter(position.stars, step) });
    answer({ move: step.uci });
  });
  one("#count").textContent = question.moves ? filled(page.dataset.count, { left: question.moves - own }) : "";
  enter("asking");
}

/** @param {{move?: string, choice?: string}} body With neither, it gives up. */
async function answer(body) {
  if (page.dataset.stage !== "asking") return;
  enter("waiting");
  board.offer([]);
  try {
    const mark = await send("answer", body);
    if (mark.solution) end(mark, body);
    else goOn(mark, body.move ?? "");
  } catch (error) {
    tell(messageOf(error), "close");
    askOn();
  }
}

/**
 * @param {any} mark
 * @param {string} move
 */
function goOn({ grade, text, reply, fen, legal, stars }, move) {
  tell(text ?? "", grade ?? "good");
  const played = [...at.played, move, ...(reply ? [reply.uci] : [])];
  if (!grade) at = { played, own: at.own + 1, position: { ...(reply ?? { uci: move }), fen, legal, stars } };
  setTimeout(() => askOn(true), grade || reply ? REPLY_MILLISECONDS : 0);
}

/**
 * @param {any} mark
 * @param {{move?: string, choice?: string}} body
 */
function end({ grade, text, line, arrows, solution: given }, { move, choice }) {
  solution = given;
  holdButtons();
  if (!move && !choice) return show();
  const isRight = grade === "good";
  tell(text, isRight ? "good" : "close");
  if (line.length) showInTurn(board, line);
  else board.point({ arrows, marks: question.wants_square ? choice : "" });
  // A choice's verdict has told the answer, so there is nothing left to try.
  enter(isRight ? "solved" : question.choices.length ? "shown" : "missed");
  if (isRight && !("test" in page.dataset)) one(".stars [aria-current]")?.classList.add("star", "won");
  one("#buttons .primary:not([hidden])").focus({ preventScroll: true });
}

function show() {
  if (!solution) return answer({});
  const { text, line, arrows, marks } = solution;
  tell(text);
  board.point({ stars: start.stars });
  showInTurn(board, [{ ...start, arrows }, ...line], line.length ? {} : { arrows, marks }, false);
  enter("shown");
}

onAction({
  begin,
  show,
  giveUp: () => answer({}),
  choose: ({ choice }) => answer({ choice }),
  async hint() {
    try {
      const { text, arrows, marks } = await send("hint");
      if (page.dataset.stage !== "asking") return;
      hinted = true;
      board.point({ ...(arrows && { arrows }), marks });
      tell(text);
      enter("asking");
    } catch (error) {
      tell(messageOf(error), "close");
    }
  },
});
const squares = question.wants_square ? squareButtons() : null;
one("#buttons").addEventListener("click", holdButtons);
if (question.legal.length) acceptTyping(one("#typed-move"), board);
begin();
