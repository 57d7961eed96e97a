// The pages that `gyoji publish` draws, as a reader meets them.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addressOf, copyOf, editJson } from "./planned.js";
import { ROOT, assertFit, gyoji, logOf, nativeVerdict, recordsOf, scratch, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const POLICY = textOf("docs/site.md").match(/^default-src .*/m)[0];
const host = await staticHost({ "content-security-policy": POLICY });
const LONG = "anthropic/claude-sonnet-4-5-20250929";
const PHONE = { viewport: { width: 360, height: 740 } };
const CHECKED = ".check[data-checked]";

const players = (names, bots) => names.map((name, at) => `{ player = "bot:${bots[at]}", name = "${name}" }`);
const roster = join(scratch, "spring.toml");
const writeRoster = (games) =>
  writeFileSync(
    roster,
    `seats = [${players([LONG, "openai/gpt-5-mini", "ash", "birch", "cedar", "榎"], ["closer", "diplomat", "economist", "expander", "fortress", "sniper"])}]
    candidates = [${players(["meta-llama/llama-4-maverick", "elm", "fir"], ["random", "closer", "sniper"])}]
    pace = "fast"\ngames = ${games}
    [site]\ntitle = "The Spring Season"\ndescription = "Nine scripts, and a game a day."\nurl = "https://example.org/spring/"\nlogo = "logo.svg"\nabout = "about.md"`,
  );
writeFileSync(join(scratch, "about.md"), "## Who plays\n\nNine *scripts*.");
copyFileSync(join(ROOT, "examples/logs/pictures/bots.svg"), join(scratch, "logo.svg"));
writeRoster(6);
await gyoji("season", roster);
const whole = join(scratch, "spring");
const game = (number) => `game-000${number}.jsonl`;
const last = recordsOf(join(whole, game(6)));
const running = copyOf(whole, "running", (folder) => writeFileSync(join(folder, game(6)), logOf(last.slice(0, 8))));

/** Gives the address of the site. `edit` may then spoil its folder. */
async function published(source, name, edit = () => {}) {
  const out = join(scratch, `${name}-site`);
  await gyoji("publish", source, "--out", out, "--roster", roster);
  edit(out);
  return `${addressOf(host, out)}/`;
}
const rewrite = (path, edit) => writeFileSync(path, edit(readFileSync(path, "utf8")));
const site = await published(running, "running");
const { players: rated } = JSON.parse(await gyoji("ratings", "--json", running));
const { plan, signer, digest, result, seats } = await nativeVerdict(join(whole, game(5)));

const checked = (page) => page.locator(CHECKED).waitFor({ timeout: 60_000 });
const ratingsOn = (page) => page.locator(".ratings td.rating").allTextContents();
const RATINGS = rated.map(({ rating }) => String(rating));

/** The names of the logs that a page asks for from now on. */
function logsAskedBy(page) {
  const asked = [];
  page.context().on("request", (request) => request.url().includes(".jsonl") && asked.push(request.url().split("/").at(-1)));
  return asked;
}

/** Holds back every request for some files, until the function that it gives is called. */
async function stall(page, files) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(files, (route) => released.then(() => route.fallback()).catch(() => {}));
  return release;
}

test("with no script, a phone's first screen shows the game in progress, and every page can be read, as the publisher's word", async (t) => {
  const page = await visit(t, site, { ...PHONE, javaScriptEnabled: false });
  await shows(page, ".masthead", "The Spring SeasonNine scripts");
  await shows(page, ".feature.live h2", "after 7 of 12 turns");
  const { y, height } = await page.locator(".live .board").boundingBox();
  assert.ok(y + height < 740, `the board ends at ${y + height}`);
  assert.deepEqual([await page.locator(".live .places tbody tr").count(), await ratingsOn(page)], [6, RATINGS]);
  await shows(page, ".ratings h2", rated[0].label);
  await shows(page, ".feature.last h2", `${seats[result.winner].name} wins`);
  assert.doesNotMatch(await page.locator(".masthead").textContent(), /Gyoji/);
  assert.doesNotMatch(await page.locator("main").innerText(), /abandoned/);
  for (const [link, part, words] of [
    [".last .story a", ".feature h2", `${seats[result.winner].name} wins`],
    [".places a", ".figures", /Rating\d+Rank\d of \d/],
    [".which a", "h1", /^Game \d$/],
    ["header nav a:text('Archive')", "h1", "Games 1 to 6"],
  ]) {
    await shows(page, ".check", "Not checked yet: this page is the publisher's word.");
    assert.equal(await page.locator(".holds").count(), 0);
    await page.locator(link).first().click();
    await shows(page, part, words);
  }
  await page.getByRole("link", { name: "About" }).click();
  await shows(page, ".about em", "scripts");
});

