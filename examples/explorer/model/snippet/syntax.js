// Reads an expression, in Python's spelling or JavaScript's, into a tree.
import { ParseError } from "./tokens.js";

/**
 * @import { Reader } from "./reader.js"
 * @import { Span, Token } from "./tokens.js"
 * @typedef {{ key?: Token, node: Node }} Field
 * @typedef {{ type: "number" | "string" | "name", text: string }
 *   | { type: "list" | "tuple", items: Node[] }
 *   | { type: "record", fields: Field[] }
 *   | { type: "slice", bounds: (Node | null)[] }
 *   | { type: "attribute", of: Node, name: Token }
 *   | { type: "subscript", of: Node, item: Node }
 *   | { type: "call", of: Node, fields: Field[], closer: Token }
 *   | { type: "operation", sign: Token, operands: Node[] }} Contents
 * @typedef {Span & Contents & { depth: number }} Node
 */

/** Signs between two operands, the loosest first. */
const LEVELS = ["== != === !== < <= > >=", "|", "^", "&", "+ -", "* / // % @"].map((signs) =>
  signs.split(" "),
);

/** A tree is walked by recursion, so a deeper one might fill the stack. */
const MOST_DEPTH = 100;

/** @param {Contents} node @returns {(Node | null)[]} */
export function partsOf(node) {
  if ("items" in node) return node.items;
  if ("bounds" in node) return node.bounds;
  if ("operands" in node) return node.operands;
  const fields = "fields" in node ? node.fields.map((field) => field.node) : [];
  return [...("of" in node ? [node.of] : []), ...("item" in node ? [node.item] : []), ...fields];
}

/** @param {Reader} reader @param {number} start @param {Contents} contents @returns {Node} */
function since(reader, start, contents) {
  const depth = 1 + Math.max(0, ...partsOf(contents).map((part) => part?.depth ?? 0));
  if (depth > MOST_DEPTH)
    throw new ParseError(
      `An expression may chain up to ${MOST_DEPTH} subscripts, methods and signs.`,
      reader.previous,
    );
  return { ...contents, start, end: reader.previous.end, depth };
}

const unquoted = (/** @type {Token} */ { text }) => text.replace(/^[fr]?["'`]+|["'`]+$/g, "");

/** @param {Reader} reader @returns {Node} */
function readExpression(reader, level = 0) {
  if (level === LEVELS.length) return readSigned(reader);
  let left = readExpression(reader, level + 1);
  for (let sign; (sign = reader.accept(...LEVELS[level]));) {
    const operands = [left, readExpression(reader, level + 1)];
    left = since(reader, left.start, { type: "operation", sign, operands });
    // In Python, a < b < c is not (a < b) < c.
    if (!level && LEVELS[level].includes(reader.next.text)) {
      throw new ParseError("Write two comparisons as (a < b) & (b < c).", reader.next);
    }
  }
  return left;
}

/** @param {Reader} reader @returns {Node} */
function readSigned(reader) {
  const { start } = reader.next;
  const operands = ["-", "+", "~"].includes(reader.next.text) ? [] : [readChain(reader)];
  const sign = operands.length ? reader.accept("**") : reader.acceptKind("sign");
  if (!sign) return operands[0];
  operands.push(reader.nested(() => readSigned(reader)));
  return since(reader, start, { type: "operation", sign, operands });
}

/** A value, and the attributes, calls and subscripts after it. @param {Reader} reader */
function readChain(reader) {
  const { start } = reader.next;
  let of = since(reader, start, readAtom(reader));
  for (let opener; (opener = reader.accept(".", "(", "["));) {
    of = since(reader, start, readLink(reader, of, opener));
  }
  return of;
}

/** @param {Reader} reader @param {Node} of @param {Token} opener @returns {Contents} */
function readLink(reader, of, opener) {
  if (opener.text === ".") {
    return { type: "attribute", of, name: reader.acceptKind("name") ?? reader.fail("a name") };
  }
  if (opener.text === "(") {
    const fields = reader.sequence(")", () => readArgument(reader)).parts;
    return { type: "call", of, fields, closer: reader.previous };
  }
  if (reader.next.text === "]") reader.fail("an index, such as 0 or :");
  const { parts, isSingle } = reader.sequence("]", () => readItem(reader));
  const item = isSingle ? parts[0] : since(reader, opener.start, { type: "tuple", items: parts });
  return { type: "subscript", of, item };
}

/** @param {Reader} reader @returns {Contents} */
function readAtom(reader) {
  reader.refuseKeyword();
  if (reader.afterNext?.kind === "name") reader.accept("new");
  const token = reader.next;
  if (reader.acceptKind("number")) return { type: "number", text: token.text };
  if (reader.acceptKind("string")) return { type: "string", text: unquoted(token) };
  if (reader.acceptKind("name")) return { type: "name", text: token.text };
  if (reader.accept("...", "…")) return { type: "string", text: "..." };
  if (reader.accept("[")) {
    return { type: "list", items: reader.sequence("]", () => readItem(reader)).parts };
  }
  if (reader.accept("{")) {
    return { type: "record", fields: reader.sequence("}", () => readField(reader)).parts };
  }
  if (reader.next.text === "*") {
    throw new ParseError("A * is not unpacked here. Write the items out.", token);
  }
  if (!reader.accept("(")) reader.fail("a value");
  const { parts, isSingle } = reader.sequence(")", () => readExpression(reader));
  return isSingle ? parts[0] : { type: "tuple", items: parts };
}

/** An expression or a slice. @param {Reader} reader @returns {Node} */
function readItem(reader) {
  const { start } = reader.next;
  const bound = () =>
    [":", ",", "]", ""].includes(reader.next.text) ? null : readExpression(reader);
  const bounds = [reader.next.text === ":" ? null : readExpression(reader)];
  while (bounds.length < 3 && reader.accept(":")) bounds.push(bound());
  return bounds.length === 1 && bounds[0]
    ? bounds[0]
    : since(reader, start, { type: "slice", bounds });
}

/** @param {Reader} reader @returns {Field} */
function readArgument(reader) {
  const key = reader.afterNext?.text === "=" ? reader.acceptKind("name") : undefined;
  if (key) reader.accept("=");
  return { key, node: readExpression(reader) };
}

/** @param {Reader} reader @returns {Field} */
function readField(reader) {
  const key = reader.acceptKind("name") ?? reader.acceptKind("string") ?? reader.fail("a name");
  if (!reader.accept(":")) reader.fail("a colon");
  return { key: { ...key, text: unquoted(key) }, node: readExpression(reader) };
}

/** Expressions with commas between them and no brackets around. @param {Reader} reader @returns {Node} */
export function readBareTuple(reader) {
  const first = readExpression(reader);
  if (reader.next.text !== ",") return first;
  const items = [first];
  while (reader.accept(",") && !["=", ""].includes(reader.next.text))
    items.push(readExpression(reader));
  return since(reader, first.start, { type: "tuple", items });
}
