// Turns a step's arguments into the plain lists of a Call, and refuses what its framework would.
import { holds, misfitText, isFloat } from "../dtypes.js";
import { indexParameter, takesItems, takesMask, valuesParameter } from "../functions.js";
import { isBasic } from "../read-functions.js";
import { nest, sizeOf } from "../shape.js";
import { unknownValue } from "./names.js";
import { commonDtype, demandSupported } from "./promotion.js";
import { Tensor, demand } from "./tensor.js";
import { Fields, Path, demandFit, tensorOf, tupleNames } from "./values.js";

/**
 * @import { Fn } from "../functions.js"
 * @import { Result } from "../outcome.js"
 * @import { Span } from "./tokens.js"
 *
 * @typedef {object} Setting The rest of a step, for judging one argument.
 * @property {Tensor} [data] Absent for the page's own x, which takes values of any dtype.
 * @property {number} rank
 * @property {unknown} indices
 * @property {string} [operator]
 * @property {boolean} isPython
 */

/** @param {unknown} value @returns {Tensor[]} */
export const tensorsIn = (value) =>
  value instanceof Tensor ? [value] : Array.isArray(value) ? value.flatMap(tensorsIn) : [];

/** @param {unknown} value @param {boolean} allowsFields @returns {any} */
function plain(value, allowsFields = false) {
  if (Array.isArray(value)) return value.map((each) => plain(each));
  if (value instanceof Fields && allowsFields) {
    return Object.fromEntries(value.entries.map((each) => [each.key?.text, plain(each.value)]));
  }
  if (value instanceof Fields) {
    demand(value.get("shape"), "Write this without braces.");
    return plain(tensorOf(value));
  }
  if (value instanceof Path) demand(false, unknownValue(value.text));
  if (!(value instanceof Tensor)) return value;
  demand(
    sizeOf(value.shape.slice(0, -1)),
    `This has the shape ${value.shape.join(" × ")}, and the page cannot show it. Give it at least one row.`,
  );
  return nest(value.values, value.shape);
}

/** @param {Fn} fn @param {unknown} indices @param {boolean} isPython */
function checkIndexDtypes(fn, indices, isPython) {
  for (const { dtype, library, isNumber } of tensorsIn(indices)) {
    // In JavaScript, 1.0 is 1.
    const mayBeFloat =
      fn.operation === "compress" ||
      (isNumber && !isPython) ||
      (!library && fn.framework === "ndgather" && !isPython);
    demand(
      mayBeFloat || !isFloat(dtype),
      `${takesMask(fn) ? "A mask holds booleans" : "Indices are integers"}, and ${isNumber ? "this has a float" : `these are ${dtype}`}. Write whole numbers with no point, or give a dtype.`,
    );
    demand(
      library !== "torch" || (fn.indexDtypes?.includes(dtype) ?? true),
      `${fn.name} takes ${fn.indexDtypes?.join(" or ")} here, not ${dtype}. Give it that dtype.`,
    );
  }
}

/** The items of a subscript, from what stands between its brackets. @param {Fn} fn @param {unknown} item */
export function itemsBetweenBrackets(fn, item) {
  if (tupleNames(item)) return item;
  if (!Array.isArray(item)) return [item];
  demand(fn.framework !== "JAX", "JAX refuses a bare list as a subscript. Write jnp.array([…]).");
  const isItem = (/** @type {unknown} */ each) => !(each instanceof Tensor && each.isNumber);
  // PyTorch reads a short list of lists as a tuple.
  return fn.framework === "PyTorch" && item.length < 32 && item.some(isItem) ? item : [item];
}

/** @param {Fn} fn @param {unknown} item */
function asItem(fn, item) {
  if (!(item instanceof Tensor) || item.library !== "torch") return item;
  demand(
    fn.name !== "np.index" || !item.shape.length || item.cells.length !== 1,
    "NumPy can take a PyTorch tensor of one element for an integer. Write .numpy() or .item().",
  );
  if (fn.framework !== "PyTorch") return item;
  demand(
    !/^int(8|16)$/.test(item.dtype) || !item.shape.length,
    `PyTorch does not index by ${item.dtype}. Write .long().`,
  );
  return item.dtype === "uint8" ? item.as("bool") : item;
}

