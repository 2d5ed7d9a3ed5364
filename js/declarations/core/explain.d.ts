/**
 * What `operation` would read from data of this shape. `args` are its other arguments, in order.
 * It throws what the call would throw.
 * @param {(...args: any[]) => Tensor<any>} operation An operation, or a dialect's function.
 * @param {readonly number[]} shape
 * @param {unknown[]} args
 * @returns {Explanation}
 */
export function explain(operation: (...args: any[]) => Tensor<any>, shape: readonly number[], ...args: unknown[]): Explanation;
/**
 * The position that each index reads on an axis of this length, or -1 where it is filled.
 * @param {TensorLike} indices
 * @param {number} length
 * @param {Omit<ModeOptions, "fillValue"> | null} [options]
 * @returns {Tensor<Fresh<Int32Array | Float64Array>>} Of int32, unless the length needs float64.
 */
export function resolveIndices(indices: TensorLike, length: number, options?: Omit<ModeOptions, "fillValue"> | null): Tensor<Fresh<Int32Array | Float64Array>>;
export function dataSecond(operation: Function): undefined;
/**
 * One index of a tuple, as the plan has it.
 */
export type Operand = {
    view: View;
    tupleAxis: number;
    component: number;
    /**
     * The first of the `axes` axes of the data that it addresses as one.
     */
    axis: number;
    axes: number;
    /**
     * For each axis of the result, the axis of `view` that it walks, or -1.
     */
    walks: number[];
};
export type Plan = {
    operation: number;
    x: View;
    rule: Rule;
    shape: number[];
    /**
     * The same for the data.
     */
    walks: number[];
    operands: Operand[];
};
import type { Tensor } from "./tensor.js";
import type { Explanation } from "./types.js";
import type { TensorLike } from "./types.js";
import type { ModeOptions } from "./types.js";
import type { Fresh } from "./types.js";
import type { View } from "./view.js";
import type { Rule } from "./options.js";
