// The rows that were used last, as the file stores them.

/** Roughly what an engine spends on a typed array, besides its bytes. */
const ARRAY_OVERHEAD = 256;

export class RowCache {
  /** @type {Map<number, Uint8Array[]>} Least recently used first. */
  #rows = new Map();
  #widths;
  #capacity;

  /**
   * @param {number} bytes
   * @param {number[]} widths The bytes in a row of each tensor: the table, its scales and so on.
   */
  constructor(bytes, widths) {
    this.#widths = widths;
    this.#capacity = Math.floor(bytes / widths.reduce((sum, n) => sum + n + ARRAY_OVERHEAD, 0));
  }

  /** @param {number} row */
  has(row) {
    return this.#rows.has(row);
  }

  /**
   * Copies a row that the cache has to row `slot` of each target.
   * @param {number} row
   * @param {Uint8Array[]} targets
   * @param {number} slot
   */
  copy(row, targets, slot) {
    const parts = /** @type {Uint8Array[]} */ (this.#rows.get(row));
    parts.forEach((part, i) => targets[i].set(part, slot * part.length));
    this.#rows.delete(row);
    this.#rows.set(row, parts);
  }

  /**
   * Keeps as many of the rows as fit.
   * @param {number[]} rows
   * @param {Uint8Array[]} sources Each starts with those rows.
   */
  keep(rows, sources) {
    rows.slice(0, this.#capacity).forEach((row, slot) => {
      const parts = this.#widths.map((n, i) => sources[i].slice(slot * n, (slot + 1) * n));
      this.#rows.set(row, parts);
    });
    for (const row of this.#rows.keys()) {
      if (this.#rows.size <= this.#capacity) break;
      this.#rows.delete(row);
    }
  }

  clear() {
    this.#rows.clear();
  }
}
