// How one step finds its element of the data, in words.
import { takesItems } from "./functions.js";
import { landingOf } from "./outcome.js";
import { coordinatesOf } from "./shape.js";
import { questionOf } from "./translate.js";

/**
 * @import { Operand } from "./call.js"
 * @import { Lookup, Result } from "./outcome.js"
 */

/** @type {(name: string, at: unknown[]) => string} */
export const element = (name, at) => (at.length ? `${name}[${at.join(", ")}]` : name);

/** @type {(tensor: { name: string, shape: number[] }, cell: number) => string} */
export const cellName = ({ name, shape }, cell) => element(name, coordinatesOf(cell, shape));

/** Equal things, each said once. @param {string[]} sides */
export const equation = (...sides) => [...new Set(sides)].join(" = ");

/**
 * Such as `x[0, indices[1]]` and `x[0, -1 → 2]`, with the entry of any mask that picked it.
 * @param {Result} result @param {Operand[]} operands @param {number} step
 */
export function addressOf({ call, explanation }, operands, step) {
  const { sources, lookups, axes } = explanation;
  const at = coordinatesOf(step, explanation.shape);
  const { operation } = call.fn;
  const { name, shape } = call.data;
  const isMasked = (/** @type {Lookup} */ { input }) =>
    operation === "compress" || typeof operands[input].values[0] === "boolean";

  /** The element, with each index written by `spell`. @param {(lookup: Lookup) => string} spell */
  const spelt = (spell) => {
    const flat = lookups[step].find((each) => each.axes.length === shape.length);
    const isShaped = flat && isMasked(flat) && flat.entry.length > 1 && operation !== "compress";
    if (flat && !isShaped && shape.length !== 1) return `${name}.flat[${spell(flat)}]`;
    const coordinates = shape.flatMap((size, axis) => {
      const lookup = lookups[step].find((each) => each.axes.includes(axis));
      const walked = at[axes.findIndex(({ data }) => data === axis)];
      if (!lookup) {
        // A filled element has no source, and a slice's own numbering is not the data's.
        const known = takesItems(call.fn) ? ":" : size === 1 ? 0 : walked;
        return sources[step]?.[axis] ?? known ?? ":";
      }
      // A mask over several axes counts them as one, which nobody would write.
      if (lookup.axes.length > 1 && sources[step]) return sources[step][axis];
      if (lookup.axes[0] !== axis) return [];
      return operation === "gatherSlices" && walked
        ? `(${spell(lookup)}) + ${walked}`
        : spell(lookup);
    });
    return element(name, coordinates);
  };

  const origin = (/** @type {Lookup} */ { input, entry }) => element(operands[input].name, entry);

  const named = spelt((lookup) => {
    if (operation === "asStrided") {
      const { strides, offset } = questionOf(call);
      const terms = at.map((c, axis) => `${c}×${strides[axis]}`);
      return (offset || !terms.length ? [offset ?? 0, ...terms] : terms).join(" + ");
    }
    return isMasked(lookup) ? String(lookup.index) : origin(lookup);
  });
  const resolved = spelt((lookup) => {
    const landing = landingOf(call, explanation, lookup);
    const moves = typeof landing === "number" && landing !== lookup.index;
    return moves ? `${lookup.index} → ${landing}` : String(lookup.index);
  });
  const masks = new Set(lookups[step].filter(isMasked).map((each) => `${origin(each)} is true`));
  return { named, resolved, reason: masks.size ? `, since ${[...masks].join(" and ")}` : "" };
}
