// Land Wars in Chromium: verifying, beside the native engine; an embed's cold start on a slow line,
// beside the time that its bytes need; and a game with every turn sealed, beside one of the same bots
// with none. Its argument is the path of benches/rates.rs as built.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT, SLOW_LINE, host, inNewBrowser, median } from "./support.js";

const ROUNDS = 5;
const LOGS = ["tests/logs/independent/plain.jsonl", "examples/logs/bots.jsonl"];

/** Runs in the page. The first second lets Chromium compile. */
async function verifyOften(path) {
  const { verify } = await import("/pkg/gyoji.js");
  const log = new Uint8Array(await (await fetch(path)).arrayBuffer());
  if ((await verify(log)).status !== "verified") throw new Error("not verified");
  const timed = async () => {
    const start = performance.now();
    let rounds = 0;
    for (; performance.now() - start < 1000; rounds++) await verify(log);
    return (performance.now() - start) / rounds;
  };
  await timed();
  return timed();
}

async function verifying(log) {
  const chromium = await inNewBrowser((page) => page.goto(home).then(() => page.evaluate(verifyOften, `/${log}`)));
  const native = 1000 / Number(execFileSync(process.argv[2], ["verify", join(ROOT, log)]));
  return { "Chromium, ms": chromium, "native, ms": native, ratio: chromium / native };
}

const coldStart = (log) =>
  inNewBrowser(async (page) => {
    const network = await page.context().newCDPSession(page);
    let bytes = 0;
    network.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", SLOW_LINE);
    await page.addInitScript(() => (globalThis.judged = new Promise((done) => addEventListener("verdict", ({ detail }) => done([detail.status, performance.now()])))));
    await page.goto(`${home}?embed=${log}`);
    const [status, taken] = await page.evaluate(() => globalThis.judged);
    assert.equal(status, "verified");
    const floor = (1000 * bytes) / SLOW_LINE.downloadThroughput + 4 * SLOW_LINE.latency;
    const early = { bytes, "to the verdict, ms": taken, "floor, ms": floor, ratio: taken / floor };
    await page.locator(".board").waitFor();
    return { ...early, "bytes in all": bytes, "to the board, ms": await page.evaluate(() => performance.now()) };
  });

const ofSealed = (name) => readFileSync(join(ROOT, "tests/logs/sealed", name));
const sealed = {
  log: String(gunzipSync(ofSealed("game-0001.jsonl.gz"))),
  pins: { trust: JSON.parse(ofSealed("expected.json")).trust },
  files: { plan: String(ofSealed("plan.json")), seals: ["plan.seals.json", "game-0001.seals.json"].map((name) => String(ofSealed(name))) },
  standing: "holds",
};
const SEALINGS = {
  "the bots' game, unsealed": { log: readFileSync(join(ROOT, LOGS[1]), "utf8"), standing: "not_applicable" },
  "sealed: the replay alone": { log: sealed.log, standing: "not_checked" },
  "sealed: with its plan and 14 seals": sealed,
};

/** Runs in the page. The first time includes fetching and compiling all the code. */
async function verifyTwice({ log, pins, files, standing }) {
  const { verify } = await import("/pkg/gyoji.js");
  // The browser reports only tasks of over 50 ms, so the page is timed by the gaps between a timer's calls.
  let [last, longest] = [performance.now(), 0];
  const beat = () => ([last, longest] = [performance.now(), Math.max(longest, performance.now() - last)]);
  setInterval(beat, 1);
  const timed = async () => {
    const start = performance.now();
    const { claims } = await verify(log, pins, files);
    if (claims.rules.status !== "holds" || claims.sealed.status !== standing) throw new Error(JSON.stringify(claims));
    beat();
    return performance.now() - start;
  };
  const [first, firstLongest] = [await timed(), longest];
  return { "first time, ms": first, "again, ms": await timed(), "longest task, ms": firstLongest };
}

async function report(cases, measure) {
  const table = {};
  for (const [name, input] of cases) {
    const runs = [];
    for (let round = 0; round < ROUNDS; round++) runs.push(await measure(input));
    table[name] = Object.fromEntries(Object.keys(runs[0]).map((figure) => [figure, median(runs, figure)]));
  }
  console.table(table);
}

const server = await host();
const home = `http://127.0.0.1:${server.address().port}/`;
console.log(`Medians of ${ROUNDS}:`);
for (const measure of [verifying, coldStart]) await report(LOGS.map((log) => [log, log]), measure);
await report(Object.entries(SEALINGS), (game) => inNewBrowser((page) => page.goto(home).then(() => page.evaluate(verifyTwice, game))));
server.close();
