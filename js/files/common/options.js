// The options of the entry's functions: their types, and the readers that several folders share.
import { fault, readInteger, shown } from "../facade.js";
import { Limiter } from "./limiter.js";

/**
 * @typedef {object} SourceOptions
 * @property {Record<string, string> | null} [headers] Sent with each HTTP request.
 * @property {((url: string, init: RequestInit) => Promise<Response>) | null} [fetch] Used in place
 *   of the global one.
 * @property {number | null} [retries] Further tries after a transient error. The default is 3.
 * @property {number | null} [timeoutMs] The longest silence of a server. The default is 30,000.
 * @property {number | null} [concurrency] The most reads in flight. The default is 6.
 *
 * @typedef {object} SignalOption
 * @property {AbortSignal | null} [signal] Stops the call, which then rejects with its reason.
 *
 * @typedef {SourceOptions & SignalOption} ReadOptions
 * @typedef {TableOptions & ReadOptions} OpenOptions Its signal stops only the opening.
 *
 * @typedef {object} TableOptions
 * @property {string | null} [name] The tensor. The default is the only 2-D one, or GGUF's
 *   `token_embd.weight`.
 * @property {string | number | null} [scales] The tensor that holds the table's scales, or one scale
 *   for all of it. The default is what the file has beside the table, if its meaning is certain.
 * @property {string | number | null} [zeroPoints] The same for its zero points.
 * @property {string | number | null} [biases] The same for its biases.
 * @property {boolean | null} [asStored] Gives the stored numbers, whatever is beside them.
 * @property {number | null} [blockSize] The columns that share one, where several sizes would fit.
 * @property {import("../facade.js").TableDtype | null} [dtype] How to read the bytes of a row,
 *   whatever the file calls them.
 * @property {readonly number[] | null} [shape] `[rows, columns]`, for raw rows with no header.
 * @property {number | null} [byteOffset] Where raw rows start. The default is 0.
 * @property {number | null} [cacheBytes] The size of the cache of rows. The default is 16 MiB.
 *
 * @typedef {object} Settings Those options, read. A source shares them with its siblings.
 * @property {Record<string, string>} [headers]
 * @property {NonNullable<SourceOptions["fetch"]>} fetch
 * @property {number} retries
 * @property {number} timeoutMs
 * @property {Limiter} limiter
 */

export const SOURCE_OPTIONS = ["headers", "fetch", "retries", "timeoutMs", "concurrency"];

/** As many connections as a browser opens to one HTTP/1.1 host. */
const CONCURRENCY = 6;
const RETRIES = 3;
const TIMEOUT_MS = 30_000;

/**
 * @param {unknown} given
 * @param {string} label
 * @param {number} least
 */
export function readCount(given, label, least) {
  const count = readInteger(given, label);
  if (count >= least) return count;
  throw fault(RangeError, `${label} must be ${least} or more, not ${count}`);
}

/** @param {any} given */
export function readSignal(given) {
  if (given == null || typeof given.throwIfAborted === "function") return given ?? undefined;
  throw fault(TypeError, `signal must be an AbortSignal, not ${shown(given)}`);
}

/** @param {Record<string, string>} headers */
function checkHeaders(headers) {
  try {
    new Headers(headers);
  } catch {
    // The host's own message shows the value, which may be a token.
    throw fault(TypeError, "headers must be an object of valid HTTP names and values");
  }
}

/**
 * @param {SourceOptions} options
 * @returns {Settings}
 */
export function readSettings({ headers, fetch, retries, timeoutMs, concurrency }) {
  if (fetch != null && typeof fetch !== "function")
    throw fault(TypeError, `fetch must be a function, not ${shown(fetch)}`);
  if (headers != null) checkHeaders(headers);
  return {
    headers: headers ?? undefined,
    fetch: (url, init) => (fetch ?? globalThis.fetch)(url, init),
    retries: readCount(retries ?? RETRIES, "retries", 0),
    timeoutMs: readCount(timeoutMs ?? TIMEOUT_MS, "timeoutMs", 1),
    limiter: new Limiter(readCount(concurrency ?? CONCURRENCY, "concurrency", 1)),
  };
}
