// Games that name a plan: in the element, in `verify()`, and on a league's page.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { verify } from "../../pkg/gyoji.js";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf, copyOf, editJson, league } from "./planned.js";
import { RELEASE, ROOT, assertFit, fixture, gyoji, gyojiServing, logOf, nativeVerdict, recordsOf, scratch, shows, textOf, verdictOn, visit } from "./support.js";

const game = (number) => `game-000${number}.jsonl`;
const WRONG = "0".repeat(64);

const begun = await league("begun", 3);
copyOf(begun, "whole");
const whole = await league("whole", 5);
const other = await league("other", 1);
const { digest: plan } = (await nativeVerdict(join(whole, game(1)))).plan;
const planless = copyOf(whole, "planless", (folder) => rmSync(join(folder, "plan.json")));
const falsified = copyOf(whole, "falsified", (folder) => editJson(join(folder, "plan.json"), ({ documents }) => documents[0].document.league.games.pop()));
const thinned = copyOf(whole, "thinned", (folder) => [2, 4].forEach((number) => rmSync(join(folder, game(number)))));

const attributes = (pins) => Object.entries(pins).map(([name, value]) => `${name}="${value}"`).join(" ");
const options = (pins) => Object.entries(pins).flatMap(([name, value]) => [`--${name}`, value]);

/** Embeds a log on another origin, and lists the files that the page asks that one for. */
async function embed(t, src, more = "", prepare) {
  const asked = [];
  const watch = (page) => (page.context().on("request", (request) => asked.push(request.url())), prepare?.(page));
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${src}" ${more}></gyoji-replay>`, POLICY), { prepare: watch });
  const verdict = await verdictOn(page);
  return { page, verdict, files: asked.filter((url) => url.startsWith(new URL(home).origin)).map((url) => url.split("/").at(-1)).sort() };
}

const CASES = {
  "is the planned game": [whole, {}, "holds", /wins with|No winner/],
  "is of the pinned plan": [whole, { plan }, "holds", /wins with|No winner/],
  "lacks its plan": [planless, {}, "not_checked", /wins with|No winner/],
  "lacks the pinned plan": [planless, { plan }, "fails", "The pinned plan is not at hand"],
  "is of another plan than the pinned one": [whole, { plan: WRONG }, "fails", "This is not a game of the plan that was pinned"],
  "meets a mistyped pin": [whole, { plan: "abc" }, "fails", "A pin is mistyped"],
  "lies beside a false plan": [falsified, {}, "fails", "The plan beside this log is false"],
};

for (const [name, [folder, pins, standing, headline]] of Object.entries(CASES)) {
  test(`a log that ${name} gets the command's verdict, in an embed and in Node`, async (t) => {
    const path = join(folder, game(4));
    const { page, verdict } = await embed(t, addressOf(home, path), attributes(pins));
    assert.equal(verdict.claims.plan.status, standing);
    assert.deepEqual(verdict, await nativeVerdict(path, ...options(pins)));
    const files = folder === planless ? {} : { plan: readFileSync(join(folder, "plan.json"), "utf8") };
    assert.deepEqual(await verify(readFileSync(path), pins, files), verdict);
    await shows(page, "h2", headline);
    assert.deepEqual(await page.locator(".lead").allTextContents(), verdict.lead ? [verdict.lead] : []);
  });
}

test("a replay leads with plain words, names its plan and the amendment, and keeps the claims folded", async (t) => {
  const { page } = await embed(t, addressOf(home, whole, game(4)), "expanded");
  await shows(page, ".lead", "this is game 4 of a signed plan. You still have only the publisher's word");
  await shows(page, ".remarks", new RegExp(`${plan.slice(0, 16)}.*1 amendment, the last made after 3 games`));
  assert.equal(await page.locator(".claims").isVisible(), false);
  await page.getByText(/What was checked: \d passed, \d not checked/).click();
  await shows(page, ".claims", "This is the game that was planned");
  await shows(page, ".fingerprint", plan);
  assert.doesNotMatch(await page.locator(".claims").textContent(), /does not apply/);
  await page.locator(".replay").press("ArrowLeft");
  await shows(page, ".caption h3", "Turn 11");
  assert.equal(await page.locator(".claims").isVisible(), true);
  await assertFit(page);
});

test("a log with no plan asks for nothing more, and a planned one only for its plan", async (t) => {
  const engine = ["gyoji.js", "landwars.js", "landwars_bg.wasm", "landwars_views.wasm"];
  assert.deepEqual((await embed(t, `${home}examples/logs/bots.jsonl`)).files, ["bots.jsonl", ...engine]);
  assert.deepEqual((await embed(t, addressOf(home, whole, game(1)))).files, [game(1), ...engine, "plan.json"]);
});

