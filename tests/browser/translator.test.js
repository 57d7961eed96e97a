// The engine's own messages, as the command really gives them, come out in Japanese.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { TOO_LARGE, download } from "../../web/js/lib/source.js";
import { translator } from "../../web/js/lib/translator.js";
import { canonical, fixture, gyoji, logOf, rechained, recordsOf, scratch, staticHost, textOf } from "./support.js";

const site = await staticHost();
const japanese = translator({}, JSON.parse(textOf("web/kit/ja-engine.json")));
const transcribed = gunzipSync(readFileSync(new URL("logs/transcript.jsonl.gz", import.meta.url))).toString().trim().split("\n").map((line) => JSON.parse(line));
const sentence = (message) => message[0].toUpperCase() + message.slice(1) + (message.endsWith("…") ? "" : ".");

/** Quotations, JSON and the names of members stay as they are. Two English words in a row do not. */
function assertJapanese(messages) {
  const unquoted = (text) => text.replace(/「[^」]*」|"(?:[^"\\]|\\.)*("|…)/g, "");
  const isEnglish = (text) => !/[ぁ-ヿ一-龥]/.test(text) || /[a-z]{2,}[,:]? [a-z]+\b/.test(unquoted(text));
  const left = [...new Set(messages)].map(japanese).filter(isEnglish);
  assert.deepEqual([...new Map(left.map((text) => [text.replace(/\d+/g, ""), text])).values()], []);
}

const verdictsOf = async (...args) => (await gyoji("verify", "--json", ...args)).trim().split("\n").map((line) => JSON.parse(line));

/** A problem is shown both as it is and as a sentence. A match's page words its result itself. */
const messagesOf = ({ game, summary, problem, claims }) =>
  [game !== "skirmish" && summary, problem?.message, problem && sentence(problem.message), ...Object.values(claims).map(({ detail }) => detail)].filter(Boolean);

function folderOf(name, files) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  files.forEach((contents, index) => writeFileSync(join(folder, `${index}.jsonl`), contents));
  return folder;
}

/** Copies of a value, each with one part removed, added or replaced. Of a list, the first item stands for all. */
function* spoilt(value) {
  yield* [undefined, null, -1, 99, "x", [], {}];
  if (typeof value === "string" && /^[0-9a-f]{64,}$/.test(value)) yield "0".repeat(value.length);
  if (Array.isArray(value) && value.length > 0) {
    yield [...value, value[0]];
    for (const item of spoilt(value[0])) yield item === undefined ? value.slice(1) : value.with(0, item);
  } else if (value?.constructor === Object) {
    yield { ...value, extra: 1 };
    for (const [name, member] of Object.entries(value)) for (const other of spoilt(member)) yield { ...value, [name]: other };
  }
}

const spoiltLogs = (records, at) =>
  [...spoilt(records.at(at))].filter((record) => record?.constructor === Object).map((record) => records.with(at, record));

test("the verdicts on the kept logs, alone, together and pinned", async () => {
  const [{ digest, signer, header }] = await verdictsOf(fixture("plain"));
  const pins = [["--digest", digest, "--signer", signer], ["--digest", signer], ["--signer", digest], ["--header", header], ["--header", "x"]];
  const names = ["plain", "in-progress", "season-2", "all-fallback"];
  const runs = [["tests/logs", "examples/logs", "tests/browser/logs/transcript.jsonl.gz"], ...names.flatMap((name) => [[], ...pins].map((pin) => [...pin, fixture(name)]))];
  const verdicts = (await Promise.all(runs.map((args) => verdictsOf(...args)))).flat();
  assert.ok(verdicts.length > 30);
  assertJapanese(verdicts.flatMap(messagesOf));
});

test("the verdicts on logs with any one part spoilt", async () => {
  const [plain, second] = [recordsOf(fixture("plain")), recordsOf(fixture("season-2"))];
  const logs = [...spoiltLogs(plain.slice(0, 2), 0), ...spoiltLogs(plain.slice(0, 2), 1), ...spoiltLogs(plain, -1), ...spoiltLogs(second.slice(0, 1), 0)];
  const files = logs.flatMap((records) => [logOf(records), logOf(rechained(structuredClone(records)))]);
  const verdicts = await verdictsOf(folderOf("spoilt", files), fixture("season-1"));
  assert.ok(new Set(verdicts.map(({ problem }) => problem?.message)).size > 300);
  assertJapanese(verdicts.flatMap(messagesOf));
});

