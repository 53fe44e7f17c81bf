import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeChanges } from "../../static/js/live-change.js";
import { Outbox } from "../../static/js/outbox.js";

test("changes made while one is on its way go together, in order", async () => {
  /** @type {unknown[]} */
  const sent = [];
  const outbox = new Outbox(async (change) => sent.push(change), assert.ifError);
  await Promise.all([outbox.send({ title: "a" }), outbox.send({ title: "ab" }), outbox.send({ pgn: "*" })]);
  assert.deepEqual(sent, [{ title: "a" }, { title: "ab", pgn: "*" }]);
  assert.ok(outbox.isEmpty);
});

test("a change that was not delivered is sent again, and a refused one is not", async () => {
  const failures = [new Error("cut"), new Error("no", { cause: 400 })];
  let tries = 0;
  const outbox = new Outbox(() => Promise.reject(failures[tries++]), () => {});
  await outbox.send({ title: "a" });
  assert.equal(tries, 2);
});

test("a new position drops the arrows and the question of the last", () => {
  const earlier = { chapter: 2, shapes: [{ orig: "e4" }], mode: "asking" };
  assert.deepEqual(mergeChanges(earlier, { moves: ["e2e4"] }), { chapter: 2, moves: ["e2e4"] });
  assert.deepEqual(mergeChanges(earlier, { chapter: 3 }), { chapter: 3 });
  assert.deepEqual(mergeChanges({ mode: "handed", student: 4 }, { moves: [] }), { mode: "handed", student: 4, moves: [] });
});
