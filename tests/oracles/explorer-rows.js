// The rows of "Who agrees?" whose programs are run.
import { createHash } from "node:crypto";
import { compare } from "../../examples/explorer/model/agreement.js";
import { attempt } from "../../examples/explorer/model/attempt.js";
import { mapIndices, withArgument } from "../../examples/explorer/model/call.js";
import { FUNCTIONS } from "../../examples/explorer/model/functions.js";
import { LESSONS } from "../../examples/explorer/model/lessons.js";
import { parseShape } from "../../examples/explorer/model/shape-field.js";
import { parseCall } from "../../examples/explorer/model/snippet/run.js";
import { switchFunction } from "../../examples/explorer/model/switch.js";
import { parameterFor } from "../../examples/explorer/model/translate.js";
import { SNIPPETS } from "./snippets.js";

/** The frameworks that `make oracles` has. TVM and a browser with WebNN are not among them. */
export const RECORDED = ["NumPy", "PyTorch", "JAX", "TensorFlow", "ONNX"];

const OPERATORS = ["+=", "-=", "*=", "/="];

/** Names a snippet or a program in the fixtures, which would be ten times the size with its text. */
export const keyOf = ({ text, shape = [] }) =>
  createHash("sha256").update(`${shape}\n${text}`).digest("hex").slice(0, 10);

/** A snippet without a shape has data of its own, so any will do. */
export const callOf = ({ text, shape = [1] }) => parseCall(text, shape);

/** The call, and the same with negative, out-of-range and duplicate indices. */
function withOddIndices(call) {
  const changed = (replace) =>
    mapIndices(call, (index, _, position) =>
      typeof index === "number" ? replace(index, position) : index,
    );
  const first = (odd) => changed((index, position) => (position ? index : odd));
  return [call, first(-1), first(9), first(-9), changed(() => 1)];
}

/** The call under its default, and under each mode that its function has. */
const withModes = (call) => [
  call,
  ...Object.values(call.fn.modes ?? {}).map((mode) => withArgument(call, "mode", mode)),
];

/** The call with each reduction that its function can be told, and each operator. */
function withReductions(call) {
  const name = parameterFor(call.fn, "reduce") ?? parameterFor(call.fn, "operator");
  const choices = name === "operator" ? OPERATORS : Object.values(call.fn.reductions ?? {});
  return name ? choices.map((choice) => withArgument(call, name, choice)) : [];
}

/** What each function in the menu makes of this text. */
const switchedFrom = (text, shape) =>
  FUNCTIONS.map((fn) => switchFunction(parseCall(text, shape), fn));

/** This call has no indices to hand on, so each function begins with its own. */
const startersOn = (shape, data = "") =>
  switchedFrom(`${data}\nasStrided(x, { shape: [2], strides: [1] })`, shape);

/** Calls that are hard to write as a program, or that only some frameworks accept. */
const AWKWARD = [
  "x[[]]",
  "x[()]",
  "x[[0, -1]] = 5",
  "x[[0, 1], [1, -1]]",
  "x[[[0], [2]], [1, 3]] = [7, 8]",
  "x[1, 2]",
  "x[0] = np.array([[1, 2, 3, 4]])",
  "put(x, [[0]], 2, { axis: 1 })",
  "take(x, [3000000000], { axis: 1, mode: 'clip' })",
  "a = np.array([1, 2, 250], dtype=np.uint32)\na[[2, 0]] = 1",
  "compress(x, [])",
  "x[[0, 0]] = np.inf",
  "take(x, [9], { mode: 'fill', fillValue: NaN })",
  "np.add.at(x, (slice(1, None, 2), [0, 0]), 5)",
  "torch.scatter(x, 1, torch.tensor([[0], [1]]), torch.ones(3, 4), reduce='multiply')",
  "result = np.arange(5)\nresult[[1]]",
  "new = np.array([1.5, np.nan, -np.inf])\nnew[[1, 2]]",
  "a = np.arange(3, dtype=np.uint16)\na[[2, 0]]",
  "a = np.array([1, 2, 250], dtype=np.uint8)\nnp.add.at(a, [2, 2], 10)",
  "a = np.array([1, 2, 5000000000])\na[[2, 0]]",
  "a = np.zeros((0, 3))\na[:, [1]]",
  "a = np.array(5)\na[None]",
];

const calls = [
  ...AWKWARD.map((text) => parseCall(text, [3, 4])),
  ...SNIPPETS.map((each) => attempt(() => callOf(each))).filter((call) => !(call instanceof Error)),
  ...LESSONS.flatMap(({ steps }) => steps)
    .map(({ call, shape }) => parseCall(call, parseShape(shape)))
    .flatMap(withOddIndices),
  ...startersOn([3, 4])
    .flatMap((call) => [...withModes(call), ...withReductions(call)])
    .flatMap(withOddIndices),
  ...startersOn([5]),
  ...startersOn([2, 3, 2]),
  ...startersOn([1], "x = np.array([[7, -2, 5], [1, 8, 3]])"),
  ...startersOn([1], "x = np.array([[True, False], [False, False]])"),
  ...switchedFrom("x[:, -1]", [3, 4]),
];

const distinct = new Map(
  calls.map((call) => [JSON.stringify([call.fn.name, call.args, call.data]), call]),
);

/** Each is a member, with what its group says. */
export const ROWS = [...distinct.values()]
  .flatMap((call) => compare(call).groups)
  .flatMap(({ members, ...group }) => members.map((member) => ({ ...group, ...member })));
