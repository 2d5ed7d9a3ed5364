// Storing into the caller's Arrays, any entry of which may turn out to be read-only.
import { fault } from "../errors/fault.js";

/**
 * Stores values at some positions, or at the same positions that they have.
 * @type {(target: unknown[], values: ArrayLike<unknown>, label: string, positions?: ArrayLike<number>) => void}
 */
export function storeEntries(target, values, label, positions) {
  try {
    for (let i = 0; i < values.length; i++) target[positions ? positions[i] : i] = values[i];
  } catch (cause) {
    const problem = Object.isFrozen(target) ? "is frozen" : "has an entry that cannot be set";
    throw fault(TypeError, `${label} ${problem}`, { cause });
  }
}

/**
 * Runs `body`. If it throws, the Arrays get their old entries back.
 * @template T
 * @param {unknown[][]} arrays
 * @param {() => T} body
 */
export function restoringOnError(arrays, body) {
  const copies = arrays.map((array) => array.slice());
  try {
    return body();
  } catch (error) {
    for (const [k, copy] of copies.entries()) {
      for (let i = 0; i < copy.length; i++) {
        if (!(i in copy)) Reflect.deleteProperty(arrays[k], i);
        else if (!Object.is(arrays[k][i], copy[i])) Reflect.set(arrays[k], i, copy[i]);
      }
    }
    throw error;
  }
}
