// A table that stays in its file.
import {
  DISPOSE,
  DOT_OPTIONS,
  IOTA,
  adoptScales,
  allocate,
  copied,
  embeddingDot,
  fault,
  indicesOf,
  readDot,
  readOptions,
  readPicks,
  readRows,
  readRule,
  reportedAs,
  shown,
  tableOf,
  upload,
  withLists,
} from "../generated/core.js";
import { RowCache } from "./cache.js";
import { fileFault } from "./faults.js";
import { distinctRows, rowsFor, rowsForPicks } from "./rows.js";
import { scoreAll } from "./scores.js";
import { onAbort } from "./signals.js";
import { bytesOf } from "./source.js";

/**
 * @import { Tensor } from "../core/arguments/tensor.js"
 * @import { AnyTable, BagOptions, Converted, ConvertedDtype, DotOptions, DtypeOption, EmbeddingOptions, FloatDtype, Fresh, Lists, TensorLike, TensorObject } from "../core/types.js"
 * @import { Role } from "./companions.js"
 * @import { Matrix } from "./matrix.js"
 */

/**
 * @typedef {object} SignalOption
 * @property {AbortSignal | null} [signal] Stops the call, which then rejects with its reason.
 *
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

/** @param {any} given */
export function readSignal(given) {
  if (given == null || typeof given.throwIfAborted === "function") return given ?? undefined;
  throw fault(TypeError, `signal must be an AbortSignal, not ${shown(given)}`);
}

export class FileTable {
  #sourceName;
  #parts;
  #matrices;
  /** Over all the matrices. */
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

  /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
  get [Symbol.toStringTag]() {
    return "FileTable";
  }

  #closedFault() {
    return fileFault({ name: this.#sourceName }, "the table has been closed", TypeError);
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
    let unfollow;
    try {
      if (this.#closed) throw this.#closedFault();
      unfollow = onAbort(readSignal(options?.signal), (reason) => call.abort(reason));
      call.signal.throwIfAborted();
      this.#calls.add(call);
      return await body(call.signal);
    } catch (error) {
      throw error === options?.signal?.reason ? error : reportedAs(error, name);
    } finally {
      unfollow?.();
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
   * @param {Tensor<Int32Array>} rows With -1 for none, which stays.
   * @param {AbortSignal} signal
   */
  async #gather(rows, signal) {
    const { distinct, places } = distinctRows(rows.data, this.shape[0]);
    const tensors = this.#matrices.map((matrix) => matrix.blank(distinct.length));
    const targets = tensors.map(({ data }) => bytesOf(data));
    // Before any wait, in which another call could evict them.
    const missing = this.#cache.copy(distinct, targets);
    if (missing.rows.length > 0) {
      for (const [i, matrix] of this.#matrices.entries())
        await matrix.read(missing, { bytes: targets[i] }, signal);
      this.#cache.keep(missing, targets);
    }
    return { table: this.#tableWith(tensors), ids: { ...rows, data: places } };
  }

  /**
   * The whole table, as tables of `size` rows or fewer. It passes the cache by.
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
   * @param {boolean} pools
   */
  #readRows(givenIds, options, pools) {
    return this.#call(pools ? "embeddingBag" : "embedding", options, async (signal) => {
      const coreOptions = options?.signal ? { ...options, signal: null } : options;
      const outline = this.#parts.values.outline();
      const picks = readPicks(outline, givenIds, coreOptions, pools);
      // Copies, since the caller may change its arrays while the rows are fetched.
      const bags = picks.bags && withLists(picks.bags, copied);
      const { table, ids } = await this.#gather(rowsForPicks(outline.rows, picks), signal);
      const rule = {
        ...readRule({ mode: "fill", fromEnd: false }, IOTA),
        fill: picks.wanted.rule.fill,
      };
      const wanted = { ...picks.wanted, rule };
      return readRows(tableOf(table), { ...picks, ids: indicesOf(ids), bags, wanted });
    });
  }

  /**
   * The core's `embedding`, reading only the rows asked for.
   * @template {FloatDtype | null | undefined} [D=undefined]
   * @param {TensorLike} ids
   * @param {(EmbeddingOptions & DtypeOption<D> & SignalOption) | null} [options]
   * @returns {Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>}
   */
  embedding(ids, options) {
    return this.#readRows(ids, options, false);
  }

  /**
   * The core's `embeddingBag`, reading only the rows asked for.
   * @template {FloatDtype | null | undefined} [D=undefined]
   * @param {TensorLike | Lists} ids
   * @param {(BagOptions & DtypeOption<D> & SignalOption) | null} [options]
   * @returns {Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>}
   */
  embeddingBag(ids, options) {
    return this.#readRows(ids, options, true);
  }

  /**
   * The core's `embeddingDot`. With `ids` it reads only those rows; without, it streams the file, and
   * holds a few megabytes of it at a time.
   * @param {TensorLike} query
   * @param {(DotOptions & SignalOption) | null} [options]
   * @returns {Promise<Tensor<Fresh<Float32Array>, "float32">>}
   */
  embeddingDot(query, options) {
    return this.#call("embeddingDot", options, async (signal) => {
      const given = { ...readOptions(options, [...DOT_OPTIONS, "signal"]) };
      const outline = this.#parts.values.outline();
      const dot = readDot(outline, query, given);
      // A copy, since the caller may change its array while the rows are fetched.
      const { data, shape, dtype } = copied(dot.query);
      const kept = /** @type {TensorObject & { shape: number[] }} */ ({
        data,
        shape,
        dtype: dtype.name,
      });
      const { normalize, fillValue, out } = given;
      if (given.ids == null) {
        const batches = (/** @type {number} */ size) => this.#batches(size, signal);
        return scoreAll(
          { rows: outline.rows, rowBytes: this.#rowBytes, batches },
          { ...dot, query: kept },
          out,
        );
      }
      const { table, ids } = await this.#gather(rowsFor(outline.rows, dot.ids, dot.rule), signal);
      const byPlace = /** @type {const} */ ({ ids, mode: "fill", fromEnd: false });
      return embeddingDot(table, kept, { ...byPlace, normalize, fillValue, out });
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

  /** Stops the calls under way and empties the cache. Twice is harmless. */
  close() {
    this.#closed = true;
    this.#cache.clear();
    for (const call of this.#calls) {
      try {
        call.abort(this.#closedFault());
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
