// What a table asks of a server, and what it makes of the answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { embedding, memoryUsage } from "ndgather";
import { openTable } from "ndgather/files";
import { safetensorsHeader, serveDuring } from "../support/server.js";
import { range } from "../support/tensors.js";
import { FILE, ROWS, ROW_BYTES, VALUES, atFirst, opened, rangeOf, rowsOf } from "./served.js";

/** Leaves requests unanswered. Resolves at the first, with a promise of its connection's end. */
const stall = (server) =>
  new Promise((resolve) => {
    server.intercept = (_, response) => {
      resolve({ hungUp: new Promise((resolve) => response.on("close", resolve)) });
      return true;
    };
  });

test("ids are judged first, duplicates dropped and neighbours merged", async (t) => {
  const { server, table, requestsFor } = await opened(t);
  await assert.rejects(table.embedding([0, ROWS]), { name: "IndexError" });
  assert.equal(server.requests.length, 1);
  const requests = await requestsFor([33, 90, 30, 31, 30, 90]);
  assert.deepEqual(requests, [rangeOf(30, 33), rangeOf(90)]);
});

test("the cache is bounded, and keeps the rows used last", async (t) => {
  const { requestsFor } = await opened(t, {}, { cacheBytes: 3 * ROW_BYTES });
  await requestsFor([30, 40]);
  assert.deepEqual(await requestsFor([50, 30]), [rangeOf(50)]);
  assert.deepEqual(await requestsFor([30, 40, 50]), [rangeOf(40)]);
  const uncached = await opened(t, {}, { cacheBytes: 0 });
  await uncached.requestsFor([30]);
  assert.deepEqual(await uncached.requestsFor([30]), [rangeOf(30)]);
});

