// Script games for the tests, and their logs.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gyoji, publish, rechained, recordsOf, scratch } from "./support.js";

export const own = (name) => `tests/browser/games/${name}.js`;

/** Plays a game between bots, and gives the path of its log. */
export async function played(name, game, ...more) {
  const log = join(scratch, `${name}.jsonl`);
  await gyoji("play", game, "--json", "--seed", name, "--out", log, ...more);
  return log;
}

/** A game of three turns, unless `step`, which is line 6, has its way. `more` is added to the module. */
export const counting = (step = "", more = "") => `export const info = { name: "count", title: "Count", seats: [2, 2], rules: "Count." };
export const setup = () => ({ turn: 0 }), waiting = ({ turn }) => [turn % 2], view = (state) => state, moves = () => [1];
export const result = ({ turn }) => (turn < 3 ? null : { scores: [1, 0] });
export function apply(state) {
  if (state.turn === 1) {
    ${step}
  }
  return { ...state, turn: state.turn + 1 };
}
${more}`;

/** Writes a script into the scratch folder, and gives its path. */
export function written(name, source) {
  writeFileSync(join(scratch, `${name}.js`), source);
  return join(scratch, `${name}.js`);
}

/** A log with another script put in, which no referee would have written. Gives its path. */
export function withSource(name, log, source) {
  const records = recordsOf(log);
  records[0].setup.source = source;
  publish(`${name}.jsonl`, rechained(records));
  return join(scratch, `${name}.jsonl`);
}

/** Waits until a replay's picture is of its present moment. */
export const drawn = (page) => page.locator("gyoji-replay figure[aria-busy=false]").waitFor();
