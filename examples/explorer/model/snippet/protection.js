// The writes in place that a framework refuses, or gets wrong, because of how storage is held.
import { cellAt } from "../shape.js";
import { givesView } from "./effects.js";
import { functionNamed } from "../functions.js";
import { demand } from "./tensor.js";

/**
 * @import { Result } from "../outcome.js"
 * @import { Tensor } from "./tensor.js"
 */

const LOCKS = {
  gradient:
    "PyTorch refuses to write in place to a tensor that requires grad. Write to its .data, or under with torch.no_grad().",
  broadcast: "What np.broadcast_to gives is read-only. Write to a copy, from copy().",
};

/** @param {Tensor} data @param {boolean} tracksGradients */
export function demandUnlocked({ lock }, tracksGradients) {
  if (lock && (tracksGradients || lock !== "gradient")) demand(false, LOCKS[lock]);
}

/**
 * NumPy copies what overlaps before it writes. PyTorch raises, or reads values it has just written.
 * @param {Result} result @param {Tensor} data @param {Tensor[]} indices @param {Tensor[]} values
 */
export function demandNoOverlap({ call, explanation }, data, indices, values) {
  if (call.fn.framework !== "PyTorch") return;
  const given = new Set([...indices, ...values].flatMap(({ cells }) => cells));
  const isSlice =
    call.fn.name === "torch.assign" && givesView({ ...call, fn: functionNamed("torch.index") });
  const [{ cells, shape } = data] = values;
  const overlaps = data.cells.some((cell, i) => {
    const [arrival] = explanation.write?.landings[i] ?? [];
    const isChanged = arrival && cells[cellAt(arrival.value, shape)] !== cell;
    return given.has(cell) && (isChanged || !isSlice);
  });
  demand(
    !overlaps,
    "This reads the storage that it writes, so PyTorch raises an error or gives mixed values. Put .clone() after what is read.",
  );
}
