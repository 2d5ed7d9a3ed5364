// Where a file's bytes come from: a URL, a path, a Blob or memory.
import { fault, shown } from "../facade.js";
import { CHANGED, fileError } from "../common/errors.js";
import { readSettings } from "../common/options.js";
import { HttpSource } from "../http/http-source.js";

/**
 * @import { Limiter } from "../common/limiter.js"
 * @import { Settings, SourceOptions } from "../common/options.js"
 */

/**
 * @typedef {string | URL | Blob | ArrayBufferLike | ArrayBufferView} TableSource
 *
 * @typedef {object} Source
 * @property {string} name For messages.
 * @property {number} size Infinity until the first read.
 * @property {number} gap How many unwanted bytes are cheaper to read than another request is.
 * @property {Limiter} limiter
 * @property {(fileName: string) => Source | null} sibling A file in the same folder, at the same
 *   origin; null where there is no folder, as for a Blob or bytes.
 * @property {(start: number, end: number, signal?: AbortSignal) => AsyncIterable<Uint8Array>} read
 *   Ends early where the file does. A chunk is valid until the next is asked for.
 */

const CHUNK_BYTES = 2 ** 20;
const LOCAL_GAP = 4096;

// Two letters at least, since C:\x is a path.
const SCHEME = /^[a-z][a-z\d+.-]+:/i;

const pageAddress = () => globalThis.document?.baseURI ?? globalThis.location?.href;

/**
 * @param {string} name
 * @param {number} size
 * @param {Settings} settings
 * @param {(start: number, end: number) => Uint8Array | Promise<Uint8Array>} slice
 * @returns {Source}
 */
function slicedSource(name, size, { limiter }, slice) {
  /** @type {Source["read"]} */
  async function* read(start, end) {
    for (let at = start; at < Math.min(end, size); at += CHUNK_BYTES)
      yield slice(at, Math.min(at + CHUNK_BYTES, end));
  }
  return { name, size, gap: LOCAL_GAP, limiter, sibling: () => null, read };
}

/**
 * Each read opens the file anew, so that a table that is never closed holds no handle.
 * @param {string | URL} location
 * @param {Settings} settings
 * @returns {Source}
 */
function pathSource(location, settings) {
  // Not imports, which a bundler would try to resolve for the browser.
  const { open } = globalThis.process.getBuiltinModule("node:fs/promises");
  const { dirname, join, resolve } = globalThis.process.getBuiltinModule("node:path");
  const { fileURLToPath } = globalThis.process.getBuiltinModule("node:url");
  const path = typeof location === "string" ? resolve(location) : fileURLToPath(location);
  /** @type {string | undefined} */
  let firstVersion;

  return {
    name: String(location),
    size: Infinity,
    gap: LOCAL_GAP,
    limiter: settings.limiter,
    sibling: (fileName) => pathSource(join(dirname(path), fileName), settings),
    async *read(start, end) {
      const buffer = new Uint8Array(Math.min(CHUNK_BYTES, end - start));
      const file = await open(path);
      try {
        for (let at = start; at < end;) {
          const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, end - at), at);
          // After the read, so that a write during it shows.
          const { ino, size, mtimeMs } = await file.stat();
          const version = `${ino} ${size} ${mtimeMs}`;
          if (version !== (firstVersion ??= version)) throw new Error(CHANGED);
          this.size = size;
          if (bytesRead === 0) return;
          at += bytesRead;
          yield buffer.subarray(0, bytesRead);
        }
      } finally {
        await file.close();
      }
    },
  };
}

/**
 * @param {string} location
 * @param {Settings} settings
 */
function locatedSource(location, settings) {
  const hasFiles = globalThis.process?.getBuiltinModule !== undefined;
  if (hasFiles && !SCHEME.test(location)) return pathSource(location, settings);
  let url;
  try {
    url = new URL(location, hasFiles ? undefined : pageAddress());
  } catch {
    throw fault(TypeError, `the source ${shown(location)} is not a valid URL`);
  }
  return hasFiles && url.protocol === "file:"
    ? pathSource(url, settings)
    : new HttpSource(url, settings);
}

/**
 * @param {any} given
 * @param {SourceOptions} options Any others that it holds are ignored.
 * @returns {Source}
 */
export function sourceOf(given, options) {
  const settings = readSettings(options);
  // Tags, unlike instanceof, hold across realms.
  const tag = Object.prototype.toString.call(given).slice(8, -1);
  if (typeof given === "string" || tag === "URL") return locatedSource(String(given), settings);
  if (tag === "Blob" || tag === "File") {
    return slicedSource(
      given.name ?? "the Blob",
      given.size,
      settings,
      async (start, end) => new Uint8Array(await given.slice(start, end).arrayBuffer()),
    );
  }
  if (ArrayBuffer.isView(given) || tag.endsWith("ArrayBuffer")) {
    const bytes = bytesOf(ArrayBuffer.isView(given) ? given : new DataView(given));
    return slicedSource("the bytes", bytes.length, settings, (start, end) =>
      bytes.subarray(start, end),
    );
  }
  throw fault(TypeError, `the source must be a URL, a path, a Blob or bytes, not ${shown(given)}`);
}

/** @param {ArrayBufferView} view */
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/**
 * `source.read`, which heeds the signal, and whose failures name the source.
 * @param {Source} source
 * @param {number} start
 * @param {number} end
 * @param {AbortSignal} [signal]
 */
export async function* chunksOf(source, start, end, signal) {
  try {
    signal?.throwIfAborted();
    for await (const chunk of source.read(start, end, signal)) {
      signal?.throwIfAborted();
      yield chunk;
    }
  } catch (error) {
    signal?.throwIfAborted();
    // Node's fetch says only "fetch failed", and keeps the reason in `cause`.
    const { message = String(error), cause } = /** @type {Error & { cause?: Error }} */ (error);
    const text = cause?.message ? `${message}: ${cause.message}` : message;
    throw fileError(source, text, Error, { cause: error });
  }
}
