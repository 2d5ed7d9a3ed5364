// Decides what a table's stored numbers stand for: it applies what is certain, and refuses the rest.
import { ShapeError, arrayClassOf, blockSizeOf, findDtype, findFormat, shown } from "../facade.js";
import { isMatrix, encodingError, nameOf, unsupportedDtype } from "../formats/entries.js";
import { reinterpreted } from "../formats/raw.js";
import { ROLES, findCompanions } from "./companions.js";
import { isTensor, packingOf } from "./packed.js";

/**
 * @import { Companion, Factor, Role } from "./companions.js"
 * @import { StoredTensor } from "../formats/entries.js"
 * @import { OpenOptions } from "../common/options.js"
 * @import { Model } from "./shards.js"
 * @import { TableContext } from "./packed.js"
 */

/** @typedef {{ values: StoredTensor, factors: [Role, Factor][], blockSize: number | null }} ChosenTensor */

/** An integer tensor with such a name is always quantised, so it needs scales. */
const MODEL_TABLE =
  /(embed_tokens|embeddings|wte|lm_head)\.q?weight$|weight_packed$|embedding_quantized$/;

/** @param {Companion[]} companions */
const namesOf = (companions) => companions.map(({ entry }) => nameOf(entry)).join(" and ");

/**
 * Refuses a table that no options would make right.
 * @param {TableContext} context
 */
function checkSupported({ stored, companions, factors }) {
  const tokens = companions.filter(({ kind }) => kind === "tokens");
  if (tokens.length > 0) {
    const advice = "Look a token's row and weight up in those, with readTensor and take";
    throw encodingError(
      stored,
      `is not a model2vec model's vectors without ${namesOf(tokens)}. ${advice}`,
    );
  }
  const others = companions.filter(({ kind }) => kind === "unsupported");
  if (others.length > 0)
    throw encodingError(
      stored,
      `is quantised with ${namesOf(others)}, in a way that is not supported`,
    );
  const scales = companions.find(
    ({ kind, entry }) => kind === "scales" && entry === factors.get("scales"),
  )?.entry;
  // Such bytes are exponents, or 8-bit floats.
  if (scales?.dtype === "uint8") {
    const text = `has bytes for scales, ${nameOf(scales)}, in a mode that is not supported: mxfp4, mxfp8 or nvfp4`;
    throw encodingError(stored, text);
  }
  if (!isMatrix(stored) && factors.size > 0)
    throw encodingError(
      stored,
      `has ${namesOf(companions)} beside it, which only a 2-D table can take`,
    );
}

/**
 * Unsigned codes need a zero point or a bias. Writers that use these names pack and shift them in
 * several ways, and the file does not record which.
 * @param {TableContext} context
 */
function checkOffset({ stored, factors, options }) {
  const scales = factors.get("scales");
  const isWords = /^u?int32$/.test(stored.dtype);
  if (!isTensor(scales) || !(isWords || stored.dtype === "uint8")) return;
  const hasOffset = factors.has("zeroPoints") || factors.has("biases");
  const isUsual = /\.scales$|weight_scale$/.test(String(scales.name));
  if ((hasOffset || !isUsual) && (!isWords || options.dtype != null)) return;
  const advice =
    'If its values are packed, give openTable a dtype such as "uint4". Unless it has biases, give zeroPoints: 2^(bits - 1) if that was added to each value, or else 0';
  throw encodingError(
    stored,
    `has ${nameOf(scales)} beside it, but the file does not say how it is encoded. ${advice}`,
  );
}

/**
 * Without a scale, a bias or a zero point is only part of an encoding, and would give wrong values.
 * @param {TableContext} context
 * @param {Companion[]} found Those that the options did not replace.
 */
function checkHasScales({ stored, companions, factors }, found) {
  const ranges = companions.filter(({ kind }) => kind === "range");
  if (factors.has("scales") || found.length + ranges.length === 0) return;
  const advice =
    ranges.length > 0
      ? "A min/max encoding is not supported: compute scales from the range, for embedding"
      : "Give scales too: a tensor's name, or a number";
  throw encodingError(
    stored,
    `has ${namesOf([...found, ...ranges])} beside it, but no scales. ${advice}`,
  );
}

/**
 * Whether what was found beside a table can mean only one thing.
 * @param {TableContext} context
 * @param {Companion} companion
 */
function isUnambiguous({ stored, companions, factors }, { kind, entry, isCertain }) {
  const { dtype, shape } = stored;
  // In a square table, it could have an entry for each column.
  const isSquare =
    shape[0] > 1 && shape[0] === shape[1] && entry.shape.length === 1 && entry.shape[0] > 1;
  if (!isCertain || isSquare || companions.filter((each) => each.kind === kind).length > 1)
    return false;
  if (kind === "zeroPoints") return entry.dtype === dtype;
  return /^(int8|float8)/.test(dtype) || factors.has("zeroPoints");
}

/**
 * The options that would apply what was found.
 * @param {TableContext} context
 * @param {Companion[]} found
 */
function advisedOptions({ stored, options }, found) {
  const fields = [`name: ${nameOf(stored)}`];
  for (const key of /** @type {const} */ (["dtype", ...ROLES, "blockSize"])) {
    const names = found.filter(({ kind }) => kind === key).map(({ entry }) => nameOf(entry));
    const value = options[key] == null ? names.join(" or ") : shown(options[key]);
    if (value) fields.push(`${key}: ${value}`);
  }
  return `{ ${fields.join(", ")} }`;
}