test("the verdicts on transcripts with any one part spoilt", async () => {
  const sealed = (record, part) => ({ ...record, private: part, private_hash: createHash("sha256").update(canonical(part ?? null)).digest("hex") });
  const logs = [0, 1].flatMap((at) => [...spoilt(transcribed[at].private)].map((part) => transcribed.slice(0, 2).with(at, sealed(transcribed[at], part))));
  const verdicts = await verdictsOf(folderOf("transcripts", logs.map((records) => logOf(rechained(structuredClone(records))))));
  assert.ok(verdicts.some(({ problem }) => /recorded reply/.test(problem.message)));
  assertJapanese(verdicts.flatMap(messagesOf));
});

test("why a log could not be fetched, and the titles of the samples", async () => {
  const failures = await Promise.all([`${site}absent.jsonl`, "no address"].map((address) => download(address, new AbortController().signal)));
  const titles = JSON.parse(textOf("games.json")).flatMap(({ title, games }) => [title, ...games.flatMap((game) => [game.title, game.note])]);
  assertJapanese([...[...failures, TOO_LARGE].map(sentence), ...titles]);
});

test("the verdicts on files that are not sound JSON Lines", async () => {
  const text = textOf(fixture("plain"));
  const header = text.slice(0, text.indexOf("\n") + 1);
  const lines = ["[]", "x", '{"a" 1}', '{"a":1,"a":2}', '{"a":1.5}', '{"a":"\\ud800"}', '{"a":"\\q"}', '{"a":"\\u12"}', "{a}", '{"a":[1 2]}', '{"a":1 2}', '{"a":', '{"a":'.repeat(99)];
  const files = ["", "{", "{}", "<html>", text + header, text.slice(0, -20), Buffer.from([0xff, 0xfe]), gzipSync(text).subarray(0, 99)];
  files.push(...lines.flatMap((line) => [`${line}\n`, `${header}${line}\n${header}`]));
  const verdicts = await verdictsOf(folderOf("unsound", files));
  assert.equal(verdicts.length, files.length);
  assertJapanese(verdicts.flatMap(messagesOf));
});

test("the rejections that a careless program is sent", async () => {
  const attitudes = [1, 2, 3, 4, 5].map((seat) => ({ seat, score: 0, reason: "none" }));
  const march = (from, to, troops) => ({ from, to, troops });
  const sheets = [
    { reinforce: [{ cell: 200, troops: 1 }, { cell: 100, troops: 0 }, { cell: 100, troops: 50 }] },
    { attacks: [march(21, 20, 99), march(21, 20, 1), march(21, 90, 1), march(16, 0, 1)] },
    { fortify: march(20, 100, 99) },
    { messages: [{ to: 0, text: "" }, { to: 1, text: "a" }, { to: 1, text: "b" }] },
    { attitudes: [{ seat: 1, score: 101, reason: "" }], strategy: "" },
    { attacks: [{ from: 1 }] },
    { reinforce: [{ cell: "one", troops: 1.5 }], strategy: 3 },
    { attacks: 3, fortify: "none", messages: [3], memory: [] },
  ];
  const replies = ["I pass.", ...sheets.map((sheet) => JSON.stringify({ strategy: "none", attitudes, ...sheet }))];
  const [program, log] = [join(scratch, "careless.mjs"), join(scratch, "careless.jsonl")];
  writeFileSync(program, `import { createInterface } from "node:readline";
    const replies = ${JSON.stringify(replies)};
    for await (const _ of createInterface(process.stdin)) console.log(replies.shift() ?? "I pass.");`);
  await gyoji("play", "landwars", "--json", "--seed", "careless", "--out", log, "--seat", `exec:node ${program}`);
  const seats = [...recordsOf(log), ...transcribed].flatMap((record) => record.private?.seats ?? []);
  const rejections = new Set(seats.flatMap(({ attempts }) => attempts.map(({ rejection }) => rejection)).filter(Boolean));
  assert.equal(rejections.size, replies.length + 1);
  assertJapanese([...rejections]);
});

test("values keep their places, and names are never translated", () => {
  assert.equal(japanese("human (seat 2) wins with 1 cell; bot (seat 0) is eliminated."), "human（席2）が1マスで勝ち、bot（席0）が脱落しました。");
  assert.equal(japanese("{1} $& (seat 2) wins with 30 cells; b (seat 0) is eliminated."), "{1} $&（席2）が30マスで勝ち、b（席0）が脱落しました。");
  assert.equal(
    japanese("Turn 3, seat 1: the sheet is not legal (attacks[0]: cell 9 is not adjacent to cell 1; strategy: the text is empty)."),
    "ターン3、席1：指示書がルールに反しています（攻撃[0]：マス9はマス1に隣接していません。戦略：テキストが空です）。",
  );
});

test("what is not wholly known stays in English", () => {
  for (const text of ["", "constructor", "turn 3: a message of a later release", `${"turn 1: ".repeat(100_000)}x`]) assert.equal(japanese(text), text);
});
