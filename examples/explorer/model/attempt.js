// Errors as values, for a page on which a refusal is one more thing to draw.

/** @template T @param {() => T} body @returns {T | Error} */
export function attempt(body) {
  try {
    return body();
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}
