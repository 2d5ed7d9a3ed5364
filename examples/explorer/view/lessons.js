// The list of lessons, and the card of the one that is open.
import { LESSONS } from "../model/lessons.js";
import { writeLink } from "../model/link.js";
import { byId, html } from "./dom.js";

/** @import { State } from "../model/link.js" */

/** @param {State} state */
export function drawLessons(state) {
  const open = LESSONS.find(({ id }) => id === state.lesson);
  const items = LESSONS.map(({ id, title, steps }) => {
    const href = writeLink({ ...steps[0], lesson: id });
    const current = String(id === open?.id);
    return html("li", {}, html("a", { id: `lesson-${id}`, href, "aria-current": current }, title));
  });
  byId("lessons").replaceChildren(...items);
  byId("lesson").hidden = !open;
  if (!open) return;
  const text = open.text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  const steps = open.steps.map((step, i) => {
    const href = writeLink({ ...step, lesson: open.id });
    const current = String(step.call === state.call && step.shape === state.shape);
    return html("a", { id: `step-${i}`, href, "aria-current": current }, step.label);
  });
  byId("lesson-title").textContent = open.title;
  byId("lesson-text").replaceChildren(...text);
  const closed = writeLink({ ...state, lesson: undefined });
  byId("steps").replaceChildren(...steps, html("a", { id: "close", href: closed }, "Close lesson"));
}
