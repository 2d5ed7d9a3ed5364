import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Tensor, takeEach, upload } from "ndgather";
import { check, indexStyle, makeIndices, rule } from "../support/arbitraries.js";
import { findCulprit, resolve } from "../support/reference.js";
import { range, seeded } from "../support/tensors.js";

const tableOf = (length) => ({
  id: Int16Array.from(range(length, (i) => 100 + i)),
  item: range(length, (i) => [null, { i }, `row ${i}`, [i]][i % 4]),
  point: { data: Float32Array.from(range(2 * length)), shape: [length, 2] },
});

test("every member is taken as the reference says, for few indices or many, with or without out", () => {
  const count = fc.oneof(fc.nat(5), fc.integer({ min: 30, max: 70 }));
  const property = fc.property(
    fc.integer({ min: 1, max: 40 }),
    count,
    rule,
    indexStyle,
    fc.boolean(),
    (length, n, modes, style, hasOut) => {
      const table = tableOf(length);
      const indices = makeIndices([n], () => length, style, modes);
      const out = hasOut ? tableOf(n) : undefined;
      const call = () => takeEach(table, indices.typed, { ...modes, out });
      const failure = findCulprit([length], indices, modes, () => 0);
      if (failure) {
        assert.throws(call, { name: "IndexError", ...failure.culprit });
        return assert.deepEqual(out, hasOut ? tableOf(n) : undefined);
      }
      const rows = indices.values.map((index) => resolve(index, length, modes));
      const { id, item, point } = call();
      assert.deepEqual(
        id,
        Int16Array.from(rows, (row) => (row === null ? 0 : 100 + row)),
      );
      assert.ok(item.length === n && rows.every((row, i) => item[i] === (table.item[row] ?? null)));
      assert.ok(point instanceof Tensor);
      assert.deepEqual(
        point.toArray(),
        rows.map((row) => (row === null ? [NaN, NaN] : [2 * row, 2 * row + 1])),
      );
      if (out) assert.ok(id === out.id && item === out.item && point.data === out.point.data);
    },
  );
  check(property, 400);
});

test("only the entries that are picked are read", () => {
  const reads = [];
  const entries = new Proxy(Array(1e6), { get: (target, key) => (reads.push(key), target[key]) });
  takeEach([entries], [7, 3]);
  assert.deepEqual(
    reads.filter((key) => /^\d/.test(String(key))),
    ["7", "3"],
  );
});

test("a table is reordered in place, even by one of its own columns", () => {
  const table = {
    order: Int32Array.of(2, 0, 1),
    name: ["a", "b", "c"],
    size: Uint8Array.of(5, 6, 7),
  };
  takeEach(table, table.order, { out: table });
  assert.deepEqual(table, {
    order: Int32Array.of(1, 2, 0),
    name: ["c", "a", "b"],
    size: Uint8Array.of(7, 5, 6),
  });
});

test("every member is read before another's out can change it", () => {
  const [a, b, list] = [Int32Array.of(1, 2, 3), Int32Array.of(4, 5, 6), ["x", "y", "z"]];
  takeEach([a, b], [1, 2, 0], { out: [b, a] });
  assert.deepEqual(
    [[...a], [...b]],
    [
      [5, 6, 4],
      [2, 3, 1],
    ],
  );
  takeEach([a, a, list, list], [1, 2, 0], { out: [a, a, list, list] });
  assert.deepEqual(
    [[...a], list],
    [
      [6, 4, 5],
      ["y", "z", "x"],
    ],
  );
});

test("resident tensors are reordered on any axis", () => {
  const cache = [0, 10].map((first) =>
    upload({ data: Int32Array.from(range(4, (i) => first + i)), shape: [2, 2] }),
  );
  const taken = takeEach(cache, [1, 0], { axis: -1, out: cache });
  assert.ok(taken.every((tensor, i) => tensor === cache[i]));
  assert.deepEqual(cache[1].toArray(), [
    [11, 10],
    [13, 12],
  ]);
  assert.throws(() => takeEach(cache, [2], { axis: -1 }), { name: "IndexError", axis: 1, size: 2 });
  for (const each of cache) each.dispose();
});

test("a fill is one value for all, or one for each", () => {
  const miss = (fillValue) =>
    takeEach({ n: Int8Array.of(1), s: ["a"] }, [-1], { mode: "fill", fromEnd: false, fillValue });
  assert.deepEqual(miss(7), { n: Int8Array.of(7), s: [7] });
  assert.deepEqual(miss({ s: "none" }), { n: Int8Array.of(0), s: ["none"] });
  assert.throws(() => miss({ m: 1 }), /^TypeError: takeEach: fillValue must have the keys/);
});

