// The page's whole state, and each way in which it changes. The picture and the link come from it.
import { attempt } from "./attempt.js";
import { withCall, withIndex } from "./edit.js";
import { belongsTo } from "./lessons.js";
import { MOST_CELLS } from "./limits.js";
import { sceneOf } from "./scene.js";
import { parseShape } from "./shape-field.js";
import { sizeOf } from "./shape.js";
import { parseCall } from "./snippet/run.js";
import { switchFunction } from "./switch.js";
import { indexGrid } from "./uses.js";

/**
 * @import { Call } from "./call.js"
 * @import { Fn } from "./functions.js"
 * @import { Scene } from "./scene.js"
 * @import { Spot } from "./uses.js"
 *
 * @typedef {object} State
 * @property {string} call As typed.
 * @property {string} shape As typed.
 * @property {number} format That of the link which the text came from. It decides how it is read.
 * @property {string} [grid] The one that holds the chosen cell.
 * @property {number} [cell] The chosen one, in row-major order.
 * @property {boolean} [isExample] Whether only menus have made the text. No link holds it.
 * @property {string} [lesson] Only chooses the text that is shown beside the call.
 * @property {{ text: string, error?: Error }} [draft] What is being typed in the chosen index
 *   cell. With an error, it has not reached the call. No link holds it.
 *
 * @typedef {object} Reading What the two fields come to.
 * @property {Call} [call] If they parse.
 * @property {Scene} [scene] If there is something to draw.
 * @property {Error} [error]
 * @property {"call" | "shape"} [field] The one at fault.
 */

export const NEWEST_FORMAT = 2;

/** @type {State} */
export const DEFAULT_STATE = {
  call: "take(x, [2, -1, 0], { axis: 1 })",
  shape: "3, 4",
  format: NEWEST_FORMAT,
  grid: "out",
  cell: 1,
};

const isExample = (/** @type {State} */ state) =>
  Boolean(state.isExample) || state.call === DEFAULT_STATE.call;

/** Each edit asks for its text, and for the text before it, several times. @type {[key: string, Reading][]} */
let recent = [];

/** @param {State} state */
function parsed(state) {
  const key = JSON.stringify([state.call, state.shape, state.format]);
  const reading = recent.find(([each]) => each === key)?.[1] ?? parse(state);
  recent = [[key, reading], ...recent.filter(([each]) => each !== key).slice(0, 1)];
  return reading;
}

/** @param {State} state @returns {Reading} */
function parse(state) {
  const shape = attempt(() => parseShape(state.shape));
  const isBad = shape instanceof Error;
  const call = attempt(() => parseCall(state.call, isBad ? [] : shape, state.format));
  // A snippet with its own data needs no shape.
  if (isBad && (call instanceof Error || call.source.usesShape)) {
    return { error: shape, field: "shape" };
  }
  return call instanceof Error ? { error: call, field: "call" } : { call };
}

/** @param {State} state @returns {Reading} */
export function readingOf(state) {
  const { call, ...fault } = parsed(state);
  if (!call) return fault;
  const scene = attempt(() => sceneOf(call));
  if (!(scene instanceof Error)) return { call, scene, error: scene.refusal, field: "call" };
  const isShape = call.source.usesShape && sizeOf(call.data.shape) > MOST_CELLS;
  return { call, error: scene, field: isShape ? "shape" : "call" };
}

/** @param {State} state @param {Spot} spot @returns {State} */
export function choose(state, { grid, cell }) {
  return grid === state.grid && cell === state.cell
    ? state
    : { ...state, grid, cell, draft: undefined };
}

/** @param {State} state @param {string} shape @returns {State} */
export const typeShape = (state, shape) => ({ ...state, shape, draft: undefined });

/** @param {State} state @param {string} text @returns {State} */
export function typeCall(state, text) {
  const format = text === state.call ? state.format : NEWEST_FORMAT;
  const next = { ...state, call: text, format, draft: undefined, isExample: undefined };
  const { call } = parsed(next);
  if (!call) return next;
  if (!belongsTo(call, state.lesson)) next.lesson = undefined;
  // A cell that was chosen in a read is likely to be one that a write leaves alone.
  if (call.fn.writes && !parsed(state).call?.fn.writes) next.grid = next.cell = undefined;
  return next;
}

/**
 * After a menu. Text that does not parse is never replaced.
 * @param {State} state @param {(call: Call) => Call} change
 */
export function changeCall(state, change) {
  const { call } = parsed(state);
  if (!call) return state;
  return {
    ...typeCall(state, withCall(state.call, call, change(call))),
    isExample: isExample(state) || undefined,
  };
}

/** After the Operation menu, which also works on an empty box. @param {State} state @param {Fn} fn */
export function chooseFunction(state, fn) {
  const from = state.call.trim() ? state : { ...state, call: "x[...]", isExample: true };
  const next = changeCall(from, (call) => switchFunction(call, fn, isExample(from)));
  return next === from ? state : next;
}

/**
 * After typing in an index cell. What would leave no picture, and so no cell to mend it in, stays
 * a draft.
 * @param {State} state @param {number} operand @param {number} cell @param {string} text
 * @returns {State}
 */
export function typeIndex(state, operand, cell, text) {
  const { call } = parsed(state);
  if (!call) return state;
  const chosen = choose(state, { grid: indexGrid(operand), cell });
  const edited = attempt(() => typeCall(chosen, withIndex(state.call, call, operand, cell, text)));
  if (edited instanceof Error) return { ...chosen, draft: { text, error: edited } };
  const { scene, error } = readingOf(edited);
  return scene ? { ...edited, draft: { text } } : { ...chosen, draft: { text, error } };
}
