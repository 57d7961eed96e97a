// The wasm gives the verdicts that the command does.
import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { verify } from "../../pkg/gyoji.js";
import { ROOT, fixture, gyoji, nativeVerdict, scratch, shows, staticHost, textOf, verdictOn, visit } from "./support.js";

const site = await staticHost();

for (const folder of ["independent", "released"]) {
  for (const [name, expected] of Object.entries(JSON.parse(textOf(`tests/logs/${folder}/expected.json`)))) {
    test(`${folder}/${name} is ${expected.status} in Chromium, in Node and natively`, async (t) => {
      const path = `tests/logs/${folder}/${name}`;
      const page = await visit(t, `${site}?log=${path}`);
      const verdict = await verdictOn(page);
      assert.equal(await page.getAttribute("gyoji-replay", "status"), expected.status);
      if (expected.digest) assert.equal(verdict.digest, expected.digest);
      if (expected.record) assert.equal(verdict.problem.record, expected.record);
      assert.deepEqual(verdict, await nativeVerdict(path));
      assert.deepEqual(verdict, await verify(readFileSync(path)));
    });
  }
}

test("1,000 seeded games have the same hashes natively and in Chromium's wasm", async (t) => {
  const page = await visit(t, site);
  const bots = ["random", "expander", "economist", "fortress", "sniper", "diplomat", "closer"];
  const digests = new Set();
  for (let batch = 0; batch < 1000; batch += 10) {
    const play = async (_, index) => {
      const game = batch + index;
      const seats = [0, 1, 2].map((seat) => `bot:${bots[(game + seat * seat) % bots.length]}`);
      return JSON.parse(await gyoji("play", "landwars", "--json", "--seed", `game ${game}`, "--out", join(scratch, `${game}.jsonl`), "--seat", ...seats));
    };
    for (const [index, native] of (await Promise.all(Array.from({ length: 10 }, play))).entries()) {
      // To be verified, the wasm must have worked out every event, state hash and link afresh.
      const inWasm = await page.evaluate(async (game) => {
        const { verify } = await import("./pkg/gyoji.js");
        return verify(await (await fetch(`/scratch/${game}.jsonl`)).blob());
      }, batch + index);
      assert.equal(inWasm.status, "verified");
      assert.deepEqual({ file: native.file, ...inWasm }, native);
      digests.add(inWasm.digest);
    }
  }
  assert.equal(digests.size, 1000);
});

test("verify takes text, bytes, blobs and gzip, and checks pins", async () => {
  const text = textOf(fixture("plain"));
  const { digest, signer, header } = await verify(text);
  const padded = Buffer.from(`xx${text}xx`).subarray(2, -2);
  for (const log of [`\uFEFF${text}`, padded, new TextEncoder().encode(text).buffer, new Blob([text]), gzipSync(text)]) {
    assert.equal((await verify(log, { digest, signer, header })).status, "verified");
  }
  assert.deepEqual(await verify(text, { digest: signer }), await nativeVerdict("--digest", signer, fixture("plain")));
  for (const path of [fixture("plain"), "tests/logs/released/scenario-1-table.jsonl.gz", "tests/logs/released/skirmish-1-friendly.jsonl.gz"]) {
    const pinned = await verify(readFileSync(join(ROOT, path)), { header });
    assert.deepEqual(pinned, await nativeVerdict("--header", header, path));
    assert.equal(pinned.claims.header.status, path === fixture("plain") ? "holds" : "fails");
  }
  assert.equal((await verify(text, { signer: "" })).status, "invalid");
  await assert.rejects(verify({ length: 3 }), TypeError);
});

const REFUSALS = {
  empty: ["", /empty/],
  binary: [Buffer.from(Array.from({ length: 4096 }, (_, byte) => byte)), /not a game log/],
  html: ["<!doctype html><script>alert(1)</script>", /not a game log/],
  deep: ['{"a":'.repeat(1 << 20), /64 levels/],
  huge: ["", /256 MiB/],
};

for (const [name, [contents, reason]] of Object.entries(REFUSALS)) {
  test(`a file that is ${name} is refused, as the command refuses it`, async (t) => {
    const path = join(scratch, name);
    writeFileSync(path, contents);
    if (name === "huge") truncateSync(path, 1 << 30);
    const page = await visit(t, site);
    await page.setInputFiles("input[type=file]", path);
    assert.deepEqual(await verdictOn(page), await nativeVerdict(path));
    await shows(page, ".deck", reason);
  });
}
