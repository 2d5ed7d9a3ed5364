// Subscribes to abort signals without leaking listeners. Older hosts lack AbortSignal.any, and Node's
// keeps memory for as long as a signal lives.

/** @typedef {(reason: unknown) => void} AbortHandler */

/**
 * One listener serves all the handlers of a signal, since Node warns of more than ten.
 * @type {WeakMap<AbortSignal, { handlers: Set<AbortHandler>, listener: () => void }>}
 */
const subscriptions = new WeakMap();

/** @param {AbortSignal} signal */
function newSubscription(signal) {
  /** @type {Set<AbortHandler>} */
  const handlers = new Set();
  const subscription = {
    handlers,
    listener: () => handlers.forEach((handler) => handler(signal.reason)),
  };
  subscriptions.set(signal, subscription);
  return subscription;
}

/**
 * Calls `handler` when the signal aborts, or now if it has.
 * @param {AbortSignal | undefined} signal
 * @param {AbortHandler} handler
 * @returns {() => void} Unsubscribes.
 */
export function onAbort(signal, handler) {
  if (signal?.aborted) handler(signal.reason);
  if (!signal || signal.aborted) return () => {};
  const { handlers, listener } = subscriptions.get(signal) ?? newSubscription(signal);
  if (handlers.size === 0) signal.addEventListener("abort", listener);
  handlers.add(handler);
  return () => {
    handlers.delete(handler);
    if (handlers.size === 0) signal.removeEventListener("abort", listener);
  };
}

/**
 * Settles as the promise does, unless the signal aborts first.
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<T>}
 */
export function unlessAborted(promise, signal) {
  let unsubscribe = () => {};
  return new Promise((resolve, reject) => {
    unsubscribe = onAbort(signal, reject);
    promise.then(resolve, reject);
  }).finally(unsubscribe);
}
