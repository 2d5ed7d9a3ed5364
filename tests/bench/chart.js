// Draws the ratios as an SVG bar chart, on a logarithmic scale.

import { MEASURES } from "./measures.js";
import { compare } from "./report.js";

const [LEFT, TOP, ROW, PER_DOUBLING] = [130, 93, 42, 56];
const TICKS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const SERIES = [
  { measures: ["call"], colour: "#1f6fb5", rival: "the fastest peer" },
  { measures: ["reuse", "plainWrite"], colour: "#5a9e6f", rival: "the JS loop" },
  { measures: ["resident", "residentWrite"], colour: "#c2570c", rival: "the JS loop" },
  { measures: ["job"], colour: "#7b4ea3", rival: "a JS program with no library" },
];

const xOf = (ratio) => Math.round(LEFT + PER_DOUBLING * Math.log2(Math.max(ratio / TICKS[0], 1)));
const text = (x, y, anchor, words) =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const bar = (x, y, width, colour) =>
  `<rect x="${x}" y="${y}" width="${width}" height="11" fill="${colour}"/>`;
const titleOf = (measures) => measures.map((measure) => MEASURES[measure].title).join(" or ");

function drawWorkload(result, row) {
  const y = TOP + row * ROW;
  const measured = Object.entries(result.outcomes);
  const bars = measured.map(([measure, outcomes], place) => {
    // Fewer than three bars are centred on the name.
    const i = place + (3 - measured.length) / 2;
    const { colour } = SERIES.find(({ measures }) => measures.includes(measure));
    const { ratio } = compare(measure, outcomes);
    if (ratio === undefined) return "";
    const [from, to] = [xOf(Math.min(ratio, 1)), xOf(Math.max(ratio, 1))];
    return (
      bar(from, y + 12 * i, to - from, colour) +
      text(to + 4, y + 12 * i + 10, "start", ratio.toFixed(ratio < 0.1 ? 2 : 1))
    );
  });
  return text(LEFT - 10, y + 22, "end", result.name) + bars.join("");
}

export function drawChart(results) {
  const [width, bottom] = [xOf(TICKS.at(-1)) + 40, TOP + results.length * ROW];
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 6}V${bottom}" stroke="${tick === 1 ? "#444" : "#ddd"}"/>` +
      text(xOf(tick), bottom + 16, "middle", `${tick}×`),
  );
  const legend = SERIES.map(
    ({ measures, colour, rival }, i) =>
      bar(LEFT, 12 + 17 * i, 11, colour) +
      text(LEFT + 17, 22 + 17 * i, "start", `${titleOf(measures)}, against ${rival}`),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 28}" width="${width}" font-family="sans-serif" font-size="12" role="img">`,
    "<title>How many times as fast ndgather is, by workload</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...grid,
    ...legend,
    ...results.map(drawWorkload),
    "</svg>\n",
  ].join("\n");
}
