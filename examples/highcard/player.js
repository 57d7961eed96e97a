// A program that plays High Card. It spends its best card on a large prize, and its worst on a small one.

import { createInterface } from "node:readline";

for await (const line of createInterface(process.stdin)) {
  const { hand, prize } = JSON.parse(line).view;
  console.log(JSON.stringify({ card: hand.at(prize > 3 ? -1 : 0) }));
}
