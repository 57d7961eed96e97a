// A game whose log its publisher holds back.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFit, fixture, gyojiServing, logOf, recordsOf, scratch, shows, visit } from "./support.js";

const records = recordsOf(fixture("plain"));

test("a reader is told that a game is held back, and gets it once it is over", async (t) => {
  const folder = join(scratch, "games");
  mkdirSync(folder);
  writeFileSync(join(folder, "final.jsonl"), logOf(records.slice(0, 4)));
  const options = { viewport: { width: 360, height: 740 }, prepare: (page) => page.clock.install() };
  const page = await visit(t, await gyojiServing(t, "serve", folder), options);
  await shows(page, "h1", "No game to show yet");
  await shows(page, ".held", /Held back for now.*final\.jsonl/);
  await assertFit(page);

  await page.locator(".held a").click();
  await shows(page, "gyoji-replay h2", "This game is not shown yet");
  await shows(page, "gyoji-replay .deck", "so that no player can gain by looking");
  assert.equal(await page.locator("gyoji-replay").getAttribute("status"), "incomplete");

  writeFileSync(join(folder, "final.jsonl"), logOf(records));
  await page.clock.fastForward(5000);
  await shows(page, "gyoji-replay h2", "cedar wins");
});

test("a link that waits for a held-back game keeps its moment and its seat", async (t) => {
  const folder = join(scratch, "awaited");
  mkdirSync(folder);
  writeFileSync(join(folder, "final.jsonl"), logOf(records.slice(0, 4)));
  const site = await gyojiServing(t, "serve", folder);
  const page = await visit(t, `${site}?log=logs/final.jsonl#turn=2&seat=3`, { prepare: (page) => page.clock.install() });
  await shows(page, "gyoji-replay h2", "This game is not shown yet");
  writeFileSync(join(folder, "final.jsonl"), logOf(records));
  await page.clock.fastForward(5000);
  await shows(page, ".caption h3", "Turn 2 of 12 one seat's view");
});
