// A call is a function of the tables, with its data and a value for each other argument.
import { IndexError, asTensor, explain, resolveIndices } from "ndgather";
import { attempt } from "./attempt.js";
import { dataParameter, indexParameter, readOf, takesItems, valuesParameter } from "./functions.js";
import { MOST_ELEMENTS, MOST_LOOKUPS, MOST_VISITED, TooLarge, tooLargeToDraw } from "./limits.js";
import { cellAt, sizeOf } from "./shape.js";
import { ask, questionOf } from "./translate.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Element } from "./dtypes.js"
 * @import { Fn } from "./functions.js"
 * @import { Span } from "./snippet/tokens.js"
 *
 * @typedef {{ name: string, shape: number[], values?: Element[], dtype?: string }} Data
 *   The page's own x has neither values nor a dtype.
 *
 * @typedef {object} Source Where in a snippet a call stands.
 * @property {number} start
 * @property {number} end
 * @property {number} line Counted from 1.
 * @property {string} text
 * @property {string} data The text of its data.
 * @property {Map<string, string>} names What the snippet calls a tensor, by `keyOf`.
 * @property {Set<string>} taken The names to which the snippet gives a value.
 * @property {(Span | undefined)[][]} origins For each operand, the literal that each index was typed as.
 * @property {Map<string, string>} typed The text of each tensor argument, by the JSON of its values.
 * @property {boolean} usesShape Whether the snippet uses the page's own x.
 * @property {number[]} shape That of the page's own x.
 * @property {string[]} remarks What was noticed on the way to it.
 *
 * @typedef {{ fn: Fn, args: Record<string, any>, data: Data, source: Source, isWide?: boolean }} Call
 *   A wide write calculates in float64, and rounds each result to its float32 data.
 * @typedef {{ name: string, shape: number[], values: any[], editable?: boolean }} Operand
 */

/** The optional arguments that are given, as entries. @param {Call} call */
export const optionsOf = ({ fn, args }) =>
  fn.optional.filter((name) => args[name] != null).map((name) => [name, args[name]]);

/** How a loss combines its terms, if it does. @param {Call} call @returns {string | undefined} */
export const reductionOf = ({ fn, args }) =>
  fn.operation === "loss"
    ? ["mean", "sum"].find((each) => each === (args.reduction ?? "mean"))
    : undefined;

/** @param {any} value @returns {any} */
const asNumbers = (value) => (Array.isArray(value) ? value.map(asNumbers) : Number(value));

/** What the call does in its framework. A reduced loss is explained by its terms. @param {Call} call */
export const explainCall = (call) =>
  call.fn.isUnchecked ? explainUnchecked(call) : explainRun(call);

/**
 * A dialect refuses an index that its framework leaves undefined. So it is given the place where
 * each index lands unchecked, and its explanation is given back the indices as they were typed.
 * @param {Call} call @returns {Explanation}
 */
function explainUnchecked(call) {
  const checked = attempt(() => explainRun(call));
  if (checked instanceof Error && !(checked instanceof IndexError)) throw checked;
  const plan =
    checked instanceof Error ? attempt(() => explainRun(mapIndices(call, () => 0))) : checked;
  if (plan instanceof Error) throw plan instanceof IndexError ? checked : plan;
  const mode = plan.mode === "raise" ? "fast" : plan.mode;
  if (plan === checked) return { ...plan, mode };

  const typed = operandsOf(call).map(({ values }) => values);
  const cellOf = (/** @type {Explanation["lookups"][0][0]} */ { input, entry }) =>
    cellAt(entry, plan.inputs[input].shape);
  const landed = typed.map((values) => values.map(() => 0));
  for (const each of plan.lookups.flat()) {
    const index = typed[each.input][cellOf(each)];
    const [lands] = resolveIndices([index], each.size, { mode, fromEnd: plan.fromEnd }).data;
    landed[each.input][cellOf(each)] = lands;
  }
  const twin = explainRun(mapIndices(call, (_, input, cell) => landed[input][cell]));
  const inputs = twin.inputs.map((input, i) => ({ ...input, values: typed[i] }));
  const lookups = twin.lookups.map((used) =>
    used.map((each) => ({ ...each, index: typed[each.input][cellOf(each)] })),
  );
  return { ...twin, mode, inputs, lookups };
}

/** A call's arguments, with `x` as its data. That stands for float32, whatever the data is. @param {Call} call @param {unknown} x */
function argumentsOf(call, x) {
  const { fn, args } = call;
  const options = optionsOf(reductionOf(call) ? withArgument(call, "reduction", "none") : call);
  const required = fn.required.map((name) => {
    if (name === dataParameter(fn)) return x;
    return name === valuesParameter(fn) ? asNumbers(args[name]) : args[name];
  });
  return options.length ? [...required, Object.fromEntries(options)] : required;
}

