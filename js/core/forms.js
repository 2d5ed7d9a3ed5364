// Reads every form of tensor. A caller's getters run here, before the engine does.
import { BOOL, FLOAT64, INT32, INT64, STRING, dtypeNamed, kindFor, kindOf } from "./dtypes.js";
import { ShapeError, article, fault, list, shown, speaking } from "./errors.js";
import { flatten } from "./nested.js";
import { readInteger, readIntegers, readShape, sizeOf, stridesOf } from "./shapes.js";
import { View, X, ownerOf } from "./view.js";

/**
 * @import { ElementType, Numbers } from "./dtypes.js"
 * @import { DataOf, Dtype, TensorLike } from "./types.js"
 */

const SHAPE_OF_X = `the shape of ${X}`;

/**
 * Refuses an array whose buffer is detached, or has shrunk from under it. Either looks empty.
 * @param {Numbers} data
 * @param {string} what
 */
function checkAttached(data, what) {
  try {
    Float64Array.prototype.keys.call(data);
  } catch {
    throw fault(
      TypeError,
      `${what} is detached: its buffer was transferred or shrunk, or it is a stale view of a resident tensor's data`,
    );
  }
}

/**
 * @param {unknown} nested
 * @param {string} what
 * @param {ElementType} numbers The dtype for numbers, where they all fit it; else float64.
 */
function readNested(nested, what, numbers) {
  const { shape, values } = flatten(nested, what);
  const type = typeof values[0];
  if (type === "string") return new View(values, kindFor(STRING), STRING, shape, what);
  let dtype = type === "bigint" ? INT64 : type === "boolean" ? BOOL : FLOAT64;
  if (dtype === FLOAT64 && numbers === INT32 && values.every((value) => (value | 0) === value))
    dtype = INT32;
  const beyond =
    dtype === INT64 ? values.find((value) => BigInt.asIntN(64, value) !== value) : undefined;
  if (beyond !== undefined) {
    throw fault(
      RangeError,
      `${what} holds ${beyond}n, beyond the limits of int64, -2^63 to 2^63 - 1; a BigUint64Array holds larger values`,
    );
  }
  const kind = kindFor(dtype);
  return new View(new kind.Class(values), kind, dtype, shape, what);
}

/**
 * Reads the `data` of a tensor object as a 1-D view.
 * @param {any} data
 * @param {unknown} dtypeName
 * @param {number[]} shape
 * @param {string} what
 */
function readStorage(data, dtypeName, shape, what) {
  const kind = kindOf(data);
  const asked = dtypeName == null || dtypeName === kind?.dtype.name ? null : dtypeNamed(dtypeName);
  let view;
  if (kind) {
    view = new View(data, kind, kind.dtype, shape, what);
    if (view.length === 0) checkAttached(data, what);
  } else if (!Array.isArray(data) || Array.isArray(data[0])) {
    const found = Array.isArray(data) ? "nested arrays" : shown(data);
    throw fault(
      TypeError,
      `the data of ${what} must be a typed array or a flat array, not ${found}`,
    );
  } else if (asked && data.length === 0) {
    return new View(new (kindFor(asked).Class)(0), kindFor(asked), asked, shape, what);
  } else {
    view = Object.assign(readNested(data, what, FLOAT64), { shape });
  }
  if (asked && !asked.holders.includes(view.kind.name)) {
    const holder = kind ? article(kind.name) : "an Array";
    const wanted = article(asked.holders.join(" or "));
    throw fault(
      TypeError,
      `${what} has dtype ${asked.name}, which needs ${wanted}${asked === STRING ? " of strings" : ""}, not ${holder}`,
    );
  }
  view.dtype = asked ?? view.dtype;
  return view;
}

/** @param {Pick<View, "shape" | "strides" | "what">} view */
export function checkStrides({ shape, strides, what }) {
  if (strides === null || strides.length === shape.length) return;
  throw fault(
    ShapeError,
    `${what} has shape ${list(shape)} but strides ${list(strides)}; give one stride for each axis`,
  );
}

/** @param {View} view */
function checkBounds(view) {
  const { shape, strides, offset, what } = view;
  const held = view.dtype.parts === 1 ? view.length : view.length / 2;
  if (!Number.isInteger(held) && strides === null) {
    throw fault(
      ShapeError,
      `${what} is complex, so its data must hold pairs, not ${view.length} numbers`,
    );
  }
  const size = sizeOf(shape);
  if (strides === null) {
    if (offset !== 0)
      throw fault(ShapeError, `${what} has an offset but no strides; give both, or a subarray`);
    if (size === held) return;
    throw fault(
      ShapeError,
      `${what} has shape ${list(shape)}, which is ${size} elements, but its data has shape [${held}]`,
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
      `${what}, with ${layout}, reaches positions ${lowest} to ${highest}, but its data has shape [${held}]`,
    );
  }
}

/**
 * @param {any} x
 * @param {string} what
 */
function readObject(x, what) {
  const owner = ownerOf(x, what);
  const sizes = x.dims ?? x.shape;
  if (sizes == null) {
    throw x.data == null ? notTensor(x, what) : fault(TypeError, `${what} has data but no shape`);
  }
  const shape = readShape(sizes, what === X ? SHAPE_OF_X : `the shape of ${what}`);
  // An ndarray has a `stride` array and dtypes of its own; a transformers.js tensor has a method.
  const { stride, offset: givenOffset } = x;
  const isNdarray = stride != null && typeof stride !== "function";
  const givenStrides = isNdarray ? stride : x.strides;
  const strides =
    givenStrides == null ? null : readIntegers(givenStrides, `the strides of ${what}`);
  const offset = givenOffset == null ? 0 : readInteger(givenOffset, `the offset of ${what}`);
  const dtype = isNdarray ? null : (x.dtype ?? x.type);

  const view = readStorage(x.data, dtype, shape, what);
  view.strides = strides;
  view.offset = offset;
  view.owner = owner;
  checkBounds(view);
  return view;
}

/** @type {(x: unknown, what: string) => Error} */
const notTensor = (x, what) =>
  fault(
    TypeError,
    `${what} must be a typed array, nested arrays, a single value or { data, shape }, not ${shown(x)}`,
  );

/**
 * Reads any form of tensor.
 * @param {unknown} x
 * @param {string} [what] Its name in messages.
 * @param {ElementType} [numbers] INT32 to read nested numbers as that where they all fit.
 * @returns {View}
 */
export function viewOf(x, what = X, numbers = FLOAT64) {
  if (x == null) throw notTensor(x, what);
  if (typeof x !== "object" || Array.isArray(x)) return readNested(x, what, numbers);
  const kind = ArrayBuffer.isView(x) && kindOf(x);
  if (!kind) return x instanceof View ? x : readObject(x, what);
  const view = new View(x, kind, kind.dtype, [0], what);
  view.shape[0] = view.length;
  if (view.length === 0) checkAttached(view.data, what);
  return view;
}

/**
 * Any form of tensor as a strided view. Only JavaScript Arrays are copied.
 * @template {TensorLike} T
 * @param {T} x
 * @returns {{ data: DataOf<T>, shape: number[], dtype: Dtype, strides: number[], offset: number }}
 */
export function asTensor(x) {
  return speaking("asTensor", () => {
    const view = viewOf(x);
    const data = /** @type {any} */ (view.data);
    return {
      data,
      shape: view.shape,
      dtype: view.dtype.name,
      strides: stridesOf(view),
      offset: view.offset,
    };
  });
}
