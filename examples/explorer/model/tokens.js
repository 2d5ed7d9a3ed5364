// Splits typed text into tokens.

const MOST_CHARACTERS = 2000;

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { kind: "number" | "name" | "string" | "sign" | "end", text: string }} Token
 */

/** A mistake in typed text, with the place to point at. */
export class ParseError extends Error {
  /** @param {string} message @param {Span} span */
  constructor(message, { start, end }) {
    super(message);
    this.name = "ParseError";
    this.start = start;
    this.end = end;
  }
}

const PATTERNS = /** @type {const} */ ([
  ["number", /[-+]?\d+(\.\d*)?(e[-+]?\d+)?n?/y],
  ["name", /-?[A-Za-z_]\w*(\.[A-Za-z_]\w*)*/y],
  ["string", /"[^"']*"|'[^"']*'/y],
  ["sign", /\.\.\.|…|[()[\]{},:=;]/y],
]);

/** Undoes what word processors do to code, one character for one, so that spans still hold. */
const straightened = (/** @type {string} */ text) =>
  text.replace(/[−–]/g, "-").replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

/** @param {string} text @param {number} start @returns {Token} */
function tokenAt(text, start) {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (match) return { kind, text: match[0], start, end: pattern.lastIndex };
  }
  const [character] = text.slice(start);
  const message = /["']/.test(character) ? "This quote is not closed." : `Unexpected ${character}`;
  throw new ParseError(message, { start, end: start + character.length });
}

/** @param {string} typed @returns {Token[]} The last has the kind "end". */
export function tokenize(typed) {
  const end = typed.length;
  if (end > MOST_CHARACTERS) {
    const span = { start: MOST_CHARACTERS, end };
    throw new ParseError(`This is longer than ${MOST_CHARACTERS} characters.`, span);
  }
  // Comments become spaces. Strings are matched too, since one may hold a #.
  const text = straightened(typed).replace(/"[^"']*"|'[^"']*'|((?:#|\/\/).*)/g, (all, comment) =>
    comment ? " ".repeat(all.length) : all,
  );
  const tokens = [];
  for (let at = 0; at < end;) {
    const token = /\s/.test(text[at]) ? null : tokenAt(text, at);
    if (token) tokens.push(token);
    at = token?.end ?? at + 1;
  }
  return [...tokens, { kind: "end", text: "", start: end, end }];
}
