// The replay of a script game.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf } from "./planned.js";
import { drawn, own, played } from "./scripts.js";
import { assertFit, logOf, publish, rechained, recordsOf, scratch, shows, textOf, verdictOn, visit } from "./support.js";

const LONG = "anthropic/claude-sonnet-4-5-20250929";
const sample = (name) => `${home}examples/logs/${name}.jsonl.gz`;

async function embed(t, log, attributes = "", options = {}) {
  const src = log.startsWith("http") ? log : addressOf(home, log);
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${src}" ${attributes}></gyoji-replay>`, POLICY), options);
  await drawn(page);
  return page;
}

async function assertFitInEachLook(page) {
  for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
    await Promise.all([page.setViewportSize({ width, height: 800 }), page.emulateMedia({ colorScheme })]);
    await assertFit(page);
  }
}

async function set(page, attributes) {
  await page.locator("gyoji-replay").evaluate((replay, all) => Object.entries(all).forEach((pair) => replay.setAttribute(...pair)), attributes);
  await drawn(page);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(name, { exact: true }).click()]);
  return readFileSync(await download.path());
}

/** A mock of a model, which thinks aloud, bids too much at first, and on the second turn never bids legally. */
const server = createServer(async (request, response) => {
  const prompt = (await json(request)).messages.at(-1).content;
  const move = { bid: prompt.includes("your last try") && !prompt.includes('"lotsLeft":2') ? 7 : 999, say: "Mine." };
  const message = { content: JSON.stringify({ move }), reasoning: `It is worth ${prompt.match(/"secretWorth":(\d+)/)[1]}.` };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());
const mock = `{ name = "${LONG}", player = "model:vllm/mock", base_url = "http://127.0.0.1:${server.address().port}" }`;
writeFileSync(join(scratch, "auction.toml"), `seats = [${mock}, "bot:talker", "bot:talker"]`);
const auction = await played("auction", own("auction"), "--roster", join(scratch, "auction.toml"));
const gallery = await played("gallery", own("gallery"), "--seat-count", "8");

test("each sample fits, at a turn of its play and in both languages", async (t) => {
  for (const [index, name] of ["chess", "connect-four", "holdem", "liars-dice", "prisoners-dilemma"].entries()) {
    const page = await embed(t, sample(name), `turn="3" seat="1" lang="${index % 2 ? "ja" : "en"}"`);
    await shows(page, ".caption h3", index % 2 ? "ターン3" : "Turn 3 of");
    assert.equal(await page.locator(".undrawn").count(), 0);
    await assertFitInEachLook(page);
  }
});

test("a Japanese headline keeps a bracket with the title that it opens", async (t) => {
  const page = await embed(t, sample("connect-four"), 'lang="ja"', { viewport: { width: 360, height: 740 } });
  const gap = (title) => {
    const [words, range] = [[...title.parentNode.querySelectorAll(".phrases")].find((it) => it.textContent.endsWith("「")), new Range()];
    const text = [...words.childNodes].findLast((node) => node instanceof Text);
    range.setStart(text, text.length - 1);
    range.setEnd(text, text.length);
    return title.getClientRects()[0].left - range.getBoundingClientRect().right;
  };
  assert.ok(Math.abs(await page.locator("h2 bdi", { hasText: "Connect Four" }).evaluate(gap)) < 1);
});

test("the verdict names this script by its hash, and the reader can read and save it", async (t) => {
  const page = await embed(t, gallery);
  const [{ script }, source] = [await verdictOn(page), textOf(own("gallery"))];
  await shows(page, ".kicker", `Script game ${script.hash.slice(0, 8)}`);
  await shows(page, "h2", "8 players tie at “<b>Land Wars</b>”");
  await shows(page, ".lead", `this log's own script, ${script.hash.slice(0, 8)}, and not a game that is built into Gyoji`);
  await page.getByText("Read the script").click();
  await shows(page, ".hash", script.hash);
  assert.equal(await page.locator(".listing code").textContent(), source);
  assert.equal((await page.locator(".listing .numbers").textContent()).trim().split("\n").at(-1), String(source.trimEnd().split("\n").length));
  assert.equal(String(await saved(page, "Save the script")), source);
});

test("markup stays text, nothing leaves the frame, and a picture that fails gives way to tables", async (t) => {
  const page = await embed(t, gallery, "expanded");
  await page.getByText("Read the script").click();
  for (const [turn, fault] of [[0], [1], [2], [3, "no list of blocks"], [4, "in draw(), at line 19: it threw Error: <img"]]) {
    await set(page, { turn });
    assert.equal(await page.locator("gyoji-replay :is(img, script, b, i, .canvas [href], .canvas [onload])").count(), 0);
    if (fault) await Promise.all([shows(page, ".undrawn", fault), shows(page, ".canvas table", `turn${turn}`)]);
    const isUncovered = (stamp) => {
      stamp.scrollIntoView();
      const { x, y } = stamp.getBoundingClientRect();
      return stamp.getRootNode().elementFromPoint(x + 5, y + 5) === stamp;
    };
    assert.ok(await page.locator(".stamp").evaluate(isUncovered));
    await assertFitInEachLook(page);
  }
  assert.equal(await page.evaluate(() => "hacked" in window), false);
});

test("a screen reader is told each piece, card and die", async (t) => {
  const told = await (await embed(t, gallery, 'turn="0"')).locator(".canvas").ariaSnapshot();
  for (const words of ['cell "white knight"', "ace of spades", "10 of diamonds, marked", "a card, face down", "a die that shows 20", "a hidden die"]) assert.ok(told.includes(words), words);
});

test("keys, buttons, the list and playback move the replay, and fire seek", async (t) => {
  const page = await embed(t, sample("chess"), 'turn="0"');
  await page.evaluate(() => document.addEventListener("seek", ({ detail }) => (window.moment = detail)));
  const reaches = async (turn, seat = null) => {
    await shows(page, ".caption h3", `Turn ${turn} of`);
    assert.deepEqual(await page.evaluate(() => window.moment), { turn, battle: null, seat });
  };
  await page.locator(".replay").press("ArrowRight");
  await reaches(1);
  await page.keyboard.press("Shift+ArrowRight");
  await reaches(11);
  await page.getByRole("button", { name: "Previous turn" }).click();
  await reaches(10);
  await page.locator(".moves li button").nth(3).click();
  await reaches(4);
  await page.getByLabel("Seen by").selectOption("1");
  await shows(page, ".caption .subject", "as seat 1");
  assert.equal(await page.getByRole("rowheader").first().textContent(), "1", "Black has the board turned");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await shows(page, ".caption h3", "Turn 6 of");
  await page.locator(".replay").press("End");
  await reaches((await verdictOn(page)).turns, 1);
});

test("an onlooker sees no seat's secret, and a turn shows its fallbacks, prompts, replies and reasoning", async (t) => {
  const page = await embed(t, auction, 'turn="1" expanded');
  await shows(page, ".options", "lots 3");
  await shows(page, ".canvas tr", "secretWorth–");
  await set(page, { seat: 0 });
  const [worth] = (await page.locator(".canvas tr", { hasText: "secretWorth" }).textContent()).match(/7\d\d/);
  await page.getByText(`The reasoning of ${LONG}`).click();
  await shows(page, ".reasoning", `It is worth ${worth}.`);
  await page.getByRole("button", { name: `${LONG}: the prompt and the reply` }).click();
  await shows(page, ".testimony", `"secretWorth":${worth}`);
  await shows(page, ".testimony", "you have only 100 coins");
  await shows(page, ".moves li:nth-child(2)", "bid: 0 fallback: its replies were refused");
  await shows(page, ".moves .note", "The fallback made 1 move.");
  await assertFitInEachLook(page);
});

test("32 seats that all talk at once fit, and their moves are listed a page at a time", async (t) => {
  const crowd = await played("crowd", own("auction"), "--option", "lots=9", "--seat", ...Array(32).fill("bot:talker"));
  const page = await embed(t, crowd);
  await shows(page, ".moves .number", "9");
  assert.equal(await page.locator(".moves .line").count(), 2 * 32);
  await assertFitInEachLook(page);
  await page.getByRole("button", { name: "Earlier moves" }).click();
  await shows(page, ".caption h3", "Turn 7 of 9");
});

test("an invalid log shows the turns that hold, and no winner", async (t) => {
  const records = recordsOf(auction);
  records[3].inputs[1].move.bid += 1;
  const page = await embed(t, new URL(publish("forged.jsonl", rechained(records)), home).href);
  await shows(page, "h2", "This log breaks at record 4");
  await shows(page, ".caption h3", "Turn 2 of 2");
  assert.equal(await page.getByText("Final score").count(), 0);
  await assertFitInEachLook(page);
});

test("a live log grows, and leaves one worker", async (t) => {
  const [records, host] = [recordsOf(auction), { lines: 2 }];
  const prepare = async (page) => {
    await page.clock.install();
    await page.route("**/live.jsonl", (route) => route.fulfill({ body: logOf(records.slice(0, host.lines)), headers: { "access-control-allow-origin": "*" } }));
  };
  const page = await embed(t, `${home}live.jsonl`, "live", { prepare });
  await shows(page, ".stamp", "In progress");
  await assertFitInEachLook(page);
  for (const [lines, title] of [[3, "after 2 turns"], [5, "wins at"]]) {
    host.lines = lines;
    await Promise.all([page.workers()[0].waitForEvent("close"), page.clock.fastForward(5000)]);
    await shows(page, "h2", title);
    await shows(page, ".caption h3", `Turn ${Math.min(lines - 1, 3)} of`);
  }
  assert.equal(page.workers().length, 1);
});

test("a moment can be embedded, or saved as a picture that names the script", async (t) => {
  const page = await embed(t, sample("chess"), 'turn="5" seat="1"');
  const { digest, script } = await verdictOn(page);
  await page.getByRole("button", { name: "Copy embed code" }).click();
  assert.match(await page.getByLabel("The tag").inputValue(), new RegExp(`digest="${digest}" turn="5" seat="1"`));
  const svg = String(await saved(page, "Save as SVG"));
  assert.ok(svg.includes("Turn 5 of") && svg.includes(script.hash) && svg.match(/viewBox="0 0 48 48"/g).length >= 28);
  assert.equal((await saved(page, "Save as PNG")).toString("latin1", 1, 4), "PNG");
});
