// Any arguments at all: valid calls to every function, spoilt at random places.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as core from "ndgather";
import { check } from "../support/arbitraries.js";
import { DIALECTS, functionsIn } from "../support/entries.js";
import { tensorsIn } from "../support/fixtures.js";
import { ARRAY_CLASSES } from "../support/fixtures.js";
import { sizeOf } from "../support/reference.js";
import { range, tensor } from "../support/tensors.js";

const SECRET = 777;
const x = { ...tensor("float32", range(6), [2, 3]), strides: [3, 1], offset: 0 };
const i = tensor("int32", [1, 0], [2, 1]);
const v = tensor("int64", [1, 0]);
const mask = tensor("bool", [1, 0]);
const rule = { mode: "wrap", fromEnd: true, fillValue: 1, out: null };
const table = {
  ...tensor("int8", range(6), [2, 3]),
  scales: [
    [1, 2],
    [1, 2],
  ],
  zeroPoints: 0,
  blockSize: 2,
};
const blocks = { data: new Uint8Array(36), shape: [2, 32], dtype: "q4_0" };
const view = [[2, 2], [1, 2], { storage_offset: 1 }];
const loss = { weight: [1, 2, 3], ignore_index: 0, reduction: "sum" };
const write = { reduce: "mean", includeSelf: false, mode: "drop", fromEnd: true, copy: false };
const target = { ...x, data: x.data.slice() };
const windows = {
  offsetDims: [1],
  collapsedSliceDims: [0],
  startIndexMap: [0],
  sliceSizes: [1, 2],
};
const numbers = { offset_dims: [1], collapsed_slice_dims: [0], start_index_map: [0] };

