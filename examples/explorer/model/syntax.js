// Reads literals, subscripts and calls, in Python's spelling or JavaScript's. Nothing is evaluated.
import { MOST_CELLS } from "./limits.js";
import { ParseError, tokenize } from "./tokens.js";

/**
 * @import { Span, Token } from "./tokens.js"
 * @typedef {Span & { value: any, isTuple?: boolean, fields?: Argument[] }} Literal
 * @typedef {Literal & { key?: Token }} Argument
 */

/** Stands for `x` among a call's arguments. */
export const DATA = Symbol("x");

const MOST_NESTING = 10;

/** @type {Map<string, unknown>} */
const CONSTANTS = new Map(
  /** @type {[string, unknown][]} */ ([
    ["None null undefined np.newaxis numpy.newaxis jnp.newaxis tf.newaxis", null],
    ["True true", true],
    ["False false", false],
    ["NaN nan np.nan jnp.nan", NaN],
    ["Infinity inf np.inf jnp.inf", Infinity],
    ["-Infinity -inf -np.inf -jnp.inf", -Infinity],
    ["Ellipsis", "..."],
  ]).flatMap(([names, value]) => names.split(" ").map((name) => [name, value])),
);
const TENSOR_MAKER =
  /^((np|numpy|jnp)\.(as)?array|torch\.(tensor|LongTensor)|tf\.constant|relax\.const)$/;
const RANGE_MAKER = /^(np|numpy|jnp|torch)\.arange$/;
const RECORD_MAKER = /^(dict|((jax\.)?lax\.)?GatherDimensionNumbers)$/;
const DTYPE = /^(np|numpy|jnp|torch|tf)\.(int\d+|long|bool_?)$/;

class Reader {
  #tokens;
  #at = 0;
  #depth = 0;

  /** @param {string} text */
  constructor(text) {
    this.#tokens = tokenize(text);
  }

  get next() {
    return this.#tokens[this.#at];
  }

  get previous() {
    return this.#tokens[this.#at - 1];
  }

  /** @param {string} text */
  accept(text) {
    const found = this.next.text === text;
    if (found) this.#at++;
    return found;
  }

  /** @param {Token["kind"]} kind */
  acceptKind(kind) {
    return this.next.kind === kind ? this.#tokens[this.#at++] : undefined;
  }

  /** @param {string} wanted @returns {never} */
  fail(wanted) {
    const found = this.next.kind === "end" ? "the text ends" : `found ${this.next.text}`;
    throw new ParseError(`Expected ${wanted}, but ${found}`, this.next);
  }

  finish() {
    this.accept(";");
    if (this.next.kind !== "end") this.fail("nothing more");
  }

  /**
   * What lies between an opening bracket, already read, and `closer`.
   * @template T
   * @param {string} closer
   * @param {() => T} read
   */
  sequence(closer, read) {
    if (++this.#depth > MOST_NESTING) {
      throw new ParseError(`Brackets may nest only ${MOST_NESTING} deep.`, this.previous);
    }
    const parts = [];
    let hasComma = false;
    while (!this.accept(closer)) {
      parts.push(read());
      if (this.accept(",")) hasComma = true;
      else if (this.next.text !== closer) this.fail(`a comma or ${closer}`);
    }
    this.#depth--;
    return { parts, isSingle: parts.length === 1 && !hasComma };
  }

  /** A literal, or a slice, which becomes a string as in ndgather. @returns {Literal} */
  item() {
    const { start } = this.next;
    const bound = () => ([":", ",", "]", ""].includes(this.next.text) ? null : this.literal());
    const bounds = [this.next.text === ":" ? null : this.literal()];
    while (bounds.length < 3 && this.accept(":")) bounds.push(bound());
    if (bounds.length === 1 && bounds[0]) return bounds[0];
    const odd = bounds.find((each) => each?.value != null && !Number.isSafeInteger(each.value));
    if (odd) throw new ParseError("A slice is made of whole numbers.", odd);
    return { value: bounds.map((each) => each?.value).join(":"), start, end: this.previous.end };
  }

