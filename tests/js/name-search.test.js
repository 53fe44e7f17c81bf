import assert from "node:assert/strict";
import { test } from "node:test";
import { matches } from "../../static/js/name-search.js";

test("a search ignores apostrophes, accents, hyphens and Defence", () => {
  assert.ok(matches("kings indian defence", "King's Indian Defense"));
  assert.ok(matches("grunfeld", "Grünfeld Defense"));
  assert.ok(matches("caro kann", "Caro-Kann Defense: Advance Variation"));
  assert.ok(matches("Queen’s", "Queen's Gambit"));
});

test("nothing typed, or another name, matches nothing", () => {
  assert.ok(!matches(" ", "French Defense"));
  assert.ok(!matches("dutch defence", "French Defense"));
});
