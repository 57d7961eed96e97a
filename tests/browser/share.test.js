// What a reader or an author takes away: embed code, pictures, and a single file.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { ROOT, assertFit, fixture, gyoji, nativeVerdict, scratch, shows, textOf, verdictOn, visit } from "./support.js";

const { digest } = await nativeVerdict("examples/logs/bots.jsonl");
const embed = (t, log, attributes = "") =>
  visit(t, pageWith(`${LOADER}<gyoji-replay src="${home}examples/${log}" ${attributes}></gyoji-replay>`, POLICY), { permissions: ["clipboard-read", "clipboard-write"] });

async function codeOf(page) {
  await page.getByRole("button", { name: "Copy embed code" }).click();
  return { tag: await page.getByLabel("The tag").inputValue(), frame: await page.getByLabel("forbids scripts").inputValue() };
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return { name: download.suggestedFilename(), path: await download.path(), bytes: readFileSync(await download.path()) };
}

test("the copied code pins the digest and shows the same moment, as a tag and as a frame", async (t) => {
  const page = await embed(t, "logs/bots.jsonl?a=1&amp;b=%22", 'turn="5" battle="3"');
  const { tag, frame } = await codeOf(page);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), tag);
  assert.ok(tag.includes(`digest="${digest}"`));
  await shows(page, ".shared", "Your readers cannot reach its addresses");
  const framing = await visit(t, pageWith(frame, `default-src 'none'; frame-src ${new URL(home).origin}`));
  for (const copy of [await visit(t, pageWith(tag, POLICY)), framing.frameLocator("iframe")]) {
    assert.equal((await verdictOn(copy)).claims.digest.status, "holds");
    await shows(copy, ".caption h3", "Turn 5 of 12 attack 3");
  }
});

test("the code of a game in progress keeps the moment, and accepts that game's later turns but no other game", async (t) => {
  const running = await nativeVerdict("examples/logs/in-progress.jsonl");
  for (const live of ["live", ""]) {
    const page = await embed(t, "logs/in-progress.jsonl", `${live} turn="2" battle="1"`);
    assert.ok((await codeOf(page)).tag.includes(`jsonl" header="${running.header}" signer="${running.signer}" live turn="2" battle="1">`));
    await shows(page, ".shared", "It pins this game and its referee");
  }

  let body = textOf(fixture("in-progress"));
  const prepare = (page) => page.route("**/game.jsonl", (route) => route.fulfill({ body, headers: { "access-control-allow-origin": "*" } }));
  const { tag, frame } = await codeOf(await visit(t, `${home}?log=game.jsonl#turn=2`, { prepare }));
  const copies = async () => [await visit(t, pageWith(tag, POLICY), { prepare }), (await visit(t, pageWith(frame), { prepare })).frameLocator("iframe")];
  body = textOf(fixture("plain"));
  for (const copy of await copies()) {
    const { status, claims } = await verdictOn(copy);
    assert.deepEqual([status, claims.header.status, claims.signer.status, claims.digest.status], ["verified", "holds", "holds", "not_checked"]);
    await shows(copy, ".caption h3", "Turn 2 of 12");
  }
  body = textOf(fixture("season-2"));
  for (const copy of await copies()) {
    const { status, claims } = await verdictOn(copy);
    assert.deepEqual([status, claims.header.status, claims.signer.status], ["invalid", "fails", "holds"]);
    await shows(copy, "h2", "This is not the game that was pinned");
  }
});

test("the code of a wrong log keeps the pins that it failed", async (t) => {
  const wrong = await codeOf(await embed(t, "logs/bots.jsonl", `digest="${"0".repeat(64)}" header="${"1".repeat(64)}"`));
  assert.match(wrong.tag, /digest="0{64}" header="1{64}"/);
});

test("a frame's captions stay text, and a frame with no log says so", async (t) => {
  const page = await visit(t, `${home}pkg/embed.html?src=../examples/logs/bots.jsonl&turn=2&turn-2=<b>bold</b>&status=x&onclick=x`);
  await page.getByText("<b>bold</b>").waitFor();
  assert.equal(await page.locator("b, [onclick]").count(), 0);
  await shows(await visit(t, `${home}pkg/embed.html`), "main", "names no log");
});

test("a moment is saved as an SVG that stands alone, and as a PNG of the same", async (t) => {
  const page = await embed(t, "article/markup.jsonl.gz", 'turn="2" battle="1"');
  const svg = await saved(page, "Save as SVG");
  assert.match(svg.name, /^landwars-[0-9a-f]{8}-turn-2-battle-1\.svg$/);
  assert.doesNotMatch(svg.bytes.toString(), /class=|var\(|color\(|url\([^#]/);
  const picture = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    return { text: root.textContent, names: [...new Set([...root.querySelectorAll("*")].map((it) => it.localName))].sort(), width: root.width.baseVal.value };
  }, svg.bytes.toString());
  assert.deepEqual(picture.names, ["g", "path", "pattern", "rect", "text", "title"]);
  for (const words of ["Turn 2 of 12 — attack 1", "<b>bold</b>", "from a verified log", (await verdictOn(page)).digest]) assert.ok(picture.text.includes(words), words);

  const png = await saved(page, "Save as PNG");
  assert.equal(png.bytes.readUInt32BE(16), 2 * picture.width);
  const share = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xff7c91e8).length / pixels.length;
  }, png.bytes.toString("base64"));
  assert.ok(share > 0.03 && share < 0.15, `seat 0's colour covers ${share}`);
});

test("the picture of a forged log says so", async (t) => {
  const { bytes } = await saved(await embed(t, "logs/forged-die.jsonl"), "Save as SVG");
  assert.match(bytes.toString(), /DOES NOT VERIFY/);
});

test("a single file holds a folder, asks for nothing, withholds private parts, and gives its logs back", async (t) => {
  const [folder, file] = [join(scratch, "games"), join(scratch, "games.html")];
  cpSync(join(ROOT, "examples/article/markup.jsonl.gz"), join(folder, "a.jsonl.gz"));
  cpSync(join(ROOT, "examples/logs/forged-die.jsonl"), join(folder, 'b"><b>&amp;.jsonl'));
  await gyoji("publish", folder, "--single-file", "--out", file);
  for (const [width, colorScheme] of [[320, "dark"], [1280, "light"]]) {
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
    const page = await visit(t, pathToFileURL(file).href, { prepare, offline: true, colorScheme, viewport: { width, height: 800 } });
    const verdict = await verdictOn(page);
    assert.deepEqual([verdict.status, verdict.replies.checked], ["verified", 0]);
    assert.deepEqual(await nativeVerdict((await saved(page, "Save the log")).path), verdict);
    await page.getByRole("combobox").selectOption({ label: 'b"><b>&amp;.jsonl' });
    await shows(page, "h2", "breaks at record 10");
    await page.getByRole("button", { name: "日本語" }).click();
    await shows(page, "h2", "レコード10");
    assert.deepEqual(asked, [pathToFileURL(file).href]);
    await assertFit(page);
  }
});
