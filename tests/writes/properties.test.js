// The six writes against the reference, over dtypes, reductions, modes, layouts, routes and arenas.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as ndgather from "ndgather";
import {
  GEOMETRIES,
  check,
  dtype,
  indexStyle,
  layoutFor,
  makeIndices,
  rule,
  shape,
  storage,
} from "../support/arbitraries.js";
import { testMethodsTaken } from "../support/methods.js";
import { REAL_DTYPES, SPREADS, reals, valuesOf } from "../support/numbers.js";
import * as reference from "../support/reference.js";
import { draws, makeItems, makeMask, makeSlicing, storedItems } from "../support/subscripts.js";
import { assertMatches, fillFor, noise, owning, range, relaid } from "../support/tensors.js";
import { convertedTo } from "../support/write-reference.js";
import { broadcastTo, writeCircumstances, writeTrial } from "../support/write-trial.js";

const { assign, explain, put, scatterSlices } = ndgather;
const READS = {
  put: "take",
  putAlongAxis: "takeAlongAxis",
  scatterElements: "gatherElements",
  scatterND: "gatherND",
};

for (const [name, read] of Object.entries(READS)) {
  const calls = fc.tuple(GEOMETRIES[read], rule, indexStyle).map(([call, modes, style]) => {
    const options = { ...call.options, ...modes };
    const indices = makeIndices(call.indexShape, call.lengthAt, style, modes);
    const expected = reference[read](call.shape, indices, options);
    return { sizes: call.shape, indices: indices.typed, options, expected };
  });
  const validCalls = calls.filter(({ expected }) => !expected.culprit);

  test(`${name} matches the reference`, () => {
    const property = fc.property(
      calls,
      writeCircumstances,
      ({ sizes, indices, options, expected }, how) =>
        writeTrial(sizes, expected, how, (x, store, values, more) =>
          ndgather[name](x, store(indices), values, { ...options, ...more }),
        ),
    );
    check(property, 500);
  });

  test(`${read} after ${name} gives the last value written to each element`, () => {
    const property = fc.property(
      validCalls,
      dtype,
      draws,
      ({ sizes, indices, options, expected }, type, random) => {
        const [x, values] = [sizes, expected.shape].map((each) => noise(each, type, random));
        ndgather[name](x, indices, values, options);
        const last = new Map(expected.sources.map((source, i) => [source, i]));
        const sources = expected.sources.map((source) => (source < 0 ? source : last.get(source)));
        const { fillValue } = fillFor(type);
        assertMatches(() => ndgather[read](x, indices, { ...options, fillValue }), values, {
          ...expected,
          sources,
        });
      },
    );
    check(property, 100);
  });

  test(`explain(${name}) lists the values that land on each element, in order`, () => {
    const property = fc.property(
      validCalls,
      draws,
      ({ sizes, indices, options, expected }, random) => {
        const { valuesShape, pick } = broadcastTo(expected.shape, random);
        const landings = range(reference.sizeOf(sizes), () => []);
        for (const [element, source] of expected.sources.entries())
          landings[source]?.push({ element, value: reference.unravel(pick(element), valuesShape) });
        const reduction = random(2)
          ? { reduce: "max", includeSelf: false }
          : { reduce: null, includeSelf: true };
        const values = noise(valuesShape, "float32");
        const got = explain(ndgather[name], sizes, indices, values, { ...options, ...reduction });
        assert.deepEqual(
          [got.shape, got.write],
          [expected.shape, { valuesShape, ...reduction, landings }],
        );
      },
    );
    check(property, 80);
  });
}

const checkAssign = (sizes, items, modes, how) =>
  writeTrial(sizes, reference.index(sizes, items, modes), how, (x, store, values, more) =>
    assign(x, storedItems(items, store), values, { ...modes, ...more }),
  );

test("assign matches the reference", () => {
  const property = fc.property(
    shape(0, 4),
    indexStyle,
    rule,
    draws,
    writeCircumstances,
    (sizes, style, modes, random, how) =>
      checkAssign(sizes, makeItems(sizes, style, modes, random), modes, how),
  );
  check(property, 900);
});

test("assign with a lone mask, dense or sparse, matches the reference", () => {
  const property = fc.property(
    shape(0, 4),
    fc.constantFrom(1, 2, 30),
    draws,
    writeCircumstances,
    (sizes, rarity, random, how) => {
      const first = random(sizes.length + 1);
      const mask = makeMask(sizes.slice(first, first + 1 + random(3)), rarity, random);
      checkAssign(sizes, [...range(first, () => (random(2) ? ":" : "::-1")), mask], {}, how);
    },
  );
  check(property, 400);
});

test("scatterSlices matches the reference, where windows overlap too", () => {
  const windowed = rule.filter(({ mode }) => mode !== "wrap" && mode !== "reflect");
  const property = fc.property(
    shape(0, 4),
    windowed,
    indexStyle,
    draws,
    writeCircumstances,
    (sizes, modes, style, random, how) => {
      const { startsShape, ...slicing } = makeSlicing(sizes, random);
      const options = { ...slicing, ...modes };
      const starts = makeIndices(startsShape, () => 1 + random(3), style, { fromEnd: false });
      writeTrial(
        sizes,
        reference.gatherSlices(sizes, starts, options),
        how,
        (x, store, values, more) =>
          scatterSlices(x, store(starts.typed), values, { ...options, ...more }),
      );
    },
  );
  check(property, 600);
});

test("values of any real dtype and layout are converted to the float dtype of x", () => {
  const floats = fc.constantFrom("float16", "bfloat16", "float32", "float64");
  const property = fc.property(
    shape(0, 3),
    floats,
    fc.constantFrom(...REAL_DTYPES),
    fc.constantFrom(...SPREADS),
    storage,
    draws,
    (sizes, to, from, spread, how, random) =>
      owning((owned) => {
        const { valuesShape, pick } = broadcastTo(sizes, random);
        const [x, values] = [noise(sizes, to), reals(valuesShape, from, spread, random)];
        assign(x, [], relaid(values, layoutFor(valuesShape.length, how), owned));
        const converted = convertedTo(to, values);
        assert.deepEqual(
          valuesOf(x),
          range(x.data.length, (i) => converted[pick(i)]),
        );
      }),
  );
  check(property, 500);
});

test("strings land where the reference says", () => {
  const property = fc.property(GEOMETRIES.take, indexStyle, (call, style) => {
    const options = { ...call.options, mode: "fill" };
    const indices = makeIndices(call.indexShape, call.lengthAt, style, options);
    const { shape: sizes, sources } = reference.take(call.shape, indices, options);
    const words = (letter, each) => ({
      data: range(reference.sizeOf(each), (i) => letter + i),
      shape: each,
      dtype: "string",
    });
    const [x, values] = [words("x", call.shape), words("v", sizes)];
    const wanted = x.data.map((word, at) => values.data[sources.lastIndexOf(at)] ?? word);
    assert.deepEqual(put(x, indices.typed, values, { ...options, copy: true }).data, wanted);
    assert.deepEqual(x, words("x", call.shape));
  });
  check(property, 150);
});

testMethodsTaken(/^(host_copy|write_in_place)/);
