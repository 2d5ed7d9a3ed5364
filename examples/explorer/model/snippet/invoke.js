// Finds what a call in a snippet names, and runs it.
import { findFunction, functionNamed, indexParameter } from "../functions.js";
import { itemsBetweenBrackets } from "./arguments.js";
import { bind } from "./binding.js";
import { HELPERS } from "./helpers.js";
import { LIBRARY_NAMES, canonical, unknownFunction } from "./names.js";
import { Tensor, blaming, demand } from "./tensor.js";
import { ParseError } from "./tokens.js";
import { Fields, Path, integersOf, tensorOf } from "./values.js";

/**
 * @import { Steps } from "./steps.js"
 * @import { Span, Token } from "./tokens.js"
 * @import { Argument, Value } from "./values.js"
 * @typedef {{ steps: Steps, given: Argument[], span: Span, name: Span, closer: Token }} Invocation
 */

const RECORD_MAKER = /^(dict|(lax\.)?GatherDimensionNumbers)$/;
const SCATTER_ND = {
  name: "tf.scatter_nd",
  required: ["indices", "updates", "shape"],
  optional: [],
  positional: 3,
  gathersRest: false,
};

/** tf.scatter_nd adds into zeros. @param {Invocation} invocation */
function scatterIntoZeros({ steps, given, span, closer }) {
  const { shape, ...rest } = bind(SCATTER_ND, given, closer);
  const sizes = blaming(shape, () => integersOf(shape.value));
  const { dtype } = blaming(rest.updates, () => tensorOf(rest.updates.value, "tf"));
  const value = Tensor.of(sizes, { dtype, library: "tf" }, () => ({ value: 0 }));
  const dataText = `tf.zeros([${sizes.join(", ")}], tf.${dtype})`;
  return steps.take(
    functionNamed("tf.tensor_scatter_nd_add"),
    { ...rest, tensor: { ...shape, value } },
    { span, dataText },
  );
}

/** @param {string} path @param {Invocation} invocation @returns {Value} */
export function invokeFunction(path, invocation, isInPlace = false) {
  const { steps, given, span, closer } = invocation;
  const name = canonical(path);
  const [first, ...rest] = given;
  if (name === "bb.emit_te" && first?.value instanceof Path) {
    return invokeFunction(first.value.text, { ...invocation, name: first, given: rest });
  }
  if (RECORD_MAKER.test(name)) return new Fields(given);
  if (name === SCATTER_ND.name) return scatterIntoZeros(invocation);
  const fn = findFunction(name);
  if (fn) {
    const bound = bind(fn, given, closer);
    // A ufunc's at takes what would stand between brackets.
    const indices = name.endsWith(".at") && bound[indexParameter(fn) ?? ""];
    if (indices) indices.value = /** @type {Value} */ (itemsBetweenBrackets(fn, indices.value));
    return steps.take(fn, bound, { span, isInPlace: isInPlace || fn.isInPlace });
  }
  const helper = HELPERS.get(name);
  if (!helper) throw new ParseError(unknownFunction(path), invocation.name);
  if (name.endsWith(".where")) {
    demand(
      given.length < 2,
      "where with three arguments chooses values, and does not index. Write x[mask] = value.",
    );
  }
  const args = Object.entries(bind(helper, given, closer)).map(([key, { value }]) => [key, value]);
  const remark = (/** @type {string} */ text) => void steps.remarks.add(text);
  const result = helper.run(Object.fromEntries(args), { name, library: helper.library, remark });
  if (result instanceof Tensor && !result.isNumber) result.library ??= helper.library;
  return result;
}

/** @param {string} name */
function isMethod(name) {
  const fn = findFunction(name);
  if (!fn)
    return HELPERS.get(name)?.required[0] === "x" && !/(where|_like|array|ensor)$/.test(name);
  return (
    !fn.dataSecond &&
    !/\.(index|assign)$/.test(name) &&
    (fn.framework === "PyTorch" || /\.(take|put)$/.test(name))
  );
}

/** @param {Argument} receiver A tensor. @param {string} method @param {Invocation} invocation */
export function invokeMethod(receiver, method, invocation) {
  const { library } = /** @type {Tensor} */ (receiver.value);
  const isInPlace = findFunction(`torch.${method.slice(0, -1)}`)?.writes && method.endsWith("_");
  const stem = isInPlace ? method.slice(0, -1) : method;
  // A tensor of no framework has NumPy's methods, and then PyTorch's.
  const name = (library ? [library] : ["np", "torch"])
    .map((each) => `${each}.${stem}`)
    .find(isMethod);
  if (name)
    return invokeFunction(
      name,
      { ...invocation, given: [receiver, ...invocation.given] },
      isInPlace,
    );
  const owner = Object.entries(LIBRARY_NAMES).find(([each]) => isMethod(`${each}.${stem}`))?.[1];
  const problem =
    library && owner
      ? `Here ${method} is only ${owner}'s method, and this tensor is ${LIBRARY_NAMES[library]}'s. `
      : "";
  throw new ParseError(problem + unknownFunction(`${library ?? "x"}.${method}`), invocation.name);
}

/** JAX's x.at[…].set(…) and its kin. @param {Argument} receiver @param {Argument} item @param {string} method @param {Invocation} invocation */
export function invokeAt(receiver, item, method, { steps, given, span, name, closer }) {
  const fn = findFunction(
    method === "get" ? "jnp.index" : `jnp.at.${method.replace(/^mul$/, "multiply")}`,
  );
  if (!fn) throw new ParseError("After at[…], write get, set, add, multiply, min or max.", name);
  const { library = "jnp" } = /** @type {Tensor} */ (receiver.value);
  demand(
    library === "jnp",
    `at is JAX's, and this tensor is ${LIBRARY_NAMES[library]}'s. Write jnp.array(…).`,
  );
  const items = {
    ...item,
    value: /** @type {Value} */ (blaming(item, () => itemsBetweenBrackets(fn, item.value))),
  };
  return steps.take(fn, bind(fn, [receiver, items, ...given], closer), { span });
}
