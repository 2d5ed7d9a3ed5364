// Reads every form of tensor, and is the one place that tells a table from one. A caller's getters
// run here, before any element is touched.
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { X, article, list, shown } from "../errors/phrases.js";
import { arrayTypeFor, arrayTypeOf, lengthOf } from "../tensor/arrays.js";
import { FLOAT64, INT32, STRING, dtypeNamed, isReal } from "../tensor/dtypes.js";
import {
  FACTOR_NAMES,
  checkSpelling,
  codesFault,
  hasFactors,
  layFactor,
} from "../tensor/encoding.js";
import { findFormat, shapeInBytes, storedFormat } from "../tensor/formats.js";
import { checkKept, ownerOf } from "../tensor/resident.js";
import { isRowMajor, readInteger, readIntegers, readShape, sizeOf } from "../tensor/shapes.js";
import { View } from "../tensor/view.js";
import { checkExposed, checkLayout, declaredDtype, either, fortranStrides } from "./foreign.js";
import { readNested } from "./nested.js";

/**
 * @import { ArrayType } from "../tensor/arrays.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 * @import { Format } from "../tensor/formats.js"
 */

/**
 * A view of a typed array, by default of one axis.
 * @type {(data: any, arrayType: ArrayType, label: string, shape?: number[]) => View}
 */
function readArray(data, arrayType, label, shape) {
  const length = lengthOf(data);
  const view = new View(data, arrayType, arrayType.dtype, shape ?? [length], label, length);
  view.isBare = true;
  view.owner = ownerOf(data, label, length);
  return view;
}

/**
 * Reads the `data` of a tensor object.
 * @type {(data: any, dtypeName: unknown, shape: number[], label: string) => View}
 */
function readStorage(data, dtypeName, shape, label) {
  const arrayType = arrayTypeOf(data);
  if (!arrayType && (!Array.isArray(data) || Array.isArray(data[0]) || arrayTypeOf(data[0]))) {
    const found = `not ${Array.isArray(data) ? "nested arrays" : shown(data)}`;
    throw fault(TypeError, `the data of ${label} must be a typed array or a flat array, ${found}`);
  }
  const view = arrayType
    ? readArray(data, arrayType, label, shape)
    : readNested(data, label, FLOAT64).but({ shape });
  view.isBare &&= dtypeName == null;
  if (dtypeName == null || dtypeName === view.dtype.name) return view;
  const { holders } = (view.dtype = dtypeNamed(dtypeName));
  if (holders.includes(view.arrayType.name)) return view;
  const holder = arrayTypeFor(view.dtype);
  if (!arrayType && data.length === 0)
    return new View(new holder.Class(0), holder, view.dtype, shape, label);
  const wanted = article(holders.join(" or ")) + (view.dtype === STRING ? " of strings" : "");
  const found = article(arrayType?.name ?? "Array");
  throw fault(TypeError, `${label} has dtype ${dtypeName}, which needs ${wanted}, not ${found}`);
}

/** @param {Pick<View, "shape" | "strides" | "label">} view */
export function checkStrides({ shape, strides, label }) {
  if (strides === null || strides.length === shape.length) return;
  const layout = `shape ${list(shape)} but strides ${list(strides)}`;
  throw fault(ShapeError, `${label} has ${layout}; give one stride for each axis`);
}

/** @param {View} view */
function checkBounds(view) {
  const { shape, strides, offset, label } = view;
  const [held, size] = [view.length / view.dtype.parts, sizeOf(shape)];
  if (strides === null && offset === 0 && size === held) return;
  let problem = ` has shape ${list(shape)}, which is ${size} elements, but its data has shape [${held}]`;
  if (strides !== null) {
    checkStrides(view);
    const travels = strides.map((stride, axis) => (shape[axis] - 1) * stride);
    const [lowest, highest] = [Math.min, Math.max].map((pick) =>
      travels.reduce((sum, each) => sum + pick(each, 0), offset),
    );
    if (size === 0 || (lowest >= 0 && highest + 1 <= held)) return;
    problem = `, with shape ${list(shape)}, strides ${list(strides)} and offset ${offset}, reaches positions ${lowest} to ${highest}, but its data has shape [${held}]`;
  } else if (!Number.isInteger(held))
    problem = ` is complex, so its data must hold pairs, not ${view.length} numbers`;
  else if (offset !== 0) problem = " has an offset but no strides; give both, or a subarray";
  throw fault(ShapeError, label + problem);
}

/**
 * Reads the data of a tensor in a stored format as a flat view of its bytes.
 * @type {(data: unknown, shape: number[], format: Format, label: string) => View}
 */
export function storedBytes(data, shape, format, label) {
  const view = ArrayBuffer.isView(data) && viewOf(data, label);
  if (!view || view.dtype.bytes !== 1)
    throw fault(TypeError, `${label} has dtype ${format.name}, so its data must be a Uint8Array`);
  const bytes = Math.ceil(sizeOf(shape) / format.blockLength) * format.blockBytes;
  if (view.length === bytes) return view;
  const needs = `has shape ${list(shape)}, which is ${bytes} bytes of ${format.name}`;
  throw fault(ShapeError, `${label} ${needs}, but its data has shape [${view.length}]`);
}

