// Kinds of fault that gathers are known for. The expected values are worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IndexError, ShapeError, gatherElements, gatherND, take, takeAlongAxis } from "ndgather";
import { INDEX_DTYPES, MODES, range, tensor } from "../support/tensors.js";

const grid = tensor("int32", [1, 2, 3, 4, 5, 6, 7, 8], [2, 4]);
const positions = Int32Array.of(0, 1, 2, 3, 4);

/** The position that one index reads of five, alone and among enough others for SIMD. */
function readOf(type, index, options) {
  const [alone] = take(positions, tensor(type, [index]), options).data;
  const many = take(
    positions,
    tensor(
      type,
      range(24, (i) => (i === 13 ? index : 2)),
    ),
    options,
  );
  assert.deepEqual(
    [...many.data],
    range(24, (i) => (i === 13 ? alone : 2)),
  );
  return alone;
}

test("each mode reads its documented positions for -7, -1 and 7 of 5", () => {
  const read = (options) => [-7, -1, 7].map((index) => readOf("int32", index, options));
  assert.deepEqual(read({ mode: "wrap" }), [3, 4, 2]);
  assert.deepEqual(read({ mode: "wrap", fromEnd: false }), [3, 4, 2]);
  assert.deepEqual(read({ mode: "clip" }), [0, 0, 4]);
  assert.deepEqual(read({ mode: "clip", fromEnd: true }), [0, 4, 4]);
  assert.deepEqual(read({ mode: "fill", fillValue: 9 }), [9, 4, 9]);
  assert.deepEqual(read({ mode: "fill", fillValue: 9, fromEnd: false }), [9, 9, 9]);
  assert.deepEqual(read({ mode: "reflect" }), [1, 1, 1]);
  assert.deepEqual(read({ mode: "reflect", fromEnd: true }), [2, 4, 1]);
  assert.equal(readOf("int32", -5, {}), 0);
  for (const index of [-6, 5]) assert.throws(() => take(positions, [index]), IndexError);
  assert.throws(() => take(positions, [-1], { fromEnd: false }), IndexError);
});

test("negative indices count from the end in every operation", () => {
  assert.deepEqual(gatherElements(grid, [[-1], [-4]], { axis: 1 }).toArray(), [[4], [5]]);
  assert.deepEqual(takeAlongAxis(grid, [[-2]]).toArray(), [[3], [7]]);
  assert.deepEqual(
    gatherND(grid, [
      [-1, -4],
      [0, -1],
    ]).toArray(),
    [5, 4],
  );
});

test("an unchecked -1 is the last column, not the element before the row", () => {
  assert.deepEqual(take(grid, -1, { axis: 1, mode: "fast" }).toArray(), [4, 8]);
});

test("under fast, any bits read some position of the same row", () => {
  for (const type of INDEX_DTYPES) {
    const wild = range(40, (i) => (-3n) ** BigInt(i));
    const indices = tensor(
      type,
      wild.map((value) => (type.endsWith("64") ? value : BigInt.asIntN(32, value))),
    );
    for (const fromEnd of [true, false]) {
      const [first, second] = take(grid, indices, { axis: 1, mode: "fast", fromEnd }).toArray();
      assert.ok(first.every((value) => value >= 1 && value <= 4));
      assert.deepEqual(
        second,
        first.map((value) => value + 4),
      );
    }
  }
});

test("an index is judged at its full value, before it is narrowed", () => {
  // Type, index, and its remainders modulo 5 and 8.
  const cases = [
    ["int64", 2n ** 32n + 2n, 3, 2],
    ["int64", -(2n ** 32n) + 1n, 0, 1],
    ["int64", 2n ** 31n, 3, 0],
    ["int64", 2n ** 63n - 1n, 2, 7],
    ["int64", -(2n ** 63n), 2, 0],
    ["uint64", 2n ** 64n - 1n, 0, 7],
    ["uint32", 2 ** 32 - 1, 0, 7],
    ["int32", -(2 ** 31), 2, 0],
    ["int32", 2 ** 31 - 1, 2, 7],
    ["float64", 2 ** 53 - 1, 1, 7],
  ];
  for (const [type, index, wrapped, phase] of cases) {
    assert.throws(() => take(positions, tensor(type, Array(16).fill(index))), {
      name: "IndexError",
      index,
    });
    assert.equal(readOf(type, index, { mode: "wrap" }), wrapped);
    assert.equal(readOf(type, index, { mode: "reflect" }), Math.min(phase, 8 - phase));
    assert.equal(readOf(type, index, { mode: "fill", fillValue: -9 }), -9);
    for (const fromEnd of [true, false]) {
      assert.equal(readOf(type, index, { mode: "clip", fromEnd }), index < 0 ? 0 : 4);
    }
  }
});

test("narrow index types neither overflow nor gain a sign", () => {
  const x = Int32Array.from(range(70000));
  assert.deepEqual(take(x, Uint8Array.of(128, 255)).toArray(), [128, 255]);
  assert.deepEqual(take(x, new Uint16Array(16).fill(65535)).toArray(), Array(16).fill(65535));
  assert.deepEqual(take(x, new Int8Array(16).fill(-128)).toArray(), Array(16).fill(69872));
});

