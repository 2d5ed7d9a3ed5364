// Where the indices of one axis land under each of the six modes.
import { attempt } from "./attempt.js";
import { MODES, functionNamed } from "./functions.js";
import { landingOf } from "./outcome.js";
import { resolve } from "./scene.js";

/**
 * @import { Mode } from "ndgather"
 * @import { Call } from "./call.js"
 * @import { Line, Scene } from "./scene.js"
 */

/** @param {Call} call @param {{ mode: Mode, fromEnd?: boolean }} rule @param {number} index @param {number} size */
function land(call, { mode, fromEnd }, index, size) {
  const lands = attempt(() => resolve(index, size, mode, fromEnd));
  if (lands instanceof Error) return "error";
  return landingOf(call, { mode, fromEnd: fromEnd ?? true }, { index, size, lands });
}

/**
 * The marked column follows the call's own rule, and the others are the core's.
 * @param {Line} line @param {Scene} scene
 */
export function modeTable({ size, paths }, { call, rule }) {
  const { fn, args } = call;
  const coreCall = { ...call, fn: functionNamed("take"), args: {} };
  const marked = fn.promisesNothing?.(args.mode) ? "fast" : rule?.mode;
  const fromEnd = args.fromEnd ?? fn.fromEnd;
  const indices = [...new Set([-size - 1, -1, size, ...paths.keys()])].sort((a, b) => a - b);
  const rows = indices.map((index) => ({
    index,
    isGiven: paths.has(index),
    landings: MODES.map((mode) =>
      rule && mode === marked
        ? (paths.get(index) ?? land(call, rule, index, size))
        : land(coreCall, { mode, fromEnd }, index, size),
    ),
  }));
  return { marked, rows };
}
