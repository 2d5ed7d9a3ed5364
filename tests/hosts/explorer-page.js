// Opens the explorer in a browser, and reads and types as a user does.
import assert from "node:assert/strict";
import { watchedPage } from "./browser.js";
import { serveRepository } from "./server.js";

export const PAGE = "/examples/explorer/";

/** Any console error fails the test. */
export async function openExplorer(browser, t, fragment = "", routes = {}) {
  const server = await serveRepository(routes);
  const { page, errors } = await watchedPage(browser);
  t.after(async () => {
    await page.close();
    server.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.origin + PAGE + fragment);
  await page.waitForSelector("#explorer", { visible: true });
  return page;
}

export const linkTo = (call, shape) => `#${new URLSearchParams({ call, shape, v: 2 })}`;
export const textOf = (page, selector) =>
  page.$eval(selector, (node) => node.value ?? node.innerText);
export const idsOf = (page, selector) =>
  page.$$eval(selector, (nodes) => nodes.map(({ id }) => id));
export const boxOf = (page, selector) =>
  page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
export const isShown = (page, selector) => page.$eval(selector, (node) => node.checkVisibility());
export const resultOf = (page) =>
  page.$$eval("#out .cell", (cells) => cells.map((cell) => cell.textContent).join(" "));
export const focusOf = (page) => page.evaluate(() => document.activeElement.id);
export const callBecomes = (page, call) =>
  page.waitForFunction((text) => document.querySelector("#call").value === text, {}, call);

export async function retype(page, selector, text) {
  await page.$eval(selector, (field) => (field.focus(), field.select()));
  await page.keyboard.type(text);
}

/** What a button puts on the clipboard. */
export async function copiedBy(page, selector) {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await page.click(selector);
  return page.evaluate("copied");
}
