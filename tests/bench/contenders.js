// Who runs a workload. A contender is `{ start, expected, tolerance? }`: `start()` returns what
// `startThread` does, and `expected` is the typed array that it must produce. A task is
// `{ workload, expected, measure }`.

import { MEASURES } from "./measures.js";
import { startThread } from "./threads.js";

export const LIBRARY = "ndgather";
export const LOOP = "JS loop";

export const THIS_BUILD = new URL("../../js/index.js", import.meta.url).href;

const PEER_FILES = {
  "onnxruntime-web": "onnxruntime.js",
  "jax-js": "jax.js",
  "tfjs-wasm": "tfjs.js",
  "numpy-ts": "numpy-ts.js",
  usearch: "usearch.js",
};

export const PEERS = Object.keys(PEER_FILES);

const PEERS_BY_MEASURE = {
  call: PEERS.filter((name) => name !== "usearch"),
  plainWrite: ["onnxruntime-web", "tfjs-wasm"],
  job: ["onnxruntime-web", "usearch"],
};

/** Run in another process, and shown beside the resident figures. */
export const NATIVES = ["NumPy", "PyTorch"];

const NATIVES_BY_MEASURE = { resident: NATIVES, residentWrite: NATIVES };

const runnerNamed = (name, folder = "runners") => new URL(`${folder}/${name}.js`, import.meta.url);

export const threadContender = (runner, settings) => ({
  start: () => startThread(runner, settings),
  expected: settings.expected.data,
  tolerance: settings.expected.tolerance,
});

/** `entry` is the URL of a build's js/index.js. */
export const libraryContender = (task, entry = THIS_BUILD) =>
  threadContender(runnerNamed("library", MEASURES[task.measure].folder), { ...task, entry });

export const loopContender = (task) =>
  threadContender(runnerNamed("loop", MEASURES[task.measure].folder), task);

const limitContender = ({ expected }, limit) =>
  threadContender(runnerNamed("limit"), { limit, expected });

const peerContender = (task, name) =>
  threadContender(runnerNamed("peer"), { ...task, file: PEER_FILES[name] });

const nativeContender = ({ workload, expected }, name, python) => ({
  start: async () => (await import("./peers/native.js")).start(workload, name, python),
  expected: expected.data,
});

/** The contenders of a workload's tasks, each with its `name` and the `measures` that it counts in. */
export function listContenders(tasks, { peers, python }) {
  const enlist = (task, names, make) =>
    names.map((name) => ({ name, measures: [task.measure], ...make(task, name, python) }));
  const oneLoopFor = (sharing) =>
    sharing.slice(0, 1).map((task) => ({
      name: LOOP,
      measures: sharing.map(({ measure }) => measure),
      ...loopContender(task),
    }));
  return [
    ...tasks.flatMap((task) => enlist(task, [LIBRARY], () => libraryContender(task))),
    ...oneLoopFor(tasks.filter(({ measure }) => measure === "call")),
    // One loop serves all the other measures.
    ...oneLoopFor(tasks.filter(({ measure }) => measure !== "call")),
    ...tasks.flatMap((task) => {
      const { limit } = MEASURES[task.measure];
      return [
        ...enlist(task, (peers && PEERS_BY_MEASURE[task.measure]) || [], peerContender),
        ...enlist(task, limit ? [limit] : [], limitContender),
        ...enlist(task, (python && NATIVES_BY_MEASURE[task.measure]) || [], nativeContender),
      ];
    }),
  ];
}
