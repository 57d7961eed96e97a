// Stands in for survey-thread.js in a single-file page, whose logs no worker could reach.

import { surveyor } from "./surveyor.js";

/** @type {typeof import("./survey-thread.js").startSurveyor} */
export function startSurveyor(hear) {
  let isStopped = false;
  const ask = surveyor((reply) => isStopped || hear(reply));
  return {
    // As from a worker, no reply comes before the caller has returned.
    post: (request) => void setTimeout(ask, 0, request),
    stop: () => void (isStopped = true),
  };
}
