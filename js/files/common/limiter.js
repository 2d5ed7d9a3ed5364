// Bounds the reads that a table has in flight, over all of its calls.
import { IS_WORKERD } from "./host.js";
import { onAbort } from "./signals.js";

class Semaphore {
  #free;
  /** @type {Set<() => void>} In order of arrival. */
  #waiting = new Set();

  /** @param {number} count */
  constructor(count) {
    this.#free = count;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<boolean> | boolean} Whether a slot came before the signal did.
   */
  acquire(signal) {
    if (signal.aborted) return false;
    if (this.#free > 0) return this.#free-- > 0;
    return new Promise((resolve) => {
      /** @param {boolean} granted */
      const answer = (granted) => {
        this.#waiting.delete(grant);
        unsubscribe();
        resolve(granted);
      };
      const grant = () => answer(true);
      const unsubscribe = onAbort(signal, () => answer(false));
      this.#waiting.add(grant);
    });
  }

  release() {
    const [grant] = this.#waiting;
    if (grant) grant();
    else this.#free++;
  }
}

export class Limiter {
  #limit;
  #shared;

  /** @param {number} limit */
  constructor(limit) {
    this.#limit = limit;
    // workerd ends a request that waits on another, and one that it ends never gives its slots back.
    this.#shared = IS_WORKERD ? null : new Semaphore(limit);
  }

  /**
   * Runs a task for each item. The first failure stops the rest, and is thrown once they have all
   * ended, so that none is left to write into memory that the caller then frees.
   * @template T
   * @param {Iterable<T>} items
   * @param {AbortSignal} signal
   * @param {(item: T, stop: AbortSignal) => Promise<void>} task
   */
  async each(items, signal, task) {
    const slots = this.#shared ?? new Semaphore(this.#limit);
    const stop = new AbortController();
    const fail = (/** @type {unknown} */ reason) => stop.abort(reason);
    const unsubscribe = onAbort(signal, fail);
    const running = new Set();
    for (const item of items) {
      if (!(await slots.acquire(stop.signal))) break;
      const ended = task(item, stop.signal)
        .catch(fail)
        .then(() => {
          running.delete(ended);
          slots.release();
        });
      running.add(ended);
    }
    await Promise.all(running);
    unsubscribe();
    stop.signal.throwIfAborted();
  }
}
