// Functions that give a tensor another shape, or tell its shape.
import { nest, range, sizeOf, stridesOf } from "../shape.js";
import { Tensor, checkShape, demand } from "./tensor.js";
import { axisOf, integersOf, tensorOf, tuple, tupleOfNumbers } from "./values.js";

/** @import { Row, Run } from "./helpers.js" */

/** Whether strides over its storage can give a tensor this shape. @param {Tensor} x @param {number[]} shape */
function canView(x, shape) {
  const steps = stridesOf(shape);
  const offset = (/** @type {number} */ i) => x.cells[i].position - x.cells[0].position;
  /** @type {(i: number) => number} */
  const expected = (i) =>
    steps.reduce((sum, step, axis) => {
      const coordinate = Math.floor(i / step) % shape[axis];
      return coordinate ? sum + coordinate * offset(step) : sum;
    }, 0);
  return x.cells.every((_, i) => offset(i) === expected(i));
}

/** A view where one is possible. @param {Tensor} x @param {number[]} sizes With up to one -1. */
function reshape(x, sizes) {
  const rest = x.cells.length / sizeOf(sizes.filter((size) => size !== -1));
  const shape = sizes.map((size, axis) => (axis === sizes.indexOf(-1) ? rest : size));
  demand(
    shape.every((size) => Number.isInteger(size) && size >= 0) && sizeOf(shape) === x.cells.length,
    `${x.cells.length} elements do not fill the shape [${sizes.join(", ")}].`,
  );
  checkShape(shape);
  return (canView(x, shape) ? x : x.copy()).viewAs(shape);
}

/** @param {Tensor} x @param {number[]} sizes */
function view(x, sizes) {
  const result = reshape(x, sizes);
  demand(
    result.cells === x.cells,
    "PyTorch cannot view this tensor's strides in that shape. Write reshape.",
  );
  return result;
}

/** @param {Tensor} x @param {number[]} [order] Reversed, if none is given. */
export function permute(x, order = range(x.shape.length).reverse()) {
  demand(
    String(order.toSorted((a, b) => a - b)) === String(range(x.shape.length)),
    "Name each axis once.",
  );
  const strides = stridesOf(x.shape);
  return x.strided(
    order.map((axis) => x.shape[axis]),
    order.map((axis) => strides[axis]),
  );
}

/** @param {unknown} axes @param {number} rank */
const axesOf = (axes, rank) => integersOf(axes).map((axis) => axisOf(Tensor.number(axis), rank));

/** @type {Run} */
function swap({ x, dim0, dim1 }) {
  const [a, b] = [dim0, dim1].map((each) => axisOf(each, x.shape.length));
  return permute(x, range(x.shape.length).with(a, b).with(b, a));
}

/** @type {Run} */
const unsqueeze = ({ x, axis }) =>
  x.viewAs(x.shape.toSpliced(axisOf(axis, x.shape.length + 1), 0, 1));

/** @type {Run} */
function squeeze({ x, axis }, { library }) {
  /** @type {number[]} */
  const shape = x.shape;
  const named = axis == null ? null : axesOf(axis, shape.length);
  // PyTorch leaves a longer axis alone.
  demand(
    library === "torch" || (named ?? []).every((each) => shape[each] === 1),
    "Only an axis of length 1 can be squeezed.",
  );
  return x.viewAs(shape.filter((size, each) => size !== 1 || (named && !named.includes(each))));
}

/** @type {Run} */
function flatten({ x, start_dim, end_dim }) {
  const rank = Math.max(x.shape.length, 1);
  const [first, last] = [axisOf(start_dim, rank, 0), axisOf(end_dim, rank, -1)];
  demand(first <= last, "start_dim cannot come after end_dim.");
  return reshape(
    x,
    x.shape.toSpliced(first, last + 1 - first, sizeOf(x.shape.slice(first, last + 1))),
  );
}

/** @type {Run} */
function expand({ x, shape }) {
  const sizes = integersOf(shape);
  return x.broadcastTo(
    sizes.map((size, axis) => (size === -1 ? (x.shape.at(axis - sizes.length) ?? size) : size)),
  );
}

