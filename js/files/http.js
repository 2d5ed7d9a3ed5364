// Reads a file by range requests, or as well as its server allows.
import { Address } from "./address.js";
import { PassingFault, fileFault } from "./faults.js";
import { retrying } from "./retry.js";
import { Survey } from "./survey.js";
import { isWhole, trustedBytes } from "./trust.js";

/**
 * @import { Attempt } from "./attempt.js"
 * @import { Settings } from "./source.js"
 * @import { Findings } from "./survey.js"
 * @import { Span } from "./trust.js"
 */

/** About what the headers of a request and its response take. */
const REQUEST_BYTES = 1024;

/**
 * Leaves out the credentials and the query, which may hold a token, and the data of a data: URL.
 * @param {URL} url
 */
const nameOf = ({ protocol, host, pathname }) =>
  host ? `${protocol}//${host}${pathname}` : protocol + pathname.split(",")[0];

export class HttpSource {
  #url;
  #settings;
  #address;
  #opener;
  /** @type {Findings | undefined} */
  #file;

  /**
   * @param {URL} url
   * @param {Settings} settings
   * @param {Address} [opener] Of the file that led to this one.
   */
  constructor(url, settings, opener) {
    this.name = nameOf(url);
    if (url.username || url.password) {
      throw fileFault(this, "a URL cannot hold credentials; send them in headers", TypeError);
    }
    this.#url = url;
    this.#settings = settings;
    this.#address = new Address(url, new Headers(settings.headers));
    this.#opener = opener;
    this.limiter = settings.limiter;
  }

  get size() {
    return this.#file?.size ?? Infinity;
  }

  /** Without ranges every request starts from the top, so one should serve all the rows. */
  get gap() {
    return this.#file?.sendsWhole ? Infinity : REQUEST_BYTES;
  }

  /** @param {string} fileName */
  sibling(fileName) {
    if (!this.#url.host) return null;
    // Only the path changes, so no name can send the user's headers to another origin.
    const url = new URL(this.#url);
    url.pathname = url.pathname.replace(/[^/]*$/, "") + fileName.replaceAll("%", "%25");
    return new HttpSource(url, this.#settings, this.#opener ?? this.#address);
  }

  /**
   * Yields the bytes of a span, and moves its start past them.
   * @param {Attempt} attempt
   * @param {Span} left
   */
  async *#readRest(attempt, left) {
    const survey = new Survey(attempt, this.#address);
    /** @param {Uint8Array} chunk */
    const taken = (chunk) => ((left.start += chunk.length), chunk);
    if (!this.#file) {
      this.#address.forgetPlace();
      const found = await survey.begin();
      // Otherwise a table could have the values of one version and the scales of the next.
      await this.#opener?.checkUnmoved(attempt);
      const known = (this.#file ??= found).opening.subarray(left.start, left.end);
      if (known.length > 0) yield taken(known);
    } else if (!this.#file.takesRanges) {
      this.#file = await survey.reconsider(this.#file);
    }
    const file = this.#file;
    const end = Math.min(left.end, file.size);
    while (left.start < end) {
      const asked = { start: left.start, end };
      const range = file.takesRanges ? `${asked.start}-${end - 1}` : null;
      const response = await this.#address.request(attempt, range);
      for await (const chunk of trustedBytes(attempt, response, asked, file)) yield taken(chunk);
      if (left.start > asked.start) file.sendsWhole = isWhole(response, file);
      // A server may say that it sends less than the range, and is then asked for the rest.
      if (!response.ok || !response.headers.has("content-range")) return;
    }
  }

  /**
   * @param {Attempt} attempt
   * @param {Span} left
   */
  async *#tryRest(attempt, left) {
    try {
      yield* this.#readRest(attempt, left);
    } catch (error) {
      // A redirect may have led to a sign-in page, and to a browser an expired address may look like
      // a failure of the network. A busy server is still the right one.
      if (error instanceof PassingFault && !error.refusal) this.#address.forgetTarget();
      throw error;
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {AbortSignal} [signal]
   */
  read(start, end, signal) {
    const left = { start, end };
    return retrying(this.#settings, signal, (attempt) => this.#tryRest(attempt, left));
  }
}
