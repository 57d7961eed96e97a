// Finds the bundle for a log's game, and fetches it once.

import { packaged } from "./source.js";

/** @typedef {typeof import("../landwars.js")} Bundle */
/** @typedef {Uint8Array | string} Source A log's bytes, or why there are none. */
/** @typedef {[Game, Bundle, import("../landwars.js").Prepared]} Found A game, its bundle, and the log as that has checked it. */
/**
 * @typedef {object} Game Its addresses are written out, so that a bundler can follow them.
 * @property {() => URL} wasm A loader that was copied into a page has no address to resolve it against.
 * @property {() => Promise<Bundle>} script
 * @property {() => Promise<{ default: import("../landwars.js").Language }>} catalogue
 * @property {Promise<Bundle>} [loading]
 * @property {Promise<Response | void>} [early] its wasm, if that was asked for ahead of the log
 * @property {import("../landwars.js").Language} [japanese]
 * @property {import("../landwars.js").Views} [views]
 */

/** @type {Record<string, Game>} */
const games = {
  landwars: { wasm: () => new URL("./landwars_bg.wasm", import.meta.url), script: () => import("../landwars.js"), catalogue: () => import("../landwars.ja.js") },
  scenario: { wasm: () => new URL("./scenario_bg.wasm", import.meta.url), script: () => import("../scenario.js"), catalogue: () => import("../scenario.ja.js") },
  skirmish: { wasm: () => new URL("./skirmish_bg.wasm", import.meta.url), script: () => import("../skirmish.js"), catalogue: () => import("../skirmish.ja.js") },
  script: { wasm: () => new URL("./script_bg.wasm", import.meta.url), script: () => import("../script-replay.js"), catalogue: () => import("../script.ja.js") },
};
const { landwars } = games;

/** Land Wars also judges the logs of no known game. */
const named = (name = "") => (Object.hasOwn(games, name) ? games[name] : landwars);

/** @type {AbortController | undefined} */
let guess;

/** Starts on Land Wars' engine while a log is on its way, so that waiting for the header costs that game no time. */
export function anticipate() {
  if (Object.values(games).some((game) => game.loading)) return;
  landwars.early ??= fetch(landwars.wasm(), { signal: (guess = new AbortController()).signal }).catch(() => {});
}

/** @param {Game} game */
function load(game) {
  const { wasm, early } = game;
  if (!early) guess?.abort();
  guess = landwars.early = undefined;
  game.loading ??= (async () => {
    const [module, bytes] = await Promise.all([game.script(), Promise.resolve(early).then(async (response) => response ?? packaged(wasm()))]);
    await module.default({ module_or_path: bytes });
    return module;
  })().catch((error) => {
    game.loading = undefined;
    throw error;
  });
  return game.loading;
}

/** @param {Source} source */
async function opening(source) {
  if (typeof source === "string") return "";
  const start = source.slice(0, 4096);
  const unpacked = () => new Blob([start]).stream().pipeThrough(new DecompressionStream("gzip")).getReader().read();
  return new TextDecoder().decode(start[0] === 0x1f ? await unpacked().then(({ value }) => value, () => start) : start);
}

/**
 * A glance at the log says which engine to fetch. That engine then reads the header properly, as
 * the command does, since a log may be saved in any layout and may quote anything.
 * @param {Source} source
 * @param {import("../gyoji.d.ts").Pins} pins
 * @param {import("./beside.js").Beside} beside
 * @param {string} plan the address that `beside` is asked for, if the log names a plan
 * @returns {Promise<Found>}
 */
export async function gameOf(source, pins, beside, plan) {
  const reader = await load(named(/"game"\s*:\s*"(\w+)"/.exec(await opening(source))?.[1]));
  const game = named(reader.game_of(source));
  const bundle = await load(game);
  return [game, bundle, await bundle.prepare(source, pins, beside, plan)];
}