test("concurrent calls share one bound on the requests in flight", async (t) => {
  const { server, table } = await opened(t, {}, { concurrency: 3, cacheBytes: 4 * ROW_BYTES });
  let [waiting, most] = [0, 0];
  const { promise: full, resolve } = withResolvers();
  server.intercept = async () => {
    most = Math.max(most, ++waiting);
    if (waiting === 3) resolve();
    await full;
    await setImmediate();
    waiting--;
  };
  const calls = range(12).map((call) => range(5).map((i) => i * 60 + call * 5));
  const results = await Promise.all(calls.map((ids) => table.embedding(ids)));
  assert.deepEqual(
    results.map((result) => result.toArray()),
    calls.map(rowsOf),
  );
  assert.equal(most, 3);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

test("a signal stops its own call, running or waiting, and close stops all", async (t) => {
  const { server, table, requestsFor } = await opened(t, {}, { concurrency: 1 });
  const stalled = stall(server);
  const controllers = [new AbortController(), new AbortController()];
  const [running, queued] = controllers.map(({ signal }) => table.embedding([1, 99], { signal }));
  const { hungUp } = await stalled;
  controllers[1].abort("queued");
  await assert.rejects(queued, (reason) => reason === "queued");
  controllers[0].abort();
  await assert.rejects(running, { name: "AbortError" });
  await hungUp;

  server.intercept = null;
  await requestsFor([1, 99]);
  await assert.rejects(table.embedding([1], { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  const stalledAgain = stall(server);
  const pending = table.embeddingBag([200]);
  await stalledAgain;
  table.close();
  await assert.rejects(pending, /^TypeError: embeddingBag: http:.* has been closed$/);
});

const GZIPPED = { file: gzipSync(FILE), headers: { "content-encoding": "gzip" } };
const QUIRKS = {
  "ignores Range": { ranges: false },
  "ignores Range and gives no length": { ranges: false, headers: { "content-length": null } },
  "hides Content-Range": { headers: { "content-range": null } },
  "sends ranges as a 200": { rangeStatus: 200 },
  "sends ranges as a 200, and does not say so": {
    rangeStatus: 200,
    headers: { "content-range": null },
  },
  "sends ranges with no length": { headers: { "content-length": null } },
  "hides both the range and the length": {
    headers: { "content-range": null, "content-length": null },
  },
  "sends short ranges": { maxRange: 5000 },
  "compresses the file": { ...GZIPPED, ranges: false },
  "sends ranges of the compressed file": GZIPPED,
  "fails every request for a range": {
    intercept: ({ headers }, response) => headers.range && response.destroy(),
  },
  redirects: {
    intercept: ({ url }, response) =>
      url === "/table" && response.writeHead(302, { location: "/moved" }).end(),
  },
};

for (const [quirk, settings] of Object.entries(QUIRKS)) {
  test(`a server that ${quirk} works`, async (t) => {
    const { table, requestsFor } = await opened(t, settings);
    const requests = await requestsFor([ROWS - 1, 0, 200]);
    if (settings.ranges === false) assert.equal(requests.length, 1);
    const resident = await table.load();
    assert.deepEqual(embedding(resident, range(ROWS)).data, VALUES);
    resident.dispose();
  });
}

test("one failure of the first request does not turn ranges off", async (t) => {
  let failures = 1;
  const intercept = (_, response) => failures-- > 0 && response.destroy();
  const { requestsFor } = await opened(t, { intercept });
  assert.deepEqual(await requestsFor([90]), [rangeOf(90)]);
});

test("headers are sent, and errors leave out the query", async (t) => {
  const intercept = ({ headers }, response) =>
    !headers.authorization && response.writeHead(401).end();
  const { url } = await serveDuring(t, { file: FILE, intercept });
  await openTable(url, { headers: { authorization: "Bearer test" } });
  await assert.rejects(openTable(`${url}?token=test`), {
    message: `openTable: ${url}: the server answered HTTP 401 Unauthorized`,
  });
});

const serving = (file, quirk) => ({ ...quirk, file: quirk.file ? gzipSync(file) : file });

test("a file cut short is refused when it is opened", async (t) => {
  const file = FILE.subarray(0, -1);
  for (const quirk of Object.values(QUIRKS))
    await assert.rejects(opened(t, serving(file, quirk)), /openTable: .* cut short/);
  await assert.rejects(opened(t, { file: Buffer.alloc(0) }), /an empty file/);
});

test("a header that understates the width is refused, even if the server gives no size", async (t) => {
  const header = safetensorsHeader("F32", [ROWS, 64], ROWS * 256);
  const file = Buffer.concat([header, Buffer.from(VALUES.buffer)]);
  for (const quirk of Object.values(QUIRKS))
    await assert.rejects(opened(t, serving(file, quirk)), /takes 102400 bytes, but has 204800$/);
});

function dropConnection(_, response) {
  response.writeHead(200, { "content-length": FILE.length });
  return response.write(FILE.subarray(0, 1000), () => response.destroy()) || true;
}

// prettier-ignore
const TURNS = {
  "another ETag": [/has changed/, { headers: { etag: '"2"' } }, { headers: { etag: '"1"' } }],
  "another date": [/has changed/, { headers: { "last-modified": "b" } }, { headers: { "last-modified": "a" } }],
  "another size": [/has changed/, { file: Buffer.concat([FILE, FILE]) }],
  "a 416": [/has changed/, { file: Buffer.alloc(1) }],
  "a 503": [/HTTP 503/, { intercept: (_, response) => response.writeHead(503).end() }],
  "the wrong range": [/sent bytes from 200000/, { headers: { "content-range": `bytes 200000-200511/${FILE.length}` } }],
  "a dropped connection": [/terminated|fetch failed/, { intercept: dropConnection }],
};

for (const [turn, [cause, after, before]] of Object.entries(TURNS)) {
  test(`${turn} between reads is an error, which leaks and spoils nothing`, async (t) => {
    const { server, table, requestsFor } = await opened(t, before, { retries: 1 });
    const { residentBytes } = memoryUsage();
    const ids = range(20).map((i) => 10 + i * 10);
    Object.assign(server, after);
    for (const call of [() => table.embedding(ids), () => table.load()]) {
      await assert.rejects(
        call,
        ({ message }) => cause.test(message) && message.includes(server.url),
      );
    }
    assert.equal(memoryUsage().residentBytes, residentBytes);
    Object.assign(server, { file: FILE, headers: null, intercept: null }, before);
    await requestsFor(ids);
  });
}

test("64 ids of a table of over 4 GiB transfer their rows and the header", async (t) => {
  const [rows, columns] = [300_000, 4096];
  const header = safetensorsHeader("I32", [rows, columns], rows * columns * 4);
  // Each row is filled with its number.
  function* stream(start, end) {
    if (start === 0) return yield Buffer.concat([header], end);
    const row = (start - header.length) / (columns * 4);
    yield Buffer.from(new Int32Array((end - start) / 4).fill(row).buffer);
  }
  const file = { length: header.length + rows * columns * 4, stream };
  const { server, table } = await opened(t, { file });
  const ids = range(64).map((i) => rows - 1 - i * 4001);
  const { data } = await table.embedding(ids);
  assert.ok(data.every((value, i) => value === ids[Math.floor(i / columns)]));
  assert.equal(server.sentBytes, 64 * columns * 4 + 16384);
  await assert.rejects(table.load(), /^RangeError: load: no room/);
});

test("a network failure while opening does not turn ranges off", async (t) => {
  let failures = 1;
  const intercept = (request) => failures-- > 0 && Boolean(request.socket.destroy());
  const { requestsFor } = await opened(t, { intercept });
  assert.deepEqual(await requestsFor([300]), [rangeOf(300)]);
});

test("an ETag that turns weak is the same version", async (t) => {
  const { server, requestsFor } = await opened(t, { headers: { etag: '"x"' } });
  server.headers = { etag: 'W/"x"' };
  await requestsFor([300]);
});

test("credentials in a URL are refused, and not repeated", async (t) => {
  const { url } = await serveDuring(t, { file: FILE });
  await assert.rejects(openTable(`${url.replace("//", "//u:secret@")}?token=secret`), (error) => {
    assert.match(error.message, /cannot hold credentials/);
    return !error.message.includes("secret");
  });
});

test("neither resets while opening nor aws-chunked turn ranges off", async (t) => {
  for (const count of [2, 3, 5]) {
    const intercept = atFirst(count, (request) => request.socket.destroy());
    const { requestsFor } = await opened(t, { intercept });
    assert.deepEqual(await requestsFor([300]), [rangeOf(300)]);
  }
  const { requestsFor } = await opened(t, { headers: { "content-encoding": "aws-chunked" } });
  assert.deepEqual(await requestsFor([300]), [rangeOf(300)]);
});

test("ranges that failed all through the opening are used once they work", async (t) => {
  const { server, requestsFor } = await opened(t, QUIRKS["fails every request for a range"]);
  server.intercept = null;
  await requestsFor([100]);
  assert.deepEqual(await requestsFor([10, 300]), [rangeOf(10), rangeOf(300)].sort());
});

const SMALL = Buffer.concat([safetensorsHeader("U8", [3, 2], 6), Buffer.of(1, 2, 3, 4, 5, 6)]);
const refusesLongRanges = ({ headers }, response) =>
  Number(headers.range?.split("-")[1]) >= SMALL.length && response.writeHead(416).end();

for (const [quirk, settings] of Object.entries({
  ...QUIRKS,
  "refuses a range that passes the end": { intercept: refusesLongRanges },
})) {
  if (settings.file) continue;
  test(`a file smaller than the first request opens, from a server that ${quirk}`, async (t) => {
    const { table } = await opened(t, { ...settings, file: SMALL });
    assert.deepEqual([...(await table.embedding([2, 1])).data], [5, 6, 3, 4]);
  });
}

test("fetch replaces the global one, and is asked for bytes as they are stored", async (t) => {
  const { url } = await serveDuring(t, { file: FILE });
  const inits = [];
  const fetch = (_, init) => (inits.push(init), globalThis.fetch(url, init));
  const table = await openTable(`${url}/../elsewhere`, { fetch });
  assert.deepEqual((await table.embedding([9])).toArray(), rowsOf([9]));
  assert.deepEqual(
    inits.map(({ headers, cache }) => [headers.get("accept-encoding"), cache]),
    Array(2).fill(["identity", undefined]),
  );
  await assert.rejects(openTable(url, { fetch: 1 }), /^TypeError: openTable: fetch must be a/);
  await assert.rejects(openTable(url, { retries: -1 }), /^RangeError: openTable: retries must/);
  await assert.rejects(openTable(url, { timeoutMs: 0 }), /^RangeError: openTable: timeoutMs must/);
});
