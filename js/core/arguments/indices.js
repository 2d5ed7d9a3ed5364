// Reads a tensor of indices, or a mask.
import { fault } from "../errors/fault.js";
import { INDICES, MASK, notIntegerFault } from "../errors/phrases.js";
import { BOOL, FLOAT64, INT32, STRING, hasStorage, isInteger } from "../tensor/dtypes.js";
import { iota } from "../tensor/view.js";
import { viewOf } from "./forms.js";

/** @import { View } from "../tensor/view.js" */

/**
 * Indices of float64 are converted, and so checked, when a call is described.
 * @param {unknown} given
 * @param {string} [label] Its name in messages.
 * @returns {View}
 */
export function indicesOf(given, label = INDICES) {
  if (typeof given === "number") {
    if (!Number.isSafeInteger(given)) throw notIntegerFault(given, label, "it");
    return iota([], label, given);
  }
  const view = viewOf(given, label, INT32);
  const { dtype, role } = view;
  if (isInteger(dtype) || dtype === FLOAT64 || !hasStorage(dtype))
    return role === "data" ? view.but({ role: "indices" }) : view;
  const wanted = "an integer dtype, or be plain numbers";
  const hint = dtype === BOOL ? "; flatNonzero gives the positions of a mask's true entries" : "";
  throw fault(TypeError, `${view.label} must have ${wanted}, not ${dtype.name}${hint}`);
}

/**
 * @param {unknown} given
 * @param {string} [label] Its name in messages.
 */
export function maskOf(given, label = MASK) {
  const view = viewOf(given, label);
  if (view.dtype === STRING) throw fault(TypeError, `${view.label} must hold booleans or numbers`);
  return view.but({ role: "mask" });
}
