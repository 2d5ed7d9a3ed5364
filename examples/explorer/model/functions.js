// The only indexing functions that typed text can reach.
import { READS } from "./read-functions.js";
import { readParameters } from "./signature.js";
import { WRITES } from "./write-functions.js";

export { MODES, isNumeric } from "./read-functions.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Parameters } from "./signature.js"
 * @import { Question } from "./translate.js"
 *
 * @typedef {object} Traits
 * @property {number} [axis] The axis if none is given. Without one, the data is flattened.
 * @property {boolean} [needsAxis] Whether it cannot flatten, though it has no default axis.
 * @property {Record<string, string>} [modes] Its spelling of each core mode that it has.
 * @property {Record<string, unknown>} [reductions] The same for reductions. The first is its default.
 * @property {boolean} [fromEnd] Its default, where that does not depend on the mode.
 * @property {boolean} [dataSecond]
 * @property {Record<string, string>} [synonyms] Other names for its parameters.
 * @property {string[]} [indexDtypes] All that it takes, where that is not every integer type.
 * @property {boolean} [matchesDtypes] Whether a tensor of values must have the data's dtype.
 * @property {boolean} [takesOneValue]
 * @property {boolean} [isInPlace]
 * @property {boolean} [leavesOrderOpen] Whether any of several values for one element may stay.
 * @property {boolean} [definesNegatives] Whether -n…-1 count from the end even when unchecked.
 * @property {boolean} [isUnchecked] Whether an index that its dialect refuses is undefined in the framework.
 * @property {boolean} [wrapsOnlyPastEnd] Whether a negative index is undefined, though a large one wraps.
 * @property {(mode: unknown) => boolean} [promisesNothing] For modes that the dialect runs as "clip".
 * @property {(indices: any, question: Question) => boolean} [suits] Whether to compare it on these.
 * @property {string} [caveat] How the framework itself differs where the dialect refuses an index.
 * @property {boolean} [lacksDialect] Whether ndgather has no function of this name.
 * @property {(shape: number[], ...args: any[]) => Explanation} [explain] Where explaining `run` tells only part.
 *
 * @typedef {object} Identity
 * @property {string} name
 * @property {string} framework
 * @property {string} operation Functions with one operation answer the same question.
 * @property {boolean} writes
 * @property {(...args: any[]) => any} run
 *
 * @typedef {Identity & Parameters & Traits} Fn
 * @typedef {[signature: string, operation: string, run: Fn["run"], traits?: Traits]} Row
 */

export const FRAMEWORKS = Object.keys(READS);

/** Of a framework's functions for one operation, the first that fits stands for it. @type {Fn[]} */
export const FUNCTIONS = [READS, WRITES].flatMap((table) =>
  Object.entries(table).flatMap(([framework, rows]) =>
    rows.map(([signature, operation, run, traits]) => {
      const [name, ...words] = signature.split(" ");
      const writes = table === WRITES;
      return { name, framework, operation, writes, run, ...readParameters(words), ...traits };
    }),
  ),
);

/** @param {string} name */
export const findFunction = (name) => FUNCTIONS.find((fn) => fn.name === name);

/** A function that is known to exist. @param {string} name */
export const functionNamed = (name) => /** @type {Fn} */ (findFunction(name));

/** @param {Fn} fn */
export const dataParameter = (fn) => fn.required[fn.dataSecond ? 1 : 0];

/** All but the data. @param {Fn} fn */
export const parametersOf = (fn) =>
  [...fn.required, ...fn.optional].filter((name) => name !== dataParameter(fn));

/** @param {Fn} fn */
const tensorParameters = (fn) =>
  parametersOf(fn).filter((name) => name !== "dim" && name !== "axis");

/** The one that holds the indices, the items or the mask. @param {Fn} fn */
export const indexParameter = (fn) =>
  fn.operation === "asStrided" ? undefined : tensorParameters(fn)[0];

/** The one that holds what is written. @param {Fn} fn */
export const valuesParameter = (fn) => (fn.writes ? tensorParameters(fn)[1] : undefined);

/** Whether its indices are a list of items, as in a subscript. @param {Fn} fn */
export const takesItems = ({ operation }) => operation === "index" || operation === "assign";

/** @param {Fn} fn */
export const takesMask = ({ operation }) => /^(compress|masked)/.test(operation);

export const camelCase = (/** @type {string} */ name) =>
  name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** The read whose result has the shape of a write's values. @type {Record<string, string>} */
const READ_OF = {
  put: "take",
  putAlongAxis: "takeAlongAxis",
  scatterElements: "gatherElements",
  scatterND: "gatherND",
  assign: "index",
  maskedFill: "torch.masked_select",
  maskedScatter: "torch.masked_select",
};

/** The function itself, or for a write the read that it turns round. @param {Fn} fn */
export const readOf = (fn) => (fn.writes ? functionNamed(READ_OF[fn.operation]) : fn);
