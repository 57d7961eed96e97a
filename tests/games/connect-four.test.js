import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../examples/games/connect-four.js";
import { assertAgrees, Match, peerGames, seeded } from "./support.js";

const after = (columns) => new Match(game).play(...[...columns].map(Number));
const lit = (match) => match.blocks("grid")[0].cells.flatMap((cells, row) => cells.flatMap((cell, column) => (cell?.highlight ? [`${row}${column}`] : [])));

test("it agrees with OpenSpiel on 2,000 random games, some of them drawn", () => {
  const games = peerGames("connect_four", 2000);
  for (const peer of games) assertAgrees(new Match(game), peer, (move) => Number(move[1]) + 1);
  assert.deepEqual(new Set(games.map(({ scores }) => scores[0])), new Set([1, 0, -1]));
});

for (const [name, columns, scores, line] of [
  ["a row", "1122334", [1, -1], ["50", "51", "52", "53"]],
  ["a column", "17172717", [-1, 1], ["26", "36", "46", "56"]],
  ["a rising diagonal", "12233434474", [1, -1], ["23", "32", "41", "50"]],
  ["a falling diagonal", "76655454414", [1, -1], ["23", "34", "45", "56"]],
]) {
  test(`${name} wins, and is lit`, () => {
    assert.deepEqual([after(columns).result.scores, lit(after(columns))], [scores, line]);
  });
}

test("a line does not wrap from the end of one row to the start of the next", () => {
  const match = after("1726746");
  assert.ok(match.state.board.includes("RRRR"));
  assert.equal(match.result, null);
});

test("a full column is not a move", () => assert.deepEqual(after("444444").moves, [1, 2, 3, 5, 6, 7]));

test("the last disc is lit, in the top row too", () => {
  assert.deepEqual(["", "4", "444444"].map(after).map(lit), [[], ["53"], ["03"]]);
});

test("the prompt says who is to move, and shows the board and the history", () => {
  const text = game.prompt(after("445").view());
  assert.match(text, /^You are Yellow \(Y\)/);
  assert.ok(text.includes(". . . Y . . .\n. . . R R . .\n") && text.includes("R4 Y4 R5"));
});

test("the bot takes a win, blocks one, and sees an open three coming", () => {
  const choice = (columns) => game.bots.lookahead(after(columns).view(), seeded(columns));
  assert.deepEqual(["171717", "17171"].map(choice), [1, 1]);
  assert.ok([2, 5].includes(choice("443")));
});
