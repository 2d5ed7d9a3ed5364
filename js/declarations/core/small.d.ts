/**
 * @param {unknown} x
 * @param {unknown} indices
 * @param {any} options
 * @returns {Tensor<any> | undefined}
 */
export function takeSmall(x: unknown, indices: unknown, options: any): Tensor<any> | undefined;
export type Machine = ReturnType<typeof machine>;
import { Tensor } from "./tensor.js";
import { machine } from "./module.js";
