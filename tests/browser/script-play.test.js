// A person plays a script game on the site.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { counting, drawn, own, written } from "./scripts.js";
import { assertFit, nativeVerdict, recordsOf, scratch, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const site = await staticHost({ "content-security-policy": textOf("docs/site.md").match(/^default-src .*/m)[0] });
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
const KEY = "gyoji.play.script";
const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, words) => shows(page, ".desk h3", words);

/** `game` is a title, or the path of a script. `choose` fills in the rest of the form. */
async function begin(t, game, choose, options) {
  const page = await visit(t, `${site}?view=scripts`, options);
  if (game.endsWith(".js")) await page.locator(".library input").setInputFiles(game);
  else await page.getByRole("button", { name: game }).click();
  await page.getByLabel("Your name").fill("Ash");
  await choose?.(page);
  await button(page, "Start the game").click();
  return page;
}

/** Saves the log of a game that is over, and gives its path once the command has verified it. */
async function logOn(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download the log" }).click()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  assert.equal((await nativeVerdict(path)).status, "verified");
  return path;
}

test("the front page leads to the games, which fit in both languages", async (t) => {
  const page = await visit(t, site, PHONE);
  await page.getByRole("link", { name: "Play a script game" }).click();
  await shows(page, ".library", "Connect Four");
  await assertFit(page);
  await button(page, "日本語").click();
  await page.getByRole("button", { name: "ライアーズダイス" }).click();
  await page.getByLabel("席の数").selectOption("4");
  await page.getByLabel("名前").fill("あおい");
  await assertFit(page);
  await page.locator(".terms .main").click();
  await heading(page, "あなたの番です");
  assert.deepEqual(await Promise.all([".die:not(.cupped)", ".die.cupped"].map((dice) => page.locator(dice).count())), [5, 15]);
  await assertFit(page);
});

test("Connect Four is played by clicks, outlasts a reload, and gives a log that verifies and opens as a replay", async (t) => {
  const page = await begin(t, "Connect Four");
  await page.getByRole("button", { name: "row 1, column 1" }).dblclick({ delay: 40 });
  await heading(page, "Turn 3: your move");
  await assertFit(page);
  await page.reload();
  for (let turn = 3; !(await page.locator(".keeping").count()); turn += 2) {
    await heading(page, `Turn ${turn}: your move`);
    await page.locator(".listed button").first().click();
    await heading(page, new RegExp(`Turn ${turn + 2}: your move|^You `));
  }
  await assertFit(page);
  const records = recordsOf(await logOn(page));
  assert.deepEqual([records[0].seats.map(({ name, kind }) => [name, kind]), records[1].inputs[0].move], [[["Ash", "human"], ["lookahead", "bot"]], 1]);
  await button(page, "Watch the game").click();
  assert.equal((await verdictOn(page)).digest, records.at(-1).hash);

  await page.getByRole("link", { name: "Play this game" }).click();
  await page.getByLabel("Your name").fill("Ash");
  await page.getByLabel("Erase the saved game").check();
  await button(page, "Start the game").click();
  await heading(page, "Turn 1: your move");
  await page.reload();
  await heading(page, "Turn 1: your move");
});

test("a chess move is two picks, and a promotion asks which piece", async (t) => {
  const page = await begin(t, "Chess", (page) => page.getByLabel("fen").fill("7k/P7/8/8/8/8/8/K7 w - - 0 1"), PHONE);
  await page.getByRole("button", { name: "a 7, white pawn" }).click();
  await button(page, "a 8").click();
  await assertFit(page);
  await page.getByRole("group", { name: "Which move?" }).getByRole("button", { name: "a8=N" }).click();
  await heading(page, "You tie for first");
  await shows(page, ".news", "a8=N");
});

test("poker has buttons and a bid, says why a bid is illegal, and hides the rival's cards", async (t) => {
  const page = await begin(t, "Texas hold'em", (page) => page.getByLabel("hands").fill("1"));
  await heading(page, "Turn 1: your move");
  assert.equal(await page.locator(".card.suited").count(), 2);
  await page.getByLabel("Raise to").fill("9999");
  await button(page, "Make this move").click();
  await shows(page, ".refusal", "must be at most 200");
  await assertFit(page);
  await button(page, "fold").click();
  await heading(page, "You finish No. 2 of 2");
});

