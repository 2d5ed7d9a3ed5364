// A call is a function of the table, with a value for each argument but the data.
import { asTensor, explain } from "ndgather";
import {
  FUNCTIONS,
  camelCase,
  dataParameter,
  findFunction,
  findMethod,
  functionNamed,
  indexParameter,
} from "./functions.js";
import { MOST_COMPARED, TooLarge, sizeOf, tooLargeToDraw } from "./limits.js";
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
  const { name, given, closer } = parsed;
  const method = findMethod(name.text);
  const fn = method ?? findFunction(name.text) ?? refuseName(name);
  if (method) given.unshift({ ...name, value: DATA });
  return { fn, args: bind(fn, given, closer) };
}

/** The optional arguments that are given, as entries. @param {Call} call */
export const optionsOf = ({ fn, args }) =>
  fn.optional.filter((name) => args[name] != null).map((name) => [name, args[name]]);

/** How a loss combines its terms, if it does. @param {Call} call @returns {string | undefined} */
export const reductionOf = ({ fn, args }) =>
  fn.operation === "loss"
    ? ["mean", "sum"].find((each) => each === (args.reduction ?? "mean"))
    : undefined;

/** A reduced loss is explained by its terms. @param {Call} call @param {number[]} shape */
export function explainCall(call, shape) {
  const { fn, args } = call;
  // This mask is broadcast, so the work grows with x however small the result is.
  if (fn.operation === "maskedSelect" && sizeOf(shape) > MOST_COMPARED) {
    throw new TooLarge(tooLargeToDraw("x", shape));
  }
  const options = optionsOf(reductionOf(call) ? withArgument(call, "reduction", "none") : call);
  const last = options.length ? [Object.fromEntries(options)] : [];
  // Running a call is quick. Describing each element of its result is not.
  const bounded = (/** @type {unknown} */ x) => {
    const values = fn.required.map((name) => (name === dataParameter(fn) ? x : args[name]));
    const result = fn.run(...values, ...last);
    if (sizeOf(result.shape) <= MOST_COMPARED) return result;
    throw new TooLarge(tooLargeToDraw("The result", result.shape), result.shape);
  };
  try {
    return explain(bounded, shape);
  } catch (error) {
    // But for a fill value that does not fit, a plain RangeError is one of the library's limits.
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "RangeError" || /fill_?value/i.test(message)) throw error;
    throw new TooLarge("This call is too large to draw or to compare.");
  }
}

/** @param {Call} call @param {string} name @param {unknown} value @returns {Call} */
export const withArgument = ({ fn, args }, name, value) => ({
  fn,
  args: { ...args, [name]: value },
});

/** Slices index nothing, and a bare True in a subscript only adds an axis. @param {unknown} item */
export const isTensor = (item) => typeof item === "number" || Array.isArray(item);

/** The index tensors, integers and masks, in an explanation's order. @param {Call} call */
export function operandsOf({ fn, args }) {
  const name = indexParameter(fn);
  if (!name) return [];
  /** @type {any[]} */
  const items = fn.operation === "index" ? args[name] : [args[name]];
  const tensors = items.filter(isTensor);
  return tensors.map((item, i) => {
    const values = [item].flat(Infinity);
    const label = fn.operation === "index" ? itemName(values, i, tensors.length) : name;
    return { name: label, shape: [...asTensor(item).shape], values, editable: true };
  });
}

/** A subscript's items have no names of their own. @param {unknown[]} values @param {number} i @param {number} count */
function itemName(values, i, count) {
  if (typeof values[0] === "boolean") return count > 1 ? `mask${i + 1}` : "mask";
  return "ijklmn"[i] ?? `i${i + 1}`;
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
