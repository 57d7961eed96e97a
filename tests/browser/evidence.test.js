// The evidence panel, against the command and against the logs themselves.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertFit, fixture, gyoji, publish, rechained, recordsOf, scratch, shows, staticHost, visit } from "./support.js";

const site = await staticHost({ "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" });
const BOTS = "examples/logs/bots.jsonl";
const CHANNELS = ["declared", "tone", "did"];
const native = async (...paths) => JSON.parse(await gyoji("evidence", "--json", ...paths));

async function unfold(page) {
  await page.locator("details.evidence > summary").click();
  await page.locator(".evidence .scope").waitFor({ timeout: 120_000 });
  return page;
}

const openGame = async (t, log, options) => unfold(await visit(t, `${site}?log=${log}`, options));

async function openSeason(t, logs, options) {
  const json = [{ title: "Our season", verify: true, games: logs.map((log) => ({ log, title: log.split("/").at(-1) })) }];
  const page = await visit(t, site, { prepare: (page) => page.route("**/games.json", (route) => route.fulfill({ json })), ...options });
  await page.locator("details.evidence").waitFor({ timeout: 120_000 });
  return unfold(page);
}

const square = (page, channel, from, to) => page.locator(`.matrices .${channel} [data-place="${from}${to}"]`);
const numbersIn = (words) => (words.replaceAll("−", "-").match(/-?\d+/g) ?? []).map(Number);
const figuresOf = (score) => (score ? [score.mean, ...score.interval, score.n] : []);

/** `shown` gives the command's number for the player in each row. */
async function assertMatrices(page, evidence, shown) {
  for (const channel of CHANNELS) {
    const squares = await page.locator(`.matrices .${channel} button`).evaluateAll((all) => all.map((square) => square.innerText));
    const pairs = shown.flatMap((from) => shown.filter((to) => to !== from).map((to) => evidence.pairs.find((it) => it.from === from && it.to === to)));
    assert.deepEqual(squares.map(numbersIn), pairs.map((pair) => figuresOf(pair?.[channel].score)), channel);
  }
}

async function assertCohesion(page, { cohesion }) {
  for (const channel of CHANNELS) {
    const [mean, support] = await page.locator(`.cohesion .totals .${channel} :is(.figure, .note)`).allTextContents();
    assert.deepEqual([...numbersIn(mean), ...numbersIn(support).slice(1, 4)], figuresOf(cohesion[channel].score));
  }
}

test("a game's panel has the command's figures, moments, highlights and patterns", async (t) => {
  const [page, evidence] = [await openGame(t, BOTS), await native(BOTS)];
  const [game] = evidence.games;
  await assertMatrices(page, evidence, game.seats);
  await assertCohesion(page, evidence);
  await shows(page, ".matrices .tone .lack", "no signal");
  await shows(page, ".scope", "none of this is a finding about models");
  assert.deepEqual(await page.locator(".sequels .words").allTextContents(), game.friendly_then_attack.slice(0, 6).map(({ message }) => message.text));
  const followed = (await page.locator(".overview .followed b").allTextContents()).map(Number);
  assert.deepEqual([followed.length, followed.reduce((sum, count) => sum + count)], [6, game.friendly_then_attack.length]);
  assert.deepEqual(await page.locator(".highlights .turn").allTextContents(), game.highlights.map(({ turn }) => `Turn ${turn}`));
  const counts = (await page.locator(".sighting li span").allTextContents()).map((words) => numbersIn(words).join("/"));
  assert.deepEqual(counts.sort(), game.patterns.flatMap((seen) => seen.counts.map(({ others, ...own }) => [own, others].flatMap(({ count, of }) => (of ? [count, of] : [])).join("/"))).sort());
});

test("a score leads to its events, and an event to its moment of the replay", async (t) => {
  const page = await openGame(t, BOTS);
  const turns = recordsOf(BOTS).slice(1, -1);
  await square(page, "did", 0, 1).click();
  await shows(page, ".meeting h4", /expander toward .economist/);
  const reasons = turns.map(({ inputs }) => inputs[0].sheet.attitudes.find(({ seat }) => seat === 1).reason);
  assert.deepEqual(await page.locator(".turns .declared .words").allTextContents(), reasons);

  const attack = page.locator(".turns .attack").last();
  const [cell] = numbersIn(await attack.textContent());
  await attack.click();
  await page.waitForURL(/battle=/);
  const [turn, battle] = numbersIn(new URL(page.url()).hash);
  const event = turns[turn - 1].events.filter(({ type }) => type === "battle" || type === "cancelled")[battle - 1];
  assert.deepEqual([event.seat, event.to], [0, cell]);
  assert.equal(await page.locator("gyoji-replay").getAttribute("turn"), String(turn));
});

