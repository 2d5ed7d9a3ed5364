// The message under the fields.
import { IndexError } from "ndgather";
import { reductionOf } from "../model/call.js";
import { wordingOf } from "../model/outcome.js";
import { ParseError } from "../model/tokens.js";
import { byId, fieldById, html } from "./dom.js";

/** @import { Call } from "../model/call.js" */

const CONTEXT = 16;

/** @param {string} text @param {ParseError} error */
function excerpt(text, { start, end }) {
  const before = (start > CONTEXT ? "…" : "") + text.slice(Math.max(0, start - CONTEXT), start);
  const token = text.slice(start, Math.min(end, start + 2 * CONTEXT)) || "\u00a0";
  return html("code", {}, before, html("mark", {}, token), text.slice(end, end + CONTEXT));
}

/** How what is shown differs from what the framework does. @param {Call} call @param {Error} [error] */
function remarkOn(call, error) {
  if (error) return error instanceof IndexError ? call.fn.caveat : undefined;
  const reduction = reductionOf(call);
  return (
    reduction &&
    `The picture shows the terms, as with reduction="none". The call itself returns their ${reduction}, leaving out ignored targets.`
  );
}

/**
 * @param {Error} [error] None clears the message.
 * @param {string} [field] The id of the one at fault.
 * @param {Call} [call] If the fields parse.
 */
export function showProblem(error, field, call) {
  for (const id of ["call", "shape"]) byId(id).ariaInvalid = String(Boolean(error) && id === field);
  const remark = call && remarkOn(call, error);
  byId("remark").textContent = remark ?? "";
  byId("hint").hidden = Boolean(error || remark);
  const problem = byId("problem");
  if (!error) problem.replaceChildren();
  else if (!(error instanceof ParseError)) {
    problem.replaceChildren(wordingOf(error, call?.fn.framework ?? "ndgather"));
  } else if (field) {
    problem.replaceChildren(excerpt(fieldById(field).value, error), " ", error.message);
  } else problem.replaceChildren(error.message);
}
