// A table that stays in its file.
import {
  DISPOSE,
  DOT_OPTIONS,
  NEAREST_OPTIONS,
  adoptScales,
  allocate,
  embeddingDot,
  fault,
  prepareDot,
  prepareLookup,
  prepareSearch,
  readOptions,
  reportedAs,
  shown,
  upload,
} from "../facade.js";
import { fileError } from "../common/errors.js";
import { readSignal } from "../common/options.js";
import { onAbort } from "../common/signals.js";
import { bytesOf } from "../source/source.js";
import { RowCache } from "./cache.js";
import { distinctRows } from "./distinct-rows.js";
import { BATCH_BYTES, scoreAll } from "./scores.js";
import { searchPieces } from "./search.js";

/**
 * @import { SignalOption } from "../common/options.js"
 * @import { AnyTable, BagOptions, DotOptions, DtypeOption, EmbeddingOptions, RealDtype, Lists, Nearest, NearestOptions, Rows, Scores, TableLike, Tensor, TensorLike, TensorObject } from "../facade.js"
 * @import { Role } from "../model/companions.js"
 * @import { Matrix } from "../tensor/matrix.js"
 */

/**
 * @typedef {object} ProgressOption
 * @property {ProgressListener | null} [onProgress] Is told how many bytes have been read so far.
 *
 * @typedef {(progress: { loaded: number, total: number }) => void} ProgressListener In bytes.
 * @typedef {SignalOption & ProgressOption} LoadOptions
 *
 * @typedef {object} Parts
 * @property {string | null} name Of the tensor; null where the file gives it none.
 * @property {Matrix} values
 * @property {[Role, Matrix][]} byRow The scales, zero points and biases that have entries for each row.
 * @property {[Role, TensorObject][]} constant Those that have one entry, already read.
 * @property {number | null} blockSize
 */

export class FileTable {
  #sourceName;
  #parts;
  #matrices;
  /** The bytes in a row, summed over the matrices. */
  #rowBytes;
  #cache;
  /** @type {Set<AbortController>} One for each call under way. */
  #calls = new Set();
  #closed = false;

  /**
   * Made by `openTable`.
   * @param {string} sourceName
   * @param {Parts} parts
   * @param {number} cacheBytes
   */
  constructor(sourceName, parts, cacheBytes) {
    this.#sourceName = sourceName;
    this.#parts = parts;
    this.#matrices = [parts.values, ...parts.byRow.map(([, matrix]) => matrix)];
    const widths = this.#matrices.map(({ rowBytes }) => rowBytes);
    this.#rowBytes = widths.reduce((sum, width) => sum + width);
    this.#cache = new RowCache(cacheBytes, widths);
    /** The tensor that was opened; null where the file gives it no name. */
    this.name = parts.name;
    /** @type {readonly [rows: number, columns: number]} */
    this.shape = [parts.values.rows, parts.values.columns];
    /** How the file stores the values. */
    this.dtype = parts.values.format.name;
  }

  /** Stops frameworks such as Vue from wrapping the table in a Proxy, which breaks private fields. */
  get [Symbol.toStringTag]() {
    return "FileTable";
  }

  #closedError() {
    return fileError({ name: this.#sourceName }, "the table has been closed", TypeError);
  }

  /**
   * Runs the body of a method, with a signal that the caller's and `close` both abort.
   * @template T
   * @param {string} name
   * @param {SignalOption | null | undefined} options
   * @param {(signal: AbortSignal) => Promise<T>} body
   */
  async #call(name, options, body) {
    const call = new AbortController();
    let unsubscribe;
    try {
      if (this.#closed) throw this.#closedError();
      unsubscribe = onAbort(readSignal(options?.signal), (reason) => call.abort(reason));
      call.signal.throwIfAborted();
      this.#calls.add(call);
      return await body(call.signal);
    } catch (error) {
      throw error === options?.signal?.reason ? error : reportedAs(error, name);
    } finally {
      unsubscribe?.();
      this.#calls.delete(call);
    }
  }

  /**
   * Some rows with their scales, as the core takes a table.
   * @param {TensorObject[]} tensors Those rows of each matrix.
   */
  #tableWith([values, ...rest]) {
    const { byRow, constant, blockSize } = this.#parts;
    const factors = [...constant, ...byRow.map(([role], i) => [role, rest[i]])];
    return { ...values, ...Object.fromEntries(factors), blockSize };
  }

