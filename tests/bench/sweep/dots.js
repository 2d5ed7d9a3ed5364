// The sweep's dot products: embeddingDot of a table with queries, over all rows or some ids.

import { THIS_BUILD, threadContender } from "../contenders.js";
import { FLOAT16_VALUES } from "../float16.js";
import { floats, halves, integers, q8Blocks, seededRandom } from "../inputs.js";
import { compile } from "../studies/take.js";

const DEFAULTS = { dtype: "float32", width: 256, queries: 1 };

const TABLES = {
  float32: floats,
  float16: halves,
  int8: (shape) => integers("int8", shape, 256),
  q8_0: q8Blocks,
};

export const CASES = [
  ...Object.keys(TABLES).flatMap((dtype) => [
    ...[32, 384, 4096].map((width) => ({ dtype, width })),
    { dtype, queries: 8 },
    { dtype, rows: 65536, ids: 1000 },
  ]),
  ...[2, 3, 8, 17, 100].map((width) => ({ width })),
  { rows: 100 },
];

/** Statements that add to the four sums the products of `count` stored numbers from `from`. */
function addProducts(value, from, column, count) {
  const product = (k) => `${value(`${from} + ${k}`)} * query[${column} + ${k}]`;
  const whole = count - (count % 4);
  const four = [0, 1, 2, 3].map((k) => `s${k} += ${product(`j + ${k}`)};`).join(" ");
  const tail = Array.from({ length: count % 4 }, (_, k) => `s${k} += ${product(whole + k)};`);
  return `let s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    for (let j = 0; j < ${whole}; j += 4) { ${four} } ${tail.join(" ")}`;
}

function compileLoop({ dtype, width, rows, queries, ids }) {
  const value = (at) => (dtype === "float16" ? `halves[x[${at}]]` : `x[${at}]`);
  const plainSum = `const from = row * ${width};
    ${addProducts(value, "from", "first", width)} const sum = s0 + s1 + s2 + s3;`;
  const blockSum = `let sum = 0;
    for (let b = 0, at = row * ${(width / 32) * 34}; b < ${width}; b += 32, at += 34) {
      ${addProducts(value, "at + 2", "first + b", 32)}
      sum += (s0 + s1 + s2 + s3) * halves[(x[at] & 255) | ((x[at + 1] & 255) << 8)];
    }`;
  const count = ids ?? rows;
  return compile(
    "x, query, ids, halves, out",
    `out ??= new Float32Array(${queries * count});
    for (let i = 0; i < ${count}; i++) {
      const row = ${ids ? "ids[i]" : "i"};
      if (row < 0 || row >= ${rows}) throw new RangeError();
      for (let q = 0, first = 0; q < ${queries}; q++, first += ${width}) {
        ${dtype === "q8_0" ? blockSum : plainSum}
        out[q * ${count} + i] = sum;
      }
    }
    return out;`,
  );
}

function bindLoop(spec, { x, query, ids }, out) {
  const data = spec.dtype === "q8_0" ? new Int8Array(x.data.buffer) : x.data;
  return compileLoop(spec).bind(undefined, data, query.data, ids?.data, FLOAT16_VALUES, out);
}

export async function prepare({ spec, inputs, expected, isLoop, isResident }) {
  const out = isResident ? new Float32Array(expected.data.length) : undefined;
  if (isLoop) return [{ run: bindLoop(spec, inputs, out) }];
  const { embeddingDot, upload } = await import(THIS_BUILD);
  const place = (tensor) => (tensor && isResident ? upload(tensor) : tensor);
  const shape = [spec.queries, spec.ids ?? spec.rows];
  const options = { ids: place(inputs.ids), out: place(out && { data: out, shape }) };
  const run = embeddingDot.bind(undefined, place(inputs.x), place(inputs.query), options);
  return [{ run, read: ({ data }) => data }];
}

export function listContenders(given) {
  const spec = { ...DEFAULTS, ...given };
  spec.rows ??= Math.ceil(2 ** 20 / spec.width / spec.queries);
  const random = seededRandom();
  const inputs = {
    x: TABLES[spec.dtype]([spec.rows, spec.width])(random),
    query: floats([spec.queries, spec.width])(random),
    ids: spec.ids && integers("int32", [spec.ids], spec.rows)(random),
  };
  const data = bindLoop(spec, inputs)();
  // The loop sums in float64, and the library in float32.
  const tolerance = 1e-5 * data.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  const task = { spec, inputs, expected: { data, tolerance } };
  return [false, true].flatMap((isResident) =>
    [false, true].map((isLoop) =>
      threadContender(import.meta.url, { ...task, isResident, isLoop }),
    ),
  );
}
