/**
 * Refuses a shape that has too many entries, at any depth, for JavaScript arrays.
 * @param {readonly number[]} shape
 * @param {string} what
 */
export function checkArraySize(shape: readonly number[], what: string): void;
/**
 * Copies nested arrays, or a bare value, to a flat array whose values all have one type.
 * @param {unknown} nested
 * @param {string} what
 * @returns {{ shape: number[], values: any[] }}
 */
export function flatten(nested: unknown, what: string): {
    shape: number[];
    values: any[];
};
/**
 * Nests the values `read(0)`, `read(1)` and so on in row-major order.
 * @param {readonly number[]} shape
 * @param {(i: number) => unknown} read
 * @returns {any}
 */
export function nest(shape: readonly number[], read: (i: number) => unknown): any;
export const MAX_RANK: 32;
export function rankFault(rank: number, what: string): Error;
