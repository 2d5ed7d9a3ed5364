// Where each axis of the result comes from, in colour and in words.
import { byId, html } from "./dom.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Scene } from "../model/scene.js"
 * @typedef {Explanation["axes"]} Axes
 */

export const dataColour = (/** @type {number} */ axis) => `data-${axis}`;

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

/** @type {(size: number, colour: string, label: string) => HTMLElement} */
const chip = (size, colour, label) =>
  html("span", { class: `chip ${colour}` }, html("b", {}, String(size)), html("small", {}, label));

/** @type {(name: string, chips: HTMLElement[]) => HTMLElement[]} */
const row = (name, chips) => [
  html("dt", {}, html("code", {}, name)),
  html("dd", {}, ...chips, !chips.length && html("span", { class: "note" }, "no axes")),
];

/** @param {Scene} scene */
export function drawShapes({ shape, operands, result, lines }) {
  if (!result)
    return byId("shapes").replaceChildren(
      ...row("out", []).slice(0, 1),
      html("dd", {}, "None: the call fails."),
    );
  const { axes, shape: sizes } = result.explanation;
  const data = shape.map((size, axis) => {
    if (axes.some((each) => each.data === axis))
      return chip(size, dataColour(axis), `axis ${axis}`);
    const fate = lines.some((line) => line.axes.includes(axis)) ? "indexed" : "dropped";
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
    if (axes[r].data !== null) origins.unshift(`x axis ${axes[r].data}`);
    return chip(sizes[r], colour, origins.length ? `from ${origins.join(" and ")}` : "new axis");
  });
  byId("shapes").replaceChildren(...row("x", data), ...given, ...row("out", out));
}
