import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { illegibleText } from "./legibility.js";

export const ROOT = resolve(import.meta.dirname, "../..");
export const built = (program) => resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", program);
/** The folder that holds the release's own files. */
export const RELEASE = `pkg/${readdirSync(join(ROOT, "pkg")).find((name) => /^[\da-f]{12}$/.test(name))}`;
const GYOJI = built("gyoji");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** A folder that lasts as long as the test file. */
export const scratch = mkdtempSync(join(tmpdir(), "gyoji-test-"));
after(() => rmSync(scratch, { recursive: true, force: true }));
const env = { ...process.env, GYOJI_DATA_DIR: join(scratch, ".data") };

export const fixture = (name) => `tests/logs/independent/${name}.jsonl`;
export const textOf = (path) => readFileSync(resolve(ROOT, path), "utf8");
export const recordsOf = (path) => textOf(path).trim().split("\n").map((line) => JSON.parse(line));

const sorted = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
export const canonical = (value) => JSON.stringify(value, sorted);
export const logOf = (records) => records.map((record) => `${canonical(record)}\n`).join("");

/** Unsigns edited records and chains them afresh, as a forger would. */
export function rechained(records) {
  let hash = Buffer.alloc(32);
  records[0].signer = null;
  return records.map((record) => {
    const chained = { ...record, hash: undefined, sig: undefined, private: undefined };
    hash = createHash("sha256").update(hash).update(canonical(chained)).digest();
    return { ...chained, private: record.private, hash: hash.toString("hex") };
  });
}

/** Writes a log into the scratch folder, and gives its address on the static host. */
export function publish(name, records) {
  writeFileSync(join(scratch, name), logOf(records));
  return `/scratch/${name}`;
}

/** Runs the command, whatever its exit status, and gives its standard output. */
export function gyoji(...args) {
  return new Promise((done, fail) => {
    execFile(GYOJI, args, { cwd: ROOT, env, maxBuffer: 1 << 28 }, (error, stdout) => (error && !stdout ? fail(error) : done(stdout)));
  });
}

/** The native verdict, in the form that the browser gives. */
export async function nativeVerdict(...args) {
  const verdict = JSON.parse(await gyoji("verify", "--json", ...args));
  delete verdict.file;
  return verdict;
}

/** Starts a command that serves, and gives the address that it prints. */
export async function gyojiServing(t, ...args) {
  const child = spawn(GYOJI, [...args, "--port", "0"], { cwd: ROOT, env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill("SIGINT"));
  for await (const line of createInterface(child.stdout)) {
    const address = line.match(/http:\S+/);
    if (address) return address[0];
  }
  throw new Error("the command printed no address");
}

/** Starts a game for a person. Gives the page's address, and how the command will have ended. */
export async function gyojiSeating(t, ...args) {
  const child = spawn(GYOJI, [...args, "--browser", "--no-open", "--port", "0"], { cwd: ROOT, env, stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => child.kill("SIGKILL"));
  const status = once(child, "exit").then(([code]) => code);
  const address = await new Promise((found, fail) => {
    const lines = [];
    createInterface(child.stderr).on("line", (line) => (line.startsWith("Play at ") ? found(line.slice(8)) : lines.push(line)));
    status.then(() => fail(new Error(lines.join("\n"))));
  });
  return { address, status };
}

/** A plain static host, with the repository under a sub-path and the scratch folder under /scratch/. */
export async function staticHost(headers = {}) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
    const [, base, rest] = path.match(/^\/(some\/where|scratch)\/(.*)/) ?? [];
    const body = base && (await readFile(join(base === "scratch" ? scratch : ROOT, rest)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...headers });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some/where/`;
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(() => browser.close());

/** Opens a page. The test fails if the page throws, or asks anything of another machine. */
export async function visit(t, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const faults = [];
  await context.route(
    (address) => address.protocol.startsWith("http") && address.hostname !== "127.0.0.1",
    (route) => faults.push(`a request for ${route.request().url()}`) && route.abort(),
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Fails if the page scrolls sideways, has illegible text, or has a serious accessibility fault. */
export async function assertFit(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, page.url());
  assert.deepEqual(await page.evaluate(illegibleText), [], page.url());
  for (const frame of page.frames().filter((frame) => frame.url())) assert.deepEqual(await accessibilityFaults(frame), [], frame.url());
}

/** Only the faults leave the page. Axe's wrapper for Playwright also copies out every pass, which takes longer than the checks. */
async function accessibilityFaults(frame) {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  return frame.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], iframes: false });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
}

/** Waits until the replay is drawn, and gives its verdict. */
export async function verdictOn(page) {
  const replay = page.locator("gyoji-replay[status]");
  await replay.locator(".replay").waitFor({ state: "attached" });
  return replay.evaluate((replay) => replay.verdict);
}

/** Unfolds the claims of a replay, and waits until they have some text. */
export async function claimsShow(page, text) {
  // A replay is drawn afresh, and so folded again, when its language arrives.
  await page.locator(".checks", { hasText: text }).evaluate((fold) => (fold.open = true));
  await shows(page, ".claims", text);
}

/** Waits until the first match of a selector has some text. */
export async function shows(page, selector, text) {
  const part = page.locator(selector);
  await part.filter({ hasText: text }).first().waitFor().catch(async () => {
    assert.fail(`${selector} should show ${text}, but shows ${JSON.stringify(await part.allTextContents())}`);
  });
}
