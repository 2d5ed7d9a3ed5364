// The functions that read. Links name them, so none may be renamed or removed.
import * as core from "ndgather";
import * as jax from "ndgather/jax";
import { tcp, torchMlir } from "ndgather/mlir";
import * as numpy from "ndgather/numpy";
import * as onnx from "ndgather/onnx";
import * as tf from "ndgather/tensorflow";
import * as torch from "ndgather/torch";
import { relax, topi } from "ndgather/tvm";
import * as webnn from "ndgather/webnn";

/** @import { Fn, Row } from "./functions.js" */

export const MODES = /** @type {const} */ (["raise", "wrap", "clip", "fill", "reflect", "fast"]);

export const named = (/** @type {string[]} */ ...modes) =>
  Object.fromEntries(modes.map((m) => [m, m]));
const RULE = "mode? fromEnd? fillValue?";
const CORE = { modes: named(...MODES), definesNegatives: true };
const NUMPY = { modes: named("raise", "wrap", "clip") };
const UNCHECKED = { isUnchecked: true };
const TVM = { ...UNCHECKED, modes: { ...named("fast", "clip", "wrap"), fill: "nan" } };
const JAX = { modes: { ...named("fill", "clip"), fast: "promise_in_bounds" } };
const AXIS_0 = { axis: 0 };
const LONG = ["int64"];
export const WIDE = ["int64", "int32"];
const SECOND = { dataSecond: true };
const WINDOW =
  "offsetDims? collapsedSliceDims? startIndexMap? sliceSizes? operandBatchingDims? startIndicesBatchingDims? indexVectorDim?";

export const isNumeric = (/** @type {any} */ value) =>
  [value].flat(Infinity).every((each) => typeof each === "number");

/** Given a dim, PyTorch wraps any index, where its dialect refuses one. @type {Fn["run"]} */
const takeAlongDim = (x, indices, options) =>
  options?.dim == null
    ? torch.take_along_dim(x, indices)
    : core.takeAlongAxis(x, indices, { axis: options.dim, mode: "wrap" });

/** torch-mlir leaves a negative position undefined, where its dialect refuses one. @type {Fn["run"]} */
const wrappedView = (x, shape, strides, options) =>
  core.asStrided(x, { shape, strides, offset: options?.storage_offset, mode: "wrap" });

/** @type {Fn["run"]} */
const jaxIndex = (x, items, options) => jax.at(x, items).get(options);

/** TensorFlow has no lists in a subscript, but for a lone mask. @param {unknown} items */
export const isBasic = (items) =>
  Array.isArray(items) &&
  (!items.some((item) => Array.isArray(item) || typeof item === "boolean") ||
    (items.length === 1 && Array.isArray(items[0]) && !isNumeric(items)));

/** @type {Record<string, Row[]>} */
// prettier-ignore
export const READS = {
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
    ["np.index x items", "index", core.index, { lacksDialect: true }],
    ["np.compress condition a axis?", "compress", numpy.compress, SECOND],
    ["np.extract condition arr", "compress", numpy.extract, SECOND],
    ["np.choose a choices * mode?", "choose", numpy.choose, { ...NUMPY, ...SECOND }],
  ],
  PyTorch: [
    ["torch.take input index", "take", torch.take, { indexDtypes: LONG }],
    ["torch.select input dim index", "take", torch.select, { needsAxis: true, suits: Number.isInteger }],
    ["torch.index_select input dim index", "take", torch.index_select, { needsAxis: true, indexDtypes: WIDE }],
    ["torch.embedding input weight padding_idx?", "take", torch.embedding, { ...AXIS_0, ...SECOND, indexDtypes: WIDE }],
    ["torch.gather input dim index", "gatherElements", torch.gather, { needsAxis: true, indexDtypes: WIDE }],
    ["torch.take_along_dim input indices dim?", "takeAlongAxis", takeAlongDim, { indexDtypes: LONG }],
    ["torch.index x items", "index", torch.index],
    ["torch.masked_select input mask", "maskedSelect", torch.masked_select, { indexDtypes: ["bool"] }],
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
      onnx.NegativeLogLikelihoodLoss, { caveat: "ONNX Runtime counts a negative target from the end." }],
  ],
  TVM: [
    ["relax.take x indices axis? mode?", "take", relax.take, { ...TVM, needsAxis: true }],
    ["topi.take a indices axis? batch_dims? mode?", "take", topi.take, TVM],
    ["relax.gather_elements data indices axis?", "gatherElements", relax.gather_elements, { ...UNCHECKED, axis: 0 }],
    ["topi.gather data axis indices", "gatherElements", topi.gather, { ...UNCHECKED, needsAxis: true }],
    ["relax.gather_nd data indices batch_dims?", "gatherND", relax.gather_nd, UNCHECKED],
    ["topi.gather_nd data indices batch_dims?", "gatherColumns", topi.gather_nd, UNCHECKED],
    ["relax.index_tensor data indices", "index", relax.index_tensor, { ...UNCHECKED, suits: isNumeric }],
  ],
  JAX: [
    ["jnp.index x items * mode? fill_value?", "index", jaxIndex,
      { ...JAX, promisesNothing: (mode) => mode === JAX.modes.fast }],
    ["jnp.take a indices axis? * mode? fill_value?", "take", jax.take, { modes: named("fill", "clip", "wrap") }],
    ["jnp.take_along_axis arr indices axis? mode? fill_value?", "takeAlongAxis", jax.take_along_axis,
      { ...JAX, axis: -1, promisesNothing: (mode) => mode === JAX.modes.fast }],
    ["lax.gather operand start_indices dimension_numbers slice_sizes * mode? fill_value?", "gatherSlices",
      jax.lax.gather, { ...JAX, promisesNothing: (mode) => mode == null || mode === JAX.modes.fast }],
  ],
  TensorFlow: [
    ["tf.gather params indices * axis? batch_dims?", "take", tf.gather, AXIS_0],
    ["tf.gather_nd params indices batch_dims?", "gatherND", tf.gather_nd],
    ["tf.index x items", "index", core.index, { suits: isBasic, lacksDialect: true }],
  ],
  WebNN: [
    ["webnn.gather input indices * axis?", "take", webnn.gather, AXIS_0],
    ["webnn.gatherElements input indices * axis?", "gatherElements", webnn.gatherElements, AXIS_0],
    ["webnn.gatherND input indices", "gatherND", webnn.gatherND],
  ],
  MLIR: [
    ["tcp.gather x indices dim", "gatherElements", tcp.gather, { ...UNCHECKED, needsAxis: true }],
    ["tcp.gather_nd x indices", "gatherND", tcp.gather_nd, UNCHECKED],
    ["torchMlir.index_select x dim index", "take", torchMlir.index_select,
      { ...UNCHECKED, needsAxis: true, wrapsOnlyPastEnd: true }],
    ["torchMlir.index_hacked_twin x indices", "index", torchMlir.index_hacked_twin,
      { ...UNCHECKED, suits: isNumeric, definesNegatives: true }],
    ["torchMlir.as_strided x size stride storage_offset?", "asStrided", wrappedView, { wrapsOnlyPastEnd: true }],
  ],
};
