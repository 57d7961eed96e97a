// The page changes as soon as it is answered, so the second half of a double click, or a key that is
// held down, would act on something that the person has not seen.

const CONTROLS = ".button:not(.more), .option";

/** @param {Event} event */
function cancelOnControl(event) {
  if (!(event.target instanceof Element && event.target.closest(CONTROLS))) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeats() {
  addEventListener("click", (event) => event.detail > 1 && cancelOnControl(event), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && cancelOnControl(event), { capture: true });
}
