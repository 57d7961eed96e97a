const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 300_000;

/** How long to wait after so many failures in a row. @param {number} failures */
export const backoff = (failures) => Math.min(FIRST_RETRY_MS << Math.min(failures - 1, 8), LONGEST_RETRY_MS);

/** It ends early if the network comes back. @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((wake) => {
    setTimeout(wake, milliseconds);
    addEventListener("online", wake, { once: true, signal: AbortSignal.timeout(milliseconds) });
  });
}
