// Fetches and checks a log, and does so again while its game goes on or a file has failed to arrive.

import { fetched } from "./beside.js";
import { anticipate, gameOf } from "./games.js";
import { backoff, pause } from "./pause.js";
import { download, mayPass, same } from "./source.js";

/** @import { Pins, Verdict } from "../gyoji.d.ts" */
/** @import { Found, Source } from "./games.js" */

const POLL_MS = 5000;
/** A server that never answers must not end the polling. */
const POLL_PATIENCE_MS = 60_000;

/**
 * A host's error page, a stale cache or a half-written line is no news of a game in progress.
 * @type {(next: Verdict, shown: Verdict) => boolean}
 */
const isStale = ({ status, digest, turns }, shown) =>
  shown.status === "incomplete" && (status === "unreadable" || (status === "incomplete" && (turns < shown.turns || !digest)));

/**
 * Gives each copy of the log that changes the verdict, and whether a file that it needs is still to come.
 * @param {{ src: string, plan: string, previous: string | null, pins: Pins, root: ShadowRoot }} log
 * @param {() => boolean} isLive
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<[Found, boolean]>}
 */
export async function* copiesOf({ src, plan, previous, pins, root }, isLive, signal) {
  /** @type {Map<string, Source>} A fetch that fails is no news of a file that has arrived before. */
  const known = new Map();
  let [verdict, isWanting, failures] = ["", false, 0];
  /** @param {string} address */
  const get = async (address) => {
    const source = await download(address, verdict ? AbortSignal.any([signal, AbortSignal.timeout(POLL_PATIENCE_MS)]) : signal);
    if (typeof source !== "string" || typeof known.get(address) !== "object") known.set(address, source);
    return /** @type {Source} */ (known.get(address));
  };
  const beside = { ...fetched, root, signal, plan: async (/** @type {string} */ address) => address && get(address), previous: () => (previous ? get(previous) : undefined) };
  anticipate();
  while (!signal.aborted) {
    const [before, source] = [known.get(src), await get(src)];
    if (!signal.aborted && (!before || isWanting || !same(source, before))) {
      const found = await gameOf(source, pins, beside, plan);
      const [next, wasWanting] = [found[2].verdict(), isWanting];
      isWanting = [...known.values()].some(mayPass);
      const isNews = !verdict || ((next !== verdict || isWanting !== wasWanting) && !isStale(JSON.parse(next), JSON.parse(verdict)));
      if (isNews && !signal.aborted) {
        verdict = next;
        yield [found, isWanting];
      }
    }
    const isGoingOn = verdict !== "" && JSON.parse(verdict).status === "incomplete";
    if (!isWanting && !isGoingOn) return;
    do await pause(isGoingOn ? POLL_MS : backoff(++failures));
    while (!signal.aborted && (document.hidden || !(isWanting || isLive())));
  }
}
