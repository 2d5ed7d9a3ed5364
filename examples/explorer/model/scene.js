// Everything that is drawn for one call, whether it works or an index is refused.
import { IndexError, resolveIndices } from "ndgather";
import { attempt } from "./attempt.js";
import { explainCall, mapIndices, operandsOf, writtenBy } from "./call.js";
import { functionNamed } from "./functions.js";
import { MOST_RANK, TooLarge, demandDrawable } from "./limits.js";
import { landingOf, resultOf } from "./outcome.js";
import { remarksOn, rulesOf } from "./remarks.js";
import { cellAt } from "./shape.js";
import { ask, questionOf } from "./translate.js";

/**
 * @import { Explanation, Mode } from "ndgather"
 * @import { Call, Operand } from "./call.js"
 * @import { Landing, Lookup, Result } from "./outcome.js"
 *
 * @typedef {{ axes: number[], size: number, paths: Map<number, Landing> }} Line
 *   An axis that indices address, or several flattened, with where each index lands.
 *
 * @typedef {Drawing & { rules: string, remarks: string[], written?: Operand }} Scene
 *   With whose rules it follows, and what a write writes.
 *
 * @typedef {object} Drawing
 * @property {Call} call
 * @property {number[]} shape
 * @property {Operand[]} operands
 * @property {Line[]} lines
 * @property {Pick<Explanation, "mode" | "fromEnd">} [rule] The core's, for this call.
 * @property {Result} [result]
 * @property {IndexError} [refusal]
 * @property {{ operand: number, cell: number }} [culprit]
 */

/** @param {number} index @param {number} size @param {Mode} mode @param {boolean} [fromEnd] */
export function resolve(index, size, mode, fromEnd) {
  const lands = resolveIndices([index], size, { mode, fromEnd }).data[0];
  return lands < 0 ? null : lands;
}

/** @param {Lookup[]} lookups @param {(lookup: Lookup) => Landing} land */
function linesOf(lookups, land) {
  /** @type {Map<string, Line>} */
  const lines = new Map();
  for (const lookup of lookups) {
    const { axes, size, index } = lookup;
    const line = lines.get(String(axes)) ?? { axes, size, paths: new Map() };
    line.paths.set(Number(index), land(lookup));
    lines.set(String(axes), line);
  }
  return [...lines.values()];
}

/** @param {Call} call @param {Explanation | Error} explanation @returns {Operand[]} */
function drawnOperands(call, explanation) {
  const computed = explanation instanceof Error ? [] : explanation.inputs;
  // Where a function broadcasts or flattens what was typed, lookups refer to the outcome.
  const asUsed = (/** @type {Operand} */ typed, /** @type {number} */ i) =>
    computed[i] && String(computed[i].shape) !== String(typed.shape)
      ? { ...computed[i], name: typed.name }
      : typed;
  const operands =
    call.fn.operation === "asStrided"
      ? computed.map((input) => ({ ...input, name: "position" }))
      : operandsOf(call).map(asUsed);
  // A lone True, as a whole mask, is not among those typed.
  operands.push(...computed.slice(operands.length));
  for (const { name, shape } of operands) demandDrawable(name, shape);
  return operands;
}

/** @param {Result} result @returns {Drawing} */
function workingScene(result) {
  const { call, explanation } = result;
  const { mode, fromEnd, lookups } = explanation;
  demandDrawable("The result", explanation.shape);
  // One bad index fills a whole element, but the others of its tuple still land.
  const judgedAlone = mode === "fill" && call.fn.operation !== "gatherSlices";
  const lines = linesOf(lookups.flat(), ({ index, size, lands }) => {
    if (judgedAlone) lands ??= resolve(Number(index), size, mode, fromEnd);
    return landingOf(call, explanation, { index, size, lands });
  });
  return {
    call,
    shape: call.data.shape,
    rule: { mode, fromEnd },
    result,
    lines,
    operands: drawnOperands(call, explanation),
  };
}

/** @param {Call} call @param {IndexError} refusal @returns {Drawing} */
function refusedScene(call, refusal) {
  const { shape } = call.data;
  // A harmless twin of the call tells which axis each index addresses.
  const twin =
    call.fn.operation === "asStrided"
      ? ask(call, { ...questionOf(call), mode: "fill" }, functionNamed("asStrided"))
      : mapIndices(call, (value) => (typeof value === "number" ? 0 : value));
  const plan = attempt(() => explainCall(twin));
  const operands = drawnOperands(call, plan);
  const cellOf = (/** @type {Lookup} */ { input, entry }) => cellAt(entry, operands[input].shape);
  const { position: entry, index, axis, size } = refusal;
  const planned = plan instanceof Error ? [] : plan.lookups.flat();
  const lookups = planned.map((each) => {
    const given = operands[each.input].values[cellOf(each)];
    return typeof given === "number" ? { ...each, index: given } : each;
  });
  const isCulprit = (/** @type {Lookup} */ each) =>
    each.index === index && each.axes[0] === axis && String(each.entry) === String(entry);
  const culprit = lookups.find(isCulprit);
  if (plan instanceof Error || !culprit) {
    const lines = linesOf(
      [{ input: 0, entry, index, axes: [axis], size, lands: 0 }],
      () => "error",
    );
    const only = operands.length === 1 ? operands[0] : null;
    const marked = only ? { operand: 0, cell: cellAt(entry, only.shape) } : undefined;
    return { call, shape, operands, lines, refusal, culprit: marked };
  }
  /** A loss accepts one target outside the axis, which it ignores. @param {unknown} target */
  const outside = (target) => {
    if (call.fn.operation !== "loss") return "error";
    const alone = mapIndices(call, () => target);
    return attempt(() => explainCall(alone)) instanceof Error ? "error" : "skip";
  };
  const lines = linesOf(lookups, (each) =>
    each.index === index && each.axes[0] === axis
      ? "error"
      : (resolve(Number(each.index), each.size, "fill", plan.fromEnd) ?? outside(each.index)),
  );
  const marked = { operand: culprit.input, cell: cellOf(culprit) };
  const rule = { mode: /** @type {Mode} */ ("raise"), fromEnd: plan.fromEnd };
  return { call, shape, rule, operands, lines, refusal, culprit: marked };
}

/** Throws if there is nothing to draw. @param {Call} call @returns {Scene} */
export function sceneOf(call) {
  const { name, shape } = call.data;
  demandDrawable(name, shape);
  if (shape.length > MOST_RANK)
    throw new TooLarge(`The page draws data of up to ${MOST_RANK} axes.`);
  const result = attempt(() => resultOf(call));
  if (result instanceof Error && !(result instanceof IndexError)) throw result;
  const drawing = result instanceof IndexError ? refusedScene(call, result) : workingScene(result);
  const written = writtenBy(call);
  if (written) demandDrawable(written.name, written.shape);
  return { ...drawing, written, rules: rulesOf(call), remarks: remarksOn(call, result) };
}
