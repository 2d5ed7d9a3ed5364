// The one form that every tensor is read into.
import { fault } from "../errors/fault.js";
import { arrayTypeFor, lengthOf } from "./arrays.js";
import { IOTA, STRING, hasStorage } from "./dtypes.js";
import { checkKept } from "./resident.js";
import { coordinatesOf, sizeOf, stridesOf } from "./shapes.js";

/**
 * @import { ArrayType, Numbers } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 * @import { Encoding } from "./encoding.js"
 * @import { Resident } from "./resident.js"
 */

/** A checked layout over some storage. Whatever makes one fills it in; after that it never changes. */
export class View {
  /** @type {number[] | null} Null if it is all of its storage, in row-major order. */
  strides = null;
  offset = 0;
  /** @type {Resident | null} */
  owner = null;
  /**
   * What it is to the call. Indices that were given as float64 are "numbers" once they have been
   * converted, and those that a strided view generates are "positions".
   * @type {"data" | "indices" | "numbers" | "positions" | "mask"}
   */
  role = "data";
  /** Whether `data` was copied from JavaScript values, so that a write to it would be lost. */
  isCopy = false;
  /** Whether only the class of `data` says what its dtype is. */
  isBare = false;
  /** @type {Encoding | null} For a table: what its elements, which are only codes, stand for. */
  encoding = null;
  /** @type {number[] | null} The shape that the user gave, if this is its flattening. */
  givenShape = null;
  /** @type {Float64Array | null} Where each list starts, if the user gave lists of different lengths. */
  listStarts = null;

  /**
   * @param {any} data
   * @param {ArrayType} arrayType
   * @param {ElementType} dtype
   * @param {number[]} shape
   * @param {string} label Its name in messages.
   * @param {number} [length] Of `data`.
   */
  constructor(data, arrayType, dtype, shape, label, length = lengthOf(data)) {
    /** @type {Numbers} A plain array for strings. */
    this.data = data;
    this.arrayType = arrayType;
    this.dtype = dtype;
    this.shape = shape;
    this.label = label;
    this.length = length;
  }

  /**
   * Another view of the same storage, which the caller keeps within this one.
   * @param {number[]} shape
   * @param {number[] | null} strides
   * @param {number} [offset]
   */
  restrided(shape, strides, offset = this.offset) {
    const view = new View(this.data, this.arrayType, this.dtype, shape, this.label, this.length);
    view.strides = strides;
    view.offset = offset;
    view.owner = this.owner;
    view.role = this.role;
    view.isCopy = this.isCopy;
    view.isBare = this.isBare;
    view.encoding = this.encoding;
    view.givenShape = this.givenShape;
    view.listStarts = this.listStarts;
    return view;
  }

  /** @type {(changes: Partial<View>) => View} */
  but(changes) {
    return Object.assign(this.restrided(this.shape, this.strides), changes);
  }

  /** A table's stored codes, as a tensor of their own. Any other view is itself. */
  codes() {
    return this.encoding ? this.but({ encoding: null }) : this;
  }

  /** The view as data, with one element left on each axis that it is broadcast along. */
  distinct() {
    const strides = stridesOf(this);
    const shape = this.shape.map((size, axis) => (strides[axis] === 0 ? Math.min(size, 1) : size));
    return this.but({ shape, strides, role: "data" });
  }

  /**
   * The same view in other storage, which holds its distinct elements in row-major order.
   * @param {any} data
   */
  movedTo(data, dtype = this.dtype) {
    const packed = stridesOf({ shape: this.distinct().shape });
    const strides = this.strides?.map((stride, axis) => stride && packed[axis]) ?? null;
    const arrayType = dtype === this.dtype ? this.arrayType : arrayTypeFor(dtype);
    const length = lengthOf(data);
    return this.but({ data, length, dtype, arrayType, strides, offset: 0, owner: null });
  }

  /**
   * Coordinates in this view, as those in the shape that the user gave.
   * @param {number[]} coordinates
   */
  asGiven(coordinates) {
    const starts = this.listStarts?.filter((start) => start <= coordinates[0]);
    if (starts) return [starts.length - 1, coordinates[0] - starts[starts.length - 1]];
    return this.givenShape ? coordinatesOf(coordinates[0], this.givenShape) : coordinates;
  }

  /** Refuses a view whose storage has gone since it was read, as a later getter can arrange. */
  checkAlive() {
    if (this.owner) checkKept(this.owner, this.label);
    else if (hasStorage(this.dtype) && lengthOf(this.data) < this.length)
      throw fault(TypeError, `${this.label} was detached or shrunk during the call`);
  }
}

/**
 * A view without storage, in which the element at position p is `offset` + p.
 * @param {number[]} shape
 * @param {string} label
 */
export function iota(shape, label, offset = 0) {
  const view = new View([], arrayTypeFor(STRING), IOTA, shape, label, sizeOf(shape));
  view.offset = offset;
  return view;
}
