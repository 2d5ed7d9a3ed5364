// Faults that pass are survived, and those that stay are reported.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embedding } from "ndgather";
import { openTable } from "ndgather/files";
import { range } from "../support/tensors.js";
import {
  FAILURES,
  FILE,
  ROWS,
  SPREAD,
  VALUES,
  atFirst,
  behindHub,
  opened,
  openedAt,
} from "./served.js";

const refusing = (status, headers) => (_, response) => response.writeHead(status, headers).end();

for (const [failure, alter] of Object.entries(FAILURES)) {
  test(`${failure} is survived, while opening and among 64 rows`, async (t) => {
    const { server, requestsFor } = await opened(
      t,
      { alter: atFirst(1, alter) },
      { timeoutMs: 1000 },
    );
    server.alter = atFirst(1, alter);
    assert.equal((await requestsFor(SPREAD)).length, 65);
  });
}

test("retries bounds the tries, and a 404 gets one", async (t) => {
  for (const [status, retries, tries] of [
    [503, 0, 1],
    [503, 2, 3],
    [503, null, 4],
    [404, 2, 1],
  ]) {
    const { server, table } = await opened(t, {}, { retries });
    Object.assign(server, { requests: [], intercept: refusing(status) });
    await assert.rejects(table.embedding([70]), RegExp(`^Error: embedding: .* HTTP ${status}`));
    assert.equal(server.requests.length, tries);
  }
});

test("a load resumes at the byte where it was cut, however often", async (t) => {
  const { server, table } = await opened(t, {}, { retries: 1 });
  const left = [100_000, 50_000, 700];
  const cuts = [...left];
  server.requests = [];
  server.alter = atFirst(cuts.length, (reply) =>
    Object.assign(reply, { body: reply.body.subarray(0, -cuts.shift()), after: "cut" }),
  );
  const resident = await table.load();
  assert.deepEqual(embedding(resident, range(ROWS)).data, VALUES);
  resident.dispose();
  const resumed = left.map((bytes) => `bytes=${FILE.length - bytes}-${FILE.length - 1}`);
  assert.deepEqual(server.requests.slice(1), resumed);
});

/** The pause that a lookup starts, which a signal then ends; 0 if it starts none of a second or more. */
async function pauseOf(t, table) {
  const { setTimeout } = globalThis;
  const controller = new AbortController();
  const { mock } = t.mock.method(globalThis, "setTimeout", (act, ms, ...rest) => {
    const isOurs = new Error().stack.includes("pauseAfter");
    if (isOurs && ms >= 1000) queueMicrotask(() => controller.abort(ms));
    return setTimeout(act, ms, ...rest);
  });
  await assert.rejects(table.embedding([70], { signal: controller.signal }));
  mock.restore();
  return controller.signal.reason ?? 0;
}

test("Retry-After sets the pause, or else the spent quotas of RateLimit do", async (t) => {
  const { server, table } = await opened(t, {}, { retries: 1 });
  t.mock.method(Date, "now", () => 0);
  for (const [headers, ms] of [
    [{ "retry-after": "47" }, 47_000],
    [{ "retry-after": new Date(47_000).toUTCString() }, 47_000],
    [{ "retry-after": "5", ratelimit: '"a";r=0;t=40' }, 5000],
    // A second more than is asked, as huggingface_hub waits.
    [{ ratelimit: '"resolvers";r=0;t=2' }, 3000],
    [{ ratelimit: '"a"; t=0; pk=:YQ==:; r=0' }, 1000],
    [{ ratelimit: ['"day";r=9;t=9000, "a";r=0;t=7', '"b";r=0;t=60'] }, 61_000],
    [{ ratelimit: '"a;r=0;t=9,";r=5;t=9' }, 0],
    [{ ratelimit: '"a";r=0' }, 0],
    [{ ratelimit: '"a";r=0;t=9x' }, 0],
  ]) {
    server.intercept = refusing(429, headers);
    assert.equal(await pauseOf(t, table), ms, JSON.stringify(headers));
  }
  for (const headers of [{ "retry-after": "300" }, { ratelimit: '"a";r=0;t=300' }]) {
    server.intercept = refusing(429, headers);
    await assert.rejects(table.embedding([70]), /HTTP 429 .* asks for a wait of 300 s$/);
  }
});

test("a hub whose quota is spent is asked once for an address, and then waited for", async (t) => {
  const { hub } = await behindHub(t);
  const { table, requestsFor } = await openedAt(hub, { headers: { authorization: "Bearer test" } });
  const { intercept } = hub;
  Object.assign(hub, { requests: [], intercept: refusing(429, { ratelimit: '"a";r=0;t=2' }) });
  assert.deepEqual([await pauseOf(t, table), hub.requests.length], [3000, 1]);
  hub.intercept = intercept;
  await requestsFor([70]);
});

test("requests that are never answered give up their slots", async (t) => {
  const { server, requestsFor } = await opened(t, {}, { timeoutMs: 1000 });
  server.intercept = atFirst(6, () => true);
  assert.equal((await requestsFor(SPREAD)).length, 70);
});

test("silence is an error that names timeoutMs, even if fetch ignores its signal", async (t) => {
  const { server } = await opened(t);
  const options = { fetch: () => new Promise(() => {}), timeoutMs: 5, retries: 1 };
  await assert.rejects(openTable(server.url, options), /^Error: openTable: .* 5 ms \(timeoutMs\)$/);
});

test("a host needs no AbortSignal.any", async (t) => {
  t.mock.method(AbortSignal, "any", () => assert.fail("AbortSignal.any was called"));
  const { signal } = new AbortController();
  for (const table of [(await opened(t, {}, { signal })).table, await openTable(FILE)])
    assert.equal((await table.embedding([0], { signal })).data[5], 5);
});
