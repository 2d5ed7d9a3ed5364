// Where redirects may take the caller's headers, and which addresses count as one file's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "ndgather/files";
import { serveDuring } from "../support/server.js";
import {
  FILE,
  NEXT_FILE,
  ROWS,
  SPREAD,
  behindHub,
  opened,
  openedAt,
  redirecting,
  rowsOf,
} from "./served.js";

const OPTIONS = { headers: { authorization: "Bearer test" }, cacheBytes: 0, retries: 0 };

test("a redirect is resolved once, and once more when its address expires", async (t) => {
  const { state, hub } = await behindHub(t);
  const { requestsFor } = await openedAt(hub, OPTIONS);
  assert.deepEqual(await requestsFor(SPREAD), [undefined]);
  assert.deepEqual(await requestsFor(SPREAD), []);
  state.epoch++;
  assert.deepEqual(await requestsFor(SPREAD), [undefined]);
  assert.equal(state.resolves, 3);
});

for (const quirk of ["signsMethod", "refusesHead"]) {
  test(`a hub that ${quirk} is resolved by GET`, async (t) => {
    const { hub } = await behindHub(t, { [quirk]: true });
    const { requestsFor } = await openedAt(hub, OPTIONS);
    await requestsFor(SPREAD);
    assert.deepEqual(await requestsFor(SPREAD), []);
  });
}

test("a redirect to a sign-in page is not remembered", async (t) => {
  const { server, table, requestsFor } = await opened(t, {}, { retries: 1 });
  let isSignedIn = false;
  server.intercept = ({ url }, response) =>
    url === "/sign-in"
      ? response.end("<p>Sign in</p>")
      : !isSignedIn && response.writeHead(302, { location: "/sign-in" }).end();
  await assert.rejects(table.embedding([70]), /^Error: embedding: /);
  isSignedIn = true;
  await requestsFor([70]);
  assert.equal((await requestsFor([90])).length, 1);
});

test("a redirect in a circle, or to a file, is an error", async (t) => {
  for (const [location, error] of [
    ["/table", /more than 20 times/],
    ["file:///table", /to a file: URL/],
  ]) {
    const intercept = (_, response) => response.writeHead(302, { location }).end();
    await assert.rejects(openTable((await serveDuring(t, { intercept })).url), error);
  }
});

const SECRETS = { ...OPTIONS, headers: { authorization: "Bearer test", "x-api-key": "test" } };
const sentTo = ({ keys, tokens }) => [[...keys], [...tokens]];

test("headers stop for good at the first change of origin", async (t) => {
  const away = await redirecting(t, () => new URL("/back", home.url).href);
  const steps = { "/table": "/near", "/near": away.url };
  const home = await redirecting(t, ({ url }) => steps[url]);
  const { requestsFor } = await openedAt(home, SECRETS);
  await requestsFor(SPREAD);
  assert.equal((await requestsFor([9])).length, 1);
  assert.deepEqual(sentTo(home), Array(2).fill(["/table", "/near"]));
  assert.deepEqual(sentTo(away), [[], []]);
});

test("a remembered address keeps the headers within the origin, until it redirects", async (t) => {
  const away = await redirecting(t);
  const steps = { "/table": "/near" };
  const home = await redirecting(t, ({ url }) => steps[url]);
  const { table, requestsFor } = await openedAt(home, SECRETS);
  await requestsFor([9]);
  home.keys.clear();
  await requestsFor([9]);
  assert.deepEqual([...home.keys], ["/near"]);
  steps["/near"] = away.url;
  await assert.rejects(table.embedding([9]), /leads to another address/);
  assert.deepEqual(sentTo(away), [[], []]);
});

test("a fetch that follows redirects itself is an error if it has passed a key on", async (t) => {
  const fetch = (url, { headers, method }) => globalThis.fetch(url, { headers, method });
  const away = await redirecting(t);
  const home = await redirecting(t, () => away.url);
  await (await openedAt(home, { ...OPTIONS, fetch })).requestsFor(SPREAD);
  assert.deepEqual(sentTo(away), [[], []]);
  await assert.rejects(openTable(home.url, { ...SECRETS, fetch }), /with x-api-key; it must heed/);
});

test("an address that unseen redirects led back to is not sent the headers", async (t) => {
  const fetch = (url, init) => globalThis.fetch(url, { ...init, redirect: "follow" });
  const away = await redirecting(t, () => new URL("/back", home.url).href);
  const home = await redirecting(t, ({ url }) => url === "/table" && away.url);
  await (await openedAt(home, { ...OPTIONS, fetch })).requestsFor([9, 90]);
  assert.deepEqual([...home.tokens], ["/table"]);
});

