/**
 * @param {Source} source
 * @param {Header} header
 * @param {OpenOptions} options
 * @returns {Choice}
 */
export function choose(source: Source, header: Header, options: OpenOptions): Choice;
export type Role = "scales" | "zeroPoints";
export type Choice = {
    values: Entry;
    factors: [Role, Entry][];
    blockSize: number | null;
};
import type { Source } from "./source.js";
import type { Header } from "./header.js";
import type { OpenOptions } from "./index.js";
import type { Entry } from "./header.js";
