// ONNX Runtime's GatherBlockQuantized. The slices asked for are gathered as they are stored, then
// decoded as a table with a row for each run along the last axis.
import {
  Tensor,
  X,
  core,
  fault,
  hasFactors,
  iota,
  isFloat,
  readInteger,
  readShape,
  sameShape,
  sizeOf,
  storedBytes,
  storedFormat,
  viewOf,
} from "./facade.js";
import { demand } from "./shared.js";
import { rounded } from "./views.js";

/**
 * @import { View } from "../core/tensor/view.js"
 * @import { TableLike, TensorLike } from "../core/types.js"
 */

/**
 * @typedef {object} QuantizedAttributes
 * @property {TableLike | null} [zero_points] What is subtracted before scaling. They have the dtype
 *   of `data`, and are packed as it is.
 * @property {number | null} [bits] The size of a value in uint8 data: 2, 4 or 8; 4 by default.
 * @property {number | null} [block_size] How many values share a scale: a power of two from 16; 128
 *   by default.
 * @property {number | null} [gather_axis] The axis to pick along, which must be the first.
 * @property {number | null} [quantize_axis] The axis of the blocks, which must be the last; 1 by
 *   default.
 *
 * @typedef {object} Packed Integers of 2, 4 or 8 bits.
 * @property {View} bytes
 * @property {View} layout Its shape, with no storage.
 * @property {string} dtype
 */

export const QUANTIZED_OPTIONS = [
  "zero_points",
  "bits",
  "block_size",
  "gather_axis",
  "quantize_axis",
];

/**
 * @param {any} x
 * @param {string} label
 * @returns {Packed}
 */
function readPacked(x, label) {
  const format = storedFormat(x?.dtype ?? x?.type);
  if (format?.name.endsWith("int4")) {
    // A run may end inside a byte, so this is not read as a table is.
    if (hasFactors(x) || (x.strides ?? x.stride) != null || x.offset) {
      const fields = "data, shape and dtype alone; embedding reads a table that has its own scales";
      throw fault(TypeError, `${label} has dtype ${format.name}, so it must have ${fields}`);
    }
    const shape = readShape(x.dims ?? x.shape, `the shape of ${label}`);
    return {
      bytes: storedBytes(x.data, shape, format, label),
      layout: iota(shape, label),
      dtype: format.name,
    };
  }
  const bytes = format ? null : viewOf(x, label);
  if (bytes?.dtype.name === "uint8")
    return { bytes, layout: iota(bytes.shape, label), dtype: "uint8" };
  throw fault(
    TypeError,
    `${label} must have dtype int4, uint4 or uint8, not ${(format ?? bytes?.dtype)?.name}`,
  );
}

/**
 * The first `length` integers of each run in the slices `picked`, a byte each.
 * @param {Packed} packed
 * @param {Tensor<Int32Array>} picked
 * @param {number} bits
 * @param {number} length
 */
function unpack({ bytes, layout, dtype }, picked, bits, length) {
  const isFlat = dtype !== "uint8";
  const perByte = isFlat ? 1 : 8 / bits;
  const [slices, ...inner] = layout.shape;
  const runs = [slices, ...inner.slice(0, -1)];
  const pitch = (inner.at(-1) ?? 0) * perByte;
  const places = iota([...runs, pitch], "");
  const view = places.restrided(
    [...runs, length],
    [...runs.map((_, a) => sizeOf(runs.slice(a + 1)) * pitch), 1],
  );
  const positions = core.take(view, picked, { axis: 0 }).data;
  const inByte = 8 / bits;
  const holders = core.take(
    bytes,
    positions.map((/** @type {number} */ p) => Math.floor(p / inByte)),
  ).data;
  if (bits === 8) return holders;
  const [sign, field] = [dtype === "int4" ? 8 : 0, 2 ** bits - 1];
  return new Int8Array(holders).map(
    (byte, i) => (((byte >> (bits * (positions[i] % inByte))) & field) ^ sign) - sign,
  );
}

/**
 * Checks the other arguments against the shape and dtype of the data.
 * @param {Omit<Packed, "bytes">} data
 * @param {TensorLike} scales
 * @param {QuantizedAttributes} attributes
 */
