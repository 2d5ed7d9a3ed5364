// What the search page finds, and how it shows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { passagesOf } from "../../examples/semantic-search/lines.js";
import { rankByLoop } from "../../examples/semantic-search/plain-loop.js";
import { accessibilityViolations } from "./browser.js";
import {
  ROUNDING,
  SENTENCES,
  corpusIs,
  fileAt,
  isShown,
  openSearch,
  paste,
  resultsOf,
  search,
  textOf,
  visit,
} from "./semantic-search-page.js";

test("the front page leads to a search that has already run, with nothing from elsewhere", async (t) => {
  const { page, errors } = await visit(t, "/examples/");
  assert.deepEqual(await accessibilityViolations(page), []);
  await Promise.all([page.waitForNavigation(), page.click("a ::-p-text(Semantic search)")]);

  assert.match(await textOf(page, "#summary"), /^Ranked \d{3} lines$/);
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
    assert.ok(Math.abs(first.score - 1) < ROUNDING);
  }
});

test("a suggestion becomes the query", async (t) => {
  const page = await openSearch(t);
  await page.click("button ::-p-text(dessert)");
  assert.match(await page.$eval("#query", ({ value }) => value), /dessert/);
  assert.match((await resultsOf(page))[0].sentence, /cake/);
});

test("unknown words that no line has are listed once, and do not change the ranking", async (t) => {
  const page = await openSearch(t);
  const plain = await search(page, "cafe owner");
  assert.deepEqual(await search(page, "CAFÉ’s owner!"), plain);
  assert.equal(await isShown(page, "#unknown"), false);
  assert.deepEqual(await search(page, "zzyzxq cafe 猫 owner zzyzxq"), plain);
  assert.equal(await textOf(page, "#unknown"), "Looked for by spelling only: zzyzxq, 猫");
});

test("a query that finds nothing says why", async (t) => {
  const page = await openSearch(t);
  for (const [query, summary] of [
    ["zzyzxq", /^No line has your words/],
    [" ", /^Type a word/],
    ["?!", /^Type a word/],
  ]) {
    assert.deepEqual(await search(page, query), []);
    assert.match(await textOf(page, "#summary"), summary);
    assert.equal(await isShown(page, "#more"), false);
  }
});

/** Opens the page, and waits until it searches these lines. */
async function openWith(t, lines) {
  const page = await openSearch(t);
  await paste(page, lines.join("\n"));
  await corpusIs(page, "of your text");
  return page;
}

test("a word that the table lacks finds its lines, by number, and only those", async (t) => {
  const page = await openWith(t, [
    "Send the Invoice to Siobhán O’Brien.",
    "",
    "Order INV4471 came to $1,250.00 on 2031-05-17.",
    "Room 44710 has 250 beds and 1 door.",
    "我的猫很好",
    "The ﬁrst invoices went to ΟΔΥΣΣΕΑΣ.",
    "We can't find vitamin C.",
  ]);
  const expected = {
    invoice: ["1 Invoice", "6 invoice"],
    SIOBHAN: ["1 Siobhán"],
    4471: ["3 4471"],
    "1,250.00": ["3 1,250.00"],
    "2031-05-17": ["3 2031-05-17"],
    猫: ["5 猫"],
    οδυσσεας: ["6 ΟΔΥΣΣΕΑΣ"],
    "can’t": ["7 can't"],
    c: ["7 C"],
    "invoice 4471 inv4471": ["3 INV4471", "1 Invoice", "6 invoice"],
    447: [],
  };
  for (const [query, found] of Object.entries(expected)) {
    const results = (await search(page, query)).filter(({ marked }) => marked.length > 0);
    assert.deepEqual(
      results.map(({ line, marked }) => `${line} ${marked}`),
      found,
      query,
    );
  }
  assert.equal((await search(page, "invoice")).length, 2);
  assert.equal(await textOf(page, "#summary"), "Found 2 lines with your words");
  assert.deepEqual((await search(page, "o'brien's"))[0].marked, ["O’Brien"]);
  assert.deepEqual(await accessibilityViolations(page), []);
});

