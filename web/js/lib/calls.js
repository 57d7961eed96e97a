// Lets a page and its worker call each other's functions.

/** @typedef {Record<string, (...values: any[]) => unknown>} Methods */
/** @typedef {(name: string, ...values: unknown[]) => Promise<any>} Call */

/**
 * Gives `call`, for the other side's methods, and `close`, which fails each call that is out and any later one.
 * @param {Pick<Worker, "onmessage"> & { postMessage(message: unknown): void }} port
 * @param {Methods} methods this side's
 * @returns {{ call: Call, close(why: Error): void }}
 */
export function connect(port, methods) {
  /** @type {Map<number, { resolve(result: unknown): void, reject(why: Error): void }>} */
  const waiting = new Map();
  let count = 0;
  /** @type {Error | undefined} */
  let closed;
  port.onmessage = async ({ data: { id, name, values, result, error } }) => {
    if (name) {
      try {
        port.postMessage({ id, result: await methods[name](...values) });
      } catch (thrown) {
        port.postMessage({ id, error: String(thrown) });
      }
    } else {
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    }
  };
  return {
    call: (name, ...values) =>
      new Promise((resolve, reject) => {
        if (closed) throw closed;
        waiting.set(++count, { resolve, reject });
        port.postMessage({ id: count, name, values });
      }),
    close(why) {
      closed ??= why;
      for (const { reject } of waiting.values()) reject(why);
    },
  };
}
