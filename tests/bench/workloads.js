import {
  fixedIndices,
  floats,
  halves,
  integers,
  permutations,
  q8Blocks,
  seededRandom,
} from "./inputs.js";
import { listJobs } from "./jobs/workloads.js";
import * as loops from "./loops.js";
import { WRITES } from "./writes/workloads.js";

const DEFAULTS = {
  operands: ["x", "indices"],
  measures: ["call", "reuse", "resident"],
  wideRows: false,
};

export const withDefaults = (workload) => ({ ...DEFAULTS, ...workload });

/**
 * `operation` and `options` are ndgather's. `operands` names the fields that it and the loop are
 * passed, in order; `withInputs` builds them on demand. `kept` says that `x` outlives the call, so
 * a contender may hold it in its own memory. `wideRows` says that the time goes on long copies,
 * whose speed depends on addresses: see placements.js. `newIds` has other indices timed at each call.
 */
const WORKLOADS = [
  {
    name: "embed-prompt",
    set: "bulk",
    operation: "take",
    options: { axis: 0 },
    x: floats([30522, 384]),
    kept: true,
    indices: integers("int64", [512], 30522),
    newIds: true,
    loop: loops.wideRows,
    wideRows: true,
  },
  {
    name: "kv-reorder",
    set: "bulk",
    operation: "take",
    options: { axis: 0 },
    x: floats([4, 8, 128, 64]),
    kept: false,
    indices: integers("int32", [4], 4),
    loop: loops.wideRows,
    wideRows: true,
  },
  {
    name: "records",
    set: "bulk",
    operation: "take",
    options: { axis: 0 },
    x: floats([262144, 8]),
    kept: true,
    indices: integers("int32", [262144], 262144),
    loop: loops.rowsOfEight,
  },
  {
    name: "vertices",
    set: "bulk",
    operation: "take",
    options: { axis: 0 },
    x: floats([65536, 3]),
    kept: false,
    indices: integers("int32", [196608], 65536),
    loop: loops.rowsOfThree,
  },
  {
    name: "elements-cached",
    set: "bulk",
    operation: "take",
    options: {},
    x: floats([65536]),
    kept: false,
    indices: integers("int32", [65536], 65536),
    loop: loops.elements,
  },
  {
    name: "elements-large",
    set: "bulk",
    operation: "take",
    options: {},
    x: floats([2 ** 24]),
    kept: true,
    indices: integers("int32", [2 ** 20], 2 ** 24),
    loop: loops.elements,
  },
  {
    name: "columns",
    set: "bulk",
    operation: "take",
    options: { axis: 1 },
    x: floats([1024, 1024]),
    kept: false,
    indices: integers("int32", [256], 1024),
    loop: loops.columns,
  },
  {
    name: "channels",
    set: "bulk",
    operation: "take",
    options: { axis: 2 },
    x: integers("uint8", [720, 1280, 4], 256),
    kept: false,
    indices: fixedIndices([2, 1, 0]),
    loop: loops.threeChannels,
  },
  {
    name: "byte-table",
    set: "bulk",
    operation: "take",
    options: {},
    x: integers("uint8", [256], 256),
    kept: false,
    indices: integers("uint8", [2 ** 20], 256),
    loop: loops.elements,
  },
  {
    name: "sorted-logits",
    set: "bulk",
    operation: "gatherElements",
    options: { axis: 1 },
    x: floats([8, 32000]),
    kept: false,
    indices: permutations([8, 32000]),
    loop: loops.elementsByRow,
  },
  {
    name: "points",
    set: "bulk",
    operation: "gatherND",
    options: {},
    x: floats([512, 512]),
    kept: false,
    indices: integers("int32", [65536, 2], 512),
    loop: loops.points,
  },
  {
    name: "mask",
    set: "bulk",
    operation: "compress",
    options: {},
    x: floats([2 ** 19]),
    kept: false,
    indices: integers("uint8", [2 ** 19], 2),
    loop: loops.masked,
  },
  {
    name: "embed-token",
    set: "latency",
    operation: "take",
    options: { axis: 0 },
    x: floats([30522, 384]),
    kept: true,
    indices: integers("int64", [1], 30522),
    loop: loops.wideRows,
  },
  {
    name: "tiny",
    set: "latency",
    operation: "take",
    options: { axis: 0 },
    x: floats([3, 3, 3]),
    kept: false,
    indices: integers("int32", [2], 3),
    loop: loops.narrowRows,
  },
  {
    name: "bag",
    set: "decoding",
    operation: "embeddingBag",
    options: { reduce: "sum" },
    x: floats([29528, 256]),
    kept: true,
    indices: integers("int32", [256, 32], 29528),
    newIds: true,
    loop: loops.bagSums(32),
  },
  {
    name: "rows-q8_0",
    set: "decoding",
    operation: "embedding",
    options: {},
    x: q8Blocks([30522, 768]),
    kept: true,
    indices: integers("int32", [512], 30522),
    newIds: true,
    loop: loops.q8Rows,
  },
  {
    name: "rows-f16",
    set: "decoding",
    operation: "embedding",
    options: {},
    x: halves([30522, 768]),
    kept: true,
    indices: integers("int32", [512], 30522),
    newIds: true,
    loop: loops.float16Rows,
  },
  ...WRITES,
  ...listJobs(),
].map(withDefaults);

/** The workloads that match any of these names or sets; all of them if none is given. */
export function selectWorkloads(terms) {
  const known = new Set(WORKLOADS.flatMap(({ name, set }) => [set, name]));
  const unknown = terms.find((term) => !known.has(term));
  if (unknown !== undefined) {
    throw new RangeError(`no workload or set "${unknown}"; choose from ${[...known].join(", ")}`);
  }
  if (terms.length === 0) return WORKLOADS;
  return WORKLOADS.filter(({ name, set }) => terms.includes(name) || terms.includes(set));
}

/** The workload as data that a thread can be sent: its operands built, and no loop. */
export function withInputs(workload) {
  const random = seededRandom();
  const built = { ...workload, loop: undefined };
  for (const name of workload.operands) built[name] = workload[name](random, built);
  return built;
}
