// `normalize` gives a vector's direction, whatever its size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embedding, embeddingBag, embeddingDot } from "ndgather";
import { range, seeded } from "../support/tensors.js";

const normalize = true;
const SIZES = [1e300, 1e200, 1e39, 1, 1e-46, 1e-200, 2 ** -1070];

function assertNear(result, wanted) {
  const found = [...result];
  assert.ok(
    wanted.every((value, i) => Math.abs(found[i] - value) < 1e-6),
    `${found}, not ${wanted}`,
  );
}

test("float64 beyond the range of float32 keeps its direction, as a row, a bag or a query", () => {
  for (const size of SIZES) {
    const table = [
      [3 * size, 0],
      [0, -4 * size],
      [3 * size, -4 * size],
    ];
    assertNear(embedding(table, [0, 2], { normalize }), [1, 0, 0.6, -0.8]);
    assertNear(embeddingBag(table, [0, 1], { normalize }), [0.6, -0.8]);
    assertNear(embeddingBag([table.slice(0, 2)], null, { normalize }), [0.6, -0.8]);
    for (const other of SIZES)
      assertNear(embeddingDot(table, [0, other], { normalize }), [0, -1, -0.8]);
  }
});

test("a long bag or query whose largest entries come last is rescaled on the way", () => {
  const ids = range(3000, (i) => (i < 2998 ? 0 : i - 2997));
  assertNear(
    embeddingBag(
      [
        [1e100, 0],
        [3e200, 0],
        [0, 4e200],
      ],
      ids,
      { normalize },
    ),
    [0.6, 0.8],
  );
  const query = range(5000, (i) => (i === 0 ? 3e200 : i === 4999 ? 4e200 : 0));
  const first = { data: Float32Array.from(query, (_, i) => i === 0), shape: [1, 5000] };
  assertNear(embeddingDot(first, query, { normalize }), [0.6]);
});

test("a bag keeps its direction where its largest entry has no part in it", () => {
  const largest = [
    [-1e300, -1e300],
    [3, 4],
  ];
  assertNear(embeddingBag(largest, [0, 1], { normalize, reduce: "max" }), [0.6, 0.8]);
  assertNear(embeddingBag(largest, [0, 1], { normalize, weights: [0, 1] }), [0.6, 0.8]);
});

test("a cosine never leaves -1 to 1", () => {
  assert.deepEqual(embeddingDot([[1, 1, 2]], [1, 1, 2], { normalize }).toArray(), [1]);
  const random = seeded();
  for (const Class of [Float32Array, Float64Array, Int8Array]) {
    for (const columns of range(200, (i) => 2 + (i % 40))) {
      const data = Class.from(range(columns, () => 1 + random(99)));
      const table = { data, shape: [1, columns] };
      const both = {
        data: Float32Array.of(...data, ...data.map((each) => -each)),
        shape: [2, columns],
      };
      const scores = [data, both].flatMap((query) => [
        ...embeddingDot(table, query, { normalize }),
      ]);
      assertNear(scores, [1, 1, -1]);
      assert.ok(
        scores.every((score) => Math.abs(score) <= 1),
        String(scores),
      );
    }
  }
});
