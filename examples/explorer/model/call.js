// A call is a function of the table, with a value for each argument but the data.
import { asTensor, explain } from "ndgather";
import {
  FUNCTIONS,
  camelCase,
  dataParameter,
  findFunction,
  functionNamed,
  indexParameter,
} from "./functions.js";
import { DATA, parseExpression } from "./syntax.js";
import { ParseError } from "./tokens.js";

/**
 * @import { Fn } from "./functions.js"
 * @import { Argument } from "./syntax.js"
 * @import { Span, Token } from "./tokens.js"
 * @typedef {{ fn: Fn, args: Record<string, any> }} Call
 * @typedef {{ name: string, shape: number[], values: any[], editable?: boolean }} Operand
 */

/** @param {Token} name @returns {never} */
function refuseName(name) {
  const stem = (/** @type {string} */ text) => text.replace(/.*\.|_/g, "").toLowerCase();
  const near = FUNCTIONS.filter((fn) => stem(fn.name) === stem(name.text)).map((fn) => fn.name);
  const advice = near.length ? `Try ${near.join(", ")}.` : "The Operation menu lists them all.";
  throw new ParseError(`${name.text} is not a function that this page knows. ${advice}`, name);
}

const isRecord = (/** @type {unknown} */ value) => typeof value === "object" && value !== null;

/** Matches arguments to parameters. @param {Fn} fn @param {Argument[]} given @param {Span} closer */
function bind(fn, given, closer) {
  const names = [...fn.required, ...fn.optional];
  const data = dataParameter(fn);
  const spread = given.flatMap((each, i) =>
    each.fields && !each.key && i >= fn.required.length ? each.fields : [each],
  );
  /** @type {Call["args"]} */
  const args = {};
  for (const [i, argument] of spread.entries()) {
    const { key, value } = argument;
    const name = key
      ? names.find((each) => camelCase(each) === camelCase(key.text))
      : names.slice(0, fn.positional)[i];
    if (!name) {
      const problem = key ? `has no argument ${key.text}` : "takes no more unnamed arguments";
      throw new ParseError(`${fn.name} ${problem}. It has ${names.join(", ")}.`, key ?? argument);
    }
    if (name in args) throw new ParseError(`${name} is given twice.`, key ?? argument);
    if ((name === data) !== (value === DATA)) {
      const problem = name === data ? "Write x here, for the data." : `${name} cannot be x.`;
      throw new ParseError(problem, argument);
    }
    if (name !== "dimension_numbers" && [value].flat(Infinity).some(isRecord)) {
      throw new ParseError(`Write ${name} without braces.`, argument);
    }
    args[name] = value;
  }
  const missing = fn.required.find((name) => !(name in args));
  if (missing) throw new ParseError(`${fn.name} also needs ${missing}.`, closer);
  delete args[data];
  return args;
}

/** @param {string} text @returns {Call} */
export function parseCall(text) {
  const parsed = parseExpression(text);
  if ("items" in parsed) return { fn: functionNamed("index"), args: parsed };
  const fn = findFunction(parsed.name.text) ?? refuseName(parsed.name);
  return { fn, args: bind(fn, parsed.given, parsed.closer) };
}

/** The optional arguments that are given, as entries. @param {Call} call */
export const optionsOf = ({ fn, args }) =>
  fn.optional.filter((name) => args[name] != null).map((name) => [name, args[name]]);

/** @param {Call} call @param {number[]} shape */
export function explainCall(call, shape) {
  const { fn, args } = call;
  const values = fn.required.filter((name) => name !== dataParameter(fn)).map((name) => args[name]);
  const options = optionsOf(call);
  if (options.length) values.push(Object.fromEntries(options));
  return explain(fn.run, shape, ...values);
}

/** @param {Call} call @param {string} name @param {unknown} value @returns {Call} */
export const withArgument = ({ fn, args }, name, value) => ({
  fn,
  args: { ...args, [name]: value },
});

/** Slices index nothing, and a bare True in a subscript only adds an axis. @param {unknown} item */
const isTensor = (item) => typeof item === "number" || Array.isArray(item);

/** The index tensors, integers and masks, in an explanation's order. @param {Call} call */
export function operandsOf({ fn, args }) {
  const name = indexParameter(fn);
  if (!name) return [];
  /** @type {any[]} */
  const items = fn.operation === "index" ? args[name] : [args[name]];
  return items.flatMap((item, i) => {
    if (!isTensor(item)) return [];
    const label = fn.operation === "index" ? `${name}[${i}]` : name;
    return [
      {
        name: label,
        shape: [...asTensor(item).shape],
        values: [item].flat(Infinity),
        editable: true,
      },
    ];
  });
}

/**
 * The call with each value of each operand replaced.
 * @param {Call} call
 * @param {(value: any, operand: number, position: number) => unknown} replace
 */
export function mapIndices(call, replace) {
  const name = indexParameter(call.fn);
  if (!name) return call;
  let operand = -1;
  let position = 0;
  /** @type {(value: any) => unknown} */
  const walk = (value) =>
    Array.isArray(value) ? value.map(walk) : replace(value, operand, position++);
  const mapItem = (/** @type {unknown} */ item) => {
    if (!isTensor(item)) return item;
    operand++;
    position = 0;
    return walk(item);
  };
  const given = call.args[name];
  const mapped = call.fn.operation === "index" ? given.map(mapItem) : mapItem(given);
  return withArgument(call, name, mapped);
}
