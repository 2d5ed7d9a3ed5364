// Compiled, never run: what a strict TypeScript user may and may not write.
import { IndexError, Tensor, allocate, asTensor, gatherND, take, upload } from "ndgather";

import { openTable } from "ndgather/files";
import { gather } from "ndgather/torch";
import { relax } from "ndgather/tvm";

const table = { data: new Float32Array(6), shape: [2, 3] };

export const floats: Float32Array = take(table, [0], { axis: 0, mode: "clip" }).data;
export const bytes: Uint8ClampedArray = take(new Uint8ClampedArray(4), 0n).data;
export const numbers: Float64Array = gatherND([[1, 2]], [[0, 1]]).data;
export const bigints: BigInt64Array = take([1n], 0).data;
export const words: string[] = take(["a"], new Int32Array(1)).data;
export const onnx: Int32Array = asTensor({
  data: new Int32Array(1),
  dims: [1],
  type: "int32",
}).data;
export const halves: Uint16Array = allocate([2], "float16").data;

export function chained(error: unknown): number[] {
  using resident: Tensor<Float32Array> = upload(table);
  const again: Float32Array = take(take(resident, [0]), [0], { out: floats }).data;
  return error instanceof IndexError ? error.position : [...again];
}

// @ts-expect-error The result has the input's class.
export const wrong: Int32Array = take(table, [0]).data;
// @ts-expect-error There is no such option.
take(table, [0], { dim: 1 });
// @ts-expect-error There is no such mode.
take(table, [0], { mode: "clamp" });
// @ts-expect-error gatherND has no axis.
gatherND(table, [0], { axis: 0 });
// @ts-expect-error A tensor needs a shape.
take({ data: floats }, [0]);

const quantised = { data: new Int8Array(4), shape: [2, 2], scales: new Float32Array(2) };
export const codes: Int8Array = take(quantised, [0], { axis: 0 }).data;
export const factors = [
  take(quantised, [0], { axis: 0 }),
  upload(quantised),
  asTensor(quantised),
].map(({ scales }) => scales.data.slice());
export const uploaded: Float32Array[] = [floats].map(upload).map(({ data }) => data);
// @ts-expect-error Only a table has scales.
void take(table, [0]).scales;
// @ts-expect-error There are no options.
upload(table, { dtype: "float16" });

export async function loaded() {
  const resident = await (await openTable("table.safetensors")).load();
  const exact: Int8Array | null = resident.dtype === "int8" ? resident.data : null;
  return [
    exact,
    resident.data.slice(),
    resident.scales?.data.slice(),
    take(resident, [0], { axis: 0 }).scales,
  ];
}

export const blob = new Blob([take(new Uint8Array(2), [0]).data, take([1], [0]).data]);
export const ported: Float32Array = gather(table, 1, [[0]]).data;
relax.take(table, [0], { axis: 0, mode: "nan" });
// @ts-expect-error TVM has no such mode.
relax.take(table, [0], { mode: "raise" });
