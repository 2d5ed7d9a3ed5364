/**
 * A view without storage, in which the element at position p is p.
 * @param {number[]} shape
 * @param {string} what
 */
export function iota(shape: number[], what: string): View;
/**
 * The resident tensor that an object is, if it is one. Refuses one that has been disposed.
 * @param {object} x
 * @param {string} what
 */
export function ownerOf(x: object, what: string): Resident | null;
/**
 * The view's storage as it is now. A getter of a later argument may have changed it since.
 * @param {View} view
 * @returns {Numbers}
 */
export function currentData(view: View): Numbers;
/**
 * @import { ArrayKind, ElementType, Numbers } from "./dtypes.js"
 * @import { Rule } from "./options.js"
 */
/** A checked view of storage. It is not changed once read, so it can stand for the tensor. */
export class View {
    /**
     * @param {any} data
     * @param {ArrayKind} kind
     * @param {ElementType} dtype
     * @param {number[]} shape
     * @param {string} what Its name in messages.
     */
    constructor(data: any, kind: ArrayKind, dtype: ElementType, shape: number[], what: string);
    /** @type {number[] | null} Null for row-major. */
    strides: number[] | null;
    offset: number;
    /** @type {Resident | null} */
    owner: Resident | null;
    /** @type {"" | "numbers" | "mask" | "positions"} What stands behind these indices, for messages. */
    role: "" | "numbers" | "mask" | "positions";
    /** @type {number[] | null} The shape that the user gave, if this is its flattening. */
    givenShape: number[] | null;
    /** @type {View | null} The mask, if these are the positions of its true entries. */
    mask: View | null;
    /** @type {((operation: number, views: View[], rule: Rule, shape: number[]) => void) | null} */
    onPlan: ((operation: number, views: View[], rule: Rule, shape: number[]) => void) | null;
    /** @type {Numbers} A plain array for strings. */
    data: Numbers;
    kind: ArrayKind;
    dtype: ElementType;
    shape: number[];
    what: string;
    /** @type {number} The length of `data` when it was checked. */
    length: number;
    /**
     * Another view of the same storage, which the caller keeps within this one.
     * @param {number[]} shape
     * @param {number[] | null} strides
     * @param {number} [offset]
     */
    restrided(shape: number[], strides: number[] | null, offset?: number): View & this & {
        shape: number[];
        strides: number[] | null;
        offset: number;
    };
}
export const X: string;
import { Resident } from "./resident.js";
import type { Numbers } from "./dtypes.js";
import type { Rule } from "./options.js";
import type { ArrayKind } from "./dtypes.js";
import type { ElementType } from "./dtypes.js";
