// The <gyoji-replay> element, as a reader uses it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFit, fixture, publish, rechained, recordsOf, shows, staticHost, verdictOn, visit } from "./support.js";

const site = await staticHost();

async function open(t, name, fragment = "") {
  const page = await visit(t, `${site}?log=${fixture(name)}${fragment}`);
  await verdictOn(page);
  return page;
}

const hexes = (page) => page.locator(".hex title").allTextContents();

test("the keys step by turn and by battle, and the address follows", async (t) => {
  const page = await open(t, "plain");
  const steps = [["Home", "The start"], ["ArrowRight", "Turn 1 of 12 resolved"], ["Shift+ArrowRight", "Turn 2 of 12 orders"],
    ["Shift+ArrowRight", "Turn 2 of 12 attack 1"]];
  for (const [key, caption] of steps) {
    await page.keyboard.press(key);
    await shows(page, ".caption h3", caption);
  }
  assert.equal(new URL(page.url()).hash, "#turn=2&battle=1");
  await page.reload();
  await shows(page, ".caption h3", "Turn 2 of 12 attack 1");
  await page.evaluate(() => (location.hash = "turn=7"));
  await shows(page, ".caption h3", "Turn 7 of 12 resolved");
});

test("a battle shows its dice and its sums", async (t) => {
  const battle = recordsOf(fixture("plain"))[1].events.find(({ type }) => type === "battle");
  assert.deepEqual([battle.troops, battle.rolls, battle.defenders], [3, [5, 3], 3]);
  const page = await open(t, "plain", "#turn=1&battle=1");
  assert.deepEqual(await page.locator(".sum").allTextContents(), ["3 troops + a roll of 5 = 8", "3 troops + a roll of 3 = 6"]);
  assert.equal((await hexes(page))[27], "Cell 27: cedar (seat 2), 2 troops");
});

test("play starts again from the beginning, advances, and pauses; the scrubber seeks", async (t) => {
  const page = await open(t, "plain");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await shows(page, ".caption h3", /Turn 1 of 12 attack/);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("slider").fill("1");
  await shows(page, ".caption h3", "Turn 1 of 12 orders");
});

test("seeking to the end, 0, 7 and the end gives the same frames", async (t) => {
  const page = await open(t, "plain");
  const frames = [];
  for (const turn of [7, 12, 0, 7, 12]) {
    await page.locator("gyoji-replay").evaluate((replay, turn) => replay.setAttribute("turn", turn), turn);
    await shows(page, ".caption h3", turn ? `Turn ${turn} of` : "The start");
    frames.push(await page.locator(".board svg").innerHTML());
  }
  assert.deepEqual([frames[3], frames[4]], [frames[0], frames[1]]);
  assert.equal(new Set(frames).size, 3);
});

test("the standings are provisional until the end, and then match the result", async (t) => {
  await shows(await open(t, "plain", "#turn=11"), ".standings h3", "provisional");
  const page = await open(t, "plain");
  await shows(page, ".standings h3", "final");
  const cells = await page.locator(".standings tbody td:nth-child(3)").allTextContents();
  assert.deepEqual(cells.map(Number), recordsOf(fixture("plain")).at(-1).result.standings.map((row) => row.territories));
});

test("a bad or unfinished log shows the turns that hold, and never a winner", async (t) => {
  const cases = [["quote-edited", 4, "record 6"], ["winner-changed", 12, "record 14"], ["dice-not-from-the-seed", 12, "record 14"], ["in-progress", 7, "No result yet"]];
  for (const [name, turns, headline] of cases) {
    const page = await open(t, name, "#turn=99");
    await shows(page, "gyoji-replay h2", headline);
    await shows(page, ".caption h3", `Turn ${turns} of 12`);
    await shows(page, ".standings h3", "provisional");
    assert.equal(await page.getByText(/wins with|^winner$|eliminated/).count(), 0, name);
  }
});

test("a seat's view hides far cells, and the resources of others", async (t) => {
  const page = await open(t, "plain", "#turn=0");
  const whole = await hexes(page);
  await page.getByRole("button", { name: /as seat 2/ }).click();
  await shows(page, ".caption h3", "one seat's view");
  const seen = await hexes(page);
  assert.equal(whole.filter((hex) => hex.includes("resource")).length, 12);
  assert.deepEqual(seen.filter((hex) => hex.includes("resource")), whole.filter((hex) => /cedar.*resource/.test(hex)));
  assert.equal(seen[126], "Cell 126: out of sight");
});

