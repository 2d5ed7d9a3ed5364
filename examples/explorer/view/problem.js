// The message under the fields.
import { TooLarge } from "../model/outcome.js";
import { ParseError } from "../model/tokens.js";
import { byId, fieldById, html } from "./dom.js";

const CONTEXT = 16;

/** @param {string} text @param {ParseError} error */
function excerpt(text, { start, end }) {
  const before = (start > CONTEXT ? "…" : "") + text.slice(Math.max(0, start - CONTEXT), start);
  const token = text.slice(start, Math.min(end, start + 2 * CONTEXT)) || "\u00a0";
  return html("code", {}, before, html("mark", {}, token), text.slice(end, end + CONTEXT));
}

/** @param {Error} [error] None clears the message. @param {string} [field] The id of the one at fault. */
export function showProblem(error, field) {
  for (const id of ["call", "shape"]) byId(id).ariaInvalid = String(Boolean(error) && id === field);
  byId("hint").hidden = Boolean(error);
  const problem = byId("problem");
  if (!error) problem.replaceChildren();
  else if (error instanceof ParseError && field) {
    problem.replaceChildren(excerpt(fieldById(field).value, error), " ", error.message);
  } else {
    const isOurs = error instanceof TooLarge || error instanceof ParseError;
    problem.replaceChildren(isOurs ? error.message : String(error));
  }
}