test("each index of a tuple is judged on its own axis", () => {
  assert.throws(() => gatherND(grid, [[0, 4]]), { index: 4, position: [0, 1], axis: 1, size: 4 });
  assert.deepEqual(
    gatherND(
      grid,
      [
        [0, 4],
        [2, 1],
      ],
      { mode: "wrap" },
    ).toArray(),
    [1, 2],
  );
});

test("a 0-d index removes its axis", () => {
  assert.equal(take(grid, 5).toArray(), 6);
  assert.deepEqual(take({ ...grid, shape: [1, 2, 4] }, 2, { axis: 2 }).toArray(), [[3, 7]]);
});

test("an empty axis has no valid index, except under fill", () => {
  const empty = tensor("int32", [], [0, 2]);
  assert.deepEqual(take(empty, [], { axis: 0 }).shape, [0, 2]);
  for (const mode of MODES.filter((name) => name !== "fill")) {
    assert.throws(() => take(empty, [0], { axis: 0, mode }), { name: "IndexError", size: 0 });
  }
  assert.deepEqual(take(empty, [0], { axis: 0, mode: "fill", fillValue: 6 }).toArray(), [[6, 6]]);
});

test("indices are judged even where the result is empty", () => {
  assert.throws(() => take(tensor("int32", [], [0, 2]), [1, 2], { axis: 1 }), { position: [1] });
  assert.throws(() => take(tensor("int32", [], [2, 0]), [2], { axis: 0 }), IndexError);
});

test("batch dims pair each row with its own indices, under every mode", () => {
  for (const mode of MODES) {
    const options = { axis: 1, batchDims: 1, mode };
    assert.deepEqual(
      take(
        grid,
        [
          [3, 0],
          [1, 2],
        ],
        options,
      ).toArray(),
      [
        [4, 1],
        [6, 7],
      ],
    );
    assert.deepEqual(gatherND(grid, [[3], [1]], { batchDims: 1, mode }).toArray(), [4, 6]);
  }
});

test("smaller indices crop the data in gatherElements, and broadcast in takeAlongAxis", () => {
  assert.deepEqual(
    gatherElements(grid, [
      [1, 0],
      [0, 1],
    ]).toArray(),
    [
      [5, 2],
      [1, 6],
    ],
  );
  assert.throws(
    () =>
      takeAlongAxis(
        grid,
        [
          [1, 0],
          [0, 1],
        ],
        { axis: 0 },
      ),
    ShapeError,
  );
  assert.deepEqual(takeAlongAxis(grid, [[1]], { axis: 0 }).toArray(), [[5, 6, 7, 8]]);
});

test("a shape whose size overflows 32 bits is not taken for an empty one", () => {
  assert.throws(
    () => take({ data: new Uint8Array(0), shape: [2 ** 16, 2 ** 16] }, [0]),
    ShapeError,
  );
});

test("broadcast data and indices are read through their zero strides", () => {
  const rows = { data: Int32Array.of(1, 0), shape: [2, 4], strides: [1, 0] };
  assert.deepEqual(gatherElements(grid, rows).toArray(), [
    [5, 6, 7, 8],
    [1, 2, 3, 4],
  ]);
  const vast = { data: Int32Array.of(3, 4), shape: [2 ** 40, 2], strides: [0, 1] };
  assert.deepEqual(take(vast, [2 ** 41 - 1, -2]).toArray(), [4, 3]);
});

test("a flattened take from a transposed view follows the view's order", () => {
  const transposed = { data: grid.data, shape: [4, 2], strides: [1, 4] };
  assert.deepEqual(take(transposed, [0, 1, 2, -1]).toArray(), [1, 5, 2, 8]);
});

test("rows of three bytes do not spill into their neighbours", () => {
  const flags = [
    [true, true, false],
    [false, false, true],
  ];
  assert.deepEqual(take(flags, [1, 0, 1], { axis: 0 }).toArray(), [flags[1], flags[0], flags[1]]);
});

test("16-bit floats in a Uint16Array keep their bits", () => {
  const result = take(tensor("float16", [0x3c00, 0xfe01, 0x0001]), [2, 1]);
  assert.deepEqual(result.data, Uint16Array.of(0x0001, 0xfe01));
  assert.deepEqual(result.toArray(), [2 ** -24, NaN]);
});

test("strings are gathered whole", () => {
  const words = [
    ["", "ñ"],
    ["犬", "🐕"],
  ];
  assert.deepEqual(
    gatherND(words, [
      [1, 1],
      [0, 0],
    ]).toArray(),
    ["🐕", ""],
  );
  assert.deepEqual(take(words, [1, 2], { axis: 0, mode: "fill" }).toArray(), [words[1], ["", ""]]);
  assert.deepEqual(take(words, range(20000), { mode: "fill", fillValue: "?" }).data.slice(2, 6), [
    "犬",
    "🐕",
    "?",
    "?",
  ]);
});
