// <gyoji-replay> on someone else's page.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { ROOT, shows, staticHost, verdictOn, visit } from "./support.js";

const BOTS = `${home}examples/logs/bots.jsonl`;
const tag = (attributes = "", inside = "") => `<gyoji-replay ${attributes} src="${BOTS}">${inside}</gyoji-replay>`;
const embed = (t, body, options) => visit(t, pageWith(LOADER + body, POLICY), options);
const set = (page, name, value) => page.locator("gyoji-replay").evaluate((replay, pair) => replay.setAttribute(...pair), [name, value]);

/** Opens a page, and lists the files of the package that it asks for. */
async function watched(t, body) {
  const asked = [];
  const page = await embed(t, body, { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  return { page, asked, files: () => asked.filter((url) => url.includes("/pkg/")).map((url) => url.slice(home.length)).sort() };
}

const RELEASE = `pkg/${readdirSync(join(ROOT, "pkg")).find((name) => /^[\da-f]{12}$/.test(name))}`;
const FOR_A_VERDICT = [`${RELEASE}/landwars.js`, `${RELEASE}/landwars_bg.wasm`, "pkg/gyoji.js"];

test("an embed gives its verdict on at most 250 kB in gzip, of which the loader is at most 5 kB", async (t) => {
  const size = (file) => gzipSync(readFileSync(join(ROOT, file))).length;
  const prepare = (page) => page.route((url) => url.href.startsWith(home) && url.href !== BOTS && !FOR_A_VERDICT.includes(url.href.slice(home.length)), () => {});
  for (const [language, words] of [["en", "Verified in this browser"], ["ja", "検証済みです"]]) {
    await shows(await embed(t, tag(`lang="${language}"`), { prepare }), "gyoji-replay[status=verified] p", words);
  }
  const total = FOR_A_VERDICT.reduce((sum, file) => sum + size(file), 0);
  t.diagnostic([...FOR_A_VERDICT, `${RELEASE}/landwars_views.wasm`, `${RELEASE}/landwars.ja.js`].map((file) => `${file} ${size(file)}`).join(", "));
  assert.ok(total <= 250_000, `${total} bytes`);
  assert.ok(size("pkg/gyoji.js") <= 5000);
});

test("the loader asks only for files of its own release", () => {
  const addresses = [...readFileSync(join(ROOT, "pkg/gyoji.js"), "utf8").matchAll(/"\.\/([^"]+)"/g)].map(([, address]) => `pkg/${address}`);
  assert.ok(addresses.length > 10);
  assert.deepEqual(addresses.filter((address) => !address.startsWith(`${RELEASE}/`)), []);
});

test("ten replays share one download, and each loads when it nears the screen", async (t) => {
  const tags = Array.from({ length: 10 }, (_, index) => `<gyoji-replay src="${BOTS}?${index}"></gyoji-replay>`);
  const { page, asked, files } = await watched(t, "<p>Words.</p>".repeat(100) + tags.join(""));
  await page.waitForLoadState("networkidle");
  assert.deepEqual(files(), ["pkg/gyoji.js"]);
  for (const [index, replay] of (await page.locator("gyoji-replay").all()).entries()) {
    await replay.scrollIntoViewIfNeeded();
    await replay.locator(".board").waitFor();
    assert.ok(asked.filter((url) => url.startsWith(BOTS)).length <= index + 4);
  }
  assert.deepEqual(files(), [...FOR_A_VERDICT, `${RELEASE}/landwars_views.wasm`].sort());
});

test("an eager replay is checked even where it cannot be seen", async (t) => {
  const page = await embed(t, `<div hidden>${tag('loading="eager"')}</div>`);
  assert.equal((await verdictOn(page)).status, "verified");
});

test("styles and keys neither enter nor leave", async (t) => {
  const hostile = "<style>* { color: red; letter-spacing: 9px; text-transform: uppercase } h2, button, svg { display: none }</style>";
  const page = await visit(t, pageWith(`${LOADER}${hostile}<h3 class="note">Ours</h3><input>${tag('turn="3"')}${tag('turn="3"')}`));
  const [first, second] = await page.locator("gyoji-replay").all();
  const looks = (part) => part.evaluate((it) => ["color", "letterSpacing", "textTransform", "fontSize"].map((name) => getComputedStyle(it)[name]));
  await second.locator(".board").waitFor();
  assert.deepEqual(await looks(first.locator(".caption h3")), ["rgb(28, 27, 25)", "normal", "none", "19px"]);
  assert.deepEqual(await looks(page.getByText("Ours")), ["rgb(255, 0, 0)", "9px", "uppercase", "18.72px"]);

  await page.evaluate(() => ((window.heard = []), document.addEventListener("keydown", ({ key }) => window.heard.push(key))));
  await page.locator("main > input").press("ArrowLeft");
  await first.locator(".replay").press("ArrowRight");
  await shows(first, ".caption h3", "Turn 4");
  await shows(second, ".caption h3", "Turn 3");
  assert.deepEqual(await page.evaluate(() => window.heard), ["ArrowLeft"]);
});

test("it fits its container, not the window", async (t) => {
  for (const width of [320, 500, 880]) {
    const page = await visit(t, pageWith(`${LOADER}<div style="width: ${width}px">${tag("expanded")}</div>`));
    await verdictOn(page);
    assert.deepEqual(await page.locator(".replay").evaluate((it) => [it.offsetWidth, it.scrollWidth]), [width, width]);
  }
});

test("a range holds the reader to its turns until they ask for all", async (t) => {
  const page = await embed(t, tag('range="4-6"'));
  await shows(page, ".caption h3", "Turn 4 of 12 orders");
  await shows(page, ".excerpt", "turns 4 to 6. The verdict is on the whole log");
  for (const [key, moment] of [["End", "Turn 6 of 12 resolved"], ["ArrowRight", "Turn 6 of 12 resolved"], ["ArrowLeft", "Turn 5"], ["Home", "Turn 4 of 12 orders"]]) {
    await page.locator(".replay").press(key);
    await shows(page, ".caption h3", moment);
  }
  await page.getByRole("button", { name: "Show all turns" }).click();
  await page.keyboard.press("End");
  await shows(page, ".caption h3", "Turn 12");
  for (const [range, moment] of [[" 9 – 7 ", "Turn 7"], ["2", "Turn 2"], ["40-50", "Turn 12 of 12 orders"], ["soon", "Turn 12 of 12 resolved"]]) {
    await set(page, "range", range);
    await shows(page, ".caption h3", moment);
  }
  assert.equal(await page.locator(".excerpt").count(), 0);
});

test("the author's captions show on their turns, and are said to be unchecked", async (t) => {
  const page = await embed(t, tag('turn="2"', '<p slot="turn-3">On three</p><p>Never shown</p>'));
  await verdictOn(page);
  assert.equal(await page.locator(".author").count(), 0);
  await set(page, "turn", "3");
  await shows(page, ".author", "not in the log, and nothing checks it");
  assert.deepEqual([await page.getByText("On three").isVisible(), await page.getByText("Never shown").isVisible()], [true, false]);
});

test("the theme is the reader's, unless the author names one", async (t) => {
  const page = await embed(t, tag(), { colorScheme: "dark" });
  const paper = () => page.locator(".replay").evaluate((it) => getComputedStyle(it).backgroundColor);
  assert.equal(await paper(), "rgb(22, 23, 26)");
  await set(page, "theme", "Light");
  assert.equal(await paper(), "rgb(251, 249, 244)");
});

test("each replay speaks the nearest language, and keeps its place when that changes", async (t) => {
  const page = await embed(t, `<div lang="ja-JP">${tag('turn="3" expanded')}</div>${tag('turn="3" loading="eager"')}`);
  const [japanese, english] = await page.locator("gyoji-replay").all();
  await shows(japanese, ".caption h3", "ターン3");
  for (const [replay, moment] of [[japanese, "ターン4"], [english, "Turn 4"], [japanese, "ターン5"]]) {
    await replay.locator(".replay").press("ArrowRight");
    await shows(replay, ".caption h3", moment);
  }
  const ours = await japanese.locator(".replay").evaluate((it) => {
    const copy = it.cloneNode(true);
    copy.querySelectorAll("bdi, title, .digits").forEach((quoted) => quoted.remove());
    return copy.textContent;
  });
  assert.deepEqual(ours.match(/[a-z]+ [a-z]+/g), null);
  await english.evaluate((replay) => (replay.lang = "ja"));
  await shows(english, ".caption h3", "ターン4");
});

test("a battle gives its odds, the board can be read as a table, and nothing moves unasked", async (t) => {
  const page = await embed(t, tag('turn="5" battle="3"'), { reducedMotion: "reduce" });
  // Four troops against one lose only when the defender rolls at least three more: 6 rolls in 36.
  await shows(page, ".caption", /4 troops.*1 troop.*odds were 30 in 36, or 83%/);
  await page.getByRole("button", { name: "Board as a table" }).click();
  await page.getByRole("row", { name: /^47 economist \(seat 1\) 4 no/ }).waitFor();
  assert.equal(await page.locator(".cells tbody tr").count(), 127);
  await page.getByRole("button", { name: "Next battle" }).click();
  assert.equal(await page.locator(".replay").evaluate((it) => it.getAnimations({ subtree: true }).length), 0);
});

test("a failed fetch says why", async (t) => {
  const closed = await staticHost();
  for (const [src, why] of [[`${home}gone.jsonl`, "answered 404"], [`${closed}examples/logs/bots.jsonl`, "(CORS)"]]) {
    const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${src}"></gyoji-replay>`));
    assert.equal((await verdictOn(page)).status, "unreadable");
    await shows(page, ".deck", why);
  }
});
