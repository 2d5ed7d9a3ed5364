// A least-recently-used cache of rows, as the file stores them.

/** Roughly what the JavaScript VM spends on a typed array, besides its bytes. */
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

  /**
   * Copies the rows that the cache has to their slots in each target.
   * @param {Int32Array} rows `rows[i]` goes to slot i.
   * @param {Uint8Array[]} targets
   * @returns {import("../tensor/matrix.js").Selection} The rows that the cache lacks.
   */
  copy(rows, targets) {
    const slots = new Int32Array(rows.length);
    let missing = 0;
    rows.forEach((row, slot) => {
      const parts = this.#rows.get(row);
      if (!parts) return void (slots[missing++] = slot);
      parts.forEach((part, i) => targets[i].set(part, slot * part.length));
      this.#rows.delete(row);
      this.#rows.set(row, parts);
    });
    const left = slots.subarray(0, missing);
    return { rows: left.map((slot) => rows[slot]), slots: left };
  }

  /**
   * Keeps as many of the rows as fit.
   * @param {import("../tensor/matrix.js").Selection} selection
   * @param {Uint8Array[]} sources Each has those rows in those slots.
   */
  keep({ rows, slots }, sources) {
    slots.subarray(0, this.#capacity).forEach((slot, place) => {
      const parts = this.#widths.map((n, i) => sources[i].slice(slot * n, (slot + 1) * n));
      this.#rows.set(rows[place], parts);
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
