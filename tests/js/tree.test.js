import assert from "node:assert/strict";
import { test } from "node:test";
import { stepsOf } from "../../static/js/rules.js";
import { readText, toPgn } from "../../static/js/tree.js";

const movesOf = (start) => toPgn(start).trim().split("\n").at(-1);

test("variations, comments, glyphs and arrows come back as they went in", () => {
  const pgn = "1. e4 $1 { Best. [%csl Re4] [%cal Gg1f3] } 1... e5 ( 1... c5 2. Nf3 ( 2. c3 ) ) 2. Nf3 *";
  assert.equal(movesOf(readText(pgn).start), pgn);
});

test("a variation is promoted to the main line, but never over a move of the game", () => {
  const { start } = readText("1. e4 (1. d4 d5) (1. c4 c5) *");
  start.follow(["c2c4", "c7c5"]).promote();
  assert.equal(movesOf(start), "1. c4 ( 1. e4 ) ( 1. d4 d5 ) 1... c5 *");
  start.children[0].played = true;
  const side = start.follow(["d2d4", "d7d5"]);
  side.promote();
  assert.equal(movesOf(start), "1. c4 ( 1. d4 d5 ) ( 1. e4 ) 1... c5 *");
  assert.equal(side.branch, null);
});

test("a move is not added twice, and only a variation can be deleted", () => {
  const { start } = readText("1. e4 e5 (1... c5 2. Nf3) *");
  Object.assign(start.addLine(stepsOf(start.shown.fen, ["e2e4", "e7e5"])), { played: true }).remove();
  start.follow(["e2e4", "c7c5"]).remove();
  assert.equal(movesOf(start), "1. e4 e5 *");
});

test("a FEN opens its position, and bad text names what is wrong", () => {
  assert.match(toPgn(readText(' "7k/8/8/8/8/8/8/KQ6 b - - 0 9" ').start), /\[FEN "7k\/8\/8\/8\/8\/8\/8\/KQ6 b - - 0 9"\]/);
  assert.throws(() => readText("1. e4 e5 2. Ke3"), { message: "Ke3", cause: "move" });
  assert.throws(() => readText("8/8/8/8/8/8/8/8 w - - 0 1"));
  assert.throws(() => readText("hello"));
});

test("clocks, scores and a variation's opening words survive being read and written", () => {
  const moves = "1. e4 { Best. [%eval 0.30] [%clk 0:05:00] } ( { Or } 1. d4 $1 ) 1... e5 *";
  assert.equal(toPgn(readText(moves).start).trim(), moves);
});
