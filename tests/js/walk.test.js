import assert from "node:assert/strict";
import { test } from "node:test";
import { LinePlayer, arrowFor } from "../../static/js/line-player.js";
import { markOf, stopIn } from "../../static/js/walk-rules.js";

const MISTAKE = { played: "f3g5", answer: "d2f1" };

test("an address names a stop or the end, and nonsense names the first stop", () => {
  assert.deepEqual(["#2", "#4", "#99", "", "#main", "#-1", "#1.5"].map((hash) => stopIn(hash, 3)), [1, 3, 3, 0, 0, 0, 0]);
});

test("the game's move and the better move are marked without the engine", () => {
  assert.deepEqual(["d2f1", "f3g5", "a2a3"].map((uci) => markOf(MISTAKE, uci)), [["right", "good"], ["again", "wrong"], null]);
});

test("another move is marked by its verdict, and is a mistake too only where the game's was one", () => {
  const bad = { good: false, mistake: true };
  assert.equal(markOf(MISTAKE, "a2a3", { good: true, mistake: false })[0], "good");
  assert.equal(markOf(MISTAKE, "a2a3", { good: false, mistake: false })[0], "close");
  assert.equal(markOf(MISTAKE, "a2a3", bad)[0], "wrong");
  assert.equal(markOf({ played: "d2f1", answer: "d2f1" }, "a2a3", bad)[0], "worse");
});

test("a line is shown from its start, move by move, until it is stopped", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [player, shown] = [new LinePlayer(), []];
  player.play(3, (depth) => shown.push(depth));
  context.mock.timers.tick(900);
  player.stop();
  context.mock.timers.tick(5000);
  assert.deepEqual(shown, [0, 1]);
});

test("each arrow of a line has its side's colour, and the last position has none", () => {
  const line = [{ uci: "f3g5" }, { uci: "h6g5" }];
  assert.deepEqual([0, 1, 2].map((depth) => arrowFor(line, depth, false)), ["played:f3g5", "threat:h6g5", ""]);
});