test("the lead is checked first, the language changes meanwhile, and nothing else is called checked until it is", async (t) => {
  let release;
  const refusals = [];
  const prepare = async (page) => {
    page.on("console", (message) => /Content Security/.test(message.text()) && refusals.push(message.text()));
    release = await stall(page, /game-000[1-4]\.jsonl/);
  };
  const page = await visit(t, site, { ...PHONE, prepare });
  await shows(page, ".feature.last .dateline", "checked by itself");
  await shows(page, ".check", /the publisher's word.*2 of 6/);
  assert.deepEqual([await page.locator(".fixtures .holds, .chart .tools").count(), await ratingsOn(page)], [0, RATINGS]);
  await assertFit(page);
  await page.getByRole("button", { name: "日本語" }).click();
  await shows(page, ".check", "未検証");
  await shows(page, ".feature.live h2", "12ターン中7ターン");
  await assertFit(page);
  release();
  await checked(page);
  assert.deepEqual([await page.locator(".fixtures .holds").count(), await page.locator(".chart .tools").count(), await ratingsOn(page)], [5, 2, RATINGS]);
  assert.deepEqual(refusals, []);
});

test("what was edited into a page, its data or its list is never shown as checked", async (t) => {
  const winner = seats[result.winner].name;
  const edited = await published(running, "edited", (out) => {
    const pages = ["index.html", "games/game-0005.html", ...readdirSync(join(out, "players")).filter((name) => name.endsWith(".html")).map((name) => `players/${name}`)];
    for (const name of pages) rewrite(join(out, name), (html) => html.replaceAll(new RegExp(`(?<![a-z])${winner}(?![a-z])`, "g"), "Impostor").replaceAll(new RegExp(`(?<=[>:])${rated[0].rating}(?=[<,])`, "g"), "2999"));
    editJson(join(out, "games.json"), ([{ games }]) => games.forEach((entry) => Object.assign(entry, { status: "verified", winner: "Impostor" })));
  });
  // It notes any moment at which the page has both.
  const watch = () => new MutationObserver(() => (window.wasFooled ||= !!document.querySelector("[data-checked], .last .holds") && /Impostor|2999/.test(document.querySelector(document.querySelector("[data-checked]") ? "main" : ".last").textContent))).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  let release;
  const page = await visit(t, edited, { prepare: async (page) => ((release = await stall(page, /\.jsonl/)), page.addInitScript(watch)) });
  await shows(page, ".check", /the publisher's word.*0 of 6/);
  await shows(page, ".feature.last h2", "Impostor");
  assert.equal((await ratingsOn(page))[0], "2999");
  release();
  await checked(page);
  assert.deepEqual([await ratingsOn(page), await page.evaluate(() => window.wasFooled)], [RATINGS, false]);
  await page.locator(".ratings").getByRole("link", { name: rated.find(({ name }) => name !== winner).name, exact: true }).click();
  await checked(page);
  assert.doesNotMatch(await page.locator("main").innerText(), /Impostor|2999/);
  await page.goto(`${edited}games/game-0005.html`);
  await verdictOn(page);
  await shows(page, ".check", "The replay is your browser's own");
  assert.doesNotMatch(await page.locator("main").innerText(), /Impostor/);
});

test("a log that was forged after it was published is found, whatever its page and its hash say", async (t) => {
  const forged = await published(running, "forged", (out) => rewrite(join(out, "logs", game(5)), (log) => log.replace('"strategy":"', '"strategy":"edited ')));
  const page = await visit(t, forged);
  await shows(page, ".faults", /game-0005.jsonl is invalid/);
  await shows(page, ".feature.last .dateline", "Game 4");
  assert.ok((await page.locator(".faults").boundingBox()).y < (await page.locator(".feature").boundingBox()).y);
  await assertFit(page);
});

test("a log that was once found forged is not remembered as verified", async (t) => {
  const page = await visit(t, await published(running, "swapped"));
  await checked(page);
  rewrite(join(scratch, "swapped-site/logs", game(5)), (log) => log.replace('"strategy":"', '"strategy":"edited '));
  await page.reload();
  await page.getByRole("button", { name: "Check them all again" }).click();
  await shows(page, ".faults", /game-0005.jsonl is invalid/);
  await page.reload();
  await shows(page, CHECKED, /\d invalid/);
});

test("a dropped game is named within the figures and on a player's page", async (t) => {
  const drop = (out) => editJson(join(out, "games.json"), ([shelf]) => void shelf.games.splice(2, 1));
  const address = await published(running, "dropped", drop);
  const page = await visit(t, address);
  await checked(page);
  for (const part of [".ratings", ".season"]) await shows(page, `${part} .chart`, "missing: 3");
  await page.goto(`${address}players/ash.html`);
  await shows(page, ".faults", "Gap.");
  await shows(page, ".shortfall", "missing: 3");
  await assertFit(page);
});

test("a second visit fetches only what is new, says what it remembers, and can check it all again", async (t) => {
  const growing = copyOf(running, "growing");
  const address = await published(growing, "growing");
  const page = await visit(t, address);
  await checked(page);
  const asked = logsAskedBy(page);
  const sortedOnce = () => [...new Set(asked.splice(0))].sort();
  await page.reload();
  await shows(page, CHECKED, "5 verified, 1 in progress. It remembers 5 of them");
  assert.deepEqual([sortedOnce(), await ratingsOn(page)], [[game(6)], RATINGS]);
  await assertFit(page);

  await page.getByRole("button", { name: "Check them all again" }).click();
  await page.getByText("It remembers").waitFor({ state: "hidden" });
  await shows(page, ".check .deck", /in progress\.\s*(Check them all again\s*)?$/);
  assert.equal(sortedOnce().length, 6);

  await page.goto(`${address}?plan=${"0".repeat(64)}`);
  await shows(page, CHECKED, "6 logs: 6 invalid");
  sortedOnce();

  // A seventh game needs an amendment, which does not bear on the games before it.
  await page.goto("about:blank");
  writeRoster(7);
  await gyoji("season", roster);
  for (const name of [game(6), game(7), "plan.json"]) copyFileSync(join(whole, name), join(growing, name));
  await published(growing, "growing");
  await page.goto(address);
  await shows(page, CHECKED, "7 logs: 7 verified. It remembers 5 of them");
  await shows(page, ".shortfall", "The plan has 1 amendment.");
  assert.deepEqual(sortedOnce(), [game(6), game(7)]);
});

test("a browser that refuses storage checks everything on each visit", async (t) => {
  const refuse = "Object.defineProperty(globalThis, 'indexedDB', { get() { throw new DOMException('', 'SecurityError'); } });";
  const prepare = async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => structuredClone(() => {}) }));
    await page.context().route("**/survey-worker.js", async (route) => route.fulfill({ contentType: "text/javascript", body: refuse + (await (await route.fetch()).text()) }));
  };
  const page = await visit(t, site, { prepare });
  await checked(page);
  const asked = logsAskedBy(page);
  await page.reload();
  await checked(page);
  assert.deepEqual([new Set(asked).size, await ratingsOn(page)], [6, RATINGS]);
});

