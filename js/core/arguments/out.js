// The option `out`: reading it, and finding where in it a result goes.
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { article, layoutOf, list, shown } from "../errors/phrases.js";
import { bufferOf, byteOffsetOf, lengthOf } from "../tensor/arrays.js";
import { STRING } from "../tensor/dtypes.js";
import { checkExposed } from "./foreign.js";
import { readObject, viewOf } from "./forms.js";
import { ENTRY_BYTES, checkHeapSpace } from "../tensor/heap.js";
import { UNCLONEABLE, checkKept } from "../tensor/resident.js";
import { mayOverlapItself, sameShape } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";

/**
 * @import { ResultLayout } from "../tensor/arrays.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 * @import { View } from "../tensor/view.js"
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
 * @param {string} [label] Its name in messages.
 * @returns {Out | null}
 */
export function readOut(out, dtype, label = "out") {
  if (out == null) return null;
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (!flat && typeof out === "object") checkKept(out, label);
  const data = flat ? out : out.data;
  const strings = Array.isArray(data) ? data : null;
  if (dtype === STRING ? !strings || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    checkExposed(out, label);
    const holder = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    const wanted = `${holder}, or a tensor with one as its data`;
    throw fault(TypeError, `${label} must be ${wanted}, not ${shown(out)}`);
  }
  // The Array itself, the blanks and the strings that are picked.
  if (strings) checkHeapSpace(3 * strings.length * ENTRY_BYTES, label);
  // What an Array holds now does not matter, so blanks are read in its place.
  const view = strings
    ? readObject(flat ? { shape: [strings.length] } : out, label, Array(strings.length).fill(""))
    : viewOf(out, label);
  const { name } = view.dtype;
  if (view.dtype !== dtype && !(flat && dtype.holders.includes(view.arrayType.name)))
    throw fault(TypeError, `${label} has dtype ${name}, but the result has dtype ${dtype.name}`);
  if (mayOverlapItself(view))
    throw fault(
      ShapeError,
      `the elements of ${label} must not overlap, but it has ${layoutOf(view)}`,
    );
  return { view, flat, strings, tensor: !flat && out instanceof Tensor ? out : null };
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
    const shapes = `${view.label} has shape ${list(view.shape)}, but the result has shape ${list(shape)}`;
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

/**
 * What a read returns, once its result is in `data`.
 * @type {(out: Out | null, data: any, layout: ResultLayout) => Tensor<any>}
 */
export function resultIn(out, data, { shape, dtype }) {
  if (out?.tensor) return out.tensor;
  const result = new Tensor(data, shape, dtype.name);
  return out?.view.owner && data === out.view.data ? Object.assign(result, UNCLONEABLE) : result;
}
