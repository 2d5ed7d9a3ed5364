// What an indexing step leaves behind for the rest of a snippet.
import { operandsOf } from "../call.js";
import { takesItems } from "../functions.js";
import { cellAt } from "../shape.js";
import { Tensor, demand } from "./tensor.js";

/**
 * @import { Call } from "../call.js"
 * @import { Result } from "../outcome.js"
 */

/** The value that a drawn cell shows, if it shows one that a number holds. @param {string} text @param {string} dtype */
function valueShown(text, dtype) {
  if (text === "undefined" || (dtype.endsWith("int64") && !Number.isSafeInteger(Number(text))))
    return undefined;
  return /^(true|false)$/.test(text) ? text === "true" : Number(text);
}

/** Whether the result shares the data's storage, so that a write to one shows in the other. @param {Call} call */
export function givesView(call) {
  const { fn } = call;
  if (fn.name === "torch.select" || fn.name === "torch.as_strided") return true;
  if (!takesItems(fn) || !/^(np\.|torch\.)?index$/.test(fn.name)) return false;
  const isBasic =
    operandsOf(call).every(({ shape }) => !shape.length) &&
    !call.args.items.some((/** @type {unknown} */ item) => typeof item === "boolean");
  // NumPy gives a number for one element, and PyTorch a view of it.
  const isElement =
    call.args.items.every(Number.isInteger) && call.args.items.length === call.data.shape.length;
  return isBasic && (fn.framework === "PyTorch" || !isElement);
}

/** as_strided addresses the storage, and the page draws the tensor. @param {Tensor} data */
export function demandWholeStorage({ cells }) {
  demand(
    cells.every(({ position, storageSize }, i) => position === i && storageSize === cells.length),
    "as_strided reads the storage behind this view. Give it the tensor that the view was made from.",
  );
}

/** Carries out a step, and gives its value. @param {Result} result @param {Tensor} data @param {boolean} isInPlace */
export function applyStep({ call, shape, values, explanation }, data, isInPlace) {
  if (call.fn.writes && isInPlace) {
    data.overwrite(values.map((text) => valueShown(text, data.dtype)));
    return data;
  }
  const sources = explanation.sources.map((at) =>
    at ? data.cells[cellAt(at, data.shape)] : undefined,
  );
  if (givesView(call))
    return new Tensor(
      shape,
      data,
      sources.filter((cell) => cell !== undefined),
    );
  // A loss is drawn as its terms, which need not be what it returns.
  if (call.fn.operation === "loss") return Tensor.of(shape, data, () => ({}));
  return Tensor.of(shape, data, (i) => ({
    value: valueShown(values[i], data.dtype),
    origin: call.fn.writes ? undefined : sources[i]?.origin,
  }));
}
