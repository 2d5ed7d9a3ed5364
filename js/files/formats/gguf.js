// The header of GGUF. Its metadata, which is mostly a vocabulary, is skipped and never decoded.
import { shown, sizeOf } from "../facade.js";
import { fileError } from "../common/errors.js";
import { withinLimit } from "../common/limits.js";
import { byteLengthOf } from "./entries.js";

/** @import { Cursor } from "./cursor.js" */

// prettier-ignore
/** @type {Record<number, string>} By ggml_type. Those that no kernel decodes are for messages. */
const DTYPES = {
  0: "float32", 1: "float16", 2: "q4_0", 3: "q4_1", 4: "q4_2", 5: "q4_3",
  6: "q5_0", 7: "q5_1", 8: "q8_0", 9: "q8_1",
  10: "q2_k", 11: "q3_k", 12: "q4_k", 13: "q5_k", 14: "q6_k", 15: "q8_k", 16: "iq2_xxs",
  17: "iq2_xs", 18: "iq3_xxs", 19: "iq1_s", 20: "iq4_nl", 21: "iq3_s", 22: "iq2_s", 23: "iq4_xs",
  24: "int8", 25: "int16", 26: "int32", 27: "int64", 28: "float64", 29: "iq1_m", 30: "bfloat16",
  31: "q4_0_4_4", 32: "q4_0_4_8", 33: "q4_0_8_8", 34: "tq1_0", 35: "tq2_0", 36: "iq4_nl_4_4",
  37: "iq4_nl_4_8", 38: "iq4_nl_8_8", 39: "mxfp4", 40: "nvfp4", 41: "q1_0", 42: "q2_0",
};

/** PrismML's fork of llama.cpp wrote this under the number of q2_0. Only its size tells. */
export const FORKED_Q2_0 = { dtype: "q2_0 in a fork's blocks of 128", length: 128, bytes: 34 };

/** By gguf_type; strings and arrays have no fixed size. */
const VALUE_BYTES = [1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8];
const [UINT32, STRING, ARRAY] = [4, 8, 9];
const INTEGERS = [0, 1, 2, 3, 4, 5, 10, 11];
const MAX_PARTS = 65_535;

/** The metadata that places the tensors. */
const LAYOUT_KEYS = ["general.alignment", "split.no", "split.count", "split.tensors.count"];

/** @param {Cursor} cursor */
const readName = (cursor) =>
  cursor.text(withinLimit(cursor.source, cursor.uint64(), "bytes in a name"));

/**
 * @param {Cursor} cursor
 * @param {number} type
 * @param {number} count
 * @param {number} depth
 */
function skipValues(cursor, type, count, depth) {
  withinLimit(cursor.source, depth, "levels of nesting");
  if (type === STRING) {
    // Each has a length of 8 bytes, so too many can be refused before they are fetched.
    withinLimit(cursor.source, cursor.position + 8 * count, "bytes");
    for (let i = 0; i < count; i++) cursor.skip(cursor.uint64());
  } else if (type === ARRAY) {
    for (let i = 0; i < count; i++) skipValues(cursor, cursor.uint32(), cursor.uint64(), depth + 1);
  } else if (type in VALUE_BYTES) {
    cursor.skip(count * VALUE_BYTES[type]);
  } else {
    throw cursor.malformed(`a metadata value has the unknown type ${type}`);
  }
}

/**
 * Passes over the metadata, and keeps the values of LAYOUT_KEYS.
 * @param {Cursor} cursor
 * @param {number} count
 */
function readLayout(cursor, count) {
  /** @type {Record<string, number | undefined>} */
  const layout = {};
  for (let i = 0; i < count; i++) {
    const key = readName(cursor);
    const type = cursor.uint32();
    if (!LAYOUT_KEYS.includes(key)) skipValues(cursor, type, 1, 0);
    else if (key === "general.alignment" ? type === UINT32 : INTEGERS.includes(type))
      layout[key] = cursor.bytes(VALUE_BYTES[type]).reduceRight((high, low) => 256 * high + low, 0);
    else throw cursor.malformed(`${key} has the wrong type`);
  }
  return layout;
}

/**
 * @param {Cursor} cursor
 * @param {ReturnType<typeof readLayout>} layout
 */
function splitOf(cursor, layout) {
  // A file that was merged again keeps the keys, with a count of 0.
  const { "split.no": number = 0, "split.count": parts = 0 } = layout;
  if (parts <= 1) return undefined;
  if (number >= parts || parts > MAX_PARTS)
    throw cursor.malformed(`it claims to be part ${number + 1} of ${parts}`);
  return { part: number + 1, parts, tensors: layout["split.tensors.count"] };
}

/** @param {Cursor} cursor */
function readTensor(cursor) {
  const name = readName(cursor);
  const rank = withinLimit(cursor.source, cursor.uint32(), "axes in a shape");
  const shape = Array.from({ length: rank }, cursor.uint64).reverse();
  const type = cursor.uint32();
  return { name, dtype: DTYPES[type] ?? `ggml type ${type}`, shape, start: cursor.uint64() };
}

/**
 * Renames the file's q2_0 tensors if any has space for the fork's blocks, and not for ggml's.
 * @param {import("./header.js").Entry[]} tensors In the order of their data.
 * @param {number} size Of the file.
 * @param {number} alignment
 */
function markForked(tensors, size, alignment) {
  const isForked = tensors.some((entry, i) => {
    if (entry.dtype !== "q2_0") return false;
    const available = (tensors[i + 1]?.start ?? size) - entry.start;
    const padding = available - (sizeOf(entry.shape) / FORKED_Q2_0.length) * FORKED_Q2_0.bytes;
    return available < Number(byteLengthOf(entry)) && padding >= 0 && padding < alignment;
  });
  if (!isForked) return;
  for (const entry of tensors) if (entry.dtype === "q2_0") entry.dtype = FORKED_Q2_0.dtype;
}

/** @type {import("./header.js").HeaderReader} */
export function readGguf(cursor) {
  cursor.skip("GGUF".length);
  const version = cursor.uint32();
  if (version !== 2 && version !== 3) {
    const found =
      version > 0 && version % 2 ** 24 === 0 ? "big-endian GGUF" : `GGUF version ${version}`;
    throw fileError(cursor.source, `${found} is not supported; little-endian versions 2 and 3 are`);
  }
  const count = withinLimit(cursor.source, cursor.uint64(), "tensors");
  const layout = readLayout(cursor, withinLimit(cursor.source, cursor.uint64(), "metadata keys"));
  const alignment = layout["general.alignment"] ?? 32;
  if (!Number.isInteger(Math.log2(alignment)))
    throw cursor.malformed("general.alignment is not a power of two");
  const tensors = [];
  while (tensors.length < count) tensors.push(readTensor(cursor));

  const dataStart = Math.ceil(cursor.position / alignment) * alignment;
  for (const tensor of tensors) {
    // The check of sizes allows for padding, which would hide a start that is a little off.
    if (tensor.start % alignment !== 0)
      throw cursor.malformed(
        `the offset of ${shown(tensor.name)} is not a multiple of ${alignment}`,
      );
    tensor.start += dataStart;
  }
  tensors.sort((a, b) => a.start - b.start);
  markForked(tensors, cursor.source.size, alignment);
  return { tensors, alignment, defaultName: "token_embd.weight", split: splitOf(cursor, layout) };
}
