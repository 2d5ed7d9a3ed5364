// The page's state as a URL fragment. Released links must open for ever: see docs/explorer.md.
import { attempt } from "./attempt.js";
import { parseShape } from "./shape-field.js";
import { DEFAULT_STATE, NEWEST_FORMAT } from "./state.js";

/** @import { State } from "./state.js" */

const GRID = /^(x|values|step|index\d+)$/;

/** A shape that does not parse stays as it was typed. @param {string} text @param {string} comma */
function tidyShape(text, comma) {
  const sizes = attempt(() => parseShape(text));
  return sizes instanceof Error ? text : sizes.join(comma) || "()";
}

/** @param {State} state */
export function writeLink({ call, shape, grid, cell, lesson, format }) {
  // The format comes last, so that a link that is cut short is known to be, and so that no link
  // ends in a bracket, which chat programs drop.
  const fields = {
    call,
    shape: tidyShape(shape, ","),
    grid: grid === "out" ? undefined : grid,
    cell,
    lesson,
    v: format,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#${String(query).replace(/%(28|29|2C|3A|3D|5B|5D)/g, decodeURIComponent)}`;
}

/** @param {string} fragment @returns {{ state: State, problem?: string }} */
export function readLink(fragment) {
  const query = fragment.replace(/^#/, "");
  if (!query) return { state: DEFAULT_STATE };
  const fields = Object.fromEntries(new URLSearchParams(query));
  const { call, shape, grid, cell, lesson, v } = fields;
  const refuse = (/** @type {string} */ why) => ({
    state: DEFAULT_STATE,
    problem: `${why}, so the default example is shown instead.`,
  });
  const format = /^[1-9]\d*$/.test(v) ? Number(v) : undefined;
  if (format && format > NEWEST_FORMAT) {
    return refuse(`This link is in format ${v.slice(0, 9)}, which this page does not know`);
  }
  // An escape that was cut in two is read as the replacement character, though none was written.
  const isGarbled = call?.includes("\ufffd") && !/%EF%BF%BD/i.test(query);
  if (!format || call === undefined || shape === undefined || isGarbled) {
    return refuse("This link is damaged or was cut short");
  }
  const isChosen = /^\d{1,9}$/.test(cell) && (grid === undefined || GRID.test(grid));
  const choice = isChosen && { grid: grid ?? "out", cell: Number(cell) };
  return {
    state: { call, shape: tidyShape(shape, ", "), format, ...choice, ...(lesson && { lesson }) },
  };
}
