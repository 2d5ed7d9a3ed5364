// Functions that make a tensor, or change its dtype.
import { exactly, holds, misfitText, isFloat } from "../dtypes.js";
import { range, sizeOf } from "../shape.js";
import { commonDtype, defaultFloat } from "./promotion.js";
import { permute } from "./shaping.js";
import { Tensor, checkShape, demand } from "./tensor.js";
import { Path, axisOf, dtypeOf, integerOf, integersOf, numberOf, tensorOf } from "./values.js";

/** @import { Row, Run } from "./helpers.js" */

/** @type {(fixed?: string) => Run} */
const fromValues =
  (fixed) =>
  ({ x, dtype, ndmin, shape }, { library }) => {
    const wanted = fixed ?? dtypeOf(dtype, library);
    const isNumber = x instanceof Tensor && x.isNumber;
    demand(
      !fixed || !isNumber,
      "A lone number here is a size, of values that are not set. Write the values as a list.",
    );
    const own = tensorOf(x, library, wanted);
    const made = own.copy({
      library,
      dtype: wanted ?? dtypeOf(commonDtype([own], library), library),
    });
    const added = Math.max(0, Math.min(ndmin ? integerOf(ndmin) : 0, 9) - made.shape.length);
    const sizes = shape ? integersOf(shape) : [...Array(added).fill(1), ...made.shape];
    checkShape(sizes);
    if (made.cells.length === 1) return made.viewAs([]).broadcastTo(sizes).copy();
    demand(sizeOf(sizes) === made.cells.length, "The values do not fill the shape.");
    return made.viewAs(sizes);
  };

/** NumPy and PyTorch share a tensor's storage where they can. @type {Run} */
function shared(args, context) {
  const { x } = args;
  const { library } = context;
  const keepsType =
    x instanceof Tensor && !x.isNumber && (dtypeOf(args.dtype) ?? x.dtype) === x.dtype;
  if (!keepsType) return fromValues()(args, context);
  return new Tensor(x.shape, { ...x, library }, x.cells);
}

/** @type {Run} */
function arange({ start, stop, step, dtype }, { library }) {
  const given = [start, stop, step].filter((each) => each != null);
  demand(given.length, "Give the range an end, as in arange(12).");
  const [first, last] = start && stop ? [start, stop].map(numberOf) : [0, numberOf(start ?? stop)];
  const stride = step ? numberOf(step) : 1;
  demand(
    stride && Number.isFinite(last - first),
    "A range needs finite ends, and a step other than 0.",
  );
  const bounds = given.map((each) => Tensor.number(0, tensorOf(each).dtype));
  const type = { dtype: dtypeOf(dtype, library) ?? commonDtype(bounds, library), library };
  demand(
    isFloat(type.dtype) || [first, stride].every(Number.isInteger),
    "Write a range of integers in whole numbers.",
  );
  const length = Math.max(0, Math.ceil((last - first) / stride));
  demand(
    [first, first + Math.max(length - 1, 0) * stride].every((end) => holds(type.dtype, end)),
    `The range does not fit in ${type.dtype}.`,
  );
  const round = (/** @type {number} */ value) => exactly(value, type.dtype);
  if (library === "np") {
    // NumPy steps by the difference of its first two values.
    const delta = round(round(first + stride) - round(first));
    return Tensor.of([length], type, (i) => ({
      value: i === 1 ? first + stride : round(first) + round(i * delta),
    }));
  }
  const isUnrounded = [first, stride].every((each) => Number.isInteger(each * 1024));
  // From 16 values on, PyTorch's rounding depends on the processor.
  demand(
    isUnrounded || (library === "torch" && length < 16),
    "The page cannot round these steps as the framework does. Divide a range of whole numbers, as in arange(10) / 10.",
  );
  return Tensor.of([length], type, (i) => ({ value: first + i * stride }));
}

/** @type {(constant?: number) => Run} */
const filled =
  (constant) =>
  ({ x, shape, value, dtype }, { library }) => {
    const like = x && tensorOf(x, library);
    const implied =
      like?.dtype ?? (value ? commonDtype([tensorOf(value)], library) : defaultFloat(library));
    const type = { dtype: dtypeOf(dtype, library) ?? implied, library };
    const content = { value: constant ?? numberOf(value) };
    demand(holds(type.dtype, content.value), misfitText(content.value, type.dtype));
    return Tensor.of(like?.shape ?? integersOf(shape), type, () => content);
  };

