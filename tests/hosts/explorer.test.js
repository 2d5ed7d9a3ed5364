import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { LESSONS } from "../../examples/explorer/model/lessons.js";
import { accessibilityViolations, launchBrowser, watchedPage } from "./browser.js";
import { serveRepository } from "./server.js";

const PAGE = "/examples/explorer/";
const FIRST_SENTENCE = "out[0, 1] = x[0, indices[1]] = x[0, -1 → 3] = 13";

const browser = await launchBrowser("chromium");
after(() => browser.close());

/** Opens the page. Any console error fails the test. */
async function open(t, fragment = "", routes = {}) {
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

const textOf = (page, selector) => page.$eval(selector, (node) => node.value ?? node.innerText);
const idsOf = (page, selector) => page.$$eval(selector, (nodes) => nodes.map(({ id }) => id));
const resultOf = (page) =>
  page.$$eval("#out .cell", (cells) => cells.map((cell) => cell.textContent).join(" "));
const focusOf = (page) => page.evaluate(() => document.activeElement.id);
const callBecomes = (page, call) =>
  page.waitForFunction((text) => document.querySelector("#call").value === text, {}, call);

async function retype(page, selector, text) {
  await page.$eval(selector, (field) => (field.focus(), field.select()));
  await page.keyboard.type(text);
}

test("it opens on a working example, under a strict content security policy", async (t) => {
  const source = readFileSync(new URL(`../..${PAGE}index.html`, import.meta.url), "utf8");
  const [, importMap] = source.match(/"importmap">(.*?)<\/script>/s);
  const hash = createHash("sha256").update(importMap).digest("base64");
  const policy = `default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval' 'sha256-${hash}'`;
  const page = await open(t, "", {
    [PAGE]: (_, response, next) => (response.setHeader("Content-Security-Policy", policy), next()),
  });
  assert.equal(await textOf(page, "#sentence"), FIRST_SENTENCE);
  assert.match(await textOf(page, "#answers"), /Error.*PyTorch.*index -1.*Undefined.*TVM/s);
});

test("pointing at or arrowing to a cell lights its partners", async (t) => {
  const page = await open(t);
  await page.hover("#x-6");
  assert.deepEqual(await idsOf(page, ".cell.lit"), ["x-6", "operand0-0", "out-3"]);
  await page.hover("#x-1");
  assert.match(await textOf(page, "#sentence"), /No element of out comes from x\[0, 1\]/);
  await page.click("#operand0-0");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await idsOf(page, "#out .lit"), ["out-1", "out-4", "out-7"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await idsOf(page, ".cell.lit"), ["x-6", "operand0-0", "out-3"]);
  await page.reload();
  assert.deepEqual(await idsOf(page, "#out .lit"), ["out-3"]);
});

test("Play walks the result", async (t) => {
  const page = await open(t);
  await page.click("#play");
  await page.waitForSelector("#out-3.lit");
  await page.click("#play");
  assert.equal(await page.$eval("#play", (button) => button.textContent), "Play");
});

test("a bad index is marked, and keeps the focus and the last picture", async (t) => {
  const page = await open(t);
  const placeOfCell = () =>
    page.$eval("#operand0-1", (cell) => JSON.stringify(cell.getBoundingClientRect()));
  const [result, place] = [await resultOf(page), await placeOfCell()];
  for (const [text, message] of [
    ["-", /whole number/],
    ["-9", /^IndexError: take: index -9 at indices\[1\]/],
  ]) {
    await retype(page, "#operand0-1", text);
    assert.match(await textOf(page, "#problem"), message);
    assert.deepEqual(await idsOf(page, ".cell[aria-invalid]"), ["operand0-1"]);
    assert.deepEqual(
      [await focusOf(page), await resultOf(page), await placeOfCell()],
      ["operand0-1", result, place],
    );
  }
  await page.select("#mode", '"clip"');
  assert.equal(await textOf(page, "#call"), 'take(x, [2, -9, 0], { axis: 1, mode: "clip" })');
  assert.equal(await resultOf(page), "12 10 10 16 14 14 20 18 18");
  assert.deepEqual(await idsOf(page, '[aria-invalid="true"]'), []);
});

test("a mistake or a large tensor gets a message", async (t) => {
  const page = await open(t);
  await retype(page, "#call", "x[0 77]");
  assert.equal(await textOf(page, "#problem mark"), "77");
  assert.equal(await resultOf(page), "12 13 10 16 17 14 20 21 18");
  await retype(page, "#call", "x[0]");
  await retype(page, "#shape", "1000, 1000");
  assert.match(await textOf(page, "#problem"), /too large to draw/);
  assert.equal(await page.$eval("#tensors", (node) => node.hidden), true);
});

test("the field says where the picture differs from the framework", async (t) => {
  const page = await open(t);
  await retype(page, "#call", "F.nll_loss(x, [2,-100,0])");
  assert.equal(await resultOf(page), "-12 0 -18");
  assert.match(await textOf(page, "#message"), /terms.*their mean/);
  await retype(page, "#call", "torch.take_along_dim(x, [[0,7]], dim=1)");
  assert.match(await textOf(page, "#message"), /index 7.*PyTorch 2.10 itself wraps/s);
});

test("on a phone, a lesson's text and the chosen cell are in view", async (t) => {
  const page = await open(t);
  await page.setViewport({ width: 375, height: 700 });
  const boxOf = (selector) => page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
  await page.click("#lesson-axis-order");
  await page.waitForSelector("#lesson", { visible: true });
  const { top, bottom } = await boxOf("#lesson");
  assert.ok(top >= 0 && bottom <= 700);
  await retype(page, "#shape", "60");
  await retype(page, "#call", "take(x, [50])");
  assert.equal(await page.$eval("#lesson", (node) => node.hidden), true);
  for (const selector of ["#x-50", ".path.lit"]) {
    const { left, right } = await boxOf(selector);
    assert.ok(left >= 0 && right <= 375, selector);
  }
});

test("every operation in the menu gives a picture", async (t) => {
  const page = await open(t, "#call=x[0]&shape=3,4&v=1");
  for (const name of await page.$$eval("#operation option", (all) =>
    all.map(({ value }) => value),
  )) {
    await page.select("#operation", "compress");
    await page.select("#operation", name);
    assert.equal(await textOf(page, "#problem"), "", name);
  }
});

test("Back steps through edits, not keystrokes", async (t) => {
  const page = await open(t);
  const first = await textOf(page, "#call");
  await retype(page, "#call", "x[0]  \n");
  await retype(page, "#shape", "2, 2, 2, 2");
  assert.match(page.url(), /#call=x\[0\]\+\+&shape=2,2,2,2&/);
  await page.click("#lesson-diagonal");
  await callBecomes(page, LESSONS[3].steps[0].call);
  assert.equal(await focusOf(page), "lesson-diagonal");
  await page.goBack();
  await callBecomes(page, "x[0]  ");
  await page.goBack();
  await page.goBack();
  await callBecomes(page, first);
  assert.equal(await textOf(page, "#sentence"), FIRST_SENTENCE);
});

test("text from a link stays text, and a damaged link says so", async (t) => {
  const markup = "<img src=nowhere>";
  const call = encodeURIComponent(`take(x, [0], mode="${markup}")`);
  const page = await open(t, `#call=${call}&shape=3&v=1`);
  assert.ok((await textOf(page, "#problem")).includes(markup));
  assert.equal(await page.$("img"), null);
  await page.evaluate(() => (location.hash = "call=x[0"));
  await page.waitForSelector("#notice", { visible: true });
  assert.equal(await textOf(page, "#sentence"), FIRST_SENTENCE);
});

test("a line of code can be copied", async (t) => {
  const page = await open(t);
  await page.evaluate(
    () => (navigator.clipboard.writeText = async (text) => (window.copied = text)),
  );
  await page.click("#copy-NumPy");
  assert.equal(await page.evaluate("copied"), "np.take(x, np.array([2, -1, 0]), axis=1)");
});

for (const [scheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`every lesson fits and passes axe-core, ${scheme}, at ${width} pixels`, async (t) => {
    const page = await open(t);
    await page.setViewport({ width, height: 800 });
    await page.emulateMediaFeatures([
      { name: "prefers-color-scheme", value: scheme },
      { name: "prefers-reduced-motion", value: "reduce" },
    ]);
    for (const { id, steps } of LESSONS) {
      await page.click(`#lesson-${id}`);
      await callBecomes(page, steps[0].call);
      assert.equal(await page.evaluate("scrollY"), 0);
      // Two of the second steps are errors.
      await page.click("#step-1");
      await callBecomes(page, steps[1].call);
      assert.deepEqual(await accessibilityViolations(page), [], id);
      assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width, id);
    }
  });
}
