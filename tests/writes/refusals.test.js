import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assign,
  explain,
  put,
  putAlongAxis,
  scatterElements,
  scatterND,
  scatterSlices,
  take,
  upload,
} from "ndgather";
import { tensor } from "../support/tensors.js";

const complex = tensor("complex64", [1, 2], [1]);
const slicing = { sliceSizes: [2], startIndexMap: [0], collapsedSliceDims: [], offsetDims: [1] };
const disposed = upload([1]);
disposed.dispose();

const REFUSALS = [
  [() => put([1, 2], [0], 1), /^TypeError: put: .*copy/],
  [() => put({ data: [1, 2], shape: [2] }, [0], 1), /^TypeError: put: .*copy/],
  [() => put(["a"], [0], "b"), /^TypeError: put: .*copy/],
  [(x) => put({ data: x, shape: [2], strides: [0] }, [0], 9), /^TypeError: put: .*overlap.*copy/],
  [
    (x) => put({ data: x, shape: [2, 2], strides: [1, 1] }, [0], 9),
    /^TypeError: put: .*overlap.*copy/,
  ],
  [(x) => put(x, [0], 9, { fillValue: 0 }), /^TypeError: put: .*fillValue/],
  [(x) => put(x, [0], 9, { out: x }), /^TypeError: put: .*"out"/],
  [(x) => put(x, [0], 9, { reduce: "add" }), /^TypeError: put: .*"add".*"sum"/],
  [(x) => put(x, [0], 9, { includeSelf: false }), /^TypeError: put: includeSelf needs reduce/],
  [(x) => put(x, [0], 9, { copy: 1 }), /^TypeError: put: copy must be/],
  [(x) => put(x, [0], 9, { mode: "skip" }), /^TypeError: put: .*"skip".*"drop"/],
  [(x) => take(x, [0], { mode: "drop" }), /^TypeError: take: .*"drop"/],
  [(x) => put(x, [0]), /^TypeError: put: values must be/],
  [(x) => put(x, [0], "9"), /^TypeError: put: the value must be a number/],
  [(x) => put(x, [0], disposed), /^TypeError: put: .*disposed/],
  [(x) => put(x, [0], Float32Array.of(9)), /^TypeError: put: .*int8.*float32/],
  [(x) => put(x, [0, 1], Int32Array.of(9, 300)), /^RangeError: put: the value 300 does not fit/],
  [(x) => put(x, [0, 1], [9, 128]), /^RangeError: put: the value 128 does not fit int8/],
  [(x) => put(x, [0], 0.5), /^RangeError: put: the value 0.5 does not fit int8/],
  [(x) => put(x, [0, 1], [7, 8, 9]), /^ShapeError: put: .*\[2\].*\[3\]/],
  [(x) => put(x, [0], [[8], [9]]), /^ShapeError: put: .*\[1\].*\[2, 1\]/],
  [(x) => putAlongAxis(x, [[0]], 9), /^ShapeError: putAlongAxis: /],
  [(x) => scatterElements(x, [0, 3], 9), /^IndexError: scatterElements: index 3 at indices\[1\]/],
  [(x) => scatterND(x, [[0, 0]], 9), /^ShapeError: scatterND: /],
  [(x) => assign(x, [[true, false]], 9), /^ShapeError: assign: /],
  [(x) => assign(x, [[true, false, true]], [7, 8, 9]), /^ShapeError: assign: values/],
  [(x) => scatterSlices(x, [[0], [2]], 9, slicing), /^IndexError: scatterSlices: /],
  [
    (x) => scatterSlices(x, [[0]], 9, { ...slicing, mode: "wrap" }),
    /^TypeError: scatterSlices: .*wrap/,
  ],
  [() => put(new Float32Array(1), [0], complex), /^TypeError: put: .*real.*complex64/],
  [() => put(complex, [0], 1, { reduce: "prod" }), /^TypeError: put: complex64 .*"prod"/],
  [() => put([true], [0], true, { reduce: "mean", copy: true }), /^TypeError: put: bool .*"mean"/],
  [() => put(["a"], [0], "b", { reduce: "max", copy: true }), /^TypeError: put: string .*"max"/],
  [() => put(["a"], [0], 1, { copy: true }), /^TypeError: put: .*string/],
  [() => explain(put, [3], [0, 1], [7, 8, 9]), /^ShapeError: put: values must broadcast/],
  [() => explain(put, [3], [3], 9), /^IndexError: put: index 3/],
  [() => explain(put, [2 ** 21], [0], 9), /^RangeError: .*can be explained/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses ${call} with ${message.source}`, () => {
    const x = Int8Array.of(1, 2, 3);
    assert.throws(() => call(x), message);
    assert.deepEqual([...x], [1, 2, 3]);
  });
}
