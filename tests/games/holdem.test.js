import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../examples/games/holdem.js";
import { assertAgrees, Match, peerGames, seeded } from "./support.js";

const CHECKED_DOWN = ["call", ...Array(7).fill("check")];
/** Seat 0 has aces, and seat 1 has kings. */
const ACES_WIN = "As Ah Ks Kh 2c 7d 9c Jd 3h";

/** A match in which each deal is these nine cards: seat 0's, seat 1's and the board. */
const dealt = (cards, options = {}) => new Match(game, { options: { hands: 1, ...options }, random: { shuffle: () => cards.split(" ") } });
const raises = (match) => match.moves.filter(Number.isInteger).filter((_, index, all) => index === 0 || index === all.length - 1);

/** Each seat's kind of hand, and 1, 0 or -1 as seat 0 wins, ties or loses. */
function showdown(cards) {
  const match = dealt(cards).play(200, "call");
  const kinds = [...match.state.stories[0].matchAll(/ for (?:a )?([a-z ]+)/g)].map((found) => found[1]);
  return { kinds, sign: match.result.scores[0] / 200 + 0 };
}

test("hand ranks agree with PokerKit on 10,000 showdowns, in which each kind meets itself", () => {
  const met = new Set();
  for (const { cards, kinds, sign } of peerGames("showdown", 10_000)) {
    assert.deepEqual(showdown(cards.join(" ")), { kinds, sign }, cards.join(" "));
    if (kinds[0] === kinds[1] && sign !== 0) met.add(kinds[0]);
  }
  assert.equal(met.size, 9);
});

test("the betting agrees with PokerKit on 1,000 random hands", () => {
  for (const peer of peerGames("holdem", 1000)) assertAgrees(dealt(peer.cards.join(" "), { stack: peer.stack }), peer);
});

for (const [name, cards, first, second, sign] of [
  ["a pair beats a high card", "2s 2h As Kh 4c 7d 9c Jd 3h", "one pair", "high card", 1],
  ["the fifth card breaks a tie", "As 8h Ah 7s Kc Qd 9c 3d 2h", "high card", "high card", 1],
  ["the sixth card does not", "As 4h Ah 3s Ac Qd Tc 8d 6h", "one pair", "one pair", 0],
  ["two pair beats a pair", "3s 2h As Ah 2c 7d 9c Jd 3h", "two pair", "one pair", 1],
  ["a third pair can be the kicker", "Qs Qh Js Th Ac Ad Kc Kd 2h", "two pair", "two pair", 1],
  ["three of a kind beats two pair", "2s 2h Js 9h 2c 7d 9c Jd 3h", "three of a kind", "two pair", 1],
  ["the wheel beats three of a kind", "As 2h Ks Kh 3c 4d 5c Kd 9h", "straight", "three of a kind", 1],
  ["the wheel is the lowest straight", "As 2h 6s 2d 3c 4d 5c Kd 9h", "straight", "straight", -1],
  ["a straight does not wrap round the ace", "Qs Kh 9s 9h Ac 2d 3c 7d 8h", "high card", "one pair", -1],
  ["a flush beats a straight", "2c 3c Ts 8h Kc 7c 9c Jd 3h", "flush", "straight", 1],
  ["a flush and a straight are not a straight flush", "8c 2c As Ah 5c 6c 7c 9d Kh", "flush", "one pair", 1],
  ["a full house beats a flush", "2s 2h Ac Kc 2c 7c 9c 9d 3h", "full house", "flush", 1],
  ["two threes of a kind make the higher full house", "9s 9h As Ah 9c 7d 7c 7h 3h", "full house", "full house", 1],
  ["four of a kind beats a full house", "2s 2h As Ah 2c 2d Ac 7d 3h", "four of a kind", "full house", 1],
  ["the kicker of four of a kind is the highest card, and not a pair", "As 3h Ks Kh 7c 7d 7h 7s 2h", "four of a kind", "four of a kind", 1],
  ["the lowest straight flush beats four of a kind", "Ac 2c 5s 5h 3c 4c 5c 5d Kh", "straight flush", "four of a kind", 1],
  ["a royal flush on the board splits the pot", "9s 8s Ah Ad As Ks Qs Js Ts", "straight flush", "straight flush", 0],
]) {
  test(name, () => assert.deepEqual(showdown(cards), { kinds: [first, second], sign }));
}

test("the button acts first preflop and last after it, and the big blind may raise a limp", () => {
  const match = dealt(ACES_WIN);
  assert.deepEqual([match.waiting, match.moves.slice(0, 3)], [[0], ["fold", "call", 4]]);
  assert.deepEqual([match.play("call").waiting, match.moves.slice(0, 2)], [[1], ["check", 4]]);
  assert.deepEqual([match.play("check").waiting, match.moves.slice(0, 2)], [[1], ["check", 2]]);
});

