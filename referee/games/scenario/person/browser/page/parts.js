// Small pieces that the rest of the page is made of.

/** @import { Board } from "./messages.d.ts" */

/** @type {(english: string, japanese: string) => string} */
export const tr = (english, japanese) => (document.documentElement.lang === "ja" ? japanese : english);

/** @param {string[]} words */
export const list = (words) => words.join(tr(", ", "、"));

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element with these attributes, or this class. A string among its children stays text, and what
 * is empty is left out.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string | Record<string, string>} attributes
 * @param {Child[]} children
 */
export function tag(name, attributes, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) element.setAttribute(key, value);
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @type {(label: string, classes: string, onclick: () => void) => HTMLButtonElement} */
export const button = (label, classes, onclick) => Object.assign(tag("button", { type: "button", class: classes }, label), { onclick });

/** A name that cannot reorder the words around it. */
export const named = (/** @type {string} */ name) => tag("bdi", {}, name);

/** @type {(board: Board, id: string) => string} */
export const nameOf = (board, id) => board.cast.find((member) => member.id === id)?.name ?? id;

/** Steps of this many degrees keep neighbours' colours far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;

/** @type {(board: Board, id: string) => HTMLElement} */
export function face(board, id) {
  const [initial] = new Intl.Segmenter().segment(nameOf(board, id).trim());
  const element = tag("span", { class: "face", "aria-hidden": "true", "data-initial": initial?.segment ?? "" });
  element.style.setProperty("--hue", `${30 + GOLDEN_ANGLE * board.cast.findIndex((member) => member.id === id)}`);
  return element;
}
