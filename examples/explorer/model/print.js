// Writes calls as text for the page's own box.
import { optionsOf } from "./call.js";
import { dataParameter, indexParameter, takesItems } from "./functions.js";

/** @import { Call } from "./call.js" */

const PYTHON_WORDS = new Map(Object.entries({ null: "None", true: "True", false: "False" }));
const SLICE = /^(\.\.\.|(-?\d+)?(:(-?\d+)?){1,2})$/;

/** @param {any} value @param {boolean} python @returns {string} */
export function printValue(value, python) {
  if (Array.isArray(value)) return `[${value.map((each) => printValue(each, python)).join(", ")}]`;
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) {
    return (python && PYTHON_WORDS.get(String(value))) || String(value);
  }
  const fields = Object.entries(value).map(
    ([key, each]) => `${/^[a-z]\w*$/i.test(key) ? key : `"${key}"`}: ${printValue(each, python)}`,
  );
  return `{ ${fields.join(", ")} }`;
}

export const printPython = (/** @type {unknown} */ value) => printValue(value, true);

/** @param {unknown[]} items @param {(list: unknown[]) => string} printList */
export function printSubscript(items, printList = printPython, data = "x") {
  const printItem = (/** @type {unknown} */ item) => {
    if (Array.isArray(item)) return printList(item);
    return typeof item === "string" && SLICE.test(item) ? item : printPython(item);
  };
  // Without the comma, PyTorch reads a lone nested list as a tuple.
  const comma = items.length === 1 && Array.isArray(items[0]) && Array.isArray(items[0][0]);
  return `${data}[${items.map(printItem).join(", ") || "()"}${comma ? "," : ""}]`;
}

export const isPython = (/** @type {Call} */ { fn }) =>
  !["ndgather", "WebNN"].includes(fn.framework);

/** @param {Call} call @param {string} name @param {(parameter: string) => string} printArgument */
function printWith(call, name, printArgument, python = isPython(call), data = "x") {
  const parts = call.fn.required.map((each) =>
    each === dataParameter(call.fn) ? data : printArgument(each),
  );
  const options = optionsOf(call);
  if (python) parts.push(...options.map(([key]) => `${key}=${printArgument(key)}`));
  else if (options.length) parts.push(printValue(Object.fromEntries(options), false));
  return `${name}(${parts.join(", ")})`;
}

/**
 * The call as a function, which no snippet around it changes.
 * @param {Call} call @param {(list: unknown[], parameter: string) => string | undefined} [spell] Text for a tensor.
 */
export function printAsFunction(call, spell) {
  const { fn, args, source } = call;
  /** @param {unknown} value @param {string} name */
  const print = (value, name) =>
    (Array.isArray(value) && spell?.(value, name)) || printValue(value, isPython(call));
  /** A ufunc's at takes its items as a tuple, and reads a list as one item. @param {string} name */
  const printArgument = (name) => {
    if (name !== indexParameter(fn) || !takesItems(fn) || !Array.isArray(args[name]))
      return print(args[name], name);
    const items = args[name].map((item) => print(item, name));
    return fn.name.endsWith(".at")
      ? `(${items.map((item) => `${item},`).join(" ")})`
      : `[${items.join(", ")}]`;
  };
  return printWith(call, fn.name, printArgument, isPython(call), source.data);
}

/**
 * The call as people write it. Whose rules a subscript follows depends on the snippet.
 * @param {Call} call @param {Parameters<typeof printAsFunction>[1]} [spell]
 */
export function printCall(call, spell) {
  const { fn, args, source } = call;
  const isSyntax =
    /^(index|(np|torch|tf)\.(index|assign))$/.test(fn.name) && Array.isArray(args.items);
  if (!isSyntax || optionsOf(call).some(([name]) => name !== "operator"))
    return printAsFunction(call, spell);
  /** @param {string} name @returns {(value: unknown) => string} */
  const printer = (name) => (value) =>
    (Array.isArray(value) && spell?.(value, name)) || printPython(value);
  const subscript = printSubscript(args.items, printer("items"), source.data);
  return fn.writes
    ? `${subscript} ${args.operator ?? "="} ${printer("values")(args.values)}`
    : subscript;
}
