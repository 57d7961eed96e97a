import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { RELEASE, ROOT, assertFit, fixture, publish, rechained, recordsOf, scratch, shows, staticHost, visit } from "./support.js";

const site = await staticHost({ "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:" });
/** `cargo test` builds it. */
const NATIVE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/examples/course");
const [PLAIN, PLAYOUTS] = [fixture("plain"), 2000];
const records = recordsOf(PLAIN);
const battles = records.flatMap(({ turn, events = [] }) => events.filter(({ type }) => type === "battle").map((battle) => ({ turn, ...battle })));
const odds = ({ troops, defenders }) => Array.from({ length: 36 }).filter((_, roll) => troops + Math.floor(roll / 6) > defenders + (roll % 6)).length;

let pages = 0;
/** The panel on a page of its own. */
async function panel(t, log, { lang = "en", digest, prepare, ...options } = {}) {
  const [name, brief] = [`luck-${pages++}.html`, JSON.stringify({ logs: [{ name: "a log", src: new URL(log, site) }], pins: { digest } })];
  const head = `<meta charset="utf-8"><title>Luck</title><script type="module" src="${site}${RELEASE}/panel.js"></script>`;
  writeFileSync(join(scratch, name), `<!doctype html><html lang="${lang}">${head}<gyoji-panel name="luck" brief='${brief}'></gyoji-panel>`);
  const patiently = (page) => (page.setDefaultTimeout(180_000), prepare?.(page));
  return visit(t, new URL(`/scratch/${name}`, site).href, { prepare: patiently, ...options });
}

/** Holds back the workers' script, so that no playout ends before the test has looked. */
function heldWorkers() {
  let release;
  const released = new Promise((done) => (release = done));
  const prepare = (page) => page.context().route("**/playouts.js", (route) => released.then(() => route.continue()));
  return { prepare, release };
}

const graphOn = (page) => page.locator(".course .drawing").waitFor({ timeout: 180_000 });
const cellsOf = (page, table) => page.locator(`${table} tbody tr`).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const press = (page, name) => page.getByRole("button", { name }).first().press("Enter");

test("the odds of each battle, and each seat's captures, are those of the log's events", async (t) => {
  const page = await panel(t, PLAIN, heldWorkers());
  await shows(page, "summary", `The odds of every battle (${battles.length})`);
  const listed = (await cellsOf(page, ".fights")).map(([, , , chance, result]) => [chance.split(" ")[0], result]);
  assert.deepEqual(listed, battles.map((battle) => [`${odds(battle)}/36`, battle.captured ? "Captured" : "Beaten back"]));

  for (let seat = 0; seat < 6; seat++) {
    const attacks = battles.filter((battle) => battle.seat === seat);
    const [, ...shown] = (await page.locator(".captures .counts").nth(seat).textContent()).match(/Captured (\d+) of (\d+), expected ([\d.]+)/).map(Number);
    assert.deepEqual(shown.slice(0, 2), [attacks.filter(({ captured }) => captured).length, attacks.length]);
    assert.ok(Math.abs(shown[2] - attacks.reduce((sum, battle) => sum + odds(battle), 0) / 36) < 0.0501);
  }
  const rarest = Math.min(...battles.map((battle) => (battle.captured ? odds(battle) : 36 - odds(battle))));
  assert.equal(await page.locator(".upsets .rarity").first().textContent(), `${rarest} in 36`);
});

test("the graph holds the native engine's playouts, marks its turning points, and states its error", async (t) => {
  const threeCores = (page) => page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  const page = await panel(t, PLAIN, { prepare: threeCores });
  await graphOn(page);
  assert.equal(page.workers().length, 3);
  const { after } = JSON.parse(execFileSync(NATIVE, [PLAIN, String(PLAYOUTS)], { cwd: ROOT })).tally;
  const percent = (count, turn) => {
    const points = Math.round((count / PLAYOUTS) * 100);
    return `${(turn < 12 && { 0: "<1", 100: ">99" }[points]) || points}%`;
  };
  const table = (await cellsOf(page, ".by-turn")).map((row) => row.slice(1));
  assert.deepEqual(table, after.map((counts, turn) => counts.map((count) => percent(count, turn))));
  assert.equal(table[12][records.at(-1).result.winner], "100%");

  const gains = after.slice(1).map((counts, at) => ({ turn: at + 1, gain: Math.max(...counts.map((count, seat) => count - after[at][seat])) }));
  const greatest = gains.filter(({ gain }) => gain >= PLAYOUTS / 10).sort((a, b) => b.gain - a.gain).slice(0, 3);
  assert.ok(greatest.length > 0);
  assert.deepEqual(await page.locator(".turning-points .link").allTextContents(), greatest.sort((a, b) => a.turn - b.turn).map(({ turn }) => `Turn ${turn}`));
  assert.equal(await page.locator(".course .turning").count(), greatest.length);
  await shows(page, ".chances .guide", /2,000 playouts.*script.*±2\.2 points/);

  await page.locator(".choices button").nth(4).press("Enter");
  await page.locator(".trace.chosen.s4").waitFor({ state: "attached" });
  assert.ok((await page.locator(".course .drawing").getAttribute("aria-label")).endsWith(table.map((row) => row[4]).join(", ")));
});

