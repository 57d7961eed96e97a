// Times playouts in Chromium, through the site's own workers, beside the same playouts run natively
// on one thread. Usage: node benches/luck.js [--profile CARGO_PROFILE]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT, host, inNewBrowser, median } from "./support.js";

const LOGS = ["examples/logs/bots.jsonl", "tests/logs/independent/budget-at-its-cap.jsonl"];
const [PLAYOUTS, WORKERS, ROUNDS, SECONDS_MAX] = [1000, 2, 5, 3];
const RELEASE = `/pkg/${readdirSync(join(ROOT, "pkg")).find((name) => /^[\da-f]{12}$/.test(name))}`;
const { profile } = parseArgs({ options: { profile: { type: "string", default: "release" } } }).values;

function builtExample() {
  const build = ["build", "--profile", profile, "--package=gyoji-luck", "--example=course", "--message-format=json"];
  const messages = execFileSync("cargo", build, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return messages.trim().split("\n").map((line) => JSON.parse(line)).findLast((message) => message.executable).executable;
}

/** Runs in the page. The time includes fetching, compiling, starting the workers and verifying the log. */
async function playOut({ release, path, playouts, workers }) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: workers });
  const start = performance.now();
  const [{ WorkerPool }, module, log] = await Promise.all([
    import(`${release}/worker-pool.js`),
    WebAssembly.compileStreaming(fetch(`${release}/luck_bg.wasm`)),
    fetch(path).then((response) => response.arrayBuffer()),
  ]);
  let [tick, stall] = [performance.now(), 0];
  setInterval(() => ([tick, stall] = [performance.now(), Math.max(stall, performance.now() - tick)]), 4);
  const tally = await new Promise((done, fail) => {
    const hear = (count, total) => (count === undefined ? fail(new Error("the workers failed")) : total && done(total));
    new WorkerPool(module, new Uint8Array(log)).ask(undefined, playouts, hear);
  });
  return { seconds: (performance.now() - start) / 1000, stall, tally };
}

const inChromium = (origin, path) =>
  inNewBrowser(async (page, browser) => {
    const session = await browser.newBrowserCDPSession();
    const cpuSeconds = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    await page.goto(origin);
    const before = await cpuSeconds();
    const run = await page.evaluate(playOut, { release: RELEASE, path, playouts: PLAYOUTS, workers: WORKERS });
    return { ...run, cpu: (await cpuSeconds()) - before };
  });

const [example, server, rows] = [builtExample(), await host(), {}];
for (const path of LOGS) {
  const runs = [];
  // The two take turns, so that a busy machine slows both alike.
  for (let round = 0; round < ROUNDS; round++) {
    const native = JSON.parse(execFileSync(example, [path, String(PLAYOUTS)], { cwd: ROOT, encoding: "utf8" }));
    const run = await inChromium(`http://127.0.0.1:${server.address().port}/`, path);
    assert.deepEqual(run.tally, native.tally, "the browser's tally is not the native one; is pkg/ out of date?");
    runs.push({ ...run, native: native.seconds });
  }
  rows[path] = {
    "Chromium, s": median(runs, "seconds"),
    "its CPU time, s": median(runs, "cpu"),
    "longest pause, ms": median(runs, "stall"),
    "native, one thread, s": median(runs, "native"),
  };
}
server.close();

console.log(`12 turns × ${PLAYOUTS} playouts, from both the start and the middle of each turn, on ${WORKERS} workers. Medians of ${ROUNDS}:`);
console.table(rows);
const isMet = Object.values(rows).every((row) => row["Chromium, s"] <= SECONDS_MAX);
console.log(`The limit of ${SECONDS_MAX} s is ${isMet ? "met" : "NOT met"}.`);
process.exitCode = isMet ? 0 : 1;
