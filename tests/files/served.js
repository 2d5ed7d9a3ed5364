// A table whose values count up from 0, on a local server, and the ways that a reply can go wrong.
import assert from "node:assert/strict";
import { openTable } from "ndgather/files";
import { safetensorsHeader, serveDuring } from "../support/server.js";
import { range } from "../support/tensors.js";

export const [ROWS, COLUMNS, ROW_BYTES] = [400, 128, 512];
export const HEADER = safetensorsHeader("F32", [ROWS, COLUMNS], ROWS * ROW_BYTES);
export const VALUES = Float32Array.from(range(ROWS * COLUMNS));
export const FILE = Buffer.concat([HEADER, Buffer.from(VALUES.buffer)]);

/** Rows too far apart to share a request. */
export const SPREAD = range(64).map((i) => i * 6);

export const rowsOf = (ids) =>
  ids.map((id) => range(COLUMNS).map((column) => id * COLUMNS + column));
export const rangeOf = (first, last = first) =>
  `bytes=${HEADER.length + first * ROW_BYTES}-${HEADER.length + (last + 1) * ROW_BYTES - 1}`;

export const opened = async (t, settings, options) =>
  openedAt(await serveDuring(t, { file: FILE, ...settings }), options);

export async function openedAt(server, options) {
  const table = await openTable(server.url, options);
  /** Checks the rows, and gives the ranges that they took. */
  async function requestsFor(ids) {
    server.requests = [];
    assert.deepEqual((await table.embedding(ids)).toArray(), rowsOf(ids));
    return server.requests.toSorted();
  }
  return { server, table, requestsFor };
}

/** As long as FILE, and the same but for its last row. */
export const NEXT_FILE = Buffer.from(FILE).fill(0, FILE.length - ROW_BYTES);

/**
 * A server that redirects each request to `to(request)`, or serves FILE where that gives nothing.
 * Its `keys` are the paths that were sent an x-api-key, and its `tokens` those sent authorization.
 */
export async function redirecting(t, to = () => null, settings) {
  const [keys, tokens] = [new Set(), new Set()];
  function intercept(request, response) {
    if (request.method === "OPTIONS") return false;
    if (request.headers["x-api-key"]) keys.add(request.url);
    if (request.headers.authorization) tokens.add(request.url);
    const location = to(request);
    return location && response.writeHead(302, { location }).end();
  }
  return Object.assign(await serveDuring(t, { file: FILE, intercept, ...settings }), {
    keys,
    tokens,
  });
}

/** Bytes that are no part of the file. */
const page = (length) => Buffer.alloc(length, "<p>Sign in</p>");
const replace = (reply, status, headers, body) => Object.assign(reply, { status, headers, body });

/** Each is an `alter` for the server, and keeps a status of success. */
// prettier-ignore
export const LIES = {
  "a chunked page": (reply) => replace(reply, 200, {}, page(FILE.length + 9)),
  "a short page": (reply) => replace(reply, 200, { "content-length": 700 }, page(700)),
  "a page as long as the file": (reply) => replace(reply, 200, { "content-length": FILE.length }, page(FILE.length)),
  "a page as long as the range": (reply) => replace(reply, 200, {}, page(reply.body.length)),
  "a 206 that names no range": (reply) => replace(reply, 206, {}, page(reply.body.length)),
  "a 206 that is a page": (reply) => replace(reply, 206, { ...reply.headers, "content-type": "text/html" }, page(reply.body.length)),
  ...Object.fromEntries([["shorter", -9], ["longer", 9]].flatMap(([word, more]) => [true, false].map((isStated) => [
    `a ${isStated ? "" : "chunked "}206 ${word} than its range`,
    (reply) => {
      const body = page(reply.body.length + more);
      replace(reply, 206, { ...reply.headers, "content-length": isStated ? body.length : null }, body);
    },
  ]))),
};

const halfThen = (after) => (reply) =>
  Object.assign(reply, { body: reply.body.subarray(0, reply.body.length >> 1), after });
const refusal = (status) => (reply) => replace(reply, status, {}, page(20));

export const FAILURES = {
  ...Object.fromEntries([408, 429, 500, 503].map((status) => [`a ${status}`, refusal(status)])),
  "a reset": (_, request) => request.socket.destroy(),
  "a cut": halfThen("cut"),
  "a stall": halfThen("stall"),
};

/** Acts for the first `count` calls only. */
export const atFirst =
  (count, act) =>
  (...args) =>
    count-- > 0 && act(...args);

/**
 * A hub that wants authorization, and redirects to storage that refuses it. An address holds for one
 * `epoch`, for the range that was asked, and perhaps for one method.
 */
export async function behindHub(t, { signsMethod, refusesHead, everyReply } = {}) {
  const state = { epoch: 0, resolves: 0 };
  const signature = ({ method }, range) =>
    `?${new URLSearchParams({ Expires: state.epoch, Policy: range, Signature: signsMethod ? method : "" })}`;
  const storage = await serveDuring(t, {
    file: FILE,
    everyReply,
    intercept(request, response) {
      const { url, headers, method } = request;
      if (method === "OPTIONS") return false;
      const isSigned = ["any", headers.range].some((each) =>
        url.endsWith(signature(request, each)),
      );
      return (!isSigned || headers.authorization) && response.writeHead(403).end();
    },
  });
  function intercept(request, response) {
    if (request.method === "OPTIONS") return false;
    state.resolves++;
    if (!request.headers.authorization) return response.writeHead(401).end();
    if (refusesHead && request.method === "HEAD") return response.writeHead(405).end();
    const location = storage.url + signature(request, request.headers.range ?? "any");
    return response.writeHead(302, { location }).end();
  }
  return { state, storage, hub: await serveDuring(t, { intercept, everyReply }) };
}
