// The masks, groups, joins and positions against their definitions, over dtypes, layouts and places.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as library from "ndgather";
import { check, dtype, layoutFor, shape, storage } from "../support/arbitraries.js";
import {
  RELATIONS,
  firstEqual,
  groupsOf,
  order,
  rowOrder,
  runningSums,
  zipped,
} from "../support/index-reference.js";
import { countBlocks, testMethodsTaken } from "../support/methods.js";
import { REAL_DTYPES, SPREADS, reals, valuesOf } from "../support/numbers.js";
import { coordinatesIn, resolve, sizeOf } from "../support/reference.js";
import {
  INDEX_DTYPES,
  PLACES,
  bytesOf,
  guardedOut,
  noise,
  owning,
  range,
  relaid,
  seeded,
  tensor,
  widthOf,
} from "../support/tensors.js";

// Where the dtypes of a pair begin to disagree.
const EDGES = [0, 7, 8, 15, 24, 31, 32, 53, 60, 63, 64].flatMap((bits) =>
  [-1n, 0n, 1n].flatMap((d) => [2n ** BigInt(bits) + d, d - 2n ** BigInt(bits)]),
);

/** What a property needs to draw tensors, store them anywhere, and check a result. */
function toolsFor(random, storages, owned) {
  const pick = (list) => list[random(list.length)];
  function numbers(sizes, type = pick(REAL_DTYPES)) {
    const mixes = random(2) && !/bool|16$/.test(type);
    const edges = range(sizeOf(sizes), () => pick(EDGES.slice(random(2) * 42)));
    const x = mixes ? tensor(type, edges, sizes) : reals(sizes, type, pick(SPREADS), random);
    return { ...x, values: valuesOf(x) };
  }
  const stored = (x) => relaid(x, layoutFor(x.shape.length, pick(storages)), owned);
  const narrower = (sizes) => sizes.slice(random(sizes.length + 1)).map((n) => (random(3) ? n : 1));
  /** Calls with or without an `out`, and returns the result once its shape and dtype are checked. */
  function result(call, sizes, type) {
    const guarded = random(2) ? guardedOut(sizes, type, pick(PLACES), owned) : null;
    const blocks = countBlocks();
    const found = call({ out: guarded?.out });
    guarded?.checkSentinels();
    assert.deepEqual([found.shape, found.dtype, countBlocks()], [sizes, type, blocks]);
    return guarded?.out ?? found;
  }
  const expect = (call, { shape: sizes, values }, type) =>
    assert.deepEqual(
      valuesOf(result(call, sizes, type)),
      type === "bool" ? values.map(Number) : values,
    );
  return { random, pick, numbers, stored, narrower, result, expect };
}

// Some are longer than a stretch, or than a tile.
const sizes = fc.oneof(
  { weight: 30, arbitrary: shape(0, 4) },
  { weight: 1, arbitrary: fc.constantFrom([1025], [3, 1500], [1100, 2], [17000]) },
);

function holds(name, runs, body, ...more) {
  const storages = fc.array(storage, { minLength: 3, maxLength: 3 });
  const property = fc.property(
    fc.noBias(fc.nat()),
    storages,
    fc.noBias(sizes),
    ...more,
    (seed, how, ...rest) =>
      owning((owned) => void body(toolsFor(seeded(seed), how, owned), ...rest)),
  );
  test(`${name} matches the definition`, () => check(property, runs));
}

holds("compare", 900, ({ pick, numbers, stored, narrower, expect }, sizes) => {
  const [a, b] = [numbers(pick([sizes, narrower(sizes)])), numbers(pick([sizes, narrower(sizes)]))];
  const op = pick(Object.keys(RELATIONS));
  const [left, right] = [stored(a), stored(b)];
  expect(
    (options) => library.compare(left, op, right, options),
    zipped([a, b], RELATIONS[op]),
    "bool",
  );
});

const isTrue = (value) => Number(value) !== 0;

holds("each logical function", 300, ({ numbers, stored, narrower, expect }, sizes) => {
  const [a, b] = [numbers(sizes), numbers(narrower(sizes))];
  const [left, right] = [stored(a), stored(b)];
  const { logicalAnd, logicalNot, logicalOr } = library;
  expect(
    (options) => logicalAnd(left, right, options),
    zipped([a, b], (p, q) => isTrue(p) && isTrue(q)),
    "bool",
  );
  expect(
    (options) => logicalOr(right, left, options),
    zipped([a, b], (p, q) => isTrue(p) || isTrue(q)),
    "bool",
  );
  expect(
    (options) => logicalNot(left, options),
    zipped([a], (p) => !isTrue(p)),
    "bool",
  );
});

