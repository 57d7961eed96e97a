// Keeps a reader's place when the page is drawn anew: what is unfolded, what has the focus, and what is in view.

const FOLDS = "#page details, #page .fold input";
const CONTROLS = "#page :is(a[href], button, summary, input)";

/** What an element is, in words that outlast it and a change of language. @param {Element} element */
const kindOf = (element) => element.id || element.getAttribute("href")?.replace(/[?&]lang=\w+/, "") || `${element.localName} ${element.closest("[class]")?.getAttribute("class")}`;

/** Each by its kind, and its number among those of that kind. @param {string} selector */
function named(selector) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const name = (/** @type {string} */ kind) => `${kind} ${counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind)}`;
  return new Map([...document.querySelectorAll(selector)].map((element) => [name(kindOf(element)), /** @type {HTMLElement} */ (element)]));
}

/** @param {Element} fold */
const switchOf = (fold) => (fold instanceof HTMLDetailsElement ? "open" : "checked");

/**
 * Gives a function that returns the reader to where they are now.
 * @param {Element | null} [link] the one that they are leaving by. Parts above it may come back at another height.
 */
export function notePlace(link) {
  const open = [...named(FOLDS)].filter(([, fold]) => Reflect.get(fold, switchOf(fold))).map(([name]) => name);
  const [focused] = [...named(CONTROLS)].find(([, control]) => control === (link ?? document.activeElement)) ?? [];
  const [scrolled, top] = [scrollY, link?.getBoundingClientRect().top];
  return () => {
    const folds = named(FOLDS);
    for (const fold of open.flatMap((name) => folds.get(name) ?? [])) Reflect.set(fold, switchOf(fold), true);
    const control = named(CONTROLS).get(focused ?? "");
    control?.focus({ preventScroll: true });
    if (control && top !== undefined) scrollBy(0, control.getBoundingClientRect().top - top);
    else if (Math.abs(scrollY - scrolled) > 1) scrollTo(0, scrolled);
  };
}
