// The header of safetensors, which is JSON.
import { shown } from "../generated/core.js";

/** @type {Map<unknown, string>} */
const DTYPES = new Map(
  Object.entries({
    F64: "float64",
    F32: "float32",
    F16: "float16",
    BF16: "bfloat16",
    F8_E4M3: "float8e4m3fn",
    F8_E5M2: "float8e5m2",
    I64: "int64",
    I32: "int32",
    I16: "int16",
    I8: "int8",
    U64: "uint64",
    U32: "uint32",
    U16: "uint16",
    U8: "uint8",
  }),
);

/** @param {unknown} value */
const areSizes = (value) =>
  Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);

/** @type {import("./header.js").HeaderReader} */
export function readSafetensors(cursor) {
  const json = cursor.text(cursor.uint64());
  let entries;
  try {
    entries = Object.entries(JSON.parse(json));
  } catch {
    throw cursor.malformed("it is not JSON");
  }
  const tensors = entries
    .filter(([name]) => name !== "__metadata__")
    .map(([name, entry]) => {
      const { dtype, shape, data_offsets: offsets } = entry ?? {};
      if (
        typeof dtype !== "string" ||
        !areSizes(shape) ||
        !areSizes(offsets) ||
        offsets.length !== 2
      )
        throw cursor.malformed(`${shown(name)} lacks a valid dtype, shape or data_offsets`);
      const [start, end] = [cursor.position + offsets[0], cursor.position + offsets[1]];
      return { name, dtype: DTYPES.get(dtype) ?? dtype, shape, start, end };
    });
  return { tensors: tensors.sort((a, b) => a.start - b.start || a.end - b.end), alignment: 1 };
}