test("the provenance grid has all 72 inputs, and the gate's conditions", async (t) => {
  const page = await open(t, "coverage-44");
  assert.deepEqual([await page.locator(".inputs .authored").count(), await page.locator(".inputs .fallback").count()], [44, 28]);
  await shows(page, ".gate", "The game qualifies");
  await shows(await open(t, "all-fallback"), ".gate", "Not met: 0");
});

test("markup in a log stays text", async (t) => {
  const page = await open(t, "plain", "#turn=1");
  await page.getByRole("button", { name: "birch toward elm" }).click();
  await shows(page, ".reason", "<b>not bold</b>");
  assert.equal(await page.locator("gyoji-replay b").count(), 0);
});

test("each seat's land has a pattern of its own", async (t) => {
  const page = await open(t, "plain", "#turn=0");
  const hatches = await page.locator(".hex .land").evaluateAll((lands) =>
    lands.slice(1).map((land) => land.getRootNode().querySelector(`${getComputedStyle(land).fill.match(/#\w+/)} .hatch`).getAttribute("d")),
  );
  assert.equal(new Set(hatches).size, 6);
});

test("the element fires its verdict, follows its attributes, and trusts no status that it is given", async (t) => {
  const page = await visit(t, site);
  const statuses = await page.evaluate(async ([good, bad]) => {
    const replay = document.createElement("gyoji-replay");
    const next = () => new Promise((heard) => document.addEventListener("verdict", (event) => heard(event.detail.status), { once: true }));
    // The front page may push it far below the screen.
    replay.setAttribute("loading", "eager");
    replay.setAttribute("status", "verified");
    replay.setAttribute("src", bad);
    document.body.append(replay);
    const seen = [replay.getAttribute("status"), await next()];
    replay.setAttribute("src", "absent.jsonl");
    replay.setAttribute("src", good);
    seen.push(await next());
    replay.setAttribute("signer", "0".repeat(64));
    seen.push(await next(), replay.getAttribute("status"));
    replay.remove();
    return seen;
  }, [fixture("plain"), fixture("quote-edited")]);
  assert.deepEqual(statuses, [null, "invalid", "verified", "invalid", "invalid"]);
});

test("the keys still work after a battle's button has removed itself", async (t) => {
  const page = await open(t, "plain", "#turn=3");
  await page.locator(".battles button").first().click();
  await shows(page, ".caption h3", "Turn 3 of 12 attack");
  await page.keyboard.press("Home");
  await shows(page, ".caption h3", "The start");
});

test("mid-turn, the territory graphs agree with the standings", async (t) => {
  const page = await open(t, "plain", "#turn=7&battle=1");
  const figures = async (selector) => (await page.locator(selector).allTextContents()).map((words) => parseInt(words)).sort();
  assert.deepEqual(await figures(".graphs .figure"), await figures(".standings tbody td:nth-child(3)"));
});

async function openEdited(t, name, edit, options) {
  const records = recordsOf(fixture(name));
  edit(records);
  const page = await visit(t, `${site}?log=${publish("edited.jsonl", rechained(records))}`, options);
  await verdictOn(page);
  return page;
}

const PHONE = { viewport: { width: 360, height: 800 } };
const cutShort = (page, selector) =>
  page.locator(selector).evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent));

test("no text of a log can reorder the words around it, and the end's notes are shown", async (t) => {
  const page = await openEdited(t, "plain", (records) => {
    records[0].seats[2].name = "\u2069\u202ecloser\u2028X";
    records.at(-2).inputs[0].sheet.strategy = "one\n\u2069\u202etwo";
    records.at(-1).meta = { "\u202eremark": "the last word" };
  });
  await shows(page, "gyoji-replay h2", "\\u{2069}\\u{202e}closer\\u{2028}X wins with");
  await shows(page, ".notes", /The end, .*remark.*the last word/);
  // The tooltips isolate this name themselves.
  const html = (await page.locator(".replay").innerHTML()).replaceAll("\u2068榎\u2069", "");
  assert.doesNotMatch(html, /[\u2028-\u202e\u2066-\u2069]/);
});

