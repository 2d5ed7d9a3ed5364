// The hosts whose requests need special care.

/**
 * In workerd a promise or a signal belongs to the incoming request that made it, which may end
 * first.
 */
export const IS_WORKERD = "WebSocketPair" in globalThis;

/** A page or its worker has an HTTP cache, and is not shown a redirect until it has been followed. */
export const IS_BROWSER =
  !IS_WORKERD && ("document" in globalThis || "importScripts" in globalThis);
