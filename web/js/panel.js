// Defines <gyoji-panel name="luck" brief="{…}">, a part of the site that is a bundle of its own.
// It fires `visit` to have a moment shown. web/kit/src/panel.rs is the other half.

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

const isJapanese = () => document.documentElement.lang === "ja";

/**
 * A bundle's catalogue for the page's language, if that is not English.
 * @param {string} name
 * @returns {Promise<import("./landwars.js").Language | undefined>}
 */
export async function languageOf(name) {
  return isJapanese() ? (await import(new URL(`${name}.ja.js`, import.meta.url).href)).default : undefined;
}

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

    /** @type {(english: string, japanese: string) => void} */
    #say(english, japanese) {
      this.#root.replaceChildren(Object.assign(document.createElement("div"), { role: "status", textContent: isJapanese() ? japanese : english }));
    }

    async connectedCallback() {
      const [name, load] = [this.getAttribute("name") ?? "", (this.#load = Symbol())];
      this.#say("Loading…", "読み込み中…");
      try {
        const [module, language] = await Promise.all([bundle(name), languageOf(name)]);
        if (load !== this.#load) return;
        const [sheet, parent] = [new CSSStyleSheet(), document.createElement("div")];
        sheet.replaceSync(module.styles);
        this.#root.adoptedStyleSheets = [sheet];
        this.#root.replaceChildren(parent);
        // The site hears only once this wasm has returned, since it may take the panel away.
        const visit = (/** @type {unknown} */ detail) =>
          queueMicrotask(() => this.dispatchEvent(new CustomEvent("visit", { detail, bubbles: true })));
        this.#mounted = module.mount({ parent, language, visit, brief: JSON.parse(this.getAttribute("brief") ?? "{}") });
        this.toggleAttribute("ready", true);
      } catch (error) {
        if (load !== this.#load) return;
        this.#say("This part of the site could not be loaded.", "この部分を読み込めませんでした。");
        console.error(error);
      }
    }

    disconnectedCallback() {
      this.#mounted?.free();
      this.#mounted = this.#load = undefined;
      this.removeAttribute("ready");
    }
  },
);