test("playouts show their progress, can be stopped and started again, and end with the panel", async (t) => {
  const held = heldWorkers();
  const page = await panel(t, PLAIN, held);
  await shows(page, ".chances [role=status]", "Playing the game out");
  await press(page, "Stop");
  await shows(page, ".chances [role=status]", "stopped");
  held.release();
  await page.locator(".real .drawing").waitFor();
  assert.equal(await page.locator(".course").count(), 0);

  await page.locator(".chances progress").evaluate((bar) => {
    window.steps = [];
    new MutationObserver(() => window.steps.push(bar.value)).observe(bar, { attributes: true });
  });
  await press(page, "Start again");
  await graphOn(page);
  const steps = await page.evaluate(() => window.steps);
  assert.ok(new Set(steps).size >= 10, `the bar moved through ${steps}`);
  assert.deepEqual(steps, steps.toSorted((a, b) => a - b));

  const closed = page.workers().map((worker) => new Promise((done) => worker.once("close", done)));
  assert.ok(closed.length > 0);
  await page.locator("gyoji-panel").evaluate((element) => element.remove());
  await Promise.all(closed);
});

test("without workers, the exact figures stand and the failure is stated", async (t) => {
  const page = await panel(t, PLAIN, { prepare: (page) => page.context().route("**/playouts.js", (route) => route.abort()) });
  await shows(page, ".chances [role=status]", "could not run");
  assert.equal(await page.locator(".captures li").count(), 6);
  await page.context().unrouteAll();
  await press(page, "Start again");
  await graphOn(page);
});

test("what if: a changed sheet is played out beside the real one, and is marked as not the game", async (t) => {
  const page = await panel(t, PLAIN);
  const { seat } = battles.findLast((battle) => battle.turn === 12 && odds(battle) > 18);
  await page.getByRole("combobox", { name: "Turn" }).selectOption({ label: "12" });
  await page.getByRole("combobox", { name: "Seat" }).selectOption({ index: seat });
  await page.locator(".imagined", { hasText: "Change an order" }).waitFor();
  await shows(page, ".what-if > h3", "Not the real game");
  const real = await page.locator(".real .even").allTextContents();

  const attacks = page.getByRole("button", { name: /^Remove: Attack/ });
  const ordered = records[12].inputs[seat].sheet.attacks.length;
  assert.equal(await attacks.count(), ordered);
  for (let left = ordered; left > 0; left--) await attacks.nth(left - 1).press("Enter");
  await page.locator(".imagined .drawing").waitFor();
  await shows(page, ".results > .standfirst", /and −\d\.\d ± \d\.\d cells at the end/);
  await shows(page, ".results > .note", "None of them is the real game");
  assert.deepEqual(await page.locator(".real .even").allTextContents(), real);
  await assertFit(page);

  await press(page, "Restore the real sheet");
  await page.locator(".imagined", { hasText: "Change an order" }).waitFor();
  assert.equal(await attacks.count(), ordered);
});

test("what if: orders that are not legal are not played out", async (t) => {
  const page = await panel(t, PLAIN);
  const spendsNewTroops = ({ sheet }) => sheet?.attacks.some(({ troops }) => troops > 2);
  const seat = records[1].inputs.findIndex(spendsNewTroops);
  await page.getByRole("combobox", { name: "Turn" }).selectOption({ label: "1" });
  await page.getByRole("combobox", { name: "Seat" }).selectOption({ index: seat });
  await press(page, `Remove: Reinforce cell ${records[1].inputs[seat].sheet.attacks.find(({ troops }) => troops > 2).from}`);
  await shows(page, ".results", "These orders are not legal");
  assert.equal(await page.locator(".results .drawing").count(), 0);
});

test("a log that does not hold has no figures, and only a qualified game has a winner", async (t) => {
  for (const [log, options, words] of [
    [fixture("winner-changed"), {}, "This log is invalid"],
    [PLAIN, { digest: "0".repeat(64) }, "This log is invalid"],
    ["missing.jsonl", {}, /could not be checked.*404/],
    [publish("header.jsonl", records.slice(0, 1)), {}, "No turn has been played"],
  ]) {
    const page = await panel(t, log, options);
    await shows(page, ".luck", words);
    assert.equal(await page.locator(".drawing").count() + page.workers().length, 0);
  }
  for (const [log, words] of [
    [fixture("all-fallback"), "did not qualify, so nobody won"],
    [publish("unended.jsonl", records.slice(0, 13)), "no winner. What follows covers 11 of its 12 turns"],
  ]) {
    const page = await panel(t, log, heldWorkers());
    await shows(page, ".answer", words);
    await shows(page, ".chances h3", "Chance to finish first");
  }
});

test("in Japanese it fits a phone and a desk, in both themes, and names stay text", async (t) => {
  const marked = structuredClone(records);
  marked[0].seats.forEach((seat, number) => (seat.name = `<img src=x>provider/a-very-long-model-name-${number}`));
  const page = await panel(t, publish("marked.jsonl", rechained(marked)), { lang: "ja" });
  await graphOn(page);
  await shows(page, "h2", "勝者は出目に恵まれただけなのか");
  await shows(page, ".captures .who", "<img src=x>provider/");
  assert.equal(await page.locator("img").count(), 0);
  await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    await assertFit(page);
  }
});

test("the site loads it only when it is opened, and its battles lead to the replay", async (t) => {
  const asked = [];
  const page = await visit(t, `${site}index.html?log=${PLAIN}`, { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  const title = page.getByRole("heading", { name: "How much was luck" });
  await title.waitFor();
  assert.deepEqual(asked.filter((url) => /luck|worker-pool|playouts/.test(url)), []);
  await title.click();
  const link = page.locator(".upsets .link").first();
  const [turn, attack] = (await link.textContent()).match(/\d+/g);
  await link.click();
  await page.locator(`gyoji-replay[turn="${turn}"][battle="${attack}"]`).waitFor();
});
