// Generated from wasm/boundary.h by `make build`. Do not edit.

/**
 * @import { View } from "../core/tensor/view.js"
 * @import { Arena as Memory } from "../core/binding/arena.js"
 * @import { Message } from "../core/binding/message.js"
 */

/**
 * @template Args
 * @typedef {object} Operation
 * @property {(args: Args) => (View | null)[]} tensorsOf The data first.
 * @property {(message: Message, args: Args) => number} describe Returns a status.
 */

export const NDG_MAX_RANK = 32;
export const NDG_MAX_ITEMS = 96;
export const NDG_MAX_SORT_KEYS = 1024;
export const NDG_MAX_TABLE_ROWS = 2147483647;
export const NDG_JOB_BYTES = 65536;
export const NDG_SLAB_BYTES = 8388608;
export const NDG_WORKSPACE_BYTES = 9437184;
export const NDG_STACK_BYTES = 49152;

export const NDG_BOOL = 0;
export const NDG_INT8 = 1;
export const NDG_UINT8 = 2;
export const NDG_INT16 = 3;
export const NDG_UINT16 = 4;
export const NDG_INT32 = 5;
export const NDG_UINT32 = 6;
export const NDG_INT64 = 7;
export const NDG_UINT64 = 8;
export const NDG_FLOAT16 = 9;
export const NDG_BFLOAT16 = 10;
export const NDG_FLOAT32 = 11;
export const NDG_FLOAT64 = 12;
export const NDG_COMPLEX64 = 13;
export const NDG_COMPLEX128 = 14;
export const NDG_OPAQUE = 15;
export const NDG_IOTA = 16;
export const DTYPE_NAMES = [
  "bool",
  "int8",
  "uint8",
  "int16",
  "uint16",
  "int32",
  "uint32",
  "int64",
  "uint64",
  "float16",
  "bfloat16",
  "float32",
  "float64",
  "complex64",
  "complex128",
  "opaque",
  "iota",
];

export const NDG_RAISE = 0;
export const NDG_WRAP = 1;
export const NDG_CLIP = 2;
export const NDG_FILL = 3;
export const NDG_REFLECT = 4;
export const NDG_FAST = 5;
export const MODE_NAMES = ["raise", "wrap", "clip", "fill", "reflect", "fast"];

export const NDG_OK = 0;
export const NDG_COPY_BYTES = 1;
export const NDG_GATHER_RUNS = 2;
export const NDG_SCATTER_RUNS = 3;
export const NDG_BAD_INDEX = 4;
export const NDG_BAD_VALUE = 5;
export const NDG_INPUT_CHANGED = 6;
export const NDG_BAD_ARGUMENT = 7;
export const NDG_RANK_LIMIT = 8;
export const NDG_SIZE_LIMIT = 9;
export const NDG_BAD_AXIS = 10;
export const NDG_BAD_BATCH_DIMS = 11;
export const NDG_BATCH_MISMATCH = 12;
export const NDG_RANK_MISMATCH = 13;
export const NDG_NO_BROADCAST = 14;
export const NDG_INDICES_LARGER = 15;
export const NDG_NO_TUPLE_AXIS = 16;
export const NDG_TUPLE_TOO_LONG = 17;
export const NDG_MASK_NOT_1D = 18;
export const NDG_TOO_MANY_AXES = 19;
export const NDG_TWO_ELLIPSES = 20;
export const NDG_MASK_MISMATCH = 21;
export const NDG_ITEMS_MISMATCH = 22;
export const NDG_NO_WINDOW_MODE = 23;
export const NDG_VALUES_MISMATCH = 24;
export const NDG_TOO_MANY_VISITS = 25;
export const NDG_LINE_TOO_LONG = 26;
export const NDG_BAD_SLICING = 27;
export const NDG_LEADING_MISMATCH = 28;
export const NDG_NOT_A_LIST = 29;
export const NDG_NEGATIVE_COUNT = 30;
export const NDG_SUM_OVERFLOW = 31;
export const NDG_NOT_FINITE = 32;
export const STATUS_NAMES = [
  "ok",
  "copy_bytes",
  "gather_runs",
  "scatter_runs",
  "bad_index",
  "bad_value",
  "input_changed",
  "bad_argument",
  "rank_limit",
  "size_limit",
  "bad_axis",
  "bad_batch_dims",
  "batch_mismatch",
  "rank_mismatch",
  "no_broadcast",
  "indices_larger",
  "no_tuple_axis",
  "tuple_too_long",
  "mask_not_1d",
  "too_many_axes",
  "two_ellipses",
  "mask_mismatch",
  "items_mismatch",
  "no_window_mode",
  "values_mismatch",
  "too_many_visits",
  "line_too_long",
  "bad_slicing",
  "leading_mismatch",
  "not_a_list",
  "negative_count",
  "sum_overflow",
  "not_finite",
];

