// The values that a snippet's expressions have, and what each can be read as.
import { DTYPES, exactly, holds, misfitText, isFloat, narrowed } from "../dtypes.js";
import { sizeOf } from "../shape.js";
import { commonDtype, defaultFloat } from "./promotion.js";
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
  for (const { values } of tensors.filter(({ isNumber }) => isNumber))
    demand(holds(dtype, values[0]), misfitText(values[0], dtype));
}

/** In a list, a Python number counts for as much as a tensor does. @param {Tensor[]} leaves @param {Library} [library] */
function dtypeOfList(leaves, library) {
  if (!leaves.length) return defaultFloat(library);
  const kinds = new Map(leaves.map((leaf) => [commonDtype([leaf], library), leaf]));
  if (leaves.every(({ isNumber }) => isNumber)) return commonDtype([...kinds.values()], library);
  return commonDtype(
    [...kinds.keys()].map((dtype) => new Tensor([1], { dtype }, [])),
    library,
  );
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
  const wanted = dtype ?? dtypeOfList(leaves, library);
  demandFit(leaves, wanted);
  const cells = leaves.flatMap((leaf) => leaf.contentsFor(wanted));
  return Tensor.of(shape, { dtype: wanted, library }, (position) => cells[position]);
}

/** @param {unknown} value */
export function numberOf(value) {
  demand(value instanceof Tensor && value.cells.length === 1, "Expected one number here.");
  return exactly(value.values[0], value.dtype);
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
  return library === "jnp" ? narrowed(dtype) : dtype;
}
