// Starts a worker whose script imports nothing, and so runs from a blob as well as from its own address.

import { connect } from "./calls.js";

/** @import { Call, Methods } from "./calls.js" */
/** @typedef {{ call: Call, end(): void }} Thread */

/** @type {(address: string | URL, methods: Methods) => Promise<Thread>} */
async function startAt(address, methods) {
  const worker = new Worker(address);
  const { call, close } = connect(worker, methods);
  const end = (why = "the worker was ended") => {
    worker.terminate();
    close(new Error(why));
  };
  worker.onerror = () => end("a worker failed, or this page's policy forbids it: it needs worker-src blob:");
  await call("ready");
  return { call, end: () => end() };
}

/**
 * A browser starts a worker only from the page's own origin, to which a blob belongs. On that origin
 * a page's policy may allow either the address or a blob, and does not say which.
 * @param {URL} script
 * @param {Methods} methods those that the worker may call
 * @returns {Promise<Thread>}
 */
export function startPacked(script, methods = {}) {
  const fromBlob = async () => {
    const file = await fetch(script);
    if (!file.ok) throw new Error(`${script}: ${file.status}`);
    const copy = URL.createObjectURL(new Blob([await file.text()], { type: "text/javascript" }));
    return startAt(copy, methods).finally(() => URL.revokeObjectURL(copy));
  };
  return script.protocol.startsWith("http") && script.origin === origin ? startAt(script, methods).catch(fromBlob) : fromBlob();
}

/** The worker's side. Gives the function that calls the page's methods. @type {(methods: Methods) => Call} */
export const serve = (methods) => connect(/** @type {any} */ (globalThis), { ...methods, ready() {} }).call;
