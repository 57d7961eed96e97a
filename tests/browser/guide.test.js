// The guide's pictures and figures, against the rules as docs/landwars.md gives them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertFit, gyoji, scratch, shows, staticHost, visit } from "./support.js";

const site = await staticHost({ "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:" });

async function guide(t, { lang = "en", ...options } = {}) {
  const page = await visit(t, `${site}?view=guide&lang=${lang}`, options);
  await page.locator("gyoji-panel[ready]").waitFor();
  return page;
}

/** What a picture draws: each cell in sight, as `[seat, troops]`. */
const drawn = (picture) =>
  picture.locator(".hex:not(.unseen)").evaluateAll((hexes) => {
    const number = (hex, part) => Number(hex.querySelector(part).textContent);
    return Object.fromEntries(hexes.map((hex) => [number(hex, ".number"), [hex.classList[1], number(hex, ".troops")]]));
  });

async function assertDraws(picture, cells) {
  const all = await drawn(picture);
  assert.deepEqual(all, { ...all, ...cells });
}

test("the sample game is the one that the command plays from the same seed", async (t) => {
  const { result } = JSON.parse(await gyoji("play", "landwars", "--json", "--seed", "guide", "--out", join(scratch, "guide.jsonl")));
  const page = await guide(t);
  const rows = await page.locator(".result tbody tr").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll(".chip, td")].map((cell) => Number(cell.textContent))));
  assert.deepEqual(rows, result.standings.map(({ seat, territories, resources, captures, troops }) => [seat, territories, resources, captures, troops]));

  await page.getByLabel("Turns played").press("End");
  await page.getByRole("img", { name: "The board after 12 turns" }).waitFor();
  const [end, next] = [Object.values(await drawn(page.locator(".land-at-large"))), Object.values(await drawn(page.locator(".season")))];
  const troopsOf = (cells, seat) => cells.reduce((sum, [owner, troops]) => sum + (owner === `s${seat}` ? troops : 0), 0);
  for (const { seat, troops } of result.standings) assert.equal(troopsOf(end, seat), troops);
  const survivors = result.standings.slice(0, 5).reduce((sum, { troops }) => sum + troops, 0);
  assert.equal(troopsOf(next, result.eliminated), Math.floor(survivors / 5));
});

test("a seat's view has its own cells and fewer than half the board", async (t) => {
  const page = await guide(t);
  await page.getByLabel("Turns played").fill("6");
  await page.getByLabel("Seen from seat").fill("4");
  await shows(page, ".sight .note", "seat 4 sees");
  const [whole, seen] = [await drawn(page.locator(".land-at-large")), await drawn(page.locator(".sight"))];
  assert.deepEqual({ ...whole, ...seen }, whole);
  assert.deepEqual(Object.keys(whole).filter((cell) => whole[cell][0] === "s4" && !seen[cell]), []);
  assert.ok(Object.keys(seen).length < 64);
});

test("the worked turn comes out as it does on paper", async (t) => {
  const page = await guide(t);
  const [steps, cases] = [page.locator(".steps figure"), page.locator(".precedence figure")];
  await assertDraws(steps.nth(1), { 6: ["s0", 5], 10: ["s0", 7], 23: ["s1", 6], 25: ["s1", 3] });
  await assertDraws(steps.nth(2), { 6: ["s0", 1], 10: ["s0", 1], 23: ["s1", 5], 25: ["s0", 5] });
  await assertDraws(steps.nth(3), { 10: ["s0", 3], 14: ["s0", 1], 26: ["s1", 6] });
  await shows(page, ".steps", "fails to take cell 23: 4 troops + a roll of 5 = 9, against 6 troops + a roll of 3 = 9");
  await assertDraws(cases.nth(1), { 15: ["s0", 3], 28: ["s0", 3] });
  await assertDraws(cases.nth(2), { 15: ["s1", 4], 28: ["s0", 6] });
  await shows(page, ".precedence", "has lost cell 28, so its attack is cancelled");
  assert.deepEqual(await page.locator(".faults li").allTextContents(), [
    "7 troops are placed, and the budget is 6.",
    "Cell 25 is not adjacent to cell 9.",
    "Attacks and fortify take 3 from cell 10, which can spare 2.",
  ]);
  await shows(page, ".rejection figure", "Add 6 to cell 14.Attack cell 28 from 10 with 2 troops.");
});

test("the battle shows every roll, for any strengths", async (t) => {
  const page = await guide(t);
  for (const [attackers, defenders, wins] of [[3, 3, 15], [5, 3, 26], [12, 6, 36], [7, 12, 0], [1, 5, 1]]) {
    await page.getByLabel("Attackers").fill(`${attackers}`);
    await page.getByLabel("Defenders").fill(`${defenders}`);
    await shows(page, ".upshot", `wins ${wins} of 36`);
    assert.equal(await page.locator(".rolls .won").count(), wins);
    const left = (await page.locator(".upshot p").allTextContents()).map((line) => Number(line.match(/\d+/)));
    const expected = [wins > 0 && attackers - (defenders >> 1), wins < 36 && defenders - Math.floor(attackers / 3)];
    assert.deepEqual(left, expected.filter((troops) => troops !== false).map((troops) => Math.max(1, troops)));
  }
});

test("the guide is in Japanese, but for names and quotations, and leads on to a game", async (t) => {
  const page = await guide(t, { lang: "ja" });
  const words = await page.locator(".guide").evaluate((guide) => {
    const copy = guide.cloneNode(true);
    copy.querySelectorAll("[lang=en]").forEach((quotation) => quotation.remove());
    return copy.textContent;
  });
  assert.doesNotMatch(words, /[a-z]{2,} [a-z]{2,}/);
  await shows(page, ".faults", "マス25はマス9に隣接していません。");
  await page.getByRole("link", { name: "ボットと対局してみる" }).click();
  await page.getByRole("button", { name: "対局を始める" }).waitFor();
});

for (const [lang, colorScheme, width] of [["en", "light", 1280], ["ja", "dark", 320]]) {
  test(`the guide fits ${width} px in the ${colorScheme} theme, with no serious accessibility fault`, async (t) => {
    await assertFit(await guide(t, { lang, colorScheme, viewport: { width, height: 800 } }));
  });
}

test("on a phone, the first screen of the guide and of the game shows a board", async (t) => {
  for (const view of ["guide", "play"]) {
    const page = await visit(t, `${site}?view=${view}`, { viewport: { width: 360, height: 740 } });
    const { y, height } = await page.locator("gyoji-panel .board > svg").first().boundingBox();
    assert.ok(y + height <= 740, `the board of ${view} ends at ${y + height} px`);
  }
});
