// Values and subscripts, as JavaScript and Python write them.

const SLICE = /^(\.\.\.|(-?\d+)?(:(-?\d+)?){1,2})$/;

/** @param {any} value @param {(word: string) => string} spell For what is not a list or a string. @returns {string} */
function literal(value, spell) {
  if (Array.isArray(value)) return `[${value.map((each) => literal(each, spell)).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return spell(String(value));
  const fields = Object.entries(value).map(([key, each]) => `${key}: ${literal(each, spell)}`);
  return `{ ${fields.join(", ")} }`;
}

export const inJavaScript = (/** @type {unknown} */ value) => literal(value, String);

/** @param {unknown} value @param {string} module The one that has nan and inf. */
export function inPython(value, module) {
  /** @type {Record<string, string>} */
  const words = { null: "None", true: "True", false: "False" };
  const spell = (/** @type {string} */ word) =>
    words[word] ?? word.replace("NaN", `${module}.nan`).replace("Infinity", `${module}.inf`);
  return literal(value, spell);
}

/** @param {unknown[]} parts */
export const tupleOf = (parts) => `(${parts.join(", ")}${parts.length === 1 ? "," : ""})`;

/** @param {unknown[]} items @param {(item: any) => string} print For all but slices. */
export function subscriptOf(items, print) {
  const parts = items.map((item) => (typeof item === "string" && SLICE.test(item) ? item : print(item)));
  // Without the comma, PyTorch reads a lone nested list as a tuple.
  const comma = parts.length === 1 && `${parts[0]}`.startsWith("[[");
  return `[${parts.join(", ") || "()"}${comma ? "," : ""}]`;
}
