// The sweep's writes: put on the first axis of `[length, width]` elements, in place.

import { libraryContender, threadContender } from "../contenders.js";
import { floats, integers, seededRandom } from "../inputs.js";
import { ORDERS, compile, readPosition } from "../studies/take.js";

const DEFAULTS = { length: 4096, width: 1, dtype: "float32", type: "int32", order: "random" };

const STATEMENTS = {
  replace: "x[at] = value;",
  sum: "x[at] += value;",
  max: "x[at] = Math.max(x[at], value);",
  min: "x[at] = Math.min(x[at], value);",
};

export const CASES = [
  ...["replace", "sum"].flatMap((reduce) => [
    ...[1, 2, 3, 4, 7, 16, 33, 256, 1024].map((width) => ({
      reduce,
      width,
      length: Math.ceil(2 ** 16 / width),
    })),
    ...["uint8", "int16", "int32", "float64"].map((dtype) => ({ reduce, dtype })),
    ...["uint16", "int64"].map((type) => ({ reduce, type })),
    ...["sorted", "repeated"].map((order) => ({ reduce, order })),
    ...[16, 2 ** 20, 2 ** 22].flatMap((length) =>
      [2 ** 12, 2 ** 20].map((count) => ({ reduce, length, count })),
    ),
  ]),
  ...["max", "min"].flatMap((reduce) => [
    ...["int32", "float32", "float64"].map((dtype) => ({ reduce, dtype })),
    { reduce, width: 64 },
  ]),
];

function compileLoops({ length, width, type, reduce }) {
  const byElement = `for (let k = 0; k < ${width}; k++) {
    const at = p * ${width} + k, value = values[i * ${width} + k];
    ${STATEMENTS[reduce]}
  }`;
  const byRow = `x.set(values.subarray(i * ${width}, (i + 1) * ${width}), p * ${width});`;
  const single = `const at = p, value = values[i]; ${STATEMENTS[reduce]}`;
  const ways =
    width === 1 ? [single] : reduce === "replace" && width >= 16 ? [byElement, byRow] : [byElement];
  return ways.map((way) =>
    compile(
      "x, indices, values",
      `const n = ${length};
      const words = new Int32Array(indices.buffer, 0, indices.byteLength >> 2);
      for (let i = 0; i < indices.length; i++) { ${readPosition(type, "raise")} ${way} }
      return x;`,
    ),
  );
}

export function prepare({ spec, workload: { x, indices, values } }) {
  const data = x.data.slice();
  return compileLoops(spec).map((loop) => ({
    run: loop.bind(undefined, data, indices.data, values.data),
    reset: () => data.set(x.data),
  }));
}

export function listContenders(given) {
  const spec = { ...DEFAULTS, ...given };
  const { length, width, dtype, type, order, reduce, count = Math.ceil(2 ** 18 / width) } = spec;
  const random = seededRandom();
  const [x, values] = [length, count].map((rows) => {
    const shape = [rows, width];
    return (dtype.startsWith("float") ? floats(shape, dtype) : integers(dtype, shape, 100))(random);
  });
  const indices = integers(type, [count], length)(random);
  indices.data = ORDERS[order](indices.data, length);
  const options = { axis: 0, reduce: reduce === "replace" ? null : reduce };
  const workload = { operation: "put", x, indices, values, options };
  const expected = { data: compileLoops(spec)[0](x.data.slice(), indices.data, values.data) };
  return ["plainWrite", "residentWrite"].flatMap((measure) => [
    libraryContender({ workload, expected, measure }),
    threadContender(import.meta.url, { workload, expected, spec }),
  ]);
}
