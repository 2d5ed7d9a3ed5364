// Whether the part of a snippet that was not reached could still index.
import { FUNCTIONS } from "../functions.js";

/** @import { Node } from "./syntax.js" */

const STEMS = new Set(FUNCTIONS.map(({ name }) => name.replace(/.*\./, "")));

/** @param {Node} node @returns {(Node | null)[]} */
function partsOf(node) {
  if ("items" in node) return node.items;
  if ("bounds" in node) return node.bounds;
  if ("operands" in node) return node.operands;
  const fields = "fields" in node ? node.fields.map((field) => field.node) : [];
  return [...("of" in node ? [node.of] : []), ...("item" in node ? [node.item] : []), ...fields];
}

/** @param {Node} node */
function looksLikeStep(node) {
  if (node.type !== "subscript" && node.type !== "call") return false;
  const { of } = node;
  const name = of.type === "attribute" ? of.name.text : "text" in of ? of.text : "";
  if (node.type === "subscript") return name !== "shape";
  return STEMS.has(name.replace(/_$/, "")) || name === "scatter_nd";
}

/** @param {Node | null} node @param {Set<Node>} evaluated @returns {boolean} */
export const mayStillIndex = (node, evaluated) =>
  node !== null &&
  !evaluated.has(node) &&
  (looksLikeStep(node) || partsOf(node).some((part) => mayStillIndex(part, evaluated)));
