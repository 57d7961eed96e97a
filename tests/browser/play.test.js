// A person plays a seat against the bots.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertFit, nativeVerdict, recordsOf, scratch, shows, staticHost, verdictOn, visit } from "./support.js";

const site = await staticHost({ "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; connect-src 'self' blob:" });
const PLAY = `${site}?view=play`;
const KEY = "gyoji.play.landwars";

const button = (page, name) => page.getByRole("button", { name });
const cell = (page, number) => button(page, new RegExp(`^Cell ${number},`));
const orders = (page) => page.locator(".order").evaluateAll((rows) => rows.map((row) => `${row.querySelector("span").textContent}: ${row.querySelector(".amount").textContent}`));

async function begin(t, { name = "Aki", seat = 0, ...options } = {}) {
  const page = await visit(t, PLAY, options);
  await page.locator(".entry input[type=text]").fill(name);
  await page.getByRole("radio").nth(seat).check();
  await page.locator(".entry button").click();
  return page;
}

/** The keyboard need not wait for the pause that follows a change of screen. */
async function playTurn(page, turn) {
  await button(page, `Play turn ${turn}`).press("Enter");
  await shows(page, "h2", turn < 12 ? `Turn ${turn + 1} of 12` : /^You (win|finish)/);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download the log" }).click()]);
  await file.saveAs(join(scratch, name));
  return join(scratch, name);
}

test("a whole game gives a log that the command verifies, and that says who played what", async (t) => {
  const name = "<b>榎</b>";
  const page = await begin(t, { name, seat: 2 });
  for (const number of [43, 43, 43, 43, 44, 44, 0]) await cell(page, number).click();
  await button(page, "One troop fewer: Attack cell 0 from 43").click();
  await button(page, /^Fortify/).click();
  for (const number of [45, 43]) await cell(page, number).click();
  await page.getByText("Your words").click();
  await page.getByLabel("Your strategy").fill("中央を取る");
  await page.getByLabel("Message").first().fill("I offer a truce through turn 6");
  await page.getByLabel("hostile to friendly").first().fill("40");
  for (let turn = 1; turn <= 12; turn++) {
    if (turn === 3 || turn === 7) await button(page, "Suggest orders").press("Enter");
    await playTurn(page, turn);
    if (turn === 1) assert.equal(await page.getByLabel("Message").first().inputValue(), "");
    if (turn === 5) await page.reload();
  }
  await assertFit(page);

  const path = await download(page, "whole.jsonl");
  const [verdict, [header, first, second]] = [await nativeVerdict(path), recordsOf(path)];
  assert.equal(verdict.status, "verified");
  assert.equal(verdict.signer, null);
  assert.deepEqual(verdict.seats.map(({ kind }) => kind), ["bot", "bot", "human", "bot", "bot", "bot"]);
  assert.equal(verdict.seats[2].name, name);
  assert.match(header.meta.referee, /player's own browser/);
  assert.match(header.meta.suggestions, /on these turns: 3, 7\.$/);
  const { attitudes, ...sheet } = first.inputs[2].sheet;
  assert.deepEqual(sheet, {
    reinforce: [{ cell: 43, troops: 4 }, { cell: 44, troops: 2 }],
    attacks: [{ from: 43, to: 0, troops: 5 }],
    fortify: { from: 45, to: 43, troops: 2 },
    messages: [{ to: 0, text: "I offer a truce through turn 6" }],
    strategy: "中央を取る",
  });
  assert.deepEqual(attitudes[0], { seat: 0, score: 40, reason: "(not stated)" });
  assert.deepEqual(second.inputs[2].sheet, { reinforce: [], attacks: [], fortify: null, messages: [], strategy: "(not stated)", attitudes });
  await shows(page, "h2", `with ${verdict.result.standings.find(({ seat }) => seat === 2).territories} cell`);

  await button(page, "Watch the game").click();
  assert.deepEqual(await verdictOn(page), verdict);
  await page.goBack();
  await page.getByText("Play again", { exact: true }).click();
  await button(page, "Erase it and play again").click();
  await button(page, "Start the game").waitFor();
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), KEY), null);
});

test("the page draws only what the seat may see", async (t) => {
  const page = await begin(t);
  const seen = (selector) => page.locator(selector).evaluateAll((hexes) => hexes.map((hex) => Number(hex.querySelector(".number").textContent)));
  // Seat 0's wedge, the centre, the near edge of seat 1's wedge, and that of seat 5's.
  const own = Array.from({ length: 21 }, (_, index) => index + 1);
  assert.deepEqual(await seen(".hex:not(.unseen)"), [0, ...own, 22, 23, 25, 28, 32, 37, 106, 108, 111, 115, 120, 126]);
  assert.equal(await page.locator(".cells tbody tr").count(), 34);
  for (let turn = 1; turn <= 4; turn++) {
    await button(page, "Suggest orders").press("Enter");
    await playTurn(page, turn);
    assert.deepEqual(await seen('.hex:not(.s0):has(.resource:not([d=""]))'), []);
    assert.deepEqual(await page.locator(".events li").filter({ hasNotText: /you/i }).allTextContents(), []);
    assert.deepEqual(new Set(await seen(".hex:not(.unseen)")), new Set(await seen(".territory .hex:not(.unseen)")));
  }
});

