// <gyoji-replay>: turns its attributes into a log to follow and a moment to show.

import { planAddress } from "./beside.js";
import { keepFocus } from "./focus.js";
import { copiesOf } from "./follow.js";
import { NOTICES, notice } from "./notice.js";
import { backoff, pause } from "./pause.js";
import { PINS, pinsFrom } from "./pins.js";
import { sheetOf } from "./sheets.js";
import { isPackageAt } from "./source.js";

/** @import { Moment, Verdict } from "../gyoji.d.ts" */
/** @import { Found, Game } from "./games.js" */

const LOG_ATTRIBUTES = ["src", "plan-src", "previous-src", ...PINS];
const DRAWING_ATTRIBUTES = ["lang", "range", "expanded", "site-pins"];
const MOMENT_ATTRIBUTES = ["turn", "battle", "step", "seat"];
/** `seat="all"`, as a bundle takes it. */
const ALL_SEATS = 2 ** 32 - 1;
/** Until it is drawn, a replay takes room, or all those of a page would seem to be near the screen. */
const WAITING = ":host(:not([hidden])){display:block;min-height:640px}";
const NEAR = "600px";

/** Node has no HTMLElement, so the class is made only where it is defined. */
export const replayElement = () =>
  class extends HTMLElement {
    static observedAttributes = [...LOG_ATTRIBUTES, ...DRAWING_ATTRIBUTES, ...MOMENT_ATTRIBUTES, "live", "loading"];

    #root = this.attachShadow({ mode: "open", delegatesFocus: true });
    /** @type {import("../landwars.js").Viewer | undefined} */
    #viewer;
    /** @type {AbortController | undefined} */
    #load;
    /** @type {Verdict | null} */
    #verdict = null;
    /** The moment's attributes that have been set, but not yet acted on. */
    #pending = new Set(MOMENT_ATTRIBUTES);
    /** @type {Partial<Moment>} Where the reader was when the element left the page. */
    #left = {};
    /** @type {((anew?: boolean) => void) | undefined} Draws the latest copy of the log. */
    #redraw;
    /** @type {Game | undefined} That of what is drawn. */
    #game;
    /** @type {Game["japanese"]} */
    #language;

    constructor() {
      super();
      keepFocus(this, this.#root);
    }

    get verdict() {
      return this.#verdict;
    }

    connectedCallback() {
      if (!this.#load) this.#open();
    }

    async disconnectedCallback() {
      // A move within the page is a removal and an insertion.
      await undefined;
      if (this.isConnected) return;
      if (this.#viewer) this.#left = JSON.parse(this.#viewer.moment());
      this.#close();
    }

    /** @type {(name: string, before: string | null, now: string | null) => void} */
    attributeChangedCallback(name, before, now) {
      if (name === "live") this.#viewer?.mark_live(now !== null);
      else if (MOMENT_ATTRIBUTES.includes(name)) {
        // Attributes that are set together make one move.
        this.#pending.add(name);
        queueMicrotask(() => this.#viewer && this.#seek(JSON.parse(this.#viewer.moment())));
      } else if (before === now || (name === "loading" && this.#viewer)) return;
      else if (DRAWING_ATTRIBUTES.includes(name) && this.#viewer) {
        if (name === "range") this.#pending.add("turn");
        queueMicrotask(() => this.#redraw?.(true));
      } else {
        if (LOG_ATTRIBUTES.includes(name)) {
          this.#pending = new Set(MOMENT_ATTRIBUTES);
          this.#left = {};
        }
        if (this.#load) this.#open();
      }
    }

    get #isJapanese() {
      return this.matches(":lang(ja)");
    }

    /** The verdict does not wait for a catalogue. One that cannot be had leaves the replay in English. */
    async #translate() {
      const game = this.#game;
      if (!game || !this.#isJapanese || this.#language) return;
      game.japanese = (await game.catalogue().catch(console.error))?.default;
      if (game.japanese) this.#redraw?.(true);
    }

    /** @param {AbortSignal} signal */
    #nearScreen(signal) {
      return new Promise((near) => {
        const watcher = new IntersectionObserver((sightings) => sightings.some((one) => one.isIntersecting) && near(watcher.disconnect()), { rootMargin: NEAR });
        watcher.observe(this);
        signal.onabort = () => watcher.disconnect();
      });
    }

    #close() {
      this.#load?.abort();
      this.#load = undefined;
      this.#clear();
    }

    #clear() {
      this.#viewer?.free();
      this.#viewer = this.#redraw = undefined;
      this.#verdict = null;
      this.#root.replaceChildren();
      this.removeAttribute("status");
    }

    async #open() {
      this.#close();
      const { signal } = (this.#load = new AbortController());
      // Attributes that are set together make one load.
      await undefined;
      const [src, pins] = [this.getAttribute("src"), pinsFrom((name) => this.getAttribute(name))];
      if (!src || signal.aborted) return;
      this.#root.adoptedStyleSheets = [sheetOf(WAITING)];
      this.#root.replaceChildren(notice(this, [NOTICES.replaying]));
      if (this.getAttribute("loading")?.toLowerCase() !== "eager") await this.#nearScreen(signal);
      const log = { src, pins, root: this.#root, plan: planAddress(src, this.getAttribute("plan-src"), this.baseURI), previous: this.getAttribute("previous-src") };
      for (let failures = 1; !signal.aborted; failures++) {
        try {
          for await (const [found, isWanting] of copiesOf(log, () => this.hasAttribute("live"), signal)) {
            const [verdict, isEarly] = [JSON.parse(found[2].verdict()), !found[0].views];
            // The verdict does not wait for the code that draws the game.
            if (isEarly) this.#announce(verdict);
            if (isEarly) await this.#fetchViews(found, signal);
            if (signal.aborted) return;
            this.#redraw = (anew) => this.#draw(found, isWanting, anew);
            this.#redraw(false);
            if (!isEarly) this.#announce(verdict);
          }
          return;
        } catch (error) {
          if (!signal.aborted) this.#fail(error, failures === 1);
          await pause(backoff(failures));
        }
      }
    }

    /** @param {Verdict} verdict */
    #announce(verdict) {
      this.#verdict = verdict;
      this.setAttribute("status", verdict.status);
      this.#fire("verdict", verdict);
    }

    /** @type {(found: Found, signal: AbortSignal) => Promise<void>} */
    async #fetchViews([game, bundle], signal) {
      const standing = this.#verdict?.status === "verified" ? NOTICES.verified : NOTICES.notVerified;
      for (let failures = 0; !signal.aborted && !game.views; failures++) {
        if (failures < 2) this.#root.replaceChildren(failures ? notice(this, [standing, NOTICES.willRetry], () => this.#open()) : notice(this, [standing, NOTICES.loading]));
        if (failures) await pause(backoff(failures));
        game.views ??= await bundle.views();
      }
    }

    /** @type {(error: unknown, isNews: boolean) => void} */
    #fail(error, isNews) {
      if (!isNews && !this.#verdict) return;
      this.#clear();
      this.#root.adoptedStyleSheets = [];
      this.#root.append(notice(this, [NOTICES.noEngine, ...(isPackageAt(import.meta.url) ? [] : [NOTICES.inlined])], () => this.#open()));
      this.#fire("error", error, false);
      console.error(error);
    }

    /** @type {(found: Found, isWanting: boolean, anew?: boolean) => void} */
    #draw([game, bundle, log], isWanting, anew) {
      if (anew || game !== this.#game || !this.#viewer?.update(log)) {
        if (anew && this.#viewer) this.#left = JSON.parse(this.#viewer.moment());
        // The placeholder of a log that is held back had no moments, so the attributes still apply.
        if (this.#viewer?.moment() === "{}") this.#pending = new Set(MOMENT_ATTRIBUTES);
        this.#viewer?.free();
        this.#game = game;
        this.#root.adoptedStyleSheets = [sheetOf(bundle.styles)];
        const stage = document.createElement("div");
        this.#language = this.#isJapanese ? game.japanese : undefined;
        stage.lang = this.#language ? "ja" : "en";
        this.#root.replaceChildren(stage);
        const [, from, to = from] = this.getAttribute("range")?.match(/^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/) ?? [];
        const viewer = (this.#viewer = /** @type {import("../landwars.js").Views} */ (game.views).mount(stage, log, {
          host: this,
          language: this.#language,
          ...(from && { first: Math.min(+from, +to), last: Math.max(+from, +to) }),
          expanded: this.hasAttribute("expanded"),
          sitePins: this.getAttribute("site-pins") ?? "",
          // The page hears of a move only once the wasm has returned, since it may call back in.
          onSeek: (moment) => queueMicrotask(() => this.#fire("seek", JSON.parse(moment))),
          onShare: async (form) => (await import("../share.js")).shareReplay(form, { replay: this, stage, moment: () => JSON.parse(viewer.moment()), loader: import.meta.url }),
        }));
        viewer.mark_live(this.hasAttribute("live"));
        this.#seek(this.#left);
        queueMicrotask(() => this.#translate());
      }
      this.#root.querySelector(".headline + [role=status]")?.remove();
      if (isWanting) this.#root.querySelector(".headline")?.after(notice(this, [NOTICES.willRetry], () => this.#open()));
    }

    /**
     * Acts on the attributes that were set, and keeps the rest of the moment.
     * @param {Record<string, number | string | null | undefined>} from
     */
    #seek(from) {
      if (this.#pending.has("turn")) this.#pending.add("battle").add("step");
      const [turn, battle, step, seat] = MOMENT_ATTRIBUTES.map((name) => {
        const value = `${this.#pending.delete(name) ? this.getAttribute(name) : from[name]}`.trim();
        return /^\d{1,9}$/.test(value) ? Number(value) : name === "seat" && /^all$/i.test(value) ? ALL_SEATS : null;
      });
      this.#viewer?.show(turn, battle ?? step, seat);
    }

    /** @type {(type: string, detail: unknown, bubbles?: boolean) => void} */
    #fire(type, detail, bubbles = true) {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles }));
    }
  };
