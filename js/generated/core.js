// Generated from js/core/ by `make build`. Do not edit.
import { moduleText, bytesByRank } from '../generated/wasm.js';




const NDG_MAX_RANK = 32;
const NDG_MAX_ITEMS = 96;
const NDG_MAX_SORT_KEYS = 1024;
const NDG_MAX_TABLE_ROWS = 2147483647;
const NDG_SLAB_BYTES = 8388608;
const NDG_INT8 = 1;
const NDG_UINT32 = 6;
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
const NDG_BAD_VALUE = 5;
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
const NDG_LEADING_MISMATCH = 28;
const NDG_NOT_A_LIST = 29;
const NDG_NEGATIVE_COUNT = 30;
const NDG_SUM_OVERFLOW = 31;
const NDG_NOT_FINITE = 32;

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

const NDG_ASCENDING = 0;
const NDG_DESCENDING = 1;
const NDG_DESCENDING_NANS_LAST = 2;
const NDG_EQUAL = 4;

const NDG_AND = 0;
const NDG_OR = 1;
const NDG_NOT = 2;
const NDG_HAMMING = 3;
const METRIC_NAMES = ["cosine", "dot", "l2", "hamming"];
const NDG_MAX = 2;
const NDG_REPLACE = 5;
const REDUCTION_NAMES = ["sum", "mean", "max", "min", "prod", "replace"];

const NDG_WRAPPING = 0;
const NDG_CLAMPING = 1;
const NDG_LIKE_PYTORCH = 2;

const NDG_MESSAGE_BYTES = 262144;
const NDG_BLOCK_OVERHEAD = 192;

const HEAP_START = 9835008;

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
  ["bit", 8, 1],
];

class PlaceReader {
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
  constructor(arena, at) {
    this.arena = arena;
    this.at = at;
  }
  get tensor() {
    return this.arena.addressAt(this.at + 0);
  }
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

class GroupsReader {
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

class ReportReader {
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
  facts(i) {
    return this.arena.integerAt(this.at + 704 + 8 * i);
  }
}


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


function writeRule(message, at, value) {
  message.setWord(at + 0, value.mode);
  message.setBoolean(at + 4, value.fromEnd);
  message.setBoolean(at + 5, value.ignores);
  message.setBigInt(at + 8, value.ignored);
  message.setBytes(at + 16, value.fill);
}


function writeItem(message, at, value) {
  message.setWord(at + 0, value.type);
  message.setWord(at + 4, message.tensor(value.indices));
  message.setWord(at + 8, message.tensor(value.mask));
  message.setInteger(at + 16, value.kept);
  message.setInteger(at + 24, value.start);
  message.setInteger(at + 32, value.stop);
  message.setInteger(at + 40, value.step);
}


function writeList(message, at, value) {
  message.setWord(at + 0, message.integers(value.values));
  message.setWord(at + 4, value.values.length);
}


function writeSlicing(message, at, value) {
  writeList(message, at + 0, value.offsetDims);
  writeList(message, at + 8, value.collapsedSliceDims);
  writeList(message, at + 16, value.startIndexMap);
  writeList(message, at + 24, value.sliceSizes);
  writeList(message, at + 32, value.operandBatchingDims);
  writeList(message, at + 40, value.startIndicesBatchingDims);
  message.setInteger(at + 48, value.indexVectorDim);
}


function writeSortKey(message, at, value) {
  message.setWord(at + 0, message.tensor(value.values));
  message.setWord(at + 4, value.direction);
}


function writeFactors(message, at, value) {
  message.setWord(at + 0, message.tensor(value.matrix));
  message.setInteger(at + 8, value.blockSize);
}


function writeTable(message, at, value) {
  message.setWord(at + 0, message.tensor(value.values));
  message.setWord(at + 4, value.format);
  writeFactors(message, at + 8, value.zeroPoints);
  writeFactors(message, at + 24, value.scales);
  writeFactors(message, at + 40, value.biases);
}


function writeBags(message, at, value) {
  message.setInteger(at + 0, value.count);
  message.setWord(at + 8, message.tensor(value.offsets));
  message.setWord(at + 12, message.tensor(value.weights));
  message.setWord(at + 16, message.tensor(value.mask));
  message.setWord(at + 20, value.reduction);
}

class RoleReader {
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
  walks(i) {
    return this.arena.wordAt(this.at + 20 + 4 * i);
  }
}

class ArenaReader {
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

const ndgReportOf = (message) => {
  const at = message.wasm.ndg_report_of(message.arena.job);
  return at === 0 ? null : new ReportReader(message.arena, at);
};

const ndgCopy = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) => message.wasm.ndg_copy(message.arena.job, message.tensor(args.x)),
};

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

const ndgCount = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) => message.wasm.ndg_count(message.arena.job, message.tensor(args.mask)),
};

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

const ndgOrder = {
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

const ndgOrderBy = {
  tensorsOf: (args) => [...args.keys.flatMap((each) => [each.values])],
  describe: (message, args) =>
    message.wasm.ndg_order_by(
      message.arena.job,
      message.structs(writeSortKey, 8, args.keys),
      args.keys.length,
    ),
};

const ndgUnique = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_unique(
      message.arena.job,
      message.tensor(args.x),
      message.integer(args.axis),
      args.sorted ? 1 : 0,
    ),
};

const ndgIndexIn = {
  tensorsOf: (args) => [args.x, args.keys],
  describe: (message, args) =>
    message.wasm.ndg_index_in(message.arena.job, message.tensor(args.x), message.tensor(args.keys)),
};

const ndgIsIn = {
  tensorsOf: (args) => [args.x, args.keys],
  describe: (message, args) =>
    message.wasm.ndg_is_in(message.arena.job, message.tensor(args.x), message.tensor(args.keys)),
};

const ndgSearchSorted = {
  tensorsOf: (args) => [args.sorted, args.values],
  describe: (message, args) =>
    message.wasm.ndg_search_sorted(
      message.arena.job,
      message.tensor(args.sorted),
      message.tensor(args.values),
      args.right ? 1 : 0,
    ),
};

const ndgCompare = {
  tensorsOf: (args) => [args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_compare(
      message.arena.job,
      message.tensor(args.a),
      args.relation,
      message.tensor(args.b),
    ),
};

const ndgLogical = {
  tensorsOf: (args) => [args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_logical(
      message.arena.job,
      message.tensor(args.a),
      args.connective,
      message.tensor(args.b),
    ),
};

const ndgWhere = {
  tensorsOf: (args) => [args.mask, args.a, args.b],
  describe: (message, args) =>
    message.wasm.ndg_where(
      message.arena.job,
      message.tensor(args.mask),
      message.tensor(args.a),
      message.tensor(args.b),
    ),
};

const ndgArange = {
  tensorsOf: (args) => [],
  describe: (message, args) =>
    message.wasm.ndg_arange(
      message.arena.job,
      BigInt(args.start),
      BigInt(args.stop),
      BigInt(args.step),
    ),
};

const ndgCumsum = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_cumsum(message.arena.job, message.tensor(args.x), message.integer(args.axis)),
};

const ndgUnravel = {
  tensorsOf: (args) => [args.positions],
  describe: (message, args) =>
    message.wasm.ndg_unravel(
      message.arena.job,
      message.tensor(args.positions),
      message.struct(writeList, 8, args.shape),
      message.struct(writeRule, 32, args.rule),
    ),
};

const ndgCountRepeats = {
  tensorsOf: (args) => [args.counts],
  describe: (message, args) =>
    message.wasm.ndg_count_repeats(
      message.arena.job,
      message.tensor(args.counts),
      BigInt(args.length),
    ),
};

const ndgRepeats = {
  tensorsOf: (args) => [args.counts],
  describe: (message, args) =>
    message.wasm.ndg_repeats(
      message.arena.job,
      message.tensor(args.counts),
      BigInt(args.length),
      BigInt(args.total),
    ),
};

const ndgArgwhere = {
  tensorsOf: (args) => [args.mask],
  describe: (message, args) =>
    message.wasm.ndg_argwhere(message.arena.job, message.tensor(args.mask), BigInt(args.kept)),
};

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

const ndgNearest = {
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

const ndgQuantize = {
  tensorsOf: (args) => [args.x],
  describe: (message, args) =>
    message.wasm.ndg_quantize(message.arena.job, message.tensor(args.x), args.format),
};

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

const ndgConvert = {
  tensorsOf: (args) => [],
  describe: (message, args) => message.wasm.ndg_convert(message.arena.job, args.dtype),
};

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

const ndgRoleOf = (message, args) => {
  const at = message.wasm.ndg_role_of(message.arena.job, args.operand);
  return at === 0 ? null : new RoleReader(message.arena, at);
};

const ndgStart = (message, args) =>
  message.wasm.ndg_start(message.arena.job, args.out, args.extra);

const ndgStep = (message) => message.wasm.ndg_step(message.arena.job);

const ndgOpenArena = (message) => {
  const at = message.wasm.ndg_open_arena();
  return at === 0 ? null : new ArenaReader(message.arena, at);
};

const ndgAllocate = (message, args) =>
  message.wasm.ndg_allocate(BigInt(args.bytes), args.zeroed ? 1 : 0) >>> 0;

const ndgRelease = (message, args) => message.wasm.ndg_release(args.address);




const faults = new WeakMap();

const CORE_TERMS = {
  modeHint: ', or choose a mode such as "fill" or "clip"',
  copyHint: "pass copy: true for a new tensor",
};

const DIALECT_TERMS = { modeHint: "", copyHint: "write to a copy in a typed array" };

const term = (word) => `\0${word}\0`;

const inCoreTerms = (text) => text.replaceAll("\0", "");

function fault(Class, text, extra, message = text) {
  const error = new Class(message, extra);
  faults.set(error, { Class, text, extra });
  return error;
}

function reportedAs(error, name, terms = CORE_TERMS) {
  const known = faults.get(/** @type {object} */ (error));
  if (!known) return error;
  const words = { ...DIALECT_TERMS, ...terms };
  const text = known.text.replace(/\0(\w+)\0/g, (_, word) => words[word] ?? word);
  return fault(known.Class, known.text, /** @type {Culprit} */ (known.extra), `${name}: ${text}`);
}

function reportingAs(name, body, terms) {
  try {
    return body();
  } catch (error) {
    throw reportedAs(error, name, terms);
  }
}



function shown(value) {
  if (typeof value === "string")
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}\u{2026}` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name = Object.prototype.toString.call(value).slice(8, -1);
  return article(name === "Object" || name === "Array" ? name.toLowerCase() : name);
}

const article = (noun) => `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;

const list = (values) => `[${values.join(", ")}]`;

const X = term("x");
const INDICES = term("indices");
const MASK = term("mask");
const ITEMS = term("items");
const AXIS = term("axis");
const BATCH_DIMS = term("batchDims");

const shapesOf = (views) =>
  views
    .flatMap(({ label, shape, givenShape }) =>
      label ? `${label} has shape ${list(givenShape ?? shape)}` : [],
    )
    .join(" and ");

const rankFault = (rank, label) =>
  fault(RangeError, `${label} has rank ${rank}, above the limit of ${NDG_MAX_RANK}`);

const tooLongFault = (length) =>
  fault(RangeError, `indices are int32, so a length of ${length} is above the limit of 2^31 - 1`);

function notIntegerFault(value, label, which) {
  const limit = Number.isInteger(value) ? " up to 2^53 - 1, or bigints" : "";
  return fault(TypeError, `${label} must be integers${limit}, but ${which} is ${value}`);
}

const layoutOf = ({ shape, strides }) =>
  `shape ${list(shape)} and strides ${list(strides ?? [])}`;

function rangeOf(dtype) {
  const bits = BigInt(dtype === "bool" ? 1 : dtype.replace(/\D+/, ""));
  const lowest = dtype.startsWith("int") ? -(1n << (bits - 1n)) : 0n;
  return [lowest, lowest + (1n << bits) - 1n];
}

function misfitFault(subject, dtype) {
  const range = `whose values are the integers ${rangeOf(dtype).join(" to ")}`;
  return fault(RangeError, `${subject} does not fit ${dtype}, ${range}`);
}




const BYTES = ["Uint8Array", "Uint8ClampedArray"];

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

const ELEMENT_TYPES = DTYPE_NAMES.map((nameInC, code) => {
  const [bytes, ...holders] = STORAGE[nameInC];
  const name = code === NDG_OPAQUE ? "string" : nameInC;
  const parts = name.startsWith("complex") ? 2 : 1;
  const shift = Math.log2(bytes / parts) | 0;
  return /** @type {ElementType} */ ({ name, code, bytes, parts, shift, holders });
});

const IOTA = ELEMENT_TYPES[NDG_IOTA];

const byName = new Map(
  ELEMENT_TYPES.filter((dtype) => dtype !== IOTA).map((dtype) => [String(dtype.name), dtype]),
);

const findDtype = (name) => byName.get(/** @type {string} */ (name));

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
const UINT64 = dtypeNamed("uint64");
const FLOAT32 = dtypeNamed("float32");
const FLOAT64 = dtypeNamed("float64");
const STRING = dtypeNamed("string");

const isInteger = ({ code }) => code >= NDG_INT8 && code <= NDG_UINT64;

const isFloat = ({ name }) => name.includes("float");

const isShortFloat = ({ name }) => name.endsWith("float16");

const isReal = (dtype) => dtype.code <= NDG_FLOAT64 || isFloat(dtype);

const hasStorage = ({ code }) => code !== NDG_IOTA;


class IndexError extends RangeError {
  constructor(message, culprit = { index: 0, position: [], axis: 0, size: 0 }) {
    super(message);
    this.name = "IndexError";
    this.index = culprit.index;
    this.position = culprit.position;
    this.axis = culprit.axis;
    this.size = culprit.size;
  }
}

class ShapeError extends RangeError {
  constructor(message) {
    super(message);
    this.name = "ShapeError";
  }
}


const [OBJECT_BYTES, ENTRY_BYTES] = [56, 8];

const [MODEST_BYTES$1, USUAL_FREE_BYTES] = [2 ** 25, 2 ** 31];

function checkHeapSpace(bytes, label) {
  if (bytes <= MODEST_BYTES$1) return;
  const heap = globalThis.process?.getBuiltinModule?.("node:v8")?.getHeapStatistics?.();
  const free = heap?.heap_size_limit ? 0.8 * heap.heap_size_limit : USUAL_FREE_BYTES;
  if (bytes <= free) return;
  const [needed, limit] = [bytes, free].map((each) => Math.round(each / 1e6));
  const text = `${label} would take about ${needed} MB as JavaScript values, above the limit of ${limit} MB that this host's heap sets`;
  throw fault(RangeError, text);
}

const MAX_ARRAY_LENGTH = 2 ** 25;

function checkArraySize(shape, label, valueBytes = 0) {
  let [count, bytes] = [1, 0];
  for (const size of shape) {
    bytes += count * (OBJECT_BYTES + size * ENTRY_BYTES);
    if ((count *= size) <= MAX_ARRAY_LENGTH) continue;
    const limit = `the limit of ${MAX_ARRAY_LENGTH} entries in Arrays; typed arrays hold more`;
    throw fault(RangeError, `${label} has shape ${list(shape)}, above ${limit}`);
  }
  checkHeapSpace(bytes + count * valueBytes, label);
}




const arrayTypes = new Map();
for (const dtype of ELEMENT_TYPES.filter((each) => each !== BOOL)) {
  for (const name of dtype.holders) {
    const Class = Reflect.get(globalThis, name);
    if (!arrayTypes.has(name)) arrayTypes.set(name, { id: arrayTypes.size, name, Class, dtype });
  }
}

const builtIn = (key) =>
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), key)?.get;
const getClassName = builtIn(Symbol.toStringTag);
const [getLength, getBuffer] = [builtIn("length"), builtIn("buffer")];
const [getByteOffset, getByteLength] = [builtIn("byteOffset"), builtIn("byteLength")];

const lengthOf = (array) => (Array.isArray(array) ? array.length : getLength.call(array));

const bufferOf = (array) => getBuffer.call(array);

const byteOffsetOf = (array) => getByteOffset.call(array);

const byteLengthOf = (array) => getByteLength.call(array);

const { set: set$1 } = Int8Array.prototype;

const copyInto = (target, source, at) => set$1.call(target, source, at);

const arrayTypeOf = (value) => arrayTypes.get(getClassName.call(value));

const arrayTypeNamed = (name) => /** @type {ArrayType} */ (arrayTypes.get(name));

const usualTypes = ELEMENT_TYPES.map(({ holders }) => arrayTypeNamed(holders[0]));

const arrayTypeFor = (dtype) => usualTypes[dtype.code];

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

const isShared = (buffer) => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

function overlap(a, b) {
  if (Array.isArray(a)) return false;
  const distance = byteOffsetOf(b) - byteOffsetOf(a);
  if (distance >= byteLengthOf(a) || -distance >= byteLengthOf(b)) return false;
  const [first, second] = [bufferOf(a), bufferOf(b)];
  return first === second || (isShared(first) && isShared(second));
}


function sizeOf(shape) {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size = shape[axis] === 0 ? 0 : size * shape[axis];
  return size;
}

function stridesOf({ shape, strides }) {
  if (strides) return strides;
  const rowMajor = new Array(shape.length);
  for (let axis = shape.length - 1, stride = 1; axis >= 0; axis--) {
    rowMajor[axis] = stride;
    stride = Math.min(stride * shape[axis], Number.MAX_SAFE_INTEGER);
  }
  return rowMajor;
}

function isRowMajor$1({ shape, strides }) {
  if (strides === null) return true;
  let fits = strides.length === shape.length;
  for (let axis = shape.length - 1, inner = 1; axis >= 0; inner *= shape[axis--])
    fits &&= shape[axis] === 1 || strides[axis] === inner;
  return fits || (shape.includes(0) && strides.length === shape.length);
}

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

const labelOf = (name, owner) => (owner ? `${name} of ${owner}` : name);

const kindFault = (given, name, owner, must) =>
  fault(TypeError, `${labelOf(name, owner)} must ${must}, not ${shown(given)}`);

function readIntegers(given, name, owner) {
  if (!Array.isArray(given) && !arrayTypeOf(given))
    throw kindFault(given, name, owner, "be an array of integers");
  const length = given.length;
  if (length > NDG_MAX_RANK) throw rankFault(length, labelOf(name, owner));
  const integers = new Array(length);
  for (let i = 0; i < length; i++)
    integers[i] = readInteger(given[i], name, owner, "hold integers");
  return integers;
}

function readInteger(given, name, owner, must = "be an integer") {
  if (typeof given === "number" && (given | 0) === given) return given | 0;
  const value = /** @type {number} */ (typeof given === "bigint" ? Number(given) : given);
  if (Number.isSafeInteger(value)) return value;
  if (!Number.isInteger(value)) throw kindFault(given, name, owner, must);
  const problem = `has the value ${given}, beyond the limit of 2^53 - 1`;
  throw fault(RangeError, `${labelOf(name, owner)} ${problem}`);
}

function readShape(given, name, owner) {
  const shape = readIntegers(given, name, owner);
  if (!shape.some((size) => size < 0)) return shape;
  throw fault(ShapeError, `${labelOf(name, owner)}, ${list(shape)}, has a negative size`);
}

const sameShape = (a, b) =>
  a.length === b.length && a.every((size, axis) => size === b[axis]);

const coordinatesOf = (position, shape) =>
  stridesOf({ shape }).map((stride, axis) => Math.floor(position / stride) % shape[axis]);




const FACTOR_NAMES = /** @type {const} */ (["scales", "zeroPoints", "biases"]);

const hasFactors = (x) => (x.scales ?? x.zeroPoints ?? x.biases) != null;

const hasNearMiss = (x) =>
  (x.scale ?? x.zeroPoint ?? x.zero_point ?? x.zero_points ?? x.bias ?? x.block_size) != null;

function checkSpelling(x, label) {
  if (!hasNearMiss(x)) return;
  const misspelt = ["scale", "zeroPoint", "zero_point", "zero_points", "bias", "block_size"].find(
    (name) => x[name] != null && typeof x[name] !== "function",
  );
  if (!misspelt) return;
  const fields = "the fields are scales, zeroPoints, biases and blockSize";
  throw fault(TypeError, `${label} has ${misspelt}; ${fields}`);
}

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

function codesFault({ label, encoding }, problem = "") {
  const kind = encoding?.factors.length ? `has ${encoding.factors[0].name}` : "is packed";
  const advice =
    "embedding gives its values, putEmbedding sets them, and { data, shape } is its stored codes";
  return fault(TypeError, `${label} is a quantised table, which ${kind}${problem}; ${advice}`);
}




let formats;

function findFormat(wanted) {
  formats ??= new Map(
    FORMAT_TABLE.map(([name, blockLength, blockBytes], code) => {
      const scaled = /^(u?int[248]$|float8)/.test(name);
      return [name, /** @type {Format} */ ({ name, code, blockLength, blockBytes, scaled })];
    }),
  );
  return formats.get(wanted);
}

