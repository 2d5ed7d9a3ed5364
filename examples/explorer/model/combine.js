// What the elements of a write's data become. The library does the combining, in the data's dtype.
import { put } from "ndgather";
import { scatter_reduce } from "ndgather/torch";
import { OPERATORS, arrayClassOf, bitsOf, cast, exactly, isFloat } from "./dtypes.js";

/**
 * @import { Call } from "./call.js"
 * @import { Element } from "./dtypes.js"
 * @import { Write } from "./outcome.js"
 */

/** @param {any[]} numbers Bigints, unless the dtype is a float. @param {string} dtype @returns {any} */
function tensorOf(numbers, dtype) {
  const isHeld = isFloat(dtype) || bitsOf(dtype) === 64;
  const narrow = (/** @type {bigint} */ each) =>
    Number(dtype === "bool" ? each !== 0n : BigInt.asIntN(32, each));
  const data = /** @type {any} */ (globalThis)[arrayClassOf(dtype)].from(
    isHeld ? numbers : numbers.map(narrow),
  );
  return { data, shape: [numbers.length], dtype };
}

/**
 * @param {Call} call
 * @param {Write} write
 * @param {Element[]} before
 * @param {Element[][]} arrivals For each element, the values that land in it.
 */
export function combined(call, { reduce, includeSelf }, before, arrivals) {
  const { dtype = "float32" } = call.data;
  const operate = call.args.operator && OPERATORS[call.args.operator.slice(0, -1)];
  // As bigints, integers wrap exactly. The signs that assign work on those too.
  /** @type {(value: Element) => any} */
  const numberOf = (value) => (isFloat(dtype) ? exactly(value, dtype) : BigInt(cast(value, dtype)));
  const old = before.map(numberOf);
  if (call.isWide) {
    const combine = operate || OPERATORS[reduce === "sum" ? "+" : "*"];
    const step = (/** @type {number} */ now, /** @type {Element} */ value) =>
      numberOf(combine(now, Number(value)));
    return arrivals.map((each, cell) =>
      String(cast(each.slice(operate ? -1 : 0).reduce(step, old[cell]), dtype)),
    );
  }
  // Under a sign such as +=, each reads the old value before any is written.
  const landing = arrivals.flatMap((each, cell) =>
    each.map((value) => (operate ? operate(old[cell], numberOf(value)) : numberOf(value))),
  );
  const cells = Int32Array.from(arrivals.flatMap((each, cell) => each.map(() => cell)));
  const [x, values] = [old, landing].map((each) => tensorOf(each, dtype));
  const { data } =
    reduce === "mean" && call.fn.framework === "PyTorch"
      ? scatter_reduce(x, 0, cells, values, reduce, { include_self: includeSelf })
      : put(x, cells, values, reduce ? { reduce, includeSelf } : {});
  return before.map((value, cell) =>
    String(
      !arrivals[cell].length
        ? value
        : typeof data[cell] === "bigint"
          ? data[cell]
          : cast(data[cell], dtype),
    ),
  );
}
