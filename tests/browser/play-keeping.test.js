// The browser's game is never lost: not to a new release, a double tap, another tab or a paste.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFit, fixture, rechained, recordsOf, shows, staticHost, textOf, visit } from "./support.js";

const PLAY = `${await staticHost()}?view=play`;
const KEY = "gyoji.play.landwars";
const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 360, height: 580 } };

/** What browsers stored under each version of the form, all of one game. They are never regenerated. */
const kept = (name) => textOf(`tests/browser/saved/${name}.json`);
const DIGEST = JSON.parse(kept("version-1-finished")).digest;
const DRAFT = ["Reinforce cell 56: 1", "Reinforce cell 31: 1", "Reinforce cell 54: 2", "Attack cell 51 from 56: 4", "Attack cell 27 from 31: 4", "Attack cell 55 from 54: 4"];

const button = (page, name) => page.getByRole("button", { name });
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const orders = (page) => page.locator(".order").evaluateAll((rows) => rows.map((row) => `${row.querySelector("span").textContent}: ${row.querySelector(".amount").textContent}`));

/** Opens the game in a browser that has this saved. */
async function open(t, saved, options = {}) {
  const storageState = { cookies: [], origins: [{ origin: new URL(PLAY).origin, localStorage: saved ? [{ name: KEY, value: saved }] : [] }] };
  const page = await visit(t, PLAY, { storageState, ...options });
  await page.locator("gyoji-panel h2").waitFor();
  return page;
}

async function playTurn(page, turn) {
  await button(page, `Play turn ${turn}`).press("Enter");
  await shows(page, "h2", turn < 12 ? `Turn ${turn + 1} of 12` : "You finish");
}

async function logOn(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download the log" }).press("Enter")]);
  return recordsOf(await file.path());
}

