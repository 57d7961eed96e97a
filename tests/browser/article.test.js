// The example article, from another origin and under the manual's policy, in both browsers.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "node:test";
import { BROWSERS } from "./browsers.js";
import { article, home, pageWith } from "./elsewhere.js";
import { assertFit, gyoji, nativeVerdict, scratch, visit } from "./support.js";

/** Runs in the page: scrolls to a replay, and tells what it came to. */
async function read(id) {
  const violations = [];
  document.addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
  await customElements.whenDefined("gyoji-replay");
  const replay = document.querySelector(id);
  replay.scrollIntoView();
  if (!replay.verdict) await new Promise((heard, failed) => (replay.addEventListener("verdict", heard), replay.addEventListener("error", failed)));
  const root = replay.shadowRoot;
  while (!root.querySelector(".replay")) await new Promise(requestAnimationFrame);
  root.querySelector(".more")?.setAttribute("open", "");
  for (const button of root.querySelectorAll(".tools [aria-pressed], .inputs tr:first-child td:nth-child(2) button")) button.click();
  while (!root.querySelector(".cells")) await new Promise(requestAnimationFrame);
  return {
    verdict: replay.verdict,
    attributes: Object.fromEntries([...replay.attributes].map(({ name, value }) => [name, value])),
    title: root.querySelector("h2").textContent,
    text: root.textContent,
    cells: [...root.querySelectorAll(".hex")].filter((hex) => hex.getBoundingClientRect().width > 20).length,
    paper: getComputedStyle(root.querySelector(".replay")).backgroundColor,
    intruders: root.querySelectorAll("img, script, style, a, b, i").length,
    hacked: window.hacked ?? false,
    violations,
  };
}

for (const [browser, open] of Object.entries(BROWSERS)) {
  test(`the article's four logs get the command's verdicts in ${browser}`, async (t) => {
    const page = await open(t, article);
    const seen = {};
    for (const [id, status, title] of [
      ["good", "verified", /closer wins with 31 of 127 cells/],
      ["forged", "invalid", /^This log breaks at record 10$/],
      ["swapped", "invalid", /^This is not the log that was pinned$/],
      ["markup", "verified", /<\/title><\/svg><i>it's<\/i> wins/],
    ]) {
      const replay = (seen[id] = await page.evaluate(read, `#${id}`));
      const { src, ...attributes } = replay.attributes;
      const pins = ["digest", "signer"].flatMap((pin) => (attributes[pin] ? [`--${pin}`, attributes[pin]] : []));
      assert.deepEqual(replay.verdict, await nativeVerdict(new URL(src).href.slice(home.length), ...pins));
      assert.equal(attributes.status, status);
      assert.match(replay.title, title);
      assert.deepEqual([replay.cells, replay.paper], [127, "rgb(251, 249, 244)"]);
      assert.deepEqual([replay.intruders, replay.hacked, replay.violations], [0, false, []]);
    }
    assert.equal(seen.good.verdict.claims.digest.status, "holds");
    for (const field of ["strategy", "message", "reason", "memory", "note", "name", "bold"]) assert.ok(seen.markup.text.includes(`<b>${field}</b>`), field);
  });

  test(`a single file verifies from disk in ${browser}`, async (t) => {
    const file = join(scratch, `${browser}.html`);
    await gyoji("publish", "examples/article/markup.jsonl.gz", "--single-file", "--private", "--out", file);
    const replay = await (await open(t, pathToFileURL(file).href)).evaluate(read, "gyoji-replay");
    assert.deepEqual(replay.verdict, await nativeVerdict("examples/article/markup.jsonl.gz"));
    assert.deepEqual([replay.cells, replay.intruders, replay.hacked, replay.violations], [127, 0, false, []]);
  });
}

test("the article and the frame fit from 320 px up, in both themes", async (t) => {
  for (const [width, colorScheme] of [[320, "light"], [1280, "dark"]]) {
    const options = { viewport: { width, height: 800 }, colorScheme };
    const page = await visit(t, article, options);
    for (const id of ["#good", "#forged", "#swapped", "#markup"]) await page.evaluate(read, id);
    await page.locator("#good .embed").click();
    await page.locator("#good textarea").first().waitFor();
    await assertFit(page);
    const frame = await visit(t, `${home}pkg/embed.html?src=../examples/logs/bots.jsonl&caption=Words&lang=ja`, options);
    await frame.locator(".author").waitFor();
    await assertFit(frame);
  }
});

test("a policy that forbids wasm leaves a message and no verdict", async (t) => {
  const tag = `<script type="module" src="${home}pkg/gyoji.js"></script><gyoji-replay src="${home}examples/logs/bots.jsonl"></gyoji-replay>`;
  const page = await visit(t, pageWith(tag, `script-src ${new URL(home).origin}`));
  const replay = await page.locator("gyoji-replay").elementHandle();
  await page.waitForFunction((it) => it.shadowRoot?.textContent.includes("could not run, so nothing has been checked"), replay);
  assert.equal(await page.locator("gyoji-replay").getAttribute("status"), null);
});
