// A person plays, at the page that the referee serves.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MARKUP, NINE, SIX, mockModel, played, scripted, written } from "./scenarios.js";
import { assertFit, gyojiSeating, nativeVerdict, recordsOf, scratch, shows, verdictOn, visit } from "./support.js";

const LOG = join(scratch, "person.jsonl");
const TALK = 7;

/** The first seed whose deal a test wants. */
async function seedFor(scenario, isWanted) {
  for (let seed = 0; seed < 300; seed++) {
    const { result } = await played("deal", scenario, `${seed}`, "--table");
    if (isWanted(result.roles)) return `${seed}`;
  }
  assert.fail("no seed gave such a deal");
}

async function sitDown(t, scenario, seed, more = [], options = {}) {
  const game = await gyojiSeating(t, "play", scenario, "--force", "--out", LOG, "--seed", seed, ...more);
  return { ...game, page: await visit(t, game.address, options) };
}

/** Waits until the person is asked, or the game is over, and says which. */
async function isAsked(page) {
  await page.locator('.desk[data-state="asked"], .ending').waitFor();
  return (await page.locator(".ending").count()) === 0;
}

/** Does something that answers the question, and waits for what follows. */
async function answer(page, act) {
  assert.ok(await isAsked(page));
  const before = await page.locator("[role=log] > *").count();
  await act();
  await page.locator("[role=log] > *").nth(before).waitFor();
  return isAsked(page);
}

const say = (page, words) => answer(page, () => page.locator("textarea").fill(words).then(() => page.keyboard.press("Enter")));
const pass = (page) => answer(page, () => page.getByRole("button", { name: "Pass" }).click());
const choose = (page, name = "") =>
  answer(page, async () => {
    await page.locator(".option", { hasText: name }).first().click();
    await page.locator("button[type=submit]").click();
  });

async function passTheDay(page) {
  for (let turn = 0; turn < TALK; turn++) await say(page, "Hm.");
}

async function playOn(page) {
  while (await isAsked(page)) await ((await page.locator(".option").count()) > 0 ? choose(page) : say(page, "I wonder."));
}

const eventsOf = (type) => recordsOf(LOG).flatMap(({ events }) => events ?? []).filter((event) => event.type === type);

/** A narrator whose characters all vote for Odile and hunt Brandt, whoever they are. */
const STEADY = `exec:node ${written("steady.mjs", `import { createInterface } from "node:readline";
  for await (const line of createInterface(process.stdin)) {
    const { t, view } = JSON.parse(line);
    if (t !== "ask") continue;
    const ops = view.must_choose.map(({ who, choice }) => choice === "vote"
      ? { op: "cast_vote", voter: who, target: view.phase === "vote" ? "odile" : "brandt" }
      : { op: "use_power", entity: who, power: choice, target: "player" });
    if (view.player.says.includes("Pia")) ops.push({ op: "cast_vote", voter: "player", target: "pia" });
    console.log(JSON.stringify({ narration: "Time passes.", ops }));
  }`)}`;
const lastsANight = ({ odile, brandt }) => odile !== "vampire" && brandt !== "vampire";

/** A seat's reply that chooses the last that it can. */
function lastChoice({ properties }) {
  const choices = Object.entries(properties).filter(([, schema]) => schema.enum);
  return { say: "", ...Object.fromEntries(choices.map(([name, schema]) => [name, schema.enum.at(-1)])) };
}
const tableOf = (model, others) => ["--table", "--roster", written("table.toml", `seats = ["human", ${Array(others).fill(model)}]`)];
const ownWords = () => eventsOf("said").filter(({ who }) => who === "player").map(({ text }) => text);
/** With seats that choose the last, these are the first to die. */
const lastTwoAndPlayerArePassengers = ({ player, anselm, lazlo }) => [player, anselm, lazlo].every((role) => role === "passenger");

test("a person plays a whole game with the built-in narrator, and watches its replay verified", async (t) => {
  const { page, status } = await sitDown(t, SIX, await seedFor(SIX, ({ player }) => player === "vampire"));
  await shows(page, ".identity", "vampire");
  await shows(page, ".billing", "a built-in script, not a model");
  await playOn(page);
  const verdict = await nativeVerdict(LOG);
  assert.equal(verdict.status, "verified");
  assert.equal(verdict.seats[0].kind, "human");
  await shows(page, ".ending", verdict.result.title);
  assert.equal(await page.locator(".ending .role").count(), 6);
  assert.ok(eventsOf("ballot").some(({ voter }) => voter === "player"));
  assert.equal((await verdictOn(page)).digest, verdict.digest);
  await page.getByRole("button", { name: "Done" }).click();
  assert.equal(await status, 0);
});

