// A program that plays High Card. It spends its best card on a large prize, and its worst on a small one.

import { createInterface } from "node:readline";

for await (const line of createInterface(process.stdin)) {
  const { t, view } = JSON.parse(line);
  if (t === "ask") console.log(JSON.stringify({ card: view.hand.at(view.prize > 3 ? -1 : 0) }));
}
