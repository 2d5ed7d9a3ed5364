// Follows a snippet, statement by statement, to its last indexing step.
import { attempt } from "../attempt.js";
import { functionNamed } from "../functions.js";
import { itemsBetweenBrackets } from "./arguments.js";
import { combine } from "./arithmetic.js";
import { itemsOf } from "./builtins.js";
import { Evaluator } from "./evaluator.js";
import { LIBRARY_NAMES, libraryNamedBy } from "./names.js";
import { demandUnlocked } from "./protection.js";
import { demandNothingChanged, mayStillIndex, whatFollows, whatWasSkipped } from "./remainder.js";
import { readStatements } from "./statements.js";
import { Halt, Steps } from "./steps.js";
import { NOT_ARITHMETIC, Tensor, blaming, demand } from "./tensor.js";
import { ParseError, tokenize } from "./tokens.js";
import { Path, tensorOf } from "./values.js";

/**
 * @import { Call } from "../call.js"
 * @import { Statement } from "./statements.js"
 * @import { Node } from "./syntax.js"
 * @import { Span, Token } from "./tokens.js"
 * @import { Argument, Value } from "./values.js"
 * @typedef {Span & { mayIndex: boolean, error?: Error }} Skipped Part of a print or an assert that was not run.
 */

/** x[…] = values, or with a sign such as +=. @param {Evaluator} evaluator @param {Node & { type: "subscript" }} target @param {Argument} values @param {Token} [sign] */
function writeThrough(evaluator, target, values, sign) {
  const { steps } = evaluator;
  const [x, item] = [evaluator.argument(target.of), evaluator.argument(target.item)];
  demand(
    x.value instanceof Tensor && !x.value.isNumber,
    "Only a tensor is written here. Make this one, as in np.array([…]).",
  );
  const { library = "np" } = x.value;
  demand(
    library !== "jnp",
    `JAX's arrays cannot be changed. Write x = x.at[…].${sign ? "add" : "set"}(…).`,
  );
  demand(
    library !== "tf",
    "TensorFlow does not assign to a subscript. Write tf.tensor_scatter_nd_update.",
  );
  const inner = steps.taken.at(-1);
  if (target.of.type === "subscript" && inner && !inner.isView) {
    steps.remarks.add(
      `${inner.call.data.name}[…] is a copy here, so this write leaves ${inner.call.data.name} as it was.`,
    );
  }
  const fn = functionNamed(`${library}.assign`);
  const items = { ...item, value: /** @type {Value} */ (itemsBetweenBrackets(fn, item.value)) };
  const bound = { x, items, values, ...(sign && { operator: { ...sign, value: sign.text } }) };
  steps.take(fn, bound, { span: { start: target.start, end: values.end }, isSyntax: true });
}

/** As in x += 1, which changes a tensor in place and so its views too. @param {Value} old @param {Token} sign @param {Value} value @param {Steps} steps */
function updated(old, sign, value, steps) {
  demand(!Array.isArray(old), `${sign.text} changes a list under all its names. Write it with =.`);
  const result = combine(sign.text.slice(0, -1), old, value);
  if (!(old instanceof Tensor) || old.isNumber || old.library === "jnp" || old.library === "tf")
    return result;
  demandUnlocked(old, steps.tracksGradients);
  const { shape, dtype, values } = tensorOf(result);
  demand(
    String(shape) === String(old.shape) && dtype[0] === old.dtype[0],
    `${sign.text} cannot change a tensor's shape or dtype. Write it with =.`,
  );
  old.overwrite(Tensor.of(shape, old, (i) => ({ value: values[i] })).values);
  return old;
}

/** @param {Evaluator} evaluator @param {Node} target @param {Argument} given @param {Token} [sign] */
function assign(evaluator, target, given, sign) {
  blaming(target, () => {
    if (target.type === "subscript") return writeThrough(evaluator, target, given, sign);
    if (target.type === "name") {
      evaluator.steps.hasWritten ||= Boolean(sign);
      const value = sign
        ? updated(evaluator.value(target), sign, given.value, evaluator.steps)
        : given.value;
      return void evaluator.steps.names.set(target.text, value);
    }
    demand(
      !sign && (target.type === "tuple" || target.type === "list"),
      "Assign to a name or a subscript. To change a shape, write x = x.reshape(…).",
    );
    const items = /** @type {Value[]} */ (itemsOf(given.value));
    demand(
      items.length === target.items.length,
      `There are ${items.length} values for ${target.items.length} names.`,
    );
    for (const [i, each] of target.items.entries())
      assign(evaluator, each, { ...given, value: items[i] });
  });
}

