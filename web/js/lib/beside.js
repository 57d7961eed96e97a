// Gets what lies beside a log, for a bundle that asks. web/inputs/src/beside.rs is the other half.

import { download } from "./source.js";

/** @typedef {[request: string, plan: string, number: number]} SealRequest A log's request as JSON, its plan's address, and its number there. */
/**
 * @typedef {object} Beside
 * @property {(address: string) => Promise<Uint8Array | string | undefined>} plan its bytes, if there are any
 * @property {() => Promise<Uint8Array | string> | undefined} previous the log of the game before, if the page names one
 * @property {(logs: SealRequest[]) => Promise<unknown[] | void>} seals a report for each log, where one can be had
 * @property {ShadowRoot} [root] that of the element that shows the log, if one does
 * @property {AbortSignal} [signal] fires when that element no longer wants the log
 */

/**
 * Code that cannot be fetched or run gives no report, and so leaves the seals not checked.
 * @param {(seals: typeof import("../seals.js")) => Promise<unknown[]>} use
 */
export const withSeals = (use) => import("../seals.js").then(use).catch(console.error);

/** @type {Beside} */
export const fetched = {
  plan: async (address) => address && download(address),
  previous: () => undefined,
  seals: (logs) => withSeals((seals) => seals.checkBeside(logs)),
};

/**
 * The address of a log's plan, or "" if it has none, as a blob has not.
 * @param {string} log
 * @param {string | null | undefined} plan its address, if that is not `plan.json` beside the log
 * @param {string} [page] what both are relative to
 */
export function planAddress(log, plan, page) {
  try {
    return (plan ? new URL(plan, page) : new URL("plan.json", new URL(log, page))).href;
  } catch {
    return "";
  }
}
