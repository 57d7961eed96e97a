// What the loader needs of a game's bundle. web/kit/src/replay/export.rs implements it.

import type { Pins } from "./gyoji.d.ts";
import type { Beside } from "./lib/beside.js";

/** A log's bytes, or why there are none. */
type Source = Uint8Array | string;

export default function init(options: { module_or_path: BufferSource | Response }): Promise<unknown>;

/** The game that the header names, or "". */
export function game_of(source: Source): string;

/** Replays a log, and then checks its plan and its seals. It gives the page back between records. */
export function prepare(source: Source, pins: Pins, beside: Beside, plan: string): Promise<Prepared>;

/** A log that has been checked. */
export interface Prepared {
  /** As JSON. */
  verdict(): string;
  free(): void;
}

export const styles: string;

/** Gives the template for one of the bundle's English templates, or for a code of the engine's. */
export type Language = (key: string) => string | undefined;

export interface Setting {
  /** The element, whose children are the author's captions. */
  host: HTMLElement;
  language?: Language;
  /** The turns that the author chose. */
  first?: number;
  last?: number;
  expanded: boolean;
  /** The names of the pins that came from the site. */
  sitePins: string;
  /** Gets a Moment, as JSON, whenever the reader moves. */
  onSeek(moment: string): void;
  onShare(form: "embed" | "svg" | "png"): void;
}

/** Fetches the code that draws a replay, which a verdict does not need. Gives nothing if that fails. */
export function views(): Promise<Views | undefined>;

export interface Views {
  mount(parent: HTMLElement, log: Prepared, setting: Setting): Viewer;
}

export interface Viewer {
  /** Takes a later copy of the log in place. False if that needs a new mount. */
  update(log: Prepared): boolean;
  mark_live(live: boolean): void;
  /** The Moment that is shown, as JSON. */
  moment(): string;
  show(turn?: number | null, step?: number | null, seat?: number | null): void;
  free(): void;
}
