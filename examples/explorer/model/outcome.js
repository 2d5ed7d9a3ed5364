// What a call gives, in the terms that the page shows. The library does all the indexing.
import { put } from "ndgather";
import { attempt } from "./attempt.js";
import { explainCall, isTensor, operandsOf, writtenBy } from "./call.js";
import { OPERATORS, cast, exactly, isFloat } from "./dtypes.js";
import { indexParameter, takesItems } from "./functions.js";
import { TooLarge } from "./limits.js";
import { checkAccepted } from "./refusals.js";
import { cellAt, range, sizeOf } from "./shape.js";
import { questionOf } from "./translate.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Call, Operand } from "./call.js"
 * @typedef {NonNullable<Explanation["write"]>} Write
 * @typedef {Explanation["lookups"][0][0]} Lookup
 * @typedef {number | "fill" | "skip" | "undefined" | "error"} Landing
 *
 * @typedef {object} Result What a read gives, or the whole data after a write.
 * @property {Call} call
 * @property {Explanation} explanation
 * @property {number[]} shape
 * @property {string[]} values
 */

/** The page's own x counts from 10, so that its values are not mistaken for indices. */
export const FIRST_VALUE = 10;

/** @param {Call} call @param {number} cell */
const dataAt = ({ data }, cell) => data.values?.[cell] ?? FIRST_VALUE + cell;

/** @param {Call} call */
export const dataValues = (call) =>
  range(sizeOf(call.data.shape)).map((cell) => String(dataAt(call, cell)));

/**
 * Where an index lands, as far as the call's framework promises.
 * @param {Call} call
 * @param {Pick<Explanation, "mode" | "fromEnd">} rule
 * @param {Pick<Lookup, "index" | "size" | "lands">} lookup
 * @returns {Landing}
 */
export function landingOf({ fn, args }, { mode, fromEnd }, { index, size, lands }) {
  if (fn.wrapsOnlyPastEnd && index < 0) return "undefined";
  if (lands === null && fn.promisesNothing?.(args.mode)) return "undefined";
  if (lands === null) return mode === "fill" ? "fill" : "skip";
  const isUnchecked = mode === "fast" || fn.promisesNothing?.(args.mode);
  const countedBack = fn.definesNegatives && fromEnd && Number(index) + size === lands;
  return isUnchecked && Number(index) !== lands && !countedBack ? "undefined" : lands;
}

/** @param {Call} call @param {Explanation} explanation @param {number} element */
const landingsOf = (call, explanation, element) =>
  explanation.lookups[element].map((each) => landingOf(call, explanation, each));

/** @param {Call} call @param {Explanation} explanation */
function valuesRead(call, explanation) {
  const { shape, dtype = "float32" } = call.data;
  const { fillValue } = questionOf(call);
  const fill = fillValue == null ? "fill" : String(cast(fillValue, dtype));
  return explanation.sources.map((source, element) => {
    const landings = landingsOf(call, explanation, element);
    if (landings.includes("undefined")) return "undefined";
    if (landings.includes("skip")) return "0";
    if (!source) return fill;
    const value = dataAt(call, cellAt(source, shape));
    return String(call.fn.operation === "loss" ? -value : value);
  });
}

/** @param {Call} call @param {Explanation} explanation */
function valuesAfter(call, explanation) {
  const { landings, reduce, includeSelf } = /** @type {Write} */ (explanation.write);
  const written = /** @type {Operand} */ (writtenBy(call));
  const { dtype = "float32" } = call.data;
  // A write outside the data could have changed anything.
  if (explanation.sources.some((_, i) => landingsOf(call, explanation, i).includes("undefined"))) {
    return landings.map(() => "undefined");
  }
  const Numbers = dtype === "float32" ? Float32Array : Float64Array;
  const operate = OPERATORS[call.args.operator?.slice(0, -1)];
  return landings.map((arrivals, cell) => {
    const old = exactly(dataAt(call, cell), dtype);
    const given = arrivals.map(({ value }) =>
      Number(cast(written.values[cellAt(value, written.shape)], dtype)),
    );
    // Each reads the old value before any is written.
    const values = operate
      ? given.map((value) => Number(operate(old, exactly(value, dtype))))
      : given;
    const [value] = put(
      Numbers.of(old),
      new Int32Array(values.length),
      Numbers.from(values),
      reduce ? { reduce, includeSelf } : {},
    );
    return String(cast(isFloat(dtype) ? value : Math.floor(value), dtype));
  });
}

/** Throws what the call would throw. @param {Call} call @returns {Result} */
export function resultOf(call) {
  const explanation = explainCall(call);
  checkAccepted(call, explanation);
  return call.fn.writes
    ? { call, explanation, shape: call.data.shape, values: valuesAfter(call, explanation) }
    : { call, explanation, shape: explanation.shape, values: valuesRead(call, explanation) };
}

/** Puts the picture's names for the items of a subscript into a message. @param {string} message @param {Call} call */
function withDrawnNames(message, call) {
  const items = call.args[indexParameter(call.fn) ?? ""];
  const operands = attempt(() => operandsOf(call));
  if (!takesItems(call.fn) || !Array.isArray(items) || operands instanceof Error) return message;
  return message.replace(/\b(?:items|indices)\[(\d+)\]/g, (all, at) =>
    isTensor(items[at]) ? operands[items.slice(0, at).filter(isTensor).length].name : all,
  );
}

/**
 * An error as it is shown. Its class, and its advice about modes, hold only for ndgather itself.
 * @param {Error} error @param {Call} call
 */
export function wordingOf(error, call, framework = call.fn.framework) {
  if (error instanceof TooLarge) return error.message;
  const message = withDrawnNames(error.message, call)
    .replace(/\bx\b/g, () => call.data.name)
    .replace("mask mask", "mask");
  if (framework === "ndgather") return `${error.name}: ${message}`;
  return message.replace(/, or choose a mode such as .*/, "");
}
