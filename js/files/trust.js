// The one place that decides whether a response is the bytes that were asked of the file that was
// opened. A proxy or a sign-in page can answer in the file's place, with a status that says all is well.
import { CHANGED, PassingFault } from "./faults.js";

/**
 * @import { Attempt } from "./attempt.js"
 *
 * @typedef {{ start: number, end: number }} Span
 *
 * @typedef {object} Identity What a file's first response showed, which later ones are held to.
 * @property {number} size Infinity until it has been found.
 * @property {Uint8Array} opening Its first bytes.
 * @property {Headers} headers
 * @property {boolean} [slicesAs200] Whether a 200 holds just the range that was asked for.
 * @property {boolean} [sendsWhole] Whether the last answer to a range was the whole file.
 */

/** Of a range with no Content-Length, this much is kept back until its length has proved right. */
const HELD_BYTES = 2 ** 20;
const VALIDATORS = ["etag", "last-modified"];
const NOT_THE_FILE = "the server sent something other than the file, such as a sign-in page";

/** @param {string | null | undefined} text */
const numberIn = (text) => (text && /^\d+$/.test(text) ? Number(text) : undefined);

/** @param {Pick<Identity, "headers">} file */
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

/** @type {(response: Response, file?: Identity) => boolean} */
export const isWhole = ({ status, headers }, file) =>
  status === 200 && !headers.has("content-range") && !file?.slicesAs200;

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} Over the length of the shorter. */
export const startAlike = (a, b) => a.subarray(0, b.length).every((byte, i) => byte === b[i]);

/** @param {Headers} headers */
function contentRangeIn(headers) {
  const match = /(\d+)-(\d+)\/(\d+|\*)/.exec(headers.get("content-range") ?? "");
  return match && { start: Number(match[1]), end: Number(match[2]) + 1, size: numberIn(match[3]) };
}

/** @type {(response: Response, file?: Identity) => number} The file's, or Infinity if not told. */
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
  const mayPass = status < 400 || status === 408 || status === 429 || status >= 500;
  throw mayPass ? new PassingFault(text, { refusal: response }) : new Error(text);
}

/**
 * Compares the sizes, and the best validator that both show. If the file had any, they must share one.
 * @param {Pick<Identity, "size" | "headers">} found
 * @param {Identity} file
 */
export function checkSameFile({ size, headers }, file) {
  if (isPage(headers) && !isPage(file.headers)) throw new PassingFault(NOT_THE_FILE);
  const name = VALIDATORS.find((each) => headers.has(each) && file.headers.has(each));
  if (!name && hasValidator(file)) throw new PassingFault(`${NOT_THE_FILE}, or ${CHANGED}`);
  // A proxy marks an ETag as weak when it compresses the same bytes.
  const [now, then] = [headers, file.headers].map(
    (each) => name && each.get(name)?.replace(/^W\//, ""),
  );
  const isResized = size !== file.size && Math.max(size, file.size) < Infinity;
  if (now !== then || isResized) throw new PassingFault(CHANGED);
}

/**
 * Which bytes a range claims to be. `end` is only a limit if the response does not state one.
 * @param {Response} response
 * @param {Span} asked
 * @param {Identity} file
 */
function spanIn(response, asked, file) {
  const { headers } = response;
  if (isCompressed(headers)) throw new PassingFault("the server sent a range of compressed bytes");
  const stated = contentRangeIn(headers);
  if (stated) {
    const { start, end, size = file.size } = stated;
    if (start > asked.start || end <= asked.start)
      throw new PassingFault(`the server sent bytes from ${start}, not from ${asked.start}`);
    if (end > size) throw new PassingFault("the server sent a range beyond the end of the file");
    return { start, end, isExact: true };
  }
  // Another origin may hide Content-Range. It then does so always, and shows what it showed before.
  const evidence = ["content-range", ...VALIDATORS];
  const isMissing = evidence.some((name) => file.headers.has(name) && !headers.has(name));
  const isUnproven = file.sendsWhole && !hasValidator(file);
  if (isMissing || isUnproven || headers.has("content-range"))
    throw new PassingFault("the server did not say which bytes of which file it sent");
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
 * @param {Identity} file
 */
async function* bytesOfRange(attempt, response, asked, file) {
  const { start, end, isExact } = spanIn(response, asked, file);
  const fits = (/** @type {number} */ bytes) =>
    isExact ? bytes === end - start : bytes <= end - start;
  const misfit = `the length of the server's answer contradicts its range of ${end - start} bytes`;
  const length = lengthOf(response);
  if (length !== undefined && !fits(length)) throw new PassingFault(misfit);

  const held = [];
  let [at, hasYielded] = [start, false];
  for await (const chunk of attempt.bodyOf(response)) {
    held.push(askedPart(chunk, at, asked));
    at += chunk.length;
    if (at > end) break;
    if (length === undefined && at - start <= HELD_BYTES) continue;
    hasYielded = true;
    yield* held.splice(0);
    // Otherwise the body is read to its end, which keeps the connection for reuse.
    if (at > asked.end) return;
  }
  if (at - start < (length ?? 0)) throw new PassingFault("the connection ended early");
  // What has been passed on cannot be taken back, so then no other try can mend it.
  if (!fits(at - start)) throw new (hasYielded ? Error : PassingFault)(misfit);
  yield* held;
}

/**
 * The whole file must start as it did when it was opened.
 * @param {Attempt} attempt
 * @param {Response} response
 * @param {Span} asked
 * @param {Identity} file
 */
async function* bytesOfWhole(attempt, response, asked, { opening, size }) {
  let at = 0;
  for await (const chunk of attempt.bodyOf(response)) {
    if (!startAlike(chunk, opening.subarray(at)))
      throw new PassingFault(`${NOT_THE_FILE}, or ${CHANGED}`);
    yield askedPart(chunk, at, asked);
    at += chunk.length;
    if (at >= asked.end) return;
  }
  if (at < (size < Infinity ? size : opening.length))
    throw new PassingFault("the connection ended early");
}

/**
 * The bytes that were asked for, or the first of them. Throws if they cannot be trusted.
 * @param {Attempt} attempt
 * @param {Response} response
 * @param {Span} asked
 * @param {Identity} file
 * @returns {AsyncIterable<Uint8Array>}
 */
export async function* trustedBytes(attempt, response, asked, file) {
  if (response.status === 416) {
    if (file.size === Infinity) return;
    throw new PassingFault(CHANGED);
  }
  checkStatus(response);
  checkSameFile({ size: sizeIn(response, file), headers: response.headers }, file);
  const bytesOf = isWhole(response, file) ? bytesOfWhole : bytesOfRange;
  for await (const chunk of bytesOf(attempt, response, asked, file))
    if (chunk.length > 0) yield chunk;
}
