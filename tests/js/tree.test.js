import assert from "node:assert/strict";
import { test } from "node:test";
import { INITIAL_FEN } from "chessops/fen";
import { legalSteps, stepsOf, suitsEngine } from "../../static/js/rules.js";
import { openTree, toPgn, toTree } from "../../static/js/tree.js";

const movesOf = (start) => toPgn(start).trim().split("\n").at(-1);
const node = (parent, uci, more) => ({ parent, uci, words: "", commands: "", before: [], nags: [], ...more });
const treeOf = (moves, fen = INITIAL_FEN) => ({ fen, headers: {}, nodes: [node(-1, ""), ...moves] });

function withLines(...lines) {
  const { start } = openTree(treeOf([]));
  for (const line of lines) start.addLine(stepsOf(INITIAL_FEN, line.split(" ")));
  return start;
}

test("variations, comments, glyphs, arrows and other commands come back as they went in", () => {
  const commands = '[%anno "A", a] [%csl Re4] [%cal Gg1f3] [%eval 0.30] [%clk 0:05:00]';
  const tree = treeOf([node(0, "e2e4", { words: "Best.", commands, nags: [1] }), node(0, "d2d4", { before: ["Or"] }), node(1, "e7e5")]);
  const { start } = openTree(tree);
  assert.equal(movesOf(start), `1. e4 $1 { Best. ${commands} } ( { Or } 1. d4 ) 1... e5 *`);
  assert.deepEqual(start.children[0].shapes.map((shape) => shape.orig), ["e4", "g1"]);
  assert.deepEqual(toTree(start), tree);
});

test("a variation is promoted to the main line, but never over a move of the game", () => {
  const start = withLines("e2e4", "d2d4 d7d5", "c2c4 c7c5");
  start.follow(["c2c4", "c7c5"]).promote();
  assert.equal(movesOf(start), "1. c4 ( 1. e4 ) ( 1. d4 d5 ) 1... c5 *");
  start.children[0].played = true;
  const side = start.follow(["d2d4", "d7d5"]);
  side.promote();
  assert.equal(movesOf(start), "1. c4 ( 1. d4 d5 ) ( 1. e4 ) 1... c5 *");
  assert.equal(side.branch, null);
});

test("a move is not added twice, and only a variation can be deleted", () => {
  const start = withLines("e2e4 e7e5", "e2e4 c7c5 g1f3");
  Object.assign(start.addLine(stepsOf(start.shown.fen, ["e2e4", "e7e5"])), { played: true }).remove();
  start.follow(["e2e4", "c7c5"]).remove();
  assert.equal(movesOf(start), "1. e4 e5 *");
});

test("a pass gives the move to the other side, except in check", () => {
  assert.equal(movesOf(withLines("e2e4 0000 d2d4")), "1. e4 -- 2. d4 *");
  assert.equal(movesOf(withLines("e2e4 f7f5 d1h5 0000")), "1. e4 f5 2. Qh5+ *");
});

test("a diagram without kings opens, and its pieces move", () => {
  const fen = "8/8/8/8/8/8/8/N7 w - - 0 1";
  assert.equal(movesOf(openTree(treeOf([node(0, "a1b3")], fen)).start), "1. Nb3 *");
  assert.deepEqual(legalSteps(fen).map((step) => step.san).sort(), ["Nb3", "Nc2"]);
});

test("two tabs' trees merge with the lines, words and arrows of both", () => {
  const tab = (words, commands, reply) => openTree(treeOf([node(0, "e2e4", { words, commands }), node(1, reply)])).start;
  const ours = tab("Ours.", "[%cal Gg1f3]", "e7e5");
  for (let twice = 0; twice < 2; twice++) assert.ok(ours.absorb(tab("Theirs.", "[%cal Gd2d4]", "c7c5")));
  const [first] = ours.children;
  assert.deepEqual([first.comment, first.shapes.length, first.children.length], ["Theirs.\nOurs.", 2, 2]);
  assert.ok(!ours.absorb(first));
});

test("the engine is not given a board without kings, or with more pieces than promotions could give", () => {
  const fens = [INITIAL_FEN, "8/8/8/8/8/8/8/N7 w - - 0 1", "k7/pp6/8/8/8/8/PPPPPPPP/QQQQK3 w - - 0 1"];
  assert.deepEqual(fens.map(suitsEngine), [true, false, false]);
});
