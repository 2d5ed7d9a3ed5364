/** @typedef {{ index: number | bigint, position: number[], axis: number, size: number }} Culprit */

/** An index outside its axis. */
export class IndexError extends RangeError {
  /**
   * @param {string} [message]
   * @param {Culprit} [culprit]
   */
  constructor(message, culprit = { index: 0, position: [], axis: 0, size: 0 }) {
    super(message);
    this.name = "IndexError";
    /** The index as it was given. */
    this.index = culprit.index;
    /** Its coordinates in the tensor of indices. */
    this.position = culprit.position;
    /** The axis of the data that it indexes; 0 where the data is flattened. */
    this.axis = culprit.axis;
    /** The length of that axis. */
    this.size = culprit.size;
  }
}

/** Shapes, ranks, axes, strides or offsets that do not fit. */
export class ShapeError extends RangeError {
  /** @param {string} [message] */
  constructor(message) {
    super(message);
    this.name = "ShapeError";
  }
}