function formatNamed(name) {
  const format = findFormat(name);
  if (format) return format;
  const names = FORMAT_TABLE.map(([each]) => each).join(", ");
  throw fault(TypeError, `a table cannot have dtype ${shown(name)}; use one of ${names}`);
}

function rowBytes({ name, blockLength, blockBytes }, columns) {
  if (columns % blockLength === 0) return (columns / blockLength) * blockBytes;
  const wanted = `a multiple of ${blockLength} columns`;
  throw fault(ShapeError, `a row of ${name} must have ${wanted}, not ${columns}`);
}

const storedFormat = (dtype) =>
  typeof dtype !== "string" || findDtype(dtype) ? undefined : findFormat(dtype);

const shapeInBytes = (shape, format) => [
  ...shape.slice(0, -1),
  rowBytes(format, shape.at(-1) ?? 1),
];



const FRACTION_BITS = { float16: 10, bfloat16: 7 };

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

function elementReader(data, dtype) {
  if (dtype === "bool") return (i) => data[i] !== 0;
  if (dtype.startsWith("complex")) return (i) => [data[2 * i], data[2 * i + 1]];
  if (dtype in FRACTION_BITS && Reflect.get(data, Symbol.toStringTag) === "Uint16Array") {
    return (i) => decodeShortFloat(data[i], FRACTION_BITS[dtype]);
  }
  return (i) => data[i];
}

function nearDouble(value) {
  if (typeof value !== "bigint") return Number(value);
  const dropped = BigInt(Math.max(value.toString(2).length - 52, 0));
  const kept = value >> dropped;
  return Number((kept << dropped === value ? kept : kept | 1n) << dropped);
}

function entryFor(value, dtype, label) {
  const isNumeric = ["number", "bigint", "boolean"].includes(typeof value);
  if (dtype === STRING ? typeof value !== "string" : !isNumeric) {
    const wanted =
      dtype === STRING ? "a string" : dtype.parts === 2 ? "a number or [re, im]" : "a number";
    throw fault(TypeError, `${label} must be ${wanted} for ${dtype.name}, not ${shown(value)}`);
  }
  if (dtype === STRING) return value;
  if (dtype.name in FRACTION_BITS)
    return encodeShortFloat(nearDouble(value), FRACTION_BITS[dtype.name]);
  if (dtype !== BOOL && !isInteger(dtype))
    return dtype.shift < 3 ? nearDouble(value) : Number(value);
  const [lowest, highest] = rangeOf(dtype.name);
  if (!Number.isInteger(Number(value)) || value < lowest || value > highest)
    throw misfitFault(`${label} ${shown(value)}`, dtype.name);
  return dtype.bytes === 8 ? BigInt(value) : Number(value);
}

function entriesFor(value, dtype, label) {
  const given = value ?? (dtype === STRING ? "" : dtype === BOOL || isInteger(dtype) ? 0 : NaN);
  const isPair = dtype.parts === 2 && Array.isArray(given) && given.length === 2;
  const parts = isPair ? [given[0], given[1]] : [given, 0].slice(0, dtype.parts);
  return parts.map((part) => entryFor(part, dtype, label));
}


const MOST_SHOWN = 200;
const END_LENGTH = 3;

function valueText(value, dtype) {
  if (Array.isArray(value)) return `[${value.map((part) => valueText(part, dtype)).join(", ")}]`;
  if (typeof value !== "number") return shown(value);
  if (Object.is(value, -0)) return "-0";
  if (Number.isSafeInteger(value)) return String(value);
  if (dtype.endsWith("16")) return String(Number(value.toPrecision(4)));
  const roundings = /float32|complex64/.test(dtype) ? [6, 7, 8, 9] : [];
  const shorter = roundings.map((digits) => Number(value.toPrecision(digits)));
  return String(shorter.find((each) => Math.fround(each) === value) ?? value);
}

function valuesText(shape, read, dtype) {
  const [strides, size] = [stridesOf({ shape }), sizeOf(shape)];
  if (size === 0) return "[]";
  let left = 3 * MOST_SHOWN;
  const textAt = (axis, at) => {
    if (axis === shape.length) return (left--, valueText(read(at), dtype));
    const length = shape[axis];
    const parts = [];
    for (let i = 0; i < length; i++) {
      const skips = size > MOST_SHOWN && length > 2 * END_LENGTH && i === END_LENGTH;
      parts.push(skips || left <= 0 ? "\u{2026}" : textAt(axis + 1, at + i * strides[axis]));
      if (parts.at(-1) === "\u{2026}") i = left <= 0 ? length : length - END_LENGTH - 1;
    }
    return `[${parts.join(axis < shape.length - 1 ? `,\n${" ".repeat(axis + 1)}` : ", ")}]`;
  };
  return textAt(0, 0);
}