/** @type {Run} */
function eye({ rows, columns, dtype }, { library }) {
  const shape = [rows, columns ?? rows].map(integerOf);
  const type = { dtype: dtypeOf(dtype, library) ?? defaultFloat(library), library };
  return Tensor.of(shape, type, (i) => ({ value: Math.floor(i / shape[1]) === i % shape[1] }));
}

/** @type {Run} */
function to({ x, target, dtype }, { library }) {
  const isDevice = /^(cpu|cuda|mps|device$)/.test(
    target instanceof Path ? target.text : String(target),
  );
  const given = dtype ?? (isDevice ? null : target);
  const tensor = tensorOf(x, library);
  return tensor.as((given instanceof Tensor ? given.dtype : dtypeOf(given)) ?? tensor.dtype);
}

/** @param {unknown} x */
export function requiringGradient(x) {
  demand(x instanceof Tensor && isFloat(x.dtype), "Only a tensor of floats can require grad.");
  return Object.assign(x, { lock: /** @type {const} */ ("gradient") });
}

/** @type {Run} */
function stack({ x, axis }, { library }) {
  const rows = tensorOf(x, library);
  const [first, ...rest] = range(rows.shape.length);
  return permute(rows, rest.toSpliced(axisOf(axis, rows.shape.length, 0), 0, first)).copy();
}

const TORCH_TYPES = {
  Float: "float32",
  Double: "float64",
  Long: "int64",
  Int: "int32",
  Byte: "uint8",
  Bool: "bool",
};

/** @type {Row[]} */
// prettier-ignore
export const MAKERS = [
  ["np jnp", "array x dtype? * ndmin?", fromValues()],
  ["torch", "tensor x * dtype?", fromValues()],
  ["tf", "constant x dtype? shape?", fromValues()],
  ["tf", "convert_to_tensor x dtype?", fromValues()],
  ["tf", "Variable x * dtype?", fromValues()],
  ["jnp", "asarray x dtype?", fromValues()],
  ["np", "asarray x dtype?", shared],
  ["torch", "as_tensor|asarray|from_numpy x dtype?", shared],
  ["torch tf", "numpy x", (args, context) => shared(args, { ...context, library: "np" })],
  ["torch", "Tensor x", fromValues("float32")],
  ...Object.entries(TORCH_TYPES).flatMap(([name, dtype]) => /** @type {Row[]} */ ([
    ["torch", `${name}Tensor x`, fromValues(dtype)],
    ["torch", `${name.toLowerCase()} x`, ({ x }) => tensorOf(x).as(dtype)],
  ])),
  ["np jnp torch", "arange start? stop? step? * dtype?", arange],
  ["tf", "range start? stop? step? * dtype?", arange],
  ["np jnp tf", "zeros shape dtype?", filled(0)],
  ["np jnp tf", "ones shape dtype?", filled(1)],
  ["torch", "zeros …shape * dtype?", filled(0)],
  ["torch", "ones …shape * dtype?", filled(1)],
  ["np jnp torch", "full shape value dtype?", filled()],
  ["tf", "fill shape value", filled()],
  ["np jnp torch tf", "zeros_like x dtype?", filled(0)],
  ["np jnp torch tf", "ones_like x dtype?", filled(1)],
  ["np jnp torch", "full_like x value dtype?", filled()],
  ["np jnp torch tf", "eye rows columns? * dtype?", eye],
  ["np jnp", "astype x dtype", ({ x, dtype }, { library }) => tensorOf(x).copy({ dtype: dtypeOf(dtype, library) })],
  ["tf", "cast x dtype", to],
  ["torch", "to|type x target? * dtype?", to],
  ["torch", "cpu|cuda x", ({ x }) => x],
  ["torch", "detach x", ({ x }) => tensorOf(x).locked()],
  ["torch", "requires_grad_ x", ({ x }) => requiringGradient(x)],
  ["np jnp torch tf", "stack x axis?", stack],
  ["np jnp", "copy x", ({ x }) => tensorOf(x).copy()],
  ["torch", "clone x", ({ x }) => tensorOf(x).copy()],
  ["torch", "contiguous x", ({ x }) => (tensorOf(x).isContiguous ? x : tensorOf(x).copy())],
];
