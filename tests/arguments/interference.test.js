// Arguments that change, or call back, in the middle of a call.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import {
  allocate,
  compress,
  embedding,
  embeddingBag,
  gatherND,
  index,
  memoryUsage,
  take,
  upload,
} from "ndgather";
import { range, seeded } from "../support/tensors.js";

const SECRET = 777;

/** Each reads rows 2 and 0 of `x`, by way of `indices`. */
const CALLS = {
  take: (x, indices) => take(x, indices, { axis: 0 }),
  gatherND: (x, indices) => gatherND(x, Object.create(indices, { shape: { value: [2, 1] } })),
  index: (x, indices) => index(x, [indices]),
  embedding: (x, indices) => embedding(x, indices),
};

const table = (data = new Float32Array(6)) => (data.set(range(6)), { data, shape: [3, 2] });
const ROWS = [
  [4, 5],
  [0, 1],
];

/** Indices that run `interfere` when they are first read, which is after the data has been. */
function indicesThat(interfere) {
  let done = false;
  return {
    shape: [2],
    get data() {
      if (!done) interfere((done = true));
      return Int32Array.of(2, 0);
    },
  };
}

function addArena() {
  allocate([memoryUsage().heapBytes], "uint8").dispose();
}

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name}: a getter's own error comes through, and the next call works`, () => {
    const error = new Error("mine");
    assert.throws(
      () =>
        call(
          table(),
          indicesThat(() => assert.fail(error)),
        ),
      (thrown) => thrown === error,
    );
    assert.deepEqual(
      call(
        table(),
        indicesThat(() => {}),
      ).toArray(),
      ROWS,
    );
  });

  test(`${name}: a getter may call the library`, () => {
    const reenter = () => [take(new Float32Array(6).fill(SECRET), [1]), index([SECRET], [0])];
    assert.deepEqual(call(table(), indicesThat(reenter)).toArray(), ROWS);
  });

  test(`${name}: a getter that disposes of the data gets a TypeError, not its successor`, () => {
    const x = upload(table());
    let successor;
    const swap = () => {
      x.dispose();
      successor = upload(new Float32Array(6).fill(SECRET));
    };
    assert.throws(() => call(x, indicesThat(swap)), /^TypeError: .* has been disposed/);
    successor.dispose();
  });

  test(`${name}: a getter may detach, shrink or grow the data's buffer`, () => {
    const resizable = () => new ArrayBuffer(24, { maxByteLength: 48 });
    for (const spoil of [
      (buffer) => structuredClone(buffer, { transfer: [buffer] }),
      (buffer) => buffer.resize(8),
    ]) {
      for (const length of [undefined, 6]) {
        const x = table(new Float32Array(resizable(), 0, length));
        const indices = indicesThat(() => spoil(x.data.buffer));
        assert.throws(() => call(x, indices), /detached or shrunk/);
      }
    }
    const x = table(new Float32Array(resizable()));
    assert.deepEqual(
      call(
        x,
        indicesThat(() => x.data.buffer.resize(48)),
      ).toArray(),
      ROWS,
    );
  });

  test(`${name}: a typed array that lies about its length shows nothing that it does not hold`, () => {
    take(new Float32Array(99).fill(SECRET), [0]);
    const data = Object.defineProperty(new Float32Array(1), "length", { value: 6 });
    assert.throws(
      () =>
        call(
          { data, shape: [3, 2] },
          indicesThat(() => {}),
        ),
      { name: "ShapeError" },
    );
  });
}

test("a getter may add an arena beside resident tensors", () => {
  const [x, out] = [upload(table()), allocate([2, 2], "float32")];
  assert.deepEqual(take(x, indicesThat(addArena), { axis: 0, out }).toArray(), ROWS);
  assert.deepEqual(
    embeddingBag(x, indicesThat(addArena), { offsets: [0, 1], out }).toArray(),
    ROWS,
  );
  assert.deepEqual(take({ ...x }, indicesThat(addArena), { axis: 0 }).toArray(), ROWS);
  assert.throws(
    () =>
      take(
        x,
        indicesThat(() => out.dispose()),
        { axis: 0, out },
      ),
    /out has been disposed/,
  );
  x.dispose();
});

