// A fault is an error whose message does not yet say which function the user called. The public
// function puts its name in front, and spells the arguments as its own framework does.

/** @import { Culprit } from "./classes.js" */

/**
 * @typedef {Record<string, string>} Terms What a caller calls things, keyed by the core's word.
 * @typedef {new (message: string, extra?: any) => Error} ErrorClass
 */

/** @type {WeakMap<object, { Class: ErrorClass, text: string, extra: unknown }>} */
const faults = new WeakMap();

/** @type {Terms} */
export const CORE_TERMS = {
  modeHint: ', or choose a mode such as "fill" or "clip"',
  copyHint: "pass copy: true for a new tensor",
};

/** @type {Terms} For a dialect that has no word of its own. */
const DIALECT_TERMS = { modeHint: "", copyHint: "write to a copy in a typed array" };

/**
 * Marks a word in a fault's text that each dialect spells in its own way.
 * @param {string} word
 */
export const term = (word) => `\0${word}\0`;

/**
 * A text with its marked words as the core spells them.
 * @param {string} text
 */
export const inCoreTerms = (text) => text.replaceAll("\0", "");

/**
 * An error that `reportingAs` will start with the name of the function that the user called.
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
export function reportedAs(error, name, terms = CORE_TERMS) {
  const known = faults.get(/** @type {object} */ (error));
  if (!known) return error;
  const words = { ...DIALECT_TERMS, ...terms };
  const text = known.text.replace(/\0(\w+)\0/g, (_, word) => words[word] ?? word);
  return fault(known.Class, known.text, /** @type {Culprit} */ (known.extra), `${name}: ${text}`);
}

/**
 * Runs the body of a public function. The outermost call words the faults.
 * @template T
 * @param {string} name
 * @param {() => T} body
 * @param {Terms} [terms]
 */
export function reportingAs(name, body, terms) {
  try {
    return body();
  } catch (error) {
    throw reportedAs(error, name, terms);
  }
}
