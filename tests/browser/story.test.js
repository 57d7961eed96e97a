// The story of a game of Land Wars between models: its threads, its moments, and its place in a season.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { assertFit, claimsShow, fixture, logOf, recordsOf, shows, verdictOn, visit } from "./support.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const SIX_MODELS = "examples/logs/six-models.jsonl.gz";

async function embed(t, attributes = "", options = {}, log = SIX_MODELS) {
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${home}${log}" ${attributes}></gyoji-replay>`, POLICY), options);
  await verdictOn(page);
  return page;
}

const isOnScreen = async (page, part) => {
  const [{ x, y, width, height }, screen] = [await part.boundingBox(), page.viewportSize()];
  return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
};

test("a conversation stands beside the board, with the battles that followed it", async (t) => {
  const page = await embed(t, 'turn="10"');
  const thread = page.locator(".thread").first();
  await shows(thread, ".topic", /Model D.*Model E/);
  await shows(thread, ".message", "So no, I will not commit");
  const [board, words] = [await page.locator(".board").boundingBox(), await thread.locator(".message").first().boundingBox()];
  assert.ok(words.x >= board.x + board.width && words.y + words.height < board.y + board.height);
  await thread.getByRole("button", { name: "18 earlier messages" }).click();
  await shows(thread, ".message", /Turn 1E, I propose peace along our whole border/);
  await thread.locator(".sequel", { hasText: "Next turn" }).getByRole("button", { name: "takes 89" }).click();
  await shows(page, ".caption", /Turn 11 of 12 attack.*defends cell 89/);
});

test("a message lights the cells that it names, and a number lights its own", async (t) => {
  const page = await embed(t, 'turn="10"');
  const message = page.locator(".message", { hasText: "26 troops on 91 and 95" });
  const lights = async (cells) => {
    await page.locator(".lit").nth(cells.length).waitFor({ state: "detached" });
    for (const cell of cells) await shows(page, ".lit", cell);
  };
  await message.focus();
  await lights(["91", "95"]);
  await message.locator("mark", { hasText: "95" }).hover();
  await lights(["95"]);
  await page.keyboard.press("Home");
  await lights([]);
});

test("each moment takes the reader there, and to what its two players said", async (t) => {
  const page = await embed(t);
  const moments = page.getByRole("navigation", { name: "The game in brief" }).getByRole("button");
  assert.equal(await moments.count(), 6);
  await shows(page, ".moments [aria-current=true]", "takes the lead on the last turn");
  await moments.filter({ hasText: "for the first time" }).click();
  await shows(page, ".caption", /Turn 11 of 12 attack.*Model B.*Model D/);
  const offset = () => page.locator(".pair-1-3").evaluate((card) => Math.abs(card.offsetTop - card.parentElement.scrollTop));
  for (let tries = 0; (await offset()) > 2; tries++) assert.ok(tries < 500);
});

test("a forged game is not told as a story", async (t) => {
  assert.equal(await (await embed(t, "", {}, "examples/logs/forged-die.jsonl")).locator(".moments").count(), 0);
});

test("a phone's first screen has the board, which comes along when a message is tapped", async (t) => {
  const page = await embed(t, 'turn="10"', PHONE);
  assert.ok((await isOnScreen(page, page.locator(".board"))) && (await isOnScreen(page, page.getByRole("slider"))));
  const message = page.locator(".message").first();
  await message.evaluate((it) => it.scrollIntoView({ block: "center" }) ?? scrollBy(0, 200));
  await message.tap();
  await shows(page, ".lit", "91");
  const [board, words] = [await page.locator(".board").boundingBox(), await message.boundingBox()];
  assert.ok(board.y >= 0 && board.y + board.height <= words.y && (await isOnScreen(page, message)), JSON.stringify([board, words]));
});

test("real talk fits at every width, in both themes and languages", async (t) => {
  for (const [width, colorScheme, attributes] of [
    [360, "dark", 'lang="ja" turn="11" battle="8" expanded'],
    [360, "light", 'turn="3" seat="2"'],
    [700, "light", 'lang="ja" turn="6"'],
    [1280, "dark", 'turn="4" battle="2" expanded'],
  ]) {
    const page = await embed(t, attributes, { viewport: { width, height: 800 }, colorScheme });
    if (attributes.includes("ja")) await shows(page, ".talk h3", "発言");
    await assertFit(page);
  }
});

test("the embed code follows the reader", async (t) => {
  const page = await embed(t, 'turn="3"');
  await page.getByRole("button", { name: "Copy embed code" }).click();
  await shows(page, ".shared", "The tag");
  await page.getByRole("button", { name: "Next turn", exact: true }).click();
  await shows(page, ".shared", "is not copied yet");
  assert.match(await page.getByLabel("The tag").inputValue(), / turn="4">/);
});

test("a game is checked with the one before it, if the page names that", async (t) => {
  const previous = async (name) => {
    const { status, claims } = await verdictOn(await embed(t, `previous-src="${home}${fixture(name)}"`, {}, fixture("season-2")));
    return [status, claims.previous.status];
  };
  assert.deepEqual(await previous("season-1"), ["verified", "holds"]);
  assert.deepEqual(await previous("all-fallback"), ["verified", "not_checked"]);
  assert.deepEqual(await previous("absent"), ["verified", "not_checked"]);
});

test("pins that came from the site are said to be the site's", async (t) => {
  const page = await embed(t, `signer="${recordsOf(fixture("plain"))[0].signer}" site-pins="signer"`, {}, fixture("plain"));
  await shows(page, ".site-pins", "These pins came from this site: signer.");
  await claimsShow(page, "holds");
});

test("a game that has just begun is not said to be abandoned", async (t) => {
  const body = logOf(recordsOf(fixture("plain")).slice(0, 1));
  const prepare = (page) => page.route("**/new.jsonl", (route) => route.fulfill({ body, headers: { "access-control-allow-origin": "*" } }));
  const page = await embed(t, "live expanded", { prepare, ...PHONE }, "new.jsonl");
  await shows(page, "h2", "The game has just begun");
  assert.doesNotMatch(await page.locator(".replay").textContent(), /abandoned/);
  await assertFit(page);
});