test("a person at a table claims a role, and is ready to vote before the day is out", async (t) => {
  const { page } = await sitDown(t, SIX, "a", ["--table"]);
  await shows(page, ".status", "Round 1 of 7");
  await page.getByLabel("Claim a role").selectOption("seer");
  await page.getByLabel("Ready to vote").check();
  await assertFit(page);
  await answer(page, () => page.getByRole("button", { name: "Ready" }).click());
  await shows(page, "legend", "Vote against");
  await shows(page, "[role=log]", "Robin claims the role: seer");
  await shows(page, "[role=log]", "Everyone is ready");
  assert.equal(await page.getByLabel("Ready to vote").count(), 0);
  assert.equal(eventsOf("ready").length, 6);
});

test("a wolf at a table knows its ally, whispers and hunts", async (t) => {
  const { page } = await sitDown(t, NINE, await seedFor(NINE, ({ player }) => player === "wolf"), ["--table"]);
  await shows(page, ".cast", "ally");
  assert.equal(await page.locator("#side .cast .role").count(), 2);
  for (let turn = 0; turn < 3; turn++) await say(page, "Good morning.");
  await choose(page);
  await shows(page, "legend", "Hunt");
  await page.getByPlaceholder("Whisper to your allies").fill("The loud one.");
  await playOn(page);
  const whisper = eventsOf("said").find(({ text }) => text === "The loud one.");
  assert.deepEqual([whisper.whisper, whisper.to.length], [true, 2]);
  assert.equal((await nativeVerdict(LOG)).status, "verified");
});

test("a suggested ballot counts once it is confirmed, and a seer is told the truth", async (t) => {
  const seed = await seedFor(SIX, ({ player, lazlo }) => player === "seer" && lazlo === "vampire");
  const { page } = await sitDown(t, SIX, seed, ["--narrator", STEADY]);
  await passTheDay(page);
  await say(page, "I vote for Pia.");
  await shows(page, ".suggestion", "suggests Pia");
  assert.deepEqual(eventsOf("ballot"), []);
  await answer(page, () => page.getByRole("button", { name: "Confirm the suggestion" }).click());
  assert.equal(eventsOf("ballot").find(({ voter }) => voter === "player").target, "pia");
  await choose(page, "Lazlo");
  await pass(page);
  await shows(page, "#side .member", "you saw: vampire");
});

test("roles that the person cannot know change no byte that the browser receives", async (t) => {
  async function traffic(isWanted) {
    const [files, frames, closings] = [[], [], []];
    const prepare = (page) => {
      page.on("websocket", (socket) => {
        socket.on("framereceived", ({ payload }) => frames.push(payload));
        closings.push(new Promise((closed) => socket.on("close", closed)));
      });
      page.on("response", (response) => {
        const headers = JSON.stringify({ ...response.headers(), date: undefined });
        files.push(response.text().then((body) => `${new URL(response.url()).pathname} ${headers} ${body}`));
      });
    };
    const seed = await seedFor(SIX, (roles) => lastsANight(roles) && isWanted(roles));
    const { page, address, status } = await sitDown(t, SIX, seed, ["--narrator", STEADY], { prepare });
    await passTheDay(page);
    await choose(page, "Odile");
    await pass(page);
    await pass(page);
    await shows(page, ".hour", "Day 2");
    assert.equal((await fetch(address.replace("/?", "/log?"))).status, 404);
    await page.getByRole("button", { name: "Save and stop" }).click();
    assert.equal(await status, 3);
    // The browser may report the last frames after the referee has exited.
    await Promise.all(closings);
    return { frames, files: (await Promise.all(files)).sort() };
  }
  const first = await traffic(({ pia, odile }) => pia === "vampire" && odile === "seer");
  assert.ok(first.frames.length > 20 && first.files.length > 5);
  assert.deepEqual(await traffic(({ lazlo, anselm }) => lazlo === "vampire" && anselm === "seer"), first);
  assert.deepEqual(await traffic(({ anselm, brandt }) => anselm === "vampire" && brandt === "seer"), first);
  assert.notDeepEqual((await traffic(({ player }) => player === "seer")).frames, first.frames);
});

test("a reload keeps the story and the draft, and a stopped game goes on where it was", async (t) => {
  const { page, status } = await sitDown(t, SIX, await seedFor(SIX, lastTwoAndPlayerArePassengers), tableOf(await mockModel(t, lastChoice), 5));
  await passTheDay(page);
  await choose(page, "Lazlo");
  await say(page, "Who has the key?");
  await shows(page, ".period", "Day 2");
  await page.locator("textarea").fill("Half a thought");
  const story = await page.getByRole("log").textContent();
  await page.reload();
  await isAsked(page);
  assert.equal(await page.getByRole("log").textContent(), story);
  assert.equal(await page.locator("textarea").inputValue(), "Half a thought");
  await page.getByRole("button", { name: "Save and stop" }).dblclick();
  await shows(page, ".notice", `gyoji resume ${LOG} --browser`);
  assert.equal(await status, 3);

  const again = await visit(t, (await gyojiSeating(t, "resume", LOG)).address);
  await isAsked(again);
  assert.equal(await again.getByRole("log").textContent(), story);
  assert.equal(await again.locator("textarea").inputValue(), "Half a thought");
  await again.waitForFunction(() => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector(".scroller");
    return scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
  });
  await playOn(again);
  assert.equal((await nativeVerdict(LOG)).status, "verified");
  assert.ok(!existsSync(`${LOG}.unsent`));
});

