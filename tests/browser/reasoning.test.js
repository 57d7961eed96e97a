// Reasoning beside what was said, and the models that answered. The players are a mock server's scripts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { MARKUP, SIX, played, written } from "./scenarios.js";
import { assertFit, gyoji, publish, recordsOf, scratch, shows, textOf, verdictOn, visit } from "./support.js";

const LONG = `${MARKUP}\n${"A line of thought that goes on for some time, and then for some more.\n".repeat(150)}${"unbroken".repeat(40)}`;
const PHONE = { colorScheme: "dark", viewport: { width: 360, height: 800 } };

/** A legal reply in any game, which says these words. */
function legal({ properties }, prompt, words) {
  if (properties.attitudes) {
    const others = [0, 1, 2, 3, 4, 5].filter((seat) => !prompt.startsWith(`You are seat ${seat}`));
    return { strategy: words, attitudes: others.map((seat) => ({ seat, score: 0, reason: "None." })) };
  }
  if (properties.actions) return { actions: [], memory: words };
  const chosen = Object.entries(properties).filter(([, { enum: among }]) => among).map(([name, { enum: among }]) => [name, among[0]]);
  return { ...Object.fromEntries(chosen), ...(properties.say && { say: words }) };
}

/** What the server names as the model that answered. */
let answering = (asked) => `${asked}-2025`;
let requests = 0;
// "tags" thinks between tags, "mute" gives no reasoning, and "clumsy" needs two tries on turn 2.
const server = createServer(async (request, response) => {
  const { model, messages, response_format: format } = await json(request);
  const [number, prompt] = [++requests, messages.at(-1).content];
  const thought = `Thought ${number} of ${model}. ${LONG}`;
  const fails = model === "clumsy" && prompt.includes("This is turn 2 ") && !prompt.includes("LAST TRY");
  const reply = fails ? "Hm." : JSON.stringify(legal(format.json_schema.schema, prompt, `Words ${number}.`));
  const message = model === "tags" ? { content: `<think>${thought}</think>${reply}` } : { content: reply, reasoning: model === "mute" ? null : thought };
  const usage = { prompt_tokens: 900, completion_tokens: 300, prompt_tokens_details: { cached_tokens: 600 }, completion_tokens_details: { reasoning_tokens: 250 } };
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify({ id: `req-${number}`, model: answering(model, prompt), provider: "North", choices: [{ message, finish_reason: "stop" }], usage }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

function roster(...names) {
  const seat = (name) => `{ name = "${name}", player = "model:vllm/${name}", base_url = "http://127.0.0.1:${server.address().port}" }`;
  return ["--roster", written("roster.toml", `seats = [${names.map(seat).join(", ")}]`)];
}

async function play(name, ...options) {
  assert.match(await gyoji("play", ...options, "--out", join(scratch, name)), /verified/);
  return `/scratch/${name}`;
}

const war = await play("war.jsonl", "landwars", ...roster("ash", "tags", "mute", "clumsy"));
const match = await play("match.jsonl", "skirmish", "--lockstep", "--time-limit", "1m", ...roster("ash", "tags"));
const table = await played("table", written("six.yaml", textOf(SIX).replace("turns: 7", "turns: 1")), "reasoning", "--table", ...roster("ash", "birch", "cedar", "elm", "fir", "tags"));

async function embed(t, address, attributes, options) {
  const page = await visit(t, pageWith(`${LOADER}<gyoji-replay expanded src="${new URL(address, home)}" ${attributes}></gyoji-replay>`, POLICY), options);
  await verdictOn(page);
  return page;
}

const numberIn = (text, word) => Number(text.match(new RegExp(`${word} (\\d+)`))[1]);
const withheld = (name) => recordsOf(join(scratch, name)).map((record) => ({ ...record, private: undefined }));

/** Every thought that is in the page at any step of the scrubber, as "NUMBER of MODEL". */
const everyThought = (page) =>
  page.getByRole("slider").evaluate(async (slider) => {
    const thoughts = new Set();
    for (let index = 0; index <= slider.max; index++) {
      slider.value = index;
      slider.dispatchEvent(new Event("input"));
      await new Promise((drawn) => setTimeout(drawn));
      for (const [, thought] of slider.getRootNode().innerHTML.matchAll(/Thought (\d+ of \w+)/g)) thoughts.add(thought);
    }
    return [...thoughts].sort();
  });

test("in Land Wars, each voice opens its own reasoning, as text, with the provider's account", async (t) => {
  const page = await embed(t, war, 'turn="2"');
  const voices = page.locator(".voices > li");
  assert.deepEqual(await voices.evaluateAll((all) => all.map((voice) => voice.querySelectorAll(".reasoning pre").length)), [1, 1, 0, 2, 0, 0]);
  for (const [seat, name] of ["ash", "tags"].entries()) {
    const [voice, thought] = [voices.nth(seat), page.getByLabel(`The reasoning of ${name}`)];
    assert.equal(await thought.isVisible(), false);
    await voice.getByText("Reasoning", { exact: true }).click();
    const number = numberIn(await voice.locator(".strategy").textContent(), "Words");
    assert.equal(await thought.innerText(), `Thought ${number} of ${name}. ${LONG.replace("\u202e", "\\u{202e}")}`);
    const account = `answered by ${name}-2025, hosted by North, 250 tokens of reasoning, 600 tokens from its cache, request req-${number}`;
    assert.equal(await voice.locator(".reasoning .note").first().innerText(), `By the provider's account, which nothing checks: ${account}.`);
  }
  assert.equal(await page.locator(".reasoning img").count(), 0);
  assert.deepEqual(await voices.nth(3).locator(".reasoning .tag").allTextContents(), ["Try 1, rejected", "Try 2"]);

  await page.getByRole("button", { name: "Seat 2, turn 2:" }).click();
  await shows(page, ".testimony .note", "answered by mute-2025");
});

test("the keyboard opens and scrolls it, and on the next turn it is open at its top", async (t) => {
  const page = await embed(t, war, 'turn="2"');
  const thought = page.getByLabel("The reasoning of ash");
  await page.locator(".reasoning summary").first().press(" ");
  for (const key of ["ArrowRight", "Tab", "End"]) await page.keyboard.press(key);
  await page.waitForFunction((box) => box.scrollTop > 1000, await thought.elementHandle());
  await shows(page, "h3", "Table talk, turn 2");
  await page.locator(".replay").press("ArrowRight");
  await shows(page, "h3", "Table talk, turn 3");
  assert.deepEqual([await thought.isVisible(), await thought.evaluate((box) => box.scrollTop)], [true, 0]);
});

test("with the replies withheld there is no reasoning, and the notes still say who answered", async (t) => {
  const page = await embed(t, publish("public.jsonl", withheld("war.jsonl")), 'turn="2"');
  await shows(page, ".notes li", /Seat 0, who answered, by its provider's word\s*ash-2025\s*hosted by North/);
  assert.equal(await page.locator(".reasoning").count(), 0);
});

test("at a table an onlooker is shown no reasoning, a character only their own, and Everything all of it", async (t) => {
  const replies = table.records.flatMap((record) => record.private?.exchanges ?? []);
  const thoughts = (own) => own.map(({ reply }) => JSON.stringify(reply).match(/Thought (\d+ of \w+)/)[1]).sort();
  const onlooker = await embed(t, table.address, "");
  await shows(onlooker, ".lines", "This log has the players' reasoning, which gives away secrets");
  assert.deepEqual(await everyThought(onlooker), []);
  const wolf = table.ids.findIndex((id) => table.events.some((event) => event.secret && event.voter === id));
  assert.deepEqual(await everyThought(await embed(t, table.address, `seat="${wolf}"`)), thoughts(replies.filter(({ seat }) => seat === wolf)));
  assert.deepEqual(await everyThought(await embed(t, table.address, 'seat="all"')), thoughts(replies));
});

test("at a table each speech has the reasoning behind it, and each ballot its voter's", async (t) => {
  const [talk, vote] = ["said", "ballot"].map((type) => table.events.find((event) => event.type === type && event.to === null).turn);
  const page = await embed(t, table.address, `seat="all" turn="${talk}"`);
  const speeches = await page.locator(".lines .speech").allTextContents();
  assert.equal(speeches.length, 6);
  for (const speech of speeches) assert.equal(numberIn(speech, "Thought"), numberIn(speech, "Words"));
  const count = await embed(t, table.address, `seat="all" turn="${vote}" step="2"`);
  const voters = table.events.filter(({ type, turn }) => type === "ballot" && turn === vote).map(({ voter }) => `The reasoning of ${table.name(voter)}`);
  assert.deepEqual(await count.locator(".count summary").allTextContents(), voters);
});

test("in Skirmish each model's latest reply follows the clock, and the other's fog hides it", async (t) => {
  const said = recordsOf(join(scratch, "match.jsonl")).flatMap((record) => record.private?.replies ?? []);
  for (const [tick, seat, seats] of [[0, "", [0, 1]], [5, "", [0, 1]], [5, 'seat="1"', [1]]]) {
    const page = await embed(t, match, `turn="${tick}" ${seat}`);
    const expected = said.filter((one) => one.tick === tick && seats.includes(one.seat)).map(({ reply }) => numberIn(reply.text, "Words"));
    for (const [selector, word] of [[".replies > div > pre", "Words"], [".reasoning pre", "Thought"]]) {
      assert.deepEqual((await page.locator(selector).allTextContents()).map((text) => numberIn(text, word)), expected);
    }
  }
});

test("open reasoning fits a phone in every game, and has Japanese", async (t) => {
  for (const [address, attributes] of [[war, 'turn="2"'], [table.address, 'turn="1" seat="all"'], [match, 'turn="1"']]) {
    const page = await embed(t, address, `${attributes} lang="ja"`, PHONE);
    await page.getByText("思考過程", { exact: true }).first().click();
    await shows(page, ".reasoning[open] .note", "プロバイダーの申告（未検証）：応答したモデル ash-2025");
    const box = await page.locator(".reasoning[open] pre").evaluate(({ scrollWidth, clientWidth, clientHeight }) => [scrollWidth - clientWidth, clientWidth > 230, clientHeight < 450]);
    assert.deepEqual(box, [0, true, true]);
    await assertFit(page);
  }
});

test("the site rates a rerouted name apart as the command does, and the replay says that the model changed", async (t) => {
  const folder = join(scratch, "rerouted");
  mkdirSync(folder);
  const byTurn = { before: () => "old", during: (turn) => (turn < 7 ? "old" : "new"), after: () => "new" };
  for (const [name, model] of Object.entries(byTurn)) {
    answering = (asked, prompt) => (asked === "mute" ? model(numberIn(prompt, "This is turn")) : `${asked}-2025`);
    await play(`rerouted/${name}.jsonl`, "landwars", ...roster("mute", "ash"));
  }
  const page = await visit(t, home, PHONE);
  await page.setInputFiles("#log-folder", folder);
  await shows(page, ".ratings .omitted", "during.jsonl More than one model answered for mute, by its provider's word");
  const { players } = JSON.parse(await gyoji("ratings", "--json", folder));
  const rows = await page.locator(".ratings tbody tr").evaluateAll((all) => all.map((row) => ["bdi", ".rating"].map((cell) => row.querySelector(cell).textContent)));
  assert.deepEqual(rows, players.map(({ label, rating }) => [label, String(rating)]));
  assert.deepEqual(rows.map(([label]) => label).filter((label) => label.startsWith("mute")).sort(), ["mute (answered by new)", "mute (answered by old)"]);
  assert.deepEqual(await page.locator(".ratings .answered").allTextContents(), ["answered by ash-2025"]);
  await shows(page, ".ratings .guide", "Which model answered is its provider's word");
  await assertFit(page);
  await shows(await embed(t, "/scratch/rerouted/during.jsonl", ""), ".notes li", /old, new.*The model changed in the course of this game/);
});