export const NDG_INDICES = 0;
export const NDG_MASK = 1;
export const NDG_SLICE = 2;
export const NDG_ELLIPSIS = 3;
export const NDG_NEW_AXIS = 4;
export const ITEM_TYPE_NAMES = ["indices", "mask", "slice", "ellipsis", "new_axis"];

export const NDG_VECTOR_DIM_RANGE = 0;
export const NDG_SLICE_SIZES_COUNT = 1;
export const NDG_SLICE_SIZE_RANGE = 2;
export const NDG_COLLAPSED_DIMS_ORDER = 3;
export const NDG_BATCHING_DIMS_ORDER = 4;
export const NDG_DROPPED_SLICE_SIZE = 5;
export const NDG_OFFSET_DIMS_COUNT = 6;
export const NDG_OFFSET_DIMS_ORDER = 7;
export const NDG_INDEX_MAP_COUNT = 8;
export const NDG_INDEX_MAP_AXES = 9;
export const NDG_PARTNERS_COUNT = 10;
export const NDG_PARTNERS_AXES = 11;
export const SLICING_RULE_NAMES = [
  "vector_dim_range",
  "slice_sizes_count",
  "slice_size_range",
  "collapsed_dims_order",
  "batching_dims_order",
  "dropped_slice_size",
  "offset_dims_count",
  "offset_dims_order",
  "index_map_count",
  "index_map_axes",
  "partners_count",
  "partners_axes",
];

export const NDG_ROUTE_IN_PLACE = 0;
export const NDG_ROUTE_STAGED_TILES = 1;
export const NDG_ROUTE_STAGED_WHOLE = 2;
export const NDG_ROUTE_HOST_MOVES = 3;
export const NDG_BORROWED_SLAB = 4;
export const NDG_KERNEL_POINTS = 5;
export const NDG_KERNEL_BLOCKS = 6;
export const NDG_KERNEL_INSIDE = 7;
export const NDG_KERNEL_SWIZZLES = 8;
export const NDG_KERNEL_BYTE_TABLE = 9;
export const NDG_KERNEL_BYTE_PAIRS = 10;
export const NDG_WRITE_IN_PLACE = 11;
export const NDG_WRITE_STAGED_WHOLE = 12;
export const NDG_WRITE_STAGED_SPANS = 13;
export const NDG_WRITE_STAGED_RUNS = 14;
export const NDG_WRITE_SCATTERED = 15;
export const NDG_WRITE_HOST_TO_HOST = 16;
export const NDG_WRITE_BLENDED = 17;
export const NDG_WRITE_TOTALS = 18;
export const NDG_ROWS_IN_PLACE = 19;
export const NDG_ROWS_STAGED_WHOLE = 20;
export const NDG_ROWS_STAGED_SPANS = 21;
export const NDG_ROWS_HOST_MOVES = 22;
export const NDG_ROWS_COMPACTED = 23;
export const NDG_ROWS_SCREENED = 24;
export const NDG_SEARCH_IN_MEMORY = 25;
export const NDG_SEARCH_HOST_MOVES = 26;
export const METHOD_NAMES = [
  "route_in_place",
  "route_staged_tiles",
  "route_staged_whole",
  "route_host_moves",
  "borrowed_slab",
  "kernel_points",
  "kernel_blocks",
  "kernel_inside",
  "kernel_swizzles",
  "kernel_byte_table",
  "kernel_byte_pairs",
  "write_in_place",
  "write_staged_whole",
  "write_staged_spans",
  "write_staged_runs",
  "write_scattered",
  "write_host_to_host",
  "write_blended",
  "write_totals",
  "rows_in_place",
  "rows_staged_whole",
  "rows_staged_spans",
  "rows_host_moves",
  "rows_compacted",
  "rows_screened",
  "search_in_memory",
  "search_host_moves",
];