const CALLS = [
  ["take", x, v, { axis: 1, batchDims: 0, ...rule }],
  ["take", { data: x.data, shape: [2, 3] }, [1, 0], { axis: 1, mode: "clip" }],
  ["take", ["a", "b"], 1, { out: ["c"] }],
  ["takeAlongAxis", x, i, { axis: 1, ...rule, out: tensor("float32", [0, 0], [2, 1]) }],
  ["gatherElements", x, i, { axis: 1, ...rule }],
  ["gatherND", x, i, { batchDims: 1, ...rule }],
  ["index", x, [null, "...", mask, "1::-1"], rule],
  ["compress", x, mask, { axis: 0 }],
  ["asStrided", x, { shape: [2, 2], strides: [1, 2], offset: 1, ...rule }],
  [
    "gatherSlices",
    x,
    i,
    {
      ...windows,
      operandBatchingDims: [],
      startIndicesBatchingDims: [],
      indexVectorDim: 1,
      mode: "fill",
    },
  ],
  ["embedding", table, i, rule],
  ["embeddingBag", blocks, v, { offsets: [0, 1], weights: [1, 2], reduce: "sum", ignoreIndex: 1 }],
  ["embeddingBag", table, i, { reduce: "max" }],
  [
    "embeddingBag",
    { ...table, biases: [1, 2] },
    [[1, 0], [], [1]],
    { weights: [[1, 2], [], [3]], mask: [[1, 0], [], [1]], normalize: true, dtype: "float16" },
  ],
  ["embeddingBag", tensor("float32", range(6), [2, 1, 3]), null, { mask: i, weights: i }],
  ["embeddingDot", table, x, { ids: i, normalize: true, ...rule }],
  ["embeddingDot", blocks, new Float32Array(32), { out: new Float32Array(2) }],
  ["take", x, v, { axis: 1, ...rule, mode: "fill", dtype: "float16" }],
  ["index", i, [mask], { dtype: "float32" }],
  ["put", target, v, [1, 2], { axis: 1, batchDims: 0, ...write }],
  ["put", ["a", "b"], v, ["c"], { copy: true }],
  ["put", tensor("complex64", range(4), [2]), v, [1, 2], { reduce: "sum" }],
  ["putAlongAxis", target, i, i, { axis: 1, ...write }],
  ["scatterElements", x, i, 1, { axis: 1, ...write, copy: true }],
  ["scatterND", target, i, v, { batchDims: 1, ...write }],
  ["assign", target, [null, "...", mask, "1::-1"], [[1, 2]], write],
  ["assign", tensor("int64", [1, 2]), [mask], { data: [1], shape: [1] }, { copy: false }],
  ["scatterSlices", target, i, v, { ...windows, ...write }],
  ["take", x, v, { out: { data: new Float32Array(4), shape: [2], strides: [-2], offset: 3 } }],
  ["topK", x, 2, { axis: 0, largest: false }],
  ["argsort", x, { axis: 0, descending: true }],
  ["flatNonzero", x],
  ["argwhere", x],
  ["compare", x, "<=", i, { out: new Uint8Array(6) }],
  ["compare", ["a", "b"], ">", "a"],
  ["logicalAnd", mask, i],
  ["logicalOr", x, i],
  ["logicalNot", x],
  ["where", i, x, 1],
  ["where", mask, ["a", "b"], "c"],
  ["isIn", x, v],
  ["indexIn", ["a", "b"], ["b"]],
  ["unique", x, { axis: 1, sorted: false }],
  ["argsortBy", [v, ["a", "b"]], { descending: [true, false], nans: "last" }],
  ["searchSorted", x, i, { side: "right" }],
  ["arange", 1, 9, 2],
  ["cumsum", x, { axis: 0 }],
  ["unravelIndex", i, [2, 3], { mode: "wrap", fromEnd: true }],
  ["repeat", x, v, { axis: 0, dtype: "float64" }],
  ["take", [x.data, x.data], v, { axis: 0 }],
  ["resolveIndices", v, 5, { mode: "reflect" }],
  ["upload", table],
  ["upload", x],
  ["allocate", [2, 32], "q8_0"],
  ["allocate", [2, 3], "int8", { scales: true }],
  ["quantize", x, "int8"],
  ["quantize", tensor("float64", range(8), [1, 8]), "bit"],
  ["putEmbedding", core.quantize(x, "int8"), v, x, { mode: "wrap", fromEnd: true }],
  ["nearest", table, x, 2, { metric: "l2", mask, ids: v, rows: 2 }],
  ["nearest", core.quantize([range(8)], "bit"), range(8), 1, { metric: "hamming" }],
  ["numpy/take", x, v, { axis: 0, mode: "clip" }],
  ["numpy/choose", i, [x, x], { mode: "wrap" }],
  ["numpy/extract", mask, x],
  ["onnx/Compress", x, mask, { axis: 0 }],
  ["onnx/NegativeLogLikelihoodLoss", x, v, loss],
  [
    "onnx/GatherBlockQuantized",
    { data: new Uint8Array(3), shape: [2, 3], dtype: "int4" },
    v,
    [[1], [2]],
    {
      zero_points: { data: new Uint8Array(1), shape: [2, 1], dtype: "int4" },
      bits: 4,
      block_size: 16,
    },
  ],
  ["torch/gather", x, 1, i],
  ["torch/index_select", x, 1, v],
  ["torch/index", x, [0, v]],
  ["torch/masked_select", x, [[true], [false]]],
  ["torch/as_strided", x, ...view],
  [
    "torch/embedding_bag",
    v,
    table,
    { offsets: [0, 2], include_last_offset: true, padding_idx: -1 },
  ],
  ["tvm/topi.take", x, i, { axis: 1, batch_dims: 1, mode: "nan" }],
  ["tvm/topi.gather", x, 1, i],
  ["tvm/relax.index_tensor", x, [v, i]],
  ["mlir/torchMlir.as_strided", x, ...view],
  ["jax/take", x, v, { axis: 0, fill_value: 1 }],
  ["jax/lax.gather", x, i, numbers, [1, 3], { mode: "fill" }],
  ["tensorflow/gather_nd", x, i, { batch_dims: 1 }],
  ["webnn/gatherElements", x, i, { axis: 1 }],
];

// Sizes are small or hopeless, so that no call spends its time on a result of gigabytes.
const broadcast = (value, shape) => ({ data: [value], shape, strides: shape.map(() => 0) });
const HOPELESS = [[2 ** 40], [2 ** 40, 3], [2, 2 ** 40], [2 ** 40, 0]].map((shape) =>
  broadcast(0, shape),
);
const JUNK = [
  ...[
    undefined,
    null,
    true,
    NaN,
    Infinity,
    0.5,
    -0,
    0,
    1,
    2,
    3,
    -1,
    -3,
    33,
    2 ** 40,
    -(2 ** 40),
    2 ** 53 - 1,
    1e300,
  ],
  ...[
    1n,
    -(2n ** 63n),
    2n ** 64n,
    "",
    ":",
    "fill",
    "fast",
    "bool",
    "complex64",
    "string",
    "int4",
    "float16",
    "__proto__",
  ],
  ...[
    Symbol("s"),
    () => {},
    {},
    Object.create(null),
    new Map(),
    new ArrayBuffer(8),
    new DataView(new ArrayBuffer(8)),
  ],
  ...[
    [],
    [[]],
    [0],
    [0, 0],
    [2, 3],
    [1, [2]],
    [true],
    ["a"],
    new Array(3),
    range(40),
    [2 ** 40, 2 ** 40, 0],
  ],
  ...[
    new Float32Array(0),
    new Float32Array(6),
    new Uint8Array(2),
    BigUint64Array.of(2n ** 64n - 1n),
    x,
    i,
    v,
    mask,
    blocks,
  ],
  ...HOPELESS,
];

