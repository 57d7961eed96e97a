/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/**
 * A sheet that is made by script is allowed by any Content Security Policy.
 * @param {string} css
 */
export function sheetOf(css) {
  if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)?.replaceSync(css);
  return /** @type {CSSStyleSheet} */ (sheets.get(css));
}
