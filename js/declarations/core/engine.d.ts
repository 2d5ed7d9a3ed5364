/**
 * @param {Layout} layout
 * @returns {Numbers}
 */
export function newArray({ dtype, kind, shape, length }: Layout): Numbers;
/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
export function overlap(a: Numbers, b: Numbers): boolean;
/**
 * The part of `out` that receives a result, once its shape is checked.
 * @param {Out} out
 * @param {Layout} layout
 */
export function targetIn({ view, flat }: Out, { shape, length, dtype }: Layout): Numbers;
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
export const COPY: number;
export const TAKE: number;
export const TAKE_ALONG_AXIS: number;
export const GATHER_ELEMENTS: number;
export const GATHER_ND: number;
export const AS_STRIDED: number;
export const COUNT: number;
export const COMPRESS: number;
export const INDEX: number;
export const GATHER_SLICES: number;
/** An input up to this size is copied in whole, which costs less than asking what is needed. */
export const SMALL_BYTES: 4096;
export function isInMemory(view: View): boolean;
export function copyOf(view: View, out?: Out | null): Numbers;
export type Layout = {
    dtype: ElementType;
    kind: ArrayKind;
    shape: number[];
    length: number;
};
export type Job = Layout & {
    turn: number;
};
import type { Numbers } from "./dtypes.js";
import type { Out } from "./options.js";
import type { View } from "./view.js";
import type { Rule } from "./options.js";
import { Tensor } from "./tensor.js";
import type { ElementType } from "./dtypes.js";
import type { ArrayKind } from "./dtypes.js";
