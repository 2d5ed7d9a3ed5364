// Follows a snippet, statement by statement, to its last indexing step.
import { attempt } from "../attempt.js";
import { functionNamed } from "../functions.js";
import { itemsBetweenBrackets } from "./arguments.js";
import { combine } from "./arithmetic.js";
import { itemsOf } from "./builtins.js";
import { Evaluator } from "./evaluator.js";
import { LIBRARY_NAMES, libraryNamedBy } from "./names.js";
import { demandUnlocked } from "./protection.js";
import { mayStillIndex } from "./remainder.js";
import { readStatements } from "./statements.js";
import { Halt, Steps } from "./steps.js";
import { NOT_ARITHMETIC, Tensor, blaming, demand } from "./tensor.js";
import { ParseError, tokenize } from "./tokens.js";
import { Path, tensorOf } from "./values.js";

/**
 * @import { Call } from "../call.js"
 * @import { Statement } from "./statements.js"
 * @import { Step } from "./steps.js"
 * @import { Node } from "./syntax.js"
 * @import { Token } from "./tokens.js"
 * @import { Argument, Value } from "./values.js"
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
      return void evaluator.names.set(target.text, value);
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

/** Whether a step's indices are what an earlier step gave. @param {Step} step @param {Step} earlier */
const isIndexedBy = ({ indices }, { outcome }) =>
  outcome instanceof Tensor &&
  indices.some(({ cells }) => cells.some((cell) => outcome.cells.includes(cell)));

/**
 * A print is skipped, unless the snippet leads up to a step in it: there is none outside prints, or
 * the last one only made its indices.
 * @param {Evaluator} evaluator @param {Node[]} shown @param {Step} [drawn] The last outside a print.
 */
function lookIntoPrint(evaluator, shown, drawn) {
  const { taken } = evaluator.steps;
  const before = taken.length;
  const errors = shown
    .map((node) => attempt(() => evaluator.lookUp(node)))
    .filter((each) => each instanceof Error);
  const found = taken.splice(before);
  if (!drawn || found.some((step) => step.call.fn.writes || isIndexedBy(step, drawn)))
    taken.push(...found);
  return errors.find((error) => error instanceof ParseError);
}

/**
 * Says why the snippet is followed no further, or throws if that leaves nothing true to draw.
 * @param {Error} error @param {Evaluator} evaluator @param {Statement[]} remaining From the one that failed.
 */
function excuse(error, { steps, evaluated }, remaining) {
  const left = remaining.filter((each) => each.type === "assign");
  if (error instanceof Halt) {
    if (left.length > 1)
      steps.remarks.add("This step fails, so the lines after it are not reached.");
    return;
  }
  const nodes = left.flatMap(({ targets, value }) => [...targets, value]);
  const isAfterLastStep =
    steps.taken.length && !nodes.some((node) => mayStillIndex(node, evaluated));
  if (!isAfterLastStep || !error.message.endsWith(NOT_ARITHMETIC)) throw error;
  steps.remarks.add("The arithmetic after this step is not run.");
}

/** @param {Evaluator} evaluator @param {Statement[]} statements @returns {ParseError | undefined} The first fault in a print. */
function follow(evaluator, statements) {
  const { steps, names } = evaluator;
  let drawn, fault;
  for (const [i, statement] of statements.entries()) {
    if (statement.type === "import") {
      for (const [name, path] of statement.paths) names.set(name, new Path(path));
    } else if (statement.type === "noGradients") {
      steps.tracksGradients = false;
    } else if (statement.type === "print") {
      const error = lookIntoPrint(evaluator, statement.shown, drawn);
      fault ??= error;
    } else {
      const before = steps.taken.length;
      const halt = attempt(() => {
        const given = evaluator.argument(statement.value);
        for (const target of statement.targets) assign(evaluator, target, given, statement.sign);
      });
      if (halt instanceof Error) excuse(halt, evaluator, statements.slice(i));
      if (halt) break;
      if (steps.taken.length > before) drawn = steps.taken.at(-1);
    }
  }
  return fault;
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
  const fault = follow(new Evaluator(steps, format === 1), readStatements(tokens));
  const call = steps.taken.at(-1)?.call;
  const advice =
    "Nothing here indexes a tensor. End with a subscript such as x[:, -1], or a call such as x.gather(1, index).";
  if (!call) throw fault ?? new ParseError(advice, tokens[tokens.length - 1]);
  const remarks = [...steps.remarks];
  if (format === 1 && call.fn.name === "index" && library && library !== "np") {
    remarks.push(
      `This link was made when every subscript followed NumPy. Change the text to follow ${LIBRARY_NAMES[library]}.`,
    );
  }
  return { ...call, source: { ...call.source, usesShape: steps.usesShape, remarks } };
}
