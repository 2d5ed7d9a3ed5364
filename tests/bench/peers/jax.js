// jax-js on its wasm device. It checks no bounds. Synchronous reads keep it on one thread.

import { defaultDevice, init, jit, numpy as np } from "@jax-js/jax";
import { narrowBytes, toInt32, widenBytes } from "./convert.js";

await init("wasm");
defaultDevice("wasm");

// It has no compress, no 8-bit dtype for q8_0, and no float16 on this device.
const OPERATIONS = {
  take: (x, indices, { axis }) => np.take(x, indices, axis),
  gatherElements: (x, indices, { axis }) => np.takeAlongAxis(x, indices, axis),
  gatherND: (x, indices) => x.slice(indices.ref.slice([], 0), indices.slice([], 1)),
  embeddingBag: (table, ids) => np.take(table, ids, 0).sum(1),
};

export function prepare({ operation, options, x, indices, kept }) {
  if (!(operation in OPERATIONS)) return undefined;
  const compiled = jit((data, positions) => OPERATIONS[operation](data, positions, options));
  const indexData = toInt32(indices.data);
  const uploadX = () => np.array(widenBytes(x), { shape: x.shape });
  const keptX = kept ? uploadX() : undefined;
  return {
    ids: indexData,
    run() {
      // Calls consume their arguments, `dataSync` included; `ref` spares the kept one.
      const positions = np.array(indexData, { shape: indices.shape });
      return narrowBytes(compiled(kept ? keptX.ref : uploadX(), positions).dataSync(), x);
    },
  };
}