/** From here on the page's timers wait for `page.clock.runFor`, so two taps come at one instant on any machine. */
async function stopTime(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

/** Two taps in one place, which the browser counts each as the first, as Safari does. */
async function doubleTap(page, target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  for (let tap = 0; tap < 2; tap++) await page.mouse.click(x + width / 2, y + height / 2);
}

for (const version of [1, 2]) {
  test(`a game that was saved in version ${version} opens whole, finished or not`, async (t) => {
    const page = await open(t, kept(`version-${version}-turn-10`));
    await shows(page, ".lede", "榎 Aki, with 12 cells: No. 6 in land and No. 6 in troops. Last turn you captured 2 cells, lost 4, and were sent 1 message.");
    assert.deepEqual(await orders(page), DRAFT);
    assert.equal(await page.getByLabel("Your strategy").inputValue(), "中央を守る");
    assert.deepEqual(JSON.parse(await stored(page)), JSON.parse(kept("version-2-turn-10")));
    for (const turn of [10, 11, 12]) await playTurn(page, turn);
    assert.equal((await logOn(page)).at(-1).hash, DIGEST);

    const finished = await open(t, kept(`version-${version}-finished`));
    assert.equal((await logOn(finished)).at(-1).hash, DIGEST);
    assert.deepEqual(JSON.parse(await stored(finished)), JSON.parse(kept("version-2-finished")));
  });
}

test("a game opens as it was played, though the bots would play it otherwise today", async (t) => {
  const saved = JSON.parse(kept("version-2-finished"));
  const records = await logOn(await open(t, JSON.stringify(saved)));
  for (const { inputs } of [saved.turns[0], records[1]]) inputs[0].sheet.strategy = "No bot of today says this.";
  saved.digest = rechained(records).at(-1).hash;
  assert.deepEqual(await logOn(await open(t, JSON.stringify(saved))), JSON.parse(JSON.stringify(rechained(records))));
});

test("a double tap starts one game, plays one turn, and erases nothing", async (t) => {
  const fresh = await open(t, null, PHONE);
  await fresh.getByLabel("Your name").fill("Aki");
  await stopTime(fresh);
  await doubleTap(fresh, button(fresh, "Start the game"));
  await shows(fresh, "h2", "Turn 1 of 12");
  const { turns, draft } = JSON.parse(await stored(fresh));
  assert.deepEqual([turns, draft.orders.reinforce, draft.advised], [[], [], false]);

  const page = await open(t, kept("version-2-turn-10"), PHONE);
  await stopTime(page);
  for (const turn of [10, 11, 12]) {
    await doubleTap(page, button(page, `Play turn ${turn}`));
    assert.equal(JSON.parse(await stored(page)).turns.length, turn);
    await page.clock.runFor(1000);
  }
  await shows(page, "h2", "You finish");
  assert.equal(await button(page, "Erase it").isVisible(), false);
  await doubleTap(page, page.getByText("Play again", { exact: true }));
  assert.equal(JSON.parse(await stored(page)).digest, DIGEST);
  await page.getByText("Play again", { exact: true }).tap();
  await page.clock.resume();
  await assertFit(page);
  await button(page, "Erase it and play again").tap();
  await button(page, "Start the game").waitFor();
  assert.equal(await stored(page), null);
});

test("a double tap removes one order or gives one attack, and any change to the orders can be undone", async (t) => {
  const page = await open(t, kept("version-2-turn-10"), PHONE);
  await stopTime(page);
  await doubleTap(page, button(page, "Remove: Attack cell 51"));
  assert.deepEqual(await orders(page), DRAFT.toSpliced(3, 1));
  await page.clock.runFor(1000);
  await doubleTap(page, button(page, "One troop fewer: Reinforce cell 56"));
  const edited = DRAFT.toSpliced(3, 1).slice(1);
  assert.deepEqual(await orders(page), edited);
  await page.clock.runFor(1000);
  await doubleTap(page, button(page, "Suggest orders"));
  assert.deepEqual(await orders(page), DRAFT);
  for (const earlier of [edited, DRAFT.toSpliced(3, 1), DRAFT]) {
    await button(page, "Undo").press("Enter");
    assert.deepEqual(await orders(page), earlier);
  }
  assert.equal(await button(page, "Undo").getAttribute("aria-disabled"), "true");

  // In seat 0's first turn, cell 25 borders both cell 6 and the reinforced cell 10.
  const first = await open(t, null);
  await first.getByLabel("Your name").fill("Aki");
  await button(first, "Start the game").click();
  const cell = (number) => button(first, new RegExp(`^Cell ${number},`));
  for (const number of [10, 10, 10, 10, 10, 10, 6]) await cell(number).click();
  await doubleTap(first, cell(25));
  assert.deepEqual(await orders(first), ["Reinforce cell 10: 6", "Attack cell 25 from 6: 2"]);
});

test("a tab that missed another's turns neither writes over them nor erases them", async (t) => {
  const deaf = () => window.addEventListener("storage", (event) => event.stopImmediatePropagation());
  const page = await open(t, kept("version-2-turn-10"), { prepare: (page) => page.addInitScript(deaf) });
  const other = await page.context().newPage();
  await other.goto(PLAY);
  await page.getByText("Give up").click();
  for (const [turn, name] of [[10, "Remove: Attack cell 51"], [11, "Play turn 11"], [12, "Erase this game"]]) {
    if (turn === 11) await button(other, "Suggest orders").press("Enter");
    await playTurn(other, turn);
    const newer = await stored(other);
    await page.waitForFunction(([key, text]) => localStorage.getItem(key) === text, [KEY, newer]);
    await button(page, name).press("Enter");
    await shows(page, "h2", turn < 12 ? `Turn ${turn + 1} of 12` : "You finish");
    assert.equal(await stored(page), newer);
  }
});

test("what is pasted or dropped into a field stays there, and only a log that is pasted elsewhere leaves the game", async (t) => {
  const page = await open(t, kept("version-2-turn-10"), { permissions: ["clipboard-read", "clipboard-write"] });
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+v");
  };
  const strays = ["[to all] A truce?", `${new URL(PLAY).origin}/plan`, '{"plan": 1}'];
  await page.getByText("Your words").click();
  for (const text of strays) await paste(text);
  const field = page.getByLabel("Message").first();
  for (const text of [...strays, '{"hash": "a log\'s"}']) {
    await field.fill("");
    await paste(text);
    assert.equal(await field.inputValue(), text);
  }
  const wasLeftToTheBrowser = await field.evaluate((field) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Notes"], "notes.txt"));
    return field.dispatchEvent(new DragEvent("drop", { bubbles: true, composed: true, cancelable: true, dataTransfer }));
  });
  assert.equal(wasLeftToTheBrowser, false);
  await playTurn(page, 10);
  assert.equal(page.url(), PLAY);
  await paste(textOf(fixture("plain")));
  await shows(page, "gyoji-replay h2", "cedar wins");
});
