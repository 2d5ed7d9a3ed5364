// The ways to make a resident tensor.
import { STRING, dtypeNamed, kindFor } from "./dtypes.js";
import { copyOf, isInMemory } from "./engine.js";
import { fault, speaking } from "./errors.js";
import { machine } from "./module.js";
import { readOut } from "./options.js";
import { Resident } from "./resident.js";
import { readShape, sizeOf } from "./shapes.js";
import { currentData, viewOf } from "./view.js";

/**
 * @import { ArrayKind, ElementType } from "./dtypes.js"
 * @import { Tensor } from "./tensor.js"
 * @import { ArrayOf, DataOf, Dtype, TensorLike } from "./types.js"
 * @import { View } from "./view.js"
 */

/**
 * @param {number[]} shape
 * @param {ElementType} dtype
 * @param {ArrayKind} kind
 */
function reserve(shape, dtype, kind) {
  if (dtype === STRING) throw fault(TypeError, "strings cannot be resident; pass them as they are");
  return new Resident(shape, dtype.name, kind, sizeOf(shape) * dtype.bytes);
}

/** @param {View} view */
function uploadView(view) {
  const { byteOffset } = currentData(view);
  const inMemory = isInMemory(view);
  const tensor = reserve([...view.shape], view.dtype, view.kind);
  // Reserving may have grown the memory that the input is a view of.
  if (inMemory) view.data = new view.kind.Class(machine().buffer, byteOffset, view.length);
  try {
    copyOf(view, readOut(tensor, view.dtype));
  } catch (error) {
    tensor.dispose();
    throw error;
  }
  return tensor;
}

/**
 * Copies a tensor into the module's memory, where operations read it in place. Only its `dispose`
 * frees it.
 * @template {TensorLike} T
 * @param {T} x
 * @returns {Tensor<DataOf<T>>}
 */
export function upload(x) {
  return speaking("upload", () => uploadView(viewOf(x)));
}

/**
 * A resident tensor of zeros, to fill through `data` or to use as `out`.
 * @template {Exclude<Dtype, "string">} D
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @returns {Tensor<ArrayOf<D>>}
 */
export function allocate(shape, dtype) {
  return speaking("allocate", () => {
    const type = dtypeNamed(dtype);
    const tensor = reserve(readShape(shape, "the shape"), type, kindFor(type));
    const { byteOffset, byteLength } = tensor.data;
    machine().bytes.fill(0, byteOffset, byteOffset + byteLength);
    return tensor;
  });
}
