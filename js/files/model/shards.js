// The tensors that a source leads to: those of its own file, and of the model's other shards.
import { shown } from "../facade.js";
import { fileError } from "../common/errors.js";
import { listing } from "../formats/entries.js";
import { readHeader } from "../formats/header.js";

/**
 * @import { StoredTensor, TensorSummary } from "../formats/entries.js"
 * @import { Split } from "../formats/header.js"
 * @import { Source } from "../source/source.js"
 */

/**
 * @typedef {Awaited<ReturnType<typeof readHeader>>} File
 *
 * @typedef {object} Model Reads no more headers than it must.
 * @property {Source} source
 * @property {string} [defaultName] Of the embedding table.
 * @property {(name: string) => Promise<StoredTensor | undefined>} find
 * @property {() => Promise<StoredTensor[]>} list All that can be reached.
 * @property {() => Promise<StoredTensor[]>} all The whole model's, or else an error. A default is
 *   chosen
 *   only from these: the one matrix of a shard is seldom the embedding table.
 * @property {() => TensorSummary[]} known Those that the headers read so far have shown.
 * @property {() => Promise<boolean>} readAllNames Adds the rest to `known`; false if they are out
 *   of reach.
 */

const SHARD_NAME = /^(.*)-(\d+)-of-(\d+)(\.\w+)?\.(safetensors|gguf)$/;
const LATER_LAYER = /(^|\.)(lm_head|(layers?|blocks?|h)\.\d+)\./;
/** A store answers 403 for a file that it lacks, unless its files may be listed. */
const NO_SUCH_FILE = /ENOENT|HTTP 40[34]/;

/** @param {Source} source */
function fileNameOf({ name }) {
  const last = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);
  try {
    return name.includes("://") ? decodeURIComponent(last) : last;
  } catch {
    return last;
  }
}

/** @param {unknown} error */
const isNotFound = (error) => NO_SUCH_FILE.test(String(error));

/**
 * @param {File} file
 * @param {string} name
 */
const findIn = ({ tensors }, name) => tensors.find((each) => each.name === name);

/**
 * Gives a function that reads the header of a file beside this one, once.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
function siblingReader(source, signal) {
  /** @type {Map<string, File>} */
  const files = new Map();
  /**
   * @param {string} fileName
   * @param {string} purpose
   */
  return async (fileName, purpose, stop = signal) => {
    const need = `${shown(fileName)} is needed ${purpose}`;
    const sibling = source.sibling(fileName);
    if (!sibling) throw fileError(source, `${need}; only a path or a URL leads to other files`);
    try {
      const file = files.get(fileName) ?? (await readHeader(sibling, stop));
      files.set(fileName, file);
      return file;
    } catch (cause) {
      stop.throwIfAborted();
      const { message } = /** @type {Error} */ (cause);
      throw fileError(source, `${need}: ${message}`, Error, { cause });
    }
  };
}

/**
 * Reads several headers at a time, and keeps their order.
 * @template T
 * @param {Source} source
 * @param {T[]} shards
 * @param {AbortSignal} signal
 * @param {(shard: T, stop: AbortSignal) => Promise<File>} read
 */
async function readEach({ limiter }, shards, signal, read) {
  /** @type {Map<T, File>} */
  const files = new Map();
  await limiter.each(shards, signal, async (shard, stop) => {
    files.set(shard, await read(shard, stop));
  });
  return shards.map((shard) => /** @type {File} */ (files.get(shard)));
}

/**
 * @param {File} file
 * @returns {Model}
 */
function wholeModel(file) {
  const { source, defaultName, tensors } = file;
  const list = async () => tensors;
  const find = async (/** @type {string} */ name) => findIn(file, name);
  return {
    source,
    defaultName,
    find,
    list,
    all: list,
    known: () => tensors,
    readAllNames: async () => true,
  };
}

/**
 * @param {Source} source Of model.safetensors.index.json.
 * @param {Map<string, string>} shards
 * @param {AbortSignal} signal
 * @returns {Model}
 */
function indexedModel(source, shards, signal) {
  const readSibling = siblingReader(source, signal);
  /** @type {(name: string) => never} */
  const misplaced = (name) => {
    const text = `the index puts ${shown(name)} in ${shown(shards.get(name))}, which lacks it`;
    throw fileError(source, text);
  };

  /** @param {string} name */
  async function find(name) {
    const fileName = shards.get(name);
    if (fileName === undefined) return undefined;
    return findIn(await readSibling(fileName, `for ${shown(name)}`), name) ?? misplaced(name);
  }

  async function list() {
    const fileNames = [...new Set(shards.values())].sort();
    const files = await readEach(source, fileNames, signal, (fileName, stop) =>
      readSibling(fileName, "to list the tensors, or to choose one without name", stop),
    );
    const tensors = files.flatMap((file, i) =>
      file.tensors.filter(({ name }) => shards.get(String(name)) === fileNames[i]),
    );
    const found = new Set(tensors.map(({ name }) => name));
    for (const name of shards.keys()) if (!found.has(name)) misplaced(name);
    return tensors;
  }

  const known = () => Array.from(shards.keys(), (name) => ({ name }));
  return { source, find, list, all: list, known, readAllNames: async () => true };
}

