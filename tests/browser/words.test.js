// The Japanese tables against the sources. This needs no browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

const ROOT = resolve(import.meta.dirname, "../..");
const LITERAL = String.raw`"(?:[^"\\]|\\.)*"`;

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const tableOf = (crate) => (existsSync(join(ROOT, crate, "ja.json")) ? JSON.parse(read(crate, "ja.json")) : {});
const cratesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`).filter((crate) => existsSync(join(ROOT, crate, "src")));

/** The first `count` arguments of each use of a macro, outside comments and tests. */
function usesOf(macro, count, crate) {
  const files = readdirSync(join(ROOT, crate, "src"), { recursive: true }).filter((name) => name.endsWith(".rs") && !name.endsWith("tests.rs"));
  const code = files.map((name) => read(crate, "src", name).split("#[cfg(test)]\nmod tests {")[0].replace(/^\s*\/\/.*/gm, "")).join("\n");
  const pattern = new RegExp(String.raw`\b(?:${macro})!\(\s*` + Array(count).fill(`(${LITERAL})`).join(String.raw`,\s*`), "gs");
  return [...code.matchAll(pattern)].map(([, ...literals]) => literals.map((literal) => JSON.parse(literal.replace(/\\\n\s*/g, ""))));
}

/** The names of a template's gaps. That of a list keeps its bar, which every language needs. */
const gaps = (template) => [...new Set([...template.matchAll(/\{(\w+\|?)[^}]*\}/g)].map(([, name]) => name))].sort();

/** `templates` gives the English for each key that the table must have. */
function assertComplete(table, templates) {
  assert.deepEqual([...templates.keys()].filter((key) => !Object.hasOwn(table, key)), [], "these have no Japanese");
  assert.deepEqual(Object.keys(table).filter((key) => !templates.has(key)), [], "these are not used");
  for (const [key, japanese] of Object.entries(table)) {
    assert.deepEqual(gaps(japanese), gaps(templates.get(key)), key);
    assert.doesNotMatch(japanese, /\{\w+ /, "only English has plurals");
  }
}

/** Words that a bundle looks up whole, and that are written somewhere other than its sources. */
const FIXED_WORDS = {
  "web/site": JSON.parse(read("games.json")).flatMap(({ title, games }) => [title, ...games.flatMap((game) => [game.title, game.note])]),
  "web/skirmish": [...read("engine/skirmish/src/catalogue.rs").matchAll(/^ +\w+ +"\w{4}" "([^"]+)"/gm)].map(([, name]) => name),
};

for (const crate of cratesIn("web")) {
  test(`all the words of ${crate} are in Japanese too`, () => {
    const templates = [...usesOf("tr|phrase", 1, crate).flat(), ...(FIXED_WORDS[crate] ?? [])];
    assertComplete(tableOf(crate), new Map(templates.map((english) => [english, english])));
  });
}

for (const crate of cratesIn("engine")) {
  test(`every message of ${crate} is in Japanese too, with the same arguments`, () => {
    assertComplete(tableOf(crate), new Map(usesOf("message", 2, crate)));
  });
}

test("a code has one meaning in the whole engine, and is no key of a bundle's", () => {
  const uses = cratesIn("engine").flatMap((crate) => usesOf("message", 2, crate));
  const english = new Map(uses);
  assert.ok(english.size > 200);
  assert.deepEqual(uses.filter(([code, template]) => english.get(code) !== template), []);
  assert.deepEqual(cratesIn("web").flatMap((crate) => Object.keys(tableOf(crate))).filter((key) => english.has(key)), []);
  assert.deepEqual(cratesIn("web").flatMap((crate) => usesOf("message", 2, crate)), [], "a bundle's own words are written with tr!");
});
