// What `npx gyoji verify` needs of its bundle. web/verifier/src implements it.

import type { Pins } from "./gyoji.d.ts";

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

/** The files of one run. A log is known by its place in the list of names. */
export interface Disk {
  /** A log's bytes, or nothing if it has more than `limit`. It throws why there are none. */
  read(log: number, limit: number): Uint8Array | undefined;
  /** Nothing for standard input. */
  folderOf(log: number): string | undefined;
  /** The start of a file, which is longer than `limit` if the file is. Nothing if there is no such file. */
  readIn(folder: string, name: string, limit: number): Uint8Array | undefined;
  /** The texts of a folder's `*.aborted` files. */
  abortNotes(folder: string): string[];
}

/** Takes the JavaScript engine of script games. */
export function install(quickjs: WebAssembly.Module): void;

/** Untrusted text, made harmless in a terminal. */
export function printable(text: string): string;

/** The report is JSON, unless it is given `columns`. The notes are for standard error. */
export function verify(disk: Disk, names: string[], pins: Pins, isOneFile: boolean, columns?: number): { report: string; notes: string[]; status: number };
