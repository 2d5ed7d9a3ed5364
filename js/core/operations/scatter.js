// Runs a write: a read, turned round.
import { NDG_CLAMPING, NDG_LIKE_PYTORCH, NDG_WRAPPING, ndgCopy } from "../../generated/boundary.js";
import { arrayTypeFor, bufferOf, isShared, overlap } from "../arguments/arrays.js";
import {
  INT32,
  STRING,
  UINT8,
  hasStorage,
  isFloat,
  isReal,
  isShortFloat,
} from "../arguments/dtypes.js";
import { checkNotBits, viewOf } from "../arguments/forms.js";
import { readBoolean, readOptions } from "../arguments/options.js";
import { sizeOf } from "../arguments/shapes.js";
import { Tensor } from "../arguments/tensor.js";
import {
  VALUES,
  WRITE_OPTIONS,
  checkWritable,
  entriesOf,
  plainValues,
  readReduction,
  readWriteRule,
} from "../arguments/writes.js";
import { copyOf, describe, run } from "../binding/driver.js";
import { fault } from "../errors/fault.js";
import { withMasksCounted } from "./subscript.js";
import { copied, elementsOf } from "./views.js";

/**
 * @import { ElementType } from "../arguments/dtypes.js"
 * @import { View } from "../arguments/view.js"
 * @import { WriteOptions } from "../types.js"
 * @import { Addressing } from "./addressing.js"
 */

/**
 * A view of the same elements, in storage of its own.
 * @param {View} view
 */
function snapshot(view) {
  const distinct = Object.assign(view.distinct(), { role: "data" });
  const copy = view.restrided(view.shape, view.strides);
  copy.moveTo(copyOf(distinct));
  return copy;
}

/**
 * The values in the float dtype of `x`.
 * @type {(values: View, dtype: ElementType) => View}
 */
function asFloats(values, dtype) {
  if (isShortFloat(dtype)) checkNotBits(values);
  const copy = values.restrided(values.shape, values.strides);
  copy.moveTo(run(ndgCopy, { x: values.distinct() }, { dtype }).data);
  return Object.assign(copy, { dtype, arrayType: arrayTypeFor(dtype) });
}

/**
 * Reads the values of a write as a tensor of the dtype of `x`.
 * @type {(given: unknown, x: View) => View}
 */
export function valuesFor(given, { dtype, label }) {
  const isPlain = given != null && (typeof given !== "object" || Array.isArray(given));
  if (isPlain && dtype !== STRING && hasStorage(dtype)) return plainValues(given, dtype);
  const values = viewOf(given, VALUES);
  if (
    values.dtype === dtype ||
    (values.isCopy && values.length === 0 && dtype === STRING) ||
    !hasStorage(dtype)
  )
    return values;
  if (isFloat(dtype) && isReal(values.dtype)) return asFloats(values, dtype);
  if (values.isCopy && dtype !== STRING && dtype.parts === 1) {
    const copy = values.restrided(values.shape, values.strides);
    const distinct = values.distinct();
    const elementAt = elementsOf(distinct);
    copy.moveTo(
      entriesOf(
        Array.from({ length: sizeOf(distinct.shape) }, (_, i) => elementAt(i)),
        dtype,
      ),
    );
    return Object.assign(copy, { dtype, arrayType: arrayTypeFor(dtype) });
  }
  const advice = isFloat(dtype) ? "a real dtype" : "that dtype, or plain JavaScript values";
  throw fault(
    TypeError,
    `${label} has dtype ${dtype.name}, so ${values.label} must have ${advice}, not ${values.dtype.name}`,
  );
}

/**
 * The engine cannot move strings, so it writes where each of them comes from.
 * @type {(x: View, values: View, write: (x: View, values: View) => void) => void}
 */
function writeStrings(x, values, write) {
  const sources = viewOf({ data: new Int32Array(x.length).fill(-1), shape: x.shape });
  const places = values.restrided(values.shape, values.strides);
  const data = new Int32Array(values.length).map((_, i) => i);
  write(sources, Object.assign(places, { data, dtype: INT32, arrayType: arrayTypeFor(INT32) }));
  for (const [i, source] of sources.data.entries())
    if (source >= 0) x.data[i] = values.data[source];
}

/**
 * The same addresses, for a write that sums as PyTorch's scatter does.
 * @type {(addressing: Addressing) => Addressing}
 */
export const likePytorch = (addressing) => ({ ...addressing, arithmetic: NDG_LIKE_PYTORCH });

/**
 * Runs a write. Returns `data` itself, or with `copy` a new tensor.
 * @param {Addressing} addressing
 * @param {any} data
 * @param {unknown} indices
 * @param {unknown} givenValues
 * @param {WriteOptions | null | undefined} options
 * @returns {any}
 */
export function scatter(addressing, data, indices, givenValues, options) {
  const given = readOptions(options, [...addressing.options, ...WRITE_OPTIONS]);
  const copies = readBoolean(given.copy ?? false, "copy");
  const original = viewOf(data);
  if (!copies) checkWritable(original);
  const reduction = readReduction(given, original.dtype);
  const rule = readWriteRule(given, addressing.fromEnd);
  const values = valuesFor(givenValues, original);

  /** @param {View} view */
  const overlapsTarget = (view) =>
    !copies && hasStorage(original.dtype) && overlap(view.data, original.data);
  // Indices are judged before they are used, so nothing may change them in between.
  const mayChange = (/** @type {View} */ view) =>
    hasStorage(view.dtype) &&
    (overlapsTarget(view) || (!view.isCopy && isShared(bufferOf(view.data))));
  const read = addressing.read(indices, given, (view) => (mayChange(view) ? snapshot(view) : view));
  const args = withMasksCounted(Object.assign(read, { x: original, rule }));
  const clamps = original.dtype === UINT8 && original.arrayType.name === "Uint8ClampedArray";
  const arithmetic = clamps ? NDG_CLAMPING : (addressing.arithmetic ?? NDG_WRAPPING);
  // V8 takes longer over a spread than over all the rest of a small write.
  const how = Object.assign({ values, exact: false, arithmetic }, reduction);
  // The shapes are checked before x is copied.
  if (copies)
    describe(
      addressing.operation,
      args,
      original.dtype === STRING || !hasStorage(original.dtype) ? {} : { write: how },
    );

  /** @type {(x: View, values: View) => void} */
  const write = (x, values) => {
    args.x = Object.assign(x.restrided(x.shape, x.strides), { role: "target" });
    Object.assign(how, { values, exact: hasStorage(x.dtype) && isShared(bufferOf(x.data)) });
    run(addressing.operation, args, { write: how });
  };
  const x = copies ? copied(original) : original;
  if (x.dtype === STRING) writeStrings(x, values, write);
  else write(x, overlapsTarget(values) ? snapshot(values) : values);
  return copies ? new Tensor(x.data, x.shape, x.dtype.name) : data;
}
