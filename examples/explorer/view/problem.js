// The message under the fields.
import { wordingOf } from "../model/outcome.js";
import { ParseError } from "../model/snippet/tokens.js";
import { byId, html } from "./dom.js";

/** @import { Reading, State } from "../model/state.js" */

const CONTEXT = 24;

/** The place of a mistake, within its line. @param {string} text @param {ParseError} error */
function excerpt(text, { start, end }) {
  const earlier = text.slice(0, start).split("\n");
  const head = earlier[earlier.length - 1];
  const [tail] = text.slice(start).split("\n");
  const before = (head.length > CONTEXT ? "…" : "") + head.slice(-CONTEXT);
  const token = tail.slice(0, Math.min(end - start, 2 * CONTEXT));
  const rest = tail.slice(token.length);
  const after = rest.slice(0, CONTEXT) + (rest.length > CONTEXT ? "…" : "");
  return [
    text.includes("\n") ? `Line ${earlier.length}: ` : "",
    html("code", {}, before, html("mark", {}, token || "\u00a0"), after),
  ];
}

/** @param {State} state @param {Reading} reading */
function messageOf(state, { call, error, field }) {
  if (state.draft?.error) return [state.draft.error.message];
  if (!error) return [];
  if (error instanceof ParseError && field) {
    return [...excerpt(state[field], error), " ", error.message];
  }
  if (!call) return [error.message];
  return [state.call.includes("\n") ? `Line ${call.source.line}: ` : "", wordingOf(error, call)];
}

/** @param {State} state @param {Reading} reading */
export function showProblem(state, reading) {
  const { scene, error, field } = reading;
  for (const id of ["call", "shape"]) byId(id).ariaInvalid = String(Boolean(error) && id === field);
  const parts = { problem: messageOf(state, reading), remarks: scene?.remarks ?? [] };
  byId("hint").hidden = parts.problem.length + parts.remarks.length > 0;
  const remarks = parts.remarks.map((remark) => html("p", {}, remark));
  announce("problem", html("p", {}, ...parts.problem));
  announce("remarks", ...remarks);
}

/** A screen reader says a status again whenever it is replaced. @param {string} id @param {HTMLElement[]} children */
function announce(id, ...children) {
  const fresh = byId(id).cloneNode();
  for (const child of children) fresh.appendChild(child);
  if (!fresh.isEqualNode(byId(id))) byId(id).replaceChildren(...children);
}
