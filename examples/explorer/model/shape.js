// Shapes: as typed in the Shape field, and the cells that they hold.
import { Reader } from "./snippet/reader.js";
import { ParseError, tokenize } from "./snippet/tokens.js";

export const MOST_RANK = 4;

export const range = (/** @type {number} */ length) => [...Array(length).keys()];

/** Nested lists of a shape. @param {any[]} values In row-major order. @param {number[]} shape @returns {any} */
export function nest(values, [length, ...inner]) {
  if (length === undefined) return values[0];
  const step = values.length / length;
  return range(length).map((i) => nest(values.slice(i * step, (i + 1) * step), inner));
}

/** Reads "2, 3", "(2, 3)", "[2, 3]", "2×3" or "torch.Size([2, 3])". @param {string} text */
export function parseShape(text) {
  // Spaces keep each token where it was typed.
  const bare = text.replace(
    /(torch\.Size\()(.*?)\)/,
    (_, opener, sizes) => `${" ".repeat(opener.length)}${sizes} `,
  );
  const reader = new Reader(tokenize(bare.replace(/[x×*]/g, ","), true));
  const closer = reader.accept("(") ? ")" : reader.accept("[") ? "]" : "";
  const shape = [];
  do {
    if (reader.next.text === closer && (closer || shape.length)) break;
    const size =
      reader.acceptKind("number") ?? reader.accept("-") ?? reader.fail("sizes, such as 3, 4");
    if (!/^\d{1,15}$/.test(size.text)) throw new ParseError("A size is 0, 1, 2 and so on.", size);
    if (shape.push(Number(size.text)) > MOST_RANK) {
      throw new ParseError(`The data may have up to ${MOST_RANK} axes.`, size);
    }
  } while (reader.accept(","));
  if (closer && !reader.accept(closer)) reader.fail(`a comma or ${closer}`);
  reader.accept(";");
  reader.finish();
  return shape;
}
