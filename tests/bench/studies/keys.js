// Whether ordinary patterns of keys slow the hash table, and what an Array of booleans costs as a mask.

import { flatNonzero, unique } from "../../../js/index.js";
import { formatRatio, formatTime } from "../format.js";
import { seededRandom } from "../inputs.js";
import { timeInterleaved } from "../timing.js";

const COUNT = 2 ** 18;
const random = seededRandom();
const listOf = (Class, valueAt) => Class.from({ length: COUNT }, (_, i) => valueAt(i));

const PATTERNS = {
  "Multiples of 8,192": () => listOf(Int32Array, (i) => i << 13),
  "0, 1, 2 and so on": () => listOf(Int32Array, (i) => i),
  "All equal": () => listOf(Int32Array, () => 7),
  "float32 that differ in their high bits": () =>
    new Float32Array(listOf(Int32Array, (i) => i << 12).buffer),
  "float64 that differ in their high bits": () =>
    new Float64Array(listOf(BigInt64Array, (i) => BigInt(i) << 44n).buffer),
  "Timestamps in milliseconds": () => listOf(Float64Array, (i) => 1.7e12 + 1000 * i),
  "Timestamps in nanoseconds": () =>
    listOf(BigInt64Array, (i) => (1_700_000_000n + BigInt(i)) * 10n ** 9n),
  "Multiples of 2^32": () => listOf(BigInt64Array, (i) => BigInt(i) << 32n),
  "Points of a grid": () => ({
    data: Float32Array.from(
      { length: 3 * COUNT },
      (_, at) => (Math.floor(at / 3) >> (6 * (at % 3))) & 63,
    ),
    shape: [COUNT, 3],
  }),
};

/** Keys of the same class and shape, whose bits are random. */
function randomLike(x) {
  const { buffer, constructor } = x.data ?? x;
  const data = new constructor(new Int32Array(buffer).map(() => random(2 ** 30)).buffer);
  return x.shape ? { ...x, data } : data;
}

function listTrue(flags) {
  const positions = new Int32Array(flags.length);
  let count = 0;
  for (let i = 0; i < flags.length; i++) {
    positions[count] = i;
    count += +flags[i];
  }
  return positions.subarray(0, count);
}

export async function run(isWanted) {
  const table = [["Call", "Time", "As a multiple of", "Is"]];
  async function add(name, yardstick, calls) {
    const [theirs, ours] = await timeInterleaved(calls.map((run) => ({ run })));
    table.push([
      name,
      formatTime(ours.medianMs),
      yardstick,
      formatRatio(ours.medianMs / theirs.medianMs),
    ]);
  }
  for (const name of Object.keys(PATTERNS).filter(isWanted)) {
    const keys = PATTERNS[name]();
    const calls = [randomLike(keys), keys].map((x) => () => unique(x, { axis: 0, sorted: false }));
    await add(`unique: ${name}`, "Random keys", calls);
  }
  const flags = Array.from({ length: 100_000 }, () => random(2) === 0);
  if (isWanted("booleans"))
    await add("flatNonzero: 100,000 booleans", "A loop", [
      () => listTrue(flags),
      () => flatNonzero(flags),
    ]);
  return table;
}
