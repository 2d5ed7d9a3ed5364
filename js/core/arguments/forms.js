// Reads every form of tensor, and is the one place that tells a table from one. A caller's getters run here, before the engine does.
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { X, article, list, shown } from "../errors/phrases.js";
import { arrayTypeFor, arrayTypeOf } from "./arrays.js";
import { BOOL, FLOAT64, INT32, INT64, STRING, dtypeNamed, isReal } from "./dtypes.js";
import { FACTOR_NAMES, checkSpelling, codesFault, hasFactors, layFactor } from "./encoding.js";
import {
  checkExposed,
  checkLayout,
  declaredDtype,
  fortranStrides,
  storageOffset,
  twoNamesFault,
} from "./foreign.js";
import { findFormat, shapeInBytes, storedFormat } from "./formats.js";
import { flatten } from "./nested.js";
import { checkKept, ownerOf } from "./resident.js";
import { isRowMajor, readInteger, readIntegers, readShape, sameShape, sizeOf } from "./shapes.js";
import { View } from "./view.js";

/**
 * @import { Numbers } from "./arrays.js"
 * @import { ArrayType } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { Format } from "./formats.js"
 */

const SHAPE_OF_X = `the shape of ${X}`;

/**
 * A typed array as a 1-D view.
 * @param {Numbers} data
 * @param {ArrayType} arrayType
 * @param {string} label
 */
function readArray(data, arrayType, label) {
  const view = new View(data, arrayType, arrayType.dtype, [0], label);
  view.shape[0] = view.length;
  view.isBare = true;
  if ((view.owner = ownerOf(data))) checkKept(view.owner, label);
  try {
    // An array whose buffer is detached, or has shrunk from under it, looks empty.
    if (view.length === 0) Float64Array.prototype.keys.call(data);
  } catch {
    throw fault(TypeError, `${label} is detached: its buffer was transferred or shrunk`);
  }
  return view;
}

/**
 * @param {unknown} nested
 * @param {string} label
 * @param {ElementType} numbers The dtype for numbers, where they all fit it; else float64.
 */
function copyNested(nested, label, numbers) {
  const { shape, values } = flatten(nested, label);
  const type = typeof values[0];
  if (type === "string") return new View(values, arrayTypeFor(STRING), STRING, shape, label);
  let dtype = type === "bigint" ? INT64 : type === "boolean" ? BOOL : FLOAT64;
  if (dtype === FLOAT64 && numbers === INT32 && values.every((value) => (value | 0) === value))
    dtype = INT32;
  const beyond =
    dtype === INT64 ? values.find((value) => BigInt.asIntN(64, value) !== value) : undefined;
  if (beyond !== undefined) {
    throw fault(
      RangeError,
      `${label} holds ${beyond}n, beyond the limits of int64, -2^63 to 2^63 - 1; a BigUint64Array holds larger values`,
    );
  }
  const arrayType = arrayTypeFor(dtype);
  return new View(new arrayType.Class(values), arrayType, dtype, shape, label);
}

/** @type {typeof copyNested} */
const readNested = (nested, label, numbers) =>
  Object.assign(copyNested(nested, label, numbers), { isCopy: true });

/**
 * Reads the `data` of a tensor object as a 1-D view.
 * @param {any} data
 * @param {unknown} dtypeName
 * @param {number[]} shape
 * @param {string} label
 */
