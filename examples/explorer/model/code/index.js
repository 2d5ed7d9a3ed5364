// The code that the Copy buttons give.
import { asTensor } from "ndgather";
import { indexParameter } from "../functions.js";
import { isPython, printPython, printSubscript, printValue, printWith } from "../print.js";

/** @import { Call } from "../call.js" */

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
function printCode(call) {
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
function printLibraryCode(call) {
  const name = call.fn.name.replace(/^np\./, "numpy.");
  return printWith(call, name, (parameter) => printValue(call.args[parameter], false), false);
}

/** @param {Call} call @param {string} framework */
export function codeOf(call, framework) {
  const code = (framework === "ndgather" ? printLibraryCode : printCode)(call);
  return { code, program: code };
}
