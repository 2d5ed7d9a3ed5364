// Words the C library's failures as errors.
import {
  DTYPE_NAMES,
  NDG_BAD_ARGUMENT,
  NDG_BAD_AXIS,
  NDG_BAD_BATCH_DIMS,
  NDG_BAD_INDEX,
  NDG_BAD_SLICING,
  NDG_BAD_VALUE,
  NDG_BATCHING_DIMS_ORDER,
  NDG_BATCH_MISMATCH,
  NDG_COLLAPSED_DIMS_ORDER,
  NDG_DROPPED_SLICE_SIZE,
  NDG_INDEX_MAP_AXES,
  NDG_INDEX_MAP_COUNT,
  NDG_INDICES_LARGER,
  NDG_INPUT_CHANGED,
  NDG_ITEMS_MISMATCH,
  NDG_LEADING_MISMATCH,
  NDG_LINE_TOO_LONG,
  NDG_MASK_MISMATCH,
  NDG_MASK_NOT_1D,
  NDG_NEGATIVE_COUNT,
  NDG_NOT_A_LIST,
  NDG_NOT_FINITE,
  NDG_NO_BROADCAST,
  NDG_NO_TUPLE_AXIS,
  NDG_NO_WINDOW_MODE,
  NDG_OFFSET_DIMS_COUNT,
  NDG_OFFSET_DIMS_ORDER,
  NDG_PARTNERS_AXES,
  NDG_PARTNERS_COUNT,
  NDG_RANK_LIMIT,
  NDG_RANK_MISMATCH,
  NDG_SIZE_LIMIT,
  NDG_SLICE_SIZES_COUNT,
  NDG_SLICE_SIZE_RANGE,
  NDG_SUM_OVERFLOW,
  NDG_TOO_MANY_AXES,
  NDG_TOO_MANY_VISITS,
  NDG_TUPLE_TOO_LONG,
  NDG_TWO_ELLIPSES,
  NDG_VALUES_MISMATCH,
  NDG_VECTOR_DIM_RANGE,
} from "../../generated/boundary.js";
import { IndexError, ShapeError } from "./classes.js";
import { fault, term } from "./fault.js";
import {
  AXIS,
  BATCH_DIMS,
  ITEMS,
  list,
  misfitFault,
  rankFault,
  shapesOf,
  shown,
  tooLongFault,
} from "./phrases.js";

/**
 * @import { CulpritReader, ReportReader } from "../../generated/boundary.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * @typedef {object} Failure
 * @property {View[]} views The call's tensors, the data first.
 * @property {number[]} facts As src/ndgather.h lists them for the status.
 * @property {CulpritReader} culprit
 * @property {ReportReader} report
 * @property {View} refused The tensor that the culprit names.
 * @property {{ fromEnd: boolean } | undefined} rule If the operation has one.
 * @property {number[]} shape Of the result, if the lowering came that far.
 */

/** @param {Failure} failure */
function indexFault({ views, culprit, refused, rule }) {
  const { label, dtype, role } = refused;
  const { axis, length, size } = culprit;
  const position = refused.asGiven(refused.shape.map((_, a) => culprit.position(a)));
  const exact = dtype.name === "uint64" ? BigInt.asUintN(64, culprit.index) : culprit.index;
  const index = dtype.bytes === 8 && role === "indices" ? exact : Number(exact);

  const place = position.length > 0 ? ` at ${label}${list(position)}` : "";
  const noun = role === "positions" ? "position" : "index";
  const subject = (role === "mask" ? "the true entry" : `${noun} ${index}`) + place;
  const data = views[0].role === "data" ? views[0].label : "shape";
  const target = axis < 0 ? `the flattened ${data}` : `${AXIS} ${axis}`;
  const window = size === length ? "" : `for a window of ${length - size + 1}, `;
  const start = !rule?.fromEnd ? 0 : window ? `${-length} to ${size - length - 1} and 0` : -length;
  const valid = `valid ${role === "positions" ? role : "indices"} are ${start} to ${size - 1}`;
  const range =
    size === 0
      ? "an empty axis has no valid index"
      : window + valid + (rule ? term("modeHint") : "");
  const advice = role === "mask" ? "only false entries may lie past it" : range;
  const fields = { index, position, axis: Math.max(axis, 0), size: length };
  return fault(IndexError, `${subject} is outside ${target} of size ${length}; ${advice}`, fields);
}

