// What the person has typed and not sent, kept apart by who would hear it. The referee has a copy,
// which outlasts a reload and a resume.

/** @import { Drafts, FromPage, Listeners } from "./messages.d.ts" */

/** The referee's copy is cut to fit one message. That is still many times what can be said. */
const SAVED_CHARACTERS_MAX = 8000;

export class DraftStore {
  #texts;
  #send;
  /** @type {Set<Listeners>} Those that changed while the referee could not be reached. */
  #unsaved = new Set();

  /**
   * @param {Drafts} texts
   * @param {(message: FromPage) => boolean} send
   */
  constructor(texts, send) {
    this.#texts = texts;
    this.#send = send;
  }

  /** @param {Listeners} to */
  get(to) {
    return this.#texts[to] ?? "";
  }

  /** @type {(to: Listeners, text: string) => void} */
  set(to, text) {
    this.#texts[to] = text;
    this.#unsaved.add(to);
    this.save();
  }

  save() {
    for (const to of this.#unsaved) {
      const text = [...this.get(to)].slice(0, SAVED_CHARACTERS_MAX).join("");
      if (this.#send({ t: "draft", to, text })) this.#unsaved.delete(to);
    }
  }
}
