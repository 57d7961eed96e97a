// What an element says in place of a replay or a figure, or beneath one.

import { make } from "./make.js";

/** Each is in English, and then in Japanese. */
export const NOTICES = {
  replaying: ["Replaying the game…", "対局を再生しています…"],
  loading: ["Loading…", "読み込み中…"],
  verified: ["Verified in this browser.", "このブラウザーで検証済みです。"],
  notVerified: ["Not verified.", "検証済みではありません。"],
  noEngine: ["The replay engine could not run, so nothing has been checked.", "再生エンジンを実行できなかったため、何も検証していません。"],
  inlined: [
    'If gyoji.js was copied into this page, load it by its address. In Quarto, give its tag data-external="1".',
    'gyoji.jsは埋め込まず、アドレスから読み込んでください。Quartoではscriptタグにdata-external="1"を付けます。',
  ],
  noPanel: ["This part could not be loaded.", "この部分を読み込めませんでした。"],
  willRetry: ["A file did not arrive, and will be asked for again.", "ファイルが届きませんでした。あとで再試行します。"],
  retry: ["Try again", "再試行"],
};

/**
 * @param {Element} host whose language is used
 * @param {string[][]} sentences
 * @param {() => void} [retry] gets a button
 */
export function notice(host, sentences, retry) {
  const language = Number(host.matches(":lang(ja)"));
  const button = retry ? [" ", make("button", { className: "link", onclick: retry }, NOTICES.retry[language])] : [];
  // It can hold the focus that a page gives the element, until the replay is drawn and takes that over.
  return make("p", { className: "note", role: "status", tabIndex: -1 }, sentences.map((words) => words[language]).join(" "), ...button);
}
