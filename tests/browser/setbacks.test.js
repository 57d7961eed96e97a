// An embed whose files do not arrive, or whose page will not let it run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LOADER, home, pageWith } from "./elsewhere.js";
import { assertFit, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const BOTS = `${home}examples/logs/bots.jsonl`;
const REPLAY = `<gyoji-replay src="${BOTS}"></gyoji-replay>`;

/** Opens a replay while the host fails to give one file. Clearing `host.isDown` ends that. */
async function failing(t, pattern, fail, body = REPLAY) {
  const host = { isDown: true, asked: 0 };
  const prepare = async (page) => {
    await page.clock.install();
    await page.route(pattern, (route) => (++host.asked && host.isDown ? fail(route) : route.fallback()));
  };
  return { page: await visit(t, pageWith(LOADER + body), { prepare, viewport: { width: 360, height: 800 } }), host };
}

const busy = (route) => route.fulfill({ status: 503, headers: { "access-control-allow-origin": "*" } });
const drop = (route) => route.abort();

for (const [what, pattern, fail, words] of [
  ["log", "**/bots.jsonl", busy, "will be asked for again"],
  ["engine", "**/landwars_bg.wasm", drop, "could not run, so nothing has been checked"],
  ["script", "**/landwars.js", drop, "could not run, so nothing has been checked"],
  ["views", "**/landwars_views.wasm", drop, /Verified in this browser.*will be asked for again/],
]) {
  test(`a replay whose ${what} does not arrive says so, and tries again unasked`, async (t) => {
    const { page, host } = await failing(t, pattern, fail);
    await shows(page, "[role=status]", words);
    await assertFit(page);
    host.isDown = false;
    for (const before = host.asked; host.asked === before; ) await page.clock.fastForward(4000);
    await shows(page, ".stamp", "Verified");
    assert.equal(await page.getByRole("button", { name: "Try again" }).count(), 0);
  });
}

test("the reader can try again at once", async (t) => {
  const { page, host } = await failing(t, "**/bots.jsonl", drop);
  await shows(page, ".stamp", "Unreadable");
  await page.clock.pauseAt(Date.now() + 1000);
  host.isDown = false;
  await page.getByRole("button", { name: "Try again" }).click();
  await page.clock.resume();
  await shows(page, ".stamp", "Verified");
});

test("a log that is not there is not asked for again", async (t) => {
  const { page, host } = await failing(t, "**/bots.jsonl", (route) => route.fulfill({ status: 404, headers: { "access-control-allow-origin": "*" } }));
  await shows(page, ".deck", "404");
  await page.clock.runFor(60_000);
  assert.equal(host.asked, 1);
});

test("a loader that was copied into the page says how to load it", async (t) => {
  const loader = textOf("pkg/gyoji.js");
  for (const script of [`<script type="module">${loader}</script>`, `<script type="module" src="data:text/javascript;base64,${Buffer.from(loader).toString("base64")}"></script>`]) {
    const page = await visit(t, pageWith(`${script}${REPLAY}<gyoji-figure kind="chances" src="${BOTS}"></gyoji-figure>`));
    for (const element of ["gyoji-replay", "gyoji-figure"]) await shows(page, `${element} p`, /load it by its address.*data-external/);
    assert.equal(await page.locator("[status]").count(), 0);
  }
});

test("a sandboxed frame says what it needs on a host without CORS, and works on one with", async (t) => {
  const framed = async (host) => {
    const frame = `<iframe title="A game" sandbox="allow-scripts" src="${host}pkg/embed.html?src=../examples/logs/bots.jsonl"></iframe>`;
    return (await visit(t, pageWith(frame))).frameLocator("iframe");
  };
  await shows(await framed(await staticHost()), "main", /could not run its scripts.*Access-Control-Allow-Origin/s);
  assert.equal((await verdictOn(await framed(home))).status, "verified");
});

test("where the loader cannot run, the embed code leaves a link to the log", async (t) => {
  const page = await visit(t, pageWith(LOADER + REPLAY));
  await page.getByRole("button", { name: "Copy embed code" }).click();
  const tag = await page.getByLabel("The tag").inputValue();
  const link = (page) => page.getByRole("link", { name: "The log of this game" });
  assert.equal(await link(await visit(t, pageWith(tag, "default-src 'none'"))).getAttribute("href"), BOTS);
  const working = await visit(t, pageWith(tag));
  await verdictOn(working);
  assert.equal(await link(working).isVisible(), false);
});
