// Stands in for `fetch` in a single-file page, which carries its files within it, in gzip and base64.

/** @param {string} name */
export function carried(name) {
  const holder = /** @type {HTMLElement} */ (document.getElementById(name));
  return Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
}

export const carriedLogs = () => [...document.querySelectorAll("script[data-name]")].map((log) => ({ id: log.id, name: log.getAttribute("data-name") ?? "" }));

/** These two pins can hold for all its logs, as in the address of a site. */
export const pinsInAddress = () => Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => name === "plan" || name === "trust"));

/** @param {string | URL} address */
export async function fetch(address) {
  // Each folder of logs has its own plan and seals, so those keep their folder's name.
  const [name = ""] = String(address).match(/(gyoji-folder-\d+\/)?[^/]*$/) ?? [];
  const holder = document.getElementById(name);
  if (!holder) return new Response(null, { status: 404 });
  const packed = new Blob([carried(name)]).stream();
  // The engine unpacks a log itself, so that it judges a damaged one as the command does.
  const body = holder.hasAttribute("data-name") ? packed : packed.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream" } });
}
