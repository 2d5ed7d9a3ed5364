// Random calls for the property tests.
import fc from "fast-check";
import { sizeOf } from "./reference.js";
import { ARRAY_CLASSES, INDEX_DTYPES, MODES, PLACES, range, seeded, tensor } from "./tensors.js";

/** Seeded and quick, unless PROPERTY_SEED or PROPERTY_SECONDS asks for more. */
export function check(property, numRuns) {
  const seconds = Number(process.env.PROPERTY_SECONDS ?? 0);
  const length = seconds ? { numRuns: 1e9, interruptAfterTimeLimit: seconds * 1000 } : { numRuns };
  return fc.assert(property, { seed: Number(process.env.PROPERTY_SEED ?? 1), ...length });
}

export const between = (min, max) => fc.integer({ min, max });

/** Mostly short, sometimes empty, and sometimes long enough for several vectors. */
export const size = fc.oneof(
  { weight: 12, arbitrary: fc.noBias(between(1, 4)) },
  { weight: 3, arbitrary: between(5, 24) },
  { weight: 1, arbitrary: fc.constant(0) },
);

export const shape = (minLength, maxLength) =>
  fc.array(size, { minLength, maxLength }).filter((sizes) => sizeOf(sizes) <= 600);

export const dtype = fc.constantFrom(...Object.keys(ARRAY_CLASSES));

export const rule = fc.record(
  { mode: fc.constantFrom(...MODES), fromEnd: fc.boolean() },
  { requiredKeys: ["mode"] },
);

/** How a tensor of any rank is stored: give the result of this to `layoutFor`. */
export const storage = fc.record({
  place: fc.constantFrom(...PLACES),
  strided: fc.boolean(),
  seed: fc.nat(),
});

export function layoutFor(rank, { place, strided, seed }) {
  if (!strided) return { place };
  const random = seeded(seed);
  const keys = range(rank, () => random(100));
  const order = range(rank).sort((a, b) => keys[a] - keys[b]);
  const gaps = range(rank, () => [1, 1, -1, 2, -3][random(5)]);
  // A wide gap leaves too little of the data read for it to be staged.
  if (rank > 0 && random(3) === 0) gaps[order[0]] *= 40;
  return { place, order, gaps };
}

/** What the values of a tensor of indices are like: give the result of this to `makeIndices`. */
export const indexStyle = fc.record({
  type: fc.constantFrom(...INDEX_DTYPES, "float64"),
  reach: fc.constantFrom("inside", "inside", "once outside", "near", "far"),
  seed: fc.nat(),
});

const EXTREMES = [7, 8, 15, 16, 31, 32, 52, 63, 64].flatMap((bits) =>
  [-1n, 0n, 1n].flatMap((d) => [2n ** BigInt(bits) + d, -(2n ** BigInt(bits)) + d]),
);

/**
 * Indices for axes whose lengths `lengthAt(i)` gives, as `{ shape, values }` for the reference and
 * as `typed` for the library. Under `fast`, which promises nothing outside the axis, all are inside.
 */
export function makeIndices(indexShape, lengthAt, { type, reach, seed }, { mode, fromEnd }) {
  const random = seeded(seed);
  const count = sizeOf(indexShape);
  const odd = random(count);
  const negatives = !type.startsWith("u") && (fromEnd ?? (mode === "raise" || mode === "fast"));
  const drawn = range(count, (i) => {
    const n = lengthAt(i);
    if (mode === "fast" || reach === "inside" || (reach === "once outside" && i !== odd)) {
      const position = random(Math.min(n, 127));
      return BigInt(negatives && random(3) === 0 && n > 0 ? -1 - position : position);
    }
    if (reach === "far" && random(8) === 0) return EXTREMES[random(EXTREMES.length)];
    return BigInt(reach === "far" ? random(2e9) - 1e9 : random(5 * n + 3) - 2 * n - 1);
  });
  const bits = type === "float64" ? 53 : 8 * ARRAY_CLASSES[type].BYTES_PER_ELEMENT;
  const typed = tensor(
    type,
    drawn.map((value) => BigInt.asIntN(bits, value)),
    indexShape,
  );
  return { shape: indexShape, values: [...typed.data], typed };
}

const withSign = (axis, rank) => fc.constantFrom(axis, axis - rank);
const withAxis = (shapes) =>
  shapes.chain((sizes) => fc.tuple(fc.constant(sizes), between(0, sizes.length - 1)));

// Each of these gives `{ shape, indexShape, options, lengthAt }` for one operation.

const flatTake = fc.tuple(shape(0, 4), shape(0, 2)).map(([sizes, indexShape]) => ({
  shape: sizes,
  indexShape,
  options: {},
  lengthAt: () => sizeOf(sizes),
}));

const axisTake = withAxis(shape(1, 4)).chain(([sizes, axis]) =>
  fc
    .tuple(withSign(axis, sizes.length), between(0, axis), shape(0, 2))
    .map(([given, batchDims, picked]) => ({
      shape: sizes,
      indexShape: [...sizes.slice(0, batchDims), ...picked],
      options: { axis: given, batchDims },
      lengthAt: () => sizes[axis],
    }))
    .filter(({ indexShape }) => sizeOf(indexShape) * sizeOf(sizes.with(axis, 1)) <= 3000),
);

const elements = (otherSize) =>
  withAxis(shape(1, 4)).chain(([sizes, axis]) =>
    fc
      .tuple(
        withSign(axis, sizes.length),
        ...sizes.map((n, a) => (a === axis ? size : otherSize(n))),
      )
      .map(([given, ...indexShape]) => ({
        shape: sizes,
        indexShape,
        options: { axis: given },
        lengthAt: () => sizes[axis],
      })),
  );

const tuples = shape(0, 4).chain((sizes) =>
  fc
    .tuple(between(0, sizes.length), between(0, sizes.length), shape(0, 2))
    .map(([a, b, outer]) => {
      const [batchDims, length] = [Math.min(a, b), Math.abs(a - b)];
      return {
        shape: sizes,
        indexShape: [...sizes.slice(0, batchDims), ...outer, length],
        options: { batchDims },
        lengthAt: (i) => sizes[batchDims + (i % length)],
      };
    })
    .filter(({ indexShape }) => sizeOf(indexShape.slice(0, -1)) * sizeOf(sizes) <= 8000),
);

export const GEOMETRIES = {
  take: fc.oneof(flatTake, axisTake, axisTake),
  takeAlongAxis: elements((n) => (n === 1 ? between(0, 4) : fc.constantFrom(n, n, 1))),
  gatherElements: elements((n) => fc.oneof(fc.constant(n), between(0, n))),
  gatherND: tuples,
};
