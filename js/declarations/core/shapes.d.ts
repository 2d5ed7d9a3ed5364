/** @param {readonly number[]} shape */
export function sizeOf(shape: readonly number[]): number;
/** @param {{ shape: readonly number[], strides?: number[] | null }} view */
export function stridesOf({ shape, strides }: {
    shape: readonly number[];
    strides?: number[] | null;
}): number[];
/** @param {{ shape: readonly number[], strides: number[] | null }} view */
export function isRowMajor({ shape, strides }: {
    shape: readonly number[];
    strides: number[] | null;
}): boolean;
/**
 * Copies a list of safe integers.
 * @param {any} given
 * @param {string} what
 * @returns {number[]}
 */
export function readIntegers(given: any, what: string): number[];
/**
 * @param {unknown} given
 * @param {string} what
 * @param {string} [must]
 */
export function readInteger(given: unknown, what: string, must?: string): number;
/**
 * @param {unknown} given
 * @param {string} what
 */
export function readShape(given: unknown, what: string): number[];
/** @type {(a: readonly number[], b: readonly number[]) => boolean} */
export const sameShape: (a: readonly number[], b: readonly number[]) => boolean;
/**
 * The coordinates of a row-major position.
 * @type {(position: number, shape: number[]) => number[]}
 */
export const coordinatesOf: (position: number, shape: number[]) => number[];
