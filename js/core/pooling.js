// Drives the embedding kernels. What is not resident passes through fixed staging areas, a batch of
// rows at a time. wasm/embeddings.c is the other side.
import { FLOAT32, INT32, kindFor } from "./dtypes.js";
import { isInMemory, takeRows } from "./engine.js";
import { machine } from "./module.js";
import { FILL_ANYTHING } from "./options.js";
import { intoArray } from "./out.js";
import { stridesOf } from "./shapes.js";
import { View, currentData } from "./view.js";

/**
 * @import { ArrayKind, Numbers } from "./dtypes.js"
 * @import { Lookup } from "./embeddings.js"
 * @import { Part, Table } from "./tables.js"
 *
 * @typedef {object} Source The part of a table that one pass over some columns reads.
 * @property {View} view
 * @property {number} code
 * @property {number} blockSize
 * @property {number} skipped Columns of its first block that lie before the pass.
 * @property {boolean} staged
 */

// The areas after the three for a table's parts.
const [ROWS, WEIGHTS, LENGTHS, RESULT] = [3, 4, 5, 6];
const [FLOATS, WORDS] = [kindFor(FLOAT32), kindFor(INT32)];

// One pass covers this many columns, so that a row of float64 fits an area, with a scale each.
const PASS_COLUMNS = 8192;

/** @type {number[] | undefined} */
let addresses;
let areaBytes = 0;

function findAreas() {
  const { wasm, message } = machine();
  return Array.from({ length: RESULT + 1 }, (_, area) => {
    wasm.describe_area(area);
    areaBytes = message[1] | 0;
    return message[0] | 0;
  });
}

/** @param {number} area */
const addressOf = (area) => (addresses ??= findAreas())[area];

/** @type {(area: number, kind: ArrayKind, length: number) => Numbers} */
const inArea = (area, kind, length) => new kind.Class(machine().buffer, addressOf(area), length);

/**
 * @param {Part | null} part
 * @param {number} first
 * @param {number} columns
 * @returns {Source | null}
 */
function sourceOf(part, first, columns) {
  if (!part) return null;
  const { view, format, blockSize } = part;
  // The first and last blocks may serve columns outside the pass too.
  const [columnsEach, entriesEach] = [
    blockSize * format.blockLength,
    format.blockBytes / view.dtype.bytes,
  ];
  const from = Math.floor(first / columnsEach) * entriesEach;
  const to = Math.ceil((first + columns) / columnsEach) * entriesEach;
  const strides = stridesOf(view);
  const piece = view.restrided(
    [view.shape[0], to - from],
    strides,
    view.offset + from * strides[1],
  );
  return {
    view: piece,
    code: format.code,
    ...boundsOf(blockSize, first),
    staged: !isInMemory(view) || (to - from > 1 && strides[1] !== 1),
  };
}

/**
 * The same bounds between blocks, within one pass, in numbers that fit 32 bits.
 * @param {number} blockSize
 * @param {number} first
 */
function boundsOf(blockSize, first) {
  const size = Math.min(blockSize, PASS_COLUMNS);
  return { blockSize: size, skipped: Math.max(size - blockSize + (first % blockSize), 0) };
}

/**
 * Copies rows, and those of the table's parts that need it, to their areas, and describes the table.
 * @param {(Source | null)[]} sources
 * @param {Int32Array} rows
 */
function stage(sources, rows) {
  const inMemory = inArea(ROWS, WORDS, rows.length);
  inMemory.set(rows);
  const parts = sources.flatMap((source, area) => {
    if (!source) return [-1, 0, 0, 0, 0, 0];
    const { view, code, blockSize, skipped } = source;
    const { kind, dtype, offset } = view;
    if (!source.staged) {
      const address = currentData(view).byteOffset + offset * dtype.bytes;
      return [code, address, stridesOf(view)[0] * dtype.bytes, 0, blockSize, skipped];
    }
    const width = view.shape[1];
    const picks = new View(inMemory, WORDS, INT32, [rows.length], "");
    const target = intoArray(inArea(area, kind, rows.length * width), kind, dtype);
    takeRows(view, picks, FILL_ANYTHING, target);
    return [code, addressOf(area), width * dtype.bytes, 1, blockSize, skipped];
  });
  machine().message.set(parts);
}

