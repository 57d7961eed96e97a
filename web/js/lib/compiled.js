import { packaged } from "./source.js";

/**
 * Gives a function that compiles a wasm file of the package once. A failure is not kept.
 * @param {URL} address
 */
export function compiler(address) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiling;
  return () =>
    (compiling ??= Promise.resolve(packaged(address))
      .then(compile)
      .catch((error) => {
        compiling = undefined;
        throw error;
      }));
}

/** A host may give wasm the wrong type, so it is not compiled as it streams. @param {BufferSource | Response} file */
export const compile = async (file) => WebAssembly.compile(file instanceof Response ? await file.arrayBuffer() : file);
