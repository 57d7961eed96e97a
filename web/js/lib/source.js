// Gets the bytes of a log, within the limit on its size. Where there are none, it gives a reason in
// their place: "too_large", "unreachable" or an HTTP status. The engine's `fetch_failure` words it.

/** @import { Log } from "../gyoji.d.ts" */

export const LOG_BYTES_MAX = 256 << 20;
export const TOO_LARGE = "too_large";

/**
 * A log's bytes, or why it is unreadable.
 * @param {Log} log
 * @returns {Promise<Uint8Array | string>}
 */
export async function bytesOf(log) {
  if (typeof log === "string") return log.length > LOG_BYTES_MAX ? TOO_LARGE : new TextEncoder().encode(log);
  if (ArrayBuffer.isView(log)) return new Uint8Array(log.buffer, log.byteOffset, log.byteLength);
  if (log instanceof ArrayBuffer) return new Uint8Array(log);
  if (log instanceof Blob) return log.size > LOG_BYTES_MAX ? TOO_LARGE : new Uint8Array(await log.arrayBuffer());
  throw new TypeError("a log is a string, a Blob or bytes");
}

const PATIENCE_MS = 120_000;

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array | string>}
 */
export async function download(url, signal = AbortSignal.timeout(PATIENCE_MS)) {
  try {
    const response = await fetch(url, { signal, cache: "no-cache" });
    if (!response.ok) return String(response.status);
    const reader = response.body?.getReader();
    const declared = Number(response.headers.get("content-length"));
    const chunks = [];
    for (let size = 0; Math.max(size, declared) <= LOG_BYTES_MAX; ) {
      const chunk = (await reader?.read())?.value;
      if (!chunk) return await bytesOf(new Blob(chunks));
      chunks.push(chunk);
      size += chunk.length;
    }
    await reader?.cancel();
    return TOO_LARGE;
  } catch {
    return "unreachable";
  }
}

/** @type {(a: Uint8Array | string, b: Uint8Array | string) => boolean} */
export const same = (a, b) =>
  typeof a === "string" || typeof b === "string" ? a === b : a.length === b.length && a.every((byte, at) => byte === b[at]);

/**
 * A file of the package. Node cannot fetch one, so there it is read.
 * @param {URL} address
 * @returns {Uint8Array<ArrayBuffer> | Promise<Response>}
 */
export function packaged(address) {
  const fs = address.protocol === "file:" && Reflect.get(globalThis, "process")?.getBuiltinModule("fs");
  return fs ? fs.readFileSync(address) : fetch(address);
}

/** Whether this is a reason for having no bytes that a later try could do away with. @param {Uint8Array | string} source */
export const mayPass = (source) => typeof source === "string" && /^(unreachable|408|425|429|5..)$/.test(source);

/** False for a loader that a tool has copied into a page, or bundled. @param {string} loader its address */
export const isPackageAt = (loader) => /^http.*\/gyoji\.js(\?|$)/.test(loader);
