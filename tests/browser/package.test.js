// `npm pack` of pkg/, installed in another project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer, preview } from "vite";
import { ROOT, scratch, shows, verdictOn, visit } from "./support.js";

const root = join(scratch, "project");
const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(root, name), text);

mkdirSync(root);
write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", run("npm", "pack", "--silent", join(ROOT, "pkg")));
cpSync(join(ROOT, "examples/logs/bots.jsonl"), join(root, "public/game.jsonl"));
cpSync(join(ROOT, "examples/logs/liars-dice.jsonl.gz"), join(root, "public/script.log"));

test("it verifies in Node", () => {
  write("check.js", `import { readFileSync } from "node:fs"; import { verify } from "gyoji";
    console.log((await verify(readFileSync("public/game.jsonl"))).summary);`);
  assert.match(run(process.execPath, "check.js"), /^closer \(seat 5\) wins/);
});

test("its types accept a right program and refuse a wrong one", () => {
  const check = (program) => {
    write("check.ts", `import { verify, type Status } from "gyoji"; ${program}`);
    run(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "check.ts");
  };
  check(`const status: Status = (await verify("", { digest: "ab" })).status;
    document.createElement("gyoji-replay").addEventListener("verdict", (event) => event.detail.status === status);`);
  assert.throws(() => check("await verify(7);"), ({ stdout }) => stdout.includes("TS2345"));
});

for (const mode of ["build", "dev"]) {
  test(`it works under vite ${mode}`, async (t) => {
    write("index.html", '<script type="module" src="main.js"></script><gyoji-replay src="game.jsonl" lang="ja"></gyoji-replay>');
    write("main.js", 'import "gyoji";');
    const address = { host: "127.0.0.1", port: 0 };
    const settings = { root, configFile: false, logLevel: "error", server: address, preview: address };
    const server = mode === "dev" ? await (await createServer(settings)).listen() : await build(settings).then(() => preview(settings));
    const page = await visit(t, server.resolvedUrls.local[0]);
    t.after(() => server.close());
    assert.equal((await verdictOn(page)).status, "verified");
    await page.getByRole("button", { name: "埋め込みコードをコピー" }).click();
    await shows(page, ".shared", "ダイジェスト");
    await page.locator("gyoji-replay").evaluate((replay) => replay.setAttribute("src", "script.log"));
    await page.locator("gyoji-replay[status=verified] .die").first().waitFor();
  });
}
