// How the search page loads, and what it says when it cannot.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { accessibilityViolations } from "./browser.js";
import {
  PAGE,
  SENTENCES,
  VECTORS,
  WORDS,
  answer,
  fileAt,
  isShown,
  openSearch,
  resultsOf,
  search,
  textOf,
  visit,
} from "./semantic-search-page.js";

test("text files with CRLF and a byte order mark read the same", async (t) => {
  const asWindows = (path) =>
    answer(200, `\ufeff${String(fileAt(path)).replace(/\r?\n/g, "\r\n")}`);
  const expected = await search(await openSearch(t), "the kitten");
  const page = await openSearch(t, {
    [WORDS]: asWindows(WORDS),
    [SENTENCES]: asWindows(SENTENCES),
  });
  assert.deepEqual(await search(page, "the kitten"), expected);
});

test("the bar follows the download, from a server that ignores Range", async (t) => {
  const bytes = fileAt(VECTORS);
  const network = new EventEmitter();
  const resumed = once(network, "resume");
  async function stallHalfway(_, response) {
    // With no length either, openTable would read to the end for it before any progress is told.
    response.writeHead(200, { "content-length": bytes.length });
    response.write(bytes.subarray(0, bytes.length / 2));
    await resumed;
    response.end(bytes.subarray(bytes.length / 2));
  }
  const { page, errors } = await visit(t, PAGE, { [VECTORS]: stallHalfway });

  await page.waitForSelector("#loaded ::-p-text(1.9 of 4.2 MB)", { visible: true });
  assert.ok(Math.abs((await page.$eval("#progress", ({ position }) => position)) - 0.46) < 0.02);
  assert.equal(await isShown(page, "#search"), false);
  assert.deepEqual(await accessibilityViolations(page), []);
  network.emit("resume");
  await page.waitForSelector("#search", { visible: true });
  assert.deepEqual(errors, []);
});

