// Functions of Python and JavaScript themselves.
import { range } from "../shape.js";
import { Tensor, checkShape, demand } from "./tensor.js";
import { dtypeOf, integerOf, numberOf, tensorOf, tuple } from "./values.js";

/** @import { Row, Run } from "./helpers.js" */

/** A slice as ndgather writes it. @param {unknown[]} bounds */
export const sliceOf = (bounds) =>
  bounds.map((each) => (each == null ? "" : integerOf(each))).join(":");

/** What a loop over a value would meet. @param {unknown} value @returns {unknown[]} */
export function itemsOf(value) {
  if (Array.isArray(value)) return value;
  demand(
    value instanceof Tensor && value.shape.length,
    "Expected a list or a tensor with an axis.",
  );
  const [length, ...inner] = value.shape;
  const step = value.cells.length / length;
  return range(length).map(
    (i) => new Tensor(inner, value, value.cells.slice(i * step, (i + 1) * step)),
  );
}

/** @type {Run} */
function pythonRange({ start, stop, step }) {
  const [first, last] = stop ? [start, stop].map(integerOf) : [0, integerOf(start)];
  const stride = step ? integerOf(step) : 1;
  demand(stride, "A range needs a step other than 0.");
  const length = Math.max(0, Math.ceil((last - first) / stride));
  checkShape([length]);
  return range(length).map((i) => Tensor.number(first + i * stride));
}

/** @type {Run} */
function pythonFloat({ x }) {
  if (typeof x !== "string") return Tensor.number(numberOf(x), "float64");
  const value = Number(x.replace(/inf(inity)?/i, "Infinity"));
  demand(/^nan$/i.test(x) || (x.trim() && !Number.isNaN(value)), `"${x}" is not a number.`);
  return Tensor.number(value, "float64");
}

const TYPED_ARRAYS = "Int8 Uint8 Int16 Uint16 Int32 Uint32 BigInt64 Float32 Float64".split(" ");

/** @param {string} name @returns {Row[]} */
function typedArrayRows(name) {
  const dtype = name.replace("Big", "").toLowerCase();
  const copyOf = (/** @type {unknown[]} */ items) => tensorOf(items, undefined, dtype);
  /** @type {Run} */
  const construct = ({ x }) =>
    x.isNumber ? Tensor.of([integerOf(x)], { dtype }, () => ({ value: 0 })) : copyOf(itemsOf(x));
  return [
    ["", `${name}Array x`, construct],
    ["", `${name}Array.from x`, ({ x }) => copyOf(itemsOf(x))],
    ["", `${name}Array.of …x?`, ({ x = [] }) => copyOf([x].flat())],
  ];
}

/** @type {Row[]} */
// prettier-ignore
export const BUILTINS = [
  ["", "len x", ({ x }) => Tensor.number(x.shape?.[0] ?? itemsOf(x).length)],
  ["", "range start stop? step?", pythonRange],
  ["", "slice start stop? step?", ({ start, stop, step }) => sliceOf(stop === undefined ? [null, start] : [start, stop, step])],
  ["", "list|torch.Size x", ({ x }) => [...itemsOf(x)]],
  ["", "tuple x", ({ x }) => tuple([...itemsOf(x)])],
  ["", "int x", ({ x }) => Tensor.number(Math.trunc(numberOf(x)))],
  ["", "float x", pythonFloat],
  ["", "torch.device x", () => "cpu"],
  ["", "relax.const x dtype?", ({ x, dtype }) => tensorOf(x, undefined, dtypeOf(dtype))],
  ...TYPED_ARRAYS.flatMap(typedArrayRows),
];
