// take against the JS loop, plain and resident, varying one thing at a time.

import { take, upload } from "ndgather";
import { findDifference } from "../reference.js";
import { formatRatio, formatTime, geometricMean } from "../report.js";
import { timeInterleaved } from "../timing.js";
import { keeping, makeTake } from "./take.js";

const WIDTHS = [
  1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 24, 32, 33, 48, 64, 65, 100, 128, 255, 256, 512, 513, 1023,
  1024, 2048, 4095, 4096,
];
const TYPES = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"];
const TABLE_BYTES = [4, 8, 12, 16, 18, 20, 22, 23, 24, 26, 28].map((power) => 2 ** power);

const CASES = [
  ...WIDTHS.map((width) => ({ width, length: Math.ceil(2 ** 18 / width) })),
  ...WIDTHS.filter((_, i) => i % 2 === 0).map((width) => ({
    width,
    length: Math.ceil(2 ** 25 / width),
    count: Math.min(2 ** 15, 2 ** 22 / width) | 0,
  })),
  ...TYPES.flatMap((type) => [1, 4].map((width) => ({ type, width, length: 127 }))),
  ...["fast", "wrap", "clip", "fill", "reflect"].map((mode) => ({ mode })),
  ...["wrap", "clip", "fill", "reflect"].flatMap((mode) =>
    ["outside", "far"].map((order) => ({ mode, order })),
  ),
  ...["sorted", "repeated", "consecutive"].flatMap((order) =>
    [2 ** 16, 2 ** 24].map((length) => ({ order, length })),
  ),
  ...TABLE_BYTES.flatMap((bytes) =>
    [2 ** 12, 2 ** 18].map((count) => ({ length: bytes / 4, count })),
  ),
  ...[
    [4, 1],
    [4, 3],
    [5, 5],
    [16, 8],
    [64, 1],
    [64, 100],
    [1024, 2],
    [1024, 600],
    [16384, 1000],
  ].flatMap(([length, count]) =>
    [1, 4, 32].map((width) => ({
      outer: Math.ceil(2 ** 22 / length / Math.max(width, 4)),
      length,
      count,
      width,
    })),
  ),
];

function measure(spec) {
  const { x, indices, options, loops } = makeTake(spec);
  const expected = loops[0](x.data, indices);
  return keeping(async (keep) => {
    const [table, picks] = [x, indices].map((each) => keep(upload(each)));
    const into = { ...options, out: keep(upload(take(x, indices, options))) };
    const reused = expected.slice();
    const ours = [() => take(x, indices, options), () => take(table, picks, into)];
    into.out.data.fill(1);
    for (const call of ours) {
      const difference = findDifference(call().data, expected);
      if (difference) throw new Error(`${JSON.stringify(spec)}: ${difference}`);
    }
    const theirs = [undefined, reused].flatMap((out) =>
      loops.map((loop) => () => loop(x.data, indices, out)),
    );
    const times = await timeInterleaved(
      [...ours, ...theirs].map((run) => ({ run })),
      0.1,
    );
    return times.slice(0, 2).map(({ medianMs }, i) => {
      const rivals = times.slice(2 + i * loops.length).slice(0, loops.length);
      return { medianMs, ratio: Math.min(...rivals.map((each) => each.medianMs)) / medianMs };
    });
  });
}

export async function run(isWanted) {
  const [rows, ratios] = [[], [[], []]];
  for (const spec of CASES) {
    const label = Object.entries(spec).flat().join(" ");
    if (!isWanted(label)) continue;
    const results = await measure(spec);
    results.forEach(({ ratio }, i) => ratios[i].push(ratio));
    rows.push([
      label,
      ...results.flatMap((each) => [
        formatTime({ status: "timed", ...each }),
        formatRatio(each.ratio),
      ]),
    ]);
  }
  const summary = (label, reduce) => [
    label,
    ...ratios.flatMap((each) => ["", formatRatio(reduce(each))]),
  ];
  return [
    ["Case", "Plain", "Ratio", "Resident", "Ratio"],
    ...rows,
    summary(`Geometric mean of ${rows.length}`, geometricMean),
    summary("Minimum", (each) => Math.min(...each)),
  ];
}
