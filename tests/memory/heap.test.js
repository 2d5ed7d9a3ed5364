// Calls that would fill the heap of JavaScript objects, where an engine aborts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const CALLS = [
  [
    /^RangeError: toArray: .*heap/,
    ({ Tensor }) => new Tensor(new Uint8Array(2 ** 25), [2 ** 25, 1], "uint8").toArray(),
  ],
  [
    /^RangeError: toArray: .*heap/,
    ({ Tensor }) => new Tensor(new BigInt64Array(2 ** 24), [2 ** 24], "int64").toArray(),
  ],
  [
    /^RangeError: gatherND: the explanation .*heap/,
    ({ explain, gatherND }) =>
      explain(gatherND, [2, 2, 2, 2], { data: new Int32Array(2 ** 22), shape: [2 ** 20, 4] }),
  ],
  [
    /^RangeError: compress: .*150000000/,
    ({ explain, compress }) => explain(compress, [15e7], new Uint8Array(15e7)),
  ],
  [
    /^RangeError: embedding: it would visit 214748364800000 elements/,
    ({ embedding }, broadcast) => embedding(broadcast([1, 1e5]), broadcast([2 ** 31])),
  ],
  [
    /^RangeError: take: the result has shape/,
    ({ take }, broadcast) => take(["a"], broadcast([2 ** 26])),
  ],
  [
    /^TypeError: take: .* entry 19999999 is 0.5/,
    ({ take }) => take([1], new Float64Array(2e7).fill(0.5, -1)),
  ],
  [
    /^IndexError: take: index 1099511627776 /,
    ({ take }) => take([1], new Float64Array(2e7).fill(2 ** 40, -1)),
  ],
  [
    /^1000000,1$/,
    ({ compress }, broadcast) =>
      compress(broadcast([1e6, 1e6]), new Uint8Array(1e6).fill(1, -1), { axis: 1 }).shape,
  ],
  [
    /^RangeError: takeEach: .*heap/,
    ({ takeEach }) => takeEach({ a: ["x"], b: ["x"], c: ["x"] }, new Int32Array(3e7)),
  ],
  [
    /^RangeError: takeEach: the result has shape/,
    ({ takeEach }, broadcast) => takeEach({ a: ["x"] }, broadcast([2 ** 30])),
  ],
  [/^1$/, ({ take }) => take(Array(6000).fill(Array(5000).fill(1.5)), [0]).shape],
  [
    /^RangeError: take: out .*heap/,
    ({ take }) => take(["x"], new Int32Array(3e7), { out: Array(3e7) }),
  ],
  [
    /^4096$/,
    ({ Tensor }) =>
      new Tensor(new Uint32Array(2 ** 25).fill(-1), [2 ** 12, 2 ** 13], "uint32").toArray().length,
  ],
  [
    /^4000000,1$/,
    ({ embeddingBag }) => embeddingBag([[1]], Array(4e6).fill(new Int32Array(1))).shape,
  ],
  [
    /^1,0$/,
    ({ put }) => {
      const x = { data: new Float32Array(2), shape: [1], dtype: "complex64" };
      return put(x, new Int32Array(2e7), Array(2e7).fill(1)).data;
    },
  ],
];

test("under a 400 MB heap, each is refused or finishes", () => {
  const code = `import * as library from "${import.meta.resolve("ndgather")}";
    const broadcast = (shape) => ({ data: new Int32Array(1), shape, strides: shape.map(() => 0) });
    for (const call of [${CALLS.map(([, call]) => call)}]) {
      try { console.log(String(call(library, broadcast))); } catch (error) { console.log(String(error)); }
    }`;
  const flags = ["--max-old-space-size=400", "--input-type=module"];
  const lines = execFileSync(process.execPath, flags, { input: code, encoding: "utf8" }).split(
    "\n",
  );
  for (const [i, [outcome]] of CALLS.entries()) assert.match(lines[i], outcome);
});
