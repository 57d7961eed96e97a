// Sealed games, played against stand-ins for the beacon, the logs and the witnesses.

import assert from "node:assert/strict";
import { createHash, createPrivateKey, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { verify } from "../../pkg/gyoji.js";
import { LOADER, POLICY, home, pageWith } from "./elsewhere.js";
import { addressOf, copyOf, editJson, standIns } from "./planned.js";
import { assertFit, canonical, gyoji, gyojiServing, nativeVerdict, scratch, shows, textOf, verdictOn, visit } from "./support.js";

const FIRST = "game-0001.jsonl";
const { trust, season } = await standIns();
const sealed = await season("sealed", 2);
const late = await season("late", 1, { seconds_per_entry: 600 });

/** The referee signs another commitment for the third turn of the first game, and publishes that too. */
const twice = copyOf(sealed, "twice", (folder) =>
  editJson(join(folder, "game-0001.seals.json"), (entries) => {
    const { kind, plan, game, turn, round, signer } = entries.find((entry) => entry.kind === "turn" && entry.turn === 3);
    const commitment = { kind, plan, game, turn, round, hash: "1".repeat(64) };
    const hash = (bytes) => createHash("sha256").update(bytes).digest();
    const [d, x] = [textOf(join(scratch, ".data/signing-key")).trim(), signer].map((hex) => Buffer.from(hex, "hex").toString("base64url"));
    const key = createPrivateKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", d, x } });
    const sig = sign(null, Buffer.concat([Buffer.from("sigsum.org/v1/tree-leaf\0"), hash(hash(canonical(commitment)))]), key).toString("hex");
    entries.push({ ...commitment, signer, sig, proof: null });
  }),
);
const falseProof = copyOf(sealed, "false-proof", (folder) =>
  editJson(join(folder, "plan.json"), ({ documents: [{ seal }] }) => (seal.proof = seal.proof.replace(/(?<=root_hash=)\w{64}/, "0".repeat(64)))),
);

/** Opens a page, and notes what it asks for and which workers it starts. */
async function watched(t, address, { prepare, ...options } = {}) {
  const [asked, workers] = [[], []];
  const watch = (page) => {
    page.context().on("request", (request) => asked.push(request.url().split("/").at(-1)));
    page.on("worker", (worker) => workers.push(worker.url()));
    return prepare?.(page);
  };
  return { page: await visit(t, address, { prepare: watch, ...options }), asked, workers };
}

const tag = (folder, pin = trust) => `${LOADER}<gyoji-replay src="${addressOf(home, folder, FIRST)}" ${pin ? `trust="${pin}"` : ""}></gyoji-replay>`;

const CASES = {
  "holds under the pinned services": [sealed, trust, "holds", ".lead", "each turn's moves were fixed in public"],
  "brings its own beacon": [sealed, null, "not_checked", ".remarks", trust],
  "has a late seal": [late, trust, "not_checked", ".remarks", "The plan was witnessed only after its round"],
  "has a turn that was sealed twice": [twice, trust, "fails", "h2", "The referee sealed two versions of this game"],
  "has a false proof": [falseProof, trust, "fails", "h2", "A seal of this game is false"],
};

for (const [name, [folder, pin, standing, part, words]] of Object.entries(CASES)) {
  test(`a game that ${name} gets the command's verdict, from another origin and in Node`, async (t) => {
    const { page, asked, workers } = await watched(t, pageWith(tag(folder, pin), POLICY));
    const verdict = await verdictOn(page);
    assert.equal(verdict.claims.sealed.status, standing);
    assert.deepEqual(verdict, await nativeVerdict(join(folder, FIRST), ...(pin ? ["--trust", pin] : [])));
    await shows(page, part, words);
    // The page's own thread never loads the bindings, so it is the worker that answered.
    assert.deepEqual([workers.length, asked.includes("seal.js")], [1, false]);
    const [log, plan, ...seals] = [FIRST, "plan.json", "plan.seals.json", "game-0001.seals.json"].map((file) => readFileSync(join(folder, file)));
    assert.deepEqual(await verify(log, { trust: pin }, { plan, seals }), verdict);
  });
}

test("a page whose policy forbids the worker checks the seals itself", async (t) => {
  const { page, asked } = await watched(t, pageWith(tag(sealed), POLICY.replace(/worker-src[^;]*;/, "")));
  assert.equal((await verdictOn(page)).claims.sealed.status, "holds");
  assert.ok(asked.includes("seal.js"));
});

test("the seals are not checked if their code, or a file of them, cannot be had", async (t) => {
  for (const file of ["seals.js", "seal_bg.wasm", "game-0001.seals.json"]) {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 503, headers: { "access-control-allow-origin": "*" } }));
    const { page } = await watched(t, pageWith(tag(twice), POLICY), { prepare });
    const { status, claims, lead } = await verdictOn(page);
    assert.deepEqual([status, claims.plan.status, claims.sealed.status, claims.dice.status], ["verified", "holds", "not_checked", "not_checked"], file);
    assert.doesNotMatch(lead, /in public/);
    await shows(page, ".remarks", "Its seals were not checked here.");
  }
});