export const NDG_METHODS = 27;

export const NDG_ASCENDING = 0;
export const NDG_DESCENDING = 1;
export const NDG_DESCENDING_NANS_LAST = 2;
export const DIRECTION_NAMES = ["ascending", "descending", "descending_nans_last"];

export const NDG_LESS = 0;
export const NDG_LESS_EQUAL = 1;
export const NDG_GREATER = 2;
export const NDG_GREATER_EQUAL = 3;
export const NDG_EQUAL = 4;
export const NDG_NOT_EQUAL = 5;
export const RELATION_NAMES = [
  "less",
  "less_equal",
  "greater",
  "greater_equal",
  "equal",
  "not_equal",
];

export const NDG_AND = 0;
export const NDG_OR = 1;
export const NDG_NOT = 2;
export const CONNECTIVE_NAMES = ["and", "or", "not"];

export const NDG_COSINE = 0;
export const NDG_DOT = 1;
export const NDG_L2 = 2;
export const NDG_HAMMING = 3;
export const METRIC_NAMES = ["cosine", "dot", "l2", "hamming"];

export const NDG_SUM = 0;
export const NDG_MEAN = 1;
export const NDG_MAX = 2;
export const NDG_MIN = 3;
export const NDG_PROD = 4;
export const NDG_REPLACE = 5;
export const REDUCTION_NAMES = ["sum", "mean", "max", "min", "prod", "replace"];

export const NDG_WRAPPING = 0;
export const NDG_CLAMPING = 1;
export const NDG_LIKE_PYTORCH = 2;
export const ARITHMETIC_NAMES = ["wrapping", "clamping", "like_pytorch"];

export const NDG_MESSAGE_BYTES = 262144;
export const NDG_BLOCK_OVERHEAD = 192;

export const HEAP_START = 9835008;

/** @type {[name: string, blockLength: number, blockBytes: number][]} By number. */
export const FORMAT_TABLE = [
  ["bool", 1, 1],
  ["int8", 1, 1],
  ["uint8", 1, 1],
  ["int16", 1, 2],
  ["uint16", 1, 2],
  ["int32", 1, 4],
  ["uint32", 1, 4],
  ["int64", 1, 8],
  ["uint64", 1, 8],
  ["float16", 1, 2],
  ["bfloat16", 1, 2],
  ["float32", 1, 4],
  ["float64", 1, 8],
  ["int2", 4, 1],
  ["uint2", 4, 1],
  ["int4", 2, 1],
  ["uint4", 2, 1],
  ["float8e4m3fn", 1, 1],
  ["float8e5m2", 1, 1],
  ["q4_0", 32, 18],
  ["q4_1", 32, 20],
  ["q5_0", 32, 22],
  ["q5_1", 32, 24],
  ["q8_0", 32, 34],
  ["q2_k", 256, 84],
  ["q3_k", 256, 110],
  ["q4_k", 256, 144],
  ["q5_k", 256, 176],
  ["q6_k", 256, 210],
  ["iq4_nl", 32, 18],
  ["iq4_xs", 256, 136],
  ["iq3_s", 256, 110],
  ["q1_0", 128, 18],
  ["q2_0", 64, 18],
  ["bit", 8, 1],
];

export class PlaceReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get memory() {
    return this.arena.addressAt(this.at + 0);
  }
  get tensor() {
    return this.arena.addressAt(this.at + 4);
  }
  get offset() {
    return this.arena.integerAt(this.at + 8);
  }
}

export class RequestReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get from() {
    return new PlaceReader(this.arena, this.at + 0);
  }
  get to() {
    return new PlaceReader(this.arena, this.at + 16);
  }
  get bytes() {
    return this.arena.integerAt(this.at + 32);
  }
  get runs() {
    return this.arena.integerAt(this.at + 40);
  }
  get offsets() {
    return this.arena.addressAt(this.at + 48);
  }
  get fill() {
    return this.arena.addressAt(this.at + 52);
  }
  get wide() {
    return this.arena.booleanAt(this.at + 56);
  }
  get last() {
    return this.arena.booleanAt(this.at + 57);
  }
}

