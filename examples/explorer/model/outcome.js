// What a call gives, in the terms that the page shows. The library does all the indexing.
import { explainCall } from "./call.js";
import { questionOf } from "./translate.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Call } from "./call.js"
 * @typedef {Explanation["lookups"][0][0]} Lookup
 * @typedef {number | "fill" | "skip" | "undefined" | "error"} Landing
 * @typedef {{ call: Call, shape: number[], explanation: Explanation, values: string[] }} Result
 */

export const MOST_CELLS = 400;

/** Thrown for a call that may be right, but that the page cannot show. */
export class TooLarge extends Error {}

export const sizeOf = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 1);

/** Which cell of a drawn tensor has these coordinates. @type {(at: number[], shape: number[]) => number} */
export const cellAt = (at, shape) => at.reduce((cell, c, axis) => cell * shape[axis] + c, 0);

/** @type {(cell: number, shape: number[]) => number[]} */
export const coordinatesOf = (cell, shape) =>
  shape.map((size, axis) => Math.floor(cell / sizeOf(shape.slice(axis + 1))) % size);

/** The data counts from 10, so that its values are not mistaken for indices. */
export const dataValue = (/** @type {number} */ cell) => String(10 + cell);

/** @param {string} what @param {number[]} shape */
export function demandDrawable(what, shape) {
  // An empty tensor can still have an axis that is too long for a number line.
  if (Math.max(sizeOf(shape), ...shape) <= MOST_CELLS) return;
  const limit = `The page draws up to ${MOST_CELLS} elements.`;
  throw new TooLarge(
    `${what} has shape ${shape.join(" × ")}, which is too large to draw. ${limit}`,
  );
}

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
  demandDrawable("x", shape);
  // A few characters can ask as_strided for a million elements, which take seconds to explain.
  const asked = questionOf(call).shape;
  if (Array.isArray(asked) && asked.every(Number.isInteger)) demandDrawable("The result", asked);
  const explanation = explainCall(call, shape);
  demandDrawable("The result", explanation.shape);
  const sign = call.fn.operation === "loss" ? "-" : "";
  const values = explanation.sources.map((source, cell) => {
    const landings = explanation.lookups[cell].map((each) => landingOf(call, explanation, each));
    const word = landings.find((landing) => typeof landing === "string");
    return word ?? (source ? sign + dataValue(cellAt(source, shape)) : "fill");
  });
  return { call, shape, explanation, values };
}

/** @template T @param {() => T} body @returns {T | Error} */
export function attempt(body) {
  try {
    return body();
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}
