// The only functions that typed text can reach. Links name them, so none may be renamed or removed.
import * as core from "ndgather";
import * as jax from "ndgather/jax";
import { tcp, torchMlir } from "ndgather/mlir";
import * as numpy from "ndgather/numpy";
import * as onnx from "ndgather/onnx";
import * as tf from "ndgather/tensorflow";
import * as torch from "ndgather/torch";
import { relax, topi } from "ndgather/tvm";
import * as webnn from "ndgather/webnn";

/**
 * @typedef {object} Traits
 * @property {number} [axis] The axis if none is given. Without one, the data is flattened.
 * @property {boolean} [needsAxis] Whether it cannot flatten, though it has no default axis.
 * @property {Record<string, string>} [modes] Its spelling of each core mode that it has.
 * @property {boolean} [fromEnd] Its default, where that does not depend on the mode.
 * @property {boolean} [dataSecond]
 * @property {boolean} [definesNegatives] Whether -n…-1 count from the end even when unchecked.
 * @property {(mode: unknown) => boolean} [promisesNothing] For modes that the dialect runs as "clip".
 * @property {(indices: any) => boolean} [suits] Whether to compare it on these indices.
 * @property {string} [caveat] How the framework itself differs where the dialect refuses an index.
 *
 * @typedef {object} Signature
 * @property {string} name
 * @property {string} framework
 * @property {string} operation Functions with one operation answer the same question.
 * @property {(...args: any[]) => any} run
 * @property {string[]} required With the data.
 * @property {string[]} optional
 * @property {number} positional How many arguments may go without a name.
 *
 * @typedef {Signature & Traits} Fn
 * @typedef {[signature: string, operation: string, run: Fn["run"], traits?: Traits]} Row
 */

export const MODES = /** @type {const} */ (["raise", "wrap", "clip", "fill", "reflect", "fast"]);

const named = (/** @type {string[]} */ ...modes) => Object.fromEntries(modes.map((m) => [m, m]));
const RULE = "mode? fromEnd? fillValue?";
const CORE = { modes: named(...MODES), definesNegatives: true };
const NUMPY = { modes: named("raise", "wrap", "clip") };
const TVM = { modes: { ...named("fast", "clip", "wrap"), fill: "nan" } };
const JAX = { modes: { ...named("fill", "clip"), fast: "promise_in_bounds" } };
const AXIS_0 = { axis: 0 };
const SECOND = { dataSecond: true };
const WINDOW =
  "offsetDims? collapsedSliceDims? startIndexMap? sliceSizes? operandBatchingDims? startIndicesBatchingDims? indexVectorDim?";

export const isNumeric = (/** @type {any} */ value) =>
  [value].flat(Infinity).every((each) => typeof each === "number");

/**
 * In a signature, ? marks an optional argument, and those after * must be named.
 * Of a framework's functions for one operation, the first that fits stands for it.
 * @type {Record<string, Row[]>}
 */
