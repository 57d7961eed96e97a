// Draws a <gyoji-figure>: finds its logs, and hands them to the bundle that checks them and has its chart.

import "./panel.js";
import { planAddress } from "./lib/beside.js";
import { make } from "./lib/make.js";
import { NOTICES, notice } from "./lib/notice.js";
import { backoff, pause } from "./lib/pause.js";
import { pinsFrom } from "./lib/pins.js";
import { sheetOf } from "./lib/sheets.js";
import { download } from "./lib/source.js";

const NO_LIST = ["The list of games could not be read.", "対局の一覧を読み込めませんでした。"];
const NO_KIND = ["A figure needs a src, and a kind: ratings, timeline, evidence or chances.", "図にはsrcとkind（ratings、timeline、evidence、chancesのいずれか）が必要です。"];
const BUNDLES = new Map([
  ["ratings", "figures"],
  ["timeline", "figures"],
  ["evidence", "evidence"],
  ["chances", "luck"],
]);

/**
 * The logs of the shelves that a `games.json` asks to have verified.
 * @param {string} list its address
 */
async function logsIn(list) {
  const bytes = await download(list);
  if (typeof bytes === "string") throw new Error(`${list}: ${bytes}`);
  /** @type {{ verify?: boolean, games: { log: string, title: string, plan?: string }[] }[]} */
  const shelves = JSON.parse(new TextDecoder().decode(bytes));
  const games = shelves.filter(({ verify }) => verify).flatMap(({ games }) => games);
  return games.map(({ log, title, plan }) => ({ name: title, src: new URL(log, list).href, plan: planAddress(log, plan, list) }));
}

/** @type {(figure: HTMLElement, src: string) => Promise<object>} */
async function briefOf(figure, src) {
  const [address, pins] = [new URL(src, figure.baseURI), pinsFrom((name) => figure.getAttribute(name))];
  const list = /\.json$/i.test(address.pathname) ? address.href : null;
  const log = { name: address.pathname.replace(/.*\//, ""), src: address.href, plan: planAddress(src, figure.getAttribute("plan-src"), figure.baseURI) };
  return { logs: list ? await logsIn(list) : [log], list, pins, figure: figure.getAttribute("kind")?.toLowerCase() };
}

/** Draws it now, and again whenever an attribute changes. @type {(figure: HTMLElement, root: ShadowRoot) => void} */
export function drawFigure(figure, root) {
  /** @type {symbol} The latest drawing, which alone may show. */
  let latest;
  async function draw() {
    const drawing = (latest = Symbol());
    const [name, src] = [BUNDLES.get(figure.getAttribute("kind")?.toLowerCase() ?? ""), figure.getAttribute("src")];
    root.replaceChildren(notice(figure, [name && src ? NOTICES.loading : NO_KIND]));
    for (let failures = 1; name && src && drawing === latest; failures++) {
      const brief = await briefOf(figure, src).catch(console.error);
      if (drawing !== latest) return;
      if (brief) {
        const panel = make(/** @type {"div"} */ ("gyoji-panel"), {});
        const attributes = { name, brief: JSON.stringify(brief), theme: figure.getAttribute("theme") ?? "" };
        for (const [attribute, value] of Object.entries(attributes)) panel.setAttribute(attribute, value);
        return root.replaceChildren(panel);
      }
      if (failures === 1) root.replaceChildren(notice(figure, [NO_LIST], draw));
      await pause(backoff(failures));
    }
  }
  root.adoptedStyleSheets = [sheetOf(":host(:not([hidden])){display:block}")];
  new MutationObserver(draw).observe(figure, { attributeFilter: ["kind", "src", "plan-src", "plan", "trust", "digest", "signer", "theme", "lang"] });
  draw();
}
