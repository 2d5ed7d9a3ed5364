// The page's state as a URL fragment. Released links must open for ever: see docs/explorer.md.
import { parseCall } from "./call.js";
import { attempt } from "./outcome.js";
import { parseShape } from "./syntax.js";

/**
 * @typedef {object} State
 * @property {string} call As typed.
 * @property {string} shape As typed.
 * @property {number} [cell] The chosen element of the result, in row-major order.
 * @property {string} [lesson] Only chooses the text that is shown beside the call.
 */

const VERSION = "1";

/** @type {State} */
export const DEFAULT_STATE = { call: "take(x, [2, -1, 0], { axis: 1 })", shape: "3, 4", cell: 1 };

/** @param {State} state */
export function writeLink({ call, shape, cell, lesson }) {
  // The version comes last, so that a link that is cut short is known to be, and so that no link
  // ends in a bracket, which chat programs drop.
  const fields = { call, shape: parseShape(shape).join(",") || "()", cell, lesson, v: VERSION };
  const given = Object.entries(fields).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#${String(query).replace(/%(28|29|2C|3A|3D|5B|5D)/g, decodeURIComponent)}`;
}

/** @param {string} fragment @returns {{ state: State, problem?: string }} */
export function readLink(fragment) {
  const query = fragment.replace(/^#/, "");
  if (!query) return { state: DEFAULT_STATE };
  const { call = "", shape = "", cell, lesson, v } = Object.fromEntries(new URLSearchParams(query));
  const refuse = (/** @type {string} */ why) => ({
    state: DEFAULT_STATE,
    problem: `${why}, so the default example is shown instead.`,
  });
  if (/^\d+$/.test(v) && v !== VERSION) {
    return refuse(`This link is in format ${v.slice(0, 9)}, which this page does not know`);
  }
  const sizes = attempt(() => parseShape(shape));
  if (v !== VERSION || sizes instanceof Error || attempt(() => parseCall(call)) instanceof Error) {
    return refuse("This link is damaged or was cut short");
  }
  const chosen = /^\d+$/.test(cell) ? Number(cell) : 0;
  return { state: { call, shape: sizes.join(", ") || "()", cell: chosen, lesson } };
}
