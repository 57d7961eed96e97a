// Finishes the package's scripts and styles. `cargo xtask pkg` runs it, after making the bindings.
// Usage: node web/build.js FOLDER BUNDLE…
// FOLDER is that of the release, within the package. xtask/src/release.rs names it afterwards.

import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

const [out, ...bundles] = process.argv.slice(2);
const SINGLE_FILE = "single-file.js";
const SINGLE_FILE_RATINGS = "single-file-ratings.js";
/** These import nothing when they run: see web/js/lib/packed-worker.js. */
const PACKED_WORKERS = ["seal-worker.js", "script-worker.js", "scriptplay-worker.js", "single-file-survey.js"];
const THEME = "web/kit/src/theme.css";
const scripts = readdirSync("web/js").filter((name) => name.endsWith(".js"));
/** The bundles that replay a game. The loader imports their Japanese, so they alone declare its type. */
const GAMES = readdirSync("web").filter((name) => existsSync(`web/js/${name}.ja.d.ts`));
/** Files of the package stay imports of each other. Only web/js/lib is copied into them. */
const siblings = [...scripts, ...readdirSync("web").flatMap((name) => [`${name}.js`, `${name}.ja.js`])];
/** @type {import("esbuild").Plugin} */
const apart = {
  name: "apart",
  setup: (it) =>
    it.onResolve({ filter: /^\.\.?\/[\w.-]+$/ }, ({ path, resolveDir }) =>
      siblings.includes(basename(path)) && resolve(resolveDir, path, "..") === resolve("web/js") ? { path: `./${basename(path)}`, external: true } : undefined,
    ),
};

/** @param {import("esbuild").BuildOptions} source */
async function minified(source) {
  const { outputFiles } = await build({ ...source, bundle: true, minify: true, format: "esm", charset: "utf8", write: false });
  return outputFiles[0].text;
}

/** @type {(name: string, contents: string) => Promise<void>} */
const writeScript = async (name, contents) => writeFileSync(join(out, name), await minified({ stdin: { contents, resolveDir: "web/js" }, plugins: [apart], external: ["node:*"] }));

/** @type {(crate: string) => Record<string, string>} */
const catalogue = (crate) => (existsSync(join(crate, "ja.json")) ? JSON.parse(readFileSync(join(crate, "ja.json"), "utf8")) : {});
/** @type {(crate: string, dependency: string) => boolean} */
const dependsOn = (crate, dependency) => readFileSync(join(crate, "Cargo.toml"), "utf8").includes(`\ngyoji-${dependency}.`);
const engineCrates = readdirSync("engine").filter((name) => existsSync(`engine/${name}/ja.json`));

for (const name of scripts.filter((name) => ![SINGLE_FILE, SINGLE_FILE_RATINGS, ...PACKED_WORKERS].includes(name))) await writeScript(name, readFileSync(join("web/js", name), "utf8"));

/** The crates of web/ that a bundle is made of, each after those that it depends on. @type {(name: string) => string[]} */
function cratesOf(name) {
  const libraries = [...readFileSync(`web/${name}/Cargo.toml`, "utf8").matchAll(/^gyoji-web-(\w+)/gm)].flatMap((found) => cratesOf(found[1]));
  return [...new Set([...libraries, name])];
}

/** The theme, and then the sheet beside each component. @type {(name: string) => Promise<string>} */
function stylesOf(name) {
  const inCrate = (/** @type {string} */ crate) => 
    readdirSync(`web/${crate}/src`, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".css"))
      .map((path) => `web/${crate}/src/${path.replaceAll("\\", "/")}`)
      .sort();
  const sheets = cratesOf(name).flatMap(inCrate).sort((a, b) => Number(b === THEME) - Number(a === THEME));
  return minified({ stdin: { contents: sheets.map((path) => `@import "./${path}";`).join(""), loader: "css", resolveDir: "." } });
}

for (const name of bundles) {
  const styles = await stylesOf(name);
  const views = `viewsLoader(() => new URL("./${name}_views.wasm", import.meta.url), initSync)`;
  const bindings = readFileSync(join(out, `${name}.js`), "utf8").replace(/^import \* as (\w+) from "\.\/__wasm_split\.js"/m, `import { viewsLoader } from "./lib/views.js"; const $1 = { __wasm_split_load_views: ${views} };`);
  // The site's styles are the page's. Any other bundle's go into its shadow root.
  if (name === "site") writeFileSync(join(out, "site.css"), styles);
  await writeScript(`${name}.js`, name === "site" ? bindings : `${bindings}\nexport const styles = ${JSON.stringify(styles)};`);

  if (!existsSync(`web/${name}/ja.json`)) continue;
  // A replay words its own game's messages. The site and its panels may be handed any game's.
  const engines = GAMES.includes(name) ? engineCrates.filter((crate) => crate === name || dependsOn(`engine/${name}`, crate)) : engineCrates;
  const crates = [...engines.map((crate) => `engine/${crate}`), ...cratesOf(name).map((crate) => `web/${crate}`)];
  const table = JSON.stringify(Object.assign({}, ...crates.map(catalogue)));
  await writeScript(`${name}.ja.js`, `const table = ${table}; export default (key) => (Object.hasOwn(table, key) ? table[key] : undefined);`);
}

/** The scripts below import nothing when they run, so the bundles' bindings are copied into them. @type {import("esbuild").Plugin} */
const built = { name: "built", setup: (it) => it.onResolve({ filter: new RegExp(`^\\.\\.?/(seal|figures|analysis|scriptplay|${GAMES.join("|")})(\\.ja)?\\.js$`) }, ({ path }) => ({ path: resolve(out, basename(path)) })) };
for (const name of PACKED_WORKERS) {
  // A worker that is no module has no address of its own, and needs only the names of files.
  const define = { "import.meta.url": '"carried:/"' };
  writeFileSync(join(out, name), await minified({ entryPoints: [`web/js/${name}`], plugins: [built], define }));
}
/** The figures' bundle asks for the package's survey.js, whose worker a single file carries. @type {import("esbuild").Plugin} */
const surveyCarried = {
  name: "surveyCarried",
  setup(it) {
    it.onResolve({ filter: /^\.\/survey\.js$/ }, () => ({ path: resolve("web/js/survey.js") }));
    it.onResolve({ filter: /\/survey-thread\.js$/ }, () => ({ path: resolve("web/js/lib/survey-carried.js") }));
  },
};
for (const name of [SINGLE_FILE, SINGLE_FILE_RATINGS]) {
  writeFileSync(join(out, name), await minified({ entryPoints: [`web/js/${name}`], inject: ["web/js/lib/carried.js"], plugins: [built, surveyCarried] }));
}

// These keep their addresses from release to release, and lead into the folder of their own.
const folder = basename(out);
writeFileSync(join(out, "../gyoji.js"), readFileSync(join(out, "gyoji.js"), "utf8").replace(/"\.\/(?=[\w.-]+\.(js|wasm)")/g, `"./${folder}/`));
writeFileSync(join(out, "../start-site.js"), `import "./${folder}/start-site.js";\n`);
writeFileSync(join(out, "../verifier-command.js"), `#!/usr/bin/env node\nimport "./${folder}/verifier-command.js";\n`);
