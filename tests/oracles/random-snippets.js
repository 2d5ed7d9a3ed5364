// Seeded snippets that mix dtypes, signs and casts on their way to a read or a write.
import { range, seeded } from "../support/tensors.js";

const INTEGERS = ["int8", "uint8", "int16", "int32", "int64", "uint32"];
const DTYPES = [...INTEGERS, "bool", "float32", "float32", "float64", "float64"];
const NUMBERS = ["3", "-2", "100", "300", "70000", "0.1", "0.2", "1.3", "-2.5", "True"];
const SIGNS = ["+", "-", "*", "/", "//", "%"];
const COMPARISONS = [">", ">=", "==", "<"];

/** How each framework spells the parts. A write is of the values v to a[i]. */
const SPELLINGS = {
  NumPy: {
    module: "np",
    maker: "np.array",
    range: "np.arange",
    cast: (x, dtype) => `${x}.astype(${dtype})`,
    writes: [
      ...["=", "+=", "-=", "*=", "/="].map((sign) => `a[i] ${sign} v`),
      ...["add", "multiply", "maximum"].map((name) => `np.${name}.at(a, i, v)`),
    ],
  },
  PyTorch: {
    module: "torch",
    maker: "torch.tensor",
    range: "torch.arange",
    cast: (x, dtype) => `${x}.to(${dtype})`,
    writes: [
      ...["=", "+=", "-=", "*=", "/="].map((sign) => `a[i] ${sign} v`),
      "a.index_add(0, i, v)",
      "a.scatter(0, i, v)",
      ...["prod", "mean", "amax"].map((name) => `a.scatter_reduce(0, i, v, "${name}")`),
    ],
  },
  JAX: {
    module: "jnp",
    maker: "jnp.array",
    range: "jnp.arange",
    cast: (x, dtype) => `${x}.astype(${dtype})`,
    writes: [
      ...["set", "add", "multiply", "max"].map((name) => `a.at[i].${name}(v)`),
      "jnp.take(a, i + 2)",
    ],
  },
  TensorFlow: {
    module: "tf",
    maker: "tf.constant",
    range: "tf.range",
    cast: (x, dtype) => `tf.cast(${x}, ${dtype})`,
    writes: ["update", "add"].map((name) => `tf.tensor_scatter_nd_${name}(a, i[:, None], v)`),
  },
};

function snippetIn({ module, maker, range: arange, cast, writes }, random) {
  const oneOf = (list) => list[random(list.length)];
  const elementOf = (dtype) => {
    if (dtype === "bool") return oneOf(["True", "False"]);
    if (dtype.startsWith("float")) return oneOf([0.1, 0.2, 0.3, 1.3, -2.5, 1, 3, 100, 16777217]);
    const large = /32|64/.test(dtype) ? [16777217, 2000000011] : [];
    return oneOf([1, 2, 3, 100, 120, dtype.startsWith("u") ? 200 : -7, ...large]);
  };
  const listOf = (dtype) =>
    `${maker}([${range(4, () => elementOf(dtype)).join(", ")}], dtype=${module}.${dtype})`;
  const dtype = oneOf(DTYPES);
  const other = () => {
    const own = random(2) ? dtype : oneOf(DTYPES);
    return oneOf([
      oneOf(NUMBERS),
      listOf(own),
      `${maker}(${elementOf(own)}, dtype=${module}.${own})`,
    ]);
  };
  if (random(3) === 0)
    return [
      `a = ${listOf(dtype)}`,
      `i = ${maker}([0, 2, 0, 0])`,
      `v = ${random(2) ? listOf(dtype) : other()}`,
      oneOf(writes),
    ].join("\n");

  const isRange = random(8) === 0;
  const step = () =>
    oneOf([
      isRange ? "a" : `a ${oneOf(SIGNS)} ${other()}`,
      isRange ? `a * ${oneOf(NUMBERS)}` : `${other()} ${oneOf(SIGNS)} a`,
      cast("a", `${module}.${oneOf(DTYPES)}`),
      oneOf(["-a", "a ** 2", `a * ${oneOf(NUMBERS)}`]),
    ]);
  const first = isRange
    ? `${arange}(${oneOf([1, 0.1, -0.5])}, ${oneOf([2, 3])}, ${oneOf([0.1, 0.25, 0.3])})`
    : listOf(dtype);
  const ending = random(2)
    ? "a[1:]"
    : `a[a ${oneOf(COMPARISONS)} ${isRange ? oneOf(NUMBERS) : other()}]`;
  return [`a = ${first}`, ...range(1 + random(2), () => `a = ${step()}`), ending].join("\n");
}

/** SNIPPET_COUNT asks for more of them, which must then be recorded too. */
export const RANDOM_SNIPPETS = Object.entries(SPELLINGS).flatMap(([framework, spelling]) => {
  const random = seeded();
  const count = Number(process.env.SNIPPET_COUNT ?? 400);
  return range(count, () => ({ framework, text: snippetIn(spelling, random), isSnippet: true }));
});
