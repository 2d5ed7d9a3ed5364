// A call as code: the line that is shown, and a whole program that runs as it is.
import { libraryCode } from "./library.js";
import { pythonCode } from "./python.js";
import { webnnCode } from "./webnn.js";

/**
 * @import { Call } from "../call.js"
 * @typedef {{ code: string, program: string }} Code
 */

/** @param {Call} call @param {string} framework Who is to run it. @returns {Code} */
export function codeOf(call, framework) {
  // MLIR's lowerings cannot be called from a script, so ndgather's dialect stands in for them.
  if (framework === "ndgather" || framework === "MLIR") return libraryCode(call);
  return framework === "WebNN" ? webnnCode(call) : pythonCode(call);
}
