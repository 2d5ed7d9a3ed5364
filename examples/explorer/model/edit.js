// Changes the text of a snippet for a menu or a cell, and keeps the rest as it was typed.
import { attempt } from "./attempt.js";
import { mapIndices, operandsOf } from "./call.js";
import { isPython, printAsFunction, printCall, printValue } from "./print.js";
import { rulesOf } from "./remarks.js";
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

/** The text with `changed` in the place of `call`. @param {string} text @param {Call} call @param {Call} changed */
export function withCall(text, call, changed) {
  const usual = spliced(text, call.source, printCall(changed));
  const read = reread(usual, call);
  // A bare subscript and NumPy's are one, unless the menu chose between them.
  const keepsRules = (/** @type {Call} */ each) =>
    each.fn === changed.fn || (changed.fn === call.fn && rulesOf(each) === rulesOf(call));
  const isSame =
    !(read instanceof Error) && keepsRules(read) && printCall(read) === printCall(changed);
  return isSame ? usual : spliced(text, call.source, printAsFunction(changed));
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
