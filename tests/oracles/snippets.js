// Reads snippets.txt, whose opening lines describe it.
import { readFileSync } from "node:fs";

const file = readFileSync(new URL("snippets.txt", import.meta.url), "utf8");

export const SNIPPETS = file
  .split(/^== /m)
  .slice(1)
  .map((section) => {
    const [, title, framework, sizes, text] = section.match(/^((\w+)([\d, ]*): .*)\n([^]*)/);
    const shape = sizes ? sizes.split(",").map(Number) : undefined;
    return { title, framework, shape, text: text.trim(), isSnippet: true };
  });
