// Where the same indices land under each of the six modes.
import { MODES } from "../model/functions.js";
import { modeTable } from "../model/modes.js";
import { byId, html, scroller } from "./dom.js";
import { axisName, landingName } from "./number-line.js";

/** @import { Line, Scene } from "../model/scene.js" */

/** @param {Line} line @param {Scene} scene */
function drawTable(line, scene) {
  const { marked, rows: entries } = modeTable(line, scene);
  const headings = MODES.map((mode) =>
    html(
      "th",
      { scope: "col", "aria-current": String(mode === marked) },
      mode === marked && html("small", {}, "this call"),
      mode,
    ),
  );
  const rows = entries.map(({ index, isGiven, landings }) => {
    const cells = landings.map((landing, i) =>
      html(
        "td",
        { class: `${landing}${MODES[i] === marked ? " marked" : ""}` },
        landingName(landing, scene),
      ),
    );
    const heading = html("th", { scope: "row" }, `${index}${isGiven ? "" : "*"}`);
    return html("tr", {}, heading, ...cells);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "index"), ...headings);
  const table = html("table", {}, html("caption", {}, axisName(line, scene)), head, ...rows);
  return scroller(`Modes: ${axisName(line, scene)}`, table);
}

/** @param {Scene} scene */
export function drawModes(scene) {
  byId("modes-subject").textContent = scene.call.fn.writes
    ? "The position that each index writes. Under fill, which a write may spell drop, a value with a bad index is dropped."
    : "The position that each index reads.";
  const tables = scene.lines.map((line) => drawTable(line, scene));
  const isWindow = scene.call.fn.operation === "gatherSlices";
  const why = isWindow
    ? "Here a mode judges whole windows, not single indices. Choose one above to see it."
    : "This call looks up no index.";
  const none = html("p", { class: "note" }, why);
  byId("modes").replaceChildren(...(tables.length && !isWindow ? tables : [none]));
}
