// The search page's main path in WebKit and Chromium, on a desk and on a phone.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { browserForSuite } from "./browser.js";
import { serveRepository } from "./server.js";

const PHONE = { width: 320, height: 640 };
const LEAST_TARGET = 40;

/** The controls that are too small for a finger. Links within a sentence are not counted. */
const smallTargets = (page) =>
  page.$$eval(
    "button, input, textarea, summary, a:not(p a, footer a)",
    (nodes, least) =>
      nodes
        .filter((node) => node.checkVisibility())
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < least)
        .map((node) => node.id || node.textContent),
    LEAST_TARGET,
  );

const waitForText = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.innerText.includes(text),
    {},
    selector,
    text,
  );

for (const name of ["webkit", "chromium"]) {
  describe(name, () => {
    const browser = browserForSuite(name);

    async function open(t, viewport, routes) {
      const server = await serveRepository(routes);
      const page = await browser().newPage();
      t.after(() => page.close().finally(server.close));
      async function goto(path) {
        const url = server.origin + path;
        if (viewport && name === "webkit") return page.gotoInFrame(url, viewport);
        if (viewport) await page.setViewport({ ...viewport, isMobile: true, hasTouch: true });
        return page.goto(url);
      }
      return { page, goto };
    }

    async function assertFitsPhone(page) {
      assert.deepEqual(await smallTargets(page), []);
      assert.equal(await page.$eval("html", (root) => root.scrollWidth), PHONE.width);
    }

    for (const [place, viewport] of Object.entries({ desk: null, phone: PHONE })) {
      test(`on a ${place}, the sample and a typed text are searched, and the text is kept`, async (t) => {
        const { page, goto } = await open(t, viewport);
        await goto("/examples/semantic-search/");
        await page.waitForSelector("#search", { visible: true });
        await waitForText(page, "#results li", "Mars");
        await page.click("#suggestions button");
        await waitForText(page, "#results li", "chocolate cake");
        await waitForText(page, "#times", "plain loop");
        if (viewport) await assertFitsPhone(page);

        await page.click("#text");
        await page.keyboard.type("It rained.");
        await page.keyboard.press("Enter");
        await page.keyboard.type("Pay invoice 4471.");
        await page.$eval("#query", (box) => (box.focus(), box.select()));
        await page.keyboard.type("4471");
        await waitForText(page, "#results li", "Line 2");
        await waitForText(page, "#results mark", "4471");

        await goto("/examples/");
        if (viewport) await assertFitsPhone(page);
        await goto("/examples/semantic-search/");
        await waitForText(page, "#corpus", "Searching 2 lines of your text");
        await page.click("#clear");
        await waitForText(page, "#corpus", "of the sample");
        await page.click("#enlarge");
        await waitForText(page, "#summary", "Ranked 20,000 lines");
        if (viewport) await assertFitsPhone(page);
        await page.click("#undo");
        await waitForText(page, "#corpus", "Searching 2 lines of your text");
        if (viewport) await assertFitsPhone(page);
      });
    }

    test("on a phone, a failure is shown with a button that fits a finger", async (t) => {
      const routes = {
        "/examples/glove/words.txt": (_, response) => response.writeHead(404).end(),
      };
      const { page, goto } = await open(t, PHONE, routes);
      await goto("/examples/semantic-search/");
      await page.waitForSelector("#failure", { visible: true });
      await waitForText(page, "#cause", "The list of words could not be loaded.");
      await assertFitsPhone(page);
    });
  });
}
