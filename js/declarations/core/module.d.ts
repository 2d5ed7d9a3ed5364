export function useModule(module: object): undefined;
export function machine(): Machine;
/**
 * See the C in wasm/.
 */
export type Exports = {
    memory: {
        buffer: ArrayBuffer;
    };
    attach: () => number;
    lower: (operation: number, tensors: number, length: number) => number;
    take_small: (...args: number[]) => number;
    start: (out: number) => number;
    step: () => number;
    describe_operand: (operand: number) => number;
    describe_area: (area: number) => void;
    describe_format: (code: number) => number;
    embed: (...args: number[]) => void;
    pool: (...args: (number | boolean)[]) => number;
    allocate: (bytes: number) => number;
    release: (address: number) => void;
};
/**
 * @import { ArrayKind, Numbers } from "./dtypes.js"
 *
 * @typedef {object} Exports See the C in wasm/.
 * @property {{ buffer: ArrayBuffer }} memory
 * @property {() => number} attach
 * @property {(operation: number, tensors: number, length: number) => number} lower
 * @property {(...args: number[]) => number} take_small
 * @property {(out: number) => number} start
 * @property {() => number} step
 * @property {(operand: number) => number} describe_operand
 * @property {(area: number) => void} describe_area
 * @property {(code: number) => number} describe_format
 * @property {(...args: number[]) => void} embed
 * @property {(...args: (number | boolean)[]) => number} pool
 * @property {(bytes: number) => number} allocate
 * @property {(address: number) => void} release
 */
declare class Machine {
    /** @param {object} module A WebAssembly.Module; only the DOM's types have that name. */
    constructor(module: object);
    /** @type {Exports} */
    wasm: Exports;
    buffer: ArrayBuffer;
    bytes: Uint8Array<ArrayBuffer>;
    messageAt: number;
    message: Float64Array<ArrayBuffer>;
    messageLength: number;
    inboxAt: number;
    inboxBytes: number;
    fillAt: number;
    smallAt: number;
    words: Int32Array<ArrayBuffer>;
    /** Counts the uses of the module, so that one can tell that another came between its steps. */
    turn: number;
    /**
     * A new array of the entries at an address in the scratch space.
     * @param {ArrayKind} kind
     * @param {number} address
     * @param {number} length
     */
    copyOut({ id, Class, dtype }: ArrayKind, address: number, length: number): Float64Array<ArrayBuffer>;
    /**
     * The area for small inputs as an array of this kind.
     * @param {ArrayKind} kind
     */
    inbox({ id, Class }: ArrayKind): Numbers;
    takeTurn(): number;
    /** @param {number} address */
    release(address: number): void;
    /**
     * The only thing that grows the memory. Returns an address, or 0 if there is no room.
     * @param {number} bytes
     */
    allocate(bytes: number): number;
    #private;
}
import type { ArrayKind } from "./dtypes.js";
import type { Numbers } from "./dtypes.js";
export {};
