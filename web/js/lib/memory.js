// The records of the logs that this browser has verified. Where storage is refused or full, it
// simply remembers nothing.

const STORE = "records";

/** @typedef {{ recall(keys: string[]): Promise<(string | undefined)[]>, remember(records: [key: string, record: string][]): Promise<void>, forget(key: string): Promise<void> }} Memory */

/** @type {Memory} */
export const NO_MEMORY = { recall: async () => [], remember: async () => {}, forget: async () => {} };

/** @type {<Value>(request: IDBRequest<Value>) => Promise<Value>} */
const resultOf = (request) => new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

/** @type {(transaction: IDBTransaction) => Promise<void>} */
const endOf = (transaction) => new Promise((done) => (transaction.oncomplete = transaction.onabort = () => done()));

/**
 * Another release may judge a log otherwise, so its records are dropped. Each copy of the package on
 * an origin has its own database, or two sites would keep dropping each other's.
 * @param {string} script the address of a file in the release's folder
 * @returns {Promise<Memory>}
 */
export async function openMemory(script) {
  const [, folder, release] = script.match(/^(http.*)\/([\da-f]{12})\/[^/]*$/) ?? [];
  if (!release) return NO_MEMORY;
  try {
    const opening = indexedDB.open(`gyoji ${folder}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    const store = (/** @type {IDBTransactionMode} */ mode) => database.transaction(STORE, mode).objectStore(STORE);
    const all = store("readwrite");
    // Arrays sort after strings, so the second bound is above every key of this release.
    for (const range of [IDBKeyRange.upperBound([release]), IDBKeyRange.lowerBound([release, []])]) all.delete(range);

    /** @type {Memory} */
    const stored = {
      async recall(keys) {
        const records = store("readonly");
        return Promise.all(keys.map((key) => resultOf(records.get([release, key]))));
      },
      async remember(pairs) {
        const records = store("readwrite");
        for (const [key, record] of pairs) records.put(record, [release, key]);
        await endOf(records.transaction);
      },
      forget: async (key) => resultOf(store("readwrite").delete([release, key])),
    };
    return { recall: (keys) => stored.recall(keys).catch(() => []), remember: (pairs) => stored.remember(pairs).catch(() => {}), forget: (key) => stored.forget(key).catch(() => {}) };
  } catch {
    return NO_MEMORY;
  }
}
