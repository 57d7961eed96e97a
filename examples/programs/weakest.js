// A Land Wars player: it masses its troops against the weakest cell on its border.
//
//   gyoji play landwars --seat 'exec:node examples/programs/weakest.js'
//
// For a `remote` seat, give it the address that the referee prints (Node 22 or later):
//
//   node examples/programs/weakest.js 'ws://127.0.0.1:8128/seat?token=…'

import { createInterface } from "node:readline";

/**
 * @typedef {object} View The members that this player reads.
 * @property {number} seat
 * @property {number} budget
 * @property {{cell: number, troops: number}[]} cells
 * @property {{from: number, to: number, defender: number | null, defenders: number}[]} attacks
 */

/** @param {View} view */
function choose({ seat, budget, cells, attacks }) {
  const [front] = attacks.toSorted((a, b) => a.defenders - b.defenders);
  const garrison = cells.find(({ cell }) => cell === front?.from)?.troops ?? 0;
  return {
    strategy: front ? `Cell ${front.to} is the weakest on my border.` : "I have no border.",
    reinforce: front ? [{ cell: front.from, troops: budget }] : [],
    attacks: front ? [{ from: front.from, to: front.to, troops: garrison + budget - 1 }] : [],
    attitudes: [0, 1, 2, 3, 4, 5]
      .filter((other) => other !== seat)
      .map((other) =>
        other === front?.defender
          ? { seat: other, score: -40, reason: "I am attacking you." }
          : { seat: other, score: 0, reason: "I am not attacking you." },
      ),
  };
}

/** @type {(message: string, send: (answer: string) => void) => void} */
function answer(message, send) {
  const { t, id, view, place } = JSON.parse(message);
  if (t === "ask") send(JSON.stringify({ id, ...choose(view) }));
  if (t === "end") console.error(`I finished in place ${place}.`);
}

const address = process.argv[2];
if (address) {
  const socket = new WebSocket(address);
  socket.onmessage = ({ data }) => answer(data, (text) => socket.send(text));
} else {
  for await (const line of createInterface(process.stdin)) answer(line, console.log);
}
