// Puts one question to every framework, and groups them by answer.
import { IndexError } from "ndgather";
import { reductionOf } from "./call.js";
import { FRAMEWORKS, FUNCTIONS } from "./functions.js";
import { MOST_CELLS, TooLarge, sizeOf } from "./limits.js";
import { attempt, resultOf, wordingOf } from "./outcome.js";
import { printCall, printCode, printLibraryCode } from "./print.js";
import { rephrased } from "./rephrase.js";
import { ask, familyOf, fits, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @typedef {{ framework: string, code: string, error?: string, caveat?: string }} Member
 * @typedef {"value" | "undefined" | "error" | "large"} Kind
 * @typedef {{ kind: Kind, answer: string, shape?: number[], reduction?: string, members: Member[] }} Group
 */

/** How much of an answer is shown, where it is too long to show whole. */
const OPENING = 80;

/** @param {string[]} values @param {number[]} shape @returns {string} */
function nested(values, [length, ...inner]) {
  if (length === undefined) return values[0];
  if (!values.length) return "empty";
  const step = values.length / length;
  const rows = Array.from({ length }, (_, i) => values.slice(i * step, (i + 1) * step));
  return `[${rows.map((row) => nested(row, inner)).join(", ")}]`;
}

/** @param {Call} call @param {string} framework @param {number[]} shape */
function translated(call, framework, shape) {
  const question = questionOf(call);
  // A vector is already flat.
  if (shape.length === 1 && call.fn.operation === "take") question.axis ??= 0;
  const candidates = FUNCTIONS.filter(
    (fn) => fn.framework === framework && familyOf(fn) === familyOf(call.fn) && fits(question, fn),
  );
  const fn = candidates.find(({ operation }) => operation === call.fn.operation) ?? candidates[0];
  return fn && ask(question, fn);
}

/** @param {Call} call @param {string} framework @param {number[]} shape */
function counterpart(call, framework, shape) {
  if (call.fn.framework === framework) return call;
  const other = rephrased(call, shape);
  return translated(call, framework, shape) ?? (other && translated(other, framework, shape));
}

/** @param {Call} call @param {number[]} shape @param {string} framework @returns {Group} */
function answerOf(call, shape, framework) {
  const code = attempt(() => (framework === "ndgather" ? printLibraryCode : printCode)(call));
  const member = { framework, code: code instanceof Error ? printCall(call) : code };
  const result = attempt(() => resultOf(call, shape));
  if (result instanceof TooLarge)
    return { kind: "large", answer: "", shape: result.shape, members: [member] };
  if (result instanceof Error) {
    const caveat = result instanceof IndexError ? call.fn.caveat : undefined;
    const error = wordingOf(result, framework);
    return { kind: "error", answer: "", members: [{ ...member, error, caveat }] };
  }
  const { values, explanation } = result;
  return {
    kind: values.includes("undefined") ? "undefined" : "value",
    answer: nested(values, explanation.shape),
    shape: explanation.shape,
    reduction: reductionOf(call),
    members: [member],
  };
}

/** @param {Call} call @param {number[]} shape */
export function compare(call, shape) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  const lacking = [];
  for (const framework of FRAMEWORKS) {
    // MLIR's lowerings matter to few, so they appear only where they are the subject.
    if (framework === "MLIR" && call.fn.framework !== framework) continue;
    // Where the core has no such operation, ndgather answers through the call's own dialect.
    const asked = counterpart(call, framework, shape) ?? (framework === "ndgather" && call);
    if (!asked) {
      lacking.push(framework);
      continue;
    }
    const group = answerOf(asked, shape, framework);
    const key = [group.kind, group.shape, group.answer].join(" ");
    if (group.kind !== "large" && sizeOf(group.shape ?? []) > MOST_CELLS) {
      group.answer = `${group.answer.slice(0, OPENING).replace(/[^ ]*$/, "")}…`;
    }
    if (groups.has(key)) groups.get(key)?.members.push(...group.members);
    else groups.set(key, group);
  }
  return { groups: [...groups.values()], lacking };
}
