// Shares playouts among workers, off the page's thread. web/luck/src/views/job.rs is the other half.

import { fetched } from "./lib/beside.js";
import { download } from "./lib/source.js";
import { startWorker } from "./lib/worker.js";

/** @import { Tally } from "./luck.d.ts" */

const WORKERS_MAX = 4;
/** So few that a new question hardly waits for the old one. */
const BATCH = 50;

/**
 * @typedef {object} Job
 * @property {object | undefined} change
 * @property {number} playouts
 * @property {number} sent
 * @property {number} done
 * @property {Tally} [tally]
 * @property {(done: number | undefined, tally?: Tally) => void} hear
 */

export const fetchLog = (/** @type {string} */ src) => download(src);
export const beside = () => fetched;

/** @type {(total: Tally | undefined, part: Tally) => Tally} */
function add(total, part) {
  if (typeof part === "number") return Number(total ?? 0) + part;
  if (typeof total !== "object") return part;
  for (const member in part) total[member] = add(total[member], part[member]);
  return total;
}

export class WorkerPool {
  #opening;
  /** Each worker, and the job that it has a batch of. @type {Map<Worker, Job | undefined>} */
  #workers = new Map();
  /** @type {Set<Job>} */
  #jobs = new Set();

  /**
   * @param {WebAssembly.Module} module the luck bundle's, so that no worker fetches or compiles it again
   * @param {Uint8Array} log
   */
  constructor(module, log) {
    this.#opening = { module, log };
  }

  /**
   * Starts a job, ahead of any others, and gives a function that cancels it.
   * @param {Job["change"]} change
   * @param {number} playouts
   * @param {Job["hear"]} hear is told how many are done, with the tally once all are, or nothing on failure
   */
  ask(change, playouts, hear) {
    const job = { change, playouts, hear, sent: 0, done: 0 };
    this.#jobs.add(job);
    queueMicrotask(() => this.#deal());
    return () => void this.#jobs.delete(job);
  }

  /** Drops all jobs and workers. A later job starts new workers. */
  dismiss() {
    for (const worker of this.#workers.keys()) worker.terminate();
    this.#workers.clear();
    this.#jobs.clear();
  }

  #deal() {
    try {
      const wanted = this.#jobs.size && Math.min(navigator.hardwareConcurrency || 1, WORKERS_MAX);
      while (this.#workers.size < wanted) this.#hire();
    } catch (error) {
      console.error(error);
      this.#fail();
    }
    for (const [worker, busy] of this.#workers) {
      const job = [...this.#jobs].findLast(({ sent, playouts }) => sent < playouts);
      if (busy || !job) continue;
      const from = job.sent;
      job.sent = Math.min(from + BATCH, job.playouts);
      this.#workers.set(worker, job);
      worker.postMessage({ change: job.change, from, to: job.sent });
    }
  }

  #hire() {
    const worker = startWorker(new URL("playouts.js", import.meta.url));
    worker.onerror = () => this.#workers.has(worker) && this.#fail();
    worker.onmessage = ({ data }) => this.#collect(worker, data);
    worker.postMessage(this.#opening);
    this.#workers.set(worker, undefined);
  }

  /**
   * @param {Worker} worker
   * @param {Tally} tally
   */
  #collect(worker, tally) {
    const job = this.#workers.get(worker);
    if (!job) return;
    this.#workers.set(worker, undefined);
    this.#deal();
    if (!this.#jobs.has(job)) return;
    job.tally = add(job.tally, tally);
    job.done = Math.min(job.done + BATCH, job.playouts);
    if (job.done < job.playouts) return job.hear(job.done);
    this.#jobs.delete(job);
    job.hear(job.done, job.tally);
  }

  #fail() {
    const jobs = [...this.#jobs];
    this.dismiss();
    for (const job of jobs) job.hear(undefined);
  }
}
