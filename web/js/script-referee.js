// The worker that referees a person's script game. web/scriptplay/src/views/referee.rs is the other half.

import { startPacked } from "./lib/packed-worker.js";
import { quickJs } from "./lib/quickjs.js";
import { download } from "./lib/source.js";

const WORKER = new URL("./scriptplay-worker.js", import.meta.url);

/**
 * Its worker starts at the first request, and anew at the first after `end` or a failure.
 * @param {WebAssembly.Module} bundle
 */
export function newReferee(bundle) {
  /** @type {Promise<import("./lib/packed-worker.js").Thread> | undefined} */
  let starting;
  const start = async () => {
    const quickjs = await quickJs();
    const thread = await startPacked(WORKER);
    await thread.call("start", bundle, quickjs);
    return thread;
  };
  const end = () => {
    starting?.then((thread) => thread.end()).catch(() => {});
    starting = undefined;
  };
  /** @type {(request: string, log?: string) => Promise<string>} `log` is the address of one that the request is about. */
  const ask = async (request, log) => {
    const own = (starting ??= start());
    try {
      return await (await own).call("answer", request, log && (await download(log)));
    } catch (error) {
      if (own === starting) end();
      throw error;
    }
  };
  return { ask, end };
}
