// One call for each entry. All read the last and the first of 10, 20, 30, which table.npy holds too.
// Each must need the module, which a small take with every index inside its axis does not.
const x = Float32Array.of(10, 20, 30);

const CALLS = {
  ndgather: ({ take }) => take(x, [-1, 3], { mode: "wrap" }),
  "ndgather/files": async ({ openTable }, source) => (await openTable(source)).embedding([2, 0]),
  "ndgather/numpy": ({ take }) => take(x, [-1, 3], { mode: "wrap" }),
  "ndgather/onnx": ({ GatherElements }) => GatherElements(x, [-1, 0]),
  "ndgather/torch": ({ gather }) => gather(x, 0, [2, 0]),
  "ndgather/tvm": ({ relax }) => relax.take(x, [7, -7], { mode: "clip" }),
  "ndgather/mlir": ({ tcp }) => tcp.gather(x, [2, 0], 0),
  "ndgather/jax": ({ take }) => take(x, [7, -7], { mode: "clip" }),
  "ndgather/tensorflow": ({ gather_nd }) => gather_nd(x, [[2], [0]]),
  "ndgather/webnn": ({ gather }) => gather(x, [7, -7]),
};

/** Calls each of these entries, and gives its values or its error as JSON. */
export async function callEach(entries, source = "table.npy") {
  const answers = {};
  for (const [name, entry] of Object.entries(entries)) {
    try {
      answers[name] = [...(await CALLS[name](entry, source)).data];
    } catch (error) {
      answers[name] = String(error);
    }
  }
  return JSON.stringify(answers);
}
