// Parses JSON once a pass over its bytes has shown that the result will be of a modest size.
import { withinLimit } from "../common/limits.js";

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Array.from('"\\:,[]{}', (character) => character.charCodeAt(0));

/**
 * @param {{ name: string }} source
 * @param {Uint8Array} bytes
 */
function checkLimits(source, bytes) {
  let [depth, keys, values] = [0, 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      while (++at < bytes.length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === COLON) {
      withinLimit(source, ++keys, "JSON keys");
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      withinLimit(source, ++values, "JSON values");
      if (byte !== COMMA) withinLimit(source, ++depth, "levels of nesting");
    }
  }
}

/**
 * @param {import("./cursor.js").Cursor} cursor
 * @param {number} length
 * @returns {Record<string, any>}
 */
export function readJsonObject(cursor, length) {
  const bytes = cursor.bytes(length);
  checkLimits(cursor.source, bytes);
  const text = new TextDecoder().decode(bytes);
  try {
    return Object(JSON.parse(text));
  } catch {
    throw cursor.malformed("it is not JSON");
  }
}
