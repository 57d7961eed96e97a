// The ratings in a page that `gyoji publish --single-file` writes.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { copyOf, league } from "./planned.js";
import { assertFit, gyoji, nativeVerdict, scratch, shows, verdictOn, visit } from "./support.js";

const LONG = "anthropic/claude-sonnet-4-5-20250929";
const roster = join(scratch, "cup.toml");
writeFileSync(roster, `seats = [{ player = "bot:diplomat", name = "${LONG}" }]\n[site]\ntitle = "R&D <Cup>"\ndescription = "Six scripts."\nurl = "https://example.org/cup"`);
const cup = copyOf(await league("cup", 4, "--roster", roster, "--seed", "one file"), "thinned", (copy) => rmSync(join(copy, "game-0003.jsonl")));
const { plan } = await nativeVerdict(join(cup, "game-0001.jsonl"));

async function fileOf(source, name) {
  await gyoji("publish", source, "--single-file", "--out", join(scratch, name));
  return pathToFileURL(join(scratch, name)).href;
}
const file = await fileOf(cup, "cup.html");

test("a single file rates its games offline as the command does, says what is missing, and can be cited", async (t) => {
  const { players } = JSON.parse(await gyoji("ratings", "--json", cup));
  for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
    const page = await visit(t, `${file}?plan=${plan.digest}`, { prepare, offline: true, colorScheme, viewport: { width, height: 800 } });
    await shows(page, "#ratings .coverage", "3 of 4 planned games; missing: 3");
    await shows(page, "#ratings .scope", `pinned plan count: ${plan.digest}`);
    await shows(page, "h1", "R&D <Cup>");
    assert.equal(players.length, 6);
    for (const { name, rating } of players) await shows(page, `#ratings .ratings tr:has-text("${name}")`, String(Math.round(rating)));
    await page.getByText("Cite this").click();
    await shows(page, ".citation", `R&D <Cup>. Refereed with Gyoji. Plan ${plan.digest}. https://example.org/cup/?plan=${plan.digest}`);
    assert.equal((await verdictOn(page)).claims.plan.status, "holds");
    await assertFit(page);
    await page.getByRole("button", { name: "日本語" }).click();
    await shows(page, "#ratings .coverage", "計画された4局のうち3局");
    await assertFit(page);
    assert.equal(asked.length, 1);
  }
});

test("pinned to another plan it rates nobody", async (t) => {
  const page = await visit(t, `${file}?plan=${"0".repeat(64)}`, { offline: true });
  await shows(page, "#ratings h2", /nobody is rated/i);
  await shows(page, "#ratings .coverage", "0 of 4 planned games");
  assert.equal((await verdictOn(page)).status, "invalid");
  await assertFit(page);
});

test("a file of one game carries no code for ratings", async () => {
  const holdsRatings = (address) => readFileSync(new URL(address), "utf8").includes("figures_bg.wasm");
  assert.deepEqual([file, await fileOf(join(cup, "game-0001.jsonl"), "one.html")].map(holdsRatings), [true, false]);
});
