/**
 * When a redraw removes the focused control, the focus would fall out of the replay, and its keys die.
 * @param {HTMLElement} host
 * @param {ShadowRoot} root
 */
export function keepFocus(host, root) {
  /** @type {Element | null} */
  let held = null;
  // A focus that had no ring must not gain one by being handed on.
  const options = { preventScroll: true, focusVisible: false };
  root.addEventListener("focusin", () => {
    held = root.activeElement;
    options.focusVisible = held?.matches(":focus-visible") ?? false;
  });
  root.addEventListener("focusout", () => queueMicrotask(() => held?.isConnected && (held = root.activeElement)));
  new MutationObserver(() => {
    if (!held || held.isConnected) return;
    held = null;
    if (document.activeElement === document.body) host.focus(options);
  }).observe(root, { childList: true, subtree: true });
}
