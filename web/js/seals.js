// Checks the seals of some logs, off the page's thread. Nothing loads this until a log has a seal.

import { compiler } from "./lib/compiled.js";
import { startPacked } from "./lib/packed-worker.js";
import { download } from "./lib/source.js";

/** @import { Batch } from "./seal.js" */
/** @import { SealRequest } from "./lib/beside.js" */

const WORKER = new URL("./seal-worker.js", import.meta.url);
const FETCHES_AT_ONCE = 6;
/** What hosts answer for a file that they do not have. */
const NOT_THERE = ["403", "404", "410"];

const compiled = compiler(new URL("./seal_bg.wasm", import.meta.url));

/** @type {(module: WebAssembly.Module, batch: Batch) => Promise<string>} */
async function inWorker(module, batch) {
  const { call, end } = await startPacked(WORKER);
  return call("check", module, batch).finally(end);
}

/** @type {(module: WebAssembly.Module, batch: Batch) => Promise<string>} */
async function here(module, batch) {
  const bundle = await import("./seal.js");
  await bundle.default({ module_or_path: module });
  return bundle.check(...batch);
}

/**
 * Gives a report for each request.
 * @param {Batch} batch
 * @returns {Promise<unknown[]>}
 */
export async function check(...batch) {
  const module = await compiled();
  // Node and workers have no page to stall. A page whose policy forbids the worker does the work itself.
  return JSON.parse(await (globalThis.document ? inWorker(module, batch).catch(() => here(module, batch)) : here(module, batch)));
}

/**
 * Gives a function from the name of a file beside a plan to its address. A reader's own files are
 * blobs, which have no folder, so lib/files.js puts the address of a list of them in the plan's fragment.
 * @param {string} plan
 * @returns {Promise<(name: string) => string | undefined>}
 */
async function folderOf(plan) {
  const { protocol, hash } = new URL(plan);
  if (URL.canParse("name", plan)) return (name) => new URL(name, plan).href;
  const list = protocol === "blob:" && hash.startsWith("#blob:") ? await (await fetch(hash.slice(1))).json() : {};
  return (name) => list[name];
}

/**
 * The same, with the `*.seals.json` files that lie beside each log's plan. A log gets no report if
 * its host fails to give one of those, since that file might show a second commitment.
 * @param {SealRequest[]} logs
 */
export async function checkBeside(logs) {
  // The engine is on its way while the files are. If it fails, `check` says so.
  compiled().catch(() => {});
  const folders = new Map([...new Set(logs.map(([, plan]) => plan))].map((plan) => [plan, folderOf(plan)]));
  const wanted = await Promise.all(
    logs.map(async ([, plan, number]) => {
      const locate = await folders.get(plan);
      return ["plan", `game-${String(number).padStart(4, "0")}`].flatMap((name) => locate?.(`${name}.seals.json`) ?? []);
    }),
  );
  /** @type {Map<string, Uint8Array | string>} */
  const fetched = new Map();
  const queue = new Set(wanted.flat()).values();
  const work = async () => {
    for (const address of queue) fetched.set(address, await download(address));
  };
  await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, work));
  const sources = wanted.map((addresses) => addresses.flatMap((address) => fetched.get(address) ?? []));
  const files = sources.map((own) => own.filter((source) => typeof source !== "string"));
  const reports = await check(logs.map(([request]) => request), files);
  return reports.map((report, at) => (sources[at].every((source) => typeof source !== "string" || NOT_THERE.includes(source)) ? report : undefined));
}
