// Finds and reads logs under Node, by the native command's rules.

import { Buffer } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync, readdirSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import process from "node:process";
import { LOG_BYTES_MAX } from "./source.js";

/** @typedef {{ path: string, fault?: string }} Source A file to verify, or a folder that gave none, with the reason. */

const STANDARD_INPUT = "-";
const CHUNK_BYTES = 1 << 16;

/** What is at a path, if that can be found out. @param {string} path */
function stat(path) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** @param {string} path */
export const isFolder = (path) => path !== STANDARD_INPUT && stat(path)?.isDirectory() === true;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * The logs in a folder and below it, in order of name. Hidden names and links to folders are passed over.
 * @param {string} folder
 * @returns {Source[]}
 */
function logsIn(folder) {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  } catch (error) {
    return [{ path: folder, fault: messageOf(error) }];
  }
  entries.sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)));
  return entries.flatMap((entry) => {
    // `join` would tidy the folder's name, which is printed as it was typed.
    const path = (folder.endsWith("/") || folder.endsWith(sep) ? folder : folder + sep) + entry.name;
    if (entry.isDirectory()) return logsIn(path);
    if (!/\.jsonl(\.gz)?$/i.test(path)) return [];
    // Node cannot open a name that is not UTF-8. That log must be reported, and not passed over.
    return entry.isFile() || stat(path)?.isFile() ? [{ path }] : [];
  });
}

/** @type {(path: string) => Source[]} */
export function sourcesOf(path) {
  const found = isFolder(path) ? logsIn(path) : [{ path }];
  return found.length ? found : [{ path, fault: "the folder holds no file named *.jsonl or *.jsonl.gz" }];
}

/** Reads to the end, or until it has more than `limit` bytes. @type {(file: number, limit: number) => Buffer} */
function readUpTo(file, limit) {
  const chunks = [];
  for (let size = 0, got = 1; got > 0 && size <= limit; size += got) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    got = readSync(file, chunk);
    chunks.push(got < CHUNK_BYTES ? Buffer.from(chunk.subarray(0, got)) : chunk);
  }
  return Buffer.concat(chunks);
}

/** @type {<Value>(path: string, use: (file: number) => Value) => Value} */
function withFile(path, use) {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** To open a pipe of that name would be to wait for ever. @type {import("../verifier.js").Disk["readIn"]} */
function readIn(folder, name, limit) {
  const path = folder + sep + name;
  return stat(path)?.isFile() ? withFile(path, (file) => readUpTo(file, limit)) : undefined;
}

/** @param {string} folder */
function abortNotes(folder) {
  /** @type {<Item>(read: () => Item[]) => Item[]} */
  const orNone = (read) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const names = orNone(() => readdirSync(folder)).filter((name) => name.endsWith(".aborted"));
  return names.flatMap((name) => orNone(() => [new TextDecoder().decode(readIn(folder, name, LOG_BYTES_MAX))]));
}

/** It is read as a stream, since Node fails to read at once from a pipe that is empty for the moment. */
async function standardInput() {
  const chunks = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    if ((size += chunk.length) > LOG_BYTES_MAX) break;
  }
  return Buffer.concat(chunks);
}

/** @type {(sources: Source[]) => Promise<import("../verifier.js").Disk>} */
export async function diskOf(sources) {
  const piped = sources.some(({ path }) => path === STANDARD_INPUT) ? await standardInput() : undefined;
  return {
    read(log, limit) {
      const { path, fault } = sources[log];
      if (fault) throw new Error(fault);
      try {
        const bytes = path === STANDARD_INPUT ? piped : withFile(path, (file) => (fstatSync(file).size > limit ? undefined : readUpTo(file, limit)));
        return bytes && bytes.length <= limit ? bytes : undefined;
      } catch (cause) {
        throw new Error(`the file cannot be read: ${messageOf(cause)}`, { cause });
      }
    },
    folderOf: (log) => (sources[log].path === STANDARD_INPUT ? undefined : dirname(sources[log].path)),
    readIn,
    abortNotes,
  };
}