export class CulpritReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get tensor() {
    return this.arena.addressAt(this.at + 0);
  }
  /** @param {number} i */
  position(i) {
    return this.arena.integerAt(this.at + 8 + 8 * i);
  }
  get index() {
    return this.arena.bigIntAt(this.at + 264);
  }
  get axis() {
    return this.arena.wordAt(this.at + 272);
  }
  get length() {
    return this.arena.integerAt(this.at + 280);
  }
  get size() {
    return this.arena.integerAt(this.at + 288);
  }
}

export class BadValueReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get position() {
    return this.arena.integerAt(this.at + 0);
  }
  get dtype() {
    return this.arena.wordAt(this.at + 8);
  }
  get integer() {
    return this.arena.bigIntAt(this.at + 16);
  }
  get real() {
    return new DataView(this.arena.buffer).getFloat64(this.at + 24, true);
  }
}

export class GroupsReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get count() {
    return this.arena.integerAt(this.at + 0);
  }
  get firsts() {
    return this.arena.addressAt(this.at + 8);
  }
  get sizes() {
    return this.arena.addressAt(this.at + 12);
  }
}

export class ReportReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get dtype() {
    return this.arena.wordAt(this.at + 0);
  }
  get rank() {
    return this.arena.wordAt(this.at + 4);
  }
  /** @param {number} i */
  shape(i) {
    return this.arena.integerAt(this.at + 8 + 8 * i);
  }
  get count() {
    return this.arena.integerAt(this.at + 264);
  }
  get extraBytes() {
    return this.arena.integerAt(this.at + 272);
  }
  get extraIsOptional() {
    return this.arena.booleanAt(this.at + 280);
  }
  get methods() {
    return this.arena.wordAt(this.at + 284);
  }
  get request() {
    return new RequestReader(this.arena, this.at + 288);
  }
  get culprit() {
    return new CulpritReader(this.arena, this.at + 352);
  }
  get badValue() {
    return new BadValueReader(this.arena, this.at + 648);
  }
  get groups() {
    return new GroupsReader(this.arena, this.at + 680);
  }
  get floats() {
    return this.arena.addressAt(this.at + 696);
  }
  /** @param {number} i */
  facts(i) {
    return this.arena.integerAt(this.at + 704 + 8 * i);
  }
}

/** @typedef {{ storage: number, length: number, dtype: number, rank: number, shape: readonly number[], strides: readonly number[], offset: number }} Tensor */

/** @type {(message: Message, at: number, value: Tensor) => void} */
export function writeTensor(message, at, value) {
  message.setWord(at + 0, value.storage);
  message.setInteger(at + 8, value.length);
  message.setWord(at + 16, value.dtype);
  message.setWord(at + 20, value.rank);
  message.setWord(at + 24, message.integers(value.shape));
  message.setWord(at + 28, message.integers(value.strides));
  message.setInteger(at + 32, value.offset);
}
export const TENSOR_BYTES = 40;

/** @typedef {{ mode: number, fromEnd: boolean, ignores: boolean, ignored: bigint, fill: Uint8Array }} Rule */

/** @type {(message: Message, at: number, value: Rule) => void} */
export function writeRule(message, at, value) {
  message.setWord(at + 0, value.mode);
  message.setBoolean(at + 4, value.fromEnd);
  message.setBoolean(at + 5, value.ignores);
  message.setBigInt(at + 8, value.ignored);
  message.setBytes(at + 16, value.fill);
}
export const RULE_BYTES = 32;

/** @typedef {{ type: number, indices: View | null, mask: View | null, kept: number, start: number, stop: number, step: number }} Item */

/** @type {(message: Message, at: number, value: Item) => void} */
export function writeItem(message, at, value) {
  message.setWord(at + 0, value.type);
  message.setWord(at + 4, message.tensor(value.indices));
  message.setWord(at + 8, message.tensor(value.mask));
  message.setInteger(at + 16, value.kept);
  message.setInteger(at + 24, value.start);
  message.setInteger(at + 32, value.stop);
  message.setInteger(at + 40, value.step);
}
export const ITEM_BYTES = 48;

/** @typedef {{ values: readonly number[] }} List */

/** @type {(message: Message, at: number, value: List) => void} */
export function writeList(message, at, value) {
  message.setWord(at + 0, message.integers(value.values));
  message.setWord(at + 4, value.values.length);
}
export const LIST_BYTES = 8;

