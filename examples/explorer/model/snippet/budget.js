// One allowance of work for a whole snippet, so that no text keeps the page busy for long.
import { MOST_ELEMENTS } from "../limits.js";
import { extentOf } from "../shape.js";
import { Tensor, demand } from "./tensor.js";
import { Fields } from "./values.js";

/** @import { Result } from "../outcome.js" */

/** The unit is about the time that one element takes to pass through a sign. */
const ALLOWANCE = 150_000;
const [STEP_COST, LOOKUP_COST] = [400, 3];

export class Budget {
  #left = ALLOWANCE;
  /** A list may hold another many times over, so none is walked twice. @type {WeakMap<object, number>} */
  #sizes = new WeakMap();

  /** @param {number} work */
  #spend(work) {
    demand(
      (this.#left -= work) >= 0,
      "By here, the snippet has done more work than the page allows. Use smaller tensors, or fewer lines.",
    );
  }

  /** @param {unknown} value @returns {number} */
  #sizeOf(value) {
    // The page's own x may be larger, but then its elements are never made.
    if (value instanceof Tensor) return 1 + Math.min(extentOf(value.shape), MOST_ELEMENTS);
    const parts = value instanceof Fields ? value.entries.map((each) => each.value) : value;
    if (!Array.isArray(parts)) return 1;
    const size =
      this.#sizes.get(Object(value)) ?? parts.reduce((sum, each) => sum + this.#sizeOf(each), 1);
    this.#sizes.set(Object(value), size);
    return size;
  }

  /** What is done with a value, or to make it, takes time in proportion to its size. @param {unknown} value */
  spendOnValue(value) {
    this.#spend(this.#sizeOf(value));
  }

  /** @param {Result} result */
  spendOnStep({ explanation: { lookups }, values }) {
    this.#spend(
      STEP_COST + values.length + LOOKUP_COST * lookups.length * (1 + (lookups[0]?.length ?? 0)),
    );
  }
}
