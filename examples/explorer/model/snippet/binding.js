// Matches a call's arguments to a function's parameters.
import { camelCase } from "../functions.js";
import { ParseError } from "./tokens.js";
import { Fields, tuple } from "./values.js";

/**
 * @import { Parameters } from "../signature.js"
 * @import { Span } from "./tokens.js"
 * @import { Argument } from "./values.js"
 */

/**
 * @param {Parameters & { name: string, synonyms?: Record<string, string> }} fn
 * @param {Argument[]} given
 * @param {Span} closer
 * @returns {Record<string, Argument>}
 */
export function bind(fn, given, closer) {
  const names = [...fn.required, ...fn.optional];
  // In JavaScript, the named arguments come in one object.
  const spread = given.flatMap((each, i) =>
    each.value instanceof Fields && !each.key && i >= fn.required.length
      ? each.value.entries
      : [each],
  );
  const unnamed = spread.filter(({ key }) => !key);
  if (fn.gathersRest && unnamed.length > fn.positional) {
    const rest = unnamed.slice(fn.positional - 1);
    const value = tuple(rest.map((each) => each.value));
    spread.splice(fn.positional - 1, rest.length, {
      start: rest[0].start,
      end: closer.start,
      value,
    });
  }
  /** @type {Record<string, Argument>} */
  const bound = {};
  for (const [i, argument] of spread.entries()) {
    const { key } = argument;
    const spellings =
      key && [key.text, fn.synonyms?.[key.text]].map((each) => camelCase(String(each)));
    const name = spellings
      ? names.find((each) => spellings.includes(camelCase(each)))
      : names.slice(0, fn.positional)[i];
    if (!name) {
      const problem = key ? `has no argument ${key.text} here` : "takes no more unnamed arguments";
      const advice = `The page runs it only with ${names.join(", ")}. If this one changes the answer, work it into those.`;
      throw new ParseError(`${fn.name} ${problem}. ${advice}`, key ?? argument);
    }
    if (name in bound) throw new ParseError(`${name} is given twice.`, key ?? argument);
    bound[name] = argument;
  }
  const missing = fn.required.find((name) => !(name in bound));
  if (missing) throw new ParseError(`${fn.name} also needs ${missing}.`, closer);
  return bound;
}