/** A tensor of random bits, whose `values` are each element's bytes. */
function anyBits(sizes, type, random) {
  const [x, width] = [noise(sizes, type, random), widthOf(type)];
  return {
    ...x,
    values: range(sizeOf(sizes), (i) => [...bytesOf(x.data).subarray(i * width, (i + 1) * width)]),
  };
}

holds(
  "where",
  400,
  ({ random, pick, numbers, stored, narrower, result }, sizes, type) => {
    const draw = () => pick([sizes, narrower(sizes)]);
    const given = [numbers(draw()), anyBits(draw(), type, random), anyBits(draw(), type, random)];
    const [wanted, args] = [
      zipped(given, (flag, a, b) => (isTrue(flag) ? a : b)),
      given.map(stored),
    ];
    const found = result((options) => library.where(...args, options), wanted.shape, type);
    assert.deepEqual([...bytesOf(found.data)], wanted.values.flat());
  },
  dtype,
);

holds("isIn and indexIn", 500, ({ random, pick, numbers, stored, expect }, sizes) => {
  const x = numbers(sizes);
  const keys = numbers([random(pick([4, 40, 300]))], random(2) ? x.dtype : undefined);
  if (keys.dtype === x.dtype)
    keys.data.set(x.data.subarray(0, keys.data.length >> 1), keys.data.length >> 2);
  const [list, args] = [valuesOf(keys), [stored(x), stored(keys)]];
  const positions = zipped([x], (value) => firstEqual(value, list));
  expect((options) => library.indexIn(...args, options), positions, "int32");
  expect(
    (options) => library.isIn(...args, options),
    zipped([positions], (at) => at < list.length),
    "bool",
  );
});

holds("unique", 600, ({ random, numbers, stored }, sizes) => {
  const x = numbers(sizes);
  const axis = sizes.length > 0 && random(2) ? random(2 * sizes.length) - sizes.length : undefined;
  const options = { axis, sorted: random(2) === 0 };
  const { values, indices, inverse, counts } = library.unique(stored(x), options);
  assert.deepEqual(
    { indices: [...indices], inverse: [...inverse], counts: [...counts] },
    groupsOf(x, options),
  );
  assert.deepEqual(inverse.shape, axis === undefined ? sizes : [sizes.at(axis)]);
  const firsts = library.take(x, indices, { axis });
  assert.deepEqual([values.shape, bytesOf(values.data)], [firsts.shape, bytesOf(firsts.data)]);
});

holds("argsortBy", 400, ({ random, numbers, stored, expect }, sizes) => {
  const keys = range(1 + random(3), () => numbers([sizeOf(sizes)]));
  const [descending, nans] = [keys.map(() => random(2) === 0), random(2) ? "last" : undefined];
  const [values, given] = [
    rowOrder(
      keys.map((key) => key.values),
      descending,
      nans,
    ),
    keys.map(stored),
  ];
  expect(
    (options) => library.argsortBy(given, { ...options, descending, nans }),
    { shape: [values.length], values },
    "int32",
  );
});

holds("the option nans", 300, ({ random, pick, numbers, stored, expect }, sizes) => {
  const x = numbers([sizeOf(sizes)], pick(["float16", "bfloat16", "float32", "float64"]));
  const [descending, given, k] = [random(3) > 0, stored(x), random(6)];
  const values = rowOrder([x.values], [descending], true);
  expect(
    (options) => library.argsort(given, { ...options, descending, nans: "last" }),
    { shape: x.shape, values },
    "int32",
  );
  assert.deepEqual(
    [...library.topK(given, k, { largest: descending, nans: "last" }).indices],
    values.slice(0, k),
  );
});

