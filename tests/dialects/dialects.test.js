// What the fixtures cannot show: a dialect's wording, its own refusals, and its independence.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { IndexError, explain } from "ndgather";
import { DIALECTS, dialectFunctions } from "../support/entries.js";

const { numpy, onnx, torch, tvm, mlir, jax, tensorflow, webnn } = DIALECTS;
const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };

test("every error starts with the function that was called", () => {
  for (const { path, call } of dialectFunctions()) {
    assert.throws(
      () => call().get(),
      ({ message }) => new RegExp(`^${path}(.get)?: `).test(message) && !message.includes("\0"),
      path,
    );
  }
});

const REFUSALS = [
  [() => jax.take(x, 0, { axis: Symbol() }), /^TypeError: take: axis must be an integer/],
  [
    () => tensorflow.gather_nd(x, [0], { batch_dims: Symbol() }),
    /^TypeError: gather_nd: batch_dims must/,
  ],
  [
    () => torch.gather(x, 1, [[0]], { out: x }),
    /^TypeError: gather: unknown option "out"; there are no options/,
  ],
  [() => webnn.gatherND(x, [[0]], { batchDims: 1 }), /^TypeError: gatherND: unknown option/],
  [
    () =>
      numpy.extract(
        [
          [0, 0],
          [0, 1],
        ],
        [1, 2],
      ),
    /the true entry at condition\[1, 1\]/,
  ],
  [() => torch.index_select(x, 0, 5), /^IndexError: index_select: index 5 is outside/],
  [() => torch.embedding_bag([0], x), /^ShapeError: embedding_bag: 1-D input needs offsets/],
  [() => torch.embedding_bag([[0]], x, { padding_idx: 2 }), /^IndexError: embedding_bag: index 2/],
  [
    () => torch.embedding_bag([0, 1], x, { offsets: [0, 1], include_last_offset: true }),
    /^ShapeError: .*end with the length/,
  ],
  [
    () => torch.gather(x, 1, [[-1]]),
    /^IndexError: gather: index -1 at index\[0, 0\] is outside dim 1 of size 3; valid indices are 0 to 2$/,
  ],
  [() => torch.gather(x, undefined, [[0]]), /^TypeError: gather: dim must be an integer/],
  [() => torch.index_select(x, 2, [0]), /^ShapeError: index_select: dim must be -2 to 1/],
  [() => torch.index(x, ["::-1"]), /^ShapeError: index: the step of a slice must be above 0/],
  [() => torch.masked_select(x, [0, 1, 1]), /^TypeError: masked_select: mask must have dtype bool/],
  [
    () => torch.as_strided(x, [2], [-1], { storage_offset: 3 }),
    /^ShapeError: .*must not be negative/,
  ],
  [() => torch.nll_loss(x, [0, 3]), /^IndexError: nll_loss: index 3 at target\[1\] .* 0 to 2$/],
  [
    () => torch.take_along_dim(x, [[0]], { axis: 1 }),
    /unknown option "axis"; the options are dim$/,
  ],
  [() => numpy.take(x, [6]), /^IndexError: take: .* flattened a .* such as "clip"$/],
  [
    () => numpy.take(x, [6], { mode: "fill" }),
    /^TypeError: take: unknown mode "fill"; use one of "raise", "wrap", "clip"$/,
  ],
  [() => numpy.take_along_axis(x, [[3]]), /valid indices are -3 to 2$/],
  [() => numpy.choose([0, -1], [1, 2]), /^IndexError: choose: index -1 at a\[1\]/],
  [() => numpy.choose([0], [[1], [1n]]), /^TypeError: choose: choices\[1\] has dtype int64/],
  [() => onnx.GatherND(x, [[0], [0]], { batch_dims: 2 }), /^ShapeError: GatherND: batch_dims must/],
  [() => onnx.Gather(x, [2]), /valid indices are -2 to 1$/],
  [() => tvm.relax.take(x, [0]), /^ShapeError: relax.take: without an axis, x must be 1-D/],
  [() => tvm.topi.take(Int32Array.of(1), [0], { mode: "nan" }), /^TypeError: .*needs float data/],
  [() => tvm.topi.take(x, [0], { mode: "raise" }), /^TypeError: topi.take: unknown mode/],
  [() => tvm.topi.gather(x, 1, [[], []]), /^ShapeError: topi.gather: indices must not be empty/],
  [
    () => tvm.relax.index_tensor(x, [":"]),
    /^TypeError: .*indices\[0\] must be a tensor of integers/,
  ],
  [() => tvm.relax.index_tensor(x, [[true, false]]), /^TypeError: .*must have an integer dtype/],
  [() => mlir.tcp.gather(x, [[0]], -1), /^ShapeError: tcp.gather: dim must not be negative/],
  [() => jax.take(x, [0], { mode: "raise" }), /^TypeError: take: unknown mode "raise"/],
  [() => jax.take(Uint8Array.of(1), [0], { fill_value: -1 }), /^RangeError: take: fill_value -1/],
  [
    () =>
      jax.lax.gather(
        x,
        [[0]],
        { offset_dims: [], collapsed_slice_dims: [0], start_index_map: [0] },
        [1, 3],
      ),
    /^ShapeError: lax.gather: offset_dims must have length 1/,
  ],
  [() => tensorflow.gather(x, [-1]), /^IndexError: gather: .* 0 to 1$/],
  [
    () => tvm.relax.scatter_elements(x, [[0]], [[1]], { reduction: "mean" }),
    /^TypeError: relax.scatter_elements: unknown reduction "mean"/,
  ],
  [() => tvm.relax.scatter_nd(x, [[0]], [1]), /^ShapeError: .*updates must have shape \[1, 3\]/],
  [() => webnn.scatterElements(x, [[0, 0, 0]], 1), /^ShapeError: .*the shape of indices/],
  [() => webnn.scatterND(x, [[]], []), /^ShapeError: scatterND: no operand may be empty/],
  [() => torch.scatter_([1, 2], 0, [0], 5), /^TypeError: scatter_: .*trailing underscore/],
  [() => webnn.gather(x, [0], { label: 1 }), /^TypeError: gather: label must be a string/],
  [
    () => tvm.relax.gather_nd(x, [[0], [0], [0]], { batch_dims: 1 }),
    /^ShapeError: relax.gather_nd/,
  ],
  [() => tvm.topi.gather_nd(x, [[0, 0, 0]], { batch_dims: 1 }), /^ShapeError: topi.gather_nd/],
  [
    () => tvm.relax.nn.nll_loss(x, [0]),
    /^ShapeError: .*targets must have the shape of predictions/,
  ],
  [() => tvm.relax.nn.nll_loss(x, [0, 0], { weights: [1] }), /^ShapeError: .*weights must have an/],
  [() => torch.nll_loss(x, [0, 0], { weight: [1] }), /^ShapeError: .*weight must have an entry/],
  [() => tvm.topi.nn.nll_loss(x, [0, 0]), /^TypeError: topi.nn.nll_loss: weights must be/],
  [() => webnn.gather(x, []), /^ShapeError: gather: no operand may be empty/],
  [() => webnn.gather(x, [0], { axis: -1 }), /^ShapeError: gather: axis must not be negative/],
  [() => webnn.gatherElements(x, [[0]]), /^ShapeError: .*may differ only on axis 0/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}

test("an ignored target may equal a coordinate of another target", () => {
  const options = { ignore_index: 1, reduction: "none" };
  assert.deepEqual(torch.nll_loss(x, [1, 2], options).toArray(), [0, -6]);
});

test("ignore_index may be any 64-bit integer", () => {
  for (const ignore_index of [2n ** 63n - 1n, -(2n ** 63n)]) {
    assert.equal(torch.nll_loss(x, [ignore_index, 2n], { ignore_index }).toArray(), -6);
  }
});

test("torch.as_strided views the whole storage, from the tensor's own offset", () => {
  const row = { data: x.data, shape: [2], strides: [1], offset: 1 };
  assert.deepEqual(torch.as_strided(row, [3], [2]).toArray(), [2, 4, 6]);
  assert.deepEqual(torch.as_strided(row, [2], [1], { storage_offset: 0 }).toArray(), [1, 2]);
});

test("a WebNN label changes no result, and appears in errors", () => {
  const calls = {
    gather: [[1]],
    gatherElements: [[[1, 0, 1]]],
    gatherND: [[[1, 2]]],
    scatterElements: [[[1, 0, 1]], [[7, 8, 9]]],
    scatterND: [[[1, 2]], [7]],
  };
  for (const [name, args] of Object.entries(calls)) {
    const call = (input, options) => webnn[name](input, ...args, options);
    assert.deepEqual(call(x, { label: "tokens" }), call(x));
    const message = `${name} [tokens]: no operand may be empty`;
    assert.throws(
      () => call([], { label: "tokens" }),
      (error) => error.message.startsWith(message),
    );
  }
});

// TVM's rule is result[a, b] = data[a, b, indices[a, b]], over the shape of the indices.
test("TVM's gather_nd takes a smaller batch of indices, on any batch axis", () => {
  const data = { data: Int32Array.from({ length: 18 }, (_, i) => i), shape: [3, 3, 2] };
  const picks = [
    [1, 0],
    [0, 1],
  ];
  const sources = picks.map((row, a) => row.map((pick, b) => [a, b, pick]));
  const wanted = sources.map((row) => row.map(([a, b, pick]) => 6 * a + 2 * b + pick));
  for (const [gather, indices] of [
    [tvm.relax.gather_nd, picks.map((row) => row.map((pick) => [pick]))],
    [tvm.topi.gather_nd, [picks]],
  ]) {
    assert.deepEqual(gather(data, indices, { batch_dims: 2 }).toArray(), wanted);
    assert.deepEqual(
      explain(gather, data.shape, indices, { batch_dims: 2 }).sources,
      sources.flat(),
    );
  }
});

// The expected values are PyTorch's, whose formula TVM's source has too.
test("TVM's losses weigh, ignore and reduce", () => {
  const predictions = [
    [-1, -2, -3],
    [-4, -5, -6],
    [-7, -8, -9],
  ];
  const [targets, weights] = [
    [2, -100, 0],
    [1, 2, 4],
  ];
  const [relax, topi] = [tvm.relax.nn.nll_loss, tvm.topi.nn.nll_loss];
  for (const [reduction, wanted] of [
    ["none", [12, 0, 7]],
    ["sum", 19],
    ["mean", 3.8],
    [null, 3.8],
  ]) {
    assert.deepEqual(relax(predictions, targets, { weights, reduction }).toArray(), wanted);
    assert.deepEqual(topi(predictions, targets, weights, reduction).toArray(), wanted);
  }
  assert.equal(relax(predictions, [2, 1, 0], { ignore_index: 0 }).toArray(), 4);
  assert.equal(topi(predictions, [2, 1, 0], [1, 1, 1], "mean", 0).toArray(), 4);
  assert.equal(topi(predictions[0], 1, weights, "sum").toArray(), 4);
});

// Each is a call on a vector of three, with the indices outside it that the framework's source defines.
const vector = [10, 11, 12];
const UNDEFINED = [
  ["TVM", (i) => tvm.relax.take(vector, [i])],
  ["TVM", (i) => tvm.topi.take(vector, [i], { mode: null })],
  ["TVM", (i) => tvm.relax.gather_elements(vector, [i])],
  ["TVM", (i) => tvm.topi.gather(vector, 0, [i])],
  ["TVM", (i) => tvm.relax.gather_nd(vector, [[i]])],
  ["TVM", (i) => tvm.topi.gather_nd(vector, [[i]])],
  ["TVM", (i) => tvm.relax.index_tensor(vector, [[i]])],
  ["TVM", (i) => tvm.relax.nn.nll_loss([vector], [i])],
  ["TVM", (i) => tvm.topi.nn.nll_loss([vector], [i], vector)],
  ["TVM", (i) => tvm.relax.scatter_nd(vector, [[i]], [9])],
  ["TVM", (i) => tvm.relax.scatter_elements(vector, [i], [9]), { fromEnd: true }],
  ["MLIR", (i) => mlir.tcp.gather(vector, [i], 0)],
  ["MLIR", (i) => mlir.tcp.gather_nd(vector, [[i]])],
  ["MLIR", (i) => mlir.torchMlir.index_hacked_twin(vector, [[i]]), { fromEnd: true }],
  ["MLIR", (i) => mlir.torchMlir.index_select(vector, -1, [7, i]), { wraps: true }],
  [
    "MLIR",
    (i) => mlir.torchMlir.as_strided(vector, [], [], { storage_offset: i }),
    { wraps: true },
  ],
  [
    "MLIR",
    (i) => mlir.torchMlir.as_strided(vector, [2], [i - 7], { storage_offset: 7 }),
    { wraps: true },
  ],
];

test("an index that TVM or MLIR leaves undefined is refused, with what they would do", () => {
  for (const [framework, call, { fromEnd, wraps } = {}] of UNDEFINED) {
    const access = String(call).includes("scatter") ? "overwrite" : "read";
    const message = new RegExp(`${framework} does not check this, and would ${access} `);
    call(2);
    if (fromEnd) assert.deepEqual(call(-1), call(2));
    else assert.throws(() => call(-1), { name: "IndexError", index: -1, message }, String(call));
    if (wraps) assert.deepEqual(call(3), call(0));
    else assert.throws(() => call(3), { name: "IndexError", index: 3, message }, String(call));
    assert.throws(() => call(-4), IndexError);
  }
  const culprit = { index: -2n, position: [1], axis: 1, size: 3 };
  assert.throws(() => mlir.torchMlir.index_select(x, -1, [9n, -2n]), culprit);
});

test('TVM\'s take is unchecked under an explicit "fast"', () => {
  for (const take of [tvm.relax.take, tvm.topi.take]) {
    const picked = take(vector, [1, -1, 3, -9], { mode: "fast" }).toArray();
    assert.equal(picked[0], 11);
    assert.ok(picked.every((value) => vector.includes(value)));
  }
});

test("a ufunc's at refuses indices that could be a list or a tuple", () => {
  const square = [
    [0, 1],
    [1, 0],
  ];
  for (const name of ["add", "multiply", "minimum", "maximum"]) {
    for (const indices of [[0, 1], [0n, 1n], [2, 0, 2], [], [true, false], square, [[], []]]) {
      const a = { data: Int32Array.of(1, 2, 3, 4), shape: [2, 2] };
      const message = new RegExp(`^TypeError: ${name}.at: indices could be a list or a tuple`);
      assert.throws(() => numpy[name].at(a, indices, 3), message);
      assert.deepEqual([...a.data], [1, 2, 3, 4]);
    }
  }
});

test("JAX has wrap_negative_indices only where JAX does, as a boolean", () => {
  assert.throws(() => jax.take(x, [0], { wrap_negative_indices: false }), /unknown option/);
  assert.throws(
    () => jax.at(x, [0]).get({ wrap_negative_indices: 0 }),
    /^TypeError: at.get: wrap_negative_indices must be true or false/,
  );
});

test("importing one dialect pulls in no other", () => {
  for (const name of Object.keys(DIALECTS)) {
    const reached = new Set([import.meta.resolve(`ndgather/${name}`)]);
    for (const url of reached) {
      for (const [, path] of readFileSync(new URL(url), "utf8").matchAll(
        /^(?:import|export|\}).* from "(.+)";/gm,
      )) {
        reached.add(new URL(path, url).href);
      }
    }
    assert.ok([...reached].some((url) => url.endsWith("generated/core.js")));
    assert.deepEqual(
      Object.keys(DIALECTS).filter((each) => reached.has(import.meta.resolve(`ndgather/${each}`))),
      [name],
    );
  }
});
