// Builds test tensors in every layout and place, and compares results with the reference.
import assert from "node:assert/strict";
import fc from "fast-check";
import { IndexError, allocate } from "ndgather";
import { ARRAY_CLASSES } from "./fixtures.js";
import { FILLED, coordinatesIn, sizeOf } from "./reference.js";

export { ARRAY_CLASSES };
export const INDEX_DTYPES = Object.keys(ARRAY_CLASSES).filter((name) => name.includes("int"));
export const MODES = ["raise", "wrap", "clip", "fill", "reflect", "fast"];

const partsOf = (dtype) => (dtype.startsWith("complex") ? 2 : 1);
export const widthOf = (dtype) => ARRAY_CLASSES[dtype].BYTES_PER_ELEMENT * partsOf(dtype);
export const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
export const range = (length, valueAt = (i) => i) => Array.from({ length }, (_, i) => valueAt(i));

/** Returns `random(n)`, a repeatable integer in 0 … n-1. */
export function seeded(seed = 1) {
  let state = seed;
  return (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * n);
  };
}

/** A row-major tensor of random bits, among which are NaNs with payloads. */
export function noise(shape, dtype, random = seeded()) {
  const data = new ARRAY_CLASSES[dtype](sizeOf(shape) * partsOf(dtype));
  const bytes = bytesOf(data);
  for (let i = 0; i < bytes.length; i++) bytes[i] = random(4) === 0 ? 255 : random(256);
  return { data, shape, dtype };
}

/** A row-major tensor of these values. */
export function tensor(dtype, values, shape = [values.length]) {
  const cast = dtype.endsWith("int64") ? BigInt : Number;
  return { data: ARRAY_CLASSES[dtype].from(values, (value) => cast(value)), shape, dtype };
}

/** Where a tensor's storage is. Each leads the library down another route. */
export const PLACES = ["plain", "long", "shared", "resident", "arena 1", "arena 2"];

// A tensor this large has an arena to itself, and the pages that are not written cost nothing.
const ARENA_BYTES = 65 * 2 ** 20;
const arenas = {};

/**
 * Zeroed bytes in the module's memory: a new resident tensor, which is added to `owned`, or the next
 * part of one that lies in an arena of its own.
 */
function residentBytes(length, place, owned) {
  if (place === "resident") return owned[owned.push(allocate([length], "uint8")) - 1].data;
  const arena = (arenas[place] ??= { bytes: allocate([ARENA_BYTES], "uint8").data, used: 0 });
  const start = arena.used;
  // A layout with wide gaps may not fit; the property then draws another.
  fc.pre(start + length <= ARENA_BYTES);
  arena.used += Math.ceil(length / 64) * 64;
  owned.push({ dispose: () => (arena.used = Math.min(arena.used, start)) });
  return arena.bytes.subarray(start, start + length).fill(0);
}

const isInModule = (place) => /^(resident|arena)/.test(place);

function storageAt(place, length, dtype, owned) {
  const width = widthOf(dtype);
  const Buffer = place === "shared" ? SharedArrayBuffer : ArrayBuffer;
  const { buffer, byteOffset } = isInModule(place)
    ? residentBytes(length * width, place, owned)
    : { buffer: new Buffer((length + 1) * width), byteOffset: width };
  return new ARRAY_CLASSES[dtype](buffer, byteOffset, length * partsOf(dtype));
}

// More than the library copies in without looking.
const LONG_PADDING = 5000;

/**
 * The same elements in other storage, with junk around them. `order` lists the axes from outermost
 * to innermost, and `gaps` multiplies each one's stride. Resident storage is added to `owned`.
 */
export function relaid({ data, shape, dtype }, { place = "plain", order, gaps = [] }, owned) {
  const strides = [];
  let [span, offset] = [1, place === "plain" ? 0 : 3];
  for (const axis of (order ?? range(shape.length)).toReversed()) {
    strides[axis] = span * (gaps[axis] ?? 1);
    const travel = Math.abs(strides[axis]) * Math.max(shape[axis] - 1, 0);
    if (strides[axis] < 0) offset += travel;
    span += travel;
  }
  const length = span + (place === "plain" ? 0 : place === "resident" ? 6 : LONG_PADDING);
  const width = widthOf(dtype);
  const storage = storageAt(place, length, dtype, owned);
  const [from, to] = [bytesOf(data), bytesOf(storage).fill(0x7e)];
  for (const [i, at] of coordinatesIn(shape).entries()) {
    const position = at.reduce((sum, c, axis) => sum + c * strides[axis], offset);
    to.set(from.subarray(i * width, (i + 1) * width), position * width);
  }
  return { data: storage, shape, dtype, strides, offset };
}

/** Runs `body` with a list whose resident tensors are disposed afterwards. */
export function owning(body) {
  const owned = [];
  try {
    return body(owned);
  } finally {
    for (const each of owned) each.dispose();
  }
}

const SENTINEL = 0xa5;
const MARGIN = 64;

/** An `out` between sentinels, and a function that checks them. */
export function guardedOut(shape, dtype, place, owned) {
  const bytes = sizeOf(shape) * widthOf(dtype);
  const guarded = storageAt(place, bytes + 2 * MARGIN + 15, "uint8", owned);
  const whole = guarded.subarray(-guarded.byteOffset & 15).subarray(0, bytes + 2 * MARGIN);
  const { buffer, byteOffset } = whole.fill(SENTINEL);
  const data = new ARRAY_CLASSES[dtype](
    buffer,
    byteOffset + MARGIN,
    sizeOf(shape) * partsOf(dtype),
  );
  const checkSentinels = () => {
    const around = [...whole.subarray(0, MARGIN), ...whole.subarray(MARGIN + bytes)];
    assert.deepEqual(around, Array(2 * MARGIN).fill(SENTINEL), "bytes around out were written");
  };
  return { out: { data, shape, dtype }, checkSentinels };
}

/** A fill value for each dtype, with its bits as the format's definition gives them. */
export function fillFor(dtype) {
  if (dtype === "bool") return { fillValue: true, bits: Uint8Array.of(1) };
  if (dtype === "float16") return { fillValue: 3, bits: bytesOf(Uint16Array.of(0x4200)) };
  if (dtype === "bfloat16") return { fillValue: 3, bits: bytesOf(Uint16Array.of(0x4040)) };
  const parts = partsOf(dtype) === 2 ? [3, -5] : [3];
  return { fillValue: parts.length === 2 ? parts : 3, bits: bytesOf(tensor(dtype, parts).data) };
}

/** Checks, bit for bit, that `call()` does what the reference says with the row-major `x`. */
export function assertMatches(call, x, { shape, sources, culprit }) {
  if (culprit) {
    assert.throws(call, (error) => {
      assert.ok(error instanceof IndexError, error);
      const { index, position, axis, size } = error;
      assert.deepEqual({ index, position, axis, size }, culprit);
      return true;
    });
    return;
  }
  const result = call();
  assert.deepEqual([result.shape, result.dtype], [shape, x.dtype]);
  assert.ok(result.data instanceof ARRAY_CLASSES[x.dtype]);
  const [width, from, got] = [widthOf(x.dtype), bytesOf(x.data), bytesOf(result.data)];
  const { bits } = fillFor(x.dtype);
  assert.equal(got.length, sources.length * width);
  for (let i = 0; i < sources.length; i++) {
    for (let k = 0; k < width; k++) {
      const wanted = sources[i] === FILLED ? bits[k] : from[sources[i] * width + k];
      if (got[i * width + k] !== wanted) assert.fail(`element ${i} is not from ${sources[i]}`);
    }
  }
}
