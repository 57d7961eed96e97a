// What the replay's buttons give: embed code and pictures. It loads when one is pressed.

import { embedCode } from "./lib/embed-code.js";
import { make } from "./lib/make.js";
import { pictureOf, rasterised } from "./lib/picture.js";

/** @import { GyojiReplayElement, Moment } from "./gyoji.d.ts" */
/** @typedef {{ replay: GyojiReplayElement, stage: HTMLElement, moment: Moment, loader: string }} Shown */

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
  },
};

/** @typedef {typeof WORDS.en} Words */

const status = (/** @type {string} */ words) => make("p", { className: "note", role: "status" }, words);

/** @type {(shown: Shown, words: Words) => Promise<HTMLElement[]>} */
async function offerCode({ replay, moment, loader }, words) {
  const code = embedCode(replay, moment, loader);
  // An insecure page has no clipboard at all.
  const news = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(code.tag))
    .then(() => words.copied, () => words.uncopied);
  const field = (/** @type {"tag" | "frame"} */ form) => {
    const box = make("textarea", { value: code[form], readOnly: true, rows: 3, onfocus: () => box.select() });
    return make("label", {}, words[form], box);
  };
  return [status(news + words[code.pinned] + (code.isPublic ? "" : words.unpublished)), field("tag"), field("frame")];
}

/** @type {(format: "svg" | "png", shown: Shown, words: Words) => Promise<HTMLElement[]>} */
async function savePicture(format, { replay: { verdict }, stage, moment }, words) {
  const standing = verdict?.status === "verified" || verdict?.status === "incomplete" ? words[verdict.status] : words.unsound;
  const svg = pictureOf(stage, [standing, ...(verdict?.digest ? [words.digestIs + verdict.digest] : [])]);
  const picture = format === "svg" ? svg : await rasterised(svg).catch(console.error);
  if (!picture) return [status(words.noPng)];
  const place = Object.entries(moment).flatMap((part) => (part[1] === null ? [] : part));
  const name = [verdict?.game, verdict?.digest?.slice(0, 8), ...place].filter((part) => part != null).join("-");
  const link = make("a", { href: URL.createObjectURL(picture), download: `${name}.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return [];
}

/** @type {(form: "embed" | "svg" | "png", shown: Shown) => Promise<void>} */
export async function share(form, shown) {
  const words = WORDS[shown.stage.lang === "ja" ? "ja" : "en"];
  const parts = await (form === "embed" ? offerCode(shown, words) : savePicture(form, shown, words));
  shown.stage.querySelector(".shared")?.replaceChildren(...parts);
}