const WEB_PAGE = `<!doctype html>\n${"<p>Please sign in.</p>\n".repeat(200)}`;
const sendAsHtml = (_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end("Sign in.<br>\n".repeat(200));
const MISSING_PARTS = {
  [VECTORS]: "The meanings of the words",
  [WORDS]: "The list of words",
  [SENTENCES]: "The sample text",
  [`${PAGE}corpus.js`]: "Part of this page",
};
const FAILURES = [
  ["a missing table", VECTORS, answer(404), /vectors\.safetensors.*404/],
  ["a table cut short", VECTORS, answer(200, fileAt(VECTORS).subarray(0, 1e6)), /cut short/],
  ["a web page for the table", VECTORS, answer(200, WEB_PAGE), /HTML/],
  ["missing sentences", SENTENCES, answer(500), /sentences\.txt.*500/],
  ["the wrong word list", WORDS, answer(200, "one\ntwo\n"), /40000 words, not 2/],
  ["a web page for the word list", WORDS, answer(200, WEB_PAGE), /web page/],
  ["an empty sample", SENTENCES, answer(200, ""), /sentences\.txt: the file is empty/],
  ["a cut sample", SENTENCES, answer(200, "It rained.\nThe do"), /sentences\.txt: .* cut short/],
  ["a web page for the sample", SENTENCES, answer(200, WEB_PAGE), /web page/],
  ["a sample whose type is HTML", SENTENCES, sendAsHtml, /web page/],
  ["an apology for the sample", SENTENCES, answer(200, "Back soon.\n"), /or more, not 1/],
  ["a missing script", `${PAGE}corpus.js`, answer(404), /module/],
];
for (const [name, path, route, detail] of FAILURES) {
  test(`${name} gives a message in place of the search`, async (t) => {
    const { page } = await visit(t, PAGE, { [path]: route });
    assert.equal(await textOf(page, "#cause"), `${MISSING_PARTS[path]} could not be loaded.`);
    assert.doesNotMatch(await textOf(page, "#failure"), /http|module|\.txt|safetensors/i);
    await page.click("#failure summary");
    assert.match(await textOf(page, "#detail"), detail);
    assert.equal(await isShown(page, "#loading"), false);
    assert.equal(await isShown(page, "#search"), false);
    assert.deepEqual(await accessibilityViolations(page), []);
  });
}

test("only a page with no library says how to serve it", async (t) => {
  const { page } = await visit(t, PAGE, { "/js/index.js": answer(404) });
  assert.match(await textOf(page, "#how-to-serve"), /root of the repository/);
  await page.goto(new URL(`../..${PAGE}index.html`, import.meta.url).href);
  assert.match(await textOf(page, "#how-to-serve"), /make demo/);
});

/** Presses the button in a panel, and waits for the search. */
async function tryAgain(page, panel) {
  await Promise.all([page.waitForNavigation(), page.click(`${panel} .retry`)]);
  await page.waitForSelector("#search", { visible: true });
}

for (const path of [VECTORS, SENTENCES, "/js/index.js"]) {
  test(`after the connection for ${path} drops, a button tries again`, async (t) => {
    const routes = { [path]: (request) => request.socket.destroy() };
    const { page } = await visit(t, `${PAGE}#q=a+concert`, routes);
    await page.waitForSelector("#failure", { visible: true });
    await page.waitForNetworkIdle({ idleTime: 100, concurrency: 1 });
    assert.doesNotMatch(await textOf(page, "#failure"), /repository/);
    delete routes[path];
    await tryAgain(page, "#failure");
    assert.match((await resultsOf(page))[0].sentence, /encore/);
  });
}

test("while a script trickles in, the page does not say that nothing has arrived", async (t) => {
  const path = "/js/generated/core.js";
  const network = new EventEmitter();
  const resumed = once(network, "resume");
  function trickle(_, response) {
    response.writeHead(200, { "content-type": "text/javascript" });
    const timer = setInterval(() => response.write("\n"), 100);
    t.after(() => clearInterval(timer));
    resumed.then(() => (clearInterval(timer), response.end(fileAt(path))));
  }
  const { page, errors } = await visit(t, PAGE, { [path]: trickle });
  assert.match(await textOf(page, "#stalled"), /^This is taking a while/);
  assert.equal(await textOf(page, "#awaited"), "Loading the page");
  network.emit("resume");
  await page.waitForSelector("#search", { visible: true });
  assert.deepEqual(errors, []);
});

test("a stall is reported, with a button that tries again", async (t) => {
  const routes = { [VECTORS]: () => {} };
  const { page } = await visit(t, PAGE, routes);
  assert.match(await textOf(page, "#stalled"), /taking a while/);
  assert.deepEqual(await accessibilityViolations(page), []);
  delete routes[VECTORS];
  await tryAgain(page, "#stalled");
});

test("the demo's server leads from / to the examples, and adds a page's last slash", async (t) => {
  const server = spawn(process.execPath, ["examples/serve.js", "0"], {
    cwd: new URL("../..", import.meta.url),
  });
  t.after(() => server.kill());
  await once(server.stdout, "readable");
  const [origin] = /http:\/\/[^/]+/.exec(server.stdout.read());
  for (const [asked, reached, status] of [
    ["/", "/examples/", 200],
    ["/examples", "/examples/", 200],
    ["/examples/explorer?x=1", "/examples/explorer/?x=1", 200],
    ["/examples/semantic-search", PAGE, 200],
    ["/js/index.js", "/js/index.js", 200],
    ["/examples/missing", "/examples/missing", 404],
  ]) {
    const response = await fetch(origin + asked);
    await response.arrayBuffer();
    assert.deepEqual([response.url, response.status], [origin + reached, status]);
  }
  for (const [range, status] of Object.entries({ "9-3": 200, "-5": 200, "3-9": 206 })) {
    const response = await fetch(`${origin}/js/index.js`, { headers: { range: `bytes=${range}` } });
    await response.arrayBuffer();
    assert.equal(response.status, status);
  }
});
