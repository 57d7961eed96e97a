// Has a worker make the evidence of some logs. web/evidence/src/views/inquiry.rs is the other half.

import { startWorker } from "./lib/worker.js";

/** @import { Brief, Dossier } from "./evidence.d.ts" */

/** A season's, so that coming back from one of its games does not verify them all again.
 * @type {{ key: string, dossier: Dossier } | undefined} */
let kept;

/**
 * Gives a function that cancels the work.
 * @param {WebAssembly.Module} module the evidence bundle's, so that the worker need not compile it again
 * @param {Brief} brief
 * @param {(news: number | Dossier | undefined) => void} hear is told how many logs have been read, and
 *   then given the dossier, or nothing on failure
 */
export function inquire(module, brief, hear) {
  const key = JSON.stringify(brief);
  /** @type {Worker | undefined} */
  let worker;
  let isOver = false;
  const cancel = () => {
    isOver = true;
    worker?.terminate();
  };
  /** @param {Dossier} [dossier] */
  const end = (dossier) => {
    if (isOver) return;
    cancel();
    hear(dossier);
  };
  const start = () => {
    if (isOver || kept?.key === key) return end(kept?.dossier);
    /** @type {string[]} */
    const days = [];
    worker = startWorker(new URL("evidence-worker.js", import.meta.url));
    worker.onerror = () => end();
    worker.onmessage = ({ data: { read, day, outline, settled } }) => {
      if (isOver) return;
      if (read) return hear(read);
      if (day) return days.push(day);
      if (settled && brief.logs.length > 1) kept = { key, dossier: { outline, days } };
      end(outline && { outline, days });
    };
    worker.postMessage({ module, brief });
  };
  Promise.resolve()
    .then(start)
    .catch((error) => {
      console.error(error);
      end();
    });
  return cancel;
}
