// A call as its framework's users write it in Python.
import { optionsOf } from "../call.js";
import { dataParameter, indexParameter, valuesParameter } from "../functions.js";
import { contentsOf, nameOf } from "./data.js";
import { FURTHER_IMPORTS, REAL_NAMES, STYLES } from "./frameworks.js";
import { inPython, subscriptOf, tupleOf } from "./literals.js";
import { dataIn, tensorIn } from "./tensors.js";

/** @import { Call } from "../call.js" */

const WITH_MASKS = ["compress", "maskedSelect", "maskedFill", "maskedScatter"];
/** Functions that take a bare number, where the others of their framework need a tensor. */
const TAKES_NUMBERS = /^(np\.|jnp\.at\.|torch\.(assign|scatter|masked_fill)$)/;
/** Those that change the data, and give nothing back. */
const IN_PLACE = /^np\.(put|\w+\.at$)|\.assign$/;

/** @param {Call} call @param {unknown} value */
function indicesIn({ fn }, value) {
  const style = STYLES[fn.framework];
  // An empty list would become floats, and TVM would choose a width of its own.
  const needsDtype = ![value].flat(Infinity).length || fn.framework === "TVM";
  const dtype = WITH_MASKS.includes(fn.operation) ? "bool" : "int64";
  if (needsDtype) return tensorIn(style, value, dtype);
  const isPlain = fn.framework === "TensorFlow" || fn.name === "torch.select";
  return isPlain ? inPython(value, style.module) : tensorIn(style, value);
}

/** @param {Call} call @param {string} parameter @returns {string} */
function argumentIn(call, parameter) {
  const { fn, args, data } = call;
  const [style, value] = [STYLES[fn.framework], args[parameter]];
  if (parameter === dataParameter(fn)) return nameOf(call);
  if (parameter === "dimension_numbers") {
    const fields = Object.entries(value).map(([key, axes]) => `${key}=${tupleOf([axes].flat())}`);
    return `lax.GatherDimensionNumbers(${fields.join(", ")})`;
  }
  if (parameter === indexParameter(fn)) {
    if (!["index", "assign"].includes(fn.operation)) return indicesIn(call, value);
    return `[${value.map((/** @type {unknown} */ each) => indicesIn(call, each)).join(", ")}]`;
  }
  if (fn.writes && parameter === valuesParameter(fn)) {
    const isPlain = Array.isArray(value) ? fn.framework === "NumPy" : TAKES_NUMBERS.test(fn.name);
    if (!isPlain) return tensorIn(style, value, contentsOf(data).dtype);
  }
  return inPython(value, style.module);
}

/** @param {Call} call */
function subscriptIn(call) {
  const { fn, args } = call;
  // JAX refuses a bare list in a subscript.
  return subscriptOf(args[indexParameter(fn) ?? ""], (item) =>
    fn.framework === "JAX" && Array.isArray(item)
      ? indicesIn(call, item)
      : inPython(item, STYLES[fn.framework].module),
  );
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
  if (first === "assign") return `${x}${subscriptIn(call)} ${args.operator ?? "="} ${values()}`;
  if (first === "at") return `${x}.at${subscriptIn(call)}.${second}(${[values(), ...options].join(", ")})`;
  if (first === "index") {
    return options.length
      ? `${x}.at${subscriptIn(call)}.get(${options.join(", ")})`
      : `${x}${subscriptIn(call)}`;
  }
  const parts = [...fn.required.map(print), ...options];
  // TOPI takes symbolic tensors, which a block builder makes from Relax's.
  if (fn.name.startsWith("topi.")) return `bb.emit_te(${[fn.name, ...parts].join(", ")})`;
  return `${realNameOf(call)}(${parts.join(", ")})`;
}

/** @param {Call} call */
export function pythonCode(call) {
  const style = STYLES[call.fn.framework];
  const [x, code] = [nameOf(call), lineOf(call)];
  const further = FURTHER_IMPORTS[realNameOf(call).split(".")[0]] ?? [];
  const ending = IN_PLACE.test(call.fn.name)
    ? [code, `print(${x})`]
    : (style.finish?.(code) ?? [`result = ${code}`, "print(result)"]);
  const lines = [style.imports, further, "", `${x} = ${dataIn(style, call.data)}`, ending];
  return { code, program: lines.flat().join("\n") };
}