  /** @returns {Literal} */
  literal() {
    const { start } = this.next;
    return { ...this.#contents(), start, end: this.previous.end };
  }

  /** @returns {Omit<Literal, keyof Span>} */
  #contents() {
    const token = this.next;
    if (this.acceptKind("number")) return { value: parseFloat(token.text) };
    if (this.acceptKind("string")) return { value: token.text.slice(1, -1) };
    if (this.acceptKind("name")) return this.#named(token);
    if (this.accept("...") || this.accept("…")) return { value: "..." };
    if (this.accept("[")) return { value: valuesOf(this.sequence("]", () => this.item()).parts) };
    if (this.accept("{")) return recordOf(this.sequence("}", () => this.#field()).parts);
    if (!this.accept("(")) this.fail("a value");
    const { parts, isSingle } = this.sequence(")", () => this.literal());
    return isSingle ? parts[0] : { value: valuesOf(parts), isTuple: true };
  }

  /** @param {Token} name */
  #named(name) {
    const { text } = name;
    if (CONSTANTS.has(text)) return { value: CONSTANTS.get(text) };
    if (DTYPE.test(text)) return { value: text };
    if (RECORD_MAKER.test(text)) return recordOf(this.arguments());
    if (RANGE_MAKER.test(text)) return { value: rangeOf(this.arguments(), name) };
    if (TENSOR_MAKER.test(text)) {
      const [contents] = this.arguments();
      if (contents && contents.value !== DATA) return { value: contents.value };
    }
    const advice = "Call the data x, write indices out, as in [0, -1], and put words in quotes.";
    throw new ParseError(`${text} has no value here. ${advice}`, name);
  }

  /** @returns {Argument} */
  #field() {
    const key = this.acceptKind("name") ?? this.acceptKind("string") ?? this.fail("a name");
    if (!this.accept(":")) this.fail("a colon");
    return { ...this.literal(), key: { ...key, text: key.text.replace(/["']/g, "") } };
  }

  /** @returns {Argument[]} */
  arguments() {
    if (!this.accept("(")) this.fail("an opening bracket");
    return this.remainingArguments();
  }

  /** @returns {Argument[]} */
  remainingArguments() {
    return this.sequence(")", () => {
      const key = this.#tokens[this.#at + 1]?.text === "=" ? this.acceptKind("name") : undefined;
      if (key) this.accept("=");
      return { ...(this.accept("x") ? { ...this.previous, value: DATA } : this.literal()), key };
    }).parts;
  }
}

const valuesOf = (/** @type {Literal[]} */ parts) => parts.map(({ value }) => value);

/** The values of an arange. @param {Argument[]} given @param {Token} name */
function rangeOf(given, name) {
  const bounds = given.filter(({ key }) => key?.text !== "dtype");
  const numbers = valuesOf(bounds);
  const [start, stop, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const isPlain = bounds.length <= 3 && bounds.every(({ key }) => !key);
  if (!isPlain || ![start, stop, step].every(Number.isSafeInteger) || !step) {
    throw new ParseError(
      `Write ${name.text}(stop) or (start, stop, step), in whole numbers.`,
      name,
    );
  }
  const length = Math.ceil((stop - start) / step);
  if (length > MOST_CELLS)
    throw new ParseError(`A range may have up to ${MOST_CELLS} values.`, name);
  return Array.from({ length }, (_, i) => start + i * step);
}

/** @param {Argument[]} fields */
function recordOf(fields) {
  const entries = fields.map((field) => {
    if (field.key && field.value !== DATA) return [field.key.text, field.value];
    throw new ParseError("Expected a name and its value.", field);
  });
  return { value: Object.fromEntries(entries), fields };
}

/** What follows a function's name. `bb.emit_te(f, …)` is read as `f(…)`. @param {Reader} reader @param {Token} name */
function readCall(reader, name) {
  const isEmitted = name.text === "bb.emit_te" && reader.accept("(");
  if (isEmitted) {
    name = reader.acceptKind("name") ?? reader.fail("a function");
    if (!reader.accept(",")) reader.fail("a comma");
  }
  const given = isEmitted ? reader.remainingArguments() : reader.arguments();
  const closer = reader.previous;
  reader.finish();
  return { name, given, closer };
}

/**
 * Reads `x[…]` or `name(…)`.
 * @param {string} text
 * @returns {{ items: unknown[] } | { name: Token, given: Argument[], closer: Token }}
 */
export function parseExpression(text) {
  const reader = new Reader(text);
  const name = reader.acceptKind("name") ?? reader.fail("a call or a subscript, such as x[:, -1]");
  if (!reader.accept("[")) return readCall(reader, name);
  if (name.text !== "x") throw new ParseError("Call the data x.", name);
  const { parts, isSingle } = reader.sequence("]", () => reader.item());
  reader.finish();
  // As in Python, x[(0, 1)] is x[0, 1].
  return { items: isSingle && parts[0].isTuple ? parts[0].value : valuesOf(parts) };
}

/** One literal, such as the contents of a cell. @param {string} text */
export function parseValue(text) {
  const reader = new Reader(text);
  const { value } = reader.literal();
  reader.finish();
  return value;
}

const MOST_RANK = 4;

/** Reads "2, 3", "(2, 3)", "[2, 3]", "2×3" or "torch.Size([2, 3])". @param {string} text */
export function parseShape(text) {
  // Spaces keep each token where it was typed.
  const bare = text.replace(
    /(torch\.Size\()(.*?)\)/,
    (_, opener, sizes) => `${" ".repeat(opener.length)}${sizes} `,
  );
  const reader = new Reader(bare.replace(/[x×*]/g, ","));
  const closer = reader.accept("(") ? ")" : reader.accept("[") ? "]" : "";
  const shape = [];
  do {
    if (reader.next.text === closer && (closer || shape.length)) break;
    const size = reader.acceptKind("number") ?? reader.fail("sizes, such as 3, 4");
    if (!/^\d{1,15}$/.test(size.text)) throw new ParseError("A size is 0, 1, 2 and so on.", size);
    if (shape.push(Number(size.text)) > MOST_RANK) {
      throw new ParseError(`The data may have up to ${MOST_RANK} axes.`, size);
    }
  } while (reader.accept(","));
  if (closer && !reader.accept(closer)) reader.fail(`a comma or ${closer}`);
  reader.finish();
  return shape;
}
