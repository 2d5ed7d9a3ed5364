// Reads tokens into the statements of a snippet.
import { attempt } from "../attempt.js";
import { Reader } from "./reader.js";
import { readBareTuple } from "./syntax.js";

/**
 * @import { Node } from "./syntax.js"
 * @import { Token } from "./tokens.js"
 * @typedef {{ type: "import", paths: [name: string, path: string][] }
 *   | { type: "noGradients" }
 *   | { type: "print", shown: Node[] }
 *   | { type: "assign", targets: Node[], sign?: Token, value: Node }} Statement
 *   A lone expression is an assignment with no targets.
 */

/** Statements that change no tensor, by how they begin. */
const IDLE =
  /^(assert |device = |(torch \. (cuda \. )?manual_seed|\w+ \. random \. (set_)?seed|\w+ \. set_printoptions) \()/;
const PRINT = /^(print|display|console \. log|tf \. print)( |$)/;
const SIGNS = ["+=", "-=", "*=", "/=", "//=", "%=", "**=", "&=", "|=", "^="];

/** @param {string} words The tokens of a Python or JavaScript import, with spaces between. */
function importedPaths(words) {
  const text = words.replaceAll(" . ", ".").replace(/[(){}]/g, "");
  const [, before, names, after] =
    /^(?:from (\S+) )?import (.*?)(?: from ["'](.*)["'])?$/.exec(text) ?? [];
  const module = before ?? after?.replace(/^ndgather\//, "");
  return (names ?? "").split(",").map((each) => {
    const [name, alias = name] = each.trim().split(" as ");
    const path = !module ? name : name === "*" ? module : `${module}.${name}`;
    return /** @type {[string, string]} */ ([alias, path]);
  });
}

/** @param {Reader} reader @returns {Statement} */
function readAssignment(reader) {
  if (reader.afterNext?.kind === "name") reader.accept("const", "let", "var");
  const parts = [readBareTuple(reader)];
  const sign = reader.accept(...SIGNS);
  if (sign) parts.push(readBareTuple(reader));
  else while (reader.accept("=")) parts.push(readBareTuple(reader));
  reader.finish();
  return { type: "assign", targets: parts.slice(0, -1), sign, value: parts[parts.length - 1] };
}

/** @param {Token[]} line With the token that ends it. @returns {Statement[]} */
function readStatement(line) {
  const tokens = line.slice(0, -1);
  const words = tokens.map(({ text }) => text).join(" ");
  if (!words || IDLE.test(words)) return [];
  if (words.startsWith("with torch . no_grad ")) return [{ type: "noGradients" }];
  if (/^(import|from) /.test(words)) return [{ type: "import", paths: importedPaths(words) }];
  const reader = new Reader([...tokens, { ...line[tokens.length], kind: "end", text: "" }]);
  if (!PRINT.test(words)) return [readAssignment(reader)];
  const call = attempt(() => readBareTuple(reader));
  if (call instanceof Error || call.type !== "call") return [];
  return [{ type: "print", shown: call.fields.map(({ node }) => node) }];
}

/** @param {Token[]} tokens */
export function readStatements(tokens) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [i, token] of tokens.entries()) {
    // A chain of methods may go on in the next line.
    if (token.text === "\n" && tokens[i + 1].text === ".") continue;
    lines[lines.length - 1].push(token);
    if (token.kind === "break") lines.push([]);
  }
  return lines.flatMap(readStatement);
}
