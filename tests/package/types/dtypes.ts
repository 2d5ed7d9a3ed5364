// Compiled, never run: the dtype that each result is known to have, and misspelt dtypes.
import * as nd from "ndgather";
import { at } from "ndgather/jax";
import { gather } from "ndgather/torch";

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** `dtypeOf(result).is<"int32">(true)` compiles only if that is exactly its dtype. */
declare function dtypeOf<Name>(result: { dtype: Name }): {
  is<Wanted>(same: Same<Name, Wanted>): void;
};
type AnyName = nd.Dtype | nd.StoredFormat;

const [floats, bytes, shape] = [new Float32Array(4), new Uint8Array(4), [2, 2]];
const table = { data: floats, shape };
declare const name: string;

dtypeOf(nd.take(floats, [0])).is<"float32">(true);
dtypeOf(nd.take(table, [0])).is<"float32">(true);
dtypeOf(nd.take(new BigUint64Array(1), [0])).is<"uint64">(true);
dtypeOf(nd.take(new Uint8ClampedArray(1), [0])).is<"uint8">(true);
dtypeOf(nd.take([[1]], [0])).is<"float64">(true);
dtypeOf(nd.take([1n], [0])).is<"int64">(true);
dtypeOf(nd.take([true], [0])).is<"bool">(true);
dtypeOf(nd.take(["a"], [0])).is<"string">(true);
dtypeOf(nd.take({ data: bytes, shape, dtype: "bool" }, [0])).is<"bool">(true);
dtypeOf(nd.take({ data: bytes, dims: shape, type: "bool" as const }, [0])).is<"bool">(true);
dtypeOf(
  nd.take({ data: floats, shape, stride: [2, 1], offset: 0, dtype: "array" }, 0),
).is<"float32">(true);
dtypeOf(nd.take(bytes, [0], { dtype: "float16" })).is<"float16">(true);
dtypeOf(nd.take(nd.allocate([1], "bfloat16"), [0])).is<"bfloat16">(true);
dtypeOf(nd.take(nd.upload(table), [0])).is<"float32">(true);
dtypeOf(nd.embedding({ data: bytes, shape, dtype: "q8_0" }, [0])).is<"float32">(true);
dtypeOf(nd.embeddingBag(table, [0], { dtype: "float16" })).is<"float16">(true);
dtypeOf(nd.topK(bytes, 1).values).is<"uint8">(true);
dtypeOf(nd.topK(bytes, 1).indices).is<"int32">(true);
dtypeOf(nd.put(table, [0], 1, { copy: true })).is<"float32">(true);
dtypeOf(nd.takeEach({ table }, [0]).table).is<"float32">(true);
dtypeOf(gather(table, 0, [[0]])).is<"float32">(true);
dtypeOf(at(table, [0]).add(1)).is<"float32">(true);
dtypeOf(nd.take(bytes, [0], { dtype: "int64" })).is<"int64">(true);
dtypeOf(nd.take([floats, floats], [0])).is<"float32">(true);
dtypeOf(nd.compare(floats, "<", 1)).is<"bool">(true);
dtypeOf(nd.where([true], 0, bytes)).is<"uint8">(true);
dtypeOf(nd.where([true], floats, [1])).is<"float32">(true);
dtypeOf(nd.unique(["a"]).values).is<"string">(true);
dtypeOf(nd.unique(floats).inverse).is<"int32">(true);
dtypeOf(nd.cumsum(bytes)).is<"int32">(true);
dtypeOf(nd.cumsum(floats)).is<"float32">(true);
dtypeOf(nd.repeat(bytes, 2)).is<"uint8">(true);
dtypeOf(nd.arange(0, 9, 3, { out: new Int32Array(3) })).is<"int32">(true);
dtypeOf(nd.nearest(table, floats, 1).indices).is<"int32">(true);
dtypeOf(nd.quantize(table, "bit")).is<"bit">(true);
export const scales: Float32Array = nd.quantize(table, "int8").scales.data;
export const codes: Int8Array = nd.putEmbedding(
  nd.allocate(shape, "int8", { scales: true }),
  [0],
  table,
).data;
// @ts-expect-error Only int8 has scales.
nd.quantize(table, "q8_0").scales.data;
// @ts-expect-error There is no such metric.
nd.nearest(table, floats, 1, { metric: "cos" });
// @ts-expect-error There is no such relation.
nd.compare(floats, "=", 1);

// A plain string settles nothing: a Float32Array may hold complex64, but an Int32Array only int32.
dtypeOf(nd.take({ data: floats, shape, dtype: name }, [0])).is<AnyName>(true);
dtypeOf(nd.take({ data: new Int32Array(4), shape, dtype: name }, [0])).is<"int32">(true);

export const exact: nd.Tensor<Float32Array, "float32"> = nd.take(floats, [0]);
// @ts-expect-error Its dtype is bool.
export const inexact: nd.Tensor<Uint8Array, "uint8"> = nd.take([true], [0]);

// @ts-expect-error In a tensor.
nd.take({ data: floats, shape, dtype: "flaot32" }, [0]);
// @ts-expect-error In a table.
nd.embedding({ data: floats, shape, dtype: "flaot32" }, [0]);
// @ts-expect-error In the target of a write.
nd.put({ data: floats, shape, dtype: "flaot32" }, [0], 1);
// @ts-expect-error In a dialect.
gather({ data: floats, shape, dtype: "flaot32" }, 0, [[0]]);
// @ts-expect-error In the option.
nd.take(table, [0], { dtype: "flaot32" });
// @ts-expect-error In an allocation.
nd.allocate(shape, "flaot32");
// @ts-expect-error In the constructor.
new nd.Tensor(floats, shape, "flaot32");