test("a plan that its host fails to give does not hold", async (t) => {
  for (const answer of [(route) => route.abort(), (route) => route.fulfill({ body: "<html>Sign in</html>", headers: { "access-control-allow-origin": "*" } })]) {
    const { page, verdict } = await embed(t, addressOf(home, whole, game(1)), "", (page) => page.route("**/plan.json", answer));
    assert.deepEqual([verdict.status, verdict.claims.plan.status], ["verified", "not_checked"]);
    await shows(page, ".remarks", "It says that it is game 1, but");
  }
});

test("a plan may lie elsewhere, and the embed code keeps its address and its pin, as a tag and as a frame", async (t) => {
  const { page } = await embed(t, addressOf(home, planless, game(2)), `plan="${plan}" plan-src="${addressOf(home, whole, "plan.json")}"`);
  await page.getByRole("button", { name: "Copy embed code" }).click();
  const [tag, frame] = [await page.getByLabel("The tag").inputValue(), await page.getByLabel("forbids scripts").inputValue()];
  for (const copy of [await visit(t, pageWith(tag, POLICY)), (await visit(t, pageWith(frame))).frameLocator("iframe")]) {
    assert.equal((await verdictOn(copy)).claims.plan.data.arguments.sentences[0].code, "finding.plan_pinned");
  }
});

test("a game that was held back, and then runs, gets its plan again whenever its log changes", async (t) => {
  const records = recordsOf(join(whole, game(4)));
  const host = { log: '{"type":"held_back"}\n', plan: { path: join(begun, "plan.json") }, polls: 0 };
  const prepare = async (page) => {
    await page.clock.install();
    await page.route("**/live/game.jsonl", (route) => ++host.polls && route.fulfill({ body: host.log }));
    await page.route("**/live/plan.json", (route) => route.fulfill(host.plan));
  };
  const page = await visit(t, `${home}?log=live/game.jsonl`, { prepare });
  await shows(page, "gyoji-replay h2", "This game is not shown yet");
  for (const [turns, answer, words] of [
    [2, host.plan, "an amendment that the plan at hand lacks"],
    [3, { path: join(whole, "plan.json") }, "It is game 4 of the plan"],
    [13, { status: 503 }, "It is game 4 of the plan"],
  ]) {
    Object.assign(host, { log: logOf(records.slice(0, turns + 1)), plan: answer });
    for (const before = host.polls; host.polls === before; ) await page.clock.fastForward(5000);
    await page.waitForFunction((turns) => document.querySelector("gyoji-replay").verdict.turns === turns, Math.min(turns, 12));
    await shows(page, ".remarks", words);
  }
  assert.deepEqual(await verdictOn(page), await nativeVerdict(join(whole, game(4))));
});

test("werewolf and Skirmish are held to their plans too", async (t) => {
  for (const [name, ...more] of [["werewolf", "examples/scenarios/six.en.yaml"], ["skirmish", "skirmish", "--time-limit", "10s", "--seat", "bot:easy", "bot:idle"]]) {
    await gyoji("league", ...more, "--games", name === "werewolf" ? "6" : "2", "--out", join(scratch, name));
    const [{ file }] = (await gyoji("verify", "--json", join(scratch, name))).trim().split("\n").map((line) => JSON.parse(line));
    const { verdict } = await embed(t, addressOf(home, file));
    assert.equal(verdict.claims.plan.status, "holds");
    assert.deepEqual(verdict, await nativeVerdict(file));
    await shows((await embed(t, addressOf(home, file), `plan="${WRONG}"`)).page, "h2", "not a game of the plan that was pinned");
  }
});

test("a single file carries each folder's own plan", async (t) => {
  const [folder, file] = [join(scratch, "two"), join(scratch, "two.html")];
  copyOf(other, "two/a");
  copyOf(thinned, "two/b");
  await gyoji("publish", folder, "--single-file", "--out", file);
  assert.ok(!readFileSync(file, "utf8").includes('id="seal_bg.wasm"'));
  const page = await visit(t, `${pathToFileURL(file).href}?plan=${plan}`, { offline: true });
  await shows(page, "h2", "not a game of the plan that was pinned");
  await page.getByRole("combobox").selectOption({ label: `b/${game(5)}` });
  await shows(page, ".remarks", "It is game 5 of the pinned plan");
});

