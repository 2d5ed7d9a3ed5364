// The masks, groups, joins and positions at their edges: odd values, strings, sizes and refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arange,
  argsort,
  argsortBy,
  assign,
  compare,
  cumsum,
  embedding,
  embeddingBag,
  explain,
  indexIn,
  isIn,
  logicalAnd,
  logicalNot,
  put,
  repeat,
  searchSorted,
  take,
  topK,
  unique,
  unravelIndex,
  upload,
  where,
} from "ndgather";
import { RELATIONS, order } from "../support/index-reference.js";
import { methodsOf } from "../support/methods.js";
import { range, seeded, tensor } from "../support/tensors.js";

const BIG = 2n ** 60n;
const broadcast = (data, length) => ({ data, shape: [length], strides: [0] });
const scaled = { data: Int8Array.of(1, 2, 3, 4), shape: [2, 2], scales: [0.5, 2] };

const ANSWERS = [
  [() => unique(tensor("float16", [0x4400, 0x7e00, 0x8000, 0x4400, 0, 0xfc01])).counts, [2, 2, 2]],
  [() => unique({ data: new Int8Array(0), shape: [3, 0] }, { axis: 0 }).counts, [3]],
  [() => unique(5).inverse, 0],
  [() => unique(["b", "a", "b"], { sorted: false }).values, ["b", "a"]],
  [
    () =>
      searchSorted(
        BigUint64Array.from(range(4), (i) => BIG + BigInt(i)),
        [BIG + 2n],
      ),
    [2],
  ],
  [() => searchSorted(Float32Array.of(0.1), 0.1), 0],
  [() => searchSorted(Float32Array.of(0.1), [0.1, 0.2]), [0, 1]],
  [() => compare([BIG + 1n], ">", 2 ** 60), [true]],
  [() => compare(Int8Array.of(-1), "<", BigUint64Array.of(0n)), [true]],
  [() => compare(BigUint64Array.of(0n, 2n ** 64n - 1n), "==", 2n ** 64n - 1n), [false, true]],
  [() => compare(BigUint64Array.of(2n ** 64n - 1n), "<", 2 ** 64), [true]],
  [() => compare(-1n, "<", BigUint64Array.of(0n)), [true]],
  [() => compare(Float32Array.of(0.1), "==", 0.1), [true]],
  [() => compare(0.1, "==", Float32Array.of(0.1)), [true]],
  [() => compare(Float32Array.of(0.1), "==", [0.1]), [false]],
  [() => compare(Float32Array.of(2 ** 24), "<", 2n ** 24n + 1n), [true]],
  [() => compare(Uint8Array.of(44, 255), "<", 300), [true, true]],
  [() => compare(Int32Array.of(0, 1), ">", 0.5), [false, true]],
  [() => compare(tensor("bool", [7, 0]), "==", true), [true, false]],
  [() => isIn([NaN, -0], [NaN, 0]), [false, true]],
  [() => indexIn([NaN], [NaN]), [1]],
  [() => isIn(["a"], []), [false]],
  [() => indexIn([], ["a"]), []],
  [() => where([1, 0], Int8Array.of(1, 2), [7, 8]).dtype, "int8"],
  [() => where([1, 0], 7, BigInt64Array.of(1n, 2n)), [7n, 2n]],
  [
    () => where([[1], [0]], ["a", "b"], "c"),
    [
      ["a", "b"],
      ["c", "c"],
    ],
  ],
  [() => where([1, 0], 1.5, 2), [1.5, 2]],
  [() => where([1, 0], 0, BIG + 1n), [0n, BIG + 1n]],
  [() => where([1, 0], true, 2), [1, 2]],
  [() => cumsum([new Int8Array(), new Int8Array()], { axis: 0 }), [[], []]],
  [() => repeat({ data: [], shape: [2 ** 31 - 1, 0] }, 1, { axis: 0 }).shape, [2 ** 31 - 1, 0]],
  [() => put(new Int32Array(1), [0, 0, 0], compare([1, 2, 3], ">", 1), { reduce: "sum" })[0], 2],
  [() => arange(2 ** 31 - 2, 2 ** 31), [2 ** 31 - 2, 2 ** 31 - 1]],
  [() => arange(-(2 ** 31), 2 ** 31, 2 ** 32 - 1), [-(2 ** 31), 2 ** 31 - 1]],
  [() => arange(2 ** 40, 0), []],
  [() => arange(1n, 3n, { out: new Int32Array(2) }), [1, 2]],
  [() => arange(5, 0, -2, null), [5, 3, 1]],
  [() => cumsum(7), [7]],
  [() => cumsum([-0, -0]), [-0, -0]],
  [() => unravelIndex(0, []), []],
  [() => unravelIndex(-1, [2 ** 26, 2 ** 26]), [2 ** 26 - 1, 2 ** 26 - 1]],
  [() => repeat(7, 2, { axis: 0 }), [7, 7]],
  [
    () => repeat(scaled, [2, 1], { axis: 0 }),
    [
      [0.5, 1],
      [0.5, 1],
      [6, 8],
    ],
  ],
  [() => repeat([1.5], 2, { dtype: "float32" }).dtype, "float32"],
  [() => explain(repeat, [2], [0, 2]).sources, [[1], [1]]],
  [() => take([Int8Array.of(1, 2), Int8Array.of(3, 4)], 1, { axis: 1 }).data, Int8Array.of(2, 4)],
  [() => take([[Uint8Array.of(1)], [Uint8Array.of(2)]], [1], { axis: 0 }), [[[2]]]],
  [() => take([1, 255], [1, 0], { dtype: "uint8" }).data, Uint8Array.of(255, 1)],
  [() => embedding(tensor("int64", [BIG + 1n], [1, 1]), 0, { dtype: "uint64" }), [BIG + 1n]],
  [() => embedding(scaled, 1, { dtype: "int8" }), [6, 8]],
  [() => put(new Float32Array(1), [0], BIG + 2n ** 36n + 1n)[0], 2 ** 60 + 2 ** 37],
  [() => put(new Float32Array(1), [0], -BIG - 2n ** 36n - 1n)[0], -(2 ** 60 + 2 ** 37)],
];