/** @type {Run} */
function tile({ x, times }) {
  const counts = integersOf(times);
  const rank = Math.max(counts.length, x.shape.length);
  /** @type {number[][]} */
  const pairs = range(rank).map((axis) =>
    [counts, x.shape].map((each) => each.at(axis - rank) ?? 1),
  );
  const spread = x.viewAs(pairs.flatMap(([, size]) => [1, size])).broadcastTo(pairs.flat());
  return spread.copy().viewAs(pairs.map(sizeOf));
}

/** NumPy's ix_, which gives each list an axis of its own. @type {Run} */
function openMesh({ rows, columns, layers }, { library }) {
  const lists = [rows, columns, layers].filter(Boolean).map((list) => tensorOf(list, library));
  demand(
    lists.every(({ shape, dtype }) => shape.length === 1 && dtype !== "bool"),
    "Give ix_ flat lists of positions.",
  );
  return tuple(
    lists.map((list, axis) => list.viewAs(lists.map(() => 1).with(axis, list.shape[0]))),
  );
}

/** @type {Run} */
const sizes = ({ x, axis }) =>
  axis ? Tensor.number(x.shape[axisOf(axis, x.shape.length)]) : tupleOfNumbers(x.shape);

/** @param {Tensor} x */
function asNumbers(x) {
  const { values, cells, dtype } = x.as(x.dtype.replace(/^float.*/, "float64"));
  return values.map((value, i) =>
    Tensor.number(value, /float|bool/.test(dtype) ? dtype : "int64", cells[i].origin),
  );
}

/** In each of these, `x` is a tensor. @type {Row[]} */
// prettier-ignore
export const SHAPING = [
  ["np jnp torch tf", "reshape x …shape", ({ x, shape }) => reshape(x, integersOf(shape))],
  ["torch", "view x …shape", ({ x, shape }) => view(x, integersOf(shape))],
  ["torch", "view_as x other", ({ x, other }) => view(x, tensorOf(other).shape)],
  ["torch", "flatten x start_dim? end_dim?", flatten],
  ["np jnp", "flatten x", ({ x }) => reshape(x.copy(), [-1])],
  ["np jnp torch", "ravel x", ({ x }) => reshape(x.isContiguous ? x : x.copy(), [-1])],
  ["torch", "unsqueeze x axis", unsqueeze],
  ["np jnp tf", "expand_dims x axis", unsqueeze],
  ["np jnp torch tf", "squeeze x axis?", squeeze],
  ["torch", "expand x …shape", expand],
  ["torch", "expand_as x other", ({ x, other }) => x.broadcastTo(tensorOf(other).shape)],
  ["jnp torch tf", "broadcast_to x shape", ({ x, shape }) => x.broadcastTo(integersOf(shape))],
  ["np", "broadcast_to x shape", ({ x, shape }) => x.broadcastTo(integersOf(shape)).locked("broadcast")],
  ["torch", "repeat x …times", tile],
  ["np jnp torch tf", "tile x times", tile],
  ["torch", "t x", ({ x }) => permute(x)],
  ["torch", "permute x …axes", ({ x, axes }) => permute(x, axesOf(axes, x.shape.length))],
  ["np jnp tf", "transpose x …axes?", ({ x, axes }) => permute(x, axes && axesOf(axes, x.shape.length))],
  ["torch", "transpose x dim0 dim1", swap],
  ["np jnp torch", "swapaxes x dim0 dim1", swap],
  ["np jnp", "ix_ rows columns? layers?", openMesh],
  ["torch", "size x axis?", sizes],
  ["np jnp tf", "shape x", sizes],
  ["torch", "dim x", ({ x }) => Tensor.number(x.shape.length)],
  ["torch", "numel x", ({ x }) => Tensor.number(sizeOf(x.shape))],
  ["np jnp torch", "item x", ({ x }) => asNumbers(reshape(x, []))[0]],
  ["np jnp torch", "tolist x", ({ x }) => nest(asNumbers(x), x.shape)],
];
