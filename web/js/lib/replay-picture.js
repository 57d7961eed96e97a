// The moment that a replay shows, as a picture that needs no style sheet.
// It has the kicker, the caption and the board, and then whatever the game marks as `.pictured`.

import { Drawing, frozen, portable, shape } from "./drawing.js";

const WIDTH = 760;
const { MARGIN } = Drawing;
const INNER = WIDTH - 2 * MARGIN;

/**
 * An element's words, as they are seen and heard, with a seat's chip as "[2]".
 * @param {Node | null} node
 * @returns {string}
 */
function wordsOf(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("svg, .battles, .reasoning")) return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  if (node.matches(".sum, .aside")) return words && ` — ${words}`;
  return node.matches(".chip, .token, .slot") ? `[${words}] ` : node.matches("p, div, li, .role, .tag, .votes, .person, .spoken") ? ` ${words} ` : words;
}

/** A board that is painted on a canvas gives itself as SVG when it is asked. @type {(drawing: Drawing, holder: Element) => void} */
function drawCanvas(drawing, holder) {
  const request = new CustomEvent("drawing", { detail: { svg: "" } });
  holder.dispatchEvent(request);
  const board = /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(request.detail.svg, "image/svg+xml").firstChild);
  const box = board.viewBox.baseVal;
  const place = { x: MARGIN, y: drawing.y + 8, width: INNER, height: Math.round((INNER * box.height) / box.width) };
  for (const [name, value] of Object.entries(place)) board.setAttribute(name, String(value));
  drawing.shapes.push(shape("rect", { ...place, fill: portable(getComputedStyle(holder).backgroundColor) }), board);
  drawing.y += place.height + 20;
}

/** Its origin must be at its centre. @type {(drawing: Drawing, board: SVGSVGElement) => void} */
function drawBoard(drawing, board) {
  const box = board.viewBox.baseVal;
  drawing.shapes.push(shape("g", { transform: `translate(${WIDTH / 2} ${drawing.y + 8 - box.y})` }, ...[...board.children].flatMap(frozen)));
  drawing.y += box.height + 24;
}

/**
 * Lays items out in rows of so many, each with a swatch before its words.
 * @type {(drawing: Drawing, columns: number, size: number, items: [swatch: (x: number, y: number) => SVGElement, words: string][]) => void}
 */
function drawKey(drawing, columns, size, items) {
  const column = INNER / columns;
  let [top, bottom] = [drawing.y, drawing.y];
  for (const [index, [swatch, words]] of items.entries()) {
    if (index % columns === 0) top = bottom;
    const x = MARGIN + (index % columns) * column;
    drawing.shapes.push(swatch(x, (drawing.y = top)));
    drawing.write(words, size, {}, x + 27, column - 36);
    bottom = Math.max(bottom, drawing.y + 8);
  }
  drawing.y = bottom + 4;
}

/** @type {(drawing: Drawing, legend: Element) => void} */
function drawLegend(drawing, legend) {
  const swatch = (/** @type {SVGSVGElement} */ icon) => (/** @type {number} */ x, /** @type {number} */ y) =>
    shape("svg", { x, y, width: 22, height: 16, viewBox: icon.getAttribute("viewBox") ?? "" }, ...[...icon.children].flatMap(frozen));
  const icons = [...legend.querySelectorAll("svg")];
  drawKey(drawing, icons.length > 3 ? 6 : 3, 12, icons.map((icon) => [swatch(icon), wordsOf(icon.parentElement)]));
}

/** A column's head is marked with the colour of its side. @type {(drawing: Drawing, table: HTMLTableElement) => void} */
function drawTable(drawing, table) {
  for (const { cells } of table.rows) {
    const [top, column] = [drawing.y + 3, INNER / cells.length];
    let bottom = top;
    for (const [index, cell] of [...cells].entries()) {
      const [x, style, side] = [MARGIN + index * column, getComputedStyle(cell), cell.querySelector(".slot")];
      if (side) drawing.shapes.push(shape("rect", { x: x + 16, y: top, width: column - 16, height: 5, fill: portable(getComputedStyle(side).backgroundColor) }));
      drawing.y = top + (side ? 9 : 0);
      const looks = { fill: portable(style.color), "font-weight": style.fontWeight, "text-anchor": index ? "end" : "start" };
      drawing.write(wordsOf(cell), 14, looks, index ? x + column : x, column - 16);
      bottom = Math.max(bottom, drawing.y);
    }
    drawing.y = bottom + 2;
    drawing.shapes.push(shape("path", { d: `M${MARGIN} ${drawing.y}h${INNER}`, stroke: portable(getComputedStyle(cells[0]).borderBottomColor) }));
  }
  drawing.y += 8;
}

/** @type {(drawing: Drawing, part: Element) => void} */
function drawPart(drawing, part) {
  if (part instanceof HTMLTableElement) return drawTable(drawing, part);
  if (part.matches(".legend")) return drawLegend(drawing, part);
  for (const line of part.matches("p") ? [part] : part.children) {
    const { color, fontWeight } = getComputedStyle(line);
    drawing.write(wordsOf(line), line.matches(".note") ? 12 : 15, { fill: portable(color), "font-weight": fontWeight });
  }
  drawing.y += 8;
}

/**
 * @param {HTMLElement} stage a drawn replay
 * @param {string[]} footing the last lines, which say where the picture came from
 */
export function pictureOfReplay(stage, footing) {
  const part = (/** @type {string} */ selector) => /** @type {Element} */ (stage.querySelector(selector));
  const drawing = new Drawing(part(".replay"), WIDTH);
  const title = wordsOf(part(".caption h3")).trim();
  drawing.write([part("h2 .subject"), part(".kicker > :last-child")].map(wordsOf).filter(Boolean).join(" · "), 14, { fill: drawing.soft });
  drawing.write(title, 24, { "font-weight": 700 });
  const [board, painted] = [part(".board svg"), part(":has(> canvas)")];
  if (painted) drawCanvas(drawing, painted);
  else if (board instanceof SVGSVGElement) drawBoard(drawing, board);

  const land = (/** @type {number} */ seat) => (/** @type {number} */ x, /** @type {number} */ y) =>
    shape("rect", { x, y, width: 20, height: 20, fill: `url(#s${seat})`, stroke: drawing.soft });
  drawKey(drawing, 3, 14, [...stage.querySelectorAll(".names bdi")].map((name, seat) => [land(seat), `[${seat}] ${wordsOf(name)}`]));
  // At the end of a turn, the caption only invites a click.
  if (!stage.querySelector(".caption .battles")) for (const line of stage.querySelectorAll(".caption h3 ~ :not(.hint, :empty)")) drawing.write(wordsOf(line), 15);
  for (const marked of stage.querySelectorAll(".pictured")) drawPart(drawing, marked);
  return drawing.finish(title, footing);
}
