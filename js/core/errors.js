/** An index outside its axis. */
export class IndexError extends RangeError {
  /**
   * @param {string} [message]
   * @param {Culprit} [culprit]
   */
  constructor(
    message,
    { index, position, axis, size } = { index: 0, position: [], axis: 0, size: 0 },
  ) {
    super(message);
    this.name = "IndexError";
    /** The index as it was given. */
    this.index = index;
    /** Its coordinates in the tensor of indices. */
    this.position = position;
    /** The axis of the data that it indexes; 0 where the data is flattened. */
    this.axis = axis;
    /** The length of that axis. */
    this.size = size;
  }
}

/** Shapes, ranks, axes, strides or offsets that do not fit. */
export class ShapeError extends RangeError {
  /** @param {string} [message] */
  constructor(message) {
    super(message);
    this.name = "ShapeError";
  }
}

/**
 * @typedef {{ index: number | bigint, position: number[], axis: number, size: number }} Culprit
 * @typedef {Record<string, string>} Terms What a caller calls things, keyed by the core's word.
 * @typedef {new (message: string, extra?: any) => Error} ErrorClass
 */

/** @type {WeakMap<object, { Class: ErrorClass, text: string, extra: unknown }>} */
const faults = new WeakMap();

/** @type {Terms} */
export const CORE_TERMS = { modeHint: ', or choose a mode such as "clip"' };

/**
 * Marks a word in a fault's text that each dialect spells in its own way.
 * @param {string} word
 */
export const term = (word) => `\0${word}\0`;

/**
 * A text with its marked words as the core spells them.
 * @param {string} text
 */
export const plainly = (text) => text.replaceAll("\0", "");

/**
 * An error that `speaking` will start with the name of the function that the user called.
 * @param {ErrorClass} Class
 * @param {string} text
 * @param {Culprit | ErrorOptions} [extra] The constructor's second argument.
 * @param {string} [message]
 */
export function fault(Class, text, extra, message = text) {
  const error = new Class(message, extra);
  faults.set(error, { Class, text, extra });
  return error;
}

/**
 * Words a fault for the function `name`. Any other error comes back as it is.
 * @param {unknown} error
 * @param {string} name
 * @param {Terms} [terms]
 */
export function worded(error, name, terms = CORE_TERMS) {
  const known = faults.get(/** @type {object} */ (error));
  if (!known) return error;
  const text = known.text.replace(
    /\0(\w+)\0/g,
    (_, word) => terms[word] ?? (word === "modeHint" ? "" : word),
  );
  return fault(known.Class, known.text, /** @type {Culprit} */ (known.extra), `${name}: ${text}`);
}

/**
 * Runs the body of a public function. The outermost call words the faults.
 * @template T
 * @param {string} name
 * @param {() => T} body
 * @param {Terms} [terms]
 */
export function speaking(name, body, terms) {
  try {
    return body();
  } catch (error) {
    throw worded(error, name, terms);
  }
}

/**
 * Names a value in a message, briefly.
 * @param {unknown} value
 */
export function shown(value) {
  if (typeof value === "string")
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name = Object.prototype.toString.call(value).slice(8, -1);
  return article(name === "Object" || name === "Array" ? name.toLowerCase() : name);
}

/** @param {string} noun */
export const article = (noun) => `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;

/** @param {readonly unknown[]} values */
export const list = (values) => `[${values.join(", ")}]`;
