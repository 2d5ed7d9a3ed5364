/**
 * A function that gives element `i` of flat storage as a JavaScript value.
 * @param {ArrayLike<any>} data
 * @param {string} dtype
 * @returns {(i: number) => any}
 */
export function elementReader(data: ArrayLike<any>, dtype: string): (i: number) => any;
/**
 * The entries of one element that holds a fill value, for the class that allocates `dtype`.
 * @param {unknown} value Absent for the default.
 * @param {ElementType} dtype
 * @returns {any[]}
 */
export function fillEntries(value: unknown, dtype: ElementType): any[];
export function stored(value: number, dtype: string): number;
import type { ElementType } from "./dtypes.js";
