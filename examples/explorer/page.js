// Holds the state, and draws the page and writes the URL from it.
import { readLink, writeLink } from "./model/link.js";
import {
  DEFAULT_STATE,
  changeCall,
  choose,
  chooseFunction,
  readingOf,
  typeCall,
  typeIndex,
  typeShape,
} from "./model/state.js";
import { drawAgreement } from "./view/agreement.js";
import { drawControls, wireControls } from "./view/controls.js";
import { byId, copying, fieldById, keepingFocus } from "./view/dom.js";
import { drawFields } from "./view/fields.js";
import { drawLesson, listLessons } from "./view/lessons.js";
import { drawModes } from "./view/modes.js";
import { drawLines } from "./view/number-line.js";
import { Picture } from "./view/picture.js";
import { showProblem } from "./view/problem.js";
import { drawShapes } from "./view/shapes.js";

/** @import { Reading, State } from "./model/state.js" */

let state = DEFAULT_STATE;
/** Kept while the fields stand, since choosing a cell changes little. @type {Reading | undefined} */
let reading;
/** The field whose edits all go into the newest entry of the history. @type {Element | null} */
let typingIn = null;

const picture = new Picture({
  choose: (spot) => update(choose(state, spot)),
  edit: (operand, cell, text) =>
    update(typeIndex(state, operand, cell, text), document.activeElement),
});

/** @param {Reading} reading */
function draw({ call, scene, error }) {
  drawControls(call, !state.call.trim());
  byId("agreement").hidden = !call;
  if (call) drawAgreement(call);
  byId("details").hidden = !scene;
  if (!scene) return picture.outdate(error);
  drawLines(scene);
  drawModes(scene);
  drawShapes(scene);
  picture.draw(scene);
}

function render() {
  if (!reading) {
    const fresh = (reading = readingOf(state));
    keepingFocus(() => draw(fresh));
  }
  drawFields(state, reading.call);
  drawLesson(state);
  showProblem(state, reading);
  picture.show(state);
}

/** @param {State} next @param {Element | null} field The one being typed in, if any. */
function update(next, field = null) {
  if (next === state) return;
  const isEdit = next.call !== state.call || next.shape !== state.shape;
  state = next;
  if (isEdit) {
    reading = undefined;
    byId("notice").hidden = true;
  }
  render();
  const link = writeLink(state);
  if (link === location.hash) return;
  const isNewEntry = isEdit && !(field && field === typingIn);
  history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
  if (isEdit) typingIn = field;
}

function openLink() {
  const { state: linked, problem } = readLink(location.hash);
  state = linked;
  reading = undefined;
  typingIn = null;
  byId("notice").textContent = problem ?? "";
  byId("notice").hidden = !problem;
  picture.clear();
  render();
}

const [callField, shapeField] = [fieldById("call"), fieldById("shape")];
callField.oninput = () => update(typeCall(state, callField.value), callField);
shapeField.oninput = () => update(typeShape(state, shapeField.value), shapeField);
document.addEventListener("change", () => (typingIn = null));
// A draft that is left behind would be on the screen, but in no link.
byId("operands").addEventListener("focusout", () => {
  if (state.draft?.error) update({ ...state, draft: undefined });
});
wireControls({
  choose: (fn) => update(chooseFunction(state, fn)),
  change: (change) => update(changeCall(state, change)),
});
byId("explorer").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) scrollTo({ top: 0 });
});
copying(byId("share"), () => new URL(writeLink(state), location.href).href);
addEventListener("hashchange", openLink);

listLessons();
byId("loading").hidden = true;
byId("explorer").hidden = false;
openLink();
