// A published season in Chromium: how soon its front page shows the game in progress on a slow line,
// beside a bare page with the same board; what a second visit fetches; and how long publishing takes.
// Usage: node benches/site.js [--gyoji PATH] [--games 365,3650] [--rounds 5]

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { seasonOf } from "./seasons.js";
import { CHROMIUM, SLOW_LINE, inNewBrowser, median } from "./support.js";

const option = (usual) => ({ type: "string", default: usual });
const { values: options } = parseArgs({ options: { gyoji: option("target/release/gyoji"), games: option("365,3650"), rounds: option("5") } });
const [BOARD, STANDINGS, CHECKED] = [".feature.live .board > svg", ".feature.live .places", ".check[data-checked]"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".wasm": "application/wasm" };

/** A static host with gzip, which has the browser ask again for every file. It notes the bodies that it sends. */
async function host(folder) {
  const [packed, sent] = [new Map(), []];
  const server = createServer(({ url, headers }, response) => {
    const path = new URL(url, "http://host").pathname.replace(/\/$/, "/index.html");
    let file;
    try {
      file = readFileSync(join(folder, path));
    } catch {
      return response.writeHead(404).end();
    }
    const etag = `"${createHash("sha256").update(file).digest("hex")}"`;
    if (headers["if-none-match"] === etag) return response.writeHead(304).end();
    const body = packed.get(etag) ?? packed.set(etag, gzipSync(file)).get(etag);
    sent.push({ path, bytes: body.length });
    response.writeHead(200, { etag, "cache-control": "no-cache", "content-encoding": "gzip", "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, sent, close: () => server.close().closeAllConnections() };
}

/** Runs in the page, before it loads. Frames begin only once the page can be painted. */
function watchFor(selectors) {
  const isShown = (selector) => document.querySelector(selector)?.getBoundingClientRect().height > 0;
  const painted = new Promise((done) => new PerformanceObserver((list) => done(list.getEntries()[0].startTime)).observe({ type: "paint" }));
  const drawn = new Promise((done) => {
    const look = () => (selectors.every(isShown) ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
  globalThis.shown = Promise.all([painted, drawn]).then((times) => Math.max(...times));
}

/** With a cold cache, on the slow line. The bytes are those of every file that had arrived by then. */
const firstSight = (address, selectors) =>
  inNewBrowser(async (page) => {
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", SLOW_LINE);
    await page.addInitScript(watchFor, selectors);
    await page.goto(address, { waitUntil: "commit" });
    return page.evaluate(async ([board]) => {
      const ms = await globalThis.shown;
      const files = performance.getEntries().filter(({ responseEnd }) => responseEnd <= ms);
      return { ms, kB: files.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000, board: document.querySelector(board).outerHTML };
    }, selectors);
  });

async function painting(site, { address }) {
  const [fronts, floors] = [[], []];
  for (let round = 0; round < Number(options.rounds); round++) {
    fronts.push(await firstSight(address, [BOARD, STANDINGS]));
    writeFileSync(join(site, "bare.html"), `<!doctype html><link rel="icon" href="data:,">${fronts[0].board}`);
    floors.push(await firstSight(`${address}bare.html`, ["svg"]));
  }
  return {
    "board and standings, ms": median(fronts, "ms"),
    "board and standings, kB": median(fronts, "kB"),
    "floor: a bare page with that board, ms": median(floors, "ms"),
    "floor: a bare page with that board, kB": median(floors, "kB"),
  };
}

/** What one browser, newly started, fetches until it has checked every game. */
async function visit(name, profile, { address, sent }) {
  const browser = await chromium.launchPersistentContext(profile, { executablePath: CHROMIUM });
  sent.length = 0;
  try {
    const page = await browser.newPage();
    await page.goto(address);
    await page.locator(CHECKED).first().waitFor({ timeout: 0 });
  } finally {
    await browser.close();
  }
  return { [`${name}, logs`]: sent.filter(({ path }) => path.endsWith(".jsonl")).length, [`${name}, kB`]: sent.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 };
}

async function seconds(job) {
  const start = performance.now();
  await job();
  return Math.round(performance.now() - start) / 1000;
}

async function measure(games) {
  const season = await seasonOf(resolve(options.gyoji), games);
  const [site, profile] = ["site", "profile"].map((name) => join(season.home, name));
  const publish = () => seconds(() => season.run("publish", "spring", "--out", "site"));
  const server = await host(site);
  try {
    await season.playInto(6);
    const figures = { "publish, to a new site, s": await publish() };
    figures["floor: copying that site, s"] = await seconds(() => cpSync(site, join(season.home, "copy"), { recursive: true }));
    await season.playInto(8);
    figures["publish, with new turns, s"] = await publish();
    figures["publish, unchanged, s"] = await publish();
    Object.assign(figures, await painting(site, server), await visit("first visit", profile, server), await visit("second visit", profile, server));
    assert.equal(figures["first visit, logs"], games + 1);
    await season.playUpTo(games + 1);
    await season.playInto(6);
    figures["publish, with a new game, s"] = await publish();
    return Object.assign(figures, await visit("visit after a new game", profile, server));
  } finally {
    server.close();
    rmSync(season.home, { recursive: true });
  }
}

const table = {};
const sizes = options.games.split(",").map(Number);
for (const games of sizes) for (const [figure, value] of Object.entries(await measure(games))) (table[figure] ??= {})[`${games} games`] = value;
for (const row of Object.values(table)) row["last / first"] = Number((row[`${sizes.at(-1)} games`] / row[`${sizes[0]} games`] || 0).toFixed(2));
console.table(table);
