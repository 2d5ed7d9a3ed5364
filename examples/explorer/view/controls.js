// The menus and fields that rewrite one part of the call.
import { withArgument } from "../model/call.js";
import { FRAMEWORKS, FUNCTIONS, functionNamed } from "../model/functions.js";
import { range } from "../model/shape.js";
import { parameterFor } from "../model/translate.js";
import { byId, fieldById, html } from "./dom.js";

/**
 * @import { Call } from "../model/call.js"
 * @import { Fn } from "../model/functions.js"
 * @typedef {(call: Call) => Call} Change
 */

/** Each menu's id is the core's name for the argument that it sets. */
const ARGUMENTS = ["axis", "batchDims", "mode", "fromEnd"];

/** @param {{ choose: (fn: Fn) => void, change: (change: Change) => void }} listeners */
export function wireControls({ choose, change }) {
  const menu = fieldById("operation");
  for (const kind of ["Reads", "Writes"]) {
    const offered = FUNCTIONS.filter((fn) => (fn.writes ? "Writes" : "Reads") === kind);
    for (const framework of FRAMEWORKS) {
      const own = offered.filter((fn) => fn.framework === framework);
      const options = own.map(({ name }) => new Option(name));
      if (own.length) menu.append(html("optgroup", { label: `${kind}: ${framework}` }, ...options));
    }
  }
  menu.onchange = () => choose(functionNamed(menu.value));
  for (const role of ARGUMENTS) {
    byId(role).onchange = () => {
      const value = JSON.parse(fieldById(role).value);
      change((call) => withArgument(call, parameterFor(call.fn, role) ?? role, value));
    };
  }
}

/**
 * @param {Call | undefined} call None while the fields do not parse, when a menu would replace the text.
 * @param {boolean} isBlank Whether there is no text to replace.
 */
export function drawControls(call, isBlank) {
  for (const id of ["operation", ...ARGUMENTS]) {
    fieldById(id).disabled = !call && !(isBlank && id === "operation");
    if (!call) fieldById(id).value = "";
  }
  if (!call) return;
  const { fn, args } = call;
  const { shape } = call.data;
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
