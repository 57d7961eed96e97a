// Stands in for survey-thread.js in a single-file page, which carries its worker's script and its logs.

import { startPacked } from "./packed-worker.js";

/** @param {string} address */
async function relay(address) {
  const file = await fetch(address);
  return { bytes: await file.arrayBuffer(), status: file.status, type: file.headers.get("content-type") ?? "" };
}

/** @type {typeof import("./survey-thread.js").startSurveyor} */
export function startSurveyor(hear) {
  let isStopped = false;
  const tell = (/** @type {string} */ reply) => void (isStopped || hear(reply));
  const starting = startPacked(new URL("./single-file-survey.js", import.meta.url), { fetch: relay, hear: tell });
  return {
    post: (request) => void starting.then(({ call }) => call("survey", request)).catch(() => tell('"Failed"')),
    stop() {
      isStopped = true;
      starting.then(({ end }) => end()).catch(() => {});
    },
  };
}