test("a line with the query's words comes before lines that are closer in meaning", async (t) => {
  const page = await openWith(t, [
    ...Array(20).fill("the puppy and the cat"),
    "Parliament debated taxes, budgets, tariffs, one kitten and interest rates.",
    "The invoice is late.",
  ]);
  for (const query of ["kitten", "the kitten"]) {
    const [first, second] = await search(page, query);
    assert.deepEqual([first.line, first.marked, second.line], [21, ["kitten"], 1]);
    assert.ok(first.score < second.score);
  }
  assert.equal(
    await textOf(page, "#summary"),
    "Ranked 22 lines, starting with 1 line with your words",
  );
  assert.equal((await search(page, "puppy invoice"))[0].line, 22);
});

test("a button shows the rest of the lines that were found", async (t) => {
  const page = await openWith(t, Array(70).fill(["invoice", "rain"]).flat());
  assert.equal((await search(page, "invoice")).length, 10);
  await page.click("#more");
  await page.click("#more");
  assert.deepEqual(
    (await resultsOf(page)).map(({ line }) => line),
    Array.from({ length: 70 }, (_, i) => 2 * i + 1),
  );
  assert.equal(await isShown(page, "#more"), false);
});

test("a long line shows the part that matches, by spelling or by meaning", async (t) => {
  const filler = "Parliament debated the budget again. ".repeat(40);
  const pets = "Our dog barked at the cat. ".repeat(12);
  const long = `Zzyzxq spoke. ${filler}The invoice came. ${filler}${pets}${filler}`;
  const page = await openWith(t, ["An invoice.", long]);
  for (const [query, part] of [
    ["invoice came", /^….*The invoice came.*…$/],
    ["kitten", /^….*Our dog barked.*…$/],
    ["invoice zzyzxq", /Zzyzxq|invoice/],
  ]) {
    const [{ line, sentence }] = await search(page, query);
    assert.equal(line, 2);
    assert.match(sentence, part);
    assert.ok(sentence.length <= 302);
  }
});

test("wherever a line with no spaces is cut, each word and character is whole in a passage", () => {
  const words = Array.from({ length: 500 }, (_, i) => `😀${i ** 3}.50;`);
  const texts = passagesOf({ number: 1, text: words.join("") }).map(({ text }) => text);
  assert.ok(texts.every((text) => text.length <= 300 && text.isWellFormed()));
  assert.deepEqual(
    words.filter((word) => !texts.some((text) => text.includes(word))),
    [],
  );
});

test("markup in a query or a line stays text", async (t) => {
  const markup = "<kbd>kitten</kbd> &amp; <zzyzxq>";
  const page = await openWith(t, [markup, "It rained."]);
  assert.equal((await search(page, markup))[0].sentence, markup);
  assert.match(await textOf(page, "#unknown"), /zzyzxq/);
  assert.equal(await page.$("kbd, zzyzxq"), null);
});

test("the plain loop ranks as a full sort does", () => {
  for (const [lines, columns] of [
    [300, 100],
    [300, 7],
    [3, 4],
  ]) {
    const vectors = Float32Array.from({ length: lines * columns }, (_, i) => (i ** 2 % 101) - 50);
    const query = Float32Array.from({ length: columns }, (_, i) => (i % 5) - 2);
    const dot = (row) => query.reduce((sum, q, i) => sum + q * vectors[row * columns + i], 0);
    const best = [...Array(lines).keys()].sort((a, b) => dot(b) - dot(a)).slice(0, 10);
    const { rows, scores } = rankByLoop(vectors, query, 10);
    assert.deepEqual([[...rows], [...scores]], [best, best.map(dot)]);
  }
});

test("the query outlives a reload, and follows the address", async (t) => {
  const page = await openSearch(t);
  const query = "cake & 100% #1 café";
  const results = await search(page, query);
  await page.reload();
  await page.waitForSelector("#search", { visible: true });
  assert.equal(await page.$eval("#query", ({ value }) => value), query);
  assert.deepEqual(await resultsOf(page), results);
  await page.evaluate(() => (globalThis.location.hash = "q=a+concert"));
  await page.waitForSelector("#results li:first-child ::-p-text(encore)");
});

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
