// Numbers a text's lines, and cuts the long ones into passages that are ranked and shown alone.
import { fold } from "./spelling.js";

/**
 * @typedef {object} Passage
 * @property {number} lineNumber
 * @property {string} text
 * @property {string} folded
 * @property {boolean} startsLine
 * @property {boolean} endsLine
 */

const LONGEST_PASSAGE = 300;

/**
 * A passage ends after a sentence, or else at a space. With neither, it may end within a word, so
 * the next one repeats its last characters.
 */
const PASSAGES = [/^.{100,298}[.!?]\s/su, /^.{100,299}\s/su, /^.{200}(?<repeated>.{50})(?=.)/su];

/**
 * The lines that are not blank, numbered as an editor would.
 * @param {string} text
 */
export const linesOf = (text) =>
  text
    .split(/\r\n?|\n/)
    .map((line, i) => ({ number: i + 1, text: line.trim() }))
    .filter((line) => line.text !== "");

/** @param {string} rest What remains of a line. */
function firstPassageIn(rest) {
  const pattern = rest.length > LONGEST_PASSAGE && PASSAGES.find((each) => each.test(rest));
  const match = pattern ? pattern.exec(rest) : null;
  return { text: match?.[0] ?? rest, repeated: match?.groups?.repeated ?? "" };
}

/** @param {{ number: number, text: string }} line */
export function passagesOf(line) {
  /** @type {Passage[]} */
  const passages = [];
  for (let start = 0; start < line.text.length;) {
    const { text, repeated } = firstPassageIn(line.text.slice(start));
    const end = start + text.length;
    passages.push({
      lineNumber: line.number,
      text,
      folded: fold(text),
      startsLine: start === 0,
      endsLine: end === line.text.length,
    });
    start = end - repeated.length;
  }
  return passages;
}
