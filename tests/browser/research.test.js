// Ratings, tables and folders: the page against the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, assertFit, fixture, gyoji, logOf, rechained, recordsOf, scratch, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const site = await staticHost();
const folder = join(scratch, "trial");
await gyoji("league", "landwars", "--games", "6", "--out", folder, "--seed", "research");
mkdirSync(join(folder, "more/.hidden"), { recursive: true });
for (const name of ["season-1", "season-2", "season-3", "winner-changed", "in-progress"]) copyFileSync(join(ROOT, fixture(name)), join(folder, `more/${name}.jsonl`));
copyFileSync(join(folder, "game-0001.jsonl"), join(folder, "more/copy.jsonl"));
copyFileSync(join(ROOT, fixture("coverage-44")), join(folder, "more/.hidden/secret.jsonl"));
writeFileSync(join(folder, "more/榎.jsonl.gz"), gzipSync(textOf(fixture("plain"))));
const TALLY = "13 logs: 11 verified, 1 in progress, 1 invalid";

/** Drags a path in from outside the browser, as a reader does. */
async function drop(page, path) {
  await page.locator("#log-folder").waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files: [path], dragOperationsMask: 1 } });
  }
}

async function openFolder(t, options, address = site) {
  const page = await visit(t, address, options);
  await page.setInputFiles("#log-folder", folder);
  await page.locator(".ratings").waitFor({ timeout: 120_000 });
  return page;
}

const filesIn = (path) => Object.fromEntries(readdirSync(path).map((name) => [name, readFileSync(join(path, name), "utf8")]));

async function assertSameTables(page, path, name) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), page.getByRole("button", { name: "Download the tables" }).click()]);
  const [ours, theirs] = ["page", "command"].map((maker) => join(scratch, `${name}-${maker}`));
  execFileSync("python3", ["-m", "zipfile", "--extract", await download.path(), ours]);
  await gyoji("export", path, "--out", theirs);
  assert.equal(readdirSync(ours).length, 12);
  assert.deepEqual(filesIn(ours), filesIn(theirs));
}

test("a dropped folder is verified whole, and Back returns to it from one of its games", async (t) => {
  const page = await visit(t, site);
  await drop(page, folder);
  await page.getByText(TALLY).waitFor({ timeout: 120_000 });
  await page.getByRole("link", { name: "game-0002.jsonl" }).click();
  assert.equal((await verdictOn(page)).digest, JSON.parse(await gyoji("verify", "--json", join(folder, "game-0002.jsonl"))).digest);
  await shows(page, ".toolbar h1", "game-0002.jsonl");
  await page.goBack();
  await shows(page, ".deck", TALLY);
});

test("a folder with no log says so", async (t) => {
  const page = await visit(t, site);
  await drop(page, join(ROOT, "examples/programs"));
  await shows(page, "h1", "There is no log in this folder");
});

test("a folder's ratings and tables are the command's", async (t) => {
  const page = await openFolder(t);
  const { players, left_out } = JSON.parse(await gyoji("ratings", "--json", folder));
  const rows = await page.locator(".ratings tbody tr").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("bdi, td:not(.plot)")].map((cell) => cell.textContent)));
  assert.deepEqual(rows, players.map((it) => [it.label, it.rating, it.rating_95.join("–"), it.games, it.wins, it.fallbacks].map(String)));
  await shows(page, ".ratings", /only within a pool.*Bots are programs/);
  assert.deepEqual(await page.locator(".ratings .omitted strong").allTextContents(), left_out.map(({ file }) => file));
  await assertSameTables(page, folder, "folder");
  await shows(page, ".tables", /hold 10 games.*3 logs left out/);
});

test("a game chained again counts once, a conflict is named, and namesakes are told apart", async (t) => {
  const mixed = join(scratch, "mixed");
  mkdirSync(mixed);
  const write = (name, source, edit) => {
    const records = recordsOf(fixture(source));
    edit(records[0]);
    writeFileSync(join(mixed, name), logOf(rechained(records)));
  };
  const playedBy = (player) => (header) => (header.seats[1].meta = { player });
  write("a.jsonl", "plain", playedBy("model:llamacpp/local"));
  write("again.jsonl", "plain", (header) => playedBy("model:llamacpp/local")(Object.assign(header, { meta: { again: 1 } })));
  write("b.jsonl", "coverage-44", playedBy("model:ollama/local"));
  write("c.jsonl", "seat-wiped-out", () => {});
  write("renamed.jsonl", "seat-wiped-out", (header) => (header.seats[0].name = "oak"));
  const page = await visit(t, site);
  await page.setInputFiles("#log-folder", mixed);
  await page.locator(".ratings").waitFor({ timeout: 120_000 });
  await shows(page, ".ratings", /2 qualified games.*share a name.*c.jsonl Conflicts with renamed.jsonl/);
  await shows(page, ".ratings .omitted", "A copy of a");
  await shows(page, "h1", "4 games of Land Wars");
  const { players } = JSON.parse(await gyoji("ratings", "--json", mixed));
  const labels = await page.locator(".ratings tbody bdi").allTextContents();
  assert.deepEqual(labels, players.map(({ label }) => label));
  assert.deepEqual(labels.filter((label) => label.startsWith("birch")).sort(), ["birch (llamacpp/local)", "birch (ollama/local)"]);
  await assertSameTables(page, mixed, "mixed");
});

test("games with the full view are rated apart, as the command rates them", async (t) => {
  const views = join(scratch, "views");
  for (const view of ["narrow", "full"]) await gyoji("league", "landwars", "--games", "2", "--view", view, "--out", join(views, view));
  const page = await visit(t, site);
  await page.setInputFiles("#log-folder", views);
  await page.locator(".ratings").waitFor({ timeout: 120_000 });
  assert.deepEqual(await page.locator(".ratings caption").allTextContents(), ["Pool 1", "Pool 2, with the full view"]);
  const { players } = JSON.parse(await gyoji("ratings", "--json", views));
  assert.deepEqual(await page.locator(".ratings td.rating").allTextContents(), players.map(({ rating }) => String(rating)));
  await assertSameTables(page, views, "views");
});

test("one log's tables are the command's, and a log that is not verified offers none", async (t) => {
  await assertSameTables(await visit(t, `${site}?log=${fixture("plain")}`), fixture("plain"), "one");
  for (const query of [fixture("winner-changed"), fixture("in-progress"), `${fixture("plain")}&digest=${"0".repeat(64)}`]) {
    const page = await visit(t, `${site}?log=${query}`);
    await verdictOn(page);
    assert.equal(await page.locator(".tables").count(), 0, query);
  }
});

for (const [colorScheme, width, lang] of [["light", 360, "ja"], ["dark", 360, "en"], ["dark", 1280, "ja"], ["light", 1280, "en"]]) {
  test(`a folder's page fits ${width} px in ${colorScheme} and ${lang}, with no serious accessibility fault`, async (t) => {
    await assertFit(await openFolder(t, { colorScheme, viewport: { width, height: 800 } }, `${site}?lang=${lang}`));
  });
}
