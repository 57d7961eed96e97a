// Turns what a page has laid out into SVG that needs no style sheet, and SVG into PNG.

const SVG = "http://www.w3.org/2000/svg";
const PIXELS_PER_UNIT = 2;
export const FONT = "system-ui, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif";
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray", "stroke-opacity", "opacity", "vector-effect"];
const TYPE = ["font-size", "font-weight", "font-style", "paint-order", "text-anchor"];
const SHAPES = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
/** Drawing programs ignore `dominant-baseline`, so text is centred by hand. */
const TO_CENTRE = ".35em";

const canvas = () => /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
const probe = canvas();

/**
 * Other programs do not know the browser's newer ways to write a colour.
 * @param {string} value
 */
export function portable(value) {
  if (value.startsWith("url(")) return value.replace(/"[^#]*(#\w+)"/, "$1");
  if (!/^(color|okl..)\(/.test(value)) return value;
  probe.clearRect(0, 0, 1, 1);
  probe.fillStyle = value;
  probe.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
  return alpha === 255 ? `rgb(${red}, ${green}, ${blue})` : `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`;
}

/** @type {(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function shape(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  // XML has no way to write these two.
  element.append(...children.map((child) => (typeof child === "string" ? child.replace(/[\ufffe\uffff]/g, "\ufffd") : child)));
  return element;
}

/**
 * A copy of a part of an SVG, which holds its looks in its attributes.
 * @param {Element} original
 * @returns {SVGElement[]}
 */
export function frozen(original) {
  const style = getComputedStyle(original);
  if (style.display === "none" || original.localName === "title" || original.getAttribute("d") === "" || original.matches(".unpictured")) return [];
  const isText = original.localName === "text";
  const own = [...original.attributes].filter(({ name, value }) => value && !/^(class|style|href|tabindex)$/.test(name)).map(({ name, value }) => [name, value]);
  const painted = isText ? [...PAINT, ...TYPE] : SHAPES.includes(original.localName) ? PAINT : ["opacity"];
  const looks = painted.map((name) => [name, portable(style.getPropertyValue(name))]);
  const attributes = { ...Object.fromEntries([...own, ...looks]), ...(isText && style.dominantBaseline === "central" && { dy: TO_CENTRE }) };
  return [shape(original.localName, attributes, ...(isText ? [original.textContent] : [...original.children].flatMap(frozen)))];
}

/** @type {(text: string, size: number, width: number) => string[]} */
function wrapped(text, size, width) {
  // The reader's font may be wider than this one.
  probe.font = `700 ${size}px ${FONT}`;
  const fits = (/** @type {string} */ line) => probe.measureText(line.trimEnd()).width <= width;
  const lines = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    for (const piece of fits(segment) ? [segment] : segment) {
      if (fits(lines.at(-1) + piece) || /^[.,。、]/.test(piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}

/** A picture that is filled from the top down, in the colours of a part of the page. */
export class Drawing {
  static MARGIN = 30;
  /** @type {SVGElement[]} */
  shapes = [];
  y = Drawing.MARGIN;

  /**
   * @param {Element} themed
   * @param {number} width
   */
  constructor(themed, width) {
    const sample = themed.appendChild(document.createElement("i"));
    const colour = (/** @type {string} */ name) => {
      sample.style.color = `var(--${name})`;
      return portable(getComputedStyle(sample).color);
    };
    this.ink = colour("ink");
    this.soft = colour("soft");
    this.paper = colour("paper");
    sample.remove();
    this.width = width;
    this.language = themed.matches(":lang(ja)") ? "ja" : "en";
  }

  /** @type {(text: string, size: number, looks?: Record<string, string | number>, x?: number, width?: number) => void} */
  write(text, size, looks = {}, x = Drawing.MARGIN, width = this.width - 2 * Drawing.MARGIN) {
    for (const line of wrapped(text.replace(/\s+/g, " ").trim(), size, width)) {
      this.shapes.push(shape("text", { x, y: this.y + size, "font-size": size, fill: this.ink, ...looks }, line));
      this.y += Math.round(size * 1.4);
    }
  }

  /**
   * @param {string} title
   * @param {string[]} footing the last lines, which say where the picture came from
   */
  finish(title, footing) {
    this.y += 8;
    for (const line of footing) this.write(line, 12, { fill: this.soft });
    const [width, height] = [this.width, Math.ceil(this.y + Drawing.MARGIN)];
    const ground = shape("rect", { width, height, fill: this.paper });
    const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, lang: this.language };
    const picture = shape("svg", attributes, shape("title", {}, title), ground, ...this.shapes);
    return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  }
}

/** A stroke that does not scale is measured in the pixels of the PNG, of which there are more. @param {Blob} picture */
async function thickened(picture) {
  const svg = new DOMParser().parseFromString(await picture.text(), "image/svg+xml");
  for (const line of svg.querySelectorAll('[vector-effect="non-scaling-stroke"]')) {
    line.setAttribute("stroke-width", String(PIXELS_PER_UNIT * parseFloat(line.getAttribute("stroke-width") ?? "1")));
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: picture.type });
}

/**
 * @param {Blob} picture in SVG
 * @returns {Promise<Blob>}
 */
export async function rasterised(picture) {
  const [image, context] = [new Image(), canvas()];
  image.src = URL.createObjectURL(await thickened(picture));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const size = { width: image.width * PIXELS_PER_UNIT, height: image.height * PIXELS_PER_UNIT };
  Object.assign(context.canvas, size);
  context.drawImage(image, 0, 0, size.width, size.height);
  return new Promise((done, fail) => context.canvas.toBlob((png) => (png ? done(png) : fail(new Error("the canvas gave no picture")))));
}
