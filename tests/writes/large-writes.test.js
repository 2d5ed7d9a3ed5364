// Writes large enough to pass each size at which the code changes course.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assign, put, scatterSlices, upload } from "ndgather";
import { countBlocks, testMethodsTaken } from "../support/methods.js";
import { FILLED, sizeOf } from "../support/reference.js";
import {
  ARRAY_CLASSES,
  guardedOut,
  owning,
  range,
  seeded,
  tensor,
  widthOf,
} from "../support/tensors.js";
import { assertSameBytes, assertWritten } from "../support/write-reference.js";
import { moderate } from "../support/write-trial.js";

const random = seeded();
const REDUCTIONS = [
  {},
  { reduce: "sum" },
  { reduce: "max", includeSelf: false },
  { reduce: "mean" },
  { reduce: "mean", includeSelf: false },
];

/** Repeats a prime number of random entries, which is quicker than drawing millions. */
function filled(shape, dtype) {
  const { data: pattern } = moderate([1009], dtype, random);
  const data = new ARRAY_CLASSES[dtype](
    (sizeOf(shape) * widthOf(dtype)) / pattern.BYTES_PER_ELEMENT,
  );
  for (let at = 0; at < data.length; at += pattern.length)
    data.set(pattern.subarray(0, data.length - at), at);
  return { data, shape, dtype };
}

/** `write(x, inputs…, options)` must give the reference's answer, and the same bits, in every place. */
function onEveryRoute(write, x, [indices, values], sources, reductions = REDUCTIONS) {
  const count = sizeOf(values.shape);
  for (const options of reductions) {
    let first;
    for (const [place, uploads] of [
      ["plain", false],
      ["plain", true],
      ["shared", false],
      ["resident", true],
      ["arena 1", false],
    ]) {
      owning((owned) => {
        const { out: target, checkSentinels } = guardedOut(x.shape, x.dtype, place, owned);
        target.data.set(x.data);
        const inputs = [indices, values].map((each) =>
          uploads ? owned[owned.push(upload(each)) - 1] : each,
        );
        const before = countBlocks();
        write(target, ...inputs, options);
        assert.equal(countBlocks(), before);
        checkSentinels();
        if (first) assertSameBytes(target.data, first);
        else assertWritten(target, x, { sources, values, pick: (i) => i % count, ...options });
        first ??= target.data;
      });
    }
  }
}

const windowsAt = (starts, width, isInside) =>
  range(starts.length * width, (i) => {
    const start = starts[Math.floor(i / width)];
    return isInside(start) ? start + (i % width) : FILLED;
  });

/** Puts `count` rows, of which the ith is `rowAt(i)`. With `drops`, some are outside the axis. */
function checkRows({
  rows,
  width = 1,
  count,
  rowAt = () => random(rows),
  dtype = "float32",
  drops,
  valuesShape = [count, width],
  reductions,
}) {
  const picked = range(count, (i) => (drops && random(9) === 0 ? rows : rowAt(i)));
  const sources = windowsAt(
    picked.map((row) => row * width),
    width,
    (start) => start < rows * width,
  );
  const write = (x, indices, values, options) =>
    put(x, indices, values, { axis: 0, mode: drops ? "drop" : "raise", ...options });
  onEveryRoute(
    write,
    filled([rows, width], dtype),
    [tensor("int32", picked), filled(valuesShape, dtype)],
    sources,
    reductions,
  );
}

// 3 million float32s are more than the 8 MB that can be staged.
const ROWS = {
  "a small x, staged whole, with many tiles of indices": { rows: 1000, count: 40000 },
  "an x staged whole because much of it is written": {
    rows: 20000,
    width: 3,
    count: 9000,
    drops: true,
  },
  "a large x, staged by the span of each batch": {
    rows: 3e6,
    count: 20000,
    rowAt: (i) => 2e6 + i - random(50),
    drops: true,
  },
  "scattered duplicates, which the host moves": {
    rows: 3e6,
    count: 9000,
    rowAt: () => random(3000) * 997,
    drops: true,
  },
  "scattered rows of an odd width": {
    rows: 2e6,
    width: 5,
    dtype: "int8",
    count: 9000,
    rowAt: () => random(2000) * 997,
  },
  "batches that are all dropped": {
    rows: 3e6,
    count: 13000,
    rowAt: (i) => (i < 9000 ? 3e6 : random(3e6)),
    drops: true,
  },
  "one value for every index": {
    rows: 3e6,
    count: 20000,
    rowAt: () => random(3000) * 997,
    valuesShape: [],
  },
  "one row of values for every index": {
    rows: 300,
    width: 7,
    count: 6000,
    dtype: "float64",
    valuesShape: [7],
  },
  "runs wider than a tile": {
    rows: 130,
    width: 20001,
    count: 4,
    rowAt: (i) => [129, 0, 129, 7][i],
  },
  "wide rows, which the host copies straight from the values": {
    rows: 50,
    width: 257,
    count: 70,
    drops: true,
  },
  "one wide row of values for every index": { rows: 50, width: 257, count: 70, valuesShape: [257] },
  "one value for runs wider than its buffer": {
    rows: 3,
    width: 9001,
    count: 4,
    dtype: "float16",
    valuesShape: [],
  },
  "a mean whose table of counts is borrowed": {
    rows: 300000,
    count: 300000,
    reductions: REDUCTIONS.slice(-1),
  },
};
for (const [name, call] of Object.entries(ROWS)) test(name, () => checkRows(call));

