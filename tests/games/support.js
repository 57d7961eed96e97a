// Plays the sample games in Node, passing each value through JSON as the referee does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";

/** A seeded `random`: a xorshift generator, started from a hash so that near seeds are unrelated. */
export function seeded(seed) {
  let bits = createHash("sha256").update(String(seed)).digest().readUInt32LE() || 1;
  const below = (n) => {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return Math.floor(((bits >>> 0) / 2 ** 32) * n);
  };
  const shuffle = (list) => {
    for (let last = list.length - 1; last > 0; last--) {
      const other = below(last + 1);
      [list[last], list[other]] = [list[other], list[last]];
    }
    return list;
  };
  return { below, shuffle };
}

const copy = (value) => JSON.parse(JSON.stringify(value));

/** The moves that a schema of choices and ranges allows. */
function listed({ anyOf, enum: choices, minimum, maximum }) {
  return anyOf?.flatMap(listed) ?? choices ?? Array.from({ length: maximum - minimum + 1 }, (_, index) => minimum + index);
}

function isLegal(game, view, move) {
  if (game.check) return game.check(view, move) === null;
  if (game.moves) return game.moves(view).includes(move);
  const schema = game.schema(view);
  return "maxLength" in schema ? [...move].length <= schema.maxLength : listed(schema).includes(move);
}

/** One game in play. */
export class Match {
  constructor(game, { seats = game.info.seats[0], options = {}, random = seeded(0) } = {}) {
    Object.assign(this, { game, seats, random, turns: 0 });
    this.state = copy(game.setup({ seats, options: { ...game.info.options, ...options } }, random));
  }

  get result() {
    return this.game.result(this.state);
  }

  get waiting() {
    return this.game.waiting(this.state);
  }

  get moves() {
    return this.game.moves?.(this.view()) ?? listed(this.game.schema(this.view()));
  }

  view(seat = this.waiting[0]) {
    return copy(this.game.view(this.state, seat));
  }

  /** Every block of a type in the picture, however deep it lies. */
  blocks(type, seat = null) {
    const within = (blocks) => blocks.flatMap((block) => [block, ...within(block.blocks ?? [])]);
    return within(this.game.draw(this.view(seat))).filter((block) => block.type === type);
  }

  /** Plays one turn, with a move for each seat that is asked. */
  turn(...chosen) {
    assert.equal(this.result, null, "the game is already over");
    const moves = Array(this.seats).fill(null);
    for (const [index, seat] of this.waiting.entries()) {
      moves[seat] = chosen[index];
      assert.ok(isLegal(this.game, this.view(seat), moves[seat]), `${JSON.stringify(moves[seat])} is illegal`);
    }
    this.state = copy(this.game.apply(this.state, moves, this.random));
    this.turns++;
    return this;
  }

  play(...moves) {
    for (const move of moves) this.turn(move);
    return this;
  }

  /** Lets a bot play each seat to the end, and calls `inspect` at every position, the last included. */
  finish(bots, inspect = () => {}) {
    for (inspect(this); !this.result; inspect(this)) {
      this.turn(...this.waiting.map((seat) => bots[seat](this.view(seat), this.random)));
    }
    return this;
  }
}

/** What the referee seats as `bot:random`. */
export const randomBot = (game) => game.bots.random ?? (game.moves ? (view, random) => random.shuffle(game.moves(view))[0] : game.fallback);

/** Games that OpenSpiel or PokerKit played. */
export function peerGames(name, count) {
  const python = process.env.GYOJI_PEERS_PYTHON;
  assert.ok(python, "this needs OpenSpiel and PokerKit: run `cargo xtask test games`");
  const program = fileURLToPath(new URL("peers.py", import.meta.url));
  const games = JSON.parse(execFileSync(python, ["-B", program, name, String(count)], { maxBuffer: 2 ** 28 }));
  assert.equal(games.length, count);
  return games;
}

/** Replays a peer's game, comparing the seat and the legal moves at each step, and then the scores. */
export function assertAgrees(match, { steps, scores }, translate = (move) => move) {
  for (const { seat, legal, move } of steps) {
    assert.deepEqual(match.waiting, [seat]);
    assert.deepEqual(match.moves.toSorted(), legal.map(translate).sort());
    match.play(translate(move));
  }
  assert.deepEqual(match.result && copy(match.result.scores), scores);
}