/** Whether the snippet may stop at an error, and still have its last step drawn. @param {Error} error @param {Evaluator} evaluator @param {Statement[]} remaining From the one that failed. */
function isAfterLastStep(error, { steps, evaluated }, remaining) {
  const nodes = remaining.flatMap((each) =>
    each.type === "assign"
      ? [...each.targets, each.value]
      : each.type === "print"
        ? each.shown
        : [],
  );
  return (
    steps.taken.length > 0 &&
    error.message.endsWith(NOT_ARITHMETIC) &&
    !nodes.some((node) => mayStillIndex(node, evaluated))
  );
}

/** What a print cannot show does not matter, unless it may index. @param {Evaluator} evaluator @param {Node[]} shown @returns {Skipped[]} */
const print = (evaluator, shown) =>
  shown.flatMap((node) => {
    const error = attempt(() => evaluator.lookUp(node));
    if (error instanceof Halt) throw error;
    const { start, end } = node;
    if (error instanceof Error && mayStillIndex(node, evaluator.evaluated))
      return [{ start, end, error, mayIndex: true }];
    const hasCode = node.type === "string" && /\{.*\}/.test(node.text);
    return error instanceof Error || hasCode ? [{ start, end, mayIndex: hasCode }] : [];
  });

/** Gives the parts that it did not run. @param {Evaluator} evaluator @param {Statement} statement @returns {Skipped[]} */
function perform(evaluator, statement) {
  evaluator.steps.tracksGradients = statement.tracksGradients;
  if (statement.type === "print") return print(evaluator, statement.shown);
  if (statement.type === "skipped")
    return [
      {
        start: statement.start,
        end: statement.tokens[statement.tokens.length - 1].end,
        mayIndex: true,
      },
    ];
  if (statement.type === "import") {
    for (const [name, path] of statement.paths) evaluator.steps.names.set(name, new Path(path));
    return [];
  }
  const given = evaluator.argument(statement.value);
  for (const target of statement.targets) assign(evaluator, target, given, statement.sign);
  return [];
}

/** Runs the statements, and remarks on what the last step leaves out. @param {Evaluator} evaluator @param {Statement[]} statements @param {string} text */
function follow(evaluator, statements, text) {
  const skipped = [];
  for (const [i, statement] of statements.entries()) {
    const outcome = attempt(() => perform(evaluator, statement));
    if (outcome instanceof Halt)
      return i + 1 < statements.length
        ? ["This step fails, so the lines after it are not reached."]
        : [];
    if (!(outcome instanceof Error)) skipped.push(...outcome);
    else if (isAfterLastStep(outcome, evaluator, statements.slice(i))) break;
    else throw outcome;
  }
  const step = evaluator.steps.taken.at(-1)?.call.source;
  const unreached = skipped.find(({ error, end }) => error && end > (step?.end ?? 0));
  if (unreached) throw unreached.error;
  if (!step) return [];
  demandNothingChanged(skipped, step, text);
  const unread = skipped.filter(({ mayIndex }) => mayIndex);
  return [...whatFollows(statements, step, text), ...whatWasSkipped(unread, step, text)];
}

/**
 * The last indexing step of a snippet, or the one at which it fails.
 * @param {string} text
 * @param {number[]} shape That of the page's own x.
 * @param {number} format In format 1, text is one line and no subscript follows its framework.
 * @returns {Call}
 */
export function parseCall(text, shape, format = 2) {
  const tokens = tokenize(text, format === 1);
  const library = libraryNamedBy(tokens);
  const steps = new Steps(text, shape, format === 1 ? undefined : library);
  const leftOut = follow(new Evaluator(steps, format === 1), readStatements(tokens, text), text);
  const call = steps.taken.at(-1)?.call;
  const advice =
    "Nothing here indexes a tensor. End with a subscript such as x[:, -1], or a call such as x.gather(1, index).";
  if (!call) throw new ParseError(advice, tokens[tokens.length - 1]);
  const remarks = [...leftOut, ...steps.remarks];
  if (format === 1 && call.fn.name === "index" && library && library !== "np") {
    remarks.push(
      `This link was made when every subscript followed NumPy. Change the text to follow ${LIBRARY_NAMES[library]}.`,
    );
  }
  return { ...call, source: { ...call.source, usesShape: steps.usesShape, remarks } };
}
