// Pins a URL to the resource that it first redirected to, and renews the signed address when it
// expires.
import { CHANGED, TransientError } from "../common/errors.js";
import { Limiter } from "../common/limiter.js";
import { discard } from "./attempt.js";
import { follow } from "./redirects.js";
import { isSameResource, resourceOf } from "./resource.js";
import { checkStatus } from "./validate.js";

/**
 * @import { Attempt } from "./attempt.js"
 * @import { FinalResponse, Link } from "./redirects.js"
 */

/** The statuses with which object stores answer an expired signature. */
const EXPIRED = [400, 401, 403, 404, 410];
const BUSY = [429, 503];
const MOVED = `the URL now leads to another address, such as a sign-in page, or ${CHANGED}`;

export class PinnedUrl {
  /** @type {Link} The URL and headers that the caller gave. */
  #start;
  /**
   * @type {Omit<FinalResponse, "response"> | null} The file's resource, and the last link that
   *   reached it.
   */
  #pinned = null;
  /** @type {{ link: Link, hasWorked: boolean } | null} Where requests go, to spare the redirects. */
  #target = null;
  /**
   * The methods left to resolve the redirects with. HEAD moves no data, but its address may be
   * signed for HEAD alone.
   */
  #methods = ["HEAD", "GET"];
  #mutex = new Limiter(1);

  /**
   * @param {URL} url
   * @param {Headers} headers
   */
  constructor(url, headers) {
    this.#start = { url, headers };
  }

  /**
   * Asks for no range, since an address may be signed for just the range that was asked.
   * @param {Attempt} attempt
   */
  #findTarget(attempt) {
    return this.#mutex.each([this.#start], attempt.signal, async (start) => {
      const [pinned, [method]] = [this.#pinned, this.#methods];
      if (this.#target || !pinned || !method) return;
      const found = await follow(attempt, start, null, method).catch(() => null);
      if (found) discard(found.response);
      if (found && (found.link !== start || found.response.ok)) {
        // If the URL now leads elsewhere, keep reading the file that was opened, for as long as it
        // is served.
        this.#target = isSameResource(found.resource, pinned.resource)
          ? { link: found.link, hasWorked: false }
          : { link: pinned.link, hasWorked: true };
      } else if (found && BUSY.includes(found.response.status)) checkStatus(found.response);
      // Some servers refuse HEAD, or do not redirect it.
      else if (method === "HEAD") this.#dropMethod(method);
    });
  }

  /** @param {string} method */
  #dropMethod(method) {
    this.#methods = this.#methods.filter((each) => each !== method);
  }

  /**
   * The target's answer, or null if there is none or it has expired.
   * @param {Attempt} attempt
   * @param {string | null} range
   */
  async #askTarget(attempt, range) {
    if (!this.#pinned || this.#pinned.link === this.#start) return null;
    if (!this.#target) await this.#findTarget(attempt);
    const [target, [method]] = [this.#target, this.#methods];
    if (!target) return null;
    const final = await follow(attempt, target.link, range);
    target.hasWorked ||= final.response.ok;
    if (!EXPIRED.includes(final.response.status)) return final;
    discard(final.response);
    if (!target.hasWorked) this.#dropMethod(method);
    if (this.#target === target) this.forgetTarget();
    return null;
  }

  /** Makes the next request resolve the redirects again. */
  forgetTarget() {
    this.#target = null;
  }

  /** Accepts the next response from any resource. Safe only before any of the file has been used. */
  unpin() {
    this.#pinned = this.#target = null;
  }

  /**
   * Throws if the URL redirected, and now does so to another path. Another host may be a mirror.
   * @param {Attempt} attempt
   */
  async checkUnmoved(attempt) {
    const pinned = this.#pinned;
    if (!pinned || isSameResource(pinned.resource, resourceOf(this.#start.url))) return;
    const { response, resource } = await follow(attempt, this.#start, "0-0");
    discard(response);
    checkStatus(response);
    if (resource.path !== pinned.resource.path)
      throw new TransientError("the model moved while its files were being opened; open it again");
  }

  /**
   * @param {Attempt} attempt
   * @param {string | null} range As the header spells it, such as `0-99`; null for the whole file.
   */
  async request(attempt, range) {
    const { response, resource, link } =
      (await this.#askTarget(attempt, range)) ??
      // If the target had expired, this resolves a new one.
      (await this.#askTarget(attempt, range)) ??
      (await follow(attempt, this.#start, range));
    if (!response.ok) return response;
    if (this.#pinned && !isSameResource(resource, this.#pinned.resource)) {
      discard(response);
      throw new TransientError(MOVED);
    }
    this.#pinned = { resource, link };
    return response;
  }
}
