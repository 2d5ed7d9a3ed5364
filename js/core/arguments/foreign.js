// Other libraries' arrays. One that lays out its elements in a way of its own is read that way or
// refused, since to read it as row-major would give wrong values without an error.
import { fault } from "../errors/fault.js";
import { byteOffsetOf } from "./arrays.js";
import { findDtype } from "./dtypes.js";
import { sizeOf, stridesOf } from "./shapes.js";

/** @import { View } from "./view.js" */

const COLUMN_MAJOR = /^(f|fortran|col(umn)?.?major)$/i;
const OFFSET_NAMES = ["offset", "_offset", "byteOffset", "storageOffset", "storage_offset"];

/** @type {Record<string, string>} By NumPy's letter, which the size in bytes follows. */
const NPY_KINDS = { i: "int", u: "uint", f: "float", c: "complex" };

/** @type {(label: string, ours: string, theirs: string) => Error} */
export const twoNamesFault = (label, ours, theirs) =>
  fault(TypeError, `${label} has ${ours} and ${theirs}, which differ; give only one of them`);

/** @type {Map<unknown, string | null>} The ndarray package's names, where they are not ours. */
const NDARRAY_DTYPES = new Map(
  Object.entries({
    array: null,
    generic: null,
    buffer: "uint8",
    uint8_clamped: "uint8",
    bigint64: "int64",
    biguint64: "uint64",
  }),
);

/**
 * The dtype that an object declares, by our name for it. Null leaves it to the class of the data.
 * @param {any} x
 * @param {string} label
 * @returns {unknown}
 */
export function declaredDtype(x, label) {
  const { dtype, type } = x;
  if (dtype != null && dtype !== type && findDtype(type))
    throw twoNamesFault(label, "dtype", "type");
  const name = dtype ?? type;
  if (NDARRAY_DTYPES.has(name)) return NDARRAY_DTYPES.get(name);
  // Only in npyjs's arrays is "i8" sure to count bytes rather than bits.
  const code = x.fortranOrder != null && typeof name === "string" && /^([biufcU])(\d+)$/.exec(name);
  if (!code) return name;
  const [, kind, bytes] = code;
  // npyjs widens float16 unless it is told not to.
  if (name === "f2" && x.data?.BYTES_PER_ELEMENT === 4) return null;
  return kind === "b" ? "bool" : kind === "U" ? "string" : NPY_KINDS[kind] + 8 * Number(bytes);
}

/**
 * Refuses the tensors of libraries that do not expose an array, and says how to convert each.
 * @param {any} x
 * @param {string} label
 */
export function checkExposed(x, label) {
  let name, advice;
  if (typeof x.load === "function" && x.data == null)
    throw fault(
      TypeError,
      `${label} is still in its file; use its own methods, or await its load()`,
    );
  if (typeof x?.dataSync === "function" && typeof x.data === "function") {
    // Reading a jax-js array consumes it, and it holds booleans as int32.
    const isJax = "ref" in x;
    name = isJax ? "a jax-js array" : "a TensorFlow.js tensor";
    advice =
      isJax && x.dtype === "bool"
        ? "t.ref.js()"
        : `{ data: t${isJax ? ".ref" : ""}.dataSync(), shape: t.shape, dtype: t.dtype }`;
  } else if (typeof x?.getChildAt === "function" && x.shape == null) {
    // For all but integers and wide floats, toArray() may give the stored bits.
    const { typeId, precision } = x.type ?? {};
    name = x.schema ? "an Arrow table" : "an Arrow vector";
    advice = x.schema
      ? "Array.from(t.getChild(name)) for each column"
      : x.nullCount > 0
        ? "Array.from(t) to takeEach, since it has nulls, which toArray() would drop"
        : typeId === 2 || (typeId === 3 && precision > 0)
          ? "t.toArray()"
          : "Array.from(t), since toArray() may give the stored bits";
  } else return;
  throw fault(TypeError, `${label} is ${name}; if it is called t, pass ${advice}`);
}

