// Each lesson opens on its first step. In the text, backticks mark code.
import { isTensor } from "./call.js";
import { parseShape } from "./shape-field.js";
import { parseCall } from "./snippet/run.js";

/** @import { Call } from "./call.js" */
/** @typedef {{ id: string, title: string, text: string, steps: Step[] }} Lesson */
/** @typedef {{ label: string, shape: string, call: string, cell?: number }} Step */

/** @type {(label: string, shape: string, call: string, cell?: number) => Step} */
const step = (label, shape, call, cell) => ({ label, shape, call, cell });

/** @type {Lesson[]} */
// prettier-ignore
export const LESSONS = [
  {
    id: "unchecked",
    title: "x[:, -1] in an unchecked take",
    text: "In Python, `x[:, -1]` is the last column. A compiler that lowers it to TVM's `take` must add the axis's length first, because that `take` checks nothing by default and does not count from the end. Left as -1, the index reads whatever lies there, with no error.",
    steps: [
      step("Unchecked", "3, 4", "relax.take(x, -1, axis=1)"),
      step("What was meant", "3, 4", "x[:, -1]"),
      step("Mended by wrap", "3, 4", 'relax.take(x, -1, axis=1, mode="wrap")'),
    ],
  },
  {
    id: "negatives",
    title: "Negative indices and ignore_index",
    text: "ONNX's gathers count -1 from the end. `torch.gather` and `tf.gather_nd` refuse it. A loss is a gather of one score from each row, and there a negative target is a marker: `ignore_index`, -100 in PyTorch, is skipped. So a loss that is lowered to a gather must mask those targets first.",
    steps: [
      step("ONNX gather", "2, 3", "onnx.GatherElements(x, [[0, -1], [-2, 0]], axis=1)", 1),
      step("torch.gather", "2, 3", "torch.gather(x, 1, [[0, -1], [-2, 0]])"),
      step("tf.gather_nd", "2, 3", "tf.gather_nd(x, [[0, -1], [-1, 0]])"),
      step("ignore_index", "3, 4", 'torch.nll_loss(x, [2, -100, 0], reduction="none")', 1),
    ],
  },
  {
    id: "nd-indices",
    title: "N-d indices: ONNX's Gather",
    text: "The indices of a `take` may have any shape, and that shape replaces the axis. Here each of 2 × 2 indices picks a whole row of 3, so the result is 2 × 2 × 3. This is ONNX's `Gather`, and an embedding lookup. `torch.gather` is another operation, which picks single elements.",
    steps: [
      step("take", "4, 3", "take(x, [[3, 0], [1, 1]], { axis: 0 })"),
      step("ONNX Gather", "4, 3", "onnx.Gather(x, [[3, 0], [1, 1]], axis=0)"),
      step("torch.gather", "4, 3", "torch.gather(x, 0, [[3, 0], [1, 1]])"),
    ],
  },
  {
    id: "diagonal",
    title: "A diagonal needs gather_nd",
    text: "On a diagonal, the row and the column change together. A `take` indexes one axis and keeps the others whole, so it gives whole rows. `gather_nd` reads each row of its indices as one set of coordinates, as NumPy does with two lists in a subscript.",
    steps: [
      step("gather_nd", "3, 3", "gatherND(x, [[0, 0], [1, 1], [2, 2]])", 1),
      step("take cannot", "3, 3", "take(x, [0, 1, 2], { axis: 0 })", 4),
      step("As a subscript", "3, 3", "x[[0, 1, 2], [0, 1, 2]]", 1),
    ],
  },
  {
    id: "strided",
    title: "as_strided past the end",
    text: "`as_strided` works out a flat position from an offset and strides. Here the last row starts at 6 and runs past the 8 elements of x. PyTorch refuses. Wrapping, as proposed for torch-mlir, hides the error: the row quietly ends with the first element.",
    steps: [
      step("Wrapped", "8", "torchMlir.as_strided(x, [3, 3], [3, 1])", 8),
      step("PyTorch refuses", "8", "torch.as_strided(x, [3, 3], [3, 1])"),
      step("Inside the data", "8", "torch.as_strided(x, [3, 3], [2, 1])", 8),
    ],
  },
  {
    id: "clip",
    title: "Clip's two meanings",
    text: "Every clip sends 7 to the last element, but they differ on -1. NumPy, TVM and `jnp.take` clip it to 0, the first element. WebNN and `jnp.take_along_axis` count from the end before they clip, and read the last. In ndgather, `fromEnd` chooses.",
    steps: [
      step("Clip only", "5", 'take(x, [-1, 2, 7], { axis: 0, mode: "clip" })'),
      step("From the end, then clip", "5", 'take(x, [-1, 2, 7], { axis: 0, mode: "clip", fromEnd: true })'),
    ],
  },
  {
    id: "axis-order",
    title: "NumPy's and PyTorch's axis order",
    text: "NumPy treats the 0 in `x[0, :, [0, 1]]` as an index array. A slice separates it from the list, so their shared axis moves to the front, giving 2 × 3. PyTorch applies the 0 first and leaves the list's axis in place, giving 3 × 2. The values are the same, transposed. Code that names PyTorch, as `torch.tensor` does, is drawn by its rules.",
    steps: [
      step("NumPy", "2, 3, 4", "x[0, :, [0, 1]]", 1),
      step("PyTorch", "2, 3, 4", "x[0, :, torch.tensor([0, 1])]", 2),
    ],
  },
  {
    id: "batch",
    title: "Batch dims",
    text: "With `batch_dims=1`, x and the indices share their first axis: row 0 of the indices reads only row 0 of x, row 1 only row 1, and so on. Without it, every row of x is read with all of the indices, and the result gains an axis.",
    steps: [
      step("One batch axis", "3, 4", "tf.gather(x, [[3, 0], [1, 2], [0, 0]], axis=1, batch_dims=1)", 2),
      step("None", "3, 4", "tf.gather(x, [[3, 0], [1, 2], [0, 0]], axis=1)", 2),
    ],
  },
  {
    id: "duplicates",
    title: "Duplicates in a write",
    text: "`x[[0, 0]] += 1` adds once. NumPy reads both copies of `x[0]`, adds 1 to each, and writes both back, so the second overwrites the first. `np.add.at` applies one value at a time, and so adds twice, as JAX's `.at[].add` does. In a plain assignment NumPy keeps the last value; PyTorch and JAX do not promise which one stays.",
    steps: [
      step("+= adds once", "4", "x[np.array([0, 0, 2])] += 1", 0),
      step("np.add.at", "4", "np.add.at(x, [0, 0, 2], 1)", 0),
      step("Assignment", "4", "x[np.array([0, 0, 2])] = [1, 2, 3]", 0),
      step("JAX", "4", "x.at[jnp.array([0, 0, 2])].add(1)", 0),
    ],
  },
  {
    id: "scatter",
    title: "Scatter is gather turned round",
    text: "With the same indices, `gather` reads `out[r, c] = x[r, index[r, c]]` and `scatter` writes `x[r, index[r, c]] = src[r, c]`. The same cells are joined, and the values travel the other way. So scattering what was gathered puts each value back where it came from. A gather may read one element twice; turned round, two values meet there, and `scatter_add` sums them. That is the gradient of a gather.",
    steps: [
      step("Gather", "2, 3", "torch.gather(x, 1, [[2, 0], [1, 2]])", 0),
      step("Scatter it back", "2, 3", "x = torch.zeros(2, 3)\ni = torch.tensor([[2, 0], [1, 2]])\nx.scatter_(1, i, torch.Tensor(\n  [[12, 10], [14, 15]]))", 2),
      step("Add duplicates", "2, 3", "x = torch.zeros(2, 3)\ni = torch.tensor([[2, 2], [1, 2]])\nx.scatter_add_(1, i, torch.ones(2, 2))", 2),
    ],
  },
];

/** A call's function and, for a subscript, all but its indices. @param {Call} call */
const outlineOf = ({ fn, args }) =>
  JSON.stringify([fn.name, [args.items].flat().map((item) => (isTensor(item) ? 0 : item))]);

/** Whether a call is still a variation on one of a lesson's steps. @param {Call} call @param {string} [lesson] */
export const belongsTo = (call, lesson) =>
  LESSONS.some(
    ({ id, steps }) =>
      id === lesson &&
      steps.some(
        (each) => outlineOf(parseCall(each.call, parseShape(each.shape))) === outlineOf(call),
      ),
  );
