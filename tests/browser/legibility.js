// Finds text that nobody could read, which neither axe nor a check of the page's width notices.

/**
 * Runs in the page, and describes each text that is squeezed to a letter or two a line, that is cut
 * off, or that is drawn over another, and each Japanese headline that wraps within a word.
 * Whatever is positioned, transformed or scrolled is a layer of its own, and may cover what is
 * beneath it. So is each group of an SVG.
 */
export function illegibleText() {
  const [faults, layers, frames] = [[], new Map(), new Map()];
  const intersection = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const [width, height] = [({ left, right }) => right - left, ({ top, bottom }) => bottom - top];
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const describe = (node) => `"${node.data.trim().slice(0, 40)}" in <${parentOf(node).localName} class="${parentOf(node).getAttribute("class") ?? ""}">`;

  /** An element's layer, and the box to which its ancestors cut it. */
  function frameOf(element) {
    if (!element) return { layer: null, box: { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity } };
    if (!frames.has(element)) {
      const [outer, style] = [frameOf(parentOf(element)), getComputedStyle(element)];
      const scrolls = /auto|scroll/.test(style.overflow);
      const floats = element.localName === "g" || /absolute|fixed|sticky/.test(style.position) || [style.transform, style.translate, style.rotate].some((value) => value !== "none");
      const box = !scrolls && /hidden|clip/.test(style.overflow) ? intersection(outer.box, element.getBoundingClientRect()) : outer.box;
      frames.set(element, { layer: scrolls || floats ? element : outer.layer, box: scrolls ? frameOf(null).box : box });
    }
    return frames.get(element);
  }

  function findBrokenWords(node, range) {
    for (const { segment, index } of new Intl.Segmenter("ja", { granularity: "word" }).segment(node.data)) {
      range.setStart(node, index);
      range.setEnd(node, index + segment.length);
      const parts = [...range.getClientRects()].filter((part) => width(part) > 1);
      // A word that an ellipsis cuts also has two parts, but on one line.
      if (new Set(parts.map(({ top }) => top)).size > 1 && /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(segment)) faults.push(`${describe(node)} wraps within ${segment}`);
    }
  }

  function measure(node) {
    const [parent, letters, range] = [parentOf(node), node.data.replace(/\s/g, "").length, new Range()];
    if (letters === 0 || parent.closest("title, desc") || !parent.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return;
    const { layer, box } = frameOf(parent);
    range.selectNodeContents(node);
    const whole = [...range.getClientRects()].filter((line) => width(line) > 1);
    const lines = whole.map((line) => intersection(line, box)).filter((line) => width(line) > 1 && height(line) > 1);
    // A text that is wholly hidden is there for screen readers. A line's box is taller than its letters.
    const isCut = (line) => width(intersection(line, box)) < width(line) - 2 || height(intersection(line, box)) < 0.75 * height(line);
    if (lines.length > 0 && whole.some(isCut)) faults.push(`${describe(node)} is cut off`);
    if (whole.length > 1 && parent.closest("h1, h2") && !parent.closest("bdi")) findBrokenWords(node, range);
    const isNarrow = (line) => width(line) < 2 * height(line);
    if (lines.length >= 4 && letters <= 3 * lines.length && lines.every(isNarrow) && !node.data.trim().includes("\n")) faults.push(`${describe(node)} is squeezed`);
    if (!layers.has(layer)) layers.set(layer, []);
    layers.get(layer).push(...lines.map((line) => ({ ...line, node })));
  }

  (function walk(node) {
    if (node instanceof Text) return measure(node);
    for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes]) walk(child);
  })(document.body);

  for (const lines of layers.values()) {
    let above = [];
    for (const line of lines.sort((a, b) => a.top - b.top)) {
      above = above.filter(({ bottom }) => bottom > line.top);
      for (const other of above.filter(({ node }) => node !== line.node)) {
        // The boxes of closely set lines overlap a little, though their letters do not.
        const shared = intersection(line, other);
        if (width(shared) > 3 && height(shared) > 0.5 * Math.min(height(line), height(other))) faults.push(`${describe(line.node)} overlaps ${describe(other.node)}`);
      }
      above.push(line);
    }
  }
  return [...new Set(faults)].slice(0, 10);
}