/** @typedef {{ offsetDims: List, collapsedSliceDims: List, startIndexMap: List, sliceSizes: List, operandBatchingDims: List, startIndicesBatchingDims: List, indexVectorDim: number }} Slicing */

/** @type {(message: Message, at: number, value: Slicing) => void} */
export function writeSlicing(message, at, value) {
  writeList(message, at + 0, value.offsetDims);
  writeList(message, at + 8, value.collapsedSliceDims);
  writeList(message, at + 16, value.startIndexMap);
  writeList(message, at + 24, value.sliceSizes);
  writeList(message, at + 32, value.operandBatchingDims);
  writeList(message, at + 40, value.startIndicesBatchingDims);
  message.setInteger(at + 48, value.indexVectorDim);
}
export const SLICING_BYTES = 56;

/** @typedef {{ values: View | null, direction: number }} SortKey */

/** @type {(message: Message, at: number, value: SortKey) => void} */
export function writeSortKey(message, at, value) {
  message.setWord(at + 0, message.tensor(value.values));
  message.setWord(at + 4, value.direction);
}
export const SORTKEY_BYTES = 8;

export class FormatReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get name() {
    return this.arena.addressAt(this.at + 0);
  }
  get blockLength() {
    return this.arena.wordAt(this.at + 4);
  }
  get blockBytes() {
    return this.arena.wordAt(this.at + 8);
  }
  get decode() {
    return this.arena.addressAt(this.at + 12);
  }
}

/** @typedef {{ matrix: View | null, blockSize: number }} Factors */

/** @type {(message: Message, at: number, value: Factors) => void} */
export function writeFactors(message, at, value) {
  message.setWord(at + 0, message.tensor(value.matrix));
  message.setInteger(at + 8, value.blockSize);
}
export const FACTORS_BYTES = 16;

/** @typedef {{ values: View | null, format: number, zeroPoints: Factors, scales: Factors, biases: Factors }} Table */

/** @type {(message: Message, at: number, value: Table) => void} */
export function writeTable(message, at, value) {
  message.setWord(at + 0, message.tensor(value.values));
  message.setWord(at + 4, value.format);
  writeFactors(message, at + 8, value.zeroPoints);
  writeFactors(message, at + 24, value.scales);
  writeFactors(message, at + 40, value.biases);
}
export const TABLE_BYTES = 56;

/** @typedef {{ count: number, offsets: View | null, weights: View | null, mask: View | null, reduction: number }} Bags */

/** @type {(message: Message, at: number, value: Bags) => void} */
export function writeBags(message, at, value) {
  message.setInteger(at + 0, value.count);
  message.setWord(at + 8, message.tensor(value.offsets));
  message.setWord(at + 12, message.tensor(value.weights));
  message.setWord(at + 16, message.tensor(value.mask));
  message.setWord(at + 20, value.reduction);
}
export const BAGS_BYTES = 24;

export class RoleReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get tensor() {
    return this.arena.addressAt(this.at + 0);
  }
  get tupleAxis() {
    return this.arena.wordAt(this.at + 4);
  }
  get component() {
    return this.arena.wordAt(this.at + 8);
  }
  get axis() {
    return this.arena.wordAt(this.at + 12);
  }
  get axes() {
    return this.arena.wordAt(this.at + 16);
  }
  /** @param {number} i */
  walks(i) {
    return this.arena.wordAt(this.at + 20 + 4 * i);
  }
}

export class ArenaReader {
  /** @param {Memory} arena @param {number} at */
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get job() {
    return this.arena.addressAt(this.at + 0);
  }
  get message() {
    return this.arena.addressAt(this.at + 4);
  }
  get heap() {
    return this.arena.addressAt(this.at + 8);
  }
}

/** @param {Message} message @param {{ workspace: number, bytes: number }} args */
export const ndgJobIn = (message, args) =>
  message.wasm.ndg_job_in(args.workspace, args.bytes) >>> 0;

/** @param {Message} message  */
export const ndgReportOf = (message) => {
  const at = message.wasm.ndg_report_of(message.arena.job);
  return at === 0 ? null : new ReportReader(message.arena, at);
};

/** @type {Operation<{ x: View | null }>} */
export const ndgCopy = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) => message.wasm.ndg_copy(message.arena.job, message.tensor(args.x)),
};

