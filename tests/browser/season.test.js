// A shelf that the front page verifies: its list of games, and its season.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFit, fixture, publish, rechained, recordsOf, shows, staticHost, verdictOn, visit } from "./support.js";

const site = await staticHost();
// The second game does not qualify.
const games = [1, 2, 3].map((number) => recordsOf(fixture(`season-${number}`)));
const [first, second, third] = games.map((records, index) => publish(`${index + 1}.jsonl`, records));
const winnerOf = (records) => records[0].seats[records.at(-1).result.winner].name;

/** Opens a site whose shelf holds `logs`, as they stand at each request. */
async function shelve(t, logs, options) {
  const shelves = () => [{ title: "Our season", verify: true, games: logs.map((log) => ({ log, title: log.split("/").at(-1) })) }];
  const page = await visit(t, site, { prepare: (page) => page.route("**/games.json", (route) => route.fulfill({ json: shelves() })), ...options });
  await page.getByText(logs.length ? "Your browser checked" : "Games appear here").waitFor({ timeout: 120_000 });
  return page;
}

const texts = async (page, selector) => (await page.locator(selector).allTextContents()).map((words) => words.trim());
const wins = async (page) => (await texts(page, "td.wins")).reduce((sum, words) => sum + Number(words), 0);

test("a season leads the page, in chain order, and each game counts once", async (t) => {
  const early = publish("early.jsonl", games[1].slice(0, 5));
  const page = await shelve(t, [third, early, first, second, publish("copy.jsonl", games[0])]);
  await shows(page, ".ratings h2", /lead/);
  assert.deepEqual(await page.locator("a.head").evaluateAll((links) => links.map((link) => link.title)), ["1.jsonl", "2.jsonl", "3.jsonl"]);
  assert.deepEqual(await texts(page, ".result strong"), [2, 0, 0].map((index) => winnerOf(games[index])));
  const marks = (seat) => page.locator(`.lane.s${seat} .fate`).evaluateAll((marks) => marks.map((mark) => mark.ariaLabel));
  assert.deepEqual(await texts(page, ".lane.s0 .holder"), ["ash", "hazel 1"]);
  assert.deepEqual(await marks(0), ["Game 1: Eliminated", "Game 2: Game did not qualify, newcomer", "Game 3: Won"]);
  assert.deepEqual((await marks(5)).slice(0, 2), ["Game 1: Won", "Game 2: Game did not qualify, immune"]);
  assert.equal(await wins(page), 2);
  assert.deepEqual(await texts(page, ".faults li"), []);
  await page.locator(".roster").getByRole("link", { name: "Game 2" }).click();
  const { digest, claims } = await verdictOn(page);
  assert.deepEqual([digest, claims.previous.status, claims.digest.status], [games[1].at(-1).hash, "holds", "holds"]);
  assert.equal(await page.getByLabel("Digest").inputValue(), "");
  await page.goBack();
  await shows(page, ".ratings h2", /lead/);
});

test("a season is rated, and a visit from its evidence opens that game", async (t) => {
  const page = await shelve(t, [first, second, third]);
  await shows(page, ".ratings", /2 qualified games.*1 log left out.*2.jsonl birch never gave a usable answer/);
  await page.getByRole("heading", { name: "The evidence" }).click();
  await page.locator("gyoji-panel[ready]").evaluate((panel) => panel.dispatchEvent(new CustomEvent("visit", { detail: { log: 2, turn: 5 }, bubbles: true })));
  assert.equal((await verdictOn(page)).digest, games[2].at(-1).hash);
  await shows(page, "gyoji-replay .caption h3", "Turn 5 of 12");
  await page.goBack();
  await page.locator("details[open] gyoji-panel[ready]").waitFor();
});

test("a gap is named", async (t) => {
  const page = await shelve(t, [first, third]);
  await shows(page, ".faults", `Gap. 3.jsonl follows a game that is not here, ${games[1].at(-1).hash.slice(0, 16)}`);
  assert.deepEqual(await texts(page, ".head"), ["Game 1", "Gap", "Gap + 1"]);
});

test("an invalid game is named, and neither it nor those after it show a winner", async (t) => {
  const page = await shelve(t, [first, publish("bad.jsonl", games[1].with(3, { ...games[1][3], meta: {} })), third]);
  await shows(page, ".faults", /bad.jsonl is invalid.*3.jsonl is invalid/);
  assert.deepEqual([await wins(page), await page.locator(".roster .fate.won").count(), await page.locator(".result strong").count()], [1, 1, 1]);
});

test("a fork is named, and mends when the rival is withdrawn", async (t) => {
  const rival = structuredClone(games[1]).map((record) => ({ ...record, private: undefined }));
  rival[1].inputs.find((input) => input.sheet).sheet.strategy = "Take two.";
  const logs = [first, second, third, publish("rival.jsonl", rechained(rival))];
  const page = await shelve(t, logs);
  await shows(page, ".faults", /Fork. 2.jsonl.*Fork. rival.jsonl/);
  assert.equal(await wins(page), 1);
  logs.pop();
  await shows(page, ".deck", "3 logs: 3 verified");
  assert.equal(await wins(page), 2);
});

