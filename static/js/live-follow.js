// A student's or the projector's view of a live lesson.
import "./board.js";
import { LiveFeed, drawVotes, showWords } from "./live.js";
import { filled, messageOf, one, say } from "./page.js";
import { legalSteps, stepsOf } from "./rules.js";
import { ask } from "./server.js";
import { acceptTyping } from "./typed-move.js";

const words = one("#live").dataset;
/** @type {import("./board.js").ChessBoard} */
const board = one("#live chess-board");
/** Others' answers change the state too, and must not knock a piece out of the student's hand. */
let drawn = "";

const feed = new LiveFeed(draw, (message) => (message ? say(one("#verdict"), message, "close") : feed.state && draw(feed.state)));

/** @param {LiveState} state */
function draw(state) {
  const { board: shown, own_answer: answer, may_move: mayMove } = state;
  const look = JSON.stringify([shown.fen, shown.shapes, shown.flipped, answer, mayMove]);
  if (look !== drawn) {
    drawn = look;
    if (shown.flipped !== board.hasAttribute("flipped")) board.flip();
    const { fen, check, shapes } = shown;
    board.show({ fen, check, shapes, uci: shown.moves.at(-1), arrows: answer && `engine:${answer}` }, { animate: true });
    board.offer(mayMove ? legalSteps(fen) : [], (step) => play(fen, step));
  }
  one("#last-move").textContent = shown.label && `· ${shown.label}`;
  one("#typing").hidden = !mayMove;
  one("#after")?.toggleAttribute("hidden", state.mode !== "ended");
  say(one("#verdict"), statusOf(state), mayMove && !answer ? "good" : "");
  showWords(state);
  drawVotes(state);
}

/** @param {LiveState} state */
function statusOf({ mode, board: { fen }, own_answer: answer, may_move: mayMove, handed_to_you: handed }) {
  if (answer) return filled(mayMove ? words.answered : words.yours, { move: stepsOf(fen, [answer])[0].san });
  if (handed) return mayMove ? words.yourMove : words.wait;
  return words[mode] ?? "";
}

/**
 * @param {string} fen
 * @param {Step} step
 */
async function play(fen, step) {
  try {
    const state = await ask(`${feed.address}moves/`, { fen, move: step.uci });
    drawn = "";
    feed.take(state.version < (feed.state?.version ?? 0) ? feed.state : state);
  } catch (error) {
    drawn = "";
    feed.take(feed.state);
    say(one("#verdict"), messageOf(error), "close");
  }
}

acceptTyping(one("#typed-move"), board);
feed.follow();
