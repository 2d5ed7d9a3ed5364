// The decoded values of a quantised table, for `toArray`, iterating and printing.
import { ndgEmbed } from "../../generated/boundary.js";
import { FLOAT32 } from "../tensor/dtypes.js";
import { readTensor } from "../arguments/forms.js";
import { readRule } from "../arguments/options.js";
import { sizeOf } from "../tensor/shapes.js";
import { tableOf } from "../arguments/tables.js";
import { useDecoder } from "../tensor/tensor.js";
import { iota } from "../tensor/view.js";
import { run } from "../binding/driver.js";
import { rowMajor } from "./views.js";

/**
 * @import { Encoding } from "../tensor/encoding.js"
 * @import { View } from "../tensor/view.js"
 */

// A table's values are decoded about this many at a time.
const DECODED_AT_ONCE = 4096;

useDecoder((tensor) => {
  const view = readTensor(tensor, "the tensor");
  const encoding = /** @type {Encoding} */ (view.encoding);
  const [rows, columns] = [sizeOf(encoding.shape.slice(0, -1)), encoding.shape.at(-1) ?? 1];
  const asRows = (/** @type {View} */ each) => {
    const whole = rowMajor(each);
    const width = each.shape.at(-1) ?? 1;
    return whole.restrided([rows, width], [width, 1]);
  };
  const factors = encoding.factors.map((each) => ({ ...each, matrix: asRows(each.matrix) }));
  const matrix = asRows(view.codes()).but({
    encoding: { ...encoding, shape: [rows, columns], factors },
  });
  const args = { table: tableOf(matrix), rule: readRule({}, FLOAT32), normalize: false };
  let [first, values] = [0, new Float32Array()];
  return (i) => {
    if (i < first || i >= first + values.length) {
      const row = Math.floor(i / columns);
      const count = Math.min(Math.ceil(DECODED_AT_ONCE / columns), rows - row);
      const ids = iota([count], "", row);
      [first, values] = [row * columns, run(ndgEmbed, { ...args, ids }).data];
    }
    return values[i - first];
  };
});
