/**
 * @param {unknown} given
 * @param {string} [what] Its name in messages.
 * @returns {View}
 */
export function indicesOf(given: unknown, what?: string): View;
/**
 * @param {unknown} given
 * @param {string} [what] Its name in messages.
 */
export function maskOf(given: unknown, what?: string): View;
export const INDICES: string;
export const MASK: string;
import { View } from "./view.js";
