// Each component's styles are scoped to it. This needs no browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";

const WEB = resolve(import.meta.dirname, "../../web");
const THEME = join("kit", "src", "theme.css");
const read = (path) => readFileSync(join(WEB, path), "utf8");
const sheets = readdirSync(WEB, { recursive: true }).filter((path) => path.endsWith(".css") && path !== THEME);

/** The selectors of the rules that no other rule holds. */
function outermost(css) {
  let [depth, selector] = [0, ""];
  const selectors = [];
  for (const character of css.replace(/\/\*.*?\*\//gs, "")) {
    if (character === "{" && depth++ === 0) selectors.push(selector.trim());
    else if (character === "}" && --depth === 0) selector = "";
    else if (depth === 0) selector += character;
  }
  return selectors;
}

/** What is wrong with a sheet, given the source of the components beside it. */
function leaks(css, source) {
  const isOwn = (selector) => /^\.[a-z-]+$/.test(selector) && new RegExp(`["\\s]${selector.slice(1)}["\\s]`).test(source);
  return outermost(css).filter((selector) => !isOwn(selector));
}

/** A crate, and those of web/ that it depends on. */
function cratesOf(name) {
  const manifest = read(join(name, "Cargo.toml"));
  return [name, ...[...manifest.matchAll(/^gyoji-web-(\w+)/gm)].flatMap(([, library]) => cratesOf(library))];
}

test("a rule outside its component's class is noticed", () => {
  assert.deepEqual(leaks(".card { h3 { margin: 0 } } h3 { margin: 0 } .other { margin: 0 }", 'class="card wide"'), ["h3", ".other"]);
});

test("every rule is nested within a class of the component beside it", () => {
  assert.ok(sheets.length > 20);
  const faults = sheets.flatMap((sheet) => {
    const source = sheet.replace(/css$/, "rs");
    return existsSync(join(WEB, source)) ? leaks(read(sheet), read(source)).map((selector) => `${sheet}: ${selector}`) : [`${sheet} has no component`];
  });
  assert.deepEqual(faults, []);
});

test("no two components of a bundle style one class", () => {
  const faults = new Set();
  for (const crate of readdirSync(WEB).filter((name) => existsSync(join(WEB, name, "Cargo.toml")))) {
    const [crates, owners] = [cratesOf(crate), new Map()];
    for (const sheet of sheets.filter((path) => crates.includes(path.split(/[\\/]/)[0]))) {
      for (const selector of outermost(read(sheet))) {
        if ((owners.get(selector) ?? sheet) !== sheet) faults.add(`${selector}: ${owners.get(selector)} and ${sheet}`);
        owners.set(selector, sheet);
      }
    }
  }
  assert.deepEqual([...faults], []);
});
