import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { accessibilityViolations, launchBrowser, watchedPage } from "./browser.js";
import { serveRepository } from "./server.js";

const PAGE = "/examples/semantic-search/";
const SENTENCES = `${PAGE}sentences.txt`;
const VECTORS = "/examples/glove/vectors.safetensors";
const WORDS = "/examples/glove/words.txt";

const browser = await launchBrowser("chromium");
after(() => browser.close());

const fileAt = (path) => readFileSync(new URL(`../..${path}`, import.meta.url));
const answer = (status, body) => (_, response) => response.writeHead(status).end(body);

async function visit(t, path, routes) {
  const server = await serveRepository(routes);
  t.after(() => server.close());
  const { page, errors } = await watchedPage(browser);
  t.after(() => page.close());
  await page.goto(server.origin + path);
  return { page, errors };
}

/** Opens the page and waits for the search. Any console error fails the test. */
async function openSearch(t, routes) {
  const { page, errors } = await visit(t, PAGE, routes);
  t.after(() => assert.deepEqual(errors, []));
  await page.waitForSelector("#search", { visible: true });
  return page;
}

const textOf = async (page, selector) =>
  (await page.waitForSelector(selector, { visible: true })).evaluate((node) => node.innerText);
const isShown = (page, selector) => page.$eval(selector, (node) => node.checkVisibility());
const resultsOf = (page) =>
  page.$$eval("#results li", (items) =>
    items.map(({ firstChild, lastChild }) => ({
      sentence: firstChild.textContent,
      score: Number(lastChild.value),
    })),
  );

async function search(page, query) {
  await page.click("#query", { count: 3 });
  await page.keyboard.press("Backspace");
  await page.keyboard.sendCharacter(query);
  return resultsOf(page);
}

test("the front page leads to a search that has already run, with nothing from elsewhere", async (t) => {
  const { page, errors } = await visit(t, "/examples/");
  assert.deepEqual(await accessibilityViolations(page), []);
  await Promise.all([page.waitForNavigation(), page.click("a ::-p-text(Semantic search)")]);

  assert.match(await textOf(page, "#summary"), /^Ranked \d{3} sentences in \d+\.\d ms$/);
  assert.match((await resultsOf(page))[0].sentence, /Mars/);
  assert.equal(await isShown(page, "#loading"), false);
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).origin),
  );
  assert.deepEqual([...new Set(fetched)], [new URL(page.url()).origin]);
  assert.deepEqual(errors, []);
});

test("ranks first a sentence that shares only its meaning with the query", async (t) => {
  const page = await openSearch(t);
  const firsts = {
    "something sweet for dessert": /chocolate cake/,
    "crime and punishment": /guilty of murder/,
    "a concert": /encore/,
    "my computer": /laptop|servers/,
  };
  for (const [query, expected] of Object.entries(firsts)) {
    const results = await search(page, query);
    assert.match(results[0].sentence, expected);
    assert.deepEqual(
      results,
      results.toSorted((a, b) => b.score - a.score),
    );
  }
});

test("the first and last sentences each find themselves, with a cosine of 1", async (t) => {
  const page = await openSearch(t);
  const sentences = String(fileAt(SENTENCES)).trim().split(/\r?\n/);
  for (const sentence of [sentences[0], sentences.at(-1)]) {
    const [first] = await search(page, sentence);
    assert.equal(first.sentence, sentence);
    assert.ok(Math.abs(first.score - 1) < 1e-5);
  }
});

test("a suggestion becomes the query", async (t) => {
  const page = await openSearch(t);
  await page.click("button ::-p-text(dessert)");
  assert.match(await page.$eval("#query", ({ value }) => value), /dessert/);
  assert.match((await resultsOf(page))[0].sentence, /cake/);
});

test("unknown words are listed once, and do not change the ranking", async (t) => {
  const page = await openSearch(t);
  const plain = await search(page, "cafe owner");
  assert.deepEqual(await search(page, "a CAFÉ’s owner!"), plain);
  assert.equal(await isShown(page, "#unknown"), false);
  assert.deepEqual(await search(page, "zzyzxq cafe 猫 owner zzyzxq"), plain);
  assert.equal(await textOf(page, "#unknown"), "Unknown words, left out: zzyzxq, 猫");
});

test("a query with no known word gives a hint and no results", async (t) => {
  const page = await openSearch(t);
  for (const query of ["zzyzxq", " ", "?!"]) {
    assert.deepEqual(await search(page, query), []);
    assert.match(await textOf(page, "#summary"), /^Type an English word/);
  }
});

test("markup in a query or a sentence stays text", async (t) => {
  const markup = "<mark>kitten</mark> &amp; <zzyzxq>";
  const page = await openSearch(t, { [SENTENCES]: answer(200, `${markup}\nIt rained.\n`) });
  assert.equal((await search(page, markup))[0].sentence, markup);
  assert.match(await textOf(page, "#unknown"), /zzyzxq/);
  assert.equal(await page.$("mark, zzyzxq"), null);
});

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

const FAILURES = [
  ["a missing table", VECTORS, answer(404), /vectors\.safetensors.*404/],
  ["a table cut short", VECTORS, answer(200, fileAt(VECTORS).subarray(0, 1e6)), /cut short/],
  ["missing sentences", SENTENCES, answer(500), /sentences\.txt.*500/],
  ["the wrong word list", WORDS, answer(200, "one\ntwo\n"), /40000 words, not 2/],
  ["a missing library", "/js/index.js", answer(404), /root of the repository/],
];
for (const [name, path, route, cause] of FAILURES) {
  test(`${name} gives a message in place of the search`, async (t) => {
    const { page } = await visit(t, PAGE, { [path]: route });
    assert.match(await textOf(page, "#failure"), cause);
    assert.equal(await isShown(page, "#loading"), false);
    assert.equal(await isShown(page, "#search"), false);
    assert.deepEqual(await accessibilityViolations(page), []);
  });
}

for (const scheme of ["light", "dark"]) {
  test(`the ${scheme} page is accessible, and fits a phone`, async (t) => {
    const page = await openSearch(t);
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    await page.setViewport({ width: 320, height: 640 });
    await search(page, `kitten ${"z".repeat(200)}`);
    assert.deepEqual(await accessibilityViolations(page), []);
    assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth));
  });
}
