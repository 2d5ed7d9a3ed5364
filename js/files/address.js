// Holds a file's requests to the place where its URL first led, and renews that address when it expires.
import { discard } from "./attempt.js";
import { CHANGED, PassingFault } from "./faults.js";
import { Limiter } from "./limiter.js";
import { isSamePlace, placeOf } from "./place.js";
import { follow } from "./redirects.js";
import { checkStatus } from "./trust.js";

/**
 * @import { Attempt } from "./attempt.js"
 * @import { Arrival, Link } from "./redirects.js"
 */

/** How storage answers an address whose signature no longer holds. */
const EXPIRED = [400, 401, 403, 404, 410];
const BUSY = [429, 503];
const MOVED = `the URL now leads to another address, such as a sign-in page, or ${CHANGED}`;

export class Address {
  /** @type {Link} The caller's. */
  #start;
  /** @type {Omit<Arrival, "response"> | null} The file's place, and the last link that reached it. */
  #home = null;
  /** @type {{ link: Link, hasWorked: boolean } | null} Where requests go, to spare the redirects. */
  #target = null;
  /** The ways left to find a target. HEAD moves no data, but may be signed for HEAD alone. */
  #methods = ["HEAD", "GET"];
  #oneAtATime = new Limiter(1);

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
    return this.#oneAtATime.each([this.#start], attempt.signal, async (start) => {
      const [home, [method]] = [this.#home, this.#methods];
      if (this.#target || !home || !method) return;
      const found = await follow(attempt, start, null, method).catch(() => null);
      if (found) discard(found.response);
      if (found && (found.link !== start || found.response.ok)) {
        // A URL that has moved on leaves the table with the file that it opened, while that lasts.
        this.#target = isSamePlace(found.place, home.place)
          ? { link: found.link, hasWorked: false }
          : { link: home.link, hasWorked: true };
      } else if (found && BUSY.includes(found.response.status)) checkStatus(found.response);
      // A server may answer HEAD in a way of its own.
      else if (method === "HEAD") this.#drop(method);
    });
  }

  /** @param {string} method */
  #drop(method) {
    this.#methods = this.#methods.filter((each) => each !== method);
  }

  /**
   * The target's answer, or null if there is none or it has expired.
   * @param {Attempt} attempt
   * @param {string | null} range
   */
  async #askTarget(attempt, range) {
    if (!this.#home || this.#home.link === this.#start) return null;
    if (!this.#target) await this.#findTarget(attempt);
    const [target, [method]] = [this.#target, this.#methods];
    if (!target) return null;
    const arrival = await follow(attempt, target.link, range);
    target.hasWorked ||= arrival.response.ok;
    if (!EXPIRED.includes(arrival.response.status)) return arrival;
    discard(arrival.response);
    if (!target.hasWorked) this.#drop(method);
    if (this.#target === target) this.forgetTarget();
    return null;
  }

  /** The next request will find it anew. */
  forgetTarget() {
    this.#target = null;
  }

  /** The next answer may come from any place. Only for a file of which nothing has been used. */
  forgetPlace() {
    this.#home = this.#target = null;
  }

  /**
   * Throws if the URL redirected, and now does so to another path. Another host may be a mirror.
   * @param {Attempt} attempt
   */
  async checkUnmoved(attempt) {
    const home = this.#home;
    if (!home || isSamePlace(home.place, placeOf(this.#start.url))) return;
    const { response, place } = await follow(attempt, this.#start, "0-0");
    discard(response);
    checkStatus(response);
    if (place.path !== home.place.path)
      throw new PassingFault("the model moved while its files were being opened; open it again");
  }

  /**
   * @param {Attempt} attempt
   * @param {string | null} range As the header spells it, such as `0-99`; null for the whole file.
   */
  async request(attempt, range) {
    const { response, place, link } =
      (await this.#askTarget(attempt, range)) ??
      // The second is of a new target.
      (await this.#askTarget(attempt, range)) ??
      (await follow(attempt, this.#start, range));
    if (!response.ok) return response;
    if (this.#home && !isSamePlace(place, this.#home.place)) {
      discard(response);
      throw new PassingFault(MOVED);
    }
    this.#home = { place, link };
    return response;
  }
}