function nest(shape, read, valueBytes) {
  checkArraySize(shape, "the tensor", valueBytes);
  const isNumbers = !shape.includes(0) && typeof read(0) === "number";
  let next = 0;
  const build = (depth) => {
    if (depth === shape.length) return read(next++);
    if (isNumbers && depth + 1 === shape.length) {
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

/// <reference lib="esnext.disposable" preserve="true" />


const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");

const owners = new WeakMap();

let decoderOf;

const useDecoder = (given) => void (decoderOf = given);

const isTable = (tensor) => !findDtype(tensor.dtype) || hasFactors(tensor);

function readerOf(tensor) {
  const { data, shape, dtype } = tensor;
  void owners.get(data)?.data;
  if (isTable(tensor)) return decoderOf(tensor);
  if (data.length === sizeOf(shape) * dtypeNamed(dtype).parts) return elementReader(data, dtype);
  if (data.length === 0) throw fault(TypeError, "the tensor's data is detached");
  throw fault(ShapeError, `the shape is ${list(shape)}, but the data has shape [${data.length}]`);
}

const refusing = (kind) => () => {
  throw new TypeError(`a Tensor is not ${kind}; its elements are in .data, or use .toArray()`);
};

const NO_LENGTH = { valueOf: refusing("an array, and has no length") };

const NO_ELEMENT = { valueOf: refusing("an array"), toString: refusing("an array") };

class Tensor {
  constructor(data, shape, dtype) {
    this.data = data;
    this.shape = shape;
    this.dtype = dtype;
  }

  toArray() {
    return reportingAs("toArray", () => {
      const { parts, name } = findDtype(this.dtype) ?? FLOAT32;
      const valueBytes =
        parts === 2 ? OBJECT_BYTES + 2 * ENTRY_BYTES : name.endsWith("int64") ? 3 * ENTRY_BYTES : 0;
      return nest(this.shape, readerOf(this), valueBytes);
    });
  }

  *[Symbol.iterator]() {
    const read = reportingAs("iterating", () => readerOf(this));
    for (let i = 0, size = sizeOf(this.shape); i < size; i++) {
      void this.data;
      yield read(i);
    }
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    const [kind, dtype] = isTable(this) ? [", quantised", "float32"] : ["", this.dtype];
    const heading = `Tensor ${this.dtype} ${list(this.shape)}${kind}`;
    try {
      return `${heading}${this.shape.length > 1 ? "\n" : " "}${valuesText(this.shape, readerOf(this), dtype)}`;
    } catch (error) {
      return `${heading}: ${/** @type {Error} */ (error).message}`;
    }
  }

  static {
    Object.defineProperties(this.prototype, {
      length: { value: NO_LENGTH, writable: true },
      0: { get: () => NO_ELEMENT, set: refusing("an array") },
      valueOf: { value: refusing("a number") },
    });
  }

  dispose() {}

  [DISPOSE]() {
    this.dispose();
  }
}




let residentBytes = 0;

const UNCLONEABLE = {
  resident: Symbol("a tensor in WebAssembly memory; send the copy index(tensor, [])"),
};

const { set } = Uint16Array.prototype;

function setBits(source, at) {
  if (arrayTypeOf(source)?.name === "Uint16Array") return set.call(this, source, at);
  const advice = "give it a Uint16Array, or store numbers with assign(tensor, [], values)";
  throw reportedAs(fault(TypeError, `this array holds the bits of floats; ${advice}`), "set");
}

const countResidentBytes = () => residentBytes;

class Resident extends Tensor {
  #block;
  #data;
  #dependants = [];

  constructor(block, { Class, name }, shape, dtype) {
    super(undefined, shape, dtype);
    this.#block = block;
    const length = block.bytes / Class.BYTES_PER_ELEMENT;
    this.#data = new Class(block.arena.buffer, block.address, length);
    owners.set(this.#data, this);
    if (dtype.endsWith("float16") && name === "Uint16Array")
      Object.defineProperty(this.#data, "set", { value: setBits });
    residentBytes += block.bytes;
    Object.defineProperty(this, "data", Resident.#DATA);
    Object.assign(this, UNCLONEABLE);
  }

  static {
    Object.defineProperty(this.prototype, "data", { set() {} });
  }

  static #DATA = {
    enumerable: true,
    get() {
      if (this.#data) return this.#data;
      throw reportedAs(fault(TypeError, "the tensor has been disposed"), "data");
    },
  };

  static is = (value) => #block in value;

  static blockOf = (tensor) => tensor.#block;

  static adopt = (owner, dependant) => void owner.#dependants.push(dependant);

  get [Symbol.toStringTag]() {
    return "Tensor";
  }

  dispose() {
    if (!this.#block) return;
    this.#block.release();
    residentBytes -= this.#block.bytes;
    this.#block = this.#data = null;
    for (const dependant of this.#dependants) dependant.dispose();
  }
}

function checkKept(x, label) {
  if (Resident.is(x) && !Resident.blockOf(x)) throw fault(TypeError, `${label} has been disposed`);
}

function ownerOf(data, label, length = lengthOf(data)) {
  const owner = owners.get(data) ?? null;
  if (owner) checkKept(owner, label);
  try {
    if (length === 0) Float64Array.prototype.keys.call(data);
  } catch {
    throw fault(TypeError, `${label} is detached: its buffer was transferred or shrunk`);
  }
  return owner;
}



class View {
  strides = null;
  offset = 0;
  owner = null;
  role = "data";
  isCopy = false;
  isBare = false;
  encoding = null;
  givenShape = null;
  listStarts = null;

  constructor(data, arrayType, dtype, shape, label, length = lengthOf(data)) {
    this.data = data;
    this.arrayType = arrayType;
    this.dtype = dtype;
    this.shape = shape;
    this.label = label;
    this.length = length;
  }

  restrided(shape, strides, offset = this.offset) {
    const view = new View(this.data, this.arrayType, this.dtype, shape, this.label, this.length);
    view.strides = strides;
    view.offset = offset;
    view.owner = this.owner;
    view.role = this.role;
    view.isCopy = this.isCopy;
    view.isBare = this.isBare;
    view.encoding = this.encoding;
    view.givenShape = this.givenShape;
    view.listStarts = this.listStarts;
    return view;
  }

  but(changes) {
    return Object.assign(this.restrided(this.shape, this.strides), changes);
  }

  codes() {
    return this.encoding ? this.but({ encoding: null }) : this;
  }

  distinct() {
    const strides = stridesOf(this);
    const shape = this.shape.map((size, axis) => (strides[axis] === 0 ? Math.min(size, 1) : size));
    return this.but({ shape, strides, role: "data" });
  }

  movedTo(data, dtype = this.dtype) {
    const packed = stridesOf({ shape: this.distinct().shape });
    const strides = this.strides?.map((stride, axis) => stride && packed[axis]) ?? null;
    const arrayType = dtype === this.dtype ? this.arrayType : arrayTypeFor(dtype);
    const length = lengthOf(data);
    return this.but({ data, length, dtype, arrayType, strides, offset: 0, owner: null });
  }

  asGiven(coordinates) {
    const starts = this.listStarts?.filter((start) => start <= coordinates[0]);
    if (starts) return [starts.length - 1, coordinates[0] - starts[starts.length - 1]];
    return this.givenShape ? coordinatesOf(coordinates[0], this.givenShape) : coordinates;
  }

  checkAlive() {
    if (this.owner) checkKept(this.owner, this.label);
    else if (hasStorage(this.dtype) && lengthOf(this.data) < this.length)
      throw fault(TypeError, `${this.label} was detached or shrunk during the call`);
  }
}

function iota(shape, label, offset = 0) {
  const view = new View([], arrayTypeFor(STRING), IOTA, shape, label, sizeOf(shape));
  view.offset = offset;
  return view;
}



const namesColumnMajor = (order) =>
  typeof order === "string" && /^(f|fortran|col(umn)?.?major)$/i.test(order);

const OFFSET_NAMES = ["offset", "_offset", "byteOffset", "storageOffset", "storage_offset"];

const NPY_KINDS = { i: "int", u: "uint", f: "float", c: "complex" };

const twoNamesFault = (label, ours, theirs) =>
  fault(TypeError, `${label} has ${ours} and ${theirs}, which differ; give only one of them`);

function either(ours, theirs, label, ourName, theirName) {
  if (ours == null || theirs == null) return ours ?? theirs;
  const first = readIntegers(ours, `the ${ourName}`, label);
  if (sameShape(first, readIntegers(theirs, `the ${theirName}`, label))) return first;
  throw twoNamesFault(label, ourName, theirName);
}

const NDARRAY_NAMES = ["array", "generic", "buffer", "uint8_clamped", "bigint64", "biguint64"];
const NDARRAY_DTYPES = [null, null, "uint8", "uint8", "int64", "uint64"];

function declaredDtype(x, label) {
  const { dtype, type } = x;
  if (dtype != null && type != null && dtype !== type && findDtype(type))
    throw twoNamesFault(label, "dtype", "type");
  const name = dtype ?? type;
  if (x.stride != null && NDARRAY_NAMES.includes(name))
    return NDARRAY_DTYPES[NDARRAY_NAMES.indexOf(name)];
  const code = x.fortranOrder != null && typeof name === "string" && /^([biufcU])(\d+)$/.exec(name);
  if (!code) return name;
  const [, kind, bytes] = code;
  if (name === "f2" && x.data?.BYTES_PER_ELEMENT === 4) return null;
  return kind === "b" ? "bool" : kind === "U" ? "string" : NPY_KINDS[kind] + 8 * Number(bytes);
}

function checkExposed(x, label) {
  if (typeof x.load === "function" && x.data == null)
    throw fault(
      TypeError,
      `${label} is still in its file; use its own methods, or await its load()`,
    );
  const isLazy = typeof x.dataSync === "function" && typeof x.data === "function";
  if (!isLazy && !(typeof x.getChildAt === "function" && x.shape == null)) return;
  const [name, advice] = isLazy ? lazyTensorAdvice(x) : arrowAdvice(x);
  throw fault(TypeError, `${label} is ${name}; if it is called t, pass ${advice}`);
}

function lazyTensorAdvice(x) {
  const fields = "dataSync(), shape: t.shape, dtype: t.dtype }";
  if (!("ref" in x)) return ["a TensorFlow.js tensor", `{ data: t.${fields}`];
  return ["a jax-js array", x.dtype === "bool" ? "t.ref.js()" : `{ data: t.ref.${fields}`];
}

function arrowAdvice({ schema, nullCount, type }) {
  if (schema) return ["an Arrow table", "Array.from(t.getChild(name)) for each column"];
  const why = nullCount > 0 ? " to takeEach, since it has nulls, which toArray() would drop" : "";
  const isPlain = !why && (type?.typeId === 2 || (type?.typeId === 3 && type.precision > 0));
  const advice = `Array.from(t)${why || ", since toArray() may give the stored bits"}`;
  return ["an Arrow vector", isPlain ? "t.toArray()" : advice];
}

const mentionsLayout = (x) =>
  Boolean(x.fortranOrder || x.fortran_order || x.order || x.layout || x.storage || x.byteStrides);

const mentionsNulls = (x) => Boolean(x.nullCount || x.nullBitmap || x.validity);

function isRowMajor(strides, shape) {
  const units = stridesOf({ shape })
    .map((stride, axis) => Number(strides[axis]) / stride)
    .filter((_, axis) => shape[axis] > 1);
  return units.every((unit) => unit > 0 && unit === units[0]);
}

const nullsField = (fields) =>
  fields.nullCount > 0
    ? "nullCount"
    : fields.nullCount !== 0 && ["nullBitmap", "validity"].find((name) => fields[name]?.length > 0);

function offsetField(fields, { shape, strides, data, dtype, length }) {
  let span = 1;
  for (const [axis, size] of shape.entries())
    span += (size - 1) * Math.abs(strides?.[axis] ?? Infinity);
  const isOwn = !Array.isArray(data) && fields.byteOffset === byteOffsetOf(data);
  const isOffset = (/** @type {string} */ name) =>
    fields[name] > 0 && !(name === "byteOffset" && isOwn);
  return span * dtype.parts < length && OFFSET_NAMES.find(isOffset);
}

function orderField(fields, shape) {
  const hasOthers = (/** @type {any} */ steps) =>
    typeof steps === "object" && steps?.length === shape.length && !isRowMajor(steps, shape);

  const strides = ["strides", "stride", "byteStrides"].find((name) => hasOthers(fields[name]));
  if (strides || !orderMatters(shape)) return strides;
  const flag = ["fortranOrder", "fortran_order"].find((name) => fields[name]);
  return flag ?? ["order", "layout"].find((name) => namesColumnMajor(fields[name]));
}

const orderMatters = (shape) => shape.filter((size) => size > 1).length > 1;

const fortranStrides = ({ fortranOrder }, shape) =>
  fortranOrder && orderMatters(shape) ? shape.map((_, a) => sizeOf(shape.slice(0, a))) : null;

function checkLayout(x, view, hasOffset, hasStrides) {
  const mayHide = (view.strides && !hasOffset) || mentionsLayout(x) || mentionsNulls(x);
  if (!mayHide || sizeOf(view.shape) === 0) return;
  for (const holder of ["", "storage", "layout"]) {
    const fields = holder ? x[holder] : x;
    if (!fields || typeof fields !== "object") continue;
    const nulls = nullsField(fields);
    const isStrided = hasStrides || view.strides;
    const unread = isStrided
      ? !hasOffset && offsetField(fields, view)
      : orderField(fields, view.shape);
    const name = nulls || unread;
    if (!name) continue;
    const advice = nulls
      ? "a tensor has no missing values, so fill them in, or pass { data, shape } to ignore them"
      : "pass { data, shape, strides, offset }, counting in elements";
    const field = holder ? `${holder}.${name}` : name;
    throw fault(TypeError, `${view.label} has ${field}, which is not read; ${advice}`);
  }
}



const COPIERS = {
  int32(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "number" && (value | 0) === value; i++) data[at + i] = value;
    return i;
  },
  float64(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "number"; i++) data[at + i] = value;
    return i;
  },
  bool(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "boolean"; i++) data[at + i] = +value;
    return i;
  },
  other(values, count, data, at, i = 0) {
    const type = Array.isArray(data) ? "string" : "bigint";
    for (let value; i < count && typeof (value = values[i]) === type && (data[at + i] = value, data[at + i] === value);) i++;
    return i;
  },
};

function dtypeFor(first, wanted) {
  if (typeof first === "bigint") return wanted === UINT64 ? UINT64 : INT64;
  if (typeof first === "number") return wanted === INT32 ? INT32 : FLOAT64;
  return typeof first === "boolean" ? BOOL : typeof first === "string" ? STRING : FLOAT64;
}

function newView(dtype, shape, label, arrayType = arrayTypeFor(dtype)) {
  const length = sizeOf(shape);
  const view = new View(
    newArray({ dtype, arrayType, shape, length }),
    arrayType,
    dtype,
    shape,
    label,
    length,
  );
  view.isCopy = true;
  return view;
}

function misfit$1(view, item, at, depth) {
  const { label, shape, dtype, listStarts } = view;
  const sizes = shape.map((size) => size || 1);
  const path = listStarts ? view.asGiven([at]) : coordinatesOf(at, sizes).slice(0, depth);
  const place = depth > 0 ? label + list(path) : label;
  const found = Array.isArray(item) ? `has length ${item.length}` : `is ${shown(item)}`;
  const type = dtype === BOOL ? "boolean" : dtype === STRING ? "string" : typeof view.data[0];
  if (Array.isArray(item) || depth < shape.length) {
    const rule = listStarts
      ? "each entry must be a flat list"
      : `it starts with shape ${list(shape)}`;
    return fault(ShapeError, `${label} is ragged: ${rule}, but ${place} ${found}`);
  }
  if (typeof item === type) {
    const limits = dtype === INT64 ? "-2^63 to 2^63 - 1" : "0 to 2^64 - 1";
    const text = `${label} holds ${item}n, beyond the limits of ${dtype.name}, ${limits}`;
    return fault(
      RangeError,
      dtype === INT64 ? `${text}; a BigUint64Array holds larger values` : text,
    );
  }
  const wanted = at > 0 ? `a ${type}, like the first value` : "a number, bigint, boolean or string";
  return fault(TypeError, `${place} must be ${wanted}, not ${shown(item)}`);
}

function copyList(view, values, count, at) {
  const done = (COPIERS[view.dtype.name] ?? COPIERS.other)(values, count, view.data, at);
  if (done === count || (view.dtype === INT32 && typeof values[done] === "number"))
    return done === count;
  throw misfit$1(view, values[done], at + done, view.shape.length);
}

function copyRow(view, row, at, depth) {
  const { label, shape, arrayType } = view;
  const type = arrayTypeOf(row);
  if (type) ownerOf(row, `a row of ${label}`);
  if (type === arrayType && lengthOf(row) === shape[depth]) {
    if (shape[depth] > 0) copyInto(view.data, row, at);
    return true;
  }
  const place =
    label +
    list(
      coordinatesOf(
        at,
        shape.map((size) => size || 1),
      ).slice(0, depth),
    );
  const found = type === arrayType ? `has length ${lengthOf(row)}` : `is ${shown(row)}`;
  const rule = `each row must be ${article(arrayType.name)} of length ${shape[depth]}, like the first`;
  throw fault(type === arrayType ? ShapeError : TypeError, `${rule}, but ${place} ${found}`);
}

function copyNested(view, item, at, depth, size) {
  const length = view.shape[depth];
  if (view.isBare && depth + 1 === view.shape.length) return copyRow(view, item, at, depth);
  if (!Array.isArray(item) || item.length !== length) throw misfit$1(view, item, at, depth);
  if (depth + 1 === view.shape.length) return copyList(view, item, length, at);
  const step = size / length;
  for (let i = 0; i < length; i++)
    if (!copyNested(view, item[i], at + i * step, depth + 1, step)) return false;
  return true;
}

function readNested(nested, label, wanted) {
  const shape = [];
  let [first, size] = [nested, 1];
  for (; Array.isArray(first); first = first[0]) {
    size *= first.length || 1;
    if (shape.push(first.length) <= NDG_MAX_RANK) continue;
    const problem = `is nested deeper than the limit of rank ${NDG_MAX_RANK}, or contains itself`;
    throw fault(RangeError, `${label} ${problem}`);
  }
  const rowType = arrayTypeOf(first);
  const dtype = rowType?.dtype ?? dtypeFor(first ?? 0, wanted);
  checkArraySize(shape, label, dtype === STRING ? ENTRY_BYTES : 0);
  if (rowType) size *= shape[shape.push(lengthOf(/** @type {any} */ (first))) - 1] || 1;
  const view = newView(dtype, shape, label, rowType);
  view.isBare = rowType !== undefined;
  const fits =
    shape.length > 0 ? copyNested(view, nested, 0, 0, size) : copyList(view, [nested], 1, 0);
  return fits ? view : readNested(nested, label, FLOAT64);
}

const isList = (given) => Array.isArray(given) || arrayTypeOf(given) !== undefined;

const isRagged = (given) =>
  Array.isArray(given) &&
  isList(given[0]) &&
  !Array.isArray(given[0][0]) &&
  given.some((each) => !Array.isArray(each) || each.length !== given[0].length);

function joinLists(given, label, wanted) {
  checkArraySize([given.length], label);
  const [lists, listStarts] = [given.slice(), new Float64Array(given.length)];
  let length = 0;
  for (let i = 0; i < listStarts.length; length += lists[i++].length) {
    listStarts[i] = length;
    if (isList(lists[i])) continue;
    const problem = `${label}[${i}] is not a flat list`;
    throw fault(ShapeError, `${label} is lists of different lengths, but ${problem}`);
  }
  checkArraySize([length], "the lists together");
  const first = lists.find((each) => each.length > 0) ?? [0];
  const dtype = dtypeFor(first[0], arrayTypeOf(first)?.dtype === UINT64 ? UINT64 : wanted);
  const view = newView(dtype, [length], label);
  view.listStarts = listStarts;
  const fits = listStarts.every((start, i) =>
    copyList(view, lists[i], ((listStarts[i + 1] ?? length) - start) | 0, start | 0),
  );
  return fits ? view : joinLists(lists, label, FLOAT64);
}



function readArray(data, arrayType, label, shape) {
  const length = lengthOf(data);
  const view = new View(data, arrayType, arrayType.dtype, shape ?? [length], label, length);
  view.isBare = true;
  view.owner = ownerOf(data, label, length);
  return view;
}

function readStorage(data, dtypeName, shape, label) {
  const arrayType = arrayTypeOf(data);
  if (!arrayType && (!Array.isArray(data) || Array.isArray(data[0]) || arrayTypeOf(data[0]))) {
    const found = `not ${Array.isArray(data) ? "nested arrays" : shown(data)}`;
    throw fault(TypeError, `the data of ${label} must be a typed array or a flat array, ${found}`);
  }
  const view = arrayType
    ? readArray(data, arrayType, label, shape)
    : readNested(data, label, FLOAT64).but({ shape });
  view.isBare &&= dtypeName == null;
  if (dtypeName == null || dtypeName === view.dtype.name) return view;
  const { holders } = (view.dtype = dtypeNamed(dtypeName));
  if (holders.includes(view.arrayType.name)) return view;
  const holder = arrayTypeFor(view.dtype);
  if (!arrayType && data.length === 0)
    return new View(new holder.Class(0), holder, view.dtype, shape, label);
  const wanted = article(holders.join(" or ")) + (view.dtype === STRING ? " of strings" : "");
  const found = article(arrayType?.name ?? "Array");
  throw fault(TypeError, `${label} has dtype ${dtypeName}, which needs ${wanted}, not ${found}`);
}

function checkStrides({ shape, strides, label }) {
  if (strides === null || strides.length === shape.length) return;
  const layout = `shape ${list(shape)} but strides ${list(strides)}`;
  throw fault(ShapeError, `${label} has ${layout}; give one stride for each axis`);
}

function checkBounds(view) {
  const { shape, strides, offset, label } = view;
  const [held, size] = [view.length / view.dtype.parts, sizeOf(shape)];
  if (strides === null && offset === 0 && size === held) return;
  let problem = ` has shape ${list(shape)}, which is ${size} elements, but its data has shape [${held}]`;
  if (strides !== null) {
    checkStrides(view);
    const travels = strides.map((stride, axis) => (shape[axis] - 1) * stride);
    const [lowest, highest] = [Math.min, Math.max].map((pick) =>
      travels.reduce((sum, each) => sum + pick(each, 0), offset),
    );
    if (size === 0 || (lowest >= 0 && highest + 1 <= held)) return;
    problem = `, with shape ${list(shape)}, strides ${list(strides)} and offset ${offset}, reaches positions ${lowest} to ${highest}, but its data has shape [${held}]`;
  } else if (!Number.isInteger(held))
    problem = ` is complex, so its data must hold pairs, not ${view.length} numbers`;
  else if (offset !== 0) problem = " has an offset but no strides; give both, or a subarray";
  throw fault(ShapeError, label + problem);
}

function storedBytes(data, shape, format, label) {
  const view = ArrayBuffer.isView(data) && viewOf(data, label);
  if (!view || view.dtype.bytes !== 1)
    throw fault(TypeError, `${label} has dtype ${format.name}, so its data must be a Uint8Array`);
  const bytes = Math.ceil(sizeOf(shape) / format.blockLength) * format.blockBytes;
  if (view.length === bytes) return view;
  const needs = `has shape ${list(shape)}, which is ${bytes} bytes of ${format.name}`;
  throw fault(ShapeError, `${label} ${needs}, but its data has shape [${view.length}]`);
}

function readEncoding(x, shape, dtype, label) {
  const [format, size] = [findFormat(dtype), x.blockSize];
  const allowed =
    "only integers of 2, 4 or 8 bits and floats of 8 take scales, zeroPoints and biases";
  if (!format || (!format.scaled && hasFactors(x)))
    throw fault(TypeError, `${label} has dtype ${dtype}, and ${allowed}`);
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  const factors = FACTOR_NAMES.filter((name) => x[name] != null).map((name) => {
    const view = realsOf(x[name], name, name !== "zeroPoints");
    return layFactor(name, view, shape, blockSize);
  });
  return { format, shape, factors, blockSize };
}

function notTensor(x, label) {
  const wanted = "a typed array, nested arrays, a single value or { data, shape }";
  return fault(TypeError, `${label} must be ${wanted}, not ${shown(x)}`);
}

function readObject(x, label, blanks) {
  checkKept(x, label);
  const { data, stride, offset: ownOffset } = x;
  if (!ArrayBuffer.isView(data)) checkExposed(x, label);
  const sizes = either(x.shape, x.dims, label, "shape", "dims");
  if (sizes == null)
    throw data == null ? notTensor(x, label) : fault(TypeError, `${label} has data but no shape`);
  const shape = readShape(sizes, "the shape", label);
  const theirs = typeof stride === "function" ? null : stride;
  const steps = either(x.strides, theirs, label, "strides", "stride");
  const strides = steps == null ? null : readIntegers(steps, "the strides", label);
  const start =
    ownOffset ?? (strides && data && x.storage?.data === data ? x.storage.offset : null);
  const offset = start == null ? 0 : readInteger(start, "the offset", label);
  const dtype = declaredDtype(x, label);

  const packed = dtype === arrayTypeOf(data)?.dtype.name ? null : storedFormat(dtype);
  if (packed && (offset !== 0 || !isRowMajor$1({ shape, strides })))
    throw fault(ShapeError, `${label} has dtype ${dtype}, so it cannot have strides or an offset`);
  const inBytes = packed && shapeInBytes(shape, packed);
  const view = packed
    ? storedBytes(data, shape, packed, label).but({ shape })
    : readStorage(blanks ?? data, dtype ?? (blanks && "string"), shape, label);
  if (!packed) {
    const isWhole = strides && offset === 0 && sizeOf(shape) * view.dtype.parts === view.length;
    view.strides = isWhole && isRowMajor$1({ shape, strides }) ? null : strides;
    view.offset = offset;
    checkBounds(view);
    if (!strides) view.strides = fortranStrides(x, shape);
  }
  checkLayout(x, view, start != null, strides !== null);
  if (inBytes) view.shape = inBytes;
  if (view.dtype.bytes === 1 && view.dtype !== STRING) checkSpelling(x, label);
  if (packed || hasFactors(x))
    view.encoding = readEncoding(x, shape, (packed || view.dtype).name, label);
  return view;
}

function readTensor(x, label = X, wanted = FLOAT64) {
  if (x == null) throw notTensor(x, label);
  if (x instanceof View) return x;
  const arrayType = ArrayBuffer.isView(x) && arrayTypeOf(x);
  let view;
  if (arrayType) view = readArray(x, arrayType, label);
  else if (typeof x === "object" && !Array.isArray(x)) view = readObject(x, label);
  else view = readNested(x, label, wanted);
  if (wanted === INT32) view.role = "indices";
  return view;
}

function viewOf(x, label, wanted) {
  const view = readTensor(x, label, wanted);
  if (view.encoding) throw codesFault(view);
  return view;
}

function realsOf(x, label, mayBeBits = false) {
  const view = viewOf(x, label);
  if (!isReal(view.dtype))
    throw fault(TypeError, `${view.label} must hold real numbers, not ${view.dtype.name}`);
  if (!mayBeBits || !view.isBare || view.dtype.name !== "uint16") return view;
  const advice = 'pass { data, shape, dtype } with "float16", "bfloat16" or "uint16"';
  const problem = `${view.label} is a Uint16Array, which may hold integers or the bits of floats`;
  throw fault(TypeError, `${problem}; ${advice}`);
}




const MODE_OPTIONS = ["mode", "fromEnd", "fillValue"];
const GATHER_OPTIONS = [...MODE_OPTIONS, "out", "dtype"];

const NO_FILL = new Uint8Array();

const NO_OPTIONS = {};

const offer = (names) =>
  names.length > 0 ? `the options are ${names.join(", ")}` : "there are no options";

const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";

function refuseOptions([options]) {
  if (typeof options !== "number") readOptions(/** @type {{}} */ (options), []);
}

function readOptions(options, names, label = "options") {
  if (options == null) return NO_OPTIONS;
  if (options.constructor !== Object && !isRecord(options))
    throw fault(TypeError, `${label} must be an object, not ${shown(options)}; ${offer(names)}`);
  for (const name in options) {
    if (names.includes(name) || options[name] == null) continue;
    const problem =
      name === "data" ? `a tensor stands where ${label} belong` : `unknown option ${shown(name)}`;
    throw fault(TypeError, `${problem}; ${offer(names)}`);
  }
  return options;
}

function readChoice(given, names, label) {
  const choice = names.indexOf(/** @type {string} */ (given));
  if (choice >= 0) return choice;
  const problem = typeof given === "object" ? `${label} cannot be` : `unknown ${label}`;
  throw fault(TypeError, `${problem} ${shown(given)}; use one of ${names.map(shown).join(", ")}`);
}

function readBoolean(given, label) {
  if (typeof given === "boolean") return given;
  throw fault(TypeError, `${label} must be true or false, not ${shown(given)}`);
}

const readAxis = (given, absent) => readInteger(given ?? absent ?? given, AXIS);

const readBatchDims = (given) => (given == null ? 0 : readInteger(given, BATCH_DIMS));

function readRule({ mode: name, fromEnd, fillValue }, dtype, usualFromEnd) {
  const mode = name == null ? NDG_RAISE : readChoice(name, MODE_NAMES, "mode");
  const fills = (mode === NDG_FILL || fillValue != null) && hasStorage(dtype);
  const entries = fills ? entriesFor(fillValue, dtype, term("fillValue")) : null;
  const isText = dtype === STRING;
  const fill =
    entries && !isText ? new Uint8Array(arrayTypeFor(dtype).Class.from(entries).buffer) : NO_FILL;
  usualFromEnd ??= mode !== NDG_CLIP && mode !== NDG_REFLECT;
  fromEnd = readBoolean(fromEnd ?? usualFromEnd, "fromEnd");
  const fillText = (isText && entries?.[0]) || "";
  return { mode, fromEnd, ignores: false, ignored: 0n, fill, fillText };
}

function ignoring(rule, given, { dtype }, label) {
  if (given == null) return rule;
  const value = typeof given === "bigint" ? given : BigInt(readInteger(given, label));
  const held = dtype.name === "uint64" ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return { ...rule, ignores: held === value, ignored: value };
}




const TABLE = term("table");

const NO_FACTOR = { matrix: null, blockSize: 1 };

const isZero = ({ isSingle, given }) => isSingle && Number(given.data[given.offset]) === 0;

function tableOf(x, label = TABLE, isScored = false) {
  const view = readTensor(x, label);
  const { encoding } = view;
  const format = encoding?.format ?? formatNamed(view.dtype.name);
  const { shape } = encoding ?? view;
  if (shape.length !== 2)
    throw fault(ShapeError, `${label} must have shape [rows, columns], not ${list(shape)}`);
  if (!format.scaled) checkSpelling(x, label);
  function factor(name) {
    const found = encoding?.factors.find((each) => each.name === name);
    const mayDrop = name === "zeroPoints" || (name === "biases" && isScored);
    return !found || (mayDrop && isZero(found)) ? NO_FACTOR : found;
  }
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

function firstRows(table, rows) {
  const cut = (view) => view.restrided([rows, view.shape[1]], stridesOf(view));
  const factors = FACTOR_NAMES.map((name) => {
    const { matrix, blockSize } = table[name];
    return [name, { matrix: matrix && cut(matrix), blockSize }];
  });
  return { ...table, ...Object.fromEntries(factors), rows, values: cut(table.values) };
}


function storeEntries(target, values, label, positions) {
  try {
    for (let i = 0; i < values.length; i++) target[positions ? positions[i] : i] = values[i];
  } catch (cause) {
    const problem = Object.isFrozen(target) ? "is frozen" : "has an entry that cannot be set";
    throw fault(TypeError, `${label} ${problem}`, { cause });
  }
}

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




function readOut(out, dtype, label = "out") {
  if (out == null) return null;
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (!flat && typeof out === "object") checkKept(out, label);
  const data = flat ? out : out.data;
  const strings = Array.isArray(data) ? data : null;
  if (dtype === STRING ? !strings || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    checkExposed(out, label);
    const holder = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    const wanted = `${holder}, or a tensor with one as its data`;
    throw fault(TypeError, `${label} must be ${wanted}, not ${shown(out)}`);
  }
  if (strings) checkHeapSpace(3 * strings.length * ENTRY_BYTES, label);
  const view = strings
    ? readObject(flat ? { shape: [strings.length] } : out, label, Array(strings.length).fill(""))
    : viewOf(out, label);
  const { name } = view.dtype;
  if (view.dtype !== dtype && !(flat && dtype.holders.includes(view.arrayType.name)))
    throw fault(TypeError, `${label} has dtype ${name}, but the result has dtype ${dtype.name}`);
  if (mayOverlapItself(view))
    throw fault(
      ShapeError,
      `the elements of ${label} must not overlap, but it has ${layoutOf(view)}`,
    );
  return { view, flat, strings, tensor: !flat && out instanceof Tensor ? out : null };
}

function checkFits({ view, flat }, { shape, length, dtype }) {
  view.checkAlive();
  if (flat ? view.length !== length : !sameShape(view.shape, shape)) {
    const pairs = dtype.parts === 2 && flat ? ", of two entries each" : "";
    const shapes = `${view.label} has shape ${list(view.shape)}, but the result has shape ${list(shape)}`;
    throw fault(ShapeError, shapes + pairs);
  }
}

function targetIn({ view }, { length, dtype }) {
  const { data } = view;
  if (lengthOf(data) === length || dtype === STRING) return data;
  const start = length > 0 ? view.offset * dtype.bytes : 0;
  return new view.arrayType.Class(bufferOf(data), byteOffsetOf(data) + start, length);
}

function resultIn(out, data, { shape, dtype }) {
  if (out?.tensor) return out.tensor;
  const result = new Tensor(data, shape, dtype.name);
  return out?.view.owner && data === out.view.data ? Object.assign(result, UNCLONEABLE) : result;
}




function indexFault({ views, culprit, refused, rule }) {
  const { label, dtype, role } = refused;
  const { axis, length, size } = culprit;
  const position = refused.asGiven(refused.shape.map((_, a) => culprit.position(a)));
  const exact = dtype.name === "uint64" ? BigInt.asUintN(64, culprit.index) : culprit.index;
  const index = dtype.bytes === 8 && role === "indices" ? exact : Number(exact);

  const place = position.length > 0 ? ` at ${label}${list(position)}` : "";
  const noun = role === "positions" ? "position" : "index";
  const subject = (role === "mask" ? "the true entry" : `${noun} ${index}`) + place;
  const data = views[0].role === "data" ? views[0].label : "shape";
  const target = axis < 0 ? `the flattened ${data}` : `${AXIS} ${axis}`;
  const window = size === length ? "" : `for a window of ${length - size + 1}, `;
  const start = !rule?.fromEnd ? 0 : window ? `${-length} to ${size - length - 1} and 0` : -length;
  const valid = `valid ${role === "positions" ? role : "indices"} are ${start} to ${size - 1}`;
  const range =
    size === 0
      ? "an empty axis has no valid index"
      : window + valid + (rule ? term("modeHint") : "");
  const advice = role === "mask" ? "only false entries may lie past it" : range;
  const fields = { index, position, axis: Math.max(axis, 0), size: length };
  return fault(IndexError, `${subject} is outside ${target} of size ${length}; ${advice}`, fields);
}

function valueFault({ views, report: { badValue, dtype } }) {
  const { integer, real } = badValue;
  const given = DTYPE_NAMES[badValue.dtype];
  const wide = given === "uint64" ? BigInt.asUintN(64, integer) : integer;
  const value = given.includes("float")
    ? real
    : given.endsWith("64") && views.length > 0
      ? wide
      : Number(wide);
  return misfitFault(`the value ${shown(value)}`, DTYPE_NAMES[dtype]);
}

function entryOf({ label, shape }, position) {
  const coordinates = [];
  for (let axis = shape.length - 1; axis >= 0; position = Math.floor(position / shape[axis--]))
    coordinates.unshift(position % shape[axis]);
  return shape.length > 0 ? label + list(coordinates) : label;
}

const misfit = (problem) => (failure) =>
  fault(
    ShapeError,
    `${problem(failure.facts, failure.views, failure.shape)}; ${shapesOf(failure.views)}`,
  );

const FAULTS = {
  [NDG_BAD_INDEX]: indexFault,
  [NDG_BAD_VALUE]: valueFault,
  [NDG_INPUT_CHANGED]: () =>
    fault(TypeError, "an input changed during the call; keep other threads from writing to it"),
  [NDG_BAD_ARGUMENT]: () =>
    fault(TypeError, "the module refused an argument that the binding had accepted"),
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
  [NDG_VALUES_MISMATCH]: misfit(
    (_, views, shape) =>
      `${views.at(-1)?.label} must broadcast to ${list(shape)}, the shape of the elements addressed`,
  ),
  [NDG_TOO_MANY_VISITS]: ({ facts: [count], views }) => {
    const visits = `it would visit ${count < 0 ? "2^53 or more" : count} elements`;
    return fault(RangeError, `${visits}, above the limit of 2^36; ${shapesOf(views)}`);
  },
  [NDG_LINE_TOO_LONG]: ({ facts }) => tooLongFault(facts[0]),
  [NDG_LEADING_MISMATCH]: misfit(
    (_, [sorted, values]) =>
      `${sorted.label} must have one axis, or all but the last of those of ${values.label}`,
  ),
  [NDG_NOT_A_LIST]: ({ facts: [which, length], views }) => {
    const { label, role, shape } = views[which];
    const wanted = `${role === "indices" ? "one number, or " : ""}1-D${length < 0 ? "" : `, of length ${length}`}`;
    return fault(ShapeError, `${label} must be ${wanted}, but has shape ${list(shape)}`);
  },
  [NDG_NEGATIVE_COUNT]: ({ facts: [at, count], views: [counts] }) =>
    fault(RangeError, `a count must be 0 or more, but ${entryOf(counts, at)} is ${count}`),
  [NDG_SUM_OVERFLOW]: ({ facts: [at], views: [x], report }) =>
    misfitFault(
      x.shape.length > 0 ? `the sum up to ${entryOf(x, at)}` : `the sum of ${x.label}`,
      DTYPE_NAMES[report.dtype],
    ),
  [NDG_NOT_FINITE]: ({ facts: [row], views: [{ label, shape }] }) => {
    const place = shape.length > 2 ? entryOf({ label, shape: shape.slice(0, -1) }, row) : label;
    const name = shape.length === 2 ? `row ${row} of ${label}` : place;
    return fault(RangeError, `${name} has a NaN, an infinity or a value too large for the format`);
  },
  [NDG_BAD_SLICING]: misfit(
    ([rule, n], [x, starts]) => slicingRules(n, x.label, starts.label)[rule],
  ),
};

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

const faultFor = (status, failure) => FAULTS[status](failure);




const SMALL_BYTES = 4096;

class Message {
  #tensors = [];
  #next;
  copies = null;
  target = null;

  constructor(arena) {
    this.arena = arena;
    this.wasm = arena.wasm;
    this.#next = arena.messageAt;
  }

  #reserve(bytes) {
    const at = this.#next;
    this.#next += (bytes + 15) & -16;
    return at;
  }

  setWord(at, value) {
    this.arena.words[at >> 2] = value;
  }

  setBoolean(at, value) {
    this.arena.bytes[at] = value ? 1 : 0;
  }

  setInteger(at, value) {
    this.setWord(at, value);
    this.setWord(at + 4, (value | 0) === value ? value >> 31 : Math.floor(value / 2 ** 32));
  }

  setBigInt(at, value) {
    if (value === 0n) this.setInteger(at, 0);
    else new DataView(this.arena.buffer).setBigInt64(at, value, true);
  }

  setBytes(at, values) {
    for (let i = 0; i < values.length; i++) this.arena.bytes[at + i] = values[i];
  }


  integer(value) {
    if (value === null) return 0;
    const at = this.#reserve(8);
    this.setInteger(at, value);
    return at;
  }

  integers(values) {
    const at = this.#reserve(8 * values.length);
    for (let i = 0; i < values.length; i++) this.setInteger(at + 8 * i, values[i]);
    return at;
  }

  struct(write, bytes, value) {
    const at = this.#reserve(bytes);
    write(this, at, value);
    return at;
  }

  structs(write, bytes, values) {
    const at = this.#reserve(bytes * values.length);
    for (const [i, value] of values.entries()) write(this, at + i * bytes, value);
    return at;
  }

  #smallArray(data, arrayType) {
    const { shift } = arrayType.dtype;
    const length = lengthOf(data);
    const used = this.#next - this.arena.messageAt;
    if (length === 0 || length > SMALL_BYTES >> shift || used > NDG_MESSAGE_BYTES / 4) return 0;
    const at = this.#reserve(length << shift);
    this.arena.arrayOf(arrayType).set(data, at >> shift);
    return at;
  }

  tensor(given) {
    if (given === null) return 0;
    const view = this.copies?.get(given) ?? given;
    const { data, dtype, shape, length, owner } = view;
    const staysPut = owner || Array.isArray(data) || view === this.target;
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

  viewAt(address) {
    return /** @type {View} */ (this.#tensors[this.#tensors.indexOf(address) + 1]);
  }
}



class Arena {
  #arrays = [];
  blocks = 0;
  exclusive = false;
  job = 0;
  messageAt = 0;

  constructor(module, memory) {
    const imports = /** @type {any} */ ({ env: { memory } });
    this.wasm = /** @type {any} */ ({ ...new WebAssembly.Instance(module, imports).exports });
    this.buffer = memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Int32Array(this.buffer);
    const parts = /** @type {ArenaReader} */ (ndgOpenArena(new Message(this)));
    this.job = parts.job;
    this.messageAt = parts.message;
    this.report = /** @type {ReportReader} */ (ndgReportOf(new Message(this)));
  }

  arrayOf({ id, Class }) {
    return (this.#arrays[id] ??= new Class(this.buffer));
  }

  copyOut(arrayType, address, length) {
    const start = address >>> arrayType.dtype.shift;
    return this.arrayOf(arrayType).slice(start, start + length);
  }

  addressOf({ owner, data }) {
    if (owner) return Resident.blockOf(owner)?.arena === this ? byteOffsetOf(data) : 0;
    return !Array.isArray(data) && bufferOf(data) === this.buffer ? byteOffsetOf(data) : 0;
  }


  wordAt(at) {
    return this.words[at >> 2];
  }

  addressAt(at) {
    const word = this.words[at >> 2];
    return word < 0 ? word + 2 ** 32 : word;
  }

  booleanAt(at) {
    return this.bytes[at] !== 0;
  }

  integerAt(at) {
    const low = this.wordAt(at);
    const high = this.wordAt(at + 4);
    return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
  }

  bigIntAt(at) {
    return new DataView(this.buffer).getBigInt64(at, true);
  }
}


const EMPTY = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const WITH_SIMD = [...EMPTY, 1, 5, 1, 0x60, 1, 0x7b, 0];

const startEmpty = () => new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(EMPTY)));

function diagnosis() {
  if (typeof WebAssembly === "undefined")
    return "this host has WebAssembly turned off; turn it on, or leave its JIT-less or lockdown mode";
  if (!WebAssembly.validate(Uint8Array.from(WITH_SIMD)))
    return "this host's WebAssembly has no SIMD; use a current browser or Node, on a processor with SSE4.1 or NEON";
  try {
    startEmpty();
  } catch {
    return `this host forbids compiling WebAssembly; add 'wasm-unsafe-eval' to the script-src of its content security policy, or bundle with the "workerd" condition`;
  }
}

function embeddedBytes() {
  const [FIRST, DIGITS, LAST] = [35, 88, 122];
  const text = moduleText;
  const bytes = new Uint8Array(text.length);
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

let compiled;

const useModule = (module) => void (compiled = module);

const compiledModule = () => (compiled ??= compile());




const [PAGE_BYTES, MiB] = [65536, 2 ** 20];
const MOST_PAGES = 65535;
const FIRST_PAGES = (32 * MiB) / PAGE_BYTES;
const SLACK_BYTES = 32 * MiB;
const MODEST_BYTES = 128 * MiB;
const LARGE_BYTES = 112 * MiB;
const MANY_ARENAS = 12;

const MOST_BLOCK_BYTES = MOST_PAGES * PAGE_BYTES - HEAP_START - NDG_BLOCK_OVERHEAD;
const BLOCK_LIMIT = `the limit in one piece is ${MOST_BLOCK_BYTES} bytes, just under 4 GiB`;

const arenas = [];

let spare = null;

function swapSpare(arena) {
  const box = spare?.deref() ?? { arena: null };
  const old = box.arena;
  box.arena = arena;
  if (arena && box !== spare?.deref() && globalThis.WeakRef) spare = new WeakRef(box);
  return old;
}

function dropIdleArena() {
  const idle = arenas.findIndex(({ blocks }) => blocks === 0);
  return idle >= 0 && arenas.splice(idle, 1).length > 0;
}

function newMemory(pages) {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    return null;
  }
}

const pagesFor = (bytes) => Math.ceil((HEAP_START + bytes + NDG_BLOCK_OVERHEAD) / PAGE_BYTES);

function hostLimitFault(bytes, wish) {
  const advice = newMemory(1)
    ? `though it gives smaller ones; dispose of tensors, pass typed arrays as they are, or raise its limit, such as V8's --wasm-max-mem-pages`
    : `and any other; each reserves up to 10 GiB of address space, so dispose of tensors, raise ulimit -v, or start Node with --disable-wasm-trap-handler`;
  const problem = `this host refused a WebAssembly memory of ${bytes} bytes`;
  return fault(RangeError, `${wish}${problem}, ${advice}`);
}

function addArena(wanted, least, wish = "", exclusive = false) {
  const module = compiledModule();
  let arena = swapSpare(null);
  const sparePages = (arena?.buffer.byteLength ?? 0) / PAGE_BYTES;
  if (sparePages < least || sparePages > 2 * wanted) arena = null;
  for (let pages = wanted; !arena; pages = Math.max(pages >> 1, least)) {
    const memory = newMemory(pages) ?? (dropIdleArena() ? newMemory(pages) : null);
    if (memory) arena = new Arena(module, memory);
    else if (pages === least) throw hostLimitFault(least * PAGE_BYTES, wish);
  }
  arena.exclusive = exclusive;
  arenas.unshift(arena);
  return arena;
}

const oldestArena = (wish = "") => arenas.at(-1) ?? addArena(FIRST_PAGES, pagesFor(0), wish);

const bytesIn$1 = (some) => some.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);

const countHeapBytes = () => (oldestArena(), bytesIn$1(arenas));

const countBlocks = () => arenas.reduce((sum, { blocks }) => sum + blocks, 0);

function release(arena, address) {
  ndgRelease(new Message(arena), { address });
  const isKept = arena === oldestArena() && arena.buffer.byteLength <= FIRST_PAGES * PAGE_BYTES;
  if (--arena.blocks > 0 || isKept) return;
  arenas.splice(arenas.indexOf(arena), 1);
  swapSpare(arena);
}

function blockIn(arena, bytes, zeroed) {
  const address = ndgAllocate(new Message(arena), { bytes, zeroed });
  if (address === 0) return null;
  arena.blocks++;
  return { arena, address, bytes, release: () => release(arena, address) };
}

const sharedArenas = () => arenas.filter((arena) => !arena.exclusive);
const sharedBytes = () => bytesIn$1(sharedArenas());

function sharedBlock(bytes, zeroed, near) {
  const isVast = (/** @type {Arena} */ { buffer }) => Number(buffer.byteLength > MODEST_BYTES);
  const shared = sharedArenas().sort((a, b) => isVast(a) - isVast(b));
  for (const arena of near ? [near, ...shared] : shared) {
    const block = blockIn(arena, bytes, zeroed);
    if (block) return block;
  }
  return null;
}

function reserve(bytes, zeroed, purpose, near) {
  const wish = `no room for ${purpose}, which takes ${bytes} bytes: `;
  if (bytes > MOST_BLOCK_BYTES) throw fault(RangeError, wish + BLOCK_LIMIT);
  if (pagesFor(bytes) <= FIRST_PAGES) oldestArena(wish);
  const exclusive = bytes > LARGE_BYTES && arenas.length < MANY_ARENAS;
  const block = exclusive ? null : sharedBlock(bytes, zeroed, near);
  if (block) return block;
  const roomy = Math.min(pagesFor(bytes + SLACK_BYTES), MODEST_BYTES / PAGE_BYTES);
  const least = pagesFor(bytes);
  const wanted = exclusive ? least : Math.max(least, roomy, pagesFor(sharedBytes()));
  const arena = addArena(Math.min(wanted, MOST_PAGES), least, wish, exclusive);
  return /** @type {ArenaBlock} */ (blockIn(arena, bytes, zeroed));
}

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


const HOST_COPY = 2 ** 30;

let seen = 0;

const noteMethods = (methods) => void (seen |= methods);

const noteHostCopy = () => noteMethods(HOST_COPY);

function takeMethods() {
  const methods = seen;
  seen = 0;
  return methods;
}



const WIDE_RUN = 160;
const LONGEST_COPY = 2 ** 30;
const CACHE_BYTES = 2 ** 20;
const BATCH = 128;

function moveBytes(to, from, offsets, first, end, width) {
  for (let i = first, at = first * width; i < end; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width !== 2) to.setUint8(at + width - 1, from.getUint8(offset + width - 1));
    if (width !== 1) to.setUint16(at, from.getUint16(offset, true), true);
  }
}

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

const bytesIn = ({ buffer, byteOffset }, start, bytes) =>
  new Uint8Array(buffer, byteOffset + start, bytes);

function moveRows(to, from, offsets, first, end, width, scatters) {
  const fit = Math.max(to.byteLength, from.byteLength) <= LONGEST_COPY;
  const target = bytesIn(to, 0, fit ? to.byteLength : 0);
  const source = bytesIn(from, 0, fit ? from.byteLength : 0);
  for (let i = first; i < end; i++) {
    const offset = offsets[i];
    if (offset < 0) continue;
    const at = scatters ? offset : i * width;
    const start = scatters ? i * width : offset;
    if (fit) target.set(source.subarray(start, start + width), at);
    for (let done = 0; !fit && done < width; done += LONGEST_COPY) {
      const bytes = Math.min(width - done, LONGEST_COPY);
      bytesIn(to, at + done, bytes).set(bytesIn(from, start + done, bytes));
    }
  }
}

const sink = new Int32Array(1);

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

function gatherStrings(result, at, data, offsets, width, fill) {
  for (const offset of offsets) {
    for (let k = 0; k < width; k++) result[at++] = offset < 0 ? fill : data[offset + k];
  }
}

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



class Result {
  constructor(layout, array) {
    this.layout = layout;
    this.array = array;
  }

  get data() {
    return (this.array ??= newArray(this.layout));
  }
}

function locate({ memory, tensor, offset }, message, result) {
  if (memory) return { buffer: message.arena.buffer, at: memory + offset, rest: undefined };
  const data = tensor ? message.viewAt(tensor).data : result.data;
  const rest = byteLengthOf(data) - offset;
  return { buffer: bufferOf(data), at: byteOffsetOf(data) + offset, rest };
}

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




const REPLACING = { reduction: NDG_REPLACE, arithmetic: NDG_WRAPPING, includesSelf: true };

function shapeIn(report) {
  const shape = new Array(Math.min(report.rank, NDG_MAX_RANK));
  for (let axis = 0; axis < shape.length; axis++) shape[axis] = report.shape(axis);
  return shape;
}

function failure(status, { message, views, rule }) {
  const { report } = message.arena;
  const { culprit } = report;
  const facts = [report.facts(0), report.facts(1)];
  const refused = message.viewAt(culprit.tensor);
  const shape = shapeIn(report);
  return faultFor(status, { views, facts, culprit, report, refused, rule, shape });
}

function asIntegers(view) {
  const x = view.distinct();
  const convertedTo = (dtype) =>
    view.movedTo(execute(ndgCopy, { x }, { dtype }).data, dtype).but({ role: "numbers" });
  try {
    return convertedTo(INT32);
  } catch {
    const numbers = copyOf(x);
    const i = numbers.findIndex((number) => !Number.isSafeInteger(number));
    if (i < 0) return convertedTo(INT64);
    const which = view.listStarts ? view.label + list(view.asGiven([i])) : `entry ${i}`;
    throw notIntegerFault(numbers[i], view.label, which);
  }
}

function describe(operation, args, form, arena, copies = null) {
  const { out, write } = form;
  const views = operation.tensorsOf(args).filter((view) => view !== null);
  if (write?.values) views.push(write.values);
  for (const view of views) {
    view.checkAlive();
    if (view.role === "indices" && view.dtype === FLOAT64 && !copies?.has(view))
      (copies ??= new Map()).set(view, asIntegers(view));
  }
  arena ??= arenaFor(out ? [...views, out.view] : views);
  const message = new Message(arena);
  message.copies = copies;
  if (write) message.target = views[0];
  const { rule } = /** @type {{ rule?: Rule }} */ (args);
  const { report } = arena;
  let status = operation.describe(message, args);
  if (status === NDG_OK && form.dtype && hasStorage(form.dtype) && form.dtype.code !== report.dtype)
    status = ndgConvert.describe(message, { dtype: form.dtype.code });
  if (status === NDG_OK && write) status = ndgWrite.describe(message, write);
  if (status !== NDG_OK) throw failure(status, { message, views, rule });

  const dtype = ELEMENT_TYPES[report.dtype];
  const arrayType =
    (dtype === form.dtype && form.arrayType) ||
    (dtype === views[0]?.dtype ? views[0].arrayType : arrayTypeFor(dtype));
  const layout = { dtype, arrayType, shape: shapeIn(report), length: report.count * dtype.parts };
  return { message, views, rule, layout };
}

function needsCopy(view, { arena, target }) {
  if (view === target || !hasStorage(view.dtype)) return false;
  const picks = view.role !== "data";
  const mayChange = target && !view.isCopy;
  if (mayChange && overlap(view.data, target.data)) return true;
  if (mayChange && picks && isShared(bufferOf(view.data))) return true;
  if (!picks || view.strides === null || byteLengthOf(view.data) <= SMALL_BYTES) return false;
  return !arena.addressOf(view) && !isRowMajor$1(view.distinct());
}

function prepare(operation, args, form) {
  const job = describe(operation, args, form);
  const { message } = job;
  if (form.out) checkFits(form.out, job.layout);
  const unsafe = job.views.filter((view) => !message.copies?.has(view) && needsCopy(view, message));
  if (unsafe.length === 0) return job;
  const copies = message.copies ?? new Map();
  for (const view of unsafe) copies.set(view, snapshot(view));
  return describe(operation, args, form, message.arena, copies);
}

function drive(job, result, out, extra) {
  const { message } = job;
  const { request } = message.arena.report;
  ndgStart(message, { out, extra });
  for (let status = ndgStep(message); status !== NDG_OK; status = ndgStep(message)) {
    if (status >= NDG_BAD_INDEX) throw failure(status, job);
    serve(status, message, result, job.rule?.fillText ?? "");
    if (request.last) break;
  }
  noteMethods(message.arena.report.methods);
  return result;
}

function spreadInto({ view, strings }, data, { shape, arrayType, dtype }) {
  if (strings) {
    const positions = copyOf(view.but({ dtype: IOTA }));
    restoringOnError([strings], () => storeEntries(strings, data, view.label, positions));
    return strings.length === data.length && isRowMajor$1(view) ? strings : data;
  }
  const values = new View(data, arrayType, dtype, shape, "");
  const exact = isShared(bufferOf(view.data));
  run(ndgCopy, { x: view }, { write: { ...REPLACING, values, exact } });
  return data;
}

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

function borrowExtra(arena) {
  const { extraBytes: bytes, extraIsOptional } = arena.report;
  if (bytes === 0) return null;
  try {
    return reserve(bytes, false, "a temporary", arena);
  } catch (error) {
    if (extraIsOptional) return null;
    throw error;
  }
}

function execute(operation, args, form = {}) {
  const { out = null } = form;
  let job = prepare(operation, args, form);
  const { arena } = job.message;
  const extra = borrowExtra(arena);
  try {
    if (extra && extra.arena !== arena)
      job = describe(operation, args, form, extra.arena, job.message.copies);
    const scratch = extra?.address ?? 0;
    const data = form.write
      ? drive(job, new Result(job.layout, null), 0, scratch).array
      : produce(job, out, scratch);
    form.collect?.(job.message.arena);
    return resultIn(out, data, job.layout);
  } finally {
    extra?.release();
  }
}

let hook = null;

const run = (operation, args, form = {}) =>
  hook?.(operation, args, form) ?? execute(operation, args, form);

function withHook(given, body) {
  const outer = hook;
  hook = given;
  try {
    return body();
  } finally {
    hook = outer;
  }
}

const copyOf = (x, out) => run(ndgCopy, { x: x.but({ role: "data" }) }, { out }).data;

const snapshot = (view) => view.movedTo(copyOf(view.distinct()));

function countBy(operation, args) {
  hook?.(operation, args, {});
  const job = prepare(operation, args, {});
  drive(job, new Result(job.layout, null), 0, 0);
  return job.message.arena.report.count;
}

const countTrue = (mask) => countBy(ndgCount, { mask });

function rolesIn({ message, layout }) {
  const roles = [];
  for (let role; (role = ndgRoleOf(message, { operand: roles.length - 1 }));) {
    const { tupleAxis, component, axis, axes } = role;
    const walks = layout.shape.map((_, a) => /** @type {RoleReader} */ (role).walks(a));
    roles.push({ view: message.viewAt(role.tensor), tupleAxis, component, axis, axes, walks });
  }
  return roles;
}



const copied = (view) => view.restrided(view.shape, null).movedTo(copyOf(view));

const rowMajor = (view) => (isRowMajor$1(view) ? view : copied(view));

const elementsOf = (view) => elementReader(copyOf(view), view.dtype.name);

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

function asTensor(x, ...extra) {
  return reportingAs("asTensor", () => (refuseOptions(extra), described(readTensor(x))));
}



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
  const factors = encoding.factors.map((each) => ({ ...each, matrix: asRows(each.matrix) }));
  const matrix = asRows(view.codes()).but({
    encoding: { ...encoding, shape: [rows, columns], factors },
  });
  const args = { table: tableOf(matrix), rule: readRule({}, FLOAT32), normalize: false };
  let [first, values] = [0, new Float32Array()];
  return (i) => {
    if (i < first || i >= first + values.length) {
      const row = Math.floor(i / columns);
      const count = Math.min(Math.ceil(DECODED_AT_ONCE / columns), rows - row);
      const ids = iota([count], "", row);
      [first, values] = [row * columns, run(ndgEmbed, { ...args, ids }).data];
    }
    return values[i - first];
  };
});



function indicesOf(given, label = INDICES) {
  if (typeof given === "number") {
    if (!Number.isSafeInteger(given)) throw notIntegerFault(given, label, "it");
    return iota([], label, given);
  }
  const view = viewOf(given, label, INT32);
  const { dtype, role } = view;
  if (isInteger(dtype) || dtype === FLOAT64 || !hasStorage(dtype))
    return role === "data" ? view.but({ role: "indices" }) : view;
  const wanted = "an integer dtype, or be plain numbers";
  const hint = dtype === BOOL ? "; flatNonzero gives the positions of a mask's true entries" : "";
  throw fault(TypeError, `${view.label} must have ${wanted}, not ${dtype.name}${hint}`);
}

function maskOf(given, label = MASK) {
  const view = viewOf(given, label);
  if (view.dtype === STRING) throw fault(TypeError, `${view.label} must hold booleans or numbers`);
  return view.but({ role: "mask" });
}




const REAL_DTYPES = DTYPE_NAMES.slice(0, NDG_FLOAT64 + 1);

function holderOf(dtype, x) {
  if (dtype === x.dtype) return x.arrayType;
  const halves = arrayTypeNamed("Float16Array");
  const isNative = dtype.name === "float16" && halves.Class && x.arrayType.name !== "Uint16Array";
  return isNative ? halves : arrayTypeFor(dtype);
}

function readWanted(x, options, fromEnd, decodes, outLabel) {
  const name = options.dtype ?? (decodes ? "float32" : null);
  const asked = name === null ? x.dtype : ELEMENT_TYPES[readChoice(name, REAL_DTYPES, "dtype")];
  const dtype = hasStorage(x.dtype) ? asked : x.dtype;
  if (dtype !== x.dtype) realsOf(x);
  const rule = readRule(options, dtype, fromEnd);
  return { rule, out: readOut(options.out, dtype, outLabel), dtype, arrayType: holderOf(dtype, x) };
}

function checkResult(shape, { out, dtype, arrayType }) {
  if (out) checkFits(out, { dtype, shape, length: sizeOf(shape) * dtype.parts });
}

function formOf(options, dtype, others = []) {
  const { out } = readOptions(options, [...others, "out"]);
  return { out: readOut(out, dtype), dtype, arrayType: arrayTypeFor(dtype) };
}




const IDS = term("ids");
const WEIGHTS = term("weights");
const BAG_REDUCTIONS = REDUCTION_NAMES.slice(0, NDG_MAX + 1);
const ROW_OPTIONS = ["normalize", ...GATHER_OPTIONS];
const BAG_OPTIONS = ["offsets", "reduce", "weights", "mask", "ignoreIndex", ...ROW_OPTIONS];
const OWN_ROWS_OPTIONS = ["reduce", "weights", "mask", "normalize", "out", "dtype"];

function checkOffsets(ids, offsets) {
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

function readEntries(given, ids, label, entry, mayBeBits) {
  if (given == null) return null;
  const isLists =
    Array.isArray(given) && (isRagged(given) || (ids.listStarts && Array.isArray(given[0])));
  const view = realsOf(isLists ? joinLists(given, label, FLOAT64) : given, label, mayBeBits);
  const { shape, listStarts } = view;
  const count = sizeOf(ids.shape);
  let fits = sameShape(shape, ids.shape) || sameShape(shape, [count]);
  if (fits && listStarts) {
    const bags = ids.listStarts?.length ?? (ids.shape.length === 2 ? ids.shape[0] : 0);
    const startOf = (/** @type {number} */ bag) => ids.listStarts?.[bag] ?? bag * ids.shape[1];
    fits = listStarts.length === bags && listStarts.every((start, bag) => start === startOf(bag));
  }
  if (fits) return view;
  const wanted = `one ${entry} for each id${listStarts ? ", in lists as long as theirs" : ""}`;
  throw fault(ShapeError, `there must be ${wanted}; ${shapesOf([ids, view])}`);
}

function readBags(ids, given, isShort) {
  const reduction = readChoice(given.reduce ?? "mean", BAG_REDUCTIONS, term("reduce"));
  const starts = given.offsets ?? ids.listStarts;
  const offsets = starts == null ? null : idsOf(starts, "offsets");
  const { shape } = offsets ?? ids;
  if (offsets) checkOffsets(ids, offsets);
  else if (shape.length !== 1 && shape.length !== 2)
    throw fault(ShapeError, `${ids.label} must be 1-D or 2-D, not ${list(shape)}`);
  if (given.weights != null && reduction === NDG_MAX)
    throw fault(TypeError, `${WEIGHTS} cannot go with ${term("reduce")} "max"`);
  const count = offsets || shape.length === 2 ? shape[0] : 1;
  const weights = readEntries(given.weights, ids, WEIGHTS, "weight", isShort);
  const mask = readEntries(given.mask, ids, MASK, "entry of the mask");
  return { count, offsets, weights, mask, reduction };
}

const idsOf = (given, label) => indicesOf(viewOf(given, label, INT32));

const readNormalize = ({ normalize }) => readBoolean(normalize ?? false, "normalize");

function checkRowCount({ rows }) {
  if (rows <= NDG_MAX_TABLE_ROWS) return;
  throw fault(RangeError, `${TABLE} has ${rows} rows, above the limit of ${NDG_MAX_TABLE_ROWS}`);
}

function readPicks(table, givenIds, options, pools) {
  const given = /** @type {BagOptions & DtypeOption} */ (
    readOptions(options, pools ? BAG_OPTIONS : ROW_OPTIONS)
  );
  if (pools && REDUCTION_NAMES.includes(/** @type {string} */ (given.mode)))
    throw fault(TypeError, `unknown mode "${given.mode}"; mode is for ids, and reduce for the bag`);
  const normalize = readNormalize(given);
  const decodes = pools || normalize || table.dtype !== (given.dtype ?? "float32");
  const wanted = readWanted(table.values, given, false, decodes);
  if ((pools || normalize) && !isFloat(wanted.dtype) && /int32|64/.test(table.dtype)) {
    const problem = `the result is worked out in float32, which does not hold every ${table.dtype}`;
    throw fault(TypeError, `${problem}, so dtype cannot be ${wanted.dtype.name}`);
  }
  const inLists = pools && given.offsets == null && isRagged(givenIds);
  const ids = idsOf(inLists ? joinLists(givenIds, IDS, INT32) : givenIds, IDS);
  if (pools && wanted.rule.mode === NDG_FILL)
    throw fault(TypeError, 'a bag cannot use mode "fill"; skip an id with ignoreIndex or mask');
  wanted.rule = ignoring(wanted.rule, given.ignoreIndex, ids, term("ignoreIndex"));
  checkRowCount(table);
  const bags = pools ? readBags(ids, given, table.dtype.endsWith("float16")) : null;
  checkResult([...(bags ? [bags.count] : ids.shape), table.columns], wanted);
  return { ids, bags, normalize, wanted };
}




const OPEN_END = Number.MAX_SAFE_INTEGER;

function itemOf(type, indices, mask, start = 0, stop = 0, step = 0) {
  return { type, indices, mask, kept: 0, start, stop, step };
}

const maskItem = (mask) => itemOf(NDG_MASK, null, mask);

const WHOLE_AXIS = itemOf(NDG_SLICE, null, null, 0, OPEN_END, 1);
const SLICE = /^\s*(?:([-+]?\d+)\s*)?:\s*(?:([-+]?\d+)\s*)?(?::\s*(?:([-+]?\d+)\s*)?)?$/;

const isWholeSlice = ({ type, start, stop, step }) =>
  type === NDG_SLICE && start === 0 && stop === OPEN_END && step === 1;

const boundOf = (digits, absent) =>
  digits ? Math.max(-OPEN_END - 1, Math.min(+digits, OPEN_END)) : absent;

function readSlice(text, i) {
  if (text === ":") return WHOLE_AXIS;
  const parts = SLICE.exec(text);
  if (!parts && text.trim() === "...") return itemOf(NDG_ELLIPSIS, null, null);
  const wanted = 'a slice such as ":", "1:-1" or "::-2", or "..."';
  if (!parts) throw fault(TypeError, `${ITEMS}[${i}] must be ${wanted}, not ${shown(text)}`);
  const step = Math.max(boundOf(parts[3], 1), -OPEN_END);
  if (step === 0)
    throw fault(TypeError, `${ITEMS}[${i}] is the slice ${shown(text)}, whose step is 0`);
  const start = boundOf(parts[1], step > 0 ? 0 : OPEN_END);
  const stop = boundOf(parts[2], step > 0 ? OPEN_END : -OPEN_END - 1);
  return itemOf(NDG_SLICE, null, null, start, stop, step);
}

function isBool({ dtype, isBare, arrayType, label }) {
  if (!isBare || !(dtype === UINT8 || isFloat(dtype))) return dtype === BOOL;
  const asIndices = dtype === UINT8 ? 'dtype "uint8"' : "an Int32Array";
  const asMask = `${dtype === UINT8 ? "data" : "data: Uint8Array.from(flags)"}, shape, dtype: "bool"`;
  const problem = `${label} is ${article(arrayType.name)}, which may hold flags or indices`;
  throw fault(TypeError, `${problem}; for a mask pass { ${asMask} }, and for indices ${asIndices}`);
}

function readItem(item, i, isMask) {
  if (typeof item === "string") return readSlice(item, i);
  if (item === null) return itemOf(NDG_NEW_AXIS, null, null);
  const label = `${ITEMS}[${i}]`;
  const view = typeof item === "number" ? indicesOf(item, label) : viewOf(item, label, INT32);
  if (isMask(view === item ? view.but({ isBare: false }) : view)) return maskItem(maskOf(view));
  return itemOf(NDG_INDICES, indicesOf(view), null);
}

function readItems(items, isMask = isBool) {
  const wanted = "an array with an item for each axis";
  if (!Array.isArray(items))
    throw fault(TypeError, `${ITEMS} must be ${wanted}, not ${shown(items)}`);
  const { length } = items;
  if (length > NDG_MAX_ITEMS) {
    const problem = `${ITEMS} has ${length} items, above the limit of ${NDG_MAX_ITEMS}`;
    throw fault(ShapeError, `${problem}; to pick many entries of one axis, nest them: [[0, 2, \u{2026}]]`);
  }
  const read = new Array(length);
  for (let i = 0; i < length; i++) read[i] = readItem(items[i], i, isMask);
  return read;
}



const VALUES = term("values");
const WRITE_OPTIONS = ["reduce", "includeSelf", "mode", "fromEnd", "copy"];

const REDUCTIONS = ["sum", "prod", "min", "max", "mean"];

function readReduction({ reduce, includeSelf }, dtype) {
  const includesSelf = readBoolean(includeSelf ?? true, term("includeSelf"));
  if (reduce == null) {
    if (!includesSelf) throw fault(TypeError, `${term("includeSelf")} needs ${term("reduce")}`);
    return { reduction: NDG_REPLACE, includesSelf };
  }
  readChoice(reduce, REDUCTIONS, term("reduce"));
  const count = dtype === STRING ? 0 : dtype.parts === 2 ? 1 : dtype === BOOL ? 4 : 5;
  const allowed = REDUCTIONS.slice(0, count);
  if (!allowed.includes(reduce)) {
    const offer =
      allowed.length > 0 ? `use ${allowed.map(shown).join(", ")}` : "it can only be replaced";
    throw fault(TypeError, `${dtype.name} has no ${shown(reduce)}; ${offer}`);
  }
  return { reduction: REDUCTION_NAMES.indexOf(reduce), includesSelf };
}

function readWriteRule({ mode, fromEnd }, usualFromEnd) {
  if (mode != null) readChoice(mode, [...MODE_NAMES, "drop"], "mode");
  return readRule({ mode: mode === "drop" ? "fill" : mode, fromEnd }, IOTA, usualFromEnd);
}

function checkWritable(x, advice = term("copyHint")) {
  if (!x.isCopy && x.dtype !== STRING && !mayOverlapItself(x)) return;
  const problem =
    x.isCopy || x.dtype === STRING
      ? `${x.label} is held in JavaScript Arrays, which are not written in place`
      : `elements of ${x.label}, with ${layoutOf(x)}, may overlap`;
  throw fault(TypeError, `${problem}; ${advice}`);
}

const isPlain = ({ isCopy, isBare }) => isCopy && !isBare;

function asComplex({ data, shape, label }, dtype) {
  const [inPairs, arrayType] = [shape.at(-1) === 2, arrayTypeFor(dtype)];
  const entries = new arrayType.Class(inPairs ? data.length : 2 * data.length);
  for (let i = 0; i < data.length; i++) entries[inPairs ? i : 2 * i] = Number(data[i]);
  return new View(entries, arrayType, dtype, inPairs ? shape.slice(0, -1) : shape, label);
}

function valuesFor(given, { dtype, label }, name = VALUES) {
  const isNumeric = dtype !== STRING && hasStorage(dtype);
  if (isNumeric && given != null && typeof given !== "object") {
    const [arrayType, entries] = [arrayTypeFor(dtype), entriesFor(given, dtype, "the value")];
    return new View(new arrayType.Class(entries), arrayType, dtype, [], name);
  }
  const values = viewOf(given, name, dtype === UINT64 ? UINT64 : FLOAT64);
  if (values.dtype === dtype || !hasStorage(dtype)) return values;
  if (dtype === STRING && values.isCopy && values.length === 0) return values.movedTo([], STRING);
  if (isNumeric && isReal(values.dtype)) {
    if (dtype.parts === 2 && Array.isArray(given) && !values.isBare)
      return asComplex(values, dtype);
    const converts =
      isPlain(values) || isFloat(dtype) || (isInteger(dtype) && !isFloat(values.dtype));
    if (dtype.parts === 1 && converts) return realsOf(values, name, isShortFloat(dtype));
  }
  const kind = isFloat(dtype) ? "a real" : isInteger(dtype) ? "an integer" : "that";
  const wanted = `${kind} dtype, or be plain ${isNumeric ? "numbers" : "strings"}`;
  const problem = `${values.label} must have ${wanted}, not ${values.dtype.name}`;
  throw fault(TypeError, `${label} has dtype ${dtype.name}, so ${problem}`);
}

//



const MOST_RUNS = 64;
const SHORT_RUN = 24;
const SLICE_IS_FASTER = !("InternalError" in globalThis);

function fewPositions(indices, size, fromEnd) {
  const { data, dtype, offset } = indices;
  const count = sizeOf(indices.shape);
  if (count === 0 || count > MOST_RUNS || !isRowMajor$1(indices)) return null;
  indices.checkAlive();
  const positions = new Array(count);
  for (let i = 0; i < count; i++) {
    const index = hasStorage(dtype) ? Number(data[offset + i]) : offset + i;
    if ((index | 0) !== index || index >= size || index < (fromEnd ? -size : 0)) return null;
    positions[i] = index < 0 ? index + size : index;
  }
  return positions;
}

function runsOnAxis({ x, indices, axis, batchDims, rule }) {
  const sizes = axis === null ? [sizeOf(x.shape)] : x.shape;
  const first = axis === null ? 0 : axis < 0 ? axis + sizes.length : axis;
  if (first < 0 || first >= sizes.length || batchDims !== 0 || rule.ignores || !isRowMajor$1(x))
    return null;
  const positions = fewPositions(indices, sizes[first], rule.fromEnd);
  const picked = indices.shape;
  const shape = new Array(sizes.length - 1 + picked.length);
  let rows = 1;
  let length = 1;
  for (let a = 0; a < first; a++) rows *= shape[a] = sizes[a];
  for (let a = 0; a < picked.length; a++) shape[first + a] = picked[a];
  for (let a = first + 1; a < sizes.length; a++) length *= shape[a - 1 + picked.length] = sizes[a];
  if (!positions || rows * positions.length > MOST_RUNS) return null;
  const starts = new Array(rows * positions.length);
  for (let row = 0, i = 0; row < rows; row++)
    for (let k = 0; k < positions.length; k++)
      starts[i++] = x.offset + (row * sizes[first] + positions[k]) * length;
  return { starts, length, shape };
}

function runsOfSubscript({ x, items, rule }) {
  const strides = stridesOf(x);
  const ellipsis = items.findIndex(({ type }) => type === NDG_ELLIPSIS);
  const spare = x.shape.length - items.length;
  if (spare < (ellipsis < 0 ? 0 : -1) || rule.ignores) return null;
  const runs = { starts: [x.offset], length: 1, shape: /** @type {number[]} */ ([]) };
  for (let axis = x.shape.length - 1; axis >= 0; axis--) {
    const size = x.shape[axis];
    const isBefore = ellipsis < 0 || axis < ellipsis;
    const item = isBefore ? items[axis] : axis > ellipsis + spare ? items[axis - spare] : null;
    let [first, count, step] = [0, size, 1];
    if (item?.type === NDG_INDICES && item.indices?.shape.length === 0) {
      [first, count] = [fewPositions(item.indices, size, rule.fromEnd)?.[0] ?? -1, 1];
    } else {
      if (item && (item.type !== NDG_SLICE || item.step < 0)) return null;
      if (item) [first, step] = [sliceEnd(item.start, size), item.step];
      if (item) count = Math.ceil((sliceEnd(item.stop, size) - first) / step);
      runs.shape.unshift(count);
    }
    if (first < 0 || count <= 0) return null;
    if (!addAxis(runs, first * strides[axis], count, step * strides[axis])) return null;
  }
  return runs;
}

const sliceEnd = (end, size) => (end < 0 ? Math.max(end + size, 0) : Math.min(end, size));

function addAxis(runs, shift, count, stride) {
  const { starts } = runs;
  const inner = starts.length;
  for (let k = 0; k < inner; k++) starts[k] += shift;
  if (inner === 1 && stride === runs.length) return Boolean((runs.length *= count));
  if (count * inner > MOST_RUNS) return false;
  for (let k = inner; k < count * inner; k++) starts.push(starts[k - inner] + stride);
  return true;
}

function copyRun(to, at, from, start, length) {
  const { data } = from;
  for (let i = 0; length <= SHORT_RUN; i++) {
    if (i === length) return;
    const value = data[start + i];
    if (value !== value) break;
    to[at + i] = value;
  }
  if (from.owner) return copyInto(to, data.subarray(start, start + length), at);
  const byteOffset = byteOffsetOf(data) + start * (1 << from.dtype.shift);
  copyInto(to, new from.arrayType.Class(bufferOf(data), byteOffset, length), at);
}

function canCopy(x, { shape, starts, length }, other) {
  if (!hasStorage(x.dtype) || x.dtype === STRING) return false;
  if (shape.length > NDG_MAX_RANK || starts.length * length === 0) return false;
  x.checkAlive();
  if (!other) return true;
  other.checkAlive();
  return other.arrayType === x.arrayType && isRowMajor$1(other) && !overlap(x.data, other.data);
}

function readRuns(x, runs, { out = null, dtype = x.dtype }) {
  if (dtype !== x.dtype || !canCopy(x, runs, out?.view)) return null;
  const { starts, shape } = runs;
  const run = runs.length * dtype.parts;
  const layout = { dtype, arrayType: x.arrayType, shape, length: starts.length * run };
  if (out) checkFits(out, layout);
  noteHostCopy();
  const first = starts[0] * dtype.parts;
  if (SLICE_IS_FASTER && !out && x.owner && starts.length === 1)
    return resultIn(null, x.data.slice(first, first + run), layout);
  const data = out ? targetIn(out, layout) : newArray(layout);
  for (let i = 0; i < starts.length; i++) copyRun(data, i * run, x, starts[i] * dtype.parts, run);
  return resultIn(out, data, layout);
}

function writeRuns(x, runs, values) {
  const { starts, length, shape } = runs;
  const added = shape.length - values.shape.length;
  const count = sizeOf(values.shape);
  let rest = 1;
  for (let a = values.shape.length - 1; a >= 0 && rest < count; a--) {
    if (values.shape[a] !== shape[a + added]) return false;
    rest *= values.shape[a];
  }
  const step = count === length ? 0 : length;
  if (step > 0 && count !== starts.length * length) return false;
  if (values.dtype !== x.dtype || !canCopy(x, runs, values)) return false;
  noteHostCopy();
  const { parts } = x.dtype;
  for (let i = 0; i < starts.length; i++)
    copyRun(x.data, starts[i] * parts, values, (values.offset + i * step) * parts, length * parts);
  return true;
}




function addressing(operation, options, read, findRuns) {
  const readOptions = [...options, ...GATHER_OPTIONS];
  return { operation, read, readOptions, writeOptions: [...options, ...WRITE_OPTIONS], findRuns };
}

function readTake(x, indices, options, rule) {
  const axis = options.axis == null ? null : readAxis(options.axis);
  return {
    x,
    axis,
    batchDims: readBatchDims(options.batchDims),
    indices: indicesOf(indices),
    rule,
  };
}

const TAKE_OPTIONS = ["axis", "batchDims"];
const SLICES_ON_AXIS = addressing(ndgTake, TAKE_OPTIONS, readTake, runsOnAxis);

const elements = (operation, usualAxis) =>
  addressing(operation, ["axis"], (x, indices, { axis }, rule) => {
    return { x, axis: readAxis(axis, usualAxis), indices: indicesOf(indices), rule };
  });

const ALONG_AXIS = /* @__PURE__ */ elements(ndgTakeAlongAxis, -1);
const ELEMENTS = /* @__PURE__ */ elements(ndgGatherElements, 0);

const tuples = (tuplesFirst) =>
  addressing(ndgGatherNd, ["batchDims"], (x, indices, options, rule) => {
    const batchDims = readBatchDims(options.batchDims);
    return { x, batchDims, tuplesFirst, indices: indicesOf(indices), rule };
  });

const TUPLES = /* @__PURE__ */ tuples(false);
const TUPLES_FIRST = /* @__PURE__ */ tuples(true);

function subscripts(integersFirst, readAll = readItems) {
  const read = (x, items, _, rule) => ({ x, items: readAll(items), integersFirst, rule });
  return addressing(ndgIndex, [], read, runsOfSubscript);
}

const SUBSCRIPT = /* @__PURE__ */ subscripts(false);

const WINDOW_LISTS = ["offsetDims", "collapsedSliceDims", "startIndexMap", "sliceSizes"];
const BATCH_LISTS = ["operandBatchingDims", "startIndicesBatchingDims"];

function readWindows(x, given, options, rule) {
  const starts = indicesOf(given, term("starts"));
  const last = Math.max(starts.shape.length - 1, 0);
  const slicing = {
    indexVectorDim: readInteger(options.indexVectorDim ?? last, term("indexVectorDim")),
  };
  for (const name of [...WINDOW_LISTS, ...BATCH_LISTS]) {
    const values = options[name] ?? (BATCH_LISTS.includes(name) ? [] : undefined);
    slicing[name] = { values: readIntegers(values, term(name)) };
  }
  return { x, starts, slicing, rule };
}

const windows = () => ({
  ...addressing(ndgGatherSlices, [...WINDOW_LISTS, ...BATCH_LISTS, "indexVectorDim"], readWindows),
  fromEnd: false,
});

const WINDOWS = /* @__PURE__ */ windows();



const SPARSE = 16;

function truePositions(mask, kept) {
  const [x, items] = [iota(mask.shape, ""), [{ ...maskItem(mask), kept }]];
  const rule = readRule({}, IOTA);
  return run(ndgIndex, { x, items, rule, integersFirst: false });
}

const positionsOf = (mask, kept) => indicesOf(truePositions(mask, kept), "");

function checkSubscript({ x, items }) {
  const uncounted = items.map((item) => (item.mask ? { ...item, indices: iota([1], "") } : item));
  describe(ndgIndex, { x, items: uncounted, rule: readRule({}, IOTA), integersFirst: false }, {});
}

function withMasksCounted(args) {
  const { x, items } = args;
  if (!items?.some(({ mask }) => mask)) return args;
  checkSubscript({ x, items });
  const alone = items.filter(({ indices, mask }) => indices ?? mask).length === 1;
  const counted = items.map((item) => {
    if (!item.mask) return item;
    const mask = isShared(bufferOf(item.mask.data)) ? snapshot(item.mask) : item.mask;
    const kept = countTrue(mask);
    const walked = alone && kept * SPARSE >= sizeOf(mask.shape);
    return { ...item, mask, kept, indices: walked ? null : positionsOf(mask, kept) };
  });
  return { ...args, items: counted };
}

const subscript = (x, items, rule) =>
  run(ndgIndex, withMasksCounted({ x, items: readItems(items), rule, integersFirst: false }));

function sparsePositions(mask, kept, length = 0) {
  if (mask.shape.length !== 1 || kept === 0 || kept * SPARSE >= mask.shape[0]) return null;
  const positions = positionsOf(mask, kept);
  return Number(positions.data[kept - 1]) < length ? positions : null;
}




function footprintOf(view, user) {
  if (Array.isArray(view))
    return { buffer: view, start: 0, end: view.length, width: view.length, axes: [], user };
  const { shape, strides, data, dtype } = view;
  const count = sizeOf(shape);
  let start = byteOffsetOf(data) + view.offset * dtype.bytes;
  const axes = [];
  for (let axis = 0; strides && count > 0 && axis < shape.length; axis++) {
    start += Math.min(strides[axis], 0) * (shape[axis] - 1) * dtype.bytes;
    if (shape[axis] > 1)
      axes.push({ size: shape[axis], step: Math.abs(strides[axis]) * dtype.bytes });
  }
  const width = axes.length > 0 ? dtype.bytes : count * dtype.bytes;
  return { buffer: bufferOf(data), start, end: start + spanOf(width, axes), width, axes, user };
}

const spanOf = (width, axes) =>
  axes.reduce((sum, { size, step }) => sum + (size - 1) * step, width);

function interleave(a, b) {
  const record = Math.max(1, ...a.axes.map(({ step }) => step));
  const inRecord = (/** @type {{ step: number }} */ { step }) => step % record !== 0;
  const partOf = (/** @type {Footprint} */ { width, axes }) => spanOf(width, axes.filter(inRecord));
  const distance = (((b.start - a.start) % record) + record) % record;
  return distance >= partOf(a) && record - distance >= partOf(b);
}

function someElement(axes, start, test, axis = 0) {
  if (axis === axes.length) return test(start);
  const { size, step } = axes[axis];
  for (let i = 0; i < size; i++)
    if (someElement(axes, start + i * step, test, axis + 1)) return true;
  return false;
}

function shareBytes(a, b) {
  const [low, high] = [Math.max(a.start, b.start), Math.min(a.end, b.end)];
  if (a.buffer !== b.buffer || interleave(a, b)) return false;
  const marks = new Uint8Array(high - low);
  const marksOf = (at, width) =>
    marks.subarray(Math.max(at - low, 0), Math.max(at + width - low, 0));
  someElement(a.axes, a.start, (at) => !marksOf(at, a.width).fill(1));
  return someElement(b.axes, b.start, (at) => marksOf(at, b.width).includes(1));
}

function* meetingPairs(footprints) {
  const byMemory = new Map();
  for (const each of footprints) {
    const memory = isShared(/** @type {ArrayBuffer} */ (each.buffer)) ? "shared" : each.buffer;
    if (each.start < each.end && !byMemory.get(memory)?.push(each)) byMemory.set(memory, [each]);
  }
  for (const list of byMemory.values()) {
    if (list.length > 1) list.sort((a, b) => a.start - b.start);
    for (let i = 0; i < list.length; i++)
      for (let k = i + 1; k < list.length && list[k].start < list[i].end; k++)
        yield [list[i], list[k]];
  }
}




const runRead = (reader, args, form, runs = reader.findRuns?.(args)) =>
  (runs && readRuns(args.x, runs, form)) ?? run(reader.operation, args, form);

const sourceOf = ({ user }) => user.source ?? user.args.x;

function isRepeat(a, b) {
  const [first, second] = [a, b].map(sourceOf);
  const layoutOf = ({ shape, strides, offset }, { start, width, axes }) =>
    JSON.stringify([shape, strides, offset, start, width, axes]);
  const isSame = (first.data ?? first) === (second.data ?? second);
  return isSame && layoutOf(first, a) === layoutOf(second, b);
}

function checkOverlaps(reads, stores) {
  const uses = stores.map((store) => footprintOf(store.out, store));
  const inputs = new Set();
  for (const read of reads) {
    for (const view of read.reader.operation.tensorsOf(read.args)) {
      if (view && !view.isCopy && hasStorage(view.dtype) && view.dtype !== STRING) inputs.add(view);
    }
    const { out } = read.wanted;
    if (out) uses.push(footprintOf(out.strings ?? out.view, read));
  }
  for (const view of inputs) uses.push(footprintOf(view, null));
  let crosses = false;
  for (const [a, b] of meetingPairs(uses)) {
    if (!a.user || !b.user) crosses ||= a.user !== b.user;
    else if (!isRepeat(a, b) && shareBytes(a, b)) {
      const pair = /** @type {any[]} */ (uses.filter((use) => use === a || use === b));
      const labels = pair.map((use) => use.user.label ?? sourceOf(use).label);
      throw fault(TypeError, `the outs for ${labels.join(" and ")} overlap`);
    }
  }
  return crosses;
}

function runTogether(reads, stores = []) {
  if (stores.length === 0 && !reads.some(({ wanted }) => wanted.out))
    return reads.map(({ reader, args, wanted }) => runRead(reader, args, wanted));
  const runs = reads.map(({ reader, args, wanted }) => {
    const found = reader.findRuns?.(args) ?? null;
    if (wanted.out)
      checkResult((found ?? describe(reader.operation, args, wanted).layout).shape, wanted);
    return found;
  });
  const crosses = checkOverlaps(reads, stores);
  const early = reads.map(({ reader, args, wanted }, i) =>
    crosses || !wanted.out || wanted.out.strings
      ? runRead(reader, args, { ...wanted, out: null }, runs[i])
      : null,
  );
  function finish({ reader, args, wanted }, i) {
    if (!early[i]) return runRead(reader, args, wanted, runs[i]);
    return wanted.out ? run(ndgCopy, { x: viewOf(early[i]) }, wanted) : early[i];
  }
  const arrays = reads.flatMap(({ wanted }) => (wanted.out?.strings ? [wanted.out.strings] : []));
  return restoringOnError([...stores.map(({ out }) => out), ...arrays], () => {
    for (const { out, picked, label } of stores) storeEntries(out, picked, `the out for ${label}`);
    const strings = reads.map((read, i) => read.wanted.out?.strings && finish(read, i));
    return reads.map((read, i) => strings[i] ?? finish(read, i));
  });
}



const keepsAll = (item) => item.type === NDG_ELLIPSIS || isWholeSlice(item);

const encodingOf = (table) => /** @type {Encoding} */ (table.encoding);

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
      checkSubscript({ ...args, items, x: table.codes() });
      return withMasksCounted({ ...args, items: picks, x: table.codes() });
    }
  }
  throw codesFault(table, ", so only its whole rows can be picked, on axis 0");
}

