// A call as code: the line that is shown, and a whole program that runs as it is.
import { libraryCode } from "./library.js";
import { pythonCode } from "./python.js";
import { webnnCode } from "./webnn.js";

/**
 * @import { Call } from "../call.js"
 * @typedef {{ code: string, program: string }} Code
 */

/**
 * @param {Call} call
 * @param {string} framework Who is to run it.
 * @param {boolean} [isUndefined] Whether that framework leaves the answer undefined.
 * @returns {Code}
 */
export function codeOf(call, framework, isUndefined = false) {
  if (framework === "ndgather") return libraryCode(call);
  // MLIR's lowerings cannot be called from a script, so ndgather's dialect stands in for them.
  if (framework === "MLIR") return libraryCode(call, isUndefined);
  return framework === "WebNN" ? webnnCode(call) : pythonCode(call);
}
