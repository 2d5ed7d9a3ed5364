// Other libraries' arrays. One that lays out its elements in a way of its own is read that way or
// refused, since to read it as row-major would give wrong values without an error.
import { fault } from "../errors/fault.js";
import { byteOffsetOf } from "../tensor/arrays.js";
import { findDtype } from "../tensor/dtypes.js";
import { readIntegers, sameShape, sizeOf, stridesOf } from "../tensor/shapes.js";

/** @import { View } from "../tensor/view.js" */

/** @param {unknown} order */
const namesColumnMajor = (order) =>
  typeof order === "string" && /^(f|fortran|col(umn)?.?major)$/i.test(order);

const OFFSET_NAMES = ["offset", "_offset", "byteOffset", "storageOffset", "storage_offset"];

/** @type {Record<string, string>} By NumPy's letter, which the size in bytes follows. */
const NPY_KINDS = { i: "int", u: "uint", f: "float", c: "complex" };

/** @type {(label: string, ours: string, theirs: string) => Error} */
const twoNamesFault = (label, ours, theirs) =>
  fault(TypeError, `${label} has ${ours} and ${theirs}, which differ; give only one of them`);

/**
 * A list of integers that libraries have two names for.
 * @type {(ours: unknown, theirs: unknown, label: string, ourName: string, theirName: string) => unknown}
 */
export function either(ours, theirs, label, ourName, theirName) {
  if (ours == null || theirs == null) return ours ?? theirs;
  const first = readIntegers(ours, `the ${ourName}`, label);
  if (sameShape(first, readIntegers(theirs, `the ${theirName}`, label))) return first;
  throw twoNamesFault(label, ourName, theirName);
}

/** The ndarray package's names for dtypes, where they are not ours. */
const NDARRAY_NAMES = ["array", "generic", "buffer", "uint8_clamped", "bigint64", "biguint64"];
const NDARRAY_DTYPES = [null, null, "uint8", "uint8", "int64", "uint64"];

/**
 * The dtype that an object declares, by our name for it. Null leaves it to the class of the data.
 * @param {any} x
 * @param {string} label
 * @returns {unknown}
 */
export function declaredDtype(x, label) {
  const { dtype, type } = x;
  if (dtype != null && type != null && dtype !== type && findDtype(type))
    throw twoNamesFault(label, "dtype", "type");
  const name = dtype ?? type;
  if (x.stride != null && NDARRAY_NAMES.includes(name))
    return NDARRAY_DTYPES[NDARRAY_NAMES.indexOf(name)];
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
  if (typeof x.load === "function" && x.data == null)
    throw fault(
      TypeError,
      `${label} is still in its file; use its own methods, or await its load()`,
    );
  const isLazy = typeof x.dataSync === "function" && typeof x.data === "function";
  if (!isLazy && !(typeof x.getChildAt === "function" && x.shape == null)) return;
  const [name, advice] = isLazy ? lazyTensorAdvice(x) : arrowAdvice(x);
  throw fault(TypeError, `${label} is ${name}; if it is called t, pass ${advice}`);
}

/** @type {(x: any) => [name: string, advice: string]} */
function lazyTensorAdvice(x) {
  const fields = "dataSync(), shape: t.shape, dtype: t.dtype }";
  if (!("ref" in x)) return ["a TensorFlow.js tensor", `{ data: t.${fields}`];
  // Reading a jax-js array consumes it, and it holds booleans as int32.
  return ["a jax-js array", x.dtype === "bool" ? "t.ref.js()" : `{ data: t.ref.${fields}`];
}

/** @type {(x: any) => [name: string, advice: string]} */
function arrowAdvice({ schema, nullCount, type }) {
  if (schema) return ["an Arrow table", "Array.from(t.getChild(name)) for each column"];
  const why = nullCount > 0 ? " to takeEach, since it has nulls, which toArray() would drop" : "";
  // For all but integers and wide floats, toArray() may give the stored bits.
  const isPlain = !why && (type?.typeId === 2 || (type?.typeId === 3 && type.precision > 0));
  const advice = `Array.from(t)${why || ", since toArray() may give the stored bits"}`;
  return ["an Arrow vector", isPlain ? "t.toArray()" : advice];
}

