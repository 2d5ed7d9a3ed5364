// Redirects in browsers, which show one only after they have followed it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FILE, NEXT_FILE, ROWS, redirecting, rowsOf } from "../files/served.js";
import { serveDuring } from "../support/server.js";
import { BROWSER_NAMES, browserForSuite } from "./browser.js";
import { ENTRY_FILES, createProject } from "./project.js";
import { serve } from "./server.js";

const project = await createProject();
project.write("index.html", "<!doctype html>");

/** Servers that would let a page send them either secret. */
const everyReply = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization, range, x-api-key",
  "access-control-expose-headers": "*",
};
const [TOKEN, KEY] = [{ authorization: "Bearer test" }, { "x-api-key": "test" }];

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    const browser = browserForSuite(name);

    /** Opens a page, and gives functions that open a table in it and read its last row. */
    async function visit(t, routes) {
      const { origin, close } = await serve(project.folder, routes);
      const page = await browser().newPage();
      t.after(() => page.close().finally(close));
      await page.goto(origin);
      const open = (url, headers) =>
        page.evaluate(
          async (entry, url, options) =>
            void (globalThis.table = await (await import(entry)).openTable(url, options)),
          new URL(ENTRY_FILES["ndgather/files"], origin).href,
          url,
          { headers, cacheBytes: 0, retries: 0 },
        );
      const read = () =>
        page.evaluate(async (id) => (await globalThis.table.embedding([id])).toArray(), ROWS - 1);
      return { open, read };
    }
    const LAST_ROW = rowsOf([ROWS - 1]);

    test("no header reaches the origin that another redirects to", async (t) => {
      const { open, read } = await visit(t);
      const away = await redirecting(t, undefined, { everyReply });
      const home = await redirecting(t, () => away.url, { everyReply });
      await assert.rejects(open(home.url, KEY), /a browser would pass x-api-key to any origin/);
      await open(home.url, TOKEN);
      assert.deepEqual(await read(), LAST_ROW);
      assert.deepEqual([home.keys.size, home.tokens.size], [1, 1]);
      assert.deepEqual([away.keys.size, away.tokens.size], [0, 0]);
    });

    test("a key is sent where there is no redirect, or one within the page's origin", async (t) => {
      const away = await redirecting(t, undefined, { everyReply });
      const to = (location) => (_, response) => response.writeHead(302, { location }).end();
      const { open, read } = await visit(t, {
        "/near": to("/keyed"),
        "/far": to(away.url),
        "/keyed": ({ headers }, response) =>
          response.writeHead(headers["x-api-key"] ? 200 : 401).end(FILE),
      });
      await assert.rejects(open("/far", KEY), /a browser would pass x-api-key/);
      assert.deepEqual(away.requests, []);
      for (const url of ["/near", away.url]) {
        await open(url, KEY);
        assert.deepEqual(await read(), LAST_ROW);
      }
      assert.equal(away.keys.size, 1);
    });

    test("a URL that moves never gives rows of both files", async (t) => {
      const { open, read } = await visit(t);
      const headers = { etag: '"1"' };
      const first = await serveDuring(t, { file: FILE, headers, everyReply });
      const second = await serveDuring(t, { file: NEXT_FILE, headers, everyReply });
      let current = first;
      await open((await redirecting(t, () => current.url, { everyReply })).url);
      current = second;
      assert.deepEqual(await read(), LAST_ROW);
      first.intercept = ({ method }, response) =>
        method !== "OPTIONS" && response.writeHead(404).end();
      await assert.rejects(read(), /leads to another address/);
    });
  });
}
