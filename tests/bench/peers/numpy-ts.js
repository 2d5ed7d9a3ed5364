// numpy-ts through its `core` entry, which skips the method-chaining wrappers.

import * as np from "numpy-ts/core";

/** One memcpy into its wasm memory, where `np.array` would go through a JS array. */
function upload({ data, shape, dtype }) {
  const array = np.empty(shape, dtype);
  array.data.set(data);
  return array;
}

/** Runs `use` on an array, and frees the array without waiting for the garbage collector. */
function consume(array, use) {
  const result = use(array);
  array.dispose();
  return result;
}

// `take` and `vindex` turn anything but an array of numbers into one, on every call.
const toNumbers = ({ data }) => Array.from(data, Number);

// Each converts the indices and returns the timed part.
// It has no q8_0, and without Float16Array it stores float16 as float32.
const OPERATIONS = {
  take(indices, { axis }) {
    const list = toNumbers(indices);
    return (x) => np.take(x, list, axis);
  },
  gatherElements(indices, { axis }) {
    const narrowed = {
      data: Int32Array.from(indices.data, Number),
      shape: indices.shape,
      dtype: "int32",
    };
    return (x) => consume(upload(narrowed), (array) => np.take_along_axis(x, array, axis));
  },
  gatherND(indices) {
    const list = toNumbers(indices);
    const [rows, columns] = [0, 1].map((axis) => list.filter((_, i) => i % 2 === axis));
    return (x) => np.vindex(x, rows, columns);
  },
  compress: (mask) => (x) => consume(upload(mask), (array) => np.compress(array, x)),
  embeddingBag(ids) {
    const list = toNumbers(ids);
    const sumBags = (rows) =>
      consume(np.reshape(rows, [...ids.shape, -1]), (bags) => np.sum(bags, 1));
    return (table) => consume(np.take(table, list, 0), sumBags);
  },
};

const copyOut = ({ data }) => data.slice();

export function prepare({ operation, options, x, indices, kept }) {
  if (!(operation in OPERATIONS)) return undefined;
  const operate = OPERATIONS[operation](indices, options);
  const keptX = kept ? upload(x) : undefined;
  return { run: () => consume(kept ? operate(keptX) : consume(upload(x), operate), copyOut) };
}
