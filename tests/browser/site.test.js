// The site: the ways to open a log, and how its pages fit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFit, fixture, gyojiServing, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const site = await staticHost();
const strict = await staticHost({
  "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self' blob:; img-src 'self' data: blob:",
});
const PLAIN = "bf19b47a261140e8220c613979f599cc037ad7628b04cd0355ecff7344798d9b";

test("the demo's page verifies its game, and then another program's", async (t) => {
  const page = await visit(t, await gyojiServing(t, "demo", "--no-open"));
  assert.equal((await verdictOn(page)).claims.digest.status, "holds");
  await shows(page, "gyoji-replay h2", /wins with \d+ of 127 cells/);
  await page.setInputFiles("input[type=file]", fixture("plain"));
  await shows(page, "gyoji-replay h2", "cedar wins with 27 of 127 cells");
  assert.equal((await verdictOn(page)).digest, PLAIN);
});

test("each sample on the front page opens, and is what the page says it is", async (t) => {
  const page = await visit(t, site);
  for (const { title, log } of JSON.parse(textOf("games.json")).flatMap((shelf) => shelf.games)) {
    await page.getByRole("link", { name: title }).click();
    const expected = log.includes("forged") ? "invalid" : log.includes("in-progress") ? "incomplete" : "verified";
    assert.equal((await verdictOn(page)).status, expected, log);
    await page.goBack();
  }
});

test("the front page leads with a real game, says how that was played, and has a picture of each sample", async (t) => {
  const page = await visit(t, site, { viewport: { width: 360, height: 800 } });
  const { status, seats } = await verdictOn(page);
  assert.deepEqual([status, seats.map(({ kind }) => kind)], ["verified", Array(6).fill("model")]);
  const said = /six copies of one large language model, played through outside programs.*exec:.*kept its earlier turns/;
  await shows(page, ".showcase p", said);
  assert.ok((await page.locator("gyoji-replay .board").boundingBox()).y < 640);
  assert.ok((await page.locator("#log-address").boundingBox()).y > 800);
  const widths = await page.locator(".games img").evaluateAll((all) => Promise.all(all.map((img) => Object.assign(img, { loading: "eager" }).decode().then(() => img.naturalWidth))));
  assert.equal(widths.filter(Boolean).length, await page.locator(".games li").count());
  await shows(await visit(t, `${site}?log=examples/logs/six-models-werewolf.jsonl.gz`), ".log-note", said);
  assert.ok(textOf(await page.locator("meta[property='og:image']").getAttribute("content")).includes("PNG"));
});

test("a list of games, or the site's own code, that fails to arrive is said, and asked for again", async (t) => {
  for (const [file, words] of [["games.json", "The list of games could not be fetched"], ["site_bg.wasm", "The site's code could not be loaded"]]) {
    const host = { isDown: true };
    const prepare = async (page) => {
      await page.clock.install();
      await page.route(`**/${file}`, (route) => (host.isDown ? route.fulfill({ status: 503 }) : route.fallback()));
    };
    const page = await visit(t, site, { prepare });
    await page.getByText(words).waitFor();
    await assertFit(page);
    host.isDown = false;
    await page.clock.fastForward(5000);
    await shows(page, ".games a", "Six bots");
    assert.equal(await page.getByText(words).isVisible(), false);
  }
});

test("Check again keeps the moment, and a reload forgets the reader's own file", async (t) => {
  const page = await visit(t, `${site}?log=${fixture("plain")}#turn=4&battle=2`);
  await page.getByLabel("Digest").fill(PLAIN);
  await page.getByRole("button", { name: "Check again" }).click();
  await page.waitForURL(`${site}?log=${fixture("plain")}&digest=${PLAIN}#turn=4&battle=2`);
  assert.equal((await verdictOn(page)).claims.digest.status, "holds");
  await shows(page, "gyoji-replay .caption h3", "Turn 4 of 12");
  await page.setInputFiles("#log-file", fixture("plain"));
  await shows(page, ".toolbar h1", /^plain.jsonl$/);
  await page.reload();
  await shows(page, "h1", "check for yourself");
});

