// A call as its framework's users write it in Python.
import { optionsOf } from "../call.js";
import {
  dataParameter,
  indexParameter,
  takesItems,
  takesMask,
  valuesParameter,
} from "../functions.js";
import { printPython, printSubscript } from "../print.js";
import { castFor, contentsOf, nameOf } from "./data.js";
import { FURTHER_IMPORTS, REAL_NAMES, styleOf } from "./frameworks.js";
import { dataIn, tensorIn, tupleOf } from "./tensors.js";

/** @import { Call } from "../call.js" */

/** Functions that take a bare number, where the others of their framework need a tensor. */
const TAKES_NUMBERS = /^(np\.|jnp\.at\.|torch\.(assign|scatter|\w+_fill)$)/;

/** @param {Call} call @param {unknown} value */
function indicesIn(call, value) {
  const [{ fn }, style] = [call, styleOf(call)];
  // An empty list would become floats, and TVM would choose a width of its own.
  const needsDtype = ![value].flat(Infinity).length || fn.framework === "TVM";
  const dtype = takesMask(fn) ? "bool" : "int64";
  if (needsDtype) return tensorIn(style, value, dtype);
  const isPlain = /^(tf\.(?!index)|torch\.select$)/.test(fn.name);
  return isPlain ? printPython(value) : tensorIn(style, value);
}

/** An item of a subscript, as it is written outside brackets. @param {unknown} item */
function itemAlone(item) {
  if (typeof item !== "string") return printPython(item);
  if (item === "...") return item;
  const bounds = item === ":" ? [""] : item.split(":");
  return `slice(${bounds.map((bound) => bound || "None").join(", ")})`;
}

/** @param {Call} call @param {string} parameter @returns {string} */
function argumentIn(call, parameter) {
  const { fn, args, data } = call;
  const [style, value] = [styleOf(call), args[parameter]];
  if (parameter === dataParameter(fn)) return nameOf(call);
  if (parameter === "dimension_numbers") {
    const fields = Object.entries(value).map(([key, axes]) => `${key}=${tupleOf([axes].flat())}`);
    return `lax.GatherDimensionNumbers(${fields.join(", ")})`;
  }
  if (parameter === indexParameter(fn)) {
    if (!takesItems(fn)) return indicesIn(call, value);
    if (fn.framework === "NumPy") {
      return value.length === 1 ? itemAlone(value[0]) : tupleOf(value.map(itemAlone));
    }
    return `[${value.map((/** @type {unknown} */ each) => indicesIn(call, each)).join(", ")}]`;
  }
  if (parameter === valuesParameter(fn)) {
    const isPlain = !Array.isArray(value) && TAKES_NUMBERS.test(fn.name);
    if (call.isWide) return tensorIn(style, value, "float64");
    if (!isPlain) return tensorIn(style, castFor(value, data), contentsOf(data).dtype);
  }
  return printPython(value);
}

/** @param {Call} call @param {string} data */
function subscriptIn(call, data) {
  const { fn, args } = call;
  if (["NumPy", "PyTorch"].includes(fn.framework)) {
    return printSubscript(args.items, printPython, data);
  }
  // The others refuse bare lists, and TensorFlow a mask inside a tuple.
  return printSubscript(args.items, (list) => indicesIn(call, list), data).replace(/,]$/, "]");
}

/** @param {Call} call */
const realNameOf = ({ fn }) =>
  REAL_NAMES.reduce((name, [ours, real]) => name.replace(ours, real), fn.name);

/** @param {Call} call */
function lineOf(call) {
  const { fn, args } = call;
  const x = nameOf(call);
  const print = (/** @type {string} */ parameter) => argumentIn(call, parameter);
  const options = optionsOf(call).map(([key]) => `${key}=${print(key)}`);
  const values = () => print(valuesParameter(fn) ?? "");
  const [, first, second] = fn.name.split(".");
  if (first === "assign") return `${subscriptIn(call, x)} ${args.operator ?? "="} ${values()}`;
  if (first === "at") {
    return `${subscriptIn(call, `${x}.at`)}.${second}(${[values(), ...options].join(", ")})`;
  }
  if (first === "index") {
    return options.length
      ? `${subscriptIn(call, `${x}.at`)}.get(${options.join(", ")})`
      : subscriptIn(call, x);
  }
  const parts = [...fn.required.map(print), ...options];
  // TOPI takes symbolic tensors, which a block builder makes from Relax's.
  if (fn.name.startsWith("topi.")) return `bb.emit_te(${[fn.name, ...parts].join(", ")})`;
  return `${realNameOf(call)}(${parts.join(", ")})`;
}

/** @param {Call} call */
export function pythonCode(call) {
  const style = styleOf(call);
  const [x, code] = [nameOf(call), lineOf(call)];
  const further = FURTHER_IMPORTS[realNameOf(call).split(".")[0]] ?? [];
  const ending = call.fn.isInPlace
    ? [code, `print(${x})`]
    : (style.finish?.(code) ?? [`result = ${code}`, "print(result)"]);
  const lines = [
    `# Needs ${style.packages}.`,
    style.imports,
    further,
    "",
    `${x} = ${dataIn(style, call.data)}`,
    ending,
  ];
  const spell = (/** @type {string} */ text) =>
    text.replace(/\bNaN\b/g, `${style.module}.nan`).replace(/\bInfinity\b/g, `${style.module}.inf`);
  return { code: spell(code), program: spell(lines.flat().join("\n")) };
}
