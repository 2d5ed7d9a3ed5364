// The sweep's rankings: topK of each of `lines` rows, against a heap.

import { ARRAY_CLASSES } from "../../support/fixtures.js";
import { THIS_BUILD, threadContender } from "../contenders.js";
import { seededRandom } from "../inputs.js";
import { Best } from "../jobs/best.js";

const DEFAULTS = { dtype: "float32", length: 2 ** 16, lines: 1, k: 10, order: "random" };

export const CASES = [
  ...[1000, 32000, 2 ** 20].flatMap((length) => [1, 10, 100].map((k) => ({ length, k }))),
  ...[1000, 20000].map((k) => ({ k })),
  ...["uint8", "int32", "float64"].map((dtype) => ({ dtype })),
  ...["ascending", "descending"].map((order) => ({ order })),
  ...[
    [8, 1],
    [8, 2],
    [64, 1],
    [64, 8],
    [1000, 1],
    [1000, 5],
  ].map(([length, k]) => ({ lines: Math.ceil(2 ** 16 / length), length, k })),
];

function findGreatest({ data, shape: [lines, length] }) {
  const ids = new Int32Array(lines);
  for (let line = 0, from = 0; line < lines; line++, from += length) {
    let greatest = data[from];
    for (let i = 1; i < length; i++) {
      if (data[from + i] <= greatest) continue;
      greatest = data[from + i];
      ids[line] = i;
    }
  }
  return ids;
}

function findBest({ data, shape: [lines, length] }, k) {
  const ids = new Int32Array(lines * k);
  for (let line = 0, from = 0; line < lines; line++, from += length) {
    const best = new Best(k);
    for (let i = 0, floor = -Infinity; i < length; i++) {
      if (data[from + i] > floor) floor = best.offer(data[from + i], i);
    }
    ids.set(best.ranking().ids, line * k);
  }
  return ids;
}

export async function prepare({ x, k, isLoop, isResident }) {
  if (isLoop) return [{ run: (k === 1 ? findGreatest : findBest).bind(undefined, x, k) }];
  const { topK, upload } = await import(THIS_BUILD);
  const run = topK.bind(undefined, isResident ? upload(x) : x, k);
  return [{ run, read: ({ indices }) => indices.data }];
}

export function listContenders(given) {
  const { dtype, length, lines, k, order } = { ...DEFAULTS, ...given };
  const random = seededRandom();
  const data = ARRAY_CLASSES[dtype].from({ length: lines * length }, () => random(2 ** 24));
  if (order !== "random") data.sort();
  if (order === "descending") data.reverse();
  const x = { data, shape: [lines, length] };
  const task = { x, k, expected: { data: findBest(x, k) } };
  return [false, true].flatMap((isResident) =>
    [false, true].map((isLoop) =>
      threadContender(import.meta.url, { ...task, isResident, isLoop }),
    ),
  );
}
