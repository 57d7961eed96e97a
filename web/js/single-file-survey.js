// The surveyor's worker in a single-file page. Only the page can read the files that it carries, so each is asked of that.

import { serve } from "./lib/packed-worker.js";
import { surveyor } from "./lib/surveyor.js";

const askPage = serve({ survey: surveyor((reply) => askPage("hear", reply)) });

globalThis.fetch = async (address) => {
  const { bytes, status, type } = await askPage("fetch", String(address));
  return new Response(bytes, { status, headers: { "content-type": type } });
};
