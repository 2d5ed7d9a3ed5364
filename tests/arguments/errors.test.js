import assert from "node:assert/strict";
import { test } from "node:test";
import {
  IndexError,
  ShapeError,
  allocate,
  asTensor,
  gatherElements,
  gatherND,
  take,
  takeAlongAxis,
  upload,
} from "ndgather";

const x = [
  [1, 2, 3],
  [4, 5, 6],
];
const data = new Float32Array(6);
const ones = (rank) => ({ data: Int32Array.of(0), shape: Array(rank).fill(1) });
const zeros = (...shape) => ({ data: Int32Array.of(0), shape, strides: shape.map(() => 0) });

const loop = [];
loop.push(loop);
let doubling = [0];
for (let depth = 0; depth < 30; depth++) doubling = [doubling, doubling];
const detached = new Float32Array(4);
structuredClone(detached, { transfer: [detached.buffer] });

const REFUSALS = [
  [
    () => take(x, [0], { axis: 2 }),
    ShapeError,
    /^take: axis must be -2 to 1, not 2; x has shape \[2, 3\] and indices has shape \[1\]$/,
  ],
  [() => take(x, [0], { axis: -3 }), ShapeError, /not -3/],
  [() => take(5, [0], { axis: 0 }), ShapeError, /does not exist at rank 0/],
  [
    () => take(x, [[0], [0]], { axis: 0, batchDims: 1 }),
    ShapeError,
    /batchDims must be 0 here, not 1/,
  ],
  [() => take(x, [[0], [0]], { axis: 1, batchDims: -1 }), ShapeError, /batchDims must be 0 to 1/],
  [() => take(x, [[0]], { axis: 1, batchDims: 1 }), ShapeError, /batch axis 0/],
  [
    () => takeAlongAxis(x, [0]),
    ShapeError,
    /^takeAlongAxis: x and indices must have the same rank/,
  ],
  [() => takeAlongAxis(x, [[0], [0], [0]]), ShapeError, /axis 0 must be equal, or one of them 1/],
  [() => gatherElements(x, [[0, 0, 0, 0]]), ShapeError, /not be larger than x on axis 1/],
  [() => gatherND(x, 0), ShapeError, /holds the tuples/],
  [() => gatherND(x, [0, 0, 0]), ShapeError, /at most 2 indices here, not 3/],
  [() => gatherND(x, [0, 0], { batchDims: 1 }), ShapeError, /batchDims must be 0 here/],
  [() => take([[1], [2, 3]], 0), ShapeError, /ragged.*x\[1\] has length 2/],
  [() => take([1, [2]], 0), ShapeError, /ragged/],
  [() => take({ data, shape: [2, 2] }, 0), ShapeError, /\[2, 2\].*\[6\]/],
  [() => take({ data, shape: [-2, -3] }, 0), ShapeError, /negative size/],
  [() => take({ data, shape: [6], offset: 1 }, 0), ShapeError, /offset but no strides/],
  [() => take({ data, shape: [2, 3], strides: [1] }, 0), ShapeError, /one stride for each axis/],
  [
    () => asTensor({ data, shape: [2, 3], strides: [3, 1], offset: 1 }),
    ShapeError,
    /positions 1 to 6/,
  ],
  [() => asTensor({ data, shape: [2], strides: [-1] }), ShapeError, /positions -1 to 0/],

  [() => take(x, [0.5]), TypeError, /indices must be integers, but entry 0 is 0.5/],
  [() => take(x, NaN), TypeError, /it is NaN/],
  [() => take(x, [2 ** 53]), TypeError, /or bigints/],
  [() => take(x, new Float32Array(1)), TypeError, /integer dtype.*not float32/],
  [() => take(x, [true]), TypeError, /not bool/],
  [() => take(x), TypeError, /indices must be a typed array.*not undefined/],
  [() => take({ data }, 0), TypeError, /has data but no shape/],
  [() => take({ shape: [1], strides: [1] }, 0), TypeError, /the data of x must be .*not undefined/],
  [() => take(new DataView(data.buffer), 0), TypeError, /x must be a typed array/],
  [() => take([1, "2"], 0), TypeError, /x\[1\] must be a number/],
  [() => take(new Array(3), 0), TypeError, /x\[0\] must be a number, bigint/],
  [() => take({ data, shape: [1.5] }, 0), TypeError, /shape of x must hold integers/],
  [() => take({ data, shape: [6], dtype: "float" }, 0), TypeError, /unknown dtype "float"/],
  [
    () => take({ data, shape: [6], dtype: "int32" }, 0),
    TypeError,
    /needs an Int32Array, not a Float32Array/,
  ],
  [() => take(detached, []), TypeError, /detached/],
  [() => take(x, 0, { dim: 1 }), TypeError, /unknown option "dim"; the options are axis, /],
  [() => take(x, 0, 1), TypeError, /options must be an object/],
  [() => take(x, 0, { axis: "1" }), TypeError, /axis must be an integer, not "1"/],
  [() => take(x, 0, { mode: "clamp" }), TypeError, /unknown mode "clamp"; use one of "raise"/],
  [() => take(x, 0, { fromEnd: 1 }), TypeError, /true or false/],
  [() => upload(["a"]), TypeError, /^upload: strings/],
  [() => allocate([1]), TypeError, /^allocate: unknown dtype undefined/],

  [() => take([2n ** 63n], 0), RangeError, /int64/],
  [() => take(ones(33), 0), RangeError, /rank 33, above the limit of 32/],
  [
    () => take(ones(32), ones(2), { axis: 0 }),
    RangeError,
    /result has rank 33, above the limit of 32/,
  ],
  [() => take(loop, 0), RangeError, /contains itself/],
  [() => take(doubling, 0), RangeError, /above the limit of 33554432 entries/],
  [() => take(x, zeros(2 ** 20, 2 ** 16)), RangeError, /result is too large.*549755813888 bytes/],
  [() => take(["a"], zeros(2 ** 30)), RangeError, /above the limit/],
  [() => take(zeros(1, 2 ** 40), zeros(2 ** 40), { axis: 0 }), RangeError, /limit of 2\^53/],
  [() => take(zeros(2 ** 40, 2 ** 40), 0), RangeError, /limit of 2\^53/],
  [() => allocate([2 ** 32 + 16], "uint8"), RangeError, /4294967312 bytes.*4 GiB/],
  [() => take(zeros(2 ** 40, 1), [], { axis: 1 }).toArray(), RangeError, /^toArray: .*limit/],
];

