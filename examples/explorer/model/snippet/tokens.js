// Splits typed text into tokens.
import { codeIn } from "./transcript.js";

const MOST_CHARACTERS = 5000;

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {"number" | "name" | "string" | "sign" | "break" | "end"} Kind
 * @typedef {Span & { kind: Kind, text: string }} Token A break ends a statement.
 */

/** Text that the page cannot read or run, with the place to point at. */
export class ParseError extends Error {
  /** @param {string} message @param {Span} span */
  constructor(message, { start, end }) {
    super(message);
    this.name = "ParseError";
    this.start = start;
    this.end = end;
  }
}

/** Counted from 1. @param {string} text @param {number} at */
export const lineAt = (text, at) => text.slice(0, at).split("\n").length;

const PATTERNS = /** @type {const} */ ([
  ["number", /(\d[\d_]*(\.(?!\.\.)\d*)?|\.\d+)([eE][-+]?\d+)?n?/y],
  ["string", /[fr]?("""[^]*?"""|'''[^]*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|`[^`]*`)/y],
  ["name", /[\p{L}_]([\p{L}\d_])*/uy],
  ["break", /[\n;]/y],
  ["sign", /\.\.\.|[=!]==?|(\*\*|\/\/|[-+*/%&|^<>])=?|[…()[\]{},:=.~@]/y],
]);

/** Undoes what word processors do to code, one character for one, so that spans still hold. */
const straightened = (/** @type {string} */ text) =>
  text.replace(/[−–]/g, "-").replace(/[“”]/g, '"').replace(/[‘’]/g, "'");

/** @param {RegExp} pattern @param {string} text @param {number} start */
function matchAt(pattern, text, start) {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

/** @param {string} text @param {number} start @returns {Token} */
function tokenAt(text, start) {
  for (const [kind, pattern] of PATTERNS) {
    const match = matchAt(pattern, text, start);
    if (match) return { kind, text: match, start, end: start + match.length };
  }
  const [character] = text.slice(start);
  const message = /["']/.test(character) ? "This quote is not closed." : `Unexpected ${character}`;
  throw new ParseError(message, { start, end: start + character.length });
}

const JAVASCRIPT = /^\s*((const|let|var)\s|import\s.*["']|console\.log)/m;
const SPACE = /([^\S\n]|\u200b|\\\r?\n)+|#.*/y;

/** In Python, // after a value divides. @param {Token | undefined} previous */
const endsValue = (previous) =>
  previous && previous.kind !== "break" && /[^,([{]$/.test(previous.text);

/**
 * @param {string} typed
 * @param {boolean} [isOneLine] Whether newlines are spaces and // is always a comment.
 * @returns {Token[]} The last has the kind "end".
 */
export function tokenize(typed, isOneLine = false) {
  const end = typed.length;
  if (end > MOST_CHARACTERS) {
    const span = { start: MOST_CHARACTERS, end };
    throw new ParseError(`This is longer than ${MOST_CHARACTERS} characters.`, span);
  }
  const text = isOneLine ? straightened(typed) : codeIn(straightened(typed));
  const divides = !isOneLine && !JAVASCRIPT.test(text);
  /** @type {Token[]} */
  const tokens = [];
  for (let at = 0, depth = 0; at < end;) {
    const mayComment = !(divides && endsValue(tokens.at(-1)));
    const blank = matchAt(SPACE, text, at) ?? (mayComment && matchAt(/\/\/.*/y, text, at));
    if (blank) {
      at += blank.length;
      continue;
    }
    const token = tokenAt(text, at);
    depth += Number("([{".includes(token.text)) - Number(")]}".includes(token.text));
    if (token.text !== "\n" || !(isOneLine || depth > 0)) tokens.push(token);
    at = token.end;
  }
  return [...tokens, { kind: "end", text: "", start: end, end }];
}
