/**
 * @param {number} status
 * @param {Float64Array} message The engine's reply.
 * @param {View[]} views
 * @param {boolean} fromEnd
 */
export function failure(status: number, message: Float64Array, views: View[], fromEnd: boolean): Error;
export function shapesOf(views: View[]): string;
export type Failure = {
    views: View[];
    facts: number[];
    fromEnd: boolean;
    shapes: string;
};
import type { View } from "./view.js";
