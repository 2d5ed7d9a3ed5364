// What a call gives, in the terms that the page shows. The library does all the indexing.
import { attempt } from "./attempt.js";
import { explainCall, isTensor, operandsOf, writtenBy } from "./call.js";
import { combined } from "./combine.js";
import { bitsOf, cast, holds, isFloat, narrowed } from "./dtypes.js";
import { indexParameter, takesItems, valuesParameter } from "./functions.js";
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

/** What a read gives for an index that it fills. @param {Call} call */
export function fillOf(call) {
  const { values = [], dtype = "float32" } = call.data;
  const { fillValue } = questionOf(call);
  if (fillValue != null) return String(cast(fillValue, dtype));
  if (isFloat(dtype)) return "NaN";
  if (call.fn.framework === "TVM") return "undefined";
  if (call.fn.framework !== "JAX") return String(cast(0, dtype));
  if (dtype === "bool") return "true";
  const bits = BigInt(
    bitsOf(values.every((value) => holds(narrowed(dtype), value)) ? narrowed(dtype) : dtype),
  );
  return String(dtype.startsWith("u") ? 2n ** bits - 1n : -(2n ** (bits - 1n)));
}

/** @param {Call} call @param {Explanation} explanation */
function valuesRead(call, explanation) {
  const [{ shape }, fill] = [call.data, fillOf(call)];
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
  const write = /** @type {Write} */ (explanation.write);
  // A write outside the data could have changed anything.
  if (explanation.sources.some((_, i) => landingsOf(call, explanation, i).includes("undefined")))
    return write.landings.map(() => "undefined");
  const written = /** @type {Operand} */ (writtenBy(call));
  const arrivals = write.landings.map((each) =>
    each.map(({ value }) => written.values[cellAt(value, written.shape)]),
  );
  return combined(
    call,
    write,
    arrivals.map((_, cell) => dataAt(call, cell)),
    arrivals,
  );
}

/** Throws what the call would throw. @param {Call} call @returns {Result} */
export function resultOf(call) {
  const explanation = explainCall(call);
  checkAccepted(call, explanation);
  return call.fn.writes
    ? { call, explanation, shape: call.data.shape, values: valuesAfter(call, explanation) }
    : { call, explanation, shape: explanation.shape, values: valuesRead(call, explanation) };
}

/** Puts the picture's names for the tensors into a message. @param {string} message @param {Call} call */
function withDrawnNames(message, call) {
  const { fn, args, data } = call;
  const items = args[indexParameter(fn) ?? ""];
  const drawn = attempt(() => ({ operands: operandsOf(call), written: writtenBy(call) }));
  if (drawn instanceof Error) return message;
  const names = new Map([
    ["x", data.name],
    [valuesParameter(fn), drawn.written?.name],
  ]);
  /** @type {(word: string, item: string | undefined) => string | undefined} */
  const nameOf = (word, item) => {
    if (!takesItems(fn) || !Array.isArray(items)) return undefined;
    const isItem = /^(items|indices)$/.test(word) && isTensor(items[Number(item)]);
    return isItem
      ? drawn.operands[items.slice(0, Number(item)).filter(isTensor).length].name
      : undefined;
  };
  if (!takesItems(fn)) names.set(indexParameter(fn), drawn.operands[0]?.name);
  // A parameter may be an ordinary word too, so it counts only where it is subscripted or has a shape.
  return message.replace(
    /\b(\w+)(?:\[(\d+)\]|(?=\[| ha(?:s|ve) shape))|\bx\b/g,
    (all, word = "x", item) =>
      nameOf(word, item) ?? all.replace(word, () => names.get(word) ?? word),
  );
}

/**
 * An error as it is shown. Its class, and its advice about modes, hold only for ndgather itself.
 * @param {Error} error @param {Call} call
 */
export function wordingOf(error, call, framework = call.fn.framework) {
  if (error instanceof TooLarge) return error.message;
  const message = withDrawnNames(error.message, call).replace("mask mask", "mask");
  if (framework === "ndgather") return `${error.name}: ${message}`;
  return message.replace(/, or choose a mode such as .*/, "");
}
