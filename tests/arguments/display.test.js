import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { Tensor, allocate, assign, take, upload } from "ndgather";
import { range } from "../support/tensors.js";

test("a tensor iterates over its elements in row-major order", () => {
  const result = take(
    [
      [1, 2],
      [3, 4],
    ],
    [1, 0],
    { axis: 1 },
  );
  assert.deepEqual(
    [Array.from(result), new Float32Array(result)],
    [[2, 1, 4, 3], Float32Array.of(2, 1, 4, 3)],
  );
  assert.deepEqual([...new Tensor(Uint16Array.of(0x3e00, 0xc000), [2], "float16")], [1.5, -2]);
  assert.deepEqual([...new Tensor(Float32Array.of(1, 2), [], "complex64")], [[1, 2]]);
});

test("iteration ends in a TypeError once a resident tensor is disposed of", () => {
  const resident = upload([1, 2]);
  const elements = resident[Symbol.iterator]();
  assert.equal(elements.next().value, 1);
  resident.dispose();
  assert.throws(() => elements.next(), /^TypeError: .*disposed/);
});

test("console.log shows the values, nested and abridged", () => {
  const halves = assign(
    allocate([2, 2], "float16"),
    [],
    [
      [1.5, -2],
      [0.1, -0],
    ],
  );
  assert.equal(inspect(halves), "Tensor float16 [2, 2]\n[[1.5, -2],\n [0.09998, -0]]");
  halves.dispose();
  assert.match(inspect(halves), /^Tensor float16 \[2, 2\]: .*disposed/);
  assert.equal(
    inspect(take(range(999), range(999))),
    "Tensor float64 [999] [0, 1, 2, …, 996, 997, 998]",
  );
  const floats = take(Float32Array.of(0.1, 1e30, 8388607.5), [0, 1, 2]);
  assert.equal(inspect(floats), "Tensor float32 [3] [0.1, 1e+30, 8388607.5]");
  assert.equal(inspect(take(["a"], 0)), 'Tensor string [] "a"');
  assert.ok(inspect(new Tensor(new Int8Array(2 ** 20), Array(20).fill(2), "int8")).length < 20000);
  const table = upload({ data: Int8Array.of(1), shape: [1, 1], scales: 2 });
  assert.equal(inspect(table), "Tensor int8 [1, 1], quantised\n[[2]]");
  table.dispose();
});
