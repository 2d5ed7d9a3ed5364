// The menus and fields that rewrite one part of the call.
import { withArgument } from "../model/call.js";
import { FRAMEWORKS, FUNCTIONS, functionNamed } from "../model/functions.js";
import { switchFunction } from "../model/switch.js";
import { parameterFor } from "../model/translate.js";
import { byId, fieldById, html, range } from "./dom.js";

/**
 * @import { Call } from "../model/call.js"
 * @typedef {(call: Call, shape: number[]) => Call} Change
 */

/** Each menu's id is the core's name for the argument that it sets. */
const ARGUMENTS = ["axis", "batchDims", "mode", "fromEnd"];

/** @param {(change: Change) => void} apply */
export function wireControls(apply) {
  const menu = fieldById("operation");
  for (const label of FRAMEWORKS) {
    const names = FUNCTIONS.filter((fn) => fn.framework === label).map((fn) => fn.name);
    menu.append(html("optgroup", { label }, ...names.map((name) => new Option(name))));
  }
  menu.onchange = () =>
    apply((call, shape) => switchFunction(call, functionNamed(menu.value), shape));
  for (const role of ARGUMENTS) {
    byId(role).onchange = () => {
      const value = JSON.parse(fieldById(role).value);
      apply((call) => withArgument(call, parameterFor(call.fn, role) ?? role, value));
    };
  }
}

/** @param {Call} call @param {number[]} shape */
export function drawControls({ fn, args }, shape) {
  fieldById("operation").value = fn.name;
  /** @type {Record<string, unknown[]>} */
  const choices = {
    axis: range(shape.length),
    batchDims: range(shape.length),
    mode: Object.values(fn.modes ?? {}),
    fromEnd: [true, false],
  };
  for (const role of ARGUMENTS) {
    const name = parameterFor(fn, role);
    const flattens = role === "axis" && fn.axis === undefined && !fn.needsAxis;
    const absent = !name ? "n/a" : flattens ? "flatten" : "default";
    const given = name ? (args[name] ?? null) : null;
    const offered = name && fn.required.includes(name) ? choices[role] : [null, ...choices[role]];
    const options = [...new Set([...offered, given])].map((value) => {
      const text =
        value === null ? absent : typeof value === "string" ? value : JSON.stringify(value);
      return new Option(text, JSON.stringify(value), false, value === given);
    });
    byId(role).replaceChildren(...options);
    fieldById(role).disabled = !name;
  }
}
