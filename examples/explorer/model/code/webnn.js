// A call as a WebNN graph, for a browser's console or a module.
import { optionsOf } from "../call.js";
import { arrayClassOf } from "../dtypes.js";
import { dataParameter, indexParameter } from "../functions.js";
import { shapeOf } from "../shape.js";
import { castFor, contentsOf, nameOf, printJavaScript } from "./data.js";
import { typedArrayOf } from "./typed-arrays.js";

/**
 * @import { Call } from "../call.js"
 * @import { Contents } from "./data.js"
 */

/** The dtypes that WebNN lacks, and the nearest that it has. @type {Record<string, string>} */
const STAND_INS = { float64: "float32", int16: "int32", uint16: "uint32", bool: "uint8" };

/** @param {Contents} contents */
function constantOf(contents) {
  const descriptor = printJavaScript({ dataType: contents.dtype, shape: contents.shape });
  return `builder.constant(${descriptor}, ${typedArrayOf(contents)})`;
}

/** @param {Call} call */
export function webnnCode(call) {
  const { fn, args } = call;
  const [x, contents] = [nameOf(call), contentsOf(call.data)];
  const dtype = STAND_INS[contents.dtype] ?? contents.dtype;
  const parts = fn.required.map((parameter) => {
    if (parameter === dataParameter(fn)) return x;
    const [shape, values] = [shapeOf(args[parameter]), [args[parameter]].flat(Infinity)];
    if (parameter !== indexParameter(fn))
      return constantOf({ shape, dtype, values: castFor(values, call.data) });
    const fits = values.every((index) => index === (index | 0));
    return constantOf({ shape, dtype: fits ? "int32" : "int64", values });
  });
  const options = optionsOf(call);
  if (options.length) parts.push(printJavaScript(Object.fromEntries(options)));
  const code = `${fn.name.replace("webnn.", "builder.")}(${parts.join(", ")})`;
  const lines = [
    "// Needs a browser with WebNN turned on.",
    "const context = await navigator.ml.createContext();",
    "const builder = new MLGraphBuilder(context);",
    `const ${x} = ${constantOf({ ...contents, dtype })};`,
    `const result = ${code};`,
    "const graph = await builder.build({ result });",
    `const output = await context.createTensor({ dataType: "${dtype}", shape: result.shape, readable: true });`,
    "context.dispatch(graph, {}, { result: output });",
    `console.log(result.shape, new ${arrayClassOf(dtype)}(await context.readTensor(output)));`,
  ];
  return { code, program: lines.join("\n") };
}
