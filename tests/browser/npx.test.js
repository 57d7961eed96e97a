// `npx gyoji verify`, from `npm pack` of pkg/ in another project, beside the native command.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, built, fixture, gyoji, logOf, rechained, recordsOf, scratch } from "./support.js";

const project = join(scratch, "project");
const npm = (...args) => execFileSync("npm", args, { cwd: project, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(project, name), text);
const copy = (from, to) => cpSync(join(ROOT, from), join(project, to), { recursive: true });

mkdirSync(project);
write("package.json", "{}");
npm("install", "--offline", "--no-audit", "--no-fund", npm("pack", "--silent", join(ROOT, "pkg")));
copy("tests/logs", "logs");

const run = (program, args, input) => spawnSync(program, args, { cwd: project, input, encoding: "utf8", maxBuffer: 1 << 26 });
const packaged = (args, input) => run(join(project, "node_modules/.bin/gyoji"), args, input);
const parsed = (lines) => lines.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** Both commands must print the same and exit with `status`. Gives what they printed. */
function agreed(status, args, input) {
  const [ours, native] = [packaged(["verify", ...args], input), run(built("gyoji"), ["verify", ...args], input)];
  const read = args.includes("--json") ? parsed : String;
  assert.deepEqual(read(ours.stdout), read(native.stdout), ours.stderr);
  assert.deepEqual([ours.status, native.status], [status, status], args.join(" "));
  return read(ours.stdout);
}

test("npx finds it, and it words a verdict as the native command does", () => {
  const log = "logs/released/scenario-2-table-signed.jsonl.gz";
  assert.equal(run("npx", ["--no-install", "gyoji", "verify", log]).stdout, agreed(0, [log]));
  assert.match(agreed(1, ["logs/independent/"]), /of 14 logs verified/);
});

test("every kept log has the native verdict", () => {
  const kept = readdirSync(join(project, "logs"), { recursive: true }).filter((name) => /\.jsonl(\.gz)?$/.test(name));
  assert.equal(agreed(1, ["--json", "logs"]).length, kept.length);
});

test("each exit status is the native one, with pins and standard input too", () => {
  const log = "logs/released/landwars-1-signed.jsonl.gz";
  const [{ digest, signer, header, seats }] = agreed(0, ["--json", log]);
  const { name, key } = seats.find((seat) => seat.key);
  const other = "ab".repeat(32);
  agreed(0, [log, "--digest", digest, `--signer=${signer}`, "--header", header, "--seat-key", `${name}=${key}`]);
  for (const pin of ["digest", "signer", "header", "plan"]) agreed(1, [log, `--${pin}`, other]);
  agreed(1, [log, "--seat-key", `${name}=${other}`, "--seat-key", `${name}=${key}`]);
  agreed(3, ["logs/independent/in-progress.jsonl"]);
  agreed(0, ["-"], readFileSync(join(project, log)));
  agreed(2, ["-"], "no log");
  mkdirSync(join(project, "empty/.hidden"), { recursive: true });
  copy(fixture("plain"), "empty/.hidden/plain.jsonl");
  agreed(2, ["empty"]);
  write("huge.jsonl", "");
  truncateSync(join(project, "huge.jsonl"), (256 << 20) + 1);
  agreed(2, ["huge.jsonl"]);
});

test("it waits for a pipe that is slow to fill", () => {
  const slowly = "(sleep 1; cat logs/independent/plain.jsonl) | node_modules/.bin/gyoji verify -";
  assert.match(run("sh", ["-c", slowly]).stdout, /^-: verified/);
});

test("seals hold only under the trust that is pinned, and with their plan beside them", () => {
  const { trust } = JSON.parse(readFileSync(join(project, "logs/sealed/expected.json"), "utf8"));
  const sealed = (...args) => agreed(0, ["--json", ...args])[0].claims.sealed.status;
  assert.equal(sealed("logs/sealed", "--trust", trust), "holds");
  assert.equal(sealed("logs/sealed"), "not_checked");
  copy("tests/logs/sealed", "damaged");
  write("damaged/plan.json", "{");
  assert.equal(sealed("damaged", "--trust", trust), "not_checked");
  assert.match(packaged(["verify", "damaged"]).stderr, /plan\.json in damaged cannot be used/);
});

test("two games that follow the same one are found out, though each verifies alone", () => {
  const records = recordsOf(fixture("season-2")).map((record) => ({ ...record, private: undefined }));
  copy(fixture("season-1"), "fork/1.jsonl");
  copy(fixture("season-2"), "fork/2.jsonl");
  records[1].inputs.find((input) => input.sheet).sheet.strategy = "Take two.";
  write("fork/3.jsonl", logOf(rechained(records)));
  agreed(0, ["fork/3.jsonl"]);
  agreed(1, ["fork"]);
});

test("a pinned plan that lacks a game is incomplete, and an abort is told", async () => {
  await gyoji("league", "landwars", "--seat", "bot:random", "--games", "3", "--out", join(project, "cup"));
  const { digest } = agreed(0, ["--json", "cup"])[0].plan;
  agreed(0, ["cup", "--plan", digest]);
  const second = readdirSync(join(project, "cup")).find((name) => name.startsWith("game-0002.jsonl"));
  rmSync(join(project, "cup", second));
  agreed(3, ["cup", "--plan", digest]);
  write(`cup/${second}.aborted`, JSON.stringify({ plan: digest, number: 2, reason: "it broke", details: [] }));
  assert.match(agreed(3, ["cup", "--plan", digest]), /it broke/);
});

test("no name of a file, a seat or an option can drive a terminal", () => {
  const trick = "\u001b]0;x\u0007\u009b\u202e";
  const records = recordsOf(fixture("plain"));
  records[0].seats[0].name = "\u009b\u202e";
  write(`${trick}.jsonl`, logOf(rechained(records)));
  for (const args of [[`${trick}.jsonl`], ["--json", `${trick}.jsonl`], [`${trick}-absent`], [`--${trick}`]]) {
    const { stdout, stderr } = packaged(["verify", ...args]);
    assert.match(stdout + stderr, /202e/);
    assert.ok([..."\u001b\u0007\u009b\u202e"].every((character) => !(stdout + stderr).includes(character)), stdout + stderr);
  }
});

test("what it cannot check is refused, and never passed over", () => {
  const log = "logs/independent/plain.jsonl";
  const refusals = [
    [["verify", log, "--receipts", "logs"], /cannot check receipts/],
    [["verify", log, "--digest", "ab", "--digest", "cd"], /only once/],
    [["verify", log, "--sealed"], /--sealed/],
    [["verify"], /name a log/],
    [["play", "landwars"], /only the command verify/],
  ];
  for (const [args, words] of refusals) {
    const { status, stdout, stderr } = packaged(args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, words);
  }
  assert.equal(packaged(["verify", "absent.jsonl"]).status, 2);
});

test("a published site is given none of it", async () => {
  await gyoji("publish", fixture("plain"), "--out", join(project, "site"));
  const forNode = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.includes("verifier"));
  assert.equal(forNode(join(ROOT, "pkg")).length, 4);
  assert.deepEqual(forNode(join(project, "site")), []);
});