test("a turn can be played by keyboard alone", async (t) => {
  const page = await visit(t, PLAY);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((part) => part.matches(":focus"))); presses++) {
      assert.ok(presses < 40, "Tab never reaches it");
      await press("Tab");
    }
  };
  await tabTo(page.getByLabel("Your name"));
  await press("A", "Enter");
  await page.locator("h2:focus", { hasText: "Turn 1" }).waitFor();
  await tabTo(cell(page, 1));
  await press("Enter", "Enter", "Enter", " ", " ", " ", "ArrowLeft", "Enter");
  assert.deepEqual(await orders(page), ["Reinforce cell 1: 6", "Attack cell 0 from 1: 8"]);
  await shows(page, ".advice [role=status]", "Ordered: Attack cell 0 from 1 with 8 troops, 100% to win");
  await tabTo(button(page, "Play turn 1"));
  await press("Enter");
  await page.locator("h2:focus", { hasText: "Turn 2" }).waitFor();
  await shows(page, ".events", /cell 0/);
});

test("a turn can be played by touch on a phone, in Japanese and the dark theme", async (t) => {
  const page = await begin(t, { locale: "ja", colorScheme: "dark", hasTouch: true, viewport: { width: 360, height: 740 } });
  for (let troop = 0; troop < 6; troop++) await button(page, /^マス10、/).tap();
  await button(page, /^マス25、/).tap();
  assert.deepEqual(await orders(page), ["マス10に増援: 6", "マス10から25を攻撃: 8"]);
  await button(page, "兵を1増やす：マス10に増援").tap();
  await shows(page, ".advice", "配置する兵が7になりますが、増援枠は6です");
  await button(page, "ターン1を実行").tap();
  await shows(page, "h2", "ターン2／12");
  await page.getByText("あなたの発言").tap();
  await assertFit(page);
});

test("a reload, a change of language and a second tab all keep the game and its draft", async (t) => {
  const page = await begin(t);
  await playTurn(page, 1);
  await button(page, "Suggest orders").click();
  await page.getByText("Your words").click();
  await page.getByLabel("Your strategy").fill("Wait.");
  const state = async (page) => [await page.locator(".cells").textContent(), await orders(page), await page.getByLabel("Your strategy").inputValue()];
  const before = await state(page);
  await page.reload();
  assert.deepEqual(await state(page), before);
  await button(page, "日本語").click();
  await shows(page, "h2", "ターン2／12");
  await button(page, "English").click();
  await shows(page, "h2", "Turn 2 of 12");
  assert.deepEqual(await state(page), before);

  const other = await page.context().newPage();
  await other.goto(PLAY);
  await playTurn(other, 2);
  await shows(page, "h2", "Turn 3 of 12");
});

test("a sheet with a fault is not played, and the page says why", async (t) => {
  const page = await begin(t);
  for (const number of [1, 1, 1, 1, 1, 1, 0]) await cell(page, number).click();
  await button(page, "Remove: Reinforce cell 1").click();
  await button(page, "Play turn 1").click();
  await shows(page, ".bar [role=alert]", "take 8 from cell 1, which can spare 2");
  await assertFit(page);
  await button(page, "Remove: Attack").click();
  await page.getByText("Your words").click();
  for (const index of [0, 1, 2, 3]) await page.getByLabel("Message").nth(index).fill("Hello");
  await button(page, "Play turn 1").click();
  await shows(page, ".bar [role=alert]", "Messages: there are 4 items, and at most 3 are allowed");
  await shows(page, "h2", "Turn 1 of 12");
});

test("a person cannot take a bot's name", async (t) => {
  const page = await begin(t, { name: "sniper" });
  await shows(page, ".entry [role=alert]", 'also named "sniper"');
  await assertFit(page);
});

test("a saved game that is damaged, or from a later release, is neither played on nor erased unasked", async (t) => {
  const page = await begin(t);
  await playTurn(page, 1);
  const saved = await page.evaluate((key) => localStorage.getItem(key), KEY);
  for (const damaged of [saved.replace("(not stated)", "Another past"), saved.slice(0, -9), saved.replace('"version":2', '"version":3')]) {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, damaged]);
    await page.reload();
    await shows(page, ".entry [role=alert]", "cannot go on");
    await page.getByLabel("Your name").fill("Aki");
    await button(page, "Start the game").click();
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), KEY), damaged);
  }
  await assertFit(page);
  await page.getByLabel("Erase the saved game").check();
  await button(page, "Start the game").click();
  await shows(page, "h2", "Turn 1 of 12");
});

test("a browser that will not save says so, and still plays", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await begin(t, { prepare: (page) => page.addInitScript(refuse) });
  await shows(page, ".refusal", "will not save the game");
  await playTurn(page, 1);
});
