// Reads all of one tensor, of any rank, into a plain array.
import { Tensor, findDtype, findFormat, index, sizeOf } from "../facade.js";
import { fileError } from "../common/errors.js";
import { byteLengthOf, labelOf, unsupportedDtype } from "../formats/entries.js";
import { bytesOf } from "../source/source.js";
import { Matrix } from "./matrix.js";

/** @import { StoredTensor } from "../formats/entries.js" */

/**
 * The elements in the file's order, as one row. A complex number is two floats.
 * @param {StoredTensor} entry
 */
function asOneRow(entry) {
  const { bytes = 0, parts = 1 } = findDtype(entry.dtype) ?? {};
  const dtype = parts === 2 ? `float${4 * bytes}` : entry.dtype;
  if (!findFormat(dtype)) throw unsupportedDtype(entry);
  const shape = [1, sizeOf(entry.shape) * parts];
  return new Matrix(entry.source, { ...entry, dtype, shape, columnMajor: false }, 1);
}

/**
 * @param {StoredTensor} entry
 * @param {AbortSignal} signal
 * @returns {Promise<Tensor<any>>}
 */
export async function readWhole(entry, signal) {
  const { source, shape, columnMajor } = entry;
  const dtype = /** @type {Tensor["dtype"]} */ (entry.dtype);
  const row = asOneRow(entry);
  let data;
  try {
    data = row.zeros(1).data;
  } catch (cause) {
    const text = `${labelOf(entry)} takes ${byteLengthOf(entry)} bytes, too many for one array`;
    throw fileError(source, text, RangeError, { cause });
  }
  if (data.length > 0) await row.read(null, { bytes: bytesOf(data) }, signal);
  if (!columnMajor) return new Tensor(data, shape, dtype);
  const strides = shape.map((_, axis) => sizeOf(shape.slice(0, axis)));
  return index({ data, shape, dtype, strides }, ["..."]);
}
