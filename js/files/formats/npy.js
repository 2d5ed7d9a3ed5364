// The header of NumPy's .npy, which is a Python dict.
import { fileError } from "../common/errors.js";
import { MAX_RANK, withinLimit } from "../common/limits.js";

/** @type {Record<string, string>} */
const KINDS = { f: "float", i: "int", u: "uint", c: "complex" };

/** NumPy has no word for the floats of ml_dtypes, and saves them as so many bytes. */
const UNNAMED = /^[<>|=]?(?:V([12])|f1)$/;

/** @param {string | undefined} descr Undefined for a list of fields. */
function dtypeOf(descr) {
  if (descr === undefined) return "structured";
  if (/^[<>|=]?b1$/.test(descr)) return "bool";
  const [, kind, bytes] = /^[<>|=]?([fiuc])(\d+)$/.exec(descr) ?? [];
  // In quotes, so that no other spelling passes for a dtype of ours and loses its byte order.
  return kind && !UNNAMED.test(descr) ? KINDS[kind] + 8 * Number(bytes) : `'${descr}'`;
}

/**
 * @param {import("./cursor.js").Cursor} cursor
 * @param {string} tuple What stands between the brackets.
 */
function readShape(cursor, tuple) {
  const sizes = tuple.split(",", MAX_RANK + 2).map((size) => size.trim());
  if (sizes.at(-1) === "") sizes.pop();
  withinLimit(cursor.source, sizes.length, "axes in a shape");
  // Python 2 wrote sizes as 10L.
  if (sizes.every((size) => /^\d{1,15}\s*L?$/.test(size))) return sizes.map((n) => parseInt(n));
  throw cursor.malformed("its shape is not a tuple of sizes");
}

/** @type {import("./header.js").HeaderReader} */
export function readNpy(cursor) {
  cursor.skip("\x93NUMPY".length);
  const version = cursor.uint16() & 0xff;
  if (version < 1 || version > 3)
    throw fileError(cursor.source, `.npy version ${version} is not supported; 1 to 3 are`);
  const dict = cursor.text(version === 1 ? cursor.uint16() : cursor.uint32());

  const descr = /["']descr["']\s*:\s*(?:["']([^"']{0,32})["']|\[)/.exec(dict);
  const order = /["']fortran_order["']\s*:\s*(True|False)/.exec(dict);
  const shape = /["']shape["']\s*:\s*\(([\d\s,L]*)\)/.exec(dict);
  if (!descr || !order || !shape || !dict.trimEnd().endsWith("}"))
    throw cursor.malformed("it is not a dict of descr, fortran_order and shape");

  const unnamed = UNNAMED.exec(descr[1] ?? "");
  const tensor = {
    name: null,
    dtype: dtypeOf(descr[1]),
    shape: readShape(cursor, shape[1]),
    unnamedBytes: unnamed ? Number(unnamed[1] ?? 1) : undefined,
    start: cursor.position,
    bigEndian: descr[1]?.startsWith(">"),
    columnMajor: order[1] === "True",
  };
  return { tensors: [tensor], alignment: 1 };
}
