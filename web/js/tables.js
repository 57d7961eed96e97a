// A worker that fetches some logs, verifies them together, and answers with their tables in a zip.

import init, { Export } from "./analysis.js";
import { fetched } from "./lib/beside.js";
import { download } from "./lib/source.js";

/** @param {MessageEvent<import("./analysis.js").Brief>} request */
onmessage = async ({ data: { logs, pins } }) => {
  try {
    await init({ module_or_path: new URL("./analysis_bg.wasm", import.meta.url) });
    const tables = new Export(pins, fetched);
    for (const [index, { name, src, plan }] of logs.entries()) {
      await tables.add(name, await download(src), plan ?? "");
      postMessage({ read: index + 1 });
    }
    const selection = await tables.select();
    postMessage({ selection, zip: new Blob([tables.zip()], { type: "application/zip" }) });
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};
