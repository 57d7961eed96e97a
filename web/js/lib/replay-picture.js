// The moment that a replay shows, as a picture that needs no style sheet.

import { Drawing, frozen, shape } from "./drawing.js";

const WIDTH = 760;
const { MARGIN } = Drawing;

/**
 * An element's words, as they are seen and heard, with a seat's chip as "[2]".
 * @param {Node | null} node
 * @returns {string}
 */
function wordsOf(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("svg, .battles")) return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  if (node.matches(".sum, .aside")) return words && ` — ${words}`;
  return node.matches(".chip") ? `[${words}] ` : node.matches("p, div") ? ` ${words} ` : words;
}

/**
 * @param {HTMLElement} stage a drawn replay
 * @param {string[]} footing the last lines, which say where the picture came from
 */
export function pictureOfReplay(stage, footing) {
  const part = (/** @type {string} */ selector) => /** @type {Element} */ (stage.querySelector(selector));
  const drawing = new Drawing(part(".replay"), WIDTH);
  const title = wordsOf(part(".caption h3")).trim();
  drawing.write(wordsOf(part(".kicker > :last-child")), 14, { fill: drawing.soft });
  drawing.write(title, 24, { "font-weight": 700 });
  const board = /** @type {SVGSVGElement} */ (part(".board svg"));
  const box = board.viewBox.baseVal;
  drawing.shapes.push(shape("g", { transform: `translate(${WIDTH / 2} ${drawing.y + 8 - box.y})` }, ...[...board.children].flatMap(frozen)));
  drawing.y += box.height + 24;

  const column = (WIDTH - 2 * MARGIN) / 3;
  let [top, bottom] = [drawing.y, drawing.y];
  for (const [seat, name] of [...stage.querySelectorAll(".names bdi")].entries()) {
    if (seat % 3 === 0) top = bottom;
    const x = MARGIN + (seat % 3) * column;
    drawing.shapes.push(shape("rect", { x, y: top, width: 20, height: 20, fill: `url(#s${seat})`, stroke: drawing.soft }));
    drawing.y = top;
    drawing.write(`[${seat}] ${wordsOf(name)}`, 14, {}, x + 27, column - 36);
    bottom = Math.max(bottom, drawing.y + 8);
  }
  drawing.y = bottom + 4;
  // At the end of a turn, the caption only invites a click.
  if (!stage.querySelector(".caption .battles")) for (const line of stage.querySelectorAll(".caption h3 ~ :not(.hint)")) drawing.write(wordsOf(line), 15);
  return drawing.finish(title, footing);
}