/** A copy of `value` with `junk` at the place that `path` leads to. */
function spoilt(value, [turn, ...path], junk) {
  const isOpen = Array.isArray(value) || value?.constructor === Object;
  const keys = isOpen && turn !== undefined ? Object.keys(value) : [];
  if (keys.length === 0) return junk;
  const key = keys[turn % keys.length];
  return Object.assign(Array.isArray(value) ? [] : {}, value, {
    [key]: spoilt(value[key], path, junk),
  });
}

/** The tensors in a result. A write in place returns its first argument, in whatever form it had. */
const tensorsMade = (result, [first]) => (result === first ? [] : tensorsIn(result));

function assertSound(path, operation, args) {
  let result;
  try {
    result = operation(...args);
  } catch (error) {
    const isOurs =
      (error instanceof TypeError || error instanceof RangeError) &&
      error.message.startsWith(`${path}: `);
    if (isOurs && !/\0|the module refused/.test(error.message)) return;
    throw error;
  }
  if (core.memoryUsage().residentBytes > 0) return result.dispose();
  for (const each of tensorsMade(result, args)) {
    const isPacked = !(each.dtype in ARRAY_CLASSES) && each.dtype !== "string";
    assert.ok((isPacked ? [...each] : each.data).length >= sizeOf(each.shape));
    assert.ok(!each.data.includes(SECRET));
    each.dispose();
  }
}

function functionAt(name) {
  const [path, entry] = name.split("/").reverse();
  return [path, new Map(functionsIn(DIALECTS[entry] ?? core)).get(path)];
}

test("the calls that are spoilt are valid to begin with", () => {
  for (const [name, ...args] of CALLS)
    for (const each of tensorsMade(functionAt(name)[1](...args), args)) each.dispose();
});

test("any arguments give a sound result or one of the library's errors, and leak nothing", () => {
  const path = fc.array(fc.nat(11), { minLength: 1, maxLength: 4 });
  const damage = fc.array(fc.tuple(path, fc.nat(JUNK.length - 1)), { minLength: 1, maxLength: 3 });
  const secret = new Float32Array(999).fill(SECRET);
  const property = fc.property(
    fc.noBias(fc.nat(CALLS.length - 1)),
    fc.noBias(damage),
    (call, changes) => {
      const [name, ...valid] = CALLS[call];
      const [path, operation] = functionAt(name);
      const args = changes.reduce((all, [turns, junk]) => spoilt(all, turns, JUNK[junk]), valid);
      core.index(secret, ["::-1"]);
      assertSound(path, operation, args);
      assert.ok(!target.data.includes(SECRET));
      assert.equal(core.memoryUsage().residentBytes, 0);
    },
  );
  check(property, 20000);
});

test("each argument and option on its own may be an object that cannot become text", () => {
  for (const [name, ...valid] of CALLS) {
    for (const path of range(6 * 12, (n) => [n % 6, Math.floor(n / 6)]))
      assertSound(...functionAt(name), spoilt(valid, path, Object.create(null)));
  }
});

test("any text is a slice or a TypeError", () => {
  const unit = fc.constantFrom(..."::::--+0112399  ._e\n−", "...");
  const property = fc.property(fc.string({ unit, maxLength: 9 }), (text) => {
    const isSlice =
      /^\s*([-+]?\d+)?\s*:\s*([-+]?\d+)?\s*(:\s*([-+]?0*[1-9]\d*)?\s*)?$|^\s*\.\.\.\s*$/.test(text);
    const call = () => core.index(range(9), [text]).toArray();
    if (!isSlice) return assert.throws(call, /^TypeError: index: items\[0\]/);
    const steps = call().flatMap((value, k, all) => (k > 0 ? [value - all[k - 1]] : []));
    assert.ok(steps.every((step) => step === Number(text.split(":")[2]?.trim() || 1)));
  });
  check(property, 3000);
});
