// Each indexed axis as a number line, with every index's path to where it lands.
import { range } from "../model/shape.js";
import { byId, html, reveal, scroller, svg } from "./dom.js";

/**
 * @import { Landing, Lookup } from "../model/outcome.js"
 * @import { Line, Scene } from "../model/scene.js"
 */

const SLOT = 36;
/** The width of one character of a label, with some to spare. */
const CHARACTER = 8;
const HEIGHT = 112;
const GHOSTS = 3;

/** @param {Line} line @param {Scene} scene */
export function axisName({ axes, size }, { call }) {
  const { name, shape } = call.data;
  const several = axes.length === shape.length ? name : `axes ${axes.join(", ")}`;
  return `${axes.length === 1 ? `Axis ${axes[0]}` : `Flattened ${several}`}, of length ${size}`;
}

/** @param {Landing} landing @param {Scene} scene */
export function landingName(landing, { call }) {
  if (landing === "undefined") return "?";
  return landing === "fill" && call.fn.writes ? "drop" : String(landing);
}

/** The positions to draw. A null stands for a stretch that is left out. @param {Line} line */
function slotsOf({ size, paths }) {
  const near = range(size + 2 * GHOSTS).map((i) => i - GHOSTS);
  const positions = [...new Set([...near, ...paths.keys()])].sort((a, b) => a - b);
  return positions.flatMap((each, i) => (i && each > positions[i - 1] + 1 ? [null, each] : [each]));
}

/** @type {(text: number | string, x: number, y: number) => SVGElement} */
const label = (text, x, y) => svg("text", { x, y }, String(text));

/** Each slot is as wide as its longest label. @param {Line} line @param {Scene} scene */
function layOut(line, scene) {
  let width = 0;
  const slots = slotsOf(line).map((position) => {
    const landing = position === null ? undefined : line.paths.get(position);
    const word = typeof landing === "string" ? landingName(landing, scene) : "";
    const room = Math.max(
      SLOT,
      String(position ?? "").length * CHARACTER + 14,
      word.length * CHARACTER + 4,
    );
    width += room;
    return { position, centre: width - room / 2, box: { x: width - room + 2, width: room - 4 } };
  });
  return { width, slots: new Map(slots.map((slot, i) => [slot.position ?? `gap ${i}`, slot])) };
}

/** @param {Line} line @param {Scene} scene */
function drawLine(line, scene) {
  const { width, slots } = layOut(line, scene);
  const cells = [...slots.values()].map(({ position, centre, box }) => {
    if (position === null) return label("…", centre, 92);
    const kind = position < 0 || position >= line.size ? "ghost" : "real";
    const frame = svg("rect", { ...box, y: 76, height: 32, rx: 5 });
    return svg("g", { class: kind }, frame, label(position, centre, 92));
  });
  const paths = [...line.paths].map(([index, landing]) => {
    const { centre: from = 0, box } = slots.get(index) ?? {};
    const lands = typeof landing === "number";
    const to = slots.get(landing)?.centre ?? from;
    return svg(
      "g",
      { class: `path ${lands ? "" : landing}`, "data-path": `${line.axes}:${index}` },
      svg("rect", { ...box, y: 2, height: 24, rx: 12 }),
      label(index, from, 14),
      svg("path", { d: lands ? `M${from} 26C${from} 54 ${to} 42 ${to} 68` : `M${from} 26v16` }),
      lands
        ? svg("polygon", { points: `${to - 4},67 ${to + 4},67 ${to},75` })
        : label(landingName(landing, scene), from, 52),
    );
  });
  const words = [...line.paths]
    .map(([index, to]) => `${index} → ${to === "undefined" ? to : landingName(to, scene)}`)
    .join(", ");
  const frame = { viewBox: `0 0 ${width} ${HEIGHT}`, width, role: "img", "aria-label": words };
  const drawing = svg("svg", frame, ...cells, ...paths);
  // Any smaller and it could not be read, so it scrolls instead.
  drawing.style.minWidth = `${width * 0.85}px`;
  const name = axisName(line, scene);
  const caption = html("figcaption", {}, `${name}: `, html("code", {}, words));
  return html("figure", {}, caption, scroller(name, drawing));
}

/** @param {Scene} scene */
export function drawLines(scene) {
  const figures = scene.lines.map((line) => drawLine(line, scene));
  const none = html("p", { class: "note" }, "This call looks up no index.");
  byId("lines").replaceChildren(...(figures.length ? figures : [none]));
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
