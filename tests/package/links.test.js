// The manual's links and anchors resolve, in a checkout and in the installed package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { PAGES, ROOT } from "../support/manual.js";

const withoutSamples = (text) => text.replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page's headings. A repeated one gets a number. */
function anchorsOf(text) {
  const anchors = [];
  for (const [, heading] of withoutSamples(text).matchAll(/^#+ (.+)$/gm)) {
    const words = heading.toLowerCase().replace(/\]\(.*?\)|[^\p{L}\p{N}_ -]/gu, "");
    const plain = words.replaceAll(" ", "-");
    let anchor = plain;
    for (let n = 1; anchors.includes(anchor); n++) anchor = `${plain}-${n}`;
    anchors.push(anchor);
  }
  return anchors;
}

/** A page's links and pictures, but for those on other sites. */
function linksOf(page) {
  const prose = withoutSamples(PAGES.get(page)).replace(/`[^`]*`/g, "");
  return [...prose.matchAll(/\]\(([^)\s]+)|^\[.+\]: (\S+)/gm)]
    .map(([, inline, defined]) => inline ?? defined)
    .filter((target) => !/^[a-z]+:/.test(target))
    .map((target) => {
      const [file, anchor] = target.split("#");
      return { target, anchor, path: file ? posix.join(posix.dirname(page), file) : page };
    });
}

function resolves({ path, anchor }) {
  const file = new URL(path, ROOT);
  return existsSync(file) && (!anchor || anchorsOf(readFileSync(file, "utf8")).includes(anchor));
}

for (const page of PAGES.keys()) {
  test(`every link and anchor of ${page} resolves`, () => {
    const broken = linksOf(page).filter((link) => !resolves(link));
    assert.deepEqual(broken, []);
  });
}

test("the README links to every page", () => {
  const linked = linksOf("README.md").map(({ path }) => path);
  const unlisted = [...PAGES.keys()].filter((page) => !linked.includes(page));
  assert.deepEqual(unlisted, ["README.md"]);
});

test("the package holds all that the pages link to, but for the large picture and the pages for contributors", () => {
  const listing = execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd: ROOT });
  const packed = JSON.parse(listing)[0].files.map(({ path }) => path);
  const linked = new Set([...PAGES.keys()].flatMap(linksOf).map(({ path }) => path));
  const absent = [...linked].filter((path) => !packed.includes(path));
  assert.deepEqual(absent.sort(), ["CONTRIBUTING.md", "docs/architecture.md", "docs/explorer.png"]);
});
