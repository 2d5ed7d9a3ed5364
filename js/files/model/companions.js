// Finds a table's companions: the tensors beside it, such as scales, that change what its numbers mean.
import { findFormat } from "../facade.js";
import { isMatrix } from "../formats/entries.js";

/**
 * @import { StoredTensor, TensorSummary } from "../formats/entries.js"
 * @import { Model } from "./shards.js"
 */

/**
 * @typedef {"scales" | "zeroPoints" | "biases"} Role
 * @typedef {StoredTensor | number} Factor
 * @typedef {Role | "range" | "shape" | "tokens" | "unsupported"} Kind
 * @typedef {[name: string, Kind, isCertain: boolean]} NameMatch
 *
 * @typedef {object} Companion
 * @property {Kind} kind
 * @property {StoredTensor} entry
 * @property {boolean} isCertain Whether its name shows both that it is this table's, and how it
 *   applies.
 */

/** @type {Role[]} */
export const ROLES = ["scales", "zeroPoints", "biases"];

/** The ends of the interval that a min/max encoding spreads its codes over. */
const MINIMUM = /^v?min(s|imum|_val(ue)?s?)?$/;
const MAXIMUM = /^([av]?max(e?s|imum|_val(ue)?s?)?|ranges?)$/;

/**
 * @type {[word: RegExp, Kind, isCertain: boolean][]} By what follows the table's name, or its
 *   layer's.
 */
const COMPANIONS = [
  // Despite its name, scale_inv multiplies too.
  [/^(scales?|scale_inv|scale_weight)$/, "scales", true],
  [/^(zero_?points?|zp)$/i, "zeroPoints", true],
  // Some writers subtract these before they scale, and some add them after.
  [/^(zeros?|offset)$/, "zeroPoints", false],
  // A linear layer may have biases of its own.
  [/^biases$/, "biases", false],
  [MINIMUM, "biases", false],
  [MAXIMUM, "range", false],
  [/^shape$/, "shape", true],
  // bitsandbytes
  [/^(SCB|absmax|quant_map|quant_state\..*)$/, "unsupported", true],
  // GPTQ and AWQ, then NVFP4
  [/^(qzeros|g_idx|global_scale|scale_2)$/, "unsupported", true],
  // AQLM, HQQ, Quanto, ComfyUI and sparse compressed-tensors
  [/^(codebooks|nbits|shift|comfy_quant|bitmask)$/, "unsupported", true],
];

/** How the name of a table's codes may end, which the names of its companions then lack. */
const CODES_SUFFIX = /(\._data)+$|_(packed|quantized|qdata|blocks|codes|int8|q)$/;
const MODEL2VEC = { table: /^embedding(s|\.weight)$/, tokens: ["mapping", "weights"] };
/** Names that describe a layer's activations, not its weights. */
const ACTIVATION = /(^|_)(input|output|act|activation)_|^[qkv]_(scale|zero)/;

/** @param {string} word */
const ruleFor = (word) => COMPANIONS.find(([pattern]) => pattern.test(word));

/** @param {TensorSummary} entry */
const holdsCodes = ({ dtype = "" }) =>
  Boolean(findFormat(dtype)?.scaled) || /^u?int32$/.test(dtype);

/** @param {string} name */
const layerOf = (name) => name.slice(0, name.lastIndexOf(".") + 1);

/**
 * Whether a tensor is itself named as a companion is.
 * @param {TensorSummary} entry
 */
export const isCompanion = ({ name }) =>
  Boolean(ruleFor(String(name).replace(/^(.*\.)?_?(weight_|embedding_)?/, "")));

/**
 * The tensors whose names tie them to a table, or to its layer.
 * @param {StoredTensor} table
 * @param {TensorSummary[]} others
 * @returns {Generator<NameMatch>}
 */
function* byName(table, others) {
  const name = String(table.name);
  const stem = name.replace(CODES_SUFFIX, "");
  const layer = layerOf(stem);
  const starts = [
    `${name}_`,
    `${name}.`,
    `${stem}_`,
    `${stem}.`,
    ...(isCompanion(table) ? [] : [layer]),
  ];
  const hasOtherTable = others.some(
    (each) =>
      layerOf(String(each.name)) === layer &&
      isMatrix(each) &&
      holdsCodes(each) &&
      !isCompanion(each),
  );
  for (const other of others.map((each) => String(each.name))) {
    if (MODEL2VEC.table.test(name) && MODEL2VEC.tokens.includes(other))
      yield [other, "tokens", true];
    for (const start of starts) {
      const rule = other.startsWith(start) && ruleFor(other.slice(start.length).replace(/^_/, ""));
      if (!rule) continue;
      const [, kind, isCertain] = rule;
      const isAmbiguous = start === layer && hasOtherTable;
      // A table of floats gets only companions that cannot belong to a quantised table beside it.
      if (holdsCodes(table) || (!isAmbiguous && (kind === "scales" || kind === "unsupported")))
        yield [other, kind, isCertain && !isAmbiguous];
      break;
    }
  }
}

/**
 * Tensors that may be the scales, zero points or maxima of codes, under names that no known writer
 * gives.
 * @param {StoredTensor} table
 * @param {TensorSummary[]} others
 * @returns {Generator<NameMatch>}
 */
function* byKeyword(table, others) {
  const layers = [layerOf(String(table.name)), ""];
  const names = new Set(others.map(({ name }) => name));
  for (const other of others) {
    const name = String(other.name);
    const word = name.slice(layerOf(name).length);
    const owner = /^(.+?)_(scale|zero|[av]?max|range)/.exec(name)?.[1];
    if (!layers.includes(layerOf(name)) || ACTIVATION.test(word) || (owner && names.has(owner)))
      continue;
    if (/scale/i.test(word)) yield [name, "scales", false];
    else if (/zero/i.test(word) && other.dtype === table.dtype) yield [name, "zeroPoints", false];
    else if (MAXIMUM.test(word.replace(/^.*?_/, ""))) yield [name, "range", false];
  }
}

/**
 * Reads no other shard for a table of floats, which hardly ever has companions.
 * @param {Model} model
 * @param {StoredTensor} table
 * @returns {Promise<{ companions: Companion[], isPartial: boolean }>} It is partial if other shards,
 *   which may have more, are out of reach.
 */
export async function findCompanions(model, table) {
  const isCodes = holdsCodes(table) && !isCompanion(table);
  const isPartial = isCodes && !(await model.readAllNames());
  const others = model.known().filter(({ name }) => name !== table.name);
  const matches = [...byName(table, others)];
  const kinds = matches.map(([, kind]) => kind);
  if (isCodes)
    matches.push(...[...byKeyword(table, others)].filter(([, kind]) => !kinds.includes(kind)));
  const companions = [];
  for (const [name, kind, isCertain] of matches)
    companions.push({
      kind,
      isCertain,
      entry: /** @type {StoredTensor} */ (await model.find(name)),
    });
  return { companions, isPartial };
}
