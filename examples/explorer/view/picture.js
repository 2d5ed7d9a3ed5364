// The data, the indices, any values and the result, and the highlight that ties them together.
import { TooLarge } from "../model/limits.js";
import { dataValues } from "../model/outcome.js";
import { sentenceAt } from "../model/sentence.js";
import {
  chosenIn,
  gridsOf,
  indexGrid,
  marksOf,
  stepAfter,
  stepsUsing,
  usesOf,
} from "../model/uses.js";
import { byId, fieldById, html } from "./dom.js";
import { Grid } from "./grid.js";
import { lightPaths } from "./number-line.js";
import { dataColours, operandColours, resultColours, valueColours } from "./shapes.js";

/**
 * @import { Scene } from "../model/scene.js"
 * @import { State } from "../model/state.js"
 * @import { Spot } from "../model/uses.js"
 *
 * @typedef {object} Listeners
 * @property {(spot: Spot) => void} choose
 * @property {(operand: number, cell: number, text: string) => void} edit
 */

const STEP_MILLISECONDS = 900;
const EARLIER = "No result. The dashed cells are from the last call that worked.";

/** It keeps no choice of its own: it reports what the user does, and shows the state that follows. */
export class Picture {
  /** None while the text has no picture. @type {Scene | undefined} */
  #scene;
  /** @type {Spot[][]} */
  #uses = [];
  /** @type {Map<string, Grid>} */
  #grids = new Map();
  /** What `show` was last given. @type {Partial<State>} */
  #state = {};
  /** What is said while there is no scene. */
  #absence = "";
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #listeners;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    byId("data").append(this.#grid("x").node);
    byId("written").append(this.#grid("values").node);
    byId("result").append(this.#grid("out").node);
    byId("play").addEventListener("click", () => (this.#timer ? this.#pause() : this.#play()));
    for (const type of ["pointerleave", "focusout"])
      byId("tensors").addEventListener(type, () => this.#timer || this.#lightChosen());
  }

  /** A refused call leaves the last result in place. @param {Scene} scene */
  draw(scene) {
    const { call, result, written, rules } = scene;
    this.#setScene(scene);
    const { name, shape } = call.data;
    const axes = result?.explanation.axes ?? [];
    const { hits, losses } = marksOf(scene);
    const stage = call.fn.writes ? "before" : undefined;
    const colours = dataColours(shape);
    this.#grid("x").draw({ name, shape, stage, colours, values: dataValues(call) });
    this.#drawOperands(scene);
    byId("written").hidden = !written;
    if (written) {
      const values = written.values.map(String);
      const colours = valueColours(written.shape, result?.explanation);
      this.#grid("values").draw({ ...written, values, colours, losses });
    }
    const { out } = gridsOf(scene);
    if (result && out) {
      const look = stage ? { stage: "after", colours, hits } : { colours: resultColours(axes) };
      this.#grid("out").draw({ ...out, ...look, values: result.values });
      byId("result").hidden = false;
    }
    byId("rules").replaceChildren(placeOf(call), rules, ...(result ? legendOf(hits, losses) : []));
    byId("tensors").hidden = false;
  }

  /** Keeps the last picture, out of reach, for text that has none. @param {Error} [error] */
  outdate(error) {
    this.#setScene(undefined);
    // The last picture would be of whatever was typed on the way here.
    if (error instanceof TooLarge) this.clear();
    const isBlank = byId("tensors").hidden;
    byId("rules").textContent = isBlank ? "" : "From an earlier call";
    this.#absence = isBlank ? "Nothing is drawn." : EARLIER;
  }

  /** Forgets the last picture, which has no bearing on a link or a lesson. */
  clear() {
    // A cell that kept the focus would light itself when the window next gets it.
    if (document.activeElement?.matches(".cell")) byId("picture").focus({ preventScroll: true });
    byId("tensors").hidden = byId("result").hidden = true;
  }

  /** Shows the chosen cell, and what is being typed in it. @param {State} state */
  show(state) {
    this.#state = state;
    const { operands = [], culprit } = this.#scene ?? {};
    const { draft } = state;
    for (const [i, { values }] of operands.entries()) {
      const texts = values.map(String);
      const typedAt = draft && state.grid === indexGrid(i) ? state.cell : undefined;
      if (draft && typedAt !== undefined) texts[typedAt] = draft.text;
      const invalid = [draft?.error && typedAt, culprit?.operand === i && culprit.cell];
      this.#grid(indexGrid(i)).fill(texts, (cell) => invalid.includes(cell));
    }
    this.#lightChosen();
    if (culprit && !draft) this.#grid(indexGrid(culprit.operand)).reveal(culprit.cell);
  }

  /** @param {Scene | undefined} scene */
  #setScene(scene) {
    this.#pause();
    this.#scene = scene;
    this.#uses = scene ? usesOf(scene) : [];
    byId("picture").classList.toggle("stale", !scene?.result);
    byId("picture").classList.toggle("outdated", !scene);
    fieldById("tensors").disabled = !scene;
    fieldById("play").disabled = !this.#uses.length;
  }

  /** @param {Scene} scene */
  #drawOperands({ operands, result }) {
    const host = byId("operands");
    while (host.children.length > operands.length) host.lastChild?.remove();
    for (const [i, operand] of operands.entries()) {
      const grid = this.#grid(indexGrid(i), i);
      const colours = operandColours(result?.explanation.axes ?? [], i, operand.shape);
      grid.draw({ ...operand, colours, values: operand.values.map(String) });
      if (!grid.node.isConnected) host.append(grid.node);
    }
  }

  /** @param {string} id @param {number} operand Its number, if it is one. */
  #grid(id, operand = 0) {
    const grid =
      this.#grids.get(id) ??
      new Grid(id, {
        point: (cell) => this.#timer || this.#light({ grid: id, cell }, true),
        choose: (cell) => {
          this.#pause();
          this.#listeners.choose({ grid: id, cell });
          this.#lightChosen();
        },
        edit: (cell, text) => this.#listeners.edit(operand, cell, text),
      });
    this.#grids.set(id, grid);
    return grid;
  }

  #lightChosen() {
    this.#light(this.#scene && chosenIn(this.#scene, this.#state));
  }

