// Puts one question to every framework, and groups them by answer.
import { IndexError } from "ndgather";
import { attempt } from "./attempt.js";
import { reductionOf } from "./call.js";
import { codeOf } from "./code/index.js";
import { FRAMEWORKS, FUNCTIONS } from "./functions.js";
import { MOST_CELLS, TooLarge } from "./limits.js";
import { fillOf, resultOf, wordingOf } from "./outcome.js";
import { printCall } from "./print.js";
import { frameworkOf, orderCaveat } from "./remarks.js";
import { rephrasings, valuesAsTheyLand } from "./rephrase.js";
import { sizeOf } from "./shape.js";
import { ask, familyOf, fits, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Result } from "./outcome.js"
 * @import { Question } from "./translate.js"
 * @typedef {{ framework: string, code: string, program: string, error?: string, caveat?: string, isOwn?: boolean }} Member
 *   `isOwn` marks the framework whose rules the picture follows.
 * @typedef {{ call: Call, result: Result | Error }} Trial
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

/** @param {Call} call @returns {Trial} */
const tried = (call) => ({ call, result: attempt(() => resultOf(call)) });

/** Whether the framework took the question, whatever it made of the indices. @param {Trial} trial */
const isAnswered = ({ result }) =>
  !(result instanceof Error) || result instanceof IndexError || result instanceof TooLarge;

/**
 * The first way of asking a framework that it takes. Failing that, a refusal counts only if it is of
 * the very operation that was typed, since any other would be a fault of the translation.
 * @param {Call[]} phrasings The call itself first. @param {unknown} values Its `valuesAsTheyLand`. @param {string} framework
 */
function counterpart(phrasings, values, framework) {
  let refusal;
  for (const phrasing of phrasings) {
    for (const changes of values === undefined ? [{}] : [{}, { values }]) {
      const call = translated(phrasing, framework, changes);
      const trial = call && tried(call);
      if (trial && isAnswered(trial)) return trial;
      if (trial && phrasing === phrasings[0]) refusal = trial;
    }
  }
  return refusal;
}

/** @param {Trial} trial @param {string} framework @returns {Group} */
function answerOf({ call, result }, framework) {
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

/** The plainest call of ndgather's that gives what `call` gives. @param {Trial} own @param {Trial} [plain] Its counterpart. */
function libraryCounterpart({ call, result }, plain) {
  const throughDialect = () =>
    call.fn.lacksDialect ? undefined : tried({ ...call, fn: { ...call.fn, isUnchecked: false } });
  if (result instanceof Error || result.values.includes("undefined"))
    return plain ?? throughDialect();
  const agrees = (/** @type {Trial | undefined} */ other) =>
    other &&
    !(other.result instanceof Error) &&
    String([other.result.shape, "", other.result.values]) ===
      String([result.shape, "", result.values]);
  if (agrees(plain)) return plain;
  const { mode, fromEnd, sources } = result.explanation;
  const fill =
    sources.includes(null) && !call.fn.writes
      ? [{ mode, fromEnd, fillValue: Number(fillOf(call).replace("true", "1")) }]
      : [];
  for (const rule of [{ mode }, { mode, fromEnd }, ...fill]) {
    const ruled = translated(call, "ndgather", rule);
    const trial = ruled && tried(ruled);
    if (agrees(trial)) return trial;
  }
  return throughDialect() ?? plain;
}

/** @param {Call} call */
export function compare(call) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  const lacking = [];
  const own = tried(call);
  const near = rephrasings(call);
  const phrasings = [
    call,
    ...near,
    ...near.flatMap(rephrasings).filter(({ fn }) => familyOf(fn) !== familyOf(call.fn)),
  ];
  const values = call.fn.writes ? valuesAsTheyLand(call) : undefined;
  for (const framework of FRAMEWORKS) {
    // MLIR's lowerings matter to few, so they appear only where they are the subject.
    if (framework === "MLIR" && call.fn.framework !== framework) continue;
    const plain = framework === call.fn.framework ? own : counterpart(phrasings, values, framework);
    const asked = framework === "ndgather" ? libraryCounterpart(own, plain) : plain;
    if (!asked) {
      lacking.push(framework);
      continue;
    }
    const group = answerOf(asked, framework);
    group.members[0].isOwn = framework === frameworkOf(call);
    const key = keyOf(group);
    if (group.kind !== "large" && sizeOf(group.shape ?? []) > MOST_CELLS) {
      group.answer = `${group.answer.slice(0, OPENING).replace(/[^ ]*$/, "")}…`;
    }
    if (groups.has(key)) groups.get(key)?.members.push(...group.members);
    else groups.set(key, group);
  }
  return { groups: [...groups.values()], lacking };
}
