// The script of a page that `gyoji publish --single-file` writes. web/build.js packs the loader and
// the games' bundles into it, and gives them lib/carried.js in place of the network.

import "./gyoji.js";
import { carried, carriedLogs, pinsInAddress } from "./lib/carried.js";
import { make } from "./lib/make.js";

const WORDS = {
  en: {
    game: "Game ",
    save: "Save the log",
    other: "日本語",
    warning: "This file carries its own verifier, which its maker could have changed. To be sure, save the log and check it with your own copy of Gyoji.",
  },
  ja: {
    game: "対局 ",
    save: "ログを保存",
    other: "English",
    warning: "このファイルは検証エンジンを内蔵しており、作成者が書き換えることもできます。確かめるには、ログを保存して手元のGyojiで検証してください。",
  },
};
const STYLES = `
  body { max-width: 1180px; margin: 0 auto; background: light-dark(#fbf9f4, #16171a); color: light-dark(#1c1b19, #ece8df); font: 14px/1.45 system-ui, sans-serif; }
  header, footer { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; padding: 14px clamp(12px, 2.4vw, 28px); }
  header { padding-bottom: 0; }
  h1 { margin: 0 auto 0 0; font: 700 24px/1.2 Charter, Georgia, serif; overflow-wrap: anywhere; }
  header p { flex-basis: 100%; margin: 0; overflow-wrap: anywhere; }
  select, button { max-width: 70vw; padding: 4px 8px; font: inherit; }`;

const logs = carriedLogs();
const choice = make("select", { onchange: open }, ...logs.map(({ id, name }) => make("option", { value: id }, name)));
const replay = make("gyoji-replay", {});
for (const [name, value] of Object.entries({ expanded: "", loading: "eager", ...pinsInAddress() })) replay.setAttribute(name, value);
const [masthead, ratings] = [document.querySelector("header"), document.getElementById("ratings")];
/** The controls of the replay stand next to it, which is below the ratings if there are any. */
const bar = make("header", {});

function open() {
  replay.setAttribute("src", choice.value);
}

function save() {
  const href = URL.createObjectURL(new Blob([carried(choice.value)]));
  const name = choice.selectedOptions[0].text.replace(/^.*\/|\.gz$/gi, "");
  make("a", { href, download: `${name}.gz` }).click();
}

/** @param {"en" | "ja"} language */
function draw(language) {
  const words = WORDS[language];
  document.documentElement.lang = replay.lang = language;
  const other = language === "en" ? "ja" : "en";
  const controls = [make("label", { hidden: logs.length === 1 }, words.game, choice), make("button", { onclick: save }, words.save)];
  const description = document.querySelector("meta[name=description]")?.getAttribute("content");
  const switcher = make("button", { lang: other, onclick: () => draw(other) }, words.other);
  masthead?.replaceChildren(make("h1", {}, document.title), ...(ratings ? [] : controls), switcher, ...(description ? [make("p", {}, description)] : []));
  if (ratings) bar.replaceChildren(...controls);
  document.querySelector("footer")?.replaceChildren(words.warning);
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);
document.adoptedStyleSheets = [sheet];
draw((document.documentElement.lang || navigator.language).startsWith("ja") ? "ja" : "en");
open();
document.querySelector("main")?.replaceChildren(...(ratings ? [ratings, bar] : []), replay);