/** A URL that leads to `first`, and after `move()` to `second`, which holds `file` under one ETag. */
async function moving(t, [first, second], file, options) {
  const state = { hasMoved: false, hasExpired: false };
  const headers = { etag: '"1"' };
  const storage = await serveDuring(t, {
    file: FILE,
    headers,
    intercept({ url }, response) {
      storage.file = url === first ? FILE : file;
      return url === first && state.hasExpired && response.writeHead(403).end();
    },
  });
  const latest = await redirecting(
    t,
    () => new URL(state.hasMoved ? second : first, storage.url).href,
  );
  return { state, storage, ...(await openedAt(latest, { ...OPTIONS, retries: 1, ...options })) };
}

const HASHES = ["a", "b"].map((digit) => digit.repeat(64));
const OTHER_FILES = [
  ["/v1/t.safetensors", "/v2/t.safetensors"],
  ["/t?version=1", "/t?version=2"],
  ["/t?versionId=1&X-Amz-Signature=a", "/t?versionId=2&X-Amz-Signature=b"],
  ["/download?token=a", "/download?token=b"],
  HASHES.map((hash) => `/xet/${hash}?Expires=1`),
];

for (const addresses of OTHER_FILES) {
  test(`a URL that moves from ${addresses.join(" to ")} never gives rows of both`, async (t) => {
    const follows = (url, init) => fetch(url, { ...init, redirect: "follow" });
    for (const options of [{}, { fetch: follows }]) {
      const { state, storage, table, requestsFor } = await moving(t, addresses, NEXT_FILE, options);
      state.hasMoved = true;
      await requestsFor([ROWS - 1]);
      // A fault has the address found anew.
      storage.alter = (_, request) => ((storage.alter = null), request.socket.destroy());
      await requestsFor([ROWS - 1]);
      state.hasExpired = true;
      await assert.rejects(table.embedding([ROWS - 1]), /another address.* open it again$/);
    }
  });
}

const SIGNED = {
  "the Hub": (n) => `/xet-bridge-us/1/${HASHES[0]}?user_id=${n}&Expires=${n}&Signature=${n}`,
  S3: (n) => `/t?versionId=1&X-Amz-Date=${n}&X-Amz-Credential=${n}&X-Amz-Signature=${n}`,
  "Google Cloud": (n) => `/t?X-Goog-Date=${n}&X-Goog-Signature=${n}`,
  Azure: (n) => `/t?sp=r&se=${n}&skt=${n}&ske=${n}&sig=${n}&jwt=${n}`,
  "a token": (n) => `/t.safetensors?token=${n}`,
};

for (const [signer, address] of Object.entries(SIGNED)) {
  test(`an address that is signed as by ${signer} is renewed`, async (t) => {
    const { state, requestsFor } = await moving(t, [1, 2].map(address), FILE);
    await requestsFor([9]);
    state.hasMoved = state.hasExpired = true;
    await requestsFor([ROWS - 1]);
  });
}

test("a file that starts to redirect, to its like at another origin, is refused", async (t) => {
  const headers = { etag: '"1"' };
  const other = await serveDuring(t, { file: NEXT_FILE, headers });
  let location = null;
  const { table } = await openedAt(await redirecting(t, () => location, { headers }), OPTIONS);
  location = other.url;
  await assert.rejects(table.embedding([ROWS - 1]), /another address/);
});

test("shards keep the headers from other origins, and come from one version", async (t) => {
  const index = Buffer.from(JSON.stringify({ weight_map: { table: "shard.safetensors" } }));
  const storage = await redirecting(t, ({ url }) => {
    storage.file = url.endsWith(".json") ? index : FILE;
  });
  let versionOf = () => 1;
  const latest = await redirecting(
    t,
    ({ url }) => new URL(`/v${versionOf()}${url}`, storage.url).href,
  );
  const open = () => openTable(new URL("model.safetensors.index.json", latest.url), SECRETS);
  assert.deepEqual((await (await open()).embedding([9])).toArray(), rowsOf([9]));
  assert.deepEqual([latest.keys.size, sentTo(storage)], [2, [[], []]]);

  latest.requests = [];
  versionOf = () => (latest.requests.length > 1 ? 2 : 1);
  await assert.rejects(open(), /the model moved while its files were being opened/);
});
