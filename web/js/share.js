// What the buttons of a replay or a figure give: embed code and pictures. It loads when one is pressed.

import { rasterised } from "./lib/drawing.js";
import { figureCode, replayCode } from "./lib/embed-code.js";
import { pictureOfFigure } from "./lib/figure-picture.js";
import { make } from "./lib/make.js";
import { pictureOfReplay } from "./lib/replay-picture.js";

/** @import { GyojiReplayElement, Moment } from "./gyoji.d.ts" */
/** @typedef {"embed" | "svg" | "png"} Form */
/** @typedef {ReturnType<typeof replayCode | typeof figureCode>} Code */

const WORDS = {
  en: {
    copied: "The tag is copied. ",
    uncopied: "This page may not write to the clipboard: copy the code from below. ",
    digest: "It pins the digest, so any other log at that address shows as invalid. ",
    signedGame: "It pins this game and its referee, so later turns appear, and any other game shows as invalid. ",
    game: "It pins this game, so any other shows as invalid. It pins no signer, so whoever controls the address can change the turns. ",
    signer: "It pins the signer, and no digest. ",
    unpinned: "It pins nothing, since this log has no digest that will stay the same. ",
    unpublished: "Your readers cannot reach its addresses: publish the log and pkg/, and put theirs in.",
    tag: "The tag",
    frame: "For a site that forbids scripts",
    noPng: "The PNG could not be drawn. This page's policy may forbid blob: images. The SVG does not need them.",
    verified: "Drawn by Gyoji from a verified log. A picture proves nothing: check the log itself.",
    incomplete: "Drawn by Gyoji from an unfinished log, whose dice cannot be checked yet. A picture proves nothing.",
    unsound: "Drawn by Gyoji from a log that DOES NOT VERIFY.",
    digestIs: "Digest ",
    scriptIs: "The rules and the picture are those of the script ",
    changed: "The code below has followed the replay, and is not copied yet. ",
    plan: "It pins the plan, so a log of any other counts for nothing. Later games of the plan will appear. ",
    noPlan: "It pins nothing, since these games are not of one plan. Whoever controls the address can change them. ",
    figure: "Drawn by Gyoji from logs that a browser checked. A picture proves nothing: check the logs themselves.",
    planIs: "Plan ",
  },
  ja: {
    copied: "タグをコピーしました。",
    uncopied: "このページはクリップボードに書き込めません。下のコードをコピーしてください。",
    digest: "ダイジェストを指定してあるので、同じアドレスに別のログが置かれると無効と表示されます。",
    signedGame: "この対局と審判を指定してあるので、続きのターンは表示され、別の対局は無効と表示されます。",
    game: "この対局を指定してあるので、別の対局は無効と表示されます。署名者は指定していないため、このアドレスを管理する人はターンを書き換えられます。",
    signer: "署名者だけを指定し、ダイジェストは指定していません。",
    unpinned: "このログには確定したダイジェストがないため、何も指定していません。",
    unpublished: "このアドレスには読者がアクセスできません。ログとpkg/を公開し、そのアドレスに書き換えてください。",
    tag: "タグ",
    frame: "スクリプトを置けないサイト用",
    noPng: "PNGを作れませんでした。このページのポリシーがblob:の画像を禁止している可能性があります。SVGは保存できます。",
    verified: "検証済みのログからGyojiが描画しました。画像は証拠になりません。ログそのものを検証してください。",
    incomplete: "未完了のログからGyojiが描画しました。サイコロはまだ検証できません。画像は証拠になりません。",
    unsound: "検証に合格しなかったログからGyojiが描画しました。",
    digestIs: "ダイジェスト ",
    scriptIs: "ルールと図は次のスクリプトによるものです： ",
    changed: "下のコードは再生位置に合わせて更新されました。まだコピーされていません。",
    plan: "計画を指定してあるので、別の計画のログは数えられません。同じ計画の続きの対局は反映されます。",
    noPlan: "これらの対局は一つの計画に属していないため、何も指定していません。このアドレスを管理する人は対局を差し替えられます。",
    figure: "ブラウザーで検証したログからGyojiが描画しました。画像は証拠になりません。ログそのものを検証してください。",
    planIs: "計画 ",
  },
};

/** @typedef {typeof WORDS.en} Words */

