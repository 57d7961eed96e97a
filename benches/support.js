// What the benchmarks in Chromium share.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "..");
export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
export const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 0.75e6 / 8 };

const embedding = (log) => `<!doctype html><link rel="icon" href="data:,"><script type="module" src="pkg/gyoji.js"></script><gyoji-replay src="${log}"></gyoji-replay>`;

/** Serves the repository in gzip. Its root is an empty page, or with `?embed=LOG` one that holds a replay. */
export async function host() {
  const packed = new Map();
  const server = createServer(async ({ url }, response) => {
    const { pathname, searchParams } = new URL(url, "http://host");
    if (pathname === "/") return response.writeHead(200, { "content-type": "text/html" }).end(searchParams.getAll("embed").map(embedding).join(""));
    if (!packed.has(pathname)) packed.set(pathname, await readFile(join(ROOT, pathname)).then(gzipSync, () => null));
    const [body, type] = [packed.get(pathname), url.endsWith(".wasm") ? "application/wasm" : "text/javascript"];
    response.writeHead(body ? 200 : 404, body ? { "content-type": type, "content-encoding": "gzip" } : {}).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** A new browser each time, so that nothing is cached or warm. */
export async function inNewBrowser(job) {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    return await job(await browser.newPage(), browser);
  } finally {
    await browser.close();
  }
}

export const median = (runs, figure) => Number(runs.map((run) => run[figure]).sort((a, b) => a - b)[runs.length >> 1].toFixed(2));
