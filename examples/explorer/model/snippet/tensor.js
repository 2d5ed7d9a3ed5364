// The tensors of a snippet. A view holds the very cells of its base, so a write shows in both.
import { asStrided } from "ndgather";
import { cast, exactly, holds, isFloat } from "../dtypes.js";
import { MOST_ELEMENTS } from "../limits.js";
import { extentOf, range, sizeOf, stridesOf } from "../shape.js";
import { ParseError } from "./tokens.js";

/**
 * @import { Element } from "../dtypes.js"
 * @import { Span } from "./tokens.js"
 * @typedef {"np" | "torch" | "jnp" | "tf"} Library
 * @typedef {{ dtype: string, library?: Library, lock?: "gradient" | "broadcast" }} Type
 *   Python's own numbers have no library. A lock says why a tensor, and its views, cannot be written.
 *
 * @typedef {object} Content
 * @property {Element} [value] Absent where the page does not know it.
 * @property {Span} [origin] The literal that it was typed as.
 *
 * @typedef {Content & { position: number, storageSize: number }} Cell
 */

const MOST_AXES = 32;

export const NOT_ARITHMETIC =
  "The page runs indexing, not arithmetic. Write the values that this gives in a list.";

/** What a snippet asks cannot be done. Whoever catches this knows where it was asked. */
class Refusal extends Error {}

/** Runs `body`, and points at `span` if it refuses. @template T @param {Span} span @param {() => T} body */
export function blaming(span, body) {
  try {
    return body();
  } catch (error) {
    throw error instanceof Refusal ? new ParseError(error.message, span) : error;
  }
}

/** @type {(condition: unknown, message: string) => asserts condition} */
export function demand(condition, message) {
  if (!condition) throw new Refusal(message);
}

/** @param {number[]} shape */
export function checkShape(shape) {
  demand(
    shape.every((size) => size >= 0),
    "A size cannot be negative.",
  );
  demand(shape.length <= MOST_AXES, `A tensor may have up to ${MOST_AXES} axes.`);
  const isSmall = extentOf(shape) <= MOST_ELEMENTS;
  demand(
    isSmall,
    `The shape ${shape.join(" × ")} is too large. A snippet's tensors may have up to ${MOST_ELEMENTS} elements: use smaller sizes.`,
  );
}

export class Tensor {
  /** @type {Cell[] | (() => Cell[])} */
  #cells;
  /** Whether it is a Python number, which takes on the dtype of a tensor beside it. */
  isNumber = false;

  /** @param {number[]} shape @param {Type} type @param {Cell[] | (() => Cell[])} cells */
  constructor(shape, { dtype, library, lock }, cells) {
    this.shape = shape;
    this.dtype = dtype;
    this.library = library;
    this.lock = lock;
    this.#cells = cells;
  }

  /** New storage. @param {number[]} shape @param {Type} type @param {(position: number) => Content} contentAt */
  static of(shape, type, contentAt) {
    checkShape(shape);
    const storageSize = sizeOf(shape);
    const cells = range(storageSize).map((position) => {
      const { value, origin } = contentAt(position);
      const held = value === undefined ? value : cast(value, type.dtype);
      demand(
        isFloat(type.dtype) || !Number.isNaN(held),
        `${value} is not an integer that this page can hold as ${type.dtype}.`,
      );
      return { value: held, origin, position, storageSize };
    });
    return new Tensor(shape, { dtype: type.dtype, library: type.library }, cells);
  }

  /** @param {Element} value @param {string} dtype @param {Span} [origin] */
  static number(value, dtype = typeof value === "boolean" ? "bool" : "int64", origin) {
    const cell = { value, origin, position: 0, storageSize: 1 };
    return Object.assign(new Tensor([], { dtype }, [cell]), { isNumber: true });
  }

  get cells() {
    if (typeof this.#cells === "function") this.#cells = this.#cells();
    return this.#cells;
  }

  get values() {
    return this.cells.map(({ value }) => {
      demand(
        value !== undefined,
        "This uses a result whose values the page does not know. Write the values out.",
      );
      return value;
    });
  }

  /** Its cells, in the same order, under another shape. @param {number[]} shape */
  viewAs(shape) {
    return new Tensor(shape, this, this.cells);
  }

  /** A view under another lock, or none. @param {Type["lock"]} [lock] */
  locked(lock) {
    return new Tensor(this.shape, { ...this, lock }, this.cells);
  }

  /** A view, by strides over its own row-major order. @param {number[]} shape @param {number[]} strides */
  strided(shape, strides) {
    checkShape(shape);
    const { cells } = this;
    const { data } = asStrided(Int32Array.from(cells.keys()), { shape, strides });
    return new Tensor(
      shape,
      this,
      Array.from(data, (position) => cells[position]),
    );
  }

  /** @param {number[]} shape */
  broadcastTo(shape) {
    const added = shape.length - this.shape.length;
    demand(
      added >= 0 && this.shape.every((size, axis) => size === 1 || size === shape[axis + added]),
      `The shape [${this.shape.join(", ")}] does not broadcast to [${shape.join(", ")}].`,
    );
    const own = stridesOf(this.shape).map((stride, axis) => (this.shape[axis] === 1 ? 0 : stride));
    return this.strided(shape, [...Array(added).fill(0), ...own]);
  }

  /** What its cells hold, on their way to a dtype. @param {string} dtype @returns {Content[]} */
  contentsFor(dtype) {
    if (dtype === this.dtype || !isFloat(this.dtype)) return this.cells;
    return this.cells.map(({ value, origin }) => {
      if (value === undefined) return {};
      demand(
        holds(dtype, value),
        `${value} does not fit in ${dtype}, and what it becomes depends on the processor.`,
      );
      return { value: exactly(value, this.dtype), origin };
    });
  }

  /** @param {Partial<Type>} [type] */
  copy({ dtype = this.dtype, library = this.library } = {}) {
    const contents = this.contentsFor(dtype);
    return Tensor.of(this.shape, { dtype, library }, (position) => contents[position]);
  }

  /** Itself, if it has the dtype already. @param {string} dtype */
  as(dtype) {
    return dtype === this.dtype ? this : this.copy({ dtype });
  }

  /** Whether its cells are neighbours in storage, in row-major order. */
  get isContiguous() {
    return this.cells.every(({ position }, i) => position === this.cells[0].position + i);
  }

  /** @param {(Element | undefined)[]} values */
  overwrite(values) {
    demand(
      new Set(this.cells).size === this.cells.length,
      "Elements of an expanded tensor share storage, so the page does not write to it. Use a copy, from clone() or copy().",
    );
    for (const [i, cell] of this.cells.entries()) {
      if (values[i] !== cell.value) Object.assign(cell, { value: values[i], origin: undefined });
    }
  }
}