for (const [call, Class, message] of REFUSALS) {
  test(`${Class.name}: ${String(call).replace(/^\(\) =>\s+/, "")}`, () => {
    assert.throws(call, (error) => {
      assert.equal(error.constructor, Class, error);
      assert.match(error.message, message);
      return true;
    });
    assert.deepEqual(take(x, [5]).toArray(), [6]);
  });
}

test("an IndexError says where, and what to do", () => {
  assert.throws(() => take(x, [0, 7, 9], { axis: -1 }), {
    name: "IndexError",
    message:
      'take: index 7 at indices[1] is outside axis 1 of size 3; valid indices are -3 to 2, or choose a mode such as "fill" or "clip"',
    index: 7,
    position: [1],
    axis: 1,
    size: 3,
  });
  assert.throws(() => take(x, -1n, { fromEnd: false }), {
    message: /^take: index -1 is outside the flattened x of size 6; valid indices are 0 to 5/,
    index: -1n,
    position: [],
  });
  assert.ok(new IndexError() instanceof RangeError && new ShapeError() instanceof RangeError);
});

test("rank 32 works", () => {
  assert.deepEqual(gatherND(ones(32), [Array(32).fill(-1)]).toArray(), [0]);
  assert.equal(take(ones(32), [0], { axis: 31 }).shape.length, 32);
});

test("broadcast indices of an empty result are judged once each", () => {
  const empty = { data: new Int8Array(0), shape: [1, 0] };
  assert.deepEqual(take(empty, zeros(2 ** 45), { axis: 0 }).shape, [2 ** 45, 0]);
});
