// The conversation.

import { button, face, list, named, tag, tr } from "./parts.js";

/** @import { Board, Line } from "./messages.d.ts" */

/** So near the end counts as at it. */
const SLACK_PX = 24;
/** After a reload, the story so far arrives within this time, and is not read aloud again. */
const CATCH_UP_MS = 700;

/** @type {(board: Board, line: Line) => HTMLElement} */
function draw(board, line) {
  switch (line.kind) {
    case "heading":
      return tag("h2", { class: "period", "data-phase": line.phase }, line.text);
    case "speech":
      return tag(
        "div",
        `speech ${line.who === board.you.id ? "own" : ""} ${line.whisper ? "whisper" : ""}`,
        face(board, line.who),
        tag("p", "speaker", named(line.name), line.whisper && tag("small", {}, tr(" whispers", "（ささやき）"))),
        line.text && tag("p", { class: "said", dir: "auto" }, line.text),
        line.asides.length > 0 && tag("p", "labels", ...line.asides.map((aside) => tag("span", "label", aside))),
      );
    case "tally":
      return tag(
        "table",
        `tally ${line.secret ? "hushed" : ""}`,
        tag("caption", {}, line.secret ? tr("The hunt, in secret", "襲撃（秘密）") : tr("The count", "開票")),
        ...line.rows.map(({ target, voters }) =>
          tag(
            "tr",
            {},
            tag("th", { scope: "row" }, named(target)),
            tag("td", "pips", ...voters.map(() => tag("i", {})), `${voters.length}`),
            tag("td", {}, list(voters)),
          ),
        ),
      );
    case "secret":
      return tag("p", "secret", tag("small", {}, tr("In secret ", "秘密 ")), line.text);
    case "narration":
    case "scene":
      return tag("div", line.kind, ...line.text.split(/\n+/).map((text) => tag("p", { dir: "auto" }, text)));
    default:
      return tag("p", line.kind, line.text);
  }
}

/** @param {Board} board */
function prologue({ title, description, billing, you, location, surroundings }) {
  return tag(
    "div",
    "prologue",
    tag("h2", {}, title),
    description && tag("p", "blurb", description),
    tag("p", "billing", billing),
    surroundings && tag("p", "setting", tag("b", {}, location), " ", surroundings),
    you.role &&
      tag(
        "div",
        "dealt",
        tag("small", {}, tr(`You play ${you.name}, and are dealt`, `あなたは${you.name}。配られた役職は`)),
        tag("strong", {}, you.role),
        ...you.abilities.map((ability) => tag("p", {}, ability)),
      ),
  );
}

export class Talk {
  #lines = tag("div", { class: "lines", role: "log", "aria-live": "off", "aria-label": tr("Conversation", "会話") });
  /** The person's words, until the turn that they belong to is taken. */
  #pending = tag("div", "lines pending");
  #scroller = tag("div", { class: "scroller", tabindex: "0", role: "region", "aria-label": tr("The story so far", "これまでの物語") }, this.#lines, this.#pending);
  #more = button(tr("More below", "続きを見る"), "button more", () => this.#scroller.scrollBy({ top: this.#scroller.clientHeight * 0.85 }));
  element = tag("div", "talk", this.#scroller, this.#more);
  /** @type {number | null} The first line that is still unread. The page scrolls no further than to it. */
  #unread = 0;
  /** Where the page last scrolled to. A reader who has gone back from there is left alone. */
  #followed = 0;
  #isDue = false;

  /** @param {Board} board */
  constructor(board) {
    this.#lines.append(prologue(board));
    this.#scroller.onscroll = () => {
      if (this.#isAtEnd() && this.#unread !== null && this.#scroller.scrollTop > this.#followed + SLACK_PX) this.#unread = null;
      this.#more.hidden = this.#isAtEnd();
    };
    new ResizeObserver(() => this.#follow()).observe(this.#scroller);
    setTimeout(() => this.#lines.setAttribute("aria-live", "polite"), CATCH_UP_MS);
  }

  #isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < SLACK_PX;
  }

  #follow() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const [scroller, unread] = [this.#scroller, this.#unread === null ? null : this.#lines.children[this.#unread]];
      if (this.#isAtEnd() || scroller.scrollTop > this.#followed - SLACK_PX) {
        const top = unread instanceof HTMLElement ? unread.offsetTop - SLACK_PX : scroller.scrollHeight;
        scroller.scrollTop = this.#unread === 0 ? scroller.scrollTop : Math.max(scroller.scrollTop, top);
        this.#followed = scroller.scrollTop;
      }
      this.#more.hidden = this.#isAtEnd();
    });
  }

  /** @type {(board: Board, lines: Line[]) => void} */
  add(board, lines) {
    if (lines.some(({ kind }) => kind !== "note")) this.settle();
    for (const line of lines) this.#lines.append(draw(board, line));
    this.#follow();
  }

  /** @type {(board: Board, text: string) => void} The person has answered, and so has read all there is. */
  answered(board, text) {
    const { id: who, name } = board.you;
    if (text && board.mode === "narrated") this.#pending.append(draw(board, { kind: "speech", who, name, text, asides: [], whisper: false }));
    this.#unread = this.#lines.children.length;
    this.#followed = 0;
    this.#follow();
  }

  /** @param {HTMLElement} ending */
  conclude(ending) {
    this.#lines.append(ending);
    this.skipToEnd();
  }

  skipToEnd() {
    this.#unread = null;
    this.#follow();
  }

  settle() {
    this.#pending.replaceChildren();
  }
}
