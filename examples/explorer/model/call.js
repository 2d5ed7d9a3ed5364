// A call is a function of the tables, with its data and a value for each other argument.
import { IndexError, asTensor, explain, resolveIndices } from "ndgather";
import { attempt } from "./attempt.js";
import { dataParameter, indexParameter, takesItems, valuesParameter } from "./functions.js";
import { MOST_COMPARED, TooLarge, tooLargeToDraw } from "./limits.js";
import { cellAt, sizeOf } from "./shape.js";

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
 * @property {string} data The text of its data.
 * @property {(Span | undefined)[][]} origins For each operand, the literal that each index was typed as.
 * @property {Map<string, string>} typed The text of each tensor argument, by the JSON of its values.
 * @property {boolean} usesShape Whether the snippet uses the page's own x.
 * @property {number[]} shape That of the page's own x.
 * @property {string[]} remarks What was noticed on the way to it.
 *
 * @typedef {{ fn: Fn, args: Record<string, any>, data: Data, source: Source }} Call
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

/** @param {Call} call */
function explainRun(call) {
  const { fn, args, data } = call;
  // Here the work grows with the data, however small the result is.
  if ((fn.writes || fn.operation === "maskedSelect") && sizeOf(data.shape) > MOST_COMPARED) {
    throw new TooLarge(tooLargeToDraw(data.name, data.shape));
  }
  const options = optionsOf(reductionOf(call) ? withArgument(call, "reduction", "none") : call);
  const last = options.length ? [Object.fromEntries(options)] : [];
  /** The stand-in for the data is float32, whatever the data is. @param {unknown} x */
  const argumentsOn = (x) =>
    fn.required.map((name) => {
      if (name === dataParameter(fn)) return x;
      return name === valuesParameter(fn) ? asNumbers(args[name]) : args[name];
    });
  // Running a call is quick. Describing each element of its result is not.
  const bounded = (/** @type {unknown} */ x) => {
    const result = fn.run(...argumentsOn(x), ...last);
    if (sizeOf(result.shape) <= MOST_COMPARED) return result;
    throw new TooLarge(tooLargeToDraw("The result", result.shape), result.shape);
  };
  try {
    return fn.explain?.(data.shape, ...argumentsOn(null).slice(1)) ?? explain(bounded, data.shape);
  } catch (error) {
    // But for a fill value that does not fit, a plain RangeError is one of the library's limits.
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "RangeError" || /fill_?value/i.test(message)) throw error;
    throw new TooLarge("This call is too large to draw or to compare.");
  }
}

/** @param {Call} call @param {string} name @param {unknown} value @returns {Call} */
export const withArgument = (call, name, value) => ({
  ...call,
  args: { ...call.args, [name]: value },
});

/** What a write writes. @param {Call} call @returns {Operand | undefined} */
export function writtenBy({ fn, args }) {
  const name = valuesParameter(fn);
  if (!name) return undefined;
  const shape = [...asTensor(asNumbers(args[name])).shape];
  return { name, shape, values: [args[name]].flat(Infinity) };
}

/** Slices index nothing, and a bare True in a subscript only adds an axis. @param {unknown} item */
export const isTensor = (item) => typeof item === "number" || Array.isArray(item);

/** The index tensors, integers and masks, in an explanation's order. @param {Call} call */
export function operandsOf({ fn, args }) {
  const name = indexParameter(fn);
  if (!name) return [];
  /** @type {any[]} */
  const items = takesItems(fn) ? args[name] : [args[name]];
  const tensors = items.filter(isTensor);
  return tensors.map((item, i) => {
    const values = [item].flat(Infinity);
    const label = takesItems(fn) ? itemName(values, i, tensors.length) : name;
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
  const mapped = takesItems(call.fn) ? given.map(mapItem) : mapItem(given);
  return withArgument(call, name, mapped);
}
