// What holds for every script in examples/games.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { Match, randomBot, seeded } from "./support.js";

const FOLDER = new URL("../../examples/games/", import.meta.url);
const JUNK = [null, true, 0, -1, 1e15, "", " ", "+", "constructor", "__proto__", [], ["e4"], {}, { toString: 1 }];

function assertIsWholeJson(value) {
  if (typeof value === "number") assert.ok(Number.isSafeInteger(value), `${value} is not whole`);
  else if (Array.isArray(value)) Array.from(value).forEach(assertIsWholeJson);
  else if (value?.constructor === Object) Object.values(value).forEach(assertIsWholeJson);
  else assert.ok(value === null || ["string", "boolean"].includes(typeof value), `${value} is not JSON`);
}

function inspect(match) {
  const { game, state, seats, result } = match;
  const views = [null, ...Array(seats).keys()].map((seat) => game.view(state, seat));
  const asked = result ? [] : match.waiting.map((seat) => match.view(seat));
  const shown = [result, views, views.map(game.draw), asked.map(game.prompt)];
  assertIsWholeJson(shown);
  assert.doesNotMatch(JSON.stringify(shown), /undefined|NaN|\[object|[a-z] null/);
  for (const view of asked) {
    if (game.check) for (const junk of JUNK) assert.equal(typeof game.check(view, junk), "string");
    if (game.describe) assert.doesNotMatch(game.describe(view, randomBot(game)(view, match.random)), /undefined|NaN|null|\[object/);
  }
  for (const { seat, picks = [] } of [null, ...Array(seats).keys()].flatMap((seat) => match.blocks("grid", seat).map((grid) => ({ seat, ...grid })))) {
    const mayMove = !result && match.waiting.includes(seat) && game.moves;
    assert.deepEqual(new Set(picks.map((pick) => pick.move)), new Set(mayMove ? match.moves : []));
  }
}

for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".js"))) {
  const game = await import(new URL(file, FOLDER));
  const [least, most] = game.info.seats;

  test(`${file} is named for its file, and has a bot of its own`, () => {
    assert.equal(`${game.info.name}.js`, file);
    assert.ok(Object.keys(game.bots).some((name) => name !== "random"));
  });

  test(`${file} gives whole JSON, clean words and true picks from the first position to the last`, () => {
    for (let seed = 0, turns = 0; turns < 500; seed++) {
      const seats = least + (seed % (most - least + 1));
      const match = new Match(game, { seats, random: seeded(seed) }).finish(Array(seats).fill(randomBot(game)), inspect);
      assert.ok(match.turns <= (game.info.turns ?? 10_000));
      assert.equal(match.result.scores.length, seats);
      turns += match.turns;
    }
  });

  for (const option of Object.keys(game.info.options ?? {})) {
    test(`${file} refuses a bad value of ${option}, and names it`, () => {
      for (const value of [-1, 100_000, "many", null, []]) {
        assert.throws(() => new Match(game, { options: { [option]: value } }), new RegExp(`the option ${option} `));
      }
    });
  }

  for (const [name, bot] of Object.entries(game.bots).filter(([name]) => name !== "random")) {
    test(`${file}: bot:${name} outscores random play`, (t) => {
      const games = Number(process.env.GYOJI_BOT_GAMES ?? 60);
      const leads = Array.from({ length: games }, (_, seed) => {
        const seat = seed % 2;
        const bots = seat === 0 ? [bot, randomBot(game)] : [randomBot(game), bot];
        const { scores } = new Match(game, { random: seeded(seed) }).finish(bots).result;
        return scores[seat] - scores[1 - seat];
      });
      const [won, lost] = [1, -1].map((sign) => leads.filter((lead) => Math.sign(lead) === sign).length);
      const mean = leads.reduce((sum, lead) => sum + lead) / games;
      t.diagnostic(`of ${games} games it won ${won} and lost ${lost}, with a mean lead of ${mean.toFixed(1)}`);
      // Between equals, wins less losses has a standard deviation of the square root of their sum.
      assert.ok(won - lost > 3 * Math.sqrt(won + lost) && mean > 0);
    });
  }
}
