// Runs one of the studies, which ask whether the speed holds between and beyond the workloads:
//   node tests/bench/study.js sweep

import { formatTable } from "./format.js";

const STUDIES = [
  "sweep",
  "sweep-chromium",
  "limits",
  "modes",
  "formats",
  "scaling",
  "startup",
  "take-each",
  "arenas",
  "own-loops",
  "own-loops-chromium",
];
// A study with several tables has a file for each.
const PARTS = { scaling: ["scaling", "scaling-jobs"] };

const [name, filter] = process.argv.slice(2);
if (!STUDIES.includes(name)) {
  console.error(
    `usage: node tests/bench/study.js ${STUDIES.join("|")} [text that a case must contain]`,
  );
  process.exit(2);
}
for (const part of PARTS[name] ?? [name]) {
  const { run } = await import(`./studies/${part}.js`);
  const [header, ...rows] = await run((label) => label.includes(filter ?? ""));
  console.log(`## ${part}\n\n${formatTable(header, rows)}\n`);
}
