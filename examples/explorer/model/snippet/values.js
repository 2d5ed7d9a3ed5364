// The values that a snippet's expressions have, and what each can be read as.
import { DTYPES, bitsOf, cast, isFloat } from "../dtypes.js";
import { sizeOf } from "../shape.js";
import { Tensor, demand } from "./tensor.js";

/**
 * @import { Library } from "./tensor.js"
 * @import { Span, Token } from "./tokens.js"
 * @typedef {Tensor | Path | Fields | string | null | unknown[]} Value A slice is a string, as in ndgather.
 * @typedef {Span & { key?: Token, value: Value }} Argument
 */

/** A dotted name that is not the snippet's own, such as a function or a dtype. */
export class Path {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** A dict, or an object literal. */
export class Fields {
  /** @param {Argument[]} entries */
  constructor(entries) {
    demand(
      entries.every(({ key }) => key),
      "Give each value a name.",
    );
    this.entries = entries;
  }

  /** @param {string} name */
  get(name) {
    return this.entries.find(({ key }) => key?.text === name)?.value;
  }
}

/** @type {WeakMap<unknown[], string[]>} */
const tuples = new WeakMap();

/** @param {unknown[]} items @param {string[]} names Of its items, for a named tuple. */
export function tuple(items, names = []) {
  tuples.set(items, names);
  return items;
}

/** Absent unless the value is a tuple. @param {unknown} value */
export const tupleNames = (value) => (Array.isArray(value) ? tuples.get(value) : undefined);

export const tupleOfNumbers = (/** @type {number[]} */ numbers) =>
  tuple(numbers.map((each) => Tensor.number(each)));

export const defaultInteger = (/** @type {Library | undefined} */ library) =>
  library === "jnp" || library === "tf" ? "int32" : "int64";

export const defaultFloat = (/** @type {Library | undefined} */ library) =>
  library && library !== "np" ? "float32" : "float64";

const kindOf = (/** @type {string} */ dtype) => (dtype === "bool" ? 0 : isFloat(dtype) ? 2 : 1);

/** The dtype that holds all of these, in a library. @param {Tensor[]} tensors @param {Library} [library] */
export function commonDtype(tensors, library) {
  const kind = Math.max(...tensors.map(({ dtype }) => kindOf(dtype)));
  const typed = tensors.filter(({ isNumber }) => !isNumber).map(({ dtype }) => dtype);
  const rivals = typed.filter((dtype) => kindOf(dtype) === kind);
  const [widest] = rivals.toSorted((a, b) => bitsOf(b) - bitsOf(a));
  if (!widest) return ["bool", defaultInteger(library)][kind] ?? defaultFloat(library);
  if (kind === 1 && rivals.some((dtype) => dtype[0] !== widest[0])) return "int64";
  // Only NumPy widens a float to hold an integer.
  const needsWidth = typed.some((dtype) => kindOf(dtype) === 1 && bitsOf(dtype) > 16);
  return kind === 2 && library === "np" && needsWidth ? "float64" : widest;
}

/** @param {unknown} value @returns {{ shape: number[], leaves: Tensor[] }} */
function stacked(value) {
  if (value instanceof Tensor) return { shape: value.shape, leaves: [value] };
  demand(Array.isArray(value), "Expected numbers here, such as [0, -1].");
  const parts = value.map(stacked);
  const inner = parts[0]?.shape ?? [];
  demand(
    parts.every(({ shape }) => String(shape) === String(inner)),
    "The lists here differ in length. Give each row as many values as the first.",
  );
  return { shape: [value.length, ...inner], leaves: parts.flatMap(({ leaves }) => leaves) };
}

/** Frameworks wrap a tensor's integers, and refuse Python's own. @param {Tensor[]} tensors @param {string} dtype */
export function demandFit(tensors, dtype) {
  if (!dtype.includes("int")) return;
  for (const { values } of tensors.filter(({ isNumber }) => isNumber)) {
    const fits = cast(values[0], dtype) === Math.trunc(Number(values[0]));
    demand(fits, `${values[0]} does not fit in ${dtype}. Use a wider dtype.`);
  }
}

/** A tensor as it is, or a new one of lists. @param {unknown} value @param {Library} [library] @param {string} [dtype] @returns {Tensor} */
export function tensorOf(value, library, dtype) {
  if (value instanceof Fields && value.get("data") && value.get("shape")) {
    demand(value.entries.length === 2, "Write a tensor as { data, shape }, with nothing else.");
    const flat = tensorOf(value.get("data"));
    const shape = integersOf(value.get("shape"));
    demand(sizeOf(shape) === flat.cells.length, "The data does not fill the shape.");
    return flat.viewAs(shape);
  }
  if (value instanceof Tensor) return dtype ? value.as(dtype) : value;
  const { shape, leaves } = stacked(value);
  const cells = leaves.flatMap((leaf) => leaf.cells);
  dtype ??= leaves.length ? commonDtype(leaves, library) : defaultFloat(library);
  demandFit(leaves, dtype);
  return Tensor.of(shape, { dtype, library }, (position) => cells[position]);
}

/** @param {unknown} value */
export function numberOf(value) {
  demand(value instanceof Tensor && value.cells.length === 1, "Expected one number here.");
  return Number(value.values[0]);
}

/** @param {unknown} value */
export function integerOf(value) {
  demand(
    value instanceof Tensor && !isFloat(value.dtype),
    "Expected a whole number here, with no point.",
  );
  return numberOf(value);
}

/** One integer, or a list of them. @param {unknown} value @returns {number[]} */
export function integersOf(value) {
  if (!(value instanceof Tensor)) return [value].flat(2).map(integerOf);
  return value.values.map((each) => integerOf(Tensor.number(each, value.dtype)));
}

/** @param {unknown} value @param {boolean} absent */
export const flagOf = (value, absent = false) =>
  value == null ? absent : Boolean(numberOf(value));

/** @param {unknown} value @param {number} rank @param {number} [absent] */
export function axisOf(value, rank, absent) {
  const axis = value == null && absent !== undefined ? absent : integerOf(value);
  demand(
    axis >= -rank && axis < rank,
    `There is no axis ${axis} here: valid axes are ${-rank} to ${rank - 1}.`,
  );
  return axis < 0 ? axis + rank : axis;
}

/** @type {Record<string, string>} */
const DTYPE_ALIASES = {
  bool_: "bool",
  int: "int64",
  int_: "int64",
  intp: "int64",
  long: "int64",
  short: "int16",
  float: "float64",
  double: "float64",
  "torch.int": "int32",
  "torch.float": "float32",
  "torch.LongTensor": "int64",
  "torch.FloatTensor": "float32",
};

/** Absent if none is given. @param {unknown} value @param {Library} [library] */
export function dtypeOf(value, library) {
  if (value == null) return undefined;
  const text = value instanceof Path ? value.text : typeof value === "string" ? value : "This";
  const stem = text.replace(/.*\./, "");
  const alias = [text, stem].find((each) => Object.hasOwn(DTYPE_ALIASES, each));
  const dtype = alias ? DTYPE_ALIASES[alias] : stem;
  demand(
    DTYPES.test(dtype),
    `${text} is not a dtype that this page has. Write bool, an integer type, float32 or float64.`,
  );
  // JAX has no 64-bit types unless it is told to.
  return library === "jnp" ? dtype.replace("64", "32") : dtype;
}