  /**
   * A table of just some rows, from the cache or else the file, and their ids in it.
   * @param {Tensor<Int32Array>} rows -1 means no row, and is also -1 in the result.
   * @param {AbortSignal} signal
   */
  async #gather(rows, signal) {
    const { distinct, places } = distinctRows(rows.data, this.shape[0]);
    const tensors = this.#matrices.map((matrix) => matrix.zeros(distinct.length));
    const targets = tensors.map(({ data }) => bytesOf(data));
    // Cached rows are copied first: during an await, another call could evict them.
    const missing = this.#cache.copy(distinct, targets);
    if (missing.rows.length > 0) {
      for (const [i, matrix] of this.#matrices.entries())
        await matrix.read(missing, { bytes: targets[i] }, signal);
      this.#cache.keep(missing, targets);
    }
    return { table: this.#tableWith(tensors), ids: { ...rows, data: places }, rows: distinct };
  }

  /**
   * The whole table, as tables of `size` rows or fewer. It bypasses the cache.
   * @param {number} size
   * @param {AbortSignal} signal
   */
  async *#batches(size, signal) {
    const streams = this.#matrices.map((matrix) => matrix.batches(size, signal));
    try {
      for (;;) {
        const tensors = [];
        for (const stream of streams) tensors.push((await stream.next()).value);
        if (!tensors[0]) return;
        yield this.#tableWith(/** @type {TensorObject[]} */ (tensors));
      }
    } finally {
      for (const stream of streams) await stream.return();
    }
  }

