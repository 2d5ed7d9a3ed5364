// The explorer's picture, URL and Copy link agree, whatever was done, in both browsers.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launchBrowser } from "./browser.js";
import {
  boxOf,
  callBecomes,
  copiedBy,
  focusOf,
  idsOf,
  isShown,
  linkTo,
  openExplorer,
  resultOf,
  retype,
  textOf,
} from "./explorer-page.js";

const viewOf = async (page) => ({
  call: await textOf(page, "#call"),
  shape: await textOf(page, "#shape"),
  problem: await textOf(page, "#problem"),
  lit: await idsOf(page, ".cell.lit"),
  current: await idsOf(page, ".cell.current"),
});

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launchBrowser(name)));
    after(() => browser?.close());
    const open = (t, fragment) => openExplorer(browser, t, fragment);

    /** Copies the link, and checks that a new page shows the same from it. */
    async function share(t, page) {
      const link = await copiedBy(page, "#share");
      assert.equal(link, await page.evaluate("location.href"));
      const [view, sentence] = [await viewOf(page), await textOf(page, "#sentence")];
      const other = await open(t, new URL(link).hash);
      assert.deepEqual(await viewOf(other), view);
      if (!view.problem) assert.equal(await textOf(other, "#sentence"), sentence);
      await page.bringToFront();
      return new URL(link).hash;
    }

    test("Copy link shares a cell of any grid", async (t) => {
      const page = await open(t, "#call=x[:,+[2,+0]]&shape=3,4&v=1");
      for (const [cell, ending] of [
        ["#x-6", "&grid=x&cell=6&v=1"],
        ["#x-1", "&grid=x&cell=1&v=1"],
        ["#index0-1", "&grid=index0&cell=1&v=1"],
        ["#out-3", "&shape=3,4&cell=3&v=1"],
      ]) {
        await page.click(cell);
        assert.ok((await share(t, page)).endsWith(ending), cell);
      }
    });

    test("Tab on its way to Copy link keeps the chosen cell", async (t) => {
      const page = await open(t);
      await page.click("#x-6");
      for (let presses = 0; (await focusOf(page)) !== "share"; presses++) {
        assert.ok(presses < 20);
        await page.keyboard.press("Tab");
      }
      assert.match(await share(t, page), /&grid=x&cell=6&/);
    });

    test("what the clipboard refuses is shown, and selected", async (t) => {
      const page = await open(t, linkTo("x[0]", "3"));
      await page.evaluate(() => {
        navigator.clipboard.writeText = () => Promise.reject(new Error());
      });
      await page.click("#copy-ONNX");
      await page.waitForSelector("#uncopied[open]");
      const selected = await page.$eval("#uncopied-text", (box) =>
        box.value.slice(box.selectionStart, box.selectionEnd),
      );
      assert.match(selected, /^# Needs onnxscript[^]*print/);
    });

    test("Copy link follows a refused index and its correction", async (t) => {
      const page = await open(t);
      await retype(page, "#index0-2", "9");
      await retype(page, "#index0-2", "1");
      assert.match(await share(t, page), /\[2,\+-1,\+1\].*&grid=index0&cell=2&v=2$/);
      assert.deepEqual(await idsOf(page, "#out .lit"), ["out-2", "out-5", "out-8"]);
      await retype(page, "#index0-0", "-");
      await share(t, page);
      assert.equal(await textOf(page, "#index0-0"), "2");
    });

    test("Copy link follows Play and Pause, in a read and in a write", async (t) => {
      for (const [call, reached] of [
        ["x[:]", "#out-2.lit"],
        ["x[[3, 3, 0, 1, 2, 4, 5, 6]] = 7", "#index0-1.lit"],
      ]) {
        const page = await open(t, linkTo(call, "30"));
        await page.click("#play");
        await page.waitForSelector(reached);
        await page.click("#play");
        assert.match(await share(t, page), /&cell=[1-9]/);
      }
    });

    test("Back shows the link's cell while an index cell has the focus", async (t) => {
      const page = await open(t, "#call=x[[2,+0]]&shape=3&cell=1&v=2");
      await retype(page, "#shape", "4");
      await retype(page, "#index0-0", "3");
      await page.evaluate(() => history.go(-2));
      await callBecomes(page, "x[[2, 0]]");
      assert.deepEqual(await idsOf(page, ".cell.lit"), ["x-0", "index0-1", "out-1"]);
      assert.equal(await textOf(page, "#index0-0"), "2");
      assert.equal(await share(t, page), "#call=x[[2,+0]]&shape=3&cell=1&v=2");
    });

    test("text that does not parse is kept, and nothing old passes for current", async (t) => {
      const page = await open(t);
      await retype(page, "#call", "i = [0, 1]\nx[i 77]");
      assert.match(await textOf(page, "#problem"), /^Line 2: x\[i 77\]/);
      assert.deepEqual(await idsOf(page, "#controls select:enabled, .cell:enabled"), []);
      assert.match(await textOf(page, "#rules"), /earlier call/);
      for (const part of ["#lines", "#modes", "#answers"]) {
        assert.equal(await isShown(page, part), false, part);
      }
      assert.match(await share(t, page), /^#call=i\+=\+\[0,\+1\]%0Ax\[i\+77\]&/);
      await retype(page, "#call", "x[[1]]");
      await retype(page, "#index0-0", "2");
      assert.equal(await resultOf(page), "18 19 20 21");
      assert.equal(await isShown(page, "#answers"), true);
    });

    test("the box grows and shrinks, and a snippet's own data sets the shape", async (t) => {
      const page = await open(t);
      const { height } = await boxOf(page, "#call");
      await retype(
        page,
        "#call",
        `# ${"long ".repeat(25)}\na = np.array([[5, 6], [7, 8]])\n\na[1]\n`,
      );
      assert.equal(await page.$eval("#call", (box) => box.scrollHeight - box.clientHeight), 0);
      assert.ok((await boxOf(page, "#call")).height > 3 * height);
      assert.deepEqual([await textOf(page, "#shape"), await resultOf(page)], ["2, 2", "7 8"]);
      assert.match(await textOf(page, "#shape-label"), /from the code/);
      assert.match(await textOf(page, "#x figcaption"), /^a shape 2 × 2/);
      await share(t, page);
      await retype(page, "#call", "x[0]");
      assert.deepEqual(
        [await textOf(page, "#shape"), (await boxOf(page, "#call")).height],
        ["3, 4", height],
      );
    });

    test("long numbers can be read on a phone", async (t) => {
      const call = "a = jnp.array([-12345, 0.125, 1e21])\na.at[jnp.array([-12345, 1])].set(-12345)";
      const page = await open(t, linkTo(call, "3"));
      await page.setViewport({ width: 360, height: 740 });
      assert.equal(await textOf(page, "#index0-0"), "-12345");
      const clipped = await page.$$eval(".cell", (cells) =>
        cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 4).map(({ id }) => id),
      );
      assert.deepEqual(clipped, []);
      const [frame, label] = [await boxOf(page, ".path rect"), await boxOf(page, ".path text")];
      assert.ok(label.width > 6 * 6 && label.width <= frame.width, `${label.width}`);
    });
  });
}
