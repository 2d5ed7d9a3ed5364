// Turns the engine's statuses into errors.
import { IndexError, ShapeError, fault, list, term } from "./errors.js";
import { rankFault } from "./nested.js";

/**
 * @import { View } from "./view.js"
 * @typedef {{ views: View[], facts: number[], fromEnd: boolean, shapes: string }} Failure
 */

const AXIS = term("axis");
const BATCH_DIMS = term("batchDims");

/** @param {Failure} failure */
function indexFault({ views, facts, fromEnd }) {
  const [tensor, high, low, axis, length, size] = facts;
  const { what, shape, dtype, fromNumbers } = views[tensor];
  const position = facts.slice(6, 6 + shape.length);
  const bits = (BigInt(high) << 32n) + BigInt(low);
  const exact = dtype.name === "uint64" ? BigInt.asUintN(64, bits) : bits;
  const index = dtype.bytes === 8 && !fromNumbers ? exact : Number(exact);

  const place = position.length > 0 ? ` at ${what}${list(position)}` : "";
  const target = axis < 0 ? `the flattened ${views[0].what}` : `${AXIS} ${axis}`;
  const advice =
    length === 0
      ? "an empty axis has no valid index"
      : `valid indices are ${fromEnd ? -length : 0} to ${size - 1}${term("modeHint")}`;
  const culprit = { index, position, axis: Math.max(axis, 0), size: length };
  return fault(
    IndexError,
    `index ${index}${place} is outside ${target} of size ${length}; ${advice}`,
    culprit,
  );
}

/**
 * A ShapeError that ends with the shapes of the arguments.
 * @param {(facts: number[], views: View[]) => string} problem
 * @returns {(failure: Failure) => Error}
 */
const misfit = (problem) => (failure) =>
  fault(ShapeError, `${problem(failure.facts, failure.views)}; ${failure.shapes}`);

/** @type {((failure: Failure) => Error)[]} In the order of ndg_status, from NDG_BAD_INDEX. */
const FAULTS = [
  indexFault,
  () => fault(TypeError, "an input changed during the call; keep other threads from writing to it"),
  () => fault(TypeError, "the engine refused an argument that the binding had accepted"),
  ({ facts }) => rankFault(facts[0], "the result"),
  ({ shapes }) =>
    fault(RangeError, `a size or position is beyond the limit of 2^53 - 1; ${shapes}`),
  misfit(([axis, rank]) =>
    rank === 0
      ? `${AXIS} ${axis} does not exist at rank 0`
      : `${AXIS} must be ${-rank} to ${rank - 1}, not ${axis}`,
  ),
  misfit(
    ([given, most]) => `${BATCH_DIMS} must be ${most > 0 ? `0 to ${most}` : 0} here, not ${given}`,
  ),
  misfit(
    ([ours, theirs], [x, indices]) =>
      `batch ${AXIS} ${ours} of ${x.what} must have the size of ${AXIS} ${theirs} of ${indices.what}`,
  ),
  misfit((_, [x, indices]) => `${x.what} and ${indices.what} must have the same rank`),
  misfit(([axis]) => `the sizes on ${AXIS} ${axis} must be equal, or one of them 1`),
  misfit(
    ([axis], [x, indices]) =>
      `${indices.what} must not be larger than ${x.what} on ${AXIS} ${axis}`,
  ),
  misfit((_, [, indices]) => `${indices.what} must have an axis that holds the tuples`),
  misfit(([length, most]) => `a tuple may have at most ${most} indices here, not ${length}`),
];

const BAD_INDEX = 4;

/**
 * @param {number} status
 * @param {Float64Array} message The engine's reply.
 * @param {View[]} views
 * @param {boolean} fromEnd
 */
export function failure(status, message, views, fromEnd) {
  const facts = Array.from(message.subarray(0, 64));
  const shapes = views.map(({ what, shape }) => `${what} has shape ${list(shape)}`).join(" and ");
  return FAULTS[status - BAD_INDEX]({ views, facts, fromEnd, shapes });
}
