// Reads a file by range requests, or as well as its server allows.
import { TransientError, fileError } from "../common/errors.js";
import { PinnedUrl } from "./pinned-url.js";
import { Probe } from "./probe.js";
import { retrying } from "./retry.js";
import { isWhole, validatedBytes } from "./validate.js";

/**
 * @import { Attempt } from "./attempt.js"
 * @import { Settings } from "../common/options.js"
 * @import { RemoteFile } from "./probe.js"
 * @import { Span } from "./validate.js"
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
  /** @type {RemoteFile | undefined} */
  #file;

  /**
   * @param {URL} url
   * @param {Settings} settings
   * @param {PinnedUrl} [opener] The URL of the file that led to this one.
   */
  constructor(url, settings, opener) {
    this.name = nameOf(url);
    if (url.username || url.password) {
      throw fileError(this, "a URL cannot hold credentials; send them in headers", TypeError);
    }
    this.#url = url;
    this.#settings = settings;
    this.#address = new PinnedUrl(url, new Headers(settings.headers));
    this.#opener = opener;
    this.limiter = settings.limiter;
  }

  get size() {
    return this.#file?.size ?? Infinity;
  }

  /** Without ranges every request starts from byte 0, so one should serve all the rows. */
  get gap() {
    return this.#file?.ignoresRange ? Infinity : REQUEST_BYTES;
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
   * @param {Span} remaining
   */
  async *#readRest(attempt, remaining) {
    const probe = new Probe(attempt, this.#address);
    /** @param {Uint8Array} chunk */
    const consume = (chunk) => ((remaining.start += chunk.length), chunk);
    if (!this.#file) {
      this.#address.unpin();
      const found = await probe.run();
      // Otherwise a table could have the values of one version and the scales of the next.
      await this.#opener?.checkUnmoved(attempt);
      const known = (this.#file ??= found).firstBytes.subarray(remaining.start, remaining.end);
      if (known.length > 0) yield consume(known);
    } else if (!this.#file.acceptsRanges) {
      this.#file = await probe.retryRanges(this.#file);
    }
    const file = this.#file;
    const end = Math.min(remaining.end, file.size);
    while (remaining.start < end) {
      const asked = { start: remaining.start, end };
      const range = file.acceptsRanges ? `${asked.start}-${end - 1}` : null;
      const response = await this.#address.request(attempt, range);
      for await (const chunk of validatedBytes(attempt, response, asked, file))
        yield consume(chunk);
      if (remaining.start > asked.start) file.ignoresRange = isWhole(response, file);
      // A server may say that it sends less than the range, and is then asked for the rest.
      if (!response.ok || !response.headers.has("content-range")) return;
    }
  }

  /**
   * @param {Attempt} attempt
   * @param {Span} remaining
   */
  async *#tryRest(attempt, remaining) {
    try {
      yield* this.#readRest(attempt, remaining);
    } catch (error) {
      // A redirect may have led to a sign-in page, and to a browser an expired address may look like
      // a failure of the network. A busy server is still the right one.
      if (error instanceof TransientError && !error.response) this.#address.forgetTarget();
      throw error;
    }
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {AbortSignal} [signal]
   */
  read(start, end, signal) {
    const remaining = { start, end };
    return retrying(this.#settings, signal, (attempt) => this.#tryRest(attempt, remaining));
  }
}
