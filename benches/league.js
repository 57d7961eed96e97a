// Plays a league of Land Wars between six models, with all its games at once, and then one of them alone.
// Its arguments are the path of `gyoji` and, if it is not to be 64, the number of games.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const [GYOJI, GAMES] = [resolve(process.argv[2]), Number(process.argv[3] ?? 64)];
const REPLY_MS = 1000;
const [SEATS, TURNS] = [[0, 1, 2, 3, 4, 5], 12];

/** A legal sheet, which places one troop. The request is only searched, since the mock shares the referee's cores. */
function reply(request) {
  const [own, cell] = [/You are seat (\d)/, /\\nCell (\d+)/].map((pattern) => Number(pattern.exec(request)[1]));
  const attitudes = SEATS.filter((seat) => seat !== own).map((seat) => ({ seat, score: 0, reason: "Unknown." }));
  const sheet = { strategy: "Hold.", reinforce: [{ cell, troops: 1 }], attacks: [], fortify: null, messages: [], attitudes, memory: "Nothing yet." };
  const message = { role: "assistant", content: JSON.stringify(sheet) };
  return JSON.stringify({ choices: [{ message, finish_reason: "stop" }], usage: { prompt_tokens: 2000, completion_tokens: 200 } });
}

let requests = 0;
const provider = createServer(async (request, response) => {
  requests++;
  const [body] = await Promise.all([text(request).then(reply), sleep(REPLY_MS)]);
  response.writeHead(200, { "content-type": "application/json" }).end(body);
});
await once(provider.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

const home = await mkdtemp(join(tmpdir(), "gyoji-league-"));
// The models have prices and a cap, so each request is charged on the disk, as a real one is.
const seat = (number) => `[[seats]]\nplayer = "model:vllm/model-${number}"\nprice = { input = 1, output = 5 }\n`;
await writeFile(join(home, "roster.toml"), `spending_cap = 1000\n${SEATS.map(seat).join("")}`);

async function league(folder, games) {
  const words = `league landwars --roster roster.toml --seed bench --json --out ${folder} --games ${games} --jobs ${games}`.split(" ");
  const env = { PATH: process.env.PATH, GYOJI_DATA_DIR: "keys", VLLM_BASE_URL: `http://127.0.0.1:${provider.address().port}` };
  const [asked, mockCpu] = [requests, process.cpuUsage()];
  const { stdout, stderr } = await promisify(execFile)("time", ["--format=%e %U %S %M", GYOJI, ...words], { cwd: home, env });
  assert.equal(JSON.parse(stdout).games, games);
  // With one request for each seat and turn, after a trial of each model, no game is longer than the first.
  assert.equal(requests - asked, SEATS.length * (1 + TURNS * games));
  const [seconds, user, system, kibibytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  const mock = process.cpuUsage(mockCpu);
  const round = (figure) => Number(figure.toFixed(2));
  return { seconds, "CPU, s": round(user + system), "peak MB": round((kibibytes * 1024) / 1e6), "the mock's CPU, s": round((mock.user + mock.system) / 1e6) };
}

const firstGame = async (folder) => (await readFile(join(home, folder, "game-0001.jsonl"), "utf8")).trim().split("\n").map((line) => JSON.parse(line).inputs);

try {
  const [together, alone] = [await league("together", GAMES), await league("alone", 1)];
  assert.deepEqual(await firstGame("together"), await firstGame("alone"));
  console.table({ [`${GAMES} games at --jobs ${GAMES}`]: together, "the longest, alone": alone });
  console.log(`Together they take ${(together.seconds / alone.seconds).toFixed(2)} times as long.`);
} finally {
  provider.close();
  await rm(home, { recursive: true });
}
