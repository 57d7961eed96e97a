// Plays the last legal move of any script's game. Its first reply of all is refused, and it keeps a note.
import { createInterface } from "node:readline";

let asked = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { t, id, moves, memory } = JSON.parse(line);
  if (t === "ask") console.log(JSON.stringify({ id, move: asked++ === 0 ? "nonsense" : moves.at(-1), memory: `${memory ?? ""}x` }));
}
