// Defines <gyoji-panel name="luck" brief="{…}">, a part of the site that is a bundle of its own.
// It fires `visit` to have a moment shown. web/kit/src/mount.rs is the other half.

import { hearFigureTools } from "./lib/figure-tools.js";
import { NOTICES, notice } from "./lib/notice.js";
import { backoff, pause } from "./lib/pause.js";
import { sheetOf } from "./lib/sheets.js";

/**
 * @typedef {object} Bundle
 * @property {(options: { module_or_path: URL }) => Promise<unknown>} default
 * @property {string} styles
 * @property {(setting: object) => { free(): void }} mount
 */

/** @type {Map<string, Promise<Bundle>>} */
const bundles = new Map();

/** @param {string} name */
function bundle(name) {
  const load = async () => {
    /** @type {Bundle} */
    const module = await import(new URL(`${name}.js`, import.meta.url).href);
    await module.default({ module_or_path: new URL(`${name}_bg.wasm`, import.meta.url) });
    return module;
  };
  const loading = bundles.get(name) ?? load();
  bundles.set(name, loading);
  loading.catch(() => bundles.delete(name));
  return loading;
}

/**
 * A bundle's catalogue for an element's language, if that is not English.
 * @param {string} name
 * @param {Element} element
 * @returns {Promise<import("./landwars.js").Language | undefined>}
 */
export async function languageOf(name, element = document.documentElement) {
  return element.matches(":lang(ja)") ? (await import(new URL(`${name}.ja.js`, import.meta.url).href)).default : undefined;
}

hearFigureTools();

customElements.define(
  "gyoji-panel",
  class extends HTMLElement {
    static observedAttributes = ["name", "brief"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {{ free(): void } | undefined} */
    #mounted;
    /** @type {symbol | undefined} The latest load, which alone may draw. */
    #load;

    /** @type {(name: string, before: string | null, now: string | null) => void} */
    attributeChangedCallback(_name, before, now) {
      if (before === now || !this.#load) return;
      this.disconnectedCallback();
      this.connectedCallback();
    }

    async connectedCallback() {
      const load = (this.#load = Symbol());
      this.#root.replaceChildren(notice(this, [NOTICES.loading]));
      for (let failures = 1; load === this.#load; failures++) {
        try {
          return await this.#draw(load);
        } catch (error) {
          if (load !== this.#load) return;
          if (failures === 1) this.#root.replaceChildren(notice(this, [NOTICES.noPanel], () => this.connectedCallback()));
          console.error(error);
          await pause(backoff(failures));
        }
      }
    }

    /** @param {symbol} load */
    async #draw(load) {
      const name = this.getAttribute("name") ?? "";
      const [module, language] = await Promise.all([bundle(name), languageOf(name, this)]);
      if (load !== this.#load) return;
      const parent = Object.assign(document.createElement("div"), { lang: language ? "ja" : "en" });
      this.#root.adoptedStyleSheets = [sheetOf(module.styles)];
      this.#root.replaceChildren(parent);
      // The site hears only once this wasm has returned, since it may take the panel away.
      const visit = (/** @type {unknown} */ detail) => queueMicrotask(() => this.dispatchEvent(new CustomEvent("visit", { detail, bubbles: true })));
      this.#mounted = module.mount({ parent, language, visit, brief: JSON.parse(this.getAttribute("brief") ?? "{}") });
      this.toggleAttribute("ready", true);
    }

    disconnectedCallback() {
      this.#mounted?.free();
      this.#mounted = this.#load = undefined;
      this.removeAttribute("ready");
    }
  },
);