test("a call that is refused has written nothing", () => {
  const table = tableOf(3);
  for (const [options, message] of [
    [
      { out: { ...table, point: tableOf(2).point } },
      /^ShapeError: takeEach: the out for arrays.point has shape \[2, 2\]/,
    ],
    [{ out: { ...table, item: [1] } }, /^ShapeError: .*arrays.item has length 1, not 3/],
    [{ out: { id: table.id } }, /^TypeError: .*lacks "item"/],
    [{ out: table, fillValue: { point: "x" } }, /^TypeError: .*must be a number/],
    [{ out: table, axis: 1 }, /^ShapeError: .*arrays.id has shape \[3\], and so no axis 1/],
  ]) {
    assert.throws(() => takeEach(table, [2, 1, 0], options), message);
    assert.deepEqual(table, tableOf(3));
  }
  assert.throws(
    () => takeEach({ ...table, short: [1] }, [0]),
    /^ShapeError: .*arrays.short has length 1/,
  );
  for (const other of [new Map(), table.id, null])
    assert.throws(() => takeEach(other, [0]), /^TypeError: .*object or an Array/);
});

test("what would lose or mix up values is refused, and nothing is written", () => {
  const [a, b, shared] = [Int32Array.of(1, 2), Int32Array.of(3, 4), new Int32Array(3)];
  const frozen = { a, names: Object.freeze(["x", "y"]) };
  const outs = { a: shared.subarray(0, 2), b: shared.subarray(1) };
  for (const [arrays, options, message] of [
    [{ a, b }, { out: outs }, /arrays.a and arrays.b overlap/],
    [frozen, { out: frozen }, /arrays.names is frozen/],
    [{ names: ["x", "y"] }, { out: { names: 0 } }, /must be an Array/],
    [{ a }, { out: { a: 0 } }, /the out for arrays.a must be/],
    [{ rows: [[1], [2]] }, { axis: -1 }, /its only axis is 0/],
  ]) {
    assert.throws(() => takeEach(arrays, [1, 0], options), message);
    assert.deepEqual([...a, ...shared], [1, 2, 0, 0, 0]);
  }
  assert.throws(() => takeEach({}, "junk"), TypeError);
});

test("strided outs are refused exactly when they share a byte", () => {
  const random = seeded();
  const buffer = new ArrayBuffer(512);
  const outcomes = new Set();
  for (let trial = 0; trial < 500; trial++) {
    const outs = range(2, () => {
      const data = new [Uint8Array, Int16Array, Float32Array][random(3)](buffer);
      const inner = 1 + random(2);
      const strides = [2 * inner + random(4), inner].map((step) => (random(4) ? step : -step));
      return { data, shape: [3, 2], strides, offset: 20 + random(8) };
    });
    const bytes = outs.flatMap(({ data: { BYTES_PER_ELEMENT: width }, strides, offset }) =>
      range(6, (i) => offset + (i >> 1) * strides[0] + (i % 2) * strides[1]).flatMap((at) =>
        range(width, (byte) => at * width + byte),
      ),
    );
    const members = outs.map(({ data }) => ({ data: new data.constructor(6), shape: [3, 2] }));
    const call = () => takeEach(members, [2, 0, 1], { out: outs });
    const overlaps = new Set(bytes).size < bytes.length;
    if (overlaps) assert.throws(call, /arrays\[0\] and arrays\[1\] overlap/);
    else call();
    outcomes.add(overlaps);
  }
  assert.equal(outcomes.size, 2);
});

test("outs may interleave, and an array under two keys may be its own out", () => {
  const [a, b, data] = [Int32Array.of(1, 2), Int32Array.of(3, 4), new Int32Array(4)];
  const [first, second] = [0, 1].map((offset) => ({ data, shape: [2], strides: [2], offset }));
  takeEach([a, b], [1, 0], { out: [first, second] });
  assert.deepEqual([...data], [2, 4, 1, 3]);
  takeEach([a, a], [1, 0], { out: [a, a] });
  assert.deepEqual([...a], [2, 1]);
});

test("an object of Arrays, with no options, obeys the same rules", () => {
  const table = { a: ["x", "y", "z"], b: [null, [1], 2] };
  for (const as of [(list) => list, (list) => Int32Array.from(list)]) {
    assert.deepEqual(takeEach(table, as([2, -3, -2])), { a: ["z", "x", "y"], b: [2, null, [1]] });
    for (const index of [3, -4])
      assert.throws(() => takeEach(table, as([0, index])), /^IndexError/);
  }
  for (const index of [0.5, "0", NaN]) assert.throws(() => takeEach(table, [index]), TypeError);
  assert.throws(() => takeEach({ ...table, c: [1] }, [0]), /^ShapeError/);
});
