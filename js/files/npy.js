// The header of NumPy's .npy, which is a Python dict.
import { fileFault } from "./faults.js";

/** @type {Record<string, string>} */
const KINDS = { f: "float", i: "int", u: "uint", c: "complex" };

/** @type {import("./header.js").HeaderReader} */
export function readNpy(cursor) {
  cursor.skip("\x93NUMPY".length);
  const version = cursor.uint16() & 0xff;
  if (version < 1 || version > 3)
    throw fileFault(cursor.source, `.npy version ${version} is not supported; 1 to 3 are`);
  const dict = cursor.text(version === 1 ? cursor.uint16() : cursor.uint32());

  const descr = /["']descr["']:\s*(?:["']([^"']*)["']|\[)/.exec(dict);
  const order = /["']fortran_order["']:\s*(True|False)/.exec(dict);
  // Python 2 wrote sizes as 10L.
  const shape = /["']shape["']:\s*\(([\d\s,L]*)\)/.exec(dict);
  if (!descr || !order || !shape || !dict.endsWith("\n"))
    throw cursor.malformed("it is not a line with descr, fortran_order and shape");

  const [, byteOrder, kind, bytes] = /^([<>|=]?)([fiuc])(\d+)$/.exec(descr[1]) ?? [];
  const tensor = {
    name: null,
    dtype: kind ? KINDS[kind] + 8 * Number(bytes) : (descr[1] ?? "structured"),
    shape: (shape[1].match(/\d+/g) ?? []).map(Number),
    start: cursor.position,
    bigEndian: byteOrder === ">",
    columnMajor: order[1] === "True",
  };
  return { tensors: [tensor], alignment: 1 };
}
