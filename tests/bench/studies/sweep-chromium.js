// sweep.js in Chromium, which needs the packages of tests/hosts.

import { callInBrowser } from "../../hosts/bench-page.js";
import { LABELS } from "../sweep/cases.js";
import { tabulate } from "./sweep.js";

export async function run(isWanted) {
  const labels = LABELS.filter(isWanted);
  const study = { path: "/tests/bench/sweep/cases.js", name: "measureCase" };
  return tabulate(labels, (await callInBrowser("chromium", study, labels)).results);
}