function fillsFor(table, fillValue) {
  const { format, factors } = encodingOf(table);
  if (format.name === "bit") {
    if (Math.abs(fillValue) === 1) return { codes: fillValue > 0 ? 255 : 0, scales: 1 };
    throw codesFault(table, `, so its ${term("fillValue")} must be 1 or -1`);
  }
  const hasScales = factors.some(({ name }) => name === "scales");
  const holdsFloats = !format.name.includes("int");
  const value = fillValue ?? (hasScales || holdsFloats ? NaN : 0);
  if (Number.isNaN(value) && (hasScales || holdsFloats))
    return hasScales ? { codes: 0, scales: NaN } : { codes: 255, scales: 1 };
  if (value === 0 || !storedFormat(format.name)) return { codes: value, scales: 1 };
  const allowed = hasScales || holdsFloats ? "0 or NaN" : "0";
  throw codesFault(table, `, so its ${term("fillValue")} must be ${allowed}`);
}

function outsFor(table, out, fills) {
  if (out == null) return [];
  const view = readTensor(out, "out");
  const [ours, theirs] = [encodingOf(table), view.encoding];
  if (!theirs) {
    if (ours.factors.length === 0 || !overlap(view.data, table.data)) return [out];
    const problem = `out overlaps the codes of ${table.label}, which would lose their factors`;
    throw fault(TypeError, `${problem}; pass the table as out`);
  }
  const suits = ({ name, blockSize, isSingle, given }, i) => {
    const other = theirs.factors[i];
    if (other?.name !== name || other.blockSize !== blockSize) return false;
    if (!other.isSingle) return !other.given.isCopy;
    return isSingle && !fills && Object.is(elementsOf(given)(0), elementsOf(other.given)(0));
  };
  const isAlike = ours.format === theirs.format && ours.factors.length === theirs.factors.length;
  if (isAlike && ours.factors.every(suits))
    return [view.codes(), ...theirs.factors.map((each) => (each.isSingle ? null : each.matrix))];
  const wanted = "the same dtype and factors, each in a typed array or the same single value";
  throw fault(TypeError, `out must be a table like ${table.label}, with ${wanted}`);
}

