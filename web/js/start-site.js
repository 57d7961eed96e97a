// Starts the site, and lends it what is simpler in JavaScript. web/site/src/host.rs is the other half.

import "./gyoji.js";
import { dropped, picked } from "./lib/files.js";
import { languageOf } from "./panel.js";
import init, { start } from "./site.js";

const REMEMBERED = "gyoji-language";

/** A browser may refuse storage altogether.
 * @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function wantedLanguage() {
  const wishes = [new URLSearchParams(location.search).get("lang"), withStorage((storage) => storage.getItem(REMEMBERED)), ...navigator.languages];
  return wishes.map((tag) => tag?.toLowerCase().split("-")[0]).find((tag) => tag === "en" || tag === "ja") ?? "en";
}

/** Sets the page's language, and gives its catalogue. Without one, the page stays in English.
 * @param {string} language */
function speak(language) {
  document.documentElement.lang = language;
  // So that a replay does not show in English first.
  languageOf("landwars").catch(console.error);
  return languageOf("site").catch((error) => {
    document.documentElement.lang = "en";
    console.error(error);
  });
}

/** @param {string} language */
function choose(language) {
  withStorage((storage) => storage.setItem(REMEMBERED, language));
  return speak(language);
}

// The page does not name the styles, so that they are always those of this script's release.
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("./site.css", import.meta.url) }));
const [catalogue] = await Promise.all([speak(wantedLanguage()), init({ module_or_path: new URL("./site_bg.wasm", import.meta.url) })]);
start({ choose, dropped, picked }, catalogue);