const status = (/** @type {string} */ words) => make("p", { className: "note", role: "status" }, words);

const wordsFor = (/** @type {Element} */ element) => WORDS[element.matches(":lang(ja)") ? "ja" : "en"];

/** @type {(code: Code, news: string, words: Words) => HTMLElement[]} */
function codeBoxes(code, news, words) {
  const field = (/** @type {"tag" | "frame"} */ form) => {
    const box = make("textarea", { value: code[form], readOnly: true, rows: 3, onfocus: () => box.select() });
    return make("label", {}, words[form], box);
  };
  return [status(news + words[code.pinned] + (code.isPublic ? "" : words.unpublished)), field("tag"), field("frame")];
}

/** @type {(code: Code, words: Words) => Promise<HTMLElement[]>} */
async function copy(code, words) {
  // An insecure page has no clipboard at all.
  const news = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(code.tag))
    .then(() => words.copied, () => words.uncopied);
  return codeBoxes(code, news, words);
}

/** @type {(svg: Blob, format: "svg" | "png", name: unknown[], words: Words) => Promise<HTMLElement[]>} */
async function save(svg, format, name, words) {
  const picture = format === "svg" ? svg : await rasterised(svg).catch(console.error);
  if (!picture) return [status(words.noPng)];
  const link = make("a", { href: URL.createObjectURL(picture), download: `${name.filter((part) => part != null).join("-")}.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return [];
}

/** For each replay, what ends the updating of its embed code. @type {WeakMap<Element, AbortController>} */
const updating = new WeakMap();

/** @type {(form: Form, shown: { replay: GyojiReplayElement, stage: HTMLElement, moment: () => Moment, loader: string }) => Promise<void>} */
export async function shareReplay(form, { replay, stage, moment, loader }) {
  const [words, place, { verdict }] = [wordsFor(stage), stage.querySelector(".shared"), replay];
  updating.get(replay)?.abort();
  if (form !== "embed") {
    const standing = verdict?.status === "verified" || verdict?.status === "incomplete" ? words[verdict.status] : words.unsound;
    const footing = [standing, ...(verdict?.script ? [words.scriptIs + verdict.script.hash] : []), ...(verdict?.digest ? [words.digestIs + verdict.digest] : [])];
    const figure = stage.querySelector(".as-laid-out");
    const svg = figure instanceof HTMLElement ? pictureOfFigure(figure, footing) : pictureOfReplay(stage, footing);
    const when = Object.entries(moment()).flatMap((part) => (part[1] === null ? [] : part));
    return place?.replaceChildren(...(await save(svg, form, [verdict?.game, verdict?.digest?.slice(0, 8), ...when], words)));
  }
  let code = replayCode(replay, moment(), loader);
  place?.replaceChildren(...(await copy(code, words)));
  const update = () => {
    const now = stage.isConnected ? replayCode(replay, moment(), loader) : code;
    if (now.tag === code.tag) return;
    const [note, ...boxes] = codeBoxes((code = now), words.changed, words);
    // A screen reader would hear this at every step of a game that is playing.
    note.role = null;
    place?.replaceChildren(note, ...boxes);
  };
  const [ending, attributes] = [new AbortController(), new MutationObserver(update)];
  updating.set(replay, ending);
  replay.addEventListener("seek", update, { signal: ending.signal });
  attributes.observe(replay, { attributes: true });
  ending.signal.onabort = () => attributes.disconnect();
}

/** `tools` holds a figure's buttons, and says what the figure is made from. @type {(form: Form, tools: HTMLElement) => Promise<void>} */
export async function shareFigure(form, tools) {
  const [words, { kind, plan, digest }] = [wordsFor(tools), tools.dataset];
  const picture = () => pictureOfFigure(/** @type {HTMLElement} */ (tools.parentElement), [words.figure, ...(plan ? [words.planIs + plan] : []), ...(digest ? [words.digestIs + digest] : [])]);
  const code = () => figureCode(tools.dataset, import.meta.url.replace(/share\.js$/, "gyoji.js"));
  const parts = await (form === "embed" ? copy(code(), words) : save(picture(), form, [kind, (digest ?? plan)?.slice(0, 8)], words));
  tools.nextElementSibling?.replaceChildren(...parts);
}
