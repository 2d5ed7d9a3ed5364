// Reads tokens into the statements of a snippet.
import { attempt } from "../attempt.js";
import { Reader } from "./reader.js";
import { readBareTuple } from "./syntax.js";

/**
 * @import { Node } from "./syntax.js"
 * @import { Token } from "./tokens.js"
 * @typedef {{ type: "import", paths: [name: string, path: string][] }
 *   | { type: "print", shown: Node[] }
 *   | { type: "skipped", tokens: Token[] }
 *   | { type: "assign", targets: Node[], sign?: Token, value: Node }} Action
 *   A lone expression is an assignment with no targets. An assert is skipped, and so is a print that cannot be read.
 * @typedef {Action & { start: number, tracksGradients: boolean }} Statement
 */

/** Statements that change no tensor, by how they begin. */
const IDLE =
  /^(device = |(torch \. (cuda \. )?manual_seed|\w+ \. random \. (set_)?seed|\w+ \. set_printoptions) \()/;
const PRINT = /^(print|display|console \. log|tf \. print)( |$)/;
const NO_GRADIENTS = "with torch . no_grad ( ) :".split(" ");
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

/** @param {Reader} reader @returns {Action} */
function readAssignment(reader) {
  if (reader.afterNext?.kind === "name") reader.accept("const", "let", "var");
  const parts = [readBareTuple(reader)];
  const sign = reader.accept(...SIGNS);
  if (sign) parts.push(readBareTuple(reader));
  else while (reader.accept("=")) parts.push(readBareTuple(reader));
  reader.finish();
  return { type: "assign", targets: parts.slice(0, -1), sign, value: parts[parts.length - 1] };
}

const wordsOf = (/** @type {Token[]} */ tokens) => tokens.map(({ text }) => text).join(" ");

/** @param {Token[]} line With the token that ends it. @returns {Action[]} */
function readAction(line) {
  const tokens = line.slice(0, -1);
  const words = wordsOf(tokens);
  if (!words || IDLE.test(words)) return [];
  if (words.startsWith("assert ")) return [{ type: "skipped", tokens }];
  if (/^(import|from) /.test(words)) return [{ type: "import", paths: importedPaths(words) }];
  const reader = new Reader([...tokens, { ...line[tokens.length], kind: "end", text: "" }]);
  if (!PRINT.test(words)) return [readAssignment(reader)];
  const call = attempt(() => readBareTuple(reader));
  if (call instanceof Error || call.type !== "call") return [{ type: "skipped", tokens }];
  return [{ type: "print", shown: call.fields.map(({ node }) => node) }];
}

/** @param {Token[]} tokens @param {string} text @returns {Statement[]} */
export function readStatements(tokens, text) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [i, token] of tokens.entries()) {
    // A chain of methods may go on in the next line.
    if (token.text === "\n" && tokens[i + 1].text === ".") continue;
    lines[lines.length - 1].push(token);
    if (token.kind === "break") lines.push([]);
  }
  /** The column of the with statement that is in force. */
  let block = Infinity;
  return lines.flatMap((line) => {
    if (line.length < 2) return [];
    const [{ start }] = line;
    const column = start - text.lastIndexOf("\n", start);
    if (column <= block) block = Infinity;
    const opens = wordsOf(line).startsWith(NO_GRADIENTS.join(" "));
    if (opens) block = Math.min(block, column);
    const actions = readAction(line.slice(opens ? NO_GRADIENTS.length : 0));
    return actions.map((action) => ({ ...action, start, tracksGradients: block === Infinity }));
  });
}
