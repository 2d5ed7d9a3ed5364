// The one form that every tensor is read into.
import { IOTA, STRING, kindFor, lengthOf } from "./dtypes.js";
import { fault, term } from "./errors.js";
import { Resident } from "./resident.js";
import { sizeOf } from "./shapes.js";

/**
 * @import { ArrayKind, ElementType, Numbers } from "./dtypes.js"
 * @import { Rule } from "./options.js"
 */

/** A checked view of storage. It is not changed once read, so it can stand for the tensor. */
export class View {
  /** @type {number[] | null} Null for row-major. */
  strides = null;
  offset = 0;
  /** @type {Resident | null} */
  owner = null;
  /** @type {"" | "numbers" | "mask" | "positions"} What stands behind these indices, for messages. */
  role = "";
  /** @type {number[] | null} The shape that the user gave, if this is its flattening. */
  givenShape = null;
  /** @type {View | null} The mask, if these are the positions of its true entries. */
  mask = null;
  /** @type {((operation: number, views: View[], rule: Rule, shape: number[]) => void) | null} */
  onPlan = null;

  /**
   * @param {any} data
   * @param {ArrayKind} kind
   * @param {ElementType} dtype
   * @param {number[]} shape
   * @param {string} what Its name in messages.
   */
  constructor(data, kind, dtype, shape, what) {
    /** @type {Numbers} A plain array for strings. */
    this.data = data;
    this.kind = kind;
    this.dtype = dtype;
    this.shape = shape;
    this.what = what;
    /** @type {number} The length of `data` when it was checked. */
    this.length = lengthOf(data);
  }

  /**
   * Another view of the same storage, which the caller keeps within this one.
   * @param {number[]} shape
   * @param {number[] | null} strides
   * @param {number} [offset]
   */
  restrided(shape, strides, offset = this.offset) {
    const view = Object.assign(new View(this.data, this.kind, this.dtype, shape, this.what), this);
    return Object.assign(view, { shape, strides, offset });
  }
}

export const X = term("x");

/**
 * A view without storage, in which the element at position p is p.
 * @param {number[]} shape
 * @param {string} what
 */
export function iota(shape, what) {
  const view = new View([], kindFor(STRING), IOTA, shape, what);
  view.length = sizeOf(shape);
  return view;
}

/**
 * The resident tensor that an object is, if it is one. Refuses one that has been disposed.
 * @param {object} x
 * @param {string} what
 */
export function ownerOf(x, what) {
  if (!Resident.is(x)) return null;
  if (Resident.addressOf(x) === 0) throw fault(TypeError, `${what} has been disposed`);
  return x;
}

/**
 * The view's storage as it is now. A getter of a later argument may have changed it since.
 * @param {View} view
 * @returns {Numbers}
 */
export function currentData(view) {
  const { owner, data } = view;
  if (owner) ownerOf(owner, view.what);
  if (lengthOf(data) >= view.length || view.dtype === IOTA) return data;
  if (owner) return (view.data = owner.data);
  throw fault(TypeError, `${view.what} was detached or shrunk during the call`);
}
