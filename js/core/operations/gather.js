// Runs a read.
import { readTensor, viewOf } from "../arguments/forms.js";
import { readOptions, readRule } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { IOTA } from "../tensor/dtypes.js";
import { SLICES_ON_AXIS } from "./addressing.js";
import { withMasksCounted } from "./subscript.js";
import { readTableRows } from "./table-rows.js";
import { runRead } from "./together.js";

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { Form } from "../binding/driver.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { GatherOptions } from "../types.js"
 * @import { Addressing } from "./addressing.js"
 */

/** @type {(addressing: Addressing, data: unknown, indices: unknown, options: GatherOptions | null | undefined) => any} */
export function gather(addressing, data, indices, options) {
  const given = readOptions(options, addressing.readOptions);
  const x = addressing.findRuns ? readTensor(data) : viewOf(data);
  const wanted = x.encoding ? null : readWanted(x, given, addressing.fromEnd);
  const args = addressing.read(x, indices, given, wanted?.rule ?? readRule({}, IOTA));
  if (!wanted) return readTableRows(addressing, x, args, given);
  return runRead(addressing, withMasksCounted(args), wanted);
}

/**
 * A take on the first axis.
 * @type {(x: View, indices: View, rule: Rule, form?: Form) => Tensor<any>}
 */
export const takeRows = (x, indices, rule, form = {}) =>
  runRead(SLICES_ON_AXIS, { x, axis: 0, batchDims: 0, indices, rule }, form);
