// A place in a list of tokens.
import { ParseError } from "./tokens.js";

/** @import { Kind, Token } from "./tokens.js" */

const MOST_NESTING = 10;

/** What to write in place of a keyword. @type {[RegExp, string][]} */
const KEYWORDS = [
  [/^(for|while)$/, "Loops are not run here. Write the values out, or use arange."],
  [
    /^(if|else|elif|try|except|with)$/,
    "Blocks and choices are not run here. Keep only the lines that matter.",
  ],
  [
    /^(def|class|lambda|function|return)$/,
    "Functions are not run here. Keep their lines, and give each argument a value above.",
  ],
  [/^(and|or|not)$/, "Write &, | or ~ to combine masks."],
];

export class Reader {
  #tokens;
  #at = 0;
  #depth = 0;

  /** @param {Token[]} tokens */
  constructor(tokens) {
    this.#tokens = tokens;
  }

  get next() {
    return this.#tokens[this.#at];
  }

  get previous() {
    return this.#tokens[this.#at - 1];
  }

  /** @returns {Token | undefined} */
  get afterNext() {
    return this.#tokens[this.#at + 1];
  }

  /** Reads the next token, if it is one of these. @param {string[]} texts */
  accept(...texts) {
    return texts.includes(this.next.text) ? this.#tokens[this.#at++] : undefined;
  }

  /** @param {Kind} kind */
  acceptKind(kind) {
    return this.next.kind === kind ? this.#tokens[this.#at++] : undefined;
  }

  refuseKeyword() {
    const advice = KEYWORDS.find(([words]) => words.test(this.next.text));
    if (advice) throw new ParseError(advice[1], this.next);
  }

  /** @param {string} wanted @returns {never} */
  fail(wanted) {
    this.refuseKeyword();
    const { kind, text } = this.next;
    const found =
      kind === "end" ? "the text ends" : text === "\n" ? "the line ends" : `found ${text}`;
    throw new ParseError(`Expected ${wanted}, but ${found}`, this.next);
  }

  finish() {
    if (this.next.kind !== "end") this.fail("nothing more");
  }

  /** @template T @param {() => T} read */
  nested(read) {
    if (++this.#depth > MOST_NESTING) {
      throw new ParseError(`Brackets and signs may nest only ${MOST_NESTING} deep.`, this.previous);
    }
    const inner = read();
    this.#depth--;
    return inner;
  }

  /**
   * What lies between an opening bracket, already read, and `closer`.
   * @template T
   * @param {string} closer
   * @param {() => T} read
   */
  sequence(closer, read) {
    return this.nested(() => {
      const parts = [];
      let hasComma = false;
      while (!this.accept(closer)) {
        parts.push(read());
        if (this.accept(",")) hasComma = true;
        else if (this.next.text !== closer) this.fail(`a comma or ${closer}`);
      }
      return { parts, isSingle: parts.length === 1 && !hasComma };
    });
  }
}