/** @type {Operation<{ x: View | null, indices: View | null, rule: Rule, axis: number | null, batchDims: number }>} */
export const ndgTake = {
  tensorsOf: (args) => [args.x, args.indices],
  describe: (message, args) =>
    message.wasm.ndg_take(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.indices),
      message.struct(writeRule, 32, args.rule),
      message.integer(args.axis),
      BigInt(args.batchDims),
    ),
};

/** @type {Operation<{ x: View | null, indices: View | null, rule: Rule, axis: number }>} */
export const ndgTakeAlongAxis = {
  tensorsOf: (args) => [args.x, args.indices],
  describe: (message, args) =>
    message.wasm.ndg_take_along_axis(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.indices),
      message.struct(writeRule, 32, args.rule),
      BigInt(args.axis),
    ),
};

/** @type {Operation<{ x: View | null, indices: View | null, rule: Rule, axis: number }>} */
export const ndgGatherElements = {
  tensorsOf: (args) => [args.x, args.indices],
  describe: (message, args) =>
    message.wasm.ndg_gather_elements(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.indices),
      message.struct(writeRule, 32, args.rule),
      BigInt(args.axis),
    ),
};

/** @type {Operation<{ x: View | null, indices: View | null, rule: Rule, batchDims: number, tuplesFirst: boolean }>} */
export const ndgGatherNd = {
  tensorsOf: (args) => [args.x, args.indices],
  describe: (message, args) =>
    message.wasm.ndg_gather_nd(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.indices),
      message.struct(writeRule, 32, args.rule),
      BigInt(args.batchDims),
      args.tuplesFirst ? 1 : 0,
    ),
};

/** @type {Operation<{ x: View | null, view: View | null, rule: Rule }>} */
export const ndgAsStrided = {
  tensorsOf: (args) => [args.x, args.view],
  describe: (message, args) =>
    message.wasm.ndg_as_strided(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.view),
      message.struct(writeRule, 32, args.rule),
    ),
};

/** @type {Operation<{ mask: View | null }>} */
export const ndgCount = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) => message.wasm.ndg_count(message.arena.job, message.tensor(args.mask)),
};

/** @type {Operation<{ x: View | null, mask: View | null, kept: number, axis: number | null }>} */
export const ndgCompress = {
  tensorsOf: (args) => [args.x, args.mask],
  describe: (message, args) =>
    message.wasm.ndg_compress(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.mask),
      BigInt(args.kept),
      message.integer(args.axis),
    ),
};

/** @type {Operation<{ x: View | null, items: readonly Item[], rule: Rule, integersFirst: boolean }>} */
export const ndgIndex = {
  tensorsOf: (args) => [args.x, ...args.items.flatMap((each) => [each.indices, each.mask])],
  describe: (message, args) =>
    message.wasm.ndg_index(
      message.arena.job,
      message.tensor(args.x),
      message.structs(writeItem, 48, args.items),
      args.items.length,
      message.struct(writeRule, 32, args.rule),
      args.integersFirst ? 1 : 0,
    ),
};

/** @type {Operation<{ x: View | null, starts: View | null, rule: Rule, slicing: Slicing }>} */
export const ndgGatherSlices = {
  tensorsOf: (args) => [args.x, args.starts],
  describe: (message, args) =>
    message.wasm.ndg_gather_slices(
      message.arena.job,
      message.tensor(args.x),
      message.tensor(args.starts),
      message.struct(writeRule, 32, args.rule),
      message.struct(writeSlicing, 56, args.slicing),
    ),
};

/** @type {Operation<{ x: View | null, axis: number, k: number, direction: number }>} */
export const ndgOrder = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_order(
      message.arena.job,
      message.tensor(args.x),
      BigInt(args.axis),
      BigInt(args.k),
      args.direction,
    ),
};

/** @type {Operation<{ keys: readonly SortKey[] }>} */
export const ndgOrderBy = {
  tensorsOf: (args) => [...args.keys.flatMap((each) => [each.values])],
  describe: (message, args) =>
    message.wasm.ndg_order_by(
      message.arena.job,
      message.structs(writeSortKey, 8, args.keys),
      args.keys.length,
    ),
};

/** @type {Operation<{ x: View | null, axis: number | null, sorted: boolean }>} */
export const ndgUnique = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_unique(
      message.arena.job,
      message.tensor(args.x),
      message.integer(args.axis),
      args.sorted ? 1 : 0,
    ),
};

