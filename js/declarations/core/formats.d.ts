/** @param {unknown} name */
export function formatNamed(name: unknown): Format;
/**
 * @param {Format} format
 * @param {number} columns
 */
export function rowBytes({ name, blockLength, blockBytes }: Format, columns: number): number;
export function findFormat(name: unknown): Format | undefined;
export type Format = {
    name: import("./types.js").TableDtype;
    /**
     * Its number in the module.
     */
    code: number;
    blockLength: number;
    blockBytes: number;
    /**
     * Whether a table may give it scales and zero points.
     */
    scaled: boolean;
};
