/**
 * @param {Layout} layout
 * @returns {Numbers}
 */
export function newArray({ dtype, kind, shape, length }: Layout): Numbers;
/**
 * Runs an operation whose arguments have all been read.
 * @param {number} operation
 * @param {View[]} views The data first.
 * @param {readonly number[]} args
 * @param {Rule} rule
 * @param {Out | null} out
 * @returns {Tensor<any>}
 */
export function run(operation: number, views: View[], args: readonly number[], rule: Rule, out: Out | null): Tensor<any>;
/**
 * How many entries of a mask are not zero.
 * @param {View} mask
 */
export function countTrue(mask: View): number;
export function isInMemory(view: View): boolean;
export function takeRows(x: View, indices: View, rule: Rule, out?: Out | null): Tensor<any>;
export function copyOf(view: View, out?: Out | null): Numbers;
import type { Layout } from "./lowering.js";
import type { Numbers } from "./dtypes.js";
import type { View } from "./view.js";
import type { Rule } from "./options.js";
import type { Out } from "./out.js";
import { Tensor } from "./tensor.js";
