// Fetches and checks the logs of some shelves, the latest first, and gives the data of one page.
// It needs no DOM. Each request is answered by some replies, the last of which is `Done`, `Unfinished` or `Failed`.

import init, { Library, hash_of, install } from "../analysis.js";
import { fetched, planAddress } from "./beside.js";
import { NO_MEMORY, openMemory } from "./memory.js";
import { quickJs } from "./quickjs.js";
import { TOO_LARGE, download, mayPass } from "./source.js";

/** @import { Pins } from "../gyoji.d.ts" */
/** @typedef {{ log: string, plan?: string, hash?: string }} Entry */
/**
 * @typedef {object} Request All but `shelves` and `address` stay the same for as long as one surveyor is asked.
 * @property {string} base what the shelves' addresses are relative to
 * @property {{ games: Entry[], plans: string[] }[]} shelves
 * @property {Pins} pins
 * @property {unknown} address the page that is wanted
 * @property {string[]} first the logs at the head of the page
 * @property {boolean} recalls whether to use what this browser remembers
 * @property {boolean} remembers whether to add to that
 */
/**
 * @typedef {object} Seen What became of a log when it was last asked for.
 * @property {string} [listed] its hash in the list at the time
 * @property {string} content the hash of its bytes, or why there were none
 * @property {"never" | "poll" | "retry" | "replay"} again
 */

const FETCHES_AT_ONCE = 4;
/** The game in progress and the last result are among the latest two. */
const LATEST = 2;
const BATCH = 24;
const RECALLS_AT_ONCE = 200;
/** A long check stops this often, so that a game in progress is followed meanwhile. */
const ROUND_MS = 5000;

/** @type {<Item>(items: Item[], size: number) => Item[][]} */
const chunks = (items, size) => Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

class Survey {
  /** @type {Map<string, Seen>} */
  #seen = new Map();
  #asked = { shelves: "", address: "" };
  /** Whether anything has changed since the last findings were given. */
  #hasNews = true;
  #hasFindings = false;
  /** @type {Promise<void> | undefined} The engine of script games is asked for at most once in a round. */
  #installing;

  /** @param {Request} request @param {import("./memory.js").Memory} memory @param {(reply: string) => void} hear */
  constructor(request, memory, hear) {
    this.request = request;
    this.memory = memory;
    this.hear = hear;
    this.library = new Library(request.pins, fetched);
  }

  /** @param {Entry} entry */
  #planOf = ({ log, plan }) => planAddress(log, plan, this.request.base);

  /** The library also holds a record to the plan that it was checked with. @type {(entry: Entry, hash: string) => string} */
  #keyOf = (entry, hash) => JSON.stringify([hash, this.request.pins, this.#planOf(entry)]);

  /** @param {Entry} entry */
  #isNew = ({ log, hash }) => !this.#seen.has(log) || this.#seen.get(log)?.listed !== hash;

