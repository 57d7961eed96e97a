// The replay of a scenario: what each view shows, and what it must not.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { MARKUP, NINE, adventure, board, played, tableWith } from "./scenarios.js";
import { assertFit, claimsShow, logOf, publish, rechained, shows, verdictOn, visit } from "./support.js";

const isOpenTie = ({ type, to }) => type === "tied" && to === null;
const has = (game, type) => game.events.some((event) => event.type === type);
const game = await tableWith("table", (game) => game.events.some(isOpenTie) && has(game, "inspected") && has(game, "protected"));
const quest = await adventure();
const NIGHT_MAIL = "examples/logs/six-models-werewolf.jsonl.gz";
const first = (type, more = () => true) => game.events.find((event) => event.type === type && more(event));
const seatOf = (id) => game.ids.indexOf(id);
const holders = (role) => game.ids.filter((id) => game.result.roles[id] === role);

/** The element on another site, under the strictest policy that the manual gives. */
async function embed(t, address, attributes = "", options = {}) {
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay expanded src="${new URL(address, home)}" ${attributes}></gyoji-replay>`, POLICY), options);
  await verdictOn(page);
  return page;
}

const set = (page, attributes) => page.locator("gyoji-replay").evaluate((replay, all) => Object.entries(all).forEach((pair) => replay.setAttribute(...pair)), attributes);
const markupOf = (page) => page.locator("gyoji-replay").evaluate((replay) => replay.shadowRoot.innerHTML);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const arrows = (page, kind) => page.locator(`.ring .arrow.${kind}`).evaluateAll((all) => all.map(({ dataset }) => `${dataset.from}>${dataset.to}`).sort());
const rolesOn = (page) => page.locator(".company li").evaluateAll((cards) => cards.map((card) => card.querySelector(".role")?.textContent ?? null));

/** The replay's markup at each step of the scrubber. */
const everyMoment = (page) =>
  page.getByRole("slider").evaluate(async (slider) => {
    const moments = [];
    for (let index = 0; index <= slider.max; index++) {
      slider.value = index;
      slider.dispatchEvent(new Event("input"));
      await new Promise((drawn) => setTimeout(drawn));
      moments.push(slider.getRootNode().innerHTML);
    }
    return moments;
  });

test("by default it starts at the beginning, and the page holds no role and no ending until the end", async (t) => {
  const page = await embed(t, game.address);
  await shows(page, ".caption h3", "The start");
  await shows(page, ".deck", "the deal, every count and every death. Narration and speech are recorded, but not checked.");
  const [opening, ...moments] = await everyMoment(page);
  const ending = moments.pop();
  assert.ok(moments.length > 30);
  const secrets = /class="[^"]*\b(hunter|accomplice|inspector|protector|role|calling|secret|hunt|inspect|protect|result|winners|testimony)\b/;
  // The opening lists the roles that are dealt, and the ways to end, as every player is told them.
  assert.doesNotMatch(opening.replace(/<ul class="pool">.*?<\/ul>/s, ""), secrets);
  for (const moment of moments) {
    assert.doesNotMatch(moment, secrets);
    assert.ok(!moment.includes(game.result.title));
  }
  assert.match(ending, secrets);
  await shows(page, ".deck", `The ending: ${game.result.title}.`);
  assert.deepEqual(await rolesOn(page), game.ids.map((id) => game.result.roles[id]));
  assert.deepEqual((await page.locator(".winners .person > :last-child").allTextContents()).sort(), game.result.winners.map(game.name).sort());
  await page.locator(".replay").press("Home");
  await shows(page, ".caption h3", "The start");
  assert.equal(await markupOf(page).then((markup) => markup.includes("Won by")), false);
});

test("the calendar does not say whether the game ends by day or by night", async (t) => {
  for (const open of [true, false]) {
    const ended = await tableWith(`ends-${open}`, ({ events }) => events.findLast(({ type }) => type === "counted").open === open);
    const page = await embed(t, ended.address);
    assert.deepEqual((await page.locator(".calendar button").allTextContents()).slice(-3), ["Talk", "Vote", "The end"]);
    await press(page, "Everything");
    await shows(page, ".calendar li:nth-last-child(2) button:last-child", open ? "Vote" : "Night");
  }
});

test("each character's view has their role, their allies' and their own nights, and no others", async (t) => {
  const { turn } = first("inspected");
  const page = await embed(t, game.address, `turn="${turn}"`);
  const night = game.events.filter((event) => event.turn === turn);
  const deeds = (type, id) =>
    night.filter((event) => event.type === type && (id === "all" || event.to.includes(id))).map((event) => `${seatOf(event.who ?? event.voter)}>${seatOf(event.target)}`).sort();
  for (const id of [...game.ids, "all"]) {
    await set(page, { seat: id === "all" ? id : seatOf(id) });
    const known = id === "all" ? game.ids : holders("wolf").includes(id) ? holders("wolf") : [id];
    assert.deepEqual(await rolesOn(page), game.ids.map((other) => (known.includes(other) ? game.result.roles[other] : null)), id);
    for (const [kind, type] of [["hunt", "ballot"], ["inspect", "inspected"], ["protect", "protected"]]) assert.deepEqual(await arrows(page, kind), deeds(type, id), `${id} ${kind}`);
  }
  assert.ok((await arrows(page, "hunt")).length > 0);
  await shows(page, ".deck", game.result.title);
});

test("a narrated player's night is theirs alone, and has as many steps for others whatever the player's role", async (t) => {
  // The protagonist is the seer in the first game, whose night takes two turns, and asleep in the second.
  const games = [["tests/logs/released/scenario-1-narrated-program.jsonl.gz", 10, "4"], ["examples/logs/werewolf-narrated.jsonl.gz", 9, "5"]];
  for (const [address, turn, vampire] of games) {
    const page = await embed(t, address, `turn="${turn}"`);
    const kinds = () => page.locator(".lines").last().locator("> li").evaluateAll((lines) => lines.map((line) => line.classList[0]));
    for (const [seat, expected] of [["", ["scenery", "outcome"]], [vampire, ["scenery", "count", "outcome"]]]) {
      await set(page, { seat });
      await shows(page, ".caption h3", "Night 1");
      assert.deepEqual(await kinds(), expected, `${address} ${seat}`);
      assert.equal(await page.getByRole("slider").getAttribute("aria-valuetext"), `Night 1, step ${expected.length}`);
      for (const moment of await everyMoment(page)) assert.doesNotMatch(moment, /The night is long|Whom do you choose/);
      await set(page, { turn });
    }
    for (const seat of ["0", "all"]) {
      await set(page, { seat });
      await shows(page, ".narration.secret", /The night is long.*Known only to Robin/s);
    }
  }
});

test("a vote has an arrow for each ballot, then the tie-break, then the death", async (t) => {
  const { turn, among, drawn } = first("tied", isOpenTie);
  const ballots = game.events.filter((event) => event.turn === turn && event.type === "ballot");
  const page = await embed(t, game.address, `turn="${turn}" step="1"`);
  const goneBefore = await page.locator(".seat.gone").count();
  while (!(await page.locator(".tally").count())) await press(page, "Step on");
  assert.deepEqual(await arrows(page, "vote"), ballots.map(({ voter, target }) => `${seatOf(voter)}>${seatOf(target)}`).sort());
  const tallies = await page.locator(".seat").evaluateAll((seats) => seats.map((seat) => Number(seat.querySelector(".votes")?.textContent ?? 0)));
  assert.deepEqual(tallies, game.ids.map((id) => ballots.filter(({ target }) => target === id).length));
  assert.equal(await page.locator(".lots").count(), 0);
  await press(page, "Step on");
  await shows(page, ".lots .drawn", game.name(drawn));
  assert.deepEqual(await page.locator(".lots .person > :last-child").allTextContents(), among.map(game.name));
  assert.equal(await page.locator(".seat.gone").count(), goneBefore);
  await press(page, "Step on");
  await shows(page, ".outcome", `${game.name(drawn)} is voted out.`);
  assert.match(await page.locator(".seat").nth(seatOf(drawn)).getAttribute("class"), /gone/);
});

test("keys, the calendar and playback move the reader, and a moment can be linked to", async (t) => {
  const page = await visit(t, `${home}?log=${game.address}`, { prepare: (page) => page.clock.install() });
  await verdictOn(page);
  for (const title of ["Day 1", "The vote of day 1", "Night 1", "Day 2"]) {
    await page.keyboard.press("ArrowRight");
    await shows(page, ".caption h3", new RegExp(`^${title} `));
  }
  await press(page, "Day 1: Talk");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  const latest = await page.locator(".latest .prose").textContent();
  await press(page, "Everything");
  await page.waitForURL(/#turn=\d+&step=\d+&seat=all$/);
  assert.equal(await page.locator(".latest .prose").textContent(), latest);
  const linked = await visit(t, page.url());
  await verdictOn(linked);
  assert.equal(await linked.locator(".lines").textContent(), await page.locator(".lines").textContent());
  await page.getByRole("combobox").selectOption("3");
  await page.waitForURL(/seat=3$/);
  await press(page, "Play");
  await page.clock.runFor(40_000);
  assert.doesNotMatch(await page.locator(".caption h3").textContent(), /^Day 1/);
});

const seatsWith = (page, selector) => page.locator(selector).evaluateAll((seats) => seats.map((seat) => seat.querySelector(".name").textContent));
const cardsOn = (page) => page.locator(".moments button > :last-child").allTextContents();

test("the ring follows the line that the reader scrolls to, and lights up those who are named in it", async (t) => {
  const page = await embed(t, NIGHT_MAIL);
  await press(page, "Next: Day 1");
  await shows(page, ".focused", "Yes, I boarded last");
  assert.deepEqual([await page.locator(".speech").count(), await arrows(page, "suspect")], [42, []]);

  await page.locator(".pane").evaluate((pane) => pane.scrollBy(0, 250));
  await page.locator(".focused", { hasNotText: "Yes, I boarded last" }).waitFor();
  await page.getByText("For the record. One:").click();
  await shows(page, ".focused", "For the record. One:");
  assert.deepEqual([...new Set(await page.locator(".focused mark").allTextContents())].slice(0, 2), ["Robin", "Odile"]);
  assert.deepEqual(await seatsWith(page, ".seat:has(.halo)"), ["Brandt"]);
  assert.deepEqual(await arrows(page, "suspect"), ["1>0", "2>0"]);
  await page.mouse.move(0, 0);
  assert.deepEqual((await seatsWith(page, ".seat.named")).sort(), [...new Set(await page.locator(".focused mark").allTextContents())].sort());
  await page.locator(".focused mark", { hasText: "Odile" }).first().hover();
  assert.deepEqual(await seatsWith(page, ".seat.named"), ["Odile"]);

  await page.locator(".pane").evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await shows(page, ".caption h3", "round 7");
  assert.equal((await arrows(page, "suspect")).length, 6);

  // The vote follows the talk in the same thread, which scrolls to it.
  await press(page, "Next: The vote of day 1");
  await page.waitForFunction((line) => line.getBoundingClientRect().bottom <= line.closest(".pane").getBoundingClientRect().bottom + 1, await page.locator(".outcome").elementHandle());
  assert.equal(await page.locator(".speech").count(), 42);
  await shows(page, ".focused", "Pia is voted out.");
});

test("a moment tells nothing until the reader gets there, unless they ask for everything", async (t) => {
  const page = await embed(t, NIGHT_MAIL);
  const ahead = ["The first words.", "Early in the talk.", "Halfway through the talk.", "Late in the talk.", "The votes are counted.", "How it ends."];
  assert.deepEqual(await cardsOn(page), ahead);
  await page.getByRole("button", { name: "The votes are counted." }).press("Enter");
  await shows(page, ".moments [aria-current=true]:focus", "Pia is voted out, with 5 of 6 votes.");
  assert.equal((await cardsOn(page)).at(-1), "How it ends.");
  await page.keyboard.press("Home");
  assert.deepEqual(await cardsOn(page), ahead);
  await press(page, "Everything");
  await page.getByRole("button", { name: "3 players suspect Pia (vampire)." }).click();
  await shows(page, ".focused", "My reviews.");
});

test("a phone's first screen has the stamp, the title, the ring and the first words, and the rest follows", async (t) => {
  for (const [lang, colorScheme] of [["en", "light"], ["ja", "dark"]]) {
    const page = await embed(t, NIGHT_MAIL, `lang="${lang}"`, { viewport: { width: 360, height: 640 }, colorScheme });
    await shows(page, ".opening", lang === "ja" ? "最初の発言" : "The first words");
    const topOf = async (selector) => (await page.locator(selector).first().boundingBox()).y;
    const tops = await Promise.all([".stamp", "h2", ".ring", ".prose", ".viewpoints", ".deck", ".verdict"].map(topOf));
    assert.deepEqual(tops, tops.toSorted((a, b) => a - b));
    assert.ok(tops[3] < 540, `the first words are at ${tops[3]} px`);
    await assertFit(page);
    await set(page, { turn: 8, seat: "all" });
    await assertFit(page);
  }
});

test("a picture has the words in focus, and an adventure's has its place", async (t) => {
  const cases = [[NIGHT_MAIL, 'turn="1" step="2"', /Night Mail.*Day 1.*Suspects.*Odile.*Robin, my treasure/], [quest.address, 'turn="2"', /The long gallery.*Black water/]];
  for (const [address, attributes, words] of cases) {
    const page = await embed(t, address, attributes);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
    assert.match(readFileSync(await download.path(), "utf8"), words);
  }
});

test("a range offers only its turns, with the author's caption", async (t) => {
  const { turn } = first("counted");
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay src="${new URL(game.address, home)}" range="${turn}"><p slot="turn-${turn}">Watch this.</p></gyoji-replay>`));
  await shows(page, ".excerpt", `The author chose turn ${turn}.`);
  assert.ok(await page.getByText("Watch this.").isVisible());
  await page.locator(".replay").press("End");
  await shows(page, ".outcome", "is voted out");
  assert.deepEqual(await page.locator(".calendar button").allTextContents(), ["Vote"]);
  await press(page, "Show all turns");
  await shows(page, ".calendar", "The end");
});

