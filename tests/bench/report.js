// Formats results as Markdown.

import { LIBRARY, LOOP, MEMCPY, NATIVES } from "./contenders.js";

const GROUPS = ["call", "resident"];
const NOTHING = "-";

export function formatTime(outcome) {
  if (outcome.status === "unsupported") return NOTHING;
  if (outcome.status !== "timed") return outcome.status;
  const ms = Number(outcome.medianMs.toPrecision(3));
  const [scale, unit] = ms >= 1 ? [1, "ms"] : ms >= 1e-3 ? [1e3, "µs"] : [1e6, "ns"];
  return `${Number((ms * scale).toPrecision(3))} ${unit}`;
}

export const formatRatio = (ratio) => (ratio === undefined ? NOTHING : ratio.toFixed(2));

export function formatTable(header, rows) {
  const widths = header.map((title, i) => Math.max(title.length, ...rows.map((r) => r[i].length)));
  const rule = widths.map((width) => "-".repeat(width));
  const formatRow = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  return [header, rule, ...rows].map(formatRow).join("\n");
}

/** The fastest rival among a group's outcomes, and its median over ndgather's. */
export function compare(outcomes) {
  const [rival] = Object.keys(outcomes)
    .filter(
      (name) => ![LIBRARY, MEMCPY, ...NATIVES].includes(name) && outcomes[name].status === "timed",
    )
    .sort((a, b) => outcomes[a].medianMs - outcomes[b].medianMs);
  if (!rival || outcomes[LIBRARY].status !== "timed") return { rival };
  return { rival, ratio: outcomes[rival].medianMs / outcomes[LIBRARY].medianMs };
}

function callTable({ results, peers }) {
  const names = [LIBRARY, LOOP, ...peers];
  const rows = results.map(({ name, call }) => {
    const { rival = NOTHING, ratio } = compare(call);
    return [name, ...names.map((each) => formatTime(call[each])), rival, formatRatio(ratio)];
  });
  return formatTable(["Workload", ...names, "Fastest peer", "Ratio"], rows);
}

function residentTable({ results, natives }) {
  const names = [LOOP, LIBRARY, MEMCPY, ...natives];
  const rows = results.map(({ name, resident }) => [
    name,
    ...names.map((each) => formatTime(resident[each])),
    formatRatio(compare(resident).ratio),
    ...natives.map((each) =>
      formatRatio(resident[each].medianMs / resident[LIBRARY].medianMs || undefined),
    ),
  ]);
  return formatTable(["Workload", ...names, "Ratio", ...natives.map((each) => `To ${each}`)], rows);
}

export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

function summaryRows(results, set, group) {
  const rated = results
    .filter((result) => result.set === set)
    .map((result) => ({ name: result.name, ratio: compare(result[group]).ratio }))
    .filter(({ ratio }) => ratio !== undefined)
    .sort((a, b) => a.ratio - b.ratio);
  if (rated.length === 0) return [];
  const mean = geometricMean(rated.map(({ ratio }) => ratio));
  const minimum = `${formatRatio(rated[0].ratio)} (${rated[0].name})`;
  return [[set, group, String(rated.length), formatRatio(mean), minimum]];
}

function summaryTable({ results }) {
  const sets = [...new Set(results.map(({ set }) => set))];
  const rows = sets.flatMap((set) => GROUPS.flatMap((group) => summaryRows(results, set, group)));
  return formatTable(["Set", "Measure", "Workloads", "Geometric mean", "Minimum"], rows);
}

/** Every contender that threw or gave a wrong result. */
export const listProblems = (results) =>
  results.flatMap((result) =>
    GROUPS.flatMap((group) =>
      Object.entries(result[group])
        .filter(([, { status }]) => status === "wrong" || status === "failed")
        .map(([name, outcome]) => ({ workload: result.name, group, name, ...outcome })),
    ),
  );

export function formatReport(report) {
  const notes = [
    ...listProblems(report.results).map(
      ({ workload, group, name, status, detail }) =>
        `- ${workload}, ${name} (${group}), ${status}: ${detail}`,
    ),
    ...report.skipped.map(({ name, reason }) => `- ${name}: ${reason}`),
  ];
  return [
    `${report.host} on ${report.cpu}. Times are medians; a ratio above 1 favours ndgather.`,
    "## Call",
    callTable(report),
    "## Resident",
    residentTable(report),
    "## Ratios by set",
    summaryTable(report),
    ...(notes.length > 0 ? ["## Not timed", notes.join("\n")] : []),
  ].join("\n\n");
}