/**
 * One shard of safetensors, which only the index links to the others.
 * @param {File} file
 * @param {string[]} indexNames What the index may be called, the likeliest first.
 * @param {AbortSignal} signal
 * @returns {Model}
 */
function shardModel(file, indexNames, signal) {
  const { source, tensors } = file;
  const readSibling = siblingReader(source, signal);
  /** @type {Model | undefined} */
  let indexed;

  /** @param {string} purpose */
  async function readIndex(purpose) {
    const [usual, other] = indexNames;
    const index = await readSibling(usual, purpose).catch((error) => {
      if (other && isNotFound(error)) return readSibling(other, `(or ${shown(usual)}) ${purpose}`);
      throw error;
    });
    if (!index.shards) throw fileError(index.source, "expected an index of shards");
    return (indexed ??= indexedModel(index.source, index.shards, signal));
  }

  /** @param {string} name */
  const findElsewhere = async (name) =>
    (indexed ?? (await readIndex(`to find ${shown(name)}, which this shard lacks`))).find(name);

  return {
    ...wholeModel(file),
    find: async (name) => findIn(file, name) ?? findElsewhere(name),
    async all() {
      const advice = `choose a tensor with name, or open ${shown(indexNames[0])}`;
      const text = `this looks like one shard of a model, so ${advice}; ${listing(tensors)}`;
      throw fileError(source, text, TypeError);
    },
    known: () => indexed?.known() ?? tensors,
    async readAllNames() {
      if (!source.sibling(indexNames[0])) return false;
      try {
        return Boolean(await readIndex("to find the scales of a table"));
      } catch (error) {
        if (isNotFound(error)) return false;
        throw error;
      }
    },
  };
}

/**
 * A split GGUF has no index, so its parts are searched in turn.
 * @param {File} file
 * @param {Split} split
 * @param {AbortSignal} signal
 * @returns {Model}
 */
function splitModel(file, split, signal) {
  const { source, defaultName } = file;
  const readSibling = siblingReader(source, signal);
  const prefix = SHARD_NAME.exec(fileNameOf(source))?.[1];
  const digits = (/** @type {number} */ number) => String(number).padStart(5, "0");
  /** @param {number} part */
  const partName = (part) => `${prefix ?? "*"}-${digits(part)}-of-${digits(split.parts)}.gguf`;
  const parts = Array.from({ length: split.parts }, (_, i) => 1 + i);
  const here = `as this is only part ${split.part} of ${split.parts} of a split GGUF`;
  const canFollow = prefix !== undefined && source.sibling(partName(1)) !== null;
  const seen = new Set([file]);

  /**
   * @param {number} part
   * @param {string} purpose
   */
  async function readPart(part, purpose, stop = signal) {
    if (part === split.part) return file;
    if (!canFollow) {
      const need = `another part, such as ${shown(partName(part))}, is needed ${purpose}, ${here}`;
      throw fileError(source, `${need}; open one by a path or a URL, under its original name`);
    }
    const other = await readSibling(partName(part), `${purpose}, ${here}`, stop);
    const found = other.split;
    if (found?.part === part && found.parts === split.parts && found.tensors === split.tensors) {
      seen.add(other);
      return other;
    }
    throw fileError(other.source, `this is not part ${part} of the model in ${source.name}`);
  }

  /** @param {string} name */
  async function find(name) {
    for (const part of new Set([split.part, ...parts])) {
      const other = await readPart(part, `to find ${shown(name)}`);
      const entry = findIn(other, name);
      if (entry) return entry;
    }
  }

  async function all() {
    const files = await readEach(source, parts, signal, (part, stop) =>
      readPart(part, "to list the tensors", stop),
    );
    return files.flatMap(({ tensors }) => tensors);
  }

  const list = canFollow ? all : async () => file.tensors;
  const known = () => [...seen].flatMap(({ tensors }) => tensors);
  const readAllNames = async () => canFollow && Boolean(await all());
  return { source, defaultName, find, list, all, known, readAllNames };
}

/**
 * What the index may be called, if a safetensors file is a shard. Its header does not say, so this
 * goes by its name, or by its having matrices only of the layers that follow an embedding.
 * @param {File} file
 */
function indexNamesFor({ source, tensors }) {
  const [, prefix, , count, suffix = ""] = SHARD_NAME.exec(fileNameOf(source)) ?? [];
  if (Number(count) > 1) {
    const stem = prefix.replace(/\.safetensors$/, "") + suffix;
    // The index of a variant, such as model.fp16, has that word last.
    const [, base, variant] = /^(.+)\.(\w+)$/.exec(stem) ?? [];
    const others = variant ? [`${base}.safetensors.index.${variant}.json`] : [];
    return [`${stem}.safetensors.index.json`, ...others];
  }
  const matrices = tensors.filter(({ shape }) => shape.length === 2);
  const areAfterEmbedding = matrices.every(({ name }) => LATER_LAYER.test(String(name)));
  return matrices.length > 0 && areAfterEmbedding ? ["model.safetensors.index.json"] : null;
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<Model>}
 */
export async function readModel(source, signal) {
  const file = await readHeader(source, signal);
  if (file.shards) return indexedModel(source, file.shards, signal);
  if (file.split) return splitModel(file, file.split, signal);
  const indexNames = file.format === "safetensors" && indexNamesFor(file);
  return indexNames ? shardModel(file, indexNames, signal) : wholeModel(file);
}
