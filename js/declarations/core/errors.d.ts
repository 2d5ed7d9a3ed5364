/**
 * An error that `speaking` will start with the name of the function that the user called.
 * @param {ErrorClass} Class
 * @param {string} text
 * @param {Culprit | ErrorOptions} [extra] The constructor's second argument.
 * @param {string} [message]
 */
export function fault(Class: ErrorClass, text: string, extra?: Culprit | ErrorOptions, message?: string): Error;
/**
 * Words a fault for the function `name`. Any other error comes back as it is.
 * @param {unknown} error
 * @param {string} name
 * @param {Terms} [terms]
 */
export function worded(error: unknown, name: string, terms?: Terms): unknown;
/**
 * Runs the body of a public function. The outermost call words the faults.
 * @template T
 * @param {string} name
 * @param {() => T} body
 * @param {Terms} [terms]
 */
export function speaking<T>(name: string, body: () => T, terms?: Terms): T;
/**
 * Names a value in a message, briefly.
 * @param {unknown} value
 */
export function shown(value: unknown): string;
/** An index outside its axis. */
export class IndexError extends RangeError {
    /**
     * @param {string} [message]
     * @param {Culprit} [culprit]
     */
    constructor(message?: string, { index, position, axis, size }?: Culprit);
    /** The index as it was given. */
    index: number | bigint;
    /** Its coordinates in the tensor of indices. */
    position: number[];
    /** The axis of the data that it indexes; 0 where the data is flattened. */
    axis: number;
    /** The length of that axis. */
    size: number;
}
/** Shapes, ranks, axes, strides or offsets that do not fit. */
export class ShapeError extends RangeError {
    /** @param {string} [message] */
    constructor(message?: string);
}
/** @type {Terms} */
export const CORE_TERMS: Terms;
export function term(word: string): string;
export function plainly(text: string): string;
export function article(noun: string): string;
export function list(values: readonly unknown[]): string;
export type Culprit = {
    index: number | bigint;
    position: number[];
    axis: number;
    size: number;
};
/**
 * What a caller calls things, keyed by the core's word.
 */
export type Terms = Record<string, string>;
export type ErrorClass = new (message: string, extra?: any) => Error;