test("the front page counts down, owns up when a turn is late, and follows the game without a reload", async (t) => {
  const folder = copyOf(running, "followed");
  const due = (out, turn) => editJson(join(out, "games.json"), ([{ site }]) => (site.next = { turn }));
  const address = await published(folder, "followed", (out) => due(out, "2030-01-01T10:00:00Z"));
  const page = await visit(t, address, { prepare: (page) => page.clock.install({ time: "2030-01-01T08:29:00Z" }) });
  await checked(page);
  await shows(page, ".due", /Next turn in 1 h 3[01] min Due at 1 Jan 2030, 10:00 UTC/);
  await page.clock.fastForward("02:00:00");
  await shows(page, ".due", /The next turn is 29 min.*late.*may have stopped/);
  await assertFit(page);

  await page.locator(".cite summary").press("Enter");
  const asked = logsAskedBy(page);
  for (const [records, part, words] of [[9, ".feature.live h2", "after 8 of 12 turns"], [14, ".feature.last .dateline", "Game 6"]]) {
    writeFileSync(join(folder, game(6)), logOf(last.slice(0, records)));
    await published(folder, "followed");
    await page.clock.fastForward(5000);
    await shows(page, part, words);
  }
  assert.deepEqual([[...new Set(asked)], await page.locator(".feature.live").count()], [[game(6)], 0]);
  assert.ok(await page.locator(".cite[open] summary").evaluate((summary) => summary.matches(":focus")));
  await shows(page, ".citation p", `The Spring Season (${last[0].meta.started.slice(0, 4)}). Refereed with Gyoji. Plan ${plan.digest}. https://example.org/spring/?plan=${plan.digest}`);
});

