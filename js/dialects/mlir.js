// The gathers of mlir-tcp, and torch-mlir's lowerings. They check no index, so one that they leave
// undefined raises here.
import {
  IndexError,
  core,
  elementsOf,
  fault,
  readAxis,
  readInteger,
  readIntegers,
  readOptions,
  reportingAs,
  sizeOf,
  term,
  viewOf,
} from "./facade.js";
import { atLeast1d, indexSelect } from "./reshape.js";
import {
  STRICT,
  demandUnsigned,
  indexTensors,
  indexView,
  undefinedIn,
  withoutOptions,
} from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { Culprit } from "../core/errors/classes.js"
 * @import { DataOf, DtypeOf, KnownDtype, TensorLike } from "../core/types.js"
 * @import { StorageOffsetOption } from "./types.js"
 */

const TERMS = {
  axis: "dim",
  items: "indices",
  shape: "size",
  strides: "stride",
  offset: "storage_offset",
  modeHint: undefinedIn("MLIR", "read"),
};

/** @type {(subject: string, culprit: Culprit) => Error} */
const negativeFault = (subject, culprit) =>
  fault(
    IndexError,
    `${subject} is negative; only one that is too large wraps${TERMS.modeHint}`,
    culprit,
  );

/** @type {(picks: View, data: View, dim: number) => void} */
function refuseNegativeIndex(picks, data, dim) {
  const { shape } = atLeast1d(data);
  const axis = dim < 0 ? dim + shape.length : dim;
  const [indexAt, count] = [elementsOf(picks), sizeOf(picks.shape)];
  for (let i = 0; i < count; i++) {
    const index = indexAt(i);
    if (index >= 0) continue;
    const position = picks.shape.map(() => i);
    const subject = `index ${index}${position.length > 0 ? ` at index[${i}]` : ""}`;
    throw negativeFault(subject, { index, position, axis, size: shape[axis] });
  }
}

/** @type {(data: View, shape: number[], strides: readonly number[], offset: number) => void} */
function refuseNegativePosition(data, shape, strides, offset) {
  const position = shape.map((length, axis) => (strides[axis] < 0 ? length - 1 : 0));
  const index = position.reduce((sum, step, axis) => sum + step * strides[axis], offset);
  if (index >= 0 || shape.includes(0)) return;
  throw negativeFault(`position ${index}`, { index, position, axis: 0, size: sizeOf(data.shape) });
}

/** The gathers of MLIR's Tensor Compute Primitives. */
export const tcp = {
  /**
   * Takes one element for each index. Neither `dim` nor an index may be negative.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {TensorLike} indices
   * @param {number} dim
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather(x, indices, dim, ...extra) {
    return withoutOptions(
      "tcp.gather",
      extra,
      () => {
        const [data, axis] = [viewOf(x), readAxis(dim)];
        demandUnsigned(axis, data);
        return core.gatherElements(data, indices, { axis, ...STRICT });
      },
      TERMS,
    );
  },

  /**
   * Takes the slice at each tuple on the last axis of `indices`. A negative index is refused.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {TensorLike} indices
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather_nd(x, indices, ...extra) {
    return withoutOptions("tcp.gather_nd", extra, () => core.gatherND(x, indices, STRICT), TERMS);
  },
};

/** PyTorch's operators as torch-mlir lowers them. */
export const torchMlir = {
  /**
   * Indexes the leading axes with integer tensors. A negative index counts from the end.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {readonly TensorLike[]} indices
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  index_hacked_twin(x, indices, ...extra) {
    return withoutOptions(
      "torchMlir.index_hacked_twin",
      extra,
      () => indexTensors(x, indices, { fromEnd: true }),
      TERMS,
    );
  },

  /**
   * PyTorch's `index_select`, where an index that is too large wraps, as an unmerged proposal to
   * torch-mlir has it. A negative index is refused.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {number} dim
   * @param {TensorLike} index
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  index_select(x, dim, index, ...extra) {
    return withoutOptions(
      "torchMlir.index_select",
      extra,
      () => {
        const [data, picks] = [viewOf(x), indexView(index)];
        const result = indexSelect(data, dim, picks, { mode: "wrap" });
        refuseNegativeIndex(picks, data, readAxis(dim));
        return result;
      },
      {
        ...TERMS,
        indices: "index",
      },
    );
  },

  /**
   * A strided view of the flattened `x`, where a position that is too large wraps, as an unmerged
   * proposal to torch-mlir has it. A negative position is refused.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {readonly number[]} size
   * @param {readonly number[]} stride
   * @param {StorageOffsetOption | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  as_strided(x, size, stride, options) {
    return reportingAs(
      "torchMlir.as_strided",
      () => {
        const { storage_offset: offset } = readOptions(options, ["storage_offset"]);
        const data = viewOf(x);
        const strides = readIntegers(stride, term("strides"));
        const start = readInteger(offset ?? 0, term("offset"));
        const result = core.asStrided(data, { shape: size, strides, offset: start, mode: "wrap" });
        refuseNegativePosition(data, result.shape, strides, start);
        return result;
      },
      TERMS,
    );
  },
};
