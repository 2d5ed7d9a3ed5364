// Each public function has a section that opens with a sentence and then an example.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as core from "ndgather";
import { PAGES } from "../support/manual.js";

const sections = [
  "api",
  "writes",
  "masks",
  "ordering",
  "positions",
  "embeddings",
  "search",
  "memory",
].flatMap((name) => PAGES.get(`docs/${name}.md`).split(/^#+ /m));

for (const name of Object.keys(core).filter((name) => /^[a-z]/.test(name))) {
  test(`the reference introduces ${name} with a sentence and an example`, () => {
    const section = sections.find((text) => new RegExp(`^\`${name}[\`(]`).test(text));
    assert.ok(section, "there is no such heading");
    const [opening, example = ""] = section.replace(/^<!--.*\n/gm, "").split("```");
    assert.match(opening, /^.+\n\n(.+\n)*.+\.\n\n$/, "one paragraph comes before the example");
    assert.match(example, new RegExp(`^js\n[^]*\\b${name}\\([^]*// =>`));
  });
}
