// The functions that write. Links name them, so none may be renamed or removed.
import * as core from "ndgather";
import * as jax from "ndgather/jax";
import * as numpy from "ndgather/numpy";
import * as onnx from "ndgather/onnx";
import * as tf from "ndgather/tensorflow";
import * as torch from "ndgather/torch";
import { relax } from "ndgather/tvm";
import * as webnn from "ndgather/webnn";
import { WIDE, isNumeric, named } from "./read-functions.js";
import { cellAt, sizeOf } from "./shape.js";

/** @import { Fn, Row, Traits } from "./functions.js" */

const RULE = "reduce? includeSelf? mode? fromEnd?";
const CORE = {
  modes: { ...named("raise", "wrap", "clip", "reflect", "fast"), fill: "drop" },
  reductions: { replace: null, ...named("sum", "prod", "min", "max", "mean") },
  definesNegatives: true,
  isInPlace: true,
};
const IN_PLACE = { isInPlace: true };
const SYNTAX = { isInPlace: true, lacksDialect: true };
const NAMED_LIKE_ONNX = { sum: "add", prod: "mul", min: "min", max: "max" };
const ONNX = { reductions: { replace: "none", ...NAMED_LIKE_ONNX }, leavesOrderOpen: true };
const TVM = {
  reductions: { replace: "update", ...NAMED_LIKE_ONNX },
  leavesOrderOpen: true,
  isUnchecked: true,
};
const OPEN = { leavesOrderOpen: true };
const TORCH = { ...OPEN, needsAxis: true, indexDtypes: WIDE, matchesDtypes: true };
const JAX = { ...OPEN, modes: { fill: "drop", clip: "clip", fast: "promise_in_bounds" } };

/** For a function that always combines in one way. @param {string} reduce */
const always = (reduce) => ({ reductions: { [reduce]: null } });

/** An operator changes what is written, but not where. @type {Fn["run"]} */
const numpyAssign = (x, items, values) => core.assign(x, items, values);

/** PyTorch writes where its subscript reads. @type {NonNullable<Traits["explain"]>} */
function explainTorchAssign(shape, items, values) {
  const read = core.explain(torch.index, shape, items);
  const data = Int32Array.from(read.sources, (at) => cellAt(at ?? [], shape));
  const positions = { data, shape: read.shape };
  return { ...read, write: core.explain(core.assign, [sizeOf(shape)], [positions], values).write };
}

/** @type {Fn["run"]} */
function torchScatter(x, dim, index, src, { reduce } = {}) {
  if (!reduce) return torch.scatter(x, dim, index, src);
  if (reduce !== "add" && reduce !== "multiply") {
    throw new TypeError('scatter: reduce must be "add" or "multiply"');
  }
  const combined = reduce === "add" ? "sum" : "prod";
  if (Array.isArray(src)) return torch.scatter_reduce(x, dim, index, src, combined);
  return core.scatterElements(x, index, src, { axis: dim, fromEnd: false, reduce: combined });
}

/** @param {"set" | "add" | "multiply" | "min" | "max"} name @param {string} reduce @returns {Row} */
const jaxUpdate = (name, reduce) => [
  `jnp.at.${name} x items values * mode?`,
  "assign",
  (x, items, values, options) => jax.at(x, items)[name](values, options),
  { ...JAX, ...always(reduce), promisesNothing: (mode) => mode === JAX.modes.fast },
];

/** An ellipsis tells the dialect that the items are a tuple. @param {any} items */
const asTuple = (items) =>
  Array.isArray(items) && !items.includes("...") ? [...items, "..."] : items;

/** @param {"add" | "multiply" | "minimum" | "maximum"} name @param {string} reduce @returns {Row} */
const ufuncAt = (name, reduce) => [
  `np.${name}.at a indices b`,
  "assign",
  (a, items, b) => numpy[name].at(a, asTuple(items), b),
  { ...IN_PLACE, ...always(reduce) },
];