test("a person's own script is played by a form, from any seat, with no word of the others' secret moves", async (t) => {
  const choose = async (page) => {
    await page.getByLabel("lots").fill("2");
    await page.getByRole("radio", { name: "seat 2" }).check();
    await page.getByLabel("The bot in seat 0").selectOption("bot:random");
  };
  const page = await begin(t, written("windows", `\ufeff${textOf(own("auction")).replaceAll("\n", "\r\n")}`), choose, PHONE);
  await page.getByLabel("bid").fill("101");
  await page.getByLabel("Add “say”").check();
  await page.getByLabel("at most 600 characters").fill("<b>Mine</b>");
  await button(page, "Make this move").click();
  await shows(page, ".refusal", "You have only 100 coins.");
  await assertFit(page);
  await page.getByLabel("bid").fill("60");
  await button(page, "Make this move").click();
  await heading(page, "Turn 2: your move");
  assert.equal(await page.locator(".news").count(), 0);
  await button(page, "Make this move").click();
  await page.locator(".keeping").waitFor();
  await assertFit(page);
  const [header, first, second] = recordsOf(await logOn(page));
  assert.deepEqual([header.seats.map(({ name }) => name), header.setup], [["random", "talker", "Ash"], { options: { lots: 2, reserve: true }, source: textOf(own("auction")) }]);
  assert.deepEqual([first, second].map(({ inputs }) => inputs[2].move), [{ bid: 60, say: "<b>Mine</b>" }, { bid: 0 }]);
});

test("a form takes lists and alternatives", async (t) => {
  const schema = { anyOf: [{ type: "array", minItems: 1, maxItems: 3, items: { anyOf: [{ type: "boolean" }, { type: "integer" }] } }, { const: "pass" }] };
  const source = counting("", `export const schema = () => (${JSON.stringify(schema)}), fallback = () => "pass";`).replace(", moves = () => [1]", "").replace("turn < 3", "turn < 1");
  const page = await begin(t, written("lists", source));
  await page.getByRole("checkbox", { name: "Yes or no" }).check();
  await button(page, "One more").click();
  await page.getByLabel("Kind").last().selectOption("A number");
  await page.getByRole("spinbutton").fill("-4");
  await assertFit(page);
  await button(page, "Make this move").click();
  assert.deepEqual(recordsOf(await logOn(page))[1].inputs[0].move, [true, -4]);
});

test("a script that fails says its function, its line and the moves", async (t) => {
  const page = await begin(t, written("failing", counting('console.log("at", state.turn); state.nothing.here;')), undefined, PHONE);
  await button(page, "1").click();
  await shows(page, ".fault", "The script failed in apply(), at line 6: it threw TypeError");
  await shows(page, ".desk .verbatim", /turn 1 +seat 0: 1\s+turn 2 +seat 1: 1[^]*at 1/);
  await assertFit(page);
  await page.getByText("Give up").click();
  await button(page, "Erase this game").click();
  await page.locator(".library input").setInputFiles(written("broken", "export const info = {\n  name: ;"));
  await shows(page, ".refusal", "as it loaded, at line 2: it threw SyntaxError");
});

test("another tab follows the game, and a damaged one is replaced only by consent", async (t) => {
  const page = await begin(t, written("tabs", counting()));
  await heading(page, "Turn 1: your move");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, "1").click();
  await heading(page, "Turn 3: your move");
  await other.evaluate((key) => localStorage.setItem(key, localStorage.getItem(key).replace("Count.", "Cheat.")), KEY);
  await shows(page, ".refusal", "it is damaged");
  await page.getByRole("button", { name: "Chess" }).click();
  await page.getByLabel("Your name").fill("Ash");
  await button(page, "Start the game").click();
  assert.match(await page.evaluate((key) => localStorage.getItem(key), KEY), /Cheat\./);
});

test("a sample's replay offers its game with its options, and without the engine the page says so", async (t) => {
  const page = await visit(t, `${site}?log=examples/logs/holdem.jsonl.gz`);
  await drawn(page);
  await assertFit(page);
  await page.route("**/quickjs.wasm", (route) => route.abort());
  await page.getByRole("link", { name: "Play this game" }).click();
  await shows(page, ".stoppage", "The script is not running");
  await assertFit(page);
  await page.unroute("**/quickjs.wasm");
  await button(page, "Try again").click();
  assert.equal(await page.getByLabel("stack").inputValue(), "200");
});