test("a league's page says which games are missing and how it was amended, in the command's words", async (t) => {
  const address = await gyojiServing(t, "serve", thinned);
  const page = await visit(t, address, { viewport: { width: 360, height: 800 } });
  await shows(page, ".coverage", "3 of 5 planned games; missing: 2, 4");
  const said = await gyoji("verify", thinned);
  const sentences = await page.locator(".coverage, .plan li").allTextContents();
  assert.match(sentences[1], /^Amendment 1, made after 3 games, adds 4, 5/);
  for (const sentence of sentences) assert.ok(said.includes(sentence), sentence);
  await shows(page, ".digest", plan);
  assert.equal(await page.locator(".pooling").count(), 0);
  await assertFit(page);
  await shows(await visit(t, `${address}?lang=ja`), ".coverage", /計画された5局のうち3局。欠番：2, 4/);
});

test("a league's page follows an amendment, and counts a game that is held back or has not begun", async (t) => {
  const folder = copyOf(begun, "growing", (copy) => [1, 2, 3].forEach((number) => rmSync(join(copy, game(number)))));
  writeFileSync(join(folder, game(1)), "");
  writeFileSync(join(folder, `${game(1)}.journal`), "");
  const page = await visit(t, await gyojiServing(t, "serve", folder), { prepare: (page) => page.clock.install() });
  await shows(page, ".coverage", "0 of 3 planned games; missing: 2, 3; held back: 1.");
  copyFileSync(join(whole, "plan.json"), join(folder, "plan.json"));
  await page.clock.fastForward(5000);
  await shows(page, ".coverage", "0 of 5 planned games");
});

test("a plan in the address pins every log, its own page, its evidence and its tables", async (t) => {
  const folder = join(scratch, "mixed");
  copyOf(begun, "mixed/ours");
  copyOf(other, "mixed/theirs");
  copyFileSync(join(ROOT, fixture("plain")), join(folder, "plain.jsonl"));
  const page = await visit(t, await gyojiServing(t, "serve", folder));
  await shows(page, ".pooling", "pool the games of 2 plans with 1 game of none");
  await page.getByLabel("Plan", { exact: true }).fill(plan);
  await page.getByRole("button", { name: "Check again" }).click();
  await shows(page, ".deck", "5 logs: 3 verified, 2 invalid");
  assert.ok(page.url().endsWith(`?plan=${plan}`));
  assert.equal(await page.locator(".pooling").count(), 0);
  await page.getByRole("heading", { name: "The evidence" }).click();
  await page.locator(".evidence .scope", { hasText: "a plan is pinned, but the log names none" }).waitFor({ timeout: 60_000 });
  await page.getByRole("button", { name: "Download the tables" }).click();
  await shows(page, ".tables", /hold 3 games.*2 logs left out/);
  await page.locator(".fixtures").getByRole("link", { name: "Game 2" }).click();
  await shows(page, ".verdict .remarks", "It is game 2 of the pinned plan");
  await page.getByRole("heading", { name: "How much was luck" }).click();
  await page.locator(".luck h3").first().waitFor({ timeout: 60_000 });
});

test("the luck panel refuses a log whose plan is false", async (t) => {
  const brief = { logs: [{ name: "a log", src: addressOf(home, falsified, game(1)), plan: addressOf(home, falsified, "plan.json") }] };
  writeFileSync(join(scratch, "luck.html"), `<!doctype html><script type="module" src="${home}${RELEASE}/panel.js"></script><gyoji-panel name="luck" brief='${JSON.stringify(brief)}'></gyoji-panel>`);
  await shows(await visit(t, addressOf(home, scratch, "luck.html")), ".refused", "the plan beside it is false");
});

test("a reader's own folder is held to its plan, and a game that was played twice is a fork", async (t) => {
  // One text gives one plan, but this player never says the same thing twice.
  const program = join(scratch, "fickle.mjs");
  writeFileSync(program, textOf("examples/programs/weakest.js").replace("is the weakest", "${Math.random()}"));
  const play = (name) => league(name, 1, "--seed", "again", "--seat", `exec:node ${program}`);
  const [folder, again] = [await play("forked"), await play("again")];
  copyFileSync(join(again, game(1)), join(folder, "again.jsonl"));
  const page = await visit(t, home);
  await page.setInputFiles("#log-folder", folder);
  await shows(page, ".deck", "2 logs: 2 invalid");
  await shows(page, ".plan", /0 of 1 planned games?; invalid: 1.*A log of game 1 is invalid. Game 1 was played more than once/);
  assert.deepEqual(await page.locator(".which > :last-child").allTextContents(), ["fork", "fork"]);

  await page.goBack();
  await page.setInputFiles("#log-file", [join(whole, game(2)), join(whole, "plan.json")]);
  assert.deepEqual(await verdictOn(page), await nativeVerdict(join(whole, game(2))));
});
