// Playing one line of the repertoire. The first try at each move goes to the server, which does the marking.
import "./board.js";
import { dataOf, filled, messageOf, one, onAction, say } from "./page.js";
import { labelOf, legalSteps } from "./rules.js";
import { ask } from "./server.js";
import { acceptTyping } from "./typed-move.js";

const REPLY_MILLISECONDS = 350;

/** @type {{url: string, start: string, white: boolean, steps: Step[], also: string[][]}} */
const line = dataOf("line");
const board = one("chess-board");
const words = one("#feedback").dataset;
/** @type {string[]} */
const tries = [];
let ply = 0;
let missed = false;

const shown = () => line.steps[ply - 1] ?? { fen: line.start };

/** @param {string} [arrows] */
function prompt(arrows) {
  board.show({ ...shown(), arrows }, { animate: true });
  one("#so-far").textContent = line.steps.slice(0, ply).map((step, at) => labelOf(step, at === 0)).join(" ");
  if (ply === line.steps.length) finish();
  else if (ply % 2 === (line.white ? 0 : 1)) board.offer(legalSteps(shown().fen), tried);
  else setTimeout(advance, REPLY_MILLISECONDS);
}

function advance() {
  ply += 1;
  prompt();
}

/** @param {Step | null} step null gives up */
function tried(step) {
  const right = line.steps[ply];
  const facts = { move: step ? labelOf(step, true) : "", right: labelOf(right, true) };
  if (step?.uci === right.uci) {
    if (!missed) tries.push(step.uci);
    say(one("#feedback"), "");
    return advance();
  }
  const isKeptToo = step && line.also[ply].includes(step.uci);
  say(one("#feedback"), filled(isKeptToo ? words.also : step ? words.wrong : words.shown, facts), isKeptToo ? "close" : "wrong");
  // At once, so that reloading the page does not take the miss back.
  if (!isKeptToo && !missed) report().catch(() => {});
  missed ||= !isKeptToo;
  prompt(`better:${right.uci}`);
}

const report = () => ask(line.url, { moves: tries });

async function finish() {
  one("#answering").hidden = true;
  try {
    const { text, correct } = await report();
    say(one("#feedback"), text, correct ? "good" : "wrong");
  } catch (error) {
    say(one("#feedback"), messageOf(error), "wrong");
  }
  one("#after").hidden = false;
  one("#after a").focus();
}

acceptTyping(one("#typed-move"), board);
onAction({ show: () => board.legal.length && tried(null) });
prompt();
