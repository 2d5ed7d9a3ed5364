// Runs a write: a read, turned round.
import {
  NDG_CLAMPING,
  NDG_LIKE_PYTORCH,
  NDG_REPLACE,
  NDG_WRAPPING,
} from "../../generated/boundary.js";
import { viewOf } from "../arguments/forms.js";
import { readBoolean, readOptions } from "../arguments/options.js";
import { checkWritable, readReduction, readWriteRule, valuesFor } from "../arguments/writes.js";
import { describe, run } from "../binding/driver.js";
import { bufferOf, isShared } from "../tensor/arrays.js";
import { INT32, STRING, UINT8, hasStorage } from "../tensor/dtypes.js";
import { Tensor } from "../tensor/tensor.js";
import { writeRuns } from "./few-runs.js";
import { withMasksCounted } from "./subscript.js";
import { copied } from "./views.js";

/**
 * @import { View } from "../tensor/view.js"
 * @import { WriteOptions } from "../types.js"
 * @import { Addressing } from "./addressing.js"
 */

/**
 * The module cannot move strings, so it writes where each of them comes from.
 * @type {(x: View, values: View, write: (x: View, values: View) => void) => void}
 */
function writeStrings(x, values, write) {
  const sources = viewOf({ data: new Int32Array(x.length).fill(-1), shape: x.shape });
  const data = /** @type {any} */ (new Int32Array(values.length).map((_, i) => i));
  write(sources, values.but({ data, dtype: INT32, arrayType: sources.arrayType }));
  for (const [i, source] of sources.data.entries())
    if (source >= 0) x.data[i] = values.data[source];
}

/**
 * The same addresses, for a write that sums as PyTorch's scatter does.
 * @type {(addressing: Addressing) => Addressing}
 */
export const likePytorch = (addressing) => ({ ...addressing, arithmetic: NDG_LIKE_PYTORCH });

/**
 * Runs a write. Returns `data` itself, or with `copy` a new tensor.
 * @type {(addressing: Addressing, data: any, indices: unknown, values: unknown, options: WriteOptions | null | undefined) => any}
 */
export function scatter(addressing, data, indices, givenValues, options) {
  const given = readOptions(options, addressing.writeOptions);
  const copies = readBoolean(given.copy ?? false, "copy");
  const original = viewOf(data);
  if (!copies) checkWritable(original);
  const { reduction, includesSelf } = readReduction(given, original.dtype);
  const rule = readWriteRule(given, addressing.fromEnd);
  const values = valuesFor(givenValues, original);
  const args = withMasksCounted(addressing.read(original, indices, given, rule));
  const runs = reduction === NDG_REPLACE && !copies && addressing.findRuns?.(args);
  if (runs && writeRuns(original, runs, values)) return data;

  const isNumeric = hasStorage(original.dtype) && original.dtype !== STRING;
  const clamps = original.dtype === UINT8 && original.arrayType.name === "Uint8ClampedArray";
  const arithmetic = clamps ? NDG_CLAMPING : (addressing.arithmetic ?? NDG_WRAPPING);
  const exact = isNumeric && !copies && isShared(bufferOf(original.data));
  /** @param {View} values */
  const formFor = (values) => ({ write: { values, reduction, arithmetic, includesSelf, exact } });
  if (!copies) return (run(addressing.operation, args, formFor(values)), data);

  // The shapes are checked before x is copied.
  describe(addressing.operation, args, isNumeric ? formFor(values) : {});
  /** @type {(x: View, values: View) => void} */
  const write = (x, values) => void run(addressing.operation, { ...args, x }, formFor(values));
  const x = copied(original);
  if (x.dtype === STRING) writeStrings(x, values, write);
  else write(x, values);
  return new Tensor(x.data, x.shape, x.dtype.name);
}
