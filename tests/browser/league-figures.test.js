// The ratings and the seat timeline, embedded on another site and saved as pictures.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf, copyOf, league } from "./planned.js";
import { assertFit, gyoji, nativeVerdict, scratch, shows, visit } from "./support.js";

const roster = join(scratch, "season.toml");
const candidates = ["anthropic/claude-sonnet-4-5-20250929", "elm", "fir"].map((name) => `{ player = "bot:sniper", name = "${name}" }`);
writeFileSync(roster, `seats = ["bot:closer", "bot:diplomat", "bot:economist", "bot:expander", "bot:fortress", "bot:random"]\ncandidates = [${candidates}]\npace = "fast"\ngames = 3`);
await gyoji("season", roster);
const season = join(scratch, "season");
const { digest: plan } = (await nativeVerdict(join(season, "game-0001.jsonl"))).plan;
const { players } = JSON.parse(await gyoji("ratings", "--json", season));

async function published(folder) {
  await gyoji("publish", folder, "--out", `${folder}-site`);
  return `${addressOf(home, `${folder}-site`)}/`;
}
const site = await published(season);
const embed = (t, attributes, options) => visit(t, pageWith(`${LOADER}<gyoji-figure ${attributes}></gyoji-figure>`, POLICY), options);

test("the site's embed code draws the command's ratings elsewhere, pinned to the plan, and remembers them", async (t) => {
  const front = await visit(t, site);
  await front.locator(".ratings").getByRole("button", { name: "Copy embed code" }).click();
  const tag = await front.getByLabel("The tag").inputValue();
  assert.ok(tag.includes(`kind="ratings" src="${site}games.json" plan="${plan}"`), tag);

  const page = await visit(t, pageWith(tag, POLICY), { viewport: { width: 360, height: 800 } });
  await shows(page, ".check", "Your browser checked 3 logs: 3 verified.");
  await shows(page, ".scope", `3 of 3 planned games. Only games of the pinned plan count: ${plan}`);
  assert.deepEqual(await page.locator("td.rating").allTextContents(), players.map(({ rating }) => String(rating)));
  assert.ok((await page.locator(".rated a").first().getAttribute("href")).startsWith(`${site}players/`));
  await assertFit(page);
  await page.reload();
  await shows(page, ".check", "It remembers 3 of them");
});

test("a timeline names a gap, in either language and theme", async (t) => {
  const gapped = await published(copyOf(season, "gapped", (folder) => rmSync(join(folder, "game-0002.jsonl"))));
  for (const [more, gap, missing] of [['theme="dark"', "Gap.", "missing: 2"], ['lang="ja"', "欠落", "欠番：2"]]) {
    const page = await embed(t, `kind="timeline" src="${gapped}games.json" ${more}`);
    await shows(page, ".faults", gap);
    await shows(page, ".scope", missing);
    assert.equal(await page.locator(".roster .fate").count(), 12);
    await assertFit(page);
  }
});

test("a figure says so when nothing counts", async (t) => {
  const apart = await published(await league("apart", 2));
  for (const [attributes, words] of [
    [`kind="ratings" src="${site}games.json" plan="${"0".repeat(64)}"`, /is invalid.*No game counts.*3 logs: 3 invalid/],
    [`kind="timeline" src="${apart}games.json"`, /These games are no season.*2 logs: 2 verified/],
    [`kind="ratings" src="${home}games.json"`, "The list has no games to check"],
  ]) {
    const page = await embed(t, attributes);
    await shows(page, ".embedded", words);
    await assertFit(page);
  }
});

test("the ratings of each game can be embedded, even from one log", async (t) => {
  for (const [log, words] of [["skirmish.jsonl.gz", /hard leads.*TrueSkill/], ["werewolf-table.jsonl.gz", "Games won, by role"]]) {
    const page = await embed(t, `kind="ratings" src="${home}examples/logs/${log}"`);
    await shows(page, ".ratings", words);
    assert.equal(await page.locator(".ratings a[href]").count(), 0);
    await assertFit(page);
  }
});

test("both figures are saved as SVG, with their players and their plan, and as PNG", async (t) => {
  const page = await visit(t, site);
  for (const figure of [".ratings", ".season"]) {
    const saved = async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.locator(figure).getByRole("button", { name }).click()]);
      return readFileSync(await download.path(), "latin1");
    };
    const svg = await saved("Save as SVG");
    for (const words of ["diplomat", "economist", plan.slice(0, 16)]) assert.ok(svg.includes(words), `${figure} ${words}`);
    assert.equal((await saved("Save as PNG")).slice(1, 4), "PNG");
  }
});