  /** Lights a cell and its partners. @param {Spot | undefined} spot */
  #light(spot, isPointed = false) {
    const scene = this.#scene;
    const isLive = spot && scene?.result && !this.#state.draft?.error;
    const steps = isLive ? stepsUsing(this.#uses, spot) : [];
    const lit = isLive ? [spot, ...steps.flatMap((step) => this.#uses[step])] : [];
    const foremost = isLive ? [spot, ...(this.#uses[steps[0]] ?? [])] : [];
    for (const [id, grid] of this.#grids) {
      const cells = lit.filter((each) => each.grid === id).map(({ cell }) => cell);
      const current = foremost.find((each) => each.grid === id)?.cell;
      grid.light(cells, current);
      // A grid must not move under the pointer.
      if (id !== spot?.grid || !isPointed) grid.reveal(current);
    }
    lightPaths(scene?.result?.explanation.lookups[steps[0]] ?? []);
    const sentence = this.#sentence(spot);
    if (byId("sentence").textContent !== sentence) byId("sentence").textContent = sentence;
  }

  /** @param {Spot | undefined} spot */
  #sentence(spot) {
    if (!this.#scene || !spot) return this.#absence;
    if (this.#state.draft?.error) return "The picture still has the index that was here before.";
    return this.#scene.result || byId("result").hidden ? sentenceAt(this.#scene, spot) : EARLIER;
  }

  #play() {
    const scene = this.#scene;
    if (!scene) return;
    const advance = () => this.#listeners.choose(stepAfter(scene, chosenIn(scene, this.#state)));
    this.#timer = setInterval(advance, STEP_MILLISECONDS);
    byId("play").textContent = "Pause";
    // A write that stands at its start is not hurried past it.
    if (!scene.written || this.#state.cell !== undefined) advance();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }
}

/** Which step of the snippet is drawn. @param {Scene["call"]} call */
const placeOf = ({ source }) =>
  html("span", { id: "step" }, `Line ${source.line}: `, html("code", {}, source.text));

/** A key to the marks that a write has. @param {number[]} hits @param {(string | undefined)[]} losses */
function legendOf(hits, losses) {
  const lost = [...new Set(losses.filter(Boolean))].join(", ");
  return [
    hits.some(Boolean) && html("span", { class: "written" }, "written"),
    hits.some((count) => count > 1) && html("span", {}, "×n: n writes"),
    lost && html("span", {}, html("span", { class: "lost" }, "value"), `: ${lost}`),
  ].filter((key) => key instanceof HTMLElement);
}
