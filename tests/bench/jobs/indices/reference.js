// The expected answers of the jobs that make their own indices, by Arrays and Maps. Never timed.

import { flattenAnswer } from "../answer.js";

const exactly = (answer) => ({ data: flattenAnswer(answer) });
const rowsOf = (column) => Array.from(column, (_, row) => row);
const byColumn = (table, make) => Object.entries(table).map(([name, each]) => make(each, name));

/** The rows that have each key, in the order that the keys first occur. */
function rowsByKey(count, keyOf) {
  const groups = new Map();
  for (let row = 0; row < count; row++)
    if (!groups.get(keyOf(row))?.push(row)) groups.set(keyOf(row), [row]);
  return groups;
}

export const INDEX_ANSWERS = {
  filter: ({ x }) =>
    exactly(byColumn(x, (each) => each.filter((_, row) => x.price[row] < 0 && x.stock[row] >= 60))),

  group({ keys, amounts }) {
    const groups = rowsByKey(keys.length, (row) => keys[row]);
    const sums = Float64Array.from(groups.values(), (rows) =>
      rows.reduce((sum, row) => sum + amounts[row], 0),
    );
    return exactly([Int32Array.from(groups.keys()), sums]);
  },

  // Two sorts that keep the order of equals, so that the rival's comparator is not its own check.
  sortKeys({ year, price }) {
    const byPrice = rowsOf(year).sort((a, b) => price[a] - price[b]);
    return exactly(Int32Array.from(byPrice.sort((a, b) => year[a] - year[b])));
  },

  // By merging, with no binary search.
  bin({ edges, values }) {
    const bins = new Int32Array(values.length);
    let below = 0;
    for (const i of rowsOf(values).sort((a, b) => values[a] - values[b])) {
      while (edges[below] < values[i]) below++;
      bins[i] = below;
    }
    return exactly(bins);
  },

  weld({ x: { data, shape } }) {
    const vertexAt = (row) => data.subarray(3 * row, 3 * row + 3);
    const groups = [...rowsByKey(shape[0], (row) => vertexAt(row).join()).values()];
    const triangles = new Int32Array(shape[0]);
    for (const [vertex, rows] of groups.entries()) for (const row of rows) triangles[row] = vertex;
    return exactly([Float32Array.from(groups.flatMap(([row]) => [...vertexAt(row)])), triangles]);
  },

  join({ keys, table }) {
    const groups = rowsByKey(table.id.length, (row) => table.id[row]);
    const joined = (each, name) =>
      Float64Array.from(keys, (key) => each[groups.get(key)?.[0]] ?? (name === "id" ? 0 : NaN));
    return exactly(byColumn(table, joined));
  },

  topP({ x, p }) {
    const order = rowsOf(x).sort((a, b) => x[b] - x[a]);
    let mass = 0;
    const last = order.findIndex((id) => (mass = Math.fround(mass + x[id])) >= Math.fround(p));
    return exactly(Int32Array.from(order.slice(0, last + 1)));
  },

  beamStep({
    scores: {
      data,
      shape: [width, size],
    },
    caches,
  }) {
    const best = rowsOf(data)
      .sort((a, b) => data[b] - data[a])
      .slice(0, width);
    const reordered = caches.map((cache) => {
      const run = cache.data.length / width;
      const from = (at) => Math.floor(best[Math.floor(at / run)] / size) * run + (at % run);
      return { data: cache.data.map((_, at) => cache.data[from(at)]) };
    });
    return exactly({ tokens: best.map((at) => at % size), caches: reordered });
  },
};
