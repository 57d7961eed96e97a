// The evidence and the chances as figures: on another origin, under the manual's policy, and as pictures.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf, league } from "./planned.js";
import { RELEASE, assertFit, fixture, gyoji, nativeVerdict, shows, visit } from "./support.js";

const SIX_MODELS = "examples/logs/six-models.jsonl.gz";
const WRONG = "0".repeat(64);
const folder = await league("figures", 2);
const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
const [log, list] = [addressOf(home, folder, names[0]), addressOf(home, folder, "list.json")];
const { digest, plan: { digest: plan } } = await nativeVerdict(join(folder, names[0]));
writeFileSync(join(folder, "list.json"), JSON.stringify([{ verify: true, games: names.map((name) => ({ log: name, title: name })) }]));

const patiently = (prepare) => (page) => (page.setDefaultTimeout(120_000), prepare?.(page));
const embed = (t, attributes, { prepare, ...options } = {}) =>
  visit(t, pageWith(`${LOADER}<gyoji-figure ${attributes}></gyoji-figure>`, POLICY), { prepare: patiently(prepare), ...options });
const numbersIn = (words) => words.replaceAll("−", "-").match(/-?\d+/g).map(Number);

/** A panel as the site mounts it. */
function panel(t, name, brief) {
  const script = `<script type="module" src="${home}${RELEASE}/panel.js"></script>`;
  const body = `${script}<gyoji-panel name="${name}" brief='${JSON.stringify(brief)}'></gyoji-panel>`;
  return visit(t, pageWith(body, POLICY), { prepare: patiently() });
}

async function saved(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: `Save as ${format}` }).click()]);
  return readFileSync(await download.path());
}

async function embedCode(page) {
  await page.getByRole("button", { name: "Copy embed code" }).click();
  return page.getByLabel("The tag").inputValue();
}

async function assertRows(page, { players }) {
  await page.locator(".overview").waitFor();
  const rows = await page.locator(".overview > ul > li").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("b, .followed .base")].map((it) => it.textContent).join(" ")));
  const figures = (it) => [...[it.declared, it.tone, it.did].flatMap((score) => score?.mean ?? []), it.friendly_then_attack, it.friendly_messages];
  assert.deepEqual(rows.map(numbersIn), players.map(figures));
}

test("the evidence of one log has the command's figures, and fits in both languages", async (t) => {
  const evidence = JSON.parse(await gyoji("evidence", "--json", SIX_MODELS));
  for (const [lang, width, colorScheme] of [["en", 1280, "light"], ["ja", 360, "dark"]]) {
    const page = await embed(t, `kind="evidence" src="${home}${SIX_MODELS}" lang="${lang}"`, { colorScheme, viewport: { width, height: 900 } });
    await assertRows(page, evidence);
    const provoked = (await page.locator(".provoked").allTextContents()).flatMap(numbersIn).reduce((sum, count) => sum + count);
    assert.equal(provoked, evidence.games[0].friendly_then_attack.filter((it) => it.attacked_before).length);
    assert.equal(await page.locator("button, .matrix").count(), 0);
    await assertFit(page);
  }
});

test("the evidence of a list counts only games of the pinned plan", async (t) => {
  const page = await embed(t, `kind="evidence" src="${list}" plan="${plan}"`);
  await assertRows(page, JSON.parse(await gyoji("evidence", "--json", folder)));
  await shows(page, ".scope", new RegExp(`in 2 verified.*plan ${plan.slice(0, 12)}`));

  await page.locator("gyoji-figure").evaluate((figure, plan) => figure.setAttribute("plan", plan), WRONG);
  await page.locator(".scope", { hasText: "no evidence to show" }).waitFor();
  assert.deepEqual([await page.locator(".overview").count(), await page.locator(".remarks li", { hasText: "invalid" }).count()], [0, 2]);
  await assertFit(page);
});

test("the chances are drawn for one log under its pins, and for no list", async (t) => {
  const page = await embed(t, `kind="chances" src="${log}" plan="${plan}" digest="${digest}"`, { viewport: { width: 360, height: 900 } });
  await page.locator(".course .drawing").waitFor();
  await shows(page, ".scope", new RegExp(`verified log ${digest.slice(0, 12)}.*plan ${plan.slice(0, 12)}`));
  assert.equal(await page.locator(".what-if, .link, .tools").count(), 0);
  await assertFit(page);

  for (const [attributes, words] of [
    [`src="${log}" plan="${WRONG}"`, "This log is invalid"],
    [`src="${log}" digest="${WRONG}"`, "This log is invalid"],
    [`src="${list}"`, "one game at a time"],
  ]) {
    const refused = await embed(t, `kind="chances" ${attributes}`);
    await shows(refused, ".luck", words);
    assert.equal(await refused.locator(".drawing, button").count(), 0);
  }
});

test("a log that did not arrive is said, and can be asked for again", async (t) => {
  for (const [kind, words, chart] of [["evidence", "1 log could not be fetched", ".overview"], ["chances", "503", ".chances h3"]]) {
    let isDown = true;
    const prepare = (page) => page.context().route("**/plain.jsonl", (route) => (isDown ? route.fulfill({ status: 503, headers: { "access-control-allow-origin": "*" } }) : route.fallback()));
    const page = await embed(t, `kind="${kind}" src="${home}${fixture("plain")}"`, { prepare });
    await shows(page, ".replay", words);
    await assertFit(page);
    isDown = false;
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator(chart).waitFor();
    assert.equal(await page.getByRole("button", { name: "Try again" }).count(), 0);
  }
});

test("a panel's chart gives a pinned tag that works, and pictures with its words and pins", async (t) => {
  const source = (src) => ({ name: src.split("/").at(-1), src, plan: addressOf(home, folder, "plan.json") });
  const shelf = await panel(t, "evidence", { logs: names.map((name) => source(addressOf(home, folder, name))), list });
  const pooled = await embedCode(shelf);
  assert.ok(pooled.includes(`<gyoji-figure kind="evidence" src="${list}" plan="${plan}">`), pooled);
  await (await visit(t, pageWith(pooled, POLICY))).locator(".scope", { hasText: "in 2 verified" }).waitFor({ timeout: 120_000 });

  for (const [name, kind, title] of [["evidence", "evidence", "What each player declared"], ["luck", "chances", "Chance to win"]]) {
    const page = await panel(t, name, { logs: [source(log)] });
    const tag = await embedCode(page);
    assert.ok(tag.includes(`<gyoji-figure kind="${kind}" src="${log}" plan="${plan}" digest="${digest}">`), tag);
    const svg = String(await saved(page, "SVG"));
    for (const words of [title, "sniper", plan, digest]) assert.ok(svg.includes(words), words);
    assert.ok(!svg.includes("Save as") && !svg.includes("gyoji-figure"));
    assert.equal(String((await saved(page, "PNG")).subarray(1, 4)), "PNG");
  }
});
