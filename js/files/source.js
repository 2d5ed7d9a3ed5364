// Where a file's bytes come from: a URL, a path, a Blob or memory.
import { fault, shown } from "../generated/core.js";
import { CHANGED, fileFault } from "./faults.js";
import { HttpSource } from "./http.js";

/**
 * @typedef {string | URL | Blob | ArrayBufferLike | ArrayBufferView} TableSource
 *
 * @typedef {object} Source
 * @property {string} name For messages.
 * @property {number} size Known after the first read; Infinity if a server does not tell.
 * @property {number} gap How many unwanted bytes are cheaper to read than another request is.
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
 * @param {(start: number, end: number) => Uint8Array | Promise<Uint8Array>} slice
 * @returns {Source}
 */
function slicedSource(name, size, slice) {
  /** @type {Source["read"]} */
  async function* read(start, end) {
    for (let at = start; at < Math.min(end, size); at += CHUNK_BYTES)
      yield slice(at, Math.min(at + CHUNK_BYTES, end));
  }
  return { name, size, gap: LOCAL_GAP, read };
}

/**
 * Each read opens the file anew, so that a table that is never closed holds no handle.
 * @param {string | URL} location
 * @returns {Source}
 */
function pathSource(location) {
  // Not imports, which a bundler would try to resolve for the browser.
  const { open } = globalThis.process.getBuiltinModule("node:fs/promises");
  const { resolve } = globalThis.process.getBuiltinModule("node:path");
  const path = typeof location === "string" ? resolve(location) : location;
  /** @type {string | undefined} */
  let firstVersion;

  return {
    name: String(location),
    size: Infinity,
    gap: LOCAL_GAP,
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
 * @param {Record<string, string>} [headers]
 */
function locatedSource(location, headers) {
  const hasFiles = globalThis.process?.getBuiltinModule !== undefined;
  if (hasFiles && !SCHEME.test(location)) return pathSource(location);
  let url;
  try {
    url = new URL(location, hasFiles ? undefined : pageAddress());
  } catch {
    throw fault(TypeError, `the source ${shown(location)} is not a valid URL`);
  }
  return hasFiles && url.protocol === "file:" ? pathSource(url) : new HttpSource(url, headers);
}

/**
 * @param {any} given
 * @param {Record<string, string>} [headers]
 * @returns {Source}
 */
export function sourceOf(given, headers) {
  // Tags, unlike instanceof, hold across realms.
  const tag = Object.prototype.toString.call(given).slice(8, -1);
  if (typeof given === "string" || tag === "URL") return locatedSource(String(given), headers);
  if (tag === "Blob" || tag === "File") {
    return slicedSource(
      given.name ?? "the Blob",
      given.size,
      async (start, end) => new Uint8Array(await given.slice(start, end).arrayBuffer()),
    );
  }
  if (ArrayBuffer.isView(given) || tag.endsWith("ArrayBuffer")) {
    const bytes = bytesOf(ArrayBuffer.isView(given) ? given : new DataView(given));
    return slicedSource("the bytes", bytes.length, (start, end) => bytes.subarray(start, end));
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
    const { message, cause } = /** @type {Error & { cause?: Error }} */ (error);
    const text = cause?.message ? `${message}: ${cause.message}` : message;
    throw fileFault(source, text, Error, { cause: error });
  }
}
