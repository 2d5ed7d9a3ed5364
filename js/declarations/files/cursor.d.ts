/** Thrown by a cursor that needs the file's bytes up to `end`. */
export class NeedsBytes {
    /** @param {number} end */
    constructor(end: number);
    end: number;
}
export class Cursor {
    /**
     * @param {import("./source.js").Source} source
     * @param {Uint8Array} bytes The start of the file.
     */
    constructor(source: import("./source.js").Source, bytes: Uint8Array);
    position: number;
    source: import("./source.js").Source;
    /**
     * @param {number} length
     * @returns {number} The position before.
     */
    skip(length: number): number;
    uint16: () => number;
    uint32: () => number;
    /** Rounds beyond 2^53, which no file's size reaches. */
    uint64: () => number;
    /** @param {number} length */
    text(length: number): string;
    /** @param {string} text */
    malformed(text: string): Error;
    #private;
}
