// Seeded inputs, so that every run and every host measures the same work.

import { ARRAY_CLASSES } from "../support/fixtures.js";

export const Q8_BLOCK_LENGTH = 32;
export const Q8_BLOCK_BYTES = 2 + Q8_BLOCK_LENGTH;

export const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

/** Returns `random(n)`, an integer in 0 … n-1, from a 32-bit xorshift generator. */
export function seededRandom(seed = 0x2545f491) {
  let state = seed;
  return (n) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * n);
  };
}

/** Returns a function that gives the next of some items at each call, round and round. */
export function inTurn(items) {
  let calls = 0;
  return () => items[calls++ % items.length];
}

function generate(ArrayClass, length, valueAt) {
  const array = new ArrayClass(length);
  for (let i = 0; i < length; i++) array[i] = valueAt(i);
  return array;
}

// Each export below describes a tensor, and returns a function that builds it from `random`.

/** Multiples of 2^-18 in [-1, 1): any 32 sum exactly in any order, so checks need no tolerance. */
export const floats =
  (shape, dtype = "float32") =>
  (random) => {
    const data = generate(ARRAY_CLASSES[dtype], sizeOf(shape), () => random(2 ** 19) / 2 ** 18 - 1);
    return { data, shape, dtype };
  };

/** Uniform in [-1, 1], using every bit of a float32, so that a radix sort can skip none. */
export const fineFloats = (shape) => (random) => {
  const data = generate(Float32Array, sizeOf(shape), () => random(2 ** 32) / 2 ** 31 - 1);
  return { data, shape, dtype: "float32" };
};

export const scalar = (value) => () => ({
  data: Float32Array.of(value),
  shape: [],
  dtype: "float32",
});

/** Uniform in 0 … limit-1. */
export const integers = (dtype, shape, limit) => (random) => {
  const cast = dtype.endsWith("64") ? BigInt : Number;
  const data = generate(ARRAY_CLASSES[dtype], sizeOf(shape), () => cast(random(limit)));
  return { data, shape, dtype };
};

export const fixedIndices = (values) => () => ({
  data: Int32Array.from(values),
  shape: [values.length],
  dtype: "int32",
});

/** One permutation a row, as an argsort gives. */
export const permutations = (shape) => (random) => {
  const columns = shape[1];
  const data = generate(BigInt64Array, sizeOf(shape), (i) => BigInt(i % columns));
  for (let start = 0; start < data.length; start += columns) {
    for (let i = columns - 1; i > 0; i--) {
      const a = start + i;
      const b = start + random(i + 1);
      [data[a], data[b]] = [data[b], data[a]];
    }
  }
  return { data, shape, dtype: "int64" };
};

/** The bits of a positive float16 below 2; one in 16 is subnormal. */
const smallHalf = (random) => random(0x4000);

export const halves = (shape) => (random) => {
  const data = generate(Uint16Array, sizeOf(shape), () => smallHalf(random) | (random(2) << 15));
  return { data, shape, dtype: "float16" };
};

/** GGUF blocks: a float16 scale, then 32 signed bytes. */
export const q8Blocks = (shape) => (random) => {
  const byteLength = (sizeOf(shape) / Q8_BLOCK_LENGTH) * Q8_BLOCK_BYTES;
  const data = generate(Uint8Array, byteLength, () => random(256));
  const view = new DataView(data.buffer);
  for (let at = 0; at < byteLength; at += Q8_BLOCK_BYTES) {
    view.setUint16(at, smallHalf(random), true);
  }
  return { data, shape, dtype: "q8_0" };
};
