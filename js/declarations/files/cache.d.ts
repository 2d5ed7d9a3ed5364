export class RowCache {
    /**
     * @param {number} bytes
     * @param {number[]} widths The bytes in a row of each tensor: the table, its scales and so on.
     */
    constructor(bytes: number, widths: number[]);
    /** @param {number} row */
    has(row: number): boolean;
    /**
     * Copies a row that the cache has to row `slot` of each target.
     * @param {number} row
     * @param {Uint8Array[]} targets
     * @param {number} slot
     */
    copy(row: number, targets: Uint8Array[], slot: number): void;
    /**
     * Keeps as many of the rows as fit.
     * @param {number[]} rows
     * @param {Uint8Array[]} sources Each starts with those rows.
     */
    keep(rows: number[], sources: Uint8Array[]): void;
    clear(): void;
    #private;
}
