// Runs inside the sandbox, and says whether a move fits a JSON Schema. So a pattern or a choice
// that takes long is held to the same limits as the script, and no library's next version can change a verdict.

/** @typedef {Record<string, any>} Schema */
/** @typedef {(wanted: any, value: any, name: string, schema: Schema) => string | false | undefined} Keyword Gives the fault, if there is one. */

const { stringify } = JSON;
const NOTES = ["$comment", "$id", "$schema", "default", "deprecated", "description", "examples", "format", "readOnly", "title", "writeOnly"];
const TYPES = ["array", "boolean", "integer", "null", "number", "object", "string"];

/** @param {unknown} value */
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
/** Both sides come in canonical form. @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => stringify(one) === stringify(other);
/** @type {(type: string, keyword: Keyword) => Keyword} */
const only = (type, keyword) => (wanted, value, name, schema) => typeOf(value) === type && keyword(wanted, value, name, schema);

/**
 * The fault of the first item that has one. The rest are not looked at, since a player chooses how many there are.
 * @template T
 * @param {T[]} items
 * @param {(item: T, at: number) => string | false | undefined} faultOf
 */
function first(items, faultOf) {
  for (let at = 0; at < items.length; at++) {
    const fault = faultOf(items[at], at);
    if (fault) return fault;
  }
}

/** @type {(choices: Schema[], value: unknown, name: string) => (string | undefined)[]} */
const faultsBy = (choices, value, name) => choices.map((choice) => misfit(choice, value, name));

/**
 * A choice of another type than the value's was hardly meant, so its fault is told only if all are such.
 * @param {string} name
 * @param {(string | undefined)[]} faults
 */
function fitsNone(name, faults) {
  const meant = faults.filter((fault) => !fault?.startsWith(`${name} must be of type`));
  return [...new Set(meant.length > 0 ? meant : faults)].join("; or ");
}

/** @type {Record<string, Keyword>} */
const KEYWORDS = {
  type(wanted, value, name) {
    const types = [wanted].flat();
    const fits = types.includes(typeOf(value)) || (typeof value === "number" && types.includes("integer"));
    return !fits && `${name} must be of type ${types.join(" or ")}`;
  },
  const: (wanted, value, name) => !same(wanted, value) && `${name} must be ${stringify(wanted)}`,
  enum: (/** @type {unknown[]} */ wanted, value, name) => !(typeof value === "object" ? wanted.some((one) => same(one, value)) : wanted.includes(value)) && `${name} must be one of ${stringify(wanted)}`,

  minimum: only("number", (least, value, name) => value < least && `${name} must be at least ${least}`),
  maximum: only("number", (most, value, name) => value > most && `${name} must be at most ${most}`),
  exclusiveMinimum: only("number", (bound, value, name) => value <= bound && `${name} must be more than ${bound}`),
  exclusiveMaximum: only("number", (bound, value, name) => value >= bound && `${name} must be less than ${bound}`),
  multipleOf: only("number", (step, value, name) => value % step !== 0 && `${name} must be a multiple of ${step}`),

  minLength: only("string", (least, value, name) => [...value].length < least && `${name} must have at least ${least} characters`),
  maxLength: only("string", (most, value, name) => value.length > most && [...value].length > most && `${name} must have at most ${most} characters`),
  pattern: only("string", (pattern, value, name) => !new RegExp(pattern, "u").test(value) && `${name} must match ${pattern}`),

  minItems: only("array", (least, value, name) => value.length < least && `${name} must have at least ${least} items`),
  maxItems: only("array", (most, value, name) => value.length > most && `${name} must have at most ${most} items`),
  uniqueItems: only("array", (isWanted, /** @type {unknown[]} */ value, name) => isWanted && new Set(value.map((item) => stringify(item))).size < value.length && `${name} must not repeat an item`),
  prefixItems: only("array", (wanted, /** @type {unknown[]} */ value, name) => first(value, (item, at) => misfit(wanted[at] ?? true, item, `${name}[${at}]`))),
  items: only("array", (wanted, /** @type {unknown[]} */ value, name, { prefixItems = [] }) => first(value, (item, at) => at >= prefixItems.length && misfit(wanted, item, `${name}[${at}]`))),

  required: only("object", (/** @type {string[]} */ wanted, value, name) => first(wanted, (member) => !Object.hasOwn(value, member) && `${name} must have "${member}"`)),
  minProperties: only("object", (least, value, name) => Object.keys(value).length < least && `${name} must have at least ${least} members`),
  maxProperties: only("object", (most, value, name) => Object.keys(value).length > most && `${name} must have at most ${most} members`),
  properties: only("object", (wanted, value) => first(Object.keys(wanted), (member) => Object.hasOwn(value, member) && misfit(wanted[member], value[member], `"${member}"`))),
  additionalProperties: only("object", (wanted, value, _, { properties = {} }) => first(Object.keys(value), (member) => !Object.hasOwn(properties, member) && misfit(wanted, value[member], stringify(member)))),

  allOf: (/** @type {Schema[]} */ wanted, value, name) => first(wanted, (part) => misfit(part, value, name)),
  anyOf(wanted, value, name) {
    const faults = faultsBy(wanted, value, name);
    return faults.every(Boolean) && fitsNone(name, faults);
  },
  oneOf(wanted, value, name) {
    const faults = faultsBy(wanted, value, name);
    const fitting = faults.filter((fault) => !fault).length;
    return fitting === 0 ? fitsNone(name, faults) : fitting > 1 && `${name} has more than one of the forms that are allowed`;
  },
  not: (wanted, value, name) => !misfit(wanted, value, name) && `${name} has a form that is not allowed`,
};

/**
 * Why a value does not fit, if it does not.
 * @param {Schema | boolean} schema
 * @param {unknown} value
 * @param {string} name what to call the value
 * @returns {string | undefined}
 */
export function misfit(schema, value, name) {
  if (typeof schema === "boolean") return schema ? undefined : `${name} is not allowed`;
  // A value of the wrong type is told so before anything else.
  const keywords = "type" in schema ? ["type", ...Object.keys(schema)] : Object.keys(schema);
  return first(keywords, (keyword) => KEYWORDS[keyword]?.(schema[keyword], value, name, schema));
}

/**
 * Gives the schema back, or throws if it has a keyword that would not be enforced.
 * @param {Schema | boolean} schema
 */
export function understood(schema) {
  if (typeof schema === "boolean") return schema;
  if (typeOf(schema) !== "object") throw new TypeError(`a schema is an object, not ${stringify(schema)}`);
  for (const keyword in schema) {
    if (!Object.hasOwn(KEYWORDS, keyword) && !NOTES.includes(keyword)) throw new TypeError(`the schema has "${keyword}", which is not supported: say it in check()`);
  }
  const unknown = [schema.type ?? []].flat().find((type) => !TYPES.includes(type));
  if (unknown !== undefined) throw new TypeError(`the schema has the type ${stringify(unknown)}, which is none of ${TYPES.join(", ")}`);
  // A pattern that is malformed throws here, and not when a player first meets it.
  if ("pattern" in schema) new RegExp(schema.pattern, "u");
  const { properties = {}, prefixItems = [], allOf = [], anyOf = [], oneOf = [], items = true, additionalProperties = true, not = true } = schema;
  [...Object.values(properties), ...prefixItems, ...allOf, ...anyOf, ...oneOf, items, additionalProperties, not].forEach(understood);
  return schema;
}
