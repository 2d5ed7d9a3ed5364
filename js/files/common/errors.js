// Errors about a file, which all name it.
import { fault } from "../facade.js";

/** @import { ErrorClass } from "../facade.js" */

export const CHANGED = "the file has changed since it was opened; open it again";

/** A failure of one request that a retry may not meet. */
export class TransientError extends Error {
  /**
   * @param {string} message
   * @param {{ cause?: unknown, response?: Response }} [details] `response` is given for an HTTP
   *   error status.
   */
  constructor(message, details) {
    super(message, details);
    this.response = details?.response;
  }
}

/**
 * @param {{ name: string }} source
 * @param {string} text
 * @param {ErrorClass} [Class]
 * @param {ErrorOptions} [options]
 */
export const fileError = ({ name }, text, Class = Error, options) =>
  fault(Class, `${name}: ${text}`, options);

/**
 * @param {{ name: string }} source
 * @param {string} label
 * @param {number} end Where the labelled part ends, according to the header.
 */
export const cutShort = (source, label, end) =>
  fileError(
    source,
    `the file is cut short, or its header is wrong: it ends before byte ${end}, which ${label} needs`,
  );
