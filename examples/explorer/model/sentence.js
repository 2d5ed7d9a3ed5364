// What the picture says about a cell.
import { addressOf, cellName, equation } from "./address.js";
import { gridsOf, stepsUsing, usesOf } from "./uses.js";
import { elementSentence, stepSentence } from "./write-sentence.js";

/**
 * @import { Operand } from "./call.js"
 * @import { Result } from "./outcome.js"
 * @import { Scene } from "./scene.js"
 * @import { Spot } from "./uses.js"
 */

/**
 * One element of a read, such as `out[0, 1] = x[0, indices[1]] = x[0, -1 → 2] = 12`.
 * @param {Result} result @param {Operand[]} operands @param {number} cell
 */
export function sentenceFor(result, operands, cell, name = "out") {
  const { call, explanation, values } = result;
  const { named, resolved, reason } = addressOf(result, operands, cell);
  const sign = call.fn.operation === "loss" ? "-" : "";
  const source = explanation.sources[cell];
  let value = values[cell];
  if (!source && sign) value += ", since it is ignored";
  else if (!source) value += ", the fill value";
  const subject = cellName({ name, shape: explanation.shape }, cell);
  return equation(subject, sign + named, sign + resolved, value) + reason;
}

/** @param {Scene} scene @param {Spot} spot */
export function sentenceAt(scene, spot) {
  const { call, result, operands, written } = scene;
  if (!result) return "There is no result.";
  const { grid, cell } = spot;
  const grids = gridsOf(scene);
  const [step] = stepsUsing(usesOf(scene), spot);
  const subject = cellName(grids[grid] ?? call.data, cell);
  if (written) {
    const write = { ...scene, result, written };
    if (grid === "x" || grid === "out") return elementSentence(write, cell);
    if (step !== undefined) return stepSentence(write, step);
    if (grid === "step") return "Nothing is written.";
    return grid === "values" ? `${subject} is not used.` : `${subject} picks no element.`;
  }
  if (step !== undefined) return sentenceFor(result, operands, step, grids.out?.name);
  if (grid === "out") return "The result is empty.";
  return `No element of ${grids.out?.name} comes from ${subject}.`;
}
