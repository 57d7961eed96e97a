/**
 * A browser starts a worker only from the page's own origin, so on another site a blob, which counts
 * as that origin, imports the script. A static import would need the script's origin in the page's
 * `worker-src`, where a dynamic one needs only `script-src`. Messages wait until it has loaded.
 * @param {URL} script
 */
const importer = (script) => `
  const early = [], hold = (event) => (event.stopImmediatePropagation(), early.push(event.data));
  addEventListener("message", hold);
  import(${JSON.stringify(script.href)}).then(() => {
    removeEventListener("message", hold);
    for (const data of early) dispatchEvent(new MessageEvent("message", { data }));
  }, reportError);`;

/** Starts a script of the package as a worker. @param {URL} script */
export function startWorker(script) {
  const address = script.origin === origin ? script : URL.createObjectURL(new Blob([importer(script)], { type: "text/javascript" }));
  return new Worker(address, { type: "module" });
}
