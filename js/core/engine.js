// Drives the C library: describes an operation, then serves its requests until it ends. The caller's
// getters have all run by then, but for any on a subclass of a typed array. wasm/exports.c is the other side.
import { ELEMENT_TYPES, IOTA, STRING, kindFor, lengthOf } from "./dtypes.js";
import { ShapeError, fault, list } from "./errors.js";
import { failure } from "./failures.js";
import { moveRuns, moveStrings } from "./host-moves.js";
import { machine } from "./module.js";
import { checkArraySize } from "./nested.js";
import { DEFAULT_RULE } from "./options.js";
import { Resident } from "./resident.js";
import { sameShape } from "./shapes.js";
import { Tensor } from "./tensor.js";
import { currentData } from "./view.js";

/**
 * @import { ArrayKind, ElementType, Numbers } from "./dtypes.js"
 * @import { Out, Rule } from "./options.js"
 * @import { View } from "./view.js"
 * @typedef {{ dtype: ElementType, kind: ArrayKind, shape: number[], length: number }} Layout
 * @typedef {Layout & { turn: number }} Job
 */

// In the order of wasm/exports.c.
export const [
  COPY,
  TAKE,
  TAKE_ALONG_AXIS,
  GATHER_ELEMENTS,
  GATHER_ND,
  AS_STRIDED,
  COUNT,
  COMPRESS,
  INDEX,
  GATHER_SLICES,
] = Array(10).keys();
const [OK, FETCH, DELIVER, MOVE] = Array(4).keys();

/** An input up to this size is copied in whole, which costs less than asking what is needed. */
export const SMALL_BYTES = 4096;

/** @param {View} view */
export const isInMemory = (view) => view.owner !== null || view.data.buffer === machine().buffer;

/**
 * The module holds one job, so one that another has interrupted cannot go on.
 * @param {number} turn
 */
function checkTurn(turn) {
  if (machine().turn !== turn)
    throw fault(TypeError, "a getter on a typed array called the library in mid-call");
}

/**
 * Describes the tensors in the message, from `at` on, and returns where that ends.
 * @param {ReturnType<typeof machine>} vm
 * @param {View[]} views
 * @param {number} at
 */
function writeTensors(vm, views, at) {
  const { message } = vm;
  let inboxUsed = 0;
  for (let i = 0; i < views.length; i++) {
    const view = views[i];
    const { shape, strides, dtype, length, owner } = view;
    const data = currentData(view);
    const bytes = length * (1 << dtype.shift);
    let address = 0;
    if (owner) {
      address = Resident.addressOf(owner);
    } else if (dtype === STRING || dtype === IOTA) {
      // There are no bytes to reach.
    } else if (
      bytes <= SMALL_BYTES &&
      inboxUsed + bytes <= vm.inboxBytes &&
      lengthOf(data) === length
    ) {
      vm.inbox(view.kind).set(data, inboxUsed >> dtype.shift);
      address = vm.inboxAt + inboxUsed;
      inboxUsed += (bytes + 15) & ~15;
    } else if (data.buffer === vm.buffer) {
      address = data.byteOffset;
    }
    const rank = shape.length;
    message[at] = dtype.code;
    message[at + 1] = address;
    message[at + 2] = dtype.parts === 1 ? length : length / 2;
    message[at + 3] = view.offset;
    message[at + 4] = rank;
    at += 5;
    for (let axis = rank - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
      message[at + axis] = shape[axis];
      // Only in an empty tensor, or one that will be refused, can the product be too large.
      message[at + rank + axis] = strides ? strides[axis] : stride < 2 ** 53 ? stride : 1;
    }
    at += 2 * rank;
  }
  return at;
}

/**
 * Writes the operation into the message, and has it lowered.
 * @param {number} operation
 * @param {View[]} views
 * @param {readonly number[]} args
 * @param {Rule} rule
 * @returns {Job}
 */
function lower(operation, views, args, rule) {
  const vm = machine();
  const turn = vm.takeTurn();
  const { message } = vm;
  message[0] = rule.mode;
  message[1] = rule.fromEnd ? 1 : 0;
  message[2] = message[3] = message[4] = 0;
  if (rule.ignored !== null)
    message.set([1n, rule.ignored >> 32n, rule.ignored & 0xffffffffn].map(Number), 2);
  let at = writeTensors(vm, views, 5);
  for (let i = 0; i < args.length; i++) message[at++] = args[i];

  const x = views[0];
  if (rule.fill && x.dtype !== STRING && x.dtype !== IOTA) {
    const { Class } = kindFor(x.dtype);
    new Class(vm.buffer, vm.fillAt, x.dtype.parts).set(rule.fill);
  }
  checkTurn(turn);
  const status = vm.wasm.lower(operation, views.length, at);
  if (status !== OK) throw failure(status, message, views, rule.fromEnd);
  const dtype = ELEMENT_TYPES[message[0] | 0];
  const shape = new Array(message[2] | 0);
  for (let axis = 0; axis < shape.length; axis++) shape[axis] = smallIfPossible(message[3 + axis]);
  const length = smallIfPossible(message[1] * dtype.parts);
  const kind = dtype === x.dtype ? x.kind : kindFor(dtype);
  return { dtype, kind, shape, length, turn };
}

/**
 * The same number, in the form that engines index arrays with fastest.
 * @param {number} value
 */
const smallIfPossible = (value) => (value < 2 ** 30 ? value | 0 : value);

