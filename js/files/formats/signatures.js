// Tells what a file is by its first bytes.
import { shown } from "../facade.js";
import { fileError } from "../common/errors.js";

/* eslint-disable no-control-regex -- The patterns are of bytes. */

const SIGNATURE_BYTES = 256;

/** @type {[RegExp, "gguf" | "npy" | "index" | "safetensors"][]} */
const FORMATS = [
  [/^GGUF/, "gguf"],
  [/^\x93NUMPY/, "npy"],
  // The length that opens safetensors may look like a brace, but it always has a zero byte.
  [/^[ \t\r\n]*\{[^\0]*$/, "index"],
  [/^.{8}([ \t\r\n]*\{|[ \t\r\n]+$)/s, "safetensors"],
];

const LFS_POINTER = "a Git LFS pointer, which `git lfs pull` would replace";
const PAGE = "an HTML or XML page";
const ZIP = "a zip archive, as .npz and PyTorch's .pt and .bin are";
const ONNX =
  "an ONNX model (.onnx). Save its weights as external data, and open that file with the " +
  "initializer's dtype and shape, and its offset as byteOffset";

/** @type {[RegExp, string][]} What often arrives in place of a model file. */
const OTHER_FILES = [
  [/^$/, "an empty file"],
  [/^version https:\/\/git-lfs/, LFS_POINTER],
  [/^(\xef\xbb\xbf)?\s*</, PAGE],
  [/^PK/, ZIP],
  // Protocol Buffers: ir_version, then another field of ModelProto.
  [/^\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a\x42]/, ONNX],
  [/^.{1,8}$/s, "a file cut short"],
];

// Raw rows may start with any bytes, so these patterns are too long to match by chance.

/** @type {[RegExp, string][]} */
const NOT_RAW_ROWS = [
  [/^version https:\/\/git-lfs/, LFS_POINTER],
  [/^(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)/i, PAGE],
];

/** @type {[RegExp, string][]} Rows may lie further on in these. */
const CONTAINERS = [
  [/^PK\x03\x04/, ZIP],
  [/^(GGUF|\x93NUMPY|.{4}\0{4}\{")/s, "a file with a header; leave out shape, or give byteOffset"],
];

/** @param {Uint8Array} bytes */
const asLatin1 = (bytes) => String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));

/**
 * @template T
 * @param {[RegExp, T][]} signatures
 * @param {Uint8Array} bytes
 */
function match(signatures, bytes) {
  const start = asLatin1(bytes);
  return signatures.find(([pattern]) => pattern.test(start))?.[1];
}

/**
 * @param {{ name: string }} source
 * @param {Uint8Array} bytes The start of the file.
 */
export function formatOf(source, bytes) {
  const format = match(FORMATS, bytes);
  if (format) return format;
  const found =
    match(OTHER_FILES, bytes) ??
    `an unsupported format that starts with ${shown(asLatin1(bytes).slice(0, 16))}; ` +
      "for raw rows, give dtype and shape";
  throw fileError(source, `expected safetensors, GGUF or .npy, but found ${found}`);
}

/**
 * @param {{ name: string }} source
 * @param {Uint8Array} bytes The start of the file.
 * @param {boolean} hasOffset Whether the user has said where the rows start.
 */
export function checkRaw(source, bytes, hasOffset) {
  const found = match(hasOffset ? NOT_RAW_ROWS : [...NOT_RAW_ROWS, ...CONTAINERS], bytes);
  if (found) throw fileError(source, `expected raw rows, but found ${found}`);
}