/** @type {Operation<{ x: View | null, keys: View | null }>} */
export const ndgIndexIn = {
  tensorsOf: (args) => [args.x, args.keys],
  describe: (message, args) =>
    message.wasm.ndg_index_in(message.arena.job, message.tensor(args.x), message.tensor(args.keys)),
};

/** @type {Operation<{ x: View | null, keys: View | null }>} */
export const ndgIsIn = {
  tensorsOf: (args) => [args.x, args.keys],
  describe: (message, args) =>
    message.wasm.ndg_is_in(message.arena.job, message.tensor(args.x), message.tensor(args.keys)),
};

/** @type {Operation<{ sorted: View | null, values: View | null, right: boolean }>} */
export const ndgSearchSorted = {
  tensorsOf: (args) => [args.sorted, args.values],
  describe: (message, args) =>
    message.wasm.ndg_search_sorted(
      message.arena.job,
      message.tensor(args.sorted),
      message.tensor(args.values),
      args.right ? 1 : 0,
    ),
};

/** @type {Operation<{ a: View | null, relation: number, b: View | null }>} */
export const ndgCompare = {
  tensorsOf: (args) => [args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_compare(
      message.arena.job,
      message.tensor(args.a),
      args.relation,
      message.tensor(args.b),
    ),
};

/** @type {Operation<{ a: View | null, connective: number, b: View | null }>} */
export const ndgLogical = {
  tensorsOf: (args) => [args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_logical(
      message.arena.job,
      message.tensor(args.a),
      args.connective,
      message.tensor(args.b),
    ),
};

/** @type {Operation<{ mask: View | null, a: View | null, b: View | null }>} */
export const ndgWhere = {
  tensorsOf: (args) => [args.mask, args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_where(
      message.arena.job,
      message.tensor(args.mask),
      message.tensor(args.a),
      message.tensor(args.b),
    ),
};

/** @type {Operation<{ start: number, stop: number, step: number }>} */
export const ndgArange = {
  tensorsOf: (args) => [],
  describe: (message, args) =>
    message.wasm.ndg_arange(
      message.arena.job,
      BigInt(args.start),
      BigInt(args.stop),
      BigInt(args.step),
    ),
};

/** @type {Operation<{ x: View | null, axis: number | null }>} */
export const ndgCumsum = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_cumsum(message.arena.job, message.tensor(args.x), message.integer(args.axis)),
};

/** @type {Operation<{ positions: View | null, shape: List, rule: Rule }>} */
export const ndgUnravel = {
  tensorsOf: (args) => [args.positions],
  describe: (message, args) =>
    message.wasm.ndg_unravel(
      message.arena.job,
      message.tensor(args.positions),
      message.struct(writeList, 8, args.shape),
      message.struct(writeRule, 32, args.rule),
    ),
};

/** @type {Operation<{ counts: View | null, length: number }>} */
export const ndgCountRepeats = {
  tensorsOf: (args) => [args.counts],
  describe: (message, args) =>
    message.wasm.ndg_count_repeats(
      message.arena.job,
      message.tensor(args.counts),
      BigInt(args.length),
    ),
};

/** @type {Operation<{ counts: View | null, length: number, total: number }>} */
export const ndgRepeats = {
  tensorsOf: (args) => [args.counts],
  describe: (message, args) =>
    message.wasm.ndg_repeats(
      message.arena.job,
      message.tensor(args.counts),
      BigInt(args.length),
      BigInt(args.total),
    ),
};

/** @type {Operation<{ mask: View | null, kept: number }>} */
export const ndgArgwhere = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) =>
    message.wasm.ndg_argwhere(message.arena.job, message.tensor(args.mask), BigInt(args.kept)),
};

/** @param {Message} message @param {{ number: number }} args */
export const ndgFormatAt = (message, args) => {
  const at = message.wasm.ndg_format_at(args.number);
  return at === 0 ? null : new FormatReader(message.arena, at);
};

