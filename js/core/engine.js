// Runs an operation: has it lowered, then serves its requests until it ends. The caller's getters have
// all run by then, but for any on a subclass of a typed array.
import { STRING } from "./dtypes.js";
import { fault, list } from "./errors.js";
import { failure } from "./failures.js";
import { moveRuns, moveStrings } from "./host-moves.js";
import {
  COPY,
  COUNT,
  DELIVER,
  FETCH,
  MOVE,
  OK,
  TAKE,
  checkTurn,
  lower,
  smallIfPossible,
} from "./lowering.js";
import { machine } from "./module.js";
import { checkArraySize } from "./nested.js";
import { DEFAULT_RULE } from "./options.js";
import { overlap, targetIn } from "./out.js";
import { Tensor } from "./tensor.js";

/**
 * @import { Numbers } from "./dtypes.js"
 * @import { Job, Layout } from "./lowering.js"
 * @import { Rule } from "./options.js"
 * @import { Out } from "./out.js"
 * @import { View } from "./view.js"
 */

/** @param {View} view */
export const isInMemory = (view) => view.owner !== null || view.data.buffer === machine().buffer;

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
 * A take on the first axis.
 * @param {View} x
 * @param {View} indices
 * @param {Rule} rule
 * @param {Out | null} [out]
 */
export const takeRows = (x, indices, rule, out = null) =>
  run(TAKE, [x, indices], [1, 0, 0], rule, out);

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
