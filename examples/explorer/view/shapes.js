// Where each axis of the result comes from, in colour and in words.
import { gridsOf } from "../model/uses.js";
import { byId, html } from "./dom.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Scene } from "../model/scene.js"
 * @typedef {Explanation["axes"]} Axes
 */

const dataColour = (/** @type {number} */ axis) => `data-${axis}`;

export const dataColours = (/** @type {number[]} */ shape) => [...shape.keys()].map(dataColour);

/** An axis that walks both the data and the indices takes the data's colour. @param {Axes} axes */
export function resultColours(axes) {
  let picked = 0;
  return axes.map(({ data, inputs }) => {
    if (data !== null) return dataColour(data);
    return inputs.length ? `picked-${picked++ % 3}` : "unused";
  });
}

/** The axis of the result that walks this one of an operand, or -1. @param {Axes} axes @param {number} operand @param {number} axis */
const walkerOf = (axes, operand, axis) =>
  axes.findIndex(({ inputs }) =>
    inputs.some((each) => each.input === operand && each.axis === axis),
  );

/** @param {Axes} axes @param {number} operand @param {number[]} shape */
export const operandColours = (axes, operand, shape) =>
  shape.map((_, axis) => resultColours(axes)[walkerOf(axes, operand, axis)] ?? "unused");

/** The values of a write line up with the last axes of its target. @param {number[]} shape @param {Explanation} [explanation] */
export function valueColours(shape, explanation) {
  const { axes = [], shape: target = [] } = explanation ?? {};
  return shape.map((size, axis) => {
    const aligned = axis + target.length - shape.length;
    return size === target[aligned] ? resultColours(axes)[aligned] : "unused";
  });
}

/** @type {(size: number, colour: string, label: string) => HTMLElement} */
const chip = (size, colour, label) =>
  html("span", { class: `chip ${colour}` }, html("b", {}, String(size)), html("small", {}, label));

/** @type {(name: string, chips: HTMLElement[]) => HTMLElement[]} */
const row = (name, chips) => [
  html("dt", {}, html("code", {}, name)),
  html("dd", {}, ...chips, !chips.length && html("span", { class: "note" }, "no axes")),
];

/** @param {Scene} scene */
export function drawShapes(scene) {
  const { call, operands, result, lines, written } = scene;
  const { name, shape } = call.data;
  byId("shapes-title").textContent = `The shape of the ${call.fn.writes ? "target" : "result"}`;
  byId("target-note").hidden = !call.fn.writes;
  if (!result) {
    const subject = html("dt", {}, html("code", {}, call.fn.writes ? "target" : "out"));
    return byId("shapes").replaceChildren(subject, html("dd", {}, "None: the call fails."));
  }
  const { axes, shape: sizes } = result.explanation;
  const data = shape.map((size, axis) => {
    if (axes.some((each) => each.data === axis))
      return chip(size, dataColour(axis), `axis ${axis}`);
    const fate = lines.some((line) => line.axes.includes(axis)) ? "indexed" : "removed";
    return chip(size, `${dataColour(axis)} spent`, `axis ${axis}, ${fate}`);
  });
  const given = operands.flatMap((operand, i) => {
    const chips = operandColours(axes, i, operand.shape).map((colour, axis) =>
      colour === "unused"
        ? chip(operand.shape[axis], "unused spent", `axis ${axis}, used up`)
        : chip(operand.shape[axis], colour, `axis ${axis}`),
    );
    return row(operand.name, chips);
  });
  const out = resultColours(axes).map((colour, r) => {
    const origins = axes[r].inputs.map(({ input, axis }) => `${operands[input].name} axis ${axis}`);
    if (axes[r].data !== null) origins.unshift(`${name} axis ${axes[r].data}`);
    return chip(sizes[r], colour, origins.length ? `from ${origins.join(" and ")}` : "new axis");
  });
  const values = valueColours(written?.shape ?? [], result.explanation).map((colour, axis) =>
    chip(written?.shape[axis] ?? 0, colour, `axis ${axis}`),
  );
  const outcome = written
    ? [...row("target", out), ...row(written.name, values)]
    : row(gridsOf(scene).out?.name ?? "out", out);
  byId("shapes").replaceChildren(...row(name, data), ...given, ...outcome);
}
