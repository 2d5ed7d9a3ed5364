// The box for the code, and the field for the shape.
import { byId, fieldById } from "./dom.js";

/**
 * @import { Call } from "../model/call.js"
 * @import { State } from "../model/state.js"
 */

/** Setting the same text again would move the caret. @param {string} id @param {string} text */
function fill(id, text) {
  if (fieldById(id).value !== text) fieldById(id).value = text;
}

/** @param {State} state @param {Call} [call] */
export function drawFields(state, call) {
  fill("call", state.call);
  // The style sheet lays an unseen copy of the text behind the box, which gives it its height.
  byId("box").dataset.text = state.call;
  const own = call && !call.source.usesShape ? call.data : undefined;
  fill("shape", own ? own.shape.join(", ") || "()" : state.shape);
  fieldById("shape").readOnly = Boolean(own);
  byId("shape-label").textContent = own ? "Shape, from the code" : "Shape of x";
}
