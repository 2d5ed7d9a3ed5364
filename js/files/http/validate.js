// Checks that a response holds the requested bytes of the file that was opened. A proxy or a sign-in
// page can answer instead of the file, with a status of success.
import { CHANGED, TransientError } from "../common/errors.js";

/**
 * @import { Attempt } from "./attempt.js"
 *
 * @typedef {{ start: number, end: number }} Span
 *
 * @typedef {object} FileIdentity What a file's first response showed, which later ones must match.
 * @property {number} size Infinity until it has been found.
 * @property {Uint8Array} firstBytes
 * @property {Headers} headers
 * @property {boolean} [sendsRangesAs200] Whether a 200 holds just the range that was asked for.
 * @property {boolean} [ignoresRange] Whether the last answer to a range was the whole file.
 */

/** Up to this much of a range with no Content-Length is buffered until its length is verified. */
const BUFFERED_BYTES = 2 ** 20;
const VALIDATORS = ["etag", "last-modified"];
const NOT_THE_FILE = "the server sent something other than the file, such as a sign-in page";

/** @param {string | null | undefined} text */
const numberIn = (text) => (text && /^\d+$/.test(text) ? Number(text) : undefined);

/** @param {Pick<FileIdentity, "headers">} file */
const hasValidator = ({ headers }) => VALIDATORS.some((name) => headers.has(name));

/** @param {Headers} headers */
const isPage = (headers) => /^text\/html/i.test(headers.get("content-type") ?? "");

/**
 * `aws-chunked` only records how a file was uploaded.
 * @param {Headers} headers
 */
const isCompressed = (headers) =>
  /\w/.test(headers.get("content-encoding")?.replace(/identity|aws-chunked/gi, "") ?? "");

/** @param {Response} response */
export const lengthOf = ({ headers }) =>
  isCompressed(headers) ? undefined : numberIn(headers.get("content-length"));

/** @type {(response: Response, file?: FileIdentity) => boolean} */
export const isWhole = ({ status, headers }, file) =>
  status === 200 && !headers.has("content-range") && !file?.sendsRangesAs200;

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} Compares as many bytes as the shorter has. */
export const haveSameStart = (a, b) => a.subarray(0, b.length).every((byte, i) => byte === b[i]);

/** @param {Headers} headers */
function contentRangeIn(headers) {
  const match = /(\d+)-(\d+)\/(\d+|\*)/.exec(headers.get("content-range") ?? "");
  return match && { start: Number(match[1]), end: Number(match[2]) + 1, size: numberIn(match[3]) };
}

/**
 * @type {(response: Response, file?: FileIdentity) => number} The file's size, or Infinity if
 *   unstated.
 */
export function sizeIn(response, file) {
  if (!isWhole(response, file)) return contentRangeIn(response.headers)?.size ?? Infinity;
  // Content-Length counts compressed bytes, and another origin may hide that they are.
  return (response.type === "cors" ? undefined : lengthOf(response)) ?? Infinity;
}

/** @param {Response} response */
export function checkStatus(response) {
  const { status, statusText } = response;
  if (status === 200 || status === 206) return;
  const text = `the server answered HTTP ${status} ${statusText}`.trim();
  const isTransient = status < 400 || status === 408 || status === 429 || status >= 500;
  throw isTransient ? new TransientError(text, { response }) : new Error(text);
}

/**
 * Compares the sizes, and the best validator that both show. If the file had any, they must share one.
 * @param {Pick<FileIdentity, "size" | "headers">} found
 * @param {FileIdentity} file
 */
