// Opens the search page in Chromium, and does there what a visitor would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launchBrowser, watchedPage } from "./browser.js";
import { serveRepository } from "./server.js";

export const PAGE = "/examples/semantic-search/";
export const SENTENCES = `${PAGE}sentences.txt`;
export const VECTORS = "/examples/glove/vectors.safetensors";
export const WORDS = "/examples/glove/words.txt";

const browser = await launchBrowser("chromium");
after(() => browser.close());

export const fileAt = (path) => readFileSync(new URL(`../..${path}`, import.meta.url));
export const answer = (status, body) => (_, response) => response.writeHead(status).end(body);

export async function visit(t, path, routes) {
  const server = await serveRepository(routes);
  t.after(() => server.close());
  const { page, errors } = await watchedPage(browser);
  t.after(() => page.close());
  await page.goto(server.origin + path);
  return { page, errors };
}

/** Opens the page and waits for the search. Any console error fails the test. */
export async function openSearch(t, routes) {
  const { page, errors } = await visit(t, PAGE, routes);
  t.after(() => assert.deepEqual(errors, []));
  await page.waitForSelector("#search", { visible: true });
  return page;
}

export const textOf = async (page, selector) =>
  (await page.waitForSelector(selector, { visible: true })).evaluate((node) => node.innerText);
export const isShown = (page, selector) => page.$eval(selector, (node) => node.checkVisibility());
export const resultsOf = (page) =>
  page.$$eval("#results li", (items) =>
    items.map((item) => ({
      line: Number(item.firstChild.textContent.replace("Line ", "")),
      sentence: item.querySelector(".passage").textContent,
      marked: Array.from(item.querySelectorAll("mark"), (mark) => mark.textContent),
      score: Number(item.querySelector("data")?.value),
    })),
  );

export async function search(page, query) {
  await page.click("#query", { count: 3 });
  await page.keyboard.press("Backspace");
  await page.keyboard.sendCharacter(query);
  return resultsOf(page);
}

/** Replaces the box's text through the clipboard, as a visitor would. */
export async function paste(page, text) {
  const { origin } = new URL(page.url());
  await browser.defaultBrowserContext().overridePermissions(origin, ["clipboard-sanitized-write"]);
  await page.focus("#text");
  await page.evaluate((copied) => globalThis.navigator.clipboard.writeText(copied), text);
  await page.$eval("#text", (box) => box.select());
  await page.keyboard.press("Shift", { commands: ["Paste"] });
}

export const corpusIs = (page, text) => page.waitForSelector(`#corpus ::-p-text("${text}")`);

const vocabulary = String(fileAt(WORDS)).trim().split(/\r?\n/);
const plainWords = vocabulary.filter((word) => /^[a-z]{3,}$/.test(word));
/** Distinct lines of five to nine words. */
export const manyLines = (count) =>
  Array.from({ length: count }, (_, line) =>
    Array.from(
      { length: 5 + (line % 5) },
      (_, i) => plainWords[(line * (2 * i + 1) + 977 * i) % plainWords.length],
    ).join(" "),
  );

/** What rounding to int8 may take from a cosine of 1. */
export const ROUNDING = 1e-4;
