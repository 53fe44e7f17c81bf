import assert from "node:assert/strict";
import { test } from "node:test";
import { INITIAL_FEN } from "chessops/fen";
import { legalSteps, stepsOf } from "../../static/js/rules.js";
import { meanings } from "../../static/js/typed-move.js";
import { readInfo, scoreOf } from "../../static/js/uci.js";

const ROOKS = "r4rk1/8/8/8/8/8/8/4K3 b - - 0 10";
const BUSY = "4k3/1P6/8/8/8/2n5/1P1B4/R3K2R w KQ - 0 1";
const typed = (fen, text) => meanings(text, legalSteps(fen)).map((step) => step.uci).sort().join(" ");

for (const [fen, text, meant] of [
  [ROOKS, "10...Rfe8+", "f8e8"],
  [ROOKS, "10… Rf8-e8", "f8e8"],
  [ROOKS, "♜ae8", "a8e8"],
  [ROOKS, "10...Re8+", "a8e8 f8e8"],
  [ROOKS, "Qe8", ""],
  [ROOKS, "", ""],
  [BUSY, "bxc3", "b2c3"],
  [BUSY, "Bxc3", "d2c3"],
  [BUSY, "be3", "d2e3"],
  [BUSY, "B4", "b2b4"],
  [BUSY, "c3", ""],
  [BUSY, "0-0", "e1g1"],
  [BUSY, "e1g1", "e1g1"],
  [BUSY, "b8=n", "b7b8n"],
  [BUSY, "b8", "b7b8b b7b8n b7b8q b7b8r"],
]) {
  test(`"${text}" means ${meant || "no move"}`, () => assert.equal(typed(fen, text), meant));
}

test("in seeded random games, every move is found by its SAN, its label and its UCI", () => {
  let seed = 7;
  for (let game = 0, fen = INITIAL_FEN; game < 4; game++, fen = INITIAL_FEN) {
    for (let ply = 0, legal = legalSteps(fen); ply < 120 && legal.length; ply++, legal = legalSteps(fen)) {
      seed = (seed * 48271) % 2147483647;
      const step = legal[seed % legal.length];
      for (const text of [step.san, `${step.number}${step.san}`, step.uci]) assert.deepEqual(meanings(text, legal), [step]);
      assert.deepEqual(stepsOf(fen, [step.uci]), [step]);
      fen = step.fen;
    }
  }
});

test("a line stops at its first illegal move", () => {
  assert.deepEqual(stepsOf(INITIAL_FEN, ["e2e4", "e7e4", "g1f3"]).map((step) => step.san), ["e4"]);
});

test("a score is shown from White's side, and a bound is not shown", () => {
  const line = readInfo("info depth 12 seldepth 15 multipv 2 score cp -84 nodes 5 nps 9 pv e7e5 g1f3");
  assert.deepEqual([line.rank, line.moves, scoreOf(line, false).text], [2, ["e7e5", "g1f3"], "+0.8"]);
  assert.deepEqual(scoreOf(readInfo("info depth 3 multipv 1 score mate 2 nodes 5 pv d8h4"), false), { text: "#-2", chance: 0 });
  assert.equal(readInfo("info depth 12 multipv 1 score cp 9 upperbound nodes 5 pv e7e5"), null);
});