function readQuantization({ layout, dtype }, scales, attributes) {
  /** @type {(name: Exclude<keyof QuantizedAttributes, "zero_points">, absent: number) => number} */
  const read = (name, absent) => readInteger(attributes[name] ?? absent, name);
  const [bits, blockSize] = [read("bits", 4), read("block_size", 128)];
  const factors = viewOf(scales, "scales");
  const zeros =
    attributes.zero_points == null ? null : readPacked(attributes.zero_points, "zero_points");
  const rank = layout.shape.length;
  const inBytes = dtype === "uint8";
  if (bits !== 4 && !((bits === 2 || bits === 8) && inBytes))
    throw fault(TypeError, `bits must be 4, or 2 or 8 for uint8 data, not ${bits}`);
  if (!isFloat(factors.dtype))
    throw fault(TypeError, `scales must have a float dtype, not ${factors.dtype.name}`);
  if (zeros && zeros.dtype !== dtype)
    throw fault(TypeError, `zero_points must have dtype ${dtype}, as data has, not ${zeros.dtype}`);
  const axesFit =
    [0, -rank].includes(read("gather_axis", 0)) &&
    [-1, rank - 1].includes(read("quantize_axis", 1));
  demand(
    rank >= 2 && axesFit,
    "gather_axis must be the first axis, and quantize_axis the last",
    layout,
  );
  demand(
    blockSize >= 16 && Math.log2(blockSize) % 1 === 0,
    `block_size must be a power of two from 16, not ${blockSize}`,
    layout,
  );

  const runs = layout.shape.slice(0, -1);
  const columns = layout.shape[rank - 1] * (inBytes ? 8 / bits : 1);
  const blocks = Math.ceil(columns / blockSize);
  demand(
    sameShape(factors.shape, [...runs, blocks]),
    `scales must have the shape of data, with ${blocks} on the last axis`,
    layout,
    factors,
  );
  const zeroCount = inBytes ? Math.ceil((blocks * bits) / 8) : blocks;
  if (zeros) {
    demand(
      sameShape(zeros.layout.shape, [...runs, zeroCount]),
      `zero_points must have the shape of data, with ${zeroCount} on the last axis`,
      layout,
      zeros.layout,
    );
  }
  return { bits, blockSize, factors, zeros, runs, columns, blocks };
}

/**
 * The read that the operator amounts to, for data that is given as a tensor of its values.
 * @param {View} values
 * @param {TensorLike} indices
 * @param {TensorLike} scales
 * @param {QuantizedAttributes} attributes
 */
export function gatherUnpacked(values, indices, scales, attributes) {
  const { bits, zero_points: zeros } = attributes;
  const given = zeros == null ? null : readPacked(zeros, "zero_points").dtype;
  const dtype = given ?? (Number(bits) === 8 ? "uint8" : "uint4");
  const inByte = dtype === "uint8" ? 8 / Number(bits ?? 4) : 1;
  const shape = values.shape.map((size, axis, { length }) =>
    axis < length - 1 ? size : size / inByte,
  );
  readQuantization({ layout: iota(shape, X), dtype }, scales, attributes);
  return core.take(values, indices, { axis: 0 });
}

/**
 * @param {TableLike} data
 * @param {TensorLike} indices
 * @param {TensorLike} scales
 * @param {QuantizedAttributes} attributes
 * @returns {Tensor<any>}
 */
export function gatherBlockQuantized(data, indices, scales, attributes) {
  const packed = readPacked(data, X);
  const { bits, blockSize, factors, zeros, runs, columns, blocks } = readQuantization(
    packed,
    scales,
    attributes,
  );
  const { dtype } = packed;
  const inBytes = dtype === "uint8";
  const picked = core.take(iota([runs[0]], X), indices, { axis: 0 });
  const shape = [...picked.shape, ...runs.slice(1), columns];
  const rows = sizeOf(shape.slice(0, -1));
  // Runs of whole bytes are left packed.
  const slices = inBytes
    ? packed.bytes
    : columns % 2 === 0 && packed.bytes.restrided([...runs, columns / 2], null);
  const table = {
    data: slices
      ? core.take(slices, picked, { axis: 0 }).data
      : unpack(packed, picked, bits, columns),
    dtype: !slices ? "int8" : inBytes ? `uint${bits}` : dtype,
    shape: [rows, columns],
    scales: { ...core.take(factors, picked, { axis: 0 }), shape: [rows, blocks] },
    zeroPoints: zeros
      ? { data: unpack(zeros, picked, bits, blocks), shape: [rows, blocks] }
      : inBytes
        ? 2 ** (bits - 1)
        : null,
    blockSize,
  };
  const isHalf = factors.dtype.name === "float16";
  const { data: floats } = core.embedding(
    table,
    iota([rows], ""),
    isHalf ? { dtype: "float16" } : {},
  );
  return isHalf
    ? new Tensor(new factors.arrayType.Class(floats.buffer), shape, "float16")
    : rounded(floats, shape, factors);
}