function readStorage(data, dtypeName, shape, label) {
  const arrayType = arrayTypeOf(data);
  const asked =
    dtypeName == null || dtypeName === arrayType?.dtype.name ? null : dtypeNamed(dtypeName);
  let view;
  if (arrayType) {
    view = readArray(data, arrayType, label);
    view.shape = shape;
    view.isBare = dtypeName == null;
  } else if (!Array.isArray(data) || Array.isArray(data[0])) {
    const found = Array.isArray(data) ? "nested arrays" : shown(data);
    throw fault(
      TypeError,
      `the data of ${label} must be a typed array or a flat array, not ${found}`,
    );
  } else if (asked && data.length === 0) {
    return new View(new (arrayTypeFor(asked).Class)(0), arrayTypeFor(asked), asked, shape, label);
  } else {
    view = Object.assign(readNested(data, label, FLOAT64), { shape });
  }
  if (asked && !asked.holders.includes(view.arrayType.name)) {
    const holder = arrayType ? article(arrayType.name) : "an Array";
    const wanted = article(asked.holders.join(" or "));
    throw fault(
      TypeError,
      `${label} has dtype ${asked.name}, which needs ${wanted}${asked === STRING ? " of strings" : ""}, not ${holder}`,
    );
  }
  view.dtype = asked ?? view.dtype;
  return view;
}

/** @param {Pick<View, "shape" | "strides" | "label">} view */
export function checkStrides({ shape, strides, label }) {
  if (strides === null || strides.length === shape.length) return;
  throw fault(
    ShapeError,
    `${label} has shape ${list(shape)} but strides ${list(strides)}; give one stride for each axis`,
  );
}

/** @param {View} view */
function checkBounds(view) {
  const { shape, strides, offset, label } = view;
  const held = view.dtype.parts === 1 ? view.length : view.length / 2;
  if (!Number.isInteger(held) && strides === null) {
    throw fault(
      ShapeError,
      `${label} is complex, so its data must hold pairs, not ${view.length} numbers`,
    );
  }
  const size = sizeOf(shape);
  if (strides === null) {
    if (offset !== 0)
      throw fault(ShapeError, `${label} has an offset but no strides; give both, or a subarray`);
    if (size === held) return;
    throw fault(
      ShapeError,
      `${label} has shape ${list(shape)}, which is ${size} elements, but its data has shape [${held}]`,
    );
  }
  checkStrides(view);
  let lowest = offset;
  let highest = offset;
  for (let axis = 0; axis < shape.length; axis++) {
    const travel = (shape[axis] - 1) * strides[axis];
    if (travel < 0) lowest += travel;
    else highest += travel;
  }
  if (size > 0 && (lowest < 0 || highest + 1 > held)) {
    const layout = `shape ${list(shape)}, strides ${list(strides)} and offset ${offset}`;
    throw fault(
      ShapeError,
      `${label}, with ${layout}, reaches positions ${lowest} to ${highest}, but its data has shape [${held}]`,
    );
  }
}

/**
 * Reads a list of integers that libraries have two names for.
 * @type {(ours: unknown, theirs: unknown, label: string, names: [string, string]) => unknown}
 */
function either(ours, theirs, label, names) {
  if (ours == null || theirs == null) return ours ?? theirs;
  const [first, second] = [ours, theirs].map((each, i) =>
    readIntegers(each, `the ${names[i]} of ${label}`),
  );
  if (sameShape(first, second)) return first;
  throw twoNamesFault(label, ...names);
}

/**
 * Reads the data of a tensor in a stored format as a flat view of its bytes.
 * @param {unknown} data
 * @param {number[]} shape
 * @param {Format} format
 * @param {string} label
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
 * @type {(x: any, shape: number[], format: Format | undefined, view: View) => View["encoding"]}
 */
function readEncoding(x, shape, format, { label, dtype }) {
  const size = x.blockSize;
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  const factors = FACTOR_NAMES.flatMap((name) => {
    const given = x[name];
    if (given == null) return [];
    if (!format?.scaled) {
      const allowed =
        "only integers of 2, 4 or 8 bits and floats of 8 take scales, zeroPoints and biases";
      throw fault(TypeError, `${label} has dtype ${(format ?? dtype).name}, and ${allowed}`);
    }
    const view = viewOf(given, name);
    checkReal(view);
    if (name !== "zeroPoints") checkNotBits(view);
    return layFactor(name, view, shape, blockSize);
  });
  return format ? { format, shape, factors, blockSize } : null;
}

/**
 * @param {any} x
 * @param {string} label
 * @param {string[]} [blanks] Read in place of its data.
 */