  /** @param {Request} request */
  async round({ shelves, address, first }) {
    const began = performance.now();
    this.#installing = undefined;
    const entries = [...new Map(shelves.flatMap(({ games }) => games.toReversed()).map((entry) => [entry.log, entry])).values()];
    const listed = shelves.map(({ plans }) => plans.map((plan) => planAddress("", plan, this.request.base)));
    this.#note({ shelves: JSON.stringify(shelves), address: JSON.stringify(address) }, entries);
    const stale = await this.library.refresh_plans(listed.flat());
    for (const log of stale ?? []) this.#seen.delete(log);
    this.#hasNews ||= stale !== undefined;

    const isLeading = (/** @type {Entry} */ { log }, /** @type {number} */ at) => at < LATEST || first.includes(log) || this.#seen.get(log)?.again === "poll";
    const leading = entries.filter(isLeading);
    const report = () => this.hear(JSON.stringify({ Progress: [entries.filter((entry) => !this.#isNew(entry)).length, entries.length] }));
    for (const some of chunks(entries.filter((entry) => entry.hash && this.#isNew(entry)), RECALLS_AT_ONCE)) {
      await this.#recall(some.map((entry) => [entry, entry.hash ?? ""]));
      report();
    }
    await this.#check(leading.filter((entry) => this.#isNew(entry) || this.#seen.get(entry.log)?.again !== "never"));
    const [fresh, others] = [entries.filter(this.#isNew), entries.filter((entry) => !this.#isNew(entry) && !leading.includes(entry))];
    if (fresh.length && !this.#hasFindings) this.hear(`{"Lead":${this.library.lead(leading.map(({ log }) => log))}}`);
    for (const [at, some] of chunks(fresh, BATCH).entries()) {
      report();
      if (at > 0 && performance.now() - began > ROUND_MS) return this.hear('"Unfinished"');
      await this.#check(some);
    }
    for (const some of chunks(others.filter(({ log }) => this.#seen.get(log)?.again !== "never"), BATCH)) await this.#check(some);

    const wanting = (/** @type {Entry[]} */ games) => games.filter(({ log }) => mayPass(this.#seen.get(log)?.content ?? "")).length;
    const findings = () => shelves.map(({ games }, at) => this.library.finding(at, listed[at], this.#asked.address, wanting(games)));
    this.hear(`{"Done":${this.#hasNews ? `[${findings()}]` : null}}`);
    [this.#hasNews, this.#hasFindings] = [false, true];
  }

  /** @type {(asked: { shelves: string, address: string }, entries: Entry[]) => void} */
  #note(asked, entries) {
    this.#hasNews ||= asked.shelves !== this.#asked.shelves || asked.address !== this.#asked.address;
    if (asked.shelves !== this.#asked.shelves) {
      this.library.shelve(asked.shelves);
      const logs = new Set(entries.map(({ log }) => log));
      for (const log of this.#seen.keys()) if (!logs.has(log)) this.#seen.delete(log);
    }
    this.#asked = asked;
  }

  /** Gives those of the logs whose records, under these hashes, it has no use of. @template {[Entry, string, ...unknown[]]} Log @param {Log[]} logs */
  async #recall(logs) {
    const records = this.request.recalls ? await this.memory.recall(logs.map(([entry, hash]) => this.#keyOf(entry, hash))) : [];
    const left = [];
    for (const [at, log] of logs.entries()) {
      const [[entry, content], record] = [log, records[at]];
      if (typeof record === "string" && (await this.library.recall(entry.log, this.#planOf(entry), record))) {
        this.#seen.set(entry.log, { listed: entry.hash, content, again: "never" });
        this.#hasNews = true;
      } else left.push(log);
    }
    return left;
  }

  /** Says whether the log is news. @type {(entry: Entry, source: Uint8Array | string) => Promise<boolean | undefined>} */
  async #replay(entry, source) {
    const replay = (/** @type {boolean} */ mayWait) => this.library.replay(entry.log, this.#planOf(entry), source, mayWait);
    return replay(true) ?? (this.#installing ??= quickJs().then(install).catch(console.error)).then(() => replay(false));
  }

  /** Fetches these logs, and checks those that have changed. @param {Entry[]} entries */
  async #check(entries) {
    /** @type {Map<string, [Entry, string]>} */
    const replayed = new Map();
    const queue = entries.values();
    /** The library does one thing at a time, while the fetches overlap. */
    let turn = Promise.resolve();
    const fetchSome = async () => {
      for (const entry of queue) {
        const source = await download(URL.canParse(entry.log, this.request.base) ? new URL(entry.log, this.request.base).href : entry.log);
        await (turn = turn.then(async () => {
          const [content, before] = [typeof source === "string" ? source : hash_of(source), this.#seen.get(entry.log)];
          // The list's hash is not that of its log, so a later visit must not take its word.
          if (entry.hash && entry.hash !== content) await this.memory.forget(this.#keyOf(entry, entry.hash));
          if (before) before.listed = entry.hash;
          if (before?.content === content && before.again !== "replay") return;
          const isForgotten = (await this.#recall([[entry, content]])).length > 0;
          if (isForgotten && (await this.#replay(entry, source))) replayed.set(entry.log, [entry, content]);
          else if (!this.#seen.has(entry.log)) this.#seen.set(entry.log, { listed: entry.hash, content, again: "replay" });
        }));
      }
    };
    await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, fetchSome));

    /** @type {[string, string][]} */
    const records = [];
    for (const { log, status, awaits_code, memory } of JSON.parse(await this.library.finish())) {
      const [entry, content] = /** @type {[Entry, string]} */ (replayed.get(log));
      const mayChange = status === "unreadable" && content !== TOO_LARGE ? "retry" : "never";
      this.#seen.set(log, { listed: entry.hash, content, again: awaits_code ? "replay" : status === "incomplete" ? "poll" : mayChange });
      if (memory) records.push([this.#keyOf(entry, content), memory]);
      this.#hasNews = true;
    }
    if (records.length) await this.memory.remember(records);
  }
}

/**
 * Gives the function that takes each request, as JSON. The next must wait for the last reply to this one.
 * @param {(reply: string) => void} hear
 */
export function surveyor(hear) {
  /** @type {Survey | undefined} */
  let survey;
  return async (/** @type {string} */ json) => {
    try {
      /** @type {Request} */
      const request = JSON.parse(json);
      if (!survey) {
        const engine = init({ module_or_path: new URL("./analysis_bg.wasm", import.meta.url) });
        const [memory] = await Promise.all([request.remembers ? openMemory(import.meta.url) : NO_MEMORY, engine]);
        survey = new Survey(request, memory, hear);
      }
      await survey.round(request);
    } catch (error) {
      console.error(error);
      hear('"Failed"');
    }
  };
}
