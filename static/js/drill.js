// One practice position: name the threat if asked, then move or play it out, then see the answer.
import { acceptTyping } from "./board.js";
import { ask } from "./server.js";
import { Sparring } from "./sparring.js";

const question = JSON.parse(document.getElementById("question").textContent);
const page = document.getElementById("drill");
const one = (selector) => page.querySelector(selector);
const board = one("chess-board");
const start = { fen: question.fen, uci: question.last_move, check: question.check };
const TONES = { good: "notice", close: "notice warning", wrong: "notice error" };

let began;
let ticking;
let threat = null;
let hint = "";
const seconds = () => (performance.now() - began) / 1000;
const send = (route, body) => ask(`/api/v1/drills/${question.id}/${route}/`, { threat, seconds: seconds(), ...body });

function enter(stage) {
  page.dataset.stage = stage;
  for (const part of page.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(stage);
  one("#prompt").textContent = stage === "threat" ? page.dataset.threat : question.prompt;
  one("#source").hidden = true;
}

function say(text, grade) {
  Object.assign(one("#verdict"), { textContent: text, className: text ? (TONES[grade] ?? "notice quiet") : "" });
}

function begin() {
  say("");
  began = performance.now();
  [threat, hint] = [null, ""];
  if (question.kind === "threat") askThreat();
  else if (question.kind === "playout") playOut();
  else askMove();
  board.focus({ preventScroll: true });
}

function askThreat() {
  enter("threat");
  board.show(start);
  board.offer(question.opponent_moves, (step) => nameThreat(step.uci));
}

async function nameThreat(move) {
  threat = move;
  try {
    const mark = await send("threat");
    hint = mark.threat ? `threat:${mark.threat}` : "";
    say(mark.text, mark.grade);
    askMove();
  } catch (error) {
    say(error.message, "wrong");
    askThreat();
  }
}

function askMove() {
  enter("move");
  board.show({ ...start, arrows: hint });
  board.offer(question.legal, (step) => answer({ move: step.uci }));
  if (!question.seconds) return;
  ticking = setInterval(() => {
    const quick = question.kind === "quick";
    one("#timer").value = quick ? question.seconds - seconds() : seconds();
    if (quick && seconds() >= question.seconds) answer({});
  }, 100);
}

async function answer(body) {
  clearInterval(ticking);
  const asked = seconds();
  try {
    const mark = await send("answer", body);
    if (!mark.grade) return say(page.dataset.yours);
    say(mark.text, mark.grade);
    if (mark.solution) return reveal(mark, body);
  } catch (error) {
    say(error.message, "wrong");
    if (question.kind === "playout") return;
  }
  // A second try costs nothing: a quick decision gets its whole time again.
  began = performance.now() - (question.kind === "quick" ? 0 : 1000 * asked);
  askMove();
}

const sparring = new Sparring(board, (state, detail) => {
  if (state === "answered") answer({ trial: detail.key });
  else say(state === "failed" ? detail : page.dataset[state], state === "failed" && "wrong");
});

function playOut() {
  enter("move");
  sparring.start(start);
}

function showLine(holder, line) {
  for (const old of holder.querySelectorAll("button")) old.remove();
  holder.hidden = !line.length;
  line.forEach((step, depth) => {
    const button = holder.appendChild(document.createElement("button"));
    button.textContent = depth && step.number.endsWith("...") ? step.san : `${step.number} ${step.san}`;
    button.addEventListener("click", () => {
      for (const other of page.querySelectorAll(".line button")) other.ariaCurrent = other === button ? "step" : null;
      board.show(step, { animate: true });
    });
  });
}

function reveal({ grade, line, solution }, { move, trial }) {
  sparring.stop();
  enter("answered");
  const punished = grade === "wrong" && line.length > 1;
  if (punished) board.show({ ...line[0], arrows: `played:${line[1].uci}` });
  else if (move || trial) board.offer([]);
  else board.show({ ...start, arrows: solution.arrows });
  showLine(one("#answer-line"), punished ? line : []);
  showLine(one("#solution-line"), solution.line);
  one("#solution").textContent = solution.text;
  Object.assign(one("#source"), { href: solution.game_url ?? "", hidden: !solution.game_url });
  one("#next").focus({ preventScroll: true });
}

const actions = { begin, noThreat: () => nameThreat(null), giveUp: () => answer({}) };
page.addEventListener("click", (event) => actions[event.target.closest("[data-do]")?.dataset.do]?.());
acceptTyping(one("#typed-move"), board);

if (question.kind === "quick") enter("ready");
else begin();
