/**
 * @param {ArrayBufferView} result
 * @param {number} at The byte of the result where the first run goes.
 * @param {ArrayBufferView} data
 * @param {Offsets} offsets In bytes. They are overwritten.
 * @param {number} width
 * @param {Uint8Array | null} fill One element, if any offset is negative.
 */
export function moveRuns(result: ArrayBufferView, at: number, data: ArrayBufferView, offsets: Offsets, width: number, fill: Uint8Array | null): void;
/**
 * @param {string[]} result
 * @param {number} at
 * @param {string[]} data
 * @param {Offsets} offsets
 * @param {number} width
 * @param {string} fill
 */
export function moveStrings(result: string[], at: number, data: string[], offsets: Offsets, width: number, fill: string): void;
export type Offsets = Int32Array | Float64Array;
/**
 * Moves the runs [first, end), and skips one at a negative offset.
 */
export type Mover = (to: DataView, from: DataView, offsets: Offsets, first: number, end: number, width: number) => void;
