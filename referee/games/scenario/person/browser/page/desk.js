// Where the person speaks and chooses.

import { button, face, fill, list, nameOf, named, tag, tr } from "./parts.js";

/** @import { Answer, Board, Choice, Listeners, Question } from "./messages.d.ts" */
/** @import { DraftStore } from "./drafts.js" */

/** A press so soon after a question appears was meant for the one before, unless something new has been entered. */
const SETTLE_MS = 500;
/** So much of an unsent text is quoted. */
const QUOTE_LENGTH = 80;
/** Safari ends a composition before the Enter that confirms it, which it marks only by this code. */
const IME_KEY = 229;
/** The count of characters is shown from this share of the limit on. */
const NEARLY_FULL = 0.8;

/** @type {(name: string, label: string, options: string[][]) => HTMLElement} */
function menu(name, label, options) {
  const select = tag("select", { name }, ...options.map(([value, text]) => tag("option", { value }, text)));
  return tag("label", {}, tag("span", {}, label), select);
}

/** @param {Answer} answer */
const isEmpty = ({ say, suspect, report, choices, claim, ready }) => !say && !suspect && !report && !claim && !ready && Object.keys(choices).length === 0;

/** @param {Listeners} listeners */
const boxLabel = (listeners) =>
  ({
    all: tr("What you say or do", "言うこと、すること"),
    allies: tr("Whisper to your allies", "仲間へのささやき"),
    narrator: tr("Tell the narrator alone", "語り手だけに伝えること"),
  })[listeners];

/** @param {Listeners} listeners */
const keptFor = (listeners) =>
  ({
    all: tr("Not sent, and kept for the day: ", "送らずに、昼まで残してあります："),
    allies: tr("Not sent, and kept for your allies: ", "送らずに、仲間あてとして残してあります："),
    narrator: tr("Not sent, and kept for the night: ", "送らずに、夜まで残してあります："),
  })[listeners];

/** @type {(label: string, text: string) => HTMLElement} */
function quotation(label, text) {
  const characters = [...text.trim()];
  return tag("span", {}, label, tag("q", {}, named(characters.slice(0, QUOTE_LENGTH).join("") + (characters.length > QUOTE_LENGTH ? "…" : ""))));
}

