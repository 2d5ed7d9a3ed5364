// The header of safetensors, and the index of a model in shards. Both are JSON.
import { shown } from "../facade.js";
import { fileError } from "../common/errors.js";
import { withinLimit } from "../common/limits.js";
import { readJsonObject } from "./json.js";
import { TABLE_NAME, readSaved } from "./saved.js";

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
    BOOL: "bool",
    C64: "complex64",
  }),
);

/** @param {unknown} value */
const areSizes = (value) =>
  Array.isArray(value) && value.every((size) => Number.isSafeInteger(size) && size >= 0);

/** @type {import("./header.js").HeaderReader} */
export function readSafetensors(cursor) {
  const header = readJsonObject(cursor, cursor.uint64());
  const names = Object.keys(header).filter((name) => name !== "__metadata__");
  withinLimit(cursor.source, names.length, "tensors");
  const tensors = names.map((name) => {
    const { dtype, shape, data_offsets: offsets } = header[name] ?? {};
    if (
      typeof dtype !== "string" ||
      !/^[A-Z\d_]{1,32}$/.test(dtype) ||
      !areSizes(shape) ||
      !areSizes(offsets) ||
      offsets.length !== 2
    )
      throw cursor.malformed(`${shown(name)} lacks a valid dtype, shape or data_offsets`);
    withinLimit(cursor.source, shape.length, "axes in a shape");
    const [start, end] = [cursor.position + offsets[0], cursor.position + offsets[1]];
    return { name, dtype: DTYPES.get(dtype) ?? dtype, shape, start, end };
  });
  const defaultName = readSaved(cursor, header.__metadata__, tensors) ? TABLE_NAME : undefined;
  tensors.sort((a, b) => a.start - b.start || a.end - b.end);
  return { tensors, alignment: 1, defaultName };
}

/**
 * @param {{ name: string, dtype: string, shape: number[], width: number, bytes: Uint8Array<ArrayBuffer> }[]} tensors
 * @param {Record<string, string>} metadata
 */
export function writeSafetensors(tensors, metadata) {
  // With the widest elements first, each tensor is aligned.
  const ordered = [...tensors].sort((a, b) => b.width - a.width);
  const words = new Map([...DTYPES].map(([word, dtype]) => [dtype, word]));
  /** @type {Record<string, unknown>} */
  const header = { __metadata__: metadata };
  let end = 0;
  for (const { name, dtype, shape, bytes } of ordered)
    header[name] = { dtype: words.get(dtype), shape, data_offsets: [end, (end += bytes.length)] };
  const text = JSON.stringify(header);
  const padded = text.padEnd(Math.ceil(text.length / 8) * 8);
  return new Blob([
    BigUint64Array.of(BigInt(padded.length)),
    padded,
    ...ordered.map(({ bytes }) => bytes),
  ]);
}

/**
 * A name with no folder in it, even after a server decodes it: an index must not lead elsewhere.
 * @param {unknown} name
 */
const isFileName = (name) =>
  typeof name === "string" && /^(?!\.+$|.*%(2[5ef]|5c))[^/\\\p{Cc}]{1,255}$/iu.test(name);

/** @type {import("./header.js").HeaderReader} */
export function readIndex(cursor) {
  const { weight_map: map } = readJsonObject(cursor, cursor.remaining);
  if (typeof map !== "object" || map === null) {
    const text = "expected safetensors, GGUF or .npy, but found JSON with no weight_map of shards";
    throw fileError(cursor.source, text);
  }
  const shards = new Map();
  for (const name in map) {
    if (!isFileName(map[name]))
      throw cursor.malformed(`${shown(map[name])} is not the name of a file beside the index`);
    shards.set(name, map[name]);
  }
  return { tensors: [], alignment: 1, shards };
}
