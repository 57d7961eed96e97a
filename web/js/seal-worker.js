// The worker of seals.js.

import { serve } from "./lib/packed-worker.js";
import init, { check } from "./seal.js";

serve({
  /** @type {(module: WebAssembly.Module, batch: import("./seal.js").Batch) => Promise<string>} */
  check: (module, batch) => init({ module_or_path: module }).then(() => check(...batch)),
});
