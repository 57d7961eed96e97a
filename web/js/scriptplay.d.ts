// What its worker needs of the bundle in which a person plays a script game. web/scriptplay/src/worker.rs implements it.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export function install(quickjs: WebAssembly.Module): void;

/** web/scriptplay/src/request.rs describes the JSON. `log` is for the request that opens one. */
export function answer(request: string, log?: Uint8Array | string): string;
