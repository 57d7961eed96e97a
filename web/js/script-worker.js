// The worker of script-replay.js. It checks one copy of a log, and then answers the replay's requests.

import { serve } from "./lib/packed-worker.js";
import { checkScript } from "./lib/script-checker.js";
import init from "./script.js";

/** @type {import("./script.js").CheckedLog} */
let checked;

const askPage = serve({
  async check({ bundle, quickjs, source, pins, plan, previous }) {
    await init({ module_or_path: bundle });
    /** @type {import("./lib/beside.js").Beside} */
    const beside = { plan: (address) => askPage("plan", address), seals: (logs) => askPage("seals", logs), previous: () => previous && Promise.resolve(previous) };
    checked = await checkScript(quickjs, source, pins, beside, plan);
    return [checked.verdict(), checked.outline()];
  },
  answer: (request) => checked.answer(request),
});
