// Where the same indices land under each of the six modes.
import { MODES } from "../model/functions.js";
import { underEveryMode } from "../model/scene.js";
import { byId, html, scroller } from "./dom.js";
import { axisName } from "./number-line.js";

/** @import { Line, Scene } from "../model/scene.js" */

/** @param {Line} line @param {Scene} scene */
function drawTable(line, { call, result }) {
  const { size, paths } = line;
  const indices = [...new Set([-size - 1, -1, size, ...paths.keys()])].sort((a, b) => a - b);
  // A dialect's rule may differ from the core's mode of the same name, so it marks no column.
  const inUse = call.fn.framework === "ndgather" && (result?.explanation.mode ?? "raise");
  const fromEnd = call.args.fromEnd ?? call.fn.fromEnd;
  const headings = MODES.map((mode) =>
    html("th", { scope: "col", "aria-current": String(mode === inUse) }, mode),
  );
  const rows = indices.map((index) => {
    const cells = underEveryMode(index, size, fromEnd).map((landing) =>
      html("td", { class: String(landing) }, landing === "undefined" ? "?" : String(landing)),
    );
    const heading = html("th", { scope: "row" }, `${index}${paths.has(index) ? "" : "*"}`);
    return html("tr", {}, heading, ...cells);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "index"), ...headings);
  const table = html("table", {}, html("caption", {}, axisName(line)), head, ...rows);
  return scroller(`Modes: ${axisName(line)}`, table);
}

/** @param {Scene} scene */
export function drawModes(scene) {
  const tables = scene.lines.map((line) => drawTable(line, scene));
  const isWindow = scene.call.fn.operation === "gatherSlices";
  const why = isWindow
    ? "Here a mode judges whole windows, not single indices. Choose one above to see it."
    : "This call looks up no index.";
  const none = html("p", { class: "note" }, why);
  byId("modes").replaceChildren(...(tables.length && !isWindow ? tables : [none]));
}