test("a raise adds at least what the last one added, and that starts again on each street", () => {
  const match = dealt(ACES_WIN);
  assert.deepEqual(raises(match.play(10)), [18, 200]);
  assert.deepEqual(raises(match.play(30)), [50, 200]);
  assert.deepEqual(raises(match.play("call")), [2, 170]);
});

test("an all-in may be short, cannot be raised, and runs out the board when it is called", () => {
  const match = dealt(ACES_WIN).play(150);
  assert.deepEqual(match.moves, ["fold", "call", 200]);
  assert.equal(game.describe(match.view(), 200), "raises to 200, all in");
  assert.deepEqual(match.play(200).moves, ["fold", "call"]);
  assert.deepEqual(match.play("call").result.scores, [200, -200]);
});

test("a fold loses only what the folder put in", () => {
  assert.deepEqual(dealt(ACES_WIN).play("fold").result, { scores: [-1, 1], summary: "After 1 hand, seat 1 is up 1 chip." });
  assert.deepEqual(dealt(ACES_WIN).play(6, "call", 10, 50, "fold").result.scores, [16, -16]);
});

test("the button alternates, the stacks are reset, and the scores add up", () => {
  const match = dealt(ACES_WIN, { hands: 3 }).play(200, "call");
  assert.deepEqual([match.waiting, raises(match)], [[1], [4, 200]]);
  assert.deepEqual(match.play("fold").waiting, [0]);
  assert.deepEqual(match.play(...CHECKED_DOWN).result.scores, [203, -203]);
});

test("fifty hands of least raises, with the deepest stacks, stay within info.turns", () => {
  const match = dealt(ACES_WIN, { stack: 300 });
  match.finish(Array(2).fill(() => raises(match)[0] ?? "call"));
  assert.ok(match.turns >= 150 && 50 * match.turns <= game.info.turns, `${match.turns} turns in a hand`);
});

test("no view depends on a card that the rules hide, and no chance is drawn after the deal", () => {
  for (let seed = 0; seed < 60; seed++) {
    const [match, random] = [new Match(game, { options: { hands: 4 }, random: seeded(seed) }), seeded(-seed)];
    match.random = null;
    const played = [];
    while (!match.result) {
      played.push(game.bots.random(match.view(), random));
      match.play(played.at(-1));
      for (const you of [0, 1, null]) {
        // Replay the same moves with every card that this seat has not seen replaced.
        const deals = match.state.deals.map((deal, hand) => deal.split(" ").map((card, index) => (isSeen(match.state, hand, index, you) ? card : "??")));
        const other = new Match(game, { options: { hands: 4 }, random: { shuffle: () => deals.shift() } }).play(...played);
        assert.deepEqual(other.view(you), match.view(you));
      }
    }
  }
});

/** Whether the rules have shown a seat this card of a hand's nine. */
function isSeen({ stories, table }, hand, index, you) {
  const story = stories[hand] ?? (hand === stories.length ? table.story : null);
  if (story === null) return false;
  return story.includes("Showdown") || (index < 4 ? Math.floor(index / 2) === you : story.includes(["Flop", "Flop", "Flop", "Turn", "River"][index - 4]));
}

test("the prompt tells each hand from the side of the seat that is asked", () => {
  const text = game.prompt(dealt(ACES_WIN, { hands: 2 }).play(6, "fold", 5).view());
  assert.ok(text.startsWith("Hand 1 (finished)\nYour cards: As Ah\nPreflop: you posted 1, your opponent posted 2, you raised to 6, your opponent folded\nResult: you gained 2\n"));
  assert.ok(text.endsWith('You may "fold", or "call" for 3 more. To raise, give your new total for this street as a number from 8 to 200. A total of 200 is all in.'));
  assert.doesNotMatch(text, /seat|Ks|Kh/);
});

test("the picture shows a showdown with the winning five lit, until the next hand's first move", () => {
  const match = dealt(ACES_WIN, { hands: 2 }).play(...CHECKED_DOWN);
  const lit = match.blocks("cards").flatMap(({ cards, highlight }) => highlight.map((index) => cards[index]));
  assert.deepEqual(lit, ["7d", "9c", "Jd", "As", "Ah"]);
  assert.ok(match.play("call").blocks("cards").every(({ cards }) => cards.every((card) => card === null)));
});

test("the random bot makes every kind of move, and is seldom all in", () => {
  const matches = Array.from({ length: 50 }, (_, seed) => new Match(game, { random: seeded(seed) }).finish([game.bots.random, game.bots.random]));
  const stories = matches.flatMap(({ state }) => state.stories);
  for (const word of ["folded", "checked", "called", "bet", "raised", "Showdown"]) assert.ok(stories.some((story) => story.includes(word)), word);
  assert.ok(stories.filter((story) => story.includes("gained 200")).length < stories.length / 10);
});