test("a game is checked with its season and the site's pins, and a reader's own pin wins", async (t) => {
  const page = await visit(t, site, PHONE);
  await checked(page);
  const link = page.locator(".last .story a").nth(1);
  await link.scrollIntoViewIfNeeded();
  const [{ y }, when] = [await link.boundingBox(), await link.textContent()];
  await link.click();
  const verdict = await verdictOn(page);
  assert.deepEqual(["rules", "dice", "digest", "signer", "previous", "plan"].map((claim) => verdict.claims[claim].status), Array(6).fill("holds"));
  const pins = await page.locator("gyoji-replay").evaluate((replay) => ["digest", "signer", "plan", "site-pins"].map((name) => replay.getAttribute(name)));
  assert.deepEqual(pins, [digest, signer, plan.digest, "digest signer plan"]);
  await shows(page, "gyoji-replay .caption h3", `${when} of 12`);
  assert.match(await page.locator("gyoji-replay .verdict").textContent(), /site/);
  assert.match(await page.locator(".citation pre").textContent(), new RegExp(`url = {https://example.org/spring/games/game-0005.html\\?plan=${plan.digest}&digest=${digest}}`));
  await page.goBack();
  await checked(page);
  assert.ok(Math.abs((await link.boundingBox()).y - y) < 60);

  await page.goto(`${site}games/game-0005.html#turn=3`);
  await page.getByLabel("Digest").fill("0".repeat(64));
  await page.getByRole("button", { name: "Check again" }).click();
  await shows(page, "gyoji-replay h2", "not the log that was pinned");
  assert.deepEqual([page.url(), await page.locator("gyoji-replay").getAttribute("site-pins")], [`${site}games/game-0005.html?digest=${"0".repeat(64)}#turn=3`, "signer plan"]);
});

test("a game that has just begun is not called abandoned, on the front page or its own", async (t) => {
  const begun = copyOf(running, "begun", (folder) => writeFileSync(join(folder, game(6)), logOf(last.slice(0, 1))));
  const page = await visit(t, await published(begun, "begun"));
  await checked(page);
  await shows(page, ".feature.live h2", "The game has just begun");
  assert.doesNotMatch(await page.locator("main").textContent(), /abandoned|was aborted/);
  await page.getByRole("link", { name: "Follow the game" }).click();
  assert.equal((await verdictOn(page)).claims.previous.status, "holds");
  assert.doesNotMatch(await page.locator("gyoji-replay .headline").innerText(), /abandoned/);
});

test("the documented addresses work at a published site's root, and a reader's own log opens from any page", async (t) => {
  const page = await visit(t, `${site}?log=logs/${game(5)}&lang=ja#turn=2`);
  assert.equal((await verdictOn(page)).digest, digest);
  await page.goto(`${site}?view=guide`);
  await page.locator("gyoji-panel[name=guide][ready]").waitFor();
  await page.goto(`${site}about.html`);
  await page.setInputFiles("#log-file", join(ROOT, "examples/logs/bots.jsonl"));
  await shows(page, ".toolbar h1", "bots.jsonl");
  await page.goBack();
  await shows(page, ".about em", "scripts");
});

const mixed = join(scratch, "mixed");
mkdirSync(mixed);
for (const name of ["six-models.jsonl.gz", "six-models-werewolf.jsonl.gz", "skirmish.jsonl.gz"]) copyFileSync(join(ROOT, "examples/logs", name), join(mixed, name));
const mixedSite = await published(mixed, "mixed");

test("a game of hidden roles gives nothing away until it is unfolded", async (t) => {
  const page = await visit(t, mixedSite, { javaScriptEnabled: false });
  assert.ok(!(await page.content()).includes("The passengers win"));
  await page.getByRole("link", { name: "six-models-werewolf" }).click();
  await shows(page, ".latest-talk", "Robin, played by Model A");
  assert.doesNotMatch(await page.title(), /win/);
  assert.equal(await page.locator(".ending, .places, .story").filter({ visible: true }).count(), 0);
  await page.getByText("Show how it ends").click();
  await shows(page, ".ending", "The passengers win");
});

const playerPage = (folder, prefix) => `players/${readdirSync(join(scratch, folder, "players")).find((name) => name.startsWith(prefix) && name.endsWith(".html"))}`;
for (const [colorScheme, width, lang] of [["light", 360, "ja"], ["dark", 1280, "en"]]) {
  test(`every published page fits ${width} px in ${colorScheme} and ${lang}, before it is checked and after`, async (t) => {
    const options = { colorScheme, viewport: { width, height: 800 } };
    const unfold = (page) => page.locator(".sides, .record, .cite, .spoilers, .omitted").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
    const page = await visit(t, "about:blank", options);
    for (const address of [site, site + playerPage("running-site", "anthropic"), `${site}archive/1.html`, mixedSite, mixedSite + playerPage("mixed-site", "model-a")]) {
      await page.goto(`${address}?lang=${lang}`);
      await checked(page);
      await unfold(page);
      await assertFit(page);
    }
    await page.goto(`${site}games/game-0005.html?lang=${lang}`);
    await verdictOn(page);
    await assertFit(page);
    await stall(page, /\.jsonl/);
    for (const address of [`${site}games/game-0005.html`, `${site}about.html`, ...["six-models", "six-models-werewolf", "skirmish"].map((name) => `${mixedSite}games/${name}.html`)]) {
      await page.goto(`${address}?lang=${lang}`);
      await page.locator("#language").waitFor();
      await unfold(page);
      await assertFit(page);
    }
  });
}
