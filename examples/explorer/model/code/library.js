// A call in JavaScript, through ndgather or one of its dialects.
import { optionsOf } from "../call.js";
import { dataParameter, functionNamed, valuesParameter } from "../functions.js";
import { ask, parameterFor, questionOf } from "../translate.js";
import { castFor, contentsOf, nameOf, printJavaScript } from "./data.js";
import { typedArrayOf } from "./typed-arrays.js";

/** @import { Call } from "../call.js" */

/** The import of each object whose methods a line may call. @type {Record<string, string>} */
const DIALECTS = {
  numpy: '* as numpy from "ndgather/numpy"',
  torch: '* as torch from "ndgather/torch"',
  onnx: '* as onnx from "ndgather/onnx"',
  jax: '* as jax from "ndgather/jax"',
  tf: '* as tf from "ndgather/tensorflow"',
  webnn: '* as webnn from "ndgather/webnn"',
  lax: '{ lax } from "ndgather/jax"',
  relax: '{ relax } from "ndgather/tvm"',
  topi: '{ topi } from "ndgather/tvm"',
  tcp: '{ tcp } from "ndgather/mlir"',
  torchMlir: '{ torchMlir } from "ndgather/mlir"',
};

/** The table's names, and the library's. @type {[RegExp, string][]} */
const LIBRARY_NAMES = [
  [/^np\./, "numpy."],
  [/^jnp\.index$/, "jax.at.get"],
  [/^jnp\./, "jax."],
];

/** @param {Call} call @param {string} name */
function lineOf(call, name) {
  const { fn, args } = call;
  const parts = fn.required.map((each) => {
    if (each === dataParameter(fn)) return nameOf(call);
    return printJavaScript(
      each === valuesParameter(fn) ? castFor(args[each], call.data) : args[each],
    );
  });
  const options = optionsOf(call).map(([key, value]) => [
    key,
    key === parameterFor(fn, "fillValue") ? castFor(value, call.data) : value,
  ]);
  if (options.length) parts.push(printJavaScript(Object.fromEntries(options)));
  if (!name.startsWith("jax.at.")) return `${name}(${parts.join(", ")})`;
  return `jax.at(${parts.slice(0, 2).join(", ")}).${name.split(".")[2]}(${parts.slice(2).join(", ")})`;
}

/** The lines that make the call and print what comes of it. @param {Call} call @param {string} code @param {boolean} isUndefined */
function endingOf(call, code, isUndefined) {
  if (isUndefined) {
    return [
      `// ${call.fn.framework} leaves this undefined, so ndgather's dialect raises an IndexError.`,
      "try {",
      `  ${code};`,
      "} catch (error) {",
      "  console.log(error.message);",
      "}",
    ];
  }
  const lines = call.fn.isInPlace
    ? [`${code};`, `const result = index(${nameOf(call)}, []);`]
    : [`const result = ${code};`];
  return [...lines, "console.log(result.toArray());"];
}

/**
 * @param {Call} call
 * @param {boolean} [isUndefined] Whether the dialect stands in for an answer that is undefined.
 * @returns {{ code: string, program: string }}
 */
export function libraryCode(call, isUndefined = false) {
  // The dialect leaves out the reduce of torch.scatter, which PyTorch has deprecated.
  if (call.fn.name === "torch.scatter" && call.args.reduce) {
    return libraryCode(ask(call, questionOf(call), functionNamed("torch.scatter_reduce")));
  }
  const name = LIBRARY_NAMES.reduce((text, [ours, its]) => text.replace(ours, its), call.fn.name);
  const [x, code, contents] = [nameOf(call), lineOf(call, name), contentsOf(call.data)];
  const dtype = contents.dtype === "bool" ? ', dtype: "bool"' : "";
  const dialect = DIALECTS[name.split(".")[0]];
  const fromCore = [call.fn.isInPlace && "index", !dialect && name].filter(Boolean);
  const lines = [
    ...(fromCore.length ? [`import { ${fromCore.join(", ")} } from "ndgather";`] : []),
    ...(dialect ? [`import ${dialect};`] : []),
    "",
    `const ${x} = { data: ${typedArrayOf(contents)}, shape: ${printJavaScript(contents.shape)}${dtype} };`,
    ...endingOf(call, code, isUndefined),
  ];
  return { code, program: lines.join("\n") };
}
