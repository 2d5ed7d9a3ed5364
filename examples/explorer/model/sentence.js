// The arithmetic of one element of a result.
import { coordinatesOf, landingOf } from "./outcome.js";
import { questionOf } from "./translate.js";

/**
 * @import { Operand } from "./call.js"
 * @import { Lookup, Result } from "./outcome.js"
 */

/** @type {(name: string, at: unknown[]) => string} */
export const element = (name, at) => (at.length ? `${name}[${at.join(", ")}]` : name);

/**
 * Such as `out[0, 1] = x[0, indices[1]] = x[0, -1 → 2] = 12`.
 * @param {Result} result @param {Operand[]} operands @param {number} cell
 */
export function sentenceFor({ call, shape, explanation, values }, operands, cell) {
  const { sources, lookups, axes } = explanation;
  const at = coordinatesOf(cell, explanation.shape);
  const { operation } = call.fn;
  const x = operation === "loss" ? "-x" : "x";

  /** The element of x, with each index written by `spell`. @param {(lookup: Lookup) => string} spell */
  const reading = (spell) => {
    const flat = lookups[cell].find((each) => each.axes.length === shape.length);
    if (flat && shape.length !== 1) return `${x}.flat[${spell(flat)}]`;
    const coordinates = shape.flatMap((size, axis) => {
      const lookup = lookups[cell].find((each) => each.axes.includes(axis));
      const walked = at[axes.findIndex(({ data }) => data === axis)];
      if (!lookup) {
        // A filled element has no source, and a slice's own numbering is not the data's.
        const known = operation === "index" ? ":" : size === 1 ? 0 : walked;
        return sources[cell]?.[axis] ?? known ?? ":";
      }
      if (lookup.axes[0] !== axis) return [];
      return operation === "gatherSlices" && walked
        ? `(${spell(lookup)}) + ${walked}`
        : spell(lookup);
    });
    return element(x, coordinates);
  };

  const isMasked = (/** @type {Lookup} */ { input }) =>
    operation === "compress" || typeof operands[input].values[0] === "boolean";
  const origin = (/** @type {Lookup} */ { input, entry }) => element(operands[input].name, entry);

  const named = reading((lookup) => {
    if (operation === "asStrided") {
      const { strides, offset } = questionOf(call);
      const terms = at.map((c, axis) => `${c}×${strides[axis]}`);
      return (offset || !terms.length ? [offset ?? 0, ...terms] : terms).join(" + ");
    }
    return isMasked(lookup) ? String(lookup.index) : origin(lookup);
  });
  const resolved = reading((lookup) => {
    const landing = landingOf(call, explanation, lookup);
    const moves = typeof landing === "number" && landing !== lookup.index;
    return moves ? `${lookup.index} → ${landing}` : String(lookup.index);
  });
  let value = values[cell];
  if (!sources[cell] && operation === "loss") value += ", since it is ignored";
  else if (value === "fill") value = "the fill value";
  else if (!sources[cell]) value += ", the fill value";
  const masks = new Set(lookups[cell].filter(isMasked).map((each) => `${origin(each)} is true`));
  const reason = masks.size ? `, since ${[...masks].join(" and ")}` : "";
  return [...new Set([element("out", at), named, resolved, value])].join(" = ") + reason;
}
