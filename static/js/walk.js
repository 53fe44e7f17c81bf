// A guided walk through a game: each moment is asked on the board, and then told.
import "./board.js";
import { LinePlayer, arrowFor } from "./line-player.js";
import { all, dataOf, filled, messageOf, onAction, one, say } from "./page.js";
import { legalSteps } from "./rules.js";
import { tryMoves } from "./server.js";
import { acceptTyping } from "./typed-move.js";
import { markOf, stopIn } from "./walk-rules.js";

/** @type {WalkStop[]} */
const stops = dataOf("stops");
/** @type {import("./board.js").ChessBoard} */
const board = one("#walk chess-board");
const words = one("#walk").dataset;
const player = new LinePlayer();
let at = 0;
/** Counts the screens shown, so that a verdict which comes late is dropped. */
let screen = 0;

/**
 * @param {"asked" | "told" | "ended"} stage
 * @param {string} prompt
 */
function enter(stage, prompt) {
  screen += 1;
  scrollTo(0, 0);
  player.stop();
  for (const part of all("#walk [data-in]")) part.hidden = !part.dataset.in?.split(" ").includes(stage);
  one("[data-do=back]").disabled = at === 0 && stage === "asked";
  one("#prompt").textContent = prompt;
  say(one("#verdict"), "");
}

/** @param {number} index of a stop, or one past the last for the end */
function go(index) {
  at = index;
  history.replaceState(null, "", `#${at + 1}`);
  const stop = stops[at];
  one("#count").textContent = stop ? filled(words.count, { at: at + 1, total: stops.length }) : words.done;
  enter(stop ? "asked" : "ended", stop?.question ?? words.remember);
  if (!stop) {
    const { position, arrows, squares } = stops.find(({ remembered }) => remembered) ?? stops[at - 1];
    board.show({ ...position, arrows, marks: squares });
    return one("#leave").focus({ preventScroll: true });
  }
  board.show(stop.position);
  board.offer(legalSteps(stop.position.fen), answer);
  board.focus({ preventScroll: true });
}

/** @param {Step} step */
async function answer(step) {
  const [stop, asked] = [stops[at], screen];
  let mark = markOf(stop, step.uci);
  if (!mark) {
    say(one("#verdict"), words.waiting);
    try {
      mark = markOf(stop, step.uci, await tryMoves(stop.position.fen, [step.uci]));
    } catch (error) {
      if (asked !== screen) return;
      go(at);
      return say(one("#verdict"), messageOf(error), "wrong");
    }
  }
  if (mark && asked === screen) tell(filled(words[mark[0]], { move: step.san }), mark[1]);
}

/**
 * @param {string} [mark] a sentence on the player's answer
 * @param {string} [tone]
 */
function tell(mark, tone) {
  const { position, title, text, arrows, squares, line, answer: good, played } = stops[at];
  // Praise for the game's move must not read as praise for another answer.
  const isPraise = good === played && mark && mark !== words.right;
  enter("told", isPraise ? mark : `${mark ?? ""} ${title}.`.trim());
  say(one("#verdict"), text, tone);
  one("[data-do=play]").hidden = line.length < 2;
  board.show({ ...position, arrows, marks: squares });
  one("[data-do=next]").focus({ preventScroll: true });
}

function play() {
  const { position, line, answer: good } = stops[at];
  player.play(line.length, (depth) => {
    board.show({ ...(line[depth - 1] ?? position), arrows: arrowFor(line, depth, line[0].uci === good) }, { animate: depth > 0 });
  });
}

acceptTyping(one("#typed-move"), board);
onAction({
  back: () => go(one("[data-do=next]").hidden ? at - 1 : at),
  tell: () => tell(),
  play,
  next: () => go(at + 1),
});
go(stopIn(location.hash, stops.length));