for (const [call, expected] of ANSWERS) {
  test(`${String(call).replace(/\s+/g, " ").slice(6)} gives its answer`, () => {
    const found = call();
    assert.deepEqual(found?.toArray?.() ?? found, expected);
  });
}

const REFUSALS = [
  [() => compare([1], "=", 1), /^TypeError: compare: unknown op "=".*"=="/],
  [
    () => compare([1, 2], "<", [1, 2, 3]),
    /^ShapeError: compare: .*a has shape \[2\] and b has shape \[3\]/,
  ],
  [() => compare(["1"], "==", 1), /^TypeError: compare: strings compare only with strings/],
  [
    () => compare(tensor("complex64", [1, 2], [1]), "==", 1),
    /^TypeError: compare: a must hold real/,
  ],
  [() => compare(scaled, "<", 1), /^TypeError: compare: .*embedding/],
  [
    () => compare(tensor("float16", [0]), "<", Uint16Array.of(1)),
    /^TypeError: compare: b is a Uint16Array/,
  ],
  [() => compare(broadcast([1], 2 ** 40), "<", 1), /^RangeError: compare: .*2\^36/],
  [() => logicalAnd([1], [1], [1]), /^TypeError: logicalAnd: options must be an object/],
  [() => logicalNot(["a"]), /^TypeError: logicalNot: a must hold booleans or numbers/],
  [() => where([1], Int8Array.of(1), Int16Array.of(1)), /^TypeError: where: .*int8 and int16/],
  [() => where([1], Uint8Array.of(1), 300), /^RangeError: where: .*300 does not fit uint8/],
  [() => where([1], [0.5], Uint8Array.of(1)), /^RangeError: where: .*0.5 does not fit uint8/],
  [() => where([1], "a", 1), /^TypeError: where: /],
  [() => isIn([1], [[1]]), /^ShapeError: isIn: keys must be 1-D/],
  [() => isIn([1], new Set([1])), /^TypeError: isIn: keys must be .*not a Set/],
  [() => searchSorted([[1], [2]], [1, 2]), /^ShapeError: searchSorted: sorted must have one axis/],
  [() => searchSorted(1, 1), /^ShapeError: searchSorted: sorted must have one axis/],
  [() => searchSorted([1], 1, { side: "up" }), /^TypeError: searchSorted: unknown side/],
  [() => unique([1], { axis: 1 }), /^ShapeError: unique: axis/],
  [() => unique([1], { out: new Int32Array(1) }), /^TypeError: unique: unknown option "out"/],
  [() => argsortBy([3, 1]), /^TypeError: argsortBy: keys must be an Array of columns/],
  [() => argsortBy([[1], [1, 2]]), /^ShapeError: argsortBy: keys\[1\] must be 1-D, of length 1/],
  [() => argsortBy([]), /^ShapeError: argsortBy: there must be 1 to 1024 keys/],
  [
    () => argsortBy([[1]], { descending: [true, false] }),
    /^ShapeError: argsortBy: descending has 2/,
  ],
  [() => argsort([1], { nans: "first" }), /^TypeError: argsort: unknown nans "first"/],
  [() => topK(["a"], 1), /^TypeError: topK: x must hold real/],
  [() => arange(0, 5, 0), /^RangeError: arange: step must not be 0/],
  [() => arange(0.5), /^TypeError: arange: stop must be an integer/],
  [() => arange(2 ** 31 + 1), /^RangeError: arange: the value 2147483648 does not fit int32/],
  [() => arange(0, 5, 1, 1), /^TypeError: arange: options must be an object/],
  [
    () => cumsum(Int32Array.of(1, 2 ** 31 - 1)),
    /^RangeError: cumsum: the sum up to x\[1\] does not fit int32/,
  ],
  [() => cumsum(["a"]), /^TypeError: cumsum: x must hold numbers/],
  [
    () => unravelIndex([0, 6], [2, 3]),
    /^IndexError: unravelIndex: index 6 at positions\[1\] is outside the flattened shape of size 6/,
  ],
  [
    () => unravelIndex([0], [2], { mode: "fill" }),
    /^TypeError: unravelIndex: coordinates cannot be filled/,
  ],
  [() => repeat([1, 2], [1, -1]), /^RangeError: repeat: .*counts\[1\] is -1/],
  [() => repeat([], -1), /^RangeError: repeat: .*counts is -1/],
  [
    () => repeat([1, 2], [1, 1, 1]),
    /^ShapeError: repeat: counts must be one number, or 1-D, of length 2/,
  ],
  [
    () => repeat([1, 2], [2n ** 63n - 1n, 2n ** 63n - 1n]),
    /^RangeError: repeat: the sum up to counts\[0\]/,
  ],
  [() => repeat([1, 2], 2 ** 30), /^RangeError: repeat: the sum of counts does not fit/],
  [() => repeat([1], 1.5), /^TypeError: repeat: counts must be integers/],
  [
    () => repeat({ data: [1], shape: [1, 2 ** 20], strides: [0, 0] }, 2 ** 30, { axis: 0 }),
    /^RangeError: repeat: /,
  ],
  [() => repeat(scaled, 2), /^TypeError: repeat: .*embedding/],
  [() => take([1, 2], compare([1, 2], "<", 2)), /^TypeError: take: .*flatNonzero/],
  [
    () => take([0.5], [0], { dtype: "int32" }),
    /^RangeError: take: the value 0.5 does not fit int32/,
  ],
  [
    () => take([Int8Array.of(1), Int16Array.of(1)], 0),
    /^TypeError: take: each row must be an Int8Array.*x\[1\]/,
  ],
  [
    () => take([Int8Array.of(1), Int8Array.of(1, 2)], 0),
    /^ShapeError: take: each row .*x\[1\] has length 2/,
  ],
  [() => put([Int8Array.of(1)], [0], 1), /^TypeError: put: .*copy/],
  [
    () => embeddingBag(tensor("int32", [1], [1, 1]), [0], { dtype: "int32" }),
    /^TypeError: embeddingBag: .*float32/,
  ],
  [() => logicalAnd([1], [1], logicalNot([1])), /^TypeError: logicalAnd: a tensor stands where/],
  [() => explain(cumsum, [2]), /^TypeError: cumsum: its result depends on the data's values/],
];

for (const [call, message] of REFUSALS)
  test(`refuses with ${message.source}`, () => assert.throws(call, message));

test("a write that meets a value too large changes nothing", () => {
  const [x, values] = [new Uint8Array(50000), new Int32Array(50000).fill(1).fill(300, -1)];
  assert.throws(() => assign(x, [], values), /300 does not fit uint8/);
  assert.ok(x.every((value) => value === 0));
});

test("rows that have been disposed are refused", () => {
  const row = upload(Int8Array.of(1));
  const rows = [row.data];
  row.dispose();
  assert.throws(() => take(rows, 0), /disposed/);
});

test("strings compare, sort and match as JavaScript's do", () => {
  const random = seeded();
  const pool = ["", "a", "B", "ab", "é", "\u{1F600}", "\uFFFF", "10", "9"];
  for (let round = 0; round < 60; round++) {
    const [a, b] = [1 + random(20), 1 + random(6)].map((length) =>
      range(length, () => pool[random(pool.length)]),
    );
    for (const [op, holds] of Object.entries(RELATIONS)) {
      const pairs = a.map((left) => b.map((right) => holds(left, right)));
      assert.deepEqual(
        compare(
          a.map((each) => [each]),
          op,
          b,
        ).toArray(),
        pairs,
      );
    }
    const ascending = range(a.length).sort((i, k) => order(a[i], a[k]));
    assert.deepEqual([...argsort(a)], ascending);
    assert.deepEqual([...argsortBy([a])], ascending);
    assert.deepEqual([...unique(a).values], [...new Set(a)].sort());
    assert.deepEqual(
      [...isIn(a, b)],
      a.map((each) => b.includes(each)),
    );
    assert.deepEqual(
      [...indexIn(b, a)],
      b.map((each) => [...a, each].indexOf(each)),
    );
    assert.deepEqual(
      [...searchSorted(b.toSorted(), a)],
      a.map((each) => b.filter((other) => other < each).length),
    );
  }
});

test("a list that is not sorted still gives positions in range", () => {
  const random = seeded();
  const [list, values] = [99, 5000].map((length) =>
    Float32Array.from(range(length, () => (random(9) ? random(50) : NaN))),
  );
  assert.ok(searchSorted(list, values).data.every((at) => at >= 0 && at <= 99));
});

test("a few searches of a large plain list read only a few of its elements", () => {
  const list = Float64Array.from({ length: 2 ** 21 }, (_, i) => 2 * i);
  assert.ok(
    methodsOf(() =>
      assert.deepEqual([...searchSorted(list, [-1, 2001, 2 ** 23])], [0, 1001, 2 ** 21]),
    ).includes("search_host_moves"),
  );
  const many = Int32Array.from({ length: 2 ** 17 }, (_, i) => 31 * i);
  assert.ok(
    methodsOf(() =>
      assert.deepEqual(
        searchSorted(list, many).data,
        many.map((v) => Math.ceil(v / 2)),
      ),
    ).includes("borrowed_slab"),
  );
});

test("tables that grow many times keep every key, in words and in rows", () => {
  const [count, distinct] = [700_000, 350_001];
  const keys = Int32Array.from({ length: count }, (_, i) => (i % distinct) << 12);
  const places = keys.map((_, i) => i % distinct);
  for (const x of [
    keys,
    Float64Array.from(keys),
    { data: keys, shape: [count, 5], strides: [1, 0] },
  ]) {
    for (const sorted of [true, false])
      assert.deepEqual(unique(x, { axis: 0, sorted }).inverse.data, places);
  }
  assert.deepEqual(indexIn(keys, keys).data, places);
});

test("results longer than a writer's buffer arrive whole", () => {
  const counting = Int32Array.from({ length: 200_003 }, (_, i) => i);
  assert.deepEqual(arange(counting.length).data, counting);
  assert.deepEqual(
    cumsum(broadcast(Int8Array.of(1), counting.length)).data,
    counting.map((i) => i + 1),
  );
  assert.deepEqual(
    repeat(Int32Array.of(0, 1), [200_000, 3]).data,
    counting.map((i) => i >= 200_000),
  );
  assert.deepEqual(argsortBy([counting], { descending: true }).data, counting.toReversed());
});

test("out may be an input", () => {
  const x = Int32Array.from({ length: 50000 }, (_, i) => i % 2);
  cumsum(x, { out: x });
  where(compare(x, "<", 9), 9, x, { out: x });
  assert.deepEqual(
    x,
    x.map((_, i) => Math.max(Math.ceil(i / 2), 9)),
  );
});
