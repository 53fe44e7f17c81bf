import assert from "node:assert/strict";
import test from "node:test";
import { clockText, secondsLeft, situations } from "../../static/js/play-rules.js";

const game = { stage: "playing", colour: "white", moves: ["e2e4", "e7e5"], given: 0, clocks: { white: 60, black: 50 }, running: true, pause: 0 };

test("a clock shows tenths under ten seconds, and never more time than is left", () => {
  assert.deepEqual([605, 59.99, 9.99, -1].map(clockText), ["10:05", "0:59", "0:09.9", "0:00.0"]);
});

test("only the mover's clock runs, and not during the computer's pause", () => {
  assert.deepEqual([secondsLeft(game, "white", "white", 5), secondsLeft(game, "black", "white", 5)], [55, 50]);
  assert.deepEqual([1, 5].map((since) => secondsLeft({ ...game, pause: 2 }, "white", "white", since)), [60, 57]);
});

test("a game that has not begun is called off, unless a club night paired it", () => {
  assert.deepEqual(situations({ ...game, moves: [] }, "white", false), ["yourTurn", "mayCallOff"]);
  assert.ok(situations({ ...game, moves: [] }, "white", true).includes("mayResign"));
});

test("a coach who watches gets none of the players' buttons", () => {
  assert.deepEqual(situations({ ...game, colour: null, draw_offer: "black" }, "white", false), ["watched"]);
});
