// A werewolf player: it tells what it has inspected, and otherwise goes with the crowd.
//
//   gyoji play examples/scenarios/nine.en.yaml --table --seat 'exec:node examples/programs/follower.js'

import { createInterface } from "node:readline";

/**
 * @typedef {object} View The members that this player reads.
 * @property {string} you
 * @property {string[]} allies
 * @property {boolean} may_speak
 * @property {{id: string, name: string, alive: boolean}[]} cast
 * @property {{name: string, targets: string[]}[]} duties
 * @property {{type: string, suspect?: string | null, target?: string, shows?: string}[]} news
 */

/** @param {View} view */
function choose({ you, allies, may_speak, cast, duties, news }) {
  const accusations = (/** @type {string} */ id) => news.filter(({ suspect }) => suspect === id).length;
  const suspects = cast
    .filter(({ id, alive }) => alive && id !== you && !allies.includes(id))
    .toSorted((a, b) => accusations(b.id) - accusations(a.id));
  const choices = duties.map(({ name, targets }) => [name, suspects.find(({ id }) => targets.includes(id))?.id ?? targets[0]]);
  const seen = news.findLast(({ type }) => type === "inspected");
  const speech = suspects[0] && {
    say: `I do not trust ${suspects[0].name}.`,
    suspect: suspects[0].id,
    report: seen ? { target: seen.target, shows: seen.shows } : null,
  };
  return { ...(may_speak && speech), ...Object.fromEntries(choices) };
}

for await (const line of createInterface(process.stdin)) {
  const { t, id, view, won } = JSON.parse(line);
  if (t === "ask") console.log(JSON.stringify({ id, ...choose(view) }));
  if (t === "end") console.error(won ? "I won." : "I did not win.");
}
