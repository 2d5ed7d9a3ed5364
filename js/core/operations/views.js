// Views in other shapes and layouts.
import { readTensor } from "../arguments/forms.js";
import { refuseOptions } from "../arguments/options.js";
import { copyOf } from "../binding/driver.js";
import { reportingAs } from "../errors/fault.js";
import { UNCLONEABLE } from "../tensor/resident.js";
import { elementReader } from "../tensor/scalars.js";
import { isRowMajor, stridesOf } from "../tensor/shapes.js";

/** @import { View } from "../tensor/view.js" */
/** @import { DataOf, Described, Dtype, FactorsOf, KnownDtype, RealArray, StoredFormat, TableLike } from "../types.js" */

/**
 * A row-major copy of a view.
 * @param {View} view
 */
export const copied = (view) => view.restrided(view.shape, null).movedTo(copyOf(view));

/** @param {View} view */
export const rowMajor = (view) => (isRowMajor(view) ? view : copied(view));

/**
 * A view's elements in row-major order, as a function from a position to a JavaScript value.
 * @param {View} view
 */
export const elementsOf = (view) => elementReader(copyOf(view), view.dtype.name);

/**
 * @param {View} view
 * @returns {any}
 */
function described(view) {
  const { data, shape, dtype, offset, encoding, owner } = view;
  const fields = { data, shape, dtype: dtype.name, strides: stridesOf(view), offset };
  if (owner) Object.assign(fields, UNCLONEABLE);
  if (!encoding) return fields;
  const { format, factors, blockSize } = encoding;
  const strides = view.strides ?? stridesOf(encoding);
  Object.assign(fields, { shape: encoding.shape, dtype: format.name, strides });
  for (const { name, given } of factors) Object.assign(fields, { [name]: described(given) });
  return blockSize === null ? fields : { ...fields, blockSize };
}

/**
 * Describes any form of tensor as `{ data, shape, dtype, strides, offset }`, and a table's scales
 * likewise. It shares the memory of a typed array; only JavaScript Arrays are copied.
 * @example
 * const { shape, dtype } = asTensor([[1, 2, 3], [4, 5, 6]]);
 * shape; // => [2, 3]
 * dtype; // => "float64"
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Described<DataOf<T>, T extends { dtype: StoredFormat } ? T["dtype"] : Dtype>
 *   & FactorsOf<T, Described<RealArray, Dtype>>}
 */
export function asTensor(x, ...extra) {
  return reportingAs("asTensor", () => (refuseOptions(extra), described(readTensor(x))));
}
