// One attempt at a read over HTTP, which is aborted if the server is silent for too long.
import { TransientError } from "../common/errors.js";
import { onAbort, unlessAborted } from "../common/signals.js";

/** setTimeout fires at once for any longer delay. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Made once, since the default reason costs a stack trace for every request. */
const CANCELLED = new Error("the request is no longer needed");

/** @param {Response} response */
export const discard = (response) => void response.body?.cancel().catch(() => {});

export class Attempt {
  #controller = new AbortController();
  #settings;
  #unsubscribe;
  signal = this.#controller.signal;

  /**
   * @param {import("../common/options.js").Settings} settings
   * @param {AbortSignal} [signal]
   */
  constructor(settings, signal) {
    this.#settings = settings;
    this.#unsubscribe = onAbort(signal, (reason) => this.#controller.abort(reason));
  }

  /**
   * Waits for the network, for `timeoutMs` at most. Time that the caller spends between waits is
   * not counted.
   * @template T
   * @param {() => Promise<T>} start
   */
  async #withTimeout(start) {
    const { timeoutMs } = this.#settings;
    const giveUp = () =>
      this.#controller.abort(
        new TransientError(`timed out: the server was silent for ${timeoutMs} ms (timeoutMs)`),
      );
    const timer = setTimeout(giveUp, Math.min(timeoutMs, MAX_TIMER_MS));
    try {
      this.signal.throwIfAborted();
      // A caller's own fetch may not heed the signal.
      return await unlessAborted(Promise.resolve(start()), this.signal);
    } catch (cause) {
      this.signal.throwIfAborted();
      throw new TransientError("the connection failed", { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {URL} url
   * @param {RequestInit} init
   */
  fetch(url, init) {
    return this.#withTimeout(() =>
      this.#settings.fetch(url.href, { ...init, signal: this.signal }),
    );
  }

  /**
   * @param {Response} response
   * @returns {AsyncIterable<Uint8Array>}
   */
  async *bodyOf(response) {
    const reader = response.body?.getReader();
    try {
      while (reader) {
        const { done, value } = await this.#withTimeout(() => reader.read());
        if (done) return;
        yield value;
      }
    } finally {
      reader?.cancel().catch(() => {});
    }
  }

  /** Cancels any response that has not been read. */
  end() {
    this.#unsubscribe();
    this.#controller.abort(CANCELLED);
  }
}
