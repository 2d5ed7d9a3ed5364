// A file table's nearest, which must give the core's answer a piece at a time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nearest } from "ndgather";
import { openTable, saveTable } from "ndgather/files";
import { serveDuring } from "../support/server.js";
import { sampleTables } from "../support/tables.js";
import { range, seeded } from "../support/tensors.js";

async function assertSame(table, file, query, k, options) {
  assert.deepEqual(await file.nearest(query, k, options), nearest(table, query, k, options));
}

test("every format gives the core's answer", async () => {
  for (const table of Object.values(sampleTables())) {
    const file = await openTable(saveTable(table));
    const queries = range(2, (q) => range(table.shape[1], (c) => (c % 5) - q));
    const some = [
      { mask: [1, 0, 1] },
      { ids: [2, 0, 2] },
      { ids: [[1], [0]] },
      { ids: [] },
      { rows: 0 },
    ];
    for (const metric of ["cosine", "dot", "l2", ...(table.dtype === "bit" ? ["hamming"] : [])])
      for (const options of [{}, ...some])
        await assertSame(table, file, queries, 2, { metric, ...options });
  }
});

test("ties, NaN and masks hold across the pieces of a large file, which is read once", async (t) => {
  const [rows, columns, random] = [20_001, 1000, seeded()];
  const data = new Int8Array(rows * columns).map((_, i) => (i % columns < 3 ? random(3) : 1));
  const scales = new Float32Array(rows).map((_, row) => (row < 9000 && row % 2 ? NaN : 1));
  const table = { data, shape: [rows, columns], scales };
  const server = await serveDuring(t, { file: Buffer.from(await saveTable(table).arrayBuffer()) });
  const file = await openTable(server.url);
  const queries = range(2, () => range(columns, () => random(5)));
  server.requests = [];
  await assertSame(table, file, queries, 3000, { metric: "dot" });
  assert.ok(server.requests.length <= 6, `${server.requests.length} requests`);
  const mask = new Uint8Array(19_000).map(() => random(2));
  await assertSame(table, file, queries, 9999, { metric: "l2", mask, rows: mask.length });
  await assertSame(table, file, queries, 900, { ids: range(12_000, () => random(rows)) });
});

test("it judges its arguments before it reads, and keeps its own copies of them", async (t) => {
  const bytes = Buffer.from(
    await saveTable([
      [1, 0],
      [0, 1],
    ]).arrayBuffer(),
  );
  const server = await serveDuring(t, { file: bytes });
  const file = await openTable(server.url);
  await assert.rejects(file.nearest([1], 1), /^ShapeError: nearest: query must have 2/);
  await assert.rejects(file.nearest([1, 0], 1, { ids: [-1] }), { name: "IndexError", index: -1 });
  await assert.rejects(file.nearest([1, 0], 1, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  assert.equal(server.requests.length, 1);
  const [query, ids] = [Float32Array.of(0, 1), Int32Array.of(0, 1)];
  const pending = file.nearest(query, 1, { ids });
  for (const each of [query, ids]) each.fill(0);
  assert.deepEqual((await pending).indices.toArray(), [1]);
});
