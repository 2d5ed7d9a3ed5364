// The data, the indices and the result, and the highlight that ties them together.
import { sizeOf } from "../model/limits.js";
import { cellAt, coordinatesOf, dataValue } from "../model/outcome.js";
import { element, sentenceFor } from "../model/sentence.js";
import { byId, range } from "./dom.js";
import { Grid } from "./grid.js";
import { lightPaths } from "./number-line.js";
import { dataColour, operandColours, resultColours } from "./shapes.js";

/**
 * @import { Scene } from "../model/scene.js"
 * @import { Handlers } from "./grid.js"
 * @typedef {"x" | "out" | number} Place A grid: an operand's is its number.
 */

const STEP_MILLISECONDS = 900;
const NO_RESULT = "There is no result.";

export class Picture {
  /** @type {Scene | undefined} */
  #scene;
  /** For each element of the result, the cells that it uses. @type {{ place: Place, cell: number }[][]} */
  #uses = [];
  /** @type {Map<Place, Grid>} */
  #grids = new Map();
  /** @type {{ place: Place, cell: number }} */
  #chosen = { place: "out", cell: 0 };
  #current = 0;
  /** What is said while no result is drawn. */
  #absence = NO_RESULT;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #listeners;

  /** @param {{ choose: (cell: number) => void, edit: (operand: number, cell: number, text: string) => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    byId("data").append(this.#grid("x").node);
    byId("result").append(this.#grid("out").node);
    byId("play").addEventListener("click", () => (this.#timer ? this.#pause() : this.#play()));
    byId("tensors").addEventListener("pointerleave", () => this.#timer || this.#showChosen());
  }

  /** A refused call leaves the last result in place. @param {Scene} scene @param {number} [cell] */
  draw(scene, cell = 0) {
    const { shape, operands, result, culprit } = (this.#scene = scene);
    this.#absence = NO_RESULT;
    const axes = result?.explanation.axes ?? [];
    const values = range(sizeOf(shape)).map(dataValue);
    this.#grid("x").draw({
      name: "x",
      shape,
      values,
      colours: range(shape.length).map(dataColour),
    });
    this.#drawOperands(scene);
    if (culprit) this.markInvalid(culprit.operand, culprit.cell);
    if (result) {
      const { explanation, values } = result;
      this.#grid("out").draw({
        name: "out",
        shape: explanation.shape,
        values,
        colours: resultColours(axes),
      });
      byId("result").hidden = false;
    }
    const { sources = [], lookups = [] } = result?.explanation ?? {};
    this.#uses = sources.map((source, i) => [
      { place: "out", cell: i },
      ...lookups[i].map(({ input, entry }) => ({
        place: input,
        cell: cellAt(entry, operands[input].shape),
      })),
      ...(source && result?.values[i] !== "undefined"
        ? [{ place: /** @type {Place} */ ("x"), cell: cellAt(source, shape) }]
        : []),
    ]);
    byId("tensors").hidden = false;
    byId("picture").classList.toggle("stale", !result);
    if (!document.activeElement?.matches("input.cell")) {
      this.#chosen = { place: "out", cell: cell < sources.length ? cell : 0 };
    }
    this.#pause();
    this.#showChosen();
    if (culprit) this.#grid(culprit.operand).reveal(culprit.cell);
  }

  /** Keeps the picture, but says that it is no longer the call's. */
  freeze() {
    this.#pause();
    this.#uses = [];
    byId("picture").classList.add("stale");
    this.#showChosen();
  }

  /** Forgets the last picture, which has no bearing on a link or a lesson. */
  clear(absence = NO_RESULT) {
    this.#absence = absence;
    byId("tensors").hidden = byId("result").hidden = true;
  }

  /** @param {number} operand @param {number} cell */
  markInvalid(operand, cell) {
    this.#grid(operand).cells[cell]?.setAttribute("aria-invalid", "true");
  }

  /** @param {Scene} scene */
  #drawOperands({ operands, result }) {
    const host = byId("operands");
    while (host.children.length > operands.length) host.lastChild?.remove();
    for (const [i, { name, shape, values, editable }] of operands.entries()) {
      const grid = this.#grid(i);
      const colours = operandColours(result?.explanation.axes ?? [], i, shape);
      grid.draw({
        name,
        shape,
        colours,
        values: values.map(String),
        editable,
      });
      if (!grid.node.isConnected) host.append(grid.node);
    }
  }

  /** @param {Place} place */
  #grid(place) {
    const id = typeof place === "number" ? `operand${place}` : place;
    const grid = this.#grids.get(place) ?? new Grid(id, this.#handlersFor(place));
    this.#grids.set(place, grid);
    return grid;
  }

  /** @param {Place} place @returns {Handlers} */
  #handlersFor(place) {
    return {
      point: (cell) => this.#timer || this.#show(place, cell, true),
      choose: (cell) => {
        this.#pause();
        this.#chosen = { place, cell };
        this.#showChosen();
        if (this.#uses.length) this.#listeners.choose(this.#current);
      },
      edit: (cell, text) => this.#listeners.edit(Number(place), cell, text),
    };
  }

  #showChosen() {
    this.#show(this.#chosen.place, this.#chosen.cell);
  }

  /** Lights a cell and its partners. @param {Place} place @param {number} cell */
  #show(place, cell, isPointed = false) {
    const readers = this.#uses.filter((uses) =>
      uses.some((use) => use.place === place && use.cell === cell),
    );
    const lit = this.#uses.length ? [{ place, cell }, ...readers.flat()] : [];
    for (const [each, grid] of this.#grids) {
      const cells = lit.filter((use) => use.place === each).map((use) => use.cell);
      const current = readers[0]?.find((use) => use.place === each)?.cell;
      grid.light(cells, current);
      // A grid must not move under the pointer.
      if (each !== place || !isPointed) grid.reveal(current);
    }
    const reader = readers[0]?.[0].cell;
    this.#current = reader ?? this.#current;
    lightPaths(this.#scene?.result?.explanation.lookups[reader] ?? []);
    const sentence = this.#sentence(place, cell, reader);
    if (byId("sentence").textContent !== sentence) byId("sentence").textContent = sentence;
  }

  /** @param {Place} place @param {number} cell @param {number | undefined} reader */
  #sentence(place, cell, reader) {
    if (!this.#scene?.result || byId("picture").matches(".stale")) {
      return byId("result").hidden
        ? this.#absence
        : "No result. The dashed cells are from the last call that worked.";
    }
    const { result, operands, shape } = this.#scene;
    if (reader !== undefined) return sentenceFor(result, operands, reader);
    if (place === "out") return "The result is empty.";
    const tensor = place === "x" ? { name: "x", shape } : operands[place];
    return `No element of out comes from ${element(tensor.name, coordinatesOf(cell, tensor.shape))}.`;
  }

  #play() {
    if (!this.#uses.length) return;
    const visit = (/** @type {number} */ cell) => {
      this.#chosen = { place: "out", cell };
      this.#showChosen();
    };
    const advance = () => visit((this.#current + 1) % this.#uses.length);
    this.#timer = setInterval(advance, STEP_MILLISECONDS);
    byId("play").textContent = "Pause";
    advance();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }
}