/**
 * The block size, if only one cuts the columns into that many blocks; the last may be short.
 * @param {StoredTensor} values
 * @param {Factor[]} factors
 * @param {boolean} areWhole Whether the last block is known not to be short.
 */
function onlyBlockSize(values, factors, areWhole) {
  const blocks = factors.filter(isTensor).find((each) => isMatrix(each) && each.shape[1] > 1)
    ?.shape[1];
  if (blocks === undefined) return null;
  const columns = values.shape[1];
  if (areWhole && columns % blocks === 0) return columns / blocks;
  const least = Math.ceil(columns / blocks);
  return Math.ceil(columns / (least + 1)) < blocks ? least : null;
}

/**
 * A tensor of that shape and dtype that stores one element, so that the core can check shapes.
 * @param {Factor} entry
 */
function placeholder(entry) {
  if (!isTensor(entry)) return entry;
  const { dtype, shape } = entry;
  if (!findDtype(dtype)) throw unsupportedDtype(entry);
  return { data: new (arrayClassOf(dtype))(1), shape, dtype, strides: shape.map(() => 0) };
}

/**
 * Checks that the scales, zero points and biases fit the table.
 * @param {StoredTensor} values
 * @param {Map<Role, Factor>} factors
 * @param {OpenOptions} options
 * @param {boolean} [areWhole] Whether the last block is known not to be short.
 * @returns {ChosenTensor}
 */
export function withFactors(values, factors, options, areWhole = false) {
  if (factors.size === 0) {
    if (options.blockSize == null) return { values, factors: [], blockSize: null };
    throw encodingError(values, "has no scales, zeroPoints or biases for blockSize to apply to");
  }
  const names = [...factors].map(
    ([role, each]) => `${role} ${isTensor(each) ? nameOf(each) : each}`,
  );
  if (!findFormat(values.dtype)?.scaled)
    throw encodingError(values, `has dtype ${values.dtype}, which takes no ${names.join(", ")}`);
  const table = {
    // Only the shape matters, and values of under a byte cannot have strides.
    ...Object(placeholder({ ...values, dtype: "uint8" })),
    ...Object.fromEntries([...factors].map(([role, each]) => [role, placeholder(each)])),
    blockSize: options.blockSize ?? onlyBlockSize(values, [...factors.values()], areWhole),
  };
  try {
    return { values, factors: [...factors], blockSize: blockSizeOf(table) };
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    throw encodingError(values, `does not fit ${names.join(", ")}: ${error.message}`, ShapeError);
  }
}

/**
 * A table from `saveTable` leaves nothing to work out: its factors have the names of their roles.
 * @type {(model: Model, stored: StoredTensor, given: Map<Role, Factor>, options: OpenOptions) => Promise<ChosenTensor>}
 */
async function asSaved(model, stored, given, { dtype, blockSize }) {
  const factors = new Map(given);
  for (const role of ROLES) {
    const factor = given.get(role) ?? (await model.find(role));
    if (factor !== undefined) factors.set(role, factor);
  }
  const values = dtype == null ? stored : reinterpreted(stored, dtype, given.has("scales"));
  return withFactors(values, factors, { blockSize: blockSize ?? stored.saved?.blockSize });
}

/**
 * A stored tensor, with the dtype, scales, zero points and biases that decode it.
 * @param {Model} model
 * @param {StoredTensor} stored
 * @param {Map<Role, Factor>} given Those in the options, which override the file's.
 * @param {OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<ChosenTensor>}
 */
export async function interpret(model, stored, given, options, signal) {
  if (stored.saved) return asSaved(model, stored, given, options);
  const { companions, isPartial } = await findCompanions(model, stored);
  const factors = new Map(given);
  const unsetRoles = ROLES.filter((role) => !given.has(role));
  const found = companions.filter(
    ({ kind, entry }) =>
      unsetRoles.some((role) => role === kind) && ![...given.values()].includes(entry),
  );
  for (const { kind, entry } of found) factors.set(/** @type {Role} */ (kind), entry);
  const context = { stored, companions, factors, options, signal };
  checkSupported(context);
  const needsScales =
    isPartial || (/int/.test(stored.dtype) && MODEL_TABLE.test(String(stored.name)));
  if (needsScales && !factors.has("scales"))
    throw encodingError(
      stored,
      `holds ${stored.dtype}, but its scales are not here; open the whole model by a path or a URL`,
    );

  const packing = isMatrix(stored) ? await packingOf(context) : null;
  if (packing?.zeroPoint) factors.set("zeroPoints", packing.zeroPoint);
  if (!packing) checkOffset(context);
  const dtype = packing?.dtype ?? options.dtype;
  const values = dtype == null ? stored : reinterpreted(stored, dtype, given.has("scales"));
  const takesScales = findFormat(values.dtype)?.scaled;
  if (takesScales) checkHasScales(context, found);
  const isAmbiguous = !packing && found.some((each) => isPartial || !isUnambiguous(context, each));
  if (isAmbiguous && takesScales) {
    const advice = `If a value is (q - zeroPoint) * scale + bias, give openTable ${advisedOptions(context, found)}`;
    const ranges = companions.filter(({ kind }) => kind === "range");
    throw encodingError(stored, `has ${namesOf([...found, ...ranges])} beside it. ${advice}`);
  }
  return withFactors(values, factors, options, packing !== null);
}
