// The arrays of real libraries: each is read as its own library reads it, or refused with a line
// that converts it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Tensor as TransformersTensor } from "@huggingface/transformers";
import { numpy as jnp } from "@jax-js/jax";
import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import * as arrow from "apache-arrow";
import ndarray from "ndarray";
import * as npy from "npyjs";
import * as np from "numpy-ts";
import * as ort from "onnxruntime-web";
import { embedding, index, take, takeEach } from "../../js/index.js";
import {
  MATRIX,
  assertRefusedEverywhere,
  assertRightEverywhere,
} from "../support/foreign-roles.js";

const flat = () => Int32Array.from(MATRIX.flat());
const inRows = ({ data }) => [[...data.slice(0, 3)], [...data.slice(3)]];
const whole = (x) => index(x, ["..."]).toArray();

for (const [name, values, viewOf] of [
  ["a whole array", MATRIX, (a) => a],
  ["later rows", [[9, 9, 9], ...MATRIX], (a) => a.slice("1:")],
  ["later columns", MATRIX.map((row) => [9, ...row]), (a) => a.slice(":", "1:")],
  [
    "a reversal",
    [
      [9, 2, 4, 1],
      [9, 3, 0, 5],
    ],
    (a) => a.slice("::-1", "3:0:-1"),
  ],
  [
    "a transpose",
    [
      [9, 9],
      [5, 1],
      [0, 4],
      [3, 2],
    ],
    (a) => a.slice("1:").T,
  ],
]) {
  test(`numpy-ts: ${name}`, () => {
    const nines = (numbers) => [...numbers].filter((value) => value === 9).length;
    assertRightEverywhere(
      () => viewOf(np.array(values, "int32")),
      (x) => (assert.equal(nines(x.data), nines(values.flat())), x.toArray()),
    );
  });
}

test("numpy-ts: slices of other dtypes, and a broadcast", () => {
  assert.deepEqual(take(np.array([10, 20, 30]).slice("1:"), [0]).toArray(), [20]);
  assert.deepEqual(whole(np.array([1, 0, 1], "bool").slice("1:")), [false, true]);
  assert.deepEqual(whole(np.array([1n, 2n], "int64").slice("1:")), [2n]);
  const complex = np.array([new np.Complex(1, 2), new np.Complex(3, 4)]);
  assert.deepEqual(whole(complex.slice("1:")), [[3, 4]]);
  const wide = np.broadcast_to(np.array([1, 2, 3]).slice("1:"), [3, 2]);
  assert.deepEqual(whole(wide), wide.toArray());
});

