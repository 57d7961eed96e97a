import assert from "node:assert/strict";
import { test } from "node:test";

import * as game from "../../examples/games/chess.js";
import { assertAgrees, Match, peerGames, seeded } from "./support.js";

const START = game.info.options.fen;
const from = (fen, moves = "") => new Match(game, { options: { fen } }).play(...moves.split(" ").filter(Boolean));
const castles = (match) => match.moves.filter((move) => move.startsWith("O"));

test("it agrees with OpenSpiel on 200 random games, which end in every way", () => {
  const endings = peerGames("chess", 200).map(({ steps, scores }) => {
    const match = new Match(game);
    // OpenSpiel's White is its player 1.
    assertAgrees(match, { steps: steps.map((step) => ({ ...step, seat: 1 - step.seat })), scores: scores.toReversed() });
    return match.result.summary;
  });
  for (const ending of ["White gives", "Black gives", "stalemate", "material", "repetition", "fifty"]) {
    assert.ok(endings.some((summary) => summary.includes(ending)), ending);
  }
});

function perft(state, depth) {
  const moves = game.moves(game.view(state, null));
  if (depth === 1) return moves.length;
  return moves.reduce((sum, move) => sum + perft(game.apply(state, [move, move]), depth - 1), 0);
}

// The counts are those of the Chess Programming Wiki's page "Perft Results".
for (const [name, fen, depth, count] of [
  ["the start", START, 4, 197_281],
  ["Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603],
  ["position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624],
  ["position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333],
  ["position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379],
  ["position 6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890],
]) {
  test(`perft ${depth} of ${name} is ${count}`, () => assert.equal(perft(from(fen).state, depth), count));
}

for (const [name, fen, moves, summary, scores = [0, 0]] of [
  ["the fool's mate", START, "f3 e5 g4 Qh4#", "Black gives checkmate.", [-1, 1]],
  ["stalemate", "k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "Qb6", "Drawn by stalemate."],
  ["a third occurrence", START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Drawn by threefold repetition."],
  ["a repetition after a double step that no pawn could take", START, "e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", "Drawn by threefold repetition."],
  ["the hundredth quiet move", "k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh2", "Drawn by the fifty-move rule."],
  ["mate on the hundredth quiet move", "k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8#", "White gives checkmate.", [1, -1]],
  ["a lone knight", "k7/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2", "Drawn by insufficient material."],
  ["bishops of one colour", "kb6/8/8/8/8/8/r7/K1B5 w - - 0 1", "Kxa2", "Drawn by insufficient material."],
]) {
  test(`${name} ends the game`, () => assert.deepEqual(from(fen, moves).result, { scores, summary }));
}

for (const [name, fen, moves] of [
  ["bishops of both colours", "k1b5/8/8/8/8/8/r7/K1B5 w - - 0 1", "Kxa2"],
  ["two knights", "k7/8/8/8/8/8/r7/KNN5 w - - 0 1", "Kxa2"],
  ["a third occurrence, when the first could castle", "k7/8/8/8/8/8/8/4K2R w K - 0 1", "Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1 Ka8"],
  ["a third occurrence, when the first could take en passant", "k7/3p4/8/4P3/8/8/8/K7 b - - 0 1", "d5 Kb1 Kb8 Ka1 Ka8 Kb1 Kb8 Ka1 Ka8"],
]) {
  test(`play goes on with ${name}`, () => assert.equal(from(fen, moves).result, null));
}

test("the option moves draws a game at its limit", () => {
  assert.equal(new Match(game, { options: { moves: 2 } }).play("e4", "e5", "d4", "d5").result.summary, "Drawn by the limit of moves.");
});

test("a king may not castle out of, through or into check, though its rook may be attacked", () => {
  const facing = (rank) => castles(from(`7k/${rank}/8/8/8/8/8/R3K2R w KQ - 0 1`));
  assert.deepEqual(["4r2p", "5r1p", "2r4p", "rr5p"].map(facing), [[], ["O-O-O"], ["O-O"], ["O-O", "O-O-O"]]);
});

test("a rook that has moved or been taken cannot castle", () => {
  assert.deepEqual(castles(from("r3k2r/8/8/8/8/8/6B1/4K3 w kq - 0 1", "Bxa8")), ["O-O"]);
  assert.deepEqual(castles(from("r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1", "Rh7 Kd1 Rh8 Ke1")), ["O-O-O"]);
});

test("en passant removes the pawn, lasts one move, and may not expose the king", () => {
  assert.match(from(START, "e4 a6 e5 d5 exd6").state.fen, /^rnbqkbnr\/1pp1pppp\/p2P4\/8\//);
  assert.ok(!from(START, "e4 a6 e5 d5 a3 h6").moves.includes("exd6"));
  assert.ok(!from("7k/2p5/8/KP5r/8/8/8/8 b - - 0 1", "c5").moves.includes("bxc6"));
});

test("a pawn promotes to any of four pieces, and must name one", () => {
  const match = from("7k/P7/8/8/8/8/8/K7 w - - 0 1");
  assert.deepEqual(match.moves.filter((move) => move.startsWith("a")), ["a8=B", "a8=N", "a8=Q+", "a8=R+"]);
  assert.ok(game.check(match.view(), "a7a8") && game.check(match.view(), "a8"));
  assert.match(match.play("a7a8r").state.fen, /^R6k/);
});

test("a piece is told from its rivals by file, by rank, or by both", () => {
  const { moves } = from("8/7k/8/8/8/Q7/8/Q1Q4K w - - 0 1");
  assert.deepEqual(moves.filter((move) => move.includes("b2")), ["Q3b2", "Qa1b2", "Qcb2"]);
});

for (const [name, fen, move] of [
  ["by castling", "5k2/8/8/8/8/8/8/4K2R w K - 0 1", "O-O+"],
  ["by moving a piece out of the way", "4k3/8/8/8/8/8/4N3/K3R3 w - - 0 1", "Nc3+"],
  ["by taking a pawn en passant out of the way", "8/1k6/8/3pP3/8/8/6B1/K7 w - d6 0 1", "exd6+"],
  ["by promoting, back through the pawn's own square", "8/P7/8/8/k7/8/8/7K w - - 0 1", "a8=R+"],
  ["that can only be blocked", "7k/6pp/4n3/8/8/8/8/KR6 w - - 0 1", "Rb8+"],
]) {
  test(`a check ${name} has its sign`, () => assert.ok(from(fen).moves.includes(move)));
}

test("UCI, and a missing or wrong sign of check, name the same move", () => {
  const states = ["Bb5+", "Bb5", "Bb5#", "f1b5"].map((move) => from(START, `e4 d5 ${move}`).state);
  for (const state of states) assert.deepEqual(state, states[0]);
  assert.equal(states[0].history, "1. e4 d5 2. Bb5+");
  assert.equal(game.describe(from(START).view(), "g1f3"), "plays Nf3");
  assert.match(game.check(game.view(states[0], 1), "e5"), /you are in check/);
});

test("a FEN from which no game can start is refused, with the reason", () => {
  for (const [fen, reason] of [
    ["k7/8/8/8/8/8/KR6 w - - 0 1", /not a FEN/],
    ["k6/9/8/8/8/8/8/KR6 w - - 0 1", /not a FEN/],
    ["k6/8p/8/8/8/8/8/KR6 w - - 0 1", /eight squares/],
    ["8/8/8/8/8/8/8/KR6 w - - 0 1", /one king/],
    ["k6P/8/8/8/8/8/8/KR6 w - - 0 1", /pawn on the first or last/],
    ["k7/8/8/8/8/8/8/RK6 w - - 0 1", /in check/],
    ["k7/8/8/8/8/8/8/KR6 w K - 0 1", /castling/],
    ["k7/8/8/4P3/8/8/8/KR6 w - d6 0 1", /en passant/],
    ["k7/8/8/8/8/8/8/K7 w - - 0 1", /is over/],
  ]) {
    assert.throws(() => from(fen), reason);
  }
  assert.equal(from("k7/8/8/8/3Pp3/8/8/K7 b - d3 0 9", "exd3").state.history, "9... exd3");
});

test("Black sees the board turned, with its picks turned too, and the last move lit", () => {
  const match = from(START, "e4");
  const [[onlookers], [blacks]] = [match.blocks("grid"), match.blocks("grid", 1)];
  assert.deepEqual([onlookers.cells[4][4], onlookers.cells[6][4]], [{ piece: "pawn", color: "white", highlight: true }, { highlight: true }]);
  assert.deepEqual([blacks.cells[7][3], blacks.columnLabels[3], blacks.rowLabels[7]], [{ piece: "king", color: "black" }, "e", "8"]);
  assert.deepEqual(blacks.picks.find(({ move }) => move === "Nf6").cells, [[7, 1], [5, 2]]);
});

test("the bot mates in one, and takes a loose queen", () => {
  const choice = (moves) => game.bots.greedy(from(START, moves).view(), seeded(0));
  assert.deepEqual(["f3 e5 g4", "e4 Nf6 Qh5"].map(choice), ["Qh4#", "Nxh5"]);
});
