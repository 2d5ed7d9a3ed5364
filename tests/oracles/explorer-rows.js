// The rows of "Who agrees?" whose programs are run: for the snippets, the lessons and the starters.
import { createHash } from "node:crypto";
import { compare } from "../../examples/explorer/model/agreement.js";
import { mapIndices, parseCall, withArgument } from "../../examples/explorer/model/call.js";
import { FUNCTIONS } from "../../examples/explorer/model/functions.js";
import { LESSONS } from "../../examples/explorer/model/lessons.js";
import { attempt } from "../../examples/explorer/model/outcome.js";
import { parseShape } from "../../examples/explorer/model/shape.js";
import { switchFunction } from "../../examples/explorer/model/switch.js";
import { SNIPPETS } from "./snippets.js";

/** The frameworks that `make oracles` has. TVM and a browser with WebNN are not among them. */
export const RECORDED = ["NumPy", "PyTorch", "JAX", "TensorFlow", "ONNX"];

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

const startersOn = (shape) =>
  FUNCTIONS.map((fn) => switchFunction(parseCall("x[...]", shape), fn));

const calls = [
  ...SNIPPETS.map((each) => attempt(() => callOf(each))).filter((call) => !(call instanceof Error)),
  ...LESSONS.flatMap(({ steps }) => steps)
    .map(({ call, shape }) => parseCall(call, parseShape(shape)))
    .flatMap(withOddIndices),
  ...startersOn([3, 4]).flatMap(withModes).flatMap(withOddIndices),
  ...startersOn([5]),
  ...startersOn([2, 3, 2]),
];

/** Each is a member, with what its group says. */
export const ROWS = calls
  .flatMap((call) => compare(call).groups)
  .flatMap(({ members, ...group }) => members.map((member) => ({ ...group, ...member })));