test("when the narrator fails the words are kept, and its markup stays text", async (t) => {
  const narrator = scripted("failing", [{ narration: "All die.", ops: [{ op: "resolve_vote" }] }, { narration: MARKUP, ops: [] }]);
  const { page } = await sitDown(t, SIX, "fail", ["--narrator", narrator, "--tries", "1"]);
  await say(page, "Good evening.");
  await shows(page, ".note", "not taken");
  assert.equal(await page.locator("textarea").inputValue(), "Good evening.");
  await answer(page, () => page.getByRole("button", { name: "Send" }).click());
  await shows(page, ".narration", "<img src=x");
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await page.locator("body").textContent(), /All die/);
});

test("words that a wolf types by night are kept for its allies, and never said to all", async (t) => {
  let hold;
  const model = await mockModel(t, async (schema) => (await hold, lastChoice(schema)));
  const seed = await seedFor(NINE, ({ player, fenn, hesper, dunstan }) => player === "wolf" && ![fenn, hesper, dunstan].includes("wolf"));
  const { page } = await sitDown(t, NINE, seed, tableOf(model, 8));
  const box = page.locator("textarea");
  const chooseLast = async () => {
    await page.locator(".option").nth(-2).click();
    await page.locator("button[type=submit]").click();
  };
  for (let turn = 0; turn < 3; turn++) await say(page, "Hm.");
  await answer(page, chooseLast);
  await shows(page, "legend", "Hunt");
  let dawn;
  hold = new Promise((done) => (dawn = done));
  await chooseLast();
  await shows(page, ".status", "The night goes by");
  await page.getByPlaceholder("Whisper to your allies").fill("Tomorrow we take");
  dawn();
  await shows(page, ".hour", "Day 2");
  await isAsked(page);
  await page.keyboard.type(" the seer.\n");
  assert.deepEqual([await box.getAttribute("placeholder"), await box.inputValue()], ["What you say or do", ""]);
  await shows(page, ".unsent", "kept for your allies: Tomorrow we take");

  await page.reload();
  for (let turn = 0; turn < 3; turn++) await say(page, "Hm.");
  await answer(page, chooseLast);
  assert.equal(await page.getByPlaceholder("Whisper to your allies").inputValue(), "Tomorrow we take");
  assert.deepEqual(ownWords(), Array(6).fill("Hm."));
});

test("the referee takes no answer that was meant for another question, or for other listeners", async (t) => {
  const { page } = await sitDown(t, SIX, "stale");
  await say(page, "First.");
  await answer(page, () =>
    page.evaluate(() => {
      const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
      const answers = [[1, "all", "Stale."], [3, "all", "Early."], [2, "allies", "Secret."], [2, "all", "Second."], [2, "all", "Again."]];
      socket.onopen = () => answers.forEach(([id, to, say]) => socket.send(JSON.stringify({ t: "answer", id, to, answer: { say } })));
    }),
  );
  await say(page, "Third.");
  assert.deepEqual(ownWords(), ["First.", "Second.", "Third."]);
});

test("no press that is repeated answers the next question", async (t) => {
  const { page } = await sitDown(t, SIX, "twice", ["--narrator", STEADY], { prepare: (page) => page.clock.install() });
  const [box, submit] = [page.locator("textarea"), page.locator("button[type=submit]")];
  await isAsked(page);
  // The page's time passes only when the test says so.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const { x, y, width, height } = await submit.boundingBox();
  await page.mouse.move(x + width - 10, y + height / 2);
  const click = (clickCount) => page.mouse.down({ clickCount }).then(() => page.mouse.up({ clickCount }));

  await box.fill("One.");
  await answer(page, () => click(1));
  await click(1); // A second tap, which not every browser counts as one.
  await page.clock.runFor(1000);
  await click(2); // A slow double click.

  await box.fill("Two.");
  await submit.focus();
  await answer(page, () => page.keyboard.down("Enter"));
  await page.clock.runFor(1000);
  await submit.focus();
  await page.keyboard.down("Enter"); // The key is held.
  await page.keyboard.up("Enter");

  for (let turn = 2; turn < TALK; turn++) await say(page, "Hm.");
  await shows(page, "legend", "Vote");
  await page.clock.runFor(1000);
  await page.keyboard.type("and so\n"); // Words that were meant for the box.
  await page.locator(".option input").first().press("Enter");
  await choose(page, "Pia");
  const moves = recordsOf(LOG).flatMap(({ inputs }) => inputs?.moves ?? []);
  assert.deepEqual(moves.map(({ act }) => act.say || act.choices.vote), ["One.", "Two.", ...Array(TALK - 2).fill("Hm."), "pia"]);
});

