// Turns the engine's statuses into errors.
import { IndexError, ShapeError, fault, list, term } from "./errors.js";
import { rankFault } from "./nested.js";
import { coordinatesOf } from "./shapes.js";

/**
 * @import { View } from "./view.js"
 * @typedef {{ views: View[], facts: number[], fromEnd: boolean, shapes: string }} Failure
 */

const AXIS = term("axis");
const BATCH_DIMS = term("batchDims");
const ITEMS = term("items");

/** @param {Failure} failure */
function indexFault({ views, facts, fromEnd }) {
  const [tensor, high, low, axis, length, size] = facts;
  const { what, shape, givenShape, dtype, role } = views[tensor];
  const position = givenShape
    ? coordinatesOf(facts[6], givenShape)
    : facts.slice(6, 6 + shape.length);
  const bits = (BigInt(high) << 32n) + BigInt(low);
  const exact = dtype.name === "uint64" ? BigInt.asUintN(64, bits) : bits;
  const index = dtype.bytes === 8 && role === "" ? exact : Number(exact);

  const place = position.length > 0 ? ` at ${what}${list(position)}` : "";
  const subject =
    role === "mask"
      ? `the true entry${place}`
      : `${role === "positions" ? "position" : "index"} ${index}${place}`;
  const target = axis < 0 ? `the flattened ${views[0].what}` : `${AXIS} ${axis}`;
  const window = size === length ? "" : `for a window of ${length - size + 1}, `;
  const start = !fromEnd ? 0 : window ? `${-length} to ${size - length - 1} and 0` : -length;
  const valid = `valid ${role === "positions" ? role : "indices"} are ${start} to ${size - 1}`;
  const advice =
    role === "mask"
      ? "only false entries may lie past it"
      : size === 0
        ? "an empty axis has no valid index"
        : `${window}${valid}${term("modeHint")}`;
  const culprit = { index, position, axis: Math.max(axis, 0), size: length };
  return fault(IndexError, `${subject} is outside ${target} of size ${length}; ${advice}`, culprit);
}

/**
 * A ShapeError that ends with the shapes of the arguments.
 * @param {(facts: number[], views: View[]) => string} problem
 * @returns {(failure: Failure) => Error}
 */
const misfit = (problem) => (failure) =>
  fault(ShapeError, `${problem(failure.facts, failure.views)}; ${failure.shapes}`);

/**
 * What gatherSlices requires, in the order of ndg_slicing_rule.
 * @type {(n: number, x: string, starts: string) => string[]}
 */
const slicingRules = (n, x, starts) => [
  `${term("indexVectorDim")} must be from ${-n} to ${n}, the rank of ${starts}`,
  `${term("sliceSizes")} must have length ${n}, one for each axis of ${x}`,
  `${term("sliceSizes")}[${n}] must be from 0 to the size of that axis of ${x}`,
  `${term("collapsedSliceDims")} must be increasing axes below ${n}`,
  `${term("operandBatchingDims")} must be increasing axes below ${n}, none of them collapsed`,
  `${term("sliceSizes")}[${n}] must be 1, as that axis is collapsed or batching`,
  `${term("offsetDims")} must have length ${n}, one for each axis that is neither collapsed nor batching`,
  `${term("offsetDims")} must be increasing axes below ${n}, the rank of the result`,
  `${term("startIndexMap")} must have length ${n}, one for each index of a start`,
  `${term("startIndexMap")} must be distinct axes below ${n}, none of them batching`,
  `${term("startIndicesBatchingDims")} must have length ${n}, as ${term("operandBatchingDims")} has`,
  `${term("startIndicesBatchingDims")} must be distinct axes below ${n}, other than the one that holds the vectors`,
];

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
  misfit((_, [, mask]) => `${mask.what} must be 1-D`),
  misfit(([axes, rank]) => `too many indices: they address ${axes} axes, and there are ${rank}`),
  misfit(() => 'there may be only one "..."'),
  misfit(
    ([item, axis], [x]) =>
      `the mask ${ITEMS}[${item}] must have the sizes of ${x.what} from ${AXIS} ${axis} on`,
  ),
  misfit(([item]) => `${ITEMS}[${item}] does not broadcast with the indices before it`),
  () => fault(TypeError, 'a window cannot wrap or reflect; use "raise", "clip", "fill" or "fast"'),
  misfit(([rule, n], [x, starts]) => slicingRules(n, x.what, starts.what)[rule]),
];

const BAD_INDEX = 4;

/**
 * The end of a ShapeError's message. Views that the library made up have no name, and are left out.
 * @param {View[]} views
 */
export const shapesOf = (views) =>
  views
    .flatMap(({ what, shape, givenShape }) =>
      what ? `${what} has shape ${list(givenShape ?? shape)}` : [],
    )
    .join(" and ");

/**
 * @param {number} status
 * @param {Float64Array} message The engine's reply.
 * @param {View[]} views
 * @param {boolean} fromEnd
 */
export function failure(status, message, views, fromEnd) {
  const facts = Array.from(message.subarray(0, 64));
  const shapes = shapesOf(views);
  return FAULTS[status - BAD_INDEX]({ views, facts, fromEnd, shapes });
}
