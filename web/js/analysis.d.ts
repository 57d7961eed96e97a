// What the workers need of the analysis bundle. web/analysis/src implements it.

import type { Pins } from "./gyoji.d.ts";
import type { Beside } from "./lib/beside.js";

export default function init(options: { module_or_path: URL }): Promise<unknown>;

/** A log's bytes, or why there are none. */
type Source = Uint8Array | string;

export interface Brief {
  /** `plan` is the address of the plan that the log may name. */
  logs: { name: string; src: string; plan?: string }[];
  pins?: Pins;
}

/** Takes the JavaScript engine of script games. */
export function install(quickjs: WebAssembly.Module): void;

export function hash_of(file: Uint8Array): string;

/** web/analysis/src/library.rs describes each method. */
export class Library {
  constructor(pins: Pins, beside: Beside);
  shelve(shelves: string): void;
  refresh_plans(listed: string[]): Promise<string[] | undefined>;
  recall(log: string, plan: string, memory: string): Promise<boolean>;
  replay(log: string, plan: string, source: Source, mayWait: boolean): boolean | undefined;
  finish(): Promise<string>;
  lead(logs: string[]): string;
  finding(shelf: number, listed: string[], address: string, wanting: number): string;
}

export class Export {
  constructor(pins: Pins | undefined, beside: Beside);
  add(name: string, source: Source, plan: string): Promise<void>;
  /** Checks the logs' seals, and the logs against each other, and gives `{games, left_out}`, as JSON. */
  select(): Promise<string>;
  zip(): Uint8Array<ArrayBuffer>;
}
