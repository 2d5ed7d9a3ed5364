// The sweep's reads: take, into a fresh result when plain and into `out` when resident.

import { libraryContender, threadContender } from "../contenders.js";
import { variantsOf } from "../runners/loop.js";
import { compileLoops, makeTake } from "../studies/take.js";
import { withDefaults } from "../workloads.js";

const WIDE_ROW_BYTES = 1024;

const WIDTHS = [
  1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 24, 32, 33, 48, 64, 65, 100, 128, 255, 256, 512, 513, 1023,
  1024, 2048, 4095, 4096,
];
const TYPES = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"];
const TABLE_BYTES = [4, 8, 12, 16, 18, 20, 22, 23, 24, 26, 28].map((power) => 2 ** power);

export const CASES = [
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
  ...[2 ** 16, 2 ** 20].map((length) => ({ order: "grid", width: 12, length, count: 6 * length })),
  ...[2_000_000, 2_200_000, 8_000_000].map((length) => ({ length, count: length })),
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

export const prepare = (task) =>
  compileLoops(task.spec, task.workload.x).flatMap((loop) => variantsOf(loop, task));

export function listContenders(spec) {
  const wideRows = spec.width >= WIDE_ROW_BYTES;
  const { x, indices: data, options } = makeTake(spec);
  const indices = { data, shape: [data.length] };
  const workload = withDefaults({ operation: "take", x, indices, options, wideRows });
  const expected = {
    data: compileLoops(spec, x)[0](x.data, x.shape, data),
    shape: x.shape.with(1, data.length),
  };
  return ["call", "resident"].flatMap((measure) => [
    libraryContender({ workload, expected, measure }),
    threadContender(import.meta.url, { workload, expected, measure, spec }),
  ]);
}
