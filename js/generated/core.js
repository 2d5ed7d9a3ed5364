// Generated from js/core/ by `make build`. Do not edit.
import { moduleText, bytesByRank } from '../generated/wasm.js';

// Generated from wasm/boundary.h by `make build`. Do not edit.

/**
 * @import { View } from "../core/arguments/view.js"
 * @import { Arena as Memory } from "../core/binding/arena.js"
 * @import { Message } from "../core/binding/message.js"
 */

/**
 * @template Args
 * @typedef {object} Operation
 * @property {(args: Args) => (View | null)[]} tensorsOf The data first.
 * @property {(message: Message, args: Args) => number} describe Returns a status.
 */

const NDG_MAX_RANK = 32;
const NDG_MAX_ITEMS = 96;
const NDG_MAX_TABLE_ROWS = 2147483647;
const NDG_SLAB_BYTES = 8388608;
const NDG_INT8 = 1;
const NDG_UINT64 = 8;
const NDG_FLOAT64 = 12;
const NDG_OPAQUE = 15;
const NDG_IOTA = 16;
const DTYPE_NAMES = [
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

const NDG_RAISE = 0;
const NDG_CLIP = 2;
const NDG_FILL = 3;
const NDG_REFLECT = 4;
const MODE_NAMES = ["raise", "wrap", "clip", "fill", "reflect", "fast"];

const NDG_OK = 0;
const NDG_COPY_BYTES = 1;
const NDG_SCATTER_RUNS = 3;
const NDG_BAD_INDEX = 4;
const NDG_INPUT_CHANGED = 6;
const NDG_BAD_ARGUMENT = 7;
const NDG_RANK_LIMIT = 8;
const NDG_SIZE_LIMIT = 9;
const NDG_BAD_AXIS = 10;
const NDG_BAD_BATCH_DIMS = 11;
const NDG_BATCH_MISMATCH = 12;
const NDG_RANK_MISMATCH = 13;
const NDG_NO_BROADCAST = 14;
const NDG_INDICES_LARGER = 15;
const NDG_NO_TUPLE_AXIS = 16;
const NDG_TUPLE_TOO_LONG = 17;
const NDG_MASK_NOT_1D = 18;
const NDG_TOO_MANY_AXES = 19;
const NDG_TWO_ELLIPSES = 20;
const NDG_MASK_MISMATCH = 21;
const NDG_ITEMS_MISMATCH = 22;
const NDG_NO_WINDOW_MODE = 23;
const NDG_VALUES_MISMATCH = 24;
const NDG_TOO_MANY_VISITS = 25;
const NDG_LINE_TOO_LONG = 26;
const NDG_BAD_SLICING = 27;

const NDG_INDICES = 0;
const NDG_MASK = 1;
const NDG_SLICE = 2;
const NDG_ELLIPSIS = 3;
const NDG_NEW_AXIS = 4;

const NDG_VECTOR_DIM_RANGE = 0;
const NDG_SLICE_SIZES_COUNT = 1;
const NDG_SLICE_SIZE_RANGE = 2;
const NDG_COLLAPSED_DIMS_ORDER = 3;
const NDG_BATCHING_DIMS_ORDER = 4;
const NDG_DROPPED_SLICE_SIZE = 5;
const NDG_OFFSET_DIMS_COUNT = 6;
const NDG_OFFSET_DIMS_ORDER = 7;
const NDG_INDEX_MAP_COUNT = 8;
const NDG_INDEX_MAP_AXES = 9;
const NDG_PARTNERS_COUNT = 10;
const NDG_PARTNERS_AXES = 11;
const NDG_MAX = 2;
const NDG_REPLACE = 5;
const REDUCTION_NAMES = ["sum", "mean", "max", "min", "prod", "replace"];

const NDG_WRAPPING = 0;
const NDG_CLAMPING = 1;
const NDG_LIKE_PYTORCH = 2;

const NDG_MESSAGE_BYTES = 262144;
const NDG_BLOCK_OVERHEAD = 192;

const HEAP_START = 9834048;

/** @type {[name: string, blockLength: number, blockBytes: number][]} By number. */
const FORMAT_TABLE = [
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
];

class PlaceReader {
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

class RequestReader {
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

class CulpritReader {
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

class BadValueReader {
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

class ReportReader {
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
  /** @param {number} i */
  facts(i) {
    return this.arena.integerAt(this.at + 680 + 8 * i);
  }
}

/** @typedef {{ storage: number, length: number, dtype: number, rank: number, shape: readonly number[], strides: readonly number[], offset: number }} Tensor */

/** @type {(message: Message, at: number, value: Tensor) => void} */
function writeTensor(message, at, value) {
  message.setWord(at + 0, value.storage);
  message.setInteger(at + 8, value.length);
  message.setWord(at + 16, value.dtype);
  message.setWord(at + 20, value.rank);
  message.setWord(at + 24, message.integers(value.shape));
  message.setWord(at + 28, message.integers(value.strides));
  message.setInteger(at + 32, value.offset);
}
const TENSOR_BYTES = 40;

/** @typedef {{ mode: number, fromEnd: boolean, ignores: boolean, ignored: bigint, fill: Uint8Array }} Rule */

/** @type {(message: Message, at: number, value: Rule) => void} */
function writeRule(message, at, value) {
  message.setWord(at + 0, value.mode);
  message.setBoolean(at + 4, value.fromEnd);
  message.setBoolean(at + 5, value.ignores);
  message.setBigInt(at + 8, value.ignored);
  message.setBytes(at + 16, value.fill);
}

/** @typedef {{ type: number, indices: View | null, mask: View | null, kept: number, start: number, stop: number, step: number }} Item */

/** @type {(message: Message, at: number, value: Item) => void} */
function writeItem(message, at, value) {
  message.setWord(at + 0, value.type);
  message.setWord(at + 4, message.tensor(value.indices));
  message.setWord(at + 8, message.tensor(value.mask));
  message.setInteger(at + 16, value.kept);
  message.setInteger(at + 24, value.start);
  message.setInteger(at + 32, value.stop);
  message.setInteger(at + 40, value.step);
}

/** @typedef {{ values: readonly number[] }} List */

/** @type {(message: Message, at: number, value: List) => void} */
function writeList(message, at, value) {
  message.setWord(at + 0, message.integers(value.values));
  message.setWord(at + 4, value.values.length);
}

/** @typedef {{ offsetDims: List, collapsedSliceDims: List, startIndexMap: List, sliceSizes: List, operandBatchingDims: List, startIndicesBatchingDims: List, indexVectorDim: number }} Slicing */

/** @type {(message: Message, at: number, value: Slicing) => void} */
function writeSlicing(message, at, value) {
  writeList(message, at + 0, value.offsetDims);
  writeList(message, at + 8, value.collapsedSliceDims);
  writeList(message, at + 16, value.startIndexMap);
  writeList(message, at + 24, value.sliceSizes);
  writeList(message, at + 32, value.operandBatchingDims);
  writeList(message, at + 40, value.startIndicesBatchingDims);
  message.setInteger(at + 48, value.indexVectorDim);
}

/** @typedef {{ matrix: View | null, blockSize: number }} Factors */

/** @type {(message: Message, at: number, value: Factors) => void} */
function writeFactors(message, at, value) {
  message.setWord(at + 0, message.tensor(value.matrix));
  message.setInteger(at + 8, value.blockSize);
}

/** @typedef {{ values: View | null, format: number, zeroPoints: Factors, scales: Factors, biases: Factors }} Table */

/** @type {(message: Message, at: number, value: Table) => void} */
function writeTable(message, at, value) {
  message.setWord(at + 0, message.tensor(value.values));
  message.setWord(at + 4, value.format);
  writeFactors(message, at + 8, value.zeroPoints);
  writeFactors(message, at + 24, value.scales);
  writeFactors(message, at + 40, value.biases);
}

/** @typedef {{ count: number, offsets: View | null, weights: View | null, mask: View | null, reduction: number }} Bags */

/** @type {(message: Message, at: number, value: Bags) => void} */
function writeBags(message, at, value) {
  message.setInteger(at + 0, value.count);
  message.setWord(at + 8, message.tensor(value.offsets));
  message.setWord(at + 12, message.tensor(value.weights));
  message.setWord(at + 16, message.tensor(value.mask));
  message.setWord(at + 20, value.reduction);
}

class RoleReader {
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

class ArenaReader {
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

/** @param {Message} message  */
const ndgReportOf = (message) => {
  const at = message.wasm.ndg_report_of(message.arena.job);
  return at === 0 ? null : new ReportReader(message.arena, at);
};

/** @type {Operation<{ x: View | null }>} */
const ndgCopy = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) => message.wasm.ndg_copy(message.arena.job, message.tensor(args.x)),
};

/** @type {Operation<{ x: View | null, indices: View | null, rule: Rule, axis: number | null, batchDims: number }>} */
const ndgTake = {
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
const ndgTakeAlongAxis = {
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
const ndgGatherElements = {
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
const ndgGatherNd = {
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
const ndgAsStrided = {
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
const ndgCount = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) => message.wasm.ndg_count(message.arena.job, message.tensor(args.mask)),
};

/** @type {Operation<{ x: View | null, mask: View | null, kept: number, axis: number | null }>} */
const ndgCompress = {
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
const ndgIndex = {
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
const ndgGatherSlices = {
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

/** @type {Operation<{ x: View | null, axis: number, k: number, descending: boolean }>} */
const ndgOrder = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_order(
      message.arena.job,
      message.tensor(args.x),
      BigInt(args.axis),
      BigInt(args.k),
      args.descending ? 1 : 0,
    ),
};

/** @type {Operation<{ mask: View | null, kept: number }>} */
const ndgArgwhere = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) =>
    message.wasm.ndg_argwhere(message.arena.job, message.tensor(args.mask), BigInt(args.kept)),
};

/** @type {Operation<{ table: Table, ids: View | null, rule: Rule, normalize: boolean }>} */
const ndgEmbed = {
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
const ndgDot = {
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

/** @type {Operation<{ table: Table, ids: View | null, rule: Rule, bags: Bags, normalize: boolean }>} */
const ndgPool = {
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

/** @param {Message} message @param {{ dtype: number }} args */
const ndgConvert = (message, args) =>
  message.wasm.ndg_convert(message.arena.job, args.dtype);

/** @type {Operation<{ values: View | null, reduction: number, arithmetic: number, includesSelf: boolean, exact: boolean }>} */
const ndgWrite = {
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
const ndgRoleOf = (message, args) => {
  const at = message.wasm.ndg_role_of(message.arena.job, args.operand);
  return at === 0 ? null : new RoleReader(message.arena, at);
};

/** @param {Message} message @param {{ out: number, extra: number }} args */
const ndgStart = (message, args) =>
  message.wasm.ndg_start(message.arena.job, args.out, args.extra);

/** @param {Message} message  */
const ndgStep = (message) => message.wasm.ndg_step(message.arena.job);

/** @param {Message} message  */
const ndgOpenArena = (message) => {
  const at = message.wasm.ndg_open_arena();
  return at === 0 ? null : new ArenaReader(message.arena, at);
};

/** @param {Message} message @param {{ bytes: number, zeroed: boolean }} args */
const ndgAllocate = (message, args) =>
  message.wasm.ndg_allocate(BigInt(args.bytes), args.zeroed ? 1 : 0) >>> 0;

/** @param {Message} message @param {{ address: number }} args */
const ndgRelease = (message, args) => message.wasm.ndg_release(args.address);

// A fault is an error whose message does not yet say which function the user called. The public
// function puts its name in front, and spells the arguments as its own framework does.

/** @import { Culprit } from "./classes.js" */

/**
 * @typedef {Record<string, string>} Terms What a caller calls things, keyed by the core's word.
 * @typedef {new (message: string, extra?: any) => Error} ErrorClass
 */

/** @type {WeakMap<object, { Class: ErrorClass, text: string, extra: unknown }>} */
const faults = new WeakMap();

/** @type {Terms} */
const CORE_TERMS = {
  modeHint: ', or choose a mode such as "clip"',
  copyHint: "pass copy: true for a new tensor",
};

/** @type {Terms} For a dialect that has no word of its own. */
const DIALECT_TERMS = { modeHint: "", copyHint: "write to a copy in a typed array" };

/**
 * Marks a word in a fault's text that each dialect spells in its own way.
 * @param {string} word
 */
const term = (word) => `\0${word}\0`;

/**
 * A text with its marked words as the core spells them.
 * @param {string} text
 */
const inCoreTerms = (text) => text.replaceAll("\0", "");

/**
 * An error that `reportingAs` will start with the name of the function that the user called.
 * @param {ErrorClass} Class
 * @param {string} text
 * @param {Culprit | ErrorOptions} [extra] The constructor's second argument.
 * @param {string} [message]
 */
function fault(Class, text, extra, message = text) {
  const error = new Class(message, extra);
  faults.set(error, { Class, text, extra });
  return error;
}

/**
 * Words a fault for the function `name`. Any other error comes back as it is.
 * @param {unknown} error
 * @param {string} name
 * @param {Terms} [terms]
 */
function reportedAs(error, name, terms = CORE_TERMS) {
  const known = faults.get(/** @type {object} */ (error));
  if (!known) return error;
  const text = known.text.replace(
    /\0(\w+)\0/g,
    (_, word) => terms[word] ?? DIALECT_TERMS[word] ?? word,
  );
  return fault(known.Class, known.text, /** @type {Culprit} */ (known.extra), `${name}: ${text}`);
}

/**
 * Runs the body of a public function. The outermost call words the faults.
 * @template T
 * @param {string} name
 * @param {() => T} body
 * @param {Terms} [terms]
 */
function reportingAs(name, body, terms) {
  try {
    return body();
  } catch (error) {
    throw reportedAs(error, name, terms);
  }
}

// Phrases that many messages share.

/** @import { View } from "../arguments/view.js" */

/**
 * Names a value in a message, briefly.
 * @param {unknown} value
 */
function shown(value) {
  if (typeof value === "string")
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name = Object.prototype.toString.call(value).slice(8, -1);
  return article(name === "Object" || name === "Array" ? name.toLowerCase() : name);
}

/** @param {string} noun */
const article = (noun) => `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;

/** @param {readonly unknown[]} values */
const list = (values) => `[${values.join(", ")}]`;

const X = term("x");
const INDICES = term("indices");
const MASK = term("mask");
const ITEMS = term("items");
const AXIS = term("axis");
const BATCH_DIMS = term("batchDims");

/**
 * The end of a ShapeError's message. Views that the library made up have no label, and are left out.
 * @param {View[]} views
 */
const shapesOf = (views) =>
  views
    .flatMap(({ label, shape, givenShape }) =>
      label ? `${label} has shape ${list(givenShape ?? shape)}` : [],
    )
    .join(" and ");

/**
 * @param {number} rank
 * @param {string} label
 */
const rankFault = (rank, label) =>
  fault(RangeError, `${label} has rank ${rank}, above the limit of ${NDG_MAX_RANK}`);

/** @param {number} length */
const tooLongFault = (length) =>
  fault(RangeError, `indices are int32, so a length of ${length} is above the limit of 2^31 - 1`);

// The element types.

/** @import { Dtype } from "../types.js" */

/**
 * @typedef {object} ElementType
 * @property {Dtype} name
 * @property {number} code Its ndg_dtype.
 * @property {number} bytes
 * @property {number} parts How many entries of its array an element takes.
 * @property {number} shift An entry has 2 ** shift bytes.
 * @property {string[]} holders The classes that can hold it; the first is used to allocate.
 */

const BYTES = ["Uint8Array", "Uint8ClampedArray"];

/** @type {Record<string, [bytes: number, ...holders: string[]]>} By the name in C. */
const STORAGE = {
  bool: [1, ...BYTES],
  int8: [1, "Int8Array"],
  uint8: [1, ...BYTES],
  int16: [2, "Int16Array"],
  uint16: [2, "Uint16Array"],
  int32: [4, "Int32Array"],
  uint32: [4, "Uint32Array"],
  int64: [8, "BigInt64Array"],
  uint64: [8, "BigUint64Array"],
  float16: [2, "Uint16Array", "Float16Array"],
  bfloat16: [2, "Uint16Array"],
  float32: [4, "Float32Array"],
  float64: [8, "Float64Array"],
  complex64: [8, "Float32Array"],
  complex128: [16, "Float64Array"],
  opaque: [1, "Array"],
  iota: [1],
};

/** The element types by code. */
const ELEMENT_TYPES = DTYPE_NAMES.map((nameInC, code) => {
  const [bytes, ...holders] = STORAGE[nameInC];
  const name = code === NDG_OPAQUE ? "string" : nameInC;
  const parts = name.startsWith("complex") ? 2 : 1;
  const shift = Math.log2(bytes / parts) | 0;
  return /** @type {ElementType} */ ({ name, code, bytes, parts, shift, holders });
});

/** Has no storage: the element at position p is p. Not offered to users. */
const IOTA = ELEMENT_TYPES[NDG_IOTA];

const byName = new Map(
  ELEMENT_TYPES.filter((dtype) => dtype !== IOTA).map((dtype) => [String(dtype.name), dtype]),
);

/** @param {unknown} name */
const findDtype = (name) => byName.get(/** @type {string} */ (name));

/** @param {unknown} name */
function dtypeNamed(name) {
  const dtype = findDtype(name);
  if (dtype) return dtype;
  const names = new Set([...byName.keys(), ...FORMAT_TABLE.map(([format]) => format)]);
  throw fault(TypeError, `unknown dtype ${shown(name)}; use one of ${[...names].join(", ")}`);
}

const BOOL = dtypeNamed("bool");
const UINT8 = dtypeNamed("uint8");
const INT32 = dtypeNamed("int32");
const INT64 = dtypeNamed("int64");
const FLOAT32 = dtypeNamed("float32");
const FLOAT64 = dtypeNamed("float64");
const STRING = dtypeNamed("string");

/** @param {ElementType} dtype */
const isInteger = ({ code }) => code >= NDG_INT8 && code <= NDG_UINT64;

/** @param {ElementType} dtype */
const isFloat = ({ name }) => name.includes("float");

/** @param {ElementType} dtype */
const isShortFloat = ({ name }) => name.endsWith("float16");

/** @param {ElementType} dtype */
const isReal = (dtype) => dtype.code <= NDG_FLOAT64 || isFloat(dtype);

/** @param {ElementType} dtype */
const hasStorage = ({ code }) => code !== NDG_IOTA;

/** @typedef {{ index: number | bigint, position: number[], axis: number, size: number }} Culprit */

/** An index outside its axis. */
class IndexError extends RangeError {
  /**
   * @param {string} [message]
   * @param {Culprit} [culprit]
   */
  constructor(
    message,
    { index, position, axis, size } = { index: 0, position: [], axis: 0, size: 0 },
  ) {
    super(message);
    this.name = "IndexError";
    /** The index as it was given. */
    this.index = index;
    /** Its coordinates in the tensor of indices. */
    this.position = position;
    /** The axis of the data that it indexes; 0 where the data is flattened. */
    this.axis = axis;
    /** The length of that axis. */
    this.size = size;
  }
}

/** Shapes, ranks, axes, strides or offsets that do not fit. */
class ShapeError extends RangeError {
  /** @param {string} [message] */
  constructor(message) {
    super(message);
    this.name = "ShapeError";
  }
}

// An engine aborts, where it could throw, once its heap of JavaScript objects is full.

/** What an Array or a small object takes besides its entries, and what each of those takes. */
const [OBJECT_BYTES, ENTRY_BYTES] = [56, 8];

// Less than this is not worth asking about. The second is for a host that does not tell.
const [MODEST_BYTES$1, USUAL_FREE_BYTES] = [2 ** 25, 2 ** 31];

/**
 * Refuses to build more JavaScript objects than there is room for.
 * @param {number} bytes An estimate.
 * @param {string} label
 */
function checkHeapRoom(bytes, label) {
  if (bytes <= MODEST_BYTES$1) return;
  const heap = globalThis.process?.getBuiltinModule?.("node:v8")?.getHeapStatistics?.();
  // What counts as used may be garbage, so only the limit is certain.
  const free = heap?.heap_size_limit ? 0.8 * heap.heap_size_limit : USUAL_FREE_BYTES;
  if (bytes <= free) return;
  const [needed, limit] = [bytes, free].map((each) => Math.round(each / 1e6));
  const text = `${label} would take about ${needed} MB as JavaScript values, above the limit of ${limit} MB that this host's heap sets`;
  throw fault(RangeError, text);
}

// Nested JavaScript arrays, to and from flat ones.

// Engines crash, rather than throw, on a JavaScript array not much longer than this.
const MAX_ARRAY_LENGTH = 2 ** 25;
const MOST_NUMBERS_ON_HEAP = 2 ** 16;

/**
 * Refuses a shape that is too large for nested JavaScript arrays.
 * @param {readonly number[]} shape
 * @param {string} label
 * @param {number} [valueBytes] What each value takes besides its entry.
 */
function checkArraySize(shape, label, valueBytes = 0) {
  let [count, bytes] = [1, 0];
  for (const size of shape) {
    bytes += count * (OBJECT_BYTES + size * ENTRY_BYTES);
    if ((count *= size) <= MAX_ARRAY_LENGTH) continue;
    const limit = `the limit of ${MAX_ARRAY_LENGTH} entries in Arrays; typed arrays hold more`;
    throw fault(RangeError, `${label} has shape ${list(shape)}, above ${limit}`);
  }
  checkHeapRoom(bytes + count * valueBytes, label);
}

/**
 * Copies nested arrays, or a bare value, to a flat array whose values all have one type.
 * @param {unknown} nested
 * @param {string} label
 * @returns {{ shape: number[], values: any[] }}
 */
function flatten(nested, label) {
  /** @type {number[]} */
  const shape = [];
  let first = nested;
  for (; Array.isArray(first); first = first[0]) {
    if (shape.push(first.length) > NDG_MAX_RANK) {
      throw fault(
        RangeError,
        `${label} is nested deeper than the limit of rank ${NDG_MAX_RANK}, or contains itself`,
      );
    }
  }
  const type = typeof first;
  const count = shape.reduce((product, size) => product * size, 1);
  const isOffHeap = type === "number" && count > MOST_NUMBERS_ON_HEAP;
  checkArraySize(shape, label, isOffHeap ? 0 : ENTRY_BYTES);
  const scalar = type === "number" || type === "bigint" || type === "boolean" || type === "string";
  /** @type {any} */
  const values = isOffHeap ? new Float64Array(count) : new Array(count);
  let next = 0;
  /** @type {number[]} */
  const path = [];

  /** @type {(item: unknown, depth: number) => Error} */
  const misfit = (item, depth) => {
    const place = depth > 0 ? `${label}${list(path.slice(0, depth))}` : label;
    if (Array.isArray(item) || depth < shape.length) {
      const found = Array.isArray(item) ? `has length ${item.length}` : `is ${shown(item)}`;
      return fault(
        ShapeError,
        `${label} is ragged: it starts with shape ${list(shape)}, but ${place} ${found}`,
      );
    }
    const wanted = scalar
      ? `a ${type}, like the first value`
      : "a number, bigint, boolean or string";
    const advice = ArrayBuffer.isView(item)
      ? "; put rows in one typed array, as { data, shape }"
      : "";
    return fault(TypeError, `${place} must be ${wanted}, not ${shown(item)}${advice}`);
  };
  /** @type {(item: unknown, depth: number) => void} */
  const visit = (item, depth) => {
    if (depth === shape.length) {
      if (!scalar || typeof item !== type) throw misfit(item, depth);
      values[next++] = item;
    } else {
      if (!Array.isArray(item) || item.length !== shape[depth]) throw misfit(item, depth);
      const isInnermost = scalar && depth + 1 === shape.length;
      for (let i = 0; i < shape[depth]; i++) {
        const entry = item[i];
        if (isInnermost && typeof entry === type) {
          values[next++] = entry;
        } else {
          path[depth] = i;
          visit(entry, depth + 1);
        }
      }
    }
  };
  visit(nested, 0);
  return { shape, values };
}

/**
 * Nests the values `read(0)`, `read(1)` and so on in row-major order.
 * @param {readonly number[]} shape
 * @param {(i: number) => unknown} read
 * @param {number} valueBytes What each value takes besides its entry.
 * @returns {any}
 */
function nest(shape, read, valueBytes) {
  checkArraySize(shape, "the tensor", valueBytes);
  const isNumbers = !shape.includes(0) && typeof read(0) === "number";
  let next = 0;
  /** @type {(depth: number) => unknown} */
  const build = (depth) => {
    if (depth === shape.length) return read(next++);
    if (isNumbers && depth + 1 === shape.length) {
      // An engine boxes each number in Arrays from a line that has made Arrays of objects too.
      const numbers = new Array(shape[depth]);
      for (let i = 0; i < numbers.length; i++) numbers[i] = read(next++);
      return numbers;
    }
    const entries = new Array(shape[depth]);
    for (let i = 0; i < entries.length; i++) entries[i] = build(depth + 1);
    return entries;
  };
  return build(0);
}

// Typed arrays of any class and realm. Their built-in getters are used, which no subclass can
// replace, so none of the caller's code runs once the arguments have been read.

/** @import { ElementType } from "./dtypes.js" */

/**
 * @typedef {Float64Array} Numbers Stands for any typed array, whose methods differ only in type.
 *
 * @typedef {object} ArrayType A class of array.
 * @property {number} id
 * @property {string} name
 * @property {Float64ArrayConstructor} Class This realm's.
 * @property {ElementType} dtype What it holds unless told otherwise.
 *
 * @typedef {{ dtype: ElementType, arrayType: ArrayType, shape: number[], length: number }} ResultLayout
 */

/** @type {Map<string | undefined, ArrayType>} */
const arrayTypes = new Map();
// A class's own dtype is the first that it can hold, bool aside.
for (const dtype of ELEMENT_TYPES.filter((each) => each !== BOOL)) {
  for (const name of dtype.holders) {
    const Class = Reflect.get(globalThis, name);
    if (!arrayTypes.has(name)) arrayTypes.set(name, { id: arrayTypes.size, name, Class, dtype });
  }
}

/** @type {(key: string | symbol) => any} */
const builtIn = (key) =>
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), key)?.get;
const [getClassName, getLength, getBuffer, getByteOffset, getByteLength] = [
  Symbol.toStringTag,
  "length",
  "buffer",
  "byteOffset",
  "byteLength",
].map(builtIn);

/** @type {(array: ArrayLike<unknown>) => number} */
const lengthOf = (array) => (Array.isArray(array) ? array.length : getLength.call(array));

/** @type {(array: Numbers) => ArrayBuffer} */
const bufferOf = (array) => getBuffer.call(array);

/** @type {(array: Numbers) => number} */
const byteOffsetOf = (array) => getByteOffset.call(array);

/** @type {(array: Numbers) => number} */
const byteLengthOf = (array) => getByteLength.call(array);

const { set: set$1 } = Int8Array.prototype;

/** @type {(target: Numbers, source: Numbers, at?: number) => void} */
const copyInto = (target, source, at) => set$1.call(target, source, at);

/**
 * The type of a typed array, or undefined for anything else.
 * @param {unknown} value
 */
const arrayTypeOf = (value) => arrayTypes.get(getClassName.call(value));

/** @param {string} name */
const arrayTypeNamed = (name) => /** @type {ArrayType} */ (arrayTypes.get(name));

/** @param {ElementType} dtype */
const arrayTypeFor = (dtype) => arrayTypeNamed(dtype.holders[0]);

/**
 * @param {ResultLayout} layout
 * @returns {Numbers}
 */
function newArray({ dtype, arrayType, shape, length }) {
  if (dtype === STRING) checkArraySize([length], "the result");
  try {
    return new arrayType.Class(length);
  } catch (cause) {
    const size = `${dtype.name} ${list(shape)} takes ${(length / dtype.parts) * dtype.bytes} bytes`;
    const text = `the result is too large: ${size}, above this host's limit for one array`;
    throw fault(RangeError, text, { cause });
  }
}

/** @param {ArrayBufferLike} buffer */
const isShared = (buffer) => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
function overlap(a, b) {
  if (Array.isArray(a)) return false;
  const distance = byteOffsetOf(b) - byteOffsetOf(a);
  if (distance >= byteLengthOf(a) || -distance >= byteLengthOf(b)) return false;
  const [first, second] = [bufferOf(a), bufferOf(b)];
  return first === second || (isShared(first) && isShared(second));
}

// Shapes and strides, and reading the integers that they are made of.

/** @param {readonly number[]} shape */
function sizeOf(shape) {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size = shape[axis] === 0 ? 0 : size * shape[axis];
  return size;
}

/** @param {{ shape: readonly number[], strides?: number[] | null }} view */
function stridesOf({ shape, strides }) {
  if (strides) return strides;
  /** @type {number[]} */
  const rowMajor = new Array(shape.length);
  for (let axis = shape.length - 1, stride = 1; axis >= 0; axis--) {
    rowMajor[axis] = stride;
    // Only in an empty tensor, or one that will be refused, can the product be too large.
    stride = Math.min(stride * shape[axis], Number.MAX_SAFE_INTEGER);
  }
  return rowMajor;
}

/** @param {{ shape: readonly number[], strides: number[] | null }} view */
function isRowMajor$1({ shape, strides }) {
  if (strides === null || shape.includes(0)) return true;
  return stridesOf({ shape }).every(
    (stride, axis) => shape[axis] === 1 || strides[axis] === stride,
  );
}

/**
 * Whether two elements of a view could be the same: false if each stride steps over all smaller ones.
 * @param {{ shape: readonly number[], strides: number[] | null }} view
 */
function mayOverlapItself({ shape, strides }) {
  if (strides === null || shape.includes(0)) return false;
  const axes = shape.map((size, axis) => [Math.abs(strides[axis]), size]);
  let span = 1;
  for (const [stride, size] of axes.sort((a, b) => a[0] - b[0])) {
    if (size > 1 && stride < span) return true;
    span += stride * (size - 1);
  }
  return false;
}

/**
 * Copies a list of safe integers.
 * @param {any} given
 * @param {string} label
 * @returns {number[]}
 */
function readIntegers(given, label) {
  if (!Array.isArray(given) && !arrayTypeOf(given)) {
    throw fault(TypeError, `${label} must be an array of integers, not ${shown(given)}`);
  }
  const length = given.length;
  if (length > NDG_MAX_RANK) throw rankFault(length, label);
  const integers = new Array(length);
  for (let i = 0; i < length; i++) integers[i] = readInteger(given[i], label, "hold integers");
  return integers;
}

/**
 * @param {unknown} given
 * @param {string} label
 * @param {string} [must]
 */
function readInteger(given, label, must = "be an integer") {
  if (typeof given === "number" && (given | 0) === given) return given | 0;
  const value = /** @type {number} */ (typeof given === "bigint" ? Number(given) : given);
  if (Number.isSafeInteger(value)) return value;
  if (!Number.isInteger(value))
    throw fault(TypeError, `${label} must ${must}, not ${shown(given)}`);
  throw fault(RangeError, `${label} has the value ${given}, beyond the limit of 2^53 - 1`);
}

/**
 * @param {unknown} given
 * @param {string} label
 */
function readShape(given, label) {
  const shape = readIntegers(given, label);
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] < 0) throw fault(ShapeError, `${label}, ${list(shape)}, has a negative size`);
  }
  return shape;
}

/** @type {(a: readonly number[], b: readonly number[]) => boolean} */
const sameShape = (a, b) =>
  a.length === b.length && a.every((size, axis) => size === b[axis]);

/**
 * The coordinates of a row-major position.
 * @type {(position: number, shape: number[]) => number[]}
 */
const coordinatesOf = (position, shape) =>
  stridesOf({ shape }).map((stride, axis) => Math.floor(position / stride) % shape[axis]);

// What a table's stored codes stand for. A table is a tensor in a packed format, or one with factors:
// scales, zero points or biases. Each run along its last axis is a row.

/**
 * @import { Format } from "./formats.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {typeof FACTOR_NAMES[number]} FactorName
 *
 * @typedef {object} Factor
 * @property {FactorName} name
 * @property {View} given In the shape that the user gave.
 * @property {View} matrix With the table's axes, but an entry for each block on the last.
 * @property {number} blockSize How many columns share an entry.
 * @property {boolean} isSingle Whether one entry serves all the rows.
 *
 * @typedef {object} Encoding
 * @property {Format} format
 * @property {number[]} shape In values. That of a packed table's view counts bytes.
 * @property {Factor[]} factors
 * @property {number | null} blockSize As given.
 */

const FACTOR_NAMES = /** @type {const} */ (["scales", "zeroPoints", "biases"]);

/** @param {any} x */
const hasFactors = (x) => (x.scales ?? x.zeroPoints ?? x.biases) != null;

/** @param {any} x */
const hasNearMiss = (x) =>
  (x.scale ?? x.zeroPoint ?? x.zero_point ?? x.zero_points ?? x.bias ?? x.block_size) != null;

/** @param {any} x */
const mentionsFactors = (x) => hasFactors(x) || hasNearMiss(x);

/**
 * Refuses a field that is meant as a factor, since to ignore it would give wrong numbers.
 * @param {any} x
 * @param {string} label
 */
function checkSpelling(x, label) {
  if (!hasNearMiss(x)) return;
  const misspelt = ["scale", "zeroPoint", "zero_point", "zero_points", "bias", "block_size"].find(
    (name) => x[name] != null && typeof x[name] !== "function",
  );
  if (!misspelt) return;
  const fields = "the fields are scales, zeroPoints, biases and blockSize";
  throw fault(TypeError, `${label} has ${misspelt}; ${fields}`);
}

/**
 * Finds how a factor lies against a table of this shape.
 * @type {(name: FactorName, given: View, shape: number[], blockSize: number | null) => Factor}
 */
function layFactor(name, given, shape, blockSize) {
  const [rows, columns, strides] = [shape.slice(0, -1), shape.at(-1) ?? 1, stridesOf(given)];
  const blocks = [...rows, blockSize === null ? 1 : Math.ceil(columns / blockSize)];
  const whole = { name, given, blockSize: Math.max(columns, 1), isSingle: false };
  if (sameShape(given.shape, rows))
    return { ...whole, matrix: given.restrided([...rows, 1], [...strides, 1]) };
  if (sameShape(given.shape, [...rows, 1])) return { ...whole, matrix: given };
  if (sizeOf(given.shape) === 1) {
    const repeated = blocks.map(() => 0);
    return { ...whole, matrix: given.restrided([...rows, 1], repeated), isSingle: true };
  }
  if (blockSize !== null && sameShape(given.shape, blocks))
    return { ...whole, matrix: given, blockSize };
  if (blockSize !== null && sameShape(given.shape, [sizeOf(blocks)])) {
    const spaced = stridesOf({ shape: blocks }).map((stride) => stride * strides[0]);
    return { ...whole, matrix: given.restrided(blocks, spaced), blockSize };
  }
  const perBlock =
    blockSize === null ? "give blockSize for one a block" : `one a block is ${list(blocks)}`;
  const wanted = `one entry, or one a row of the table's ${list(shape)}; ${perBlock}`;
  throw fault(ShapeError, `${name} has shape ${list(given.shape)}, but must have ${wanted}`);
}

/**
 * For a call that would take a table's codes for its values.
 * @param {View} table
 * @param {string} [problem]
 */
function codesFault({ label, encoding }, problem = "") {
  const kind = encoding?.factors.length ? `has ${encoding.factors[0].name}` : "is packed";
  const advice = "embedding gives its values, and { data, shape } its stored codes";
  return fault(TypeError, `${label} is a quantised table, which ${kind}${problem}; ${advice}`);
}

// Other libraries' arrays. One that lays out its elements in a way of its own is read that way or
// refused, since to read it as row-major would give wrong values without an error.

/** @import { View } from "./view.js" */

const COLUMN_MAJOR = /^(f|fortran|col(umn)?.?major)$/i;
const OFFSET_NAMES = ["offset", "_offset", "byteOffset", "storageOffset", "storage_offset"];

/** @type {Record<string, string>} By NumPy's letter, which the size in bytes follows. */
const NPY_KINDS = { i: "int", u: "uint", f: "float", c: "complex" };

/** @type {(label: string, ours: string, theirs: string) => Error} */
const twoNamesFault = (label, ours, theirs) =>
  fault(TypeError, `${label} has ${ours} and ${theirs}, which differ; give only one of them`);

/** @type {Map<unknown, string | null>} The ndarray package's names, where they are not ours. */
const NDARRAY_DTYPES = new Map(
  Object.entries({
    array: null,
    generic: null,
    buffer: "uint8",
    uint8_clamped: "uint8",
    bigint64: "int64",
    biguint64: "uint64",
  }),
);

/**
 * The dtype that an object declares, by our name for it. Null leaves it to the class of the data.
 * @param {any} x
 * @param {string} label
 * @returns {unknown}
 */
function declaredDtype(x, label) {
  const { dtype, type } = x;
  if (dtype != null && dtype !== type && findDtype(type))
    throw twoNamesFault(label, "dtype", "type");
  const name = dtype ?? type;
  if (NDARRAY_DTYPES.has(name)) return NDARRAY_DTYPES.get(name);
  // Only in npyjs's arrays is "i8" sure to count bytes rather than bits.
  const code = x.fortranOrder != null && typeof name === "string" && /^([biufcU])(\d+)$/.exec(name);
  if (!code) return name;
  const [, kind, bytes] = code;
  // npyjs widens float16 unless it is told not to.
  if (name === "f2" && x.data?.BYTES_PER_ELEMENT === 4) return null;
  return kind === "b" ? "bool" : kind === "U" ? "string" : NPY_KINDS[kind] + 8 * Number(bytes);
}

/**
 * Refuses the tensors of libraries that do not expose an array, and says how to convert each.
 * @param {any} x
 * @param {string} label
 */
function checkExposed(x, label) {
  let name, advice;
  if (typeof x.load === "function" && x.data == null)
    throw fault(
      TypeError,
      `${label} is still in its file; use its own methods, or await its load()`,
    );
  if (typeof x?.dataSync === "function" && typeof x.data === "function") {
    // Reading a jax-js array consumes it, and it holds booleans as int32.
    const isJax = "ref" in x;
    name = isJax ? "a jax-js array" : "a TensorFlow.js tensor";
    advice =
      isJax && x.dtype === "bool"
        ? "t.ref.js()"
        : `{ data: t${isJax ? ".ref" : ""}.dataSync(), shape: t.shape, dtype: t.dtype }`;
  } else if (typeof x?.getChildAt === "function" && x.shape == null) {
    // For all but integers and wide floats, toArray() may give the stored bits.
    const { typeId, precision } = x.type ?? {};
    name = x.schema ? "an Arrow table" : "an Arrow vector";
    advice = x.schema
      ? "Array.from(t.getChild(name)) for each column"
      : x.nullCount > 0
        ? "Array.from(t) to takeEach, since it has nulls, which toArray() would drop"
        : typeId === 2 || (typeId === 3 && precision > 0)
          ? "t.toArray()"
          : "Array.from(t), since toArray() may give the stored bits";
  } else return;
  throw fault(TypeError, `${label} is ${name}; if it is called t, pass ${advice}`);
}

/**
 * Whether `checkLayout` could have anything to say about an object with no strides. The small take
 * asks this, so the names are spelt out: a loop over them would be several times slower.
 * @param {any} x
 */
const mentionsLayout = (x) =>
  x.fortranOrder ||
  x.fortran_order ||
  x.order ||
  x.layout ||
  x.storage ||
  x.byteStrides ||
  x.nullCount ||
  x.nullBitmap ||
  x.validity;

/**
 * numpy-ts shows the data and strides of its `storage`, but not the offset.
 * @param {any} x
 * @param {unknown} data
 */
function storageOffset({ storage }, data) {
  return storage && storage.data === data ? storage.offset : undefined;
}

/**
 * Whether strides, in any unit, walk a shape in row-major order.
 * @param {ArrayLike<number>} strides
 * @param {number[]} shape
 */
function isRowMajor(strides, shape) {
  const units = stridesOf({ shape })
    .map((stride, axis) => Number(strides[axis]) / stride)
    .filter((_, axis) => shape[axis] > 1);
  return units.every((unit) => unit > 0 && unit === units[0]);
}

/**
 * The field that puts a tensor's elements elsewhere than a view has them, or marks some as missing.
 * One that could make no difference does not count, such as an offset where the view fills its data.
 * @param {any} fields
 * @param {View} view
 * @param {boolean} hasOffset Whether the view's offset was given, and so is not in doubt.
 * @returns {string | false | undefined}
 */
function unreadField(fields, view, hasOffset) {
  const { shape, strides, data } = view;
  if (fields.nullCount > 0) return "nullCount";
  const bitmap =
    fields.nullCount !== 0 && ["nullBitmap", "validity"].find((name) => fields[name]?.length > 0);
  if (bitmap) return bitmap;
  if (strides) {
    const span = shape.reduce((sum, size, axis) => sum + (size - 1) * Math.abs(strides[axis]), 1);
    const moves = (/** @type {string} */ name) =>
      fields[name] > 0 &&
      !(name === "byteOffset" && !Array.isArray(data) && fields[name] === byteOffsetOf(data));
    return !hasOffset && span * view.dtype.parts < view.length && OFFSET_NAMES.find(moves);
  }
  const isColumnMajor = (/** @type {string} */ name) =>
    name.startsWith("fortran")
      ? fields[name]
      : typeof fields[name] === "string" && COLUMN_MAJOR.test(fields[name]);
  return (
    ["strides", "stride", "byteStrides"].find(
      (name) =>
        fields[name]?.length === shape.length &&
        typeof fields[name] === "object" &&
        !isRowMajor(fields[name], shape),
    ) ??
    (orderMatters(shape) &&
      ["fortranOrder", "fortran_order", "order", "layout"].find(isColumnMajor))
  );
}

/** @param {number[]} shape */
const orderMatters = (shape) => shape.filter((size) => size > 1).length > 1;

/**
 * The strides of a column-major npyjs array, or null.
 * @param {any} x
 * @param {number[]} shape
 */
const fortranStrides = (x, shape) =>
  x.fortranOrder && orderMatters(shape)
    ? shape.map((_, axis) => sizeOf(shape.slice(0, axis)))
    : null;

/**
 * Refuses an object that describes, itself or one level down, a layout which its view lacks.
 * @param {any} x
 * @param {View} view
 * @param {boolean} hasOffset Whether the view's offset was given.
 */
function checkLayout(x, view, hasOffset) {
  if (!((view.strides && !hasOffset) || mentionsLayout(x)) || sizeOf(view.shape) === 0) return;
  for (const holder of ["", "storage", "layout"]) {
    const fields = holder ? x[holder] : x;
    const name = fields && typeof fields === "object" && unreadField(fields, view, hasOffset);
    if (!name) continue;
    const advice = /null|valid/.test(name)
      ? "a tensor has no missing values, so fill them in, or pass { data, shape } to ignore them"
      : "pass { data, shape, strides, offset }, counting in elements";
    const path = holder ? `${holder}.${name}` : name;
    throw fault(TypeError, `${view.label} has ${path}, which is not read; ${advice}`);
  }
}

// The formats that a table may be stored in. The table of them is in src/formats.c.

/** @import { TableDtype } from "../types.js" */

/**
 * @typedef {object} Format
 * @property {TableDtype} name
 * @property {number} code Its number in the module.
 * @property {number} blockLength
 * @property {number} blockBytes
 * @property {boolean} scaled Whether a table may give it scales and zero points.
 */

/** @type {Map<unknown, Format> | undefined} */
let formats;

/** @param {unknown} wanted */
function findFormat(wanted) {
  formats ??= new Map(
    FORMAT_TABLE.map(([name, blockLength, blockBytes], code) => {
      const scaled = /^(u?int[248]$|float8)/.test(name);
      return [name, /** @type {Format} */ ({ name, code, blockLength, blockBytes, scaled })];
    }),
  );
  return formats.get(wanted);
}

/** @param {unknown} name */
function formatNamed(name) {
  const format = findFormat(name);
  if (format) return format;
  const names = FORMAT_TABLE.map(([each]) => each).join(", ");
  throw fault(TypeError, `a table cannot have dtype ${shown(name)}; use one of ${names}`);
}

/**
 * @param {Format} format
 * @param {number} columns
 */
function rowBytes({ name, blockLength, blockBytes }, columns) {
  if (columns % blockLength === 0) return (columns / blockLength) * blockBytes;
  throw fault(
    ShapeError,
    `a row of ${name} must have a multiple of ${blockLength} columns, not ${columns}`,
  );
}

/**
 * The format that a dtype names, if it is one that only a table can have.
 * @param {unknown} dtype
 */
const storedFormat = (dtype) =>
  typeof dtype !== "string" || findDtype(dtype) ? undefined : findFormat(dtype);

/**
 * The shape of the bytes that hold a tensor in a stored format.
 * @param {number[]} shape
 * @param {Format} format
 */
const shapeInBytes = (shape, format) => [
  ...shape.slice(0, -1),
  rowBytes(format, shape.at(-1) ?? 1),
];

// A tensor's values as text, nested and abridged.

// A larger tensor shows only the ends of its long axes.
const MOST_SHOWN = 200;
const END_LENGTH = 3;

/** @type {(value: any, dtype: string) => string} */
function valueText(value, dtype) {
  if (Array.isArray(value)) return `[${value.map((part) => valueText(part, dtype)).join(", ")}]`;
  if (typeof value !== "number") return shown(value);
  if (Object.is(value, -0)) return "-0";
  // A short float is not shown with the digits of the double that it became.
  if (Number.isSafeInteger(value)) return String(value);
  if (dtype.endsWith("16")) return String(Number(value.toPrecision(4)));
  const roundings = /float32|complex64/.test(dtype) ? [6, 7, 8, 9] : [];
  const shorter = roundings.map((digits) => Number(value.toPrecision(digits)));
  return String(shorter.find((each) => Math.fround(each) === value) ?? value);
}

/**
 * @param {readonly number[]} shape
 * @param {(i: number) => unknown} read
 * @param {string} dtype
 */
function valuesText(shape, read, dtype) {
  const [strides, size] = [stridesOf({ shape }), sizeOf(shape)];
  if (size === 0) return "[]";
  let left = 3 * MOST_SHOWN;
  /** @type {(axis: number, at: number) => string} */
  const textAt = (axis, at) => {
    if (axis === shape.length) return (left--, valueText(read(at), dtype));
    const length = shape[axis];
    const parts = [];
    for (let i = 0; i < length; i++) {
      const skips = size > MOST_SHOWN && length > 2 * END_LENGTH && i === END_LENGTH;
      parts.push(skips || left <= 0 ? "…" : textAt(axis + 1, at + i * strides[axis]));
      if (parts.at(-1) === "…") i = left <= 0 ? length : length - END_LENGTH - 1;
    }
    return `[${parts.join(axis < shape.length - 1 ? `,\n${" ".repeat(axis + 1)}` : ", ")}]`;
  };
  return textAt(0, 0);
}

// Single elements, to and from JavaScript values.

/** @import { ElementType } from "./dtypes.js" */

/** @type {Record<string, number>} */
const FRACTION_BITS = { float16: 10, bfloat16: 7 };

/**
 * @param {number} bits
 * @param {number} fractionBits
 */
function decodeShortFloat(bits, fractionBits) {
  const one = 1 << fractionBits;
  const top = 0x7fff >> fractionBits;
  const exponent = (bits >> fractionBits) & top;
  const fraction = bits & (one - 1);
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === top) return fraction ? NaN : sign * Infinity;
  const scale = 2 ** (Math.max(exponent, 1) - (top >> 1) - fractionBits);
  return sign * (exponent ? one + fraction : fraction) * scale;
}

/**
 * Rounds to nearest, ties to even, in one step: going through float32 would round twice.
 * @param {number} value
 * @param {number} fractionBits
 */
function encodeShortFloat(value, fractionBits) {
  const infinity = 0x8000 - (1 << fractionBits);
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const bias = 0x3fff >> fractionBits;
  const magnitude = Math.min(Math.abs(value), 2 ** (bias + 1));
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), 1 - bias);
  const steps = magnitude / 2 ** (exponent - fractionBits) + 2 ** 52 - 2 ** 52;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  return sign | (((exponent + bias - 1) << fractionBits) + steps);
}

/**
 * A function that gives element `i` of flat storage as a JavaScript value.
 * @param {ArrayLike<any>} data
 * @param {string} dtype
 * @returns {(i: number) => any}
 */
function elementReader(data, dtype) {
  if (dtype === "bool") return (i) => data[i] !== 0;
  if (dtype.startsWith("complex")) return (i) => [data[2 * i], data[2 * i + 1]];
  if (dtype in FRACTION_BITS && Reflect.get(data, Symbol.toStringTag) === "Uint16Array") {
    return (i) => decodeShortFloat(data[i], FRACTION_BITS[dtype]);
  }
  return (i) => data[i];
}

/**
 * The array entry that stores a number: its bits for a 16-bit float, else the number itself.
 * @param {number} value
 * @param {string} dtype
 */
const stored = (value, dtype) =>
  dtype in FRACTION_BITS ? encodeShortFloat(value, FRACTION_BITS[dtype]) : value;

/**
 * @param {number | bigint} value
 * @param {ElementType} dtype
 * @param {string} label
 */
function integerEntry(value, dtype, label) {
  const bits = BigInt(dtype === BOOL ? 1 : dtype.bytes * 8);
  const lowest = dtype.name.startsWith("int") ? -(1n << (bits - 1n)) : 0n;
  const highest = lowest + (1n << bits) - 1n;
  if (
    (typeof value === "bigint" || Number.isInteger(value)) &&
    value >= lowest &&
    value <= highest
  ) {
    return dtype.bytes === 8 ? BigInt(value) : Number(value);
  }
  const range = `whose values are the integers ${lowest} to ${highest}`;
  throw fault(RangeError, `${label} ${shown(value)} does not fit ${dtype.name}, ${range}`);
}

/**
 * The array entry that holds a JavaScript value, for the class that allocates `dtype`. A float
 * rounds; an integer that does not fit is refused.
 * @param {any} value For a complex dtype, one of its two parts.
 * @param {ElementType} dtype
 * @param {string} label
 */
function entryFor(value, dtype, label) {
  const isNumeric = ["number", "bigint", "boolean"].includes(typeof value);
  if (dtype === STRING ? typeof value !== "string" : !isNumeric) {
    const wanted =
      dtype === STRING ? "a string" : dtype.parts === 2 ? "a number or [re, im]" : "a number";
    throw fault(TypeError, `${label} must be ${wanted} for ${dtype.name}, not ${shown(value)}`);
  }
  if (dtype === STRING) return value;
  if (dtype !== BOOL && !isInteger(dtype)) return stored(Number(value), dtype.name);
  return integerEntry(typeof value === "boolean" ? +value : value, dtype, label);
}

/**
 * The entries of one element that holds a fill value.
 * @param {unknown} value Absent for the default.
 * @param {ElementType} dtype
 * @returns {any[]}
 */
function fillEntries(value, dtype) {
  const given = value ?? (dtype === STRING ? "" : dtype === BOOL || isInteger(dtype) ? 0 : NaN);
  const isPair = dtype.parts === 2 && Array.isArray(given) && given.length === 2;
  const parts = isPair ? [given[0], given[1]] : [given, 0].slice(0, dtype.parts);
  return parts.map((part) => entryFor(part, dtype, term("fillValue")));
}

/// <reference lib="esnext.disposable" preserve="true" />

/** @import { Dtype, StoredFormat, TypedArray } from "../types.js" */

/**
 * The method that `using` calls. Where the host has no such symbol, compilers use the registered one.
 * @type {typeof Symbol.dispose}
 */
const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** @type {(table: Tensor<any>) => (i: number) => number} */
let decoderOf;

/**
 * Supplies the way to read a table's values, which takes a call that is built on this class.
 * @param {typeof decoderOf} given
 */
const useDecoder = (given) => void (decoderOf = given);

/** @param {Tensor<any>} tensor */
const isTable = (tensor) => !findDtype(tensor.dtype) || hasFactors(tensor);

/**
 * A function that gives each element of a tensor, whose three parts are first checked.
 * @param {Tensor<any>} tensor
 */
function readerOf(tensor) {
  const { data, shape, dtype } = tensor;
  if (isTable(tensor)) return decoderOf(tensor);
  if (data.length === sizeOf(shape) * dtypeNamed(dtype).parts) return elementReader(data, dtype);
  if (data.length === 0) throw fault(TypeError, "the tensor's data is detached");
  throw fault(ShapeError, `the shape is ${list(shape)}, but the data has shape [${data.length}]`);
}

/** @type {(kind: string) => () => never} */
const refusing = (kind) => () => {
  throw new TypeError(`a Tensor is not ${kind}; its elements are in .data, or use .toArray()`);
};

/**
 * Stands for the length that a tensor lacks. It throws when it is used as a number, as by a typed
 * array's `set`, but not when a library only looks for an array.
 */
const NO_LENGTH = { valueOf: refusing("an array, and has no length") };

/**
 * An array with a shape, stored one row after another: the result of a call, or a tensor in
 * WebAssembly memory from `upload` or `allocate`.
 * @example
 * const x = new Tensor(Int32Array.of(1, 2, 3, 4), [2, 2], "int32");
 * x.toArray(); // => [[1, 2], [3, 4]]
 * @template [Data=TypedArray | string[]] The class of `data`.
 * @template [Name=any] The `dtype`. If it is left out, `dtype` may be any of the names.
 */
class Tensor {
  /**
   * Wraps `data` without copying it. The three are checked when the tensor is used.
   * @param {Data} data
   * @param {number[]} shape
   * @param {Extract<Dtype | StoredFormat, Name>} dtype
   */
  constructor(data, shape, dtype) {
    /** The elements, in one flat array. */
    this.data = data;
    /** The length of each axis, such as `[rows, columns]`. */
    this.shape = shape;
    /**
     * The type of the elements, such as "float32".
     * @type {Extract<Dtype | StoredFormat, Name>}
     */
    this.dtype = dtype;
  }

  /**
   * The elements as nested arrays of numbers, bigints, booleans, strings or `[re, im]` pairs; a
   * bare value if the shape is `[]`. A quantised table gives its decoded values.
   * @returns {any}
   */
  toArray() {
    return reportingAs("toArray", () => {
      const { parts, name } = findDtype(this.dtype) ?? FLOAT32;
      const valueBytes =
        parts === 2 ? OBJECT_BYTES + 2 * ENTRY_BYTES : name.endsWith("int64") ? 3 * ENTRY_BYTES : 0;
      return nest(this.shape, readerOf(this), valueBytes);
    });
  }

  /**
   * The elements in row-major order, as `toArray` gives each.
   * @returns {IterableIterator<any>}
   */
  *[Symbol.iterator]() {
    const read = reportingAs("iterating", () => readerOf(this));
    for (let i = 0, size = sizeOf(this.shape); i < size; i++) {
      // A resident tensor that is disposed of meanwhile then throws.
      void this.data;
      yield read(i);
    }
  }

  /**
   * What `console.log` shows outside browsers.
   * @internal
   */
  [Symbol.for("nodejs.util.inspect.custom")]() {
    const [kind, dtype] = isTable(this) ? [", quantised", "float32"] : ["", this.dtype];
    const heading = `Tensor ${this.dtype} ${list(this.shape)}${kind}`;
    try {
      return `${heading}${this.shape.length > 1 ? "\n" : " "}${valuesText(this.shape, readerOf(this), dtype)}`;
    } catch (error) {
      return `${heading}: ${/** @type {Error} */ (error).message}`;
    }
  }

  // JavaScript would take a tensor for an empty array, or for NaN, without an error.
  static {
    Object.defineProperties(this.prototype, {
      length: { value: NO_LENGTH, writable: true },
      0: { get: refusing("an array"), set: refusing("an array") },
      valueOf: { value: refusing("a number") },
    });
  }

  /** Frees a tensor from `upload` or `allocate`. Does nothing to any other, or a second time. */
  dispose() {}

  /** Calls `dispose` at the end of a block that declares the tensor with `using`. */
  [DISPOSE]() {
    this.dispose();
  }
}

// Tensors that live in the module's memory.

/** @import { ArrayType, Numbers } from "./arrays.js" */

/**
 * @typedef {object} Block Memory that has been set aside in an arena.
 * @property {{ buffer: ArrayBuffer }} arena
 * @property {number} address
 * @property {number} bytes
 * @property {() => void} release
 */

let residentBytes = 0;

/** @type {WeakMap<object, Resident>} By their `data`, which outlives them in a copy of their fields. */
const owners = new WeakMap();

/**
 * A field that makes `structuredClone` and `postMessage` throw, with these words in the message.
 * They would otherwise copy the whole arena that `data` lies in.
 */
const UNCLONEABLE = {
  resident: Symbol(
    "a tensor in WebAssembly memory; send its .data.slice(), or the copy index(tensor, [])",
  ),
};

const { set } = Uint16Array.prototype;

/**
 * The `set` of an array that holds the bits of 16-bit floats.
 * @type {(this: Uint16Array, source: ArrayLike<number>, at?: number) => void}
 */
function setBits(source, at) {
  if (arrayTypeOf(source)?.name === "Uint16Array") return set.call(this, source, at);
  const advice = "give it a Uint16Array, or store numbers with assign(tensor, [], values)";
  throw reportedAs(fault(TypeError, `this array holds the bits of floats; ${advice}`), "set");
}

const countResidentBytes = () => residentBytes;

/** @extends {Tensor<any>} */
class Resident extends Tensor {
  /** @type {Block | null} */
  #block;
  /** @type {Numbers | null} */
  #data;
  /** @type {Tensor<any>[]} A table's scales and zero points. */
  #dependants = [];

  /**
   * @param {Block} block
   * @param {ArrayType} arrayType
   * @param {number[]} shape
   * @param {Tensor["dtype"]} dtype
   */
  constructor(block, { Class, name }, shape, dtype) {
    super(undefined, shape, dtype);
    this.#block = block;
    this.#data = new Class(
      block.arena.buffer,
      block.address,
      block.bytes / Class.BYTES_PER_ELEMENT,
    );
    owners.set(this.#data, this);
    if (dtype.endsWith("float16") && name === "Uint16Array")
      Object.defineProperty(this.#data, "set", { value: setBits });
    residentBytes += block.bytes;
    // An own property, as on a result, so that `{ ...tensor }` keeps it.
    Object.defineProperty(this, "data", Resident.#DATA);
    Object.assign(this, UNCLONEABLE);
  }

  // This swallows Tensor's assignment: to replace a value by a getter would slow the object down.
  static {
    Object.defineProperty(this.prototype, "data", { set() {} });
  }

  static #DATA = {
    enumerable: true,
    /** @this {Resident} */
    get() {
      if (this.#data) return this.#data;
      throw reportedAs(fault(TypeError, "the tensor has been disposed"), "data");
    },
  };

  /**
   * @param {object} value
   * @returns {value is Resident}
   */
  static is = (value) => #block in value;

  /** @type {(tensor: Resident) => Block | null} Null once it is disposed. */
  static blockOf = (tensor) => tensor.#block;

  /** @type {(tensor: Resident) => Numbers | null} The same. */
  static dataOf = (tensor) => tensor.#data;

  /** @type {(owner: Resident, dependant: Tensor<any>) => void} Has them disposed together. */
  static adopt = (owner, dependant) => void owner.#dependants.push(dependant);

  /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
  get [Symbol.toStringTag]() {
    return "Tensor";
  }

  /** @override */
  dispose() {
    if (!this.#block) return;
    this.#block.release();
    residentBytes -= this.#block.bytes;
    // A disposed tensor that is still held must not keep its arena from the collector.
    this.#block = this.#data = null;
    for (const dependant of this.#dependants) dependant.dispose();
  }
}

/**
 * Refuses a resident tensor that has been disposed.
 * @param {object} x
 * @param {string} label
 */
function checkKept(x, label) {
  if (Resident.is(x) && !Resident.blockOf(x)) throw fault(TypeError, `${label} has been disposed`);
}

/**
 * The resident tensor whose `data` this is, or was until it was disposed.
 * @param {Numbers} data
 */
const ownerOf = (data) => owners.get(data) ?? null;

// The one form that every tensor is read into.

/**
 * @import { ArrayType, Numbers } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { Encoding } from "./encoding.js"
 * @import { Resident } from "./resident.js"
 */

/** A checked view of storage. Its elements never change once read, so it can stand for the tensor. */
class View {
  /** @type {number[] | null} Null for row-major. */
  strides = null;
  offset = 0;
  /** @type {Resident | null} */
  owner = null;
  /**
   * What it is to the call. Indices that were given as float64 are "numbers", and those that a
   * strided view generates are "positions". A write changes its "target".
   * @type {"data" | "indices" | "numbers" | "positions" | "mask" | "target"}
   */
  role = "data";
  /** Whether `data` was copied from a JavaScript Array, so that a write to it would be lost. */
  isCopy = false;
  /** Whether only the class of `data` says what its dtype is. */
  isBare = false;
  /** @type {Encoding | null} For a table: what its elements, which are only codes, stand for. */
  encoding = null;
  /** @type {number[] | null} The shape that the user gave, if this is its flattening. */
  givenShape = null;

  /** @type {Float64Array | null} Where each list starts, if the user gave lists of different lengths. */
  listStarts = null;

  /**
   * @param {any} data
   * @param {ArrayType} arrayType
   * @param {ElementType} dtype
   * @param {number[]} shape
   * @param {string} label Its name in messages.
   */
  constructor(data, arrayType, dtype, shape, label) {
    /** @type {Numbers} A plain array for strings. */
    this.data = data;
    this.arrayType = arrayType;
    this.dtype = dtype;
    this.shape = shape;
    this.label = label;
    /** @type {number} The length of `data` when it was checked. */
    this.length = lengthOf(data);
  }

  /**
   * Another view of the same storage, which the caller keeps within this one.
   * @param {number[]} shape
   * @param {number[] | null} strides
   * @param {number} [offset]
   */
  restrided(shape, strides, offset = this.offset) {
    const view = new View(this.data, this.arrayType, this.dtype, shape, this.label);
    view.length = this.length;
    view.owner = this.owner;
    view.role = this.role;
    view.isCopy = this.isCopy;
    view.givenShape = this.givenShape;
    view.listStarts = this.listStarts;
    view.strides = strides;
    view.offset = offset;
    return view;
  }

  /** A table's stored codes, as a tensor of their own. Any other view is itself. */
  codes() {
    return this.encoding ? this.restrided(this.shape, this.strides) : this;
  }

  /** The view with one element left on each axis that it is broadcast along. */
  distinct() {
    const strides = stridesOf(this);
    const shape = this.shape.map((size, axis) => (strides[axis] === 0 ? Math.min(size, 1) : size));
    return this.restrided(shape, strides);
  }

  /**
   * Moves the view to other storage, which holds its distinct elements in row-major order.
   * @param {any} data
   */
  moveTo(data) {
    if (this.strides) {
      const { shape, strides } = this.distinct();
      this.strides = stridesOf({ shape }).map((stride, axis) => (strides?.[axis] ? stride : 0));
    }
    this.data = data;
    this.length = lengthOf(data);
    this.offset = 0;
    this.owner = null;
  }

  /**
   * Coordinates in this view, as those in the shape that the user gave.
   * @param {number[]} coordinates
   */
  asGiven(coordinates) {
    const starts = this.listStarts?.filter((start) => start <= coordinates[0]);
    if (starts) return [starts.length - 1, coordinates[0] - starts[starts.length - 1]];
    return this.givenShape ? coordinatesOf(coordinates[0], this.givenShape) : coordinates;
  }

  /** Refuses a view whose storage has gone since it was read, as a later getter can arrange. */
  checkAlive() {
    if (this.owner) checkKept(this.owner, this.label);
    if (lengthOf(this.data) >= this.length || !hasStorage(this.dtype)) return;
    throw fault(TypeError, `${this.label} was detached or shrunk during the call`);
  }
}

/**
 * A view without storage, in which the element at position p is p.
 * @param {number[]} shape
 * @param {string} label
 */
function iota(shape, label) {
  const view = new View([], arrayTypeFor(STRING), IOTA, shape, label);
  view.length = sizeOf(shape);
  return view;
}

// Reads every form of tensor, and is the one place that tells a table from one. A caller's getters run here, before the engine does.

/**
 * @import { Numbers } from "./arrays.js"
 * @import { ArrayType } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { Format } from "./formats.js"
 */

const SHAPE_OF_X = `the shape of ${X}`;

/**
 * A typed array as a 1-D view.
 * @param {Numbers} data
 * @param {ArrayType} arrayType
 * @param {string} label
 */
function readArray(data, arrayType, label) {
  const view = new View(data, arrayType, arrayType.dtype, [0], label);
  view.shape[0] = view.length;
  view.isBare = true;
  if ((view.owner = ownerOf(data))) checkKept(view.owner, label);
  try {
    // An array whose buffer is detached, or has shrunk from under it, looks empty.
    if (view.length === 0) Float64Array.prototype.keys.call(data);
  } catch {
    throw fault(TypeError, `${label} is detached: its buffer was transferred or shrunk`);
  }
  return view;
}

/**
 * @param {unknown} nested
 * @param {string} label
 * @param {ElementType} numbers The dtype for numbers, where they all fit it; else float64.
 */
function copyNested(nested, label, numbers) {
  const { shape, values } = flatten(nested, label);
  const type = typeof values[0];
  if (type === "string") return new View(values, arrayTypeFor(STRING), STRING, shape, label);
  let dtype = type === "bigint" ? INT64 : type === "boolean" ? BOOL : FLOAT64;
  if (dtype === FLOAT64 && numbers === INT32 && values.every((value) => (value | 0) === value))
    dtype = INT32;
  const beyond =
    dtype === INT64 ? values.find((value) => BigInt.asIntN(64, value) !== value) : undefined;
  if (beyond !== undefined) {
    throw fault(
      RangeError,
      `${label} holds ${beyond}n, beyond the limits of int64, -2^63 to 2^63 - 1; a BigUint64Array holds larger values`,
    );
  }
  const arrayType = arrayTypeFor(dtype);
  return new View(new arrayType.Class(values), arrayType, dtype, shape, label);
}

/** @type {typeof copyNested} */
const readNested = (nested, label, numbers) =>
  Object.assign(copyNested(nested, label, numbers), { isCopy: true });

/**
 * Reads the `data` of a tensor object as a 1-D view.
 * @param {any} data
 * @param {unknown} dtypeName
 * @param {number[]} shape
 * @param {string} label
 */
function readStorage(data, dtypeName, shape, label) {
  const arrayType = arrayTypeOf(data);
  const asked =
    dtypeName == null || dtypeName === arrayType?.dtype.name ? null : dtypeNamed(dtypeName);
  let view;
  if (arrayType) {
    view = readArray(data, arrayType, label);
    view.shape = shape;
    view.isBare = dtypeName == null;
  } else if (!Array.isArray(data) || Array.isArray(data[0])) {
    const found = Array.isArray(data) ? "nested arrays" : shown(data);
    throw fault(
      TypeError,
      `the data of ${label} must be a typed array or a flat array, not ${found}`,
    );
  } else if (asked && data.length === 0) {
    return new View(new (arrayTypeFor(asked).Class)(0), arrayTypeFor(asked), asked, shape, label);
  } else {
    view = Object.assign(readNested(data, label, FLOAT64), { shape });
  }
  if (asked && !asked.holders.includes(view.arrayType.name)) {
    const holder = arrayType ? article(arrayType.name) : "an Array";
    const wanted = article(asked.holders.join(" or "));
    throw fault(
      TypeError,
      `${label} has dtype ${asked.name}, which needs ${wanted}${asked === STRING ? " of strings" : ""}, not ${holder}`,
    );
  }
  view.dtype = asked ?? view.dtype;
  return view;
}

/** @param {Pick<View, "shape" | "strides" | "label">} view */
function checkStrides({ shape, strides, label }) {
  if (strides === null || strides.length === shape.length) return;
  throw fault(
    ShapeError,
    `${label} has shape ${list(shape)} but strides ${list(strides)}; give one stride for each axis`,
  );
}

/** @param {View} view */
function checkBounds(view) {
  const { shape, strides, offset, label } = view;
  const held = view.dtype.parts === 1 ? view.length : view.length / 2;
  if (!Number.isInteger(held) && strides === null) {
    throw fault(
      ShapeError,
      `${label} is complex, so its data must hold pairs, not ${view.length} numbers`,
    );
  }
  const size = sizeOf(shape);
  if (strides === null) {
    if (offset !== 0)
      throw fault(ShapeError, `${label} has an offset but no strides; give both, or a subarray`);
    if (size === held) return;
    throw fault(
      ShapeError,
      `${label} has shape ${list(shape)}, which is ${size} elements, but its data has shape [${held}]`,
    );
  }
  checkStrides(view);
  let lowest = offset;
  let highest = offset;
  for (let axis = 0; axis < shape.length; axis++) {
    const travel = (shape[axis] - 1) * strides[axis];
    if (travel < 0) lowest += travel;
    else highest += travel;
  }
  if (size > 0 && (lowest < 0 || highest + 1 > held)) {
    const layout = `shape ${list(shape)}, strides ${list(strides)} and offset ${offset}`;
    throw fault(
      ShapeError,
      `${label}, with ${layout}, reaches positions ${lowest} to ${highest}, but its data has shape [${held}]`,
    );
  }
}

/**
 * Reads a list of integers that libraries have two names for.
 * @type {(ours: unknown, theirs: unknown, label: string, names: [string, string]) => unknown}
 */
function either(ours, theirs, label, names) {
  if (ours == null || theirs == null) return ours ?? theirs;
  const [first, second] = [ours, theirs].map((each, i) =>
    readIntegers(each, `the ${names[i]} of ${label}`),
  );
  if (sameShape(first, second)) return first;
  throw twoNamesFault(label, ...names);
}

/**
 * Reads the data of a tensor in a stored format as a flat view of its bytes.
 * @param {unknown} data
 * @param {number[]} shape
 * @param {Format} format
 * @param {string} label
 */
function storedBytes(data, shape, format, label) {
  const view = ArrayBuffer.isView(data) && viewOf(data, label);
  if (!view || view.dtype.bytes !== 1)
    throw fault(TypeError, `${label} has dtype ${format.name}, so its data must be a Uint8Array`);
  const bytes = Math.ceil(sizeOf(shape) / format.blockLength) * format.blockBytes;
  if (view.length === bytes) return view;
  const needs = `has shape ${list(shape)}, which is ${bytes} bytes of ${format.name}`;
  throw fault(ShapeError, `${label} ${needs}, but its data has shape [${view.length}]`);
}

/**
 * Reads what the codes of a table stand for.
 * @type {(x: any, shape: number[], format: Format | undefined, view: View) => View["encoding"]}
 */
function readEncoding(x, shape, format, { label, dtype }) {
  const size = x.blockSize;
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  const factors = FACTOR_NAMES.flatMap((name) => {
    const given = x[name];
    if (given == null) return [];
    if (!format?.scaled) {
      const allowed =
        "only integers of 2, 4 or 8 bits and floats of 8 take scales, zeroPoints and biases";
      throw fault(TypeError, `${label} has dtype ${(format ?? dtype).name}, and ${allowed}`);
    }
    const view = viewOf(given, name);
    checkReal(view);
    if (name !== "zeroPoints") checkNotBits(view);
    return layFactor(name, view, shape, blockSize);
  });
  return format ? { format, shape, factors, blockSize } : null;
}

/**
 * @param {any} x
 * @param {string} label
 * @param {string[]} [blanks] Read in place of its data.
 */
function readObject(x, label, blanks) {
  checkKept(x, label);
  checkExposed(x, label);
  const sizes = either(x.shape, x.dims, label, ["shape", "dims"]);
  if (sizes == null) {
    throw x.data == null ? notTensor(x, label) : fault(TypeError, `${label} has data but no shape`);
  }
  const shape = readShape(sizes, label === X ? SHAPE_OF_X : `the shape of ${label}`);
  // An ndarray has a `stride` array; a transformers.js tensor has a method.
  const { stride, offset: ownOffset } = x;
  const givenStrides = either(x.strides, typeof stride === "function" ? null : stride, label, [
    "strides",
    "stride",
  ]);
  const strides =
    givenStrides == null ? null : readIntegers(givenStrides, `the strides of ${label}`);
  const dtype = declaredDtype(x, label);
  const { data } = x;
  const givenOffset = ownOffset ?? (strides && storageOffset(x, data));
  const offset = givenOffset == null ? 0 : readInteger(givenOffset, `the offset of ${label}`);

  const packed = storedFormat(dtype);
  let view;
  if (packed) {
    if (offset !== 0 || !isRowMajor$1({ shape, strides }))
      throw fault(
        ShapeError,
        `${label} has dtype ${packed.name}, so it cannot have strides or an offset`,
      );
    const inBytes = shapeInBytes(shape, packed);
    view = storedBytes(data, shape, packed, label).restrided(inBytes, null);
    checkLayout(x, view.restrided(shape, null), false);
  } else {
    view = readStorage(blanks ?? data, dtype ?? (blanks && "string"), shape, label);
    view.strides = strides;
    view.offset = offset;
    checkBounds(view);
    view.strides ??= fortranStrides(x, shape);
    checkLayout(x, view, givenOffset != null);
  }
  if (view.dtype.bytes === 1 && view.dtype !== STRING) checkSpelling(x, label);
  if (packed || hasFactors(x))
    view.encoding = readEncoding(x, shape, packed ?? findFormat(view.dtype.name), view);
  return view;
}

/** @type {(x: unknown, label: string) => Error} */
const notTensor = (x, label) =>
  fault(
    TypeError,
    `${label} must be a typed array, nested arrays, a single value or { data, shape }, not ${shown(x)}`,
  );

/**
 * Reads any form of tensor, for a call that has a use for a table's `encoding`.
 * @param {unknown} x
 * @param {string} [label] Its name in messages.
 * @param {ElementType} [numbers] INT32 to read nested numbers as that where they all fit.
 * @returns {View}
 */
function readTensor(x, label = X, numbers = FLOAT64) {
  if (x == null) throw notTensor(x, label);
  if (typeof x !== "object" || Array.isArray(x)) return readNested(x, label, numbers);
  const arrayType = ArrayBuffer.isView(x) && arrayTypeOf(x);
  if (arrayType) return readArray(/** @type {Numbers} */ (x), arrayType, label);
  return x instanceof View ? x : readObject(x, label);
}

/**
 * Reads any form of tensor whose elements are its values, and so refuses a table.
 * @type {typeof readTensor}
 */
function viewOf(x, label, numbers) {
  const view = readTensor(x, label, numbers);
  if (view.encoding) throw codesFault(view);
  return view;
}

/** @param {View} view */
function checkReal({ dtype, label }) {
  if (!isReal(dtype)) throw fault(TypeError, `${label} must hold real numbers, not ${dtype.name}`);
}

/**
 * Refuses an array that may hold integers or the bits of floats, where floats are likely.
 * @param {View} view
 */
function checkNotBits({ isBare, dtype, label }) {
  if (!isBare || dtype.name !== "uint16") return;
  const advice = 'pass { data, shape, dtype } with "float16", "bfloat16" or "uint16"';
  throw fault(
    TypeError,
    `${label} is a Uint16Array, which may hold integers or the bits of floats; ${advice}`,
  );
}

// Reads the options that operations share.

/**
 * @import { ModeOptions } from "../types.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { View } from "./view.js"
 */

/**
 * An ndg_rule. Strings are filled by the host, with `fillText`.
 * @typedef {import("../../generated/boundary.js").Rule & { fillText: string }} Rule
 */

/** @type {(mode: number) => boolean} */
const countsFromEnd = (mode) => mode !== NDG_CLIP && mode !== NDG_REFLECT;

const MODE_OPTIONS = ["mode", "fromEnd", "fillValue"];
const GATHER_OPTIONS = [...MODE_OPTIONS, "out", "dtype"];

const NO_FILL = new Uint8Array();

const NO_OPTIONS = {};

/** @param {readonly string[]} names */
const offer = (names) =>
  names.length > 0 ? `the options are ${names.join(", ")}` : "there are no options";

/**
 * Whether a value keeps what it holds in named fields, as an Array, a Map or a Promise does not.
 * @param {unknown} value
 */
const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";

/**
 * Refuses options for a function that has none, but not the position that `map` passes.
 * @param {unknown[]} extra The arguments after its own.
 */
function refuseOptions([options]) {
  if (typeof options !== "number") readOptions(/** @type {{}} */ (options), []);
}

/**
 * Checks that options are an object with only the given names.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {readonly string[]} names
 * @param {string} [label] Its name in messages.
 * @returns {Partial<T>}
 */
function readOptions(options, names, label = "options") {
  if (options == null) return NO_OPTIONS;
  if (options.constructor !== Object && !isRecord(options)) {
    throw fault(TypeError, `${label} must be an object, not ${shown(options)}; ${offer(names)}`);
  }
  for (const name in options) {
    if (!names.includes(name) && options[name] != null) {
      throw fault(TypeError, `unknown option ${shown(name)}; ${offer(names)}`);
    }
  }
  return options;
}

/**
 * The place of a choice among `names`.
 * @param {unknown} given
 * @param {readonly string[]} names
 * @param {string} label
 */
function readChoice(given, names, label) {
  const choice = names.indexOf(/** @type {string} */ (given));
  if (choice >= 0) return choice;
  const problem =
    typeof given === "object"
      ? `${label} cannot be ${shown(given)}`
      : `unknown ${label} ${shown(given)}`;
  throw fault(TypeError, `${problem}; use one of ${names.map(shown).join(", ")}`);
}

/**
 * @param {unknown} given
 * @param {string} label
 */
function readBoolean(given, label) {
  if (typeof given === "boolean") return given;
  throw fault(TypeError, `${label} must be true or false, not ${shown(given)}`);
}

/**
 * @param {unknown} given
 * @param {number} [absent] Left out where the axis is required.
 */
const readAxis = (given, absent) => readInteger(given ?? absent ?? given, AXIS);

/** @param {unknown} given */
const readBatchDims = (given) => (given == null ? 0 : readInteger(given, BATCH_DIMS));

/**
 * @param {ModeOptions} options
 * @param {ElementType} dtype Of the result.
 * @param {boolean} [usualFromEnd] Where the operation's default is not the mode's.
 * @returns {Rule}
 */
function readRule({ mode: name, fromEnd, fillValue }, dtype, usualFromEnd) {
  const mode = name == null ? NDG_RAISE : readChoice(name, MODE_NAMES, "mode");
  // A position that is filled is always -1.
  const fills = (mode === NDG_FILL || fillValue != null) && hasStorage(dtype);
  const entries = fills ? fillEntries(fillValue, dtype) : null;
  return {
    mode,
    fromEnd:
      fromEnd == null ? (usualFromEnd ?? countsFromEnd(mode)) : readBoolean(fromEnd, "fromEnd"),
    ignores: false,
    ignored: 0n,
    fill:
      entries && dtype !== STRING
        ? new Uint8Array(arrayTypeFor(dtype).Class.from(entries).buffer)
        : NO_FILL,
    fillText: entries && dtype === STRING ? entries[0] : "",
  };
}

/**
 * The rule, with an index that is filled under every mode. That may be any integer, or absent.
 * @param {Rule} rule
 * @param {unknown} given
 * @param {View} indices
 * @param {string} label
 * @returns {Rule}
 */
function ignoring(rule, given, { dtype }, label) {
  if (given == null) return rule;
  const value = typeof given === "bigint" ? given : BigInt(readInteger(given, label));
  const held = dtype.name === "uint64" ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return { ...rule, ignores: held === value, ignored: value };
}

// Reads a matrix in any format as the C library takes a table.

/**
 * @import { Factors } from "../../generated/boundary.js"
 * @import { TableDtype } from "../types.js"
 * @import { FactorName } from "./encoding.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} columns
 * @property {View} values Its codes. Those of a packed format are bytes.
 * @property {number} format Its number.
 * @property {TableDtype} dtype
 * @property {boolean} isEncoded Whether the codes differ from the values.
 * @property {Factors} zeroPoints
 * @property {Factors} scales
 * @property {Factors} biases
 * @property {number | null} blockSize As given.
 */

const TABLE = term("table");

const NO_FACTOR = { matrix: null, blockSize: 1 };

/**
 * @param {any} x
 * @param {string} [label] Its name in messages.
 * @returns {Table}
 */
function tableOf(x, label = TABLE) {
  const view = readTensor(x, label);
  const { encoding } = view;
  const format = encoding?.format ?? formatNamed(view.dtype.name);
  const { shape } = encoding ?? view;
  if (shape.length !== 2)
    throw fault(ShapeError, `${label} must have shape [rows, columns], not ${list(shape)}`);
  if (!format.scaled) checkSpelling(x, label);
  /** @param {FactorName} name */
  const factor = (name) => encoding?.factors.find((each) => each.name === name) ?? NO_FACTOR;
  return {
    rows: shape[0],
    columns: shape[1],
    values: view.codes(),
    format: format.code,
    dtype: format.name,
    isEncoded: encoding !== null,
    zeroPoints: factor("zeroPoints"),
    scales: factor("scales"),
    biases: factor("biases"),
    blockSize: encoding?.blockSize ?? null,
  };
}

// Storing into the caller's Arrays, any entry of which may turn out to be read-only.

/**
 * Stores values at some positions, or at the same positions that they have.
 * @type {(target: unknown[], values: ArrayLike<unknown>, label: string, positions?: ArrayLike<number>) => void}
 */
function storeEntries(target, values, label, positions) {
  try {
    for (let i = 0; i < values.length; i++) target[positions ? positions[i] : i] = values[i];
  } catch (cause) {
    const problem = Object.isFrozen(target) ? "is frozen" : "has an entry that cannot be set";
    throw fault(TypeError, `${label} ${problem}`, { cause });
  }
}

/**
 * Runs `body`. If it throws, the Arrays get their old entries back.
 * @template T
 * @param {unknown[][]} arrays
 * @param {() => T} body
 */
function restoringOnError(arrays, body) {
  const copies = arrays.map((array) => array.slice());
  try {
    return body();
  } catch (error) {
    for (const [k, copy] of copies.entries()) {
      for (let i = 0; i < copy.length; i++) {
        if (!(i in copy)) Reflect.deleteProperty(arrays[k], i);
        else if (!Object.is(arrays[k][i], copy[i])) Reflect.set(arrays[k], i, copy[i]);
      }
    }
    throw error;
  }
}

// The option `out`: reading it, and finding where in it a result goes.

/**
 * @import { ResultLayout } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {object} Out
 * @property {View} view
 * @property {boolean} flat Whether it is a bare array, which fits any shape and reading of its bits.
 * @property {string[] | null} strings The caller's own array, of which `view` has a copy.
 * @property {Tensor<any> | null} tensor What to return, if it is a Tensor.
 */

/**
 * @param {any} out
 * @param {ElementType} dtype Of the result.
 * @returns {Out | null}
 */
function readOut(out, dtype) {
  if (out == null) return null;
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (typeof out === "object") checkKept(out, "out");
  const data = flat ? out : out.data;
  const plain = Array.isArray(data);
  if (dtype === STRING ? !plain || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    checkExposed(out, "out");
    const wanted = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    throw fault(
      TypeError,
      `out must be ${wanted}, or a tensor with one as its data, not ${shown(out)}`,
    );
  }
  // The Array itself, the blanks and the strings that are picked.
  if (plain) checkHeapRoom(3 * data.length * ENTRY_BYTES, "out");
  // What an Array holds now does not matter, so blanks are read in its place.
  const view = plain
    ? readObject(flat ? { shape: [data.length] } : out, "out", Array(data.length).fill(""))
    : viewOf(out, "out");
  if (flat ? !dtype.holders.includes(view.arrayType.name) : view.dtype !== dtype) {
    throw fault(
      TypeError,
      `out has dtype ${view.dtype.name}, but the result has dtype ${dtype.name}`,
    );
  }
  if (mayOverlapItself(view)) {
    const layout = `shape ${list(view.shape)} and strides ${list(view.strides ?? [])}`;
    throw fault(ShapeError, `the elements of out must not overlap, but it has ${layout}`);
  }
  return { view, flat, strings: plain ? data : null, tensor: out instanceof Tensor ? out : null };
}

/**
 * Refuses an `out` that is not of the result's shape.
 * @param {Out} out
 * @param {ResultLayout} layout
 */
function checkFits({ view, flat }, { shape, length, dtype }) {
  view.checkAlive();
  if (flat ? view.length !== length : !sameShape(view.shape, shape)) {
    const pairs = dtype.parts === 2 && flat ? ", of two entries each" : "";
    const shapes = `out has shape ${list(view.shape)}, but the result has shape ${list(shape)}`;
    throw fault(ShapeError, shapes + pairs);
  }
}

/**
 * The part of a row-major `out` that receives a result.
 * @param {Out} out
 * @param {ResultLayout} layout
 */
function targetIn({ view }, { length, dtype }) {
  const { data } = view;
  if (lengthOf(data) === length || dtype === STRING) return data;
  const start = length > 0 ? view.offset * dtype.bytes : 0;
  return new view.arrayType.Class(bufferOf(data), byteOffsetOf(data) + start, length);
}

// Errors for memory that cannot be had.

/**
 * @param {number} bytes Of the WebAssembly memory that the host refused.
 * @param {boolean} givesSmaller Whether it still gives a memory of one page.
 */
function hostLimitFault(bytes, givesSmaller) {
  const advice = givesSmaller
    ? `though it gives smaller ones; dispose of tensors, pass typed arrays as they are, or raise its limit, such as V8's --wasm-max-mem-pages`
    : `and any other; each reserves up to 10 GiB of address space, so dispose of tensors, raise ulimit -v, or start Node with --disable-wasm-trap-handler`;
  return fault(RangeError, `this host refused a WebAssembly memory of ${bytes} bytes, ${advice}`);
}

/**
 * Runs `reserve`, and adds to its RangeError what the memory was for.
 * @template T
 * @param {() => string} purpose
 * @param {number} bytes
 * @param {() => T} reserve
 */
function namingPurpose(purpose, bytes, reserve) {
  try {
    return reserve();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw fault(
      RangeError,
      `no room for ${purpose()}, which takes ${bytes} bytes: ${error.message}`,
    );
  }
}

// Words the C library's failures as errors.

/**
 * @import { CulpritReader } from "../../generated/boundary.js"
 * @import { View } from "../arguments/view.js"
 */

/**
 * @typedef {object} Failure
 * @property {View[]} views The call's tensors, the data first.
 * @property {number[]} facts As src/ndgather.h lists them for the status.
 * @property {CulpritReader} culprit
 * @property {View} refused The tensor that the culprit names.
 * @property {boolean} fromEnd
 * @property {number[]} shape Of the result, if the lowering came that far.
 */

/** @param {Failure} failure */
function indexFault({ views, culprit, refused, fromEnd }) {
  const { label, dtype, role } = refused;
  const { axis, length, size } = culprit;
  const position = refused.asGiven(refused.shape.map((_, a) => culprit.position(a)));
  const exact = dtype.name === "uint64" ? BigInt.asUintN(64, culprit.index) : culprit.index;
  const index = dtype.bytes === 8 && role === "indices" ? exact : Number(exact);

  const place = position.length > 0 ? ` at ${label}${list(position)}` : "";
  const subject =
    role === "mask"
      ? `the true entry${place}`
      : `${role === "positions" ? "position" : "index"} ${index}${place}`;
  const target = axis < 0 ? `the flattened ${views[0].label}` : `${AXIS} ${axis}`;
  const window = size === length ? "" : `for a window of ${length - size + 1}, `;
  const start = !fromEnd ? 0 : window ? `${-length} to ${size - length - 1} and 0` : -length;
  const valid = `valid ${role === "positions" ? role : "indices"} are ${start} to ${size - 1}`;
  const advice =
    role === "mask"
      ? "only false entries may lie past it"
      : size === 0
        ? "an empty axis has no valid index"
        : `${window}${valid}${term("modeHint")}`;
  const fields = { index, position, axis: Math.max(axis, 0), size: length };
  return fault(IndexError, `${subject} is outside ${target} of size ${length}; ${advice}`, fields);
}

/**
 * A ShapeError that ends with the shapes of the arguments.
 * @param {(facts: number[], views: View[]) => string} problem
 * @returns {(failure: Failure) => Error}
 */
const misfit =
  (problem) =>
  ({ facts, views }) =>
    fault(ShapeError, `${problem(facts, views)}; ${shapesOf(views)}`);

/** @type {Record<number, (failure: Failure) => Error>} */
const FAULTS = {
  [NDG_BAD_INDEX]: indexFault,
  [NDG_INPUT_CHANGED]: () =>
    fault(TypeError, "an input changed during the call; keep other threads from writing to it"),
  [NDG_BAD_ARGUMENT]: () =>
    fault(TypeError, "the engine refused an argument that the binding had accepted"),
  [NDG_RANK_LIMIT]: ({ facts }) => rankFault(facts[0], "the result"),
  [NDG_SIZE_LIMIT]: ({ views }) =>
    fault(RangeError, `a size or position is beyond the limit of 2^53 - 1; ${shapesOf(views)}`),
  [NDG_BAD_AXIS]: misfit(([axis, rank]) =>
    rank === 0
      ? `${AXIS} ${axis} does not exist at rank 0`
      : `${AXIS} must be ${-rank} to ${rank - 1}, not ${axis}`,
  ),
  [NDG_BAD_BATCH_DIMS]: misfit(
    ([given, most]) => `${BATCH_DIMS} must be ${most > 0 ? `0 to ${most}` : 0} here, not ${given}`,
  ),
  [NDG_BATCH_MISMATCH]: misfit(
    ([ours, theirs], [x, indices]) =>
      `batch ${AXIS} ${ours} of ${x.label} must have the size of ${AXIS} ${theirs} of ${indices.label}`,
  ),
  [NDG_RANK_MISMATCH]: misfit(
    (_, [x, indices]) => `${x.label} and ${indices.label} must have the same rank`,
  ),
  [NDG_NO_BROADCAST]: misfit(
    ([axis]) => `the sizes on ${AXIS} ${axis} must be equal, or one of them 1`,
  ),
  [NDG_INDICES_LARGER]: misfit(
    ([axis], [x, indices]) =>
      `${indices.label} must not be larger than ${x.label} on ${AXIS} ${axis}`,
  ),
  [NDG_NO_TUPLE_AXIS]: misfit(
    (_, [, indices]) => `${indices.label} must have an axis that holds the tuples`,
  ),
  [NDG_TUPLE_TOO_LONG]: misfit(
    ([length, most]) => `a tuple may have at most ${most} indices here, not ${length}`,
  ),
  [NDG_MASK_NOT_1D]: misfit((_, [, mask]) => `${mask.label} must be 1-D`),
  [NDG_TOO_MANY_AXES]: misfit(
    ([axes, rank]) => `too many indices: they address ${axes} axes, and there are ${rank}`,
  ),
  [NDG_TWO_ELLIPSES]: misfit(() => 'there may be only one "..."'),
  [NDG_MASK_MISMATCH]: misfit(
    ([item, axis], [x]) =>
      `the mask ${ITEMS}[${item}] must have the sizes of ${x.label} from ${AXIS} ${axis} on`,
  ),
  [NDG_ITEMS_MISMATCH]: misfit(
    ([item]) => `${ITEMS}[${item}] does not broadcast with the indices before it`,
  ),
  [NDG_NO_WINDOW_MODE]: () =>
    fault(TypeError, 'a window cannot wrap or reflect; use "raise", "clip", "fill" or "fast"'),
  [NDG_VALUES_MISMATCH]: ({ views, shape }) =>
    fault(
      ShapeError,
      `${views.at(-1)?.label} must broadcast to ${list(shape)}, the shape of the elements addressed; ${shapesOf(views)}`,
    ),
  [NDG_TOO_MANY_VISITS]: ({ facts: [count], views }) =>
    fault(
      RangeError,
      `it would visit ${count < 0 ? "2^53 or more" : count} elements, above the limit of 2^36; ${shapesOf(views)}`,
    ),
  [NDG_LINE_TOO_LONG]: ({ facts }) => tooLongFault(facts[0]),
  [NDG_BAD_SLICING]: misfit(
    ([rule, n], [x, starts]) => slicingRules(n, x.label, starts.label)[rule],
  ),
};

/**
 * What gatherSlices requires.
 * @type {(n: number, x: string, starts: string) => Record<number, string>}
 */
const slicingRules = (n, x, starts) => ({
  [NDG_VECTOR_DIM_RANGE]: `${term("indexVectorDim")} must be from ${-n} to ${n}, the rank of ${starts}`,
  [NDG_SLICE_SIZES_COUNT]: `${term("sliceSizes")} must have length ${n}, one for each axis of ${x}`,
  [NDG_SLICE_SIZE_RANGE]: `${term("sliceSizes")}[${n}] must be from 0 to the size of that axis of ${x}`,
  [NDG_COLLAPSED_DIMS_ORDER]: `${term("collapsedSliceDims")} must be increasing axes below ${n}`,
  [NDG_BATCHING_DIMS_ORDER]: `${term("operandBatchingDims")} must be increasing axes below ${n}, none of them collapsed`,
  [NDG_DROPPED_SLICE_SIZE]: `${term("sliceSizes")}[${n}] must be 1, as that axis is collapsed or batching`,
  [NDG_OFFSET_DIMS_COUNT]: `${term("offsetDims")} must have length ${n}, one for each axis that is neither collapsed nor batching`,
  [NDG_OFFSET_DIMS_ORDER]: `${term("offsetDims")} must be increasing axes below ${n}, the rank of the result`,
  [NDG_INDEX_MAP_COUNT]: `${term("startIndexMap")} must have length ${n}, one for each index of a start`,
  [NDG_INDEX_MAP_AXES]: `${term("startIndexMap")} must be distinct axes below ${n}, none of them batching`,
  [NDG_PARTNERS_COUNT]: `${term("startIndicesBatchingDims")} must have length ${n}, as ${term("operandBatchingDims")} has`,
  [NDG_PARTNERS_AXES]: `${term("startIndicesBatchingDims")} must be distinct axes below ${n}, other than the one that holds the vectors`,
});

/** @type {(status: number, failure: Failure) => Error} */
const faultFor = (status, failure) => FAULTS[status](failure);

// The arguments of one call into the module, as js/generated/boundary.js writes them.

/**
 * @import { ArrayType, Numbers } from "../arguments/arrays.js"
 * @import { View } from "../arguments/view.js"
 * @import { Arena } from "./arena.js"
 */

/**
 * @template T
 * @typedef {(message: Message, at: number, value: T) => void} Writer
 */

/** An input up to this size is copied in whole, which costs less than asking what is needed. */
const SMALL_BYTES = 4096;

class Message {
  /** @type {(View | number)[]} Each tensor's address in the message, then its view. */
  #tensors = [];
  #next;

  /** @param {Arena} arena */
  constructor(arena) {
    this.arena = arena;
    this.wasm = arena.wasm;
    this.#next = arena.messageAt;
  }

  /** @param {number} bytes */
  #reserve(bytes) {
    const at = this.#next;
    this.#next += (bytes + 15) & -16;
    return at;
  }

  /** @type {(at: number, value: number) => void} */
  setWord(at, value) {
    this.arena.words[at >> 2] = value;
  }

  /** @type {(at: number, value: boolean) => void} */
  setBoolean(at, value) {
    this.arena.bytes[at] = value ? 1 : 0;
  }

  /** @type {(at: number, value: number) => void} */
  setInteger(at, value) {
    this.setWord(at, value);
    this.setWord(at + 4, (value | 0) === value ? value >> 31 : Math.floor(value / 2 ** 32));
  }

  /** @type {(at: number, value: bigint) => void} */
  setBigInt(at, value) {
    if (value === 0n) this.setInteger(at, 0);
    else new DataView(this.arena.buffer).setBigInt64(at, value, true);
  }

  /** @type {(at: number, values: Uint8Array) => void} */
  setBytes(at, values) {
    for (let i = 0; i < values.length; i++) this.arena.bytes[at + i] = values[i];
  }

  // The rest append a value to the message, and return its address.

  /** @param {number | null} value */
  integer(value) {
    if (value === null) return 0;
    const at = this.#reserve(8);
    this.setInteger(at, value);
    return at;
  }

  /** @param {readonly number[]} values */
  integers(values) {
    const at = this.#reserve(8 * values.length);
    for (let i = 0; i < values.length; i++) this.setInteger(at + 8 * i, values[i]);
    return at;
  }

  /** @type {<T>(write: Writer<T>, bytes: number, value: T) => number} */
  struct(write, bytes, value) {
    const at = this.#reserve(bytes);
    write(this, at, value);
    return at;
  }

  /** @type {<T>(write: Writer<T>, bytes: number, values: readonly T[]) => number} */
  structs(write, bytes, values) {
    const at = this.#reserve(bytes * values.length);
    for (const [i, value] of values.entries()) write(this, at + i * bytes, value);
    return at;
  }

  /**
   * Copies a small array in. Returns 0 for one that is too large, or once the message is a quarter full.
   * @param {Numbers} data
   * @param {ArrayType} arrayType
   */
  #smallArray(data, arrayType) {
    const { shift } = arrayType.dtype;
    const length = lengthOf(data);
    const used = this.#next - this.arena.messageAt;
    if (length === 0 || length > SMALL_BYTES >> shift || used > NDG_MESSAGE_BYTES / 4) return 0;
    const at = this.#reserve(length << shift);
    this.arena.arrayOf(arrayType).set(data, at >> shift);
    return at;
  }

  /** @param {View | null} view */
  tensor(view) {
    if (view === null) return 0;
    const { data, dtype, shape, length, owner } = view;
    const staysPut = owner || Array.isArray(data) || view.role === "target";
    const copied = staysPut ? 0 : this.#smallArray(data, view.arrayType);
    const at = this.struct(writeTensor, TENSOR_BYTES, {
      storage: copied || this.arena.addressOf(view),
      length: dtype.parts === 1 ? length : Math.floor(length / 2),
      dtype: dtype.code,
      rank: shape.length,
      shape,
      strides: stridesOf(view),
      offset: view.offset,
    });
    this.#tensors.push(at, view);
    return at;
  }

  /**
   * The view that a pointer in the module's reply stands for.
   * @param {number} address
   */
  viewAt(address) {
    return /** @type {View} */ (this.#tensors[this.#tensors.indexOf(address) + 1]);
  }
}

// An arena: one instance of the module, in a memory that never grows. Growth would detach the
// memory's buffer, which empties its views and makes V8 slow all typed-array code in the thread.

/**
 * @import { ArenaReader, ReportReader } from "../../generated/boundary.js"
 * @import { ArrayType, Numbers } from "../arguments/arrays.js"
 * @import { View } from "../arguments/view.js"
 */

class Arena {
  /** @type {Numbers[]} The whole memory, by the id of an array type. */
  #arrays = [];
  /** How many blocks of its heap are in use. */
  blocks = 0;
  /** Whether it is kept for one large block. */
  exclusive = false;
  job = 0;
  messageAt = 0;

  /**
   * @param {object} module
   * @param {{ buffer: ArrayBuffer }} memory
   */
  constructor(module, memory) {
    const imports = /** @type {any} */ ({ env: { memory } });
    /** @type {Record<string, (...args: any[]) => number>} A copy, as the original is slow to read. */
    this.wasm = /** @type {any} */ ({ ...new WebAssembly.Instance(module, imports).exports });
    this.buffer = memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Int32Array(this.buffer);
    const parts = /** @type {ArenaReader} */ (ndgOpenArena(new Message(this)));
    this.job = parts.job;
    this.messageAt = parts.message;
    this.report = /** @type {ReportReader} */ (ndgReportOf(new Message(this)));
  }

  /** @param {ArrayType} arrayType */
  arrayOf({ id, Class }) {
    return (this.#arrays[id] ??= new Class(this.buffer));
  }

  /** @type {(arrayType: ArrayType, address: number, length: number) => Numbers} */
  copyOut(arrayType, address, length) {
    const start = address >>> arrayType.dtype.shift;
    return this.arrayOf(arrayType).slice(start, start + length);
  }

  /**
   * Where a view's storage lies for this instance: an address, or 0 if only the host can reach it.
   * @param {View} view
   */
  addressOf({ owner, data }) {
    if (owner) return Resident.blockOf(owner)?.arena === this ? byteOffsetOf(data) : 0;
    return !Array.isArray(data) && bufferOf(data) === this.buffer ? byteOffsetOf(data) : 0;
  }

  // For the generated readers.

  /** @param {number} at */
  wordAt(at) {
    return this.words[at >> 2];
  }

  /** @param {number} at */
  addressAt(at) {
    const word = this.words[at >> 2];
    return word < 0 ? word + 2 ** 32 : word;
  }

  /** @param {number} at */
  booleanAt(at) {
    return this.bytes[at] !== 0;
  }

  /** @param {number} at */
  integerAt(at) {
    const low = this.wordAt(at);
    const high = this.wordAt(at + 4);
    // Engines index arrays fastest with a number that has never been a double.
    return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
  }

  /** @param {number} at */
  bigIntAt(at) {
    return new DataView(this.buffer).getBigInt64(at, true);
  }
}

// The WebAssembly module, which is compiled at first use.

// The smallest modules: one that is empty, and one with a function that takes a SIMD vector.
const EMPTY = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const WITH_SIMD = [...EMPTY, 1, 5, 1, 0x60, 1, 0x7b, 0];

/** WebKit applies a content security policy only when a module is instantiated. */
const startEmpty = () => new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(EMPTY)));

/** Says why the module did not compile, and what to do. */
function diagnosis() {
  if (typeof WebAssembly === "undefined") {
    return "this host has WebAssembly turned off; turn it on, or leave its JIT-less or lockdown mode";
  }
  if (!WebAssembly.validate(Uint8Array.from(WITH_SIMD))) {
    return "this host's WebAssembly has no SIMD; use a current browser or Node, on a processor with SSE4.1 or NEON";
  }
  try {
    startEmpty();
  } catch {
    return `this host forbids compiling WebAssembly; add 'wasm-unsafe-eval' to the script-src of its content security policy, or bundle with the "workerd" condition`;
  }
}

/** The module's bytes, from the text that wasm/tools/embed.js wrote. */
function embeddedBytes() {
  const [FIRST, DIGITS, LAST] = [35, 88, 122];
  const text = moduleText;
  const bytes = new Uint8Array(text.length);
  // This runs once, before the engine has optimised it, so the loop does as little as it can.
  const byCode = new Uint8Array(FIRST + bytesByRank.length);
  byCode.set(bytesByRank, FIRST);
  let length = 0;
  for (let i = 0, end = text.length; i < end;) {
    const code = text.charCodeAt(i++);
    bytes[length++] = byCode[code > LAST ? (code - LAST) * DIGITS + text.charCodeAt(i++) : code];
  }
  return bytes.subarray(0, length);
}

function compile() {
  const bytes = embeddedBytes();
  try {
    startEmpty();
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw fault(Error, diagnosis() ?? `the module did not compile: ${cause}`, { cause });
  }
}

/** @type {object | undefined} A WebAssembly.Module; only the DOM's types have that name. */
let compiled;

/**
 * Supplies the module, for a host that cannot compile it.
 * @param {object} module
 */
const useModule = (module) => void (compiled = module);

const compiledModule = () => (compiled ??= compile());

// The arenas in use: which one a block of memory goes to, and which one runs a call. They are kept
// few, since Chromium gives a page only about 120 memories.

/**
 * @import { Block } from "../arguments/resident.js"
 * @import { View } from "../arguments/view.js"
 */

/** @typedef {Block & { arena: Arena }} ArenaBlock */

const [PAGE_BYTES, MiB] = [65536, 2 ** 20];
// One page short of 4 GiB, where the size of the memory would wrap to 0.
const MOST_PAGES = 65535;
const FIRST_PAGES = (32 * MiB) / PAGE_BYTES;
// What a new arena has to spare at least, for a tensor's indices and results.
const SLACK_BYTES = 32 * MiB;
// A larger block has an arena to itself, so that no small one keeps it from being given back.
const LARGE_BYTES = 64 * MiB;
// A larger arena takes only what fits in no smaller one, for the same reason.
const MODEST_BYTES = 128 * MiB;
// From this many arenas on, large blocks share them too.
const MANY_ARENAS = 12;

const MOST_BLOCK_BYTES = MOST_PAGES * PAGE_BYTES - HEAP_START - NDG_BLOCK_OVERHEAD;

/** @type {Arena[]} The newest first. */
const arenas = [];

/**
 * The arena that was emptied last, until the collector takes it. A WeakRef holds on to its target
 * until the program yields, so the target is a box that can be emptied sooner.
 * @type {WeakRef<{ arena: Arena | null }> | null}
 */
let spare = null;

/**
 * Replaces the spare, and returns the old one.
 * @param {Arena | null} arena
 */
function swapSpare(arena) {
  const box = spare?.deref() ?? { arena: null };
  const old = box.arena;
  box.arena = arena;
  // Under older compatibility dates, workerd has no WeakRef.
  if (arena && box !== spare?.deref() && globalThis.WeakRef) spare = new WeakRef(box);
  return old;
}

/** Drops the arena that is kept even while it is empty, if it is. */
function dropIdleArena() {
  const idle = arenas.findIndex(({ blocks }) => blocks === 0);
  return idle >= 0 && arenas.splice(idle, 1).length > 0;
}

/** @param {number} pages */
function newMemory(pages) {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    return null;
  }
}

/** @param {number} bytes */
const pagesFor = (bytes) => Math.ceil((HEAP_START + bytes + NDG_BLOCK_OVERHEAD) / PAGE_BYTES);

/**
 * Adds an arena of about `wanted` pages, or fewer down to `least` if the host refuses them.
 * @param {number} wanted
 * @param {number} least
 */
function addArena(wanted, least, exclusive = false) {
  const module = compiledModule();
  let arena = swapSpare(null);
  const sparePages = (arena?.buffer.byteLength ?? 0) / PAGE_BYTES;
  if (sparePages < least || sparePages > 2 * wanted) arena = null;
  for (let pages = wanted; !arena; pages = Math.max(pages >> 1, least)) {
    const memory = newMemory(pages) ?? (dropIdleArena() ? newMemory(pages) : null);
    if (memory) arena = new Arena(module, memory);
    else if (pages === least) throw hostLimitFault(least * PAGE_BYTES, newMemory(1) !== null);
  }
  arena.exclusive = exclusive;
  arenas.unshift(arena);
  return arena;
}

const oldestArena = () => arenas.at(-1) ?? addArena(FIRST_PAGES, pagesFor(0));

/** @param {Arena[]} some */
const bytesIn$1 = (some) => some.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);

const countHeapBytes = () => (oldestArena(), bytesIn$1(arenas));

/** @type {(arena: Arena, address: number) => void} */
function release(arena, address) {
  ndgRelease(new Message(arena), { address });
  const isKept = arena === oldestArena() && arena.buffer.byteLength <= FIRST_PAGES * PAGE_BYTES;
  if (--arena.blocks > 0 || isKept) return;
  arenas.splice(arenas.indexOf(arena), 1);
  swapSpare(arena);
}

/** @type {(arena: Arena, bytes: number, zeroed: boolean) => ArenaBlock | null} */
function blockIn(arena, bytes, zeroed) {
  const address = ndgAllocate(new Message(arena), { bytes, zeroed });
  if (address === 0) return null;
  arena.blocks++;
  return { arena, address, bytes, release: () => release(arena, address) };
}

const sharedArenas = () => arenas.filter((arena) => !arena.exclusive);
const sharedBytes = () => bytesIn$1(sharedArenas());

/** @type {(bytes: number, zeroed: boolean, near?: Arena) => ArenaBlock | null} */
function sharedBlock(bytes, zeroed, near) {
  const isVast = (/** @type {Arena} */ { buffer }) => Number(buffer.byteLength > MODEST_BYTES);
  const shared = sharedArenas().sort((a, b) => isVast(a) - isVast(b));
  for (const arena of near ? [near, ...shared] : shared) {
    const block = blockIn(arena, bytes, zeroed);
    if (block) return block;
  }
  return null;
}

/**
 * Sets memory aside, or throws a RangeError that says why it cannot.
 * @param {number} bytes
 * @param {boolean} zeroed
 * @param {Arena} [near] The arena to try first.
 * @returns {ArenaBlock}
 */
function reserve(bytes, zeroed, near) {
  if (bytes > MOST_BLOCK_BYTES)
    throw fault(
      RangeError,
      `the limit in one piece is ${MOST_BLOCK_BYTES} bytes, just under 4 GiB`,
    );
  if (pagesFor(bytes) <= FIRST_PAGES) oldestArena();
  const exclusive = bytes > LARGE_BYTES && arenas.length < MANY_ARENAS;
  const block = exclusive ? null : sharedBlock(bytes, zeroed, near);
  if (block) return block;
  // Each shared arena doubles their total size.
  const wanted = exclusive ? bytes : Math.max(bytes + SLACK_BYTES, sharedBytes());
  const arena = addArena(Math.min(pagesFor(wanted), MOST_PAGES), pagesFor(bytes), exclusive);
  return /** @type {ArenaBlock} */ (blockIn(arena, bytes, zeroed));
}

/**
 * The arena that holds most of a call's bytes. Data too large to be staged in another comes first.
 * @param {View[]} views The data first.
 */
function arenaFor(views) {
  let [best, mostBytes] = [oldestArena(), 0];
  for (const arena of arenas.length > 1 ? arenas : []) {
    let bytes = 0;
    for (const view of views) {
      const size = view.length * 2 ** view.dtype.shift;
      if ((size <= SMALL_BYTES && !view.owner) || !arena.addressOf(view)) continue;
      bytes += view === views[0] && size > NDG_SLAB_BYTES ? Infinity : size;
    }
    if (bytes > mostBytes) [best, mostBytes] = [arena, bytes];
  }
  return best;
}

// Copies runs whose offsets the engine has resolved, where it cannot reach the data or the result.
// Bytes go as integers, since a copy through floats may change a NaN. DataViews take any alignment,
// and keep these loops monomorphic however a program mixes dtypes.

/**
 * @typedef {Int32Array | Float64Array} Offsets
 * @typedef {(to: DataView, from: DataView, offsets: Offsets, first: number, end: number,
 *   width: number) => void} Mover Moves the runs [first, end), and skips one at a negative offset.
 */

// From this width, two typed-array calls cost less than a loop over words.
const WIDE_RUN = 160;
// Older engines allow a buffer to be longer than a byte array.
const LONGEST_COPY = 2 ** 30;
// Data larger than this is seldom in the second-level cache.
const CACHE_BYTES = 2 ** 20;
// As many runs as are read ahead; their lines stay in the first-level cache.
const BATCH = 128;

/** @type {Mover} */
function moveBytes(to, from, offsets, first, end, width) {
  for (let i = first, at = first * width; i < end; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width !== 2) to.setUint8(at + width - 1, from.getUint8(offset + width - 1));
    if (width !== 1) to.setUint16(at, from.getUint16(offset, true), true);
  }
}

/** @type {Mover} */
function moveWord(to, from, offsets, first, end) {
  let i = first;
  for (; i + 4 <= end; i += 4) {
    const a = offsets[i];
    const b = offsets[i + 1];
    const c = offsets[i + 2];
    const d = offsets[i + 3];
    if (a < 0 || b < 0 || c < 0 || d < 0) break;
    const e = from.getInt32(a, true);
    const f = from.getInt32(b, true);
    const g = from.getInt32(c, true);
    const h = from.getInt32(d, true);
    to.setInt32(4 * i, e, true);
    to.setInt32(4 * i + 4, f, true);
    to.setInt32(4 * i + 8, g, true);
    to.setInt32(4 * i + 12, h, true);
  }
  moveWords(to, from, offsets, i, end, 4);
}

/** @type {Mover} */
function moveWords(to, from, offsets, first, end, width) {
  const last = width - 4;
  for (let i = first, at = first * width; i < end; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    const tail = from.getInt32(offset + last, true);
    let k = 0;
    for (; k + 12 < last; k += 16) {
      const a = from.getInt32(offset + k, true);
      const b = from.getInt32(offset + k + 4, true);
      const c = from.getInt32(offset + k + 8, true);
      const d = from.getInt32(offset + k + 12, true);
      to.setInt32(at + k, a, true);
      to.setInt32(at + k + 4, b, true);
      to.setInt32(at + k + 8, c, true);
      to.setInt32(at + k + 12, d, true);
    }
    for (; k < last; k += 4) to.setInt32(at + k, from.getInt32(offset + k, true), true);
    to.setInt32(at + last, tail, true);
  }
}

/** @type {(view: DataView, start: number, bytes: number) => Uint8Array} */
const bytesIn = ({ buffer, byteOffset }, start, bytes) =>
  new Uint8Array(buffer, byteOffset + start, bytes);

/**
 * Copies wide runs between consecutive places and their offsets, which are in `to` if it scatters.
 * @type {(...args: [...Parameters<Mover>, scatters?: boolean]) => void}
 */
function moveRows(to, from, offsets, first, end, width, scatters) {
  const fit = Math.max(to.byteLength, from.byteLength) <= LONGEST_COPY;
  const target = bytesIn(to, 0, fit ? to.byteLength : 0);
  const source = bytesIn(from, 0, fit ? from.byteLength : 0);
  for (let i = first; i < end; i++) {
    const offset = offsets[i];
    if (offset < 0) continue;
    const at = scatters ? offset : i * width;
    const start = scatters ? i * width : offset;
    // Firefox makes no object for a subarray that is only copied.
    if (fit) target.set(source.subarray(start, start + width), at);
    for (let done = 0; !fit && done < width; done += LONGEST_COPY) {
      const bytes = Math.min(width - done, LONGEST_COPY);
      bytesIn(to, at + done, bytes).set(bytesIn(from, start + done, bytes));
    }
  }
}

// Keeps the optimiser from dropping the reads below.
const sink = new Int32Array(1);

/**
 * Reads both ends of each run with no store in between, so that the cache misses overlap.
 * @type {Mover}
 */
function readAhead(_, from, offsets, first, end, width) {
  let bits = 0;
  for (let i = first; i < end; i++) {
    const offset = offsets[i];
    if (offset < 0) continue;
    bits |= from.getUint8(offset);
    if (width > 8) bits |= from.getUint8(offset + width - 1);
  }
  sink[0] = bits;
}

/**
 * @param {DataView} to
 * @param {DataView} from
 * @param {Offsets} offsets In bytes. They are overwritten.
 * @param {number} width
 * @param {Uint8Array | null} fill What repeats through a run, if any offset is negative.
 */
function gatherRuns(to, from, offsets, width, fill) {
  const move =
    width < 4 ? moveBytes : width === 4 ? moveWord : width < WIDE_RUN ? moveWords : moveRows;
  const count = offsets.length;
  if (width > 4 && from.byteLength > CACHE_BYTES && count * Math.max(width, 128) > CACHE_BYTES) {
    for (let first = 0; first < count; first += BATCH) {
      const end = Math.min(first + BATCH, count);
      readAhead(to, from, offsets, first, end, width);
      move(to, from, offsets, first, end, width);
    }
  } else {
    move(to, from, offsets, 0, count, width);
  }
  if (!fill) return;
  const run = new Uint8Array(width);
  run.set(fill.subarray(0, width));
  for (let done = fill.length; done < width; done *= 2) run.copyWithin(done, 0, done);
  for (let i = 0; i < count; i++) offsets[i] = offsets[i] < 0 ? 0 : -1;
  move(to, new DataView(run.buffer), offsets, 0, count, width);
}

/**
 * @param {string[]} result
 * @param {number} at
 * @param {string[]} data
 * @param {Offsets} offsets
 * @param {number} width
 * @param {string} fill
 */
function gatherStrings(result, at, data, offsets, width, fill) {
  for (const offset of offsets) {
    for (let k = 0; k < width; k++) result[at++] = offset < 0 ? fill : data[offset + k];
  }
}

/**
 * Copies consecutive runs to their offsets, in order, and skips one whose offset is negative.
 * @type {(to: DataView, from: DataView, offsets: Offsets, width: number) => void}
 */
function scatterRuns(to, from, offsets, width) {
  const count = offsets.length;
  if (width >= WIDE_RUN) return moveRows(to, from, offsets, 0, count, width, true);
  for (let i = 0, at = 0; i < count; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width === 4) {
      to.setInt32(offset, from.getInt32(at, true), true);
      continue;
    }
    let k = 0;
    for (; k + 4 <= width; k += 4) to.setInt32(offset + k, from.getInt32(at + k, true), true);
    for (; k < width; k++) to.setUint8(offset + k, from.getUint8(at + k));
  }
}

// Serves a job's requests: the copies that only the host can make.

/**
 * @import { PlaceReader, RequestReader } from "../../generated/boundary.js"
 * @import { Numbers, ResultLayout } from "../arguments/arrays.js"
 * @import { Message } from "./message.js"
 */

/** A job's result. An array is made for it when one is first needed. */
class Result {
  /**
   * @param {ResultLayout} layout
   * @param {Numbers | null} array
   */
  constructor(layout, array) {
    this.layout = layout;
    this.array = array;
  }

  get data() {
    return (this.array ??= newArray(this.layout));
  }
}

/**
 * The buffer that a place lies in, with its offset there and the bytes that follow it.
 * @type {(place: PlaceReader, message: Message, result: Result) => { buffer: ArrayBuffer, at: number, rest?: number }}
 */
function locate({ memory, tensor, offset }, message, result) {
  if (memory) return { buffer: message.arena.buffer, at: memory + offset, rest: undefined };
  const data = tensor ? message.viewAt(tensor).data : result.data;
  return {
    buffer: bufferOf(data),
    at: byteOffsetOf(data) + offset,
    rest: byteLengthOf(data) - offset,
  };
}

/** @type {(request: RequestReader, message: Message, result: Result) => void} */
function copyBytes({ from, to, bytes }, message, result) {
  const { arrayType, length, dtype } = result.layout;
  if (!result.array && !to.memory && !to.tensor && bytes === length * (1 << dtype.shift)) {
    result.array = message.arena.copyOut(arrayType, from.memory + from.offset, length);
    return;
  }
  const source = locate(from, message, result);
  const target = locate(to, message, result);
  const copied = new Uint8Array(source.buffer, source.at, bytes);
  if (to.memory) message.arena.bytes.set(copied, target.at);
  else new Uint8Array(target.buffer, target.at, bytes).set(copied);
}

/**
 * Serves the job's current request.
 * @param {number} status
 * @param {Message} message The one that described the job.
 * @param {Result} result
 * @param {string} fillText
 */
function serve(status, message, result, fillText) {
  const { buffer, report } = message.arena;
  const { request } = report;
  if (status === NDG_COPY_BYTES) return copyBytes(request, message, result);
  const { from, to, bytes, runs, fill } = request;
  const offsets = new (request.wide ? Float64Array : Int32Array)(buffer, request.offsets, runs);
  if (result.layout.dtype === STRING) {
    const [target, source] = /** @type {any[]} */ ([result.data, message.viewAt(from.tensor).data]);
    return gatherStrings(target, to.offset, source, offsets, bytes, fillText);
  }
  const source = locate(from, message, result);
  const target = locate(to, message, result);
  const reader = new DataView(source.buffer, source.at, source.rest);
  if (status === NDG_SCATTER_RUNS)
    return scatterRuns(new DataView(target.buffer, target.at, target.rest), reader, offsets, bytes);
  const writer = new DataView(target.buffer, target.at, runs * bytes);
  gatherRuns(writer, reader, offsets, bytes, fill ? new Uint8Array(buffer, fill, 16) : null);
}

// The driver: describes an operation to an arena's job, then steps it to its end. None of the
// caller's code runs meanwhile, so no other call can come between the steps.

/**
 * @import { Operation, ReportReader, RoleReader } from "../../generated/boundary.js"
 * @import { Numbers, ResultLayout } from "../arguments/arrays.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { Out } from "../arguments/out.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Arena } from "./arena.js"
 */

/**
 * @typedef {object} Job An operation that has been described, and not yet started.
 * @property {Message} message
 * @property {View[]} views The data first.
 * @property {Rule | undefined} rule
 * @property {ResultLayout} layout
 *
 * @typedef {Parameters<typeof ndgWrite.tensorsOf>[0]} Write
 *
 * What the result is to be, where that is not a new tensor of the operation's own dtype. With
 * `write`, the operation is turned round, and has none.
 * @typedef {Partial<Pick<Wanted, "out" | "dtype" | "arrayType">> & { write?: Write }} Form
 *
 * @typedef {(operation: Operation<any>, args: any, form: Form) => Tensor<any> | undefined} Hook
 */

/** @param {ReportReader} report */
function shapeIn(report) {
  /** @type {number[]} */
  const shape = new Array(Math.min(report.rank, NDG_MAX_RANK));
  for (let axis = 0; axis < shape.length; axis++) shape[axis] = report.shape(axis);
  return shape;
}

/** @type {(status: number, job: Omit<Job, "layout">) => Error} */
function failure(status, { message, views, rule }) {
  const { report } = message.arena;
  const { culprit } = report;
  const facts = [report.facts(0), report.facts(1)];
  const refused = message.viewAt(culprit.tensor);
  const fromEnd = rule?.fromEnd ?? true;
  return faultFor(status, { views, facts, culprit, refused, fromEnd, shape: shapeIn(report) });
}

/**
 * Copies an index tensor or a mask that has gaps, since a job fetches those that the host holds a
 * span at a time. Returns whether it did.
 * @type {(view: View, arena: Arena) => boolean}
 */
function compact(view, arena) {
  const isFetched = view.role !== "data" && view.role !== "target" && hasStorage(view.dtype);
  if (!isFetched || view.strides === null) return false;
  if (byteLengthOf(view.data) <= SMALL_BYTES || arena.addressOf(view)) return false;
  const distinct = view.distinct();
  distinct.role = "data";
  if (isRowMajor$1(distinct)) return false;
  view.moveTo(copyOf(distinct));
  return true;
}

/**
 * Has an operation checked and lowered.
 * @template Args
 * @param {Operation<Args>} operation
 * @param {Args} args
 * @param {Form} form
 * @param {Arena} [arena] By default, the one that holds most of its bytes.
 * @returns {Job}
 */
function describe(operation, args, form, arena) {
  const { out, write } = form;
  const views = operation.tensorsOf(args).filter((view) => view !== null);
  if (write?.values) views.push(write.values);
  for (const view of views) view.checkAlive();
  arena ??= arenaFor(out ? [...views, out.view] : views);
  const message = new Message(arena);
  const { rule } = /** @type {{ rule?: Rule }} */ (args);
  const { report } = arena;
  let status = operation.describe(message, args);
  if (status === NDG_OK && form.dtype && hasStorage(form.dtype) && form.dtype.code !== report.dtype)
    status = ndgConvert(message, { dtype: form.dtype.code });
  if (status === NDG_OK && write) status = ndgWrite.describe(message, write);
  if (status !== NDG_OK) throw failure(status, { message, views, rule });

  const dtype = ELEMENT_TYPES[report.dtype];
  const shape = shapeIn(report);
  const arrayType =
    (dtype === form.dtype && form.arrayType) ||
    (dtype === views[0].dtype ? views[0].arrayType : arrayTypeFor(dtype));
  const layout = { dtype, arrayType, shape, length: report.count * dtype.parts };
  return { message, views, rule, layout };
}

/**
 * `describe`, for a job that is about to start. Nothing is copied for one that is refused.
 * @type {typeof describe}
 */
function prepare(operation, args, form) {
  const job = describe(operation, args, form);
  const { arena } = job.message;
  if (form.out) checkFits(form.out, job.layout);
  let hasMoved = false;
  for (const view of job.views) hasMoved = compact(view, arena) || hasMoved;
  return hasMoved ? describe(operation, args, form, arena) : job;
}

/**
 * Starts a job, and serves its requests until it ends.
 * @param {Job} job
 * @param {Result} result
 * @param {number} out The result's address, if it lies in the job's arena; else 0.
 * @param {number} extra
 */
function drive(job, result, out, extra) {
  const { message } = job;
  const { request } = message.arena.report;
  ndgStart(message, { out, extra });
  for (let status = ndgStep(message); status !== NDG_OK; status = ndgStep(message)) {
    if (status >= NDG_BAD_INDEX) throw failure(status, job);
    serve(status, message, result, job.rule?.fillText ?? "");
    if (request.last) break;
  }
  return result;
}

/**
 * Writes a result to an `out` of strings or with gaps, and returns the array that stands for it.
 * @type {(out: Out, data: any, layout: ResultLayout) => any}
 */
function spreadInto({ view, strings }, data, { shape, arrayType, dtype }) {
  if (strings) {
    const positions = copyOf(
      Object.assign(view.restrided(view.shape, view.strides), { dtype: IOTA }),
    );
    restoringOnError([strings], () => storeEntries(strings, data, view.label, positions));
    return strings.length === data.length && isRowMajor$1(view) ? strings : data;
  }
  view.role = "target";
  const values = new View(data, arrayType, dtype, shape, "");
  const exact = isShared(bufferOf(view.data));
  run(
    ndgCopy,
    { x: view },
    {
      write: {
        values,
        reduction: NDG_REPLACE,
        arithmetic: NDG_WRAPPING,
        includesSelf: true,
        exact,
      },
    },
  );
  return data;
}

/** @type {(job: Job, out: Out | null, extra: number) => Numbers} */
function produce(job, out, extra) {
  const { layout, views } = job;
  if (!out) return drive(job, new Result(layout, null), 0, extra).data;
  const { strings, view } = out;
  if (strings || !isRowMajor$1(view)) return spreadInto(out, produce(job, null, extra), layout);
  const target = targetIn(out, layout);
  if (views.some((input) => overlap(input.data, target))) {
    const temporary = new Result({ ...layout, arrayType: view.arrayType }, null);
    copyInto(target, drive(job, temporary, 0, extra).data);
    return target;
  }
  const address = job.message.arena.addressOf(view) && byteOffsetOf(target);
  return drive(job, new Result(layout, target), address, extra).data;
}

/**
 * The memory that an arena's job asks for besides its workspace, if any.
 * @param {Arena} arena
 */
function borrowExtra(arena) {
  const { extraBytes: bytes, extraIsOptional } = arena.report;
  if (bytes === 0) return null;
  try {
    return namingPurpose(
      () => "a temporary",
      bytes,
      () => reserve(bytes, false, arena),
    );
  } catch (error) {
    if (extraIsOptional) return null;
    throw error;
  }
}

/**
 * `run`, without the hook.
 * @type {typeof run}
 */
function execute(operation, args, form = {}) {
  const { out = null } = form;
  let job = prepare(operation, args, form);
  const { arena } = job.message;
  const extra = borrowExtra(arena);
  try {
    if (extra && extra.arena !== arena) job = describe(operation, args, form, extra.arena);
    const scratch = extra?.address ?? 0;
    const data = form.write
      ? drive(job, new Result(job.layout, null), 0, scratch).array
      : produce(job, out, scratch);
    return out?.tensor ?? new Tensor(data, job.layout.shape, job.layout.dtype.name);
  } finally {
    extra?.release();
  }
}

/** @type {Hook | null} */
let hook = null;

/**
 * Runs an operation whose arguments have all been read.
 * @template Args
 * @param {Operation<Args>} operation
 * @param {NoInfer<Args>} args
 * @param {Form} [form]
 * @returns {Tensor<any>}
 */
function run(operation, args, form = {}) {
  return hook?.(operation, args, form) ?? execute(operation, args, form);
}

/**
 * Runs `body`, and offers each operation that it runs to a hook first, which may answer for it.
 * @template T
 * @param {Hook} given
 * @param {() => T} body
 */
function withHook(given, body) {
  const outer = hook;
  hook = given;
  try {
    return body();
  } finally {
    hook = outer;
  }
}

/**
 * A view's elements in row-major order.
 * @type {(x: View, out?: Out | null) => Numbers}
 */
const copyOf = (x, out) => run(ndgCopy, { x }, { out }).data;

/**
 * How many entries of a mask are not zero.
 * @param {View} mask
 */
function countTrue(mask) {
  hook?.(ndgCount, { mask }, {});
  const job = prepare(ndgCount, { mask }, {});
  drive(job, new Result(job.layout, null), 0, 0);
  return job.message.arena.report.count;
}

/**
 * The role of a gather's data, then that of each of its operands.
 * @param {Job} job
 */
function rolesIn({ message, layout }) {
  const roles = [];
  for (let role; (role = ndgRoleOf(message, { operand: roles.length - 1 }));) {
    const { tupleAxis, component, axis, axes } = role;
    const walks = layout.shape.map((_, a) => /** @type {RoleReader} */ (role).walks(a));
    roles.push({ view: message.viewAt(role.tensor), tupleAxis, component, axis, axes, walks });
  }
  return roles;
}

// Views in other shapes and layouts.

/** @import { DataOf, Described, Dtype, FactorsOf, KnownDtype, RealArray, StoredFormat, TableLike } from "../types.js" */

/**
 * A row-major copy of a view.
 * @param {View} view
 */
function copied(view) {
  const copy = view.restrided(view.shape, null);
  copy.moveTo(copyOf(view));
  return copy;
}

/** @param {View} view */
const rowMajor = (view) => (isRowMajor$1(view) ? view : copied(view));

/** @param {View} view */
function flattened(view) {
  const whole = rowMajor(view);
  const flat = whole.restrided([sizeOf(view.shape)], whole.strides && [1]);
  flat.givenShape = view.shape;
  return flat;
}

/**
 * @param {View} view
 * @param {number[]} shape One that it broadcasts to.
 */
function broadcastTo(view, shape) {
  const [strides, added] = [stridesOf(view), shape.length - view.shape.length];
  const walks = (/** @type {number} */ axis) => axis >= added && view.shape[axis - added] !== 1;
  return view.restrided(
    shape,
    shape.map((_, axis) => (walks(axis) ? strides[axis - added] : 0)),
  );
}

/**
 * Copies views of one shape and dtype into one, along a new first axis.
 * @param {View[]} views
 */
function stacked(views) {
  const [{ shape, dtype, arrayType }] = views;
  const whole = [views.length, ...shape];
  const data = newArray({ dtype, arrayType, shape: whole, length: sizeOf(whole) * dtype.parts });
  const slot = { data, shape, dtype: dtype.name, strides: stridesOf({ shape }) };
  for (const [i, view] of views.entries()) {
    copyOf(view, readOut({ ...slot, offset: i * sizeOf(shape) }, dtype));
  }
  return new View(data, arrayType, dtype, whole, X);
}

/**
 * A view's elements in row-major order, as a function from a position to a JavaScript value.
 * @param {View} view
 */
const elementsOf = (view) => elementReader(copyOf(view), view.dtype.name);

/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {ArrayLike<number>} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
function rounded(values, shape, { dtype, arrayType }) {
  const { Class } = arrayTypeFor(dtype);
  const array =
    dtype.bytes > 2 ? new Class(values) : Class.from(values, (value) => stored(value, dtype.name));
  return new Tensor(new arrayType.Class(array.buffer), shape, dtype.name);
}

/**
 * @param {View} view
 * @returns {any}
 */
function described(view) {
  const { data, shape, dtype, offset, encoding, owner } = view;
  const fields = { data, shape, dtype: dtype.name, strides: stridesOf(view), offset };
  if (owner) Object.assign(fields, UNCLONEABLE);
  if (!encoding) return fields;
  const { format, factors, blockSize } = encoding;
  const strides = view.strides ?? stridesOf(encoding);
  Object.assign(fields, { shape: encoding.shape, dtype: format.name, strides });
  for (const { name, given } of factors) Object.assign(fields, { [name]: described(given) });
  return blockSize === null ? fields : { ...fields, blockSize };
}

/**
 * Describes any form of tensor as `{ data, shape, dtype, strides, offset }`, and a table's scales
 * likewise. It shares the memory of a typed array; only JavaScript Arrays are copied.
 * @example
 * const { shape, dtype } = asTensor([[1, 2, 3], [4, 5, 6]]);
 * shape; // => [2, 3]
 * dtype; // => "float64"
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Described<DataOf<T>, T extends { dtype: StoredFormat } ? T["dtype"] : Dtype>
 *   & FactorsOf<T, Described<RealArray, Dtype>>}
 */
function asTensor(x, ...extra) {
  return reportingAs("asTensor", () => (refuseOptions(extra), described(readTensor(x))));
}

// The decoded values of a quantised table, for `toArray`, iterating and printing.

/**
 * @import { Encoding } from "../arguments/encoding.js"
 * @import { View } from "../arguments/view.js"
 */

// A table's values are decoded about this many at a time.
const DECODED_AT_ONCE = 4096;

useDecoder((tensor) => {
  const view = readTensor(tensor, "the tensor");
  const encoding = /** @type {Encoding} */ (view.encoding);
  const [rows, columns] = [sizeOf(encoding.shape.slice(0, -1)), encoding.shape.at(-1) ?? 1];
  const asRows = (/** @type {View} */ each) => {
    const whole = rowMajor(each);
    const width = each.shape.at(-1) ?? 1;
    return whole.restrided([rows, width], [width, 1]);
  };
  const matrix = asRows(view.codes());
  const factors = encoding.factors.map((each) => ({ ...each, matrix: asRows(each.matrix) }));
  matrix.encoding = { ...encoding, shape: [rows, columns], factors };
  const args = { table: tableOf(matrix), rule: readRule({}, FLOAT32), normalize: false };
  let [first, values] = [0, new Float32Array()];
  return (i) => {
    if (i < first || i >= first + values.length) {
      const row = Math.floor(i / columns);
      const count = Math.min(Math.ceil(DECODED_AT_ONCE / columns), rows - row);
      const ids = Object.assign(iota([count], ""), { offset: row });
      [first, values] = [row * columns, run(ndgEmbed, { ...args, ids }).data];
    }
    return values[i - first];
  };
});

// Reads a tensor of indices, or a mask.

/** @import { View } from "./view.js" */

/**
 * @param {number} value
 * @param {string} label
 * @param {string} which
 */
const notInteger = (value, label, which) =>
  fault(
    TypeError,
    `${label} must be integers${Number.isInteger(value) ? " up to 2^53 - 1, or bigints" : ""}, but ${which} is ${value}`,
  );

/**
 * The distinct elements of a view of float64, in row-major order.
 * @param {View} view
 */
function distinctNumbers(view) {
  view.checkAlive();
  if (view.strides === null) return view.data;
  const distinct = view.distinct();
  const [{ data, shape }, strides] = [distinct, stridesOf(distinct)];
  const numbers = newArray({ ...distinct, length: sizeOf(shape) });
  let next = 0;
  /** @type {(axis: number, at: number) => void} */
  const visit = (axis, at) => {
    if (axis === shape.length) numbers[next++] = data[at];
    else for (let i = 0; i < shape[axis]; i++) visit(axis + 1, at + i * strides[axis]);
  };
  if (numbers.length > 0) visit(0, view.offset);
  return numbers;
}

/**
 * Converts float64 indices, so that a fraction is refused before anything is written.
 * @param {View} view
 */
function asIntegers(view) {
  const numbers = distinctNumbers(view);
  const count = view.strides ? numbers.length : view.length;
  /** @type {Int32Array | BigInt64Array} */
  let integers = new Int32Array(count);
  let i = 0;
  while (i < count && (integers[i] = numbers[i] | 0) === numbers[i]) i++;
  const dtype = i < count ? INT64 : INT32;
  if (dtype === INT64) {
    for (; i < count; i++) {
      if (!Number.isSafeInteger(numbers[i]))
        throw notInteger(
          numbers[i],
          view.label,
          view.listStarts ? view.label + list(view.asGiven([i])) : `entry ${i}`,
        );
    }
    integers = new BigInt64Array(count);
    // Two words are written many times faster than a bigint is made.
    const words = new Int32Array(integers.buffer);
    for (i = 0; i < count; i++) {
      words[2 * i] = numbers[i];
      words[2 * i + 1] = Math.floor(numbers[i] / 2 ** 32);
    }
  }
  const converted = view.restrided(view.shape, view.strides);
  converted.moveTo(integers);
  return Object.assign(converted, { dtype, arrayType: arrayTypeFor(dtype), role: "numbers" });
}

/**
 * @param {unknown} given
 * @param {string} [label] Its name in messages.
 * @returns {View}
 */
function indicesOf(given, label = INDICES) {
  if (typeof given === "number") {
    if (!Number.isSafeInteger(given)) throw notInteger(given, label, "it");
    const view = iota([], label);
    view.offset = given;
    return view;
  }
  const view = viewOf(given, label, INT32);
  if (view.dtype === FLOAT64) return asIntegers(view);
  if (!isInteger(view.dtype) && hasStorage(view.dtype)) {
    const wanted = "an integer dtype, or be plain numbers";
    throw fault(TypeError, `${view.label} must have ${wanted}, not ${view.dtype.name}`);
  }
  if (view.role === "data") view.role = "indices";
  return view;
}

/**
 * @param {unknown} given
 * @param {string} [label] Its name in messages.
 */
function maskOf(given, label = MASK) {
  const view = viewOf(given, label);
  if (view.dtype === STRING) throw fault(TypeError, `${view.label} must hold booleans or numbers`);
  view.role = "mask";
  return view;
}

// Reads lists of different lengths, such as the token ids of some sentences, as one flat tensor.

/** @import { ElementType } from "./dtypes.js" */

/** About what a View takes on the heap, with its shape and label. */
const VIEW_BYTES = 400;

/** @param {unknown} given */
const isList = (given) => Array.isArray(given) || arrayTypeOf(given) !== undefined;

/**
 * Whether this is an Array of lists that nested arrays cannot stand for.
 * @param {unknown} given
 * @returns {given is ArrayLike<unknown>[]}
 */
const isRagged = (given) =>
  Array.isArray(given) &&
  isList(given[0]) &&
  !Array.isArray(given[0][0]) &&
  given.some((list) => !Array.isArray(list) || list.length !== given[0].length);

/**
 * Joins Arrays of numbers, the usual form, without a view of each. Null for anything else.
 * @type {(lists: unknown[], listStarts: Float64Array) => Float64Array | null}
 */
function joinNumbers(lists, listStarts) {
  /** @type {unknown[][]} */
  const arrays = [];
  let length = 0;
  for (let i = 0; i < listStarts.length; i++) {
    const list = lists[i];
    if (!Array.isArray(list)) return null;
    arrays.push(list);
    listStarts[i] = length;
    length += list.length;
  }
  checkArraySize([length], "the lists together");
  const numbers = new Float64Array(length);
  for (const [i, list] of arrays.entries()) {
    const start = listStarts[i] | 0;
    const count = ((listStarts[i + 1] ?? length) - start) | 0;
    for (let k = 0; k < count; k++) {
      const value = list[k];
      if (typeof value !== "number") return null;
      numbers[start + k] = value;
    }
  }
  return numbers;
}

/**
 * Joins lists end to end.
 * @param {unknown[]} lists
 * @param {string} label
 * @param {(list: unknown, label: string) => View} readList
 */
function joinLists(lists, label, readList) {
  checkArraySize([lists.length], label);
  const listStarts = new Float64Array(lists.length);
  const numbers = joinNumbers(lists, listStarts);
  if (numbers) return Object.assign(viewOf(numbers, label), { listStarts });
  checkHeapRoom(lists.length * VIEW_BYTES, label);
  let length = 0;
  const views = Array.from(listStarts, (_, i) => {
    const list = lists[i];
    const view = isList(list) ? readList(list, `${label}[${i}]`) : null;
    if (view?.shape.length !== 1)
      throw fault(
        ShapeError,
        `${label} is lists of different lengths, but ${label}[${i}] is not a flat list`,
      );
    listStarts[i] = length;
    length += view.length;
    return view;
  });
  const filled = views.filter((view) => view.length > 0);
  const dtypes = [...new Set(filled.map((view) => view.dtype))];
  const isBigInt = (/** @type {ElementType} */ { name }) => name.endsWith("int64");
  if (dtypes.length > 1 && dtypes.some(isBigInt)) {
    const found = dtypes.map(({ name }) => name).join(" and ");
    throw fault(
      TypeError,
      `${label} has lists of ${found}; 64-bit integers go only with their own kind`,
    );
  }
  const { dtype, arrayType } = dtypes.length === 1 ? filled[0] : viewOf([]);
  const data = newArray({ dtype, arrayType, shape: [length], length });
  for (const [i, view] of views.entries()) {
    view.checkAlive();
    if (lengthOf(view.data) > view.length)
      throw fault(TypeError, `${view.label} grew during the call`);
    if (view.length > 0) copyInto(data, view.data, listStarts[i]);
  }
  return Object.assign(new View(data, arrayType, dtype, [length], label), { listStarts });
}

// Reads the options that shape a read's result: its dtype, its fill and where it goes.

/**
 * @import { GatherOptions } from "../types.js"
 * @import { ArrayType } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { Rule } from "./options.js"
 * @import { Out } from "./out.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {object} Wanted
 * @property {Rule} rule
 * @property {Out | null} out
 * @property {ElementType} dtype
 * @property {ArrayType} arrayType
 */

const FLOAT_DTYPES = ["float32", "float16"];

/**
 * The class that holds a result of another dtype than its input's.
 * @type {(dtype: ElementType, x: View) => ArrayType}
 */
function holderOf(dtype, x) {
  if (dtype === x.dtype) return x.arrayType;
  const halves = arrayTypeNamed("Float16Array");
  const isNative = dtype.name === "float16" && halves.Class && x.arrayType.name !== "Uint16Array";
  return isNative ? halves : arrayTypeFor(dtype);
}

/**
 * @param {View} x The data.
 * @param {GatherOptions & { dtype?: unknown }} options
 * @param {{ fromEnd?: boolean, decodes?: boolean }} [usual] The operation's own default for
 *   `fromEnd`, and whether it decodes its data, and so always gives floats.
 * @returns {Wanted}
 */
function readWanted(x, options, { fromEnd, decodes } = {}) {
  const name = options.dtype ?? (decodes ? "float32" : null);
  let { dtype } = x;
  if (name !== null) {
    dtype = dtypeNamed(FLOAT_DTYPES[readChoice(name, FLOAT_DTYPES, "dtype")]);
    // Positions stand for data of any dtype.
    if (hasStorage(x.dtype)) checkReal(x);
    else dtype = x.dtype;
  }
  const rule = readRule(options, dtype, fromEnd);
  return { rule, out: readOut(options.out, dtype), dtype, arrayType: holderOf(dtype, x) };
}

/**
 * Refuses an `out` that does not fit a result of this shape.
 * @type {(shape: number[], wanted: Pick<Wanted, "out" | "dtype" | "arrayType">) => void}
 */
function checkResult(shape, { out, dtype, arrayType }) {
  if (out) checkFits(out, { dtype, shape, length: sizeOf(shape) });
}

// Reads the ids for a table, and how they are grouped into bags, weighted and reduced.

/**
 * @import { Bags } from "../../generated/boundary.js"
 * @import { BagOptions, DtypeOption, EmbeddingOptions } from "../types.js"
 * @import { Wanted } from "./result.js"
 * @import { Table } from "./tables.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {object} Picks What to read from a table.
 * @property {View} ids
 * @property {Bags | null} bags
 * @property {boolean} normalize
 * @property {Wanted} wanted
 */

const IDS = term("ids");
const WEIGHTS = term("weights");
const ROW_OPTIONS = ["normalize", ...GATHER_OPTIONS];
const BAG_OPTIONS = ["offsets", "reduce", "weights", "mask", "ignoreIndex", ...ROW_OPTIONS];
// What remains for bags of the data's own rows, which have no ids.
const OWN_ROWS_OPTIONS = ["reduce", "weights", "mask", "normalize", "out", "dtype"];

/**
 * @param {View} ids
 * @param {View} offsets
 */
function checkOffsets(ids, offsets) {
  /** @param {string} rule */
  const misfit = (rule) => fault(ShapeError, `${rule}; ${shapesOf([ids, offsets])}`);
  if (ids.shape.length !== 1 || offsets.shape.length !== 1)
    throw misfit(`with offsets, both they and ${ids.label} must be 1-D`);
  const [[idCount], [bagCount], [stride]] = [ids.shape, offsets.shape, stridesOf(offsets)];
  const startOf = (/** @type {number} */ bag) => offsets.data[offsets.offset + bag * stride];
  offsets.checkAlive();
  if (Number(bagCount > 0 ? startOf(0) : idCount) !== 0) throw misfit("offsets must start at 0");
  for (let bag = 1; bag < bagCount && stride !== 0; bag++) {
    if (startOf(bag) >= startOf(bag - 1) && startOf(bag) <= idCount) continue;
    const found = `offsets[${bag}] is ${startOf(bag)}`;
    throw misfit(`offsets must never decrease or pass ${idCount}, but ${found}`);
  }
}

/** @type {(given: unknown, label: string) => View} */
function realsOf(given, label) {
  const view = viewOf(given, label);
  checkReal(view);
  return view;
}

/**
 * Reads weights or a mask, which have an entry for each id.
 * @param {unknown} given
 * @param {View} ids
 * @param {string} label
 * @param {string} entry What one is called.
 */
function readEntries(given, ids, label, entry) {
  if (given == null) return null;
  const isLists =
    Array.isArray(given) && (isRagged(given) || (ids.listStarts && Array.isArray(given[0])));
  const view = isLists ? joinLists(given, label, realsOf) : realsOf(given, label);
  const { shape, listStarts } = view;
  const count = sizeOf(ids.shape);
  let fits = sameShape(shape, ids.shape) || sameShape(shape, [count]);
  if (fits && listStarts) {
    const bags = ids.listStarts?.length ?? (ids.shape.length === 2 ? ids.shape[0] : 0);
    const startOf = (/** @type {number} */ bag) => ids.listStarts?.[bag] ?? bag * ids.shape[1];
    fits = listStarts.length === bags && listStarts.every((start, bag) => start === startOf(bag));
  }
  if (fits) return view;
  const lists = listStarts ? ", in lists as long as theirs" : "";
  throw fault(
    ShapeError,
    `there must be one ${entry} for each id${lists}; ${shapesOf([ids, view])}`,
  );
}

/**
 * @param {View} ids
 * @param {BagOptions} options
 * @returns {Bags}
 */
function readBags(ids, { offsets: given, reduce, weights, mask }) {
  const reduction = readChoice(
    reduce ?? "mean",
    REDUCTION_NAMES.slice(0, NDG_MAX + 1),
    term("reduce"),
  );
  const starts = given ?? ids.listStarts;
  const offsets = starts == null ? null : indicesOf(viewOf(starts, "offsets"));
  const { shape } = offsets ?? ids;
  if (offsets) checkOffsets(ids, offsets);
  else if (shape.length !== 1 && shape.length !== 2)
    throw fault(ShapeError, `${ids.label} must be 1-D or 2-D, not ${list(shape)}`);
  if (weights != null && reduction === NDG_MAX)
    throw fault(TypeError, `${WEIGHTS} cannot go with ${term("reduce")} "max"`);
  return {
    count: offsets || shape.length === 2 ? shape[0] : 1,
    offsets,
    weights: readEntries(weights, ids, WEIGHTS, "weight"),
    mask: readEntries(mask, ids, MASK, "entry of the mask"),
    reduction,
  };
}

/** @type {(given: unknown, label: string) => View} */
const idsOf = (given, label) => indicesOf(viewOf(given, label, INT32));

/** @param {{ normalize?: unknown }} options */
const readNormalize = ({ normalize }) => readBoolean(normalize ?? false, "normalize");

/** @param {{ rows: number }} table */
function checkRowCount({ rows }) {
  if (rows <= NDG_MAX_TABLE_ROWS) return;
  throw fault(RangeError, `${TABLE} has ${rows} rows, above the limit of ${NDG_MAX_TABLE_ROWS}`);
}

/**
 * Reads the arguments of `embedding`, or of `embeddingBag` if `pools`.
 * @param {Pick<Table, "rows" | "columns" | "values" | "dtype">} table
 * @param {unknown} givenIds
 * @param {BagOptions | EmbeddingOptions | null | undefined} options
 * @param {boolean} pools
 * @returns {Picks}
 */
function readPicks(table, givenIds, options, pools) {
  const given = /** @type {BagOptions & DtypeOption} */ (
    readOptions(options, pools ? BAG_OPTIONS : ROW_OPTIONS)
  );
  if (pools && REDUCTION_NAMES.includes(/** @type {string} */ (given.mode))) {
    throw fault(TypeError, `unknown mode "${given.mode}"; mode is for ids, and reduce for the bag`);
  }
  const normalize = readNormalize(given);
  const decodes = pools || normalize || table.dtype !== (given.dtype ?? "float32");
  const wanted = readWanted(table.values, given, { fromEnd: false, decodes });
  const inLists = pools && given.offsets == null && isRagged(givenIds);
  const ids = inLists ? indicesOf(joinLists(givenIds, IDS, idsOf)) : idsOf(givenIds, IDS);
  if (pools && wanted.rule.mode === NDG_FILL)
    throw fault(TypeError, 'a bag cannot use mode "fill"; skip an id with ignoreIndex or mask');
  wanted.rule = ignoring(wanted.rule, given.ignoreIndex, ids, term("ignoreIndex"));
  checkRowCount(table);
  const bags = pools ? readBags(ids, given) : null;
  if (bags?.weights && table.dtype.endsWith("float16")) checkNotBits(bags.weights);
  checkResult([...(bags ? [bags.count] : ids.shape), table.columns], wanted);
  return { ids, bags, normalize, wanted };
}

// Reads the items of a subscript. NumPy's rules for them are in src/lower_index.c.

/** @import { View } from "./view.js" */

/** @typedef {import("../../generated/boundary.js").Item} ReadItem A mask is not yet counted. */

const OPEN_END = Number.MAX_SAFE_INTEGER;
const BLANK = { indices: null, mask: null, kept: 0, start: 0, stop: 0, step: 0 };

/** @type {(indices: View) => ReadItem} */
const indexItem = (indices) => ({ ...BLANK, type: NDG_INDICES, indices });

/** @type {(mask: View) => ReadItem} */
const maskItem = (mask) => ({ ...BLANK, type: NDG_MASK, mask });

/** @param {ReadItem} item */
const isWholeSlice = ({ type, start, stop, step }) =>
  type === NDG_SLICE && start === 0 && stop === OPEN_END && step === 1;

/**
 * @param {string} text
 * @param {string} label
 */
function readSlice(text, label) {
  if (text.trim() === "...") return { ...BLANK, type: NDG_ELLIPSIS };
  const parts = text.split(":", 4).map((part) => part.trim());
  if (parts.length < 2 || parts.length > 3 || !parts.every((part) => /^([-+]?\d+)?$/.test(part))) {
    const wanted = 'a slice such as ":", "1:-1" or "::-2", or "..."';
    throw fault(TypeError, `${label} must be ${wanted}, not ${shown(text)}`);
  }
  const [start, stop, step = 1] = parts.map((part) =>
    part === "" ? undefined : Math.max(-OPEN_END - 1, Math.min(Number(part), OPEN_END)),
  );
  if (step === 0) throw fault(TypeError, `${label} is the slice ${shown(text)}, whose step is 0`);
  const [first, end] = step > 0 ? [0, OPEN_END] : [OPEN_END, -OPEN_END - 1];
  const ends = { start: start ?? first, stop: stop ?? end };
  return { ...BLANK, type: NDG_SLICE, ...ends, step: Math.max(step, -OPEN_END) };
}

/**
 * Only `bool` is a mask. Flags are often bytes, or floats from `x.map((v) => v > 0)`, so an array
 * of those must say which it is.
 * @param {View} view
 */
function isBool({ dtype, isBare, arrayType, label, role }) {
  if (!isBare || role !== "data" || !(dtype === UINT8 || isFloat(dtype))) return dtype === BOOL;
  const asIndices = dtype === UINT8 ? 'dtype "uint8"' : "an Int32Array";
  const asMask = `${dtype === UINT8 ? "data" : "data: Uint8Array.from(flags)"}, shape, dtype: "bool"`;
  const problem = `${label} is ${article(arrayType.name)}, which may hold flags or indices`;
  throw fault(TypeError, `${problem}; for a mask pass { ${asMask} }, and for indices ${asIndices}`);
}

/**
 * @param {unknown} items
 * @param {(view: View) => boolean} [isMask]
 * @returns {ReadItem[]}
 */
function readItems(items, isMask = isBool) {
  if (!Array.isArray(items)) {
    const wanted = "an array with an item for each axis";
    throw fault(TypeError, `${ITEMS} must be ${wanted}, not ${shown(items)}`);
  }
  const { length } = items;
  if (length > NDG_MAX_ITEMS) {
    throw fault(
      ShapeError,
      `${ITEMS} has ${length} items, above the limit of ${NDG_MAX_ITEMS}; to pick many entries of one axis, nest them: [[0, 2, …]]`,
    );
  }
  return Array.from({ length }, (_, i) => {
    const item = items[i];
    const label = `${ITEMS}[${i}]`;
    if (item === null) return { ...BLANK, type: NDG_NEW_AXIS };
    if (typeof item === "string") return readSlice(item, label);
    if (typeof item === "number") return indexItem(indicesOf(item, label));
    const view = viewOf(item, label, INT32);
    return isMask(view) ? maskItem(maskOf(view)) : indexItem(indicesOf(view));
  });
}

// Subscripts, and the masks in them.

/**
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 */

// A mask with under one true entry in this many is turned into positions first, so that outer
// loops do not walk all of it again.
const SPARSE = 16;

/**
 * The row-major positions of a mask's true entries.
 * @param {View} mask
 * @param {number} kept
 */
function truePositions(mask, kept) {
  const [x, items] = [iota(mask.shape, ""), [{ ...maskItem(mask), kept }]];
  const rule = readRule({}, IOTA);
  return run(ndgIndex, { x, items, rule, integersFirst: false });
}

/** @type {(mask: View, kept: number) => View} The same, as indices. */
const positionsOf$1 = (mask, kept) => indicesOf(truePositions(mask, kept), "");

/**
 * Refuses a subscript that does not suit its data, whatever its masks hold.
 * @param {{ x: View, items: ReadItem[] }} args
 */
function checkSubscript({ x, items }) {
  const uncounted = items.map((item) => (item.mask ? { ...item, indices: iota([1], "") } : item));
  describe(ndgIndex, { x, items: uncounted, rule: readRule({}, IOTA), integersFirst: false }, {});
}

/**
 * Counts each mask of a subscript, and gives its positions to one that will not be walked.
 * @template {{ x: View, items?: ReadItem[] }} Args
 * @param {Args} args Those of any other operation come back as they are.
 * @returns {Args}
 */
function withMasksCounted(args) {
  const { x, items } = args;
  if (!items?.some(({ mask }) => mask)) return args;
  checkSubscript({ x, items });
  const alone = items.filter(({ indices, mask }) => indices ?? mask).length === 1;
  const counted = items.map((item) => {
    const { mask } = item;
    if (!mask) return item;
    const kept = countTrue(mask);
    const walked = alone && kept * SPARSE >= sizeOf(mask.shape);
    return { ...item, kept, indices: walked ? null : positionsOf$1(mask, kept) };
  });
  return { ...args, items: counted };
}

/**
 * `index`, under a rule that the options cannot express.
 * @type {(x: View, items: unknown, rule: Rule) => Tensor<any>}
 */
const subscript = (x, items, rule) =>
  run(ndgIndex, withMasksCounted({ x, items: readItems(items), rule, integersFirst: false }));

/**
 * The positions of a 1-D mask's true entries, if they are few and all lie on an axis of this length.
 * @type {(mask: View, kept: number, length: number | undefined) => View | null}
 */
function sparsePositions(mask, kept, length = 0) {
  if (mask.shape.length !== 1 || kept === 0 || kept * SPARSE >= mask.shape[0]) return null;
  const positions = positionsOf$1(mask, kept);
  return Number(positions.data[kept - 1]) < length ? positions : null;
}

// Where views lie in memory, and which of them share bytes.

/** @import { View } from "./view.js" */

/**
 * The bytes that a view covers, or the entries of an Array.
 * @typedef {object} Footprint
 * @property {unknown} buffer
 * @property {number} start The lowest.
 * @property {number} end
 * @property {number} width Of an element.
 * @property {{ size: number, step: number }[]} axes With steps that are positive.
 */

/**
 * @param {View | unknown[]} view
 * @returns {Footprint}
 */
function footprintOf(view) {
  if (Array.isArray(view))
    return { buffer: view, start: 0, end: view.length, width: view.length, axes: [] };
  const [buffer, { bytes }, count] = [bufferOf(view.data), view.dtype, sizeOf(view.shape)];
  let start = byteOffsetOf(view.data) + view.offset * bytes;
  const axes = (count > 0 ? (view.strides ?? []) : []).flatMap((stride, axis) => {
    const size = view.shape[axis];
    start += Math.min(stride, 0) * (size - 1) * bytes;
    return size > 1 ? { size, step: Math.abs(stride) * bytes } : [];
  });
  const width = axes.length > 0 ? bytes : count * bytes;
  return { buffer, start, end: start + spanOf(width, axes), width, axes };
}

/** @type {(width: number, axes: Footprint["axes"]) => number} */
const spanOf = (width, axes) =>
  axes.reduce((sum, { size, step }) => sum + (size - 1) * step, width);

/**
 * Whether two views keep to different parts of each record, as interleaved ones do.
 * @type {(a: Footprint, b: Footprint) => boolean}
 */
function interleave(a, b) {
  const record = Math.max(1, ...a.axes.map(({ step }) => step));
  const partOf = (/** @type {Footprint} */ { width, axes }) =>
    spanOf(
      width,
      axes.filter(({ step }) => step % record !== 0),
    );
  const distance = (((b.start - a.start) % record) + record) % record;
  return distance >= partOf(a) && record - distance >= partOf(b);
}

/**
 * Whether `test` holds for where some element starts.
 * @type {(axes: Footprint["axes"], start: number, test: (at: number) => boolean, axis?: number) => boolean}
 */
function someElement(axes, start, test, axis = 0) {
  if (axis === axes.length) return test(start);
  const { size, step } = axes[axis];
  for (let i = 0; i < size; i++)
    if (someElement(axes, start + i * step, test, axis + 1)) return true;
  return false;
}

/** @type {(a: Footprint, b: Footprint) => boolean} For two whose spans meet. */
function shareBytes(a, b) {
  const [low, high] = [Math.max(a.start, b.start), Math.min(a.end, b.end)];
  if (a.buffer !== b.buffer || interleave(a, b)) return false;
  const marks = new Uint8Array(high - low);
  /** @type {(at: number, width: number) => Uint8Array} */
  const marksOf = (at, width) =>
    marks.subarray(Math.max(at - low, 0), Math.max(at + width - low, 0));
  someElement(a.axes, a.start, (at) => !marksOf(at, a.width).fill(1));
  return someElement(b.axes, b.start, (at) => marksOf(at, b.width).includes(1));
}

/**
 * Each pair of footprints whose spans may meet. Two shared buffers may be the same memory.
 * @template {Footprint} T
 * @param {T[]} footprints
 * @returns {Iterable<[T, T]>}
 */
function* meetingPairs(footprints) {
  /** @type {Map<unknown, T[]>} */
  const byMemory = new Map();
  for (const each of footprints.filter(({ start, end }) => start < end)) {
    const memory = isShared(/** @type {ArrayBuffer} */ (each.buffer)) ? "shared" : each.buffer;
    if (!byMemory.get(memory)?.push(each)) byMemory.set(memory, [each]);
  }
  for (const list of byMemory.values()) {
    list.sort((a, b) => a.start - b.start);
    for (let i = 0; i < list.length; i++)
      for (let k = i + 1; k < list.length && list[k].start < list[i].end; k++)
        yield [list[i], list[k]];
  }
}

// Several reads that succeed or fail together, though their outs may overlap their inputs.

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { Footprint } from "../arguments/footprints.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 */

/**
 * @typedef {{ operation: Operation<any>, args: { x: View, rule?: object }, wanted: Wanted }} Read
 *
 * @typedef {object} Store Entries that have been picked from an Array, and the Array that gets them.
 * @property {unknown[]} source
 * @property {unknown[]} picked
 * @property {unknown[]} out
 * @property {string} label Of the source.
 *
 * @typedef {Footprint & { label?: string, source?: View | unknown[] }} Use An out has both fields.
 */

/** @type {(view: View | unknown[] | undefined) => string} */
const layoutOf = (view) =>
  Array.isArray(view) ? "" : [view?.shape, view?.strides, view?.offset].join(";");

/**
 * Whether two outs are one, which gets the same values twice: an array may stand under two keys.
 * @type {(a: Use, b: Use) => boolean}
 */
function isRepeat(a, b) {
  const storageOf = (/** @type {Use} */ { source }) =>
    Array.isArray(source) ? source : source?.data;
  const placeOf = (/** @type {Use} */ use) =>
    JSON.stringify([layoutOf(use.source), use.start, use.width, use.axes]);
  return storageOf(a) === storageOf(b) && placeOf(a) === placeOf(b);
}

/**
 * Refuses outs that do not fit, or of which one would overwrite another. Returns whether one may
 * overwrite an input.
 * @type {(reads: Read[], stores: Store[]) => boolean}
 */
function checkOuts(reads, stores) {
  /** @type {Use[]} */
  const uses = stores.map(({ out, label, source }) => ({ ...footprintOf(out), label, source }));
  const inputs = new Set(reads.flatMap(({ operation, args }) => operation.tensorsOf(args)));
  for (const view of inputs)
    if (view && hasStorage(view.dtype) && view.dtype !== STRING) uses.push(footprintOf(view));
  for (const { operation, args, wanted } of reads) {
    if (!wanted.out) continue;
    checkFits(wanted.out, describe(operation, args, wanted).layout);
    const footprint = footprintOf(wanted.out.strings ?? wanted.out.view);
    uses.push({ ...footprint, label: args.x.label, source: args.x });
  }
  let crosses = false;
  for (const [a, b] of meetingPairs(uses)) {
    if (!a.source || !b.source) crosses ||= a.source !== b.source;
    else if (!isRepeat(a, b) && shareBytes(a, b)) {
      const labels = uses.filter((use) => use === a || use === b).map(({ label }) => label);
      throw fault(TypeError, `the outs for ${labels.join(" and ")} overlap`);
    }
  }
  return crosses;
}

/**
 * Makes the reads and the stores. Unless an index is refused, a failure changes no out.
 * @param {Read[]} reads
 * @param {Store[]} [stores]
 * @returns {Tensor<any>[]}
 */
function runTogether(reads, stores = []) {
  const hasOuts = stores.length > 0 || reads.some(({ wanted }) => wanted.out);
  const crosses = hasOuts && checkOuts(reads, stores);
  // All that needs memory comes first, and then all that an Array can refuse.
  const early = reads.map(({ operation, args, wanted }) =>
    crosses || !wanted.out || wanted.out.strings
      ? run(operation, args, { ...wanted, out: null })
      : null,
  );
  if (!hasOuts) return /** @type {Tensor<any>[]} */ (early);
  /** @param {number} i */
  const finish = (i) => {
    const [{ operation, args, wanted }, result] = [reads[i], early[i]];
    if (!result) return run(operation, args, wanted);
    return wanted.out ? run(ndgCopy, { x: viewOf(result) }, wanted) : result;
  };
  const arrays = [
    ...stores.map(({ out }) => out),
    ...reads.flatMap(({ wanted }) => (wanted.out?.strings ? [wanted.out.strings] : [])),
  ];
  return restoringOnError(arrays, () => {
    for (const { out, picked, label } of stores) storeEntries(out, picked, `the out for ${label}`);
    const strings = reads.map(({ wanted }, i) => (wanted.out?.strings ? finish(i) : null));
    return strings.map((result, i) => result ?? finish(i));
  });
}

// Whole rows of a quantised table, as a table: its codes and each factor are read alike.

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { Encoding, Factor } from "../arguments/encoding.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { View } from "../arguments/view.js"
 * @import { GatherOptions } from "../types.js"
 * @import { Read } from "./together.js"
 */

/** @param {ReadItem} item */
const keepsAll = (item) => item.type === NDG_ELLIPSIS || isWholeSlice(item);

/** @param {View} table */
const encodingOf = (table) => /** @type {Encoding} */ (table.encoding);

/**
 * A read's arguments, once it is known to pick whole rows on axis 0, as they suit a factor too.
 * @template {{ axis?: number | null, items?: ReadItem[] }} Args
 * @param {View} table
 * @param {Args} args
 * @returns {Args}
 */
function onFirstAxis(table, args) {
  const rank = table.shape.length;
  if (!args.items) {
    if (rank > 1 && (args.axis === 0 || args.axis === -rank)) return { ...args, axis: 0 };
  } else {
    const { items } = args;
    const picks = items.length > 0 && !keepsAll(items[0]) ? [items[0]] : [];
    const isOnRows = picks.every(
      ({ type, mask }) => rank > 1 && type !== NDG_NEW_AXIS && (mask?.shape.length ?? 1) === 1,
    );
    if (isOnRows && items.slice(picks.length).every(keepsAll)) {
      // The items that are left out may still be too many.
      checkSubscript({ ...args, items, x: table.codes() });
      return withMasksCounted({ ...args, items: picks, x: table.codes() });
    }
  }
  throw codesFault(table, ", so only its whole rows can be picked, on axis 0");
}

/**
 * What fills the codes and the scales of a row, so that it decodes to `fillValue`.
 * @type {(table: View, fillValue: any) => { codes: any, scales: number }}
 */
function fillsFor(table, fillValue) {
  const { format, factors } = encodingOf(table);
  const hasScales = factors.some(({ name }) => name === "scales");
  const holdsFloats = !format.name.includes("int");
  const value = fillValue ?? (hasScales || holdsFloats ? NaN : 0);
  // A NaN scale spreads to its row, and a byte of ones is NaN in every packed float.
  if (Number.isNaN(value) && (hasScales || holdsFloats))
    return hasScales ? { codes: 0, scales: NaN } : { codes: 255, scales: 1 };
  if (value === 0 || !storedFormat(format.name)) return { codes: value, scales: 1 };
  throw codesFault(
    table,
    `, so its ${term("fillValue")} must be 0${hasScales || holdsFloats ? " or NaN" : ""}`,
  );
}

/**
 * The `out` for a table's codes and for each factor. One that is no table takes only the codes.
 * @type {(table: View, out: unknown, fills: boolean) => unknown[]}
 */
function outsFor(table, out, fills) {
  const view = out == null ? null : readTensor(out, "out");
  if (
    view &&
    !view.encoding &&
    encodingOf(table).factors.length > 0 &&
    overlap(view.data, table.data)
  )
    throw fault(
      TypeError,
      `out overlaps the codes of ${table.label}, which would lose their factors; pass the table as out`,
    );
  if (!view?.encoding) return [out];
  const [ours, theirs] = [encodingOf(table), view.encoding];
  /** @type {(factor: Factor, i: number) => boolean} */
  const suits = ({ name, blockSize, isSingle, given }, i) => {
    const other = theirs.factors[i];
    if (other?.name !== name || other.blockSize !== blockSize) return false;
    if (!other.isSingle) return !other.given.isCopy;
    return isSingle && !fills && Object.is(elementsOf(given)(0), elementsOf(other.given)(0));
  };
  if (
    ours.format === theirs.format &&
    ours.factors.length === theirs.factors.length &&
    ours.factors.every(suits)
  )
    return [
      view.codes(),
      ...theirs.factors.map(({ isSingle, matrix }) => (isSingle ? null : matrix)),
    ];
  const wanted = "the same dtype and factors, each in a typed array or the same single value";
  throw fault(TypeError, `out must be a table like ${table.label}, with ${wanted}`);
}

/**
 * The reads that pick rows of a table, and a function that makes a table of their results.
 * @param {Operation<any>} operation
 * @param {View} table
 * @param {object} givenArgs The operation's other arguments, but for its rule.
 * @param {GatherOptions & { dtype?: unknown }} options
 * @returns {{ reads: Read[], assemble: (results: Tensor<any>[]) => Tensor<any> }}
 */
function rowReads(operation, table, givenArgs, { mode, fromEnd, fillValue, out, dtype }) {
  const args = onFirstAxis(table, givenArgs);
  if (dtype != null) throw codesFault(table, ", so it cannot be given a dtype");
  const { format, shape, factors, blockSize } = encodingOf(table);
  const fills = readRule({ mode, fromEnd }, FLOAT32).mode === NDG_FILL;
  const fill = fillsFor(table, fills ? fillValue : null);
  const outs = outsFor(table, out, fills);

  /** @type {(x: View, part: number, fillValue: any, dtype?: string) => Read} */
  const readOf = (x, part, fillValue, dtype) => {
    const wanted = readWanted(x, {
      mode,
      fromEnd,
      fillValue,
      dtype,
      out: /** @type {any} */ (outs[part]),
    });
    return { operation, args: { ...args, x, rule: wanted.rule }, wanted };
  };
  /** @type {Read[]} */
  const reads = factors.map(({ name, given, matrix, isSingle }, i) => {
    if (isSingle && !fills && !outs[i + 1])
      return { operation: ndgCopy, args: { x: given }, wanted: readWanted(given, {}) };
    const x = !outs[i + 1] && sameShape(given.shape, shape.slice(0, -1)) ? given : matrix;
    const needsNaN = fills && name === "scales" && !isFloat(given.dtype);
    return readOf(
      x,
      i + 1,
      !fills ? null : name === "scales" ? fill.scales : 0,
      needsNaN ? "float32" : undefined,
    );
  });
  reads.unshift(readOf(table.codes(), 0, fill.codes));

  /** @param {Tensor<any>[]} results */
  const assemble = ([codes, ...rest]) => {
    if (out instanceof Tensor && outs[0] !== out) return out;
    const result = new Tensor(
      codes.data,
      [...codes.shape.slice(0, -1), ...shape.slice(-1)],
      format.name,
    );
    for (const [i, { name }] of factors.entries()) Object.assign(result, { [name]: rest[i] });
    return blockSize === null ? result : Object.assign(result, { blockSize });
  };
  return { reads, assemble };
}

/** @type {(...args: Parameters<typeof rowReads>) => Tensor<any>} */
function readTableRows(operation, table, args, options) {
  const { reads, assemble } = rowReads(operation, table, args, options);
  return assemble(runTogether(reads));
}

// How each read finds its elements. Its write finds the same ones.

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { View } from "../arguments/view.js"
 * @import { GatherOptions, Slicing } from "../types.js"
 */

/**
 * @typedef {object} Addressing
 * @property {Operation<any>} operation
 * @property {string[]} options Its own.
 * @property {boolean} [fromEnd] Its default, where that is not the mode's.
 * @property {(indices: unknown, options: any, keep: (view: View) => View) => object} read Gives the
 *   operation's arguments, other than `x` and the rule. Each tensor passes through `keep`.
 * @property {boolean} [picksRows] Whether it can pick whole rows, and so read a quantised table.
 * @property {number} [arithmetic] The ndg_arithmetic of its write, where that is not the core's.
 */

/** @type {Addressing} */
const SLICES_ON_AXIS = {
  operation: ndgTake,
  options: ["axis", "batchDims"],
  picksRows: true,
  read: (indices, { axis, batchDims }, keep) => ({
    axis: axis == null ? null : readAxis(axis),
    batchDims: readBatchDims(batchDims),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {Addressing} */
const ALONG_AXIS = {
  operation: ndgTakeAlongAxis,
  options: ["axis"],
  read: (indices, { axis }, keep) => ({
    axis: readAxis(axis, -1),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {Addressing} */
const ELEMENTS = {
  operation: ndgGatherElements,
  options: ["axis"],
  read: (indices, { axis }, keep) => ({
    axis: readAxis(axis, 0),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {(tuplesFirst: boolean) => Addressing} */
const tuples = (tuplesFirst) => ({
  operation: ndgGatherNd,
  options: ["batchDims"],
  read: (indices, { batchDims }, keep) => ({
    batchDims: readBatchDims(batchDims),
    tuplesFirst,
    indices: keep(indicesOf(indices)),
  }),
});

const TUPLES = /* @__PURE__ */ tuples(false);
/** The tuples lie on the first axis of the indices, as in TVM. */
const TUPLES_FIRST = /* @__PURE__ */ tuples(true);

/** @type {(integersFirst: boolean, readSubscript?: (items: unknown) => ReadItem[]) => Addressing} */
const subscripts = (integersFirst, readSubscript = readItems) => ({
  operation: ndgIndex,
  options: [],
  picksRows: true,
  read(given, _, keep) {
    const items = readSubscript(given).map(({ indices, mask, ...rest }) => ({
      ...rest,
      indices: indices && keep(indices),
      mask: mask && keep(mask),
    }));
    return { items, integersFirst };
  },
});

const SUBSCRIPT = /* @__PURE__ */ subscripts(false);

/** @type {Addressing} */
const WINDOWS = {
  operation: ndgGatherSlices,
  options: [
    "offsetDims",
    "collapsedSliceDims",
    "startIndexMap",
    "sliceSizes",
    "operandBatchingDims",
    "startIndicesBatchingDims",
    "indexVectorDim",
  ],
  fromEnd: false,
  read(given, options, keep) {
    const starts = keep(indicesOf(given, term("starts")));
    return { starts, slicing: readSlicing(options, starts) };
  },
};

/**
 * @param {Partial<Slicing>} given
 * @param {View} starts
 */
function readSlicing(given, starts) {
  /** @type {(name: Exclude<keyof Slicing, "indexVectorDim">, absent?: []) => { values: number[] }} */
  const listOf = (name, absent) => ({ values: readIntegers(given[name] ?? absent, term(name)) });
  const last = Math.max(starts.shape.length - 1, 0);
  return {
    indexVectorDim: readInteger(given.indexVectorDim ?? last, term("indexVectorDim")),
    offsetDims: listOf("offsetDims"),
    collapsedSliceDims: listOf("collapsedSliceDims"),
    startIndexMap: listOf("startIndexMap"),
    sliceSizes: listOf("sliceSizes"),
    operandBatchingDims: listOf("operandBatchingDims", []),
    startIndicesBatchingDims: listOf("startIndicesBatchingDims", []),
  };
}

/**
 * Runs a read.
 * @param {Addressing} addressing
 * @param {unknown} data
 * @param {unknown} indices
 * @param {GatherOptions | null | undefined} options
 * @returns {any}
 */
function gather(addressing, data, indices, options) {
  const given = readOptions(options, [...addressing.options, ...GATHER_OPTIONS]);
  const x = addressing.picksRows ? readTensor(data) : viewOf(data);
  const args = Object.assign(
    addressing.read(indices, given, (view) => view),
    { x },
  );
  if (x.encoding) return readTableRows(addressing.operation, x, args, given);
  const wanted = readWanted(x, given, addressing);
  return run(
    addressing.operation,
    withMasksCounted(Object.assign(args, { rule: wanted.rule })),
    wanted,
  );
}

// Reads the commonest forms of tensor without making a view, for the small take. Anything unusual,
// errors included, gives undefined, and is left to forms.js.

/**
 * @import { ArrayType, Numbers } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 */

/**
 * A row-major tensor, with one entry of its array for each element.
 * @typedef {object} Dense
 * @property {Numbers} data
 * @property {number} length
 * @property {ArrayType} arrayType
 * @property {ElementType} dtype
 * @property {number[] | null} shape Null for a bare typed array.
 * @property {Resident | null} owner
 */

/** @type {(value: unknown) => value is number} */
const isWord = (value) => typeof value === "number" && (value | 0) === value;

/**
 * A copy of a shape that has exactly `length` elements.
 * @param {unknown} given
 * @param {number} length
 */
function readSizes(given, length) {
  if (!Array.isArray(given)) return;
  const rank = given.length;
  if (rank > NDG_MAX_RANK) return;
  /** @type {number[]} */
  const shape = new Array(rank);
  let size = 1;
  for (let axis = 0; axis < rank; axis++) {
    const each = given[axis];
    if (!isWord(each) || each < 1) return;
    size *= shape[axis] = each;
  }
  return size === length ? shape : undefined;
}

/**
 * @param {any} x
 * @returns {Dense | undefined}
 */
function readDense(x) {
  if (typeof x !== "object" || x === null || Array.isArray(x)) return;
  const isBare = ArrayBuffer.isView(x);
  const data = isBare ? x : Resident.is(x) ? Resident.dataOf(x) : /** @type {any} */ (x).data;
  const arrayType = arrayTypeOf(data);
  if (!arrayType) return;
  const owner = ownerOf(data);
  if (owner && !Resident.dataOf(owner)) return;
  const length = lengthOf(data);
  if (isBare) return { data, length, arrayType, dtype: arrayType.dtype, shape: null, owner };
  const object = /** @type {any} */ (x);
  if ((object.strides ?? object.stride ?? object.offset) != null) return;
  if (mentionsLayout(object) || mentionsFactors(object) || (object.dims && object.shape)) return;
  if (object.dtype && object.type) return;
  const name = object.dtype ?? object.type;
  const dtype = name == null || name === arrayType.dtype.name ? arrayType.dtype : findDtype(name);
  if (dtype !== arrayType.dtype && (dtype?.parts !== 1 || !dtype.holders.includes(arrayType.name)))
    return;
  const shape = readSizes(object.dims ?? object.shape, length);
  return shape && { data, length, arrayType, dtype, shape, owner };
}

/**
 * Whether a tensor is still there, which a later argument's getter may have changed.
 * @param {Dense} tensor
 */
const isAlive = ({ data, length, owner }) =>
  owner ? Resident.dataOf(owner) !== null : lengthOf(data) >= length;

// A take of a few runs, such as one token's row. Crossing into the module would cost several times
// the work, so the host copies them. It gives up on anything unusual, errors and indices outside
// the axis included, and leaves that to the engine.

/**
 * @import { Numbers } from "../arguments/arrays.js"
 * @import { Dense } from "../arguments/dense.js"
 */

const MOST_RUNS = 32;
// Up to this many elements, a loop copies a run faster than a call does.
const SHORT_RUN = 24;
// A slice is not zeroed first. Only Firefox, which alone has InternalError, is slower with one.
const SLICE_IS_FASTER = !("InternalError" in globalThis);

/**
 * The indices' shape, and the position that each reads.
 * @param {unknown} indices
 * @param {number} size
 * @param {boolean} fromEnd
 */
function readPositions(indices, size, fromEnd) {
  const dense = readDense(indices);
  if (dense && !isInteger(dense.dtype)) return;
  const values = dense ? dense.data : Array.isArray(indices) ? indices : [indices];
  const count = dense ? dense.length : values.length;
  if (count === 0 || count > MOST_RUNS) return;
  /** @type {number[]} */
  const positions = new Array(count);
  for (let i = 0; i < count; i++) {
    const index = dense?.dtype.bytes === 8 ? Number(values[i]) : values[i];
    if (!isWord(index) || index >= size || index < (fromEnd ? -size : 0)) return;
    positions[i] = index < 0 ? index + size : index;
  }
  return { positions, shape: dense?.shape ?? (dense || values === indices ? [count] : []) };
}

/** @type {(to: Numbers, at: number, x: Dense, start: number, length: number) => void} */
function copyRun(to, at, x, start, length) {
  const { data, arrayType } = x;
  // A JavaScript number may not keep the bits of a NaN.
  for (let i = 0; length <= SHORT_RUN; i++) {
    if (i === length) return;
    const value = data[start + i];
    if (value !== value) break;
    to[at + i] = value;
  }
  // Only the library's own arrays are sure to have the built-in methods.
  const source = x.owner
    ? data.subarray(start, start + length)
    : new arrayType.Class(bufferOf(data), byteOffsetOf(data) + start * x.dtype.bytes, length);
  copyInto(to, source, at);
}

/** @type {(out: Dense, x: Dense, shape: number[], length: number) => boolean} */
const fits = (out, x, shape, length) =>
  out.arrayType === x.arrayType &&
  (out.shape ? out.dtype === x.dtype && sameShape(out.shape, shape) : out.length === length) &&
  isAlive(out) &&
  (out.owner && x.owner ? out.owner !== x.owner : !overlap(x.data, out.data));

/**
 * @param {unknown} given
 * @param {unknown} indices
 * @param {number | null} axis
 * @param {boolean} fromEnd
 * @param {unknown} givenOut
 */
function takeRuns(given, indices, axis, fromEnd, givenOut) {
  const x = readDense(given);
  const out = givenOut == null ? null : readDense(givenOut);
  if (!x || out === undefined) return;
  const sizes = (axis !== null && x.shape) || [x.length];
  const first = axis === null ? 0 : axis < 0 ? axis + sizes.length : axis;
  if (first < 0 || first >= sizes.length) return;
  const size = sizes[first];
  const picks = readPositions(indices, size, fromEnd);
  if (!picks || !isAlive(x)) return;

  const { positions, shape: picked } = picks;
  /** @type {number[]} */
  const shape = new Array(sizes.length - 1 + picked.length);
  let rows = 1;
  let run = 1;
  for (let a = 0; a < first; a++) rows *= shape[a] = sizes[a];
  for (let a = 0; a < picked.length; a++) shape[first + a] = picked[a];
  for (let a = first + 1; a < sizes.length; a++) run *= shape[a - 1 + picked.length] = sizes[a];
  const length = rows * positions.length * run;
  if (rows * positions.length > MOST_RUNS || shape.length > NDG_MAX_RANK) return;
  if (out && !fits(out, x, shape, length)) return;

  const { arrayType, dtype } = x;
  if (SLICE_IS_FASTER && !out && x.owner && length === run) {
    const start = positions[0] * run;
    return new Tensor(x.data.slice(start, start + run), shape, dtype.name);
  }
  const data = out ? out.data : newArray({ dtype, arrayType, shape, length });
  for (let row = 0, at = 0; row < rows; row++) {
    for (let i = 0; i < positions.length; i++, at += run)
      copyRun(data, at, x, (row * size + positions[i]) * run, run);
  }
  return givenOut instanceof Tensor ? givenOut : new Tensor(data, shape, dtype.name);
}

/** @type {(x: unknown, indices: unknown, options: any) => Tensor<any> | undefined} */
function takeSmall(x, indices, options) {
  if (options == null) return takeRuns(x, indices, null, true, null);
  if (options.constructor !== Object) return;
  for (const name in options) if (name !== "axis" && name !== "mode" && name !== "out") return;
  const { axis = null, mode: name } = options;
  const mode = name == null ? NDG_RAISE : MODE_NAMES.indexOf(name);
  if (mode < 0 || (axis !== null && !isWord(axis))) return;
  return takeRuns(x, indices, axis, countsFromEnd(mode), options.out);
}

// The operations with one tensor of indices, or one mask. Their shape rules are in src/.

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 * @import { Form } from "../binding/driver.js"
 * @import { AxisOrFirst, AxisOrFlat, AxisOrLast, BatchOption, Converted, ConvertedDtype, DataOf,
 *   DtypeOf, DtypeOption, FactorsOf, FloatDtype, Fresh, GatherOptions, Item, KnownDtype, ModeOptions,
 *   OutOption, TableLike, TensorLike } from "../types.js"
 */

const MASK_OPTIONS = ["axis", "out", "dtype"];

/**
 * A take on the first axis.
 * @type {(x: View, indices: View, rule: Rule, form?: Form) => Tensor<any>}
 */
const takeRows = (x, indices, rule, form) =>
  run(ndgTake, { x, indices, rule, axis: 0, batchDims: 0 }, form);

/**
 * Picks elements, rows or columns by their indices, and returns them as a new tensor. With `axis`,
 * each index picks a whole slice, and the shape of `indices` takes the place of that axis in the
 * result. Without it, `x` is treated as one flat list.
 * @example
 * take([10, 20, 30], [2, 0]).toArray(); // => [30, 10]
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * take(x, [1], { axis: 0 }).toArray(); // => [[4, 5, 6]]
 * take(x, [0, 9], { axis: 1, mode: "clip" }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFlat & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
function take(x, indices, options) {
  // This is `reportingAs` without its closure, which a small take would notice.
  try {
    return takeSmall(x, indices, options) ?? gather(SLICES_ON_AXIS, x, indices, options);
  } catch (error) {
    throw reportedAs(error, "take");
  }
}

/**
 * Picks different elements from each row, or from each line along another `axis`. It suits the
 * indices that `argsort` and `topK` give. `indices` has as many axes as `x`; on the other axes, a
 * size of 1 in either is repeated to match.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * takeAlongAxis(x, [[2], [0]]).toArray(); // => [[3], [4]]
 * @template {TensorLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrLast & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
function takeAlongAxis(x, indices, options) {
  return reportingAs("takeAlongAxis", () => gather(ALONG_AXIS, x, indices, options));
}

/**
 * Picks one element for each index, as `torch.gather` does. The index gives the position along
 * `axis`, by default the first, and its own place in `indices` gives the other coordinates. The
 * result has the shape of `indices`, which may be smaller than `x` on the other axes.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherElements(x, [[1, 0, 1]]).toArray(); // => [[4, 2, 6]]
 * @template {TensorLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFirst & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
function gatherElements(x, indices, options) {
  return reportingAs("gatherElements", () => gather(ELEMENTS, x, indices, options));
}

/**
 * Picks elements by their coordinates, such as `[row, column]`, which lie on the last axis of
 * `indices`. Fewer coordinates than `x` has axes pick a whole slice.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherND(x, [[0, 2], [1, 0]]).toArray(); // => [3, 4]
 * gatherND(x, [[1]]).toArray(); // => [[4, 5, 6]]
 * @template {TensorLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
function gatherND(x, indices, options) {
  return reportingAs("gatherND", () => gather(TUPLES, x, indices, options));
}

/**
 * Reads as NumPy's `x[…]` does, with one item for each thing between the brackets: an integer, a
 * tensor of indices, a mask of booleans, a slice such as `"1:-1"`, `"..."`, or `null` for a new
 * axis. `index(x, [0, 2])` is the one element `x[0, 2]`; for rows 0 and 2, write `[[0, 2]]`.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * index(x, [":", "1:"]).toArray(); // => [[2, 3], [5, 6]]
 * index(x, [-1, [true, false, true]]).toArray(); // => [4, 6]
 * @template {TableLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @param {GatherOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
function index(x, items, options) {
  return reportingAs("index", () => gather(SUBSCRIPT, x, items, options));
}

/**
 * Keeps the slices along `axis` for which the flat list `mask` is true, or not zero. Without
 * `axis`, `x` is treated as one flat list. The mask may be shorter than the axis; a true entry past
 * its end is an IndexError.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * compress(x, [true, false, true], { axis: 1 }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {OutOption & AxisOrFlat & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
function compress(x, mask, options) {
  return reportingAs(
    "compress",
    /** @returns {any} */ () => {
      const given = readOptions(options, MASK_OPTIONS);
      const [data, flags] = [readTensor(x), maskOf(mask)];
      const axis = given.axis == null ? null : readAxis(given.axis);
      const args = { x: data.codes(), mask: flags, axis, kept: 0 };
      const wanted = readWanted(args.x, data.encoding ? {} : given);
      // The shapes are checked before the mask is counted.
      describe(ndgCompress, args, {});
      args.kept = countTrue(flags);
      if (data.encoding) return readTableRows(ndgCompress, data, args, given);
      const indices = axis === null ? null : sparsePositions(flags, args.kept, data.shape.at(axis));
      return indices
        ? run(ndgTake, { ...args, indices, rule: wanted.rule, batchDims: 0 }, wanted)
        : run(ndgCompress, args, wanted);
    },
  );
}

/**
 * Gives the position that each index would read on an axis of this length, without reading any
 * data. An index that would be filled gives -1.
 * @example
 * resolveIndices([-1, 7], 5, { mode: "wrap" }).toArray(); // => [4, 2]
 * @param {TensorLike} indices
 * @param {number} length
 * @param {Omit<ModeOptions, "fillValue"> | null} [options]
 * @returns {Tensor<Fresh<Int32Array | Float64Array>, "int32" | "float64">} Of int32, unless the
 *   length needs float64.
 */
function resolveIndices(indices, length, options) {
  return reportingAs("resolveIndices", () => {
    const rule = readRule(readOptions(options, ["mode", "fromEnd"]), IOTA);
    const size = readInteger(length, "length");
    if (size < 0) throw fault(ShapeError, `length must not be negative, but is ${size}`);
    return takeRows(iota([size], "the axis"), indicesOf(indices), rule);
  });
}

// Rows of a table, decoded or pooled.

/**
 * @import { Bags } from "../../generated/boundary.js"
 * @import { Picks } from "../arguments/bags.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Table } from "../arguments/tables.js"
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 * @import { BagOptions, Converted, ConvertedDtype, DotOptions, DtypeOption, EmbeddingOptions,
 *   FloatDtype, Fresh, KnownDtype, Lists, TableLike, TensorLike } from "../types.js"
 */

/**
 * Refuses a call that is too large before its broadcast ids are spelt out. An array that is never
 * written takes no real memory.
 * @type {(table: Table, ids: View, shape: number[], wanted: Wanted) => void}
 */
function checkBeforeCopying(table, ids, shape, { out, dtype, arrayType, rule }) {
  if (!out) newArray({ dtype, arrayType, shape, length: sizeOf(shape) });
  describe(ndgEmbed, { table, ids: iota([sizeOf(ids.shape)], ""), rule, normalize: false }, {});
}

/**
 * @param {Table} table
 * @param {Picks} picks
 * @returns {Tensor<any>}
 */
function readRows(table, { ids, bags, normalize, wanted }) {
  const { rule } = wanted;
  // With nothing to decode, this is a take. So it is for float64, which only a take rounds once.
  const isTake =
    table.dtype === wanted.dtype.name || (table.dtype === "float64" && wanted.dtype !== FLOAT32);
  if (!bags && !normalize && isTake) return takeRows(table.values, ids, rule, wanted);
  if (!isRowMajor$1(ids))
    checkBeforeCopying(table, ids, [...(bags ? [bags.count] : ids.shape), table.columns], wanted);
  const args = { table, ids: rowMajor(ids), rule, normalize };
  return bags
    ? run(ndgPool, { ...args, bags: withLists(bags, rowMajor) }, wanted)
    : run(ndgEmbed, args, wanted);
}

/**
 * The bags, with a function applied to each of their tensors.
 * @type {(bags: Bags, change: (view: View) => View) => Bags}
 */
function withLists(bags, change) {
  const [offsets, weights, mask] = [bags.offsets, bags.weights, bags.mask].map(
    (view) => view && change(view),
  );
  return { ...bags, offsets, weights, mask };
}

/**
 * Pools each `x[b]` as a bag of its own rows.
 * @param {unknown} x
 * @param {BagOptions | null | undefined} options
 */
function poolOwnRows(x, options) {
  const given = readOptions(options, OWN_ROWS_OPTIONS);
  const view = viewOf(x);
  const { shape } = view;
  if (shape.length !== 3) {
    const wanted = "have shape [bags, rows, columns]";
    throw fault(ShapeError, `without ids, x must ${wanted}, not ${list(shape)}`);
  }
  const [bags, rows, columns] = shape;
  const outline = {
    rows: bags * rows,
    columns,
    values: view,
    dtype: formatNamed(view.dtype.name).name,
  };
  const picks = readPicks(outline, iota([bags, rows], "x.shape[:2]"), given, true);
  // An axis of one entry may have any stride, so it does not say how far apart the rows are.
  const rowAxis = rows === 1 ? 0 : 1;
  const [bagStride, rowStride] = [0, rowAxis].map((axis) => stridesOf(view)[axis]);
  const whole = bags === 1 || bagStride === rows * rowStride ? view : rowMajor(view);
  const strides = [rowAxis, 2].map((axis) => stridesOf(whole)[axis]);
  return readRows(tableOf(whole.restrided([bags * rows, columns], strides)), picks);
}

/**
 * Looks up one row of `table` for each id, and gives the rows in float32, decoding them if the
 * table is quantised. The result has the shape of `ids`, with the columns as one more axis.
 * `fromEnd` is false by default, so a negative id is an error.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embedding(table, [2, 0]).toArray(); // => [[3, 4], [1, 0]]
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} ids
 * @param {EmbeddingOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
function embedding(table, ids, options) {
  return reportingAs("embedding", () => {
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, false));
  });
}

/**
 * Looks up groups of rows, called bags, and gives the mean, sum or maximum of each, in float32,
 * with shape `[bags, columns]`. Each inner list of `ids` is a bag; a flat list is one bag, unless
 * `offsets` divides it. If `ids` is null, `table` has three axes and each `table[b]` is a bag of
 * its own rows. An empty bag gives zeros.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingBag(table, [[0, 2], [1]]).toArray(); // => [[2, 2], [0, 1]]
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike | Lists | null} ids
 * @param {BagOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
function embeddingBag(table, ids, options) {
  return reportingAs("embeddingBag", () => {
    if (ids === null) return poolOwnRows(table, options);
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, true));
  });
}

const DOT_OPTIONS = ["ids", "normalize", ...MODE_OPTIONS, "out"];

/**
 * Reads the arguments of `embeddingDot`.
 * @param {Pick<Table, "rows" | "columns" | "values" | "dtype">} table
 * @param {unknown} givenQuery
 * @param {DotOptions} options
 */
function readDot(table, givenQuery, options) {
  const query = viewOf(givenQuery, "query");
  checkReal(query);
  if (table.dtype.endsWith("float16")) checkNotBits(query);
  if (query.shape.at(-1) !== table.columns) {
    const wanted = `${table.columns} entries on its last axis, one for each column of the table`;
    throw fault(ShapeError, `query must have ${wanted}, but has shape ${list(query.shape)}`);
  }
  checkRowCount(table);
  const ids = options.ids == null ? iota([table.rows], "") : idsOf(options.ids, IDS);
  const normalize = readNormalize(options);
  const wanted = readWanted(table.values, options, { fromEnd: false, decodes: true });
  const shape = [...query.shape.slice(0, -1), ...ids.shape];
  checkResult(shape, wanted);
  return { query, ids, normalize, shape, ...wanted };
}

/**
 * Scores every row of `table`, or just the rows `ids`, by its dot product with `query`, in float32.
 * Several queries give one list of scores each. A quantised table is never decoded as a whole.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingDot(table, [1, 2]).toArray(); // => [1, 2, 11]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} query
 * @param {DotOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>, "float32">}
 */
function embeddingDot(table, query, options) {
  return reportingAs("embeddingDot", () => {
    const given = readOptions(options, DOT_OPTIONS);
    const read = tableOf(table);
    const dot = readDot(read, query, given);
    if (![dot.ids, dot.query].every(isRowMajor$1)) checkBeforeCopying(read, dot.ids, dot.shape, dot);
    const args = { ...dot, table: read, ids: rowMajor(dot.ids), query: rowMajor(dot.query) };
    return run(ndgDot, args, { out: dot.out });
  });
}

// Turns the plan of a call into what `explain` returns.

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../arguments/view.js"
 * @import { Write } from "../binding/driver.js"
 * @import { Explanation, Mode, WriteExplanation } from "../types.js"
 */

/**
 * @typedef {object} Operand One index of a tuple, as the plan has it.
 * @property {View} view
 * @property {View | undefined} mask If `view` is the positions of its true entries.
 * @property {number} tupleAxis
 * @property {number} component
 * @property {number} axis The first of the `axes` axes of the data that it addresses as one.
 * @property {number} axes
 * @property {number[]} walks For each axis of the result, the axis of `view` that it walks, or -1.
 *
 * @typedef {object} Plan
 * @property {View} x
 * @property {Pick<Rule, "mode" | "fromEnd">} rule
 * @property {number[]} shape
 * @property {number[]} walks The same for the data.
 * @property {Operand[]} operands
 * @property {ArrayLike<number>} positions In the data, for each element of the result.
 * @property {Write} [write]
 */

/**
 * A view's element at some coordinates.
 * @param {View} view
 * @param {number[]} at
 * @returns {any}
 */
function valueAt(view, at) {
  const position = stridesOf(view).reduce(
    (sum, stride, axis) => sum + stride * at[axis],
    view.offset,
  );
  if (!hasStorage(view.dtype)) return position;
  const value = elementReader(view.data, view.dtype.name)(position);
  return view.role === "numbers" ? Number(value) : value;
}

/** @type {(at: number[], shape: number[]) => number} */
const positionIn = (at, shape) => at.reduce((position, c, axis) => position * shape[axis] + c, 0);

/** @param {View} view */
function describeInput(view) {
  const values = Array.from({ length: sizeOf(view.shape) }, (_, i) =>
    valueAt(view, coordinatesOf(i, view.shape)),
  );
  return { name: inCoreTerms(view.label), shape: view.givenShape ?? view.shape, values };
}

/**
 * What one operand does for the result's element at `at`, which reads the data's `position`.
 * @param {Plan} plan
 * @param {Operand} operand
 * @param {number[]} at
 * @param {number} position
 */
function describeLookup(
  { x, walks: dataWalks },
  { view, mask, tupleAxis, component, axis, axes, walks },
  at,
  position,
) {
  const entry = view.shape.map((size, a) =>
    a === tupleAxis ? component : size > 1 ? at[walks.indexOf(a)] : 0,
  );
  const index = valueAt(view, entry);
  const sizes = x.shape.slice(axis, axis + axes);
  const read = coordinatesOf(position, x.shape).slice(axis, axis + axes);
  // A window also walks the axis that its start is on.
  const lands = mask
    ? index
    : positionIn(read, sizes) - (axes === 1 ? (at[dataWalks.indexOf(axis)] ?? 0) : 0);
  const { shape, givenShape } = mask ?? view;
  return {
    entry: coordinatesOf(mask ? index : positionIn(entry, shape), givenShape ?? shape),
    index,
    axes: sizes.map((_, a) => axis + a),
    size: sizeOf(sizes),
    lands: position < 0 ? null : lands,
  };
}

/**
 * @param {Plan} plan
 * @param {Write} write
 * @param {number[]} dataShape
 * @returns {WriteExplanation}
 */
function describeWrite({ positions, shape }, { values, reduction, includesSelf }, dataShape) {
  const { shape: sizes, givenShape } = /** @type {View} */ (values);
  /** @type {WriteExplanation["landings"]} */
  const landings = Array.from({ length: sizeOf(dataShape) }, () => []);
  for (let element = 0; element < positions.length; element++) {
    const at = coordinatesOf(element, shape);
    const value = sizes.map((size, axis) =>
      size === 1 ? 0 : at[axis + shape.length - sizes.length],
    );
    const inGiven = givenShape
      ? coordinatesOf(positionIn(value, sizes) % sizeOf(givenShape), givenShape)
      : value;
    landings[positions[element]]?.push({ element, value: inGiven });
  }
  const reduce = /** @type {any} */ (reduction === NDG_REPLACE ? null : REDUCTION_NAMES[reduction]);
  return { valuesShape: givenShape ?? sizes, reduce, includeSelf: includesSelf, landings };
}

/**
 * @param {Plan} plan
 * @param {number[]} resultShape A dialect may have changed the plan's.
 * @param {number[]} dataShape
 * @returns {Explanation}
 */
function explanationOf(plan, resultShape, dataShape) {
  // A dialect may add nameless indices of its own, which only walk an axis of the data.
  const isGiven = (/** @type {Operand} */ { view, mask }) => Boolean((mask ?? view).label);
  const operands = plan.operands.filter(isGiven);
  const inputs = [...new Set(operands.map(({ view, mask }) => mask ?? view))];
  const inputOf = (/** @type {Operand} */ { view, mask }) => inputs.indexOf(mask ?? view);
  const axes = resultShape.map((_, r) => {
    if (resultShape.length !== plan.shape.length) return { data: null, inputs: [] };
    const added = plan.operands.find((each) => !isGiven(each) && each.walks[r] === 0);
    const walking = operands.filter(({ walks, component }) => walks[r] >= 0 && component === 0);
    const data = added?.axis ?? plan.walks[r];
    return {
      data: data < 0 ? null : data,
      inputs: walking.map((each) => ({ input: inputOf(each), axis: each.walks[r] })),
    };
  });
  const positions = Array.from(plan.positions);
  // A dialect may have flattened the data first.
  const flattened = plan.x.shape.length === 1 ? { axes: [...dataShape.keys()] } : {};
  return {
    ...(plan.write && { write: describeWrite(plan, plan.write, dataShape) }),
    shape: resultShape,
    sources: positions.map((position) =>
      position < 0 ? null : coordinatesOf(position, dataShape),
    ),
    mode: /** @type {Mode} */ (MODE_NAMES[plan.rule.mode]),
    fromEnd: plan.rule.fromEnd,
    inputs: inputs.map(describeInput),
    axes,
    lookups: positions.map((position, i) =>
      operands.map((each) => ({
        input: inputOf(each),
        ...describeLookup(plan, each, coordinatesOf(i, plan.shape), position),
        ...flattened,
      })),
    ),
  };
}

// Explains a call by making it on a stand-in for the data, and watching it from the driver's hook.

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Hook, Write } from "../binding/driver.js"
 * @import { Explanation } from "../types.js"
 * @import { Plan } from "./explanation.js"
 */

const MOST_ELEMENTS = 2 ** 20;

/** To the function that is explained it is float32. To the engine, its element at position p is p. */
const STAND_IN = /* @__PURE__ */ Object.assign({}, FLOAT32, { code: NDG_IOTA });

/** @type {WeakMap<Function, (x: any, ...args: any[]) => Tensor<any>>} */
const dataFirstForms = new WeakMap();

/**
 * Declares how to call a function with its data as a plain tensor in front, if that is not its way.
 * @type {(operation: Function, form: (x: any, ...args: any[]) => Tensor<any>) => void}
 */
const declareDataFirst = (operation, form) => void dataFirstForms.set(operation, form);

/**
 * A mask that is walked has no operand to show, so it is given its positions.
 * @param {ReadItem} item
 */
const withPositions = (item) =>
  item.mask ? { ...item, indices: positionsOf$1(item.mask, item.kept) } : item;

/** @type {(count: number, label: string) => void} */
function checkSize(count, label) {
  if (count <= MOST_ELEMENTS) return;
  const limit = `above the ${MOST_ELEMENTS} that can be explained`;
  throw fault(RangeError, `${label} has ${count} elements, ${limit}`);
}

/**
 * Throws what a write would throw for the shape of its values.
 * @type {(operation: Operation<any>, args: any, write: Write) => void}
 */
function checkValues(operation, args, write) {
  const asBytes = (/** @type {any} */ { shape, label }) =>
    viewOf({ data: new Uint8Array(1), shape, strides: shape.map(() => 0) }, label);
  const values = asBytes(write.values);
  describe(operation, { ...args, x: asBytes(args.x) }, { write: { ...write, values } });
}

/**
 * Runs an operation on the stand-in, and reads its plan.
 * @param {Operation<any>} operation
 * @param {any} given
 */
function planOf(operation, given) {
  const inputs = operation.tensorsOf(given).slice(1);
  const entries = inputs.reduce((sum, view) => sum + (view?.label ? sizeOf(view.shape) : 0), 0);
  checkArraySize([entries], "the list of its indices and masks");
  const args = { ...given, items: given.items?.map(withPositions) };
  const job = describe(operation, args, {});
  const { shape, length } = job.layout;
  checkSize(length, "the result");
  const [{ walks }, ...roles] = rolesIn(job);
  // An element has a source, a list of lookups, and two objects for each of those.
  const ranks = job.views.reduce((sum, view) => sum + view.shape.length, 0);
  const each =
    OBJECT_BYTES * (2 + 3 * roles.length) + ENTRY_BYTES * ranks * Math.max(roles.length, 1);
  checkHeapRoom(length * each + entries * ENTRY_BYTES, "the explanation");
  const operands = roles.map(({ view, ...role }) =>
    view.role === "mask"
      ? { ...role, view: positionsOf$1(view, args.kept), mask: view }
      : {
          ...role,
          view,
          mask:
            args.items?.find((/** @type {ReadItem} */ item) => item.indices === view)?.mask ??
            args.mask,
        },
  );
  const rule = job.rule ?? readRule({}, IOTA);
  const plan = { x: job.views[0], rule, shape, walks, operands };
  return { plan, result: execute(operation, args) };
}

/** @type {(plans: Plan[]) => Hook} */
const recordingTo =
  (plans) =>
  (operation, args, { out, write }) => {
    if (operation.tensorsOf(args)[0]?.dtype !== STAND_IN) return;
    if (operation === ndgPool)
      throw fault(TypeError, "a bag has no one source to explain; explain its embedding");
    if (operation === ndgEmbed || operation === ndgDot)
      throw fault(TypeError, "a value that is worked out from a row has no one source to explain");
    if (operation === ndgOrder || operation === ndgCount) throw needsValues();
    if (operation === ndgCopy && out) throw notOurs();
    if (out) throw fault(TypeError, "a call that is explained has no out");
    if (operation === ndgCopy || write) checkSize(sizeOf(args.x.shape), "the data");
    // A write that leaves its data alone copies it first.
    if (operation === ndgCopy) return execute(operation, args);
    const { plan, result } = planOf(operation, args);
    if (write) checkValues(operation, args, write);
    plans.push({ ...plan, positions: result.data, write });
    return result;
  };

const needsValues = () =>
  fault(TypeError, "its result depends on the data's values, so a shape alone cannot explain it");

const notOurs = () => fault(TypeError, "the operation must be one of ndgather's, or a dialect's");

/**
 * Tells which elements a call would read from, or write to, data of this shape, without needing the
 * data. `args` are the call's other arguments, in order. It throws what the call would throw.
 * @example
 * explain(take, [2, 3], [-1], { axis: 1 }).sources; // => [[0, 2], [1, 2]]
 * @param {(...args: any[]) => Tensor<any>} operation A function such as `take` or `torch.gather`.
 * @param {readonly number[]} shape
 * @param {unknown[]} args
 * @returns {Explanation}
 */
function explain(operation, shape, ...args) {
  const x = reportingAs("explain", () => {
    if (typeof operation === "function") return iota(readShape(shape, "the shape"), X);
    const wanted = "a function such as take";
    throw fault(TypeError, `the operation must be ${wanted}, not ${shown(operation)}`);
  });
  Object.assign(x, { dtype: STAND_IN, arrayType: arrayTypeFor(FLOAT32) });
  /** @type {Plan[]} */
  const plans = [];
  const call = dataFirstForms.get(operation) ?? operation;
  const result = withHook(recordingTo(plans), () => call(x, ...args));
  return reportingAs("explain", () => {
    const [plan] = plans;
    if (plans.length === 1 && plan.write) return explanationOf(plan, plan.shape, x.shape);
    if (plans.length !== 1 || !(result instanceof Tensor)) throw notOurs();
    const keepsPositions = result.dtype !== STAND_IN.name;
    if (result.data.length !== plan.positions.length) {
      const advice = 'a sum or a mean has no one source to explain; use reduction "none"';
      throw keepsPositions ? notOurs() : fault(TypeError, advice);
    }
    const positions = keepsPositions ? result.data : plan.positions;
    return explanationOf({ ...plan, positions }, result.shape, x.shape);
  });
}

// The ways to make a resident tensor, and to count them.

/**
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 * @import { ArrayOf, DataOf, Dtype, DtypeOf, FactorsOf, KnownDtype, StoredFormat, TableLike
 *   } from "../types.js"
 */

/**
 * @param {Pick<View, "shape" | "dtype" | "arrayType">} storage
 * @param {boolean} zeroed
 * @param {Pick<Tensor, "shape" | "dtype">} [shown] What it is to the user, if these are its bytes.
 * @returns {Resident & { dtype: any }} Only the caller knows which dtype it asked for.
 */
function newResident({ shape, dtype, arrayType }, zeroed, shown = { shape, dtype: dtype.name }) {
  if (dtype === STRING) throw fault(TypeError, "strings cannot be resident; pass them as they are");
  const bytes = sizeOf(shape) * dtype.bytes;
  const purpose = () => `${shown.dtype} ${list(shown.shape)}`;
  const block = namingPurpose(purpose, bytes, () => reserve(bytes, zeroed));
  return new Resident(block, arrayType, [...shown.shape], shown.dtype);
}

/**
 * Copies views in: all of them, or none.
 * @param {View[]} views
 * @param {Pick<Tensor, "shape" | "dtype">} [shown] For the first.
 */
function uploadViews(views, shown) {
  /** @type {Resident[]} */
  const tensors = [];
  try {
    for (const [i, view] of views.entries()) {
      tensors.push(newResident(view, false, i === 0 ? shown : undefined));
      copyOf(view, readOut(tensors[i].data, view.dtype));
    }
  } catch (error) {
    for (const tensor of tensors) tensor.dispose();
    throw error;
  }
  return tensors;
}

/**
 * Gives a resident table its block size, and the resident factors that it then disposes of.
 * @param {Tensor<any>} table
 * @param {Record<string, Tensor<any> | number | null>} scaling
 */
function adoptScales(table, scaling) {
  for (const [name, value] of Object.entries(scaling)) {
    if (value == null) continue;
    Object.assign(table, { [name]: value });
    if (typeof value === "object") Resident.adopt(/** @type {Resident} */ (table), value);
  }
  return table;
}

/**
 * Copies a tensor or a table into WebAssembly memory, where later calls read it without copying it
 * again. Such a tensor is called resident. The garbage collector does not free it: call its
 * `dispose`.
 * @example
 * const x = upload(Float32Array.of(10, 20, 30));
 * take(x, [2]).toArray(); // => [30]
 * x.dispose();
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>> & FactorsOf<T>}
 */
function upload(x, ...extra) {
  return reportingAs("upload", () => {
    refuseOptions(extra);
    const view = readTensor(x);
    if (!view.encoding) return /** @type {any} */ (uploadViews([view])[0]);
    const { format, shape, factors, blockSize } = view.encoding;
    const views = [view.codes(), ...factors.map(({ given }) => given)];
    const [table, ...rest] = uploadViews(views, { shape, dtype: format.name });
    const scaling = Object.fromEntries(factors.map(({ name }, i) => [name, rest[i]]));
    return adoptScales(table, { ...scaling, blockSize });
  });
}

/**
 * Makes a tensor of zeros in WebAssembly memory, to fill or to use as `out`. The garbage collector
 * does not free it: call its `dispose`. For "float16", `data` holds raw bits, so store numbers with
 * `assign`.
 * @example
 * const x = allocate([2], "float16");
 * assign(x, ["..."], [1.5, -2]);
 * x.toArray(); // => [1.5, -2]
 * x.dispose();
 * @template {Exclude<Dtype, "string"> | StoredFormat} D
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @param {[]} extra
 * @returns {Tensor<ArrayOf<D>, D>}
 */
function allocate(shape, dtype, ...extra) {
  return reportingAs("allocate", () => {
    refuseOptions(extra);
    const format = storedFormat(dtype);
    const type = format ? UINT8 : dtypeNamed(dtype);
    const sizes = readShape(shape, "the shape");
    const held = format ? shapeInBytes(sizes, format) : sizes;
    const storage = { shape: held, dtype: type, arrayType: arrayTypeFor(type) };
    return newResident(storage, true, { shape: sizes, dtype });
  });
}

/**
 * Tells how much memory the library holds. `residentBytes` is the size of the tensors from `upload`
 * and `allocate` that have not been disposed, and `heapBytes` that of all its WebAssembly memory.
 * @example
 * const before = memoryUsage().residentBytes;
 * const x = allocate([100], "float32");
 * memoryUsage().residentBytes - before; // => 400
 * x.dispose();
 * @type {() => { residentBytes: number, heapBytes: number }}
 */
const memoryUsage = () =>
  reportingAs("memoryUsage", () => ({
    residentBytes: countResidentBytes(),
    heapBytes: countHeapBytes(),
  }));

// The functions that make indices.

/**
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 * @import { AxisOrLast, DataOf, DescendingOption, DtypeOf, Fresh, KnownDtype, LargestOption,
 *   TensorLike } from "../types.js"
 */

/**
 * The positions of the first `k` elements, in order, of each line along an axis.
 * @type {(x: View, axis: number, k: number, descending: boolean) => Tensor<any>}
 */
function firstInOrder(x, axis, k, descending) {
  checkReal(x);
  const lines = run(ndgOrder, { x, axis, k, descending });
  const rank = x.shape.length;
  const place = axis < 0 ? axis + rank : axis;
  if (place === rank - 1) return lines;
  // The engine gives the axis last.
  const view = viewOf(lines);
  /** @param {number[]} sizes */
  const movedBack = (sizes) => [
    ...sizes.slice(0, place),
    sizes[rank - 1],
    ...sizes.slice(place, -1),
  ];
  return run(ndgCopy, { x: view.restrided(movedBack(view.shape), movedBack(stridesOf(view))) });
}

/**
 * Finds the `k` largest elements of each row, or of each line along another `axis`, and their
 * indices, best first. NaN is the greatest value, and of equal values the earlier comes first. A
 * `k` above the length of the axis gives all of it.
 * @example
 * const { values, indices } = topK([3, 9, 1, 7], 2);
 * values.toArray(); // => [9, 7]
 * indices.toArray(); // => [1, 3]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} k
 * @param {AxisOrLast & LargestOption | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Tensor<Fresh<Int32Array>, "int32"> }}
 */
function topK(x, k, options) {
  return reportingAs("topK", () => {
    const given = readOptions(options, ["axis", "largest"]);
    const [axis, count] = [readAxis(given.axis, -1), readInteger(k, "k")];
    if (count < 0) throw fault(RangeError, `k must be 0 or more, not ${count}`);
    const largest = readBoolean(given.largest ?? true, "largest");
    const data = viewOf(x);
    const indices = firstInOrder(data, axis, count, largest);
    const args = { x: data, indices: indicesOf(indices), rule: readRule({}, data.dtype), axis };
    return { values: run(ndgGatherElements, args), indices };
  });
}

/**
 * Gives the indices that would sort each row, or each line along another `axis`, in the shape of
 * `x`. NaN is the greatest value, and of equal values the earlier comes first.
 * @example
 * argsort([30, 10, 20]).toArray(); // => [1, 2, 0]
 * @param {TensorLike} x
 * @param {AxisOrLast & DescendingOption | null} [options]
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
function argsort(x, options) {
  return reportingAs("argsort", () => {
    const given = readOptions(options, ["axis", "descending"]);
    const descending = readBoolean(given.descending ?? false, "descending");
    return firstInOrder(viewOf(x), readAxis(given.axis, -1), Number.MAX_SAFE_INTEGER, descending);
  });
}

/**
 * Gives the positions of the entries that are true, or not zero, in the flattened `x`. They suit
 * `take` and `put`.
 * @example
 * flatNonzero([0, 5, 0, 7]).toArray(); // => [1, 3]
 * @param {TensorLike} x
 * @param {[]} extra
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
function flatNonzero(x, ...extra) {
  return reportingAs("flatNonzero", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    if (sizeOf(mask.shape) > 2 ** 31 - 1) throw tooLongFault(sizeOf(mask.shape));
    return truePositions(mask, countTrue(mask));
  });
}

/**
 * Gives the coordinates of the entries that are true, or not zero, one row for each. They suit
 * `gatherND` and `scatterND`.
 * @example
 * argwhere([[0, 5], [7, 0]]).toArray(); // => [[0, 1], [1, 0]]
 * @param {TensorLike} x
 * @param {[]} extra
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
function argwhere(x, ...extra) {
  return reportingAs("argwhere", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    const longest = Math.max(0, ...mask.shape);
    if (longest > 2 ** 31 - 1) throw tooLongFault(longest);
    return run(ndgArgwhere, { mask, kept: countTrue(mask) });
  });
}

// The commonest takeEach of JavaScript values, in one pass: an object of Arrays, and no options.
// Anything else, errors included, gives undefined and is left to the general path.

// Above this many entries in all, the general path first asks whether the heap has room.
const MOST_ENTRIES = 2 ** 22;

/** @type {(entries: unknown[], indices: ArrayLike<any>) => unknown[] | undefined} */
function pickChecked(entries, indices) {
  const count = indices.length;
  const picked = new Array(count);
  for (let i = 0; i < count; i++) {
    let index = indices[i];
    if (typeof index !== "number" || (index | 0) !== index) return;
    if (!(index >= 0 && index < entries.length)) {
      if (index >= 0 || index < -entries.length) return;
      index += entries.length;
    }
    picked[i] = entries[index];
  }
  return picked;
}

/** @type {(arrays: any, indices: unknown) => any} */
function takeEntries(arrays, indices) {
  if (arrays?.constructor !== Object) return;
  if (!(indices instanceof Int32Array || Array.isArray(indices)) || indices.length === 0) return;
  /** @type {Record<string, unknown[]> | undefined} */
  let taken;
  let length = 0;
  let total = 0;
  for (const key in arrays) {
    const entries = arrays[key];
    if (!Array.isArray(entries) || (taken && entries.length !== length)) return;
    // V8 knows this form of the test, and drops it.
    if (!Object.prototype.hasOwnProperty.call(arrays, key) || key === "__proto__") return;
    length = entries.length;
    total += indices.length;
    const picked = total <= MOST_ENTRIES && pickChecked(entries, indices);
    if (!picked) return;
    (taken ??= {})[key] = picked;
  }
  return taken;
}

// One index over many arrays. The indices are checked once, into positions that every member shares.

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../arguments/view.js"
 * @import { Read, Store } from "./together.js"
 * @import { TakeEachOptions, TakenEach, TensorLike } from "../types.js"
 */

/**
 * @typedef {{ positions: ArrayLike<number>, shape: number[] }} Positions With -1 for a fill.
 *
 * @typedef {object} Member
 * @property {any} given
 * @property {View | null} view Null for an Array, whose entries may be anything.
 * @property {string} label
 * @property {number} length Of its axis.
 * @property {unknown} fillValue
 * @property {any} out
 */

const OPTIONS = ["axis", "mode", "fromEnd", "fillValue", "out"];

/** @type {(name: string, key: string, isList: boolean) => string} */
const labelOf = (name, key, isList) => (isList ? `${name}[${key}]` : `${name}.${key}`);

/**
 * The keys of an Array or of a plain object.
 * @type {(given: any, label: string) => string[]}
 */
function keysOf(given, label) {
  if (Array.isArray(given)) return Array.from(given, (_, i) => String(i));
  if (isRecord(given) && !(given instanceof Tensor)) return Object.keys(given);
  throw fault(TypeError, `${label} must be an object or an Array of arrays, not ${shown(given)}`);
}

/** @type {(given: unknown, label: string, keys: string[], needsAll: boolean) => void} */
function checkKeys(given, label, keys, needsAll) {
  const own = keysOf(given, label);
  const stray = own.find((key) => !keys.includes(key));
  const missing = needsAll
    ? keys.find((key) => /** @type {any} */ (given)[key] == null)
    : undefined;
  if (stray === undefined && missing === undefined) return;
  const problem = stray === undefined ? `lacks ${shown(missing)}` : `has ${shown(stray)}`;
  throw fault(TypeError, `${label} must have the keys of arrays, but ${problem}`);
}

/** @type {(given: unknown, label: string, axis: number) => Pick<Member, "view" | "length">} */
function measure(given, label, axis) {
  const view = Array.isArray(given) ? null : readTensor(given, label);
  if (axis < 0 && Array.isArray(given) && Array.isArray(given[0]))
    throw fault(ShapeError, `the entries of ${label} are taken whole, so its only axis is 0`);
  const shape = view?.shape ?? [/** @type {unknown[]} */ (given).length];
  const length = shape.at(axis);
  if (length !== undefined) return { view, length };
  throw fault(ShapeError, `${label} has shape ${list(shape)}, and so no axis ${axis}`);
}

/** @type {(given: unknown, members: Member[], axis: number, rule: Rule) => Positions} */
function positionsOf(given, members, axis, rule) {
  const [{ view, length }] = members;
  const few = readPositions(given, length, rule.fromEnd);
  if (few) return few;
  const indices = indicesOf(given);
  const arrays = members.filter((member) => !member.view);
  if (arrays.length > 0) {
    // An Array's `out` is filled from a copy, which takes as much room again.
    const copies = arrays.length * (arrays[0].out ? 2 : 1);
    checkArraySize([sizeOf(indices.shape)], "the result", (copies - 1) * ENTRY_BYTES);
  }
  // An IndexError then names the axis as the first member has it.
  const place = axis < 0 ? axis + (view?.shape.length ?? 1) : axis;
  const x = iota([...Array(place).fill(1), length], "arrays");
  const { data, shape } = run(ndgTake, { x, indices, rule, axis: place, batchDims: 0 });
  return { positions: data, shape: shape.slice(place) };
}

/** @type {(entries: unknown[], positions: ArrayLike<number>, fill: unknown) => unknown[]} */
function pickEntries(entries, positions, fill) {
  const picked = new Array(positions.length);
  for (let i = 0; i < picked.length; i++) {
    const position = positions[i];
    picked[i] = position < 0 ? fill : entries[position];
  }
  return picked;
}

/**
 * What a member needs done, and a function that makes its result from those of its reads.
 * @typedef {{ reads: Read[], store?: Store, assemble: (results: Tensor<any>[]) => unknown }} Work
 */

/** @type {(member: Member, picks: Positions) => Work} */
function workForEntries({ given, label, fillValue, out }, { positions }) {
  if (out != null && !Array.isArray(out))
    throw fault(TypeError, `the out for ${label} must be an Array, not ${shown(out)}`);
  if (out && out.length !== positions.length)
    throw fault(
      ShapeError,
      `the out for ${label} has length ${out.length}, not ${positions.length}`,
    );
  const picked = pickEntries(given, positions, fillValue ?? null);
  const store = out && { source: given, picked, out, label };
  return { reads: [], store, assemble: () => out ?? picked };
}

/** @type {(member: Member, picks: Positions, axis: number, fills: boolean) => Work} */
function workForTensor(member, { positions, shape }, axis, fills) {
  const { given, fillValue, out } = member;
  const x = /** @type {View} */ (member.view);
  /** @param {Tensor<any>} result */
  const asGiven = (result) => (ArrayBuffer.isView(given) ? result.data : result);
  const small =
    out == null &&
    fillValue == null &&
    Array.isArray(positions) &&
    shape.length === 1 &&
    takeRuns(given, positions, axis, false, null);
  if (small) return { reads: [], assemble: () => asGiven(small) };
  const data = Array.isArray(positions) ? Int32Array.from(positions) : positions;
  const args = { indices: indicesOf({ data, shape }), axis, batchDims: 0 };
  /** @type {any} */
  const options = { mode: fills ? "fill" : "raise", fromEnd: false, fillValue, out };
  if (x.encoding) return rowReads(ndgTake, x, args, options);
  const wanted = readWanted(x, options);
  const read = { operation: ndgTake, args: { ...args, x, rule: wanted.rule }, wanted };
  return { reads: [read], assemble: ([result]) => asGiven(result) };
}

/**
 * Takes the same indices from each member of an object or an Array, such as the columns of a table,
 * and returns the same keys. A typed array comes back as that class, an Array as an Array, and any
 * other tensor as a `Tensor`. The entries of an Array may be anything.
 * @example
 * const people = { name: ["Ann", "Bo"], age: Uint8Array.of(41, 7) };
 * takeEach(people, argsort(people.age)).name; // => ["Bo", "Ann"]
 * @template {Record<string, any> | readonly any[]} T
 * @param {T} arrays
 * @param {TensorLike} indices
 * @param {TakeEachOptions<T> | null} [options]
 * @returns {TakenEach<T>}
 */
function takeEach(arrays, indices, options) {
  return (options == null && takeEntries(arrays, indices)) || takeMembers(arrays, indices, options);
}

/** @type {(arrays: any, indices: unknown, options: any) => any} */
function takeMembers(arrays, indices, options) {
  return reportingAs("takeEach", () => {
    const {
      axis: givenAxis,
      mode,
      fromEnd,
      fillValue,
      out,
    } = /** @type {any} */ (readOptions(options, OPTIONS));
    const [axis, rule] = [readAxis(givenAxis, 0), readRule({ mode, fromEnd }, IOTA)];
    const [keys, isList] = [keysOf(arrays, "arrays"), Array.isArray(arrays)];
    const fillsEach = typeof fillValue === "object" && fillValue !== null;
    if (fillsEach) checkKeys(fillValue, "fillValue", keys, false);
    if (out != null) checkKeys(out, "out", keys, true);

    /** @type {Member[]} */
    const members = keys.map((key) => {
      const [given, label] = [arrays[key], labelOf("arrays", key, isList)];
      const { view, length } = measure(given, label, axis);
      const ownFill = !fillsEach
        ? fillValue
        : Object.hasOwn(fillValue, key)
          ? fillValue[key]
          : undefined;
      return { given, view, label, length, fillValue: ownFill, out: out?.[key] };
    });
    const [first] = members;
    const odd = members.find(({ length }) => length !== first.length);
    if (odd) {
      const lengths = `${odd.label} has length ${odd.length} on axis ${axis}, but ${first.label} has ${first.length}`;
      throw fault(ShapeError, lengths);
    }

    if (!first) return (indicesOf(indices), isList ? [] : {});

    const picks = positionsOf(indices, members, axis, rule);
    const work = members.map((member) =>
      member.view
        ? workForTensor(member, picks, axis, rule.mode === NDG_FILL)
        : workForEntries(member, picks),
    );
    const taken = runTogether(
      work.flatMap(({ reads }) => reads),
      work.flatMap(({ store }) => store ?? []),
    );
    let done = 0;
    const results = work.map(({ reads, assemble }) =>
      assemble(taken.slice(done, (done += reads.length))),
    );
    return isList ? results : Object.fromEntries(keys.map((key, i) => [key, results[i]]));
  });
}

// The operations whose options describe a window on the data.

/**
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { Converted, ConvertedDtype, DataOf, DtypeOf, DtypeOption, FloatDtype, GatherOptions,
 *   KnownDtype, Slicing, Striding, TensorLike, WindowModeOption } from "../types.js"
 */

const VIEW_OPTIONS = ["shape", "strides", "offset", ...GATHER_OPTIONS];

/**
 * Copies the elements that a shape and strides select from the flattened `x`, such as sliding
 * windows. `mode` decides what a position outside `x` does, and `fromEnd` is false by default.
 * @example
 * asStrided([1, 2, 3], { shape: [2, 2], strides: [1, 1] }).toArray(); // => [[1, 2], [2, 3]]
 * @template {TensorLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {GatherOptions & Striding & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
function asStrided(x, options) {
  return reportingAs("asStrided", () => {
    const given = readOptions(options, VIEW_OPTIONS);
    const data = viewOf(x);
    const view = iota(readShape(given.shape, term("shape")), "result");
    view.strides = readIntegers(given.strides, term("strides"));
    view.offset = readInteger(given.offset ?? 0, term("offset"));
    view.role = "positions";
    checkStrides({ ...view, label: "the view" });
    const wanted = readWanted(data, given, { fromEnd: false });
    return run(ndgAsStrided, { x: data, view, rule: wanted.rule }, wanted);
  });
}

/**
 * Cuts a window of one size out of `x` at each of the `starts`, as StableHLO's gather does. A start
 * is inside `x` only if its whole window is. `fromEnd` is false by default.
 * @example
 * const window = { sliceSizes: [2], startIndexMap: [0], offsetDims: [1], collapsedSliceDims: [] };
 * gatherSlices([1, 2, 3, 4], [[2], [0]], window).toArray(); // => [[3, 4], [1, 2]]
 * @template {TensorLike} T
 * @template {FloatDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} starts
 * @param {Slicing & Omit<GatherOptions, "mode"> & WindowModeOption & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
function gatherSlices(x, starts, options) {
  return reportingAs("gatherSlices", () => gather(WINDOWS, x, starts, options));
}

// Reads the arguments that only a write has: its target, its values and its reduction.

/**
 * @import { WriteOptions } from "../types.js"
 * @import { ElementType } from "./dtypes.js"
 */

const VALUES = term("values");
const WRITE_OPTIONS = ["reduce", "includeSelf", "mode", "fromEnd", "copy"];

const REDUCTIONS = ["sum", "prod", "min", "max", "mean"];

/**
 * @param {WriteOptions} options
 * @param {ElementType} dtype
 */
function readReduction({ reduce, includeSelf }, dtype) {
  const includesSelf = readBoolean(includeSelf ?? true, term("includeSelf"));
  if (reduce == null) {
    if (!includesSelf) throw fault(TypeError, `${term("includeSelf")} needs ${term("reduce")}`);
    return { reduction: NDG_REPLACE, includesSelf };
  }
  readChoice(reduce, REDUCTIONS, term("reduce"));
  const allowed =
    dtype === STRING
      ? []
      : dtype.parts === 2
        ? ["sum"]
        : dtype === BOOL
          ? REDUCTIONS.slice(0, -1)
          : REDUCTIONS;
  if (!allowed.includes(reduce)) {
    const offer =
      allowed.length > 0 ? `use ${allowed.map(shown).join(", ")}` : "it can only be replaced";
    throw fault(TypeError, `${dtype.name} has no ${shown(reduce)}; ${offer}`);
  }
  return { reduction: REDUCTION_NAMES.indexOf(reduce), includesSelf };
}

/**
 * @param {WriteOptions} options
 * @param {boolean} [usualFromEnd]
 */
function readWriteRule({ mode, fromEnd }, usualFromEnd) {
  if (mode != null) readChoice(mode, [...MODE_NAMES, "drop"], "mode");
  return readRule({ mode: mode === "drop" ? "fill" : mode, fromEnd }, IOTA, usualFromEnd);
}

/**
 * Refuses data that cannot be changed in place.
 * @param {View} x
 */
function checkWritable(x) {
  const advice = term("copyHint");
  if (x.isCopy || x.dtype === STRING)
    throw fault(
      TypeError,
      `${x.label} is held in JavaScript Arrays, which are not written in place; ${advice}`,
    );
  if (!mayOverlapItself(x)) return;
  const layout = `shape ${list(x.shape)} and strides ${list(x.strides ?? [])}`;
  throw fault(TypeError, `elements of ${x.label}, with ${layout}, may overlap; ${advice}`);
}

/**
 * JavaScript values as entries of the class that allocates `dtype`.
 * @param {ArrayLike<any>} values
 * @param {ElementType} dtype
 */
function entriesOf(values, dtype) {
  const entries = new (arrayTypeFor(dtype).Class)(values.length);
  const isNumber = typeof values[0] === "number";
  const roundsItself = isNumber && !isInteger(dtype) && dtype.shift >= 2;
  const mayFit = isNumber && isInteger(dtype) && dtype.bytes < 8;
  for (let i = 0; i < values.length; i++) {
    if (roundsItself || mayFit) entries[i] = values[i];
    if (roundsItself || (mayFit && entries[i] === values[i])) continue;
    entries[i] = entryFor(values[i], dtype, "the value");
  }
  return entries;
}

/**
 * Reads a bare value or nested arrays as a tensor of `dtype`. For a complex dtype, a last axis of 2
 * holds `[re, im]`.
 * @param {unknown} nested
 * @param {ElementType} dtype
 */
function plainValues(nested, dtype) {
  const { shape, values } = flatten(nested, VALUES);
  const inPairs = dtype.parts === 2 && shape.at(-1) === 2;
  let entries = entriesOf(values, dtype);
  if (dtype.parts === 2 && !inPairs) {
    const reals = entries;
    entries = new (arrayTypeFor(dtype).Class)(2 * reals.length);
    for (let i = 0; i < reals.length; i++) entries[2 * i] = reals[i];
  }
  const ownShape = inPairs ? shape.slice(0, -1) : shape;
  return new View(entries, arrayTypeFor(dtype), dtype, ownShape, VALUES);
}

// Runs a write: a read, turned round.

/**
 * @import { ElementType } from "../arguments/dtypes.js"
 * @import { View } from "../arguments/view.js"
 * @import { WriteOptions } from "../types.js"
 * @import { Addressing } from "./addressing.js"
 */

/**
 * A view of the same elements, in storage of its own.
 * @param {View} view
 */
function snapshot(view) {
  const distinct = Object.assign(view.distinct(), { role: "data" });
  const copy = view.restrided(view.shape, view.strides);
  copy.moveTo(copyOf(distinct));
  return copy;
}

/**
 * The values in the float dtype of `x`.
 * @type {(values: View, dtype: ElementType) => View}
 */
function asFloats(values, dtype) {
  if (isShortFloat(dtype)) checkNotBits(values);
  const copy = values.restrided(values.shape, values.strides);
  copy.moveTo(run(ndgCopy, { x: values.distinct() }, { dtype }).data);
  return Object.assign(copy, { dtype, arrayType: arrayTypeFor(dtype) });
}

/**
 * Reads the values of a write as a tensor of the dtype of `x`.
 * @type {(given: unknown, x: View) => View}
 */
function valuesFor(given, { dtype, label }) {
  const isPlain = given != null && (typeof given !== "object" || Array.isArray(given));
  if (isPlain && dtype !== STRING && hasStorage(dtype)) return plainValues(given, dtype);
  const values = viewOf(given, VALUES);
  if (
    values.dtype === dtype ||
    (values.isCopy && values.length === 0 && dtype === STRING) ||
    !hasStorage(dtype)
  )
    return values;
  if (isFloat(dtype) && isReal(values.dtype)) return asFloats(values, dtype);
  if (values.isCopy && dtype !== STRING && dtype.parts === 1) {
    const copy = values.restrided(values.shape, values.strides);
    const distinct = values.distinct();
    const elementAt = elementsOf(distinct);
    copy.moveTo(
      entriesOf(
        Array.from({ length: sizeOf(distinct.shape) }, (_, i) => elementAt(i)),
        dtype,
      ),
    );
    return Object.assign(copy, { dtype, arrayType: arrayTypeFor(dtype) });
  }
  const advice = isFloat(dtype) ? "a real dtype" : "that dtype, or plain JavaScript values";
  throw fault(
    TypeError,
    `${label} has dtype ${dtype.name}, so ${values.label} must have ${advice}, not ${values.dtype.name}`,
  );
}

/**
 * The engine cannot move strings, so it writes where each of them comes from.
 * @type {(x: View, values: View, write: (x: View, values: View) => void) => void}
 */
function writeStrings(x, values, write) {
  const sources = viewOf({ data: new Int32Array(x.length).fill(-1), shape: x.shape });
  const places = values.restrided(values.shape, values.strides);
  const data = new Int32Array(values.length).map((_, i) => i);
  write(sources, Object.assign(places, { data, dtype: INT32, arrayType: arrayTypeFor(INT32) }));
  for (const [i, source] of sources.data.entries())
    if (source >= 0) x.data[i] = values.data[source];
}

/**
 * The same addresses, for a write that sums as PyTorch's scatter does.
 * @type {(addressing: Addressing) => Addressing}
 */
const likePytorch = (addressing) => ({ ...addressing, arithmetic: NDG_LIKE_PYTORCH });

/**
 * Runs a write. Returns `data` itself, or with `copy` a new tensor.
 * @param {Addressing} addressing
 * @param {any} data
 * @param {unknown} indices
 * @param {unknown} givenValues
 * @param {WriteOptions | null | undefined} options
 * @returns {any}
 */
function scatter(addressing, data, indices, givenValues, options) {
  const given = readOptions(options, [...addressing.options, ...WRITE_OPTIONS]);
  const copies = readBoolean(given.copy ?? false, "copy");
  const original = viewOf(data);
  if (!copies) checkWritable(original);
  const reduction = readReduction(given, original.dtype);
  const rule = readWriteRule(given, addressing.fromEnd);
  const values = valuesFor(givenValues, original);

  /** @param {View} view */
  const overlapsTarget = (view) =>
    !copies && hasStorage(original.dtype) && overlap(view.data, original.data);
  // Indices are judged before they are used, so nothing may change them in between.
  const mayChange = (/** @type {View} */ view) =>
    hasStorage(view.dtype) &&
    (overlapsTarget(view) || (!view.isCopy && isShared(bufferOf(view.data))));
  const read = addressing.read(indices, given, (view) => (mayChange(view) ? snapshot(view) : view));
  const args = withMasksCounted(Object.assign(read, { x: original, rule }));
  const clamps = original.dtype === UINT8 && original.arrayType.name === "Uint8ClampedArray";
  const arithmetic = clamps ? NDG_CLAMPING : (addressing.arithmetic ?? NDG_WRAPPING);
  // V8 takes longer over a spread than over all the rest of a small write.
  const how = Object.assign({ values, exact: false, arithmetic }, reduction);
  // The shapes are checked before x is copied.
  if (copies)
    describe(
      addressing.operation,
      args,
      original.dtype === STRING || !hasStorage(original.dtype) ? {} : { write: how },
    );

  /** @type {(x: View, values: View) => void} */
  const write = (x, values) => {
    args.x = Object.assign(x.restrided(x.shape, x.strides), { role: "target" });
    Object.assign(how, { values, exact: hasStorage(x.dtype) && isShared(bufferOf(x.data)) });
    run(addressing.operation, args, { write: how });
  };
  const x = copies ? copied(original) : original;
  if (x.dtype === STRING) writeStrings(x, values, write);
  else write(x, overlapsTarget(values) ? snapshot(values) : values);
  return copies ? new Tensor(x.data, x.shape, x.dtype.name) : data;
}

// The writes. Each addresses the elements that its read would return, and `values` broadcasts to
// the shape of that result.

/**
 * @import { AxisOrFirst, AxisOrFlat, AxisOrLast, BatchOption, Item, KnownDtype, Slicing,
 *   TensorLike, WriteOptions, Written } from "../types.js"
 */

/**
 * Writes `values` to the elements that `take` would read: whole slices along `axis`, or elements of
 * the flattened `x` if there is no `axis`. A call that throws has changed nothing.
 * @example
 * const counts = new Int32Array(3);
 * put(counts, [2, 0, 2], 1, { reduce: "sum" });
 * Array.from(counts); // => [1, 0, 2]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrFlat & BatchOption | null} [options]
 * @returns {Written<T, C>}
 */
function put(x, indices, values, options) {
  return reportingAs("put", () => scatter(SLICES_ON_AXIS, x, indices, values, options));
}

/**
 * Writes to different elements of each row, or of each line along another `axis`: those that
 * `takeAlongAxis` would read.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * putAlongAxis(x, [[2], [0]], 1);
 * Array.from(x.data); // => [0, 0, 1, 1, 0, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrLast | null} [options]
 * @returns {Written<T, C>}
 */
function putAlongAxis(x, indices, values, options) {
  return reportingAs("putAlongAxis", () => scatter(ALONG_AXIS, x, indices, values, options));
}

/**
 * Writes one value for each index, to the element that `gatherElements` would read. The index gives
 * the position along `axis`, by default the first.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * scatterElements(x, [[1, 0, 1]], [[7, 8, 9]]);
 * Array.from(x.data); // => [0, 8, 0, 7, 0, 9]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrFirst | null} [options]
 * @returns {Written<T, C>}
 */
function scatterElements(x, indices, values, options) {
  return reportingAs("scatterElements", () => scatter(ELEMENTS, x, indices, values, options));
}

/**
 * Writes to elements or slices by their coordinates, such as `[row, column]`, which lie on the last
 * axis of `indices`: those that `gatherND` would read.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * scatterND(x, [[0, 2], [1, 0]], [7, 8]);
 * Array.from(x.data); // => [0, 0, 7, 8, 0, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & BatchOption | null} [options]
 * @returns {Written<T, C>}
 */
function scatterND(x, indices, values, options) {
  return reportingAs("scatterND", () => scatter(TUPLES, x, indices, values, options));
}

/**
 * Writes as NumPy's `x[…] = values` does. The items are those of `index`: integers, tensors of
 * indices, masks and slices.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * assign(x, [":", "1:"], [7, 8]);
 * Array.from(x.data); // => [0, 7, 8, 0, 7, 8]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {readonly Item[]} items
 * @param {TensorLike} values
 * @param {WriteOptions<C> | null} [options]
 * @returns {Written<T, C>}
 */
function assign(x, items, values, options) {
  return reportingAs("assign", () => scatter(SUBSCRIPT, x, items, values, options));
}

/**
 * Writes a window of `x` at each of the `starts`, as `gatherSlices` would read it. Under the mode
 * "drop", a window that is partly outside writes nothing.
 * @example
 * const window = { sliceSizes: [2], startIndexMap: [0], offsetDims: [1], collapsedSliceDims: [] };
 * Array.from(scatterSlices(new Int32Array(4), [[1]], [[7, 8]], window)); // => [0, 7, 8, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} starts
 * @param {TensorLike} values
 * @param {WriteOptions<C> & Slicing} options
 * @returns {Written<T, C>}
 */
function scatterSlices(x, starts, values, options) {
  return reportingAs("scatterSlices", () => scatter(WINDOWS, x, starts, values, options));
}

export { AXIS, CORE_TERMS, DISPOSE, DOT_OPTIONS, ELEMENTS, FLOAT32, INDICES, INT32, IOTA, IndexError, MASK, SLICES_ON_AXIS, ShapeError, TUPLES_FIRST, Tensor, UINT8, X, adoptScales, allocate, argsort, argwhere, arrayTypeFor, asStrided, asTensor, assign, broadcastTo, checkFits, compress, copied, countTrue, declareDataFirst, dtypeNamed, elementsOf, embedding, embeddingBag, embeddingDot, explain, fault, findDtype, findFormat, flatNonzero, flattened, formatNamed, gather, gatherElements, gatherND, gatherSlices, hasFactors, ignoring, index, indicesOf, iota, isFloat, likePytorch, list, memoryUsage, put, putAlongAxis, readAxis, readBatchDims, readBoolean, readChoice, readDot, readInteger, readIntegers, readItems, readOptions, readPicks, readRows, readRule, readShape, reportedAs, reportingAs, resolveIndices, rounded, rowBytes, sameShape, scatter, scatterElements, scatterND, scatterSlices, shapesOf, shown, sizeOf, stacked, storedBytes, storedFormat, stridesOf, subscript, subscripts, tableOf, take, takeAlongAxis, takeEach, takeRows, term, topK, upload, useModule, valuesFor, viewOf, withLists };
//# sourceMappingURL=core.js.map