/**
 * Whether `checkLayout` could have anything to say about an object with no strides. The small take
 * asks this, so the names are spelt out: a loop over them would be several times slower.
 * @param {any} x
 */
export const mentionsLayout = (x) =>
  x.fortranOrder ||
  x.fortran_order ||
  x.order ||
  x.layout ||
  x.storage ||
  x.byteStrides ||
  x.nullCount ||
  x.nullBitmap ||
  x.validity;

/**
 * numpy-ts shows the data and strides of its `storage`, but not the offset.
 * @param {any} x
 * @param {unknown} data
 */
export function storageOffset({ storage }, data) {
  return storage && storage.data === data ? storage.offset : undefined;
}

/**
 * Whether strides, in any unit, walk a shape in row-major order.
 * @param {ArrayLike<number>} strides
 * @param {number[]} shape
 */
function isRowMajor(strides, shape) {
  const units = stridesOf({ shape })
    .map((stride, axis) => Number(strides[axis]) / stride)
    .filter((_, axis) => shape[axis] > 1);
  return units.every((unit) => unit > 0 && unit === units[0]);
}

/**
 * The field that puts a tensor's elements elsewhere than a view has them, or marks some as missing.
 * One that could make no difference does not count, such as an offset where the view fills its data.
 * @param {any} fields
 * @param {View} view
 * @param {boolean} hasOffset Whether the view's offset was given, and so is not in doubt.
 * @returns {string | false | undefined}
 */
function unreadField(fields, view, hasOffset) {
  const { shape, strides, data } = view;
  if (fields.nullCount > 0) return "nullCount";
  const bitmap =
    fields.nullCount !== 0 && ["nullBitmap", "validity"].find((name) => fields[name]?.length > 0);
  if (bitmap) return bitmap;
  if (strides) {
    const span = shape.reduce((sum, size, axis) => sum + (size - 1) * Math.abs(strides[axis]), 1);
    const moves = (/** @type {string} */ name) =>
      fields[name] > 0 &&
      !(name === "byteOffset" && !Array.isArray(data) && fields[name] === byteOffsetOf(data));
    return !hasOffset && span * view.dtype.parts < view.length && OFFSET_NAMES.find(moves);
  }
  const isColumnMajor = (/** @type {string} */ name) =>
    name.startsWith("fortran")
      ? fields[name]
      : typeof fields[name] === "string" && COLUMN_MAJOR.test(fields[name]);
  return (
    ["strides", "stride", "byteStrides"].find(
      (name) =>
        fields[name]?.length === shape.length &&
        typeof fields[name] === "object" &&
        !isRowMajor(fields[name], shape),
    ) ??
    (orderMatters(shape) &&
      ["fortranOrder", "fortran_order", "order", "layout"].find(isColumnMajor))
  );
}

/** @param {number[]} shape */
const orderMatters = (shape) => shape.filter((size) => size > 1).length > 1;

/**
 * The strides of a column-major npyjs array, or null.
 * @param {any} x
 * @param {number[]} shape
 */
export const fortranStrides = (x, shape) =>
  x.fortranOrder && orderMatters(shape)
    ? shape.map((_, axis) => sizeOf(shape.slice(0, axis)))
    : null;

/**
 * Refuses an object that describes, itself or one level down, a layout which its view lacks.
 * @param {any} x
 * @param {View} view
 * @param {boolean} hasOffset Whether the view's offset was given.
 */
export function checkLayout(x, view, hasOffset) {
  if (!((view.strides && !hasOffset) || mentionsLayout(x)) || sizeOf(view.shape) === 0) return;
  for (const holder of ["", "storage", "layout"]) {
    const fields = holder ? x[holder] : x;
    const name = fields && typeof fields === "object" && unreadField(fields, view, hasOffset);
    if (!name) continue;
    const advice = /null|valid/.test(name)
      ? "a tensor has no missing values, so fill them in, or pass { data, shape } to ignore them"
      : "pass { data, shape, strides, offset }, counting in elements";
    const path = holder ? `${holder}.${name}` : name;
    throw fault(TypeError, `${view.label} has ${path}, which is not read; ${advice}`);
  }
}
