// How the search page reads and keeps the visitor's own text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityViolations } from "./browser.js";
import {
  ROUNDING,
  corpusIs,
  isShown,
  manyLines,
  openSearch,
  paste,
  resultsOf,
  search,
  textOf,
} from "./semantic-search-page.js";

const boxText = (page) => page.$eval("#text", ({ value }) => value);

test("pasted lines become the corpus, until the sample is asked for again", async (t) => {
  const page = await openSearch(t);
  const sample = await search(page, "my pet");
  await paste(page, "Taxes rose again.\r\n\r\n  <b>The dog</b> chased a cat.\nzzyzxq\n");
  await corpusIs(page, "Searching 3 lines of your text, 1 with no known word");
  const results = await resultsOf(page);
  assert.equal(results.length, 3);
  assert.equal(results[0].sentence, "<b>The dog</b> chased a cat.");
  assert.equal(results.find(({ sentence }) => sentence === "zzyzxq").score, 0);
  assert.deepEqual(await accessibilityViolations(page), []);

  await page.click("#reset");
  await corpusIs(page, "of the sample");
  assert.deepEqual(await resultsOf(page), sample);

  assert.match(await boxText(page), /^Taxes rose again/);
  await page.click("#own");
  await corpusIs(page, "3 lines of your text");
  assert.deepEqual(await resultsOf(page), results);
});

test("a lone line finds itself, and one with no known word scores 0", async (t) => {
  const page = await openSearch(t);
  await search(page, "fresh bread");
  await paste(page, "fresh bread");
  await corpusIs(page, "Searching 1 line of your text");
  assert.ok(Math.abs((await resultsOf(page))[0].score - 1) < ROUNDING);
  await paste(page, "猫");
  await corpusIs(page, "1 with no known word");
  assert.deepEqual(await resultsOf(page), [{ line: 1, sentence: "猫", marked: [], score: 0 }]);
});

test("the page answers while it reads 20,000 lines, then finds any of them", async (t) => {
  const page = await openSearch(t);
  const lines = manyLines(20_000);
  const probe = await page.evaluateHandle(() => {
    const { document, MutationObserver } = globalThis;
    const textIn = (selector) => document.querySelector(selector).textContent;
    const seen = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        setTimeout(() => {
          document.querySelector("#suggestions button").click();
          resolve([textIn("#corpus"), textIn("#results li")]);
        });
      });
      observer.observe(document.querySelector("#corpus"), { childList: true });
    });
    return { seen };
  });
  await paste(page, lines.join("\n"));
  const [status, first] = await probe.evaluate(({ seen }) => seen);
  assert.match(status, /^Reading 20,000 lines/);
  assert.match(first, /chocolate cake/);

  await corpusIs(page, "Searching 20,000 lines of your text");
  assert.match(await page.$eval("#text", ({ placeholder }) => placeholder), /too long to show/);
  for (const line of [lines[0], lines[249], lines[250], lines.at(-1)]) {
    const [{ sentence, score }] = await search(page, line);
    assert.equal(sentence, line);
    assert.ok(Math.abs(score - 1) < ROUNDING);
  }
  await page.waitForSelector("#times ::-p-text(ms)");
  assert.match(await textOf(page, "#times"), /^ndgather: [\d.]+ ms · plain loop: [\d.]+ ms$/);
});

test("a button makes 20,000 lines from the sample", async (t) => {
  const page = await openSearch(t);
  await page.click("#enlarge");
  await corpusIs(page, "Searching 20,000 lines of paired sample sentences");
  assert.equal(await textOf(page, "#summary"), "Ranked 20,000 lines");
  assert.match((await resultsOf(page))[0].sentence, /Mars|Saturn/);
});

test("a newer text stops the reading of an older one, and neither is leaked", async (t) => {
  const page = await openSearch(t);
  const residentBytes = () =>
    page.evaluate(async () => (await import("ndgather")).memoryUsage().residentBytes);
  const before = await residentBytes();
  await paste(page, manyLines(20_000).join("\n"));
  await page.$eval("#clear", (button) => button.click());
  await paste(page, manyLines(19_999).join("\n"));
  await corpusIs(page, "Searching 19,999 lines");
  await page.click("#reset");
  await corpusIs(page, "of the sample");
  assert.equal(await residentBytes(), before);
});

