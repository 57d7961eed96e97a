// What the workers need of the analysis bundle. web/analysis/src implements it.

import type { Status } from "./gyoji.d.ts";

export default function init(options: { module_or_path: URL }): Promise<unknown>;

/** A log's bytes, or why there are none. */
type Source = Uint8Array | string;

export interface Brief {
  logs: { name: string; src: string }[];
  digest?: string;
  signer?: string;
  header?: string;
}

export class Library {
  put(log: string, source: Source): Status;
  remove(log: string): void;
  /** A list of `{placing, verdict}`, as JSON. */
  link(): string;
  /** `{landwars, boards}`, as JSON: the ratings of these logs, once they are linked. */
  ratings(logs: string[], titles: string[]): string;
}

export class Export {
  add(name: string, source: Source, digest?: string, signer?: string, header?: string): void;
  /** Checks the logs against each other, and gives `{games, left_out}`, as JSON. */
  select(): string;
  zip(): Uint8Array<ArrayBuffer>;
}
