// The bundle for script games. web/script/src implements it, and script-replay.js presents it to the loader.

import type { Pins } from "./gyoji.d.ts";
import type { Prepared } from "./landwars.js";
import type { Beside } from "./lib/beside.js";

export { game_of, styles, views } from "./landwars.js";

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** Until it is given the JavaScript engine, no script can run. */
export function install(quickjs: WebAssembly.Module): void;

export function check(source: Uint8Array | string, pins: Pins, beside: Beside, plan: string): Promise<CheckedLog>;

/** web/script/src/report.rs describes the JSON. */
export interface CheckedLog extends Prepared {
  outline(): string | undefined;
  answer(request: string): string;
}

/** What a worker has reported, for the page to draw. `ask` gives that worker's `answer`. */
export function reported(verdict: string, outline: string | undefined, ask: (request: string) => Promise<string>): Prepared;