// prettier-ignore
const TABLE = {
  ndgather: [
    [`take x indices * axis? batchDims? ${RULE}`, "take", core.take, CORE],
    [`takeAlongAxis x indices * axis? ${RULE}`, "takeAlongAxis", core.takeAlongAxis, { ...CORE, axis: -1 }],
    [`gatherElements x indices * axis? ${RULE}`, "gatherElements", core.gatherElements, { ...CORE, axis: 0 }],
    [`gatherND x indices * batchDims? ${RULE}`, "gatherND", core.gatherND, CORE],
    [`index x items * ${RULE}`, "index", core.index, CORE],
    ["compress x mask * axis?", "compress", core.compress],
    [`asStrided x * shape? strides? offset? ${RULE}`, "asStrided", core.asStrided, { ...CORE, fromEnd: false }],
    [`gatherSlices x starts * ${WINDOW} ${RULE}`, "gatherSlices", core.gatherSlices, CORE],
    [`embedding table ids * ${RULE}`, "take", core.embedding, { ...CORE, axis: 0, fromEnd: false }],
  ],
  NumPy: [
    ["np.take a indices axis? * mode?", "take", numpy.take, NUMPY],
    ["np.take_along_axis arr indices axis?", "takeAlongAxis", numpy.take_along_axis, { axis: -1 }],
    ["np.index x items", "index", core.index],
    ["np.compress condition a axis?", "compress", numpy.compress, SECOND],
    ["np.extract condition arr", "compress", numpy.extract, SECOND],
    ["np.choose a choices * mode?", "choose", numpy.choose, { ...NUMPY, ...SECOND }],
  ],
  PyTorch: [
    ["torch.take input index", "take", torch.take],
    ["torch.select input dim index", "take", torch.select, { needsAxis: true, suits: Number.isInteger }],
    ["torch.index_select input dim index", "take", torch.index_select, { needsAxis: true }],
    ["torch.embedding input weight padding_idx?", "take", torch.embedding, { ...AXIS_0, ...SECOND }],
    ["torch.gather input dim index", "gatherElements", torch.gather, { needsAxis: true }],
    ["torch.take_along_dim input indices dim?", "takeAlongAxis", torch.take_along_dim,
      { caveat: "Given a dim, PyTorch 2.10 itself wraps a bad index silently." }],
    ["torch.index x items", "index", torch.index],
    ["torch.masked_select input mask", "maskedSelect", torch.masked_select],
    ["torch.as_strided input size stride storage_offset?", "asStrided", torch.as_strided],
    ["torch.nll_loss input target * ignore_index? reduction?", "loss", torch.nll_loss],
  ],
  ONNX: [
    ["onnx.Gather data indices * axis?", "take", onnx.Gather, AXIS_0],
    ["onnx.GatherElements data indices * axis?", "gatherElements", onnx.GatherElements, AXIS_0],
    ["onnx.GatherND data indices * batch_dims?", "gatherND", onnx.GatherND],
    ["onnx.Compress input condition * axis?", "compress", onnx.Compress,
      { caveat: "ONNX Runtime ignores true entries past the axis." }],
    ["onnx.NegativeLogLikelihoodLoss input target * ignore_index? reduction?", "loss",
      onnx.NegativeLogLikelihoodLoss, { caveat: "ONNX Runtime reads the last class for a target of -1." }],
  ],
  TVM: [
    ["relax.take x indices axis? mode?", "take", relax.take, { ...TVM, needsAxis: true }],
    ["topi.take a indices axis? batch_dims? mode?", "take", topi.take, TVM],
    ["relax.gather_elements data indices axis?", "gatherElements", relax.gather_elements, AXIS_0],
    ["topi.gather data axis indices", "gatherElements", topi.gather, { needsAxis: true }],
    ["relax.gather_nd data indices batch_dims?", "gatherND", relax.gather_nd],
    ["topi.gather_nd data indices batch_dims?", "gatherColumns", topi.gather_nd],
    ["relax.index_tensor data indices", "index", relax.index_tensor, { suits: isNumeric }],
  ],
  JAX: [
    ["jnp.index x items", "index", (x, items) => core.index(x, items, { mode: "clip", fromEnd: true })],
    ["jnp.take a indices axis? * mode? fill_value?", "take", jax.take, { modes: named("fill", "clip", "wrap") }],
    ["jnp.take_along_axis arr indices axis? mode? fill_value?", "takeAlongAxis", jax.take_along_axis,
      { ...JAX, axis: -1, promisesNothing: (mode) => mode === JAX.modes.fast }],
    ["lax.gather operand start_indices dimension_numbers slice_sizes * mode? fill_value?", "gatherSlices",
      jax.lax.gather, { ...JAX, promisesNothing: (mode) => mode == null || mode === JAX.modes.fast }],
  ],
  TensorFlow: [
    ["tf.gather params indices * axis? batch_dims?", "take", tf.gather, AXIS_0],
    ["tf.gather_nd params indices batch_dims?", "gatherND", tf.gather_nd],
  ],
  WebNN: [
    ["webnn.gather input indices * axis?", "take", webnn.gather, AXIS_0],
    ["webnn.gatherElements input indices * axis?", "gatherElements", webnn.gatherElements, AXIS_0],
    ["webnn.gatherND input indices", "gatherND", webnn.gatherND],
  ],
  MLIR: [
    ["tcp.gather x indices dim", "gatherElements", tcp.gather, { needsAxis: true }],
    ["tcp.gather_nd x indices", "gatherND", tcp.gather_nd],
    ["torchMlir.index_select x dim index", "take", torchMlir.index_select, { needsAxis: true }],
    ["torchMlir.index_hacked_twin x indices", "index", torchMlir.index_hacked_twin,
      { suits: isNumeric, definesNegatives: true }],
    ["torchMlir.as_strided x size stride storage_offset?", "asStrided", torchMlir.as_strided],
  ],
};

export const FRAMEWORKS = Object.keys(TABLE);

/** @type {Fn[]} */
export const FUNCTIONS = FRAMEWORKS.flatMap((framework) =>
  TABLE[framework].map(([signature, operation, run, traits]) => {
    const [name, ...words] = signature.split(" ");
    const required = words.filter((word) => /\w$/.test(word));
    const optional = words.filter((word) => word.endsWith("?")).map((word) => word.slice(0, -1));
    const positional = [...words, "*"].indexOf("*");
    return { name, framework, operation, run, required, optional, positional, ...traits };
  }),
);

/** Other prefixes that people write, with those of the table. @type {[RegExp, string][]} */
const ALIASES = [
  [/^(ndgather|tvm|mlir)\./, ""],
  [/^numpy\./, "np."],
  [/^jax\.lax\./, "lax."],
  [/^jax\.(numpy\.)?/, "jnp."],
  [/^tensorflow\./, "tf."],
  [/^(F|(torch\.)?nn\.functional)\./, "torch."],
  [/^relax\.op\./, "relax."],
  [/^op\./, "onnx."],
  [/^builder\./, "webnn."],
];

/** @param {string} typed */
export function findFunction(typed) {
  const name = ALIASES.reduce((text, [alias, prefix]) => text.replace(alias, prefix), typed);
  return FUNCTIONS.find((fn) => fn.name === name);
}

/** The function that a method of x, such as x.gather, stands for. @param {string} typed */
export function findMethod(typed) {
  if (!typed.startsWith("x.")) return undefined;
  const fn = findFunction(typed === "x.take" ? "np.take" : `torch.${typed.slice(2)}`);
  return fn?.dataSecond ? undefined : fn;
}

/** A function that is known to exist. @param {string} name */
export const functionNamed = (name) => /** @type {Fn} */ (findFunction(name));

/** @param {Fn} fn */
export const dataParameter = (fn) => fn.required[fn.dataSecond ? 1 : 0];

/** All but the data. @param {Fn} fn */
export const parametersOf = (fn) =>
  [...fn.required, ...fn.optional].filter((name) => name !== dataParameter(fn));

/** The one that holds the indices, the items or the mask. @param {Fn} fn */
export const indexParameter = (fn) =>
  fn.operation === "asStrided"
    ? undefined
    : parametersOf(fn).find((name) => name !== "dim" && name !== "axis");

export const camelCase = (/** @type {string} */ name) =>
  name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
