// A response that is not the file's bytes never becomes rows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryUsage } from "ndgather";
import { safetensorsHeader } from "../support/server.js";
import { FILE, LIES, atFirst, opened } from "./served.js";

const SERVERS = {
  "sends ranges": {},
  "ignores Range": { ranges: false, headers: { "content-length": null } },
  "hides Content-Range": { headers: { "content-range": null, etag: '"1"' } },
  "sends ranges as a 200": { rangeStatus: 200, headers: { "content-range": null, etag: '"1"' } },
};

for (const [habit, settings] of Object.entries(SERVERS)) {
  for (const [lie, alter] of Object.entries(LIES)) {
    test(`${lie}, from a server that ${habit}, is refused and not cached`, async (t) => {
      const { server, table, requestsFor } = await opened(t, settings, { retries: 0 });
      const { residentBytes } = memoryUsage();
      server.alter = alter;
      for (const call of [
        () => table.embedding([0]),
        () => table.embedding([70]),
        () => table.load(),
      ])
        await assert.rejects(call, ({ message }) => message.includes(server.url));
      assert.equal(memoryUsage().residentBytes, residentBytes);
      server.alter = null;
      await requestsFor([0, 70]);
    });
  }
}

test("one wrong answer costs only another request", async (t) => {
  const { server, requestsFor } = await opened(t, {}, { cacheBytes: 0 });
  for (const alter of Object.values(LIES)) {
    server.alter = atFirst(1, alter);
    assert.equal((await requestsFor([70])).length, 2);
  }
});

test("a whole file with another header is refused, though its size is the same", async (t) => {
  const { server, table } = await opened(t, { ranges: false }, { retries: 0 });
  server.file = Buffer.from(FILE.latin1Slice().replace("F32", "I32"), "latin1");
  await assert.rejects(table.embedding([300]), /has changed/);
});

test("a file that has no validator is refused once its size changes", async (t) => {
  const { server, table } = await opened(t, {}, { retries: 0 });
  server.file = Buffer.concat([FILE, Buffer.alloc(8)]);
  await assert.rejects(table.embedding([300]), /has changed/);
});

test("a long range that proves wrong only at its end is not resumed", async (t) => {
  const bytes = 3 * 2 ** 20;
  const file = Buffer.concat([safetensorsHeader("U8", [3, 2 ** 20], bytes), Buffer.alloc(bytes)]);
  const { server, table } = await opened(t, { file, headers: { "content-length": null } });
  server.alter = atFirst(1, LIES["a chunked 206 shorter than its range"]);
  await assert.rejects(table.load(), /contradicts its range/);
});

test("a range that shares no validator with the file is refused", async (t) => {
  const { server, table } = await opened(t, { headers: { etag: '"1"' } }, { retries: 0 });
  for (const headers of [{}, { "last-modified": new Date(0).toUTCString() }]) {
    server.headers = headers;
    await assert.rejects(table.embedding([300]), /has changed/);
  }
});

test("a header that is not valid is refused without being shown", async (t) => {
  const refusal = opened(t, {}, { headers: { authorization: "a\nsecret" } });
  await assert.rejects(
    refusal,
    ({ message }) => /headers/.test(message) && !/secret/.test(message),
  );
});
