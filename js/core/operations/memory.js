// The ways to make a resident tensor, and to count them.
import { arrayTypeFor } from "../tensor/arrays.js";
import { STRING, UINT8, dtypeNamed } from "../tensor/dtypes.js";
import { shapeInBytes, storedFormat } from "../tensor/formats.js";
import { readTensor } from "../arguments/forms.js";
import { readBoolean, readOptions, refuseOptions } from "../arguments/options.js";
import { readOut } from "../arguments/out.js";
import { Resident, countResidentBytes } from "../tensor/resident.js";
import { readShape, sizeOf } from "../tensor/shapes.js";
import { countHeapBytes, reserve } from "../binding/arenas.js";
import { copyOf } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list, shown } from "../errors/phrases.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { ArrayOf, DataOf, Dtype, DtypeOf, FactorsOf, KnownDtype, RowScales, ScalesOption,
 *   StoredFormat, TableLike } from "../types.js"
 */

/**
 * @param {Pick<View, "shape" | "dtype" | "arrayType">} storage
 * @param {boolean} zeroed
 * @param {Pick<Tensor, "shape" | "dtype">} [seen] What it is to the user, if these are its bytes.
 * @returns {Resident & { dtype: any }} Only the caller knows which dtype it asked for.
 */
function newResident({ shape, dtype, arrayType }, zeroed, seen = { shape, dtype: dtype.name }) {
  if (dtype === STRING) throw fault(TypeError, "strings cannot be resident; pass them as they are");
  const block = reserve(sizeOf(shape) * dtype.bytes, zeroed, `${seen.dtype} ${list(seen.shape)}`);
  return new Resident(block, arrayType, [...seen.shape], seen.dtype);
}

/**
 * Copies views in: all of them, or none.
 * @param {View[]} views
 * @param {Pick<Tensor, "shape" | "dtype">} [seen] For the first.
 */
function uploadViews(views, seen) {
  /** @type {Resident[]} */
  const tensors = [];
  try {
    for (const [i, view] of views.entries()) {
      tensors.push(newResident(view, false, i === 0 ? seen : undefined));
      copyOf(view, readOut(tensors[i].data, view.dtype));
    }
  } catch (error) {
    for (const tensor of tensors) tensor.dispose();
    throw error;
  }
  return tensors;
}

/**
 * Gives a resident table its block size, and the resident factors that it then disposes of.
 * @param {Tensor<any>} table
 * @param {Record<string, Tensor<any> | number | null>} scaling
 */
export function adoptScales(table, scaling) {
  for (const [name, value] of Object.entries(scaling)) {
    if (value == null) continue;
    Object.assign(table, { [name]: value });
    if (typeof value === "object") Resident.adopt(/** @type {Resident} */ (table), value);
  }
  return table;
}

/**
 * Copies a tensor or a table into WebAssembly memory, where later calls read it without copying it
 * again. Such a tensor is called resident. The garbage collector does not free it: call its
 * `dispose`.
 * @example
 * const x = upload(Float32Array.of(10, 20, 30));
 * take(x, [2]).toArray(); // => [30]
 * x.dispose();
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>> & FactorsOf<T>}
 */
export function upload(x, ...extra) {
  return reportingAs("upload", () => {
    refuseOptions(extra);
    const view = readTensor(x);
    if (!view.encoding) return /** @type {any} */ (uploadViews([view])[0]);
    const { format, shape, factors, blockSize } = view.encoding;
    const views = [view.codes(), ...factors.map(({ given }) => given)];
    const [table, ...rest] = uploadViews(views, { shape, dtype: format.name });
    const scaling = Object.fromEntries(factors.map(({ name }, i) => [name, rest[i]]));
    return adoptScales(table, { ...scaling, blockSize });
  });
}

/** @type {(shape: number[], dtype: Tensor["dtype"]) => Tensor<any>} */
function zeros(shape, dtype) {
  const format = storedFormat(dtype);
  const type = format ? UINT8 : dtypeNamed(dtype);
  const held = format ? shapeInBytes(shape, format) : shape;
  return newResident({ shape: held, dtype: type, arrayType: arrayTypeFor(type) }, true, {
    shape,
    dtype,
  });
}

/**
 * Makes a tensor of zeros in WebAssembly memory, to fill or to use as `out`. The garbage collector
 * does not free it: call its `dispose`. For "float16", `data` holds raw bits, so store numbers with
 * `assign`. An empty table, such as "int8" with `scales: true`, is filled by `putEmbedding`.
 * @example
 * const x = allocate([2], "float16");
 * assign(x, ["..."], [1.5, -2]);
 * x.toArray(); // => [1.5, -2]
 * x.dispose();
 * @template {Exclude<Dtype, "string"> | StoredFormat} D
 * @template {boolean | null | undefined} [S=undefined]
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @param {ScalesOption<S> | null} [options]
 * @returns {Tensor<ArrayOf<D>, D> & (S extends true ? RowScales : unknown)}
 */
export function allocate(shape, dtype, options) {
  return reportingAs("allocate", () => {
    const hasScales = readBoolean(readOptions(options, ["scales"]).scales ?? false, "scales");
    const sizes = readShape(shape, "the shape");
    if (hasScales && dtype !== "int8")
      throw fault(TypeError, `only int8 takes scales: true, not ${shown(dtype)}`);
    const table = zeros(sizes, dtype);
    try {
      return /** @type {any} */ (
        hasScales ? adoptScales(table, { scales: zeros(sizes.slice(0, -1), "float32") }) : table
      );
    } catch (error) {
      table.dispose();
      throw error;
    }
  });
}

/**
 * Tells how much memory the library holds. `residentBytes` is the size of the tensors from `upload`
 * and `allocate` that have not been disposed, and `heapBytes` that of all its WebAssembly memory.
 * @example
 * const before = memoryUsage().residentBytes;
 * const x = allocate([100], "float32");
 * memoryUsage().residentBytes - before; // => 400
 * x.dispose();
 * @type {() => { residentBytes: number, heapBytes: number }}
 */
export const memoryUsage = () =>
  reportingAs("memoryUsage", () => ({
    residentBytes: countResidentBytes(),
    heapBytes: countHeapBytes(),
  }));
