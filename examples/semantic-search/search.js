// Answers a query: first the lines that have its words, then the closest in meaning.
import { termsIn } from "./spelling.js";

/**
 * @import { Corpus } from "./corpus.js"
 * @import { Passage } from "./lines.js"
 * @import { Term } from "./spelling.js"
 * @typedef {{ terms: Term[], vector: Float32Array, hasMeaning: boolean }} Query
 */

/** @param {Term[]} terms */
const totalWeight = (terms) => terms.reduce((sum, { weight }) => sum + weight, 0);

/** @param {Term[]} terms */
const keyCount = (terms) => terms.filter(({ isKey }) => isKey).length;

/**
 * A line matches if it has every key term, or any term that its meaning could not lead to.
 * @param {Passage[]} passages
 * @param {Term[]} terms
 * @returns {Map<number, number>} The passages of those lines that have a key term: each one's row,
 *   and the weight of the terms in its line plus that of its own.
 */
function matchesOf(passages, terms) {
  const matches = new Map();
  const keys = keyCount(terms);
  /** @type {{ row: number, held: Term[] }[]} */
  let line = [];
  for (const [row, { folded, endsLine }] of passages.entries()) {
    const held = termsIn(terms, folded);
    if (held.length > 0) line.push({ row, held });
    if (!endsLine || line.length === 0) continue;
    const inLine = terms.filter((term) => line.some(({ held }) => held.includes(term)));
    if (keyCount(inLine) === keys || inLine.some(({ isUnknown }) => isUnknown)) {
      for (const { row, held } of line.filter(({ held }) => keyCount(held) > 0))
        matches.set(row, totalWeight(inLine) + totalWeight(held));
    }
    line = [];
  }
  return matches;
}

/**
 * @param {Corpus} corpus
 * @param {Query} query
 * @param {number} count The most results to give.
 */
export function search(corpus, { terms, vector, hasMeaning }, count) {
  const { passages } = corpus;
  /** @type {(count: number, ids?: number[]) => { row: number, score: number }[]} */
  function closest(count, ids) {
    const { rows, scores } = corpus.rank(vector, count, ids);
    return Array.from(rows, (row, i) => ({ row, score: scores[i] }));
  }

  const matches = matchesOf(passages, terms);
  const bySpelling = closest(matches.size, [...matches.keys()]).sort(
    (a, b) => Number(matches.get(b.row)) - Number(matches.get(a.row)),
  );
  const byMeaning = hasMeaning ? closest(count).filter(({ row }) => !matches.has(row)) : [];
  return {
    results: [...bySpelling, ...byMeaning]
      .slice(0, count)
      .map(({ row, score }) => ({ passage: passages[row], score })),
    matchingLines: new Set(bySpelling.map(({ row }) => passages[row].lineNumber)).size,
    hasMore: count < (hasMeaning ? passages.length : matches.size),
  };
}
