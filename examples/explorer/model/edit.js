// Changes the text of a snippet for a menu or a cell, and keeps the rest as it was typed.
import { attempt } from "./attempt.js";
import { mapIndices, operandsOf } from "./call.js";
import { valuesParameter } from "./functions.js";
import { isPython, printAsFunction, printCall, printValue } from "./print.js";
import { rulesOf } from "./remarks.js";
import { isListForTorch } from "./snippet/arguments.js";
import { parseCall } from "./snippet/run.js";
import { ParseError } from "./snippet/tokens.js";

/**
 * @import { Call } from "./call.js"
 * @import { Span } from "./snippet/tokens.js"
 */

/** @type {(text: string, span: Span, piece: string) => string} */
const spliced = (text, { start, end }, piece) => text.slice(0, start) + piece + text.slice(end);

/** @type {(text: string, call: Call) => Call | Error} */
const reread = (text, { source }) => attempt(() => parseCall(text, source.shape));

/** Keeps a tensor as it was typed, and writes a new one as PyTorch needs it. @param {Call} call */
const speller =
  ({ fn, data, source }) =>
  (/** @type {unknown[]} */ list, /** @type {string} */ parameter) => {
    const typed = source.typed.get(JSON.stringify(list));
    if (typed || !data.dtype || !isListForTorch(fn, parameter, list)) return typed;
    const dtype = parameter === valuesParameter(fn) ? `, dtype=torch.${data.dtype}` : "";
    return `torch.tensor(${printValue(list, true)}${dtype})`;
  };

/** The text with `changed` in the place of `call`. @param {string} text @param {Call} call @param {Call} changed */
export function withCall(text, call, changed) {
  // A bare subscript and NumPy's are one, unless the menu chose between them.
  const keepsRules = (/** @type {Call} */ each) =>
    each.fn === changed.fn || (changed.fn === call.fn && rulesOf(each) === rulesOf(call));
  const readsBack = (/** @type {string} */ edited) => {
    const read = reread(edited, call);
    return !(read instanceof Error) && keepsRules(read) && printCall(read) === printCall(changed);
  };
  const spell = speller(changed);
  const edits = [
    printCall(changed, spell),
    printCall(changed),
    printAsFunction(changed, spell),
    printAsFunction(changed),
  ].map((piece) => spliced(text, call.source, piece));
  return edits.find(readsBack) ?? edits[edits.length - 1];
}

/** @param {string} typed */
function parseIndex(typed) {
  const text = typed.trim().replace(/[−–]/, "-");
  if (/^(true|false)$/i.test(text)) return /^t/i.test(text);
  if (/^[-+]?\d{1,15}$/.test(text)) return Number(text) || 0;
  const span = { start: 0, end: typed.length };
  throw new ParseError("A cell holds a whole number, or true or false in a mask.", span);
}

/**
 * The text with one index changed: where it was typed, if it was, and otherwise in the call.
 * @param {string} text @param {Call} call @param {number} operand @param {number} cell @param {string} typed
 */
export function withIndex(text, call, operand, cell, typed) {
  const value = parseIndex(typed);
  const changed = mapIndices(call, (old, i, at) => (i === operand && at === cell ? value : old));
  const origin = call.source.origins[operand]?.[cell];
  if (origin) {
    const old = text.slice(origin.start, origin.end);
    const edited = spliced(
      text,
      origin,
      printValue(value, /^[TF]/.test(old) || (/\d/.test(old) && isPython(call))),
    );
    const read = reread(edited, call);
    // A literal may also be the data, or have been cast on the way.
    const landed =
      read instanceof Error ? read : attempt(() => operandsOf(read)[operand].values[cell]);
    if (
      landed === value &&
      String(/** @type {Call} */ (read).data.values) === String(call.data.values)
    )
      return edited;
  }
  return withCall(text, call, changed);
}