test("no getter of an array's own runs in mid-call, or is believed", () => {
  class Meddling extends Float32Array {}
  for (const name of ["buffer", "byteOffset", "byteLength", "length"]) {
    Object.defineProperty(Meddling.prototype, name, { get: () => assert.fail(`${name} was read`) });
  }
  const [x, out] = [new Meddling(9999).fill(3), new Meddling(9999)];
  assert.deepEqual(take(x, new Int32Array(9999)).data, new Float32Array(9999).fill(3));
  take(x, new Int32Array(9999), { out });
  assert.equal(out[9998], 3);
  const rows = { data: x, shape: [3, 3333] };
  assert.deepEqual(embeddingBag(rows, [2, 0]).data, new Float32Array(3333).fill(3));
});

test("shared inputs that another thread keeps changing give the data's values or an error", async () => {
  const count = 40000;
  const [indices, mask] = [Int32Array, Uint8Array].map(
    (Class) => new Class(new SharedArrayBuffer(count * Class.BYTES_PER_ELEMENT)),
  );
  const churn = `
    const { parentPort, workerData: [indices, mask] } = require("node:worker_threads");
    parentPort.postMessage("running");
    for (let i = 1; ; i++) {
      const at = (i * 7919) % indices.length;
      Atomics.store(indices, at, i % 3 ? 1e9 : -1e9);
      Atomics.store(mask, at, i % 7 < 3);
      Atomics.store(indices, at, i % 99);
    }`;
  const worker = new Worker(churn, { eval: true, workerData: [indices, mask] });
  await once(worker, "message");
  const [x, secret] = [1, SECRET].map((value) => new Int32Array(count).fill(value));
  const calls = [
    () => take(x, indices),
    () => take(x, indices, { mode: "fast" }),
    () => compress(x, mask),
    () => index(x, [{ data: mask, shape: [count], dtype: "bool" }]),
  ];
  let results = 0;
  try {
    for (const call of range(400, (i) => calls[i % calls.length])) {
      index(secret, ["::-1"]);
      try {
        assert.ok(call().data.every((value) => value === 1));
        results++;
      } catch (error) {
        if (!/^IndexError|^TypeError: .*an input changed/.test(error)) throw error;
      }
    }
  } finally {
    await worker.terminate();
  }
  assert.ok(results >= 100);
});

test("a million mixed calls, failures among them, leave the memory as it was", () => {
  const scaled = { data: Int8Array.from(range(6)), shape: [3, 2], scales: [1, 2, 3] };
  const [x, out] = [upload(table()), allocate([1, 2], "float32")];
  const withUploaded = (given, use) => {
    const resident = upload(given);
    try {
      return use(resident);
    } finally {
      resident.dispose();
    }
  };
  const common = [
    (i) => take(x, i, { axis: 0 }),
    (i) => take(x, [i], { axis: 0, out }),
    (i) => take(scaled.data, [2 * i]),
  ];
  const rare = [
    (i) => gatherND(x, [[i]], { out }),
    (i) => index(x, [i, "::-1"]),
    (i) =>
      compress(
        x,
        range(4, (k) => k === i),
        { axis: 0 },
      ),
    (i) => withUploaded(scaled, (resident) => embeddingBag(resident, [i])),
    (i) => allocate([i === 3 ? 2 ** 40 : i], "int16").dispose(),
    (i) => withUploaded(i === 3 ? ["text"] : [i], () => {}),
  ];
  const [before, random] = [memoryUsage(), seeded()];
  let [expected, failures] = [0, 0];
  for (let call = 0; call < 1e6; call++) {
    const calls = random(10) ? common : rare;
    const i = random(50) ? random(3) : 3;
    expected += i === 3;
    try {
      calls[random(calls.length)](i);
    } catch {
      failures++;
    }
  }
  assert.deepEqual([memoryUsage(), failures], [before, expected]);
});
