// TensorFlow.js on its wasm backend, with SIMD and one thread.

import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { narrowBytes, toInt32, widenBytes } from "./convert.js";

tf.enableProdMode();
tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
if (!(await tf.setBackend("wasm"))) throw new Error("the wasm backend did not start");

// `gatherND` copies whole rows, so on the first axis it is several times faster than `gather`.
const takeRows = (x, indices) => tf.tidy(() => tf.gatherND(x, tf.expandDims(indices, -1)));

// It has no dtype for q8_0 or float16 tables.
const OPERATIONS = {
  take: (x, indices, { axis }) => (axis ? tf.gather(x, indices, axis) : takeRows(x, indices)),
  // Along the last axis, this is a gather with every other axis as a batch.
  gatherElements: (x, indices, { axis }) => tf.gather(x, indices, axis, axis),
  gatherND: (x, indices) => tf.gatherND(x, indices),
  compress: (x, mask) => tf.booleanMaskAsync(x, mask),
  embeddingBag: (table, ids) => tf.tidy(() => tf.sum(takeRows(table, ids), 1)),
};

// Its tensors never change, so each write gives a new `x`.
const WRITES = {
  put(x, indices, values, { reduce }) {
    const tuples = tf.expandDims(indices, -1);
    if (!reduce) return tf.tensorScatterUpdate(x, tuples, values);
    return tf.add(x, tf.scatterND(tuples, values, x.shape));
  },
  // `where` would broadcast the value itself, far more slowly than `fill`.
  assign: (x, mask, value) => tf.where(mask, tf.fill(x.shape, value.dataSync()[0]), x),
};

function prepareWrite({ operation, options, x, indices, values }) {
  // It has no float64.
  if (x.dtype !== "float32") return undefined;
  const upload = ({ data, shape, dtype }) => tf.tensor(data, shape, dtype);
  function run() {
    // Only a tensor may leave `tidy`, which would search a typed array for tensors.
    const result = tf.tidy(() => WRITES[operation](...[x, indices, values].map(upload), options));
    const data = result.dataSync();
    result.dispose();
    return data;
  }
  return { run };
}

function prepareRead({ operation, options, x, indices, kept }) {
  if (!(operation in OPERATIONS)) return undefined;
  const operate = OPERATIONS[operation];
  const isMask = operation === "compress";
  const indexData = isMask ? indices.data : toInt32(indices.data);
  const uploadX = () => tf.tensor(widenBytes(x), x.shape, x.dtype === "uint8" ? "int32" : x.dtype);
  const keptX = kept ? uploadX() : undefined;

  function finish(result, data, positions) {
    const values = result.dataSync();
    result.dispose();
    positions.dispose();
    if (!kept) data.dispose();
    return narrowBytes(values, x);
  }

  function run() {
    const data = keptX ?? uploadX();
    const positions = tf.tensor(indexData, indices.shape, isMask ? "bool" : "int32");
    const result = operate(data, positions, options);
    if (isMask) return result.then((settled) => finish(settled, data, positions));
    return finish(result, data, positions);
  }

  return { run, ids: indexData, isAsync: isMask };
}

export const prepare = (workload) =>
  (workload.operation in WRITES ? prepareWrite : prepareRead)(workload);
