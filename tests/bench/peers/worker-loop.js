// The JS loop in a worker of its own. V8 adds checks to all typed-array code in a thread once any
// buffer there is detached, as growing a wasm memory does; here none is.

import { once } from "node:events";
import { Worker, parentPort, workerData } from "node:worker_threads";
import { selectWorkloads, withInputs } from "../workloads.js";

export function prepare({ name }, reusesOut) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { name, reusesOut } });
  const ask = async (calls) => {
    worker.postMessage(calls);
    return (await once(worker, "message"))[0];
  };
  return { run: () => ask(0), timeItself: ask };
}

if (parentPort) {
  const { loop, x, indices } = withInputs(selectWorkloads([workerData.name])[0]);
  const out = workerData.reusesOut ? loop(x.data, x.shape, indices.data) : undefined;
  parentPort.on("message", (calls) => {
    const start = performance.now();
    for (let i = 0; i < calls; i++) globalThis.result = loop(x.data, x.shape, indices.data, out);
    parentPort.postMessage(
      calls > 0 ? performance.now() - start : loop(x.data, x.shape, indices.data, out),
    );
  });
}
