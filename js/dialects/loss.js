// The negative log-likelihood loss, for PyTorch, ONNX and TVM.
import {
  INDICES,
  X,
  elementsOf,
  fault,
  ignoring,
  indicesOf,
  iota,
  isFloat,
  readChoice,
  readRule,
  sameShape,
  subscript,
  term,
  viewOf,
} from "./facade.js";
import { gridOf } from "./reshape.js";
import { STRICT, demand } from "./shared.js";
import { rounded } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { LossOptions } from "./types.js"
 */

export const LOSS_OPTIONS = ["weight", "ignore_index", "reduction"];
export const LOSS_TERMS = { x: "input", indices: "target", weights: "weight" };
const REDUCTIONS = ["none", "sum", "mean"];

/** @param {View} view */
function checkFloats({ dtype, label }) {
  if (isFloat(dtype)) return;
  throw fault(TypeError, `${label} must have a float dtype, not ${dtype.name}`);
}

/**
 * @param {View} input Of shape [N, C, ...d], or [C].
 * @param {View} given The targets, of that shape without C.
 * @param {LossOptions} options
 * @returns {Tensor<any>}
 */
export function negativeLogLikelihood(input, given, { weight, ignore_index, reduction }) {
  const how = REDUCTIONS[readChoice(reduction ?? "mean", REDUCTIONS, "reduction")];
  const weights = weight == null ? null : viewOf(weight, term("weights"));
  const target = indicesOf(given);
  const rule = ignoring(readRule(STRICT, input.dtype), ignore_index, target, "ignore_index");
  const classAxis = Math.min(input.shape.length - 1, 1);
  const classes = [input.shape[classAxis]];
  const others = input.shape.filter((_, axis) => axis !== classAxis);
  checkFloats(input);
  demand(
    classAxis >= 0 && sameShape(others, target.shape),
    `${INDICES} must have the shape of ${X} without its axis of classes`,
    input,
    target,
  );
  if (weights) {
    checkFloats(weights);
    demand(
      sameShape(weights.shape, classes),
      `${weights.label} must have an entry for each class`,
      input,
      weights,
    );
  }

  const items = gridOf(others);
  items.splice(classAxis, 0, target);
  const scoreAt = elementsOf(viewOf(subscript(input, items, rule)));
  const weightOf = weights ? elementsOf(weights) : () => 1;
  // An ignored target comes back as -1.
  const picked = subscript(iota(classes, ""), [target], rule).data;
  const losses = new Float64Array(picked.length);
  let [sum, applied] = [0, 0];
  for (let i = 0; i < losses.length; i++) {
    if (picked[i] < 0) continue;
    sum += losses[i] = -scoreAt(i) * weightOf(picked[i]);
    applied += weightOf(picked[i]);
  }

  const values = how === "none" ? losses : Float64Array.of(how === "sum" ? sum : sum / applied);
  return rounded(values, how === "none" ? others : [], input);
}
