/**
 * Checks that options are an object with only the given names.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {readonly string[]} names
 * @param {string} [what] Its name in messages.
 * @returns {Partial<T>}
 */
export function readOptions<T extends object>(options: T | null | undefined, names: readonly string[], what?: string): Partial<T>;
/**
 * The place of a choice among `names`.
 * @param {unknown} given
 * @param {readonly string[]} names
 * @param {string} what
 */
export function readChoice(given: unknown, names: readonly string[], what: string): number;
/**
 * @param {unknown} given
 * @param {string} what
 */
export function readBoolean(given: unknown, what: string): given is true;
/**
 * @param {import("./types.js").ModeOptions} options
 * @param {ElementType} dtype Of the result.
 * @param {boolean} [usualFromEnd] Where the operation's default is not the mode's.
 * @returns {Rule}
 */
export function readRule({ mode: name, fromEnd, fillValue }: import("./types.js").ModeOptions, dtype: ElementType, usualFromEnd?: boolean): Rule;
/**
 * Reads the index to ignore, which may be any integer. Null if none of `indices` could equal it.
 * @param {unknown} given
 * @param {View} indices
 * @param {string} what
 */
export function readIgnored(given: unknown, { dtype }: View, what: string): bigint | null;
/**
 * @import { ElementType } from "./dtypes.js"
 * @import { View } from "./view.js"
 *
 * @typedef {object} Rule
 * @property {number} mode An ndg_mode.
 * @property {boolean} fromEnd
 * @property {any[] | null} fill One element's entries, if anything can be filled.
 * @property {bigint | null} ignored The 64 bits of an index that is filled under every mode.
 */
/** In the order of ndg_mode. */
export const MODES: string[];
export const FROM_END: boolean[];
export const FILL: 3;
export const GATHER_OPTIONS: string[];
/** @type {Rule} */
export const DEFAULT_RULE: Rule;
/** @type {Rule} For row numbers, among which -1 stands for no row. */
export const FILL_ANYTHING: Rule;
export const AXIS: string;
export const BATCH_DIMS: string;
export function readAxis(given: unknown, absent?: number): number;
export function readBatchDims(given: unknown): number;
export type Rule = {
    /**
     * An ndg_mode.
     */
    mode: number;
    fromEnd: boolean;
    /**
     * One element's entries, if anything can be filled.
     */
    fill: any[] | null;
    /**
     * The 64 bits of an index that is filled under every mode.
     */
    ignored: bigint | null;
};
import type { ElementType } from "./dtypes.js";
import type { View } from "./view.js";
