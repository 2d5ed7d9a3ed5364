// What a dotted name that the snippet did not assign stands for.
import { FUNCTIONS } from "../functions.js";
import { HELPERS } from "./helpers.js";
import { NOT_ARITHMETIC, Tensor } from "./tensor.js";
import { Path } from "./values.js";

/**
 * @import { Library } from "./tensor.js"
 * @import { Span, Token } from "./tokens.js"
 * @import { Value } from "./values.js"
 */

export const LIBRARY_NAMES = { np: "NumPy", torch: "PyTorch", jnp: "JAX", tf: "TensorFlow" };

/** Other prefixes that people write, with those of the tables. @type {[RegExp, string][]} */
const ALIASES = [
  [/^(ndgather|tvm|mlir)\./, ""],
  [/^numpy\./, "np."],
  [/^jax\.lax\./, "lax."],
  [/^jax\.(numpy\.)?|^lax\.(?=top_k)/, "jnp."],
  [/^(tensorflow|tf)\.(math\.|nn\.)?/, "tf."],
  [/^(F|(torch\.)?nn\.functional|torch\.cuda)\./, "torch."],
  [/^relax\.op\./, "relax."],
  [/^(op|onnxscript\.opset\d+)\./, "onnx."],
  [/^builder\./, "webnn."],
  [/^tensor$/, "torch.tensor"],
  [/^array$/, "np.array"],
];

export const canonical = (/** @type {string} */ typed) =>
  ALIASES.reduce((text, [alias, prefix]) => text.replace(alias, prefix), typed);

/** @type {[RegExp, string | number | boolean | null][]} */
const CONSTANTS = [
  [/^(None|null|undefined|\w+\.newaxis)$/, null],
  [/^(True|true)$/, true],
  [/^(False|false)$/, false],
  [/^(\w+\.)?(NaN|nan)$/, NaN],
  [/^(\w+\.)?(Infinity|inf)$/, Infinity],
  [/^Ellipsis$/, "..."],
];

/** @param {string} typed @param {Span} span @returns {Value} */
export function valueNamed(typed, span) {
  const constant = CONSTANTS.find(([names]) => names.test(canonical(typed)));
  if (!constant) return new Path(typed);
  const [, value] = constant;
  if (typeof value === "boolean") return Tensor.number(value, "bool", span);
  return typeof value === "number" ? Tensor.number(value, "float64") : value;
}

/** NumPy comes last, since the others take its arrays as indices. @type {[Library, RegExp][]} */
const MENTIONS = [
  ["torch", /^torch$/],
  ["jnp", /^(jax|jnp|lax)$/],
  ["tf", /^(tensorflow|tf)$/],
  ["np", /^(numpy|np)$/],
];

/** The framework that a snippet names. @param {Token[]} tokens */
export const libraryNamedBy = (tokens) =>
  MENTIONS.find(([, names]) => tokens.some(({ text }) => names.test(text)))?.[0];

/** @type {[RegExp, string][]} */
const ADVICE = [
  [
    /rand|normal|uniform|choice|shuffle|permutation|multinomial/,
    "Random values are not drawn here. Write arange(12).reshape(3, 4), with your own sizes, or the values in a list.",
  ],
  [/empty/, "Its values are not set. Write zeros."],
  [/Embedding/, "Write F.embedding(ids, weight), with a weight of your own."],
  [/boolean_mask/, "Write x[mask]."],
  [/\.(add|sub|mul|div)_?$/, "Write it with a sign, such as + or +=."],
  [/\.repeat(_interleave)?$/, "Write tile, or the values in a list."],
  [/sort$/, "Write argsort, and index by its result."],
  [/argpartition/, "Its order is not defined. Write argsort."],
  [/(softmax|sum|mean|exp|log|log2|sqrt|abs|norm|round|clamp|clip)$/, NOT_ARITHMETIC],
];

/** Why a function cannot be run, and what to write in its place. @param {string} name */
export function unknownFunction(name) {
  const stem = (/** @type {string} */ text) => text.replace(/.*\.|_/g, "").toLowerCase();
  const known = [...FUNCTIONS.map((fn) => fn.name), ...HELPERS.keys()];
  const near = known.filter((each) => stem(each) === stem(name));
  const advice =
    ADVICE.find(([names]) => names.test(name))?.[1] ??
    (near.length
      ? `Try ${near.join(", ")}.`
      : "Write its values in a list, or choose an indexing function from the Operation menu.");
  return `${name} is not a function that this page runs. ${advice}`;
}

/** @param {string} name */
export const unknownValue = (name) =>
  `${name} has no value here. Give it one above, as in ${name.replace(/\W.*/, "")} = np.array([0, 1]). Only x needs none, and words go in quotes.`;