test("a game that is only chained again with another note is no fork, and counts once", async (t) => {
  const copy = publish("again.jsonl", rechained(games[1].with(0, { ...games[1][0], meta: { take: 2 } })));
  const page = await shelve(t, [first, copy, second, third]);
  await shows(page, ".deck", "4 logs: 4 verified");
  await shows(page, ".ratings .omitted", "again.jsonl");
  assert.equal(await wins(page), 2);
});

test("a running season is followed, and a finished log is fetched only once", async (t) => {
  const logs = [publish("done.jsonl", games[0]), publish("running.jsonl", games[1].slice(0, 4))];
  const page = await shelve(t, logs);
  await shows(page, ".result", "No result yet, after 3 turns");
  publish("running.jsonl", games[1]);
  logs.push(publish("next.jsonl", games[2].slice(0, 1)));
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url().split("/").at(-1)));
  await shows(page, ".deck", "3 logs: 2 verified, 1 in progress");
  assert.deepEqual([fetched.includes("running.jsonl"), fetched.includes("done.jsonl")], [true, false]);
});

test("unchained, unqualified and missing logs are listed, with no season", async (t) => {
  const page = await shelve(t, [fixture("plain"), fixture("all-fallback"), "absent.jsonl"]);
  await shows(page, ".fixtures", /404.*does not qualify.*cedar wins/);
  assert.equal(await page.locator(".season").count(), 0);
});

test("the analysis bundle is loaded only for a shelf that asks for it", async (t) => {
  const fetched = [];
  const page = await visit(t, site, { prepare: (page) => page.context().on("request", (request) => fetched.push(request.url())) });
  await shows(page, ".games a", "Six bots");
  assert.deepEqual(fetched.filter((url) => /analysis|survey-worker|jsonl/.test(url) && !url.endsWith("six-models.jsonl.gz")), []);
});

test("a season of 200 games fits a phone, and opens at its latest game", async (t) => {
  // A game that does not qualify is followed by a fresh start, so its header can be chained again.
  // The seed is reused, which makes these invalid, but they still take their places.
  const records = recordsOf(fixture("all-fallback"));
  let previous = null;
  const logs = Array.from({ length: 200 }, (_, index) => {
    const game = rechained(records.with(0, { ...records[0], previous }));
    previous = game.at(-1).hash;
    return publish(`long-${index}.jsonl`, game);
  });
  const page = await shelve(t, logs, { viewport: { width: 360, height: 800 } });
  const { x, width } = await page.locator(".roster").getByRole("link", { name: "Game 200" }).boundingBox();
  assert.ok(x > 0 && x + width <= 360);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.locator(".cards > li").count(), 12);
  await shows(page, ".faults", "And 179 more");
  const listed = [];
  await page.getByRole("link", { name: "Games 1 to 24" }).click();
  for (let first = 1; first <= 200; first += 24) {
    await shows(page, "h1", `Games ${first} to`);
    listed.push(...(await texts(page, ".which a")));
    if (listed.length < 200) await page.getByRole("link", { name: "Later games" }).click();
  }
  assert.equal(new Set(listed).size, 200);
  await assertFit(page);
});

test("Back returns to the reader's place on a shelf, with what they had unfolded", async (t) => {
  const page = await shelve(t, [first, second, third], { viewport: { width: 360, height: 800 } });
  await page.locator(".omitted summary").click();
  const link = page.locator(".fixtures").getByRole("link", { name: "Game 1" });
  await link.scrollIntoViewIfNeeded();
  const { y } = await link.boundingBox();
  await link.click();
  await verdictOn(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.goBack();
  await page.locator(".omitted[open]").waitFor();
  assert.ok(Math.abs((await link.boundingBox()).y - y) < 2);
  assert.ok(await link.evaluate((link) => link.matches(":focus")));
});

test("a hand-made site has a page for each player, which a reload keeps", async (t) => {
  const page = await shelve(t, [first, second, third]);
  await page.locator(".ratings").getByRole("link", { name: winnerOf(games[0]) }).click();
  await page.reload();
  await shows(page, ".player-page h1", winnerOf(games[0]));
  await shows(page, ".figures", /Games that count2Wins1/);
  assert.equal(await page.locator(".fixtures li").count(), 3);
  await page.goto(`${site}?player=nobody`);
  await shows(page, "h1", "There is no such page");
  await assertFit(page);
});

test("a log that its host fails to give is said, and asked for again", async (t) => {
  const host = { isDown: true };
  const json = [{ title: "Games", verify: true, games: [first, second].map((log) => ({ log, title: log })) }];
  const prepare = async (page) => {
    await page.clock.install();
    await page.route("**/games.json", (route) => route.fulfill({ json }));
    await page.context().route("**/2.jsonl", (route) => (host.isDown ? route.fulfill({ status: 503 }) : route.fallback()));
  };
  const page = await visit(t, site, { prepare });
  await shows(page, ".deck", "1 verified, 1 unreadable. 1 log could not be fetched. Trying again");
  host.isDown = false;
  await page.clock.fastForward(5000);
  await shows(page, ".deck", "2 logs: 2 verified");
});

for (const [colorScheme, width] of [["light", 360], ["dark", 1280]]) {
  test(`shelves fit ${width} px in ${colorScheme}, with no serious accessibility fault`, async (t) => {
    for (const logs of [[], [first], [first, third, fixture("quote-edited")]]) {
      await assertFit(await shelve(t, logs, { colorScheme, viewport: { width, height: 800 } }));
    }
  });
}
