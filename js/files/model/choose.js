// Picks the tensor that a call's options ask for, from those of a model.
import { ShapeError, fault, findFormat, readBoolean, shown } from "../facade.js";
import { fileError } from "../common/errors.js";
import {
  isMatrix,
  listing,
  encodingError,
  nameOf,
  shapeText,
  unsupportedDtype,
} from "../formats/entries.js";
import { checkNotForked } from "../formats/forked-q2.js";
import { checkRawSize, rawEntry, reinterpreted } from "../formats/raw.js";
import { ROLES, isCompanion } from "./companions.js";
import { withFactors, interpret } from "./quantization.js";
import { readModel } from "./shards.js";

/**
 * @import { Factor, Role } from "./companions.js"
 * @import { StoredTensor } from "../formats/entries.js"
 * @import { OpenOptions } from "../common/options.js"
 * @import { ChosenTensor } from "./quantization.js"
 * @import { Model } from "./shards.js"
 * @import { Source } from "../source/source.js"
 */

/**
 * @param {Model} model
 * @param {string} name
 */
async function named(model, name) {
  const entry = await model.find(name);
  if (entry) return entry;
  const text = `no tensor is named ${shown(name)}; ${listing(model.known())}`;
  throw fileError(model.source, text, TypeError);
}

/**
 * @param {Model} model
 * @param {Factor[]} taken
 */
async function onlyTable(model, taken) {
  const usual = model.defaultName && (await model.find(model.defaultName));
  if (usual) return usual;
  const tensors = await model.all();
  const matrices = tensors.filter((each) => isMatrix(each) && !taken.includes(each));
  if (matrices.length === 1) return matrices[0];
  const tables = matrices.filter((each) => !isCompanion(each));
  if (tables.length === 1) return tables[0];
  if (tensors.length === 1) return tensors[0];
  const problem = matrices.length > 0 ? "choose a tensor with name" : "no tensor is 2-D";
  throw fileError(model.source, `${problem}; ${listing(tensors)}`, TypeError);
}

/** @param {StoredTensor} values */
function checkValues(values) {
  const { source, dtype, shape } = values;
  const blockLength = values.unnamedBytes ? 1 : findFormat(dtype)?.blockLength;
  if (!blockLength) throw unsupportedDtype(values);
  if (isMatrix(values) && shape[1] % blockLength === 0) return;
  const wanted = `[rows, columns]${blockLength > 1 ? ` in whole blocks of ${dtype}` : ""}`;
  const text = `${nameOf(values)} has shape ${shapeText(shape)}, not ${wanted}`;
  throw fileError(source, text, ShapeError);
}

/** @param {OpenOptions} options */
function readAsStored(options) {
  const asStored = readBoolean(options.asStored ?? false, "asStored");
  const role = asStored && ROLES.find((each) => options[each] != null);
  if (role) throw fault(TypeError, `${role} cannot go with asStored, which applies nothing`);
  return asStored;
}

/**
 * The scales, zero points and biases that the options give.
 * @param {OpenOptions} options
 * @param {(name: string, role: Role) => Promise<StoredTensor>} find
 */
async function givenFactors(options, find) {
  /** @type {Map<Role, Factor>} */
  const factors = new Map();
  for (const role of ROLES) {
    const given = options[role];
    if (given == null) continue;
    if (typeof given === "string") factors.set(role, await find(given, role));
    else if (Number.isFinite(given)) factors.set(role, given);
    else
      throw fault(
        TypeError,
        `${role} must be a tensor's name or a finite number, not ${shown(given)}`,
      );
  }
  return factors;
}

/**
 * @param {Source} source
 * @param {OpenOptions} options
 * @param {AbortSignal} signal
 */
async function chooseRaw(source, options, signal) {
  /** @param {string} key */
  const nameless = (key) => fault(TypeError, `${key} cannot go with shape: raw rows have no names`);
  if (options.name != null) throw nameless("name");
  const factors = await givenFactors(options, (_, role) => Promise.reject(nameless(role)));
  const values = await rawEntry(source, options, signal);
  checkValues(values);
  checkRawSize(values, options.byteOffset == null);
  return withFactors(values, factors, options);
}

/**
 * @param {Source} source
 * @param {OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<ChosenTensor>}
 */
export async function chooseTable(source, options, signal) {
  const { name, dtype } = options;
  const asStored = readAsStored(options);
  if (options.shape != null) return chooseRaw(source, options, signal);
  if (options.byteOffset != null) throw fault(TypeError, "byteOffset needs dtype and shape");
  const model = await readModel(source, signal);
  const given = await givenFactors(options, (each) => named(model, each));
  const stored = await (name == null ? onlyTable(model, [...given.values()]) : named(model, name));
  checkValues(stored);
  if (stored.unnamedBytes && dtype == null) throw unsupportedDtype(stored);
  await checkNotForked(stored, signal);
  if (!asStored) return interpret(model, stored, given, options, signal);
  return withFactors(dtype == null ? stored : reinterpreted(stored, dtype, true), given, options);
}

/** @param {Model} model */
async function onlyTensor(model) {
  const tensors = await model.all();
  const saved = tensors.find((each) => each.saved);
  if (saved) return saved;
  if (tensors.length === 1) return tensors[0];
  throw fileError(model.source, `choose a tensor with name; ${listing(tensors)}`, TypeError);
}

/**
 * A tensor of any rank, which keeps the dtype and shape that the file gives it.
 * @param {Source} source
 * @param {OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<ChosenTensor>}
 */
export async function chooseTensor(source, options, signal) {
  const asStored = readAsStored(options);
  const model = await readModel(source, signal);
  const stored = await (options.name == null ? onlyTensor(model) : named(model, options.name));
  await checkNotForked(stored, signal);
  if (asStored || stored.shape.length < 2) return { values: stored, factors: [], blockSize: null };
  const choice = await interpret(model, stored, new Map(), {}, signal);
  if (choice.values === stored) return choice;
  throw encodingError(stored, `is packed in ${stored.dtype}; openTable unpacks it`);
}