/** @param {Failure} failure */
function valueFault({ views, report: { badValue, dtype } }) {
  const { integer, real } = badValue;
  const given = DTYPE_NAMES[badValue.dtype];
  const wide = given === "uint64" ? BigInt.asUintN(64, integer) : integer;
  const value = given.includes("float")
    ? real
    : given.endsWith("64") && views.length > 0
      ? wide
      : Number(wide);
  return misfitFault(`the value ${shown(value)}`, DTYPE_NAMES[dtype]);
}

/** @type {(view: Pick<View, "label" | "shape">, position: number) => string} */
function entryOf({ label, shape }, position) {
  const coordinates = [];
  for (let axis = shape.length - 1; axis >= 0; position = Math.floor(position / shape[axis--]))
    coordinates.unshift(position % shape[axis]);
  return shape.length > 0 ? label + list(coordinates) : label;
}

/**
 * A ShapeError that ends with the shapes of the arguments.
 * @param {(facts: number[], views: View[], shape: number[]) => string} problem
 * @returns {(failure: Failure) => Error}
 */
const misfit = (problem) => (failure) =>
  fault(
    ShapeError,
    `${problem(failure.facts, failure.views, failure.shape)}; ${shapesOf(failure.views)}`,
  );

/** @type {Record<number, (failure: Failure) => Error>} */
const FAULTS = {
  [NDG_BAD_INDEX]: indexFault,
  [NDG_BAD_VALUE]: valueFault,
  [NDG_INPUT_CHANGED]: () =>
    fault(TypeError, "an input changed during the call; keep other threads from writing to it"),
  [NDG_BAD_ARGUMENT]: () =>
    fault(TypeError, "the module refused an argument that the binding had accepted"),
  [NDG_RANK_LIMIT]: ({ facts }) => rankFault(facts[0], "the result"),
  [NDG_SIZE_LIMIT]: ({ views }) =>
    fault(RangeError, `a size or position is beyond the limit of 2^53 - 1; ${shapesOf(views)}`),
  [NDG_BAD_AXIS]: misfit(([axis, rank]) =>
    rank === 0
      ? `${AXIS} ${axis} does not exist at rank 0`
      : `${AXIS} must be ${-rank} to ${rank - 1}, not ${axis}`,
  ),
  [NDG_BAD_BATCH_DIMS]: misfit(
    ([given, most]) => `${BATCH_DIMS} must be ${most > 0 ? `0 to ${most}` : 0} here, not ${given}`,
  ),
  [NDG_BATCH_MISMATCH]: misfit(
    ([ours, theirs], [x, indices]) =>
      `batch ${AXIS} ${ours} of ${x.label} must have the size of ${AXIS} ${theirs} of ${indices.label}`,
  ),
  [NDG_RANK_MISMATCH]: misfit(
    (_, [x, indices]) => `${x.label} and ${indices.label} must have the same rank`,
  ),
  [NDG_NO_BROADCAST]: misfit(
    ([axis]) => `the sizes on ${AXIS} ${axis} must be equal, or one of them 1`,
  ),
  [NDG_INDICES_LARGER]: misfit(
    ([axis], [x, indices]) =>
      `${indices.label} must not be larger than ${x.label} on ${AXIS} ${axis}`,
  ),
  [NDG_NO_TUPLE_AXIS]: misfit(
    (_, [, indices]) => `${indices.label} must have an axis that holds the tuples`,
  ),
  [NDG_TUPLE_TOO_LONG]: misfit(
    ([length, most]) => `a tuple may have at most ${most} indices here, not ${length}`,
  ),
  [NDG_MASK_NOT_1D]: misfit((_, [, mask]) => `${mask.label} must be 1-D`),
  [NDG_TOO_MANY_AXES]: misfit(
    ([axes, rank]) => `too many indices: they address ${axes} axes, and there are ${rank}`,
  ),
  [NDG_TWO_ELLIPSES]: misfit(() => 'there may be only one "..."'),
  [NDG_MASK_MISMATCH]: misfit(
    ([item, axis], [x]) =>
      `the mask ${ITEMS}[${item}] must have the sizes of ${x.label} from ${AXIS} ${axis} on`,
  ),
  [NDG_ITEMS_MISMATCH]: misfit(
    ([item]) => `${ITEMS}[${item}] does not broadcast with the indices before it`,
  ),
  [NDG_NO_WINDOW_MODE]: () =>
    fault(TypeError, 'a window cannot wrap or reflect; use "raise", "clip", "fill" or "fast"'),
  [NDG_VALUES_MISMATCH]: misfit(
    (_, views, shape) =>
      `${views.at(-1)?.label} must broadcast to ${list(shape)}, the shape of the elements addressed`,
  ),
  [NDG_TOO_MANY_VISITS]: ({ facts: [count], views }) => {
    const visits = `it would visit ${count < 0 ? "2^53 or more" : count} elements`;
    return fault(RangeError, `${visits}, above the limit of 2^36; ${shapesOf(views)}`);
  },
  [NDG_LINE_TOO_LONG]: ({ facts }) => tooLongFault(facts[0]),
  [NDG_LEADING_MISMATCH]: misfit(
    (_, [sorted, values]) =>
      `${sorted.label} must have one axis, or all but the last of those of ${values.label}`,
  ),
  [NDG_NOT_A_LIST]: ({ facts: [which, length], views }) => {
    const { label, role, shape } = views[which];
    const wanted = `${role === "indices" ? "one number, or " : ""}1-D${length < 0 ? "" : `, of length ${length}`}`;
    return fault(ShapeError, `${label} must be ${wanted}, but has shape ${list(shape)}`);
  },
  [NDG_NEGATIVE_COUNT]: ({ facts: [at, count], views: [counts] }) =>
    fault(RangeError, `a count must be 0 or more, but ${entryOf(counts, at)} is ${count}`),
  [NDG_SUM_OVERFLOW]: ({ facts: [at], views: [x], report }) =>
    misfitFault(
      x.shape.length > 0 ? `the sum up to ${entryOf(x, at)}` : `the sum of ${x.label}`,
      DTYPE_NAMES[report.dtype],
    ),
  [NDG_NOT_FINITE]: ({ facts: [row], views: [{ label, shape }] }) => {
    const place = shape.length > 2 ? entryOf({ label, shape: shape.slice(0, -1) }, row) : label;
    const name = shape.length === 2 ? `row ${row} of ${label}` : place;
    return fault(RangeError, `${name} has a NaN, an infinity or a value too large for the format`);
  },
  [NDG_BAD_SLICING]: misfit(
    ([rule, n], [x, starts]) => slicingRules(n, x.label, starts.label)[rule],
  ),
};