test("a log opens by its address, and Back returns to the front page", async (t) => {
  const page = await visit(t, site);
  await page.getByLabel("Open by address").fill(` ${site}${fixture("plain")} `);
  await page.keyboard.press("Enter");
  assert.equal((await verdictOn(page)).digest, PLAIN);
  await page.goBack();
  await shows(page, "h1", "check for yourself");
});

test("a log opens when it is dropped, pasted on the page, or pasted in the box", async (t) => {
  const text = textOf(fixture("plain"));
  for (const way of ["drop", "paste", "box"]) {
    const page = await visit(t, site);
    await page.getByLabel("Or paste its text").fill(way === "box" ? text : "");
    if (way === "box") await page.getByRole("button", { name: "Verify" }).click();
    else {
      await page.evaluate(([way, text]) => {
        const data = new DataTransfer();
        if (way === "drop") data.items.add(new File([text], "game.jsonl"));
        else data.setData("text/plain", text);
        const init = { bubbles: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(way === "drop" ? new DragEvent(way, init) : new ClipboardEvent(way, init));
      }, [way, text]);
    }
    assert.equal((await verdictOn(page)).digest, PLAIN, way);
  }
});

test("a reader can pin a digest, and a wrong one takes the winner away", async (t) => {
  const page = await visit(t, site);
  await page.setInputFiles("input[type=file]", fixture("plain"));
  await verdictOn(page);
  for (const [digest, headline] of [["0".repeat(64), "not the log that was pinned"], [PLAIN, "cedar wins"]]) {
    await page.getByLabel("Digest").fill(digest);
    await page.getByRole("button", { name: "Check again" }).click();
    await shows(page, "gyoji-replay h2", headline);
  }
  assert.equal((await verdictOn(page)).claims.digest.status, "holds");
});

test("a reader's own file survives Back, Forward, and a stray paste", async (t) => {
  const page = await visit(t, site, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.setInputFiles("input[type=file]", fixture("plain"));
  await verdictOn(page);
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(/turn=11/);
  await page.setInputFiles("input[type=file]", fixture("in-progress"));
  await shows(page, "gyoji-replay h2", "No result yet");
  await page.goBack();
  await shows(page, ".caption h3", "Turn 11 of 12");
  await page.goBack();
  await shows(page, "h1", "check for yourself");
  await page.goForward();
  await shows(page, "gyoji-replay h2", "cedar wins");
  for (const text of ["stray words", PLAIN]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+v");
  }
  assert.equal(await page.getByLabel("Digest").inputValue(), PLAIN);
  assert.equal((await verdictOn(page)).digest, PLAIN);
});

test("a log that cannot be fetched says why, and its address is no link to a script", async (t) => {
  await shows(await visit(t, `${site}?log=absent.jsonl`), ".deck", "404");
  const page = await visit(t, `${site}?log=javascript:alert(1)`);
  assert.equal((await verdictOn(page)).status, "unreadable");
  assert.equal(await page.locator("a[href^=javascript]").count(), 0);
});

test("a panel is fetched only when it is opened, and its visits move the replay", async (t) => {
  const fetched = [];
  const page = await visit(t, `${site}?log=${fixture("plain")}`, { prepare: (page) => page.context().on("request", (request) => fetched.push(request.url())) });
  const bundles = () => [...new Set(fetched.flatMap((url) => url.match(/(?<=pkg\/\w+\/)(evidence|luck|guide|play|analysis|site\.ja)(?=[._])/g) ?? []))];
  await page.locator(".tables").waitFor();
  assert.deepEqual(bundles(), []);
  await page.locator(".toolbar").getByRole("button", { name: "The evidence" }).click();
  const panel = page.locator("gyoji-panel[ready]");
  await panel.waitFor();
  assert.deepEqual(bundles(), ["evidence"]);
  assert.ok((await panel.boundingBox()).y < 300);
  await panel.evaluate((panel) => panel.dispatchEvent(new CustomEvent("visit", { detail: { log: 0, turn: 4, battle: 2 }, bubbles: true })));
  await shows(page, "gyoji-replay .caption h3", "Turn 4 of 12");
  assert.match(page.url(), /#turn=4&battle=2$/);
  await page.goBack();
  await shows(page, "gyoji-replay .caption h3", "Turn 12 of 12");
  assert.equal(await panel.count(), 1);
});

test("a panel that cannot be fetched says so", async (t) => {
  const page = await visit(t, `${site}?view=guide`, { prepare: (page) => page.route("**/guide_bg.wasm", (route) => route.abort()) });
  await page.getByText("This part could not be loaded").waitFor();
});

test("the guide and the game have addresses, and a game that was played opens as a log", async (t) => {
  const page = await visit(t, site);
  for (const [name, view] of [["The rules", "guide"], ["Play", "play"]]) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.locator(`gyoji-panel[name=${view}][ready]`).waitFor();
    assert.equal(page.url(), `${site}?view=${view}`);
  }
  await page.evaluate((text) => {
    const detail = { name: "mine.jsonl", src: URL.createObjectURL(new Blob([text])) };
    document.dispatchEvent(new CustomEvent("played", { detail, bubbles: true }));
  }, textOf(fixture("plain")));
  assert.equal((await verdictOn(page)).digest, PLAIN);
  await shows(page, ".toolbar h1", "mine.jsonl");
});

test("the language is the address's, or else the last choice, or else the browser's", async (t) => {
  const page = await visit(t, site, { locale: "ja-JP" });
  await shows(page, "h1", "自分で確かめられます");
  await page.getByRole("button", { name: "English" }).click();
  await shows(page, "h1", "check for yourself");
  await page.goto(site);
  await shows(page, "h1", "check for yourself");
  await page.goto(`${site}?lang=ja`);
  await shows(page, ".games a", "6体のボット");
  assert.doesNotMatch(await page.locator("main").innerText(), /\b[a-z]+ [a-z]+\b/);
});

test("a change of language keeps the reader's file, the moment and the focus", async (t) => {
  const page = await visit(t, site);
  await page.setInputFiles("#log-file", fixture("plain"));
  await verdictOn(page);
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(/turn=11/);
  await page.getByRole("button", { name: "日本語" }).press("Enter");
  await shows(page, "gyoji-replay .caption h3", /ターン.*11|11.*ターン/);
  assert.equal((await verdictOn(page)).digest, PLAIN);
  assert.match(page.url(), /[?&]lang=ja#turn=11/);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "English");
});

test("the site works under a strict Content Security Policy", async (t) => {
  const refusals = [];
  const page = await visit(t, strict, { prepare: (page) => page.on("console", (message) => /Content Security/.test(message.text()) && refusals.push(message.text())) });
  await page.setInputFiles("#log-file", [1, 2, 3].map((game) => fixture(`season-${game}`)));
  await page.locator(".ratings .whisker").first().waitFor();
  await page.locator(".roster").getByRole("link", { name: "Game 2" }).click();
  assert.equal((await verdictOn(page)).status, "verified");
  assert.deepEqual(refusals, []);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`every page fits ${width} px in ${colorScheme}, with no serious accessibility fault`, async (t) => {
      const pages = ["", "?lang=ja", `?log=${fixture("coverage-44")}`, `?log=${fixture("quote-edited")}#turn=2&battle=3`, "?log=README.md"];
      for (const address of pages) {
        const page = await visit(t, site + address, { colorScheme, viewport: { width, height: 800 } });
        await verdictOn(page);
        await assertFit(page);
      }
    });
  }
}
