// What a call gives, in the terms that the page shows. The library does all the indexing.
import { explainCall } from "./call.js";
import { TooLarge, sizeOf } from "./limits.js";
import { questionOf } from "./translate.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Call } from "./call.js"
 * @typedef {Explanation["lookups"][0][0]} Lookup
 * @typedef {number | "fill" | "skip" | "undefined" | "error"} Landing
 * @typedef {{ call: Call, shape: number[], explanation: Explanation, values: string[] }} Result
 */

/** Which cell of a drawn tensor has these coordinates. @type {(at: number[], shape: number[]) => number} */
export const cellAt = (at, shape) => at.reduce((cell, c, axis) => cell * shape[axis] + c, 0);

/** @type {(cell: number, shape: number[]) => number[]} */
export const coordinatesOf = (cell, shape) =>
  shape.map((size, axis) => Math.floor(cell / sizeOf(shape.slice(axis + 1))) % size);

/** The data counts from 10, so that its values are not mistaken for indices. */
export const dataValue = (/** @type {number} */ cell) => String(10 + cell);

/**
 * Where an index lands, as far as the call's framework promises.
 * @param {Call} call
 * @param {Pick<Explanation, "mode" | "fromEnd">} rule
 * @param {Pick<Lookup, "index" | "size" | "lands">} lookup
 * @returns {Landing}
 */
export function landingOf({ fn, args }, { mode, fromEnd }, { index, size, lands }) {
  if (lands === null) return mode === "fill" ? "fill" : "skip";
  const isUnchecked = mode === "fast" || fn.promisesNothing?.(args.mode);
  const countedBack = fn.definesNegatives && fromEnd && Number(index) + size === lands;
  return isUnchecked && Number(index) !== lands && !countedBack ? "undefined" : lands;
}

/** Throws what the call would throw. @param {Call} call @param {number[]} shape @returns {Result} */
export function resultOf(call, shape) {
  const explanation = explainCall(call, shape);
  const sign = call.fn.operation === "loss" ? "-" : "";
  const fill = String(questionOf(call).fillValue ?? "fill");
  const values = explanation.sources.map((source, cell) => {
    const landings = explanation.lookups[cell].map((each) => landingOf(call, explanation, each));
    if (landings.includes("undefined")) return "undefined";
    if (landings.includes("skip")) return "0";
    return source ? sign + dataValue(cellAt(source, shape)) : fill;
  });
  return { call, shape, explanation, values };
}

/**
 * An error as it is shown. Its class, and its advice about modes, hold only for ndgather itself.
 * @param {Error} error @param {string} framework
 */
export function wordingOf(error, framework) {
  if (error instanceof TooLarge) return error.message;
  if (framework === "ndgather") return String(error);
  return error.message.replace(/, or choose a mode such as "\w+"/, "");
}

/** @template T @param {() => T} body @returns {T | Error} */
export function attempt(body) {
  try {
    return body();
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}
