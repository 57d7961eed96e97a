// The second script of a page that `gyoji publish --single-file` writes, if its logs can be rated.
// It checks them all, and shows their ratings, their plan and a citation.

import init, { mount, styles } from "./figures.js";
// @ts-expect-error Only a game declares the type of its catalogue: see GAMES in web/build.js.
import japanese from "./figures.ja.js";
import { planAddress } from "./lib/beside.js";
import { carriedLogs, pinsInAddress } from "./lib/carried.js";
import { hearFigureTools } from "./lib/figure-tools.js";
import { make } from "./lib/make.js";
import { sheetOf } from "./lib/sheets.js";

const logs = carriedLogs().map(({ id, name }) => ({ name, src: new URL(id, location.href).href, plan: planAddress(id, null, location.href) }));
const root = /** @type {HTMLElement} */ (document.getElementById("ratings")).attachShadow({ mode: "open" });
root.adoptedStyleSheets = [sheetOf(styles)];
/** @type {{ free(): void } | undefined} */
let mounted;

function draw() {
  const { lang } = document.documentElement;
  const parent = make("div", { lang });
  mounted?.free();
  root.replaceChildren(parent);
  mounted = mount({ parent, language: lang === "ja" ? japanese : undefined, visit() {}, brief: { logs, pins: pinsInAddress(), figure: "report" } });
}

hearFigureTools();
await init({ module_or_path: new URL("./figures_bg.wasm", import.meta.url) });
new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
draw();
