/**
 * @param {any} given
 * @param {Record<string, string>} [headers]
 * @returns {Source}
 */
export function sourceOf(given: any, headers?: Record<string, string>): Source;
/**
 * `source.read`, which heeds the signal, and whose failures name the source.
 * @param {Source} source
 * @param {number} start
 * @param {number} end
 * @param {AbortSignal} [signal]
 */
export function chunksOf(source: Source, start: number, end: number, signal?: AbortSignal): AsyncGenerator<Uint8Array<ArrayBufferLike>, void, unknown>;
export function bytesOf(view: ArrayBufferView): Uint8Array<ArrayBufferLike>;
export type TableSource = string | URL | Blob | ArrayBufferLike | ArrayBufferView;
export type Source = {
    /**
     * For messages.
     */
    name: string;
    /**
     * Known after the first read; Infinity if a server does not tell.
     */
    size: number;
    /**
     * How many unwanted bytes are cheaper to read than another request is.
     */
    gap: number;
    /**
     *  Ends early where the file does. A chunk is valid until the next is asked for.
     */
    read: (start: number, end: number, signal?: AbortSignal) => AsyncIterable<Uint8Array>;
};
