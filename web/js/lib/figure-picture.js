// A figure, as the page has laid it out, redrawn as a picture.

import { Drawing, frozen, portable, shape } from "./drawing.js";

const UNSEEN = ".tools, .unpictured, .spoken";
const SIDES = ["top", "right", "bottom", "left"];

const isClear = (/** @type {string} */ colour) => /^rgba\(.*, 0\)$/.test(colour);
const rounded = (/** @type {number} */ length) => Math.round(length * 10) / 10;

/** @type {(box: DOMRect) => Record<string, number>} */
const placed = ({ x, y, width, height }) => ({ x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) });

/** An element's background and borders. @type {(box: DOMRect, style: CSSStyleDeclaration) => SVGElement[]} */
function boxOf(box, style) {
  const radius = Math.min(parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith("%") ? box.width / 100 : 1), box.height / 2);
  const ground = isClear(style.backgroundColor) ? [] : [shape("rect", { ...placed(box), rx: radius, fill: portable(style.backgroundColor) })];
  const borders = SIDES.map((side) => ({
    "stroke-width": parseFloat(style.getPropertyValue(`border-${side}-width`)),
    stroke: portable(style.getPropertyValue(`border-${side}-color`)),
    "stroke-dasharray": style.getPropertyValue(`border-${side}-style`) === "solid" ? "none" : "3 3",
  }));
  if (borders.every((border) => border["stroke-width"])) return [...ground, shape("rect", { ...placed(box), rx: radius, fill: "none", ...borders[0] })];
  const corners = [`${box.left} ${box.top}`, `${box.right} ${box.top}`, `${box.right} ${box.bottom}`, `${box.left} ${box.bottom}`];
  return [...ground, ...borders.flatMap((border, side) => (border["stroke-width"] ? shape("path", { d: `M${corners[side]}L${corners[(side + 1) % 4]}`, ...border }) : []))];
}

/** Each line of a text, held to the width that it has here, since the picture may be shown in another font.
 * @type {(node: Text, style: CSSStyleDeclaration) => SVGElement[]} */
function linesOf(node, style) {
  /** @type {{ words: string, box: DOMRect }[]} */
  const lines = [];
  const range = new Range();
  for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const [box, last] = [[...range.getClientRects()].at(-1), lines.at(-1)];
    if (!box?.width) continue;
    if (!last || box.top >= last.box.top + last.box.height / 2) lines.push({ words: segment, box });
    else {
      const left = Math.min(last.box.left, box.left);
      Object.assign(last, { words: last.words + segment, box: new DOMRect(left, last.box.y, Math.max(last.box.right, box.right) - left, last.box.height) });
    }
  }
  const looks = { fill: portable(style.color), "font-family": style.fontFamily, "font-size": style.fontSize, "font-weight": style.fontWeight, "font-style": style.fontStyle };
  const line = (/** @type {(typeof lines)[number]} */ { words, box }) => {
    const text = shape("text", { x: rounded(box.x), y: rounded(box.y + box.height / 2), dy: ".35em", textLength: rounded(box.width), ...looks });
    text.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    text.append(...shape("text", {}, style.textTransform === "uppercase" ? words.toUpperCase() : words).childNodes);
    return text;
  };
  return lines.filter(({ words }) => words.trim()).map(line);
}

/** @type {(element: Element) => SVGElement[]} */
function shapesOf(element) {
  const style = getComputedStyle(element);
  if (element.matches(UNSEEN) || (style.display !== "contents" && !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))) return [];
  const box = element.getBoundingClientRect();
  if (element instanceof SVGSVGElement) {
    const [copy] = frozen(element);
    for (const [name, value] of Object.entries({ ...placed(box), overflow: "visible" })) copy.setAttribute(name, String(value));
    return [copy];
  }
  const own = box.width && box.height ? [...element.getClientRects()].flatMap((part) => boxOf(part, style)) : [];
  // A column that sticks in a scrolling table must cover what has scrolled beneath it.
  const layerOf = (/** @type {Node} */ node) => (node instanceof Element && parseInt(getComputedStyle(node).zIndex)) || 0;
  const inner = [...element.childNodes].sort((a, b) => layerOf(a) - layerOf(b)).flatMap((node) => (node instanceof Element ? shapesOf(node) : node instanceof Text ? linesOf(node, style) : []));
  const scrolls = style.overflowX !== "visible" && (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1);
  if (!scrolls) return [...own, ...inner];
  // A nested picture cuts off what lies outside it, as the scrolling box does.
  return [...own, shape("svg", { ...placed(box), viewBox: Object.values(placed(box)).join(" ") }, ...inner)];
}

/**
 * @param {HTMLElement} figure
 * @param {string[]} footing
 */
export function pictureOfFigure(figure, footing) {
  const box = figure.getBoundingClientRect();
  const bottom = figure.querySelector(":scope > .tools")?.getBoundingClientRect().top ?? box.bottom;
  const drawing = new Drawing(figure, Math.ceil(box.width) + 2 * Drawing.MARGIN);
  drawing.shapes.push(shape("g", { transform: `translate(${Drawing.MARGIN - box.x} ${drawing.y - box.y})` }, ...shapesOf(figure)));
  drawing.y += bottom - box.y;
  return drawing.finish(figure.querySelector("h2, h3, figcaption")?.textContent ?? "", footing);
}
