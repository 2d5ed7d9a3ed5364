// One ordinary call of each public function that works on data, at any size. `explain` runs one of
// the others, and `asTensor` and `memoryUsage` read no element.

import * as ndgather from "../../../js/index.js";
import { seededRandom } from "../inputs.js";

const WIDTH = 16;
const random = seededRandom();

function listOf(Class, length, limit) {
  const list = new Class(length);
  for (let i = 0; i < length; i++) list[i] = random(limit);
  return list;
}

const numbers = (n) => listOf(Float32Array, n, 30000);
const flags = (n) => ({ data: listOf(Uint8Array, n, 2), shape: [n], dtype: "bool" });
const rowsIn = (n) => Math.floor(n / WIDTH);
const shaped = (data, width) => ({ data, shape: [Math.floor(data.length / width), width] });
const matrix = (n) => shaped(numbers(rowsIn(n) * WIDTH), WIDTH);
const places = (n, limit = n) => listOf(Int32Array, n, limit);
const rowIds = (n) => places(rowsIn(n));
const alongRows = (n) => shaped(places(rowsIn(n) * WIDTH, WIDTH), WIDTH);
const starts = (n) => shaped(rowIds(n), 1);
const ascending = (n) => Float32Array.from({ length: n }, (_, i) => (30000 * i) / n);

const RULE = { mode: "raise", fromEnd: true };
const ID_RULE = { mode: "raise", fromEnd: false, normalize: false };
const WRITE = { ...RULE, copy: false };
const ROW = {
  offsetDims: [1],
  collapsedSliceDims: [0],
  startIndexMap: [0],
  sliceSizes: [1, WIDTH],
};

/**
 * `args(n)` makes the arguments before the options, for about n elements. `indices` and `values` say
 * which of them those are. `defaults` spells out options that change nothing, `subscript` is the
 * same call by `index` or `assign`, and `out` says that the function takes one.
 */
