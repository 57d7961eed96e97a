// What the worker needs of the evidence bundle. web/evidence/src/worker.rs implements it.

export function initSync(options: { module: WebAssembly.Module }): unknown;

export interface Brief {
  logs: { name: string; src: string }[];
  digest?: string;
  signer?: string;
  header?: string;
}

/** As JSON: the scores, and the events of each game that counts. */
export interface Dossier {
  outline: string;
  days: string[];
}

export class EvidenceWorker {
  constructor(digest?: string, signer?: string, header?: string);
  /** `source` is the log's bytes, or why there are none. */
  add(name: string, source?: Uint8Array | string): void;
  /** `settled` is false if fetching the logs again might change the answer. */
  finish(hear: (day: string) => void): { outline: string; settled: boolean };
}