function rowReads(reader, table, givenArgs, { mode, fromEnd, fillValue, out, dtype }) {
  const args = onFirstAxis(table, givenArgs);
  if (dtype != null) throw codesFault(table, ", so it cannot be given a dtype");
  const { format, shape, factors, blockSize } = encodingOf(table);
  const fills = readRule({ mode, fromEnd }, FLOAT32).mode === NDG_FILL;
  const fill = fills ? fillsFor(table, fillValue) : { codes: 0, scales: 1 };
  const outs = outsFor(table, out, fills);

  const readOf = (x, part, fillValue, dtype) => {
    const out = /** @type {any} */ (outs[part]);
    const wanted = readWanted(x, { mode, fromEnd, fillValue, dtype, out });
    return { reader, args: { ...args, x, rule: wanted.rule }, wanted };
  };
  const reads = factors.map(({ name, given, matrix, isSingle }, i) => {
    if (isSingle && !fills && !outs[i + 1])
      return { reader: { operation: ndgCopy }, args: { x: given }, wanted: readWanted(given, {}) };
    const x = !outs[i + 1] && sameShape(given.shape, shape.slice(0, -1)) ? given : matrix;
    const needsNaN = fills && name === "scales" && !isFloat(given.dtype);
    const filler = name === "scales" ? fill.scales : 0;
    return readOf(x, i + 1, fills ? filler : null, needsNaN ? "float32" : undefined);
  });
  reads.unshift(readOf(table.codes(), 0, fill.codes));

  const assemble = ([codes, ...rest]) => {
    if (out instanceof Tensor && outs[0] !== out) return out;
    const sizes = [...codes.shape.slice(0, -1), ...shape.slice(-1)];
    const result = new Tensor(codes.data, sizes, format.name);
    for (const [i, { name }] of factors.entries()) Object.assign(result, { [name]: rest[i] });
    return blockSize === null ? result : Object.assign(result, { blockSize });
  };
  return { reads, assemble };
}