/**
 * Runs the bags [first, end) into `out`. More ids than `mostIds` are one bag's, pooled in pieces.
 * @param {(Source | null)[]} sources
 * @param {Lookup} lookup
 * @param {{ first: number, end: number, columns: number, mostIds: number, out: number, stride: number }} batch
 */
function runBatch(sources, { rows, starts, weights, reduction, fill }, batch) {
  const { first, end, columns, mostIds, out, stride } = batch;
  const { wasm } = machine();
  if (!starts) {
    stage(sources, rows.subarray(first, end));
    wasm.embed(columns, addressOf(ROWS), end - first, fill, out, stride);
    return;
  }
  const lengths = inArea(LENGTHS, WORDS, end - first);
  let [from, counted] = [starts[first], 0];
  do {
    const to = Math.min(from + mostIds, starts[end]);
    for (let i = 0; i < lengths.length; i++) {
      lengths[i] = Math.min(starts[first + i + 1], to) - Math.max(starts[first + i], from);
    }
    if (weights) inArea(WEIGHTS, FLOATS, to - from).set(weights.subarray(from, to));
    stage(sources, rows.subarray(from, to));
    counted = wasm.pool(
      columns,
      addressOf(ROWS),
      weights ? addressOf(WEIGHTS) : 0,
      addressOf(LENGTHS),
      lengths.length,
      reduction,
      counted,
      to < starts[end],
      out,
      stride,
    );
    from = to;
  } while (from < starts[end]);
}

/**
 * Writes some columns of every row of the result.
 * @param {Table} table
 * @param {Lookup} lookup
 * @param {Numbers} result
 * @param {number} column
 */
function runPass(table, lookup, result, column) {
  const columns = Math.min(table.columns - column, PASS_COLUMNS);
  const sources = [table.values, table.zeroPoints, table.scales].map((part) =>
    sourceOf(part, column, columns),
  );
  const direct = result.buffer === machine().buffer;
  const staging = addressOf(RESULT);
  const widths = sources.map((each) =>
    each?.staged ? each.view.shape[1] * each.view.dtype.bytes : 0,
  );
  const mostIds = Math.floor(areaBytes / Math.max(4, ...widths));
  const mostBags = Math.floor(areaBytes / 4 / (direct ? 1 : columns));
  const { starts, rows } = lookup;
  const bags = starts ? starts.length - 1 : rows.length;

  for (let first = 0, end; first < bags; first = end) {
    const limit = Math.min(bags, first + mostBags);
    end = starts ? first + 1 : Math.min(limit, first + mostIds);
    while (starts && end < limit && starts[end + 1] - starts[first] <= mostIds) end++;
    const at = first * table.columns + column;
    const [out, stride] = direct ? [result.byteOffset + 4 * at, table.columns] : [staging, columns];
    runBatch(sources, lookup, { first, end, columns, mostIds, out, stride });
    if (direct) continue;
    const done = inArea(RESULT, FLOATS, (end - first) * columns);
    const run = columns === table.columns ? done.length : columns;
    for (let i = 0; i * run < done.length; i++) {
      result.set(done.subarray(i * run, (i + 1) * run), at + i * table.columns);
    }
  }
}

/**
 * @param {Table} table
 * @param {Lookup} lookup
 * @param {Numbers} result Of float32. It overlaps no part of the table.
 */
export function decodeInto(table, lookup, result) {
  if (result.length === 0) return;
  for (let column = 0; column < table.columns; column += PASS_COLUMNS)
    runPass(table, lookup, result, column);
}