for (const [size, lines] of [
  ["2 lines", ["The dog barked.", "Pay the invoice."]],
  ["3,001 lines", [...manyLines(3000), "Pay the invoice."]],
]) {
  test(`a text of ${size} outlives a reload, Back, a key press and Clear`, async (t) => {
    const page = await openSearch(t);
    async function assertKept() {
      await corpusIs(page, `Searching ${size} of your text`);
      assert.equal((await search(page, "invoice"))[0].line, lines.length);
    }
    await paste(page, lines.join("\n"));
    await assertKept();
    await page.reload();
    await assertKept();
    // With this listener the browser loads the page anew on Back, as it does when short of memory.
    await page.evaluate(() => globalThis.addEventListener("unload", () => {}));
    await Promise.all([page.waitForNavigation(), page.click("header a")]);
    await page.goBack();
    await assertKept();

    await page.click("#clear");
    await corpusIs(page, "of the sample");
    assert.equal(await page.evaluate(() => globalThis.sessionStorage.length), 0);
    await page.keyboard.type("x");
    await corpusIs(page, "Searching 1 line of your text");
    await page.click("#undo");
    await assertKept();

    await page.type("#text", " 4471");
    await search(page, "invoice 4471");
    await page.waitForSelector("#results mark::-p-text(4471)");
    assert.equal((await resultsOf(page))[0].line, lines.length);
  });
}

test("each text that was cleared can be brought back, and is found without its accents", async (t) => {
  const page = await openSearch(t);
  for (const text of ["Łódź Straße", "x"]) {
    await paste(page, text);
    await corpusIs(page, "1 line of your text");
    await page.click("#clear");
    await corpusIs(page, "of the sample");
  }
  for (const text of ["x", "Łódź Straße"]) {
    await page.click("#undo");
    assert.equal(await boxText(page), text);
  }
  await search(page, "lodz strasse");
  for (const word of ["Łódź", "Straße"])
    await page.waitForSelector(`#results mark::-p-text(${word})`);
});

test("a long paste over a text can be undone, and a second one is added to the first", async (t) => {
  const page = await openSearch(t);
  await paste(page, "my notes");
  await paste(page, manyLines(3000).join("\n"));
  await page.click("#undo");
  assert.equal(await boxText(page), "my notes");
  await page.click("#undo");
  await paste(page, manyLines(2000).join("\n"));
  await corpusIs(page, "Searching 5,000 lines of your text");
});

test("a text that the browser has no room to keep is searched, and leaving asks first", async (t) => {
  const page = await openSearch(t);
  await paste(page, "an older text");
  await corpusIs(page, "1 line of your text");
  assert.equal(await isShown(page, "#unkept"), false);
  await paste(page, `one${" ".repeat(6e6)}\ntwo`);
  await corpusIs(page, "2 lines of your text");
  assert.match(await textOf(page, "#unkept"), /lost if you reload/);
  assert.deepEqual(await accessibilityViolations(page), []);

  const dialogs = [];
  page.on("dialog", (dialog) => dialogs.push(dialog.type()) && dialog.accept());
  await page.reload();
  await corpusIs(page, "of the sample");
  assert.deepEqual([dialogs, await boxText(page)], [["beforeunload"], ""]);
});

test("where a site may store nothing, the page works and says so", async (t) => {
  const page = await openSearch(t);
  await page.evaluateOnNewDocument(() =>
    Object.defineProperty(globalThis, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await page.waitForSelector("#search", { visible: true });
  await paste(page, "my notes");
  await corpusIs(page, "1 line of your text");
  assert.equal(await isShown(page, "#unkept"), true);
});

test("a text too large for memory is reported, and stays in the box", async (t) => {
  const page = await openSearch(t);
  await page.evaluate(() => {
    globalThis.Float32Array = new Proxy(Float32Array, {
      construct: (Class, args) => (args[0] > 1e5 ? new Class(2 ** 50) : new Class(...args)),
    });
  });
  await paste(page, "rain\n".repeat(2000));
  await corpusIs(page, "no room for 2,000 lines");
  assert.equal(await boxText(page), "rain\n".repeat(2000));
});

test("1,000 lines from an input method are read once", async (t) => {
  const page = await openSearch(t);
  await page.evaluate(async () => {
    const { Corpus } = await import(new URL("corpus.js", globalThis.location.href));
    const { encode } = Corpus;
    globalThis.readings = 0;
    Corpus.encode = (...args) => (globalThis.readings++, encode(...args));
  });
  await page.focus("#text");
  await page.keyboard.sendCharacter(Array(1000).fill("rain").join("\n"));
  await corpusIs(page, "Searching 1,000 lines of your text");
  assert.equal(await page.evaluate(() => globalThis.readings), 1);
});