  /**
   * @param {unknown} givenIds
   * @param {((BagOptions | EmbeddingOptions) & SignalOption) | null | undefined} options
   * @param {boolean} isBag
   */
  #readRows(givenIds, options, isBag) {
    return this.#call(isBag ? "embeddingBag" : "embedding", options, async (signal) => {
      const coreOptions = options?.signal ? { ...options, signal: null } : options;
      const { values } = this.#parts;
      const lookup = prepareLookup(values.zeros(0), values.rows, givenIds, coreOptions, isBag);
      const { table, ids } = await this.#gather(lookup.rows, signal);
      return lookup.finish(table, ids);
    });
  }

  /**
   * The core's `embedding`, reading only the rows asked for.
   * @template {RealDtype | null | undefined} [D=undefined]
   * @param {TensorLike} ids
   * @param {(EmbeddingOptions & DtypeOption<D> & SignalOption) | null} [options]
   * @returns {Promise<Rows<D>>}
   */
  embedding(ids, options) {
    return this.#readRows(ids, options, false);
  }

  /**
   * The core's `embeddingBag`, reading only the rows asked for.
   * @template {RealDtype | null | undefined} [D=undefined]
   * @param {TensorLike | Lists} ids
   * @param {(BagOptions & DtypeOption<D> & SignalOption) | null} [options]
   * @returns {Promise<Rows<D>>}
   */
  embeddingBag(ids, options) {
    return this.#readRows(ids, options, true);
  }

  /**
   * The core's `embeddingDot`. With `ids` it reads only those rows; without, it streams the file, and
   * holds a few megabytes of it at a time.
   * @param {TensorLike} query
   * @param {(DotOptions & SignalOption) | null} [options]
   * @returns {Promise<Scores>}
   */
  embeddingDot(query, options) {
    return this.#call("embeddingDot", options, async (signal) => {
      const given = { ...readOptions(options, [...DOT_OPTIONS, "signal"]) };
      const { values } = this.#parts;
      const dot = prepareDot(values.zeros(0), values.rows, query, given);
      const { normalize, fillValue, out } = given;
      if (!dot.rows) {
        const batches = (/** @type {number} */ size) => this.#batches(size, signal);
        const whole = { rows: values.rows, rowBytes: this.#rowBytes, batches };
        return scoreAll(whole, dot.query, { normalize, out });
      }
      const { table, ids } = await this.#gather(dot.rows, signal);
      const byPosition = /** @type {const} */ ({ ids, mode: "fill", fromEnd: false });
      return embeddingDot(table, dot.query, { ...byPosition, normalize, fillValue, out });
    });
  }

  /**
   * The core's `nearest`. It holds a few megabytes of the file at a time. With `ids` it reads only
   * those rows, and otherwise all that are in use.
   * @param {TableLike} query
   * @param {number} k
   * @param {(NearestOptions & SignalOption) | null} [options]
   * @returns {Promise<Nearest>}
   */
  nearest(query, k, options) {
    return this.#call("nearest", options, async (signal) => {
      const given = { ...readOptions(options, [...NEAREST_OPTIONS, "signal"]) };
      const { values } = this.#parts;
      /** @type {import("./search.js").Pieces} */
      const pieces = {
        size: Math.ceil(BATCH_BYTES / Math.max(this.#rowBytes, 1)),
        batches: (size) => this.#batches(size, signal),
        gather: (rows) => this.#gather(rows, signal),
      };
      const how = {
        isListed: given.ids != null,
        largest: given.metric !== "l2" && given.metric !== "hamming",
      };
      return searchPieces(
        pieces,
        prepareSearch(values.zeros(0), values.rows, query, k, given),
        how,
      );
    });
  }

  /**
   * Streams the whole table and its scales into the module's memory, as they are stored. The result
   * outlives `close`; only its `dispose` frees it.
   * @param {LoadOptions | null} [options]
   * @returns {Promise<AnyTable>}
   */
  load(options) {
    return this.#call("load", options, async (signal) => {
      const { onProgress } = readOptions(options, ["signal", "onProgress"]);
      if (onProgress != null && typeof onProgress !== "function")
        throw fault(TypeError, `onProgress must be a function, not ${shown(onProgress)}`);
      const total = this.shape[0] * this.#rowBytes;
      let loaded = 0;
      /** @param {number} bytes */
      const onRead = (bytes) => onProgress?.({ loaded: (loaded += bytes), total });

      const { values, byRow, constant, blockSize } = this.#parts;
      /** @type {(matrix: Matrix) => Tensor<any>} */
      const reserve = ({ shape, format }) => allocate(shape, format.name);
      const table = reserve(values);
      try {
        adoptScales(table, { blockSize });
        for (const [role, value] of constant) adoptScales(table, { [role]: upload(value) });
        const residents = [table];
        for (const [role, matrix] of byRow) {
          const resident = reserve(matrix);
          residents.push(resident);
          adoptScales(table, { [role]: resident });
        }
        onRead(0);
        for (const [i, matrix] of this.#matrices.entries())
          await matrix.read(null, { bytes: bytesOf(residents[i].data), onRead }, signal);
        return /** @type {AnyTable} */ (table);
      } catch (error) {
        table.dispose();
        throw error;
      }
    });
  }

  /** Stops the calls under way and empties the cache. A second call does nothing. */
  close() {
    this.#closed = true;
    this.#cache.clear();
    for (const call of this.#calls) {
      try {
        call.abort(this.#closedError());
      } catch {
        // workerd lets no request abort the work of another, which then runs to its end.
      }
    }
  }

  /** Calls `close` at the end of a block that declares the table with `using`. */
  [DISPOSE]() {
    this.close();
  }
}
