// Skirmish in the element and the site.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { home } from "./elsewhere.js";
import { assertFit, gyoji, gyojiServing, nativeVerdict, publish, rechained, recordsOf, scratch, shows, verdictOn, visit } from "./support.js";

const path = join(scratch, "match.jsonl");
await gyoji("play", "skirmish", "--seed", "browser", "--out", path, "--seat", "bot:hard", "bot:normal");
const open = async (t, log, options, moment = "") => {
  const page = await visit(t, `${home}?log=${log}${moment}`, options);
  await verdictOn(page);
  return page;
};
const frames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** How many pixels of the figures' canvas have each slot's colour, and a sum of where they are. */
async function painted(page) {
  await frames(page);
  return page.locator(".map canvas").last().evaluate((canvas) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const [one, two] = [0xffc4561d, 0xff3898ff].map((colour) => pixels.filter((pixel) => pixel === colour).length);
    return { one, two, sum: pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0) };
  });
}

test("matches have the same verdicts and hashes natively and in Chromium's wasm", async (t) => {
  const page = await visit(t, home);
  const bots = ["easy", "normal", "hard", "rush", "economy", "defence"];
  for (let seed = 0; seed < 12; seed++) {
    const options = ["--map", seed % 2 ? "ford" : "quarry", "--tick", seed % 3 ? "200ms" : "700ms", "--seat", `bot:${bots[seed % 6]}`, `bot:${bots[seed >> 1]}`];
    const { file, ...native } = JSON.parse(await gyoji("play", "skirmish", "--json", "--force", "--seed", `${seed}`, "--out", join(scratch, "one.jsonl.gz"), ...options));
    const inWasm = await page.evaluate(async () => (await import("./pkg/gyoji.js")).verify(await (await fetch("/scratch/one.jsonl.gz")).blob()));
    assert.equal(inWasm.status, "verified", file);
    assert.deepEqual(inWasm, native);
  }
});

