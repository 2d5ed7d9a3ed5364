/** The bytes held by resident tensors, and the size of the module's memory, which never shrinks. */
export function memoryUsage(): {
    residentBytes: number;
    heapBytes: number;
};
/** @extends {Tensor<any>} */
export class Resident extends Tensor<any> {
    static "__#private@#DATA": {
        enumerable: boolean;
        /** @this {Resident} */
        get(this: Resident): Numbers;
    };
    /**
     * @param {object} value
     * @returns {value is Resident}
     */
    static is: (value: object) => value is Resident;
    /** @type {(tensor: Resident) => number} 0 once it is disposed. */
    static addressOf: (tensor: Resident) => number;
    /** @type {(owner: Resident, dependant: Tensor<any>) => void} Has them disposed together. */
    static adopt: (owner: Resident, dependant: Tensor<any>) => void;
    /**
     * Allocates the tensor, and leaves its memory as it was found.
     * @param {number[]} shape
     * @param {Tensor["dtype"]} dtype
     * @param {ArrayKind} kind
     * @param {number} bytes
     */
    constructor(shape: number[], dtype: Tensor["dtype"], kind: ArrayKind, bytes: number);
    /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
    get [Symbol.toStringTag](): string;
    #private;
}
import { Tensor } from "./tensor.js";
import type { Numbers } from "./dtypes.js";
import type { ArrayKind } from "./dtypes.js";
