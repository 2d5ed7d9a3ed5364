// The ways to make a resident tensor.
import { STRING, UINT8, dtypeNamed, kindFor } from "./dtypes.js";
import { copyOf, isInMemory } from "./engine.js";
import { fault, speaking } from "./errors.js";
import { viewOf } from "./forms.js";
import { machine } from "./module.js";
import { intoArray } from "./out.js";
import { Resident } from "./resident.js";
import { readShape, sizeOf } from "./shapes.js";
import { isEncoded, isScaled, readValues, shapeInBytes, storedFormat, tableOf } from "./tables.js";
import { X, currentData } from "./view.js";

/**
 * @import { ArrayKind, ElementType } from "./dtypes.js"
 * @import { Table } from "./tables.js"
 * @import { Tensor } from "./tensor.js"
 * @import { ArrayOf, DataOf, Dtype, StoredFormat, TableLike } from "./types.js"
 * @import { View } from "./view.js"
 */

/**
 * @param {number[]} shape
 * @param {ElementType} dtype
 * @param {ArrayKind} kind
 * @param {Pick<Tensor, "shape" | "dtype">} [shown] What it is to the user, if these are its bytes.
 */
function reserve(shape, dtype, kind, shown = { shape, dtype: dtype.name }) {
  if (dtype === STRING) throw fault(TypeError, "strings cannot be resident; pass them as they are");
  return new Resident([...shown.shape], shown.dtype, kind, sizeOf(shape) * dtype.bytes);
}

/**
 * Copies views in: all of them, or none.
 * @param {View[]} views
 * @param {Pick<Tensor, "shape" | "dtype">} [shown] For the first.
 */
function uploadViews(views, shown) {
  const addresses = views.map((view) => isInMemory(view) && currentData(view).byteOffset);
  /** @type {Resident[]} */
  const tensors = [];
  try {
    for (const [i, view] of views.entries()) {
      const { shape, dtype, kind } = view;
      tensors.push(reserve(shape, dtype, kind, i === 0 ? shown : undefined));
      // Reserving may have grown the memory that the input is a view of.
      const address = addresses[i];
      if (address) view.data = new kind.Class(machine().buffer, address, view.length);
      copyOf(view, intoArray(tensors[i].data, kind, dtype));
    }
  } catch (error) {
    for (const tensor of tensors) tensor.dispose();
    throw error;
  }
  return tensors;
}

/**
 * Gives a resident table its resident scales and zero points, which it then disposes of.
 * @param {Tensor<any>} table
 * @param {{ scales?: Tensor<any> | null, zeroPoints?: Tensor<any> | null, blockSize?: number | null }} scaling
 */
export function adoptScales(table, scaling) {
  for (const [name, value] of Object.entries(scaling)) {
    if (value == null) continue;
    Object.assign(table, { [name]: value });
    if (typeof value === "object") Resident.adopt(/** @type {Resident} */ (table), value);
  }
  return table;
}

/** @param {Table} table */
function uploadTable({ rows, columns, values, scales, zeroPoints, blockSize }) {
  const factors = [scales, zeroPoints].flatMap((part) => part?.given ?? []);
  const shown = { shape: [rows, columns], dtype: values.format.name };
  const [table, ...rest] = uploadViews([values.view, ...factors], shown);
  return adoptScales(table, {
    scales: scales && rest[0],
    zeroPoints: zeroPoints && rest.at(-1),
    blockSize,
  });
}

/**
 * Copies a tensor or a table into the module's memory, where operations read it in place. Only its `dispose`
 * frees it.
 * @template {TableLike} T
 * @param {T} x
 * @returns {Tensor<DataOf<T>>}
 */
export function upload(x) {
  return speaking("upload", () => {
    if (isScaled(x)) return uploadTable(tableOf(x, X));
    if (!isEncoded(x)) return uploadViews([viewOf(x)])[0];
    const { shape, values } = readValues(x, X);
    return uploadViews([values.view], { shape, dtype: values.format.name })[0];
  });
}

/**
 * A resident tensor of zeros, to fill through `data` or to use as `out`.
 * @template {Exclude<Dtype, "string"> | StoredFormat} D
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @returns {Tensor<ArrayOf<D>>}
 */
export function allocate(shape, dtype) {
  return speaking("allocate", () => {
    const format = storedFormat(dtype);
    const type = format ? UINT8 : dtypeNamed(dtype);
    const sizes = readShape(shape, "the shape");
    const held = format ? shapeInBytes(sizes, format) : sizes;
    const tensor = reserve(held, type, kindFor(type), { shape: sizes, dtype });
    const { byteOffset, byteLength } = tensor.data;
    machine().bytes.fill(0, byteOffset, byteOffset + byteLength);
    return tensor;
  });
}