function readTableRows(reader, table, args, options) {
  const { reads, assemble } = rowReads(reader, table, args, options);
  return assemble(runTogether(reads));
}



function gather(addressing, data, indices, options) {
  const given = readOptions(options, addressing.readOptions);
  const x = addressing.findRuns ? readTensor(data) : viewOf(data);
  const wanted = x.encoding ? null : readWanted(x, given, addressing.fromEnd);
  const args = addressing.read(x, indices, given, wanted?.rule ?? readRule({}, IOTA));
  if (!wanted) return readTableRows(addressing, x, args, given);
  return runRead(addressing, withMasksCounted(args), wanted);
}

const takeRows = (x, indices, rule, form = {}) =>
  runRead(SLICES_ON_AXIS, { x, axis: 0, batchDims: 0, indices, rule }, form);



function readRows(table, { ids, bags, normalize, wanted }) {
  const { rule } = wanted;
  const isTake = !table.isEncoded && (table.dtype === "float32" || wanted.dtype !== FLOAT32);
  if (!bags && !normalize && isTake) return takeRows(table.values, ids, rule, wanted);
  const args = { table, ids, rule, normalize };
  return bags ? run(ndgPool, { ...args, bags }, wanted) : run(ndgEmbed, args, wanted);
}

const commonDivisor = (a, b) => (b === 0 ? Math.abs(a) : commonDivisor(b, a % b));

function ownRows(view) {
  const [bags, rows, columns] = view.shape;
  const [bagStride, rowStride, stride] = stridesOf(view).map((each, axis) =>
    view.shape[axis] > 1 && sizeOf(view.shape) > 0 ? each : 0,
  );
  if (bags === 1 || rows === 1 || bagStride === rows * rowStride)
    return [
      view.restrided([bags * rows, columns], [rows === 1 ? bagStride : rowStride, stride]),
      null,
    ];
  const spacing = commonDivisor(bagStride, rowStride);
  const steps = [bagStride / spacing, rowStride / spacing];
  const reaches = steps.map((step, axis) => step * (view.shape[axis] - 1));
  const first = -Math.min(reaches[0], 0) - Math.min(reaches[1], 0);
  const count = Math.abs(reaches[0]) + Math.abs(reaches[1]) + 1;
  if (count > NDG_MAX_TABLE_ROWS) return ownRows(copied(view));
  const ids = iota([count], "").restrided([bags, rows], steps, first);
  return [
    view.restrided([count, columns], [spacing, stride], view.offset - first * spacing),
    idsOf(copyOf(ids), IDS).restrided([bags, rows], null),
  ];
}

function poolOwnRows(x, options) {
  const given = readOptions(options, OWN_ROWS_OPTIONS);
  const view = viewOf(x);
  const { shape } = view;
  if (shape.length !== 3) {
    const wanted = "have shape [bags, rows, columns]";
    throw fault(ShapeError, `without ids, x must ${wanted}, not ${list(shape)}`);
  }
  const [bags, rows, columns] = shape;
  const dtype = formatNamed(view.dtype.name).name;
  const outline = { rows: bags * rows, columns, values: view, dtype };
  const picks = readPicks(outline, iota([bags, rows], "x.shape[:2]"), given, true);
  const [table, ids] = ownRows(view);
  return readRows(tableOf(table), ids ? { ...picks, ids } : picks);
}

function embedding(table, ids, options) {
  return reportingAs("embedding", () => {
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, false));
  });
}

function embeddingBag(table, ids, options) {
  return reportingAs("embeddingBag", () => {
    if (ids === null) return poolOwnRows(table, options);
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, true));
  });
}

const DOT_OPTIONS = ["ids", "normalize", ...MODE_OPTIONS, "out"];

function checkQuery({ columns }, shape) {
  if (shape.at(-1) === columns) return;
  const wanted = `${columns} entries on its last axis, one for each column of the table`;
  throw fault(ShapeError, `query must have ${wanted}, but has shape ${list(shape)}`);
}

function queryFor(table, given) {
  const query = realsOf(given, "query", table.dtype.endsWith("float16"));
  checkQuery(table, query.shape);
  return query;
}

function readDot(table, givenQuery, options) {
  const query = queryFor(table, givenQuery);
  checkRowCount(table);
  const ids = options.ids == null ? iota([table.rows], "") : idsOf(options.ids, IDS);
  const normalize = readNormalize(options);
  const wanted = readWanted(table.values, options, false, true);
  const shape = [...query.shape.slice(0, -1), ...ids.shape];
  checkResult(shape, wanted);
  return { query, ids, normalize, shape, ...wanted };
}

function embeddingDot(table, query, options) {
  return reportingAs("embeddingDot", () => {
    const given = readOptions(options, DOT_OPTIONS);
    const read = tableOf(table, TABLE, true);
    const dot = readDot(read, query, given);
    return run(ndgDot, { ...dot, table: read }, { out: dot.out });
  });
}




function valueAt(view, at) {
  const position = stridesOf(view).reduce((sum, step, a) => sum + step * at[a], view.offset);
  if (!hasStorage(view.dtype)) return position;
  const value = elementReader(view.data, view.dtype.name)(position);
  return view.role === "numbers" ? Number(value) : value;
}

const positionIn = (at, shape) => at.reduce((position, c, axis) => position * shape[axis] + c, 0);

function describeInput(view) {
  const values = Array.from({ length: sizeOf(view.shape) }, (_, i) =>
    valueAt(view, coordinatesOf(i, view.shape)),
  );
  return { name: inCoreTerms(view.label), shape: view.givenShape ?? view.shape, values };
}

