export class Limiter {
    /** @param {number} limit */
    constructor(limit: number);
    /**
     * Runs a task for each item. The first failure stops the rest, and is thrown once they have all
     * ended, so that none is left to write into memory that the caller then frees.
     * @template T
     * @param {Iterable<T>} items
     * @param {AbortSignal} signal
     * @param {(item: T, stop: AbortSignal) => Promise<void>} task
     */
    each<T>(items: Iterable<T>, signal: AbortSignal, task: (item: T, stop: AbortSignal) => Promise<void>): Promise<void>;
    #private;
}
