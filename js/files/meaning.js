// Decides what a table's stored numbers stand for: it applies what is certain, and refuses the rest.
import {
  ShapeError,
  arrayTypeFor,
  findDtype,
  findFormat,
  shown,
  tableOf,
} from "../generated/core.js";
import { ROLES, findCompanions } from "./companions.js";
import { isMatrix, misread, nameOf, unsupported } from "./entries.js";
import { isTensor, packingOf } from "./packed.js";
import { reinterpreted } from "./raw.js";

/**
 * @import { Companion, Factor, Role } from "./companions.js"
 * @import { Located } from "./entries.js"
 * @import { OpenOptions } from "./index.js"
 * @import { Model } from "./model.js"
 * @import { Scene } from "./packed.js"
 */

/** @typedef {{ values: Located, factors: [Role, Factor][], blockSize: number | null }} Choice */

/** Integers under such a name are never the values. */
const MODEL_TABLE =
  /(embed_tokens|embeddings|wte|lm_head)\.q?weight$|weight_packed$|embedding_quantized$/;

/** @param {Companion[]} companions */
const namesOf = (companions) => companions.map(({ entry }) => nameOf(entry)).join(" and ");

/**
 * Refuses a table that no options would make right.
 * @param {Scene} scene
 */
function checkSupported({ stored, companions, factors }) {
  const tokens = companions.filter(({ kind }) => kind === "tokens");
  if (tokens.length > 0) {
    const advice = "Look a token's row and weight up in those, with readTensor and take";
    throw misread(
      stored,
      `is not a model2vec model's vectors without ${namesOf(tokens)}. ${advice}`,
    );
  }
  const others = companions.filter(({ kind }) => kind === "unsupported");
  if (others.length > 0)
    throw misread(stored, `is quantised with ${namesOf(others)}, in a way that is not supported`);
  const scales = companions.find(
    ({ kind, entry }) => kind === "scales" && entry === factors.get("scales"),
  )?.entry;
  // Such bytes are exponents, or 8-bit floats.
  if (scales?.dtype === "uint8") {
    const text = `has bytes for scales, ${nameOf(scales)}, in a mode that is not supported: mxfp4, mxfp8 or nvfp4`;
    throw misread(stored, text);
  }
  if (!isMatrix(stored) && factors.size > 0)
    throw misread(stored, `has ${namesOf(companions)} beside it, which only a 2-D table can take`);
}

/**
 * Codes with no sign need a zero point or a bias. Under these names, writers pack and shift them in
 * several ways, and record none.
 * @param {Scene} scene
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
  throw misread(
    stored,
    `has ${nameOf(scales)} beside it, but the file does not say how it is encoded. ${advice}`,
  );
}

/**
 * Without a scale, a bias or a zero point is only part of an encoding, and would give wrong values.
 * @param {Scene} scene
 * @param {Companion[]} found Those that the options did not replace.
 */
function checkHasScales({ stored, companions, factors }, found) {
  const ranges = companions.filter(({ kind }) => kind === "range");
  if (factors.has("scales") || found.length + ranges.length === 0) return;
  const advice =
    ranges.length > 0
      ? "A min/max encoding is not supported: compute scales from the range, for embedding"
      : "Give scales too: a tensor's name, or a number";
  throw misread(
    stored,
    `has ${namesOf([...found, ...ranges])} beside it, but no scales. ${advice}`,
  );
}

/**
 * Whether what was found beside a table can mean only one thing.
 * @param {Scene} scene
 * @param {Companion} companion
 */
function isPlain({ stored, companions, factors }, { kind, entry, isCertain }) {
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
 * @param {Scene} scene
 * @param {Companion[]} found
 */
function callFor({ stored, options }, found) {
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
 * @param {Located} values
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
 * A tensor of that shape and dtype with no memory to speak of, for the core to judge.
 * @param {Factor} entry
 */
function standIn(entry) {
  if (!isTensor(entry)) return entry;
  const { dtype, shape } = entry;
  const type = findDtype(dtype);
  if (!type) throw unsupported(entry);
  return { data: new (arrayTypeFor(type).Class)(1), shape, dtype, strides: shape.map(() => 0) };
}

/**
 * Has the core judge whether the factors fit the table.
 * @param {Located} values
 * @param {Map<Role, Factor>} factors
 * @param {OpenOptions} options
 * @param {boolean} [areWhole] Whether the last block is known not to be short.
 * @returns {Choice}
 */
export function fitted(values, factors, options, areWhole = false) {
  if (factors.size === 0) {
    if (options.blockSize == null) return { values, factors: [], blockSize: null };
    throw misread(values, "has no scales, zeroPoints or biases for blockSize to apply to");
  }
  const names = [...factors].map(
    ([role, each]) => `${role} ${isTensor(each) ? nameOf(each) : each}`,
  );
  if (!findFormat(values.dtype)?.scaled)
    throw misread(values, `has dtype ${values.dtype}, which takes no ${names.join(", ")}`);
  const table = {
    // Only the shape matters, and values of under a byte cannot have strides.
    ...Object(standIn({ ...values, dtype: "uint8" })),
    ...Object.fromEntries([...factors].map(([role, each]) => [role, standIn(each)])),
    blockSize: options.blockSize ?? onlyBlockSize(values, [...factors.values()], areWhole),
  };
  try {
    return { values, factors: [...factors], blockSize: tableOf(table).blockSize };
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    throw misread(values, `does not fit ${names.join(", ")}: ${error.message}`, ShapeError);
  }
}

/**
 * A stored tensor with all that gives it its values.
 * @param {Model} model
 * @param {Located} stored
 * @param {Map<Role, Factor>} given By the options. Each takes the place of what the file has.
 * @param {OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<Choice>}
 */
export async function interpret(model, stored, given, options, signal) {
  const { companions, isPartial } = await findCompanions(model, stored);
  const factors = new Map(given);
  const open = ROLES.filter((role) => !given.has(role));
  const found = companions.filter(
    ({ kind, entry }) => open.some((role) => role === kind) && ![...given.values()].includes(entry),
  );
  for (const { kind, entry } of found) factors.set(/** @type {Role} */ (kind), entry);
  const scene = { stored, companions, factors, options, signal };
  checkSupported(scene);
  const needsScales =
    isPartial || (/int/.test(stored.dtype) && MODEL_TABLE.test(String(stored.name)));
  if (needsScales && !factors.has("scales"))
    throw misread(
      stored,
      `holds ${stored.dtype}, but its scales are not here; open the whole model by a path or a URL`,
    );

  const packing = isMatrix(stored) ? await packingOf(scene) : null;
  if (packing?.zeroPoint) factors.set("zeroPoints", packing.zeroPoint);
  if (!packing) checkOffset(scene);
  const dtype = packing?.dtype ?? options.dtype;
  const values = dtype == null ? stored : reinterpreted(stored, dtype, given.has("scales"));
  const takesScales = findFormat(values.dtype)?.scaled;
  if (takesScales) checkHasScales(scene, found);
  const isDoubted = !packing && found.some((each) => isPartial || !isPlain(scene, each));
  if (isDoubted && takesScales) {
    const advice = `If a value is (q - zeroPoint) * scale + bias, give openTable ${callFor(scene, found)}`;
    const ranges = companions.filter(({ kind }) => kind === "range");
    throw misread(stored, `has ${namesOf([...found, ...ranges])} beside it. ${advice}`);
  }
  return fitted(values, factors, options, packing !== null);
}
