/**
 * @param {Table} table
 * @param {Lookup} lookup
 * @param {Numbers} result Of float32. It overlaps no part of the table.
 */
export function decodeInto(table: Table, lookup: Lookup, result: Numbers): void;
/**
 * The part of a table that one pass over some columns reads.
 */
export type Source = {
    view: View;
    code: number;
    blockSize: number;
    /**
     * Columns of its first block that lie before the pass.
     */
    skipped: number;
    staged: boolean;
};
import type { Table } from "./tables.js";
import type { Lookup } from "./embeddings.js";
import type { Numbers } from "./dtypes.js";
import { View } from "./view.js";
