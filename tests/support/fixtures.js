// Replays the fixtures that tests/oracles/ writes. It needs nothing from Node, so browsers run it too.
//
// The first line names the framework. Each of the others is a case:
//   ["entry/function", arguments, a tensor or the name of an error class, tolerance?]
// A function of the core has no "entry/". A tensor is { t: [dtype, shape, values?], ...otherFields }.
// Its values are the entries of its typed array (bits, for 16-bit floats), with strings for numbers
// that JSON cannot hold. Left out, they are 1, 2, 3 and so on. The answer of topK or
// unique is an object of tensors, and that of a write in place is its first argument afterwards. JAX's
// `at(x, items).set(values)` is "jax/at.set", with the arguments of both calls.

export const FRAMEWORKS = ["numpy", "torch", "jax", "onnx", "tensorflow", "gguf"];

export const ARRAY_CLASSES = {
  bool: Uint8Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

function dataOf(dtype, shape, values) {
  if (dtype === "string") return [...values];
  const length = shape.reduce((size, n) => size * n, dtype.startsWith("complex") ? 2 : 1);
  values ??= Array.from({ length }, (_, i) => i + 1);
  // Any other dtype is a table's stored format, which is held as bytes.
  const Class = ARRAY_CLASSES[dtype] ?? Uint8Array;
  return Class.from(values, dtype.endsWith("int64") ? BigInt : Number);
}

/** Builds the tensors inside a value, and passes each outermost one through `place`. */
export function decode(value, place = (tensor) => tensor) {
  if (Array.isArray(value)) return value.map((each) => decode(each, place));
  if (typeof value !== "object" || value === null) return value;
  if (!value.t) {
    return Object.fromEntries(Object.entries(value).map(([k, each]) => [k, decode(each, place)]));
  }
  const { t, ...otherFields } = value;
  const [dtype, shape] = t;
  return place({ data: dataOf(...t), shape, dtype, ...decode(otherFields) });
}

function isClose(actual, expected, tolerance) {
  if (Object.is(actual, expected)) return true;
  if (tolerance === undefined || !Number.isFinite(expected)) return false;
  return Math.abs(actual - expected) <= tolerance * Math.max(Math.abs(expected), 1);
}

/** A converted result may be in a Float16Array, whose entries are not its bits. */
export const storedIn = ({ data, dtype }) =>
  dtype === "float16" ? new Uint16Array(data.buffer, data.byteOffset, data.length) : data;

const isSameTensor = (actual, expected, tolerance) =>
  actual.dtype === expected.dtype &&
  String(actual.shape) === String(expected.shape) &&
  actual.data.length === expected.data.length &&
  expected.data.every((value, i) => isClose(storedIn(actual)[i], value, tolerance));

export const tensorsIn = (result) => (result.indices ? Object.values(result) : [result]);

const IN_PLACE =
  /^(put|putAlongAxis|assign|scatter(Elements|ND|Slices)|numpy\/(put.*|.*\.at)|torch\/.*_)$/;

function callIn(module, [first, second], args) {
  if (!second) return module[first](...args);
  if (typeof module[first] !== "function") return module[first][second](...args);
  return module[first](...args.slice(0, 2))[second](...args.slice(2));
}

/** The storage of each tensor among the arguments, as text. */
const contentsOf = (args) =>
  args.flat().map((arg) => (arg?.data ? Array.from(arg.data, spelt).join() : ""));
const spelt = (value) => (Object.is(value, -0) ? "-0" : value);

/** Makes the call, and describes what it did if that is not what was expected. */
function mismatch(module, name, args, expected, tolerance) {
  const names = name.split("/").at(-1).split(".");
  const inPlace = IN_PLACE.test(name) && !args.at(-1).copy;
  const before = contentsOf(args);
  const changedFrom = (first) => contentsOf(args).some((now, i) => i >= first && now !== before[i]);
  let result;
  try {
    result = callIn(module, names, args);
  } catch (error) {
    if (changedFrom(0)) return `changed an argument, and threw ${error}`;
    // The library's own errors start with the function's name; an accidental TypeError does not.
    const isNamed = new RegExp(`^[\\w.]*\\b${names.at(-1)}: `).test(error.message);
    return error.name === expected && isNamed ? undefined : `threw ${error}`;
  }
  if (inPlace !== (result === args[0]))
    return `${inPlace ? "did not return" : "returned"} its data`;
  if (changedFrom(inPlace ? 1 : 0)) return "changed an argument that it should leave alone";
  const [found, wanted] = [result, decode(expected)].map(tensorsIn);
  const isSame = (each, i) => isSameTensor(found[i], each, tolerance);
  if (typeof expected !== "string" && found.length === wanted.length && wanted.every(isSame))
    return;
  const described = ({ dtype, shape, data }) =>
    `${dtype} [${shape}] of ${data.slice(0, 50).join(" ")}`;
  return `gave ${found.map(described).join(" and ")}`;
}

/** Strings cannot be resident, nor packed integers whose rows share a byte. */
const staysPlain = ({ dtype, shape }) =>
  dtype === "string" || (/int[24]$/.test(dtype) && (shape.at(-1) * dtype.at(-1)) % 8 !== 0);

/** A `loadEntry` for hosts that can resolve the package's name. */
export const importEntry = (entry) => import(entry ? `ndgather/${entry}` : "ndgather");

/**
 * Runs every case with plain inputs, then with resident ones. `loadEntry` gives the module for a
 * dialect's name, or the core for "". Each failure is a description of one case.
 * @returns {Promise<{ count: number, failures: string[] }>}
 */
export async function replay(text, loadEntry) {
  const { upload } = await loadEntry("");
  const lines = text.trim().split("\n").slice(1);
  const failures = [];
  for (const [i, line] of lines.entries()) {
    const [name, args, expected, tolerance] = JSON.parse(line);
    const [, entry = ""] = name.split("/").reverse();
    const module = await loadEntry(entry);
    const owned = [];
    const resident = (x) => (staysPlain(x) ? x : owned[owned.push(upload(x)) - 1]);
    const attempt = (label, place) => {
      const found = mismatch(module, name, decode(args, place), expected, tolerance);
      return found && `line ${i + 2}, ${label} inputs: ${found}\n  ${line.slice(0, 1000)}`;
    };
    const failure = attempt("plain") ?? attempt("resident", resident);
    for (const tensor of owned) tensor.dispose();
    if (failure) failures.push(failure);
  }
  return { count: lines.length, failures };
}
