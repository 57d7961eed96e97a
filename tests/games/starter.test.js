import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as game from "../../examples/games/starter.js";
import { Match } from "./support.js";

const rolling = (...dice) => new Match(game, { random: { below: () => dice.shift() - 1 } });

test("13 is the best total, and 14 scores nothing", () => {
  assert.deepEqual(rolling(1, 2, 6, 6, 6, 6).play("roll", "roll", "stop", "roll", "roll", "stop").result.scores, [13, 0]);
});

test("a turn ends by itself on the open dice alone, so that it tells nothing of the secret one", () => {
  const match = rolling(6, 1, 6, 6, 1).play("roll", "roll");
  assert.deepEqual(match.waiting, [0]);
  assert.deepEqual(match.play("roll").waiting, [1]);
});

test("the first die is secret until the end", () => {
  const match = rolling(5, 2, 3).play("roll", "stop");
  assert.deepEqual(match.view(1).dice, [[null, 3], [2]]);
  assert.deepEqual(match.view(null).dice, [[null, 3], [null]]);
  assert.deepEqual(match.play("stop").view(null).dice, [[5, 3], [2]]);
});

test("it has each of the strings that `gyoji new` replaces, once", () => {
  const source = readFileSync(new URL("../../examples/games/starter.js", import.meta.url), "utf8");
  assert.deepEqual(source.match(/\S+ \S*starter\S*/gi), ['name: "starter",', 'title: "Starter",']);
});
