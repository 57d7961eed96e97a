// Runs inside the sandbox, beside the script. It takes away all that could differ between two runs,
// calls the script's functions, and refuses what JSON would silently change.

const { parse, stringify } = JSON;
const { isArray } = Array;
const { getPrototypeOf, prototype: PLAIN } = Object;
const { isFinite, isInteger, isSafeInteger } = Number;

const NESTING_MAX = 32;
const PRINTED_MAX = 2000;
const FUNCTIONS = ["setup", "waiting", "view", "apply", "result", "moves", "schema", "check", "prompt", "fallback", "describe", "draw"];

/** @type {Record<string, any>} */
let script;
/** @type {typeof import("./schema.js")} */
let schemas;
/** @type {(bound: number) => number} */
let drawBelow;
let printed = "";

/** A mistake in what a function returned, which has no line. */
class Unfit {
  /** @param {string} what */
  constructor(what) {
    this.what = what;
    this.path = "";
  }
}

const random = Object.freeze({
  /** @param {number} bound */
  below(bound) {
    if (!isInteger(bound) || bound < 1 || bound > 0xffffffff) throw new RangeError(`random.below needs a whole number from 1 to 4294967295, not ${bound}`);
    return drawBelow(bound);
  },
  /** @param {unknown[]} list */
  shuffle(list) {
    if (!isArray(list)) throw new TypeError("random.shuffle needs a list");
    for (let last = list.length - 1; last > 0; last--) {
      const other = drawBelow(last + 1);
      const item = list[last];
      list[last] = list[other];
      list[other] = item;
    }
    return list;
  },
});

/** @type {(value: any) => any} */
function structuredClone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (isArray(value)) return value.map(structuredClone);
  if (value instanceof Set) return new Set(structuredClone([...value]));
  if (value instanceof Map) return new Map(structuredClone([...value]));
  if (ArrayBuffer.isView(value)) return /** @type {Uint8Array} */ (value).slice();
  const copy = { ...value };
  for (const name in copy) if (typeof copy[name] === "object") copy[name] = structuredClone(copy[name]);
  return copy;
}

/** @param {unknown[]} values */
function log(...values) {
  const words = values.map((value) => (typeof value === "object" && !(value instanceof Error) ? stringify(value) : String(value)));
  printed = `${printed}${words.join(" ")}\n`.slice(-PRINTED_MAX);
}

/** @type {(why: string) => () => never} */
const refusal = (why) =>
  function () {
    throw new Error(why);
  };

Math.random = refusal("Math.random would differ in a replay: use the `random` that setup, apply, fallback and bots are given");
const noClock = refusal("a game has no clock, since the time would differ in a replay");
Object.assign(globalThis, {
  Date: Object.assign(noClock, { now: noClock }),
  performance: { now: noClock },
  console: { log, info: log, warn: log, error: log, debug: log },
  structuredClone,
});

/**
 * Throws unless JSON gives the value back as it is. A member that is undefined reads back so.
 * @param {any} value
 * @param {number} depth
 * @param {(number: number) => boolean} isAllowed
 */
function inspect(value, depth, isAllowed) {
  const type = typeof value;
  if (type !== "object") {
    if (type === "number" ? isAllowed(value) : type === "string" || type === "boolean") return;
    throw new Unfit(type === "number" || type === "undefined" ? String(value) : `a ${type}`);
  }
  if (value === null) return;
  if (depth === NESTING_MAX) throw new Unfit(`more than ${NESTING_MAX} levels of lists and objects, or a cycle`);
  /** @type {string | number} */
  let name = "";
  try {
    if (isArray(value)) {
      for (name = 0; name < value.length; name++) {
        const item = value[name];
        // Most values are such items, and are passed over here without a call.
        if (typeof item === "number" ? (item | 0) !== item : item !== null && typeof item !== "string") inspect(item, depth + 1, isAllowed);
      }
      return;
    }
    const prototype = getPrototypeOf(value);
    if (prototype !== PLAIN && prototype !== null) throw new Unfit(`an instance of ${prototype.constructor?.name}`);
    for (name in value) if (value[name] !== undefined) inspect(value[name], depth + 1, isAllowed);
  } catch (error) {
    if (error instanceof Unfit && name !== "") error.path = (typeof name === "number" ? `[${name}]` : `.${name}`) + error.path;
    throw error;
  }
}

/** Half of an emoji, which `slice` may leave of a player's words, cannot be logged. @param {unknown} value */
function written(value) {
  const text = stringify(value);
  return text.includes("\\ud") ? text.replace(/\\\\|\\ud[89a-f]../g, (found) => (found.length === 2 ? found : "\ufffd")) : text;
}

/** @type {(name: string, first: any, second: any) => unknown} */
function run(name, first, second) {
  switch (name) {
    case "setup":
    case "fallback":
      return script[name](first, random);
    case "apply":
      return script.apply(first, second, random);
    case "bots":
      return script.bots[first](second, random);
    case "result":
    case "check":
      return script[name](first, second) ?? null;
    case "schema":
      return schemas.understood(script.schema(first));
    case "fit":
      return schemas.misfit(first, second, "the move") ?? null;
    case "exports": {
      const having = (/** @type {Record<string, unknown>} */ object, names = Object.keys(object)) => names.filter((name) => typeof object[name] === "function");
      return { info: script.info ?? null, functions: having(script, FUNCTIONS), bots: having(script.bots ?? {}) };
    }
    default:
      return script[name](first, second);
  }
}

/** @type {(module: typeof script, below: typeof drawBelow, schemaModule: typeof schemas) => void} */
export function adopt(module, below, schemaModule) {
  [script, drawBelow, schemas] = [module.info ? module : (module.default ?? module), below, schemaModule];
}

/**
 * Gives a line of JSON, and after it whatever the script printed.
 * @param {string} request a JSON list of a function's name and its arguments
 */
export function call(request) {
  printed = "";
  const list = parse(request);
  const value = run(list[0], list[1], list[2]);
  inspect(value, 0, list[0] === "draw" ? isFinite : isSafeInteger);
  return `${written(value)}\n${printed}`;
}

/** The same, for what was thrown. @param {any} error */
export function explain(error) {
  const line = Number(/game\.js:(\d+)/.exec(error?.stack)?.[1]) || null;
  const words = () => (typeof error === "object" && !(error instanceof Error) ? stringify(error) : String(error));
  const told = error instanceof Unfit ? { words: error.what, path: error.path } : { words: words(), line };
  return `${written(told)}\n${printed}`;
}
