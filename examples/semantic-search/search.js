// Ranks sentences by the cosine between their vectors and a query's.
import { embeddingBag } from "ndgather";
import { weightOf } from "./vocabulary.js";

/**
 * @import { Tensor } from "ndgather"
 * @import { Vocabulary } from "./vocabulary.js"
 */

/** @type {(a: Float32Array, b: Float32Array) => number} */
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** @param {Float32Array} vector */
function normalized(vector) {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/**
 * The weighted sum of each bag's word vectors, all in one call.
 * @param {Tensor} table
 * @param {number[][]} bags
 */
function pool(table, bags) {
  const ids = bags.flat();
  const offsets = [0];
  for (const bag of bags.slice(0, -1)) offsets.push(offsets[offsets.length - 1] + bag.length);
  const { data } = embeddingBag(table, ids, { offsets, weights: ids.map(weightOf), reduce: "sum" });
  const [, columns] = table.shape;
  return bags.map((_, row) => data.subarray(row * columns, (row + 1) * columns));
}

export class SentenceSearch {
  #table;
  #vocabulary;
  #common;
  #entries;

  /**
   * @param {Tensor} table
   * @param {Vocabulary} vocabulary
   * @param {string[]} sentences
   */
  constructor(table, vocabulary, sentences) {
    const bags = sentences.map((sentence) => vocabulary.tokenize(sentence).ids);
    this.#table = table;
    this.#vocabulary = vocabulary;
    this.#common = normalized(pool(table, [bags.flat()])[0]);
    this.#entries = pool(table, bags).map((sum, i) => ({
      sentence: sentences[i],
      direction: this.#directionOf(sum),
    }));
  }

  /**
   * Takes out what all the sentences share, which would make any two look alike.
   * @param {Float32Array} sum
   */
  #directionOf(sum) {
    const shared = dot(sum, this.#common);
    return normalized(sum.map((value, i) => value - shared * this.#common[i]));
  }

  /**
   * Every sentence, closest first; or none, if no word of the query is known.
   * @param {string} query
   */
  rank(query) {
    const { ids, unknown } = this.#vocabulary.tokenize(query);
    if (ids.length === 0) return { matches: [], unknown };
    const wanted = this.#directionOf(pool(this.#table, [ids])[0]);
    const matches = this.#entries
      .map(({ sentence, direction }) => ({ sentence, score: dot(direction, wanted) }))
      .sort((a, b) => b.score - a.score);
    return { matches, unknown };
  }
}
