// What the loader needs of a game's bundle, for script games. In a page, each copy of a log has a
// worker, which checks it and then draws it. The page's own copy of the bundle can run no script.

import { compile } from "./lib/compiled.js";
import { startPacked } from "./lib/packed-worker.js";
import { withPatience } from "./lib/patience.js";
import { quickJs } from "./lib/quickjs.js";
import { checkScript } from "./lib/script-checker.js";
import init, { reported } from "./script.js";

export { game_of, styles, views } from "./script.js";

/** @import { Pins } from "./gyoji.d.ts" */
/** @import { Beside } from "./lib/beside.js" */
/** @import { Source } from "./lib/games.js" */
/** @import { Thread } from "./lib/packed-worker.js" */

const WORKER = new URL("./script-worker.js", import.meta.url);

/** @type {WebAssembly.Module} */
let bundle;

/** For each load of an element, the workers of the copy that is drawn and of the latest. @type {WeakMap<AbortSignal, { drawn?: Thread, latest?: Thread }>} */
const copies = new WeakMap();

/** @param {{ module_or_path: BufferSource | Response }} options */
export default async function start({ module_or_path }) {
  bundle = await compile(module_or_path);
  await init({ module_or_path: bundle });
}

/**
 * Gives the worker, with the verdict and the outline of the game as JSON.
 * @type {(source: Source, pins: Pins, beside: Beside, plan: string, signal?: AbortSignal) => Promise<[Thread, string, string | undefined]>}
 */
async function checkInWorker(source, pins, beside, plan, signal) {
  // The engine is on its way while the worker starts. If it fails, the line that needs it says so.
  quickJs().catch(() => {});
  const thread = await startPacked(WORKER, { plan: beside.plan, seals: beside.seals });
  signal?.addEventListener("abort", thread.end);
  try {
    const log = { bundle, quickjs: await quickJs(), source, pins, plan, previous: await beside.previous() };
    signal?.throwIfAborted();
    const [verdict, outline] = await thread.call("check", log);
    return [thread, verdict, outline];
  } catch (error) {
    thread.end();
    throw error;
  } finally {
    signal?.removeEventListener("abort", thread.end);
  }
}

/** @type {typeof import("./landwars.js").prepare} */
export async function prepare(source, pins, beside, plan) {
  // Node and workers have no page to stall, and the script is metered.
  if (!globalThis.document) return checkScript(await quickJs(), source, pins, beside, plan);
  const { root, signal } = beside;
  if (!root || !signal) {
    const [thread, verdict] = await checkInWorker(source, pins, beside, plan);
    thread.end();
    return { verdict: () => verdict, free() {} };
  }
  const own = copies.get(signal) ?? {};
  if (!copies.has(signal)) signal.addEventListener("abort", () => [own.drawn, own.latest].forEach((thread) => thread?.end()));
  copies.set(signal, own);
  if (own.latest !== own.drawn) own.latest?.end();
  const [thread, verdict, outline] = await withPatience(root, (stopped) => checkInWorker(source, pins, beside, plan, AbortSignal.any([signal, stopped])), signal);
  own.latest = thread;
  if (signal.aborted || !outline) thread.end();
  return reported(verdict, outline, (request) => {
    if (own.drawn !== thread) own.drawn?.end();
    own.drawn = thread;
    return thread.call("answer", request);
  });
}
