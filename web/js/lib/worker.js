/**
 * Starts a script of the package as a worker. A browser starts one only from the page's own origin,
 * so on another site a blob, which counts as that origin, imports the script.
 * @param {URL} script
 */
export function startWorker(script) {
  const importer = () => URL.createObjectURL(new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }));
  return new Worker(script.origin === origin ? script : importer(), { type: "module" });
}
