// Each bulk workload at ten times its size: how the time grows, beside how the JS loop's does, and
// how much the module's memory grows during plain calls.

import * as library from "ndgather";
import { formatRatio } from "../report.js";
import { timeInterleaved } from "../timing.js";
import { selectWorkloads, withInputs } from "../workloads.js";
import { keeping } from "./take.js";

function tenfold({ data, shape: [first, ...rest], dtype }) {
  const larger = new data.constructor(10 * data.length);
  for (let i = 0; i < 10; i++) larger.set(data, i * data.length);
  return { data: larger, shape: [10 * first, ...rest], dtype };
}

/** Ten times the data, and ten times the indices, spread over it, unless outer rows reuse them. */
function enlarged({ operation, options, x, indices, name }) {
  if (operation === "take" && options.axis > 0) return { x: tenfold(x), indices };
  const larger = tenfold(indices);
  if (name === "byte-table") return { x, indices: larger };
  const step = { take: 1, gatherND: 2 }[operation];
  const cast = indices.dtype === "int64" ? BigInt : Number;
  for (let i = 0; step && i < larger.data.length; i += step) {
    larger.data[i] += cast(((i / step) % 10) * x.shape[0]);
  }
  return { x: tenfold(x), indices: larger };
}

const measure = (workload) =>
  keeping(async (keep) => {
    const { options, loop } = workload;
    const operation = library[workload.operation];
    let grown = 0;
    const calls = [workload, enlarged(workload)].flatMap(({ x, indices }) => {
      const before = library.memoryUsage().heapBytes;
      const result = operation(x, indices, options);
      grown += library.memoryUsage().heapBytes - before;
      const [table, picks, out] = [x, indices, result].map((each) => keep(library.upload(each)));
      const into = { ...options, out };
      return [
        () => operation(x, indices, options),
        () => operation(table, picks, into),
        () => loop(x.data, x.shape, indices.data, result.data),
      ];
    });
    const times = await timeInterleaved(
      calls.map((run) => ({ run })),
      0.5,
    );
    const growth = [0, 1, 2].map((i) => formatRatio(times[3 + i].medianMs / times[i].medianMs));
    return [workload.name, ...growth, String(grown)];
  });

export async function run(isWanted) {
  const rows = [["Workload", "Plain", "Resident", "JS loop", "Heap growth"]];
  for (const each of selectWorkloads(["bulk"])) {
    if (isWanted(each.name)) rows.push(await measure(withInputs(each)));
  }
  return rows;
}