/** @type {Operation<{ table: Table, ids: View | null, rule: Rule, normalize: boolean }>} */
export const ndgEmbed = {
  tensorsOf: (args) => [
    args.table.values,
    args.table.zeroPoints.matrix,
    args.table.scales.matrix,
    args.table.biases.matrix,
    args.ids,
  ],
  describe: (message, args) =>
    message.wasm.ndg_embed(
      message.arena.job,
      message.struct(writeTable, 56, args.table),
      message.tensor(args.ids),
      message.struct(writeRule, 32, args.rule),
      args.normalize ? 1 : 0,
    ),
};

/** @type {Operation<{ table: Table, ids: View | null, rule: Rule, query: View | null, normalize: boolean }>} */
export const ndgDot = {
  tensorsOf: (args) => [
    args.table.values,
    args.table.zeroPoints.matrix,
    args.table.scales.matrix,
    args.table.biases.matrix,
    args.ids,
    args.query,
  ],
  describe: (message, args) =>
    message.wasm.ndg_dot(
      message.arena.job,
      message.struct(writeTable, 56, args.table),
      message.tensor(args.ids),
      message.struct(writeRule, 32, args.rule),
      message.tensor(args.query),
      args.normalize ? 1 : 0,
    ),
};

/** @type {Operation<{ table: Table, ids: View | null, query: View | null, k: number, metric: number }>} */
export const ndgNearest = {
  tensorsOf: (args) => [
    args.table.values,
    args.table.zeroPoints.matrix,
    args.table.scales.matrix,
    args.table.biases.matrix,
    args.ids,
    args.query,
  ],
  describe: (message, args) =>
    message.wasm.ndg_nearest(
      message.arena.job,
      message.struct(writeTable, 56, args.table),
      message.tensor(args.ids),
      message.tensor(args.query),
      BigInt(args.k),
      args.metric,
    ),
};

/** @type {Operation<{ x: View | null, format: number }>} */
export const ndgQuantize = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_quantize(message.arena.job, message.tensor(args.x), args.format),
};

/** @type {Operation<{ table: Table, ids: View | null, rule: Rule, bags: Bags, normalize: boolean }>} */
export const ndgPool = {
  tensorsOf: (args) => [
    args.table.values,
    args.table.zeroPoints.matrix,
    args.table.scales.matrix,
    args.table.biases.matrix,
    args.ids,
    args.bags.offsets,
    args.bags.weights,
    args.bags.mask,
  ],
  describe: (message, args) =>
    message.wasm.ndg_pool(
      message.arena.job,
      message.struct(writeTable, 56, args.table),
      message.tensor(args.ids),
      message.struct(writeRule, 32, args.rule),
      message.struct(writeBags, 24, args.bags),
      args.normalize ? 1 : 0,
    ),
};

/** @type {Operation<{ dtype: number }>} */
export const ndgConvert = {
  tensorsOf: (args) => [],
  describe: (message, args) => message.wasm.ndg_convert(message.arena.job, args.dtype),
};

/** @type {Operation<{ values: View | null, reduction: number, arithmetic: number, includesSelf: boolean, exact: boolean }>} */
export const ndgWrite = {
  tensorsOf: (args) => [args.values],
  describe: (message, args) =>
    message.wasm.ndg_write(
      message.arena.job,
      message.tensor(args.values),
      args.reduction,
      args.arithmetic,
      args.includesSelf ? 1 : 0,
      args.exact ? 1 : 0,
    ),
};

/** @param {Message} message @param {{ operand: number }} args */
export const ndgRoleOf = (message, args) => {
  const at = message.wasm.ndg_role_of(message.arena.job, args.operand);
  return at === 0 ? null : new RoleReader(message.arena, at);
};

/** @param {Message} message @param {{ out: number, extra: number }} args */
export const ndgStart = (message, args) =>
  message.wasm.ndg_start(message.arena.job, args.out, args.extra);

/** @param {Message} message  */
export const ndgStep = (message) => message.wasm.ndg_step(message.arena.job);

/** @param {Message} message  */
export const ndgOpenArena = (message) => {
  const at = message.wasm.ndg_open_arena();
  return at === 0 ? null : new ArenaReader(message.arena, at);
};

/** @param {Message} message @param {{ bytes: number, zeroed: boolean }} args */
export const ndgAllocate = (message, args) =>
  message.wasm.ndg_allocate(BigInt(args.bytes), args.zeroed ? 1 : 0) >>> 0;

/** @param {Message} message @param {{ address: number }} args */
export const ndgRelease = (message, args) => message.wasm.ndg_release(args.address);
