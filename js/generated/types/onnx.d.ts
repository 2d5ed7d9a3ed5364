/// <reference lib="esnext.disposable" />
import { K as KnownDtype, A as AxisOrFlat, D as DataOf, b as DtypeOf, h as AxisOrFirst, B as BatchDimsOption, L as LossOptions, R as ReductionOption } from './tensor.js';
import { TableLike, TensorLike, Tensor } from './index.js';

type QuantizedAttributes = {
    /**
     * What is subtracted before scaling. They have the dtype
     * of `data`, and are packed as it is.
     */
    zero_points?: TableLike | null | undefined;
    /**
     * The size of a value in uint8 data: 2, 4 or 8; 4 by default.
     */
    bits?: number | null | undefined;
    /**
     * How many values share a scale: a power of two from 16; 128
     * by default.
     */
    block_size?: number | null | undefined;
    /**
     * The axis to pick along, which must be the first.
     */
    gather_axis?: number | null | undefined;
    /**
     * The axis of the blocks, which must be the last; 1 by
     * default.
     */
    quantize_axis?: number | null | undefined;
};

/**
 * Takes whole slices along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {AxisOrFirst | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function Gather<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, attributes?: AxisOrFirst | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * Takes one element for each index, along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {AxisOrFirst | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function GatherElements<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, attributes?: AxisOrFirst | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * Takes the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {BatchDimsOption | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function GatherND<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, attributes?: BatchDimsOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * Keeps the slices where `condition` is true. Without `axis`, `input` is flattened.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} condition
 * @param {AxisOrFlat | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function Compress<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, condition: TensorLike, attributes?: AxisOrFlat | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * The loss of `input`, of shape [N, C, ...d], for `target`, of shape [N, ...d]. No target is
 * ignored by default.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} target
 * @param {LossOptions | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function NegativeLogLikelihoodLoss<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, target: TensorLike, attributes?: LossOptions | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * ONNX Runtime's operator, gathering on the first axis of data that is quantised on the last. The
 * result has the dtype of `scales`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TableLike} data
 * @param {TensorLike} indices
 * @param {T & KnownDtype<N>} scales
 * @param {import("./quantized.js").QuantizedAttributes | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function GatherBlockQuantized<T extends TensorLike, N extends string = string>(data: TableLike, indices: TensorLike, scales: T & KnownDtype<N>, attributes?: QuantizedAttributes | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * A copy of `data`, with one update for each index, along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {AxisOrFirst & ReductionOption<keyof REDUCTIONS> | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function ScatterElements<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, attributes?: (AxisOrFirst & ReductionOption<"min" | "max" | "none" | "add" | "mul">) | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * A copy of `data`, with a slice of updates at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {ReductionOption<keyof REDUCTIONS> | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function ScatterND<T extends TensorLike, N extends string = string>(data: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, attributes?: ReductionOption<"min" | "max" | "none" | "add" | "mul"> | null): Tensor<DataOf<T>, DtypeOf<T>>;

export { Compress, Gather, GatherBlockQuantized, GatherElements, GatherND, NegativeLogLikelihoodLoss, ScatterElements, ScatterND };
