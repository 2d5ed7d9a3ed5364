// Describes an operation to the C library, which checks and lowers it. wasm/exports.c is the other
// side.
import { ELEMENT_TYPES, IOTA, STRING, kindFor, lengthOf } from "./dtypes.js";
import { fault } from "./errors.js";
import { failure } from "./failures.js";
import { machine } from "./module.js";
import { Resident } from "./resident.js";
import { currentData } from "./view.js";

/**
 * @import { ArrayKind, ElementType } from "./dtypes.js"
 * @import { Rule } from "./options.js"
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

// In the order of ndg_status.
export const [OK, FETCH, DELIVER, MOVE] = Array(4).keys();

/** An input up to this size is copied in whole, which costs less than asking what is needed. */
export const SMALL_BYTES = 4096;

/**
 * The module holds one job, so one that another has interrupted cannot go on.
 * @param {number} turn
 */
export function checkTurn(turn) {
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
export function lower(operation, views, args, rule) {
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
export const smallIfPossible = (value) => (value < 2 ** 30 ? value | 0 : value);
