// Checks the log of a script game, which runs its script. A page leaves this to a worker.

import { check, install } from "../script.js";

/** @import { Pins } from "../gyoji.d.ts" */
/** @import { Beside } from "./beside.js" */
/** @import { Source } from "./games.js" */

let isInstalled = false;

/** @type {(quickjs: WebAssembly.Module, source: Source, pins: Pins, beside: Beside, plan: string) => ReturnType<typeof check>} */
export function checkScript(quickjs, source, pins, beside, plan) {
  if (!isInstalled) install(quickjs);
  isInstalled = true;
  return check(source, pins, beside, plan);
}
