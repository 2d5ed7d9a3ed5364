// Retries a request after a transient error, with exponential backoff.
import { TransientError } from "../common/errors.js";
import { unlessAborted } from "../common/signals.js";
import { Attempt } from "./attempt.js";

const FIRST_PAUSE_MS = 50;
const PAUSE_GROWTH = 4;
const MAX_PAUSE_MS = 60_000;

/**
 * The seconds until every spent quota is renewed, or NaN if none is spent. RateLimit lists quotas,
 * each with what remains of it and when more comes: `"hour";r=9;t=600, "minute";r=0;t=2`.
 * @param {string} rateLimit
 */
function secondsToRenewal(rateLimit) {
  const waits = rateLimit
    // A quoted name may hold any of the separators.
    .replace(/"(\\.|[^"\\])*"|\s/g, "")
    .split(",")
    .filter((quota) => /;r=0+(;|$)/.test(quota))
    .flatMap((quota) => /;t=(\d+)(;|$)/.exec(quota)?.[1] ?? []);
  return waits.length > 0 ? Math.max(...waits.map(Number)) : NaN;
}

/**
 * The wait that a server asks for, and what to add to it. Retry-After, which is in seconds or a date,
 * overrides RateLimit, whose seconds may have been rounded down.
 * @param {Headers} [headers]
 */
function askedPauseMs(headers) {
  const text = headers?.get("retry-after") ?? "";
  const stated = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  if (!Number.isNaN(stated)) return { asked: stated, margin: 0 };
  const seconds = secondsToRenewal(headers?.get("ratelimit") ?? "");
  return seconds >= 0 ? { asked: seconds * 1000, margin: 1000 } : { asked: 0, margin: 0 };
}

/**
 * @param {TransientError} error
 * @param {number} earlier How many tries failed before that one.
 * @param {AbortSignal} [signal]
 */
async function pauseAfter(error, earlier, signal) {
  const { asked, margin } = askedPauseMs(error.response?.headers);
  if (asked > MAX_PAUSE_MS)
    throw new Error(`${error.message}, and asks for a wait of ${Math.ceil(asked / 1000)} s`);
  const longest = Math.min(FIRST_PAUSE_MS * PAUSE_GROWTH ** earlier, MAX_PAUSE_MS);
  // Jitter, so that requests that failed together do not retry together.
  const ms = Math.max(asked + margin, (longest * (1 + Math.random())) / 2);
  let timer;
  try {
    await unlessAborted(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signal);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Yields what `run` does, and runs it again after a transient error. `run` must resume where it
 * stopped, so an attempt that yields anything resets the count of failures.
 * @template T
 * @param {import("../common/options.js").Settings} settings
 * @param {AbortSignal | undefined} signal
 * @param {(attempt: Attempt) => AsyncIterable<T>} run
 */
export async function* retrying(settings, signal, run) {
  for (let failures = 0; ; failures++) {
    const attempt = new Attempt(settings, signal);
    try {
      for await (const item of run(attempt)) {
        failures = 0;
        yield item;
      }
      return;
    } catch (error) {
      attempt.end();
      if (!(error instanceof TransientError)) throw error;
      if (failures >= settings.retries) throw error.cause ?? error;
      await pauseAfter(error, failures, signal);
    } finally {
      attempt.end();
    }
  }
}