/** What npyjs makes of a .npy file, written as version 1.0 of that format has it. */
function loaded(descr, data, shape, { order = "False", ...options } = {}) {
  const dict = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': (${shape},), }`;
  const header = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${dict.padEnd(117)}\n`, "latin1");
  return npy.parse(Uint8Array.of(...header, ...new Uint8Array(data.buffer)).buffer, options);
}

test("npyjs: both orders", () => {
  assertRightEverywhere(() => loaded("<i4", flat(), [2, 3]), inRows);
  assertRightEverywhere(
    () => loaded("<i4", Int32Array.of(5, 1, 0, 4, 3, 2), [2, 3], { order: "True" }),
    ({ data }) => [0, 1].map((i) => [data[i], data[i + 2], data[i + 4]]),
  );
  const cube = loaded("|u1", Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7), [2, 2, 2], { order: "True" });
  assert.deepEqual(whole(cube).flat(2), [0, 4, 2, 6, 1, 5, 3, 7]);
});

for (const [descr, data, dtype, value, options] of [
  ["|b1", Uint8Array.of(1), "bool", true],
  ["|i1", Int8Array.of(-1), "int8", -1],
  ["|u1", Uint8Array.of(255), "uint8", 255],
  ["<i2", Int16Array.of(-2), "int16", -2],
  ["<u2", Uint16Array.of(2), "uint16", 2],
  ["<u4", Uint32Array.of(4), "uint32", 4],
  ["<i8", BigInt64Array.of(-8n), "int64", -8n],
  ["<u8", BigUint64Array.of(8n), "uint64", 8n],
  ["<f2", Uint16Array.of(0x3e00), "float32", 1.5],
  ["<f2", Uint16Array.of(0x3e00), "float16", 1.5, { convertFloat16: false }],
  ["<f4", Float32Array.of(1.5), "float32", 1.5],
  ["<f8", Float64Array.of(0.1), "float64", 0.1],
  ["<c8", Float32Array.of(1, 2), "complex64", [1, 2]],
  ["<c16", Float64Array.of(1, 2), "complex128", [1, 2]],
  ["<U2", Uint32Array.of(104, 105), "string", "hi"],
]) {
  test(`npyjs: ${descr} is ${dtype}`, () => {
    const x = loaded(descr, data, [1, 1], options);
    const result = take(x, 0);
    assert.deepEqual([result.dtype, result.toArray()], [dtype, value]);
    if (typeof value === "number")
      assert.deepEqual(embedding(x, 0).toArray(), [Math.fround(value)]);
  });
}

test("ndarray: a transposed part", () => {
  const data = () => Int32Array.of(9, 9, 5, 1, 0, 4, 3, 2);
  assertRightEverywhere(
    () => ndarray(data(), [4, 2]).lo(1, 0).transpose(1, 0),
    (x) => [0, 1].map((i) => [0, 1, 2].map((j) => x.get(i, j))),
  );
});

test("onnxruntime-web", () =>
  assertRightEverywhere(() => new ort.Tensor("int32", flat(), [2, 3]), inRows));

test("transformers.js: a tensor, and one entry of a batch", () => {
  const rowsOf = (x) => x.tolist();
  assertRightEverywhere(() => new TransformersTensor("int32", flat(), [2, 3]), rowsOf);
  const batch = () => Int32Array.of(9, 9, 9, 9, 9, 9, ...flat());
  assertRightEverywhere(() => new TransformersTensor("int32", batch(), [2, 2, 3])[1], rowsOf);
});

/** Runs the line that the error about a tensor gives. */
function converted(t) {
  try {
    take(t, 0);
  } catch ({ message }) {
    const [, line] = /pass (\{.*\}|\S+\))/.exec(message);
    return new Function("t", `return ${line}`)(t);
  }
  assert.fail("it was not refused");
}

test("TensorFlow.js", () => {
  const t = tf.tensor(MATRIX, [2, 3], "int32");
  assertRefusedEverywhere(t, /is a TensorFlow.js tensor/);
  for (const each of [t, tf.transpose(t), tf.slice(t, [1, 1]), tf.tensor(["a", "b"])])
    assert.deepEqual(whole(converted(each)), each.arraySync());
  assert.deepEqual(whole(converted(tf.tensor([true, false]))), [true, false]);
});

test("jax-js: neither the error nor its line consumes the array", () => {
  const t = jnp.array(MATRIX, { dtype: jnp.int32 });
  assertRefusedEverywhere(t, /is a jax-js array/);
  for (const each of [t.ref.transpose(), t.ref.slice(1), jnp.array([true, false]), t])
    assert.deepEqual(whole(converted(each)), each.js());
});

test("Apache Arrow", () => {
  const numbers = arrow.vectorFromArray([1, null, 3, 4], new arrow.Int32());
  assertRefusedEverywhere(numbers, /is an Arrow vector.*nulls, which toArray\(\) would drop/);
  assertRefusedEverywhere(new arrow.Table({ numbers }), /is an Arrow table/);
  assert.equal(numbers.toArray()[1], 0);
  assert.deepEqual(takeEach([Array.from(numbers)], [1, 0]), [[null, 1]]);
  assert.deepEqual(whole(converted(numbers.slice(2))), [3, 4]);
  for (const [values, type] of [
    [[1.5, -2], new arrow.Float16()],
    [[1.5, -2], new arrow.Float32()],
    [[true, false], new arrow.Bool()],
    [["a", "b"], new arrow.Utf8()],
  ])
    assert.deepEqual(whole(converted(arrow.vectorFromArray(values, type))), values);
});

test("a result goes back to each library as the manual says", () => {
  const r = take({ data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] }, [1], { axis: 0 });
  assert.deepEqual(new ort.Tensor(r.dtype, r.data, r.shape).dims, [1, 2]);
  assert.deepEqual(new TransformersTensor(r.dtype, r.data, r.shape).tolist(), [[3, 4]]);
  assert.deepEqual(tf.tensor(r.data, r.shape, r.dtype).arraySync(), [[3, 4]]);
  assert.deepEqual(np.array(r.toArray(), r.dtype).toArray(), [[3, 4]]);
  assert.equal(ndarray(r.data, r.shape).get(0, 1), 4);
});
