// Turns text into row numbers of the GloVe table, and says how much each should count.

/** The rank at which a word counts half. */
const HALF_WEIGHT_RANK = 300;

/**
 * Smooth inverse frequency, which plays down "the" and "of". The commonest words come first in the
 * table, so by Zipf's law a word's frequency is inverse to its id.
 * @param {number} id
 */
export const weightOf = (id) => (id + 1) / (id + 1 + HALF_WEIGHT_RANK);

/**
 * Splits text as the table is spelt: in lower case, with no accents, no endings such as "'s" and
 * "n't", and no lone letters, not even "a".
 * @param {string} text
 */
function wordsIn(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .replace(/\b(can|won)['’]t\b|\Bn['’]t\b|\b['’](s|d|m|ll|re|ve)\b/g, "");
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  return words.filter((word) => !/^[a-z]$/.test(word));
}

export class Vocabulary {
  #ids;

  /** @param {string[]} words One for each row of the table. */
  constructor(words) {
    this.#ids = new Map(words.map((word, id) => [word, id]));
  }

  /** @param {string} text */
  tokenize(text) {
    const words = wordsIn(text);
    return {
      ids: words.flatMap((word) => this.#ids.get(word) ?? []),
      unknown: [...new Set(words.filter((word) => !this.#ids.has(word)))],
    };
  }
}