test("every width of run around the vectors, for the tuned code and the general", () => {
  const reductions = [{}, { reduce: "sum" }];
  for (const dtype of ["uint8", "float16", "int32", "float32", "float64", "complex64"]) {
    for (const width of [1, 2, 3, 4, 5, 7, 8, 15, 16, 17, 19, 35])
      checkRows({ rows: 6, width, count: 19, dtype, reductions });
  }
});

test("single numbers of every dtype, under every reduction", () => {
  const reductions = ["sum", "prod", "min", "max"].map((reduce) => ({ reduce }));
  for (const bits of [8, 16, 32, 64]) {
    for (const dtype of [`int${bits}`, `uint${bits}`, ...(bits > 8 ? [`float${bits}`] : [])])
      checkRows({ rows: 9, count: 19, dtype, drops: bits === 16, reductions });
  }
});

test("wide rows of values that start inside their array, over more than a tile of offsets", () => {
  const [count, width, offset] = [2 ** 14 + 3, 128, 5];
  const data = new Float64Array(offset + count * width).map((_, i) => i);
  const x = { data: new Float64Array(count * width), shape: [count, width] };
  const values = { data, shape: x.shape, strides: [width, 1], offset };
  put(
    x,
    new Int32Array(count).map((_, i) => i),
    values,
    { axis: 0 },
  );
  assertSameBytes(x.data, data.subarray(offset));
});

test("a mean over all of a plain x that other writes would stage in borrowed memory", () => {
  const x = new Float64Array(1.2e6).map((_, i) => 2 * i);
  const indices = new Int32Array(x.length).map((_, i) => (i * 7919) % x.length);
  const wanted = x.map((own) => 2 * own);
  const values = Float64Array.from(indices, (index) => 6 * index);
  assertSameBytes(put(x, indices, values, { reduce: "mean" }), wanted);
});

test("windows that overlap each other apply in order", () => {
  for (const [length, width, count, startAt] of [
    [900, 6, 5000, () => random(900)],
    [3e6, 5, 5000, () => random(300) * 9973 + random(8)],
    [3e6, 17001, 4, (i) => (i % 2) * 2.9e6 + random(9000)],
  ]) {
    const starts = range(count, startAt);
    const slicing = {
      sliceSizes: [width],
      startIndexMap: [0],
      collapsedSliceDims: [],
      offsetDims: [1],
      mode: "drop",
    };
    onEveryRoute(
      (x, indices, values, options) =>
        scatterSlices(x, indices, values, { ...slicing, ...options }),
      filled([length], "float32"),
      [tensor("int32", starts, [count, 1]), filled([count, width], "float32")],
      windowsAt(starts, width, (start) => start + width <= length),
    );
  }
});

test("a mask, blended with one value or walked with many", () => {
  const write = (x, mask, values, options) => assign(x, [mask], values, options);
  for (const [dtype, width, long] of [
    ["uint8", 1, 70001],
    ["float16", 1, 33001],
    ["float32", 1, 33001],
    ["float32", 2, 9001],
    ["float32", 3, 9001],
    ["complex128", 1, 9001],
  ]) {
    for (const length of [15, 19, 28, 64, 65, 131, long]) {
      // Any byte but 0 is true.
      const truths = range(length, () => [0, 0, 1, 255][random(4)]);
      const starts = truths.flatMap((truth, i) => (truth ? [i * width] : []));
      const [x, sources] = [filled([length, width], dtype), windowsAt(starts, width, () => true)];
      for (const shape of [[], [starts.length, width]])
        onEveryRoute(write, x, [tensor("bool", truths), filled(shape, dtype)], sources, [{}]);
    }
  }
});

test("a plain array over 2 GiB is written where its offsets need more than 31 bits", () => {
  // Pages that are never written cost nothing.
  const x = new Float32Array(2 ** 29 + 2 ** 20);
  const margin = 2 ** 13;
  const near = (centre) => range(6000, () => centre - 3000 + random(6000));
  const centres = [margin, 2 ** 29, x.length - margin];
  const around = () =>
    tensor(
      "float32",
      centres.flatMap((at) => [...x.subarray(at - margin, at + margin)]),
    );
  const placeOf = (at) => {
    const part = centres.findIndex((centre) => Math.abs(at - centre) < margin);
    return (2 * part + 1) * margin + at - centres[part];
  };
  for (const options of REDUCTIONS) {
    for (const picked of [
      near(centres[1]),
      near(centres[2]),
      range(6000, () => centres[random(3)] + random(99)),
    ]) {
      const [before, values] = [around(), filled([picked.length], "float32")];
      put(x, picked, values, options);
      assertWritten(around(), before, {
        sources: picked.map(placeOf),
        values,
        pick: (i) => i,
        ...options,
      });
    }
  }
});

testMethodsTaken(/^write/);