export const CALLS = {
  take: {
    args: (n) => [numbers(n), places(n)],
    ...{ indices: 1, out: true, defaults: { ...RULE, axis: 0, batchDims: 0 } },
    subscript: (x, ids) => ndgather.index(x, [ids]),
  },
  takeAlongAxis: {
    args: (n) => [matrix(n), alongRows(n)],
    ...{ indices: 1, out: true, defaults: { ...RULE, axis: -1 } },
  },
  gatherElements: {
    args: (n) => [matrix(n), alongRows(n)],
    ...{ indices: 1, out: true, defaults: { ...RULE, axis: 0 } },
  },
  gatherND: {
    args: (n) => [matrix(n), starts(n)],
    ...{ indices: 1, out: true, defaults: { ...RULE, batchDims: 0 } },
    subscript: (x, ids) => ndgather.index(x, [ids.data]),
  },
  gatherSlices: {
    args: (n) => [matrix(n), starts(n)],
    ...{ options: ROW, indices: 1, out: true, defaults: { indexVectorDim: 1 } },
  },
  index: { args: (n) => [matrix(n), [":", "2:10"]], out: true, defaults: RULE },
  asStrided: {
    args: (n) => [numbers(n)],
    optionsFor: (n) => ({ shape: [n - 3, 4], strides: [1, 1] }),
    ...{ out: true, defaults: { offset: 0, mode: "raise" } },
  },
  compress: {
    args: (n) => [numbers(n), flags(n)],
    ...{ out: true, defaults: { axis: 0 } },
    subscript: (x, mask) => ndgather.index(x, [mask]),
  },
  takeEach: {
    args: (n) => [[numbers(n), places(n)], places(n)],
    ...{ indices: 1, out: true, defaults: { ...RULE, axis: 0 } },
  },
  resolveIndices: { args: (n) => [places(n), n], indices: 0, defaults: RULE },
  repeat: { args: (n) => [numbers(n), places(n, 3)], indices: 1, out: true, defaults: { axis: 0 } },

  put: {
    args: (n) => [numbers(n), places(n), numbers(n)],
    ...{ indices: 1, values: 2, defaults: { ...WRITE, axis: 0 } },
    subscript: (x, ids, values) => ndgather.assign(x, [ids], values),
  },
  putAlongAxis: {
    args: (n) => [matrix(n), alongRows(n), matrix(n)],
    ...{ indices: 1, values: 2, defaults: { ...WRITE, axis: -1 } },
  },
  scatterElements: {
    args: (n) => [numbers(n), places(n), numbers(n)],
    options: { reduce: "sum" },
    ...{ indices: 1, values: 2, defaults: { ...WRITE, axis: 0, includeSelf: true } },
  },
  scatterND: {
    args: (n) => [matrix(n), starts(n), matrix(n)],
    ...{ indices: 1, values: 2, defaults: WRITE },
    subscript: (x, ids, values) => ndgather.assign(x, [ids.data], values),
  },
  scatterSlices: {
    args: (n) => [matrix(n), starts(n), matrix(n)],
    ...{ options: ROW, indices: 1, values: 2, defaults: { indexVectorDim: 1 } },
  },
  assign: {
    args: (n) => [matrix(n), [":", "2:10"], shaped(numbers(rowsIn(n) * 8), 8)],
    ...{ values: 2, defaults: WRITE },
  },

  compare: { args: (n) => [numbers(n), "<", numbers(n)], values: 2, out: true },
  logicalAnd: { args: (n) => [flags(n), flags(n)], out: true },
  logicalOr: { args: (n) => [flags(n), flags(n)], out: true },
  logicalNot: { args: (n) => [flags(n)], out: true },
  where: { args: (n) => [flags(n), numbers(n), numbers(n)], out: true },
  flatNonzero: { args: (n) => [flags(n)] },
  argwhere: { args: (n) => [shaped(flags(rowsIn(n) * WIDTH).data, WIDTH)] },

  topK: { args: (n) => [numbers(n), 10], defaults: { axis: -1, largest: true } },
  argsort: { args: (n) => [numbers(n)], out: true, defaults: { axis: -1, descending: false } },
  argsortBy: { args: (n) => [[places(n, 100), numbers(n)]], defaults: { descending: false } },
  unique: { args: (n) => [numbers(n)], defaults: { sorted: true } },
  isIn: { args: (n) => [numbers(n), numbers(rowsIn(n))], values: 1, out: true },
  indexIn: { args: (n) => [numbers(n), numbers(rowsIn(n))], values: 1, out: true },
  searchSorted: {
    args: (n) => [ascending(rowsIn(n)), numbers(n)],
    ...{ values: 1, out: true, defaults: { side: "left" } },
  },
  arange: { args: (n) => [0, n, 1], out: true },
  cumsum: { args: (n) => [places(n, 3)], out: true, defaults: { axis: 0 } },
  unravelIndex: { args: (n) => [places(n), [n, 3]], indices: 0, out: true, defaults: RULE },

  embedding: { args: (n) => [matrix(n), rowIds(n)], indices: 1, out: true, defaults: ID_RULE },
  embeddingBag: {
    args: (n) => [matrix(n), shaped(places(rowsIn(n) & ~7, rowsIn(n)), 8)],
    ...{ indices: 1, out: true, defaults: { ...ID_RULE, reduce: "mean" } },
  },
  embeddingDot: {
    args: (n) => [matrix(n), numbers(WIDTH)],
    ...{ values: 1, out: true, defaults: ID_RULE },
  },
  nearest: {
    args: (n) => [matrix(n), numbers(WIDTH), 10],
    ...{ values: 1, defaults: { metric: "cosine" } },
  },
  quantize: { args: (n) => [matrix(n), "int8"], values: 0, out: true },
  putEmbedding: {
    args: (n) => [ndgather.quantize(matrix(n), "int8"), rowIds(n), matrix(n)],
    ...{ indices: 1, values: 2, defaults: { mode: "raise" } },
  },

  upload: { args: (n) => [numbers(n)], run: (x) => ndgather.upload(x).dispose() },
  allocate: { args: (n) => [[n]], run: (shape) => ndgather.allocate(shape, "int32").dispose() },
};

/** A function's call at some size: its `args`, and `bind`, which makes it with other arguments. */
export function callAt(name, n) {
  const { args, options, optionsFor, run = ndgather[name] } = CALLS[name];
  const own = optionsFor?.(n) ?? options;
  const bind = (given, more) =>
    run.bind(undefined, ...given, ...(own || more ? [{ ...own, ...more }] : []));
  return { args: args(n), bind };
}
