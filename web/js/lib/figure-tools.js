/** Hears the buttons of every figure on the page. web/kit/src/figure.rs draws them. */
export function hearFigureTools() {
  addEventListener("click", async (click) => {
    // The path leads into shadow roots too.
    const [button] = click.composedPath();
    if (!(button instanceof HTMLElement) || !button.matches(".chart > .tools > [data-share]")) return;
    const form = /** @type {import("../share.js").Form} */ (button.dataset.share);
    (await import("../share.js")).shareFigure(form, /** @type {HTMLElement} */ (button.parentElement));
  });
}
