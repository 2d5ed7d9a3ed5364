// The option `dtype`, which converts while reading.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import * as ndgather from "ndgather";
import {
  GEOMETRIES,
  check,
  indexStyle,
  layoutFor,
  makeIndices,
  rule,
  storage,
} from "../support/arbitraries.js";
import { storedIn } from "../support/fixtures.js";
import { REAL_DTYPES, SPREADS, reals, toFloat16, toFloat32, valuesOf } from "../support/numbers.js";
import * as reference from "../support/reference.js";
import {
  assertMatches,
  guardedOut,
  owning,
  range,
  relaid,
  seeded,
  tensor,
} from "../support/tensors.js";

const { asStrided, compress, embedding, embeddingBag, gatherSlices, index, take } = ndgather;
const DIGESTS = JSON.parse(readFileSync(new URL("../fixtures/patterns.json", import.meta.url)));
const digestOf = (data) => createHash("sha256").update(data).digest("hex");
const FILL = 0.1;

/** Checks that `call(options)` gives the elements of the row-major `x` at `sources`, converted. */
function checkConverted(call, x, expected, dtype, place, owned) {
  if (expected.culprit) return assertMatches(() => call({ dtype }), x, expected);
  const guarded = place && guardedOut(expected.shape, dtype, place, owned);
  const result = call({ dtype, fillValue: FILL, out: guarded?.out });
  assert.deepEqual([result.shape, result.dtype], [expected.shape, dtype]);
  const values = valuesOf(x);
  const found = valuesOf({ data: storedIn(result), dtype });
  for (const [i, source] of expected.sources.entries()) {
    const value = source === reference.FILLED ? FILL : values[source];
    const wanted = dtype === "float16" ? toFloat16(Number(value)) : toFloat32(value);
    if (!Object.is(found[i], wanted)) assert.fail(`element ${i} is ${found[i]}, not ${wanted}`);
  }
  guarded?.checkSentinels();
}

const situation = fc.record({
  from: fc.constantFrom(...REAL_DTYPES),
  to: fc.constantFrom("float32", "float16"),
  spread: fc.constantFrom(...SPREADS),
  how: storage,
  place: fc.constantFrom(undefined, "plain", "resident", "arena 1"),
});

for (const [name, geometry] of Object.entries(GEOMETRIES)) {
  test(`${name} converts over dtypes, strides, modes and routes`, () => {
    const property = fc.property(
      geometry,
      rule,
      indexStyle,
      situation,
      (call, modes, style, { from, to, spread, how, place }) =>
        owning((owned) => {
          const options = { ...call.options, ...modes };
          const indices = makeIndices(call.indexShape, call.lengthAt, style, modes);
          const x = reals(call.shape, from, spread, seeded(how.seed));
          const stored = relaid(x, layoutFor(x.shape.length, how), owned);
          const read = (more) => ndgather[name](stored, indices.typed, { ...options, ...more });
          checkConverted(read, x, reference[name](call.shape, indices, options), to, place, owned);
        }),
    );
    check(property, 300);
  });
}

test("fill lands in the right place, in narrow and wide runs past the staging areas", () => {
  const random = seeded();
  for (const [rows, columns, count] of [
    [5, 1, 40000],
    [5, 3, 9000],
    [40000, 1, 50],
    [4, 2049, 20],
    [2, 40001, 3],
  ]) {
    for (const [from, to] of [
      ["int8", "float32"],
      ["float64", "float16"],
      ["float16", "float32"],
    ]) {
      owning((owned) => {
        const x = reals([rows, columns], from, "noise", random);
        const stored = random(2) ? x : owned[owned.push(ndgather.upload(x)) - 1];
        const ids = range(count, (i) => (i % 3 === 1 ? rows : random(rows)));
        const sources = ids.flatMap((id) =>
          range(columns, (c) => (id === rows ? reference.FILLED : id * columns + c)),
        );
        const read = (more) => take(stored, ids, { axis: 0, mode: "fill", ...more });
        const place = [undefined, "plain", "resident"][random(3)];
        checkConverted(read, x, { shape: [count, columns], sources }, to, place, owned);
      });
    }
  }
});

