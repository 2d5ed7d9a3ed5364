// The option `out`: reading it, and finding where in it a result goes.
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { article, list, shown } from "../errors/phrases.js";
import { bufferOf, byteOffsetOf, lengthOf } from "./arrays.js";
import { STRING } from "./dtypes.js";
import { checkExposed } from "./foreign.js";
import { readObject, viewOf } from "./forms.js";
import { ENTRY_BYTES, checkHeapRoom } from "./heap.js";
import { checkKept } from "./resident.js";
import { mayOverlapItself, sameShape } from "./shapes.js";
import { Tensor } from "./tensor.js";

/**
 * @import { ResultLayout } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { View } from "./view.js"
 */

/**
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
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (typeof out === "object") checkKept(out, "out");
  const data = flat ? out : out.data;
  const plain = Array.isArray(data);
  if (dtype === STRING ? !plain || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    checkExposed(out, "out");
    const wanted = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    throw fault(
      TypeError,
      `out must be ${wanted}, or a tensor with one as its data, not ${shown(out)}`,
    );
  }
  // The Array itself, the blanks and the strings that are picked.
  if (plain) checkHeapRoom(3 * data.length * ENTRY_BYTES, "out");
  // What an Array holds now does not matter, so blanks are read in its place.
  const view = plain
    ? readObject(flat ? { shape: [data.length] } : out, "out", Array(data.length).fill(""))
    : viewOf(out, "out");
  if (flat ? !dtype.holders.includes(view.arrayType.name) : view.dtype !== dtype) {
    throw fault(
      TypeError,
      `out has dtype ${view.dtype.name}, but the result has dtype ${dtype.name}`,
    );
  }
  if (mayOverlapItself(view)) {
    const layout = `shape ${list(view.shape)} and strides ${list(view.strides ?? [])}`;
    throw fault(ShapeError, `the elements of out must not overlap, but it has ${layout}`);
  }
  return { view, flat, strings: plain ? data : null, tensor: out instanceof Tensor ? out : null };
}

/**
 * Refuses an `out` that is not of the result's shape.
 * @param {Out} out
 * @param {ResultLayout} layout
 */
export function checkFits({ view, flat }, { shape, length, dtype }) {
  view.checkAlive();
  if (flat ? view.length !== length : !sameShape(view.shape, shape)) {
    const pairs = dtype.parts === 2 && flat ? ", of two entries each" : "";
    const shapes = `out has shape ${list(view.shape)}, but the result has shape ${list(shape)}`;
    throw fault(ShapeError, shapes + pairs);
  }
}

/**
 * The part of a row-major `out` that receives a result.
 * @param {Out} out
 * @param {ResultLayout} layout
 */
export function targetIn({ view }, { length, dtype }) {
  const { data } = view;
  if (lengthOf(data) === length || dtype === STRING) return data;
  const start = length > 0 ? view.offset * dtype.bytes : 0;
  return new view.arrayType.Class(bufferOf(data), byteOffsetOf(data) + start, length);
}
