// Reads, writes, dot products and rankings against their loops, between the workloads' shapes.

import { formatRatio, formatTime } from "../format.js";
import { geometricMean } from "../statistics.js";
import { LABELS, measureCase } from "../sweep/cases.js";

const SUMMARIES = {
  "geometric mean": (ratios) => formatRatio(geometricMean(ratios)),
  minimum: (ratios) => formatRatio(Math.min(...ratios)),
  "under 0.9": (ratios) => `${ratios.filter((ratio) => ratio < 0.9).length} of ${ratios.length}`,
};

/** A row for each case, then the summaries of each function's cases. */
export function tabulate(labels, results) {
  const nameOf = (label) => label.split(" ")[0];
  const summaries = [...new Set(labels.map(nameOf))].flatMap((name) => {
    const own = results.filter((_, i) => nameOf(labels[i]) === name);
    return Object.entries(SUMMARIES).map(([title, summarise]) => [
      `${name}: ${title}`,
      ...[0, 1].flatMap((i) => ["", summarise(own.map((result) => result[i].ratio))]),
    ]);
  });
  return [
    ["Case", "Plain", "Ratio", "Resident", "Ratio"],
    ...labels.map((label, i) => [
      label,
      ...results[i].flatMap(({ medianMs, ratio }) => [formatTime(medianMs), formatRatio(ratio)]),
    ]),
    ...summaries,
  ];
}

export async function run(isWanted) {
  const [labels, results] = [LABELS.filter(isWanted), []];
  for (const label of labels) results.push(await measureCase(label));
  return tabulate(labels, results);
}
