// Puts one question to every framework, and groups them by answer.
import { IndexError } from "ndgather";
import { attempt } from "./attempt.js";
import { reductionOf } from "./call.js";
import { codeOf } from "./code/index.js";
import { FRAMEWORKS, FUNCTIONS } from "./functions.js";
import { MOST_CELLS, TooLarge } from "./limits.js";
import { resultOf, wordingOf } from "./outcome.js";
import { printCall } from "./print.js";
import { orderCaveat } from "./remarks.js";
import { rephrased } from "./rephrase.js";
import { sizeOf } from "./shape.js";
import { ask, familyOf, fits, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Question } from "./translate.js"
 * @typedef {{ framework: string, code: string, program: string, error?: string, caveat?: string }} Member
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

/** @param {Call} call @param {string} framework @param {Question} [changes] */
function translated(call, framework, changes) {
  const question = { ...questionOf(call), ...changes };
  // A vector is already flat.
  if (call.data.shape.length === 1 && ["take", "put"].includes(call.fn.operation))
    question.axis ??= 0;
  const candidates = FUNCTIONS.filter(
    (fn) => fn.framework === framework && familyOf(fn) === familyOf(call.fn) && fits(question, fn),
  );
  const fn = candidates.find(({ operation }) => operation === call.fn.operation) ?? candidates[0];
  return fn && ask(call, question, fn);
}

/** @param {Call} call @param {string} framework */
function counterpart(call, framework) {
  if (call.fn.framework === framework) return call;
  const other = rephrased(call);
  return translated(call, framework) ?? (other && translated(other, framework));
}

/** @param {Call} call @param {string} framework @returns {Group} */
function answerOf(call, framework) {
  const result = attempt(() => resultOf(call));
  const isUndefined = !(result instanceof Error) && result.values.includes("undefined");
  const copied = attempt(() => codeOf(call, framework, isUndefined));
  const typed = printCall(call);
  const member = {
    framework,
    ...(copied instanceof Error ? { code: typed, program: typed } : copied),
  };
  if (result instanceof TooLarge)
    return { kind: "large", answer: "", shape: result.shape, members: [member] };
  if (result instanceof Error) {
    const caveat = result instanceof IndexError ? call.fn.caveat : undefined;
    const error = wordingOf(result, call, framework);
    return { kind: "error", answer: "", members: [{ ...member, error, caveat }] };
  }
  const { values, shape } = result;
  return {
    kind: isUndefined ? "undefined" : "value",
    answer: nested(values, shape),
    shape,
    reduction: reductionOf(call),
    members: [{ ...member, caveat: framework === "ndgather" ? undefined : orderCaveat(result) }],
  };
}

const keyOf = (/** @type {Group} */ { kind, shape, answer }) => [kind, shape, answer].join(" ");

/** The plainest call of ndgather's that gives what `call` gives. @param {Call} call */
function libraryCounterpart(call) {
  const plain = counterpart(call, "ndgather");
  const throughDialect = call.fn.lacksDialect
    ? undefined
    : { ...call, fn: { ...call.fn, isUnchecked: false } };
  const result = attempt(() => resultOf(call));
  if (result instanceof Error || result.values.includes("undefined"))
    return plain ?? throughDialect;
  const { mode, fromEnd } = result.explanation;
  const ruled = [{ mode }, { mode, fromEnd }].map((rule) => translated(call, "ndgather", rule));
  const agrees = (/** @type {Call | undefined} */ other) => {
    const { shape, values } = {
      shape: "",
      values: "",
      ...(other && attempt(() => resultOf(other))),
    };
    return String([shape, "", values]) === String([result.shape, "", result.values]);
  };
  // Under "fill" the fill values differ, unless one is given.
  const fillsAlike = !result.values.includes("fill") || call.fn.framework === "ndgather";
  return (fillsAlike && [plain, ...ruled].find(agrees)) || (throughDialect ?? plain);
}

/** @param {Call} call */
export function compare(call) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  const lacking = [];
  for (const framework of FRAMEWORKS) {
    // MLIR's lowerings matter to few, so they appear only where they are the subject.
    if (framework === "MLIR" && call.fn.framework !== framework) continue;
    const asked =
      framework === "ndgather" ? libraryCounterpart(call) : counterpart(call, framework);
    if (!asked) {
      lacking.push(framework);
      continue;
    }
    const group = answerOf(asked, framework);
    const key = keyOf(group);
    if (group.kind !== "large" && sizeOf(group.shape ?? []) > MOST_CELLS) {
      group.answer = `${group.answer.slice(0, OPENING).replace(/[^ ]*$/, "")}…`;
    }
    if (groups.has(key)) groups.get(key)?.members.push(...group.members);
    else groups.set(key, group);
  }
  return { groups: [...groups.values()], lacking };
}
