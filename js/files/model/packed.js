// Tables whose values are packed in wider integers, under a header that does not say how.
import { ShapeError, shown } from "../facade.js";
import { isMatrix, encodingError, nameOf } from "../formats/entries.js";
import { readJsonFile } from "../formats/header.js";
import { readWhole } from "../tensor/read-whole.js";

/**
 * @import { Companion, Factor, Role } from "./companions.js"
 * @import { StoredTensor } from "../formats/entries.js"
 * @import { OpenOptions } from "../common/options.js"
 */

/**
 * @typedef {object} TableContext What is known of a table before its packing is worked out.
 * @property {StoredTensor} stored
 * @property {Companion[]} companions
 * @property {Map<Role, Factor>} factors Those that the options give, and then those that were found.
 * @property {OpenOptions} options
 * @property {AbortSignal} signal
 *
 * @typedef {object} Packing Unsigned values, lowest bits first, in whole blocks.
 * @property {number} bits
 * @property {boolean} isShifted Whether 2^(bits - 1) was added to each.
 */

const READABLE_BITS = [2, 4, 8];

/** @param {Factor | undefined} factor */
export const isTensor = (factor) => typeof factor === "object";

/**
 * The settings of a table's layer in MLX's config.json, or else why they cannot be had.
 * @param {TableContext} context
 * @returns {Promise<{ bits?: number, group_size?: number } | string>}
 */
async function mlxSettings({ stored, signal }) {
  const file = stored.source.sibling("config.json");
  if (!file) return "only a path or a URL leads to it";
  try {
    const { quantization } = await readJsonFile(file, signal);
    const own = quantization?.[String(stored.name).replace(/\.weight$/, "")];
    const settings = typeof own === "object" ? own : quantization;
    return (settings?.bits ?? settings?.group_size) ? settings : "it has no quantization";
  } catch (error) {
    signal.throwIfAborted();
    return /** @type {Error} */ (error).message;
  }
}

/**
 * The shapes give only the bits of a block: 64 values of 4 bits look like 32 of 8.
 * @param {TableContext} context
 * @param {StoredTensor} scales
 * @returns {Promise<Packing>}
 */
async function mlxPacking(context, scales) {
  const { stored, options } = context;
  const blockBits = (32 * stored.shape[1]) / scales.shape[1];
  const settings = await mlxSettings(context);
  if (typeof settings !== "string") {
    const { bits = blockBits / Number(settings.group_size), group_size: size = blockBits / bits } =
      settings;
    // Either setting may be the wrong one, so no blockSize agrees with both files.
    if (bits * size !== blockBits) {
      const text = `has blocks of ${blockBits} bits, but config.json gives it ${size} values of ${bits} bits. Correct this layer's entry under quantization there`;
      throw encodingError(stored, text, ShapeError);
    }
    if ((options.blockSize ?? size) === size) return { bits, isShifted: false };
    const text = `has blocks of ${size} by config.json, not ${options.blockSize}`;
    throw encodingError(stored, text, ShapeError);
  }
  if (options.blockSize != null) return { bits: blockBits / options.blockSize, isShifted: false };
  const advice =
    "Give blockSize: the group_size of this layer's own entry under quantization, or if it has none, the model's";
  throw encodingError(
    stored,
    `is packed by MLX, and only config.json says in how many bits, but ${settings}. ${advice}`,
  );
}

/**
 * compressed-tensors pads a row to whole words, and keeps the true shape in a tensor.
 * @param {TableContext} context
 * @returns {Promise<Packing>}
 */
async function compressedPacking(context) {
  const { stored, companions, signal } = context;
  const shape = companions.find(({ kind }) => kind === "shape")?.entry;
  if (!shape) return statedPacking(context, READABLE_BITS);
  const columns = Number((await readWhole(shape, signal)).data[1]);
  const words = stored.shape[1];
  const fitting = [1, 2, 3, 4, 5, 6, 7, 8].filter(
    (bits) => Math.ceil((columns * bits) / 32) === words,
  );
  const bits = (32 * words) / columns;
  if (!fitting.includes(bits))
    throw encodingError(
      stored,
      `has rows of ${columns} values that end within a word, which is not supported`,
    );
  if (fitting.length === 1 || context.options.dtype === `uint${bits}`)
    return { bits, isShifted: true };
  const advice = `If this layer's num_bits in config.json is ${bits}, give openTable { dtype: "uint${bits}" }; padded rows are not supported`;
  throw encodingError(
    stored,
    `has rows so short that, with padding, a value may have ${fitting[0]} to ${bits} bits. ${advice}`,
  );
}

/**
 * @param {TableContext} context
 * @param {number[]} choices The bits that a shifted value may have, among which `dtype` must choose.
 * @returns {Packing}
 */
function statedPacking({ stored, options }, choices) {
  const bits = choices.find((each) => options.dtype === `uint${each}`);
  if (bits) return { bits, isShifted: true };
  const calls = choices.map((each) => `{ dtype: "uint${each}", zeroPoints: ${2 ** (each - 1)} }`);
  const advice = `By this layer's num_bits in config.json, give openTable ${calls.join(" or ")}`;
  throw encodingError(stored, `packs each value q as q + 2^(bits - 1). ${advice}`);
}

/**
 * @param {TableContext} context
 * @returns {Promise<Packing | null> | Packing | null}
 */
function findPacking(context) {
  const { stored, factors } = context;
  const [name, scales] = [String(stored.name), factors.get("scales")];
  if (name.endsWith("weight_packed")) {
    if (stored.dtype === "int32") return compressedPacking(context);
    throw encodingError(stored, "holds packed floats, which are not supported");
  }
  // Gemma's, in transformers.
  if (name.endsWith("embedding_quantized") && stored.dtype === "uint8")
    return statedPacking(context, [2, 4]);
  const isMlx = stored.dtype === "uint32" && isTensor(scales) && isMatrix(scales);
  return isMlx && isTensor(factors.get("biases")) ? mlxPacking(context, scales) : null;
}

/**
 * How a table is packed, if its writer is a known one. Refuses options that say otherwise.
 * @param {TableContext} context
 */
export async function packingOf(context) {
  const packing = await findPacking(context);
  if (!packing) return null;
  const { stored, companions, options } = context;
  const { bits, isShifted } = packing;
  if (!READABLE_BITS.includes(bits))
    throw encodingError(
      stored,
      `would have ${bits} bits a value; only 2, 4 and 8 are supported`,
      ShapeError,
    );
  const [dtype, zeroPoint] = [`uint${bits}`, isShifted ? 2 ** (bits - 1) : null];
  if ((options.dtype ?? dtype) !== dtype)
    throw encodingError(stored, `holds ${dtype}, not ${shown(options.dtype)}; leave out dtype`);
  if (zeroPoint === null) return { dtype, zeroPoint };
  const packed = companions.find(({ kind }) => kind === "zeroPoints");
  if (packed)
    throw encodingError(
      stored,
      `has packed zero points, ${nameOf(packed.entry)}, which are not supported`,
    );
  if ((options.zeroPoints ?? zeroPoint) !== zeroPoint)
    throw encodingError(
      stored,
      `has the zero point ${zeroPoint}, not ${shown(options.zeroPoints)}`,
    );
  return { dtype, zeroPoint };
}