/**
 * @param {Layout} layout
 * @returns {Numbers}
 */
export function newArray({ dtype, kind, shape, length }) {
  if (dtype === STRING) checkArraySize([length], "the result");
  try {
    return new kind.Class(length);
  } catch (cause) {
    const size = `${dtype.name} ${list(shape)} takes ${(length / dtype.parts) * dtype.bytes} bytes`;
    throw fault(
      RangeError,
      `the result is too large: ${size}, above this host's limit for one array`,
      { cause },
    );
  }
}

/**
 * Runs the lowered operation.
 * @param {View[]} views
 * @param {Rule} rule
 * @param {Job} layout
 * @param {Numbers | null} given Where to put the result.
 * @param {number} address Of `given`, if it is in the module's memory; else 0.
 * @returns {Numbers}
 */
function serve(views, rule, layout, given, address) {
  const vm = machine();
  const { message, wasm } = vm;
  let result = given;
  checkTurn(layout.turn);
  for (let status = wasm.start(address); status !== OK; status = wasm.step()) {
    if (status > MOVE) throw failure(status, message, views, rule.fromEnd);
    const { data, dtype } = views[message[0]];
    const at = message[1] | 0;
    const offset = smallIfPossible(message[2]);
    const bytes = smallIfPossible(message[3]);
    if (status === FETCH) {
      vm.bytes.set(new Uint8Array(data.buffer, data.byteOffset + offset, bytes), at);
    } else if (status === DELIVER) {
      if (!result && bytes === layout.length * (1 << layout.dtype.shift)) {
        result = vm.copyOut(layout.kind, at, layout.length);
      } else {
        result ??= newArray(layout);
        new Uint8Array(result.buffer, result.byteOffset + offset, bytes).set(
          new Uint8Array(vm.buffer, at, bytes),
        );
      }
    } else {
      result ??= newArray(layout);
      const offsets = new (message[5] ? Float64Array : Int32Array)(vm.buffer, at, message[4]);
      if (dtype === STRING) {
        moveStrings(
          /** @type {any} */ (result),
          offset,
          /** @type {any} */ (data),
          offsets,
          bytes,
          rule.fill?.[0],
        );
      } else {
        const fill = message[6] ? new Uint8Array(vm.buffer, vm.fillAt, dtype.bytes) : null;
        moveRuns(result, offset, data, offsets, bytes, fill);
      }
    }
    checkTurn(layout.turn);
    if (message[7]) break;
  }
  return result ?? newArray(layout);
}

/** @param {ArrayBufferLike} buffer */
const isShared = (buffer) => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
export function overlap(a, b) {
  if (!(a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength))
    return false;
  return a.buffer === b.buffer || (isShared(a.buffer) && isShared(b.buffer));
}

/**
 * The part of `out` that receives a result, once its shape is checked.
 * @param {Out} out
 * @param {Layout} layout
 */
export function targetIn({ view, flat }, { shape, length, dtype }) {
  const data = currentData(view);
  const fits = flat ? view.length === length : sameShape(view.shape, shape);
  if (!fits)
    throw fault(
      ShapeError,
      `out has shape ${list(view.shape)}, but the result has shape ${list(shape)}${dtype.parts === 2 && flat ? ", of two entries each" : ""}`,
    );
  if (lengthOf(data) === length || dtype === STRING) return data;
  const start = length > 0 ? view.offset * dtype.bytes : 0;
  return new view.kind.Class(
    /** @type {ArrayBuffer} */ (data.buffer),
    data.byteOffset + start,
    length,
  );
}

/**
 * @param {View[]} views
 * @param {Rule} rule
 * @param {Job} layout
 * @param {Out} out
 */
function serveInto(views, rule, layout, out) {
  const target = targetIn(out, layout);
  const { strings, view } = out;
  if (strings) {
    const values = /** @type {any} */ (serve(views, rule, layout, null, 0));
    for (let i = 0; i < values.length; i++) strings[view.offset + i] = values[i];
    return strings.length === values.length ? strings : values;
  }
  if (views.some((input) => overlap(input.data, target))) {
    target.set(serve(views, rule, { ...layout, kind: view.kind }, null, 0));
    return target;
  }
  return serve(views, rule, layout, target, isInMemory(view) ? target.byteOffset : 0);
}

/**
 * Runs an operation whose arguments have all been read.
 * @param {number} operation
 * @param {View[]} views The data first.
 * @param {readonly number[]} args
 * @param {Rule} rule
 * @param {Out | null} out
 * @returns {Tensor<any>}
 */
export function run(operation, views, args, rule, out) {
  const layout = lower(operation, views, args, rule);
  views[0].onPlan?.(operation, views, rule, layout.shape);
  const data = out ? serveInto(views, rule, layout, out) : serve(views, rule, layout, null, 0);
  return out?.tensor ?? new Tensor(data, layout.shape, layout.dtype.name);
}

/**
 * A view's elements in row-major order.
 * @param {View} view
 * @param {Out | null} [out]
 * @returns {Numbers}
 */
export const copyOf = (view, out = null) => run(COPY, [view], [], DEFAULT_RULE, out).data;

/**
 * How many entries of a mask are not zero.
 * @param {View} mask
 */
export function countTrue(mask) {
  const layout = lower(COUNT, [mask], [], DEFAULT_RULE);
  serve([mask], DEFAULT_RULE, layout, machine().message, 0);
  return machine().message[0];
}
