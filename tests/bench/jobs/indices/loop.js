// The jobs that make their own indices, as a careful author would write them with no library.

import { Best } from "../best.js";

/** A copy of a loop for each column, so that no copy sees two classes of array. */
const loopsFor = (table, loop) =>
  Object.keys(table).map((name) => [name, new Function(`return ${loop} // ${name}`)()]);

function pick(column, rows, count) {
  const out = new column.constructor(count);
  for (let i = 0; i < count; i++) out[i] = column[rows[i]];
  return out;
}

/** The rows are listed without a branch, which a fifth of them would mispredict. */
function filter({ x: orders }) {
  const { price, stock } = orders;
  const [rows, loops] = [new Int32Array(price.length), loopsFor(orders, pick)];
  const listRows = () => {
    let count = 0;
    for (let i = 0; i < price.length; i++) {
      rows[count] = i;
      count += (price[i] < 0) & (stock[i] >= 60);
    }
    return count;
  };
  return () => {
    const count = listRows();
    return Object.fromEntries(loops.map(([name, loop]) => [name, loop(orders[name], rows, count)]));
  };
}

function group({ keys, amounts }) {
  const [found, sums] = [new Int32Array(keys.length), new Float64Array(keys.length)];
  return () => {
    const placeOf = new Map();
    for (let i = 0; i < keys.length; i++) {
      let place = placeOf.get(keys[i]);
      if (place === undefined) {
        placeOf.set(keys[i], (place = placeOf.size));
        found[place] = keys[i];
        sums[place] = 0;
      }
      sums[place] += amounts[i];
    }
    return { keys: found.slice(0, placeOf.size), sums: sums.slice(0, placeOf.size) };
  };
}

function identity(length) {
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) order[i] = i;
  return order;
}

function sortKeys({ year, price }) {
  return () => identity(year.length).sort((a, b) => year[a] - year[b] || price[a] - price[b]);
}

function bin({ edges, values }) {
  return () => {
    const bins = new Int32Array(values.length);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      let low = 0;
      let high = edges.length;
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (edges[middle] < value) low = middle + 1;
        else high = middle;
      }
      bins[i] = low;
    }
    return bins;
  };
}

/** Open addressing over the bits of the floats, in a table that is reused. */
function weld({
  x: {
    data,
    shape: [count],
  },
}) {
  const words = new Int32Array(data.buffer);
  const bits = Math.ceil(Math.log2(count * 1.25));
  const [slots, kept] = [new Int32Array(2 ** bits), new Int32Array(3 * count)];
  return () => {
    const [triangles, last] = [new Int32Array(count), slots.length - 1];
    slots.fill(-1);
    let distinct = 0;
    for (let i = 0; i < count; i++) {
      const x = words[3 * i];
      const y = words[3 * i + 1];
      const z = words[3 * i + 2];
      const mixed =
        Math.imul(x ^ (x >>> 17), 73856093) ^
        Math.imul(y ^ (y >>> 17), 19349663) ^
        Math.imul(z ^ (z >>> 17), 83492791);
      let slot = mixed >>> (32 - bits);
      let vertex;
      while ((vertex = slots[slot]) >= 0) {
        if (kept[3 * vertex] === x && kept[3 * vertex + 1] === y && kept[3 * vertex + 2] === z)
          break;
        slot = (slot + 1) & last;
      }
      if (vertex < 0) {
        slots[slot] = vertex = distinct++;
        kept[3 * vertex] = x;
        kept[3 * vertex + 1] = y;
        kept[3 * vertex + 2] = z;
      }
      triangles[i] = vertex;
    }
    return { vertices: new Float32Array(kept.slice(0, 3 * distinct).buffer), triangles };
  };
}

function pickOrFill(column, rows, fill) {
  const out = new column.constructor(rows.length);
  for (let i = 0; i < rows.length; i++) out[i] = rows[i] < 0 ? fill : column[rows[i]];
  return out;
}

function join({ keys, table }) {
  const [rows, loops] = [new Int32Array(keys.length), loopsFor(table, pickOrFill)];
  const findRows = () => {
    const rowOf = new Map();
    for (let row = table.id.length - 1; row >= 0; row--) rowOf.set(table.id[row], row);
    for (let i = 0; i < keys.length; i++) rows[i] = rowOf.get(keys[i]) ?? -1;
  };
  return () => {
    findRows();
    return Object.fromEntries(
      loops.map(([name, loop]) => [name, loop(table[name], rows, name === "id" ? 0 : NaN)]),
    );
  };
}

function topP({ x, p }) {
  return () => {
    const order = identity(x.length).sort((a, b) => x[b] - x[a]);
    let count = 0;
    for (let mass = 0; count < x.length && mass < Math.fround(p); count++)
      mass = Math.fround(mass + x[order[count]]);
    return order.subarray(0, count);
  };
}

function bestOf(scores, k) {
  const best = new Best(k);
  let floor = -Infinity;
  for (let i = 0; i < scores.length; i++) if (scores[i] > floor) floor = best.offer(scores[i], i);
  return best.ranking().ids;
}

function beamStep({
  scores: {
    data,
    shape: [width, size],
  },
  caches,
}) {
  return () => {
    const best = bestOf(data, width);
    const reordered = caches.map((cache) => {
      const [out, run] = [new Float32Array(cache.data.length), cache.data.length / width];
      for (const [i, at] of best.entries()) {
        const beam = Math.floor(at / size);
        out.set(cache.data.subarray(beam * run, (beam + 1) * run), i * run);
      }
      return { data: out };
    });
    return { tokens: best.map((at) => at % size), caches: reordered };
  };
}

export const INDEX_PROGRAMS = { filter, group, sortKeys, bin, weld, join, topP, beamStep };