/**
 * What gatherSlices requires.
 * @type {(n: number, x: string, starts: string) => Record<number, string>}
 */
const slicingRules = (n, x, starts) => ({
  [NDG_VECTOR_DIM_RANGE]: `${term("indexVectorDim")} must be from ${-n} to ${n}, the rank of ${starts}`,
  [NDG_SLICE_SIZES_COUNT]: `${term("sliceSizes")} must have length ${n}, one for each axis of ${x}`,
  [NDG_SLICE_SIZE_RANGE]: `${term("sliceSizes")}[${n}] must be from 0 to the size of that axis of ${x}`,
  [NDG_COLLAPSED_DIMS_ORDER]: `${term("collapsedSliceDims")} must be increasing axes below ${n}`,
  [NDG_BATCHING_DIMS_ORDER]: `${term("operandBatchingDims")} must be increasing axes below ${n}, none of them collapsed`,
  [NDG_DROPPED_SLICE_SIZE]: `${term("sliceSizes")}[${n}] must be 1, as that axis is collapsed or batching`,
  [NDG_OFFSET_DIMS_COUNT]: `${term("offsetDims")} must have length ${n}, one for each axis that is neither collapsed nor batching`,
  [NDG_OFFSET_DIMS_ORDER]: `${term("offsetDims")} must be increasing axes below ${n}, the rank of the result`,
  [NDG_INDEX_MAP_COUNT]: `${term("startIndexMap")} must have length ${n}, one for each index of a start`,
  [NDG_INDEX_MAP_AXES]: `${term("startIndexMap")} must be distinct axes below ${n}, none of them batching`,
  [NDG_PARTNERS_COUNT]: `${term("startIndicesBatchingDims")} must have length ${n}, as ${term("operandBatchingDims")} has`,
  [NDG_PARTNERS_AXES]: `${term("startIndicesBatchingDims")} must be distinct axes below ${n}, other than the one that holds the vectors`,
});

/** @type {(status: number, failure: Failure) => Error} */
export const faultFor = (status, failure) => FAULTS[status](failure);
