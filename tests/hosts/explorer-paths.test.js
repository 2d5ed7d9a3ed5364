// The explorer's main paths in every engine, by script alone, and its targets at a phone's width.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BROWSER_NAMES, browserForSuite } from "./browser.js";
import { PAGE, linkTo, openExplorer } from "./explorer-page.js";
import { serveRepository } from "./server.js";

/** In the page: sets a field as typing or a menu does, and reads what is then shown. */
function enter(id, value) {
  const field = document.getElementById(id);
  if (field.disabled) throw new Error(`${id} is disabled`);
  field.value = value;
  field.dispatchEvent(new Event(field.matches("select") ? "change" : "input", { bubbles: true }));
  const textOf = (selector) =>
    [...document.querySelectorAll(selector)].map((node) => node.textContent).join(" ");
  const parts = {
    result: "#out .cell",
    step: "#step",
    problem: "#problem",
    remarks: "#remarks",
    own: ".own b:has(small)",
  };
  return Object.fromEntries(
    Object.entries(parts).map(([name, selector]) => [name, textOf(selector)]),
  );
}

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    const browser = browserForSuite(name);

    test("a first choice, a pasted snippet, an edit, an error and a link", async (t) => {
      const [server, page] = [await serveRepository(), await browser().newPage()];
      t.after(() => page.close().finally(() => server.close()));
      const isDrawn = () => document.querySelector("#out .cell") !== null;
      await page.goto(server.origin + PAGE);
      await page.waitForFunction(isDrawn);
      const shown = (id, value) => page.evaluate(enter, id, value);

      const first = await shown("operation", "torch.gather");
      assert.deepEqual([first.problem, first.own], ["", "PyTorch your call"]);
      await shown("call", "");
      assert.match((await shown("operation", "np.take")).step, /^Line 1: np.take/);

      const setUp = "a = np.arange(12).reshape(3, 4)\nmask = a[:, 0] > 2\n";
      const masked = await shown("call", `${setUp}print(-a[mask])`);
      assert.deepEqual([masked.step, masked.result], ["Line 3: a[mask]", "4 5 6 7 8 9 10 11"]);
      assert.match(masked.remarks, /without the rest of its line/);
      assert.match(
        (await shown("call", `${setUp}j = [0, 7]\nprint(a[j])`)).problem,
        /^Line 4: .* at j\[1\]/,
      );
      assert.equal((await shown("index0-1", "2")).result, "0 1 2 3 8 9 10 11");
      assert.match((await shown("call", `x${"[:]".repeat(1500)}`)).problem, /chain up to 100/);

      await page.goto("about:blank");
      await page.goto(server.origin + PAGE + linkTo("x[[0, 0]] += 1", "3"));
      await page.waitForFunction(isDrawn);
      assert.equal((await shown("shape", "2")).result, "11 11");
    });

    if (name === "webkit") return;
    test("on a phone, everything that is pressed is 40 pixels each way", async (t) => {
      const page = await openExplorer(
        browser(),
        t,
        "#call=x[[0,+0]]+%2B=+1&shape=4&lesson=duplicates&v=2",
      );
      await page.setViewport({ width: 360, height: 740 });
      const small = await page.$$eval("main :is(a, button, input, select, textarea)", (nodes) =>
        nodes
          .filter(
            (node) => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 40,
          )
          .map((node) => node.id || node.textContent),
      );
      assert.deepEqual(small, []);
      assert.ok(await page.evaluate("document.documentElement.scrollWidth <= 360"));
    });
  });
}
