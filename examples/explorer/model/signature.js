// The short form in which tables give a function's parameters.

/**
 * @typedef {object} Parameters
 * @property {string[]} required With the data.
 * @property {string[]} optional
 * @property {number} positional How many arguments may go without a name.
 * @property {boolean} gathersRest Whether the last of those takes any further ones, as a tuple.
 */

/**
 * A ? marks an optional parameter and … one that gathers the rest. Those after * must be named.
 * @param {string[]} words
 * @returns {Parameters}
 */
export function readParameters(words) {
  const names = words.map((word) => word.replace("…", ""));
  return {
    required: names.filter((name) => /\w$/.test(name)),
    optional: names.filter((name) => name.endsWith("?")).map((name) => name.slice(0, -1)),
    positional: [...words, "*"].indexOf("*"),
    gathersRest: words.some((word) => word.startsWith("…")),
  };
}
