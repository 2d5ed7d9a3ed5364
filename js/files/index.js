// Embedding tables and other tensors, in safetensors, GGUF, .npy and raw files.
import { partsOf, readOptions, reportedAs, reportingAs, sizeOf } from "./facade.js";
import { SOURCE_OPTIONS, readCount, readSignal } from "./common/options.js";
import { writeSafetensors } from "./formats/safetensors.js";
import { metadataFor } from "./formats/saved.js";
import { chooseTable, chooseTensor } from "./model/choose.js";
import { ROLES } from "./model/companions.js";
import { readModel } from "./model/shards.js";
import { sourceOf } from "./source/source.js";
import { FileTable as Table } from "./table/file-table.js";
import { Matrix } from "./tensor/matrix.js";
import { readWhole } from "./tensor/read-whole.js";

/**
 * @typedef {import("./table/file-table.js").FileTable} FileTable
 * @typedef {import("./table/file-table.js").LoadOptions} LoadOptions
 * @typedef {import("./table/file-table.js").ProgressListener} ProgressListener
 * @typedef {import("./source/source.js").TableSource} TableSource
 *
 * @typedef {import("./common/options.js").ReadOptions} ReadOptions
 * @typedef {import("./common/options.js").OpenOptions} OpenOptions
 * @typedef {import("./common/options.js").TableOptions} TableOptions
 *
 * @typedef {object} TensorInfo
 * @property {string | null} name Null for the array of a .npy file.
 * @property {string} dtype The file's own word, for one that the library cannot read.
 * @property {number[]} shape
 */

// prettier-ignore
const TABLE_OPTIONS = [
  "name", ...ROLES, "blockSize", "asStored", "dtype", "shape", "byteOffset", "cacheBytes",
];

const CACHE_BYTES = 16 * 2 ** 20;

/**
 * @param {import("./model/companions.js").Factor} factor
 * @param {AbortSignal} signal
 */
const readFactor = async (factor, signal) =>
  typeof factor === "number"
    ? { data: Float32Array.of(factor), shape: [] }
    : readWhole(factor, signal);

/**
 * Runs the body of a function, with its source and options read.
 * @template T
 * @param {{ call: string, source: unknown, options?: OpenOptions | null, names: string[] }} given
 * @param {(source: import("./source/source.js").Source, options: OpenOptions, signal: AbortSignal) => Promise<T>} body
 */
async function reading({ call, source, options, names }, body) {
  let signal;
  try {
    const read = { ...readOptions(options, [...names, ...SOURCE_OPTIONS, "signal"]) };
    signal = readSignal(read.signal) ?? new AbortController().signal;
    return await body(sourceOf(source, read), read, signal);
  } catch (error) {
    throw error === signal?.reason ? error : reportedAs(error, call);
  }
}

/**
 * Reads a file's header, for a table whose rows are then read as they are asked for.
 * @param {TableSource} source A URL, a path, a Blob or bytes, holding safetensors or an index of
 *   their shards, GGUF, .npy or raw rows.
 * @param {OpenOptions | null} [options]
 * @returns {Promise<FileTable>}
 */
export function openTable(source, options) {
  const given = { call: "openTable", source, options, names: TABLE_OPTIONS };
  return reading(given, async (file, read, signal) => {
    const cacheBytes = readCount(read.cacheBytes ?? CACHE_BYTES, "cacheBytes", 0);
    const { values, factors, blockSize } = await chooseTable(file, read, signal);
    const [rows] = values.shape;
    /** @type {import("./table/file-table.js").Parts} */
    const parts = {
      name: values.name,
      values: new Matrix(values.source, values, rows),
      byRow: [],
      constant: [],
      blockSize,
    };
    for (const [role, entry] of factors) {
      if (typeof entry === "number" || sizeOf(entry.shape) === 1)
        parts.constant.push([role, await readFactor(entry, signal)]);
      else parts.byRow.push([role, new Matrix(entry.source, entry, rows)]);
    }
    return new Table(values.source.name, parts, cacheBytes);
  });
}

/**
 * Describes the tensors of a file, or of all the shards that it leads to. Reads only headers.
 * @param {TableSource} source
 * @param {ReadOptions | null} [options]
 * @returns {Promise<TensorInfo[]>}
 */
export function listTensors(source, options) {
  return reading({ call: "listTensors", source, options, names: [] }, async (file, _, signal) => {
    const tensors = await (await readModel(file, signal)).list();
    return tensors.map(({ name, dtype, shape }) => ({ name, dtype, shape }));
  });
}

/**
 * Reads one whole tensor of any rank, row-major and in the dtype that the file has. A table comes
 * with the scales that are beside it, as `openTable` finds them.
 * @param {TableSource} source
 * @param {(ReadOptions & Pick<TableOptions, "name" | "asStored">) | null} [options] `name` may be
 *   left out where
 *   there is one tensor.
 * @returns {Promise<import("./facade.js").Tensor>}
 */
export function readTensor(source, options) {
  const given = { call: "readTensor", source, options, names: ["name", "asStored"] };
  return reading(given, async (file, read, signal) => {
    const { values, factors, blockSize } = await chooseTensor(file, read, signal);
    const tensor = await readWhole(values, signal);
    for (const [role, factor] of factors)
      Object.assign(tensor, { [role]: await readFactor(factor, signal) });
    return blockSize === null ? tensor : Object.assign(tensor, { blockSize });
  });
}

/**
 * Makes a safetensors file of a table, with its scales. `openTable` needs no options for it, and
 * gives back the same bits.
 * @param {import("./facade.js").TableLike} table
 * @param {[]} extra
 * @returns {Blob}
 */
export function saveTable(table, ...extra) {
  return reportingAs("saveTable", () => {
    readOptions(extra.at(0), []);
    const { dtype, blockSize, tensors } = partsOf(table);
    // Of the formats that are held as bytes, safetensors has words only for the 8-bit floats.
    if (dtype.startsWith("float8")) Object.assign(tensors[0], { dtype });
    else if (dtype !== tensors[0].dtype) Object.assign(tensors[0], { dtype: "uint8" });
    return writeSafetensors(tensors, metadataFor(dtype, blockSize));
  });
}
