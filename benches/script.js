// Chromium's time to verify logs of script games: the first time, which also fetches and compiles
// both engines from a server on this machine, and then again. Each check starts its own worker.
// Usage: node benches/script.js LOG…

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { host, inNewBrowser, median } from "./support.js";

const ROUNDS = 5;

/** Runs in the page. */
async function verifyTwice(base64) {
  const log = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let [beat, pause] = [performance.now(), 0];
  setInterval(() => ([beat, pause] = [performance.now(), Math.max(pause, performance.now() - beat)]), 4);
  const timed = async () => {
    const start = performance.now();
    const { status, turns } = await (await import("/pkg/gyoji.js")).verify(log);
    return { status, turns, seconds: (performance.now() - start) / 1000 };
  };
  const [first, again] = [await timed(), await timed()];
  return { ...first, first: first.seconds, again: again.seconds, pause };
}

const [logs, server, rows] = [process.argv.slice(2), await host(), {}];
assert.ok(logs.length > 0, "name some logs");
for (const log of logs) {
  const runs = [];
  // One round more, in which the server packs its files, is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    runs.push(await inNewBrowser((page) => page.goto(`http://127.0.0.1:${server.address().port}/`).then(() => page.evaluate(verifyTwice, readFileSync(log, "base64")))));
    assert.equal(runs[round].status, "verified");
  }
  const [{ turns }, ...counted] = runs;
  rows[basename(log)] = { turns, "first time, s": median(counted, "first"), "again, s": median(counted, "again"), "longest pause of the page, ms": median(counted, "pause") };
}
server.close();
console.log(`In Chromium, medians of ${ROUNDS}:`);
console.table(rows);
