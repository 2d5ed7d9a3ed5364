// The inputs that only jobs have. As in ../inputs.js, each is built from `random`, and some also
// from the operands before them.

import { FLOAT16_VALUES } from "../float16.js";
import { fineFloats, floats, integers, sizeOf } from "../inputs.js";

/** An int8 table with a scale a row, whose values lie within ±1. */
export const scaledBytes = (shape) => (random) => ({
  ...integers("int8", shape, 256)(random),
  scales: Float32Array.from({ length: shape[0] }, () => (1000 + random(1000)) / 2000 / 128),
});

/** JS arrays of ids below `limit`, as a tokenizer gives them. */
export const sentences =
  (count, [shortest, longest], limit) =>
  (random) =>
    Array.from({ length: count }, () =>
      Array.from({ length: shortest + random(longest - shortest + 1) }, () => random(limit)),
    );

export const tokenWeights = (random, { ids }) =>
  ids.map((sentence) => sentence.map(() => (1 + random(1024)) / 1024));

/** Ones and then padding, in int64 as a model takes it. At least a quarter of each row is ones. */
export const attentionMask = (shape) => (random) => {
  const [rows, length] = shape;
  const data = new BigInt64Array(rows * length);
  for (let start = 0; start < data.length; start += length) {
    data.fill(1n, start, start + length - random(0.75 * length + 1));
  }
  return { data, shape, dtype: "int64" };
};

/** Distinct ids. Some have the highest logit of the last row, so that scaling changes the answer. */
export const seenTokens =
  (count) =>
  (random, { x }) => {
    const last = Array.from(x.data.subarray(-x.shape.at(-1)), (bits) => FLOAT16_VALUES[bits]);
    const highest = last.reduce((a, b) => Math.max(a, b));
    const ids = new Set([last.indexOf(highest), last.lastIndexOf(highest)]);
    while (ids.size < count) ids.add(random(last.length));
    return { data: Int32Array.from(ids), shape: [count], dtype: "int32" };
  };

/** The same for each text of the `logits`. */
export const seenByText =
  (count) =>
  (random, { logits: { data, shape } }) =>
    Array.from({ length: shape[0] }, (_, text) => {
      const x = { data: data.subarray(0, (text + 1) * shape.at(-1)), shape };
      return seenTokens(count)(random, { x }).data;
    });

export const several = (count, build) => (random) =>
  Array.from({ length: count }, () => build(random));

export const emptyHalves = (shape) => () => ({
  data: new Uint16Array(sizeOf(shape)),
  shape,
  dtype: "float16",
});

/** Twelve typed arrays of six classes. The first is the float32 key. */
export const mixedColumns = (length) => (random) => {
  const whole = ["int32", "uint32", "int16", "uint8"].map((dtype) =>
    integers(dtype, [length], 2 ** 30),
  );
  const six = [fineFloats([length]), floats([length], "float64"), ...whole];
  return [...six, ...six].map((build) => build(random).data);
};
