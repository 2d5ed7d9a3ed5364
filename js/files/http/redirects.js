// Follows a request's redirects, and keeps the caller's headers from every origin but the first.
import { TransientError } from "../common/errors.js";
import { IS_BROWSER } from "../common/host.js";
import { discard } from "./attempt.js";
import { resourceOf } from "./resource.js";

/**
 * @import { Attempt } from "./attempt.js"
 *
 * @typedef {object} Link An address, with what may be sent there.
 * @property {URL} url
 * @property {Headers} headers The caller's, or none once a redirect has changed the origin.
 *
 * @typedef {object} FinalResponse
 * @property {Response} response
 * @property {import("./resource.js").Resource} resource Where it came from.
 * @property {Link} link Where to ask again, skipping the redirects that can safely be skipped.
 */

const REDIRECTS = [301, 302, 303, 307, 308];
/** The Fetch standard's limit. */
const MAX_REDIRECTS = 20;

/**
 * The names that a fetch which follows a redirect would pass to another origin.
 * @param {Headers} headers
 */
const exposedIn = (headers) => [...headers.keys()].filter((name) => name !== "authorization");

/**
 * @param {Link} link
 * @param {string | null} range
 * @param {string} method
 * @returns {RequestInit}
 */
function initFor(link, range, method) {
  const headers = new Headers(link.headers);
  const needsNoPreflight = [...headers].length === 0 || link.url.origin === globalThis.origin;
  if (range) {
    headers.set("range", `bytes=${range}`);
    // The standard has fetch add this, but Bun's does not.
    headers.set("accept-encoding", "identity");
  }
  // A browser hides where a redirect leads unless it follows it, so it does wherever that is safe.
  const redirect = IS_BROWSER && exposedIn(link.headers).length === 0 ? "follow" : "manual";
  // A browser's cache makes requests for one URL wait in line. But to bypass it is also to bypass
  // the cache of CORS preflights, which a cross-origin request with headers needs.
  return {
    method,
    headers,
    redirect,
    ...(IS_BROWSER && needsNoPreflight && { cache: "no-store" }),
  };
}

/**
 * A browser can be told to stay within the page's origin, but within no other.
 * @param {Attempt} attempt
 * @param {Link} link
 * @param {RequestInit} init
 */
async function followWithinPage(attempt, { url, headers }, init) {
  const text =
    `the server redirects, and a browser would pass ${exposedIn(headers).join(", ")} to any origin ` +
    "that it leads to; send only authorization, or open the address that it leads to";
  if (url.origin !== globalThis.origin) throw new Error(text);
  try {
    return await attempt.fetch(url, { ...init, redirect: "follow", mode: "same-origin" });
  } catch {
    attempt.signal.throwIfAborted();
    // A refusal to leave the origin looks like any failure of the network.
    throw new TransientError(text);
  }
}

/**
 * For redirects that fetch followed itself, where only the final URL is visible.
 * @param {Response} response
 * @param {Link} from
 * @returns {FinalResponse}
 */
function afterHiddenRedirects(response, from) {
  const url = new URL(response.url);
  const resource = resourceOf(url);
  if (url.origin === from.url.origin) {
    // The way may have led through another origin, which then chose this address.
    const hasStayed = url.origin === globalThis.origin && response.type === "basic";
    const isSafe = hasStayed || [...from.headers].length === 0;
    return { response, resource, link: isSafe ? { ...from, url } : from };
  }
  const exposed = exposedIn(from.headers);
  if (exposed.length === 0) return { response, resource, link: { url, headers: new Headers() } };
  discard(response);
  throw new Error(
    `fetch followed a redirect to ${url.origin} with ${exposed.join(", ")}; ` +
      "it must heed the redirect option that it is given",
  );
}

/**
 * @param {Attempt} attempt
 * @param {Link} link
 * @param {string | null} range
 * @returns {Promise<FinalResponse>}
 */
export async function follow(attempt, link, range, method = "GET") {
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const init = initFor(link, range, method);
    let response = await attempt.fetch(link.url, init);
    if (IS_BROWSER && response.type === "opaqueredirect")
      response = await followWithinPage(attempt, link, init);
    if (response.redirected) return afterHiddenRedirects(response, link);
    const location = REDIRECTS.includes(response.status) && response.headers.get("location");
    if (!location) return { response, resource: resourceOf(link.url), link };
    discard(response);
    const url = new URL(location, link.url);
    // Some hosts' fetch would read a file: URL.
    if (!/^https?:$/.test(url.protocol))
      throw new Error(`the server redirects to a ${url.protocol} URL`);
    link = { url, headers: url.origin === link.url.origin ? link.headers : new Headers() };
  }
  throw new Error(`the server redirects more than ${MAX_REDIRECTS} times`);
}
