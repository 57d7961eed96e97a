// The HTML that shows a replay's present moment, or a figure, on another page.

import { pinsFrom } from "./pins.js";
import { isPackageAt } from "./source.js";

/** @import { GyojiReplayElement, Moment } from "../gyoji.d.ts" */

const PLACEHOLDER = "https://example.com/";
const FRAMES = {
  replay: { title: "A game, replayed and verified by Gyoji", height: 1200, link: "The log of this game" },
  figure: { title: "A figure, made by Gyoji from verified games", height: 640, link: "The games behind this figure" },
};

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");

/**
 * A digest would stop matching at a running game's next turn. There the header is pinned, which
 * names the game, and the signer, who alone can add to it.
 * A log that does not hold keeps the pins that it had: its own would make it look sound.
 * @param {GyojiReplayElement} replay
 * @param {boolean} mayGrow whether the log is at an address where a referee could add to it
 * @returns {Record<string, string | null>}
 */
function pinsOf(replay, mayGrow) {
  const { digest, signer, header, ...others } = pinsFrom((name) => replay.getAttribute(name));
  const { verdict } = replay;
  if (verdict?.status === "incomplete" && mayGrow && digest === null) return { header: verdict.header, signer: verdict.signer, ...others, live: "" };
  return { digest: verdict?.status === "verified" || verdict?.status === "incomplete" ? verdict.digest : digest, header, signer, ...others };
}

/** @type {(pins: Record<string, string | null>) => "digest" | "signedGame" | "game" | "signer" | "unpinned"} */
function strongest({ digest, header, signer }) {
  if (digest) return "digest";
  if (header) return signer ? "signedGame" : "game";
  return signer ? "signer" : "unpinned";
}

/** The absolute form of an address, if another page could fetch it. @param {string | null | undefined} address */
function onTheWeb(address) {
  const absolute = address && URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : "";
  return absolute.startsWith("http") ? absolute : null;
}

/**
 * @param {keyof typeof FRAMES} element
 * @param {Record<string, unknown> & { src: string }} wanted its attributes
 * @param {string} loader the address of the script that defined the element
 */
function codeFor(element, wanted, loader) {
  // A bundler leaves no copy of the package that another page could load. The loader within a
  // release's folder is left for the one that keeps its address.
  const script = isPackageAt(loader) ? loader.replace(/\/[\da-f]{12}(?=\/gyoji\.js$)/, "") : `${PLACEHOLDER}pkg/gyoji.js`;
  const attributes = Object.entries(wanted).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  const listed = attributes.map(([name, value]) => (value ? `${name}="${escaped(value)}"` : name)).join(" ");
  const framed = `${new URL("embed.html", script)}?${new URLSearchParams(attributes)}`;
  const { title, height, link } = FRAMES[element];
  // The link shows only where the script cannot run. data-external keeps Quarto from copying the script in.
  const standIn = `<a href="${escaped(wanted.src)}">${link}</a>`;
  return {
    isPublic: ![wanted.src, script].some((address) => address.startsWith(PLACEHOLDER) || /^(localhost|127\.|\[::1])/.test(new URL(address).hostname)),
    tag: `<script type="module" src="${escaped(script)}" data-external="1"></script>\n<gyoji-${element} ${listed}>${standIn}</gyoji-${element}>`,
    frame: `<iframe src="${escaped(framed)}" title="${title}" width="100%" height="${height}" loading="lazy" allow="clipboard-write"></iframe>`,
  };
}

/** @type {(replay: GyojiReplayElement, moment: Moment, loader: string) => ReturnType<typeof codeFor> & { pinned: ReturnType<typeof strongest> }} */
export function replayCode(replay, moment, loader) {
  const [src, plan, previous] = ["src", "plan-src", "previous-src"].map((name) => onTheWeb(replay.getAttribute(name)));
  const pins = pinsOf(replay, src !== null);
  const wanted = { src: src ?? `${PLACEHOLDER}game.jsonl`, "plan-src": plan, "previous-src": previous, ...pins, ...moment };
  return { ...codeFor("replay", wanted, loader), pinned: strongest(pins) };
}

/** @type {(source: DOMStringMap, loader: string) => ReturnType<typeof codeFor> & { pinned: "digest" | "plan" | "noPlan" }} */
export function figureCode({ kind, src, plan, digest, trust }, loader) {
  const wanted = { kind, src: onTheWeb(src) ?? `${PLACEHOLDER}${digest ? "game.jsonl" : "games.json"}`, plan, digest, trust };
  return { ...codeFor("figure", wanted, loader), pinned: digest ? "digest" : plan ? "plan" : "noPlan" };
}
