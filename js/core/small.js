// The way round the engine for a take of a few runs, such as one token's row. It allocates only its
// result. It gives up on anything unusual, errors included, and leaves that to the general path.
import { INT32, kindOf, lengthOf } from "./dtypes.js";
import { SMALL_BYTES } from "./lowering.js";
import { machine } from "./module.js";
import { MAX_RANK } from "./nested.js";
import { FROM_END, MODES } from "./options.js";
import { Resident } from "./resident.js";
import { Tensor } from "./tensor.js";

/** @typedef {ReturnType<typeof machine>} Machine */

/** @type {(value: unknown) => value is number} */
const isWord = (value) => typeof value === "number" && (value | 0) === value;

/**
 * Writes a row-major tensor's dtype, address, length, rank and shape at the word `at`, as an
 * ndg_dense, and returns the kind of its array.
 * @param {Machine} vm
 * @param {any} x
 * @param {number} at
 * @param {number} inboxOffset Where it goes, unless it is resident.
 */
function describe(vm, x, at, inboxOffset) {
  if (typeof x !== "object" || x === null || Array.isArray(x)) return;
  const bare = ArrayBuffer.isView(x);
  const address = !bare && Resident.is(x) ? Resident.addressOf(x) : -1;
  if (address === 0) return;
  const data = bare ? x : x.data;
  const kind = kindOf(data);
  if (!kind) return;
  const { dtype } = kind;
  const { words } = vm;
  if (bare) {
    words[at + 3] = 1;
    words[at + 4] = lengthOf(data);
  } else {
    const shape = x.dims ?? x.shape;
    if (
      (x.strides ?? x.stride ?? x.offset) != null ||
      (x.dtype ?? x.type ?? dtype.name) !== dtype.name
    )
      return;
    const rank = Array.isArray(shape) ? shape.length : MAX_RANK + 1;
    if (rank > MAX_RANK) return;
    words[at + 3] = rank;
    for (let axis = 0; axis < rank; axis++) {
      const size = shape[axis];
      if (!isWord(size)) return;
      words[at + 4 + axis] = size;
    }
  }
  const length = lengthOf(data);
  if (address < 0) {
    // A view of the module's memory is copied too, so that it cannot overlap `out`.
    if (length === 0 || length > SMALL_BYTES >> dtype.shift) return;
    vm.inbox(kind).set(data, inboxOffset >> dtype.shift);
  }
  words[at] = dtype.code;
  words[at + 1] = address < 0 ? vm.inboxAt + inboxOffset : address;
  words[at + 2] = length < 2 ** 31 ? length : 0;
  return kind;
}

/**
 * The same for one index, or a short array of them.
 * @param {Machine} vm
 * @param {unknown} indices
 * @param {number} at
 */
function describeNumbers({ words, inboxAt }, indices, at) {
  const isList = Array.isArray(indices);
  const length = isList ? indices.length : 1;
  if (length > MAX_RANK) return false;
  const address = inboxAt + SMALL_BYTES;
  for (let i = 0; i < length; i++) {
    const index = isList ? indices[i] : indices;
    if (!isWord(index)) return false;
    words[(address >> 2) + i] = index;
  }
  words[at] = INT32.code;
  words[at + 1] = address;
  words[at + 2] = words[at + 4] = length;
  words[at + 3] = isList ? 1 : 0;
  return true;
}

const DENSE_WORDS = 4 + MAX_RANK;

/**
 * @param {unknown} x
 * @param {unknown} indices
 * @param {any} options
 * @returns {Tensor<any> | undefined}
 */
export function takeSmall(x, indices, options) {
  let axis = null;
  let out = null;
  let mode = 0;
  if (options != null) {
    if (options.constructor !== Object) return;
    for (const name in options) if (name !== "axis" && name !== "mode" && name !== "out") return;
    ({ axis, out } = options);
    if (out != null && (typeof out !== "object" || !Resident.is(out) || out === x)) return;
    if (options.mode != null) mode = MODES.indexOf(options.mode);
    if (mode < 0 || (axis != null && !isWord(axis))) return;
  }
  const vm = machine();
  const turn = vm.takeTurn();
  const first = vm.smallAt >> 2;
  const kind = describe(vm, x, first, 0);
  if (!kind) return;
  const second = first + DENSE_WORDS;
  if (!describeNumbers(vm, indices, second) && !describe(vm, indices, second, SMALL_BYTES)) return;
  const third = second + DENSE_WORDS;
  if (out && !describe(vm, out, third, 0)) return;
  // A getter that called the library may have overwritten or freed what has been described.
  if (vm.turn !== turn) return;
  const fromEnd = Number(FROM_END[mode]);
  if (!vm.wasm.take_small(mode, fromEnd, axis == null ? 0 : 1, axis ?? 0, out ? 1 : 0)) return;
  if (out) return out;

  const { words } = vm;
  const result = third + DENSE_WORDS;
  const shape = new Array(words[result + 3]);
  for (let a = 0; a < shape.length; a++) shape[a] = words[result + 4 + a];
  return new Tensor(vm.copyOut(kind, words[result + 1], words[result + 2]), shape, kind.dtype.name);
}
