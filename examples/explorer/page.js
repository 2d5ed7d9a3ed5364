// Joins the fields, the picture and the URL. The text of the two fields is the whole input.
import { mapIndices, parseCall } from "./model/call.js";
import { belongsTo } from "./model/lessons.js";
import { MOST_CELLS, TooLarge, sizeOf } from "./model/limits.js";
import { DEFAULT_STATE, readLink, writeLink } from "./model/link.js";
import { attempt } from "./model/outcome.js";
import { printCall } from "./model/print.js";
import { sceneOf } from "./model/scene.js";
import { parseShape, parseValue } from "./model/syntax.js";
import { ParseError } from "./model/tokens.js";
import { drawAgreement } from "./view/agreement.js";
import { drawControls, wireControls } from "./view/controls.js";
import { byId, copying, fieldById, keepingFocus } from "./view/dom.js";
import { drawLessons } from "./view/lessons.js";
import { drawModes } from "./view/modes.js";
import { drawLines } from "./view/number-line.js";
import { Picture } from "./view/picture.js";
import { showProblem } from "./view/problem.js";
import { drawShapes } from "./view/shapes.js";

/** @import { Call } from "./model/call.js" */

const [callField, shapeField] = [fieldById("call"), fieldById("shape")];
const picture = new Picture({ choose: chooseCell, edit: editCell });

/** The last state that parsed, which is what the URL holds. */
let state = DEFAULT_STATE;
/** The call whose indices are in the cells. @type {Call} */
let drawnCall;
/** The field whose edits all go into the newest entry of the history. @type {Element | null} */
let typingIn = null;

/** @param {Error} error @param {string} [field] @param {Call} [call] */
function refuse(error, field, call) {
  showProblem(error, field, call);
  if (error instanceof TooLarge) {
    // The last picture would be of whatever was typed on the way here.
    picture.clear("Nothing is drawn. “Who agrees?”, below, still compares the frameworks.");
    byId("details").hidden = true;
  }
  picture.freeze();
  byId("details").classList.add("outdated");
}

/** Draws what the fields say, and tells whether they parse. */
function render() {
  const shape = attempt(() => parseShape(shapeField.value));
  const call = attempt(() => parseCall(callField.value));
  if (shape instanceof Error) refuse(shape, "shape");
  else if (call instanceof Error) refuse(call, "call");
  else {
    state = { ...state, call: callField.value, shape: shapeField.value };
    keepingFocus(() => draw(call, shape));
    return true;
  }
  return false;
}

/** @param {Call} call @param {number[]} shape */
function draw(call, shape) {
  drawLessons(state);
  drawControls(call, shape);
  drawAgreement(call, shape);
  const scene = attempt(() => sceneOf(call, shape));

  if (scene instanceof Error)
    return refuse(scene, sizeOf(shape) > MOST_CELLS ? "shape" : "call", call);
  drawnCall = call;
  byId("details").classList.remove("outdated");
  byId("details").hidden = false;
  showProblem(scene.refusal, "call", call);
  drawLines(scene.lines);
  drawModes(scene);
  drawShapes(scene);
  picture.draw(scene, state.cell);
}

/** @param {Element | null} field The one being typed in, if that is what changed the call. */
function update(field) {
  byId("notice").hidden = true;
  const call = attempt(() => parseCall(callField.value));
  if (!(call instanceof Error || belongsTo(call, state.lesson)))
    state = { ...state, lesson: undefined };
  if (!render() || writeLink(state) === location.hash) return;
  history[field && field === typingIn ? "replaceState" : "pushState"](null, "", writeLink(state));
  typingIn = field;
}

/** @param {number} cell */
function chooseCell(cell) {
  if (cell === state.cell) return;
  state = { ...state, cell };
  history.replaceState(null, "", writeLink(state));
}

/** @param {number} operand @param {number} cell @param {string} text */
function editCell(operand, cell, text) {
  const typed = attempt(() => parseValue(text));
  const field = /** @type {HTMLInputElement} */ (document.activeElement);
  if (typeof typed === "number" || typeof typed === "boolean") {
    const edited = mapIndices(drawnCall, (old, i, at) =>
      i === operand && at === cell ? typed : old,
    );
    callField.value = printCall(edited);
    update(field);
    // Redrawing would turn "-0" or "1." into "0" or "1" under the caret.
    if (field.value !== text) field.value = text;
    if (!byId("details").matches(".outdated")) return;
  } else {
    const message = "A cell holds a whole number, or true or false in a mask.";
    refuse(new ParseError(message, { start: 0, end: text.length }));
  }
  picture.markInvalid(operand, cell);
}

function openLink() {
  const { state: linked, problem } = readLink(location.hash);
  state = linked;
  typingIn = null;
  callField.value = state.call;
  shapeField.value = state.shape;
  byId("notice").textContent = problem ?? "";
  byId("notice").hidden = !problem;
  picture.clear();
  byId("details").hidden = true;
  render();
}

for (const field of [callField, shapeField]) field.addEventListener("input", () => update(field));
document.addEventListener("change", () => (typingIn = null));
wireControls((change) => {
  callField.value = printCall(change(parseCall(state.call), parseShape(state.shape)));
  update(null);
});
callField.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  typingIn = null;
});
byId("explorer").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement)) return;
  scrollTo({ top: 0 });
  // The URL will not change, but the fields may hold text that it does not.
  if (target.hash === location.hash) openLink();
});
copying(byId("share"), () => new URL(writeLink(state), location.href).href);
addEventListener("hashchange", openLink);

byId("loading").hidden = true;
byId("explorer").hidden = false;
openLink();