function describeLookup({ x, walks: dataWalks }, operand, at, position) {
  const { view, mask, tupleAxis, component, axis, axes, walks } = operand;
  const entry = view.shape.map((size, a) =>
    a === tupleAxis ? component : size > 1 ? at[walks.indexOf(a)] : 0,
  );
  const index = valueAt(view, entry);
  const sizes = x.shape.slice(axis, axis + axes);
  const read = coordinatesOf(position, x.shape).slice(axis, axis + axes);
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

function describeWrite({ positions, shape }, { values, reduction, includesSelf }, dataShape) {
  const { shape: sizes, givenShape } = /** @type {View} */ (values);
  const landings = Array.from({ length: sizeOf(dataShape) }, () => []);
  for (let element = 0; element < positions.length; element++) {
    const at = coordinatesOf(element, shape);
    const value = sizes.map((size, a) => (size === 1 ? 0 : at[a + shape.length - sizes.length]));
    const inGiven = givenShape
      ? coordinatesOf(positionIn(value, sizes) % sizeOf(givenShape), givenShape)
      : value;
    landings[positions[element]]?.push({ element, value: inGiven });
  }
  const reduce = /** @type {any} */ (reduction === NDG_REPLACE ? null : REDUCTION_NAMES[reduction]);
  return { valuesShape: givenShape ?? sizes, reduce, includeSelf: includesSelf, landings };
}

function explanationOf(plan, resultShape, dataShape) {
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
  const flattened = plan.x.shape.length === 1 ? { axes: [...dataShape.keys()] } : {};
  return {
    ...(plan.write && { write: describeWrite(plan, plan.write, dataShape) }),
    shape: resultShape,
    sources: positions.map((at) => (at < 0 ? null : coordinatesOf(at, dataShape))),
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



const MOST_ELEMENTS = 2 ** 20;

const STAND_IN = /* @__PURE__ */ Object.assign({}, FLOAT32, { code: NDG_IOTA });

const GATHERS = [ndgAsStrided, ndgCompress, ndgCopy, ndgGatherElements, ndgGatherNd, ndgGatherSlices, ndgIndex, ndgTake, ndgTakeAlongAxis];

const dataFirstForms = new WeakMap();

const declareDataFirst = (operation, form) => void dataFirstForms.set(operation, form);

const withPositions = (item) =>
  item.mask ? { ...item, indices: positionsOf(item.mask, item.kept) } : item;

function checkSize(count, label) {
  if (count <= MOST_ELEMENTS) return;
  const limit = `above the ${MOST_ELEMENTS} that can be explained`;
  throw fault(RangeError, `${label} has ${count} elements, ${limit}`);
}

function checkValues(operation, args, write) {
  const asBytes = (/** @type {any} */ { shape, label }) =>
    viewOf({ data: new Uint8Array(1), shape, strides: shape.map(() => 0) }, label);
  const values = asBytes(write.values);
  describe(operation, { ...args, x: asBytes(args.x) }, { write: { ...write, values } });
}

function planOf(operation, given) {
  const inputs = operation.tensorsOf(given).slice(1);
  const entries = inputs.reduce((sum, view) => sum + (view?.label ? sizeOf(view.shape) : 0), 0);
  checkArraySize([entries], "the list of its indices and masks");
  const args = { ...given, items: given.items?.map(withPositions) };
  const job = describe(operation, args, {});
  const { shape, length } = job.layout;
  checkSize(length, "the result");
  const [{ walks }, ...roles] = rolesIn(job);
  const ranks = job.views.reduce((sum, view) => sum + view.shape.length, 0);
  const each =
    OBJECT_BYTES * (2 + 3 * roles.length) + ENTRY_BYTES * ranks * Math.max(roles.length, 1);
  checkHeapSpace(length * each + entries * ENTRY_BYTES, "the explanation");
  const operands = roles.map(({ view, ...role }) => {
    if (view.role === "mask") return { ...role, view: positionsOf(view, args.kept), mask: view };
    const item = args.items?.find((/** @type {ReadItem} */ { indices }) => indices === view);
    return { ...role, view, mask: item?.mask ?? args.mask };
  });
  const rule = job.rule ?? readRule({}, IOTA);
  const plan = { x: job.views[0], rule, shape, walks, operands };
  return { plan, result: execute(operation, args) };
}

const recordingTo =
  (plans) =>
  (operation, args, { out, write }) => {
    if (operation.tensorsOf(args)[0]?.dtype !== STAND_IN) return;
    if (operation === ndgPool)
      throw fault(TypeError, "a bag has no one source to explain; explain its embedding");
    if (operation === ndgEmbed || operation === ndgDot)
      throw fault(TypeError, "a value that is worked out from a row has no one source to explain");
    if (!GATHERS.includes(operation)) throw needsValues();
    if (operation === ndgCopy && out) throw notOurs();
    if (out) throw fault(TypeError, "a call that is explained has no out");
    if (operation === ndgCopy || write) checkSize(sizeOf(args.x.shape), "the data");
    if (operation === ndgCopy) return execute(operation, args);
    const { plan, result } = planOf(operation, args);
    if (write) checkValues(operation, args, write);
    plans.push({ ...plan, positions: result.data, write });
    return result;
  };

const needsValues = () =>
  fault(TypeError, "its result depends on the data's values, so a shape alone cannot explain it");

const notOurs = () => fault(TypeError, "the operation must be one of ndgather's, or a dialect's");

function explain(operation, shape, ...args) {
  const x = reportingAs("explain", () => {
    const standIn = { dtype: STAND_IN, arrayType: arrayTypeFor(FLOAT32) };
    if (typeof operation === "function") return iota(readShape(shape, "the shape"), X).but(standIn);
    const wanted = "a function such as take";
    throw fault(TypeError, `the operation must be ${wanted}, not ${shown(operation)}`);
  });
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



const MASK_OPTIONS = ["axis", "out", "dtype"];

function take(x, indices, options) {
  return reportingAs("take", () => gather(SLICES_ON_AXIS, x, indices, options));
}

function takeAlongAxis(x, indices, options) {
  return reportingAs("takeAlongAxis", () => gather(ALONG_AXIS, x, indices, options));
}

function gatherElements(x, indices, options) {
  return reportingAs("gatherElements", () => gather(ELEMENTS, x, indices, options));
}

function gatherND(x, indices, options) {
  return reportingAs("gatherND", () => gather(TUPLES, x, indices, options));
}

function index(x, items, options) {
  return reportingAs("index", () => gather(SUBSCRIPT, x, items, options));
}

function compress(x, mask, options) {
  return reportingAs("compress", () => keep(x, mask, readOptions(options, MASK_OPTIONS)));
}

function keep(x, givenMask, given) {
  const [data, mask] = [readTensor(x), maskOf(givenMask)];
  const axis = given.axis == null ? null : readAxis(given.axis);
  const args = { x: data.codes(), mask, axis, kept: 0 };
  const wanted = readWanted(args.x, data.encoding ? {} : given);
  describe(ndgCompress, args, {});
  args.kept = countTrue(mask);
  if (data.encoding) return readTableRows({ operation: ndgCompress }, data, args, given);
  const indices = axis === null ? null : sparsePositions(mask, args.kept, data.shape.at(axis));
  if (!indices) return run(ndgCompress, args, wanted);
  return run(ndgTake, { ...args, indices, rule: wanted.rule, batchDims: 0 }, wanted);
}

function resolveIndices(indices, length, options) {
  return reportingAs("resolveIndices", () => {
    const rule = readRule(readOptions(options, ["mode", "fromEnd"]), IOTA);
    const size = readInteger(length, "length");
    if (size < 0) throw fault(ShapeError, `length must not be negative, but is ${size}`);
    return takeRows(iota([size], "the axis"), indicesOf(indices), rule);
  });
}




function numbered(strings, numberOf) {
  const { length } = strings;
  const [texts, data] = [
    /** @type {any} */ (strings.data),
    /** @type {any} */ (new Int32Array(length)),
  ];
  for (let i = 0; i < length; i++) data[i] = numberOf(texts[i]);
  return strings.but({ data, dtype: INT32, arrayType: arrayTypeFor(INT32) });
}

function numbering(strings, ordered) {
  const known = new Map();
  const numbers = numbered(
    strings,
    (text) => known.get(text) ?? known.set(text, known.size).size - 1,
  );
  if (!ordered) return { numbers, numberOf: (text) => known.get(text) ?? -1 };

  const sorted = [...known.keys()].sort();
  const ranks = new Int32Array(sorted.length);
  for (const [rank, text] of sorted.entries()) ranks[Number(known.get(text))] = 2 * rank + 1;
  for (let i = 0; i < numbers.length; i++) numbers.data[i] = ranks[numbers.data[i]];
  function numberOf(text) {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < text) low = middle + 1;
      else high = middle;
    }
    return 2 * low + Number(sorted[low] === text);
  }
  return { numbers, numberOf };
}

const sortable = (view, ordered) =>
  view.dtype === STRING ? numbering(view, ordered).numbers : realsOf(view);

function beside(given, view, other) {
  const { dtype } = other;
  if (typeof given !== "number" && typeof given !== "bigint")
    return realsOf(view, view.label, dtype.name.endsWith("float16"));
  const [least, greatest] = isInteger(dtype) ? rangeOf(dtype.name) : [1, 0];
  const fits = Number.isInteger(Number(given)) && given >= least && given <= greatest;
  const rounds = typeof given === "number" && isFloat(dtype);
  return fits || rounds ? valuesFor(given, other, view.label) : view;
}

function readComparable(given, labels, ordered) {
  const [a, b] = given.map((each, i) =>
    viewOf(each, labels[i], typeof each === "bigint" && each >= 0 ? UINT64 : FLOAT64),
  );
  if (a.dtype !== STRING && b.dtype !== STRING)
    return [beside(given[0], a, realsOf(b)), beside(given[1], b, realsOf(a))];

  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  if ([a, b].some(({ dtype, isCopy, length }) => dtype !== STRING && !(isCopy && length === 0))) {
    const found = `${a.label} has dtype ${a.dtype.name} and ${b.label} has ${b.dtype.name}`;
    throw fault(TypeError, `strings compare only with strings, but ${found}`);
  }
  const { numbers, numberOf } = numbering(fewer, ordered);
  return [a, b].map((view) => (view === fewer ? numbers : numbered(more, numberOf)));
}




function unique(x, options) {
  return reportingAs("unique", () => {
    const given = readOptions(options, ["axis", "sorted"]);
    const axis = given.axis == null ? null : readAxis(given.axis);
    const [sorted, data] = [readBoolean(given.sorted ?? true, "sorted"), viewOf(x)];
    const lists = [];
    function collect(arena) {
      const { count, firsts, sizes } = arena.report.groups;
      for (const address of [firsts, sizes])
        lists.push(
          new Tensor(arena.copyOut(arrayTypeFor(INT32), address, count), [count], "int32"),
        );
    }
    const inverse = run(ndgUnique, { x: sortable(data, sorted), axis, sorted }, { collect });
    const [indices, counts] = lists;
    const rule = readRule({}, data.dtype);
    const values = run(ndgTake, { x: data, indices: indicesOf(indices), rule, axis, batchDims: 0 });
    return { values, indices, inverse, counts };
  });
}

function isIn(x, keys, options) {
  return reportingAs("isIn", () => {
    const sides = readComparable([x, keys], [X, "keys"], false);
    return run(ndgIsIn, { x: sides[0], keys: sides[1] }, formOf(options, BOOL));
  });
}

function indexIn(x, keys, options) {
  return reportingAs("indexIn", () => {
    const sides = readComparable([x, keys], [X, "keys"], false);
    return run(ndgIndexIn, { x: sides[0], keys: sides[1] }, formOf(options, INT32));
  });
}

function searchSorted(sorted, values, options) {
  return reportingAs("searchSorted", () => {
    const sides = readComparable([sorted, values], ["sorted", "values"], true);
    const form = formOf(options, INT32, ["side"]);
    const right = readChoice(options?.side ?? "left", ["left", "right"], "side") === 1;
    return run(ndgSearchSorted, { sorted: sides[0], values: sides[1], right }, form);
  });
}




const RELATIONS = ["<", "<=", ">", ">=", "==", "!="];

function compare(a, op, b, options) {
  return reportingAs("compare", () => {
    const relation = readChoice(op, RELATIONS, "op");
    const sides = readComparable([a, b], ["a", "b"], relation < NDG_EQUAL);
    return run(ndgCompare, { a: sides[0], relation, b: sides[1] }, formOf(options, BOOL));
  });
}

function connect(a, connective, b, options) {
  const args = { a: maskOf(a, "a"), connective, b: connective === NDG_NOT ? null : maskOf(b, "b") };
  return run(ndgLogical, args, formOf(options, BOOL));
}

function logicalAnd(a, b, options) {
  return reportingAs("logicalAnd", () => connect(a, NDG_AND, b, options));
}

function logicalOr(a, b, options) {
  return reportingAs("logicalOr", () => connect(a, NDG_OR, b, options));
}

function logicalNot(a, options) {
  return reportingAs("logicalNot", () => connect(a, NDG_NOT, null, options));
}

function readChoices(given) {
  const views = given.map((each, i) =>
    viewOf(each, "ab"[i], typeof each === "bigint" && each >= 2n ** 63n ? UINT64 : FLOAT64),
  );
  const [first, second] = views.map((view) =>
    isPlain(view) ? [FLOAT64, INT64, UINT64].indexOf(view.dtype) : 3,
  );
  const held = first < second || (isPlain(views[0]) && views[0].length === 0) ? 0 : 1;
  const [model, { dtype, label }] = [views[1 - held], views[held]];
  if (dtype === model.dtype) return { views, model };
  if (!isPlain(views[held])) {
    const found = `${views[0].dtype.name} and ${views[1].dtype.name}`;
    const advice = "convert one, as in index(b, [], { dtype })";
    throw fault(TypeError, `a and b must have one dtype, not ${found}; ${advice}`);
  }
  const x = valuesFor(given[held], model, label);
  views[held] =
    x.dtype === model.dtype ? x : viewOf(run(ndgCopy, { x }, { dtype: model.dtype }), label);
  return { views, model };
}

function chooseStrings(mask, views, options) {
  const x = viewOf({
    data: views.flatMap(({ data }) => data),
    shape: [views[0].length + views[1].length],
    dtype: "string",
  });
  const wanted = readWanted(x, options);
  const [a, b] = views.map((view, i) => {
    const data = /** @type {any} */ (
      new Int32Array(view.length).map((_, at) => at + i * views[0].length)
    );
    return view.but({ data, dtype: INT32, arrayType: arrayTypeFor(INT32) });
  });
  const indices = indicesOf(run(ndgWhere, { mask, a, b }));
  return run(ndgTake, { x, indices, rule: wanted.rule, axis: 0, batchDims: 0 }, wanted);
}

function where(mask, a, b, options) {
  return reportingAs("where", () => {
    const [given, flags] = [readOptions(options, ["out"]), maskOf(mask)];
    const { views, model } = readChoices([a, b]);
    if (model.dtype === STRING) return chooseStrings(flags, views, given);
    return run(ndgWhere, { mask: flags, a: views[0], b: views[1] }, readWanted(model, given));
  });
}



function newResident({ shape, dtype, arrayType }, zeroed, seen = { shape, dtype: dtype.name }) {
  if (dtype === STRING) throw fault(TypeError, "strings cannot be resident; pass them as they are");
  const block = reserve(sizeOf(shape) * dtype.bytes, zeroed, `${seen.dtype} ${list(seen.shape)}`);
  return new Resident(block, arrayType, [...seen.shape], seen.dtype);
}

function uploadViews(views, seen) {
  const tensors = [];
  try {
    for (const [i, view] of views.entries()) {
      tensors.push(newResident(view, false, i === 0 ? seen : undefined));
      copyOf(view, readOut(tensors[i].data, view.dtype));
    }
  } catch (error) {
    for (const tensor of tensors) tensor.dispose();
    throw error;
  }
  return tensors;
}

function adoptScales(table, scaling) {
  for (const [name, value] of Object.entries(scaling)) {
    if (value == null) continue;
    Object.assign(table, { [name]: value });
    if (typeof value === "object") Resident.adopt(/** @type {Resident} */ (table), value);
  }
  return table;
}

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

function zeros(shape, dtype) {
  const format = storedFormat(dtype);
  const type = format ? UINT8 : dtypeNamed(dtype);
  const held = format ? shapeInBytes(shape, format) : shape;
  return newResident({ shape: held, dtype: type, arrayType: arrayTypeFor(type) }, true, {
    shape,
    dtype,
  });
}

function allocate(shape, dtype, options) {
  return reportingAs("allocate", () => {
    const hasScales = readBoolean(readOptions(options, ["scales"]).scales ?? false, "scales");
    const sizes = readShape(shape, "the shape");
    if (hasScales && dtype !== "int8")
      throw fault(TypeError, `only int8 takes scales: true, not ${shown(dtype)}`);
    const table = zeros(sizes, dtype);
    try {
      return /** @type {any} */ (
        hasScales ? adoptScales(table, { scales: zeros(sizes.slice(0, -1), "float32") }) : table
      );
    } catch (error) {
      table.dispose();
      throw error;
    }
  });
}

const memoryUsage = () =>
  reportingAs("memoryUsage", () => ({
    residentBytes: countResidentBytes(),
    heapBytes: countHeapBytes(),
  }));



function writeStrings(x, values, write) {
  const sources = viewOf({ data: new Int32Array(x.length).fill(-1), shape: x.shape });
  const data = /** @type {any} */ (new Int32Array(values.length).map((_, i) => i));
  write(sources, values.but({ data, dtype: INT32, arrayType: sources.arrayType }));
  for (const [i, source] of sources.data.entries())
    if (source >= 0) x.data[i] = values.data[source];
}

const likePytorch = (addressing) => ({ ...addressing, arithmetic: NDG_LIKE_PYTORCH });

function scatter(addressing, data, indices, givenValues, options) {
  const given = readOptions(options, addressing.writeOptions);
  const copies = readBoolean(given.copy ?? false, "copy");
  const original = viewOf(data);
  if (!copies) checkWritable(original);
  const { reduction, includesSelf } = readReduction(given, original.dtype);
  const rule = readWriteRule(given, addressing.fromEnd);
  const values = valuesFor(givenValues, original);
  const args = withMasksCounted(addressing.read(original, indices, given, rule));
  const runs = reduction === NDG_REPLACE && !copies && addressing.findRuns?.(args);
  if (runs && writeRuns(original, runs, values)) return data;

  const isNumeric = hasStorage(original.dtype) && original.dtype !== STRING;
  const clamps = original.dtype === UINT8 && original.arrayType.name === "Uint8ClampedArray";
  const arithmetic = clamps ? NDG_CLAMPING : (addressing.arithmetic ?? NDG_WRAPPING);
  const exact = isNumeric && !copies && isShared(bufferOf(original.data));
  const formFor = (values) => ({ write: { values, reduction, arithmetic, includesSelf, exact } });
  if (!copies) return (run(addressing.operation, args, formFor(values)), data);

  describe(addressing.operation, args, isNumeric ? formFor(values) : {});
  const write = (x, values) => void run(addressing.operation, { ...args, x }, formFor(values));
  const x = copied(original);
  if (x.dtype === STRING) writeStrings(x, values, write);
  else write(x, values);
  return new Tensor(x.data, x.shape, x.dtype.name);
}




const ENCODED = ["int8", "q8_0", "q4_0", "bit"];
const DTYPES = ["float16", "bfloat16", ...ENCODED];

function encode(x, dtype) {
  const [format, rows] = [formatNamed(dtype), x.shape.slice(0, -1)];
  if (x.shape.length === 0)
    throw fault(ShapeError, `${x.label} must have rows, not be a single value`);
  rowBytes(format, x.shape[rows.length]);
  const scaling = {};
  function collect(arena) {
    const data = arena.copyOut(arrayTypeFor(FLOAT32), arena.report.floats, sizeOf(rows));
    Object.assign(scaling, { scales: new Tensor(data, rows, "float32") });
  }
  const { data } = run(ndgQuantize, { x, format: format.code }, format.scaled ? { collect } : {});
  return Object.assign(new Tensor(data, [...x.shape], format.name), scaling);
}

function quantize(x, dtype, options) {
  return reportingAs("quantize", () => {
    const { out } = readOptions(options, ["out"]);
    const isEncoded = ENCODED.includes(DTYPES[readChoice(dtype, DTYPES, "dtype")]);
    const rows = realsOf(x, undefined, true);
    if (!isEncoded) return run(ndgCopy, { x: rows }, readWanted(rows, { dtype, out }));
    const table = encode(rows, dtype);
    return out == null ? table : gather(SUBSCRIPT, table, [], { out });
  });
}

function checkTarget({ dtype, values, columns, isEncoded, scales, zeroPoints, biases }, view) {
  if (!isEncoded && isFloat(values.dtype)) return null;
  if (ENCODED.includes(dtype) && dtype !== "int8") return null;
  const factor = view.encoding?.factors.find(({ name }) => name === "scales");
  const isPlain = !zeroPoints.matrix && !biases.matrix && scales.blockSize >= columns;
  if (
    dtype === "int8" &&
    isPlain &&
    factor &&
    !factor.isSingle &&
    [FLOAT32, FLOAT64].includes(factor.given.dtype)
  )
    return factor.matrix;
  const wanted = "hold floats, q8_0, q4_0, bit, or int8 with only a float32 scale for each row";
  const advice = 'as from quantize, or from allocate with "int8" and { scales: true }';
  throw fault(
    TypeError,
    `${TABLE} must ${wanted}, ${advice}; it has dtype ${dtype}${factor ? "" : " and no scales"}`,
  );
}

function storedRows(given, ids, { dtype, columns, isEncoded }) {
  const wanted = [...ids.shape, columns];
  const isNone = Array.isArray(given) && given.length === 0 && sizeOf(ids.shape) === 0;
  let rows = readTensor(isNone ? { data: new Float32Array(), shape: wanted } : given, "rows");
  const { shape } = rows.encoding ?? rows;
  if (!sameShape(shape, wanted) && !(sizeOf(ids.shape) === 1 && sameShape(shape, [columns])))
    throw fault(
      ShapeError,
      `rows must have shape ${list(wanted)}, with ${columns} entries for each id, but has shape ${list(shape)}`,
    );
  const factors = rows.encoding?.factors ?? [];
  const isAlike =
    rows.encoding?.format.name === dtype &&
    factors.every(({ name, blockSize }) => name === "scales" && blockSize >= columns);
  if (rows.encoding && !(isEncoded && isAlike))
    throw fault(
      TypeError,
      `rows is a table in another format than ${dtype}; decode it with embedding first`,
    );
  if (!isEncoded) return [rows];
  if (!isAlike) rows = readTensor(encode(realsOf(rows, "rows", true), dtype), "rows");
  return [rows.codes(), ...(rows.encoding?.factors ?? []).map(({ matrix }) => matrix)];
}

function putEmbedding(table, ids, rows, options) {
  return reportingAs("putEmbedding", () => {
    const { mode, fromEnd } = readOptions(options, ["mode", "fromEnd"]);
    const view = readTensor(table, TABLE);
    const target = tableOf(view);
    const parts = [target.values, checkTarget(target, view)].filter((part) => part !== null);
    for (const part of parts) checkWritable(part, "keep it in a typed array");
    const given = idsOf(ids, IDS);
    const stored = storedRows(rows, given, target);

    for (const each of [...parts, ...stored]) each.checkAlive();
    const [picks, scales] = parts.length > 1 ? [given, stored[1]].map(snapshot) : [given];
    const how = { axis: 0, mode, fromEnd: fromEnd ?? false };
    for (const [i, part] of parts.entries())
      scatter(SLICES_ON_AXIS, part, picks, i > 0 ? scales : stored[0], how);
    return table;
  });
}




const NEAREST_OPTIONS = ["metric", "mask", "ids", "rows"];

function bitsOf(table, given) {
  if (table.dtype !== "bit")
    throw fault(TypeError, `the metric "hamming" needs a table of dtype bit, not ${table.dtype}`);
  const query = readTensor(given, "query");
  if (query.encoding?.format.name === "bit")
    return (checkQuery(table, query.encoding.shape), query.codes());
  if (
    query.dtype.name === "uint8" &&
    Number(query.shape.at(-1)) * 8 === table.columns &&
    table.columns > 0
  )
    throw fault(
      ShapeError,
      'query seems to be packed bits; pass { data, shape, dtype: "bit" }, with a shape that counts them',
    );
  return readTensor(encode(queryFor(table, query), "bit"), "query").codes();
}

function thinned(given, ids, rows) {
  const mask = maskOf(given);
  if (!sameShape(mask.shape, [rows]))
    throw fault(
      ShapeError,
      `mask must have a flag for each of the ${rows} rows in use, but has shape ${list(mask.shape)}`,
    );
  if (!ids) return positionsOf(mask, countTrue(mask));
  if (ids.shape.length > 1)
    throw fault(TypeError, "mask cannot go with a list of ids for each query");
  const rule = readRule({ fromEnd: false }, IOTA);
  const flags = maskOf(takeRows(mask.but({ role: "data" }), ids, rule));
  const kept = takeRows(ids.but({ role: "data" }), positionsOf(flags, countTrue(flags)), rule);
  return idsOf(kept, IDS);
}

function readSearch(table, givenQuery, givenK, options) {
  const metric = readChoice(options.metric ?? "cosine", METRIC_NAMES, "metric");
  const [k, rows] = [readInteger(givenK, "k"), readInteger(options.rows ?? table.rows, "rows")];
  if (k < 0) throw fault(RangeError, `k must be 0 or more, not ${k}`);
  if (rows < 0 || rows > table.rows)
    throw fault(ShapeError, `rows must be from 0 to the table's ${table.rows}, not ${rows}`);
  checkRowCount({ rows });
  if (metric !== NDG_HAMMING && Object(givenQuery).dtype === "bit")
    throw fault(
      TypeError,
      'a query of bits needs the metric "hamming"; for another, pass its numbers',
    );
  const query = (metric === NDG_HAMMING ? bitsOf : queryFor)(table, givenQuery);
  const ids = options.ids == null ? null : idsOf(options.ids, IDS);
  if (
    ids &&
    ids.shape.length !== 1 &&
    !sameShape(ids.shape, [...query.shape.slice(0, -1), Number(ids.shape.at(-1))])
  )
    throw fault(
      ShapeError,
      `ids must be one list, or have one for each query; ${shapesOf([query, ids])}`,
    );
  return {
    query,
    k,
    metric,
    rows,
    ids: options.mask == null ? ids : thinned(options.mask, ids, rows),
  };
}

function search(table, { query, k, metric, rows, ids }) {
  let data;
  const collect = (arena) =>
    void (data = arena.copyOut(arrayTypeFor(FLOAT32), arena.report.floats, arena.report.count));
  const args = {
    table: firstRows(table, rows),
    ids: ids ?? iota([rows], ""),
    query,
    k,
    metric,
  };
  const indices = run(ndgNearest, args, { collect });
  return { indices, scores: new Tensor(data, [...indices.shape], "float32") };
}

function nearest(table, query, k, options) {
  return reportingAs("nearest", () => {
    const read = tableOf(table, TABLE, true);
    return search(read, readSearch(read, query, k, readOptions(options, NEAREST_OPTIONS)));
  });
}



function readDirection(descending, label, nans) {
  if (nans != null) readChoice(nans, ["last"], "nans");
  if (!readBoolean(descending, label)) return NDG_ASCENDING;
  return nans == null ? NDG_DESCENDING : NDG_DESCENDING_NANS_LAST;
}

function firstInOrder(x, axis, k, direction, form = {}) {
  const rank = x.shape.length;
  const place = axis < 0 ? axis + rank : axis;
  const lines = run(ndgOrder, { x, axis, k, direction }, place === rank - 1 ? form : {});
  if (place === rank - 1) return lines;
  const view = viewOf(lines);
  const movedBack = (sizes) =>
    sizes.slice(0, place).concat(sizes[rank - 1], sizes.slice(place, -1));
  return run(
    ndgCopy,
    { x: view.restrided(movedBack(view.shape), movedBack(stridesOf(view))) },
    form,
  );
}

function topK(x, k, options) {
  return reportingAs("topK", () => {
    const given = readOptions(options, ["axis", "largest", "nans"]);
    const [axis, count] = [readAxis(given.axis, -1), readInteger(k, "k")];
    if (count < 0) throw fault(RangeError, `k must be 0 or more, not ${count}`);
    const direction = readDirection(given.largest ?? true, "largest", given.nans);
    const data = realsOf(x);
    const indices = firstInOrder(data, axis, count, direction);
    const args = { x: data, indices: indicesOf(indices), rule: readRule({}, data.dtype), axis };
    return { values: run(ndgGatherElements, args), indices };
  });
}

function argsort(x, options) {
  return reportingAs("argsort", () => {
    const form = formOf(options, INT32, ["axis", "descending", "nans"]);
    const { axis, descending, nans } = options ?? {};
    const direction = readDirection(descending ?? false, "descending", nans);
    return firstInOrder(
      sortable(viewOf(x), true),
      readAxis(axis, -1),
      Number.MAX_SAFE_INTEGER,
      direction,
      form,
    );
  });
}

function argsortBy(keys, options) {
  return reportingAs("argsortBy", () => {
    if (!Array.isArray(keys) || (keys.length > 0 && typeof keys[0] !== "object"))
      throw fault(
        TypeError,
        `keys must be an Array of columns, such as [year, price]; argsort takes a single one`,
      );
    const { length } = keys;
    if (length < 1 || length > NDG_MAX_SORT_KEYS)
      throw fault(ShapeError, `there must be 1 to ${NDG_MAX_SORT_KEYS} keys, not ${length}`);
    const form = formOf(options, INT32, ["descending", "nans"]);
    const { descending, nans } = options ?? {};
    if (Array.isArray(descending) && descending.length !== length)
      throw fault(ShapeError, `descending has ${descending.length} entries for ${length} keys`);
    const read = Array.from({ length }, (_, i) => ({
      values: sortable(viewOf(keys[i], `keys[${i}]`), true),
      direction: readDirection(
        Array.isArray(descending) ? descending[i] : (descending ?? false),
        "descending",
        nans,
      ),
    }));
    return run(ndgOrderBy, { keys: read }, form);
  });
}

function flatNonzero(x, ...extra) {
  return reportingAs("flatNonzero", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    if (sizeOf(mask.shape) > 2 ** 31 - 1) throw tooLongFault(sizeOf(mask.shape));
    return truePositions(mask, countTrue(mask));
  });
}

function argwhere(x, ...extra) {
  return reportingAs("argwhere", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    const longest = Math.max(0, ...mask.shape);
    if (longest > 2 ** 31 - 1) throw tooLongFault(longest);
    return run(ndgArgwhere, { mask, kept: countTrue(mask) });
  });
}