export class Desk {
  #status = tag("p", { class: "status", role: "status" });
  #fault = tag("p", { class: "fault", role: "alert" });
  #choices = tag("div", { class: "choices", tabindex: "-1" });
  /** Tells of words that are not in the box, and are not lost. */
  #unsent = tag("p", { class: "unsent", "aria-live": "polite" });
  #text = tag("textarea", { rows: "1", enterkeyhint: "send" });
  #count = tag("small", "count");
  #claims = tag("div", "claims");
  #submit = tag("button", { class: "button", type: "submit" });
  element = tag("form", "desk", this.#status, this.#choices, this.#fault, this.#unsent, tag("div", "composer", this.#text, this.#submit), tag("div", "extras", this.#claims, this.#count));
  #board;
  #send;
  /** @type {Question | null} The one that is open. */
  #question = null;
  /** Whether the text was put back by the page, and not touched since. */
  #isRestored = false;
  #drafts;
  /** @type {Listeners} Whom the text in the box is for. */
  #listeners;
  /** Whether this page, and not another tab or an earlier load, has answered the open question. */
  #hasAnswered = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while the open question is too new to answer. */
  #settling;
  /** @type {string | null} Why the wait is dragging on. */
  #setback = null;

  /**
   * @param {Board} board
   * @param {DraftStore} drafts
   * @param {(to: Listeners, answer: Answer) => void} send
   */
  constructor(board, drafts, send) {
    this.#board = board;
    this.#drafts = drafts;
    this.#send = send;
    this.#listeners = board.listeners;
    this.#text.value = drafts.get(board.listeners);
    this.#text.oninput = () => this.#write(this.#text.value);
    this.element.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing || event.keyCode === IME_KEY || event.target instanceof HTMLButtonElement) return;
      if (event.shiftKey && event.target === this.#text) return;
      event.preventDefault();
      // A stray Enter must not pass the turn, whether in the box or on a choice.
      if (!event.repeat && !isEmpty(this.#answer())) this.element.requestSubmit();
    };
    this.element.oninput = () => this.#settle();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#submitAnswer(this.#answer());
    };
    this.wait(board);
  }

  /** @param {Answer} answer */
  #submitAnswer(answer) {
    if (!this.#question || this.#settling) return;
    this.#hasAnswered = true;
    this.#send(this.#listeners, answer);
  }

  #settle() {
    clearTimeout(this.#settling);
    this.#settling = undefined;
    this.#refresh();
  }

  /** @param {string} text */
  #write(text) {
    if (this.#text.value !== text) this.#text.value = text;
    this.#isRestored = false;
    this.#drafts.set(this.#listeners, text);
  }

  /** @param {Listeners} listeners The box now holds the draft for these. */
  #address(listeners) {
    if (listeners !== this.#listeners) {
      const isInterrupted = this.#text.value.trim() !== "";
      // Otherwise the rest of a sentence that is being typed would go to the new listeners.
      if (isInterrupted) this.#text.blur();
      fill(this.#unsent, isInterrupted && quotation(keptFor(this.#listeners), this.#text.value));
      [this.#listeners, this.#text.value, this.#isRestored] = [listeners, this.#drafts.get(listeners), false];
    }
    this.element.dataset.listeners = listeners;
    this.#text.placeholder = this.#text.ariaLabel = boxLabel(listeners);
  }

  /** @param {string} words Those of a turn that was not taken. They never replace what was typed since. */
  #restore(words) {
    if (!this.#text.value) [this.#text.value, this.#isRestored] = [words, true];
    if (this.#text.value.includes(words)) return;
    const putBack = button(tr("Put it back", "入力欄に戻す"), "button quiet", () => {
      this.#write(`${words}\n${this.#text.value}`);
      fill(this.#unsent);
      this.#settle();
      this.#text.focus();
    });
    fill(this.#unsent, quotation(tr("Not taken: ", "成立しなかった言葉："), words), putBack);
  }

  /** @returns {Answer} */
  #answer() {
    const form = new FormData(this.element);
    const field = (/** @type {string} */ name) => form.get(name)?.toString() ?? "";
    const choices = (this.#question?.choices ?? []).map(({ name }) => [name, field(`choice:${name}`)]);
    return {
      say: this.#text.hidden ? "" : this.#text.value.trim(),
      suspect: field("suspect") || null,
      report: field("target") ? { target: field("target"), shows: field("shows") } : null,
      choices: Object.fromEntries(choices.filter(([, target]) => target)),
      claim: field("claim") || null,
      ready: form.has("ready"),
    };
  }

  #refresh() {
    const [question, answer] = [this.#question, this.#answer()];
    const chosen = list(Object.values(answer.choices).map((id) => nameOf(this.#board, id)));
    const [length, most] = [[...answer.say].length, question?.speech_max ?? Infinity];
    this.#count.textContent = length > most * NEARLY_FULL ? `${length} / ${most}` : "";
    this.#count.classList.toggle("over", length > most);
    const isPass = question && isEmpty(answer) && !(question.must_choose && question.choices.length > 0);
    if (chosen) this.#submit.textContent = tr(`Confirm ${chosen}`, `${chosen}に決める`);
    else if (answer.ready && !answer.say) this.#submit.textContent = tr("Ready", "準備完了");
    else if (isPass) this.#submit.textContent = tr("Pass", "パス");
    else this.#submit.textContent = question?.must_choose && question.choices.length > 0 ? tr("Confirm", "決める") : tr("Send", "送る");
    this.#submit.classList.toggle("quiet", Boolean(isPass));
    for (const control of [this.#submit, ...this.#choices.querySelectorAll("button")]) control.ariaDisabled = `${!question || Boolean(this.#settling)}`;
    this.#claims.classList.toggle("claiming", answer.report !== null);
  }

  /** @type {(choice: Choice, kept: Answer | null) => HTMLElement} */
  #choice({ name, title, secret, targets, chosen, suggested }, kept) {
    const board = this.#board;
    const option = (/** @type {string} */ id) => {
      const input = tag("input", { type: "radio", name: `choice:${name}`, value: id });
      input.checked = kept?.choices[name] === id;
      const marks = [id === chosen && tr("chosen", "選択済み"), id === board.you.id && tr("you", "あなた"), ...(board.cast.find((member) => member.id === id)?.marks ?? [])];
      return tag("label", "option", input, face(board, id), tag("span", {}, named(nameOf(board, id)), tag("small", {}, list(marks.flatMap((mark) => mark || [])))));
    };
    const suggestion = (/** @type {string} */ id) =>
      tag(
        "p",
        "suggestion",
        tag("span", {}, tr(`The narrator suggests ${nameOf(board, id)}. It counts only if you confirm it.`, `語り手の提案は${nameOf(board, id)}。あなたが確定するまで有効になりません。`)),
        button(tr("Confirm the suggestion", "提案どおりに決める"), "button quiet", () => {
          const answer = this.#answer();
          this.#submitAnswer({ ...answer, choices: { ...answer.choices, [name]: id } });
        }),
      );
    // To vote against oneself is legal, but is never the first thing on offer.
    const ordered = targets.toSorted((a, b) => Number(a === board.you.id) - Number(b === board.you.id));
    return tag(
      "fieldset",
      {},
      tag("legend", {}, title, " ", tag("small", {}, secret ? tr("in secret", "秘密") : tr("read out at the count", "開票で公開される"))),
      suggested && suggestion(suggested),
      tag("div", "options", ...ordered.map(option)),
    );
  }

  /** @param {Question} question */
  #offerClaims({ suspects, results, roles, may_be_ready, kept }) {
    const board = this.#board;
    const people = (/** @type {string[]} */ ids) => [["", tr("nobody", "なし")], ...ids.map((id) => [id, nameOf(board, id)])];
    const others = board.cast.map(({ id }) => id).filter((id) => id !== board.you.id);
    fill(
      this.#claims,
      suspects.length > 0 && menu("suspect", tr("Accuse", "疑う"), people(suspects)),
      results.length > 0 && menu("target", tr("Claim a result on", "結果を主張"), people(others)),
      results.length > 0 && menu("shows", tr("who showed as", "結果は"), results.map((shows) => [shows, shows])),
      roles.length > 0 && menu("claim", tr("Claim a role", "役職を名乗る"), [["", tr("none", "なし")], ...roles.map((role) => [role, role])]),
      may_be_ready && tag("label", "ready", tag("input", { type: "checkbox", name: "ready" }), tag("span", {}, tr("Ready to vote", "投票に進んでよい"))),
    );
    /** @type {Record<string, string | null | undefined>} */
    const values = { suspect: kept?.suspect, ...kept?.report };
    for (const select of this.#claims.querySelectorAll("select")) select.value = values[select.name] ?? select.value;
  }

  /** @type {(board: Board, question: Question) => void} */
  ask(board, question) {
    const { kept, listeners, choices, may_speak, round } = question;
    [this.#board, this.#question] = [board, question];
    this.element.dataset.state = "asked";
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
    this.#status.textContent = kept
      ? tr("Your turn again. Send the same, or change it.", "もう一度あなたの番です。そのまま送り直すか、書き直してください。")
      : tr("Your turn", "あなたの番です") + (round ? ` · ${round}` : "");
    this.#address(listeners);
    this.#text.hidden = !may_speak;
    if (kept?.say) this.#restore(kept.say);
    fill(this.#choices, ...choices.map((choice) => this.#choice(choice, kept)));
    this.#offerClaims(question);
    this.#refresh();
    this.#takeFocus();
  }

  /** No choice takes the focus itself, where a space and Enter that were meant as words would make it. */
  #takeFocus() {
    const active = document.activeElement;
    const isFree = active === document.body || this.element.contains(active);
    const isTyping = this.#unsent.hasChildNodes() || (active === this.#text && this.#text.value !== "");
    // On a phone, the keyboard would cover what there is to read.
    if (!isFree || isTyping || !matchMedia("(hover: hover)").matches) return;
    (this.#choices.hasChildNodes() ? this.#choices : this.#text).focus({ preventScroll: true });
  }

  /** @param {string | null} text */
  setback(text) {
    this.#setback = text;
    this.wait(this.#board);
  }

  /** @param {string} why */
  refuse(why) {
    this.#fault.textContent = why;
  }

  /** @param {Answer} answer */
  taken(answer) {
    if (this.#isRestored) [this.#text.value, this.#isRestored] = ["", false];
    else if (this.#hasAnswered && answer.say && this.#text.value.trim() === answer.say) this.#write("");
    [this.#question, this.#hasAnswered] = [null, false];
    fill(this.#unsent);
    this.#fault.textContent = "";
    this.#choices.replaceChildren();
    this.#offerNothing();
    this.wait(this.#board);
  }

  /** The menus keep their room, so that the page does not jump. */
  #offerNothing() {
    for (const select of this.#claims.querySelectorAll("select")) Object.assign(select, { selectedIndex: 0, disabled: true });
    for (const box of this.#claims.querySelectorAll("input")) Object.assign(box, { checked: false, disabled: true });
  }

  /** @param {Board} board */
  wait(board) {
    this.#board = board;
    if (this.#question) return;
    this.element.dataset.state = "waiting";
    const [night, day] = [tr("The night goes by…", "夜が更けていく…"), tr("The others are playing…", "ほかの人の番です…")];
    this.#status.classList.toggle("setback", this.#setback !== null);
    if (this.#setback) this.#status.textContent = this.#setback;
    else if (board.mode === "narrated") this.#status.textContent = tr("The narrator is thinking…", "語り手が考えています…");
    else if (!board.you.alive) this.#status.textContent = tr("You are out, and watch the rest…", "あなたは脱落しました。続きを見届けます…");
    else this.#status.textContent = board.phase === "night" ? night : day;
    this.#address(board.listeners);
    if (board.mode === "table" && !board.you.alive) this.#text.hidden = true;
    this.#refresh();
  }
}