test("the real game's talk shows which words counted and why, and no declaration of war is among its moments", async (t) => {
  const log = "examples/logs/six-models.jsonl.gz";
  const [page, evidence] = [await openGame(t, log), await native(log)];
  const listed = evidence.games[0].friendly_then_attack.map(({ message }) => message.text);
  assert.ok(listed.length > 0 && !listed.some((text) => /I am breaking our pact|I will not commit|I am ending it/.test(text)));

  await square(page, "tone", 0, 4).click();
  const message = page.locator(".turns .message", { hasText: "I am breaking our pact" });
  assert.deepEqual(await message.locator(".words .hostile").allTextContents(), ["breaking our pact"]);
  assert.deepEqual(await message.locator(".words .excluded").allTextContents(), ["partner", "Good game"]);
  await message.getByText("How it was read").click();
  assert.match(await message.locator("li").last().innerText(), /Good game.*outweighed/);
  await assertFit(page);
});

test("a matrix is one stop for Tab, and the arrow keys step over its diagonal", async (t) => {
  const page = await openGame(t, BOTS);
  await square(page, "declared", 0, 1).focus();
  for (const key of ["Tab", "ArrowUp", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".meeting h4", /fortress toward .sniper/);
  await page.locator(".meeting:focus").waitFor();
  assert.equal(await square(page, "tone", 2, 3).getAttribute("tabindex"), "0");
  assert.equal(await page.locator(".matrix [aria-pressed=true]").count(), 3);
});

test("fallbacks are missing data, and a game that does not count has no scores", async (t) => {
  const log = fixture("coverage-44");
  const page = await openGame(t, log);
  await shows(page, ".scope", /From 44 .*28 sheets that the fallback played/);
  const absences = (seat) => recordsOf(log).filter(({ inputs }) => inputs?.[seat].source === "fallback").length;
  const seat = [1, 2, 3, 4, 5].find(absences);
  await square(page, "declared", seat, 0).click();
  await shows(page, ".turns .absent", "The fallback played");
  assert.equal(await page.locator(".turns .absent").count(), absences(seat));

  for (const [name, why] of [["all-fallback", "too few sheets"], ["in-progress", "It is incomplete"]]) {
    const empty = await openGame(t, fixture(name));
    await shows(empty, ".scope", why);
    assert.equal(await empty.locator(".matrix").count(), 0);
  }
});

// The second game does not qualify, and the first brings in a newcomer.
const SEASON = ["season-3", "season-1", "season-2", "winner-changed"].map(fixture);

test("a season is pooled by player, as the command pools it, and a copy counts once", async (t) => {
  const page = await openSeason(t, [...SEASON, publish("copy.jsonl", recordsOf(SEASON[1]))]);
  const evidence = await native(...SEASON);
  await assertMatrices(page, evidence, [0, 1, 2, 3, 4, 5]);
  await assertCohesion(page, evidence);
  await page.locator(".scope summary").click();
  await shows(page, ".remarks", /season-2.jsonl: .*qualify.*winner-changed.jsonl: It is invalid.*copy.jsonl: It is a copy/);

  await page.locator(".cast select").nth(1).selectOption("6");
  await shows(page, ".matrices .declared .lack", "never met");
  await assertMatrices(page, evidence, [0, 6, 2, 3, 4, 5]);

  await square(page, "declared", 2, 3).click();
  await page.locator(".meeting select").selectOption({ label: "season-1.jsonl" });
  await page.locator(".turns").getByRole("button", { name: "Turn 4" }).click();
  await page.waitForURL(/season-1.jsonl.*turn=4/);

  const workers = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await page.goBack();
  await shows(page, ".scope", "in 2 verified");
  await assertMatrices(page, evidence, [0, 1, 2, 3, 4, 5]);
  assert.deepEqual(workers.filter((url) => url.includes("evidence-worker")), [], "the logs are not verified again");
});

test("a game in progress joins its season's evidence when it ends", async (t) => {
  const records = recordsOf(BOTS);
  const page = await openSeason(t, [fixture("plain"), publish("running.jsonl", records.slice(0, 4))]);
  await shows(page, ".scope", "in 1 verified");
  publish("running.jsonl", records);
  await page.locator(".scope", { hasText: "in 2 verified" }).waitFor({ timeout: 120_000 });
});

test("the moments of many games can all be paged through, and narrowed to one writer", async (t) => {
  const names = ["a", "b", "c", "d"].map((seed) => `${seed}.jsonl`);
  for (const name of names) {
    await gyoji("play", "landwars", "--seed", name, "--out", join(scratch, name));
    // The bots announce most of their attacks, so here every fourth turn's words are of peace.
    const records = recordsOf(join(scratch, name));
    for (const { turn, inputs } of records.filter(({ turn }) => turn % 4 === 0)) {
      for (const message of inputs.flatMap(({ sheet }) => sheet.messages)) message.text = `Peace. This is ${name}, ${turn}, ${message.to}.`;
    }
    publish(name, rechained(records));
  }
  const evidence = await native(...names.map((name) => join(scratch, name)));
  const page = await openSeason(t, names.map((name) => `/scratch/${name}`));
  const moments = evidence.games.flatMap(({ seats, friendly_then_attack }) => friendly_then_attack.map((it) => ({ ...it, writer: seats[it.from] })));
  const assertListed = async (expected) => {
    const listed = [];
    const pages = Math.ceil(expected.length / 6);
    for (let number = 1; number <= pages; number++) {
      await shows(page, ".sequels .tally", new RegExp(`^${expected.length} moment`));
      if (pages > 1) await shows(page, ".pager", `Page ${number} of ${pages}`);
      listed.push(...(await page.locator(".sequels .words").allTextContents()));
      if (number < pages) await page.getByRole("button", { name: "Later", exact: true }).click();
    }
    assert.deepEqual(listed, expected.map(({ message }) => message.text));
  };
  assert.ok(moments.length > 6);
  await assertListed(moments);
  const { writer } = moments.at(-1);
  await page.getByLabel("Written by").selectOption(String(writer));
  await assertListed(moments.filter((it) => it.writer === writer));
});

test("markup and controls in a log stay text, on the page and in the terminal", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const records = recordsOf(BOTS);
  records[0].seats[0].name = markup;
  for (const { sheet } of records.flatMap(({ inputs }) => inputs ?? [])) {
    for (const attitude of sheet.attitudes) attitude.reason = markup;
    for (const message of sheet.messages) message.text = `Peace ${markup}\u001b[2J\u202e`;
  }
  const page = await openGame(t, publish("markup.jsonl", rechained(records)));
  await square(page, "tone", 0, 1).click();
  await shows(page, ".turns", markup);
  await shows(page, ".sequels .words", `Peace ${markup}\\u{1b}[2J\\u{202e}`);
  assert.equal(await page.locator(".evidence img").count(), 0);
  const printed = await gyoji("evidence", join(scratch, "markup.jsonl"));
  assert.ok(printed.includes("\\u{1b}[2J") && !printed.includes("\u001b") && !printed.includes("\u202e"));
});

test("a worker that cannot start is reported", async (t) => {
  const prepare = (page) => page.context().route("**/evidence-worker.js", (route) => route.fulfill({ status: 404 }));
  const page = await visit(t, `${site}?log=${BOTS}`, { prepare });
  await page.locator("details.evidence > summary").click();
  await shows(page, ".evidence .fails", "could not be worked out");
});

for (const [colorScheme, width, locale, title] of [["light", 1280, "en", "Cohesion"], ["dark", 320, "ja", "結束度"]]) {
  test(`a game and a season fit, and are accessible: ${colorScheme}, ${width} px, ${locale}`, async (t) => {
    const options = { colorScheme, locale, viewport: { width, height: 900 } };
    for (const page of [await openGame(t, BOTS, options), await openSeason(t, SEASON, options)]) {
      await square(page, "tone", 4, 5).click();
      await shows(page, ".cohesion h3", title);
      await assertFit(page);
    }
  });
}
