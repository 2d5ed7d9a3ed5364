/**
 * The module holds one job, so one that another has interrupted cannot go on.
 * @param {number} turn
 */
export function checkTurn(turn: number): void;
/**
 * Writes the operation into the message, and has it lowered.
 * @param {number} operation
 * @param {View[]} views
 * @param {readonly number[]} args
 * @param {Rule} rule
 * @returns {Job}
 */
export function lower(operation: number, views: View[], args: readonly number[], rule: Rule): Job;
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
export const OK: number;
export const FETCH: number;
export const DELIVER: number;
export const MOVE: number;
/** An input up to this size is copied in whole, which costs less than asking what is needed. */
export const SMALL_BYTES: 4096;
export function smallIfPossible(value: number): number;
export type Layout = {
    dtype: ElementType;
    kind: ArrayKind;
    shape: number[];
    length: number;
};
export type Job = Layout & {
    turn: number;
};
import type { View } from "./view.js";
import type { Rule } from "./options.js";
import type { ElementType } from "./dtypes.js";
import type { ArrayKind } from "./dtypes.js";
