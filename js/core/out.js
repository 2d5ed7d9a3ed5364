// The option `out`: reading it, and finding where in it a result goes.
import { IOTA, STRING, lengthOf } from "./dtypes.js";
import { ShapeError, article, fault, list, shown } from "./errors.js";
import { viewOf } from "./forms.js";
import { isRowMajor, sameShape } from "./shapes.js";
import { Tensor } from "./tensor.js";
import { View, currentData, ownerOf } from "./view.js";

/**
 * @import { ElementType, Numbers } from "./dtypes.js"
 * @import { Layout } from "./lowering.js"
 *
 * @typedef {object} Out
 * @property {View} view
 * @property {boolean} flat Whether it is a bare array, which fits any shape and reading of its bits.
 * @property {string[] | null} strings The caller's own array, of which `view` has a copy.
 * @property {Tensor<any> | null} tensor What to return, if it is a Tensor.
 */

/**
 * @param {any} out
 * @param {ElementType} dtype Of the result.
 * @returns {Out | null}
 */
export function readOut(out, dtype) {
  if (out == null) return null;
  if (dtype === IOTA) throw fault(TypeError, "a call that is explained has no out");
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (typeof out === "object") ownerOf(out, "out");
  const data = flat ? out : out.data;
  const plain = Array.isArray(data);
  if (dtype === STRING ? !plain || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    const wanted = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    throw fault(
      TypeError,
      `out must be ${wanted}, or a tensor with one as its data, not ${shown(out)}`,
    );
  }
  // What an Array holds now does not matter, so blanks are read in its place.
  const frame = plain && { dtype: "string", ...(flat ? { shape: [data.length] } : out) };
  const view = viewOf(frame ? { ...frame, data: Array(data.length).fill("") } : out, "out");
  if (flat ? !dtype.holders.includes(view.kind.name) : view.dtype !== dtype) {
    throw fault(
      TypeError,
      `out has dtype ${view.dtype.name}, but the result has dtype ${dtype.name}`,
    );
  }
  if (!isRowMajor(view)) {
    throw fault(
      ShapeError,
      `out must be contiguous, but has shape ${list(view.shape)} and strides ${list(view.strides ?? [])}`,
    );
  }
  return { view, flat, strings: plain ? data : null, tensor: out instanceof Tensor ? out : null };
}

/**
 * An `out` for an array that the library made itself.
 * @type {(data: any, kind: import("./dtypes.js").ArrayKind, dtype: ElementType) => Out}
 */
export const intoArray = (data, kind, dtype) => ({
  view: new View(data, kind, dtype, [data.length], "out"),
  flat: true,
  strings: null,
  tensor: null,
});

/** @param {ArrayBufferLike} buffer */
const isShared = (buffer) => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
export function overlap(a, b) {
  if (!(a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength))
    return false;
  return a.buffer === b.buffer || (isShared(a.buffer) && isShared(b.buffer));
}

/**
 * The part of `out` that receives a result, once its shape is checked.
 * @param {Out} out
 * @param {Layout} layout
 */
export function targetIn({ view, flat }, { shape, length, dtype }) {
  const data = currentData(view);
  const fits = flat ? view.length === length : sameShape(view.shape, shape);
  if (!fits)
    throw fault(
      ShapeError,
      `out has shape ${list(view.shape)}, but the result has shape ${list(shape)}${dtype.parts === 2 && flat ? ", of two entries each" : ""}`,
    );
  if (lengthOf(data) === length || dtype === STRING) return data;
  const start = length > 0 ? view.offset * dtype.bytes : 0;
  return new view.kind.Class(
    /** @type {ArrayBuffer} */ (data.buffer),
    data.byteOffset + start,
    length,
  );
}
