/// <reference lib="esnext.disposable" />
import { K as KnownDtype, p as RelaxAxis, q as TvmMode, D as DataOf, b as DtypeOf, h as AxisOrFirst, B as BatchDimsOption, R as ReductionOption, r as RelaxWeights, s as LossReduction, A as AxisOrFlat } from './tensor.js';
import { TensorLike, Tensor } from './index.js';

declare namespace relax {
    /**
     * Takes whole slices. Only 1-D data may go without `axis`. "nan" fills for -1 too.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {TensorLike} indices
     * @param {RelaxAxis & TvmMode | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function take<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: (RelaxAxis & TvmMode) | null): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Takes one element for each index, along `axis`, by default the first.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {TensorLike} indices
     * @param {AxisOrFirst | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function gather_elements<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, options?: AxisOrFirst | null): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Takes the slice at each tuple on the last axis of `indices`, whose batch may be the smaller.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {TensorLike} indices
     * @param {BatchDimsOption | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function gather_nd<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, options?: BatchDimsOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Indexes the leading axes with integer tensors that broadcast together.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {readonly TensorLike[]} indices
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function index_tensor<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: readonly TensorLike[]): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * A copy of `data`, with one update for each index, along `axis`, by default the first. Unlike in
     * TVM's other operators, a negative index counts from the end.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {TensorLike} indices
     * @param {TensorLike} updates
     * @param {AxisOrFirst & ReductionOption<keyof REDUCTIONS> | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function scatter_elements<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, options?: (AxisOrFirst & ReductionOption<"min" | "max" | "add" | "mul" | "update">) | null): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * A copy of `data`, with a slice of updates at each tuple on the last axis of `indices`.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {TensorLike} indices
     * @param {TensorLike} updates
     * @param {ReductionOption<keyof REDUCTIONS> | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function scatter_nd<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, options?: ReductionOption<"min" | "max" | "add" | "mul" | "update"> | null): Tensor<DataOf<T>, DtypeOf<T>>;
    namespace nn {
        /**
         * The negative log-likelihood loss of `predictions`, of shape [N, C, ...d] or [C], for `targets`,
         * of that shape without C. `ignore_index` is -100 by default.
         * @template {TensorLike} T
         * @template {string} [N=string]
         * @param {T & KnownDtype<N>} predictions
         * @param {TensorLike} targets
         * @param {RelaxWeights & LossReduction | null} [options]
         * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
         */
        function nll_loss<T extends TensorLike, N extends string = string>(predictions: T & KnownDtype<N>, targets: TensorLike, options?: (RelaxWeights & LossReduction) | null): Tensor<DataOf<T>, DtypeOf<T>>;
    }
}
declare namespace topi {
    /**
     * Takes whole slices. Without `axis`, `a` is flattened. "nan" fills for -1 too.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} a
     * @param {TensorLike} indices
     * @param {AxisOrFlat & BatchDimsOption & TvmMode | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    export function take<T extends TensorLike, N extends string = string>(a: T & KnownDtype<N>, indices: TensorLike, options?: (AxisOrFlat & BatchDimsOption & TvmMode) | null): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Takes one element for each index, along `axis`.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {number} axis
     * @param {TensorLike} indices
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    export function gather<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, axis: number, indices: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Takes the slice at each tuple on the first axis of `indices`, whose batch may be the smaller.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} data
     * @param {TensorLike} indices
     * @param {BatchDimsOption | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    export function gather_nd<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, options?: BatchDimsOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
    export namespace nn_1 {
        /**
         * The negative log-likelihood loss of `predictions`, of shape [N, C, ...d] or [C], for `targets`,
         * of that shape without C.
         * @template {TensorLike} T
         * @template {string} [N=string]
         * @param {T & KnownDtype<N>} predictions
         * @param {TensorLike} targets
         * @param {TensorLike} weights A factor for each class.
         * @param {LossReduction["reduction"]} [reduction] The default is "mean".
         * @param {LossReduction["ignore_index"]} [ignore_index] The default is -100.
         * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
         */
        function nll_loss<T extends TensorLike, N extends string = string>(predictions: T & KnownDtype<N>, targets: TensorLike, weights: TensorLike, reduction?: LossReduction["reduction"], ignore_index?: LossReduction["ignore_index"]): Tensor<DataOf<T>, DtypeOf<T>>;
    }
    export { nn_1 as nn };
}

export { relax, topi };