/** Describing each element of a call is slow. @param {Call} call @param {readonly number[]} shape Of what it reads or writes. */
function demandExplicable(call, [...shape]) {
  const size = sizeOf(shape);
  if (size <= MOST_ELEMENTS && size * operandsOf(call).length <= MOST_LOOKUPS) return;
  if (call.fn.writes) throw new TooLarge(tooLargeToDraw("The part that is written", shape));
  throw new TooLarge(tooLargeToDraw("The result", shape), shape);
}

/** The shape of the read that a write turns round, which has an element for each of its steps. @param {Call} call */
export function shapeWritten(call) {
  const read = ask(call, { ...questionOf(call), mode: "fill" }, readOf(call.fn));
  /** @type {number[] | undefined} */
  let shape;
  // Under explain, a read of any size is quick or is refused. Given nothing back, it describes nothing.
  const measure = (/** @type {any} */ x) =>
    /** @type {any} */ (void ({ shape } = read.fn.run(...argumentsOf(read, x))));
  const error = attempt(() => explain(measure, call.data.shape));
  if (error instanceof Error && isLimit(error)) throw error;
  return shape;
}

/** But for a fill value that does not fit, a plain RangeError is one of the library's limits. @param {Error} error */
const isLimit = ({ name, message }) => name === "RangeError" && !/fill_?value/i.test(message);

/** @param {Call} call @returns {Explanation} */
function explainRun(call) {
  const { fn, data } = call;
  if ((fn.writes || fn.operation === "maskedSelect") && sizeOf(data.shape) > MOST_VISITED) {
    throw new TooLarge(tooLargeToDraw(data.name, data.shape));
  }
  const run = (/** @type {unknown} */ x) => {
    const result = fn.run(...argumentsOf(call, x));
    if (!fn.writes) demandExplicable(call, result.shape);
    return result;
  };
  try {
    if (fn.writes) demandExplicable(call, shapeWritten(call) ?? []);
    return (
      fn.explain?.(data.shape, ...argumentsOf(call, null).slice(1)) ?? explain(run, data.shape)
    );
  } catch (error) {
    throw isLimit(/** @type {Error} */ (error))
      ? new TooLarge("This call is too large to draw or to compare.")
      : error;
  }
}

/** @param {Call} call @param {string} name @param {unknown} value @returns {Call} */
export const withArgument = (call, name, value) => ({
  ...call,
  args: { ...call.args, [name]: value },
});

/** Tells a call's tensors apart. @param {number | "values"} role An operand's number. @param {unknown} value */
export const keyOf = (role, value) => role + JSON.stringify(value);

/** A name of the page's own, which must not pass for one of the snippet's. @type {(name: string, taken: Set<string>) => string} */
export const unusedName = (name, taken) => (taken.has(name) ? unusedName(`${name}_`, taken) : name);

/** @type {(source: Source, key: string, otherwise: string) => string} */
const nameIn = ({ names, taken }, key, otherwise) => names.get(key) ?? unusedName(otherwise, taken);

/** What a write writes. @param {Call} call @returns {Operand | undefined} */
export function writtenBy({ fn, args, source }) {
  const name = valuesParameter(fn);
  if (!name) return undefined;
  const shape = [...asTensor(asNumbers(args[name])).shape];
  return {
    name: nameIn(source, keyOf("values", args[name]), name),
    shape,
    values: [args[name]].flat(Infinity),
  };
}

/** Slices index nothing, and a bare True in a subscript only adds an axis. @param {unknown} item */
export const isTensor = (item) => typeof item === "number" || Array.isArray(item);

/** The index tensors, integers and masks, in an explanation's order. @param {Call} call */
export function operandsOf({ fn, args, source }) {
  const name = indexParameter(fn);
  if (!name) return [];
  /** @type {any[]} */
  const items = takesItems(fn) ? args[name] : [args[name]];
  const tensors = items.filter(isTensor);
  return tensors.map((item, i) => {
    const values = [item].flat(Infinity);
    const label = takesItems(fn) ? itemName(values, i, tensors.length) : name;
    return {
      name: nameIn(source, keyOf(i, item), label),
      shape: [...asTensor(item).shape],
      values,
      editable: true,
    };
  });
}

/** For an item of a subscript that has no name. @param {unknown[]} values @param {number} i @param {number} count */
const itemName = (values, i, count) =>
  (typeof values[0] === "boolean" ? "mask" : "index") + (count > 1 ? i + 1 : "");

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
  const mapped = takesItems(call.fn) ? given.map(mapItem) : mapItem(given);
  return withArgument(call, name, mapped);
}
