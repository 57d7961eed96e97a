import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../examples/games/liars-dice.js";
import { assertAgrees, Match, peerGames, randomBot, seeded } from "./support.js";

/** A game in which the seats roll these dice, such as "126". */
function rolled(...cups) {
  const dice = [...cups.join("")];
  return new Match(game, { seats: cups.length, options: { dice: cups[0].length }, random: { below: () => dice.shift() - 1 } });
}

/** OpenSpiel writes three fours as "3-4". */
function fromPeer(move) {
  if (move === "Liar") return "liar";
  const [count, face] = move.split("-");
  return `${count} ${["one", "two", "three", "four", "five", "six"][face - 1]}${count === "1" ? "" : face === "6" ? "es" : "s"}`;
}

for (const dice of [1, 2, 5]) {
  test(`it agrees with OpenSpiel on 200 random games with ${dice} dice each`, () => {
    for (const peer of peerGames(`liars_dice(numdice=${dice})`, 200)) {
      const faces = peer.chance.map((outcome) => outcome + 1).join("");
      assertAgrees(rolled(faces.slice(0, dice), faces.slice(dice)), peer, fromPeer);
    }
  });
}

for (const [name, bid, scores] of [
  ["a bid that is met exactly, with a wild six, is true", "3 fours", [1, -1]],
  ["a bid that is one short is false", "4 fours", [-1, 1]],
  ["ones are not wild", "2 twos", [-1, 1]],
  ["a six counts once toward sixes", "2 sixes", [-1, 1]],
]) {
  test(name, () => assert.deepEqual(rolled("146", "145").play(bid, "liar").result.scores, scores));
}

test("with three seats the turn goes round, and a bystander scores 0", () => {
  const { result } = rolled("2", "2", "3").play("1 one", "1 two", "3 twos", "liar");
  assert.deepEqual(result, { scores: [1, 0, -1], summary: "Seat 0 challenges seat 2. The dice show 2 twos, counting wild sixes, so the bid of 3 twos is false." });
});

test("a refusal says what is wrong", () => {
  const match = rolled("12", "34");
  assert.match(game.check(match.view(), "liar"), /no bid to challenge/);
  const view = match.play("2 fours").view();
  assert.match(game.check(view, "2 fours"), /higher than 2 fours/);
  assert.match(game.check(view, "5 ones"), /only 4 dice/);
  assert.match(game.check(view, "3x4"), /written like/);
});

test("the longest game takes exactly info.turns", () => {
  const match = new Match(game, { seats: 6, options: { dice: 6 } });
  match.finish(Array(6).fill((view) => game.moves(view).find((move) => move !== "liar") ?? "liar"));
  assert.equal(match.turns, game.info.turns);
});

test("until the challenge, no view depends on another seat's dice, and no chance is drawn after the roll", () => {
  for (let seed = 0; seed < 100; seed++) {
    const [seats, random] = [2 + (seed % 5), seeded(seed)];
    const [match, other] = [seed, `other ${seed}`].map((it) => new Match(game, { seats, random: seeded(it) }));
    match.random = null;
    while (!match.result) {
      for (const you of [null, ...Array(seats).keys()]) {
        const dice = match.state.dice.map((own, seat) => (seat === you ? own : other.state.dice[seat]));
        assert.deepEqual(game.view({ ...match.state, dice }, you), match.view(you));
      }
      match.play(randomBot(game)(match.view(), random));
    }
  }
});

test("the challenge shows every die, and lights those that count", () => {
  const shown = rolled("146", "145").play("3 fours", "liar").blocks("dice");
  assert.deepEqual(shown.map(({ dice, highlight }) => [dice, highlight]), [[[1, 4, 6], [1, 2]], [[1, 4, 5], [1]]]);
});
