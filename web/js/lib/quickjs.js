import { compiler } from "./compiled.js";

/** The JavaScript engine of script games. It is fetched only when this is called. */
export const quickJs = compiler(new URL("./quickjs.wasm", import.meta.url));
