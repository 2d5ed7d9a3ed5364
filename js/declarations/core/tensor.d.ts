/// <reference lib="esnext.disposable" preserve="true" />
/**
 * A row-major tensor: the result of an operation, or a resident one from `upload` or `allocate`.
 * @template [Data=import("./types.js").TypedArray | string[]]
 */
export class Tensor<Data = import("./types.js").TypedArray | string[]> {
    /**
     * Wraps `data` without copying it. The three are checked when the tensor is used.
     * @param {Data} data
     * @param {number[]} shape
     * @param {import("./types.js").Dtype | import("./types.js").StoredFormat} dtype
     */
    constructor(data: Data, shape: number[], dtype: import("./types.js").Dtype | import("./types.js").StoredFormat);
    data: Data;
    shape: number[];
    dtype: import("./types.js").Dtype | import("./types.js").StoredFormat;
    /**
     * The elements as nested arrays of numbers, bigints, booleans, strings or `[re, im]` pairs; a
     * bare value for rank 0.
     * @returns {any}
     */
    toArray(): any;
    /** Frees a resident tensor. Does nothing to any other, or a second time. */
    dispose(): void;
    [Symbol.dispose](): void;
}