export function readObject(x, label, blanks) {
  checkKept(x, label);
  checkExposed(x, label);
  const sizes = either(x.shape, x.dims, label, ["shape", "dims"]);
  if (sizes == null) {
    throw x.data == null ? notTensor(x, label) : fault(TypeError, `${label} has data but no shape`);
  }
  const shape = readShape(sizes, label === X ? SHAPE_OF_X : `the shape of ${label}`);
  // An ndarray has a `stride` array; a transformers.js tensor has a method.
  const { stride, offset: ownOffset } = x;
  const givenStrides = either(x.strides, typeof stride === "function" ? null : stride, label, [
    "strides",
    "stride",
  ]);
  const strides =
    givenStrides == null ? null : readIntegers(givenStrides, `the strides of ${label}`);
  const dtype = declaredDtype(x, label);
  const { data } = x;
  const givenOffset = ownOffset ?? (strides && storageOffset(x, data));
  const offset = givenOffset == null ? 0 : readInteger(givenOffset, `the offset of ${label}`);

  const packed = storedFormat(dtype);
  let view;
  if (packed) {
    if (offset !== 0 || !isRowMajor({ shape, strides }))
      throw fault(
        ShapeError,
        `${label} has dtype ${packed.name}, so it cannot have strides or an offset`,
      );
    const inBytes = shapeInBytes(shape, packed);
    view = storedBytes(data, shape, packed, label).restrided(inBytes, null);
    checkLayout(x, view.restrided(shape, null), false);
  } else {
    view = readStorage(blanks ?? data, dtype ?? (blanks && "string"), shape, label);
    view.strides = strides;
    view.offset = offset;
    checkBounds(view);
    view.strides ??= fortranStrides(x, shape);
    checkLayout(x, view, givenOffset != null);
  }
  if (view.dtype.bytes === 1 && view.dtype !== STRING) checkSpelling(x, label);
  if (packed || hasFactors(x))
    view.encoding = readEncoding(x, shape, packed ?? findFormat(view.dtype.name), view);
  return view;
}

/** @type {(x: unknown, label: string) => Error} */
const notTensor = (x, label) =>
  fault(
    TypeError,
    `${label} must be a typed array, nested arrays, a single value or { data, shape }, not ${shown(x)}`,
  );

/**
 * Reads any form of tensor, for a call that has a use for a table's `encoding`.
 * @param {unknown} x
 * @param {string} [label] Its name in messages.
 * @param {ElementType} [numbers] INT32 to read nested numbers as that where they all fit.
 * @returns {View}
 */
export function readTensor(x, label = X, numbers = FLOAT64) {
  if (x == null) throw notTensor(x, label);
  if (typeof x !== "object" || Array.isArray(x)) return readNested(x, label, numbers);
  const arrayType = ArrayBuffer.isView(x) && arrayTypeOf(x);
  if (arrayType) return readArray(/** @type {Numbers} */ (x), arrayType, label);
  return x instanceof View ? x : readObject(x, label);
}

/**
 * Reads any form of tensor whose elements are its values, and so refuses a table.
 * @type {typeof readTensor}
 */
export function viewOf(x, label, numbers) {
  const view = readTensor(x, label, numbers);
  if (view.encoding) throw codesFault(view);
  return view;
}

/** @param {View} view */
export function checkReal({ dtype, label }) {
  if (!isReal(dtype)) throw fault(TypeError, `${label} must hold real numbers, not ${dtype.name}`);
}

/**
 * Refuses an array that may hold integers or the bits of floats, where floats are likely.
 * @param {View} view
 */
export function checkNotBits({ isBare, dtype, label }) {
  if (!isBare || dtype.name !== "uint16") return;
  const advice = 'pass { data, shape, dtype } with "float16", "bfloat16" or "uint16"';
  throw fault(
    TypeError,
    `${label} is a Uint16Array, which may hold integers or the bits of floats; ${advice}`,
  );
}
