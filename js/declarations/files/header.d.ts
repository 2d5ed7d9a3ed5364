/**
 * @param {Source} source
 * @param {AbortSignal} [signal]
 */
export function readHeader(source: Source, signal?: AbortSignal): Promise<Header>;
/**
 * One tensor of a file.
 */
export type Entry = {
    name: string | null;
    /**
     * Ours, or else the file's own word.
     */
    dtype: string;
    shape: number[];
    /**
     * Its first byte in the file.
     */
    start: number;
    /**
     * Where the header gives one.
     */
    end?: number | undefined;
    bigEndian?: boolean | undefined;
    columnMajor?: boolean | undefined;
};
export type Header = {
    /**
     * In the order of their data.
     */
    tensors: Entry[];
    /**
     * To which each is padded.
     */
    alignment: number;
    /**
     * Of the embedding table.
     */
    usualName?: string | undefined;
};
export type HeaderReader = (cursor: Cursor) => Header;
import type { Source } from "./source.js";
import { Cursor } from "./cursor.js";
