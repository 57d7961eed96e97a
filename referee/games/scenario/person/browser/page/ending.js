// The end of a game: who won, who was what, and the replay.

import { button, tag, tr } from "./parts.js";
import { entry } from "./side.js";

/** @import { Board } from "./messages.d.ts" */

/** @param {Board} board */
export function verdict(board) {
  const { title, won } = board.ending ?? { title: "", won: null };
  const upshot = won ? tr("You win", "あなたの勝ち") : tr("You lose", "あなたの負け");
  const dealt = board.cast.filter((member) => member.role);
  return tag(
    "div",
    "ending",
    tag("small", {}, won === null ? tr("The end", "結末") : upshot),
    tag("h2", {}, title),
    dealt.length > 0 && tag("ul", "cast", ...dealt.map((member) => entry(board, { ...member, marks: [], traits: [] }))),
  );
}

/**
 * The log is held in the page, so that it outlasts the referee.
 * @returns {Promise<{ replay: HTMLElement, actions: HTMLElement[] }>}
 */
export async function aftermath() {
  const response = await fetch(`log${location.search}`);
  if (!response.ok) throw new Error(`the log could not be fetched: ${response.status}`);
  const log = URL.createObjectURL(await response.blob());
  const element = document.createElement("gyoji-replay");
  element.setAttribute("loading", "eager");
  element.setAttribute("src", log);
  const replay = tag("section", { class: "afterwards", tabindex: "-1", "aria-label": tr("Replay", "リプレイ") }, element);
  document.head.append(tag("script", { type: "module", src: "pkg/gyoji.js" }));
  const watch = button(tr("Watch the replay", "リプレイを見る"), "button", () => {
    replay.focus({ preventScroll: true });
    replay.scrollIntoView();
  });
  return { replay, actions: [watch, tag("a", { class: "button quiet", href: log, download: "game.jsonl" }, tr("Save the log", "ログを保存"))] };
}
