// Which cells belong together. A step is one element that is read, or one value that is written.
import { unusedName } from "./call.js";
import { landingOf } from "./outcome.js";
import { broadcastFrom, cellAt, coordinatesOf, sizeOf } from "./shape.js";

/**
 * @import { Result } from "./outcome.js"
 * @import { Scene } from "./scene.js"
 *
 * @typedef {{ grid: string, cell: number }} Spot
 *   A cell of "x", "index0", "index1"…, "values" or "out". Since a write may use each of those
 *   many times, one of its steps is a spot too, in the undrawn grid "step".
 *
 * @typedef {"kept" | "overwritten" | "dropped" | "undefined"} Fate
 * @typedef {{ value: number, target?: number, fate: Fate }} Write
 *   One step of a write: a cell of the values, and the cell of the data that it goes to.
 */

export const indexGrid = (/** @type {number} */ operand) => `index${operand}`;

/** The grid that has one cell for each step. @param {Scene} scene */
const stepGrid = ({ call }) => (call.fn.writes ? "step" : "out");

/** @param {Result} result @param {number[]} valuesShape @returns {Write[]} */
function traceWrite({ call, explanation, values }, valuesShape) {
  const { sources, lookups, write } = explanation;
  return sources.map((source, step) => {
    if (!source || !write) {
      const at = broadcastFrom(coordinatesOf(step, explanation.shape), valuesShape);
      return { value: cellAt(at, valuesShape), fate: "dropped" };
    }
    const target = cellAt(source, call.data.shape);
    const landings = write.landings[target];
    const turn = landings.findIndex(({ element }) => element === step);
    const value = cellAt(landings[turn].value, valuesShape);
    if (lookups[step].some((each) => landingOf(call, explanation, each) === "undefined")) {
      return { value, fate: "undefined" };
    }
    if (values[target] === "undefined") return { value, target, fate: "undefined" };
    const isKept = write.reduce || turn === landings.length - 1;
    return { value, target, fate: isKept ? "kept" : "overwritten" };
  });
}

/** The steps of a write, in order. A read has none. @param {Scene} scene */
export const writesOf = ({ result, written }) =>
  result && written ? traceWrite(result, written.shape) : [];

/** For each step, the cells that it uses. @param {Scene} scene @returns {Spot[][]} */
export function usesOf(scene) {
  const { call, operands, result } = scene;
  if (!result) return [];
  const { sources, lookups } = result.explanation;
  const writes = writesOf(scene);
  return sources.map((source, step) => {
    const isRead = source && result.values[step] !== "undefined";
    const { value, target } = writes[step] ?? {};
    const cells = call.fn.writes
      ? { step, values: value, x: target, out: target }
      : { out: step, x: isRead ? cellAt(source, call.data.shape) : undefined };
    const indices = lookups[step].map(({ input, entry }) => ({
      grid: indexGrid(input),
      cell: cellAt(entry, operands[input].shape),
    }));
    return Object.entries(cells)
      .flatMap(([grid, cell]) => (cell === undefined ? [] : [{ grid, cell }]))
      .concat(indices);
  });
}

/** The steps that use a cell, in order. @param {Spot[][]} uses @param {Spot} spot */
export const stepsUsing = (uses, { grid, cell }) =>
  [...uses.keys()].filter((step) =>
    uses[step].some((each) => each.grid === grid && each.cell === cell),
  );

/** The name and the shape of each grid. @param {Scene} scene */
export function gridsOf({ call, operands, result, written }) {
  const { taken } = call.source;
  const name = call.fn.writes
    ? call.data.name
    : unusedName(taken.has("out") ? "result" : "out", taken);
  /** @type {Record<string, { name: string, shape: number[] } | undefined>} */
  const grids = { x: call.data, values: written, out: result && { name, shape: result.shape } };
  for (const [i, operand] of operands.entries()) grids[indexGrid(i)] = operand;
  return grids;
}

/** The chosen cell if the scene has it, or else the first step. @param {Scene} scene @param {Partial<Spot>} choice @returns {Spot} */
export function chosenIn(scene, { grid = stepGrid(scene), cell = 0 }) {
  const { shape } =
    (grid === stepGrid(scene) ? scene.result?.explanation : gridsOf(scene)[grid]) ?? {};
  return shape && cell < sizeOf(shape) ? { grid, cell } : { grid: stepGrid(scene), cell: 0 };
}

/** Where Play goes from a cell, in a scene that has steps. @param {Scene} scene @param {Spot} spot @returns {Spot} */
export function stepAfter(scene, spot) {
  const uses = usesOf(scene);
  const grid = stepGrid(scene);
  // A write is only understood from its start.
  const [step = -1] = grid === "step" && spot.grid !== grid ? [] : stepsUsing(uses, spot);
  return { grid, cell: (step + 1) % uses.length };
}

/**
 * How many values land in each element of the data, and why any value leaves no trace.
 * @param {Scene} scene
 */
export function marksOf(scene) {
  const writes = writesOf(scene);
  const hits = Array(sizeOf(scene.call.data.shape)).fill(0);
  for (const { target } of writes) if (target !== undefined) hits[target]++;
  const losses = (scene.written?.values ?? []).map((_, cell) => {
    const fates = new Set(writes.filter(({ value }) => value === cell).map(({ fate }) => fate));
    if (!scene.result || fates.has("kept") || fates.has("undefined")) return undefined;
    return [...fates].join(" or ") || "unused";
  });
  return { hits, losses };
}
