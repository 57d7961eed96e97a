// The loader: defines the elements, exports verify, and fetches the rest when it is needed.

import { withSeals } from "./lib/beside.js";
import { gameOf } from "./lib/games.js";
import { NOTICES, notice } from "./lib/notice.js";
import { pinsFrom } from "./lib/pins.js";
import { replayElement } from "./lib/replay-element.js";
import { bytesOf, isPackageAt } from "./lib/source.js";

/** @import { Files, Log, Pins, Verdict } from "./gyoji.d.ts" */
/** @import { Beside } from "./lib/beside.js" */

/**
 * @param {Log} log
 * @param {Pins} [pins]
 * @param {Files} [files]
 * @returns {Promise<Verdict>}
 */
export async function verify(log, pins = {}, files = {}) {
  const [source, plan, ...seals] = await Promise.all([bytesOf(log), files.plan == null ? undefined : bytesOf(files.plan), ...(files.seals ?? []).map(bytesOf)]);
  /** @type {Beside} */
  const given = {
    plan: async () => plan,
    previous: () => undefined,
    seals: ([[request]]) => withSeals(({ check }) => check([request], [seals.filter((file) => typeof file !== "string")])),
  };
  const [, , checked] = await gameOf(source, pinsFrom((name) => pins[name]?.toString()), given, "");
  const verdict = JSON.parse(checked.verdict());
  checked.free();
  return verdict;
}

if (globalThis.customElements && !customElements.get("gyoji-replay")) {
  customElements.define("gyoji-replay", replayElement());
  customElements.define(
    "gyoji-figure",
    class extends HTMLElement {
      constructor() {
        super();
        const root = this.attachShadow({ mode: "open" });
        const load = () =>
          import("./figure.js").then(
            ({ drawFigure }) => drawFigure(this, root),
            () => root.replaceChildren(notice(this, [NOTICES.noPanel, ...(isPackageAt(import.meta.url) ? [] : [NOTICES.inlined])], load)),
          );
        load();
      }
    },
  );
}
