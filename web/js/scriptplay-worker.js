// The worker of script-referee.js.

import { serve } from "./lib/packed-worker.js";
import init, { answer, install } from "./scriptplay.js";

serve({
  async start(bundle, quickjs) {
    await init({ module_or_path: bundle });
    install(quickjs);
  },
  answer,
});
