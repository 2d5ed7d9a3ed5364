// What a write does with one value, and to one element.
import { addressOf, cellName, equation } from "./address.js";
import { cast } from "./dtypes.js";
import { dataValues } from "./outcome.js";
import { writesOf } from "./uses.js";

/**
 * @import { Scene } from "./scene.js"
 * @typedef {Scene & Required<Pick<Scene, "result" | "written">>} WriteScene
 */

const MOST_LISTED = 6;

/** @type {Record<string, string>} */
const VERBS = {
  sum: "is added to",
  prod: "multiplies",
  min: "is compared with",
  max: "is compared with",
  mean: "is averaged into",
};

/** @type {Record<string, string>} */
const SIGNS = { sum: " + ", prod: " × " };

/** A long list loses its middle. @param {string[]} items @param {string} between */
const listed = (items, between) =>
  (items.length > MOST_LISTED ? [...items.slice(0, 3), "…", ...items.slice(-1)] : items).join(
    between,
  );

/** A value as the data's dtype holds it. @param {WriteScene} scene @param {number} cell */
const termOf = ({ call, written }, cell) =>
  String(cast(written.values[cell], call.data.dtype ?? "float32"));

/** Such as `v[1] = 6`, or `2.5 → 2` in integers. A lone value needs no name. @param {WriteScene} scene @param {number} cell */
function valueOf(scene, cell) {
  const { written } = scene;
  const value = [...new Set([String(written.values[cell]), termOf(scene, cell)])].join(" → ");
  return written.shape.length ? `${cellName(written, cell)} = ${value}` : value;
}

/** What lands: under +=, that is worked out from the old element. @param {WriteScene} scene @param {number} value @param {number} [target] */
function arrivalOf(scene, value, target) {
  const { call } = scene;
  if (!call.args.operator || target === undefined) return valueOf(scene, value);
  return `${dataValues(call)[target]} ${call.args.operator[0]} ${termOf(scene, value)}`;
}

/**
 * Such as `Step 1 of 2: v[0] = 5 goes to x[i[0]] = x[-1 → 2]. Step 2 overwrites it.`
 * @param {WriteScene} scene @param {number} step
 */
export function stepSentence(scene, step) {
  const { result, operands } = scene;
  const writes = writesOf(scene);
  const { value, target, fate } = writes[step];
  const { named, resolved, reason } = addressOf(result, operands, step);
  const opening = `Step ${step + 1} of ${writes.length}: ${arrivalOf(scene, value, target)}`;
  const place = equation(named, resolved);
  if (fate === "dropped") return `${opening} is dropped, since ${place} is out of bounds.`;
  if (target === undefined) return `${opening} is sent to ${place}. Where it lands is undefined.`;
  const verb = VERBS[result.explanation.write?.reduce ?? ""] ?? "goes to";
  const next = writes.findIndex((each, i) => i > step && each.target === target);
  const ending =
    fate === "overwritten"
      ? `Step ${next + 1} overwrites it.`
      : `That element ends as ${result.values[target]}.`;
  return `${opening} ${verb} ${place}${reason}. ${ending}`;
}

/**
 * Such as `x[0] gets v[0] = 5, then v[1] = 6. It becomes 10 + 5 + 6 = 21.`
 * @param {WriteScene} scene @param {number} cell Of the data.
 */
export function elementSentence(scene, cell) {
  const { call, result } = scene;
  const { reduce, includeSelf } = result.explanation.write ?? {};
  const subject = cellName(call.data, cell);
  const [before, after] = [dataValues(call)[cell], result.values[cell]];
  const landed = writesOf(scene).filter(({ target }) => target === cell);
  if (!landed.length) {
    return after === "undefined"
      ? `${subject} is undefined, since a value with a bad index may land anywhere.`
      : `Nothing is written to ${subject}, so it stays ${after}.`;
  }
  const arrivals = landed.map(({ value }) => arrivalOf(scene, value, cell));
  const opening = `${subject} gets ${listed(arrivals, ", then ")}.`;
  if (after === "undefined") return `${opening} What it ends as is undefined.`;
  if (reduce) {
    const terms = landed.map(({ value }) => termOf(scene, value));
    if (includeSelf) terms.unshift(before);
    const sign = SIGNS[reduce];
    const formula = sign ? listed(terms, sign) : `${reduce}(${listed(terms, ", ")})`;
    const note = includeSelf ? "" : `, leaving out the old ${before}`;
    return `${opening} It becomes ${equation(formula, after)}${note}.`;
  }
  if (landed.length === 1) {
    const outcome = call.args.operator ? equation(arrivals[0], after) : arrivals[0];
    return `${subject} was ${before}, and becomes ${outcome}.`;
  }
  const rule = call.args.operator ? "Each starts from the old value, and the" : "The";
  return `${opening} ${rule} last one stays, so it becomes ${after}.`;
}
