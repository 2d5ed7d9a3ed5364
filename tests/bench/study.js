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
  "keys",
  "cliffs",
  "rows",
  "arenas",
  "own-loops",
  "small-calls",
];
// These also run in a browser, as "small-calls-firefox" does, with the packages of tests/hosts.
const IN_BROWSER = /^(own-loops|small-calls|cliffs|rows)-(chromium|firefox|webkit)$/;
// A study with several tables has a file for each.
const PARTS = { scaling: ["scaling", "scaling-jobs"] };

const [name, filter] = process.argv.slice(2);
if (!STUDIES.includes(name) && !IN_BROWSER.test(name)) {
  console.error(
    `usage: node tests/bench/study.js ${STUDIES.join("|")} [text that a case must contain]`,
  );
  process.exit(2);
}

if (filter && IN_BROWSER.test(name)) {
  console.error(`${name} runs all its cases; only a study in Node can pick some`);
  process.exit(2);
}

async function tableOf(part) {
  const [, study, browser] = IN_BROWSER.exec(part) ?? [];
  if (!browser)
    return (await import(`./studies/${part}.js`)).run((label) => label.includes(filter ?? ""));
  const { callInBrowser } = await import("../hosts/bench-page.js");
  const entry = { path: `/tests/bench/studies/${study}.js`, name: "run" };
  return (await callInBrowser(browser, entry, [null])).results[0];
}

for (const part of PARTS[name] ?? [name]) {
  const [header, ...rows] = await tableOf(part);
  console.log(`## ${part}\n\n${formatTable(header, rows)}\n`);
}