test("the other reads convert too", () => {
  const mask = tensor(
    "bool",
    range(9000, (i) => i % 3 > 0),
  );
  const kept = range(9000).filter((i) => mask.data[i]);
  const slices = { offsetDims: [1], collapsedSliceDims: [], startIndexMap: [0], sliceSizes: [2] };
  const gap = reference.FILLED;
  const reads = [
    [(x, o) => index(x, [-1], o), [], [8999]],
    [(x, o) => index(x, ["::-1"], o), [9000], range(9000).reverse()],
    [(x, o) => index(x, [mask], o), [6000], kept],
    [(x, { dtype, out }) => compress(x, mask, { dtype, out }), [6000], kept],
    [
      (x, o) => asStrided(x, { shape: [3], strides: [5000], mode: "fill", ...o }),
      [3],
      [0, 5000, gap],
    ],
    [
      (x, o) => gatherSlices(x, [[8999], [4]], { ...slices, mode: "fill", ...o }),
      [2, 2],
      [gap, gap, 4, 5],
    ],
  ];
  for (const from of ["int16", "float32", "bfloat16"]) {
    const x = reals([9000], from, "noise", seeded());
    for (const [read, shape, sources] of reads) {
      for (const to of ["float32", "float16"])
        checkConverted((o) => read(x, o), x, { shape, sources }, to);
    }
  }
});

test("every 16-bit pattern widens as in NumPy", () => {
  for (const dtype of ["float16", "bfloat16"]) {
    const { data } = index(tensor(dtype, range(65536)), [":"], { dtype: "float32" });
    assert.equal(
      digestOf(data.map((value) => (Number.isNaN(value) ? 12345.678 : value))),
      DIGESTS[dtype],
    );
  }
});

test("every float16, every tie between two, and the tie's neighbours round as in NumPy", () => {
  const halves = [...valuesOf(tensor("float16", range(0x7c00))), 65536];
  const near = Float32Array.from(
    range(4 * 0x7c00, (i) =>
      i % 4 === 0 ? halves[i / 4] : (halves[i >> 2] + halves[(i >> 2) + 1]) / 2,
    ),
  );
  const bits = new Int32Array(near.buffer);
  bits.set(bits.map((each, i) => each + [0, -1, 0, 1][i % 4]));
  const x = {
    data: Float32Array.from([...near, ...near.map((each) => -each)]),
    shape: [2, near.length],
  };
  const dtype = "float16";
  for (const result of [
    index(x, [":"], { dtype }),
    embedding(x, [0, 1], { dtype }),
    embeddingBag(x, [[0], [1]], { dtype, reduce: "max" }),
  ])
    assert.equal(digestOf(result.data), DIGESTS.rounding);
});

test("a float64 on either side of a tie is rounded once", () => {
  const [x, dtype] = [[[65519.999, 1 + 2 ** -11 + 2 ** -40, 2 ** -25 + 2 ** -60]], "float16"];
  const wanted = [65504, 1 + 2 ** -10, 2 ** -24];
  assert.deepEqual(take(x, 0, { axis: 0, dtype }).toArray(), wanted);
  assert.deepEqual(embedding(x, 0, { dtype }).toArray(), wanted);
});

test("float16 is held in a Float16Array where there is one, unless the input was a Uint16Array", () => {
  const classOf = (x) => take(x, [0], { dtype: "float16" }).data.constructor;
  assert.equal(classOf([1]), globalThis.Float16Array ?? Uint16Array);
  assert.equal(classOf(tensor("bfloat16", [1])), Uint16Array);
});

test("the usual fill is NaN, whatever the input's dtype", () => {
  for (const dtype of ["float32", "float16"])
    assert.deepEqual(take(Int8Array.of(1), [1, 0], { mode: "fill", dtype }).toArray(), [NaN, 1]);
});

test("a dtype or data that is not real, and an out of the input's dtype are refused", () => {
  assert.throws(
    () => take([1], [0], { dtype: "complex64" }),
    /^TypeError: take: .*"complex64".*int32.*float32/,
  );
  assert.throws(() => take(["a"], [0], { dtype: "float32" }), /^TypeError: take: x .*string/);
  assert.throws(
    () => take([1], [0], { dtype: "float32", out: new Float64Array(1) }),
    /^TypeError: take: out has dtype float64.*float32/,
  );
});
