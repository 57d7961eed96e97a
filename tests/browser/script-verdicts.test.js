// Script games get the verdicts that the command gives, in both browsers, and never run on a page's own thread.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { verify } from "../../pkg/gyoji.js";
import { BROWSERS } from "./browsers.js";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf } from "./planned.js";
import { counting, drawn, own, played, withSource, written } from "./scripts.js";
import { RELEASE, ROOT, assertFit, gyoji, nativeVerdict, scratch, shows, staticHost, verdictOn, visit } from "./support.js";

const sound = await played("sound", written("sound", counting()));
const tag = (log, attributes = "") => `${LOADER}<gyoji-replay ${attributes} src="${addressOf(home, log)}"></gyoji-replay>`;

/** Each with the status of its log, and what the problem says. */
const MISBEHAVING = {
  loops: ["for (;;) try { for (;;); } catch {}", "unreadable", /stopped in apply\(\), near line [56]: .* units of work/],
  recurses: ["const down = () => 1 + down(); down();", "unreadable", /stack's limit/],
  "recurses through map": ["const down = () => [0].map(down); down();", "unreadable", /stack's limit/],
  "recurses through generators": ["function* down() { yield* down(); } down().next();", "unreadable", /stack's limit/],
  allocates: ["for (const all = []; ; ) all.push(new Uint8Array(1 << 20));", "unreadable", /limit on memory/],
  throws: ['throw new Error("<b>no</b>");', "invalid", /failed in apply\(\), at line 6: it threw Error: <b>no<\/b>/],
  "returns a float": ["return { turn: 1.5 };", "invalid", /it returned 1\.5 at \.turn/],
};
const cases = Object.entries(MISBEHAVING).map(([name, [step, ...expected]]) => [withSource(name.replaceAll(" ", "-"), sound, counting(step)), ...expected]);
cases.push([withSource("never-loads", sound, counting("", "for (;;);")), "unreadable", /stopped as it loaded/]);
cases.push([await played("counter", written("counter", counting("state.calls = ++calls;", "let calls = 0;"))), "verified"]);
cases.push([await played("markup", own("gallery")), "verified"]);
const natives = [];
for (const [log] of cases) natives.push(await nativeVerdict(log));

/** Runs in the page. Gives what a replay shows, and whether the page's own thread ever made the JavaScript engine. */
async function outcomeOf(src) {
  const { Instance } = WebAssembly;
  let ranHere = false;
  WebAssembly.Instance = function (module, imports) {
    ranHere ||= "gyoji" in imports;
    return new Instance(module, imports);
  };
  WebAssembly.Instance.prototype = Instance.prototype;
  const replay = document.createElement("gyoji-replay");
  replay.setAttribute("src", src);
  document.querySelector("main").replaceChildren(replay);
  while (!replay.shadowRoot.querySelector(".headline")) await new Promise((tick) => setTimeout(tick, 10));
  return { verdict: replay.verdict, deck: replay.shadowRoot.querySelector(".deck").textContent, ranHere, hacked: "hacked" in window };
}

for (const [browser, open] of Object.entries(BROWSERS)) {
  test(`a script that misbehaves gets the command's verdict in ${browser}, under the manual's policy`, async (t) => {
    const page = await open(t, pageWith(LOADER, POLICY));
    for (const [index, [log, status, problem]] of cases.entries()) {
      const { verdict, deck, ranHere, hacked } = await page.evaluate(outcomeOf, addressOf(home, log));
      assert.deepEqual(verdict, natives[index], log);
      assert.deepEqual([verdict.status, ranHere, hacked], [status, false, false], log);
      if (problem) assert.match(deck, problem);
    }
  });
}

test("and in Node", async () => {
  for (const [index, [log]] of cases.entries()) assert.deepEqual(await verify(readFileSync(log)), natives[index], log);
});

test("1,000 script games have the same hashes natively, in Chromium and in Firefox", async (t) => {
  const leagues = [
    [own("arithmetic"), 560],
    ["liars-dice", 280, "--option", "dice=1"],
    ["prisoners-dilemma", 70, "--option", "rounds=1"],
    ["holdem", 60, "--option", "hands=1"],
    ["connect-four", 20],
    ["chess", 10, "--option", "moves=4"],
  ];
  const logs = [];
  for (const [index, [game, games, ...options]] of leagues.entries()) {
    const folder = join(scratch, `league-${index}`);
    await gyoji("league", game, "--games", String(games), "--seed", "hashes", "--seat", "bot:random", "bot:random", "--out", folder, ...options);
    logs.push(...readdirSync(folder).filter((name) => name.endsWith(".jsonl")).map((name) => join(folder, name)));
  }
  // The referee's digest is the last hash that it wrote. To be verified, a browser must work out every state and link afresh.
  const digests = logs.map((log) => JSON.parse(readFileSync(log, "utf8").trim().split("\n").at(-1)).hash);
  assert.equal(new Set(digests).size, 1000);
  /** Runs in the page. In a worker, `verify` starts no other, and so loads each script once. */
  const verifyAll = (loader, addresses) =>
    new Promise((done, fail) => {
      const code = `onmessage = async ({ data }) => {
        const { verify } = await import(${JSON.stringify(loader)}), found = [];
        for (const address of data) found.push(await verify(await (await fetch(address)).blob()));
        postMessage(found.map(({ status, digest }) => status === "verified" && digest));
      }`;
      const worker = Object.assign(new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" }), { onerror: fail });
      worker.onmessage = ({ data }) => done(data);
      worker.postMessage(addresses);
    });
  const addresses = logs.map((log) => addressOf(home, log));
  const check = async (open) => (await open(t, pageWith(""))).evaluate(`(${verifyAll})(${JSON.stringify(`${home}pkg/gyoji.js`)}, ${JSON.stringify(addresses)})`);
  for (const found of await Promise.all(Object.values(BROWSERS).map(check))) assert.deepEqual(found, digests);
});

test("the package has the command's own JavaScript engine, and only a script's log fetches it", async (t) => {
  assert.ok(readFileSync(join(ROOT, RELEASE, "quickjs.wasm")).equals(readFileSync(join(ROOT, "engine/script/src/sandbox/quickjs.wasm"))));
  const asked = [];
  const page = await visit(t, pageWith(LOADER, POLICY), { prepare: (page) => page.context().on("request", (request) => asked.push(request.url())) });
  for (const log of ["bots.jsonl", "werewolf-table.jsonl.gz", "skirmish.jsonl.gz"]) await page.evaluate(outcomeOf, `${home}examples/logs/${log}`);
  assert.deepEqual(asked.filter((address) => /quickjs|\/script/.test(address)), []);
  for (const [log] of cases.slice(-2)) await page.evaluate(outcomeOf, addressOf(home, log));
  assert.equal(asked.filter((address) => address.endsWith("/quickjs.wasm")).length, 1);
});

test("where a worker is refused, or the engine does not arrive, nothing is checked until it does", async (t) => {
  const refused = await visit(t, pageWith(tag(sound), POLICY.replace("worker-src blob:", "worker-src 'none'")));
  await shows(refused, "gyoji-replay p", "nothing has been checked");
  assert.equal(await refused.getAttribute("gyoji-replay", "status"), null);
  await assert.rejects(refused.evaluate(async (loader) => (await import(loader)).verify('{"game":"script"}'), `${home}pkg/gyoji.js`), /worker-src blob:/);

  const page = await visit(t, pageWith(tag(sound), POLICY), { prepare: (page) => page.route("**/quickjs.wasm", (route) => route.fulfill({ status: 503 })) });
  await shows(page, "gyoji-replay p", "nothing has been checked");
  await assertFit(page);
  await page.unroute("**/quickjs.wasm");
  assert.equal((await verdictOn(page)).status, "verified");
});

test("on the page's own origin, a policy may allow either the worker's address or a blob", async (t) => {
  for (const workers of ["'self'", "blob:"]) {
    const site = await staticHost({ "content-security-policy": `worker-src ${workers}` });
    assert.equal((await verdictOn(await visit(t, `${site}pkg/embed.html?src=${addressOf(site, sound)}`))).status, "verified", workers);
  }
});

test("a reader can stop a long check, and the element ends its worker when it has no more use for it", async (t) => {
  // Each of these calls stays within its own limit, so only the game's would end it.
  const many = counting().replace("turn < 3", "turn < 300");
  const long = withSource("long", await played("many", written("many", many)), many.replace("if (state", "for (let i = 0; i < 2e6; i++); if (state"));
  const page = await visit(t, pageWith(tag(long), POLICY), { viewport: { width: 360, height: 700 } });
  const noWorkers = () => Promise.all(page.workers().map((worker) => new Promise((ended) => worker.once("close", ended))));
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await assertFit(page);
  assert.equal(page.workers().length, 1);
  await Promise.all([noWorkers(), page.getByRole("button", { name: "Stop" }).click()]);
  await shows(page, "gyoji-replay p", "You stopped the check, so nothing has been checked.");
  assert.equal(await page.getAttribute("gyoji-replay", "status"), null);

  await Promise.all([page.waitForEvent("worker"), page.getByRole("button", { name: "Try again" }).click()]);
  await Promise.all([noWorkers(), page.locator("gyoji-replay").evaluate((replay, src) => replay.setAttribute("src", src), addressOf(home, sound))]);
  await drawn(page);
  assert.equal(page.workers().length, 1);
  await Promise.all([noWorkers(), page.locator("gyoji-replay").evaluate((replay) => replay.remove())]);
});
