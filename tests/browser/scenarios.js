// Scenario logs for the tests. They are played afresh, by the command.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gyoji, recordsOf, scratch } from "./support.js";

export const SIX = "examples/scenarios/six.en.yaml";
export const NINE = "examples/scenarios/nine.en.yaml";
export const MARKUP = "<img src=x onerror=window.hacked=1>\u202e";

/** Plays a game, and gives its log with what the log itself says happened. */
export async function played(name, scenario, seed, ...options) {
  const path = join(scratch, `${name}.jsonl`);
  const verdict = JSON.parse(await gyoji("play", scenario, "--json", "--force", "--seed", seed, "--out", path, ...options));
  assert.equal(verdict.status, "verified");
  const records = recordsOf(path);
  const { characters, role_assignment: deal } = records[0].setup.scenario;
  return {
    path,
    address: `/scratch/${name}.jsonl`,
    records,
    result: verdict.result,
    events: records.flatMap(({ turn, events }) => events?.map((event) => ({ ...event, turn })) ?? []),
    ids: deal?.among ?? [],
    name: (id) => characters[id].name,
  };
}

/** The first seeded game of nine bots at a table that has what a test needs. */
export async function tableWith(name, isWanted) {
  for (let seed = 0; seed < 200; seed++) {
    const game = await played(name, NINE, `table ${seed}`, "--table", "--seat", "bot:sleuth");
    if (isWanted(game)) return game;
  }
  assert.fail("no seed gave such a game");
}

export function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** A narrator that gives these replies, and then only narrates. */
export const scripted = (name, replies) =>
  `exec:node ${written(`${name}.mjs`, `import { createInterface } from "node:readline";
    const replies = ${JSON.stringify(replies)};
    for await (const line of createInterface(process.stdin)) {
      console.log(JSON.stringify((!JSON.parse(line).practice && replies.shift()) || { narration: "Time passes.", ops: [] }));
    }`)}`;

/**
 * A local server in OpenAI's format, as a roster's entry. `reply` is given the schema of each request,
 * and gives an HTTP status or the reply. Each reply costs 1.
 */
export async function mockModel(t, reply) {
  const server = createServer(async (request, response) => {
    const { schema } = (await json(request)).response_format.json_schema;
    // After a refusal, the referee asks a harmless question. It is answered for nothing.
    if (schema.properties.ok) return void response.end('{"choices": [{"message": {}}], "usage": {"prompt_tokens": 1}}');
    const answer = await reply(schema);
    const choices = [{ index: 0, message: { role: "assistant", content: JSON.stringify(answer) }, finish_reason: "stop" }];
    const fails = typeof answer === "number";
    response.writeHead(fails ? answer : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(fails ? { error: { message: "The server is in trouble" } } : { choices, usage: { prompt_tokens: 1, completion_tokens: 1000 } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `{ player = "model:vllm/mock", base_url = "http://127.0.0.1:${server.address().port}", price = { input = 0, output = 1000 } }`;
}

const flag = (key, value = true) => ({ kind: "flag_is", key, value });
const set = (key, value) => ({ op: "set_flag", key, value });

/** A board for so many names. Each turn is a talk, a vote or a night, whatever anyone does. */
export function board(file, title, [protagonist, ...others], wolf = "wolf") {
  const ids = others.map((_, index) => `c${index}`);
  const after = (phase, next, effects = []) => ({
    id: phase,
    repeatable: true,
    when: { kind: "all", of: [flag(phase), { kind: "turns_since", key: "clock", turns: 1 }] },
    effects: [...effects, set(phase, false), set(next, true), { op: "record_turn", key: "clock" }],
  });
  const count = [{ op: "resolve_vote" }];
  return written(file, JSON.stringify({
    title,
    start: "hall",
    locations: { hall: { title, description: title, present: ids } },
    protagonist: { name: protagonist },
    characters: Object.fromEntries(ids.map((id, index) => [id, { name: others[index] }])),
    role_assignment: { key: "role", pool: { [wolf]: 2, villager: ids.length - 1 }, among: ["player", ...ids] },
    secret_attributes: ["role"],
    allowed_flags: ["talk", "voting", "night"],
    vote_rules: [{ when: flag("voting") }, { when: flag("night"), voter_attribute: { key: "role", value: wolf } }],
    triggers: [{ id: "open", when: { kind: "always" }, effects: [set("talk", true)], narration: title }, after("talk", "voting"), after("voting", "night", count), after("night", "talk", count)],
    goals: [
      { id: "village", title: `${title}!`, when: { kind: "stat_at_most", key: `生存${wolf}数`, value: 0 } },
      { id: "wolves", title: `${title}?`, when: { kind: "stat_at_least", key: `${wolf}優位`, value: 0 } },
    ],
  }));
}

const proposal = (narration, ...ops) => ({ narration, ops });

/** Three rooms, a lantern and a die, told by a narrator whose first tries break the rules. */
export function adventure() {
  const scenario = written("adventure.yaml", JSON.stringify({
    title: "The Flooded Mine",
    start: "gate",
    protagonist: { name: "Ilse" },
    initial_stats: { nerve: 2 },
    locations: {
      gate: { title: "The pit head", description: "A rusted wheel stands over the shaft.", items: { lantern: { kind: "always" } }, exits: [{ to: "gallery" }] },
      gallery: { title: "The long gallery", description: "Black water lies between the rails.", exits: [{ to: "seam" }] },
      seam: { title: "The silver seam", description: "The wall glitters." },
    },
    goals: [{ id: "found", title: "Struck silver", when: { kind: "location_is", at: "seam" }, narration: "You fill your pockets." }],
  }));
  const narrator = scripted("adventure", [
    proposal(`You leap straight to the silver. ${MARKUP}`, { op: "move", to: "seam" }, { op: "resolve_vote" }),
    "I would rather not.",
    proposal("You lift the lantern from its hook.", { op: "add_item", item: "lantern" }),
    proposal("You climb down.", { op: "move", to: "gallery" }),
    proposal("Something moves in the water.", { op: "check", stat: "nerve", sides: 20, dc: 10 }),
    proposal("You wade on.", { op: "move", to: "seam" }),
  ]);
  return played("adventure", scenario, "mine", "--narrator", narrator, "--seat", "bot:sleuth");
}
