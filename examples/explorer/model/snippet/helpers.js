// The functions that a snippet may use on the way to its indexing step.
import { readParameters } from "../signature.js";
import { BUILTINS } from "./builtins.js";
import { MAKERS } from "./makers.js";
import { MASKS } from "./masks.js";
import { ORDERING } from "./ordering.js";
import { SHAPING } from "./shaping.js";
import { tensorOf } from "./values.js";

/**
 * @import { Parameters } from "../signature.js"
 * @import { Library } from "./tensor.js"
 * @import { Value } from "./values.js"
 * @typedef {{ name: string, library?: Library, remark: (text: string) => void }} Context
 * @typedef {(args: Record<string, any>, context: Context) => Value} Run
 * @typedef {[libraries: string, signature: string, run: Run]} Row In a signature, | parts names.
 * @typedef {Parameters & { name: string, library?: Library, run: Run, synonyms: Record<string, string> }} Helper
 */

/** The frameworks' own names for the tables' parameters. */
const SYNONYMS = Object.fromEntries(
  Object.entries({
    x: "a input data object tensor values value condition",
    axis: "dim",
    axes: "dims perm",
    keepdims: "keepdim",
    shape: "size newshape dims",
    stop: "end limit",
    step: "delta",
    times: "reps multiples",
    value: "fill_value",
  }).flatMap(([ours, theirs]) => theirs.split(" ").map((name) => [name, ours])),
);

/** @type {(row: Row) => Row} */
const onTensors = ([libraries, signature, run]) => [
  libraries,
  signature,
  (args, context) => run({ ...args, x: args.x && tensorOf(args.x, context.library) }, context),
];

/** @type {Map<string, Helper>} */
export const HELPERS = new Map(
  [...BUILTINS, ...MAKERS, ...[...SHAPING, ...ORDERING, ...MASKS].map(onTensors)].flatMap(
    ([libraries, signature, run]) => {
      const [stems, ...words] = signature.split(" ");
      return libraries.split(" ").flatMap((prefix) =>
        stems.split("|").map((stem) => {
          const name = prefix ? `${prefix}.${stem}` : stem;
          const library = /** @type {Library | undefined} */ (prefix || undefined);
          const helper = { name, library, run, synonyms: SYNONYMS, ...readParameters(words) };
          return /** @type {const} */ ([name, helper]);
        }),
      );
    },
  ),
);
