export class HttpSource {
    /**
     * @param {URL} url
     * @param {Record<string, string>} [headers]
     */
    constructor(url: URL, headers?: Record<string, string>);
    size: number;
    gap: number;
    name: string;
    /**
     * @param {number} start
     * @param {number} end
     * @param {AbortSignal} [signal]
     * @returns {AsyncIterable<Uint8Array>}
     */
    read(start: number, end: number, signal?: AbortSignal): AsyncIterable<Uint8Array>;
    #private;
}