test("a live game carries the reader along, as far as its ending", async (t) => {
  const { turn } = first("counted");
  let body = logOf(game.records.slice(0, turn + 1));
  const prepare = (page) => page.clock.install().then(() => page.route("**/live.jsonl", (route) => route.fulfill({ body })));
  const page = await visit(t, `${home}?log=live.jsonl`, { prepare });
  await shows(page, ".stamp", "In progress");
  await shows(page, ".caption h3", "The vote of day 1");
  await shows(page, ".onward", "The game goes on.");
  assert.doesNotMatch(await page.locator(".headline").textContent(), /abandoned/);
  body = logOf(game.records);
  await page.clock.fastForward(5000);
  await shows(page, ".deck", game.result.title);
});

test("refusals are shown with their reasons under Everything alone, and prompts only to their own seat", async (t) => {
  const page = await embed(t, quest.address, 'turn="1"');
  for (const seat of ["", "0"]) {
    await set(page, { seat });
    await shows(page, ".narration", "You lift the lantern");
    assert.doesNotMatch(await markupOf(page), /You leap|no exit leads|class="refusal/);
    assert.deepEqual(await page.locator(".exchanges button").allTextContents(), seat ? ["Ilse"] : []);
  }
  await press(page, "Everything");
  await shows(page, ".refusal", "You leap straight to the silver. <img");
  assert.deepEqual(await page.locator(".refusal .ops li").allTextContents(), ["move to: seamno exit leads from here to seam", "resolve_voteonly the scenario's author may use this op"]);
  await shows(page, ".refusal", /try 2.*no JSON object/);
  await page.locator(".exchanges button").nth(1).click();
  await shows(page, ".testimony pre", "A rusted wheel stands over the shaft.");
  await shows(page, ".testimony pre", '"op":"resolve_vote"');
  await assertFit(page);
  await set(page, { lang: "ja" });
  await shows(page, ".why", "ここからseamへの出口はありません");
  await claimsShow(page, "語りと発言は記録されていますが、検証はしていません。");
});

test("an adventure has places, things and dice, and names no place before the reader is there", async (t) => {
  const page = await embed(t, quest.address);
  assert.doesNotMatch(await markupOf(page), /long gallery|silver seam|class="ring/);
  const roll = quest.events.find(({ type }) => type === "rolled");
  await set(page, { turn: roll.turn });
  await shows(page, ".roll", `${roll.total} against 10`);
  assert.deepEqual(await page.locator(".die").allTextContents(), roll.dice.map(String));
  assert.deepEqual(await page.locator(".route li").allTextContents(), ["The pit head", "The long gallery"]);
  await shows(page, ".things", "lantern");
  await shows(page, ".company", /The narrator.*bot/);
});

test("a forged log shows what holds, names the record that does not, and never an ending", async (t) => {
  const { turn, died } = first("counted");
  const [death, winner] = [structuredClone(game.records), structuredClone(game.records)];
  death[turn].events.find(({ type }) => type === "counted").died = game.ids.find((id) => id !== died);
  winner.at(-1).result.title = "Everybody wins";
  const logs = [[publish("death.jsonl", rechained(death)), turn + 1], [publish("winner.jsonl", rechained(winner)), winner.length]];
  for (const [address, record] of logs) {
    const page = await embed(t, address);
    await shows(page, "h2", `This log breaks at record ${record}`);
    if (record === turn + 1) {
      await press(page, "Show why, which may give away a secret");
      await shows(page, ".deck", `"${died}"`);
    } else await shows(page, ".deck", "The ending that it states is not the one that the rules give.");
    await set(page, { seat: "all", turn: 999 });
    await shows(page, ".onward", "The replay stops here");
    assert.equal((await page.locator(".seat.gone").count()) > 0, record !== turn + 1);
    assert.doesNotMatch(await markupOf(page), new RegExp(`${game.result.title}|Everybody wins|Won`));
  }
  const pinned = await embed(t, game.address, `digest="${"0".repeat(64)}" seat="all" turn="999"`);
  await shows(pinned, "h2", "not the log that was pinned");
  assert.ok(!(await markupOf(pinned)).includes(game.result.title));
});

test("a fault that only quotes the word “result” is not taken for a false ending", async (t) => {
  const records = structuredClone(game.records);
  records[1].events[0].text = "the result, and the winners";
  await press(await embed(t, publish("quote.jsonl", rechained(records))), "Show why, which may give away a secret");
});

test("markup in any text of a log stays text, in the page and in a saved picture", async (t) => {
  const hostile = await played("markup", board("markup.yaml", MARKUP, Array(6).fill(MARKUP), "<b>wolf"), "markup", "--table");
  const page = await embed(t, hostile.address, 'seat="all"');
  for (const moment of await everyMoment(page)) assert.doesNotMatch(moment.replace(/"[^"]*"/g, '""'), /<img|<b>|\u202e/);
  await shows(page, "h2", "<img src=x");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SVG")]);
  const picture = readFileSync(await download.path(), "utf8");
  assert.match(picture, /&lt;img/);
  assert.doesNotMatch(picture, /<img/);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
  await press(page, "Copy embed code");
  assert.match(await page.locator(".shared textarea").first().inputValue(), /digest="[0-9a-f]{64}" turn="\d+" seat="all">/);
});

test("it fits, and is accessible, from a phone up: with 24 long names, in Japanese, light and dark", async (t) => {
  const names = Array.from({ length: 24 }, (_, index) => (index % 2 ? `勘解由小路・アレクサンドラ${index}` : `Wolfeschlegelsteinhausen-Bergerdorff ${index}`));
  const crowd = await played("crowd", board("crowd.yaml", "二十四人の村", names), "crowd", "--table");
  const narrated = await played("narrated", NINE, "narrated", "--seat", "bot:sleuth");
  const cases = [
    [crowd, 'turn="2" lang="ja"', 360, "light"],
    [crowd, 'turn="999"', 1280, "dark"],
    [game, `turn="${first("inspected").turn}" seat="all"`, 360, "dark"],
    [game, `turn="${first("inspected").turn}" seat="all"`, 1280, "light"],
    [narrated, 'turn="2" seat="0"', 360, "light"],
  ];
  for (const [{ address }, attributes, width, colorScheme] of cases) {
    const page = await embed(t, address, attributes, { viewport: { width, height: 800 }, colorScheme });
    if (attributes.includes("ja")) await shows(page, ".choices", "ネタバレなし");
    await assertFit(page);
  }
});
