// Finds a query's words in a text by their spelling, whether or not the table has them.
import { weightOf } from "./vocabulary.js";

/**
 * @import { Vocabulary } from "./vocabulary.js"
 * @typedef {object} Term A word of the query.
 * @property {string} folded
 * @property {number} weight From 0 for the commonest words to 1 for those not in the table.
 * @property {boolean} isUnknown
 * @property {boolean} isKey False for a word such as "the", if the query has rarer ones.
 */

const LEAST_KEY_WEIGHT = 0.5;

/** "O'Brien", "1,250.00" and "2031-05-17" are one word each. */
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|'(?=\p{L})|(?<=\d)[.,:/-](?=\d))*/gu;

/** Two characters of one word. Scripts with no case, such as Chinese, may not space their words. */
const JOINED = /^(\p{LC}{2}|\p{N}{2})$/u;

/** What Unicode does not take apart into a letter and an accent. @type {Record<string, string>} */
const PLAIN_FORMS = { "’": "'", ς: "σ", ß: "ss", ł: "l", ø: "o", đ: "d", ı: "i" };

/**
 * Drops the differences of case and accent.
 * @param {string} text
 */
export const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[’ςßłøđı]/g, (letter) => PLAIN_FORMS[letter]);

/** @type {(query: string, vocabulary: Vocabulary) => Term[]} */
export function termsOf(query, vocabulary) {
  const words = new Set(
    fold(query)
      .replace(/\b's\b/g, "")
      .match(WORD),
  );
  const terms = [...words].map((folded) => {
    const { ids, unknown } = vocabulary.tokenize(folded);
    const isUnknown = unknown.length > 0;
    return { folded, isUnknown, weight: isUnknown ? 1 : weightOf(ids[0] ?? 0) };
  });
  const areAllCommon = terms.every(({ weight }) => weight < LEAST_KEY_WEIGHT);
  return terms.map((term) => ({ ...term, isKey: areAllCommon || term.weight >= LEAST_KEY_WEIGHT }));
}

/** @type {(folded: string, at: number) => boolean} */
const isWordEdge = (folded, at) => at === 0 || !JOINED.test(folded.slice(at - 1, at + 1));

/**
 * Where the term next stands as a whole word, or -1. The meaning of an unknown word cannot lead to
 * its plural, so that counts too.
 * @type {(term: Term, folded: string, from?: number) => number}
 */
function find(term, folded, from = 0) {
  for (let at = from; (at = folded.indexOf(term.folded, at)) >= 0; at++) {
    const end = at + term.folded.length;
    const isPlural = term.isUnknown && folded[end] === "s" && isWordEdge(folded, end + 1);
    if (isWordEdge(folded, at) && (isPlural || isWordEdge(folded, end))) return at;
  }
  return -1;
}

/** @type {(terms: Term[], folded: string) => Term[]} */
export const termsIn = (terms, folded) => terms.filter((term) => find(term, folded) >= 0);

/**
 * Splits a passage into runs of characters, which are all inside a key term or all outside.
 * @param {string} text
 * @param {Term[]} terms
 */
export function runsOf(text, terms) {
  // Folding changes lengths, so each character is folded alone.
  const characters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const pieces = characters.map(fold);
  const folded = pieces.join("");
  const isInTerm = new Uint8Array(folded.length);
  for (const term of terms.filter(({ isKey }) => isKey)) {
    for (let at = 0; (at = find(term, folded, at)) >= 0; at++)
      isInTerm.fill(1, at, at + term.folded.length);
  }

  /** @type {{ text: string, isTerm: boolean }[]} */
  const runs = [];
  let at = 0;
  for (const [i, character] of characters.entries()) {
    const [last, isTerm] = [runs.at(-1), isInTerm[at] === 1];
    if (last?.isTerm === isTerm) last.text += character;
    else runs.push({ text: character, isTerm });
    at += pieces[i].length;
  }
  return runs;
}
