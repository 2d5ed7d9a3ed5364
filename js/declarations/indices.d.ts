/**
 * The engine fetches plain indices and masks a span at a time, which suits only compact ones.
 * @param {View} view
 */
export function streamable(view: View): View;
/**
 * @param {unknown} given
 * @param {string} [what] Its name in messages.
 * @returns {View}
 */
export function indicesOf(given: unknown, what?: string): View;
export const INDICES: string;
import { View } from "./view.js";
