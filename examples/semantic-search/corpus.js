// The passages to search, with their vectors as int8 in WebAssembly memory.
import { nearest, quantize, upload } from "ndgather";
import { passagesOf } from "./lines.js";

/**
 * @import { Encoder } from "./encoder.js"
 * @import { Passage } from "./lines.js"
 */

/** Few enough passages that a key press never waits long for them. */
const BATCH_PASSAGES = 250;

export class Corpus {
  #table;

  /**
   * @param {Passage[]} passages
   * @param {Float32Array} vectors A row for each passage. They are kept for the plain loop.
   * @param {number} unknownLines How many lines have no known word. They score 0.
   */
  constructor(passages, vectors, unknownLines) {
    this.passages = passages;
    this.vectors = vectors;
    this.unknownLines = unknownLines;
    this.lineCount = passages.filter(({ startsLine }) => startsLine).length;
    const shape = [passages.length, vectors.length / passages.length];
    this.#table = upload(quantize({ data: vectors, shape }, "int8"));
  }

  /**
   * Encodes the lines in batches, between which the page handles its events.
   * @param {{ number: number, text: string }[]} lines At least one.
   * @param {Encoder} encoder
   * @param {{ signal: AbortSignal, onProgress: (fraction: number) => void }} options
   * @returns {Promise<Corpus | null>} Null if it was aborted.
   */
  static async encode(lines, encoder, { signal, onProgress }) {
    const { columns } = encoder;
    const passages = lines.flatMap(passagesOf);
    const vectors = new Float32Array(passages.length * columns);
    const knownLines = new Set();
    for (let start = 0; start < passages.length; start += BATCH_PASSAGES) {
      onProgress(start / passages.length);
      const end = start + BATCH_PASSAGES;
      const batch = passages.slice(start, end);
      const texts = batch.map(({ text }) => text);
      const tokens = encoder.encode(texts, vectors.subarray(start * columns, end * columns));
      for (const [i, { ids }] of tokens.entries())
        if (ids.length > 0) knownLines.add(batch[i].lineNumber);
      await new Promise((resume) => setTimeout(resume));
      if (signal.aborted) return null;
    }
    return new Corpus(passages, vectors, lines.length - knownLines.size);
  }

  /**
   * The closest passages and their cosines, best first.
   * @param {Float32Array} query
   * @param {number} count
   * @param {number[]} [ids] The rows to choose from, if not all.
   */
  rank(query, count, ids) {
    const { indices, scores } = nearest(this.#table, query, count, { ids });
    return { rows: indices.data, scores: scores.data };
  }

  dispose() {
    this.#table.dispose();
  }
}
