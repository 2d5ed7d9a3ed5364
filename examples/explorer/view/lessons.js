// The list of lessons, and the card of the one that is open.
import { LESSONS } from "../model/lessons.js";
import { writeLink } from "../model/link.js";
import { NEWEST_FORMAT } from "../model/state.js";
import { byId, html, keepingFocus } from "./dom.js";

/**
 * @import { Lesson, Step } from "../model/lessons.js"
 * @import { State } from "../model/state.js"
 */

/** @type {(step: Step, lesson: string) => string} */
const linkTo = (step, lesson) => writeLink({ ...step, lesson, format: NEWEST_FORMAT });

export function listLessons() {
  const items = LESSONS.map(({ id, title, steps }) =>
    html("li", {}, html("a", { id: `lesson-${id}`, href: linkTo(steps[0], id) }, title)),
  );
  byId("lessons").replaceChildren(...items);
}

/** @param {Lesson} lesson */
function drawCard({ id, title, text, steps }) {
  byId("lesson").dataset.id = id;
  byId("lesson-title").textContent = title;
  const parts = text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  byId("lesson-text").replaceChildren(...parts);
  const links = steps.map((step, i) =>
    html("a", { id: `step-${i}`, href: linkTo(step, id) }, step.label),
  );
  byId("steps").replaceChildren(
    ...links,
    html("a", { id: "close", "aria-label": "Close lesson" }, "Close"),
  );
}

/** @param {State} state */
export function drawLesson(state) {
  const open = LESSONS.find(({ id }) => id === state.lesson);
  for (const { id } of LESSONS) byId(`lesson-${id}`).ariaCurrent = String(id === open?.id);
  byId("lesson").hidden = !open;
  byId("bench").classList.toggle("teaching", Boolean(open));
  if (!open) return;
  // A link that is replaced between the press and the release of a button gets no click.
  if (byId("lesson").dataset.id !== open.id) keepingFocus(() => drawCard(open));
  for (const [i, { call, shape }] of open.steps.entries()) {
    byId(`step-${i}`).ariaCurrent = String(call === state.call && shape === state.shape);
  }
  byId("close").setAttribute("href", writeLink({ ...state, lesson: undefined }));
}