/** @param {Fn} fn @param {unknown} values @param {Setting} setting */
function checkValues(fn, values, { data, operator = "", indices }) {
  const { dtype, library, shape } = tensorOf(values);
  demand(!fn.takesOneValue || !shape.length, `${fn.name} takes one number here.`);
  demand(
    !fn.name.startsWith("torch.scatter") || shape.length || !library || !data?.shape.length,
    "A tensor with no axes is no number here. Write .item().",
  );
  if (!data) return;
  demandFit(tensorsIn(values), data.dtype);
  const hasLists = [indices]
    .flat()
    .some((item) => Array.isArray(item) || (item instanceof Tensor && item.shape.length));
  // PyTorch casts what it assigns to a slice, but not what it assigns through a list.
  const isIndexPut = fn.name === "torch.assign" && !operator && hasLists;
  demand(
    !(fn.matchesDtypes || isIndexPut) || !library || dtype === data.dtype,
    `${fn.name} needs values of the data's dtype, ${data.dtype}, and these are ${dtype}. Give both one dtype.`,
  );
  // Frameworks cut a float that replaces an integer, and otherwise differ.
  const replaces =
    !operator &&
    /^(np\.(assign|put)|torch\.(assign|scatter|index_fill|masked_fill))(_along_axis)?$/.test(
      fn.name,
    );
  const hasFractions =
    operator === "/=" ||
    (isFloat(dtype) &&
      (fn.framework !== "ndgather" || !tensorOf(values).values.every(Number.isInteger)));
  demand(
    isFloat(data.dtype) || replaces || !hasFractions,
    `The data holds ${data.dtype} and this gives it floats, which some frameworks refuse and others cut. Make the data floats, or the values whole numbers.`,
  );
  demand(
    data.dtype !== "bool" ||
      dtype === "bool" ||
      replaces ||
      !["JAX", "NumPy"].includes(fn.framework),
    "The data holds booleans. Give it True or False.",
  );
  if (operator) {
    demandSupported(operator[0], [data, tensorOf(values)], data.library);
    const common = commonDtype([data, tensorOf(values, data.library)], data.library);
    demand(
      common[0] === data.dtype[0] && (common !== "bool" || operator !== "-="),
      `${operator} cannot store its result in ${data.dtype}. Give the data and the values one dtype of numbers.`,
    );
  }
  // An integer wraps if it is only stored. Otherwise frameworks differ.
  const misfit = tensorOf(values).values.find((value) => !holds(data.dtype, value));
  demand(misfit === undefined || (replaces && !isFloat(dtype)), misfitText(misfit, data.dtype));
}

/**
 * @param {Fn} fn
 * @param {string} name
 * @param {unknown} value
 * @param {Setting} setting
 */
export function plainArgument(fn, name, value, setting) {
  if (name === valuesParameter(fn)) {
    checkValues(fn, value, setting);
    const widens =
      setting.data?.dtype === "float64" &&
      tensorsIn(value).some(({ dtype }) => dtype === "float32");
    if (widens) return plain(tensorOf(value, undefined, "float64"));
  }
  if (name === "axis" && value === null && fn.name.endsWith("_along_axis")) {
    demand(
      setting.rank === 1,
      "With axis=None this is a flat take or put. Write np.take or np.put.",
    );
  }
  if (name === "operator")
    demand(
      /^[-+*/]=$/.test(String(value)),
      "Of the signs that assign, the page runs =, +=, -=, *= and /=.",
    );
  if (name !== indexParameter(fn)) return plain(value, name === "dimension_numbers");
  checkIndexDtypes(fn, value, setting.isPython);
  if (!takesItems(fn) || !Array.isArray(value)) return plain(value);
  const items = plain(value.map((item) => asItem(fn, item)));
  demand(
    fn.name !== "tf.index" || isBasic(items),
    "TensorFlow does not gather by a list in a subscript. Write tf.gather or tf.gather_nd, or numbers with no brackets.",
  );
  return items;
}

/** For each operand, where each of its indices was typed. @param {Fn} fn @param {unknown} indices @returns {(Span | undefined)[][]} */
export function originsOf(fn, indices) {
  const isOperand = (/** @type {unknown} */ item) =>
    Array.isArray(item) || (item instanceof Tensor && (item.shape.length || item.dtype !== "bool"));
  const operands = takesItems(fn) && Array.isArray(indices) ? indices.filter(isOperand) : [indices];
  return operands.map((each) =>
    tensorsIn(each).flatMap(({ cells }) => cells.map(({ origin }) => origin)),
  );
}

/** NumPy drops an array's leading axes of length 1, but not a list's. @param {Result} result @param {unknown} values */
export function demandNumPyNesting({ call, explanation }, values) {
  const isDeeper = tensorOf(values).shape.length > explanation.shape.length;
  demand(
    !isDeeper || !Array.isArray(values) || call.args.items.some(Array.isArray),
    "NumPy refuses a list that is nested deeper than its target. Leave out the outer brackets.",
  );
}

/** Whether PyTorch itself would refuse a list that the page takes. @param {Fn} fn @param {string} name @param {unknown} value */
export const isListForTorch = (fn, name, value) =>
  fn.framework === "PyTorch" &&
  Array.isArray(value) &&
  (name === valuesParameter(fn) || (name === indexParameter(fn) && !takesItems(fn)));

/** Whether a write to float32 calculates in float64, with values that this makes a difference to. @param {Fn} fn @param {Tensor} data @param {unknown} values @param {string} [operator] */
export function calculatesWide(fn, data, values, operator) {
  const isUfunc = /^np\.(add|multiply)\.at$/.test(fn.name);
  if (data.dtype !== "float32" || !(operator || isUfunc)) return false;
  const given = tensorOf(values, data.library);
  // A ufunc's at makes an array even of a number.
  const common = commonDtype([data, isUfunc ? given.copy() : given], data.library);
  return (
    common === "float64" &&
    given.values.some((value) => Math.fround(Number(value)) !== Number(value))
  );
}