/**
 * Whether an object has any field that says how its elements lie. Every call asks this, so the names
 * are spelt out: a loop over them would be several times slower.
 * @param {any} x
 */
const mentionsLayout = (x) =>
  Boolean(x.fortranOrder || x.fortran_order || x.order || x.layout || x.storage || x.byteStrides);

/** @param {any} x */
const mentionsNulls = (x) => Boolean(x.nullCount || x.nullBitmap || x.validity);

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
 * The field that marks some of a tensor's elements as missing.
 * @param {any} fields
 */
const nullsField = (fields) =>
  fields.nullCount > 0
    ? "nullCount"
    : fields.nullCount !== 0 && ["nullBitmap", "validity"].find((name) => fields[name]?.length > 0);

/**
 * The field that gives a view with strides an offset, unless the view fills its data.
 * @type {(fields: any, view: View) => string | false | undefined}
 */
function offsetField(fields, { shape, strides, data, dtype, length }) {
  let span = 1;
  for (const [axis, size] of shape.entries())
    span += (size - 1) * Math.abs(strides?.[axis] ?? Infinity);
  const isOwn = !Array.isArray(data) && fields.byteOffset === byteOffsetOf(data);
  const isOffset = (/** @type {string} */ name) =>
    fields[name] > 0 && !(name === "byteOffset" && isOwn);
  return span * dtype.parts < length && OFFSET_NAMES.find(isOffset);
}

/**
 * The field that puts the elements of a view with no strides in another order than row-major.
 * @type {(fields: any, shape: number[]) => string | false | undefined}
 */
function orderField(fields, shape) {
  const hasOthers = (/** @type {any} */ steps) =>
    typeof steps === "object" && steps?.length === shape.length && !isRowMajor(steps, shape);

  const strides = ["strides", "stride", "byteStrides"].find((name) => hasOthers(fields[name]));
  if (strides || !orderMatters(shape)) return strides;
  const flag = ["fortranOrder", "fortran_order"].find((name) => fields[name]);
  return flag ?? ["order", "layout"].find((name) => namesColumnMajor(fields[name]));
}

/** @param {number[]} shape */
const orderMatters = (shape) => shape.filter((size) => size > 1).length > 1;

/**
 * The strides of a column-major npyjs array, or null.
 * @param {any} x
 * @param {number[]} shape
 */
export const fortranStrides = ({ fortranOrder }, shape) =>
  fortranOrder && orderMatters(shape) ? shape.map((_, a) => sizeOf(shape.slice(0, a))) : null;

/**
 * Refuses an object that describes, itself or one level down, a layout which its view lacks.
 * @param {any} x
 * @param {View} view
 * @param {boolean} hasOffset Whether the view's offset was given.
 * @param {boolean} hasStrides The same for its strides.
 */
export function checkLayout(x, view, hasOffset, hasStrides) {
  const mayHide = (view.strides && !hasOffset) || mentionsLayout(x) || mentionsNulls(x);
  if (!mayHide || sizeOf(view.shape) === 0) return;
  for (const holder of ["", "storage", "layout"]) {
    const fields = holder ? x[holder] : x;
    if (!fields || typeof fields !== "object") continue;
    const nulls = nullsField(fields);
    const isStrided = hasStrides || view.strides;
    const unread = isStrided
      ? !hasOffset && offsetField(fields, view)
      : orderField(fields, view.shape);
    const name = nulls || unread;
    if (!name) continue;
    const advice = nulls
      ? "a tensor has no missing values, so fill them in, or pass { data, shape } to ignore them"
      : "pass { data, shape, strides, offset }, counting in elements";
    const field = holder ? `${holder}.${name}` : name;
    throw fault(TypeError, `${view.label} has ${field}, which is not read; ${advice}`);
  }
}
