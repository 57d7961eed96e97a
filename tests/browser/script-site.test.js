// Script games on a site, in a figure and in a single file.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS } from "./browsers.js";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf, standIns } from "./planned.js";
import { drawn, own } from "./scripts.js";
import { assertFit, gyoji, nativeVerdict, scratch, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const host = await staticHost({ "content-security-policy": textOf("docs/site.md").match(/^default-src .*/m)[0] });
const [cup, out, file] = ["cup", "site", "cup.html"].map((name) => join(scratch, name));
const { trust, table } = await standIns();
writeFileSync(join(scratch, "rosters/cup.toml"), `seats = ["bot:odds", "bot:random"]\n${table}`);
await gyoji("league", "liars-dice", "--games", "4", "--roster", join(scratch, "rosters/cup.toml"), "--out", cup);
await gyoji("publish", cup, "--out", out);
await gyoji("publish", cup, "--single-file", "--out", file);
const FIRST = "game-0001.jsonl";
const { plan } = await nativeVerdict(join(cup, FIRST));

async function assertRated(page, within = "") {
  const [{ players }] = JSON.parse(await gyoji("ratings", "--json", cup)).scripts;
  assert.equal(players.length, 2);
  for (const { name, rating } of players) await shows(page, `${within} .ratings tr:has-text("${name}")`, String(Math.round(rating)));
}

test("a script's game is checked with its plan, its seals and the reader's pins", async (t) => {
  const src = addressOf(home, cup, FIRST);
  for (const [pin, status] of [[plan.digest, "verified"], ["0".repeat(64), "invalid"]]) {
    const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${src}" plan="${pin}" trust="${trust}"></gyoji-replay>`, POLICY));
    const verdict = await verdictOn(page);
    assert.deepEqual(verdict, await nativeVerdict(join(cup, FIRST), "--plan", pin, "--trust", trust));
    assert.deepEqual([verdict.status, verdict.claims.sealed.status === "holds"], [status, status === "verified"]);
    await shows(page, ".headline, .lead", status === "verified" ? "game 1 of a" : "This is not a game of the plan that was pinned");
    await drawn(page);
    await assertFit(page);
  }
});

test("a game of three seats that move at once can have every turn sealed", async (t) => {
  const [roster, folder] = [join(scratch, "rosters/auction.toml"), join(scratch, "auction")];
  writeFileSync(roster, `seats = ["bot:talker", "bot:talker", "bot:random"]\n${table}what = "turns"`);
  await gyoji("league", own("auction"), "--games", "1", "--roster", roster, "--out", folder);
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${addressOf(home, folder, FIRST)}" trust="${trust}"></gyoji-replay>`, POLICY));
  const verdict = await verdictOn(page);
  assert.deepEqual(verdict, await nativeVerdict(join(folder, FIRST), "--trust", trust));
  assert.deepEqual([verdict.status, verdict.seats.length, verdict.claims.sealed.data.code], ["verified", 3, "finding.turns_sealed"]);
});

test("a site remembers nothing of logs that it had no engine for, and checks them once that arrives", async (t) => {
  const prepare = (page) => page.context().route("**/quickjs.wasm", (route) => route.fulfill({ status: 503 }));
  const page = await visit(t, `${addressOf(host, out)}/?trust=${trust}`, { prepare });
  await shows(page, ".faults", "the JavaScript engine could not be started here, so nothing was checked");
  await assertFit(page);
  await page.context().unroute("**/quickjs.wasm");
  await page.locator(".faults").waitFor({ state: "detached", timeout: 20_000 });
  await assertRated(page);
  await assertFit(page);
  await page.goto(`${addressOf(host, out)}/games/game-0001.html`);
  await drawn(page);
  await assertFit(page);
});

test("a figure on another origin rates script games", async (t) => {
  const page = await visit(t, pageWith(`${LOADER}<gyoji-figure kind="ratings" src="${addressOf(home, out, "games.json")}" plan="${plan.digest}"></gyoji-figure>`, POLICY));
  await assertRated(page);
  await assertFit(page);
});

test("a single file replays and rates script games offline, in workers", async (t) => {
  const page = await visit(t, pathToFileURL(file).href, { offline: true });
  await drawn(page);
  await assertRated(page, "#ratings");
  assert.equal(page.workers().length, 2);
  await assertFit(page);

  const verdictIn = async () => {
    while (!document.querySelector("gyoji-replay")?.shadowRoot.querySelector(".die")) await new Promise((tick) => setTimeout(tick, 20));
    return document.querySelector("gyoji-replay").verdict;
  };
  assert.deepEqual(await (await BROWSERS.Firefox(t, pathToFileURL(file).href)).evaluate(verdictIn), await nativeVerdict(join(cup, FIRST)));
});

test("a single file of another game does not carry the JavaScript engine", async () => {
  await gyoji("publish", "examples/logs/bots.jsonl", "--single-file", "--out", join(scratch, "bots.html"));
  assert.deepEqual([file, join(scratch, "bots.html")].map((path) => readFileSync(path, "utf8").includes('id="quickjs.wasm"')), [true, false]);
});
