// The first requests for a file, which learn its size, its validators and whether its server
// supports ranges.
import { TransientError } from "../common/errors.js";
import { FIRST_READ_BYTES } from "../common/limits.js";
import { discard } from "./attempt.js";
import {
  checkSameFile,
  checkStatus,
  isWhole,
  lengthOf,
  sizeIn,
  haveSameStart,
  validatedBytes,
} from "./validate.js";

/**
 * @import { PinnedUrl } from "./pinned-url.js"
 * @import { Attempt } from "./attempt.js"
 * @import { FileIdentity, Span } from "./validate.js"
 */

/**
 * @typedef {object} RangeSupport
 * @property {boolean} acceptsRanges Whether a range request gets a usable response.
 * @property {boolean} ignoresRange Whether that response is the whole file.
 *
 * @typedef {FileIdentity & RangeSupport} RemoteFile
 */

/** The factor by which the search for an unstated size widens. */
const SEARCH_GROWTH = 16;

export class Probe {
  #attempt;
  #address;

  /**
   * @param {Attempt} attempt
   * @param {PinnedUrl} address
   */
  constructor(attempt, address) {
    this.#attempt = attempt;
    this.#address = address;
  }

  /**
   * What one response shows, judged by its own headers alone.
   * @param {number} start
   * @param {number} end
   * @param {boolean} acceptsRanges
   * @returns {Promise<RemoteFile>}
   */
  async #sample(start, end, acceptsRanges) {
    const range = acceptsRanges ? `${start}-${end - 1}` : null;
    const response = await this.#address.request(this.#attempt, range);
    const ignoresRange = isWhole(response);
    const size = response.ok ? sizeIn(response) : Infinity;
    const file = { size, firstBytes: new Uint8Array(), headers: response.headers };
    // One byte more shows whether the body goes on.
    const asked = ignoresRange ? { start: 0, end: end + 1 } : { start, end };
    const bytes = new Uint8Array(asked.end - asked.start);
    let length = 0;
    try {
      for await (const chunk of validatedBytes(this.#attempt, response, asked, file)) {
        bytes.set(chunk, length);
        length += chunk.length;
      }
    } finally {
      discard(response);
    }
    if (ignoresRange && length <= end) file.size = length;
    return { ...file, firstBytes: bytes.subarray(0, length), acceptsRanges, ignoresRange };
  }

  /**
   * Samples the first bytes by a range request, or gives null if the Range header may be why that
   * failed. A server may refuse one that passes the end of the file,
   * and Chromium reports one of a compressed file as a failure of the network.
   * @param {number} end
   */
  async #sampleRange(end) {
    try {
      const found = await this.#sample(0, end, true);
      if (found.firstBytes.length > 0)
        return await this.#withSize(await this.#detectRangesAs200(found, end));
    } catch (error) {
      this.#attempt.signal.throwIfAborted();
      if (!(error instanceof TransientError) || error.response) throw error;
    }
    return null;
  }

  /**
   * Tells a small file from a range that came as a 200, as those of a Chromium extension's files do.
   * @param {RemoteFile} found
   * @param {number} end The end of the range that was asked for.
   * @returns {Promise<RemoteFile>}
   */
  async #detectRangesAs200(found, end) {
    const { ignoresRange, size, firstBytes } = found;
    if (!ignoresRange || size > end || size < 2) return found;
    const rest = await this.#sample(1, size, true);
    if (!rest.ignoresRange) return { ...found, ignoresRange: false };
    const sendsRangesAs200 = rest.size === size - 1;
    if (!haveSameStart(rest.firstBytes, firstBytes.subarray(sendsRangesAs200 ? 1 : 0)))
      throw new TransientError("the server sent two different files");
    if (!sendsRangesAs200) return found;
    return { ...found, sendsRangesAs200, ignoresRange: false, size: size < end ? size : Infinity };
  }

  /**
   * Where Content-Range is hidden, the Content-Length of an open range gives the size.
   * @param {RemoteFile} found
   * @returns {Promise<RemoteFile>}
   */
  async #withSize(found) {
    if (found.size < Infinity || found.ignoresRange) return found;
    const response = await this.#address.request(this.#attempt, "0-");
    discard(response);
    checkStatus(response);
    checkSameFile({ size: Infinity, headers: response.headers }, found);
    const size = isWhole(response, found) ? undefined : lengthOf(response);
    return { ...found, size: size ?? Infinity };
  }

  /**
   * Tries a range again, for a file that so far could only be had whole.
   * @param {RemoteFile} whole
   * @returns {Promise<RemoteFile>}
   */
  async retryRanges(whole) {
    if (whole.acceptsRanges || whole.size === 0) return whole;
    const found = await this.#sampleRange(Math.min(whole.firstBytes.length, FIRST_READ_BYTES));
    if (!found || !haveSameStart(found.firstBytes, whole.firstBytes)) return whole;
    checkSameFile(found, whole);
    return { ...found, firstBytes: whole.firstBytes, size: Math.min(found.size, whole.size) };
  }

  /**
   * How many bytes the file has in a span.
   * @param {RemoteFile} file
   * @param {Span} span
   * @param {string | null} range
   */
  async #count(file, span, range) {
    const response = await this.#address.request(this.#attempt, range);
    let count = 0;
    for await (const chunk of validatedBytes(this.#attempt, response, span, file))
      count += chunk.length;
    return count;
  }

  /**
   * Finds a size that no header gives. Without it, a shape that is too small for its file would go
   * unnoticed.
   * @param {RemoteFile} file
   */
  async #measure(file) {
    // Chromium fails a range past the end of an extension's file as it would a broken network.
    if (file.ignoresRange || !file.acceptsRanges || file.sendsRangesAs200)
      return this.#count(file, { start: 0, end: Infinity }, null);
    let [least, most] = [file.firstBytes.length, Infinity];
    while (least < most) {
      const at = most < Infinity ? Math.floor((least + most) / 2) : least * SEARCH_GROWTH;
      if (at > Number.MAX_SAFE_INTEGER) throw new Error("the server sends bytes at any position");
      if (await this.#count(file, { start: at, end: at + 1 }, `${at}-${at}`)) least = at + 1;
      else most = at;
    }
    return least;
  }

  /** @returns {Promise<RemoteFile>} With a size. */
  async run() {
    const found =
      (await this.#sampleRange(FIRST_READ_BYTES)) ??
      // Twice, since doing without ranges costs far more than a request does.
      (await this.retryRanges(
        await this.retryRanges(await this.#sample(0, FIRST_READ_BYTES, false)),
      ));
    return found.size < Infinity ? found : { ...found, size: await this.#measure(found) };
  }
}
