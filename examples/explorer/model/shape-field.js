// Reads what is typed in the Shape field.
import { MOST_RANK } from "./limits.js";
import { Reader } from "./snippet/reader.js";
import { ParseError, tokenize } from "./snippet/tokens.js";

/** Reads "2, 3", "(2, 3)", "[2, 3]", "2×3" or "torch.Size([2, 3])". @param {string} text */
export function parseShape(text) {
  // Spaces keep each token where it was typed.
  const bare = text.replace(
    /^(\s*torch\.Size\()(.*?)\)/,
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