/**
 * Reads what the codes of a table stand for.
 * @type {(x: any, shape: number[], dtype: string, label: string) => View["encoding"]}
 */
function readEncoding(x, shape, dtype, label) {
  const [format, size] = [findFormat(dtype), x.blockSize];
  const allowed =
    "only integers of 2, 4 or 8 bits and floats of 8 take scales, zeroPoints and biases";
  if (!format || (!format.scaled && hasFactors(x)))
    throw fault(TypeError, `${label} has dtype ${dtype}, and ${allowed}`);
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  const factors = FACTOR_NAMES.filter((name) => x[name] != null).map((name) => {
    const view = realsOf(x[name], name, name !== "zeroPoints");
    return layFactor(name, view, shape, blockSize);
  });
  return { format, shape, factors, blockSize };
}

/** @type {(x: unknown, label: string) => Error} */
function notTensor(x, label) {
  const wanted = "a typed array, nested arrays, a single value or { data, shape }";
  return fault(TypeError, `${label} must be ${wanted}, not ${shown(x)}`);
}

/**
 * @param {any} x
 * @param {string} label
 * @param {string[]} [blanks] Read in place of its data.
 */
export function readObject(x, label, blanks) {
  checkKept(x, label);
  const { data, stride, offset: ownOffset } = x;
  if (!ArrayBuffer.isView(data)) checkExposed(x, label);
  const sizes = either(x.shape, x.dims, label, "shape", "dims");
  if (sizes == null)
    throw data == null ? notTensor(x, label) : fault(TypeError, `${label} has data but no shape`);
  const shape = readShape(sizes, "the shape", label);
  // An ndarray has a `stride` array; a transformers.js tensor has a method.
  const theirs = typeof stride === "function" ? null : stride;
  const steps = either(x.strides, theirs, label, "strides", "stride");
  const strides = steps == null ? null : readIntegers(steps, "the strides", label);
  // numpy-ts shows the data and strides of its `storage`, but not the offset.
  const start =
    ownOffset ?? (strides && data && x.storage?.data === data ? x.storage.offset : null);
  const offset = start == null ? 0 : readInteger(start, "the offset", label);
  const dtype = declaredDtype(x, label);

  const packed = dtype === arrayTypeOf(data)?.dtype.name ? null : storedFormat(dtype);
  if (packed && (offset !== 0 || !isRowMajor({ shape, strides })))
    throw fault(ShapeError, `${label} has dtype ${dtype}, so it cannot have strides or an offset`);
  const inBytes = packed && shapeInBytes(shape, packed);
  const view = packed
    ? storedBytes(data, shape, packed, label).but({ shape })
    : readStorage(blanks ?? data, dtype ?? (blanks && "string"), shape, label);
  if (!packed) {
    const isWhole = strides && offset === 0 && sizeOf(shape) * view.dtype.parts === view.length;
    view.strides = isWhole && isRowMajor({ shape, strides }) ? null : strides;
    view.offset = offset;
    checkBounds(view);
    if (!strides) view.strides = fortranStrides(x, shape);
  }
  checkLayout(x, view, start != null, strides !== null);
  if (inBytes) view.shape = inBytes;
  if (view.dtype.bytes === 1 && view.dtype !== STRING) checkSpelling(x, label);
  if (packed || hasFactors(x))
    view.encoding = readEncoding(x, shape, (packed || view.dtype).name, label);
  return view;
}

/**
 * Reads any form of tensor, for a call that has a use for a table's `encoding`.
 * @param {unknown} x
 * @param {string} [label] Its name in messages.
 * @param {ElementType} [wanted] For plain values, as `readNested` takes it. INT32 means indices.
 * @returns {View}
 */
export function readTensor(x, label = X, wanted = FLOAT64) {
  if (x == null) throw notTensor(x, label);
  if (x instanceof View) return x;
  const arrayType = ArrayBuffer.isView(x) && arrayTypeOf(x);
  let view;
  if (arrayType) view = readArray(x, arrayType, label);
  else if (typeof x === "object" && !Array.isArray(x)) view = readObject(x, label);
  else view = readNested(x, label, wanted);
  if (wanted === INT32) view.role = "indices";
  return view;
}

/**
 * Reads any form of tensor whose elements are its values, and so refuses a table.
 * @type {typeof readTensor}
 */
export function viewOf(x, label, wanted) {
  const view = readTensor(x, label, wanted);
  if (view.encoding) throw codesFault(view);
  return view;
}

/**
 * Reads a tensor of real numbers.
 * @param {unknown} x
 * @param {string} [label]
 * @param {boolean} [mayBeBits] Whether 16-bit floats are likely, so that a Uint16Array must say which
 *   it holds.
 */
export function realsOf(x, label, mayBeBits = false) {
  const view = viewOf(x, label);
  if (!isReal(view.dtype))
    throw fault(TypeError, `${view.label} must hold real numbers, not ${view.dtype.name}`);
  if (!mayBeBits || !view.isBare || view.dtype.name !== "uint16") return view;
  const advice = 'pass { data, shape, dtype } with "float16", "bfloat16" or "uint16"';
  const problem = `${view.label} is a Uint16Array, which may hold integers or the bits of floats`;
  throw fault(TypeError, `${problem}; ${advice}`);
}