export function checkSameFile({ size, headers }, file) {
  if (isPage(headers) && !isPage(file.headers)) throw new TransientError(NOT_THE_FILE);
  const name = VALIDATORS.find((each) => headers.has(each) && file.headers.has(each));
  if (!name && hasValidator(file)) throw new TransientError(`${NOT_THE_FILE}, or ${CHANGED}`);
  // A proxy marks an ETag as weak when it compresses the same bytes.
  const [now, then] = [headers, file.headers].map(
    (each) => name && each.get(name)?.replace(/^W\//, ""),
  );
  const isResized = size !== file.size && Math.max(size, file.size) < Infinity;
  if (now !== then || isResized) throw new TransientError(CHANGED);
}

/**
 * Which bytes a range claims to be. `end` is only a limit if the response does not state one.
 * @param {Response} response
 * @param {Span} asked
 * @param {FileIdentity} file
 */
function spanIn(response, asked, file) {
  const { headers } = response;
  if (isCompressed(headers))
    throw new TransientError("the server sent a range of compressed bytes");
  const stated = contentRangeIn(headers);
  if (stated) {
    const { start, end, size = file.size } = stated;
    if (start > asked.start || end <= asked.start)
      throw new TransientError(`the server sent bytes from ${start}, not from ${asked.start}`);
    if (end > size) throw new TransientError("the server sent a range beyond the end of the file");
    return { start, end, isExact: true };
  }
  // Another origin may hide Content-Range. It then does so always, and shows what it showed before.
  const evidence = ["content-range", ...VALIDATORS];
  const isMissing = evidence.some((name) => file.headers.has(name) && !headers.has(name));
  const isUnproven = file.ignoresRange && !hasValidator(file);
  if (isMissing || isUnproven || headers.has("content-range"))
    throw new TransientError("the server did not say which bytes of which file it sent");
  return { ...asked, isExact: file.size < Infinity };
}

/** @type {(chunk: Uint8Array, position: number, asked: Span) => Uint8Array} */
const askedPart = (chunk, position, { start, end }) =>
  chunk.subarray(Math.max(start - position, 0), Math.max(end - position, 0));

/**
 * A range must be as long as it claims.
 * @param {Attempt} attempt
 * @param {Response} response
 * @param {Span} asked
 * @param {FileIdentity} file
 */
async function* bytesOfRange(attempt, response, asked, file) {
  const { start, end, isExact } = spanIn(response, asked, file);
  const fits = (/** @type {number} */ bytes) =>
    isExact ? bytes === end - start : bytes <= end - start;
  const wrongLength = `the length of the server's answer contradicts its range of ${end - start} bytes`;
  const length = lengthOf(response);
  if (length !== undefined && !fits(length)) throw new TransientError(wrongLength);

  const buffered = [];
  let [at, hasYielded] = [start, false];
  for await (const chunk of attempt.bodyOf(response)) {
    buffered.push(askedPart(chunk, at, asked));
    at += chunk.length;
    if (at > end) break;
    if (length === undefined && at - start <= BUFFERED_BYTES) continue;
    hasYielded = true;
    yield* buffered.splice(0);
    // Otherwise the body is read to its end, which keeps the connection for reuse.
    if (at > asked.end) return;
  }
  if (at - start < (length ?? 0)) throw new TransientError("the connection ended early");
  // Bytes that have been yielded cannot be taken back, so then a retry would not help.
  if (!fits(at - start)) throw new (hasYielded ? Error : TransientError)(wrongLength);
  yield* buffered;
}

/**
 * The whole file must start as it did when it was opened.
 * @param {Attempt} attempt
 * @param {Response} response
 * @param {Span} asked
 * @param {FileIdentity} file
 */
async function* bytesOfWhole(attempt, response, asked, { firstBytes, size }) {
  let at = 0;
  for await (const chunk of attempt.bodyOf(response)) {
    if (!haveSameStart(chunk, firstBytes.subarray(at)))
      throw new TransientError(`${NOT_THE_FILE}, or ${CHANGED}`);
    yield askedPart(chunk, at, asked);
    at += chunk.length;
    if (at >= asked.end) return;
  }
  if (at < (size < Infinity ? size : firstBytes.length))
    throw new TransientError("the connection ended early");
}

/**
 * The bytes that were asked for, or the first of them. Throws if the response fails a check.
 * @param {Attempt} attempt
 * @param {Response} response
 * @param {Span} asked
 * @param {FileIdentity} file
 * @returns {AsyncIterable<Uint8Array>}
 */
export async function* validatedBytes(attempt, response, asked, file) {
  if (response.status === 416) {
    if (file.size === Infinity) return;
    throw new TransientError(CHANGED);
  }
  checkStatus(response);
  checkSameFile({ size: sizeIn(response, file), headers: response.headers }, file);
  const bytesOf = isWhole(response, file) ? bytesOfWhole : bytesOfRange;
  for await (const chunk of bytesOf(attempt, response, asked, file))
    if (chunk.length > 0) yield chunk;
}
