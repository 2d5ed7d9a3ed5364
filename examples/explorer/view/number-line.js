// Each indexed axis as a number line, with every index's path to where it lands.
import { byId, html, range, reveal, scroller, svg } from "./dom.js";

/**
 * @import { Lookup } from "../model/outcome.js"
 * @import { Line } from "../model/scene.js"
 */

const SLOT = 36;
const HEIGHT = 112;
const GHOSTS = 3;

/** @param {Line} line */
export const axisName = ({ axes, size }) =>
  `${axes.length === 1 ? `Axis ${axes[0]}` : "Flattened x"}, of length ${size}`;

/** The positions to draw. A null stands for a stretch that is left out. @param {Line} line */
function slotsOf({ size, paths }) {
  const near = range(size + 2 * GHOSTS).map((i) => i - GHOSTS);
  const positions = [...new Set([...near, ...paths.keys()])].sort((a, b) => a - b);
  return positions.flatMap((each, i) => (i && each > positions[i - 1] + 1 ? [null, each] : [each]));
}

/** @param {number | string} text @param {number} x @param {number} y */
function label(text, x, y) {
  const { length } = String(text);
  const squeeze = length > 4 ? { textLength: SLOT - 4, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, ...squeeze }, String(text));
}

/** @param {Line} line */
function drawLine(line) {
  const slots = slotsOf(line);
  const centre = (/** @type {number} */ slot) => (slot + 0.5) * SLOT;
  const cells = slots.map((position, slot) => {
    const x = centre(slot);
    if (position === null) return label("…", x, 92);
    const kind = position < 0 || position >= line.size ? "ghost" : "real";
    const box = svg("rect", { x: x - 16, y: 76, width: 32, height: 32, rx: 5 });
    return svg("g", { class: kind }, box, label(position, x, 92));
  });
  const paths = [...line.paths].map(([index, landing]) => {
    const from = centre(slots.indexOf(index));
    const lands = typeof landing === "number";
    const to = lands ? centre(slots.indexOf(landing)) : from;
    return svg(
      "g",
      { class: `path ${lands ? "" : landing}`, "data-path": `${line.axes}:${index}` },
      svg("rect", { x: from - 16, y: 2, width: 32, height: 24, rx: 12 }),
      label(index, from, 14),
      svg("path", { d: lands ? `M${from} 26C${from} 54 ${to} 42 ${to} 68` : `M${from} 26v16` }),
      lands
        ? svg("polygon", { points: `${to - 4},67 ${to + 4},67 ${to},75` })
        : label(landing === "undefined" ? "?" : landing, from, 52),
    );
  });
  const words = [...line.paths].map(([index, landing]) => `${index} → ${landing}`).join(", ");
  const width = slots.length * SLOT;
  const frame = { viewBox: `0 0 ${width} ${HEIGHT}`, width, role: "img", "aria-label": words };
  const drawing = svg("svg", frame, ...cells, ...paths);
  drawing.style.minWidth = `${width * 0.62}px`;
  const caption = html("figcaption", {}, `${axisName(line)}: `, html("code", {}, words));
  return html("figure", {}, caption, scroller(axisName(line), drawing));
}

/** @param {Line[]} lines */
export function drawLines(lines) {
  const none = html("p", { class: "note" }, "This call looks up no index.");
  byId("lines").replaceChildren(...(lines.length ? lines.map(drawLine) : [none]));
}

/** @param {Lookup[]} lookups */
export function lightPaths(lookups) {
  const keys = lookups.map(({ axes, index }) => `${axes}:${index}`);
  for (const path of byId("lines").querySelectorAll(".path")) {
    path.classList.toggle("lit", keys.includes(path.getAttribute("data-path") ?? ""));
    const box = path.closest(".scroller");
    // The last part of a path is where it lands.
    if (box && path.matches(".lit, .error")) reveal(path.lastElementChild ?? path, box);
  }
}
