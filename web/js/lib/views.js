// Loads the second part of a game's wasm, which draws the replay. web/build.js puts this into the
// bundle's bindings, in place of the splitter's own script, which fails on a host that gives wasm the wrong type.

/** In a draft, the second part also imports this number, under a name that changes with each build. */
const CANARIES = new Proxy({}, { get: () => ~0xdead });

/**
 * Gives the import by which the first part asks for the second, and is called back.
 * @param {() => URL} address
 * @param {() => WebAssembly.Exports} first
 */
export const viewsLoader = (address, first) => async (/** @type {number} */ callback, /** @type {number} */ argument) => {
  const isLoaded = await fetch(address())
    .then(async (response) => WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: Object.setPrototypeOf({ ...first() }, CANARIES) }))
    .then(Boolean, (error) => Boolean(console.error(error)));
  /** @type {WebAssembly.Table} */ (first().__indirect_function_table).get(callback)(argument, isLoaded);
};
