// Following a game in progress.
import assert from "node:assert/strict";
import { test } from "node:test";
import { claimsShow, fixture, logOf, recordsOf, shows, staticHost, verdictOn, visit } from "./support.js";

const site = await staticHost();
const records = recordsOf(fixture("plain"));
const after = (turns) => ({ body: logOf(records.slice(0, turns + 1)) });

/** Opens the game after 3 turns. `poll` sets the host's next answer, and lets 5 seconds pass. */
async function follow(t, rest = "") {
  const host = { answer: after(3), fetches: 0 };
  const prepare = async (page) => {
    await page.clock.install();
    await page.route("**/live.jsonl", (route) => ++host.fetches && route.fulfill(host.answer));
    await page.addInitScript(() => {
      window.verdicts = [];
      document.addEventListener("verdict", ({ detail }) => window.verdicts.push(detail.turns));
    });
  };
  const page = await visit(t, `${site}?log=live.jsonl${rest}`, { prepare });
  await verdictOn(page);
  const poll = async (answer) => {
    host.answer = answer;
    for (const before = host.fetches; host.fetches === before; ) await page.clock.fastForward(5000);
  };
  return { page, host, poll };
}

test("a reader at the latest moment is carried along to the result, through failed polls", async (t) => {
  const { page, host, poll } = await follow(t);
  await shows(page, ".stamp", "In progress");
  await poll(after(5));
  await shows(page, ".caption h3", "Turn 5 of 12 resolved");
  for (const answer of [{ status: 503 }, { body: "<html>Sign in</html>" }, after(4), after(5), after(13)]) await poll(answer);
  await shows(page, "gyoji-replay h2", "cedar wins");
  await shows(page, ".standings h3", "final");
  assert.equal(await page.getByRole("slider").evaluate((slider) => slider.max - slider.value), 0);
  assert.deepEqual(await page.evaluate(() => window.verdicts), [3, 5, 12]);
  const { fetches } = host;
  await page.clock.runFor(20_000);
  assert.equal(host.fetches, fetches);
});

test("a reload goes on following, since the address has no moment while the reader is at the latest", async (t) => {
  const { page, host, poll } = await follow(t);
  await poll(after(5));
  await shows(page, ".caption h3", "Turn 5 of 12");
  await page.getByRole("button", { name: "Previous turn" }).click();
  await page.waitForURL(/#turn=4$/);
  await page.getByRole("button", { name: "Next turn" }).click();
  await page.waitForURL(`${site}?log=live.jsonl`);
  host.answer = after(6);
  await page.reload();
  await shows(page, ".caption h3", "Turn 6 of 12");
  await poll(after(7));
  await shows(page, ".caption h3", "Turn 7 of 12");
});

test("a reader elsewhere keeps their place, seat, focus and playback", async (t) => {
  const { page, poll } = await follow(t, "#turn=1&seat=2");
  const next = page.getByRole("button", { name: "Next turn" });
  await next.focus();
  await poll(after(4));
  await shows(page, "gyoji-replay h2", "after 4 of 12");
  await shows(page, ".caption h3", "Turn 1 of 12 one seat's view");
  assert.ok(await next.evaluate((button) => button.matches(":focus")));
  await page.getByRole("button", { name: "All: the whole board" }).click();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await poll(after(6));
  await shows(page, "gyoji-replay h2", "after 6 of 12");
  await shows(page, ".caption h3", "Turn 2 of 12 attack 3");
});

test("a live log that turns bad is shown as bad", async (t) => {
  const { page, poll } = await follow(t);
  await poll({ body: after(5).body.replace('"strategy":"', '"strategy":"edited ') });
  await shows(page, "gyoji-replay h2", "breaks at record 2");
  await shows(page, ".caption h3", "The start");
});

test("a game that is pinned by its header is followed, until another takes its address", async (t) => {
  const { page, poll } = await follow(t, `&header=${records[0].hash}`);
  assert.equal(await page.getByLabel("Header").inputValue(), records[0].hash);
  await poll(after(5));
  await shows(page, ".caption h3", "Turn 5 of 12");
  await claimsShow(page, /This is the game that was cited\s*holds.*This does not show that its turns/);
  await poll({ body: logOf(recordsOf(fixture("season-2")).slice(0, 8)) });
  await shows(page, "gyoji-replay h2", "This is not the game that was pinned");
});

test("a pinned log is not followed, and nor is any in a hidden tab", async (t) => {
  const [pinned, hidden] = [await follow(t, `&digest=${records[3].hash}`), await follow(t)];
  await hidden.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  for (const { page, host } of [pinned, hidden]) {
    const { fetches } = host;
    await page.clock.runFor(20_000);
    assert.equal(host.fetches, fetches);
  }
  await shows(pinned.page, ".stamp", "Incomplete");
});