holds("searchSorted", 500, ({ random, pick, numbers, stored, expect }, sizes) => {
  const values = numbers(sizes);
  const outer = sizeOf(sizes) < 600 && random(2) ? sizes.slice(0, -1) : [];
  const length = random(pick([3, 40, outer.length > 0 ? 9 : 3000]));
  const sorted = numbers([...outer, length], random(2) ? values.dtype : undefined);
  const lines = range(sizeOf(outer), (line) =>
    range(length, (i) => line * length + i).sort((i, k) =>
      order(sorted.values[i], sorted.values[k]),
    ),
  );
  const data = sorted.data.map((_, i) => sorted.data[lines[Math.floor(i / length)][i % length]]);
  const side = pick(["left", "right"]);
  const positions = values.values.map((value, i) => {
    const line = lines[outer.length > 0 ? Math.floor(i / sizes.at(-1)) : 0];
    return line.filter((at) => order(sorted.values[at], value) < (side === "right" ? 1 : 0)).length;
  });
  const args = [stored({ ...sorted, data }), stored(values)];
  expect(
    (options) => library.searchSorted(...args, { ...options, side }),
    { shape: sizes, values: positions },
    "int32",
  );
});

holds("cumsum", 600, ({ random, pick, numbers, stored, expect }, sizes) => {
  const x = numbers(sizes);
  const isFloat = x.dtype.includes("float");
  if (!isFloat && x.dtype !== "bool" && random(3))
    x.data.set(
      tensor(
        x.dtype,
        x.values.map(() => random(100)),
      ).data,
    );
  const type = x.dtype.endsWith("64") ? x.dtype : isFloat ? "float32" : "int32";
  const axis = pick([undefined, ...range(2 * sizes.length, (a) => a - sizes.length)]);
  const add = type === "float32" ? (a, b) => Math.fround(a + b) : (a, b) => a + b;
  const [sums, given] = [runningSums({ shape: sizes, values: valuesOf(x) }, axis, add), stored(x)];
  const call = (options) => library.cumsum(given, { ...options, axis });
  const held = tensor(type, sums.values).data;
  if (isFloat || sums.values.every((sum, i) => sum === held[i])) expect(call, sums, type);
  else assert.throws(call, /^RangeError: cumsum: the sum (up to|of) x.* does not fit/);
});

holds(
  "unravelIndex",
  300,
  ({ random, pick, stored, expect }, sizes, within) => {
    const [size, mode] = [sizeOf(within), pick(["raise", "wrap", "clip", "reflect"])];
    const rule = { mode, fromEnd: random(2) === 0 };
    const reach =
      mode === "raise" && random(4)
        ? () => random(Math.min(size, 128))
        : () => random(4 * size) - 2 * size;
    const positions = tensor(pick(INDEX_DTYPES), range(sizeOf(sizes), reach), sizes);
    const [all, given] = [coordinatesIn(within), stored(positions)];
    const values = Array.from(
      positions.data,
      (each) => all[size > 0 ? resolve(each, size, rule) : -1],
    );
    const call = (options) => library.unravelIndex(given, within, { ...options, ...rule });
    const refused = values.indexOf(undefined);
    if (refused < 0)
      expect(call, { shape: [...sizes, within.length], values: values.flat() }, "int32");
    else assert.throws(call, { name: "IndexError", position: coordinatesIn(sizes)[refused], size });
  },
  shape(0, 4),
);

holds(
  "repeat",
  300,
  ({ random, pick, stored, result }, sizes, type) => {
    const x = anyBits(sizes, type, random);
    const axis = pick([undefined, ...range(sizes.length)]);
    const [flat, along] = axis === undefined ? [[sizeOf(sizes)], 0] : [sizes, axis];
    const counts = range(random(3) ? flat[along] : 1, () => pick([0, 1, 1, 2, 4, 5, 9]));
    const sources = range(flat[along]).flatMap((i) => range(counts[i] ?? counts[0], () => i));
    const grown = flat.with(along, sources.length);
    const inner = sizeOf(flat.slice(along + 1));
    const values = range(sizeOf(grown), (i) => {
      const slice = Math.floor(i / inner);
      return x.values[
        (Math.floor(slice / sources.length) * flat[along] + sources[slice % sources.length]) *
          inner +
          (i % inner)
      ];
    });
    const args = [stored(x), stored(tensor(pick([...INDEX_DTYPES, "float64"]), counts))];
    const found = result((options) => library.repeat(...args, { ...options, axis }), grown, type);
    assert.deepEqual([...bytesOf(found.data)], values.flat());
  },
  dtype,
);

testMethodsTaken(/^search/);
