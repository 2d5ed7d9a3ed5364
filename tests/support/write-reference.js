// A write, written to be read: one value at a time, at the sources that reference.js gives its read.
import assert from "node:assert/strict";
import { toFloat16, toFloat32, unrounded, valuesOf } from "./numbers.js";
import { FILLED } from "./reference.js";
import { bytesOf, widthOf } from "./tensors.js";

/** The reductions that a dtype takes. Undefined stands for replacing. */
export function reductionsOf(dtype) {
  if (dtype.startsWith("complex")) return [undefined, "sum"];
  return [undefined, "sum", "prod", "min", "max", ...(dtype === "bool" ? [] : ["mean"])];
}

/** The nearest value of a bfloat16, ties to even. */
function toBfloat16(value) {
  const size = Math.abs(value);
  if (!(size < 2 ** 128)) return value * Infinity;
  const step = 2 ** (Math.max(Math.floor(Math.log2(size)), -126) - 7);
  const [below, rest] = [Math.floor(size / step), (size / step) % 1];
  const nearest = below + (rest > 0.5 || (rest === 0.5 && below % 2 === 1));
  return Math.fround(Math.sign(value) * nearest * step);
}

const ROUNDINGS = {
  float16: toFloat16,
  bfloat16: toBfloat16,
  float32: toFloat32,
  complex64: toFloat32,
  float64: Number,
  complex128: Number,
};

const FLOAT_STEPS = { sum: (a, b) => a + b, prod: (a, b) => a * b, min: Math.min, max: Math.max };
const INTEGER_STEPS = {
  ...FLOAT_STEPS,
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
};

/** Summed in float64; where that overflows, in units of 2^64. */
function meanOfFloats(terms) {
  const [plain, shrunk] = [1, 2 ** -64].map((unit) =>
    terms.map((each) => each * unit).reduce(FLOAT_STEPS.sum),
  );
  return Number.isFinite(plain) ? plain / terms.length : (shrunk / terms.length) * 2 ** 64;
}

/** Exact, and floored. */
function meanOfIntegers(terms) {
  const [sum, n] = [terms.reduce(INTEGER_STEPS.sum), BigInt(terms.length)];
  return (sum - (((sum % n) + n) % n)) / n;
}

/** Arithmetic in a dtype: on numbers for floats, and otherwise on bigints. */
function arithmeticOf(dtype) {
  const round = ROUNDINGS[dtype];
  if (round) return { cast: Number, round, steps: FLOAT_STEPS, mean: meanOfFloats };
  const wrap = dtype.startsWith("u") ? BigInt.asUintN : BigInt.asIntN;
  const bits = 8 * widthOf(dtype);
  return {
    cast: BigInt,
    round: dtype === "bool" ? (value) => BigInt(value > 0n) : (value) => wrap(bits, value),
    steps: INTEGER_STEPS,
    mean: meanOfIntegers,
  };
}

/** The numbers of a real tensor, as a float dtype holds them. */
export const convertedTo = (dtype, values) =>
  valuesOf(values).map((value) =>
    ROUNDINGS[dtype](dtype === "float64" ? Number(value) : unrounded(value)),
  );

const entriesOf = (tensor) => (tensor.dtype.endsWith("float16") ? valuesOf(tensor) : tensor.data);

/**
 * Checks that `result` is `x` after a write. All three tensors are row-major, and the value for
 * `sources[i]` is element `pick(i)` of `values`. Only a reduced NaN may have any bits.
 */
export function assertWritten(result, x, { sources, values, pick, reduce, includeSelf = true }) {
  const landings = new Map();
  for (let i = 0; i < sources.length; i++) {
    if (!landings.has(sources[i])) landings.set(sources[i], []);
    landings.get(sources[i]).push(pick(i));
  }
  landings.delete(FILLED);

  const width = widthOf(x.dtype);
  const parts = width / x.data.BYTES_PER_ELEMENT;
  const { cast, round, steps, mean } = arithmeticOf(x.dtype);
  const [before, given, after] = reduce ? [x, values, result].map(entriesOf) : [];
  const [wanted, got] = [bytesOf(x.data.slice()), bytesOf(result.data)];
  const from = bytesOf(values.data);
  for (const [at, picks] of landings) {
    for (let k = 0; k < width; k++)
      wanted[at * width + k] = reduce ? got[at * width + k] : from[picks.at(-1) * width + k];
    for (let part = 0; reduce && part < parts; part++) {
      const terms = picks.map((each) => cast(given[each * parts + part]));
      if (includeSelf) terms.unshift(cast(before[at * parts + part]));
      const value =
        reduce === "mean" ? round(mean(terms)) : terms.reduce((a, b) => round(steps[reduce](a, b)));
      const found = cast(after[at * parts + part]);
      if (!Object.is(found, value))
        assert.equal(found, value, `element ${at}: ${found}, not ${value}`);
    }
  }
  assertSameBytes(got, wanted);
}

/** Names the first byte that differs, where a diff of megabytes would take minutes. */
export function assertSameBytes(array, wantedArray) {
  const [got, wanted] = [array, wantedArray].map(bytesOf);
  assert.equal(got.length, wanted.length);
  if (Buffer.compare(got, wanted) === 0) return;
  assert.fail(`byte ${got.findIndex((byte, i) => byte !== wanted[i])} of ${got.length} is wrong`);
}
