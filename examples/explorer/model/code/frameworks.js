// How a Python program for each framework begins, makes its tensors and prints one.
import { cast, narrowed } from "../dtypes.js";

/**
 * @import { Call } from "../call.js"
 *
 * @typedef {object} Style
 * @property {string} packages Those to install.
 * @property {string[]} imports
 * @property {string} module The one that has the dtypes, arange, full, nan and inf.
 * @property {string} maker Turns lists into a tensor.
 * @property {string} [converter] Turns the module's array into the framework's tensor.
 * @property {(dtype: string) => string} [narrow] The dtype that it uses in place of this one.
 * @property {(code: string) => string[]} [finish] The lines that run the call and print its result.
 */

const NUMPY = {
  packages: "numpy",
  imports: ["import numpy as np"],
  module: "np",
  maker: "np.array",
};

/** @type {Record<string, Style>} */
const STYLES = {
  NumPy: NUMPY,
  PyTorch: { packages: "torch", imports: ["import torch"], module: "torch", maker: "torch.tensor" },
  JAX: {
    packages: "jax",
    imports: ["import jax.numpy as jnp"],
    module: "jnp",
    maker: "jnp.array",
    narrow: narrowed,
  },
  TensorFlow: {
    packages: "tensorflow",
    imports: [...NUMPY.imports, "import tensorflow as tf"],
    module: "np",
    maker: "tf.constant",
    converter: "tf.constant",
  },
  ONNX: {
    ...NUMPY,
    packages: "onnxscript and onnxruntime",
    imports: [...NUMPY.imports, "from onnxscript import opset18 as op"],
    finish: (code) => [`result = ${code}`, "print(result.value)"],
  },
  TVM: {
    packages: "Apache TVM, built with LLVM",
    imports: [...NUMPY.imports, "import tvm", "from tvm import relax"],
    module: "np",
    maker: "relax.const",
    converter: "relax.const",
    finish: (code) => [
      "bb = relax.BlockBuilder()",
      'with bb.function("main", params=[]):',
      `    bb.emit_func_output(${code})`,
      'vm = relax.VirtualMachine(tvm.compile(bb.get(), target="llvm"), tvm.cpu())',
      'print(vm["main"]().numpy())',
    ],
  },
};

const WIDE_JAX = {
  ...STYLES.JAX,
  imports: ["import jax", ...STYLES.JAX.imports, 'jax.config.update("jax_enable_x64", True)'],
  narrow: undefined,
};

/** @param {Call} call @returns {Style} */
export function styleOf({ fn, data: { values, dtype } }) {
  const style = STYLES[fn.framework];
  const narrow = dtype && style.narrow?.(dtype);
  const losesBits = narrow && values?.some((value) => !Object.is(cast(value, narrow), value));
  return losesBits ? WIDE_JAX : style;
}

/** What a call needs as well, by how its name begins. @type {Record<string, string>} */
export const FURTHER_IMPORTS = {
  F: "import torch.nn.functional as F",
  lax: "from jax import lax",
  topi: "from tvm import topi",
};

/** The table's names, and the real ones. @type {[RegExp, string][]} */
export const REAL_NAMES = [
  [/^relax\./, "relax.op."],
  [/^onnx\./, "op."],
  [/^torch\.(?=nll_loss|embedding)/, "F."],
];
