// The jobs that make their own indices: each is `[name, operation, inputs, settings]`.

import { fineFloats, floats, integers } from "../../inputs.js";
import { several } from "../inputs.js";

const column = (build) => (random) => build(random).data;

/** Distinct int32 keys, far apart and in no order. */
const sparseKeys = (count) =>
  Int32Array.from({ length: count }, (_, i) => Math.imul(i, 48271) >>> 1);

const drawn = (count, keys) => (random) =>
  Int32Array.from({ length: count }, () => keys[random(keys.length)]);

const orders = (rows) => (random) => ({
  price: column(floats([rows]))(random),
  stock: column(integers("int32", [rows], 100))(random),
  id: column(integers("uint32", [rows], 2 ** 30))(random),
  weight: column(floats([rows], "float64"))(random),
  year: column(integers("int16", [rows], 2000))(random),
  kind: column(integers("uint8", [rows], 256))(random),
});

const buyers = (id) => (random) => ({
  id,
  age: column(floats([id.length]))(random),
  credit: column(floats([id.length], "float64"))(random),
});

/** The corners of triangles. Each vertex occurs about six times, near the others of its number. */
const corners = (count) => (random) => {
  const vertices = fineFloats([count / 6, 3])(random).data;
  const data = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const vertex = i % 6 === 0 ? i / 6 : Math.max(0, Math.floor(i / 6) - random(1000));
    data.set(vertices.subarray(3 * vertex, 3 * vertex + 3), 3 * i);
  }
  return { data, shape: [count, 3] };
};

/** Probabilities that fall off as a model's do. */
const probabilities = (count) => (random) => {
  const weights = Float32Array.from({ length: count }, () =>
    Math.exp(12 * (random(2 ** 24) / 2 ** 24) ** 8),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
};

export function listIndexJobs(scale) {
  const [rows, distinct] = [2 ** 19 * scale, 50_000 * scale];
  const edges = (random) => column(fineFloats([65536 * scale]))(random).sort();
  const known = sparseKeys(Math.round(distinct / 0.9));
  return [
    ["filter", "filter", { x: orders(2 * rows) }],
    [
      "group",
      "group",
      {
        keys: drawn(2 * rows, sparseKeys(distinct)),
        amounts: column(floats([2 * rows], "float64")),
      },
    ],
    [
      "sort-keys",
      "sortKeys",
      { year: column(integers("int16", [rows], 2 ** 16)), price: column(fineFloats([rows])) },
    ],
    ["bin", "bin", { edges, values: column(fineFloats([rows / 2])) }],
    ["weld", "weld", { x: corners(600_000 * scale) }],
    ["join", "join", { keys: drawn(rows, known), table: buyers(known.slice(0, distinct)) }],
    ["top-p", "topP", { x: probabilities(32000 * scale) }, { p: 0.9 }],
    [
      "beam-step",
      "beamStep",
      { scores: fineFloats([4, 32000 * scale]), caches: several(24, floats([4, 8, 64, 64])) },
    ],
  ];
}
