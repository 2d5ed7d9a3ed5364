// One tensor, drawn as a table for each matrix in it.
import { cellName } from "../model/address.js";
import { coordinatesOf, range, sizeOf } from "../model/shape.js";
import { html, reveal } from "./dom.js";

/**
 * @typedef {object} Tensor
 * @property {string} name
 * @property {number[]} shape
 * @property {string[]} values
 * @property {string[]} colours A class for each axis.
 * @property {boolean} [editable]
 * @property {string} [stage] "before" or "after", for the data of a write.
 * @property {number[]} [hits] How many values are written to each element.
 * @property {(string | undefined)[]} [losses] Why each value of a write leaves no trace.
 */

/** @typedef {{ point: (cell: number) => void, choose: (cell: number) => void, edit: (cell: number, text: string) => void }} Handlers */

/** A long fraction would stretch its whole column. @param {string} text */
const shortened = (text) => text.replace(/(\.0*\d{4})\d{2,}/, "$1…");

export class Grid {
  node = html("figure", { class: "tensor" });
  /** @type {HTMLElement[]} */
  cells = [];
  #layout = "";
  #id;
  #handlers;

  /** @param {string} id @param {Handlers} handlers */
  constructor(id, handlers) {
    this.node.id = this.#id = id;
    this.#handlers = handlers;
  }

  /** Keeps its cells while the layout stands, so that typing in one is not disturbed. @param {Tensor} tensor */
  draw(tensor) {
    const { name, shape, editable, stage, values, colours, hits = [], losses = [] } = tensor;
    const layout = JSON.stringify([name, shape, editable, stage]);
    if (layout !== this.#layout) this.#build(tensor);
    this.#layout = layout;
    for (const label of this.node.querySelectorAll("[data-axis]")) {
      label.className = colours[Number(label.getAttribute("data-axis"))];
    }
    for (const [i, cell] of this.cells.entries()) {
      const label = [cellName(tensor, i), stage].filter(Boolean).join(" ");
      if (cell instanceof HTMLInputElement) {
        cell.ariaLabel = label;
        continue;
      }
      const note = hits[i] ? `written ${hits[i] > 1 ? `${hits[i]} times` : "once"}` : losses[i];
      cell.ariaLabel = `${label} = ${values[i]}${note ? `, ${note}` : ""}`;
      cell.textContent = shortened(values[i]);
      cell.title = cell.textContent === values[i] ? "" : values[i];
      cell.dataset.hits = hits[i] > 1 ? `×${hits[i]}` : "";
      cell.classList.toggle("word", values[i] === "undefined");
      cell.classList.toggle("written", hits[i] > 0);
      cell.classList.toggle("lost", Boolean(losses[i]));
    }
  }

  /** Sets the cells that can be typed in. @param {string[]} texts @param {(cell: number) => boolean} isInvalid */
  fill(texts, isInvalid) {
    for (const [i, cell] of this.cells.entries()) {
      cell.ariaInvalid = isInvalid(i) ? "true" : null;
      if (!(cell instanceof HTMLInputElement)) continue;
      // Setting the same text again would move the caret.
      if (cell.value !== texts[i]) cell.value = texts[i];
      cell.style.setProperty("--characters", String(texts[i].length));
    }
  }

  /** @param {number[]} lit @param {number} [current] The one that the sentence is about. */
  light(lit, current) {
    for (const [i, cell] of this.cells.entries()) {
      cell.classList.toggle("lit", lit.includes(i));
      cell.classList.toggle("current", i === current);
    }
  }

  /** @param {number} [cell] */
  reveal(cell = -1) {
    if (this.cells[cell]) reveal(this.cells[cell], this.node);
  }

  /** @param {Tensor} tensor */
  #build({ name, shape, editable, stage }) {
    const columns = shape.at(-1) ?? 1;
    this.cells = range(sizeOf(shape)).map((i) => this.#cell(i, columns, editable));
    const sizes = shape.flatMap((size, axis) => [
      axis > 0 && " × ",
      html("b", { "data-axis": axis }, String(size)),
    ]);
    const kind = html("span", { class: "note" }, shape.length ? " shape " : " scalar");
    const caption = html(
      "figcaption",
      {},
      html("code", {}, name),
      stage && ` ${stage},`,
      kind,
      ...sizes,
    );

    const count = this.cells.length && sizeOf(shape.slice(0, -2));
    const tables = range(count).map((block) => this.#table(block, shape));
    const across = shape.length > 2 ? shape[shape.length - 3] : 1;
    const bands = range(count && count / across).map((band) =>
      html("div", { class: "band" }, ...tables.slice(band * across, (band + 1) * across)),
    );
    this.node.replaceChildren(
      caption,
      ...(count ? bands : [html("p", { class: "note" }, "empty")]),
    );
  }

  /** @param {number} block @param {number[]} shape */
  #table(block, shape) {
    const rank = shape.length;
    const [rows, columns] = [shape.at(-2) ?? 1, shape.at(-1) ?? 1];
    const heading = (/** @type {number} */ i, /** @type {number} */ axis, scope = "col") =>
      html("th", { scope, "data-axis": axis }, String(i));
    const leading = coordinatesOf(block, shape.slice(0, -2)).flatMap((c, axis) => [
      html("b", { "data-axis": axis }, String(c)),
      ", ",
    ]);
    const body = range(rows).map((row) => {
      const first = (block * rows + row) * columns;
      const cells = this.cells.slice(first, first + columns).map((cell) => html("td", {}, cell));
      return html("tr", {}, rank > 1 && heading(row, rank - 2, "row"), ...cells);
    });
    const headings = range(columns).map((column) => heading(column, rank - 1));
    return html(
      "table",
      {},
      rank > 2 && html("caption", {}, "[", ...leading, ":, :]"),
      rank > 0 && html("tr", {}, rank > 1 && html("td"), ...headings),
      ...body,
    );
  }

  /** @param {number} i @param {number} columns @param {boolean} [editable] */
  #cell(i, columns, editable) {
    const attributes = { id: `${this.#id}-${i}`, class: "cell", tabindex: i ? -1 : 0 };
    const cell = editable
      ? html("input", { ...attributes, autocomplete: "off", autocapitalize: "off", maxlength: 20 })
      : html("button", attributes);
    const { point, choose, edit } = this.#handlers;
    // Unlike pointerenter, this does not fire when a redraw puts a cell under a resting mouse.
    cell.addEventListener("pointermove", () => point(i));
    cell.addEventListener("click", () => choose(i));
    cell.addEventListener("focus", () => {
      // A grid is one stop for Tab.
      for (const other of this.cells) other.tabIndex = other === cell ? 0 : -1;
      if (cell instanceof HTMLInputElement) cell.select();
      // Tab passes through on its way elsewhere, so it chooses nothing.
      point(i);
    });
    if (cell instanceof HTMLInputElement) cell.oninput = () => edit(i, cell.value);
    cell.addEventListener("keydown", (event) => {
      if (event.key === "Enter") choose(i);
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[
        event.key
      ];
      if (!step || event.altKey || event.metaKey || event.shiftKey) return;
      if (movesCaret(cell, event.key) || !this.cells[i + step]) return;
      event.preventDefault();
      this.cells[i + step].focus();
      choose(i + step);
    });
    return cell;
  }
}

/** @param {HTMLElement} cell @param {string} key */
function movesCaret(cell, key) {
  if (!(cell instanceof HTMLInputElement)) return false;
  if (key === "ArrowLeft") return cell.selectionStart !== 0;
  return key === "ArrowRight" && cell.selectionEnd !== cell.value.length;
}
