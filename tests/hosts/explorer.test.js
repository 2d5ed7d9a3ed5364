import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { LESSONS } from "../../examples/explorer/model/lessons.js";
import { accessibilityViolations, launchBrowser } from "./browser.js";
import {
  PAGE,
  boxOf,
  callBecomes,
  copiedBy,
  focusOf,
  idsOf,
  linkTo,
  openExplorer,
  resultOf,
  retype,
  textOf,
} from "./explorer-page.js";

const FIRST_SENTENCE = "out[0, 1] = x[0, indices[1]] = x[0, -1 → 3] = 13";

const browser = await launchBrowser("chromium");
after(() => browser.close());

const open = (...args) => openExplorer(browser, ...args);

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
  assert.deepEqual(await idsOf(page, ".cell.lit"), ["x-6", "index0-0", "out-3"]);
  await page.hover("#x-1");
  assert.match(await textOf(page, "#sentence"), /No element of out comes from x\[0, 1\]/);
  await page.click("#index0-0");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await idsOf(page, "#out .lit"), ["out-1", "out-4", "out-7"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await idsOf(page, ".cell.lit"), ["x-6", "index0-0", "out-3"]);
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
    page.$eval("#index0-1", (cell) => JSON.stringify(cell.getBoundingClientRect()));
  const [result, place] = [await resultOf(page), await placeOfCell()];
  for (const [text, message] of [
    ["-", /whole number/],
    ["-9", /^IndexError: take: index -9 at indices\[1\]/],
  ]) {
    await retype(page, "#index0-1", text);
    assert.match(await textOf(page, "#problem"), message);
    assert.deepEqual(await idsOf(page, ".cell[aria-invalid]"), ["index0-1"]);
    assert.deepEqual(
      [await focusOf(page), await resultOf(page), await placeOfCell()],
      ["index0-1", result, place],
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
  assert.match(await textOf(page, "#message"), /PyTorch 2.10 wraps/);
  assert.equal(await resultOf(page), "10 13 14 17 18 21");
});

test("a write shows before, values and after, and what is lost", async (t) => {
  const page = await open(t, linkTo('put(x, [2, 7, -1], [4, 5, 6], { mode: "fill" })', "3"));
  assert.match(await textOf(page, "#tensors"), /x before.*indices.*values.*x after/s);
  assert.equal(await resultOf(page), "10 11 6");
  assert.deepEqual(await idsOf(page, '.cell.written[data-hits="×2"]'), ["out-2"]);
  assert.deepEqual(await idsOf(page, ".cell.lost"), ["values-0", "values-1"]);
  await page.hover("#out-2");
  assert.deepEqual(await idsOf(page, ".cell.lit"), [
    "x-2",
    "index0-0",
    "index0-2",
    "values-0",
    "values-2",
    "out-2",
  ]);
  await page.hover("#values-1");
  assert.match(await textOf(page, "#sentence"), /5 is dropped/);
  assert.match(await textOf(page, "#lines figcaption"), /7 → drop/);
  assert.doesNotMatch(await textOf(page, "#modes tr:last-child"), /fill/);
  assert.match(await page.$eval("#operation :checked", (each) => each.parentNode.label), /^Writes/);
});

test("the picture says whose rules it follows", async (t) => {
  const page = await open(t, linkTo("x[0, :, torch.tensor([0, 1])]", "2,3,4"));
  assert.match(await textOf(page, "#rules"), /PyTorch/);
  assert.equal(await resultOf(page), "10 11 14 15 18 19");
});

for (const [width, height] of [
  [390, 844],
  [360, 740],
]) {
  test(`at ${width} × ${height}, each lesson's steps and outcome are in view`, async (t) => {
    const page = await open(t);
    await page.setViewport({ width, height });
    for (const { id, steps } of LESSONS) {
      await page.click(`#lesson-${id}`);
      for (const [i, { call }] of steps.entries()) {
        if (i) await page.click(`#step-${i}`);
        await callBecomes(page, call);
        const outcome = (await textOf(page, "#problem")) ? "#problem" : "#out";
        const [{ top }, { bottom }] = [await boxOf(page, "#steps"), await boxOf(page, outcome)];
        assert.ok(top >= 0 && bottom > top && bottom <= height, `${call} ends at ${bottom}`);
      }
    }
  });
}

test("on a phone, the chosen cell is in view", async (t) => {
  const page = await open(t);
  await page.setViewport({ width: 375, height: 700 });
  await page.click("#lesson-axis-order");
  await page.waitForSelector("#lesson-text", { visible: true });
  await retype(page, "#shape", "60");
  await retype(page, "#call", "take(x, [50])");
  assert.equal(await page.$eval("#lesson", (node) => node.hidden), true);
  for (const selector of ["#x-50", ".path.lit"]) {
    const { left, right } = await boxOf(page, selector);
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
  await retype(page, "#call", "x[0]  ");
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

test("Copy gives a whole program", async (t) => {
  const page = await open(t);
  const program = await copiedBy(page, "#copy-NumPy");
  assert.match(program, /^# Needs numpy\.\nimport numpy as np\n.*\nx = /s);
  assert.ok(program.includes("np.take(x, np.array([2, -1, 0]), axis=1)"));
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
