// The far end of threads.js: holds one contender, and answers requests about it.

import { withNewIds } from "./new-ids.js";
import { timeBatch } from "./timing.js";

let variants, timed;

const REQUESTS = {
  async prepare(runner, settings) {
    variants = await (await import(runner)).prepare(settings);
    timed = settings.workload?.newIds ? withNewIds(variants, settings.workload) : variants;
    return variants.length;
  },
  async result(i) {
    const { run, reset, read = (result) => result } = variants[i];
    reset?.();
    // Posting a view would copy the whole of its buffer.
    return read(await run()).slice();
  },
  time: (i, calls) => timeBatch(timed[i], calls),
};

const port = globalThis.process?.versions.node
  ? (await import("node:worker_threads")).parentPort
  : globalThis;

port.onmessage = async ({ data: { request, parameters } }) => {
  try {
    port.postMessage({ value: await REQUESTS[request](...parameters) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
