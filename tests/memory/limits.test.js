// Hosts that give less memory than the library could use.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** What `body` returns, given the library, in a Node with these flags and this address space. */
function inLimitedNode({ flags = "", gigabytes }, body) {
  const code = `import * as library from "${import.meta.resolve("ndgather")}";
    const refusal = (call) => { try { call(); } catch (error) { return String(error); } };
    console.log(JSON.stringify((${body})(library, refusal)));`;
  const limit = gigabytes ? `ulimit -v ${gigabytes * 2 ** 20};` : "";
  const command = `${limit} exec "${process.execPath}" ${flags} --input-type=module`;
  return JSON.parse(execFileSync("sh", ["-c", command], { input: code, encoding: "utf8" }));
}

const onLinux = { skip: process.platform !== "linux" };

test("a limit on one memory is named, and smaller tensors still pass it together", onLinux, () => {
  const [message, resident] = inLimitedNode(
    { flags: "--wasm-max-mem-pages=4096" },
    ({ allocate, memoryUsage }, refusal) => [
      refusal(() => allocate([300e6], "uint8")),
      Array.from({ length: 30 }, () => allocate([40e6], "uint8")) && memoryUsage().residentBytes,
    ],
  );
  assert.match(
    message,
    /^RangeError: allocate: no room for uint8 \[300000000\].*this host refused/,
  );
  assert.match(message, /--wasm-max-mem-pages/);
  assert.equal(resident, 1200e6);
});

test("a lack of address space is named, and the advice works", onLinux, () => {
  const body = ({ take }, refusal) => refusal(() => take([1], 3, { mode: "wrap" })) ?? "worked";
  const message = inLimitedNode({ gigabytes: 4 }, body);
  assert.match(message, /^RangeError: take: this host refused .*ulimit -v/);
  const [flags] = /--disable[\w-]+/.exec(message);
  assert.equal(inLimitedNode({ gigabytes: 4, flags }, body), "worked");
});

test("once the host gives no more, tensors are intact and calls work", onLinux, () => {
  const found = inLimitedNode({ gigabytes: 25 }, (library, refusal) => {
    const { embedding, memoryUsage, take, upload } = library;
    const kept = [];
    const messages = [2 ** 20, 2 ** 12, 16].map((length) =>
      refusal(() => {
        for (;;) kept.push(upload(new Int32Array(length).fill(kept.length)));
      }),
    );
    const intact = kept.every(({ data }, i) => data.every((value) => value === i));
    const taken = take(kept[3], new Int32Array(2 ** 20)).data.at(-1);

    // There is room for this table's values, but not for its scales.
    kept.shift().dispose();
    const before = memoryUsage();
    const scales = new Float64Array(2 ** 20).fill(2);
    const table = { data: new Int8Array(2 ** 20).fill(3), shape: [2 ** 20, 1], scales };
    messages.push(refusal(() => upload(table)));
    const usage = [before, memoryUsage()];
    for (const each of kept) each.dispose();
    return { messages, intact, taken, usage, row: embedding(upload(table), 5).toArray() };
  });
  for (const message of found.messages)
    assert.match(message, /^RangeError: upload: no room .*host/);
  assert.deepEqual([found.intact, found.taken, found.row], [true, 3, [6]]);
  assert.deepEqual(found.usage[1], found.usage[0]);
});

test("a host with room for one memory gives it to the tensor that needs it", onLinux, () => {
  const last = inLimitedNode({ gigabytes: 15 }, ({ allocate, index }) => {
    index([1], [0]);
    return index(allocate([100e6], "uint8"), [-1]).toArray();
  });
  assert.equal(last, 0);
});

test("a large plain table borrows about its own size, and only when much is read", onLinux, () => {
  const [sparse, dense] = inLimitedNode({}, ({ take }) => {
    const x = new Int32Array(10e6).map((_, i) => i);
    take(x, x.subarray(0, 100));
    let borrowed = 0;
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [limits]) {
        borrowed += limits.initial * 2 ** 16;
        return new Memory(limits);
      },
    });
    return [1e4, 1e7].map((count) => take(x, x.subarray(0, count)) && borrowed / x.byteLength);
  });
  assert.equal(sparse, 0);
  // A new arena has 32 MiB to spare, besides its own workspace.
  assert.ok(dense > 1 && dense < 2.5, `${dense} times the table`);
});

test("a large plain table is read where no memory can be borrowed to stage it", onLinux, () => {
  const isRight = inLimitedNode({ flags: "--wasm-max-mem-pages=512" }, ({ take }) => {
    const x = new Int32Array(2 ** 23).map((_, i) => i);
    return take(x, x.toReversed()).data.every((value, i) => value === x.length - 1 - i);
  });
  assert.ok(isRight);
});
