// Lets a reader stop a check that is taking long, and begin it again.

import { make } from "./make.js";
import { notice } from "./notice.js";

const PATIENCE_MS = 2000;
const SLOW = ["The log's script is still being run, to check the game.", "対局を検証するため、ログのスクリプトを実行しています。"];
const STOPPED = ["You stopped the check, so nothing has been checked.", "検証を中止したため、何も検証していません。"];
const STOPPED_LATER = ["You stopped the check of the newer turns, so they are not shown.", "新しいターンの検証を中止したため、それらは表示していません。"];
const STOP = ["Stop", "中止"];

/**
 * Gives what `attempt` does, in the end. Its signal fires when the reader stops it.
 * @template Value
 * @param {ShadowRoot} root that of a replay, which shows either a notice or an earlier copy of its log
 * @param {(stopped: AbortSignal) => Promise<Value>} attempt
 * @param {AbortSignal} signal fires when the element no longer wants it
 * @returns {Promise<Value>}
 */
export async function withPatience(root, attempt, signal) {
  let shown = root.firstElementChild?.localName === "p" ? root.firstElementChild : null;
  const [first, stoppedWords] = [shown, shown ? STOPPED : STOPPED_LATER];
  const show = (/** @type {HTMLElement} */ next) => {
    const hadFocus = shown?.contains(root.activeElement);
    if (shown) shown.replaceWith(next);
    else root.prepend(next);
    shown = next;
    if (hadFocus) next.querySelector("button")?.focus();
  };
  try {
    for (let patience = PATIENCE_MS; ; patience = 0) {
      const stop = new AbortController();
      const offer = notice(root.host, [SLOW]);
      offer.append(" ", make("button", { onclick: () => stop.abort() }, STOP[Number(root.host.matches(":lang(ja)"))]));
      const timer = setTimeout(() => {
        if (signal.aborted) return;
        show(offer);
        root.host.dispatchEvent(new Event("slow"));
      }, patience);
      try {
        return await attempt(stop.signal);
      } catch (error) {
        if (!stop.signal.aborted) throw error;
      } finally {
        clearTimeout(timer);
      }
      await new Promise((again, fail) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", fail);
        show(notice(root.host, [stoppedWords], () => again(undefined)));
      });
    }
  } finally {
    if (shown !== first) shown?.remove();
  }
}