/** @type {Record<string, Row[]>} */
// prettier-ignore
export const WRITES = {
  ndgather: [
    [`put x indices values * axis? batchDims? ${RULE}`, "put", core.put, CORE],
    [`putAlongAxis x indices values * axis? ${RULE}`, "putAlongAxis", core.putAlongAxis, { ...CORE, axis: -1 }],
    [`scatterElements x indices values * axis? ${RULE}`, "scatterElements", core.scatterElements, { ...CORE, axis: 0 }],
    [`scatterND x indices values * batchDims? ${RULE}`, "scatterND", core.scatterND, CORE],
    [`assign x items values * ${RULE}`, "assign", core.assign, CORE],
  ],
  NumPy: [
    ["np.assign x items values * operator?", "assign", numpyAssign, SYNTAX],
    ufuncAt("add", "sum"),
    ufuncAt("multiply", "prod"),
    ufuncAt("minimum", "min"),
    ufuncAt("maximum", "max"),
    ["np.put a ind v mode?", "put", numpy.put,
      { ...IN_PLACE, modes: named("raise", "wrap", "clip"), synonyms: { indices: "ind", values: "v" } }],
    ["np.put_along_axis arr indices values axis", "putAlongAxis",
      (x, indices, values, axis) => numpy.put_along_axis(x, indices, values, { axis }), { ...IN_PLACE, needsAxis: true }],
  ],
  PyTorch: [
    ["torch.assign x items values * operator?", "assign", torch.index, { ...SYNTAX, ...OPEN, explain: explainTorchAssign }],
    ["torch.index_put input indices values accumulate?", "assign", torch.index_put,
      { ...OPEN, matchesDtypes: true, reductions: { replace: false, sum: true }, suits: isNumeric }],
    ["torch.scatter input dim index src * reduce?", "scatterElements", torchScatter,
      { ...TORCH, reductions: { replace: null, sum: "add", prod: "multiply" }, synonyms: { value: "src" },
        suits: (_, { reduce }) => reduce === "replace" }],
    ["torch.scatter_add input dim index src", "scatterElements", torch.scatter_add, { ...TORCH, ...always("sum") }],
    ["torch.scatter_reduce input dim index src reduce * include_self?", "scatterElements", torch.scatter_reduce,
      { ...TORCH, reductions: { ...named("sum", "prod", "mean"), min: "amin", max: "amax" } }],
    ["torch.index_add input dim index source", "put", torch.index_add, { ...TORCH, ...always("sum") }],
    ["torch.index_copy input dim index source", "put", torch.index_copy,
      { ...TORCH, indexDtypes: ["int64"], synonyms: { tensor: "source" } }],
    ["torch.index_fill input dim index value", "put", (x, axis, index, value) => core.put(x, index, value, { axis }),
      { needsAxis: true, indexDtypes: ["int64"], lacksDialect: true, takesOneValue: true }],
    ["torch.masked_fill input mask value", "maskedFill", torch.masked_fill, { indexDtypes: ["bool"], takesOneValue: true }],
    ["torch.masked_scatter input mask source", "maskedScatter", torch.masked_scatter,
      { indexDtypes: ["bool"], matchesDtypes: true }],
  ],
  ONNX: [
    ["onnx.ScatterElements data indices updates * axis? reduction?", "scatterElements", onnx.ScatterElements, { ...ONNX, axis: 0 }],
    ["onnx.ScatterND data indices updates * reduction?", "scatterND", onnx.ScatterND, ONNX],
  ],
  TVM: [
    ["relax.scatter_elements data indices updates axis? reduction?", "scatterElements", relax.scatter_elements, { ...TVM, axis: 0, definesNegatives: true }],
    ["relax.scatter_nd data indices updates reduction?", "scatterND", relax.scatter_nd, TVM],
  ],
  JAX: [
    jaxUpdate("set", "replace"),
    jaxUpdate("add", "sum"),
    jaxUpdate("multiply", "prod"),
    jaxUpdate("min", "min"),
    jaxUpdate("max", "max"),
  ],
  TensorFlow: [
    ["tf.tensor_scatter_nd_update tensor indices updates", "scatterND", tf.tensor_scatter_nd_update, { ...OPEN, matchesDtypes: true }],
    ["tf.tensor_scatter_nd_add tensor indices updates", "scatterND", tf.tensor_scatter_nd_add, { ...always("sum"), matchesDtypes: true }],
  ],
  WebNN: [
    ["webnn.scatterElements input indices updates * axis?", "scatterElements", webnn.scatterElements, { ...OPEN, axis: 0 }],
    ["webnn.scatterND input indices updates", "scatterND", webnn.scatterND, OPEN],
  ],
};