test("a fog hides the other slot, and seeking gives the same picture from either direction", async (t) => {
  const page = await open(t, "/scratch/match.jsonl", {}, "#turn=300");
  await shows(page, ".clock", "1:00 of");
  const whole = await painted(page);
  assert.ok(whole.one > 100 && whole.two > 100);
  await press(page, "Fog of slot 2");
  assert.deepEqual(await painted(page).then(({ one, two }) => [one, two > 100]), [0, true]);
  assert.match(page.url(), /turn=300.*seat=1/);
  await press(page, "No fog");
  for (const key of ["End", "Home", ...Array(7).fill("ArrowRight"), "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await painted(page), whole);
});

test("it plays with figures between their ticks, and pans and zooms", async (t) => {
  const page = await open(t, "/scratch/match.jsonl", { prepare: (page) => page.clock.install() }, "#turn=300");
  for (let presses = 0; presses < 3; presses++) await page.locator(".speed").click();
  await shows(page, ".speed", "1×");
  await press(page, "Zoom in");
  const box = await page.locator(".map").boundingBox();
  const centred = await painted(page);
  await page.mouse.move(box.x + 400, box.y + 100);
  await page.mouse.down();
  await page.mouse.move(box.x + 700, box.y - 100);
  await page.mouse.up();
  assert.notEqual((await painted(page)).sum, centred.sum);
  await press(page, "The whole map");
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Play");
  const pictures = new Set();
  for (let frame = 0; frame < 3; frame++) {
    await page.clock.runFor(48);
    pictures.add(await page.locator(".map canvas").last().evaluate((canvas) => canvas.toDataURL()));
  }
  assert.equal(pictures.size, 3);
  await shows(page, ".clock", "tick 300");
  await page.clock.runFor(2000);
  await shows(page, ".clock", /1:0[12] of/);
});

test("rejected actions and missed ticks are listed, and a name stays text", async (t) => {
  const bot = `require("readline").createInterface(process.stdin).on("line", (line) => { const { t, tick } = JSON.parse(line);
    if (t === "obs") console.log(tick === 70 ? "oops" : JSON.stringify({ t: "act", tick, actions: tick % 50 === 20 ? [{ do: "stop", unit: 1 }] : [] })) })`;
  writeFileSync(join(scratch, "clumsy.cjs"), bot);
  writeFileSync(join(scratch, "roster.toml"), `[[seats]]\nname = "<img src=x onerror=alert(1)>"\nplayer = "exec:node clumsy.cjs"\n[[seats]]\nplayer = "bot:easy"\n`);
  await gyoji("play", "skirmish", "--lockstep", "--time-limit", "1m", "--roster", join(scratch, "roster.toml"), "--out", join(scratch, "clumsy.jsonl"));
  for (const [width, colorScheme] of [[1280, "light"], [360, "dark"]]) {
    const page = await open(t, "/scratch/clumsy.jsonl", { viewport: { width, height: 800 }, colorScheme });
    await shows(page, ".conduct", "<img src=x onerror=alert(1)>0 actions accepted, 5 rejected, 1 tick missed.");
    await shows(page, ".lapses", /stop: not_yours.*50:04garbled.*10:14/);
    assert.equal(await page.locator(".graph").count(), 3);
    await press(page, "Go to 0:14");
    await shows(page, ".clock", "tick 70");
    await assertFit(page);
  }
});

const tableOn = async (page) =>
  Object.fromEntries(await page.locator(".scores tbody tr").evaluateAll((rows) => rows.map(({ cells: [topic, ...cells] }) => [topic.textContent, cells.map((cell) => Number(cell.textContent))])));

test("the moments lead to the end, where the loser has no building and each score is the sum of its parts", async (t) => {
  const page = await open(t, "/scratch/match.jsonl");
  const { result } = await verdictOn(page);
  assert.deepEqual((await tableOn(page)).Buildings, [1, 1]);
  assert.equal(await page.locator(".moments button").count(), 6);
  await page.locator(".moments button").last().click();
  await shows(page, ".clock", `tick ${result.ticks}`);
  const table = await tableOn(page);
  assert.deepEqual([result.ending, table.Buildings[1 - result.winner], table.Score], ["destruction", 0, result.scores]);
  const parts = Object.entries(table).filter(([topic]) => topic.startsWith("from "));
  assert.deepEqual([0, 1].map((seat) => parts.reduce((sum, [, both]) => sum + both[seat], 0)), result.scores);
  await assertFit(page);
});

test("a bot that crashes is named in the deck, among the moments, and on the map from that tick", async (t) => {
  const bot = `require("readline").createInterface(process.stdin).on("line", (line) => { const { t, tick } = JSON.parse(line);
    if (tick === 100) process.exit(3); if (t === "obs") console.log(JSON.stringify({ t: "act", tick, actions: [] })) })`;
  writeFileSync(join(scratch, "frail.cjs"), bot);
  writeFileSync(join(scratch, "frail.toml"), `[[seats]]\nplayer = "bot:easy"\n[[seats]]\nname = "anthropic/claude-sonnet-4-5-20250929"\nplayer = "exec:node frail.cjs"\n`);
  await gyoji("play", "skirmish", "--lockstep", "--time-limit", "1m", "--roster", join(scratch, "frail.toml"), "--out", join(scratch, "frail.jsonl"));
  const page = await open(t, "/scratch/frail.jsonl", {}, "#turn=99");
  await shows(page, ".deck", "By the referee's word, anthropic/claude-sonnet-4-5-20250929 (slot 2) crashes, quits or is disconnected at 0:20, and gives no more orders.");
  assert.equal(await page.locator(".alarms").textContent(), "");
  await page.getByRole("button", { name: "crashes, quits" }).click();
  await shows(page, ".clock", "tick 100");
  await shows(page, ".alarms", "slot 2 has crashed, quit or been disconnected");
  await assertFit(page);

  const phone = await open(t, "/scratch/frail.jsonl", { locale: "ja", colorScheme: "dark", viewport: { width: 320, height: 800 } }, "#turn=100");
  await shows(phone, ".alarms", "クラッシュ");
  const linesOf = (buttons) => buttons.map((button) => { const range = new Range(); range.selectNodeContents(button); return range.getClientRects().length; });
  assert.deepEqual(await phone.locator(".choices button").evaluateAll(linesOf), [1, 1, 1]);
  await assertFit(phone);
});

test("a moment is saved as an SVG of shapes, with its fog, sides, figures and standing, and as a PNG of the same", async (t) => {
  const page = await open(t, "/scratch/match.jsonl", {}, "#turn=300&seat=1");
  await frames(page);
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  };
  const [name, svg] = await saved("Save as SVG");
  assert.match(name, /^skirmish-[0-9a-f]{8}-turn-300-seat-1\.svg$/);
  assert.doesNotMatch(svg.toString(), /class=|var\(|color\(|<image|url\([^#]/);
  const { Score, Workers, Buildings, Soldiers } = await tableOn(page);
  for (const words of ["1:00 of", "Fog of slot 2", "[1] hard", "[2] normal", `>${Score[1]}<`, "Gold mine", "from a verified log", (await verdictOn(page)).digest]) assert.ok(svg.includes(words), words);
  assert.deepEqual(["#1d56c4", "#ff9838"].map((colour) => svg.toString().split(`fill="${colour}"`).length - 1), [0, Workers[1] + Buildings[1] + Soldiers[1]]);
  const [, png] = await saved("Save as PNG");
  assert.deepEqual([16, 20].map((at) => png.readUInt32BE(at)), ["width", "height"].map((side) => 2 * svg.toString().match(`${side}="(\\d+)"`)[1]));
});

test("a forged match is replayed as far as it holds, and names no winner", async (t) => {
  const records = recordsOf(path);
  records[4].inputs.ticks[0][0] = [{ do: "train", unit: records[1].inputs.ticks[0][0].find((action) => action.do === "train").unit, code: "hpea" }];
  records[4].inputs.ticks.forEach((tick) => (tick[1] = "late"));
  const page = await open(t, publish("forged.jsonl", rechained(records)));
  assert.deepEqual(await verdictOn(page), await nativeVerdict(join(scratch, "forged.jsonl")));
  await shows(page, "gyoji-replay h2", "This log breaks at record 5");
  await shows(page, ".clock", "0:00 of 0:30");
});

test("the site computes a league's ratings again from its logs, in both languages", async (t) => {
  const folder = join(scratch, "league");
  mkdirSync(folder);
  const { skirmish } = JSON.parse(await gyoji("league", "skirmish", "--json", "--out", folder, "--games", "20", "--time-limit", "2m", "--seat", "bot:normal", "bot:idle"));
  const address = await gyojiServing(t, "serve", folder);
  const page = await visit(t, address, { viewport: { width: 360, height: 800 } });
  const [{ rating, trueskill }] = skirmish.players;
  await shows(page, ".league tbody tr", new RegExp(`normal.*${rating}.*${trueskill.mu.toFixed(1)} ± ${trueskill.sigma.toFixed(1)}`));
  await shows(page, ".pairs", /normal – idle20–0–0.*Decided/);
  await shows(page, ".fixtures", "normal wins at the time limit.");
  await assertFit(page);
  const japanese = await visit(t, address, { locale: "ja" });
  await japanese.locator(".fixtures a").first().click();
  await shows(japanese, "gyoji-replay h2", "に勝利");
  assert.doesNotMatch(await japanese.locator(".claims").textContent(), /[a-z]+ [a-z]+ [a-z]+/);
});