test("on a phone, long names stand in full by the board and in the standings", async (t) => {
  const names = [0, 1, 2, 3, 4, 5].map((seat) => `google/gemini-2.5-pro-preview-06-0${seat}`);
  const page = await openEdited(t, "plain", ([header]) => header.seats.forEach((player, seat) => (player.name = names[seat])), PHONE);
  assert.deepEqual(await page.locator(".cast bdi").allInnerTexts(), names);
  assert.ok(await page.locator(".cast").isVisible());
  assert.deepEqual(await cutShort(page, ".cast bdi, .standings bdi"), []);
  await assertFit(page);
});

test("huge troop totals keep to their column", async (t) => {
  const page = await openEdited(t, "season-2", (records) => records.splice(1) && records[0].setup.board.troops.fill(1_000_000), PHONE);
  await shows(page, ".standings td", /^\d{8}$/);
  assert.deepEqual(await cutShort(page, ".standings td"), []);
  await assertFit(page);
});

async function embed(t, html) {
  const page = await visit(t, site);
  await shows(page, "h1", "check for yourself");
  await page.evaluate((html) => (document.body.innerHTML = html), html.replace("SRC", `src="${fixture("plain")}"`));
  await verdictOn(page);
  return page;
}

test("the element takes the room that a flex row leaves it", async (t) => {
  for (const replay of ["<gyoji-replay SRC></gyoji-replay>", "<div><gyoji-replay SRC></gyoji-replay></div>"]) {
    const page = await embed(t, `<div style="display:flex; width:700px"><p style="flex:0 0 200px"></p>${replay}</div>`);
    assert.equal((await page.locator(".replay").boundingBox()).width, 500);
  }
});

test("setting the seat, or moving the element, keeps the reader's place", async (t) => {
  const page = await embed(t, `<gyoji-replay SRC turn="2"></gyoji-replay><aside></aside>`);
  const replay = page.locator("gyoji-replay");
  await page.getByRole("button", { name: "Next turn" }).click();
  await replay.evaluate((replay) => replay.setAttribute("seat", 4));
  await shows(page, ".caption h3", "Turn 3 of 12 one seat's view");
  assert.equal(await replay.evaluate((replay) => document.querySelector("aside").appendChild(replay).verdict?.status), "verified");
  await replay.evaluate(async (replay) => {
    replay.remove();
    await new Promise((later) => setTimeout(later));
    document.body.append(replay);
  });
  await shows(page, ".caption h3", "Turn 3 of 12 one seat's view");
});

test("a host that copies each seek into the attributes does not stop the playback", async (t) => {
  const page = await embed(t, `<gyoji-replay SRC turn="0"></gyoji-replay>`);
  await page.evaluate(() =>
    document.addEventListener("seek", ({ target, detail }) => {
      for (const [name, value] of Object.entries(detail)) target.setAttribute(name, value ?? "");
    }),
  );
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator("gyoji-replay[turn='1'][battle='2']").waitFor();
  assert.ok(await page.getByRole("button", { name: "Pause" }).isVisible());
});

test("under rules 2, a seat's view has every resource, and on turn 1 the inherited board", async (t) => {
  const drawn = async (fragment, words) => {
    const page = await visit(t, `${site}?log=tests/logs/released/landwars-2-season-2.jsonl.gz#${fragment}`);
    await shows(page, ".caption", words);
    const count = (selector) => page.locator(`.board ${selector}`).count();
    return { resources: await count('.hex .resource:not([d=""])'), unseen: await count(".unseen") };
  };
  const first = await drawn("turn=1&seat=2", "the whole board that the last game left");
  const later = await drawn("turn=5&seat=2", "all the resource cells");
  assert.ok(first.unseen === 0 && later.unseen > 50 && first.resources > 6, JSON.stringify([first, later]));
  assert.equal(later.resources, first.resources);
});

test("a game with the full view says so, and a seat's view of it has every owner but no distant troops", async (t) => {
  const page = await visit(t, `${site}?log=tests/logs/released/landwars-3-full-view.jsonl.gz#turn=5&seat=2`);
  await shows(page, ".kicker", "full view");
  await shows(page, ".caption", "who holds every cell");
  const distant = await page.locator(".board .distant .troops").allTextContents();
  assert.ok(distant.length > 50 && distant.every((troops) => troops === ""));
  assert.equal(await page.locator(".board .unseen").count(), 0);
});
