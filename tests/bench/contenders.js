// A contender is `{ group, name, prepare }`. `prepare(workload, expected)` does the untimed set-up
// and returns `{ run, isAsync?, read? }`, or nothing if the contender lacks the operation.
// `run()` is the timed call. It returns a typed array, or something that `read` turns into one.

export const LIBRARY = "ndgather";
export const LOOP = "JS loop";
export const MEMCPY = "memcpy";

// Loaded on demand, so that a run without peers does not need them installed.
const PEER_MODULES = {
  "onnxruntime-web": () => import("./peers/onnxruntime.js"),
  "jax-js": () => import("./peers/jax.js"),
  "tfjs-wasm": () => import("./peers/tfjs.js"),
  "numpy-ts": () => import("./peers/numpy-ts.js"),
};

/** Run in another process, and shown beside the resident figures. */
export const NATIVES = ["NumPy", "PyTorch"];

export const PEERS = Object.keys(PEER_MODULES);

const plain = (tensor) => (tensor.shape.length === 1 ? tensor.data : tensor);

function libraryCall(library, workload) {
  const operation = library[workload.operation];
  const x = workload.kept ? library.upload(workload.x) : plain(workload.x);
  const indices = plain(workload.indices);
  const { options } = workload;
  return { run: () => operation(x, indices, options).data };
}

function libraryResident(library, workload, expected) {
  const operation = library[workload.operation];
  const x = library.upload(workload.x);
  const indices = library.upload(workload.indices);
  const options = { ...workload.options, out: library.allocate(expected.shape, expected.dtype) };
  return { run: () => operation(x, indices, options), read: (result) => result.data };
}

const emptyLike = ({ data }) => new data.constructor(data.length);

function loopCall({ loop, x, indices }) {
  return { run: () => loop(x.data, x.shape, indices.data, undefined) };
}

function loopResident({ loop, x, indices }, expected) {
  const out = emptyLike(expected);
  return { run: () => loop(x.data, x.shape, indices.data, out) };
}

function memcpy(_workload, expected) {
  const source = expected.data;
  const out = emptyLike(expected);
  return { run: () => out.set(source), read: () => out };
}

export function listContenders(library, { peers, python, apart }) {
  const loop = (here, reusesOut) =>
    apart
      ? async (workload) => (await import("./peers/worker-loop.js")).prepare(workload, reusesOut)
      : here;
  const peerContenders = PEERS.map((name) => ({
    group: "call",
    name,
    prepare: async (workload) => (await PEER_MODULES[name]()).prepare(workload),
  }));
  const natives = NATIVES.map((name) => ({
    group: "resident",
    name,
    prepare: async (workload) =>
      (await import("./peers/native.js")).prepare(workload, name, python),
  }));
  return [
    { group: "call", name: LIBRARY, prepare: libraryCall.bind(null, library) },
    { group: "call", name: LOOP, prepare: loop(loopCall, false) },
    ...(peers ? peerContenders : []),
    { group: "resident", name: LIBRARY, prepare: libraryResident.bind(null, library) },
    { group: "resident", name: LOOP, prepare: loop(loopResident, true) },
    { group: "resident", name: MEMCPY, prepare: memcpy },
    ...(python ? natives : []),
  ];
}
