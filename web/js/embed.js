// The page of an iframe: one replay or figure, whose attributes and captions are in the address.

import "./gyoji.js";
import { make } from "./lib/make.js";
import { PINS } from "./lib/pins.js";

const ATTRIBUTES = ["kind", "src", "plan-src", "previous-src", ...PINS, "turn", "battle", "step", "seat", "range", "theme", "lang", "live", "expanded"];

const query = new URLSearchParams(location.search);
const replay = document.createElement(query.has("kind") ? "gyoji-figure" : "gyoji-replay");
for (const [name, value] of query) {
  if (ATTRIBUTES.includes(name)) replay.setAttribute(name, value);
  else if (/^(caption|turn-\d+)$/.test(name)) replay.append(make("p", { slot: name }, value));
}
document.documentElement.lang = /^ja\b/i.test(replay.lang) ? "ja" : "en";
const theme = query.get("theme")?.toLowerCase();
const { style } = document.body;
if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
style.margin = "0";
style.background = "light-dark(#fbf9f4, #16171a)";
document.body.replaceChildren(make("main", {}, query.get("src") ? replay : "This frame's address names no log: add ?src= and the log's address."));
