// A user's tests, for Jest with jsdom.
/* global expect, test */
import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { Tensor, argsort, embedding, take, upload } from "ndgather";
import { openTable } from "ndgather/files";

const x = Float32Array.of(10, 20, 30);
const ends = (data) => take(data, [-1, 3], { mode: "wrap" });

test("the core needs no set-up", () => {
  expect([typeof document, typeof globalThis.TextEncoder]).toEqual(["object", "undefined"]);
  expect(ends(x).toArray()).toEqual([30, 10]);
  expect(argsort([[2], [1]], { axis: 0 }).toArray()).toEqual([[1], [0]]);
});

test("toEqual tells results apart, and resident tensors too", () => {
  expect(ends(x)).toEqual({ data: Float32Array.of(30, 10), shape: [2], dtype: "float32" });
  expect(ends(x)).toStrictEqual(new Tensor(Float32Array.of(30, 10), [2], "float32"));
  expect(ends(x)).not.toEqual(take(x, [2, 1]));
  expect(upload(x)).toEqual(upload(x));
  expect(upload(x)).not.toEqual(upload(Float32Array.of(10, 20, 31)));
});

test("a failure and a log print the values", () => {
  for (const tensor of [ends(x), upload(ends(x))]) {
    expect(() => expect(tensor).toEqual(take(x, [2, 1]))).toThrow(/- +20,\n\+ +10,/);
    expect(() => expect(tensor).toBeNull()).toThrow(/30.*10/);
    expect(inspect(tensor)).toMatch(/float32 \[2\].*30, 10/);
  }
});

test("a good file names the TextDecoder that it lacks, and opens once there is one", async () => {
  const files = ["table.npy", "table.safetensors"];
  for (const file of files)
    await expect(openTable(file)).rejects.toThrow(/^(openTable: )?TextDecoder is not defined$/);
  globalThis.TextDecoder = (await import("node:util")).TextDecoder;
  for (const source of files.flatMap((file) => [file, readFileSync(file)])) {
    const table = await openTable(source);
    expect((await table.embedding([2, 0])).data).toEqual(Float32Array.of(30, 10));
    expect(embedding(await table.load(), [1]).toArray()).toEqual([[20]]);
  }
});
