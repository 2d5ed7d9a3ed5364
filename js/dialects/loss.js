// The negative log-likelihood loss, for PyTorch and ONNX.
import {
  DEFAULT_RULE,
  copyOf,
  elementReader,
  fault,
  indicesOf,
  iota,
  isFloat,
  readChoice,
  readIgnored,
  sameShape,
  subscript,
  viewOf,
} from "../generated/core.js";
import { gridOf, rounded } from "./reshape.js";
import { demand } from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor.js"
 * @import { TensorLike } from "../core/types.js"
 * @import { View } from "../core/view.js"
 *
 * @typedef {object} LossOptions
 * @property {TensorLike | null} [weight] One for each class.
 * @property {number | bigint | null} [ignore_index] A target that adds nothing, in range or not.
 * @property {"none" | "sum" | "mean" | null} [reduction] "mean" divides by the weights applied.
 */

export const LOSS_OPTIONS = ["weight", "ignore_index", "reduction"];
export const LOSS_TERMS = { x: "input", indices: "target" };
const REDUCTIONS = ["none", "sum", "mean"];

/** @param {View} view */
function checkFloats({ dtype, what }) {
  if (isFloat(dtype)) return;
  throw fault(TypeError, `${what} must have a float dtype, not ${dtype.name}`);
}

/**
 * @param {View} input Of shape [N, C, ...d], or [C].
 * @param {View} given The targets, of that shape without C.
 * @param {LossOptions} options
 * @returns {Tensor<any>}
 */
export function negativeLogLikelihood(input, given, { weight, ignore_index, reduction }) {
  const how = REDUCTIONS[readChoice(reduction ?? "mean", REDUCTIONS, "reduction")];
  const weights = weight == null ? null : viewOf(weight, "weight");
  const target = indicesOf(given);
  const ignored = readIgnored(ignore_index, target, "ignore_index");
  const { dtype } = input;
  const classAxis = Math.min(input.shape.length - 1, 1);
  const classes = [input.shape[classAxis]];
  const others = input.shape.filter((_, axis) => axis !== classAxis);
  checkFloats(input);
  demand(
    classAxis >= 0 && sameShape(others, target.shape),
    "target must have the shape of input without its axis of classes",
    input,
    target,
  );
  if (weights) {
    checkFloats(weights);
    demand(
      sameShape(weights.shape, classes),
      "weight must have an entry for each class",
      input,
      weights,
    );
  }

  const rule = { ...DEFAULT_RULE, fromEnd: false, ignored };
  const items = gridOf(others);
  items.splice(classAxis, 0, target);
  const scores = subscript(input, items, rule);
  if (input.onPlan) {
    if (how === "none") return scores;
    throw fault(TypeError, `a ${how} has no one source to explain; use reduction "none"`);
  }
  const scoreAt = elementReader(scores.data, dtype.name);
  const weightOf = weights ? elementReader(copyOf(weights), weights.dtype.name) : () => 1;
  // An ignored target comes back as -1.
  const picked = subscript(iota(classes, ""), [target], rule).data;
  const losses = new Float64Array(picked.length);
  let [sum, applied] = [0, 0];
  for (let i = 0; i < losses.length; i++) {
    if (picked[i] < 0) continue;
    sum += losses[i] = -scoreAt(i) * weightOf(picked[i]);
    applied += weightOf(picked[i]);
  }

  const values = how === "none" ? losses : [how === "sum" ? sum : sum / applied];
  return rounded(values, how === "none" ? others : [], input);
}
