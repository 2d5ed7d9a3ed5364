// A build of ndgather, through its public API.

import { listPlacements } from "../placements.js";

/** A bare typed array, where that says as much as the tensor. */
export const plain = (tensor) =>
  tensor.shape.length === 1 && tensor.dtype !== "bool" ? tensor.data : tensor;

export async function prepare({ workload, expected, measure, entry }) {
  const library = await import(entry);
  const isResident = (name) => measure === "resident" || (name === "x" && workload.kept);
  return listPlacements(workload, expected).map(({ x, out }) => {
    const inputs = { ...workload, x };
    const operands = workload.operands.map((name) =>
      isResident(name) ? library.upload(inputs[name]) : plain(inputs[name]),
    );
    const options = { ...workload.options };
    if (measure === "reuse") options.out = out;
    if (measure === "resident") options.out = library.upload({ ...expected, data: out });
    return {
      run: library[workload.operation].bind(undefined, ...operands, options),
      ids: measure === "resident" ? operands[1].data : undefined,
      read: (result) => (options.out === out ? out : result.data),
    };
  });
}
