// The parts of a snippet that the picture leaves out: whether they could index, and what to say of them.
import { FUNCTIONS } from "../functions.js";
import { partsOf } from "./syntax.js";
import { ParseError, lineAt } from "./tokens.js";

/**
 * @import { Statement } from "./statements.js"
 * @import { Node } from "./syntax.js"
 * @import { Span } from "./tokens.js"
 */

const STEMS = new Set(FUNCTIONS.map(({ name }) => name.replace(/.*\./, "")));

const namesStep = (/** @type {string} */ name) =>
  STEMS.has(name.replace(/_$/, "")) || name === "scatter_nd";

/** @param {Node} node */
function looksLikeStep(node) {
  if (node.type !== "subscript" && node.type !== "call") return false;
  const { of } = node;
  const name = of.type === "attribute" ? of.name.text : "text" in of ? of.text : "";
  if (node.type === "subscript") return name !== "shape";
  return namesStep(name);
}

/** @param {Node | null} node @param {Set<Node>} evaluated @returns {boolean} */
export const mayStillIndex = (node, evaluated) =>
  node !== null &&
  !evaluated.has(node) &&
  (looksLikeStep(node) || partsOf(node).some((part) => mayStillIndex(part, evaluated)));

/** The same for text that was not parsed. @param {string} code */
const textMayIndex = (code) =>
  [...code.matchAll(/([\w\])]+)\s*([[(])/g)].some(([, name, opener]) =>
    opener === "(" ? namesStep(name) : !/^(shape|in|assert)$/.test(name),
  );

/** Whether printing it shows only what the picture does. @param {Node} node @returns {boolean} */
const isMention = (node) =>
  "text" in node ||
  (node.type === "subscript" && !looksLikeStep(node) && isMention(node.of)) ||
  (node.type === "attribute" && /^(shape|dtype|ndim)$/.test(node.name.text) && isMention(node.of));

/** @param {string[]} places */
const listed = (places) => new Intl.ListFormat("en").format(new Set(places));

/** What is done to a step's result, or after it. @param {Statement[]} statements @param {Span} step @param {string} text */
export function whatFollows(statements, step, text) {
  const lineOf = (/** @type {Span | Statement} */ { start }) => `line ${lineAt(text, start)}`;
  const placeOf = (/** @type {Span} */ node) =>
    lineOf(node) === lineOf(step) || node.start < step.start
      ? "the rest of its line"
      : lineOf(node);
  const places = statements.flatMap((statement) => {
    const nodes =
      statement.type === "print"
        ? statement.shown.filter((node) => !isMention(node))
        : statement.type === "assign"
          ? [statement.value].filter((node) => statement.targets.length > 0 || !isMention(node))
          : [];
    // In total += x[0], the step is all of the value.
    const isUsed = "sign" in statement && statement.sign && statement.start < step.start;
    const goesOn = (/** @type {Span} */ { start, end }) =>
      end > step.end || (end === step.end && (start < step.start || isUsed));
    return nodes.filter(goesOn).map(placeOf);
  });
  return places.length ? [`This is the result of the step alone, without ${listed(places)}.`] : [];
}

/** Calls that change a tensor or a list in place. Some libraries' own sort and append do not. */
const CHANGES_IN_PLACE =
  /(\w_|put\w*|\.at|fill\w*|copyto|place|shuffle|(?<!\b(np|jnp|tf|torch))\.(sort|partition|resize|append|extend|insert|pop|remove|reverse|clear|set))\s*\(|\bout\s*=|\b(inplace|copy)\s*=/;

/**
 * Refuses a print or an assert that was not run, if that may leave a later step with stale data.
 * @param {Span[]} skipped @param {Span} step @param {string} text
 */
export function demandNothingChanged(skipped, step, text) {
  const culprit = skipped.find(
    ({ start, end }) => end <= step.start && CHANGES_IN_PLACE.test(text.slice(start, end)),
  );
  if (culprit)
    throw new ParseError("This may change data in place, and the page cannot run it.", culprit);
}

/**
 * The prints and asserts that may index after a step, and were not run.
 * @param {Span[]} skipped @param {Span} step @param {string} text
 */
export function whatWasSkipped(skipped, step, text) {
  const matters = (/** @type {Span} */ { start, end }) =>
    start >= step.end && textMayIndex(text.slice(start, end));
  const lines = skipped.filter(matters).map(({ start }) => `line ${lineAt(text, start)}`);
  return lines.length
    ? [`There may be more indexing in ${listed(lines)}, which the page cannot run.`]
    : [];
}