test("a failing narrator is not said to be thinking, and the command at the cap carries the game on", async (t) => {
  let status = 200;
  const narrator = await mockModel(t, () => (status === 200 ? { narration: "Time passes.", ops: [] } : status));
  const roster = written("narrator.toml", `narrator = ${narrator}`);
  const game = await sitDown(t, SIX, "cap", ["--roster", roster, "--spending-cap", "4"]);
  const [page, box] = [game.page, game.page.locator("textarea")];
  await isAsked(page);
  status = 500;
  await box.fill("Hello?");
  await box.press("Enter");
  await shows(page, ".status", /Still waiting for the narrator: .*HTTP 500.*asking again/);
  await box.fill("A paste too long for one message. ".repeat(3000));
  await box.fill("Anyone?");
  status = 400;
  await shows(page, ".note", /not taken.*refuses the request/);
  await page.getByRole("button", { name: "Put it back" }).click();
  assert.equal(await box.inputValue(), "Hello?\nAnyone?");
  status = 200;
  await answer(page, () => box.press("Enter"));

  await box.fill("Last words.");
  await box.press("Enter");
  await shows(page, ".notice", "The spending cap of 4 is reached");
  assert.equal(await game.status, 3);
  const command = await page.locator(".notice code").textContent();
  assert.equal(command, `gyoji resume ${LOG} --browser --spending-cap 8`);
  const again = await visit(t, (await gyojiSeating(t, ...command.split(" ").slice(1).filter((word) => word !== "--browser"))).address);
  assert.ok(await isAsked(again));
  assert.deepEqual(ownWords(), ["Hello?\nAnyone?", "Last words."]);
});

test("a model's failures by night change no byte that the browser receives", async (t) => {
  async function framesIf(role) {
    let [failures, isPractice] = [0, true];
    const isOdileByNight = ({ properties }) => properties.inspect?.enum.includes("Odile") === false;
    const model = await mockModel(t, (schema) => (!isPractice && isOdileByNight(schema) ? [500, 402][failures++] : lastChoice(schema)));
    const seed = await seedFor(SIX, (roles) => roles.odile === role && lastTwoAndPlayerArePassengers(roles));
    const frames = [];
    const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(payload)));
    const { page, status } = await sitDown(t, SIX, seed, tableOf(model, 5), { prepare });
    isPractice = false;
    await passTheDay(page);
    await choose(page, "Lazlo");
    await shows(page, ".hour", "Day 2");
    await page.getByRole("button", { name: "Save and stop" }).click();
    await status;
    assert.equal(failures, role === "seer" ? 2 : 0);
    return frames.slice(0, frames.findIndex((frame) => frame.includes("Day 2")) + 1);
  }
  const frames = await framesIf("seer");
  assert.ok(frames.length > 20);
  assert.deepEqual(await framesIf("passenger"), frames);
});

test("a seat opens only with its token, and only to its own page", async (t) => {
  const { address } = await gyojiSeating(t, "play", SIX, "--force", "--out", LOG);
  const status = async (url, headers) => (await fetch(url, { headers })).status;
  assert.equal(await status(address), 200);
  assert.equal(await status(address.split("?")[0]), 401);
  assert.equal(await status(`${address}0`), 401);
  assert.equal(await status(address, { origin: "http://elsewhere.example" }), 403);
});

test("it fits, and is accessible, on a phone and a desk, light and dark, in both languages", async (t) => {
  for (const [language, width, colorScheme] of [["en", 360, "light"], ["ja", 360, "dark"], ["en", 1280, "dark"], ["ja", 1280, "light"]]) {
    const options = { viewport: { width, height: 740 }, colorScheme, bypassCSP: true, reducedMotion: "reduce" };
    const { page, status } = await sitDown(t, `examples/scenarios/nine.${language}.yaml`, "fit", ["--table"], options);
    for (let turn = 0; turn < 3; turn++) await say(page, "W".repeat(200));
    await assertFit(page);
    await playOn(page);
    await verdictOn(page);
    assert.ok((await page.locator(".fate").count()) > 0, "a death is among what is checked");
    const sheets = await page.evaluate(() => [...document.styleSheets].map(({ href }) => new URL(href).pathname));
    assert.deepEqual(sheets.filter((path) => !path.startsWith("/page/")), [], "the page has only its own styles");
    await assertFit(page);
    await page.locator("header.sky button").click();
    await status;
  }
});
