// The first requests for a file, which learn its identity and what its server does with a range.
import { discard } from "./attempt.js";
import { PassingFault } from "./faults.js";
import {
  checkSameFile,
  checkStatus,
  isWhole,
  lengthOf,
  sizeIn,
  startAlike,
  trustedBytes,
} from "./trust.js";

/**
 * @import { Address } from "./address.js"
 * @import { Attempt } from "./attempt.js"
 * @import { Identity, Span } from "./trust.js"
 */

/**
 * @typedef {object} Habits
 * @property {boolean} takesRanges Whether a request for one gets an answer that can be used.
 * @property {boolean} sendsWhole Whether that answer is the whole file.
 *
 * @typedef {Identity & Habits} Findings
 */

/** Holds most headers. */
const OPENING_BYTES = 16384;
const SEARCH_GROWTH = 16;

export class Survey {
  #attempt;
  #address;

  /**
   * @param {Attempt} attempt
   * @param {Address} address
   */
  constructor(attempt, address) {
    this.#attempt = attempt;
    this.#address = address;
  }

  /**
   * What one response shows, judged by its own headers alone.
   * @param {number} start
   * @param {number} end
   * @param {boolean} takesRanges
   * @returns {Promise<Findings>}
   */
  async #sample(start, end, takesRanges) {
    const range = takesRanges ? `${start}-${end - 1}` : null;
    const response = await this.#address.request(this.#attempt, range);
    const sendsWhole = isWhole(response);
    const size = response.ok ? sizeIn(response) : Infinity;
    const file = { size, opening: new Uint8Array(), headers: response.headers };
    // One byte more shows whether the body goes on.
    const asked = sendsWhole ? { start: 0, end: end + 1 } : { start, end };
    const bytes = new Uint8Array(asked.end - asked.start);
    let length = 0;
    try {
      for await (const chunk of trustedBytes(this.#attempt, response, asked, file)) {
        bytes.set(chunk, length);
        length += chunk.length;
      }
    } finally {
      discard(response);
    }
    if (sendsWhole && length <= end) file.size = length;
    return { ...file, opening: bytes.subarray(0, length), takesRanges, sendsWhole };
  }

  /**
   * Null if the range may be what failed. A server may refuse one that passes the end of the file,
   * and Chromium reports one of a compressed file as a failure of the network.
   * @param {number} end
   */
  async #sampleRange(end) {
    try {
      const found = await this.#sample(0, end, true);
      if (found.opening.length > 0) return await this.#withSize(await this.#unmasked(found, end));
    } catch (error) {
      this.#attempt.signal.throwIfAborted();
      if (!(error instanceof PassingFault) || error.refusal) throw error;
    }
    return null;
  }

  /**
   * Tells a small file from a range that came as a 200, as those of a Chromium extension's files do.
   * @param {Findings} found
   * @param {number} end Of the range that was asked for.
   * @returns {Promise<Findings>}
   */
  async #unmasked(found, end) {
    const { sendsWhole, size, opening } = found;
    if (!sendsWhole || size > end || size < 2) return found;
    const rest = await this.#sample(1, size, true);
    if (!rest.sendsWhole) return { ...found, sendsWhole: false };
    const slicesAs200 = rest.size === size - 1;
    if (!startAlike(rest.opening, opening.subarray(slicesAs200 ? 1 : 0)))
      throw new PassingFault("the server sent two different files");
    if (!slicesAs200) return found;
    return { ...found, slicesAs200, sendsWhole: false, size: size < end ? size : Infinity };
  }

  /**
   * Where Content-Range is hidden, the Content-Length of an open range gives the size.
   * @param {Findings} found
   * @returns {Promise<Findings>}
   */
  async #withSize(found) {
    if (found.size < Infinity || found.sendsWhole) return found;
    const response = await this.#address.request(this.#attempt, "0-");
    discard(response);
    checkStatus(response);
    checkSameFile({ size: Infinity, headers: response.headers }, found);
    const size = isWhole(response, found) ? undefined : lengthOf(response);
    return { ...found, size: size ?? Infinity };
  }

  /**
   * Tries a range again, for a file that so far could only be had whole.
   * @param {Findings} whole
   * @returns {Promise<Findings>}
   */
  async reconsider(whole) {
    if (whole.takesRanges || whole.size === 0) return whole;
    const found = await this.#sampleRange(Math.min(whole.opening.length, OPENING_BYTES));
    if (!found || !startAlike(found.opening, whole.opening)) return whole;
    checkSameFile(found, whole);
    return { ...found, opening: whole.opening, size: Math.min(found.size, whole.size) };
  }

  /**
   * How many bytes the file has in a span.
   * @param {Findings} file
   * @param {Span} span
   * @param {string | null} range
   */
  async #count(file, span, range) {
    const response = await this.#address.request(this.#attempt, range);
    let count = 0;
    for await (const chunk of trustedBytes(this.#attempt, response, span, file))
      count += chunk.length;
    return count;
  }

  /**
   * Finds a size that no header gives. Nothing else shows that a shape is too narrow for its file.
   * @param {Findings} file
   */
  async #measure(file) {
    if (file.sendsWhole || !file.takesRanges)
      return this.#count(file, { start: 0, end: Infinity }, null);
    let [least, most] = [file.opening.length, Infinity];
    while (least < most) {
      const at = most < Infinity ? Math.floor((least + most) / 2) : least * SEARCH_GROWTH;
      if (at > Number.MAX_SAFE_INTEGER) throw new Error("the server sends bytes at any position");
      if (await this.#count(file, { start: at, end: at + 1 }, `${at}-${at}`)) least = at + 1;
      else most = at;
    }
    return least;
  }

  /** @returns {Promise<Findings>} With a size. */
  async begin() {
    const found =
      (await this.#sampleRange(OPENING_BYTES)) ??
      // Twice, since to do without ranges costs far more than a request does.
      (await this.reconsider(await this.reconsider(await this.#sample(0, OPENING_BYTES, false))));
    return found.size < Infinity ? found : { ...found, size: await this.#measure(found) };
  }
}
