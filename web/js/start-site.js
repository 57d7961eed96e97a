// Starts the site, and lends it what is simpler in JavaScript. web/site/src/host.rs is the other half.

import "./gyoji.js";
import { dropped, picked } from "./lib/files.js";
import { make } from "./lib/make.js";
import { NOTICES, notice } from "./lib/notice.js";
import { backoff, pause } from "./lib/pause.js";
import { notePlace } from "./lib/place.js";
import { startWorker } from "./lib/worker.js";
import { languageOf } from "./panel.js";
import init, { start } from "./site.js";

const REMEMBERED = "gyoji-language";
const NO_SITE = ["The site's code could not be loaded, so nothing has been checked. Trying again…", "サイトのコードを読み込めなかったため、何も検証していません。再試行しています…"];

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
/** The data of a page that `gyoji publish` has drawn. */
const published = document.getElementById("published")?.textContent;
const query = new URLSearchParams(location.search);

/** A browser may refuse storage altogether, and a page's data may have been spoilt.
 * @template Value @param {() => Value} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function wantedLanguage() {
  const ofSite = attempt(() => String(JSON.parse(published ?? "").settings.language));
  const wishes = [query.get("lang"), attempt(() => localStorage.getItem(REMEMBERED)), ofSite, ...navigator.languages];
  return wishes.map((tag) => tag?.toLowerCase().split("-")[0]).find((tag) => tag === "en" || tag === "ja") ?? "en";
}

/** Without its catalogue, the page is in English. @param {string} lang */
const catalogueOf = (lang) => languageOf("site", make("div", { lang })).catch(console.error);

/** @param {string} language */
async function choose(language) {
  attempt(() => localStorage.setItem(REMEMBERED, language));
  const catalogue = await catalogueOf(language);
  document.documentElement.lang = catalogue ? language : "en";
  return catalogue;
}

async function loadCode() {
  for (let failures = 1; !(await init({ module_or_path: new URL("./site_bg.wasm", import.meta.url) }).catch(console.error)); failures++) {
    if (failures === 1) (page.querySelector(".check .deck") ?? page.firstElementChild)?.replaceChildren(notice(make("div", { lang: language }), [NO_SITE]));
    await pause(backoff(failures));
  }
}

/** A published page names its own styles. Any other gets those of this script's release. */
function loadStyles() {
  const link = make("link", { rel: "stylesheet", href: new URL("./site.css", import.meta.url).href });
  return published ?? new Promise((settled) => document.head.append(Object.assign(link, { onload: settled, onerror: settled })));
}

const language = wantedLanguage();
// A published page that is asked for something else must not show meanwhile.
if (!published || query.has("log") || query.has("view")) page.replaceChildren(notice(make("div", { lang: language }), [NOTICES.loading]));
const [catalogue] = await Promise.all([catalogueOf(language), loadCode(), loadStyles()]);
document.documentElement.lang = catalogue ? language : "en";
const comeBack = notePlace();
start({ choose, dropped, picked, notePlace, published, startTables: () => startWorker(new URL("./tables.js", import.meta.url)) }, catalogue);
comeBack();