const FEW_REPEATS = 2 ** 16;

function arange(...args) {
  return reportingAs("arange", () => {
    while (args.length > 1 && args.at(-1) == null) args.pop();
    const options =
      args.length > 3 || (args.length > 1 && isRecord(args.at(-1))) ? args.pop() : null;
    if (args.length > 3) throw fault(TypeError, "it takes only start, stop, step and options");
    const [first, last] = args.length > 1 ? args : [0, args[0]];
    const [start, stop] = [readInteger(first, "start"), readInteger(last, "stop")];
    const step = readInteger(args[2] ?? 1, "step");
    if (step === 0) throw fault(RangeError, "step must not be 0");
    return run(ndgArange, { start, stop, step }, formOf(options, INT32));
  });
}

function cumsum(x, options) {
  return reportingAs("cumsum", () => {
    const view = viewOf(x);
    const { dtype } = view;
    if (dtype === STRING) throw fault(TypeError, `${view.label} must hold numbers, not strings`);
    const sums = dtype.code <= NDG_UINT32 ? INT32 : isShortFloat(dtype) ? FLOAT32 : dtype;
    const [form, axis] = [formOf(options, sums, ["axis"]), options?.axis];
    return /** @type {any} */ (
      run(ndgCumsum, { x: view, axis: axis == null ? null : readAxis(axis) }, form)
    );
  });
}

function unravelIndex(positions, shape, options) {
  return reportingAs("unravelIndex", () => {
    const form = formOf(options, INT32, ["mode", "fromEnd"]);
    const { mode, fromEnd } = options ?? {};
    if (/** @type {unknown} */ (mode) === "fill")
      throw fault(TypeError, 'coordinates cannot be filled; use a mode such as "clip"');
    const args = {
      positions: idsOf(positions, "positions"),
      shape: { values: readShape(shape, "shape") },
    };
    return run(ndgUnravel, { ...args, rule: readRule({ mode, fromEnd }, IOTA) }, form);
  });
}

function repeat(x, counts, options) {
  return reportingAs("repeat", () => {
    const given = readOptions(options, ["axis", "out", "dtype"]);
    const [view, numbers] = [readTensor(x), viewOf(counts, "counts", INT32)];
    if (numbers.dtype === BOOL)
      throw fault(TypeError, "counts must be integers; compress keeps slices by a mask");
    const times = indicesOf(numbers);
    const data = view.shape.length > 0 ? view : view.restrided([1], [1]);
    const axis = given.axis == null ? null : readAxis(given.axis);
    const args = { x: data.codes(), rule: readRule({}, IOTA), axis, batchDims: 0 };
    const layoutFor = (total) =>
      describe(ndgTake, { ...args, indices: iota([total], "") }, {}).layout;
    layoutFor(0);

    const length = axis === null ? sizeOf(data.shape) : Number(data.shape.at(axis));
    const total = countBy(ndgCountRepeats, { counts: times, length });
    const layout = total > FEW_REPEATS ? layoutFor(total) : null;
    if (layout && given.out == null) newArray(layout);
    const positions =
      layout?.length === 0 && !data.encoding
        ? { data: Int32Array.of(0), shape: [total], strides: [0] }
        : run(ndgRepeats, { counts: times, length, total });
    const indices = indicesOf(positions, "");
    return gather(SLICES_ON_AXIS, data, indices, given);
  });
}




const OPTIONS = ["axis", "mode", "fromEnd", "fillValue", "out"];

function keysOf(given, label) {
  if (Array.isArray(given)) return [...given.keys()];
  if (isRecord(given) && !(given instanceof Tensor)) return Object.keys(given);
  throw fault(TypeError, `${label} must be an object or an Array of arrays, not ${shown(given)}`);
}

function checkKeys(given, label, arrays, needed) {
  const stray = keysOf(given, label).find((key) => !Object.hasOwn(arrays, key));
  const missing = needed.find((key) => given[key] == null);
  if (stray === undefined && missing === undefined) return;
  const problem =
    stray === undefined ? `lacks ${shown(String(missing))}` : `has ${shown(String(stray))}`;
  throw fault(TypeError, `${label} must have the keys of arrays, but ${problem}`);
}

function readMember(given, label, axis, fillValue, out) {
  const view = Array.isArray(given) ? null : readTensor(given, label);
  if (axis < 0 && !view && Array.isArray(given[0]))
    throw fault(ShapeError, `the entries of ${label} are taken whole, so its only axis is 0`);
  const shape = view?.encoding?.shape ?? view?.shape ?? [given.length];
  const length = shape[axis < 0 ? axis + shape.length : axis];
  if (length !== undefined) return { given, view, label, length, fillValue, out };
  throw fault(ShapeError, `${label} has shape ${list(shape)}, and so no axis ${axis}`);
}

function positionsFor(indices, members, axis, rule) {
  const [{ view, length }] = members;
  const few = fewPositions(indices, length, rule.fromEnd);
  if (few) return few;
  const copies = members.reduce((sum, { view, out }) => sum + (view ? 0 : out ? 3 : 1), 0);
  if (copies > 0) checkArraySize([sizeOf(indices.shape)], "the result", (copies - 1) * ENTRY_BYTES);
  const place = axis < 0 ? axis + (view?.shape.length ?? 1) : axis;
  const x = iota([...Array(place).fill(1), length], "arrays");
  return run(ndgTake, { x, indices, rule, axis: place, batchDims: 0 }).data;
}

function pickEntries({ given, label, fillValue = null, out }, positions, stores) {
  if (out != null && !Array.isArray(out))
    throw fault(TypeError, `the out for ${label} must be an Array, not ${shown(out)}`);
  const count = positions.length;
  if (out && out.length !== count)
    throw fault(ShapeError, `the out for ${label} has length ${out.length}, not ${count}`);
  const picked = new Array(count);
  for (let i = 0; i < picked.length; i++)
    picked[i] = positions[i] < 0 ? fillValue : given[positions[i]];
  if (out) stores.push({ source: given, picked, out, label });
  return out ?? picked;
}

function takeFromEach(members, given, axis, rule) {
  const positions = positionsFor(given, members, axis, rule);
  const data = Array.isArray(positions) ? new Int32Array(positions) : positions;
  const indices = members.some(({ view }) => view)
    ? indicesOf({ data, shape: given.shape }).but({ isCopy: true })
    : given;
  const mode = rule.mode === NDG_FILL ? "fill" : null;
  const [reads, stores] = /** @type {[Read[], Store[]]} */ ([[], []]);
  const finishers = members.map((member) => {
    const { view: x, given, fillValue, out } = member;
    const first = reads.length;
    if (!x) {
      const entries = pickEntries(member, positions, stores);
      return () => entries;
    }
    const options = { mode, fromEnd: false, fillValue, out };
    if (x.encoding) {
      const rows = rowReads(SLICES_ON_AXIS, x, { axis, batchDims: 0, indices }, options);
      const end = reads.push(...rows.reads);
      return (/** @type {Tensor[]} */ results) => rows.assemble(results.slice(first, end));
    }
    const wanted = readWanted(x, options, false, false, `the out for ${member.label}`);
    const args = { x, axis, batchDims: 0, indices, rule: wanted.rule };
    reads.push({ reader: SLICES_ON_AXIS, args, wanted });
    return (/** @type {Tensor[]} */ results) =>
      ArrayBuffer.isView(given) ? results[first].data : results[first];
  });
  const results = runTogether(reads, stores);
  return finishers.map((finish) => finish(results));
}

function takeEach(arrays, indices, options) {
  return reportingAs("takeEach", () => takeMembers(arrays, indices, readOptions(options, OPTIONS)));
}

function takeMembers(arrays, indices, options) {
  const { fillValue, out } = options;
  const [axis, rule] = [readAxis(options.axis, 0), readRule(options, IOTA)];
  const [keys, isList] = [keysOf(arrays, "arrays"), Array.isArray(arrays)];
  const fillsEach = typeof fillValue === "object" && fillValue !== null;
  if (fillsEach) checkKeys(fillValue, "fillValue", arrays, []);
  if (out != null) checkKeys(out, "out", arrays, keys);
  const members = keys.map((key) => {
    const fill = !fillsEach ? fillValue : Object.hasOwn(fillValue, key) ? fillValue[key] : null;
    const label = isList ? `arrays[${key}]` : `arrays.${key}`;
    return readMember(arrays[key], label, axis, fill, out?.[key]);
  });
  const [first] = members;
  const odd = members.find(({ length }) => length !== first.length);
  if (odd) {
    const found = `${odd.label} has length ${odd.length} on axis ${axis}`;
    throw fault(ShapeError, `${found}, but ${first.label} has ${first.length}`);
  }
  const picks = indicesOf(indices);
  const results = first ? takeFromEach(members, picks, axis, rule) : [];
  return isList ? results : Object.fromEntries(keys.map((key, i) => [key, results[i]]));
}



const VIEW_OPTIONS = ["shape", "strides", "offset", ...GATHER_OPTIONS];

function asStrided(x, options) {
  return reportingAs("asStrided", () => {
    const given = readOptions(options, VIEW_OPTIONS);
    const data = viewOf(x);
    const shape = readShape(given.shape, term("shape"));
    const strides = readIntegers(given.strides, term("strides"));
    const offset = readInteger(given.offset ?? 0, term("offset"));
    checkStrides({ shape, strides, label: "the view" });
    const view = iota(shape, "result", offset).but({ strides, role: "positions" });
    const wanted = readWanted(data, given, false);
    return run(ndgAsStrided, { x: data, view, rule: wanted.rule }, wanted);
  });
}

function gatherSlices(x, starts, options) {
  return reportingAs("gatherSlices", () => gather(WINDOWS, x, starts, options));
}



function put(x, indices, values, options) {
  return reportingAs("put", () => scatter(SLICES_ON_AXIS, x, indices, values, options));
}

function putAlongAxis(x, indices, values, options) {
  return reportingAs("putAlongAxis", () => scatter(ALONG_AXIS, x, indices, values, options));
}

function scatterElements(x, indices, values, options) {
  return reportingAs("scatterElements", () => scatter(ELEMENTS, x, indices, values, options));
}

function scatterND(x, indices, values, options) {
  return reportingAs("scatterND", () => scatter(TUPLES, x, indices, values, options));
}

function assign(x, items, values, options) {
  return reportingAs("assign", () => scatter(SUBSCRIPT, x, items, values, options));
}

function scatterSlices(x, starts, values, options) {
  return reportingAs("scatterSlices", () => scatter(WINDOWS, x, starts, values, options));
}

export { AXIS, CORE_TERMS, DISPOSE, DOT_OPTIONS, ELEMENTS, HOST_COPY, INDICES, INT32, IOTA, IndexError, MASK, NEAREST_OPTIONS, SLICES_ON_AXIS, ShapeError, TUPLES_FIRST, Tensor, X, adoptScales, allocate, arange, argsort, argsortBy, argwhere, arrayTypeFor, asStrided, asTensor, assign, compare, compress, copied, countBlocks, countTrue, cumsum, declareDataFirst, dtypeNamed, elementsOf, embedding, embeddingBag, embeddingDot, explain, fault, findDtype, findFormat, flatNonzero, formatNamed, gather, gatherElements, gatherND, gatherSlices, hasFactors, ignoring, index, indexIn, indicesOf, iota, isFloat, isIn, likePytorch, logicalAnd, logicalNot, logicalOr, memoryUsage, nearest, newArray, put, putAlongAxis, putEmbedding, quantize, readAxis, readBatchDims, readBoolean, readChoice, readDot, readInteger, readIntegers, readItems, readOptions, readPicks, readRows, readRule, readSearch, readShape, readTensor, repeat, reportedAs, reportingAs, resolveIndices, rowBytes, rowMajor, sameShape, scatter, scatterElements, scatterND, scatterSlices, search, searchSorted, shapesOf, shown, sizeOf, storedBytes, storedFormat, stridesOf, subscript, subscripts, tableOf, take, takeAlongAxis, takeEach, takeMethods, takeRows, term, topK, unique, unravelIndex, upload, useModule, valuesFor, viewOf, where };