test("a frame and a single file check seals in a worker", async (t) => {
  const file = join(scratch, "sealed.html");
  await gyoji("publish", join(twice, FIRST), "--single-file", "--out", file);
  for (const address of [`${home}pkg/embed.html?src=${addressOf(home, twice, FIRST)}&trust=${trust}`, `${pathToFileURL(file).href}?trust=${trust}`]) {
    const { page, workers } = await watched(t, address);
    assert.equal((await verdictOn(page)).problem.data.code, "seal.twice");
    assert.equal(workers.length, 1);
  }
});

test("a season's page checks all its seals at once, and names the game whose seal is late", async (t) => {
  const address = await gyojiServing(t, "serve", sealed);
  const { page, asked } = await watched(t, `${address}?trust=${trust}`, { viewport: { width: 360, height: 800 } });
  await shows(page, ".seals", "The seals hold in 2 of 2 verified games.");
  await shows(page, ".coverage", "2 of 2 planned games.");
  assert.deepEqual(asked.filter((name) => name.endsWith(".seals.json")).sort(), ["game-0001.seals.json", "game-0002.seals.json", "plan.seals.json"]);
  await assertFit(page);
  await page.locator(".fixtures").getByRole("link", { name: "Game 2" }).click();
  assert.equal((await verdictOn(page)).claims.sealed.status, "holds");

  const untrusting = await visit(t, address);
  await shows(untrusting, ".seals", new RegExp(`hold in 0 of 2.*${trust}`));
  assert.equal(await untrusting.locator(".seals li").count(), 1);
  await shows(await visit(t, `${await gyojiServing(t, "serve", late)}?trust=${trust}`), ".seals", /hold in 0 of 1.*game-0001.jsonl.*witnessed only after its round/);
});

test("a reader's own folder is held to the seals in it, on its page and on a game's", async (t) => {
  const page = await visit(t, `${home}?trust=${trust}`);
  await page.setInputFiles("#log-folder", twice);
  await shows(page, ".faults", /Fork. game-0001.jsonl is invalid.*committed to turn 3 of game 1 twice/);
  await shows(page, ".plan", "A log of game 1 is invalid");
  await page.locator(".fixtures").getByRole("link", { name: FIRST }).click();
  await shows(page, "gyoji-replay h2", "The referee sealed two versions of this game");
});

test("a sealed game's verdict is in Japanese", async (t) => {
  for (const folder of [sealed, late, twice]) {
    const page = await visit(t, `${home}?log=${addressOf(home, folder, FIRST)}&trust=${trust}&lang=ja`);
    await shows(page, ".checks summary", "検証の内容");
    assert.doesNotMatch(await page.locator("gyoji-replay .headline").textContent(), /[a-z]+ [a-z]+ [a-z]+/);
  }
});
