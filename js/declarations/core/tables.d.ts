/**
 * Reads the data of a tensor in a stored format as a flat view of its bytes.
 * @param {any} x
 * @param {number[]} shape
 * @param {Format} format
 * @param {string} what
 */
export function storedBytes(x: any, shape: number[], format: Format, what: string): View;
/**
 * @param {any} x
 * @param {string} what
 * @returns {{ shape: number[], values: Part }}
 */
export function readValues(x: any, what: string): {
    shape: number[];
    values: Part;
};
/**
 * @param {any} x
 * @param {string} [what] Its name in messages.
 * @returns {Table}
 */
export function tableOf(x: any, what?: string): Table;
/**
 * @import { Format } from "./formats.js"
 *
 * @typedef {object} Part The values, the scales or the zero points.
 * @property {View} view A matrix with a row for each of the table's. A stored format is bytes.
 * @property {Format} format
 * @property {number} blockSize How many columns share an entry.
 * @property {View} [given] Scales or zero points, in the shape that the user gave.
 *
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} columns
 * @property {Part} values
 * @property {Part | null} zeroPoints
 * @property {Part | null} scales
 * @property {number | null} blockSize As given.
 */
export const TABLE: string;
export function storedFormat(dtype: unknown): Format | undefined;
export function shapeInBytes(shape: number[], format: Format): number[];
export function isScaled(x: any): boolean;
export function isEncoded(x: any): boolean;
/**
 * The values, the scales or the zero points.
 */
export type Part = {
    /**
     * A matrix with a row for each of the table's. A stored format is bytes.
     */
    view: View;
    format: Format;
    /**
     * How many columns share an entry.
     */
    blockSize: number;
    /**
     * Scales or zero points, in the shape that the user gave.
     */
    given?: View | undefined;
};
export type Table = {
    rows: number;
    columns: number;
    values: Part;
    zeroPoints: Part | null;
    scales: Part | null;
    /**
     * As given.
     */
    blockSize: number | null;
};
import type { Format } from "./formats.js";
import { View } from "./view.js";
