// Writes calls as text: for the page's own field, and as code for each framework.
import { asTensor } from "ndgather";
import { optionsOf } from "./call.js";
import { dataParameter, indexParameter } from "./functions.js";

/** @import { Call } from "./call.js" */

const PYTHON_WORDS = new Map(Object.entries({ null: "None", true: "True", false: "False" }));
const SLICE = /^(\.\.\.|(-?\d+)?(:(-?\d+)?){1,2})$/;

/** @param {any} value @param {boolean} python @returns {string} */
function printValue(value, python) {
  if (Array.isArray(value)) return `[${value.map((each) => printValue(each, python)).join(", ")}]`;
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) {
    return (python && PYTHON_WORDS.get(String(value))) || String(value);
  }
  const fields = Object.entries(value).map(
    ([key, each]) => `${/^[a-z]\w*$/i.test(key) ? key : `"${key}"`}: ${printValue(each, python)}`,
  );
  return `{ ${fields.join(", ")} }`;
}

const printPython = (/** @type {unknown} */ value) => printValue(value, true);

/** @param {unknown[]} items @param {(list: unknown[]) => string} printList */
function printSubscript(items, printList = printPython) {
  const printItem = (/** @type {unknown} */ item) => {
    if (Array.isArray(item)) return printList(item);
    return typeof item === "string" && SLICE.test(item) ? item : printPython(item);
  };
  // Without the comma, PyTorch reads a lone nested list as a tuple.
  const comma = items.length === 1 && Array.isArray(items[0]) && Array.isArray(items[0][0]);
  return `x[${items.map(printItem).join(", ") || "()"}${comma ? "," : ""}]`;
}

const isPython = (/** @type {Call} */ { fn }) => !["ndgather", "WebNN"].includes(fn.framework);

/** @param {Call} call @param {string} name @param {(parameter: string) => string} printArgument */
function printWith(call, name, printArgument, python = isPython(call)) {
  const parts = call.fn.required.map((each) =>
    each === dataParameter(call.fn) ? "x" : printArgument(each),
  );
  const options = optionsOf(call);
  if (python) parts.push(...options.map(([key]) => `${key}=${printArgument(key)}`));
  else if (options.length) parts.push(printValue(Object.fromEntries(options), false));
  return `${name}(${parts.join(", ")})`;
}

/** Text that parses back to the same call. @param {Call} call */
export function printCall(call) {
  const { fn, args } = call;
  if (fn.name === "index" && Array.isArray(args.items) && !optionsOf(call).length) {
    return printSubscript(args.items);
  }
  return printWith(call, fn.name, (name) => printValue(args[name], isPython(call)));
}

const isEmpty = (/** @type {unknown} */ value) => ![value].flat(Infinity).length;

/** An empty list would become floats, so it needs a dtype. @param {string} maker @param {string} integer */
const tensorPrinter =
  (maker, integer) =>
  (/** @type {unknown} */ value, isMask = false) => {
    const dtype = `${maker.split(".")[0]}.${isMask ? "bool" : integer}`;
    return `${maker}(${printPython(value)}${isEmpty(value) ? `, dtype=${dtype}` : ""})`;
  };

/** How each framework wants a tensor written. @type {Record<string, (value: any, isMask?: boolean) => string>} */
const TENSORS = {
  np: tensorPrinter("np.array", "int64"),
  onnx: tensorPrinter("np.array", "int64"),
  jnp: tensorPrinter("jnp.array", "int32"),
  lax: tensorPrinter("jnp.array", "int32"),
  torch: tensorPrinter("torch.tensor", "int64"),
  tf: (value) => (isEmpty(value) ? tensorPrinter("tf.constant", "int64") : printPython)(value),
  relax: (value) => `relax.const(${printPython(value)}, "int64")`,
  topi: (value) => TENSORS.relax(value),
  webnn: (value) => {
    const descriptor = printValue({ dataType: "int32", shape: asTensor(value).shape }, false);
    return `builder.constant(${descriptor}, Int32Array.of(${[value].flat(Infinity).join(", ")}))`;
  },
};

/** @param {Record<string, unknown>} numbers */
function printDimensionNumbers(numbers) {
  const fields = Object.entries(numbers).map(([key, axes]) => `${key}=(${axes},)`);
  return `lax.GatherDimensionNumbers(${fields.join(", ").replaceAll("(,)", "()")})`;
}

/** The call as its framework's users write it. @param {Call} call */
export function printCode(call) {
  const { fn, args } = call;
  // JAX refuses a bare list in a subscript.
  if (fn.name === "jnp.index") return printSubscript(args.items, TENSORS.jnp);
  if (fn.name.endsWith(".index")) return printSubscript(args.items);
  const printTensor = fn.name === "torch.select" ? null : TENSORS[fn.name.split(".")[0]];
  const name = fn.name
    .replace("relax.", "relax.op.")
    .replace("onnx.", "op.")
    .replace("webnn.", "builder.")
    .replace(/torch\.(?=nll_loss|embedding)/, "F.");
  const isMask = ["compress", "maskedSelect"].includes(fn.operation);
  const code = printWith(call, name, (parameter) => {
    const value = args[parameter];
    if (parameter === "dimension_numbers") return printDimensionNumbers(value);
    if (parameter !== indexParameter(fn) || !printTensor) return printValue(value, isPython(call));
    if (fn.operation !== "index") return printTensor(value, isMask);
    return `[${value.map((/** @type {unknown} */ each) => printTensor(each)).join(", ")}]`;
  });
  // TOPI takes symbolic tensors, which a block builder makes from Relax's.
  return code.replace(/^(topi\.\w+)\(/, "bb.emit_te($1, ");
}

/** The call in JavaScript, through ndgather or one of its dialects. @param {Call} call */
export function printLibraryCode(call) {
  const name = call.fn.name.replace(/^np\./, "numpy.");
  return printWith(call, name, (parameter) => printValue(call.args[parameter], false), false);
}
