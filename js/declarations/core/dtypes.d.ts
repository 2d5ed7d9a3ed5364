/** @param {unknown} name */
export function dtypeNamed(name: unknown): ElementType;
/** The element types by code. */
export const ELEMENT_TYPES: ElementType[];
export namespace IOTA {
    let name: import("./types.js").Dtype;
    let code: number;
    let bytes: number;
    let parts: number;
    let shift: number;
    let holders: string[];
}
export function findDtype(name: unknown): ElementType | undefined;
export namespace BOOL { }
export namespace UINT8 { }
export namespace INT32 { }
export namespace INT64 { }
export namespace FLOAT32 { }
export namespace FLOAT64 { }
export namespace STRING { }
export function isInteger({ code }: ElementType): boolean;
export function isFloat(dtype: ElementType): boolean;
/** @type {(array: ArrayLike<unknown>) => number} */
export const lengthOf: (array: ArrayLike<unknown>) => number;
export function kindOf(value: unknown): ArrayKind | undefined;
export function kindFor(dtype: ElementType): ArrayKind;
/**
 * Stands for any typed array, whose methods differ only in type.
 */
export type Numbers = Float64Array;
export type NumbersClass = Float64ArrayConstructor;
export type ArrayKind = {
    id: number;
    name: string;
    Class: NumbersClass;
    dtype: ElementType;
};
export type ElementType = {
    name: import("./types.js").Dtype;
    /**
     * Its ndg_dtype.
     */
    code: number;
    bytes: number;
    /**
     * How many entries of its array an element takes.
     */
    parts: number;
    /**
     * An entry has 2 ** shift bytes.
     */
    shift: number;
    /**
     * The classes that can hold it; the first is used to allocate.
     */
    holders: string[];
};
