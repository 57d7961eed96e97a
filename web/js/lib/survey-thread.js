// Where the surveyor runs. Nothing else knows that it is in a worker.

import { startWorker } from "./worker.js";

/**
 * Requests and replies are JSON, as surveyor.js describes them.
 * @param {(reply: string) => void} hear
 * @returns {{ post(request: string): void, stop(): void }}
 */
export function startSurveyor(hear) {
  const worker = startWorker(new URL("./survey-worker.js", import.meta.url));
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => hear('"Failed"');
  return {
    post: (request) => worker.postMessage(request),
    stop() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    },
  };
}
